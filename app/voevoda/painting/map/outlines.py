"""A map's shapes, made ready for painting as they are needed. Here y grows downwards."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPainterPath
from shapely.geometry.base import BaseGeometry

from voevoda.maps.edit.journal import differing
from voevoda.maps.model.board import Board, Place, border
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import COUNTY_SIZE, Chart, Extent, Point
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import joined, lines_of, points_of, polygons_of, usual_size
from voevoda.painting.paths import area_path, line_path

V = TypeVar("V")
Edge = Literal["sea", "province", "coast", "barrier"]

DISC = 45.0  # the radius of a sector in a graph

_BAND = 6.0  # the width of a holder's colour along its frontier
_SHALLOWS = (17.0, 7.0)
_BLANK = (0.0, 0.0, 9 * COUNTY_SIZE, 7 * COUNTY_SIZE)
_MOST_MENDED = 200  # sectors; if more have changed, nothing is carried over


class Trim(NamedTuple):
    """What is drawn along a sector's borders. A border belongs to one of its two sectors."""

    edges: list[tuple[Edge, QPainterPath]]
    coasts: list[BaseGeometry]


class Outlines:
    def __init__(self, plan: Plan, earlier: "Outlines | None" = None) -> None:
        """After an edit, the earlier outlines lend their scale and whatever the edit has not touched."""
        self.plan = plan
        self.is_graph = plan.is_graph
        self.mesh = _discs(plan, earlier) if plan.is_graph else plan.mesh
        self._fills: dict[str, QPainterPath] = {}
        self._trims: dict[str, Trim] = {}
        self._shallows: dict[str, list[QPainterPath]] = {}
        self._bridges: dict[Place, QPainterPath] = {}
        self._bands: dict[frozenset[str], QPainterPath] = {}
        self._crossings: dict[tuple[str, str], QPointF] = {}
        self.factor: float = earlier.factor if earlier else 1 if plan.is_graph else COUNTY_SIZE / self._usual_size()
        # Kept while the sectors are the same ones, or every drag would move all the labels a little.
        same = earlier and earlier.plan.sectors is plan.sectors
        self.county_size: float = earlier.county_size if earlier and same else self._usual_size() * self.factor
        self.lineage: object = earlier.lineage if earlier else object()
        self.serial: int = earlier.serial + 1 if earlier else 0
        self.changed: set[str] = set()  # since the earlier ones
        self.damage = self._carry_over(earlier) if earlier else None  # where it differs; None is everywhere

    def _usual_size(self) -> float:
        shapes = self.mesh.shapes
        land = [shapes[code] for code, sector in self.plan.sectors.items() if not sector.sea]
        return COUNTY_SIZE if self.is_graph or not shapes else usual_size(land or shapes.values())

    def _carry_over(self, earlier: "Outlines") -> QRectF | None:
        old, new = earlier.plan, self.plan
        if old.backdrop is new.backdrop and "picture" in vars(earlier):
            self.picture = earlier.picture
        reshaped = differing(earlier.mesh.shapes, self.mesh.shapes)
        changed = self.changed = {*reshaped, *differing(old.sectors, new.sectors), *differing(old.labels, new.labels)}
        changed.update(old.capitals ^ new.capitals)
        changed.update(code for link in (old.fords ^ new.fords) | (old.barriers ^ new.barriers) for code in link)
        self._fills = _without(earlier._fills, reshaped)
        if len(changed) > _MOST_MENDED:
            return None
        boxes = [
            mesh.shapes[code].bounds for mesh in (earlier.mesh, self.mesh) for code in changed & mesh.shapes.keys()
        ]
        stale = changed.union(*map(self.mesh.in_box, boxes))
        self._trims = _without(earlier._trims, stale)
        self._shallows = _without(earlier._shallows, stale)
        self._bridges = {link: path for link, path in earlier._bridges.items() if changed.isdisjoint(link)}
        colours = [{key: one.colour for key, one in plan.provinces.items()} for plan in (old, new)]
        if old.backdrop is not new.backdrop or colours[0] != colours[1] or earlier.county_size != self.county_size:
            return None
        damage = QRectF()
        for box in boxes:
            damage |= self.shown_box(box)
        for outlines in (earlier, self):
            for link in (link for link in outlines.plan.fords if not changed.isdisjoint(link)):
                damage |= outlines.bridge(link).controlPointRect()
        return damage

    def shown(self, point: Point) -> QPointF:
        return QPointF(point[0] * self.factor, -point[1] * self.factor)

    def shown_box(self, extent: Extent) -> QRectF:
        return QRectF(self.shown((extent[0], extent[3])), self.shown((extent[2], extent[1])))

    def on_plan(self, spot: QPointF) -> Point:
        return spot.x() / self.factor, -spot.y() / self.factor

    @cached_property
    def bounds(self) -> QRectF:
        if not self.mesh.shapes:
            return self.shown_box(self.plan.backdrop.extent if self.plan.backdrop else _BLANK)
        margin = 20 * self.is_graph
        return self.shown_box(self.mesh.extent).adjusted(-margin, -margin, margin, margin)

    @cached_property
    def picture(self) -> QImage:
        """Qt knows other formats, and one of them can name files."""
        data = self.plan.backdrop.data if self.plan.backdrop else b""
        return QImage.fromData(data) if data.startswith((b"\x89PNG", b"\xff\xd8\xff")) else QImage()

    def anchor(self, code: str) -> QPointF:
        return self.shown(self.plan.place_of(code))

    def fill(self, code: str) -> QPainterPath:
        if code not in self._fills:
            self._fills[code] = area_path(self.mesh.shapes[code], self.factor)
        return self._fills[code]

    def trim(self, code: str) -> Trim:
        if code not in self._trims:
            self._trims[code] = self._trim(code)
        return self._trims[code]

    def _trim(self, code: str) -> Trim:
        own, trim = self.plan.sectors[code], Trim([], [])
        if self.is_graph:
            return Trim([("sea" if own.sea else "coast", self.fill(code))], [])
        lines: list[tuple[Edge, BaseGeometry]] = [("coast", rim)] if (rim := self.mesh.rim(code)) else []
        for link in self.mesh.links_of(code):
            other, line = self.plan.sectors[link[link[0] == code]], self.mesh.borders[link]
            if own.sea != other.sea and not own.sea:
                lines.append(("coast", line))
                trim.coasts.append(line)
            elif link[0] == code and own.sea == other.sea and (own.sea or own.province != other.province):
                lines.append(("sea" if own.sea else "province", line))
            if link[0] == code and link in self.plan.barriers:
                lines.append(("barrier", line))
        trim.edges.extend((edge, line_path(line, self.factor)) for edge, line in lines)
        return trim

    def shallows(self, code: str) -> list[QPainterPath]:
        """The paler waters off a county's coast, the wider first."""
        if code not in self._shallows:
            self._shallows[code] = []
            if coasts := self.trim(code).coasts:
                unit = min(self.county_size / COUNTY_SIZE, 1.5) / self.factor
                whole = shapely.MultiLineString([line for one in coasts for line in lines_of(one)])
                coast = whole.simplify(2 * unit, preserve_topology=False)
                waters: list[BaseGeometry] = [coast.buffer(width * unit, quad_segs=3) for width in _SHALLOWS]
                near = self.mesh.in_box(waters[0].bounds)
                if any((rim := self.mesh.rim(other)) and rim.intersects(waters[0]) for other in near):
                    drawn = joined([self.mesh.shapes[other] for other in near])
                    waters = [water.intersection(drawn) for water in waters]
                self._shallows[code] = [area_path(water, self.factor) for water in waters]
        return self._shallows[code]

    def bridge(self, link: Place) -> QPainterPath:
        """A link with no border to show it: a ford, or any link of a graph."""
        if link not in self._bridges:
            anchors = [self.anchor(code) for code in link]
            if self.is_graph:
                shores, inland = anchors[::-1], [max(0, QLineF(*anchors).length() - DISC)] * 2
            else:
                shores = list(map(self.shown, points_of(shapely.shortest_line(*(self.mesh.shapes[c] for c in link)))))
                inland = [0.16 * self.county_size] * 2
            ways = [QLineF(shore, anchor) for shore, anchor in zip(shores, anchors, strict=True)]
            start, end = (way.pointAt(min(1, far / (way.length() or 1))) for way, far in zip(ways, inland, strict=True))
            path = self._bridges[link] = QPainterPath(start)
            path.lineTo(end) if self.is_graph else path.cubicTo(shores[0], shores[1], end)
        return self._bridges[link]

    def band(self, counties: frozenset[str]) -> QPainterPath:
        if counties not in self._bands:
            if len(self._bands) > 64:
                self._bands.clear()
            path, unit = self._bands.setdefault(counties, QPainterPath()), 1 / self.factor
            for piece in polygons_of(joined([self.mesh.shapes[code] for code in sorted(counties)])):
                # With the odd-even rule the inner outline cuts its hole.
                inner = piece.simplify(1.2 * unit, preserve_topology=False).buffer(-_BAND * unit, quad_segs=3)
                path.addPath(area_path(piece.simplify(0.6 * unit, preserve_topology=False), self.factor))
                path.addPath(area_path(inner, self.factor))
        return self._bands[counties]

    def crossing(self, one: str, other: str) -> QPointF:
        """Where a way from one sector to the other crosses their border."""
        if (one, other) not in self._crossings:
            middle, line = (self.anchor(one) + self.anchor(other)) / 2, self.mesh.borders.get(border(one, other))
            if line is not None and (longest := max(lines_of(line), key=lambda part: part.length, default=None)):
                along = shapely.line_locate_point(longest, shapely.Point(self.on_plan(middle)), normalized=True)
                middle = self.shown(points_of(longest.interpolate(min(max(along, 0.25), 0.75), normalized=True))[0])
            self._crossings[one, other] = middle
        return self._crossings[one, other]

    def sector_at(self, spot: QPointF) -> str | None:
        return self.mesh.at(self.on_plan(spot))

    def sectors_in(self, window: QRectF) -> list[str]:
        return self.mesh.in_box((*self.on_plan(window.bottomLeft()), *self.on_plan(window.topRight())))


def _without(table: dict[str, V], codes: Iterable[str]) -> dict[str, V]:
    table = table.copy()
    for code in codes:
        table.pop(code, None)
    return table


_CIRCLE = [(DISC * math.cos(n * math.tau / 40), DISC * math.sin(n * math.tau / 40)) for n in range(40)]


def _discs(plan: Plan, earlier: Outlines | None) -> Mesh:
    kept, places = (earlier.mesh.shapes, earlier.plan.labels) if earlier and earlier.is_graph else ({}, {})
    return Mesh(
        {
            code: kept[code]
            if places.get(code) == (x, y)
            else shapely.Polygon([(x + dx, y + dy) for dx, dy in _CIRCLE])
            for code, (x, y) in plan.labels.items()
        },
        {},
    )


OutlinesOf = Callable[[Board], Outlines]


def outlines_from(chart_of: Callable[[Board], Chart]) -> OutlinesOf:
    """Each map is made ready once."""
    made: dict[int, Outlines] = {}

    def outlines_of(board: Board) -> Outlines:
        if board.edition not in made:
            made[board.edition] = Outlines(Plan.of(board, chart_of(board)))
        return made[board.edition]

    return outlines_of
