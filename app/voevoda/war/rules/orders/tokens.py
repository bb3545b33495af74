"""Cuts a line into words and marks."""

import re
import unicodedata
from typing import NamedTuple

from voevoda.base.language import _

LONGEST_LINE = 10_000

_SAME_MARKS: dict[int, str | None] = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−﹣－"), "-"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"), None),
    **{ord(mark): plain for mark, plain in zip("№＃＠：，；", "##@:,;", strict=True)},
}
_TOKEN = re.compile(
    r"""
      (?P<quoted>!"(?:[^"]|"")*")
    | (?P<comment>--.*)
    | (?P<word>(?<!\w)(?:;l(?:f(?:nm?)?)?|j;(?:b[a-z]*)?)(?!\w)  # two action words struck in the US layout
              |\w+)
    | (?P<arrow>-?>|→)
    | (?P<hyphen>(?<=\w)-(?=\w))
    | (?P<dash>-)
    | (?P<comma>[,;])
    | (?P<colon>:)
    | (?P<hash>\#)
    | (?P<at>@)
    | (?P<space>[\s.…'’"«»“”„()]+)
    | (?P<junk>.)
    """,
    re.VERBOSE | re.DOTALL,
)


class UnreadableError(Exception):
    """Text that gives no card, or more than one. `start` and `end` mark the culprit."""

    def __init__(self, cause: str, start: int, end: int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.start = start
        self.end = end


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def tidy(text: str) -> str:
    """One spelling for each mark and accented letter, and no invisible characters."""
    if len(text) > LONGEST_LINE:
        raise UnreadableError(_("The line is longer than {limit} characters.", limit=LONGEST_LINE), 0, 0)
    if text.isascii():
        return text
    # Two long dashes are two waits, not the start of a comment.
    return re.sub("(?<=[–—])(?=[–—])", " ", unicodedata.normalize("NFC", text)).translate(_SAME_MARKS)


def tokens_of(text: str) -> list[Token]:
    return [
        Token(found.lastgroup or "", found.group(), *found.span())
        for found in _TOKEN.finditer(text)
        if found.lastgroup not in ("space", "comment")
    ]
