"""The key to a map: symbols with their captions, in rows."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from voevoda.painting.fonts import elided, font, width_of, write
from voevoda.painting.inks import Inks
from voevoda.painting.map.tokens import TOKEN_HEIGHT

PaintSymbol = Callable[[QPainter, QRectF], None]

TEXT_SIZE = 11
_ROW_HEIGHT = 20.0
_CAPTION_GAP = 4  # between a symbol and its caption
_ENTRY_GAP = 13


class Symbol(NamedTuple):
    width: float
    paint: PaintSymbol
    caption: str


class _Entry(NamedTuple):
    """A symbol in its place."""

    box: QRectF
    paint: PaintSymbol
    caption: str


class BaseLegend:
    """Symbols with their captions, broken into rows of a given width."""

    def __init__(self, symbols: Iterable[Symbol], width: float, inks: Inks, *, columns: int = 0) -> None:
        self._inks = inks
        self._entries: list[_Entry] = []
        x = 0.0
        y = 0.0
        for symbol in symbols:
            caption = elided(symbol.caption, font(TEXT_SIZE), width - symbol.width - _CAPTION_GAP)
            entry_width = symbol.width + _CAPTION_GAP + width_of(caption, font(TEXT_SIZE))
            if x and x + entry_width > width:
                x = 0
                y += _ROW_HEIGHT
            self._entries.append(_Entry(QRectF(x, y + 2, symbol.width, TOKEN_HEIGHT), symbol.paint, caption))
            x += entry_width + _ENTRY_GAP
            if columns:  # the next entry begins at a column, so that the key reads as a table
                x = math.ceil((x - _ENTRY_GAP / 2) / (width / columns)) * (width / columns)
        self.height = y + _ROW_HEIGHT

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        for entry in self._entries:
            box = entry.box.translated(corner)
            entry.paint(painter, box)
            left = box.right() + _CAPTION_GAP
            write(painter, left, box.center().y(), entry.caption, font(TEXT_SIZE), self._inks.text)


def across(box: QRectF) -> QLineF:
    """Return a level line through the middle of a symbol's box."""
    return QLineF(box.left() + 2, box.center().y(), box.right() - 2, box.center().y())


def line_symbol(paint_along: Callable[[QPainter, QPainterPath, Inks, float], None], inks: Inks, caption: str) -> Symbol:
    """Return a short stretch of something that is painted along a line."""

    def paint(painter: QPainter, box: QRectF) -> None:
        line = QPainterPath(across(box).p1())
        line.lineTo(across(box).p2())
        paint_along(painter, line, inks, 1)

    return Symbol(24, paint, caption)
