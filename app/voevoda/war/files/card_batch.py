"""Cards read from files, and what is to be said about them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.model.cards import Card, Wait
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.orders import Reading, write_card
from voevoda.war.text.names import Names
from voevoda.war.text.sentences import tell
from voevoda.war.text.turn_text import warnings_by_head, with_rule

MOST_CARDS = 100_000

_DASHES_FOR_WAIT = re.compile(r"[:,;]\s*--\s*[,;]\s*\S")
_DASH_FOR_COLON = re.compile(r"\s*\w+\s*[-–—]\s*[^\s,;]")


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
        self.remarks: list[str] = []  # what was passed over, and may have been meant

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
            if card.actions[1:] and card.actions[0] == Wait() and _DASH_FOR_COLON.match(line.text):
                notes.append(
                    _("The dash after the unit is read as a wait. If it only stands for a colon, write a colon.")
                )
            if _DASHES_FOR_WAIT.search(line.text):
                notes.append(_("Two dashes begin a comment, so the rest of the line is not read. A wait is one dash."))
            if not card.is_form and (old := standing.get(card.head, card)) != card:
                notes.append(_("This replaces the earlier card “{card}”.", card=write_card(old)))
            standing[card.head] = card
            if card.is_form or last[card.head] is line:
                own = (step for step in faults.get(card.head, ()) if step.action in card.actions)
                notes += [with_rule(tell(step, names), step.rule) for step in own]
            yield line, notes
