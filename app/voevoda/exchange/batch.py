"""Cards read from files, and what is to be said about them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.narration.account import warnings_by_head, with_rule
from voevoda.narration.names import Names
from voevoda.narration.sentences import tell
from voevoda.war.cards import Card
from voevoda.war.grammar import Reading, write_card
from voevoda.war.steps import Step

MOST_CARDS = 100_000


def check_count(name: str, cards: int) -> None:
    if cards > MOST_CARDS:
        raise RefusalError(_("{file}: more than the limit of {limit} cards.", file=name, limit=MOST_CARDS))


def tell_retyped(typed: str, read: str) -> str:
    return _("“{typed}” is in the other keyboard layout, and is read as {read}.", typed=typed, read=read)


class Line(NamedTuple):
    place: str
    text: str
    card: Card
    retyped: tuple[tuple[str, str], ...]
    note: str


class Batch:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.problems: list[str] = []  # what could not be read

    def add(self, place: str, text: str, reading: Reading, note: str = "") -> None:
        self.lines.append(Line(place, text, *reading, note))

    def warnings(
        self, earlier: Mapping[str, Card], steps: Iterable[Step], names: Names
    ) -> Iterator[tuple[Line, list[str]]]:
        """Each line with its warnings. The steps are those of the turn with these cards in it."""
        faults, standing = warnings_by_head(steps), dict(earlier)
        last = {line.card.head: line for line in self.lines}
        for line in self.lines:
            card = line.card
            notes = [tell_retyped(*pair) for pair in line.retyped]
            if not card.is_form and (old := standing.get(card.head, card)) != card:
                notes.append(_("This replaces the earlier card “{card}”.", card=write_card(old)))
            standing[card.head] = card
            if card.is_form or last[card.head] is line:
                own = (step for step in faults.get(card.head, ()) if step.action in card.actions)
                notes += [with_rule(tell(step, names), step.rule) for step in own]
            yield line, notes
