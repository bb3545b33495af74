"""A map's shapes, made ready for painting. Here y grows downwards, and a usual county is 100 across."""

from collections.abc import Iterable
from functools import lru_cache
from statistics import median

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry

from voevoda.atlas.chart import Chart
from voevoda.atlas.geometry import polygons_of, shared_borders, to_geometry
from voevoda.game.board import Board, border

COUNTY_SIZE = 100.0

_BAND = 6.0  # the width of a holder's colour along its frontier


class Outlines:
    def __init__(self, board: Board, chart: Chart) -> None:
        self.board = board
        self.is_graph = not chart.shapes
        self._shapes, self.anchors = _discs(board) if self.is_graph else _scaled(board, chart)
        self._codes = list(self._shapes)
        self._tree = shapely.STRtree(list(self._shapes.values()))
        self._is_mesh = not self.is_graph and shapely.coverage_is_valid(list(self._shapes.values()))
        self._borders = {} if self.is_graph else shared_borders(self._shapes)
        self.fills = {code: area_path(shape) for code, shape in self._shapes.items()}
        left, top, right, bottom = shapely.total_bounds(list(self._shapes.values()))
        margin = 20 * self.is_graph
        self.bounds = QRectF(left, top, right - left, bottom - top).adjusted(-margin, -margin, margin, margin)

        land = self._union(board.counties)
        self.coasts = [line_path(one.boundary) for one in polygons_of(land)]
        has_sea = not self.is_graph and len(board.counties) < len(board.sectors)
        self.shallows = [area_path(land.simplify(1).buffer(width, quad_segs=4)) for width in (17, 7) if has_sea]
        self.county_lines: list[QPainterPath] = []
        self.province_lines: list[QPainterPath] = []
        self.sea_lines: list[QPainterPath] = []
        for link, line in self._borders.items():
            one, other = (board.sectors[code] for code in link)
            if one.sea and other.sea:
                self.sea_lines.append(line_path(line))
            elif not one.sea and not other.sea:
                (self.county_lines if one.province == other.province else self.province_lines).append(line_path(line))
        self.barriers = [line_path(self._borders[link]) for link in chart.barriers if link in self._borders]
        # Links with no border to show them: fords, and every link of a bare graph.
        self.bridges = [self._bridge(*link) for link in board.links if link not in self._borders]
        self.crossing = lru_cache(maxsize=4096)(self._crossing)
        self.band = lru_cache(maxsize=64)(self._band)

    def _union(self, codes: Iterable[str]) -> BaseGeometry:
        shapes = [self._shapes[code] for code in codes]
        if self.is_graph:
            return shapely.GeometryCollection(shapes)
        return shapely.coverage_union_all(shapes) if self._is_mesh else shapely.union_all(shapes)

    def _bridge(self, one: str, other: str) -> QPainterPath:
        ends = self.anchors[one], self.anchors[other]
        return line_path(shapely.LineString([(end.x(), end.y()) for end in ends]).difference(self._union((one, other))))

    def _band(self, counties: frozenset[str]) -> QPainterPath:
        path = QPainterPath()
        for piece in polygons_of(self._union(sorted(counties))):
            # With the odd-even rule the inner outline cuts its hole.
            path.addPath(area_path(piece.simplify(0.6, preserve_topology=False)))
            path.addPath(area_path(piece.simplify(1.2, preserve_topology=False).buffer(-_BAND, quad_segs=3)))
        return path

    def _crossing(self, one: str, other: str) -> QPointF:
        """Where a way from one sector to the other crosses their border."""
        middle = (self.anchors[one] + self.anchors[other]) / 2
        line = self._borders.get(border(one, other))
        if line is None:
            return middle
        longest = max(shapely.get_parts(shapely.line_merge(line)), key=lambda part: part.length, default=None)
        if longest is None:
            return middle
        along = longest.project(shapely.Point(middle.x(), middle.y()), normalized=True)
        point = longest.interpolate(min(max(along, 0.25), 0.75), normalized=True)
        return QPointF(point.x, point.y)

    def sector_at(self, spot: QPointF) -> str | None:
        found = self._tree.query(shapely.Point(spot.x(), spot.y()), predicate="intersects")
        return self._codes[min(found)] if len(found) else None

    def sectors_in(self, window: QRectF) -> list[str]:
        found = self._tree.query(shapely.box(window.left(), window.top(), window.right(), window.bottom()))
        return [self._codes[index] for index in sorted(found)]


def _scaled(board: Board, chart: Chart) -> tuple[dict[str, BaseGeometry], dict[str, QPointF]]:
    shapes = {code: to_geometry(shape) for code, shape in chart.shapes.items()}
    factor = COUNTY_SIZE / median(shapes[code].area for code in board.counties or shapes) ** 0.5
    flip = np.array([factor, -factor])
    return (
        {code: shapely.transform(shape, lambda points: points * flip) for code, shape in shapes.items()},
        {code: QPointF(x * factor, -y * factor) for code, (x, y) in chart.labels.items()},
    )


def _discs(board: Board) -> tuple[dict[str, BaseGeometry], dict[str, QPointF]]:
    from voevoda.atlas.layout import lay_out  # networkx is slow to load

    anchors = {code: QPointF(130 * x, -130 * y) for code, (x, y) in lay_out(board).items()}
    return {code: shapely.Point(at.x(), at.y()).buffer(45, quad_segs=8) for code, at in anchors.items()}, anchors


def _polygon(line: BaseGeometry) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in shapely.get_coordinates(line).round(2).tolist()])


def area_path(geometry: BaseGeometry) -> QPainterPath:
    path = QPainterPath()
    for polygon in polygons_of(geometry):
        for ring in (polygon.exterior, *polygon.interiors):
            path.addPolygon(_polygon(ring))
    return path


def line_path(geometry: BaseGeometry) -> QPainterPath:
    path = QPainterPath()
    for line in shapely.get_parts(shapely.line_merge(geometry)):
        path.addPolygon(_polygon(line))
    return path
