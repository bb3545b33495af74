"""Arranges a sector's tokens in rows."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF

from voevoda.painting.map.tokens import TOKEN_HEIGHT

# Tokens that stand on one another, from the top down: a code and a width for each. They are plain tuples, since
# thousands are made and hashed at each move.
Pile = tuple[tuple[str, float], ...]

_GAP = 1.5
_ROWS_PER_COLUMN = 2.5  # this makes a block roughly square


class Block(NamedTuple):
    """Tokens in rows. The middle of its top edge is at the origin."""

    boxes: dict[str, QRectF]
    bounds: QRectF


def squarest_columns(count: int) -> int:
    """Return the number of columns in which so many tokens come nearest to a square."""
    return round(math.sqrt(count / _ROWS_PER_COLUMN))


def in_rows(piles: tuple[Pile, ...], columns: int) -> Block:
    """Arrange piles in centred rows."""
    boxes = {}
    bottom = 0.0
    widest = 0.0
    for start in range(0, len(piles), columns):
        row = piles[start : start + columns]
        slots = [max(width for _code, width in pile) + _GAP for pile in row]
        bottom += max(map(len, row)) * TOKEN_HEIGHT + _GAP
        widest = max(widest, sum(slots))
        left = -sum(slots) / 2
        for pile, slot in zip(row, slots, strict=True):
            for level, (code, width) in enumerate(reversed(pile), start=1):
                top = bottom - _GAP - level * TOKEN_HEIGHT
                boxes[code] = QRectF(left + (slot - width) / 2, top, width, TOKEN_HEIGHT)
            left += slot
    return Block(boxes, QRectF(-widest / 2, 0, widest, bottom - _GAP))
