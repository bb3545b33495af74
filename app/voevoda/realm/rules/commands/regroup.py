"""The commands that direct forces, and that move members between them (R8.10, R8.11, R9.1, R9.4)."""

from collections.abc import Iterable
from math import ceil
from typing import TypeVar, cast

from voevoda.base.language import Name
from voevoda.realm.rules.combat.attack import attack_neighbours
from voevoda.realm.rules.combat.losses import drop_if_empty
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.rules import ArmyOrder, Tactic
from voevoda.realm.rules.model.world import Caravan, Cargo, Force, Member, Mover, Record, Ship, Spy, Unit
from voevoda.realm.rules.orders.slots import Leg
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress, checked_name
from voevoda.realm.rules.turn.passage import barrier, enemies_met

T = TypeVar("T", bound=Record)


def set_tactic(turn: TurnInProgress, order: Order, force: Force, tactic: Tactic) -> None:
    """Set how a force fights (TACTIC)."""
    turn.update(force, tactic=tactic)
    turn.record_obeyed("R8.11", order)


def set_army_order(turn: TurnInProgress, given: Order, army: Force, order: ArmyOrder) -> None:
    """Set what an army does to the places that it takes (ORDER)."""
    turn.update(army, order=order)
    turn.record_obeyed("R8.11", given)


def set_route(turn: TurnInProgress, order: Order, mover: Mover, path: tuple[Leg, ...]) -> None:
    """Give a force or a spy a new route, from where it now stands (MOVE)."""
    if isinstance(mover, Spy) and mover.aboard:
        raise FaultError(Cause.ABOARD_SHIP, mover.code)
    turn.update(mover, route=turn.route_along(mover.at, path), finds_way=False)
    turn.record_obeyed("R9.1", order)


def halt(turn: TurnInProgress, order: Order, mover: Mover) -> None:
    """End the route of a force or a spy, and its units' plans to found cities (HALT)."""
    turn.update(mover, route=())
    if isinstance(mover, Force):
        for unit in turn.units_in(mover):
            turn.update(unit, site=None, site_name=Name())
    turn.record_obeyed("R9.1", order)


def join(turn: TurnInProgress, _order: Order, things: tuple[Member | Force, ...], force: Force) -> None:
    """Move members, or whole forces, into another force in the same cell (JOIN)."""
    members = _members_among(turn, things)
    require_ashore(members)
    for member in members:
        if isinstance(member, Ship) != force.is_fleet:
            raise FaultError(Cause.SHIPS_WITH_UNITS)
        if turn.place_of(member) != force.at:
            raise FaultError(Cause.NOT_TOGETHER, member.code, force.code)
    for member in members:
        _transfer(turn, member, force)
    _record_regrouping(turn, "R8.10", members, force, "joined")


def split(turn: TurnInProgress, order: Order, things: tuple[Member, ...], name: str = "") -> None:
    """Make a new force of some members of one force (SPLIT)."""
    members = _members_among(turn, things)
    require_ashore(members)
    old = turn.world.forces[members[0].force]
    given_name = checked_name(name)
    for member in members:
        if member.force != old.code:
            raise FaultError(Cause.NOT_TOGETHER, member.code, old.code)
    if old.is_fleet and len(members) == len(turn.members_of(old)):
        raise FaultError(Cause.LAST_SHIP)
    new = turn.new_force(order.owner, old.at, old.code, is_fleet=old.is_fleet, tactic=old.tactic, name=given_name)
    for member in members:
        _transfer(turn, member, new)
    _record_regrouping(turn, "R8.10", members, new, "split")


def load(turn: TurnInProgress, _order: Order, things: tuple[Cargo | Force, ...], carrier: Force | Ship) -> None:
    """Put things aboard one ship, or aboard any of a fleet's. All go aboard, or none (LOAD)."""
    if isinstance(carrier, Force):
        fleet = carrier
        ships = turn.ships_in(fleet)
    else:
        fleet = turn.world.forces[carrier.force]
        ships = [carrier]
    # The command names no fleet among its things, so none of these is a ship.
    cargo = cast(list[Cargo], _members_among(turn, things))
    cargo.sort(key=turn.weight_of, reverse=True)
    berths = _find_berths(turn, cargo, fleet, ships)
    for piece in cargo:
        if isinstance(piece, Spy):
            _embark_spy(turn, piece, fleet, berths[piece.code])
        else:
            _transfer(turn, piece, fleet, aboard=berths[piece.code], stops_work=True)
    _record_regrouping(turn, "R9.4", cargo, fleet, "loaded")


def _find_berths(turn: TurnInProgress, cargo: list[Cargo], fleet: Force, ships: list[Ship]) -> dict[str, str]:
    """Return the ship for each piece of cargo. Each in its turn goes into the fullest ship that has the room."""
    rooms = {ship.code: turn.room_left_in(ship) for ship in ships}
    berths = {}
    for piece in cargo:
        if piece.code in turn.landed:
            raise FaultError(Cause.JUST_LANDED, piece.code)
        # Cargo changes ships only within one cell, or it could be handed along a line of fleets.
        reach = 0 if piece.aboard else turn.rules.forces.loading_reach
        if turn.planet.distance(turn.place_of(piece), fleet.at) > reach:
            raise FaultError(Cause.NOT_TOGETHER, piece.code, fleet.code)
        weight = turn.weight_of(piece)
        roomy_ships = [code for code, room in rooms.items() if room >= weight or code == piece.aboard]
        if not roomy_ships:
            raise FaultError(Cause.NO_ROOM_ABOARD, piece.code, ceil(weight), int(max(rooms.values())))
        berth = min(roomy_ships, key=lambda code: rooms[code])
        berths[piece.code] = berth
        if berth != piece.aboard:
            rooms[berth] -= weight
    return berths


