"""Reads a board that is drawn as text, with a character for each cell."""

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.maps.model.grid import Cell

LONGEST_SIDE = 500

# Undoes what a word processor, or the Russian keyboard layout, makes of the marks.
_TO_PLAIN_MARKS = str.maketrans(
    {"…": "...", "№": "#"} | dict.fromkeys("–—−", "-") | dict.fromkeys("OоО", "o") | dict.fromkeys("XхХ", "x")
)


def read_diagram(text: str, marks: str) -> dict[Cell, str]:
    """Return the mark in each cell, which must be one of those given.

    Blank lines, and spaces between cells, count for nothing. A refusal begins with the number of its line.
    """
    rows: dict[int, str] = {}  # by the number of the line
    for number, line in enumerate(text.splitlines(), start=1):
        if row := "".join(line.split()).translate(_TO_PLAIN_MARKS):
            rows[number] = row
    width = len(next(iter(rows.values()), ""))
    if not rows or len(rows) > LONGEST_SIDE or width > LONGEST_SIDE:
        raise RefusalError(_("line {line}: a board has from 1 to {limit} cells a side.", line=1, limit=LONGEST_SIDE))
    for number, row in rows.items():
        _check_row(row, number, width, marks)
    return {(x, y): mark for y, row in enumerate(reversed(rows.values())) for x, mark in enumerate(row)}


def _check_row(row: str, line: int, width: int, marks: str) -> None:
    for column, mark in enumerate(row, start=1):
        if mark not in marks:
            problem = _(
                "line {line}, cell {cell}: “{typed}” is none of these marks: {marks}",
                line=line,
                cell=column,
                typed=excerpt(mark),
                marks=" ".join(marks),
            )
            raise RefusalError(problem)
    if len(row) != width:
        problem = _(
            "line {line}: the row's length is {length}, and the first row's is {width}.",
            line=line,
            length=len(row),
            width=width,
        )
        raise RefusalError(problem)
