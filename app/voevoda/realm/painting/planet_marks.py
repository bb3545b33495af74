"""The colours and symbols of a planet's map."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from voevoda.painting.fonts import font, width_of, write_centred
from voevoda.painting.inks import Inks, blend, faded, legible_on, pen
from voevoda.painting.symbols import paint_emblem, polygon_in

_COLOURS = {
    "plains": "#e3e6b4", "river": "#cfe3b6", "forest": "#a3c68e", "jungle": "#7fb593", "hills": "#d9c597",
    "mountains": "#b3a79b", "desert": "#f6e7b2",
}  # fmt: skip
# Lines in a square of 10, so that no terrain is told by its colour alone.
MARKS: dict[str, list[list[tuple[float, float]]]] = {
    "forest": [[(1.5, 8), (3.5, 3), (5.5, 8), (1.5, 8)], [(5.5, 6), (7.2, 2), (8.8, 6), (5.5, 6)]],
    "jungle": [[(5, 8.5), (5, 4), (2, 5)], [(8, 5), (5, 4), (3, 2)], [(5, 4), (7, 2)]],
    "hills": [[(1.5, 6.8), (3, 4.6), (5, 4), (7, 4.6), (8.5, 6.8)]],
    "mountains": [[(1, 8), (4, 2), (7, 8)], [(5.6, 5.2), (7, 3.5), (9, 8)]],
    "desert": [[(2, 3), (3, 3)], [(6, 4), (7, 4)], [(3.5, 7), (4.5, 7)], [(7, 7.5), (8, 7.5)]],
}

TOKENS = ("sword", "ship", "flag", "wheel", "eye")


def ground_colour(terrain: str, inks: Inks) -> QColor:
    """With no terrain, that of the unknown."""
    if terrain in ("", "sea"):
        return QColor(inks.sea) if terrain else blend(inks.table, inks.text, 0.2 if inks.mono else 0.05)
    is_night = QColor(inks.land).lightnessF() < 0.5
    return QColor("white") if inks.mono else blend(_COLOURS[terrain], "#10140f", 0.62 * is_night)


def paint_terrain_marks(painter: QPainter, boxes: Iterable[QRectF], terrain: str, inks: Inks) -> None:
    path = QPainterPath()
    for box in boxes if terrain in MARKS else ():
        for line in MARKS[terrain]:
            path.addPolygon(polygon_in(box, *((x / 10, y / 10) for x, y in line)))
    if not path.isEmpty():
        painter.strokePath(path, pen(blend(ground_colour(terrain, inks), inks.text, 0.7 if inks.mono else 0.36), 1))


def river_colour(inks: Inks) -> str:
    return "#777777" if inks.mono else "#4f97c4"


def memory_shade(inks: Inks) -> QColor:
    return faded(
        "#000000" if inks.mono or QColor(inks.land).lightnessF() < 0.5 else "#5a5750", 0.14 if inks.mono else 0.3
    )


def paint_badge(painter: QPainter, centre: QPointF, size: float, picture: str, inks: Inks) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(inks.land, 0.9))
    painter.drawEllipse(centre, size / 2, size / 2)
    paint_emblem(painter, centre, 0.76 * size, picture, inks.faint_text)


def paint_mover(painter: QPainter, centre: QPointF, size: float, token: str, colour: str, inks: Inks) -> None:
    painter.setPen(pen("#000000" if colour == "#ffffff" else inks.halo, 1))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(centre, size / 2, size / 2)
    if size >= 8:
        paint_emblem(painter, centre, 0.68 * size, token, legible_on(colour))


def paint_owner(painter: QPainter, corner: QPointF, number: str, inks: Inks) -> None:
    """A state's number, since its colour alone would not tell whose a force is."""
    box = QRectF(corner.x() - 4, corner.y() - 5, 2 + width_of(number, font(9, bold=True)), 9)
    painter.fillRect(box, QColor(inks.land))
    write_centred(painter, box, number, font(9, bold=True), inks.text)
