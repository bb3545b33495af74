"""Movers that find their own way to a cell. Each goes by its state's view, so its route tells no secret (R9.1)."""

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Mover, Spy, plot_code
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress
from voevoda.realm.rules.turn.ways import Traveller, WayFinder
from voevoda.realm.rules.visibility.secrecy import ViewBuilder


def way_finder_of(turn: TurnInProgress, state: str) -> WayFinder:
    """Return the finder that knows what a state knew when it wrote its orders."""
    if state not in turn.way_finders:
        views = ViewBuilder(Game(turn.planet, turn.rules, turn.before))
        turn.way_finders[state] = WayFinder(views.view(state))
    return turn.way_finders[state]


def route_to(turn: TurnInProgress, mover: Mover, goal: Cell) -> tuple[Cell, ...]:
    """Return a mover's quickest route to a cell from this tick on, or raise a fault."""
    turn.require_on_map(goal)
    traveller = Traveller.of(turn, mover)._replace(last_step=turn.last_step_ticks[mover.code], first_tick=turn.tick)
    way = way_finder_of(turn, mover.owner).quickest_way(traveller, goal)
    if way is None:
        raise FaultError(Cause.NO_WAY, plot_code(goal))
    return way.cells


def go_to(turn: TurnInProgress, order: Order, mover: Mover, goal: Cell) -> None:
    """Send a force or a spy to a cell by the quickest way that its state knows (GO)."""
    if isinstance(mover, Spy) and mover.aboard:
        raise FaultError(Cause.ABOARD_SHIP, mover.code)
    turn.update(mover, route=route_to(turn, mover, goal), finds_way=True)
    turn.record_obeyed("R9.1", order)


def find_ways_afresh(turn: TurnInProgress) -> None:
    """Lay each unfinished way again by all that its state has now seen, so that its report shows what will be done."""
    movers = [mover for mover in turn.movers() if mover.finds_way and mover.route]
    if not movers:
        return
    views = ViewBuilder(turn.game)
    finders = {state: WayFinder(views.view(state)) for state in {mover.owner for mover in movers}}
    for mover in movers:
        goal = mover.route[-1]
        way = finders[mover.owner].quickest_way(Traveller.of(turn, mover), goal)
        if way is None:
            turn.update(mover, route=())
            turn.record_step("R9.2", steps.Halted(mover.code, goal, "impassable"), mover.owner)
        elif way.cells != mover.route:
            turn.update(mover, route=way.cells)
            turn.record_step("R9.1", steps.Rerouted(mover.code), mover.owner)
