"""The cards that were read from some files, with the problems, remarks and warnings about them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.model.cards import Card, Wait
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.orders import Reading, write_card
from voevoda.war.text.names import Names
from voevoda.war.text.step_sentences import describe_step
from voevoda.war.text.turn_text import warnings_by_head, with_rule

MOST_CARDS = 100_000

_DASHES_FOR_WAIT = re.compile(r"[:,;]\s*--\s*[,;]\s*\S")  # as in "L1: --, A2"
_DASH_FOR_COLON = re.compile(r"\s*\w+\s*[-–—]\s*[^\s,;]")  # as in "L1 - A2"


def check_card_count(file_name: str, count: int) -> None:
    """Refuse a file that would bring the number of cards past the limit."""
    if count > MOST_CARDS:
        raise RefusalError(_("{file}: more than the limit of {limit} cards.", file=file_name, limit=MOST_CARDS))


def describe_retyped(typed: str, read: str) -> str:
    """Return the warning that a word was typed in the other keyboard layout."""
    return _("“{typed}” is in the other keyboard layout, and is read as {read}.", typed=typed, read=read)


class CardLine(NamedTuple):
    """A card, and the line or the row that it was read from."""

    place: str  # the file and the line, in words
    text: str  # as it was typed
    card: Card
    retyped: tuple[tuple[str, str], ...]  # each word that was in the other keyboard layout, and what it is read as
    note: str


class CardBatch:
    """Gathers the cards of one or more files, to be stored together."""

    def __init__(self) -> None:
        self.lines: list[CardLine] = []
        self.problems: list[str] = []  # about what could not be read
        self.remarks: list[str] = []  # about what was passed over, and may have been meant

    def add(self, place: str, text: str, reading: Reading, note: str = "") -> None:
        """Add a card that has been read."""
        self.lines.append(CardLine(place, text, reading.card, reading.retyped, note))

    def warnings(
        self, earlier: Mapping[str, Card], steps: Iterable[Step], names: Names
    ) -> Iterator[tuple[CardLine, list[str]]]:
        """Yield each line with its warnings.

        `earlier` has the cards that were in before the batch. The steps are those of the turn with the batch in it.
        """
        steps_by_head = warnings_by_head(steps)
        card_by_head = dict(earlier)
        last_line_by_head = {line.card.head: line for line in self.lines}
        for line in self.lines:
            card = line.card
            warnings = _typing_warnings(line)
            replaced = card_by_head.get(card.head, card)
            if not card.is_form and replaced != card:
                warnings.append(_("This replaces the earlier card “{card}”.", card=write_card(replaced)))
            card_by_head[card.head] = card
            # A global form's lines add up, but of a unit's cards only the last is played.
            if card.is_form or last_line_by_head[card.head] is line:
                for step in steps_by_head.get(card.head, ()):
                    if step.action in card.actions:
                        warnings.append(with_rule(describe_step(step, names), step.rule))
            yield line, warnings


def _typing_warnings(line: CardLine) -> list[str]:
    """Return warnings about what may have been read otherwise than it was meant."""
    actions = line.card.actions
    warnings = [describe_retyped(typed, read) for typed, read in line.retyped]
    if len(actions) > 1 and actions[0] == Wait() and _DASH_FOR_COLON.match(line.text):
        warnings.append(_("The dash after the unit is read as a wait. If it only stands for a colon, write a colon."))
    if _DASHES_FOR_WAIT.search(line.text):
        warnings.append(_("Two dashes begin a comment, so the rest of the line is not read. A wait is one dash."))
    return warnings
