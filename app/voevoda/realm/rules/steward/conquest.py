"""An ambitious steward's wars: whom it attacks, which city it storms, and what it guards."""

from collections.abc import Iterable
from math import sqrt

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import City, Force, Stance, plot_code
from voevoda.realm.rules.steward.planner import LONGEST_MARCH, Planner, Way, range_bonus

_MILITIA_FOR_A_RESIDENT = 0.35  # in strength
_COLONIES_FOR_A_CAPITAL = 4  # by their residents

_THREAT_RANGE = 4  # cells from a city
_DANGER_RANGE = 3  # cells from an army's way
_MOST_STEPS_TO_AN_ARMY = 4


def strength_of(planner: Planner, armies: Iterable[Force]) -> float:
    """Return what armies are worth in the open. Numbers count twice in battle, so arms count by their square root."""
    items = planner.rules.items
    total = 0.0
    for army in armies:
        for unit in planner.units_in(army):
            if unit.weapon and not unit.aboard:
                weapon = items[unit.weapon]
                armour = items[unit.armour].armour if unit.armour else 0
                total += unit.people * sqrt((weapon.attack + range_bonus(weapon.range)) * (1 + armour))
    return total


def _strength_of_cell(planner: Planner, cell: Cell) -> float:
    """Return the strength of the foreigners in a cell, with their cover, and with the militia of any city there."""
    strength = strength_of(planner, [force for force in planner.forces_at(cell) if force.owner != planner.code])
    cover = planner.terrain(cell).defence
    if city := planner.city_at(cell):
        strength += _MILITIA_FOR_A_RESIDENT * _likely_residents(planner, city)
        cover *= 1 + planner.defence_of(city)
    return strength * sqrt(cover)


def _likely_residents(planner: Planner, city: City) -> int:
    """Return a guess at a foreign city's size, which cannot be seen.

    Those with walls, and those that have been known the longest, are taken to be like the state's own largest city.
    The rest are like its largest colony.
    """
    first_cities = planner.rules.kit.cities
    sizes = sorted((own.people for own in planner.cities), reverse=True) or [planner.rules.kit.residents]
    sightings = planner.world.memories[planner.code].cells

    def seen_since(other: City) -> int:
        sighting = sightings.get(plot_code(other.at))
        return sighting.turn if sighting else planner.turn

    dates = sorted(map(seen_since, planner.cities_of(city.owner)))
    is_old = seen_since(city) <= dates[:first_cities][-1]
    if is_old or planner.defence_of(city):
        return sizes[0]
    return max(sizes[first_cities:], default=sizes[0] // _COLONIES_FOR_A_CAPITAL)


def _can_take(planner: Planner, strength: float, cell: Cell) -> bool:
    if cell not in planner.foreign_strengths:
        planner.foreign_strengths[cell] = _strength_of_cell(planner, cell)
    return strength > planner.temper.odds_to_attack * planner.foreign_strengths[cell]


# Stances


def set_stances(planner: Planner) -> None:
    """Make war on one state at a time, while it has a city that could be stormed. An alliance is never broken."""
    prey = _choose_prey(planner)
    for other, stance in planner.state.stances.items():
        if planner.world.states[other].is_out:
            continue
        must_declare = other == prey and not _is_kept_up_by(planner, other)
        wanted = "war" if must_declare else _peaceful_stance(planner, other, stance)
        if wanted != stance:
            planner.order("STANCE", other, wanted.upper())


def _is_kept_up_by(planner: Planner, other: str) -> bool:
    """Return whether a war would go on by the other's stance alone, which spares the steward's morale.

    If both have declared it, only the higher number draws back, or two stewards would end it by mistake.
    """
    if planner.world.states[other].stances.get(planner.code) != "war":
        return False
    return planner.state.stances[other] != "war" or int(planner.code) > int(other)


def _peaceful_stance(planner: Planner, other: str, stance: Stance) -> Stance:
    if stance in ("peace", "alliance"):
        return stance
    their_stance = planner.world.states[other].stances.get(planner.code)
    return "peace" if their_stance in ("peace", "alliance") else "neutral"


def _choose_prey(planner: Planner) -> str | None:
    """Return the owner of the nearest city that all the armies together should take, sparing friends to the last."""
    if planner.turn < planner.temper.first_turn_of_war:
        return None
    strength = strength_of(planner, planner.forces_of(planner.code))
    rivals = planner.enemies or [
        other
        for other in planner.state.stances
        if planner.stance(planner.code, other) != "alliance" and not planner.world.states[other].is_out
    ]
    cities = _nearest_first(planner, [city for rival in rivals for city in planner.cities_of(rival)])
    cities.sort(key=lambda city: planner.stance(planner.code, city.owner) == "peace")
    return next((city.owner for city in cities if _can_take(planner, strength, city.at)), None)


def _nearest_first(planner: Planner, cities: list[City]) -> list[City]:
    """Return those of the cities to which an army could walk, the nearest to the state's own first."""
    in_reach = [city for city in cities if city.at in planner.nearest_homes]
    return sorted(in_reach, key=lambda city: planner.nearest_homes[city.at])


# Armies


def _enemy_camps(planner: Planner) -> set[Cell]:
    """Return the cells outside cities that hold armed enemy armies."""
    return {
        force.at
        for force in planner.enemy_forces
        if not force.is_fleet and planner.fighters_of(force) and not planner.city_at(force.at)
    }


def is_threatened(planner: Planner, city: City) -> bool:
    """Return whether an armed enemy army is near enough to storm a city in this turn."""
    return planner.distance_to_nearest(city.at, _enemy_camps(planner)) <= _THREAT_RANGE


def way_to_target(planner: Planner, armies: list[Force]) -> Way | None:
    """Return the way for the armies of one cell to a weaker army nearby, or else to a city that they should take.

    If they stand in a city that a stronger army threatens, the way is that one cell.
    """
    start = armies[0].at
    strength = strength_of(planner, armies)
    camps = _enemy_camps(planner)
    weak_camps = {cell for cell in camps if _can_take(planner, strength, cell)}
    if way := planner.way_to(start, weak_camps, most_steps=_MOST_STEPS_TO_AN_ARMY):
        return way
    if start in planner.home_cells and planner.distance_to_nearest(start, camps - weak_camps) <= _THREAT_RANGE:
        return [start]
    weak_cities = {city.at for city in planner.enemy_cities if _can_take(planner, strength, city.at)}
    return planner.way_to(start, weak_cities, most_steps=LONGEST_MARCH)


def way_to_muster(planner: Planner, army: Force) -> Way | None:
    """Return the way to the state's own city that is nearest to its enemies or, in peace, to any foreign city.

    An army does not go where a stronger enemy could catch it, and then its way is to the nearest city.
    """
    targets = _nearest_first(planner, planner.enemy_cities or planner.foreign_cities)
    if not targets:
        return None
    _steps, front = planner.nearest_homes[targets[0].at]
    way = planner.way_to(army.at, {front}, most_steps=LONGEST_MARCH)
    strength = strength_of(planner, [force for force in planner.forces_at(army.at) if force.owner == planner.code])
    dangers = [cell for cell in _enemy_camps(planner) if not _can_take(planner, strength, cell)]
    if way and any(planner.distance_to_nearest(cell, way) <= _DANGER_RANGE for cell in dangers):
        return planner.way_to(army.at, planner.home_cells)
    return way
