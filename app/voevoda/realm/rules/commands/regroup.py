"""The commands that are carried out at a tick (R9.4)."""

from fractions import Fraction
from typing import Any

from voevoda.base.language import Name
from voevoda.realm.rules.combat.losses import rehome, remove, tidy
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.formulas import added, counted
from voevoda.realm.rules.model.names import city_name
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.position import Position
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.world import Caravan, City, Force, Member, Mover, Ship, Spy, Unit, plot_code
from voevoda.realm.rules.orders.parser import Leg
from voevoda.realm.rules.turn.passage import barrier
from voevoda.realm.rules.turn.run import Order, Run, named


def move(run: Run, order: Order, mover: Mover, path: tuple[Leg, ...]) -> None:
    if isinstance(mover, Spy) and mover.aboard:
        raise FaultError(Cause.ABOARD_SHIP, mover.code)
    run.set(mover, route=run.cells_of(mover.at, path))
    run.obeyed("R9.1", order)


def halt(run: Run, order: Order, mover: Mover) -> None:
    run.set(mover, route=())
    run.obeyed("R9.1", order)


def _each(run: Run, things: tuple[Any, ...]) -> list[Any]:
    """A force stands for its members."""
    found = (one for thing in things for one in (run.members_of(thing) if isinstance(thing, Force) else [thing]))
    return list({one.code: one for one in found}.values())


def _transfer(run: Run, members: list[Any], force: Force, how: Any, ships: dict[str, str] | None = None) -> None:
    """`ships` says what each is put aboard. A ship's cargo goes with it."""
    for member in members:
        was = member if isinstance(member, Spy) else run.world.forces[member.force]
        carrier = run.world.ships[member.aboard].force if isinstance(member, Spy) and member.aboard else was.code
        run.clocks[force.code] = max(run.clocks[force.code], run.clocks[carrier])
        if isinstance(member, Spy):
            run.set(member, at=force.at, route=(), aboard=(ships or {})[member.code])
            continue
        for one in (member, *run.cargo_of(member)) if isinstance(member, Ship) else (member,):
            if not isinstance(one, Spy):
                run.set(one, force=force.code)
        if not isinstance(member, Ship):
            run.set(member, aboard=(ships or {}).get(member.code, ""))
        if isinstance(member, Unit) and how in ("loaded", "landed"):
            run.set(member, task="")
            run.moved.add(member.code)
        assert isinstance(was, Force)
        tidy(run, was)
    run.look_from(force)
    rule = "R8.10" if how in ("joined", "split") else "R9.4"
    run.tell(rule, steps.Regrouped(tuple(one.code for one in members), force.code, force.at, how), force.owner)


def _check_ashore(members: list[Any]) -> None:
    for member in members:
        if getattr(member, "aboard", ""):
            raise FaultError(Cause.ABOARD_SHIP, member.code)


def join(run: Run, _order: Order, things: tuple[Member | Force, ...], force: Force) -> None:
    _check_ashore(members := _each(run, things))
    for member in members:
        if isinstance(member, Ship) != force.is_fleet:
            raise FaultError(Cause.SHIPS_WITH_UNITS)
        if run.place_of(member) != force.at:
            raise FaultError(Cause.NOT_TOGETHER, member.code, force.code)
    _transfer(run, members, force, "joined")


def split(run: Run, order: Order, things: tuple[Member, ...], name: str = "") -> None:
    _check_ashore(members := _each(run, things))
    old, title = run.world.forces[members[0].force], named(name)
    if stray := next((one for one in members if one.force != old.code), None):
        raise FaultError(Cause.NOT_TOGETHER, stray.code, old.code)
    if old.is_fleet and len(members) == len(run.members_of(old)):
        raise FaultError(Cause.LAST_SHIP)
    new = run.new_force(order.by, old.at, old.code, is_fleet=old.is_fleet, tactic=old.tactic, name=title)
    _transfer(run, members, new, "split")


