"""Paints an order card's table of moves.

Every card has the same columns, whatever the other cards hold, so a card's look tells nothing of another's unit.
"""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from voevoda.documents.model import Line
from voevoda.documents.sheet import SMALLEST_TYPE
from voevoda.documents.wrapped_text import WrappedText
from voevoda.painting.fonts import elided, font, width_of, write
from voevoda.war.text.content import Way, Ways

_ROW_HEIGHT = 14
_CODE_WIDTH = 32
_BEYOND_LEFT = 0.42  # as a share of the table's width
_GAP = 5


def paint_ways(painter: QPainter, ways: Ways, space: QRectF) -> float:
    """Paint a row for each way while there is room, and the rest in one paragraph. Return the table's bottom."""
    rows, rest = _share_out(ways.rows, space)
    plain = font(SMALLEST_TYPE)
    bold = font(SMALLEST_TYPE, bold=True)
    beyond_left = space.left() + _BEYOND_LEFT * space.width()
    middle = space.top() + _ROW_HEIGHT / 2
    write(painter, space.left(), middle, ways.heading if ways.rows else f"{ways.heading} —", bold, "black")
    if rows:
        write(painter, beyond_left, middle, ways.beyond_heading, bold, "black")
    for way in rows:
        middle += _ROW_HEIGHT
        write(painter, space.left(), middle, way.code, bold, "black")
        name_left = space.left() + max(_CODE_WIDTH, width_of(way.code, bold) + _GAP)
        name_right = beyond_left - _GAP if way.beyond else space.right()
        write(painter, name_left, middle, elided(way.name, plain, name_right - name_left), plain, "black")
        if way.beyond:
            write(painter, beyond_left, middle, _beyond_that_fits(way, space.right() - beyond_left), plain, "black")
    bottom = middle + _ROW_HEIGHT / 2
    if rest is None:
        return bottom
    lines = min(rest.line_count, max(1, int((space.bottom() - bottom) // rest.leading)))
    rest.paint(painter, space.left(), bottom, last=lines)
    return bottom + lines * rest.leading


def _beyond_that_fits(way: Way, width: float) -> str:
    """Return the sectors beyond a way. Only whole codes are left off, since half of one would be another code."""
    codes = way.beyond.split()
    text = f"→ {way.beyond}"
    while codes and width_of(text, font(SMALLEST_TYPE)) > width:
        codes.pop()
        text = " ".join(["→", *codes, "…"])
    return text


def _share_out(ways: Sequence[Way], space: QRectF) -> tuple[Sequence[Way], WrappedText | None]:
    """Return the ways that get rows, and the paragraph of the others. In the least room it has only their codes."""
    most_rows = int(space.height() // _ROW_HEIGHT) - 1
    if len(ways) <= max(most_rows, 0):
        return ways, None
    for count in reversed(range(most_rows)):
        named = ", ".join(f"{way.code}\N{NO-BREAK SPACE}{way.name}".strip() for way in ways[count:])
        rest = WrappedText(Line(named), SMALLEST_TYPE, space.width())
        if count + rest.line_count <= most_rows:
            return ways[:count], rest
    return (), WrappedText(Line(", ".join(way.code for way in ways)), SMALLEST_TYPE, space.width())
