"""The colours and symbols of a planet's map."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from voevoda.painting.fonts import font, width_of, write_centred
from voevoda.painting.inks import Inks, blend, faded, pen, text_colour_on
from voevoda.painting.symbols import paint_emblem, polygon_in

UNKNOWN_TERRAIN = ""

_TERRAIN_COLOURS = {
    "plains": "#e3e6b4", "river": "#cfe3b6", "forest": "#a3c68e", "jungle": "#7fb593", "hills": "#d9c597",
    "mountains": "#b3a79b", "desert": "#f6e7b2",
}  # fmt: skip
# Lines in a square of 10, so that no terrain is told by its colour alone.
TERRAIN_MARKS: dict[str, list[list[tuple[float, float]]]] = {
    "forest": [[(1.5, 8), (3.5, 3), (5.5, 8), (1.5, 8)], [(5.5, 6), (7.2, 2), (8.8, 6), (5.5, 6)]],
    "jungle": [[(5, 8.5), (5, 4), (2, 5)], [(8, 5), (5, 4), (3, 2)], [(5, 4), (7, 2)]],
    "hills": [[(1.5, 6.8), (3, 4.6), (5, 4), (7, 4.6), (8.5, 6.8)]],
    "mountains": [[(1, 8), (4, 2), (7, 8)], [(5.6, 5.2), (7, 3.5), (9, 8)]],
    "desert": [[(2, 3), (3, 3)], [(6, 4), (7, 4)], [(3.5, 7), (4.5, 7)], [(7, 7.5), (8, 7.5)]],
}

# The pictures of forces and spies. A crowded cell shows the first three that it has.
TOKEN_PICTURES = ("sword", "ship", "flag", "wheel", "eye")

TRAIL_DASHES = (2, 2)  # of the way that another state's force was seen to take

_SMALLEST_TOKEN_WITH_PICTURE = 8


def _is_night(inks: Inks) -> bool:
    return QColor(inks.land).lightnessF() < 0.5


def ground_colour(terrain: str, inks: Inks) -> QColor:
    """Return the colour of a terrain, or of unknown ground."""
    if terrain == UNKNOWN_TERRAIN:
        return blend(inks.background, inks.text, 0.2 if inks.mono else 0.05)
    if terrain == "sea":
        return QColor(inks.sea)
    if inks.mono:
        return QColor("white")
    return blend(_TERRAIN_COLOURS[terrain], "#10140f", 0.62 if _is_night(inks) else 0)


def paint_terrain_marks(painter: QPainter, boxes: Iterable[QRectF], terrain: str, inks: Inks) -> None:
    """Paint a terrain's mark in each box, if it has a mark."""
    if terrain not in TERRAIN_MARKS:
        return
    lines = [[(x / 10, y / 10) for x, y in line] for line in TERRAIN_MARKS[terrain]]
    path = QPainterPath()
    for box in boxes:
        for line in lines:
            path.addPolygon(polygon_in(box, *line))
    if not path.isEmpty():
        colour = blend(ground_colour(terrain, inks), inks.text, 0.7 if inks.mono else 0.36)
        painter.strokePath(path, pen(colour, 1))


def river_colour(inks: Inks) -> str:
    """Return the colour of a river's line."""
    return "#777777" if inks.mono else "#4f97c4"


def memory_shade(inks: Inks) -> QColor:
    """Return the shade over the cells that a state remembers, but does not see now."""
    if inks.mono:
        return faded("#000000", 0.14)
    return faded("#000000" if _is_night(inks) else "#5a5750", 0.3)


def paint_badge(painter: QPainter, centre: QPointF, size: float, picture: str, inks: Inks) -> None:
    """Paint the picture of a resource or an improvement, on a pale disc."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(inks.land, 0.9))
    painter.drawEllipse(centre, size / 2, size / 2)
    paint_emblem(painter, centre, 0.76 * size, picture, inks.faint_text)


def paint_sea_badge(painter: QPainter, centre: QPointF, size: float, picture: str, inks: Inks) -> None:
    """Paint the picture of a resource at sea. It has no disc, or every shoal would look like a fleet."""
    paint_emblem(painter, centre, 0.9 * size, picture, inks.sea_text)


def paint_mover(painter: QPainter, centre: QPointF, size: float, token: str, colour: str, inks: Inks) -> None:
    """Paint the token of a force or a spy: a disc with one of the pictures in `TOKENS`."""
    painter.setPen(pen("#000000" if colour == "#ffffff" else inks.halo, 1))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(centre, size / 2, size / 2)
    if size >= _SMALLEST_TOKEN_WITH_PICTURE:
        paint_emblem(painter, centre, 0.68 * size, token, text_colour_on(colour))


def owner_box(corner: QPointF, number: str) -> QRectF:
    """Return the box of a state's number at a token's corner."""
    return QRectF(corner.x() - 4, corner.y() - 5, 2 + width_of(number, font(9, bold=True)), 9)


def paint_owner(painter: QPainter, box: QRectF, number: str, inks: Inks) -> None:
    """Write a state's number beside a token, since its colour alone would not tell whose a force is."""
    painter.fillRect(box, QColor(inks.land))
    write_centred(painter, box, number, font(9, bold=True), inks.text)


def paint_last_seen(painter: QPainter, centre: QPointF, size: float, token: str, colour: str, inks: Inks) -> None:
    """Paint the token of a force that has gone by: a hollow disc with a broken edge."""
    painter.setPen(pen(colour, 1.3, TRAIL_DASHES))
    painter.setBrush(faded(inks.land, 0.8))
    painter.drawEllipse(centre, size / 2, size / 2)
    if size >= _SMALLEST_TOKEN_WITH_PICTURE:
        paint_emblem(painter, centre, 0.62 * size, token, inks.faint_text)
