"""A zone on a small board. Shapes carry the meaning, so it reads in black and white."""

from collections.abc import Container

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from voevoda.maps.model.grid import Cell
from voevoda.painting.inks import Inks, blend, pen
from voevoda.painting.symbols import paint_emblem
from voevoda.war.rules.abilities.sketch import CENTRE, ENEMY, HOLE, OWN, WALL, Sketch


def square_of(sketch: Sketch, room: QRectF, cell: Cell) -> QRectF:
    width, height = sketch.size
    side = min(room.width() / width, room.height() / height)
    corner = room.center() + QPointF(cell[0] - width / 2, height / 2 - 1 - cell[1]) * side
    return QRectF(corner, QSizeF(side, side))


def paint_diagram(painter: QPainter, room: QRectF, sketch: Sketch, lit: Container[Cell], inks: Inks) -> None:
    first = square_of(sketch, room, (0, 0))
    side, ground = first.width(), "#ffffff" if inks.mono else inks.land
    glow = QColor("#c4c4c4") if inks.mono else blend(ground, inks.wash, 0.5)
    for (x, y), mark in sketch.marks.items():
        if mark == HOLE:
            continue
        box = first.translated(x * side, -y * side)
        painter.setPen(pen(inks.county_line, 0.6))
        painter.setBrush(glow if (x, y) in lit else QColor(ground))
        painter.drawRect(box)
        inner = box.adjusted(*[side / 5] * 2, *[-side / 5] * 2)
        painter.setPen(pen(inks.text, side / 10))
        if mark == WALL:
            painter.fillRect(inner.adjusted(*[-side / 12] * 2, *[side / 12] * 2), QColor(inks.text))
        elif mark == CENTRE:
            paint_emblem(painter, box.center(), 0.85 * side, "star", inks.text)
        elif mark == OWN:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(inner)
        elif mark == ENEMY:
            painter.drawLines(
                [QLineF(inner.topLeft(), inner.bottomRight()), QLineF(inner.bottomLeft(), inner.topRight())]
            )
        elif (x, y) in lit:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(inks.text))
            painter.drawEllipse(box.center(), max(side / 10, 1.2), max(side / 10, 1.2))
