"""Paints tokens. The shape tells the kind and the emblem tells the faction, so colour is never needed."""

from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from voevoda.base.factions import Faction
from voevoda.painting.fonts import font, width_of, write, write_centred
from voevoda.painting.inks import Inks, antialiased_painter, blend, pen, text_colour_on
from voevoda.painting.map.content import TokenLook, TokenShape
from voevoda.painting.map.scene import Scene
from voevoda.painting.symbols import paint_emblem, polygon_in

TOKEN_HEIGHT = 16.0

_TEXT_SIZE = 11
_EMBLEM_AND_PADDING = 17  # all of a plain token's width but its text
_END_PADDING = {"hull": 3.0, "pointed": 3.0, "swallowtail": 5.5, "winged": 6.5}  # more, at each slanted end
_SLANT = 5.5
_WING_WIDTH = 8.0
_SYMBOL_WIDTH = 15
_SYMBOL_SIZE = 13
_WHEEL_RADIUS = 3.8
_STAMP_MARGIN = 5  # around a kept picture, for the outline and the wheels


@lru_cache(maxsize=4096)
def token_width(look: TokenLook) -> float:
    """Return the width that a token needs."""
    typeface = font(_TEXT_SIZE, bold=True)
    badge_width = width_of(look.badge, typeface) + 4 if look.badge else 0
    symbol_width = _SYMBOL_WIDTH if look.symbol else 0
    padding = _EMBLEM_AND_PADDING + 2 * _END_PADDING.get(look.shape, 0)
    return padding + width_of(look.caption, typeface) + symbol_width + badge_width


def _outline(shape: TokenShape, box: QRectF) -> QPainterPath:
    path = QPainterPath()
    slant = _SLANT / box.width()
    if shape == "hull":
        path.addPolygon(polygon_in(box, (0, 0), (1, 0), (1 - slant, 1), (slant, 1), (0, 0)))
    elif shape == "pointed":
        corners = ((0, 0.5), (slant, 0), (1 - slant, 0), (1, 0.5), (1 - slant, 1), (slant, 1), (0, 0.5))
        path.addPolygon(polygon_in(box, *corners))
    elif shape == "swallowtail":
        path.addPolygon(polygon_in(box, (0, 0), (1, 0), (1 - slant, 0.5), (1, 1), (0, 1), (slant, 0.5), (0, 0)))
    elif shape == "winged":
        # Each end is a wing, whose tip rises above the token and whose lower edge has two feathers.
        reach = _WING_WIDTH / box.width()
        wing = ((1.25, 0), (0, -0.22), (0.12, 0.3), (0.5, 0.32), (0.38, 0.64), (0.8, 0.62), (0.8, 1))
        left = [(x * reach, y) for x, y in wing]
        right = [(1 - x, y) for x, y in reversed(left)]
        path.addPolygon(polygon_in(box, *left, *right, left[0]))
    else:
        path.addRoundedRect(box, 2.5, 2.5)
    if shape == "wheeled":
        for x in (box.left() + 7, box.right() - 7):
            wheel = QPainterPath()
            wheel.addEllipse(QPointF(x, box.bottom()), _WHEEL_RADIUS, _WHEEL_RADIUS)
            path = path.united(wheel)
    return path


def paint_token_shape(painter: QPainter, box: QRectF, shape: TokenShape, colour: str) -> None:
    """Paint a token's shape with nothing on it."""
    painter.fillPath(_outline(shape, box), QColor(colour))


def paint_token(painter: QPainter, box: QRectF, look: TokenLook, faction: Faction, inks: Inks) -> None:
    """Paint a token. In a very low box it is only a dot of its faction's colour."""
    if box.height() < TOKEN_HEIGHT / 2:
        painter.fillRect(box, QColor(faction.colour))
        return
    if look.is_hollow:
        ink = blend(faction.colour, "#000000", 0.3).name()
        painter.setBrush(QColor(inks.halo))
        painter.setPen(pen(ink, 1.2, dashes=(2.5, 2) if look.is_dashed else ()))
    else:
        ink = text_colour_on(faction.colour)
        painter.setBrush(QColor(faction.colour))
        painter.setPen(pen(inks.halo, 1))
    painter.drawPath(_outline(look.shape, box))

    padding = _END_PADDING.get(look.shape, 0)
    middle = box.center().y()
    paint_emblem(painter, QPointF(box.left() + padding + 7.5, middle), 10.5, faction.emblem, ink)
    write(painter, box.left() + padding + 14, middle, look.caption, font(_TEXT_SIZE, bold=True), ink)
    if look.symbol:
        left = box.left() + padding + 14 + width_of(look.caption, font(_TEXT_SIZE, bold=True))
        paint_emblem(painter, QPointF(left + _SYMBOL_WIDTH / 2 + 0.5, middle), _SYMBOL_SIZE, look.symbol, ink)
    if look.badge:
        _paint_badge(painter, look.badge, ink, right=box.right() - padding, top=box.top())


def _paint_badge(painter: QPainter, text: str, colour: str, *, right: float, top: float) -> None:
    typeface = font(_TEXT_SIZE, bold=True)
    width = width_of(text, typeface) + 3
    plate = QRectF(right - width - 2, top + 2.2, width, TOKEN_HEIGHT - 4.4)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(plate, 1.5, 1.5)
    write_centred(painter, plate, text, typeface, text_colour_on(colour))


def stamp_tokens(painter: QPainter, scene: Scene, boxes: Mapping[str, QRectF], pixel_ratio: float) -> None:
    """Paint tokens on a screen from kept pictures, which is ten times quicker than painting each afresh."""
    for code, box in boxes.items():
        if box.intersects(scene.frame):
            token = scene.content.tokens[code]
            faction = scene.content.factions[token.faction]
            stamp = _stamp(token.look, faction, scene.inks, box.width(), box.height(), pixel_ratio)
            painter.drawImage(round(box.left()) - _STAMP_MARGIN, round(box.top()) - _STAMP_MARGIN, stamp)


@lru_cache(maxsize=2048)
def _stamp(look: TokenLook, faction: Faction, inks: Inks, width: float, height: float, pixel_ratio: float) -> QImage:
    size = QSizeF(width + 2 * _STAMP_MARGIN, height + 2 * _STAMP_MARGIN) * pixel_ratio
    image = QImage(size.toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(0)
    with antialiased_painter(image) as painter:
        paint_token(painter, QRectF(_STAMP_MARGIN, _STAMP_MARGIN, width, height), look, faction, inks)
    return image


def paint_overflow(painter: QPainter, corner: QPointF, count: int, inks: Inks) -> None:
    """Paint the number of tokens that are left out of a crowd."""
    text = f"+{count}"
    typeface = font(_TEXT_SIZE, bold=True)
    width = width_of(text, typeface) + 8
    box = QRectF(corner.x() - width / 2, corner.y() - 2, width, 14)
    painter.setPen(pen(inks.halo, 1))
    painter.setBrush(QColor("#222222"))
    painter.drawRoundedRect(box, 7, 7)
    write_centred(painter, box, text, typeface, "#ffffff")
