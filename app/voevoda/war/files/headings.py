"""What the headings of all tables have in common: how they are compared, and what the master says of unknown ones."""

import re
from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import fold_by_look, words_of

# What the master has said of some columns. A column's name leads to a heading that is understood, or to `IGNORE`.
Meanings = Mapping[str, str]
IGNORE = "ignore"

_LONGEST_HEADING = 200
_ASIDE = re.compile(r"(?<=\S)\s*\([^()\d]*\)\s*$")  # as in "Phase 1 (move)"


class UnknownColumn(NamedTuple):
    """A column that holds something, under a heading that is not understood or under none."""

    name: str
    example: str  # its first filled cell
    likely_meaning: str = ""


class ColumnsError(RefusalError):
    """A table's refusal, with the columns, if there are any, of which the master may say what they are."""

    def __init__(self, problems: Iterable[str], columns: Iterable[UnknownColumn]) -> None:
        super().__init__(*problems)
        self.columns = without_repeats(columns)


def fold_heading(cell: object) -> str:
    """Return a heading without its letter case, its marks and spaces, and any closing words in brackets."""
    if cell is None:
        return ""
    text = _ASIDE.sub("", str(cell)[:_LONGEST_HEADING])
    return fold_by_look("".join(words_of(text))).replace("_", "")


def has_aside(cell: object) -> bool:
    """Return whether a heading ends with words in brackets."""
    return bool(_ASIDE.search(str(cell)[:_LONGEST_HEADING]))


def column_letters(column: int) -> str:
    """Return a spreadsheet's name for a column: A for 0, Z for 25 and AA for 26."""
    rounds, index = divmod(column, len(ascii_uppercase))
    prefix = column_letters(rounds - 1) if rounds else ""
    return prefix + ascii_uppercase[index]


def column_names(header: Sequence[object], width: int = 0) -> list[str]:
    """Return what to call each column: its heading, or its letters if it has none or repeats an earlier one."""
    names: list[str] = []
    for column in range(max(width, len(header))):
        cell = header[column] if column < len(header) else None
        heading = "" if cell is None else excerpt(_single_spaced(str(cell)))
        names.append(heading if heading and heading not in names else column_letters(column))
    return names


def meaning_of(name: str, meanings: Meanings) -> str | None:
    """Return what the master has said of the column with this name, if anything."""
    if name in meanings:
        return meanings[name]
    folded = fold_by_look(name)
    return next((meaning for said, meaning in meanings.items() if fold_by_look(_single_spaced(said)) == folded), None)


def without_repeats(columns: Iterable[UnknownColumn]) -> list[UnknownColumn]:
    """Return the first column of each name, since one answer serves for all of them."""
    by_name: dict[str, UnknownColumn] = {}
    for column in columns:
        by_name.setdefault(column.name, column)
    return list(by_name.values())


def _single_spaced(text: str) -> str:
    return " ".join(text.split())
