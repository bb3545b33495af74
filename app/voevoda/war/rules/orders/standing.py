"""Writes the cards of wild units that have a standing order."""

from collections.abc import Callable

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.model.cards import Action, Card, Move, Pillage, Wait
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.state import Game, Unit


def _way(game: Game, unit: Unit, start: str, is_goal: Callable[[str], object]) -> list[str] | None:
    """To the nearest goal, and of equals the first in code order. It leaves out the start."""
    board, sails = game.board, game.kind_of(unit).travels == "sea"
    ways: dict[str, list[str]] = {start: []}
    edge = [start] * (start in board.sectors)
    while edge:
        if goal := next(filter(is_goal, edge), None):
            return ways[goal]
        reached = {}
        for code in edge:
            for near in board.neighbours[code]:
                if near not in ways and board.is_sea(near) == sails:
                    reached[near] = ways[near] = [*ways[code], near]
        edge = in_code_order(reached)
    return None


def round_trip(game: Game, unit: Unit, order: StandingOrder) -> list[str]:
    """Every sector of a patrol, from its first stop round to that again."""
    trip = []
    if order.kind == "patrol" and len(set(order.route)) < 2:
        raise RefusalError(_("A patrol needs at least two sectors."))
    for start, end in zip(order.route, (*order.route[1:], *order.route[:1]), strict=True):
        if (way := _way(game, unit, start, end.__eq__)) is None:
            raise RefusalError(_("{unit} has no way from {one} to {other}.", unit=unit.code, one=start, other=end))
        trip += way
    return trip


def standing_card(game: Game, code: str) -> Card | None:
    unit, order = game.state.units.get(code), game.state.standing.get(code)
    if unit is None or order is None:
        return None
    kind, actions = game.kind_of(unit), list[Action]()
    if order.kind == "raid":
        prey = {c for c, county in game.state.counties.items() if county.enterprises and not county.pillage_due}
        prey -= {c for c in prey if game.state.counties[c].holder == unit.faction}
        if (way := _way(game, unit, unit.at, prey.__contains__)) is not None:
            actions = [*map(Move, way), *[Pillage()] * ("pillage" in kind.may)]
    elif order.kind == "patrol":
        actions = list(map(Move, _patrol(game, unit, order, kind.actions)))
    return Card(code, tuple(actions[: kind.actions]) or (Wait(),))


def _patrol(game: Game, unit: Unit, order: StandingOrder, moves: int) -> list[str]:
    try:
        trip = round_trip(game, unit, order)
    except RefusalError:  # the map has been redrawn
        return []
    way = _way(game, unit, unit.at, set(trip).__contains__) or []
    at = way[-1] if way else unit.at
    # Where the trip passes a sector twice, the turn's number tells which time this is.
    due = (game.state.turn - order.since) * moves - 1
    visits = [index for index, code in enumerate(trip) if code == at]
    index = min(visits, key=lambda index: (due - index) % len(trip), default=None)
    return [] if index is None else way + [trip[(index + step) % len(trip)] for step in range(1, moves + 1)]
