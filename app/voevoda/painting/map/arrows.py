"""Paints arrows across the borders, and the marks of battles."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from voevoda.maps.model.board import Place, border
from voevoda.painting.inks import Inks, antialiased_painter, blend, pen
from voevoda.painting.map.content import Arrow, ArrowStyle
from voevoda.painting.map.scene import Scene

CURVE_SEGMENTS = 12

_LANE_WIDTH = 9  # between arrows on one link
_FURTHEST_ASIDE = 18  # with many arrows the lanes narrow to stay within this
_END_GAP = 28  # left for the label at each end of an arrow
_MORE_GAP_AT_SEA = 22  # to either side, since a sea's name is long
_INK_IN_ARROWS = 0.4
_LARGEST_END_GAP = 0.24  # as a share of the way
_SHORT_ARROW_END = 0.47  # as a share of the way
_BURST_CORNERS = 20
_MARK_SIDE = 22  # of a picture that holds a battle's mark
_MOST_MARKS_DRAWN = 60  # one by one, in one repaint


def paint_arrows(painter: QPainter, scene: Scene, arrows: Iterable[Arrow]) -> None:
    """Paint arrows. Equal ones are painted once, and the others on a link step aside into lanes."""
    distinct = dict.fromkeys(arrows)
    lane_counts = Counter(border(arrow.origin, arrow.to) for arrow in distinct)
    lanes_taken: Counter[Place] = Counter()
    for arrow in distinct:
        link = border(arrow.origin, arrow.to)
        lanes = lane_counts[link]
        aside = min(_LANE_WIDTH, 2 * _FURTHEST_ASIDE / lanes) * (lanes_taken[link] - (lanes - 1) / 2)
        if arrow.origin != link[0]:
            aside = -aside  # its left is the other arrows' right
        lanes_taken[link] += 1
        colour = scene.inks.danger
        if arrow.style != "crossed":
            # In its faction's very colour it would be lost on that faction's land.
            colour = blend(scene.content.factions[arrow.faction].colour, scene.inks.text, _INK_IN_ARROWS).name()
        paint_arrow(painter, _points_of(scene, arrow, aside), colour, arrow.style, scene.inks)


def arrow_bounds(scene: Scene, arrow: Arrow) -> QRectF:
    """Return a box that holds the arrow, in whichever lane it is."""
    return (
        _line_of(scene, arrow)
        .boundingRect()
        .adjusted(-_FURTHEST_ASIDE, -_FURTHEST_ASIDE, _FURTHEST_ASIDE, _FURTHEST_ASIDE)
    )


def _unit_vector(line: QLineF) -> QPointF:
    return (line.p2() - line.p1()) / (line.length() or 1)


def _line_of(scene: Scene, arrow: Arrow) -> QPainterPath:
    """Return an arrow's whole line, from anchor to anchor. At sea it goes round the land."""
    sectors = scene.outlines.sectors
    if sectors[arrow.origin].sea and sectors[arrow.to].sea and not scene.outlines.is_graph:
        return scene.camera.transform.map(scene.outlines.sea_way(arrow.origin, arrow.to))
    start = scene.anchor(arrow.origin)
    end = scene.anchor(arrow.to)
    curve = QPainterPath(start)
    curve.quadTo(scene.crossing(arrow.origin, arrow.to) * 2 - (start + end) / 2, end)
    return curve


def _points_of(scene: Scene, arrow: Arrow, aside: float) -> list[QPointF]:
    """Return points along an arrow, which keeps clear of the labels at its ends."""
    straight = QLineF(scene.anchor(arrow.origin), scene.anchor(arrow.to))
    curve = _line_of(scene, arrow).translated(_unit_vector(straight.normalVector()) * aside)
    gap: float = _END_GAP
    if scene.outlines.sectors[arrow.to].sea:
        gap += _MORE_GAP_AT_SEA * abs(_unit_vector(straight).x())
    first = min(_LARGEST_END_GAP, gap / max(curve.length(), 1))
    last = _SHORT_ARROW_END if arrow.style == "short" else 1 - first
    return [curve.pointAtPercent(first + (last - first) * step / CURVE_SEGMENTS) for step in range(CURVE_SEGMENTS + 1)]


def paint_arrow(painter: QPainter, points: list[QPointF], colour: str, style: ArrowStyle, inks: Inks) -> None:
    """Paint one arrow through these points."""
    tip = points[-1]
    ahead = _unit_vector(QLineF(points[-3], tip))
    across = QPointF(-ahead.y(), ahead.x())
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if style == "crossed":
        _paint_shaft(painter, points, colour, halo=inks.land, width=1.8, dashes=(2.5, 2.5))
        cross = [QLineF(tip - arm * 4, tip + arm * 4) for arm in (ahead + across, ahead - across)]
        for stroke in (pen(inks.land, 5), pen(colour, 2.6)):
            painter.setPen(stroke)
            painter.drawLines(cross)
    else:
        # The shaft ends inside the head.
        shaft = [point for point in points[:-1] if QLineF(point, tip).length() > 9]
        shaft.append(tip - ahead * 8)
        _paint_shaft(painter, shaft, colour, halo=inks.halo, width=4, dashes=(0.1, 2.0) if style == "dotted" else ())
        base = tip - ahead * 11
        painter.setPen(pen(inks.halo, 1))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(QPolygonF([tip + ahead, base + across * 7, base - across * 7]))


def _paint_shaft(
    painter: QPainter, points: list[QPointF], colour: str, *, halo: str, width: float, dashes: tuple[float, ...]
) -> None:
    line = QPolygonF(points)
    for stroke in (pen(halo, width + 2), pen(colour, width, dashes)):
        painter.setPen(stroke)
        painter.drawPolyline(line)


def paint_battle_marks(painter: QPainter, spots: Sequence[QPointF], inks: Inks, pixel_ratio: float) -> None:
    """Paint a mark on each spot of a screen. Where there are many, one picture is stamped, which is far quicker."""
    if len(spots) <= _MOST_MARKS_DRAWN:
        for spot in spots:
            paint_battle_mark(painter, spot, inks)
        return
    middle = QPointF(_MARK_SIDE / 2, _MARK_SIDE / 2)
    stamp = QImage(QSize(_MARK_SIDE, _MARK_SIDE) * pixel_ratio, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.setDevicePixelRatio(pixel_ratio)
    stamp.fill(0)
    with antialiased_painter(stamp) as stamp_painter:
        paint_battle_mark(stamp_painter, middle, inks)
    for spot in spots:
        painter.drawImage(spot - middle, stamp)


def paint_battle_mark(painter: QPainter, at: QPointF, inks: Inks) -> None:
    """Paint crossed swords on a burst."""
    corners = []
    for number in range(_BURST_CORNERS):
        angle = math.pi * number / (_BURST_CORNERS // 2)
        radius = 9.5 if number % 2 else 7.3
        corners.append(at + QPointF(math.cos(angle), math.sin(angle)) * radius)
    painter.setPen(pen(inks.halo, 1))
    painter.setBrush(QColor("black" if inks.mono else "#a3170f"))
    painter.drawPolygon(QPolygonF(corners))
    painter.setPen(pen("#ffffff", 1.4))
    for side in (1, -1):
        painter.drawLine(at + QPointF(-4 * side, 4), at + QPointF(4 * side, -4))  # a blade
        painter.drawLine(at + QPointF(-4 * side, 1), at + QPointF(-side, 4))  # its guard
