"""Emblems, shields and forts."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from voevoda.base.bundled import bundled
from voevoda.base.factions import PICTURES, Faction, is_outline
from voevoda.painting.fonts import font, write_centred
from voevoda.painting.inks import Inks, legible_on, pen


@lru_cache(maxsize=256)
def _renderer(emblem: str, colour: str) -> QSvgRenderer:
    name = emblem if emblem in PICTURES else PICTURES[0]  # a campaign file may not name other files
    source = bundled("resources", "emblems", f"{name}.svg").read_bytes()
    if is_outline(emblem):
        source = (
            f'<svg viewBox="0 0 100 100"><path fill="currentColor" fill-rule="evenodd" d="{emblem}"/></svg>'.encode()
        )
    return QSvgRenderer(QByteArray(source.replace(b"currentColor", QColor(colour).name().encode())))


def paint_emblem(painter: QPainter, centre: QPointF, size: float, emblem: str, colour: str) -> None:
    _renderer(emblem, colour).render(painter, QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size))


@lru_cache(maxsize=256)
def picture_of(text: str) -> QImage:
    """A player's own emblem, from a PNG in base64. It is null if there is none."""
    return QImage.fromData(QByteArray.fromBase64(text.encode()), "png") if text else QImage()  # type: ignore[arg-type]


def paint_shield(painter: QPainter, box: QRectF, faction: Faction) -> None:
    path = QPainterPath(box.topLeft())
    waist = box.top() + 0.55 * box.height()
    path.lineTo(box.topRight())
    path.lineTo(box.right(), waist)
    path.quadTo(box.right(), box.bottom() - 0.12 * box.height(), box.center().x(), box.bottom())
    path.quadTo(box.left(), box.bottom() - 0.12 * box.height(), box.left(), waist)
    path.closeSubpath()
    painter.fillPath(path, QColor(faction.colour))
    centre = QPointF(box.center().x(), box.top() + 0.44 * box.height())
    paint_emblem(painter, centre, 0.76 * box.width(), faction.emblem, legible_on(faction.colour))


def polygon_in(box: QRectF, *corners: tuple[float, float]) -> QPolygonF:
    """Corners are given as shares of the box."""
    return QPolygonF([QPointF(box.left() + x * box.width(), box.top() + y * box.height()) for x, y in corners])


def paint_fort(painter: QPainter, box: QRectF, strength: int, inks: Inks) -> None:
    """A crenellated tower, with its strength on the wall."""
    top = (
        (0, 0),
        (0.22, 0),
        (0.22, 0.2),
        (0.39, 0.2),
        (0.39, 0),
        (0.61, 0),
        (0.61, 0.2),
        (0.78, 0.2),
        (0.78, 0),
        (1, 0),
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(inks.text))
    painter.drawPolygon(polygon_in(box, *top, (1, 1), (0, 1)))
    wall = box.adjusted(0, 0.2 * box.height(), 0, 0)
    write_centred(painter, wall, str(strength), font(11, bold=True), legible_on(inks.text))


def paint_item(painter: QPainter, centre: QPointF, inks: Inks) -> None:
    """A cut gem."""
    box = QRectF(-5, -5, 10, 11).translated(centre)
    painter.setPen(pen(inks.text, 1))
    painter.setBrush(QColor("white" if inks.mono else "#f2c230"))
    painter.drawPolygon(polygon_in(box, (0.22, 0), (0.78, 0), (1, 0.35), (0.5, 1), (0, 0.35)))
    painter.drawPolyline(polygon_in(box, (0, 0.35), (1, 0.35)))