def unload(
    turn: TurnInProgress, order: Order, thing: Force | Member | Spy, path: tuple[Leg, ...] = (), name: str = ""
) -> None:
    """Land one piece of cargo, or all that a ship or a fleet carries. Troops form a new army (UNLOAD)."""
    cargo = _cargo_meant_by(turn, thing)
    if not cargo:
        raise FaultError(Cause.NO_CARGO, thing.code)
    carrier = turn.world.ships[cargo[0].aboard]
    fleet = turn.world.forces[carrier.force]
    given_name = checked_name(name)
    way = turn.route_along(fleet.at, path)
    shore = way[-1] if way else fleet.at
    if len(way) > turn.rules.forces.loading_reach or not turn.is_land(shore):
        raise FaultError(Cause.NO_SHORE)
    spies = [piece for piece in cargo if isinstance(piece, Spy)]
    troops = [piece for piece in cargo if not isinstance(piece, Spy)]
    only_caravans = all(isinstance(piece, Caravan) for piece in troops)
    if troops and barrier(turn, order.owner, shore, sails=False, caravans=only_caravans):
        raise FaultError(Cause.CELL_HELD)
    enemies = enemies_met(turn, order.owner, None, shore, sails=False)
    is_armed = any(isinstance(piece, Unit) and piece.weapon for piece in troops)
    if troops and not is_armed and any(map(turn.fighters_of, enemies)):
        raise FaultError(Cause.ENEMY_NEAR)

    turn.landed.update(piece.code for piece in cargo)
    if spies:
        for spy in spies:
            turn.update(spy, at=shore, aboard="")
            turn.last_step_ticks[spy.code] = turn.last_step_ticks[fleet.code]
            turn.look_from(spy)
        turn.record_step("R9.4", steps.Regrouped(tuple(spy.code for spy in spies), "", shore, "landed"), order.owner)
    if troops:
        army = turn.new_force(order.owner, shore, fleet.code, name=given_name)
        for member in troops:
            _transfer(turn, member, army, stops_work=True)
        _record_regrouping(turn, "R9.4", troops, army, "landed")
        attack_neighbours(turn, army, enemies)


def _cargo_meant_by(turn: TurnInProgress, thing: Force | Member | Spy) -> list[Cargo]:
    if isinstance(thing, Force):
        return [piece for ship in turn.ships_in(thing) for piece in turn.cargo_of(ship)]
    if isinstance(thing, Ship):
        return turn.cargo_of(thing)
    return [thing] if thing.aboard else []


def require_ashore(members: Iterable[Member]) -> None:
    """Raise a fault if any of these is aboard a ship."""
    for member in members:
        if not isinstance(member, Ship) and member.aboard:
            raise FaultError(Cause.ABOARD_SHIP, member.code)


def _members_among(turn: TurnInProgress, things: Iterable[T | Force]) -> list[T | Member]:
    """Return the things, each once, with a force's members in its place."""
    by_code: dict[str, T | Member] = {}
    for thing in things:
        if isinstance(thing, Force):
            by_code.update((member.code, member) for member in turn.members_of(thing))
        else:
            by_code[thing.code] = thing
    return list(by_code.values())


def _take_later_clock(turn: TurnInProgress, force: Force, source: str) -> None:
    """Keep regrouping from gaining time: a force takes the latest clock of those that its members come from (R9.4)."""
    ticks = turn.last_step_ticks
    ticks[force.code] = max(ticks[force.code], ticks[source])


def _transfer(
    turn: TurnInProgress, member: Member, force: Force, *, aboard: str = "", stops_work: bool = False
) -> None:
    """Move a member into a force, and aboard one of its ships if that is given. A ship's cargo goes with it."""
    old_force = turn.world.forces[member.force]
    _take_later_clock(turn, force, old_force.code)
    turn.update(member, force=force.code)
    if isinstance(member, Ship):
        for piece in turn.cargo_of(member):
            if not isinstance(piece, Spy):
                turn.update(piece, force=force.code)
    else:
        turn.update(member, aboard=aboard)
    if stops_work and isinstance(member, Unit):
        turn.update(member, task="")
    drop_if_empty(turn, old_force)


def _embark_spy(turn: TurnInProgress, spy: Spy, fleet: Force, ship: str) -> None:
    source = turn.world.ships[spy.aboard].force if spy.aboard else spy.code
    _take_later_clock(turn, fleet, source)
    turn.update(spy, at=fleet.at, route=(), aboard=ship)


def _record_regrouping(
    turn: TurnInProgress, rule: str, members: Iterable[Member | Spy], force: Force, how: steps.Regrouping
) -> None:
    turn.look_from(force)
    codes = tuple(member.code for member in members)
    turn.record_step(rule, steps.Regrouped(codes, force.code, force.at, how), force.owner)
