"""The cards that were read from some files, with the problems, remarks and warnings about them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.files.headings import UnknownColumn
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.orders.reader import Reading
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.text.names import Names
from voevoda.war.text.step_sentences import describe_step
from voevoda.war.text.turn_text import warnings_by_head, with_rule

MOST_CARDS = 100_000


def check_card_count(file_name: str, count: int) -> None:
    """Refuse a file that would bring the number of cards past the limit."""
    if count > MOST_CARDS:
        raise RefusalError(_("{file}: more than the limit of {limit} cards.", file=file_name, limit=MOST_CARDS))


def describe_retyped(typed: str, read: str) -> str:
    """Return the warning that a word was typed in the other keyboard layout."""
    return _("“{typed}” is in the other keyboard layout, and is read as {read}.", typed=typed, read=read)


def reading_warnings(reading: Reading) -> list[str]:
    """Return warnings about what may have been read otherwise than it was meant."""
    return [*(describe_retyped(typed, read) for typed, read in reading.retyped), *reading.warnings]


class CardLine(NamedTuple):
    """A card, and the line or the row that it was read from."""

    place: str  # the file and the line, in words
    text: str  # as it was typed
    reading: Reading
    note: str

    @property
    def card(self) -> Card:
        return self.reading.card


class CardBatch:
    """Gathers the cards of one or more files, to be stored together."""

    def __init__(self) -> None:
        self.lines: list[CardLine] = []
        self.problems: list[str] = []  # about what could not be read
        self.remarks: list[str] = []  # about what was passed over, and may have been meant
        self.wrong_sheets: list[str] = []  # about each sheet that is stamped for another turn or campaign
        self.unknown_columns: list[UnknownColumn] = []

    def add(self, place: str, text: str, reading: Reading, note: str = "") -> None:
        """Add a card that has been read."""
        self.lines.append(CardLine(place, text, reading, note))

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
            warnings = reading_warnings(line.reading)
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
