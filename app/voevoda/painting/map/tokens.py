"""Units' tokens. The shape tells the kind and the emblem tells the faction, so colour is never needed."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from voevoda.base.factions import Faction
from voevoda.painting.fonts import font, width_of, write, write_centred
from voevoda.painting.inks import Inks, blend, legible_on, pen, smoothly
from voevoda.painting.map.scene import Scene
from voevoda.painting.symbols import paint_emblem, polygon_in
from voevoda.war.rules.visibility.view import Token

HEIGHT = 16.0

_RIM = 5  # room round a stamp for outlines and wheels
_ENDS = {"fleet": 3.0, "scouts": 3.0}  # room for the slanted ends


def _caption(token: Token) -> str:
    return f"({token.code})" if token.hidden else token.code


def _badge(token: Token) -> str:
    return str(token.strength) if token.strength else ""


@lru_cache(maxsize=4096)
def token_width(token: Token) -> float:
    badge = width_of(_badge(token), font(11, bold=True)) + 4 if _badge(token) else 0
    return 17 + width_of(_caption(token), font(11, bold=True)) + badge + 2 * _ENDS.get(token.kind, 0)


def _body(kind: str, box: QRectF) -> QPainterPath:
    path, slant = QPainterPath(), 5.5 / box.width()
    if kind == "fleet":
        path.addPolygon(polygon_in(box, (0, 0), (1, 0), (1 - slant, 1), (slant, 1), (0, 0)))
    elif kind == "scouts":
        corners = ((0, 0.5), (slant, 0), (1 - slant, 0), (1, 0.5), (1 - slant, 1), (slant, 1), (0, 0.5))
        path.addPolygon(polygon_in(box, *corners))
    else:
        path.addRoundedRect(box, 2.5, 2.5)
    if kind == "engine":
        for x in (box.left() + 7, box.right() - 7):
            wheel = QPainterPath()
            wheel.addEllipse(QPointF(x, box.bottom()), 3.8, 3.8)
            path = path.united(wheel)
    return path


def paint_token(painter: QPainter, box: QRectF, token: Token, faction: Faction, inks: Inks) -> None:
    if box.height() < HEIGHT / 2:
        painter.fillRect(box, QColor(faction.colour))
        return
    hollow = token.kind == "bluff" or token.hidden
    ink = blend(faction.colour, "#000000", 0.3).name() if hollow else legible_on(faction.colour)
    painter.setBrush(QColor(inks.halo if hollow else faction.colour))
    painter.setPen(pen(ink, 1.2, (2.5, 2) if token.hidden else ()) if hollow else pen(inks.halo, 1))
    painter.drawPath(_body(token.kind, box))
    end, middle = _ENDS.get(token.kind, 0), box.center().y()
    paint_emblem(painter, QPointF(box.left() + end + 7.5, middle), 10.5, faction.emblem, ink)
    write(painter, box.left() + end + 14, middle, _caption(token), font(11, bold=True), ink)
    if badge := _badge(token):
        width = width_of(badge, font(11, bold=True)) + 3
        plate = QRectF(box.right() - end - width - 2, box.top() + 2.2, width, HEIGHT - 4.4)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ink))
        painter.drawRoundedRect(plate, 1.5, 1.5)
        write_centred(painter, plate, badge, font(11, bold=True), legible_on(ink))


def stamp_tokens(painter: QPainter, scene: Scene, places: dict[str, QRectF], ratio: float) -> None:
    """For a screen, from kept pictures, which is ten times quicker than painting each."""
    for code, box in places.items():
        if box.intersects(scene.frame):
            token = scene.view.tokens[code]
            look = Token(code, token.faction, token.kind, "", strength=token.strength, hidden=token.hidden)
            stamp = _stamp(look, scene.view.factions[token.faction], scene.inks, box.width(), box.height(), ratio)
            painter.drawImage(round(box.left()) - _RIM, round(box.top()) - _RIM, stamp)


@lru_cache(maxsize=2048)
def _stamp(token: Token, faction: Faction, inks: Inks, width: float, height: float, ratio: float) -> QImage:
    size = QSizeF(width + 2 * _RIM, height + 2 * _RIM) * ratio
    image = QImage(size.toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with smoothly(image) as painter:
        paint_token(painter, QRectF(_RIM, _RIM, width, height), token, faction, inks)
    return image


def paint_crowds(painter: QPainter, more: Iterable[tuple[QPointF, int]], inks: Inks) -> None:
    for corner, count in more:
        width = width_of(f"+{count}", font(11, bold=True)) + 8
        box = QRectF(corner.x() - width / 2, corner.y() - 2, width, 14)
        painter.setPen(pen(inks.halo, 1))
        painter.setBrush(QColor("#222222"))
        painter.drawRoundedRect(box, 7, 7)
        write_centred(painter, box, f"+{count}", font(11, bold=True), "#ffffff")