def load(run: Run, _order: Order, things: tuple[Unit | Caravan | Force | Spy, ...], carrier: Force | Ship) -> None:
    """All go aboard, or none. The heaviest go first, each into the fullest ship that has the room."""
    fleet = carrier if isinstance(carrier, Force) else run.world.forces[carrier.force]
    rooms = {
        one.code: run.room_in(one) for one in (run.ships_in(fleet) if carrier is fleet else _each(run, (carrier,)))
    }
    cargo, berths = sorted(_each(run, things), key=run.weight_of, reverse=True), {}
    for one in cargo:
        if one.code in run.landed:
            raise FaultError(Cause.JUST_LANDED, one.code)
        if run.planet.distance(run.place_of(one), fleet.at) > run.rules.forces.loading_reach * (not one.aboard):
            raise FaultError(Cause.NOT_TOGETHER, one.code, fleet.code)
        weight = run.weight_of(one)
        if not (fitting := [code for code, room in rooms.items() if room >= weight or code == one.aboard]):
            raise FaultError(Cause.NO_ROOM_ABOARD, one.code, -(-weight // 1), int(max(rooms.values())))
        berth = berths[one.code] = min(fitting, key=rooms.__getitem__)
        rooms[berth] -= weight * (berth != one.aboard)
    _transfer(run, cargo, fleet, "loaded", berths)


def unload(run: Run, order: Order, thing: Force | Member | Spy, path: tuple[Leg, ...] = (), name: str = "") -> None:
    ships = run.ships_in(thing) if isinstance(thing, Force) else [thing] if isinstance(thing, Ship) else []
    cargo = [one for ship in ships for one in run.cargo_of(ship)] if ships else [thing]
    if not cargo or not getattr(cargo[0], "aboard", ""):
        raise FaultError(Cause.NO_CARGO, thing.code)
    fleet, title = run.world.forces[run.world.ships[getattr(cargo[0], "aboard", "")].force], named(name)
    *way, shore = (fleet.at, *run.cells_of(fleet.at, path))
    if len(way) > run.rules.forces.loading_reach or not run.is_land(shore):
        raise FaultError(Cause.NO_SHORE)
    troops = [one for one in cargo if not isinstance(one, Spy)]
    if troops and barrier(run, order.by, shore, sails=False, caravans=all(isinstance(one, Caravan) for one in troops)):
        raise FaultError(Cause.CELL_HELD)
    spies = [one for one in cargo if isinstance(one, Spy)]
    run.landed |= {one.code for one in cargo}
    for spy in spies:
        run.set(spy, at=shore, aboard="")
        run.clocks[spy.code] = run.clocks[fleet.code]
        run.look_from(spy)
    if spies:
        run.tell("R9.4", steps.Regrouped(tuple(one.code for one in spies), "", shore, "landed"), order.by)
    if troops:
        _transfer(run, troops, run.new_force(order.by, shore, fleet.code, name=title), "landed")


def may_hold_a_city(position: Position, cell: Cell) -> bool:
    near = position.planet.around(cell, position.rules.cities.apart - 1)
    return position.is_land(cell) and not any(map(position.city_at, near))


def new_city(position: Position, owner: str, at: Cell, name: Name, people: int, goods: Goods) -> City:
    usual, code = position.rules.new_city, position.fresh("C", f"{owner} {at}")
    name = name or city_name(position.lot("name", at), int(owner), [one.name for one in position.cities_of(owner)])
    mood = Fraction(usual.morale), Fraction(usual.health)
    return position.add(
        City(code, owner, at, name, people, goods, *mood, usual.tax, usual.tax, usual.share, usual.ration)
    )


def found(run: Run, order: Order, unit: Unit, name: str = "") -> None:
    _check_ashore([unit])
    at, title = run.place_of(unit), named(name)
    if not may_hold_a_city(run, at):
        raise FaultError(Cause.CITY_TOO_CLOSE, run.rules.cities.apart, plot_code(at))
    if unit.people < run.rules.cities.least_residents:
        raise FaultError(Cause.TOO_FEW_FOUNDERS, run.rules.cities.least_residents)
    goods = added(unit.goods, counted(unit.equipment, unit.people))
    remove(run, unit)
    city = new_city(run, order.by, at, title, unit.people, goods)
    run.tell("R8.3", steps.Founded(city.code, city.name, at, city.people, goods), order.by)
    rehome(run, order.by)


def improve(run: Run, order: Order, thing: Unit | Force, kind: str = "") -> None:
    """With no kind, the work stops."""
    units, at = run.units_in(thing) if isinstance(thing, Force) else [thing], run.place_of(thing)
    _check_ashore(units)
    if kind:
        run.need_knowledge(order, run.rules.improvements[kind].technology)
        if not units or run.city_at(at) or run.terrain_key(at) not in run.rules.improvements[kind].terrains:
            raise FaultError(Cause.UNFIT_GROUND, kind)
        if run.improvements_at(at).count(kind) >= run.rules.forces.improvements_a_type:
            raise FaultError(Cause.ALREADY_IMPROVED, kind)
    for unit in (one for one in units if one.task != kind):
        run.set(unit, task=kind)
        run.began_work[unit.code] = run.tick
    run.obeyed("R6.1", order)
