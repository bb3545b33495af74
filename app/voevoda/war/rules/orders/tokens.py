"""Cuts a line into words and marks."""

import re
import unicodedata

from msgspec import Struct

from voevoda.base.language import _

LONGEST_LINE = 10_000

_DASHES = "‐‑‒–—―−﹣－⁃˗─━⸺⸻➖"
# The last two are the Wingdings arrows into which Word turns "-->" and "==>".
_ARROWS = "⇒⇨⇾⇢↦⟶⟹⟼➔➙➛➜➝➞➟➠➡➢➣➤➨⭢⮕►▶▸›＞🡒🡢🡪\uf0e0\uf0e8"
_INVISIBLE_CHARACTERS = (
    "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0e\ufe0f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
)
_PLAIN_MARKS = {
    **str.maketrans(_DASHES, "-" * len(_DASHES), _INVISIBLE_CHARACTERS),
    **str.maketrans(_ARROWS, "→" * len(_ARROWS)),
    **str.maketrans("№＃＠：，；", "##@:,;"),
}
_BETWEEN_LONG_DASHES = re.compile("(?<=[–—])(?=[–—])")

# The name of the group that matches is the token's kind.
_TOKEN = re.compile(
    r"""
      (?P<quoted>!"(?:[^"]|"")*")
    | (?P<comment>(?:^\s*--|--(?!-{0,2}>)).*)  # within a line, "-->" is an arrow
    | (?P<word>(?<!\w)(?:;l(?:f(?:nm?)?)?|j;(?:b[a-z]*)?)(?!\w)  # "ждать" and "ожидание", struck in the US layout
              |\w+)
    | (?P<arrow>(?:-{0,4}|={1,4})[>→]{1,4})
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
_UNREAD_KINDS = frozenset({"space", "comment"})


class UnreadableError(Exception):
    """Text that gives no card, or more than one. `start` and `end` mark the part of it that is wrong."""

    def __init__(self, cause: str, start: int, end: int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.start = start
        self.end = end


class DoubtfulCodeError(UnreadableError):
    """A code in Cyrillic letters that names one thing by its keys, and another by its sound."""


class Token(Struct, frozen=True, gc=False):
    """A word or a mark, and its place in the line."""

    kind: str  # the name of a group in `_TOKEN`, or "end" after the last token
    text: str
    start: int
    end: int


def tidy(text: str) -> str:
    """Return text with one spelling for each mark and accented letter, and with no invisible characters."""
    if len(text) > LONGEST_LINE:
        raise UnreadableError(_("The line is longer than {limit} characters.", limit=LONGEST_LINE), start=0, end=0)
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    # Two long dashes are two waits. A space keeps them from becoming the "--" that starts a comment.
    text = _BETWEEN_LONG_DASHES.sub(" ", text)
    return text.translate(_PLAIN_MARKS)


def tokens_of(text: str) -> list[Token]:
    """Return the words and marks of a tidy line, without its spaces and its comment."""
    return [
        Token(match.lastgroup or "", match.group(), match.start(), match.end())
        for match in _TOKEN.finditer(text)
        if match.lastgroup not in _UNREAD_KINDS
    ]


def token_kinds_in(text: str) -> set[str]:
    """Return the kinds of the tokens in a tidy line, without the cost of making the tokens."""
    return {match.lastgroup or "" for match in _TOKEN.finditer(text)} - _UNREAD_KINDS


def comment_of(text: str) -> str:
    """Return what follows the two dashes that begin a tidy line's comment, if it has one."""
    comments = (match.group() for match in _TOKEN.finditer(text) if match.lastgroup == "comment")
    return next(comments, "").strip().lstrip("-").strip()
