"""Walks through a card's text, and says where it cannot be read."""

import re

from voevoda.base.language import _

LONGEST_TEXT = 4000

# A pattern for a minus or a hyphen, however a word processor has changed it.
DASH = "[-−–—‐‑]"

# Any white space but a line break, and the invisible marks that come with pasted text.
_SPACES = re.compile(r"(?:[^\S\n]|[\ufeff\u200b])*")
_MOST_DIGITS = 9


class NotationError(Exception):
    """A card's text cannot be read. The message gives the place and the cause."""

    def __init__(self, cause: str, text: str, start: int) -> None:
        line = text.count("\n", 0, start) + 1
        position = start - text.rfind("\n", 0, start)
        if "\n" in text.strip():
            message = _("line {line}, position {position}: {cause}", line=line, position=position, cause=cause)
        else:
            message = _("position {position}: {cause}", position=position, cause=cause)
        super().__init__(message)
        self.cause = cause
        self.start = start  # where in the whole text the mistake is, from 0


class Scanner:
    """A place in a text, which moves on as patterns are taken. It leaves its line only by `skip_to_next`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.last_start = 0  # where the latest thing that was taken began
        if len(text) > LONGEST_TEXT:
            raise self.error(_("The text is longer than {limit} characters.", limit=LONGEST_TEXT))

    def peek(self, pattern: str) -> re.Match[str] | None:
        """Skip spaces, and match the pattern there without moving past it."""
        if spaces := _SPACES.match(self.text, self.position):
            self.position = spaces.end()
        return re.compile(pattern).match(self.text, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Skip spaces, and move past the pattern if it matches there."""
        match = self.peek(pattern)
        if match:
            self.last_start, self.position = match.span()
        return match

    def is_at_line_end(self) -> bool:
        """Skip spaces, and return whether the line has ended."""
        return bool(self.peek(r"\n|\Z"))

    def next_word(self) -> str:
        """Return the next word or mark, fit to be quoted in a message."""
        match = self.peek(r"\w{1,30}|.")
        if match is None:
            return ""
        return "".join(character if character.isprintable() else "?" for character in match[0])

    def skip_to_next(self) -> bool:
        """Go to the next thing written, on this line or a later one, and return whether there is any."""
        self.take(r"\s*")
        return self.position < len(self.text)

    def expect_end(self) -> None:
        """Raise `NotationError` if anything more is written."""
        if self.skip_to_next():
            raise self.error(_("“{typed}” does not belong here.", typed=self.next_word()))

    def error(self, cause: str, start: int | None = None) -> NotationError:
        """Return an error to be raised, which points at `start`, or by default at the present position."""
        return NotationError(cause, self.text, self.position if start is None else start)

    def checked_number(self, digits: str, least: int, most: int) -> int:
        """Return the number that the digits just taken spell, or raise `NotationError` if it is out of bounds."""
        if len(digits) > _MOST_DIGITS or not least <= int(digits) <= most:
            cause = _("This must be a whole number from {least} to {most}.", least=least, most=most)
            raise self.error(cause, self.last_start)
        return int(digits)
