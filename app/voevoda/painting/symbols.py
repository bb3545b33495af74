"""Paints emblems, shields, forts and items."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from voevoda.base.factions import PICTURES, Faction, is_outline
from voevoda.base.paths import bundled_path
from voevoda.painting.fonts import font, write_centred
from voevoda.painting.inks import Inks, pen, text_colour_on

# Corners are shares of a box's width and height.
_CRENEL_DEPTH = 0.2
_TOWER = (
    (0, 0),
    (0.22, 0),
    (0.22, _CRENEL_DEPTH),
    (0.39, _CRENEL_DEPTH),
    (0.39, 0),
    (0.61, 0),
    (0.61, _CRENEL_DEPTH),
    (0.78, _CRENEL_DEPTH),
    (0.78, 0),
    (1, 0),
    (1, 1),
    (0, 1),
)
_GEM = ((0.22, 0), (0.78, 0), (1, 0.35), (0.5, 1), (0, 0.35))
_GEM_GIRDLE = ((0, 0.35), (1, 0.35))


def _emblem_svg(emblem: str) -> bytes:
    if is_outline(emblem):
        shape = f'<path fill="currentColor" fill-rule="evenodd" d="{emblem}"/>'
        return f'<svg viewBox="0 0 100 100">{shape}</svg>'.encode()
    name = emblem if emblem in PICTURES else PICTURES[0]  # a campaign file may not name other files
    return bundled_path("resources", "emblems", f"{name}.svg").read_bytes()


@lru_cache(maxsize=256)
def _renderer(emblem: str, colour: str) -> QSvgRenderer:
    svg = _emblem_svg(emblem).replace(b"currentColor", QColor(colour).name().encode())
    return QSvgRenderer(QByteArray(svg))


def paint_emblem(painter: QPainter, centre: QPointF, size: float, emblem: str, colour: str) -> None:
    """Paint an emblem, which is the name of a bundled picture or the data of an SVG path."""
    _renderer(emblem, colour).render(painter, QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size))


@lru_cache(maxsize=256)
def decode_picture(text: str) -> QImage:
    """Return a player's own emblem from a PNG in base64. The image is null if there is none."""
    if not text:
        return QImage()
    return QImage.fromData(QByteArray.fromBase64(text.encode()), "png")  # type: ignore[arg-type]


def paint_shield(painter: QPainter, box: QRectF, faction: Faction) -> None:
    """Paint a shield in a faction's colour, with its emblem."""
    waist = box.top() + 0.55 * box.height()
    bend = box.bottom() - 0.12 * box.height()
    middle = box.center().x()
    path = QPainterPath(box.topLeft())
    path.lineTo(box.topRight())
    path.lineTo(box.right(), waist)
    path.quadTo(box.right(), bend, middle, box.bottom())
    path.quadTo(box.left(), bend, box.left(), waist)
    path.closeSubpath()
    painter.fillPath(path, QColor(faction.colour))
    centre = QPointF(middle, box.top() + 0.44 * box.height())
    paint_emblem(painter, centre, 0.76 * box.width(), faction.emblem, text_colour_on(faction.colour))


def polygon_in(box: QRectF, *corners: tuple[float, float]) -> QPolygonF:
    """Return a polygon whose corners are given as shares of a box's width and height."""
    return QPolygonF([QPointF(box.left() + x * box.width(), box.top() + y * box.height()) for x, y in corners])


def paint_fort(painter: QPainter, box: QRectF, strength: int, inks: Inks) -> None:
    """Paint a crenellated tower, with its strength on the wall."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(inks.text))
    painter.drawPolygon(polygon_in(box, *_TOWER))
    wall = box.adjusted(0, _CRENEL_DEPTH * box.height(), 0, 0)
    write_centred(painter, wall, str(strength), font(11, bold=True), text_colour_on(inks.text))


def paint_item(painter: QPainter, centre: QPointF, inks: Inks) -> None:
    """Paint a cut gem."""
    box = QRectF(-5, -5, 10, 11).translated(centre)
    painter.setPen(pen(inks.text, 1))
    painter.setBrush(QColor("white" if inks.mono else "#f2c230"))
    painter.drawPolygon(polygon_in(box, *_GEM))
    painter.drawPolyline(polygon_in(box, *_GEM_GIRDLE))
