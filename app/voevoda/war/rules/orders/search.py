"""Searches a game's units and sectors by the same codes and names that a card may use."""

from typing import NamedTuple

from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.cursor import Cursor
from voevoda.war.rules.orders.vocabulary import Vocabulary

_LONGEST_SEARCH = 200  # characters


class SearchHit(NamedTuple):
    kind: str  # "unit" or "sector"
    code: str


def find_units_and_sectors(game: Game, text: str) -> list[SearchHit]:
    """Return the units and sectors that a search for this text finds."""
    vocabulary = Vocabulary(game)
    cursor = Cursor(vocabulary, text[:_LONGEST_SEARCH], keys_first=False)
    matches = cursor.peek(vocabulary.units, vocabulary.sectors)
    return [SearchHit(match.kind, code) for match in matches for code in match.codes]
