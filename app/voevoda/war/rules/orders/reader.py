"""Reads a line, or one box of it, into a card."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from voevoda.base.errors import excerpt
from voevoda.base.language import _, swap_layout_punctuation, using_language
from voevoda.war.rules.model.cards import Action, Card, Move
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.cursor import Cursor, Retyping
from voevoda.war.rules.orders.parser import CardParser
from voevoda.war.rules.orders.tokens import UnreadableError, comment_of, tidy, token_kinds_in
from voevoda.war.rules.orders.vocabulary import Vocabulary
from voevoda.war.rules.orders.writer import write_action, write_actions, write_card

# Two or more tabs between two words, unless the second begins a comment.
_DOUBLE_TAB = re.compile(r"\S(\t\t+)(?!--)\S")
_AT_SIGN_IN_RUSSIAN_LAYOUT = '"'

_Parse = Callable[[CardParser], Card]
_Write = Callable[[Card], str]


class Reading(NamedTuple):
    """A card that has been read, and the parts of its text that were typed in the wrong keyboard layout."""

    card: Card
    retyped: tuple[Retyping, ...] = ()
    warnings: tuple[str, ...] = ()  # of whatever else may have been read otherwise than it was meant


class Reader:
    """Reads the cards of one game. Text that cannot be read raises `UnreadableError`.

    Where look and key name different things (the Cyrillic А2 is A2 or F2), `keys_first` decides.

    If `on_show` is given, players can see the reader's errors. It then knows no unit's name, and suggests the codes
    only of those units.

    `checks_doubts` is for text whose writer's habits are not known. A code that is one thing by key and another by
    sound (Д2 is L2 or D2) is then refused, and lesser doubts become the reading's warnings.
    """

    def __init__(
        self,
        game: Game,
        *,
        keys_first: bool = False,
        on_show: Collection[str] | None = None,
        checks_doubts: bool = False,
    ) -> None:
        self.game = game
        self._vocabulary = Vocabulary(game, shown_units=on_show)
        self._keys_first = keys_first
        self._checks_doubts = checks_doubts

    def limit_suggestions(self, most: int) -> None:
        """Suggest spellings in only this many errors.

        Each suggestion costs a pass over every spelling, which a long file of bad lines cannot afford.
        """
        self._vocabulary.suggestions_left = most

    def read_line(self, text: str) -> Reading | None:
        """Read a whole card. Return None for a line that is blank or only a comment."""
        text = tidy(text)
        token_kinds = token_kinds_in(text)
        if token_kinds <= {"comma"}:
            return None
        has_punctuation = "comma" in token_kinds or "colon" in token_kinds
        double_tab = None if has_punctuation else _DOUBLE_TAB.search(text)
        if double_tab:
            cause = _("Two tabs may be an empty box or only spacing. Put commas between the boxes.")
            raise UnreadableError(cause, double_tab.start(1), double_tab.end(1))
        return self._read(text, parse=CardParser.read_card, write=write_card)

    def read_head(self, text: str) -> Reading:
        """Read a unit, or `@` and a faction, with nothing after it."""
        return self._read(tidy(text), parse=CardParser.read_lone_head, write=lambda card: card.head)

    def read_box(self, head: str, text: str) -> Reading:
        """Read what one box of the card with this head holds. An empty box holds no action."""
        return self._read(tidy(text), parse=lambda parser: parser.read_boxes(head), write=write_actions)

    def write_box(self, head: str, action: Action) -> str:
        """Return text for one box that is sure to be read back as this action."""
        text = write_action(action)
        with suppress(UnreadableError):
            if self.read_box(head, text).card.actions == (action,):
                return text
        if isinstance(action, Move):
            return f">{text}"  # A serial has the same code as the sector.
        with using_language("en"):
            return write_action(action)  # Only English can tell a fleet to embark.

    def _read(self, text: str, parse: _Parse, write: _Write) -> Reading:
        """Parse text. `write` turns the card back into text, to show how a line in the wrong layout was read."""
        try:
            reading = self._parse(text, parse, keys_first=self._keys_first, checks_doubts=self._checks_doubts)
        except UnreadableError:
            card = self._parse_in_other_layout(text, parse)
            if card is None:
                raise
            return Reading(card, retyped=(Retyping(excerpt(text.strip()), write(card)),))
        if self._checks_doubts and self._is_comment_like_actions(reading.card.head, text):
            warning = _("Two dashes begin a comment, so the rest of the line is not read. A wait is one dash.")
            return reading._replace(warnings=(*reading.warnings, warning))
        return reading

    def _is_comment_like_actions(self, head: str, text: str) -> bool:
        """Return whether a line's comment looks like more boxes, as in "L1: A2 -- A3" or "L1: --, A2"."""
        comment = comment_of(text) if "--" in text else ""
        if not comment:
            return False
        if comment[0] in ",;":
            return len(comment) > 1
        suggestions_left = self._vocabulary.suggestions_left
        self._vocabulary.suggestions_left = 0  # nobody will see this error
        try:
            reading = self._parse(comment, lambda parser: parser.read_boxes(head), keys_first=False)
        except UnreadableError:
            return False
        finally:
            self._vocabulary.suggestions_left = suggestions_left
        return bool(reading.card.actions)

    def _parse(self, text: str, parse: _Parse, *, keys_first: bool, checks_doubts: bool = False) -> Reading:
        cursor = Cursor(self._vocabulary, text, keys_first=keys_first, checks_doubts=checks_doubts)
        card = parse(CardParser(self._vocabulary, cursor))
        return Reading(card, tuple(cursor.retyped), tuple(dict.fromkeys(cursor.warnings)))

    def _parse_in_other_layout(self, text: str, parse: _Parse) -> Card | None:
        """Return the card that text gives if even its punctuation was struck in the wrong layout, or else None."""
        mended = swap_layout_punctuation(text)
        if mended == text:
            return None
        try:
            reading = self._parse(mended, parse, keys_first=True)
        except UnreadableError:
            return None
        # Something must show that the layout was wrong. Otherwise a mere slip could be read as punctuation.
        if reading.retyped or text.lstrip().startswith(_AT_SIGN_IN_RUSSIAN_LAYOUT):
            return reading.card
        return None
