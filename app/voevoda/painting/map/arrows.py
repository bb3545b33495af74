"""Routes, as arrows across the borders, and the marks of battles."""

import math
from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from voevoda.maps.model.board import Place, border
from voevoda.painting.inks import Inks, pen
from voevoda.painting.map.scene import Scene
from voevoda.war.rules.visibility.view import Route

_FURTHEST_ASIDE = 18
_DASHES = {"ferry": (0.1, 2.0), "void": (2.5, 2.5)}


def paint_routes(painter: QPainter, scene: Scene, routes: Iterable[Route]) -> None:
    # A faction's units that go the same way share an arrow; other arrows on that link step aside.
    legs = dict.fromkeys((route.faction, route.origin, route.to, route.style) for route in routes)
    sharing = Counter(border(origin, to) for _, origin, to, _ in legs)
    drawn: Counter[Place] = Counter()
    for faction, origin, to, style in legs:
        link = border(origin, to)
        start, end = scene.anchor(origin), scene.anchor(to)
        aside = (
            min(9, 2 * _FURTHEST_ASIDE / sharing[link])
            * (drawn[link] - (sharing[link] - 1) / 2)
            * (1 if link[0] == origin else -1)
        )
        drawn[link] += 1
        shift = _unit_vector(QLineF(start, end).normalVector()) * aside
        curve = _curve(start + shift, scene.crossing(origin, to) + shift, end + shift, style)
        colour = scene.inks.danger if style == "void" else scene.view.factions[faction].colour
        paint_arrow(painter, curve, colour, style, scene.inks)


def route_bounds(scene: Scene, route: Route) -> QRectF:
    start, end = scene.anchor(route.origin), scene.anchor(route.to)
    curve = QPainterPath(start)
    curve.quadTo(scene.crossing(route.origin, route.to) * 2 - (start + end) / 2, end)
    return curve.boundingRect().adjusted(-_FURTHEST_ASIDE, -_FURTHEST_ASIDE, _FURTHEST_ASIDE, _FURTHEST_ASIDE)


def _unit_vector(line: QLineF) -> QPointF:
    return (line.p2() - line.p1()) / (line.length() or 1)


def _curve(start: QPointF, through: QPointF, end: QPointF, style: str) -> list[QPointF]:
    """Points of a curve that keeps clear of the labels at its ends."""
    whole = QPainterPath(start)
    whole.quadTo(through * 2 - (start + end) / 2, end)
    clear = min(0.26, 28 / max(whole.length(), 1))
    last = 0.47 if style == "border" else 1 - clear
    return [whole.pointAtPercent(clear + (last - clear) * n / 12) for n in range(13)]


def paint_arrow(painter: QPainter, curve: list[QPointF], colour: str, style: str, inks: Inks) -> None:
    tip = curve[-1]
    ahead = _unit_vector(QLineF(curve[-3], tip))
    across = QPointF(-ahead.y(), ahead.x())
    shaft = curve if style == "void" else [*(p for p in curve[:-1] if QLineF(p, tip).length() > 8), tip - ahead * 7]
    width, halo = (1.8, inks.land) if style == "void" else (3.2, inks.halo)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for stroke in (pen(halo, width + 2), pen(colour, width, _DASHES.get(style, ()))):
        painter.setPen(stroke)
        painter.drawPolyline(QPolygonF(shaft))
    if style == "void":
        for stroke in (pen(halo, 5), pen(colour, 2.6)):
            painter.setPen(stroke)
            painter.drawLines([QLineF(tip - arm * 4, tip + arm * 4) for arm in (ahead + across, ahead - across)])
        return
    painter.setPen(pen(inks.halo, 1))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([tip + ahead, tip - ahead * 10 + across * 6, tip - ahead * 10 - across * 6]))


def paint_battle_mark(painter: QPainter, at: QPointF, inks: Inks) -> None:
    """Crossed swords on a burst."""
    rays = [(9.5 if n % 2 else 7.3, math.pi * n / 10) for n in range(20)]
    painter.setPen(pen(inks.halo, 1))
    painter.setBrush(QColor("black" if inks.mono else "#a3170f"))
    painter.drawPolygon(QPolygonF([at + QPointF(math.cos(angle), math.sin(angle)) * radius for radius, angle in rays]))
    painter.setPen(pen("#ffffff", 1.4))
    for side in (1, -1):
        painter.drawLine(at + QPointF(-4 * side, 4), at + QPointF(4 * side, -4))
        painter.drawLine(at + QPointF(-4 * side, 1), at + QPointF(-1 * side, 4))
