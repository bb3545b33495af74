"""Writes the cards of wild units that have a standing order."""

from collections.abc import Container
from itertools import pairwise

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.model.cards import Action, Card, Move, Pillage, Wait
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.state import Game, Unit


def standing_card(game: Game, code: str) -> Card | None:
    """Return this turn's card for a unit, or None if it has no standing order."""
    unit = game.state.units.get(code)
    order = game.state.standing.get(code)
    if unit is None or order is None:
        return None
    allowance = game.kind_of(unit).actions
    actions: list[Action] = []
    if order.kind == "raid":
        actions = _raid(game, unit)
    elif order.kind == "patrol":
        actions = [Move(sector) for sector in _patrol(game, unit, order, allowance)]
    return Card(code, tuple(actions[:allowance]) or (Wait(),))


def patrol_circuit(game: Game, unit: Unit, order: StandingOrder) -> list[str]:
    """Return every sector that a patrol enters, from its first stop round to that again. Refuse an impossible one."""
    if order.kind == "patrol" and len(set(order.route)) < 2:
        raise RefusalError(_("A patrol needs at least two sectors."))
    circuit = []
    for start, end in pairwise((*order.route, *order.route[:1])):
        path = _shortest_path(game, unit, start, goals={end})
        if path is None:
            raise RefusalError(_("{unit} has no way from {one} to {other}.", unit=unit.code, one=start, other=end))
        circuit += path
    return circuit


def _raid(game: Game, unit: Unit) -> list[Action]:
    """Return the actions that take a unit to the nearest county that is worth pillaging, and pillage it."""
    targets = {
        code
        for code, county in game.state.counties.items()
        if county.enterprises and not county.pillage_due and county.holder != unit.faction
    }
    path = _shortest_path(game, unit, unit.at, targets)
    if path is None:
        return []
    actions: list[Action] = [Move(sector) for sector in path]
    if "pillage" in game.kind_of(unit).may:
        actions.append(Pillage())
    return actions


def _patrol(game: Game, unit: Unit, order: StandingOrder, moves: int) -> list[str]:
    """Return the sectors that take a unit back to its circuit, if it has left it, and then this many moves along it."""
    try:
        circuit = patrol_circuit(game, unit, order)
    except RefusalError:  # The map has been redrawn since the order was given.
        return []
    path_back = _shortest_path(game, unit, unit.at, set(circuit))
    if path_back is None:
        return []
    joins_at = path_back[-1] if path_back else unit.at
    visits = [index for index, sector in enumerate(circuit) if sector == joins_at]

    # Where the circuit passes a sector twice, the turn's number tells which visit this is: the last one at or before
    # the place that the unit would have reached if nothing had held it up.
    undelayed_index = (game.state.turn - order.since) * moves - 1
    index = min(visits, key=lambda visit: (undelayed_index - visit) % len(circuit))
    onward = [circuit[(index + move) % len(circuit)] for move in range(1, moves + 1)]
    return path_back + onward


def _shortest_path(game: Game, unit: Unit, start: str, goals: Container[str]) -> list[str] | None:
    """Return the sectors that a unit enters on its way to the nearest goal, or None if it can reach none.

    Of goals that are equally near, the first in code order is taken.
    """
    board = game.board
    if start not in board.sectors:
        return None
    sails = game.kind_of(unit).travels == "sea"
    paths: dict[str, list[str]] = {start: []}
    frontier = [start]
    while frontier:
        for sector in frontier:
            if sector in goals:
                return paths[sector]
        reached = []
        for sector in frontier:
            for neighbour in board.neighbours[sector]:
                if neighbour not in paths and board.is_sea(neighbour) == sails:
                    paths[neighbour] = [*paths[sector], neighbour]
                    reached.append(neighbour)
        frontier = in_code_order(reached)
    return None
