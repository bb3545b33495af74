"""Paints tokens. The shape tells the kind and the emblem tells the faction, so colour is never needed."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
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
_STACK_DEPTH = 1.5  # by which the token under a stack's top one sticks out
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


@lru_cache(maxsize=256)
def stack_look(count: int, *, is_chip: bool = False) -> TokenLook:
    """Return the look of a stack, which tells nothing but how many tokens are in it. A chip is the narrowest."""
    if is_chip:
        return TokenLook(str(count), is_stack=count > 1)
    return TokenLook(f"×{count}", is_stack=True)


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
    if look.is_stack:
        painter.drawPath(_outline(look.shape, box.adjusted(2, 3, -2, _STACK_DEPTH)))
        box = box.adjusted(0, -0.5, 0, -1.5)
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


def stamp_token(
    painter: QPainter, scene: Scene, box: QRectF, look: TokenLook, faction: str, pixel_ratio: float
) -> None:
    """Paint a token on a screen from a kept picture, which is ten times quicker than painting it afresh."""
    if box.intersects(scene.frame):
        stamp = _stamp(look, scene.content.factions[faction], scene.inks, box.width(), box.height(), pixel_ratio)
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


def paint_leaders(painter: QPainter, leaders: Iterable[QLineF], inks: Inks) -> None:
    """Paint the lines that tie tokens to their sectors, each with a dot at the sector's end."""
    painter.setBrush(QColor(inks.text))
    strokes = (pen(inks.land, 3.5), pen(inks.text, 1.3))
    for leader in leaders:
        for stroke in strokes:
            painter.setPen(stroke)
            painter.drawLine(leader)
        painter.drawEllipse(leader.p2(), 1.6, 1.6)
