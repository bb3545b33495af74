"""Moves armies, fleets and spies, one tick at a time (R9.1 to R9.3)."""

from typing import Literal

from voevoda.realm.rules.combat.attack import attack, attack_neighbours, foes_at
from voevoda.realm.rules.commands.settling import found_on_arrival
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import CITY_SIGHT, TICKS, step_time
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Force, Mover, Spy
from voevoda.realm.rules.turn.in_progress import TurnInProgress
from voevoda.realm.rules.turn.passage import barrier, enemies_met


def begin_movement(turn: TurnInProgress) -> None:
    """Start every mover's clock, and let everything look round before it moves or falls."""
    for mover in turn.movers():
        turn.look_from(mover)
        turn.last_step_ticks[mover.code] = -mover.waited
    for city in turn.world.cities.values():
        turn.viewpoints[city.owner].add((city.at, CITY_SIGHT))


def play_tick(turn: TurnInProgress) -> None:
    """Let each mover whose time has come take one step, in an order drawn by lot (R9.1)."""
    # Only those that are due are put in order, which comes to the same as shuffling them all.
    due = [mover for mover in turn.movers() if mover.route and _is_due(turn, mover)]
    for mover in sorted(due, key=lambda mover: turn.lot("order", turn.tick, mover.code)):
        if turn.exists(mover) and mover.route:
            _take_step(turn, mover)
            if isinstance(mover, Force):
                found_on_arrival(turn, turn.units_in(mover))


def end_movement(turn: TurnInProgress) -> None:
    """Drop or keep the unfinished routes, and the time spent towards their next steps, as the rules say (R9.2)."""
    rules = turn.rules.forces
    if not rules.routes_persist:
        for mover in turn.movers():
            if mover.route:
                next_cell = mover.route[0]
                turn.update(mover, route=())
                turn.record_step("R9.2", steps.Halted(mover.code, next_cell, "time"), mover.owner)
    for mover in turn.movers():
        waited = 0
        if mover.route and not rules.clocks_restart:
            waited = min(TICKS - turn.last_step_ticks[mover.code], TICKS)
        turn.update(mover, waited=waited)


def _is_due(turn: TurnInProgress, mover: Mover) -> bool:
    waited = turn.tick - turn.last_step_ticks[mover.code]
    cost = turn.step_cost(mover.route[0], mover.owner, sails=isinstance(mover, Force) and mover.is_fleet)
    # An impassable step is found out when a step on open ground would be made.
    return waited >= step_time(turn.rules, cost or 1, turn.speed_of(mover))


def _take_step(turn: TurnInProgress, mover: Mover) -> None:
    origin = mover.at
    to = mover.route[0]
    cost = turn.step_cost(to, mover.owner, sails=isinstance(mover, Force) and mover.is_fleet)
    if cost is None:
        _halt(turn, mover, to, "R9.2", "impassable")
        return
    enemies: list[Force] = []
    if isinstance(mover, Spy):
        turn.update(mover, at=to)
    else:
        hindrance = _hindrance(turn, mover, to)
        if hindrance == "battle":
            turn.last_step_ticks[mover.code] = turn.tick
            attack(turn, mover, to)
            return
        if hindrance:
            rule = "R15.4" if turn.has_only_caravans(mover) else "R9.3"
            _halt(turn, mover, to, rule, hindrance)
            return
        enemies = enemies_met(turn, mover.owner, origin, to, sails=mover.is_fleet)
        if any(map(turn.fighters_of, enemies)) and not turn.fighters_of(mover):
            turn.viewpoints[mover.owner].add((to, 1))  # however slow it is, it sees what it shies from
            _halt(turn, mover, to, "R15.4", "danger")
            return
        turn.place_force(mover, to)
    turn.update(mover, route=mover.route[1:])
    turn.last_step_ticks[mover.code] = turn.tick
    turn.look_from(mover)
    turn.record_step("R9.1", steps.Moved(mover.code, origin, to, (cost, turn.speed_of(mover))), mover.owner)
    if enemies and isinstance(mover, Force):
        attack_neighbours(turn, mover, enemies)


def _halt(turn: TurnInProgress, mover: Mover, before: Cell, rule: str, cause: steps.HaltCause) -> None:
    """End a mover's route. Before a neutral or a danger it waits with its route, and its owner is told only once."""
    if cause not in ("neutral", "danger"):
        turn.update(mover, route=())
    elif (mover.code, before) in turn.reported_halts:
        return
    turn.reported_halts.add((mover.code, before))
    turn.record_step(rule, steps.Halted(mover.code, before, cause), mover.owner)


def _hindrance(turn: TurnInProgress, force: Force, to: Cell) -> Literal["neutral", "enemy", "battle"] | None:
    """Return what a force meets in a cell. An "enemy" is one that stops it without a battle."""
    only_caravans = turn.has_only_caravans(force)
    destinations = {caravan.bound_for for caravan in turn.caravans_in(force)} if only_caravans else set()
    holder = barrier(turn, force.owner, to, sails=force.is_fleet, caravans=only_caravans, bound_for=destinations)
    if holder != "enemy" or only_caravans:
        return holder
    city = turn.city_at(to)
    if force.is_fleet and city and not turn.is_open_to(city, force.owner):
        return "enemy"
    # Where nobody is armed, nobody fights.
    is_anyone_armed = any(map(turn.fighters_of, (force, *foes_at(turn, force, to))))
    return "battle" if is_anyone_armed else "enemy"
