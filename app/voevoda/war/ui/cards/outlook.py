"""Works out how the turn would go with the cards that are stored so far."""

from collections.abc import Sequence
from typing import NamedTuple

from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import resolve_until_battles
from voevoda.war.rules.visibility.routes import routes_of
from voevoda.war.rules.visibility.view import Route
from voevoda.war.text.turn_text import warnings_by_head


class Outlook(NamedTuple):
    """What the desk shows of the stored cards."""

    routes: tuple[Route, ...] = ()
    warned: frozenset[str] = frozenset()  # the heads of the cards that have warnings


def outlook_of(game: Game, cards: Sequence[Card], rulings: Sequence[Ruling]) -> Outlook:
    """Play the turn as far as its battles. It may run in another thread."""
    steps = resolve_until_battles(game, cards, rulings)
    return Outlook(tuple(routes_of(game, steps)), frozenset(warnings_by_head(steps)))
