"""Reads a board that is drawn as text, a character a cell."""

from collections.abc import Mapping

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.maps.model.grid import Cell

LONGEST_SIDE = 500

# What a word processor, or the Russian layout, makes of the marks.
_SAME: Mapping[str, str | int | None] = {"…": "...", "–": "-", "—": "-", "−": "-", "№": "#"} | {
    typed: mark for mark, some in (("o", "OоО"), ("x", "XхХ")) for typed in some
}


def read_diagram(text: str, marks: str) -> dict[Cell, str]:
    """Blank lines, and spaces between cells, count for nothing. A problem begins with its line."""
    same = str.maketrans(dict(_SAME))
    rows = [(n, row) for n, line in enumerate(text.split("\n"), 1) if (row := "".join(line.split()).translate(same))]
    if not rows or len(rows) > LONGEST_SIDE or len(rows[0][1]) > LONGEST_SIDE:
        raise RefusalError(_("line {line}: a board has from 1 to {limit} cells a side.", line=1, limit=LONGEST_SIDE))
    width = len(rows[0][1])
    for number, row in rows:
        if stray := next((place for place, mark in enumerate(row, start=1) if mark not in marks), 0):
            cause = _(
                "line {line}, cell {cell}: “{typed}” is none of these marks: {marks}",
                line=number,
                cell=stray,
                typed=excerpt(row[stray - 1]),
                marks=" ".join(marks),
            )
            raise RefusalError(cause)
        if len(row) != width:
            cause = _(
                "line {line}: the row's length is {length}, and the first row's is {width}.",
                line=number,
                length=len(row),
                width=width,
            )
            raise RefusalError(cause)
    return {(x, y): mark for y, (_number, row) in enumerate(reversed(rows)) for x, mark in enumerate(row)}
