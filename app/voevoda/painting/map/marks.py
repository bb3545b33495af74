"""What is laid over a map: the choice of sectors, a unit's reach, a card's zone, a way, chokepoints."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from voevoda.painting.fonts import font, width_of, write_centred
from voevoda.painting.inks import blend, faded, legible_on, pen
from voevoda.painting.map.labels import SMALLEST_LABELLED, SMALLEST_NAMED
from voevoda.painting.map.scene import Scene

_MOST_OUTLINED = 150  # wide lines are slow


class Marks(NamedTuple):
    chosen: tuple[str, ...] = ()
    washes: tuple[tuple[str, float], ...] = ()  # a sector, and how strongly it is tinted
    badges: tuple[tuple[str, str], ...] = ()  # so that no meaning is left to the tint alone
    ways: tuple[tuple[str, ...], ...] = ()
    links: bool = False  # all of them, as lines
    rims: tuple[str, ...] = ()  # sectors with a dashed outline


def zone_marks(sectors: Iterable[str]) -> Marks:
    """An ability card's zone."""
    codes = tuple(sorted(sectors))
    return Marks(washes=tuple((code, 0.4) for code in codes), rims=codes)


def paint_marks(painter: QPainter, scene: Scene, marks: Marks) -> None:
    outlines, inks = scene.outlines, scene.inks
    visible = set(outlines.sectors_in(scene.window))
    painter.save()
    painter.setTransform(scene.camera.transform, combine=True)
    for code, strength in marks.washes:
        if code in visible:
            painter.fillPath(outlines.fill(code), faded(blend(inks.land, inks.wash, strength), 0.9))
    for code in marks.rims if len(marks.rims) <= _MOST_OUTLINED else ():
        painter.strokePath(outlines.fill(code), pen(inks.text, 1.2 / scene.camera.scale, (3, 2)))
    chosen = [outlines.fill(code) for code in marks.chosen if code in visible]
    for path in chosen:
        painter.fillPath(path, faded(inks.light, 0.4))
    width = 2.4 if len(chosen) <= _MOST_OUTLINED else 1
    for path in chosen:
        painter.strokePath(path, pen(inks.text, width / scene.camera.scale))
    painter.restore()
    if marks.links and not outlines.is_graph:
        _paint_links(painter, scene, visible)
    for way in marks.ways:
        _paint_way(painter, scene, way)
    for code, text in marks.badges if _below(scene) else ():
        if code in visible:
            width = max(18, width_of(text, font(12, bold=True)) + 9)
            box = QRectF(-width / 2, _below(scene) - 8, width, 17).translated(scene.anchor(code))
            painter.setPen(pen(inks.halo, 1))
            painter.setBrush(QColor(inks.wash))
            painter.drawRoundedRect(box, 9, 9)
            write_centred(painter, box, text, font(12, bold=True), legible_on(inks.wash))


def _below(scene: Scene) -> float:
    """From a sector's place to the room under its label."""
    return 22 if scene.county_size >= SMALLEST_NAMED else 15 if scene.county_size >= SMALLEST_LABELLED else 0


def _paint_links(painter: QPainter, scene: Scene, visible: set[str]) -> None:
    links = [link for link in scene.outlines.plan.links if not visible.isdisjoint(link)]
    below = QPointF(0, 0.8 * _below(scene))
    ends = {code: scene.anchor(code) + below for code in {code for link in links for code in link}}
    painter.setPen(pen(faded(scene.inks.wash, 0.55), 1))
    painter.drawLines([QLineF(ends[one], ends[other]) for one, other in links])
    if _below(scene):
        painter.setPen(pen(scene.inks.wash, 5))
        painter.drawPoints(QPolygonF(list(ends.values())))


def _paint_way(painter: QPainter, scene: Scene, way: Sequence[str]) -> None:
    """Dotted where it goes by water."""
    sectors, below = scene.outlines.plan.sectors, QPointF(0, _below(scene))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for one, other in (pair for pair in pairwise(way) if pair[0] in sectors and pair[1] in sectors):
        start, end = scene.anchor(one) + below, scene.anchor(other) + below
        middle = QLineF(start, end).center() if scene.outlines.is_graph else scene.crossing(one, other)
        dashes = (0.1, 1.8) if sectors[one].sea or sectors[other].sea else ()
        for stroke in (pen(scene.inks.halo, 6), pen(scene.inks.wash, 4, dashes)):
            painter.setPen(stroke)
            painter.drawPolyline(QPolygonF([start, middle, end]))
