"""Paints a tick card from its layout, both on paper and as the blank with which a photograph is compared."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from voevoda.base.factions import Faction
from voevoda.documents.sheet import MM
from voevoda.painting.fonts import font, write
from voevoda.painting.inks import pen, state_restored
from voevoda.painting.qr_code import paint_qr_code
from voevoda.painting.symbols import paint_shield
from voevoda.war.printing.ticks.layout import Rect, TickLayout

# In millimetres.
_FRAME_LINE = 0.45
_BOX_LINE = 0.25
_RULED_LINE = 0.15


def paint_tick_card(painter: QPainter, layout: TickLayout, code: bytes, faction: Faction | None) -> None:
    """Paint a card with its corner at the origin, in millimetres."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    _paint_outlines(painter, [layout.frame], _FRAME_LINE)
    _paint_outlines(painter, [box.rect for box in layout.boxes], _BOX_LINE)
    painter.setPen(pen("black", _RULED_LINE))
    painter.drawLines([QLineF(x, y, x + width, y + height) for x, y, width, height in layout.lines])
    for words in layout.words:
        with state_restored(painter):
            painter.translate(words.left, words.middle)
            painter.scale(words.squeeze / MM, 1 / MM)
            write(painter, 0, 0, words.text, font(words.size, bold=words.is_bold), "black")
    paint_qr_code(painter, code, QRectF(*layout.code))
    if faction:
        with state_restored(painter):
            painter.scale(1 / MM, 1 / MM)
            paint_shield(painter, QRectF(*(length * MM for length in layout.shield)), faction)


def _paint_outlines(painter: QPainter, rects: list[Rect], width: float) -> None:
    line = pen("black", width)
    line.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    painter.setPen(line)
    painter.drawRects([QRectF(*rect) for rect in rects])
