"""A tick's steps (R9.1-R9.3)."""

from typing import Any, Literal

from voevoda.realm.rules.combat.attack import attack, place
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import step_time
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Force, Mover, Spy
from voevoda.realm.rules.turn.passage import barrier
from voevoda.realm.rules.turn.run import Run


def play_tick(run: Run) -> None:
    """Only those whose time has come are put in order, which comes to the same as shuffling them all."""
    due = [one for one in run.movers() if one.route and _is_due(run, one)]
    for mover in sorted(due, key=lambda one: run.lot("order", run.tick, one.code)):
        if run.exists(mover) and mover.route:
            _step(run, mover)


def _is_due(run: Run, mover: Mover) -> bool:
    waited = run.tick - run.clocks[mover.code]
    cost = run.cost(mover.route[0], mover.owner, sails=isinstance(mover, Force) and mover.is_fleet)
    # An impassable step is found out when a step on open ground would be made.
    return waited >= step_time(run.rules, cost or 1, run.speed_of(mover))


def _halt(run: Run, mover: Mover, to: Cell, rule: str, cause: Any) -> None:
    if cause != "neutral":
        run.set(mover, route=())
    elif (mover.code, to) in run.waiting:
        return
    run.waiting.add((mover.code, to))
    run.tell(rule, steps.Halted(mover.code, to, cause), mover.owner)


def _step(run: Run, mover: Mover) -> None:
    origin, to = mover.at, mover.route[0]
    if (cost := run.cost(to, mover.owner, sails=isinstance(mover, Force) and mover.is_fleet)) is None:
        _halt(run, mover, to, "R9.2", "impassable")
        return
    if isinstance(mover, Spy):
        run.set(mover, at=to)
    elif hindrance := _hindrance(run, mover, to):
        if hindrance == "battle":
            run.clocks[mover.code] = run.tick
            attack(run, mover, to)
        else:
            _halt(run, mover, to, "R15.4" if run.is_caravans(mover) else "R9.3", hindrance)
        return
    else:
        place(run, mover, to)
    run.set(mover, route=mover.route[1:])
    run.clocks[mover.code] = run.tick
    run.look_from(mover)
    run.tell("R9.1", steps.Moved(mover.code, origin, to, (cost, run.speed_of(mover))), mover.owner)


def _hindrance(run: Run, force: Force, to: Cell) -> Literal["neutral", "enemy", "battle"] | None:
    is_caravans = run.is_caravans(force)
    ends = {one.bound_for for one in run.caravans_in(force)} if is_caravans else set()
    found = barrier(run, force.owner, to, sails=force.is_fleet, caravans=is_caravans, bound_for=ends)
    if found != "enemy" or is_caravans:
        return found
    city = run.city_at(to)
    if force.is_fleet and city and not run.is_open_to(city, force.owner):
        return "enemy"
    foes = (one for one in run.forces_at(to) if one.is_fleet == force.is_fleet and run.at_war(force.owner, one.owner))
    # Where nobody is armed, nobody fights.
    return "battle" if run.fighters_of(force) or any(map(run.fighters_of, foes)) else "enemy"
