"""The steward's ships: they explore, ferry colonists, and hunt the enemy's."""

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import City, Force, Unit
from voevoda.realm.rules.steward.armies import explore
from voevoda.realm.rules.steward.planner import Planner

_MOST_STEPS_TO_PREY = 10
_STRONGEST_PREY = 2  # times the hunter's might


def command_fleets(planner: Planner) -> None:
    """Give orders to every fleet. Unarmed ones are ferries, and armed ones that share a cell are joined."""
    fleets = [force for force in planner.forces_of(planner.code) if force.is_fleet]
    fleets.sort(key=lambda fleet: (fleet.at, fleet.code))
    for fleet in fleets:
        if not planner.fighters_of(fleet):
            _command_ferry(planner, fleet)
    for joined in planner.join_by_cell(filter(planner.fighters_of, fleets)):
        _command_warships(planner, joined[0])


def _command_warships(planner: Planner, fleet: Force) -> None:
    """Hunt in war, and explore in peace. A fleet with nothing to do, or with a ship half sunk, goes to a shipyard."""
    is_badly_damaged = any(2 * ship.hits < planner.rules.items[ship.hull].hits for ship in planner.ships_in(fleet))
    if is_badly_damaged:
        has_task = False
    elif planner.enemies:
        has_task = _hunt(planner, fleet)
    else:
        has_task = explore(planner, fleet)
    if not has_task:
        _go_to_shipyard(planner, fleet)


def _hunt(planner: Planner, fleet: Force) -> bool:
    """Chase an enemy fleet at sea, or else lie off the enemy's nearest port. Return whether either is in reach."""
    at_sea = [force for force in planner.enemy_forces if force.is_fleet and not planner.city_at(force.at)]
    prey = {enemy.at for enemy in at_sea if planner.might(enemy) <= _STRONGEST_PREY * planner.might(fleet)}
    way = planner.way_to(fleet.at, prey, sails=True, most_steps=_MOST_STEPS_TO_PREY)
    if not way:
        by_cities = {cell for city in planner.enemy_cities for cell in planner.planet.neighbours(city.at)}
        way = planner.find_way(fleet.at, lambda cell: cell in by_cities and not planner.is_land(cell), sails=True)
    planner.send(fleet.code, way)
    return way is not None


def _go_to_shipyard(planner: Planner, fleet: Force) -> None:
    """Sail to the nearest city with a shipyard, or if the fleet is in one, repair its ships."""
    shipyards = {city.at for city in planner.cities if _has_shipyard(planner, city)}
    if fleet.at not in shipyards:
        planner.send(fleet.code, planner.way_to(fleet.at, shipyards, sails=True))
        return
    for ship in planner.ships_in(fleet):
        hull = planner.rules.items[ship.hull]
        if ship.hits < hull.hits and planner.knows(planner.code, hull.technology):
            planner.order("REPAIR", ship.code)


def _has_shipyard(planner: Planner, city: City) -> bool:
    return any(kind.by_water and kind.trades for kind in map(planner.type_of, planner.finished_buildings_in(city)))


def _command_ferry(planner: Planner, ferry: Force) -> None:
    if passengers := planner.units_in(ferry):
        _carry_colonists(planner, ferry, passengers[0])
    elif not _load_colonists(planner, ferry):
        _go_to_shipyard(planner, ferry)


def _carry_colonists(planner: Planner, ferry: Force, colonists: Unit) -> None:
    """Sail up to the nearest site, or with none in reach back home, and land the colonists from the cell beside it."""
    way = planner.find_way(ferry.at, planner.site_score, sails=True)
    if not way:
        way = planner.way_to(ferry.at, planner.home_cells, sails=True)
    if not way:
        return
    steps = len(way) - 1
    if steps <= 1:
        planner.order("HALT", ferry.code)
        planner.order("UNLOAD", colonists.code, planner.spell_way(way))
    else:
        planner.send(ferry.code, way[:-1])


def _load_colonists(planner: Planner, ferry: Force) -> bool:
    """Take aboard colonists who can reach a site only by sea, and return whether there were any."""
    room = max(map(planner.room_left_in, planner.ships_in(ferry)))
    for army in planner.forces_at(ferry.at):
        if army.owner != planner.code or army.is_fleet:
            continue
        unit = next(iter(planner.units_in(army)), None)
        if unit and unit.goods and planner.weight_of(unit) <= room and _has_site_only_by_sea(planner, ferry.at):
            planner.busy_forces.add(army.code)
            planner.order("LOAD", unit.code, "INTO", ferry.code)
            return True
    return False


def _has_site_only_by_sea(planner: Planner, start: Cell) -> bool:
    if planner.has_site_in_walking_range(start):
        return False
    return planner.find_way(start, planner.site_score, sails=True) is not None
