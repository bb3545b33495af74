"""Launching, crewing, arming and repairing ships (R8.4, R8.7, R8.9)."""

from collections.abc import Iterable
from typing import NamedTuple

from voevoda.realm.rules.commands.recruitment import enlist, force_to_join, host_city, require_recruits
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.formulas import diluted
from voevoda.realm.rules.model.goods import counted, subtracted
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.world import Building, Cargo, City, Force, Ship
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress


class _Armament(NamedTuple):
    weapon: str = ""
    weapons: int = 0


def _armament_from(turn: TurnInProgress, arms: Goods | None) -> _Armament:
    """Return the one kind of naval weapon that a command names, if any, or raise a fault."""
    if not arms:
        return _Armament()
    (weapon, count), *other_kinds = arms.items()
    if other_kinds or weapon not in turn.rules.items or turn.rules.items[weapon].kind != "naval":
        raise FaultError(Cause.WRONG_NAVAL_WEAPON)
    return _Armament(weapon, count)


def _require_seaworthy(
    turn: TurnInProgress, hull: str, crew: int, armament: _Armament, cargo: Iterable[Cargo] = ()
) -> None:
    full_crew = turn.rules.items[hull].crew
    if crew > full_crew:
        raise FaultError(Cause.ABOVE_LIMIT, full_crew)
    if crew < 1:
        raise FaultError(Cause.BELOW_LIMIT, 1)
    if turn.cargo_space_of(hull, crew, armament.weapon, armament.weapons) < sum(map(turn.weight_of, cargo)):
        raise FaultError(Cause.SHIP_OVERLOADED)


def launch_ship(
    turn: TurnInProgress,
    order: Order,
    city: City,
    hull: str,
    people: int,
    arms: Goods | None = None,
    fleet: Force | None = None,
    name: str = "",
) -> None:
    """Put a ship together from a city's hull, free residents and weapons (SHIP)."""
    if turn.rules.items[hull].kind != "hull":
        raise FaultError(Cause.NOT_A_HULL, hull)
    if not turn.is_by_water(city.at):
        raise FaultError(Cause.INLAND_CITY, city.code)
    armament = _armament_from(turn, arms)
    _require_seaworthy(turn, hull, people, armament)
    require_recruits(turn, city, people)
    goods = {hull: 1} | (arms or {})
    turn.require_goods(city, goods)
    fleet = force_to_join(turn, city, fleet, name, is_fleet=True)
    ship = Ship(
        turn.new_code("S", city.code),
        owner=order.owner,
        force=fleet.code,
        home=city.code,
        people=people,
        hull=hull,
        hits=turn.rules.items[hull].hits,
        weapon=armament.weapon,
        weapons=armament.weapons,
        since=turn.world.turn,
        rank=turn.next_rank_in(city),
    )
    turn.add(ship)
    enlist(turn, city, people, goods)
    turn.record_step("R8.7", steps.Raised(city.code, ship.code, fleet.code, people, goods), order.owner)


def set_crew(turn: TurnInProgress, order: Order, ship: Ship, people: int) -> None:
    """Change the size of a ship's crew in port (CREW)."""
    city = host_city(turn, ship)
    _require_seaworthy(turn, ship.hull, people, _Armament(ship.weapon, ship.weapons), turn.cargo_of(ship))
    recruits = people - ship.people
    require_recruits(turn, city, recruits)
    enlist(turn, city, recruits, goods={})
    turn.update(ship, people=people, xp=diluted(ship.xp, ship.people, people))
    turn.record_step("R8.4", steps.Refitted(city.code, ship.code, people, goods={}, taken=recruits), order.owner)


def _shipyard_for(turn: TurnInProgress, order: Order, ship: Ship) -> Building:
    """Return the best staffed building in a ship's port that could make its hull, or raise a fault."""
    city = host_city(turn, ship)
    hull = turn.rules.items[ship.hull]
    yards = [building for building in turn.finished_buildings_in(city) if hull.trade in turn.type_of(building).trades]
    if not yards:
        raise FaultError(Cause.NO_SHIPYARD, city.code)
    turn.require_technology(order, hull.technology)
    return max(yards, key=lambda yard: city.jobs.get(yard.code, 0))


def arm_ship(turn: TurnInProgress, order: Order, ship: Ship, arms: Goods | None = None) -> None:
    """Exchange a ship's weapons for others from the port's stores, or for none (ARM)."""
    city = turn.world.cities[_shipyard_for(turn, order, ship).city]
    armament = _armament_from(turn, arms)
    _require_seaworthy(turn, ship.hull, ship.people, armament, turn.cargo_of(ship))
    goods = subtracted(arms or {}, counted([ship.weapon], ship.weapons))
    turn.require_goods(city, goods)
    turn.take_goods(city, goods)
    turn.update(ship, weapon=armament.weapon, weapons=armament.weapons)
    turn.record_step("R8.9", steps.Refitted(city.code, ship.code, ship.people, goods), order.owner)


def order_repair(turn: TurnInProgress, order: Order, ship: Ship) -> None:
    """Put a ship in a shipyard's queue (REPAIR)."""
    yard = _shipyard_for(turn, order, ship)
    if ship.code not in yard.repairs:
        turn.update(yard, repairs=(*yard.repairs, ship.code))
    turn.record_obeyed("R8.9", order)
