"""Suggests where colonists might found a city."""

from fractions import Fraction

from voevoda.realm.client.forecast import Forecast
from voevoda.realm.rules.commands.settling import may_hold_a_city
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Unit
from voevoda.realm.rules.turn.ways import Traveller, WayFinder

_WITHIN = 6  # cells
_OFFERED = 3
_WORTH_OF_A_STEP = Fraction(1, 10)  # in a zone's power


def good_sites(forecast: Forecast, unit: Unit) -> list[Cell]:
    """Return a few known cells near a unit where a city would feed itself and work well, the best first.

    It can reach them all. They keep clear of each other, and of the sites that other units are bound for.
    """
    survey = Survey(forecast.ordered)
    planet = survey.planet
    start = survey.place_of(unit)

    def worth(cell: Cell) -> Fraction:
        powers = survey.powers(cell, unit.owner)
        return 2 * powers["food"] + powers["production"] - _WORTH_OF_A_STEP * planet.distance(start, cell)

    later = forecast.turns[0].state
    taken = [other.site for other in later.units.values() if other.site and other.code != unit.code]
    if unit.code in later.units:  # or else one of the new cities is its own
        taken += [city.at for city in later.cities.values()]
    near = [cell for cell in planet.around(start, _WITHIN) if planet.is_known(cell) and may_hold_a_city(survey, cell)]
    finder = WayFinder(forecast.ordered, survey)
    traveller = Traveller.of(survey, survey.world.forces[unit.force])
    sites: list[Cell] = []
    for cell in sorted(near, key=worth, reverse=True):
        is_clear = all(planet.distance(cell, other) >= survey.rules.cities.apart for other in (*taken, *sites))
        if is_clear and (cell == start or finder.quickest_way(traveller, cell)):
            sites.append(cell)
        if len(sites) == _OFFERED:
            break
    return sites
