"""An ability's zone on a small board. Shapes carry the meaning, so it reads in black and white."""

from collections.abc import Container

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from voevoda.maps.model.grid import Cell
from voevoda.painting.inks import Inks, blend, pen
from voevoda.painting.symbols import paint_emblem
from voevoda.war.rules.abilities.sketch import CENTRE, ENEMY, HOLE, OWN, WALL, Sketch


def square_of(sketch: Sketch, space: QRectF, cell: Cell) -> QRectF:
    """Return where a cell is drawn, when its board is centred in a space. Rows are counted upwards."""
    columns, rows = sketch.size
    column, row = cell
    side = min(space.width() / columns, space.height() / rows)
    corner = space.center() + QPointF(column - columns / 2, rows / 2 - 1 - row) * side
    return QRectF(corner, QSizeF(side, side))


def paint_diagram(painter: QPainter, space: QRectF, sketch: Sketch, lit: Container[Cell], inks: Inks) -> None:
    """Paint a board with its marks, and the zone's cells lit."""
    first = square_of(sketch, space, (0, 0))
    side = first.width()
    ground = QColor("#ffffff" if inks.mono else inks.land)
    glow = QColor("#c4c4c4") if inks.mono else blend(ground, inks.wash, 0.5)
    for (column, row), mark in sketch.marks.items():
        if mark == HOLE:
            continue
        square = first.translated(column * side, -row * side)
        is_lit = (column, row) in lit
        painter.setPen(pen(inks.county_line, 0.6))
        painter.setBrush(glow if is_lit else ground)
        painter.drawRect(square)
        _paint_mark(painter, square, mark, inks.text, is_lit=is_lit)


def _paint_mark(painter: QPainter, square: QRectF, mark: str, colour: str, *, is_lit: bool) -> None:
    side = square.width()
    inner = _inset(square, side / 5)
    painter.setPen(pen(colour, side / 10))
    if mark == WALL:
        painter.fillRect(_inset(inner, -side / 12), QColor(colour))
    elif mark == CENTRE:
        paint_emblem(painter, square.center(), 0.85 * side, "star", colour)
    elif mark == OWN:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(inner)
    elif mark == ENEMY:
        painter.drawLines([QLineF(inner.topLeft(), inner.bottomRight()), QLineF(inner.bottomLeft(), inner.topRight())])
    elif is_lit:
        radius = max(side / 10, 1.2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(square.center(), radius, radius)


def _inset(box: QRectF, by: float) -> QRectF:
    return box.adjusted(by, by, -by, -by)
