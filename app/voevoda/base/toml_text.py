"""Does for TOML text what `tomllib` does not: forgives two common slips, and finds the line of each key."""

import re
import tomllib
from typing import NamedTuple

from voevoda.base.checked_fields import KeyPath

_STRING_OR_COMMENT = "|".join(
    (
        r'"""(?:\\.|[^\\])*?"{3,5}',
        r"'''.*?'{3,5}",
        r'"(?:\\.|[^"\\\n])*"',
        r"'[^'\n]*'",
        r"#[^\n]*",
    )
)
_PUNCTUATION = r"[\[\]{}=,.\n]"
_BARE_WORD = r"[^\s\[\]{}=,.#]+"
_TOKEN = re.compile(f"{_STRING_OR_COMMENT}|{_PUNCTUATION}|{_BARE_WORD}", re.DOTALL)

# Strings and comments are matched only so that what is inside them is passed over.
_POSSIBLE_SLIP = re.compile(rf"{_STRING_OR_COMMENT}|(?P<word>[\w-]+)|(?P<space>[\u00a0\u2007\u202f])", re.DOTALL)
_END_OF_KEY = re.compile(r"[^\S\n]*[=.\]]")


def mend_slips(text: str) -> str:
    """Quote Cyrillic keys, and make non-breaking spaces plain. TOML allows neither, and people type both."""
    if text.isascii():
        return text
    return _POSSIBLE_SLIP.sub(_mend_slip, text)


def _mend_slip(match: re.Match[str]) -> str:
    if match["space"]:
        return " "
    word = match["word"]
    if word and not word.isascii() and _END_OF_KEY.match(match.string, match.end()):
        return f'"{word}"'
    return match.group()


def lines_of_keys(text: str) -> dict[KeyPath, int]:
    """Return the line, from 1, on which each key and each element of a list begins. The text must be valid TOML."""
    finder = _LineFinder()
    for token in _TOKEN.findall(text):
        finder.read(token)
    return finder.lines


class _OpenValue(NamedTuple):
    """A list or an inline table whose closing bracket is still to come."""

    path: KeyPath
    is_list: bool


class _LineFinder:
    """Follows the tokens of valid TOML, and notes the line on which each place is first met."""

    def __init__(self) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._line = 1
        self._heading: KeyPath = ()
        self._is_in_heading = False
        self._is_list_heading = False  # it has two brackets, and adds a table to a list
        self._last_indexes: dict[KeyPath, int] = {}  # of each list of tables
        self._key: KeyPath = ()  # the parts of a dotted key that have been read so far
        self._value_path: KeyPath | None = None  # whose value comes next; None while a key is being read
        self._open_values: list[_OpenValue] = []

    @property
    def _container(self) -> KeyPath:
        """The place of the innermost table or list."""
        return self._open_values[-1].path if self._open_values else self._heading

    def read(self, token: str) -> None:
        """Take the next token."""
        value_path = self._value_path
        if token == "\n" and not self._open_values:
            self._expect(None)
            self._is_in_heading = False
        elif token in ("\n", ".") or token.startswith("#"):
            pass
        elif token in ("]", "}"):
            self._close_bracket()
        elif token == "=":
            self._value_path = (*self._container, *self._key)
        elif value_path is None:
            self._read_in_key(token)
        else:
            self._read_in_value(token, value_path)
        self._line += token.count("\n")

    def _read_in_key(self, token: str) -> None:
        if token == "[":
            self._heading = ()
            self._is_list_heading = self._is_in_heading
            self._is_in_heading = True
        else:
            if self._is_in_heading and self._key in self._last_indexes:  # a heading under a list is of its last table
                self._key = (*self._key, self._last_indexes[self._key])
            self._key = (*self._key, _unquote_key(token))
            self.lines.setdefault((*self._container, *self._key), self._line)

    def _read_in_value(self, token: str, path: KeyPath) -> None:
        if token == ",":
            if self._open_values[-1].is_list:
                next_index = int(path[-1]) + 1
                self._expect((*self._container, next_index))
            else:
                self._expect(None)
            return
        self.lines.setdefault(path, self._line)
        if token == "[":
            self._open_values.append(_OpenValue(path, is_list=True))
            self._expect((*path, 0))
        elif token == "{":
            self._open_values.append(_OpenValue(path, is_list=False))
            self._expect(None)

    def _close_bracket(self) -> None:
        if self._is_list_heading:
            index = self._last_indexes.get(self._key, -1) + 1
            self._last_indexes[self._key] = index
            self._key = (*self._key, index)
            self.lines[self._key] = self._line
            self._is_list_heading = False
        elif self._is_in_heading:
            self._heading = self._key
        elif self._open_values:
            self._value_path = self._open_values.pop().path

    def _expect(self, value_path: KeyPath | None) -> None:
        """Get ready for the value at this place, or with None for a new key."""
        self._key = ()
        self._value_path = value_path


def _unquote_key(token: str) -> str:
    try:
        return next(iter(tomllib.loads(f"{token} = 0")))
    except ValueError:
        return token
