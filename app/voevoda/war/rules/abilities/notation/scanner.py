"""Walks through a card's text, and says where it cannot be read."""

import re

from voevoda.base.language import _

LONGEST_TEXT = 4000

DASH = "[-−–—‐‑]"


class NotationError(Exception):
    """`start` is the culprit's place in the whole text, from 0."""

    def __init__(self, cause: str, text: str, start: int) -> None:
        line, position = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        if "\n" in text.strip():
            told = _("line {line}, position {position}: {cause}", line=line, position=position, cause=cause)
        else:
            told = _("position {position}: {cause}", position=position, cause=cause)
        super().__init__(told)
        self.cause, self.start = cause, start


class Scanner:
    """It never leaves its line but by `next_line`."""

    def __init__(self, text: str) -> None:
        self.text, self.place, self.last = text, 0, 0  # `last` is where the latest thing taken began
        if len(text) > LONGEST_TEXT:
            raise self.error(_("The text is longer than {limit} characters.", limit=LONGEST_TEXT))

    def peek(self, pattern: str) -> re.Match[str] | None:
        self.place = _SPACES.match(self.text, self.place).end()  # type: ignore[union-attr]
        return re.compile(pattern).match(self.text, self.place)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.last, self.place = found.span()
        return found

    @property
    def at_line_end(self) -> bool:
        return bool(self.peek(r"\n|\Z"))

    @property
    def ahead(self) -> str:
        """The next word or mark, to be quoted."""
        found = self.peek(r"\w{1,30}|.")
        return "".join(one if one.isprintable() else "?" for one in found[0]) if found else ""

    def next_line(self) -> bool:
        """Goes to the next thing written, and says whether there is one."""
        self.take(r"\s*")
        return self.place < len(self.text)

    def error(self, cause: str, start: int | None = None) -> NotationError:
        return NotationError(cause, self.text, self.place if start is None else start)

    def stray(self) -> NotationError:
        return self.error(_("“{typed}” does not belong here.", typed=self.ahead))

    def number(self, digits: str, least: int, most: int) -> int:
        """Of the digits just taken."""
        if len(digits) > 9 or not least <= int(digits) <= most:
            raise self.error(
                _("This must be a whole number from {least} to {most}.", least=least, most=most), self.last
            )
        return int(digits)


_SPACES = re.compile(r"(?:[^\S\n]|[\ufeff\u200b])*")
