"""The record of a resolved turn."""

from msgspec import Struct

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.cards import Card, CardChange
from voevoda.war.rules.model.rulings import Question, Ruling
from voevoda.war.rules.model.state import Game, State
from voevoda.war.rules.model.steps import Step


class Turn(Struct):
    """A resolved turn: what went into it, what happened, and what it left."""

    before: Game
    cards: dict[str, Card]  # by head, in code order
    steps: tuple[Step, ...]
    state: State  # as the next turn begins
    questions: tuple[Question, ...] = ()  # each was given its default answer
    unused_rulings: tuple[Ruling, ...] = ()
    card_changes: tuple[CardChange, ...] = ()  # a campaign adds these, since it knows how the cards came to be

    @property
    def after(self) -> Game:
        """The game as the next turn begins."""
        return Game(self.before.board, self.before.rules, self.state)

    @property
    def number(self) -> int:
        return self.before.state.turn

    @property
    def units_without_cards(self) -> list[str]:
        """The units for which no card was handed in."""
        return in_code_order(self.before.state.units.keys() - self.cards.keys())
