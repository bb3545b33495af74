"""Paints a tick card from its layout, both on paper and as the blank with which a photograph is compared."""

from itertools import groupby

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from voevoda.base.factions import Faction
from voevoda.documents.sheet import MM
from voevoda.painting.fonts import font, write
from voevoda.painting.inks import pen, state_restored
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
    _paint_code(painter, code, QRectF(*layout.code))
    if faction:
        with state_restored(painter):
            painter.scale(1 / MM, 1 / MM)
            paint_shield(painter, QRectF(*(length * MM for length in layout.shield)), faction)


def _paint_outlines(painter: QPainter, rects: list[Rect], width: float) -> None:
    line = pen("black", width)
    line.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    painter.setPen(line)
    painter.drawRects([QRectF(*rect) for rect in rects])


def _paint_code(painter: QPainter, code: bytes, square: QRectF) -> None:
    import zxingcpp  # only tick cards need it

    barcode = zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat.QRCode, ec_level="M", eci=0)
    image = memoryview(barcode.to_image(add_quiet_zones=False))  # type: ignore[arg-type]
    rows: list[list[int]] = image.tolist()  # type: ignore[assignment]
    # One path is filled at once, or thin white seams would show between the squares.
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for y, row in enumerate(rows):
        x = 0
        for brightness, run in groupby(row):
            length = len(list(run))
            if not brightness:
                path.addRect(x, y, length, 1)
            x += length
    with state_restored(painter):
        painter.translate(square.topLeft())
        painter.scale(square.width() / len(rows), square.height() / len(rows))
        painter.fillPath(path, Qt.GlobalColor.black)
