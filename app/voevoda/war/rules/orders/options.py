"""Lists what a unit could do in each phase, as far as its own faction can tell before the turn."""

from collections.abc import Callable, Collection, Iterator

from voevoda.base.codes import in_code_order
from voevoda.maps.model.board import Board
from voevoda.war.rules.model.cards import Action, Embark, Hide, Load, Move, Pillage, Unload, Wait
from voevoda.war.rules.model.kinds import Kind

MovesByZone = Callable[[str], Collection[str]]  # where else a unit can go from a sector (X14)


def options_by_phase(
    board: Board, kind: Kind, at: str, phases: int, *, has_passenger: bool, by_zone: MovesByZone
) -> Iterator[list[Action]]:
    """Yield each phase's actions, from any sector that the unit can have reached by then. Operations are left out."""
    sectors = {at}
    for phase in range(phases):
        moves = moves_from(board, kind, sectors).union(*map(by_zone, sectors))
        actions: list[Action] = [Wait(), *map(Move, in_code_order(moves))]
        if "embark" in kind.may:
            actions += map(Embark, over_the_coast(board, kind, sectors))
        # A passenger cannot land in the turn in which it boarded (S4), and must land before another boards.
        if "unload" in kind.may and has_passenger:
            actions += map(Unload, over_the_coast(board, kind, sectors))
        if "load" in kind.may and (phase > 0 or not has_passenger):
            actions.append(Load())
        if "pillage" in kind.may and not all(map(board.is_sea, sectors)):
            actions.append(Pillage())
        if "hide" in kind.may:
            actions.append(Hide())
        yield actions
        sectors |= moves


def options_aboard(board: Board, fleet_kind: Kind, at: str, fleet_phases: int) -> list[Action]:
    """Return a passenger's choices: each shore on which its fleet could land it in this turn (S4)."""
    seas = {at}
    for _move in range(fleet_phases - 1):
        seas |= moves_from(board, fleet_kind, seas)
    return [Wait(), *map(Move, over_the_coast(board, fleet_kind, seas))]


def moves_from(board: Board, kind: Kind, sectors: Collection[str]) -> set[str]:
    """Return the sectors that are linked to these, and in which such a unit can stand."""
    return {code for code in _linked_to(board, sectors) if kind.can_stand(at_sea=board.is_sea(code))}


def over_the_coast(board: Board, kind: Kind, sectors: Collection[str]) -> list[str]:
    """Return the sectors that are linked to these, and in which such a unit cannot stand."""
    return in_code_order(_linked_to(board, sectors) - moves_from(board, kind, sectors))


def _linked_to(board: Board, sectors: Collection[str]) -> set[str]:
    return {code for sector in sectors for code in board.neighbours[sector]}
