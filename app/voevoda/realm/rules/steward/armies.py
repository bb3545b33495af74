"""The steward's colonists, scouts, workers and hosts."""

from fractions import Fraction
from itertools import groupby

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Force
from voevoda.realm.rules.steward.desk import Desk, back_from

_LEAST_HOST = 500  # in might
_ODDS = Fraction(3, 2)


def march(desk: Desk) -> None:
    armies = [one for one in desk.forces_of(desk.code) if not one.is_fleet and one.code not in desk.busy]
    hosts = sorted(filter(desk.fighters_of, armies), key=lambda one: (one.at, one.code))
    for army in (one for one in armies if not desk.fighters_of(one)):
        _settle(desk, army)
    scout = min(hosts, key=lambda one: (desk.city_at(one.at) is not None, desk.might(one), one.code), default=None)
    for _at, (army, *others) in groupby(hosts, key=lambda one: one.at):
        if others:
            desk.say("JOIN", *(one.code for one in others), "INTO", army.code)
        might = sum(map(desk.might, (army, *others)), Fraction(0))
        if desk.enemies:
            _campaign(desk, army, might)
        elif not (army is scout and might < _LEAST_HOST and explore(desk, army)) and not _improve(desk, army):
            _go_home(desk, army)


def _settle(desk: Desk, army: Force) -> None:
    """With no site to be had, colonists go back into a city."""
    unit = desk.units_in(army)[0]
    sites = [
        (desk.worth(cell) - 4 * steps, cell, came)
        for cell, steps, came in desk.reach(army.at, most=10)
        if desk.worth(cell)
    ]
    if sites and unit.people >= desk.rules.cities.least_residents:
        _worth, site, came = max(sites, key=lambda one: one[0])
        desk.claimed.append(site)
        if not desk.send(army.code, back_from(site, came)):
            desk.say("HALT", army.code)
            desk.say("FOUND", unit.code)
    elif (city := desk.city_at(army.at)) and city.owner == desk.code:
        desk.say("REFIT", unit.code, 0)
    else:
        _go_home(desk, army)


def explore(desk: Desk, force: Force) -> bool:
    """To the nearest edge of what is known, if that is not far from home."""
    if force.route:
        return True
    way = desk.way(force.at, lambda cell: not desk.planet.is_known(cell), sails=force.is_fleet)
    is_near = way and desk.gap(way[-1], (city.at for city in desk.cities)) <= 20
    return bool(way and is_near and desk.send(force.code, way))


def _go_home(desk: Desk, army: Force) -> None:
    homes = {city.at for city in desk.cities}
    if not desk.send(army.code, desk.way(army.at, homes.__contains__)) and army.route:
        desk.say("HALT", army.code)


def _improve(desk: Desk, army: Force) -> bool:
    """In peace, soldiers dig for food in their cities' zones."""
    if any(one.task for one in desk.units_in(army)):
        return True
    useful = {
        key: one for key, one in desk.rules.improvements.items() if one.food and desk.knows(desk.code, one.technology)
    }
    zones = {cell for city in desk.cities for cell in desk.planet.neighbours(city.at)}

    def work_at(cell: Cell) -> str:
        fitting = (
            (key for key, one in useful.items() if desk.terrain_key(cell) in one.terrains) if cell in zones else ()
        )
        return next((key for key in fitting if key not in desk.improvements_at(cell)), "")

    if not useful or not (way := desk.way(army.at, work_at, most=5)):
        return False
    if not desk.send(army.code, way):
        desk.say("HALT", army.code)
        desk.say("IMPROVE", army.code, work_at(army.at))
    return True


def _campaign(desk: Desk, army: Force, might: Fraction) -> None:
    """It falls on a weaker army nearby, or else on the nearest city that it should be able to take."""
    foes: dict[Cell, Fraction] = {}
    for force in (one for key in desk.enemies for one in desk.forces_of(key) if not one.is_fleet):
        foes[force.at] = foes.get(force.at, 0) + desk.might(force) * desk.terrain(force.at).defence
    near = {cell for cell, other in foes.items() if might > _ODDS * other and not desk.city_at(cell)}
    cities = {
        city.at
        for key in desk.enemies
        for city in desk.cities_of(key)
        if might > (foes.get(city.at, 0) + _LEAST_HOST * desk.terrain(city.at).defence) * (1 + desk.defence_of(city))
    }
    way = near and desk.way(army.at, near.__contains__, most=3)
    if desk.send(army.code, way or (cities and desk.way(army.at, cities.__contains__)) or None):
        if army.tactic != "attack":
            desk.say("TACTIC", army.code, "ATTACK")
        return
    # Too weak alone, it joins the others in the city that is nearest to the enemy.
    front = [city.at for key in desk.enemies for city in desk.cities_of(key)]
    muster = min(desk.cities, key=lambda city: desk.gap(city.at, front), default=None)
    if not (muster and desk.send(army.code, desk.way(army.at, muster.at.__eq__, most=14))):
        _go_home(desk, army)
