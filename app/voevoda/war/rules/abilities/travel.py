"""Finds where a unit can move by a zone, in place of along a link (X14, X15)."""

from collections.abc import Collection

from voevoda.war.rules.abilities.reach import sectors_to_travel_to
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.zones import Zone
from voevoda.war.rules.visibility.fog import sectors_in_sight


def moves_by_zone(game: Game, code: str, origin: str, zones: Collection[Zone]) -> set[str]:
    """Return the sectors to which these zones let a unit move from `origin`, in a turn that began as this game.

    Only the pieces on its faction's own map block it. So a move that fails tells the player nothing new.
    """
    if not zones:
        return set()
    units = game.state.units
    occupied = set()
    if game.board.grid:
        occupied = {unit.at for unit in units.values() if unit.in_the_open and unit.code != code}
        occupied &= sectors_in_sight(game, units[code].faction)
    return sectors_to_travel_to(zones, game.board, game.kind_of(units[code]), origin, occupied)
