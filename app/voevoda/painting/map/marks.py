"""Paints what is marked out on a map: chosen sectors, a unit's reach, a card's zone, a way, chokepoints."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from voevoda.painting.fonts import font, width_of, write_centred
from voevoda.painting.inks import blend, faded, pen, text_colour_on
from voevoda.painting.map.labels import SMALLEST_LABELLED, SMALLEST_NAMED
from voevoda.painting.map.scene import Scene

_MOST_OUTLINED = 150  # sectors; wide and dashed lines are slow
_ZONE_STRENGTH = 0.4


class Marks(NamedTuple):
    chosen: tuple[str, ...] = ()  # sectors
    tints: tuple[tuple[str, float], ...] = ()  # a sector, and how strongly it is tinted
    badges: tuple[tuple[str, str], ...] = ()  # a sector and a text, so that no meaning is left to the tint alone
    ways: tuple[tuple[str, ...], ...] = ()  # each is the sectors that it passes through
    links: bool = False  # whether all the map's links are drawn as lines
    outlined: tuple[str, ...] = ()  # sectors with a dashed outline


def zone_marks(sectors: Iterable[str]) -> Marks:
    """Return the marks that tint and outline a zone."""
    codes = tuple(sorted(sectors))
    return Marks(tints=tuple((code, _ZONE_STRENGTH) for code in codes), outlined=codes)


def paint_marks(painter: QPainter, scene: Scene, marks: Marks) -> None:
    """Paint marks over the ground."""
    visible = set(scene.outlines.sectors_in(scene.frame_on_map))
    painter.save()
    painter.setTransform(scene.camera.transform, combine=True)
    _paint_washes(painter, scene, marks, visible)
    _paint_chosen(painter, scene, [code for code in marks.chosen if code in visible])
    painter.restore()
    if marks.links and not scene.outlines.is_graph:
        _paint_links(painter, scene, visible)
    for way in marks.ways:
        _paint_way(painter, scene, way)
    if _has_labels(scene):
        for code, text in marks.badges:
            if code in visible:
                _paint_badge(painter, scene, code, text)


def _paint_washes(painter: QPainter, scene: Scene, marks: Marks, visible: set[str]) -> None:
    inks = scene.inks
    for code, strength in marks.tints:
        if code in visible:
            ground = inks.sea if scene.outlines.sectors[code].sea else inks.land
            painter.fillPath(scene.outlines.area(code), faded(blend(ground, inks.wash, strength), 0.9))
    if len(marks.outlined) <= _MOST_OUTLINED:
        for code in marks.outlined:
            painter.strokePath(scene.outlines.area(code), pen(inks.text, 1.2 / scene.camera.scale, dashes=(3, 2)))


def _paint_chosen(painter: QPainter, scene: Scene, sectors: list[str]) -> None:
    areas = [scene.outlines.area(code) for code in sectors]
    for code, area in zip(sectors, areas, strict=True):
        painter.fillPath(
            area, faded(scene.inks.lit_sea if scene.outlines.sectors[code].sea else scene.inks.highlight, 0.4)
        )
    width = 2.4 if len(areas) <= _MOST_OUTLINED else 1
    for area in areas:
        painter.strokePath(area, pen(scene.inks.text, width / scene.camera.scale))


def _has_labels(scene: Scene) -> bool:
    return scene.county_size >= SMALLEST_LABELLED


def _drop_below_label(scene: Scene) -> float:
    """Return the distance from a sector's anchor to the clear space under its label."""
    if scene.county_size >= SMALLEST_NAMED:
        return 22
    return 15 if _has_labels(scene) else 0


def _paint_badge(painter: QPainter, scene: Scene, sector: str, text: str) -> None:
    typeface = font(12, bold=True)
    width = max(18, width_of(text, typeface) + 9)
    box = QRectF(-width / 2, _drop_below_label(scene) - 8, width, 17).translated(scene.anchor(sector))
    painter.setPen(pen(scene.inks.halo, 1))
    painter.setBrush(QColor(scene.inks.wash))
    painter.drawRoundedRect(box, 9, 9)
    write_centred(painter, box, text, typeface, text_colour_on(scene.inks.wash))


def _paint_links(painter: QPainter, scene: Scene, visible: set[str]) -> None:
    links = [link for link in scene.outlines.editable_map.links if not visible.isdisjoint(link)]
    linked = {code for link in links for code in link}
    drop = QPointF(0, 0.8 * _drop_below_label(scene))
    ends = {code: scene.anchor(code) + drop for code in linked}
    painter.setPen(pen(faded(scene.inks.wash, 0.55), 1))
    painter.drawLines([QLineF(ends[first], ends[second]) for first, second in links])
    if _has_labels(scene):
        painter.setPen(pen(scene.inks.wash, 5))
        painter.drawPoints(QPolygonF(list(ends.values())))


def _paint_way(painter: QPainter, scene: Scene, way: Sequence[str]) -> None:
    """Paint a line through sectors, which is dotted where it goes by water."""
    sectors = scene.outlines.sectors
    drop = QPointF(0, _drop_below_label(scene))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for origin, to in pairwise(way):
        if origin not in sectors or to not in sectors:
            continue
        start = scene.anchor(origin) + drop
        end = scene.anchor(to) + drop
        middle = QLineF(start, end).center() if scene.outlines.is_graph else scene.crossing(origin, to)
        dashes = (0.1, 1.8) if sectors[origin].sea or sectors[to].sea else ()
        for stroke in (pen(scene.inks.halo, 6), pen(scene.inks.wash, 4, dashes)):
            painter.setPen(stroke)
            painter.drawPolyline(QPolygonF([start, middle, end]))
