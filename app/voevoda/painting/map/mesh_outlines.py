"""Works a map's outlines out from its mesh, as they are needed."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath
from shapely.geometry.base import BaseGeometry

from voevoda.maps.edit.journal import changed_entries
from voevoda.maps.model.board import Board, Place, Province, Sector, border
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import COUNTY_SIZE, Extent, MapGeometry, Point
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import join_pieces, lines_of, points_of, polygons_of, usual_size
from voevoda.maps.model.ways import way_within
from voevoda.painting.map.backdrop import backdrop_box
from voevoda.painting.map.outlines import Edge, EdgeKind, Outlines, OutlinesOf
from voevoda.painting.paths import area_path, line_path

ValueT = TypeVar("ValueT")

_DISC_RADIUS = 45.0  # of a sector in a graph
_DISC_CORNERS = 40
_GRAPH_MARGIN = 20
_BAND_WIDTH = 6.0  # of a holder's colour along its frontier
_MOST_BANDS_KEPT = 64
_SHALLOWS_WIDTHS = (17.0, 7.0)
_FORD_INLAND = 0.16  # how far a ford runs into each sector, as a share of a usual county's size
_SEA_ROOM = 0.2  # that a fleet's arrow leaves round a cape, as a share of a usual county's size
_EMPTY_EXTENT = (0.0, 0.0, 9 * COUNTY_SIZE, 7 * COUNTY_SIZE)
_MOST_CHANGED = 200  # sectors; after a greater edit only the unchanged shapes are carried over


class _Borders(NamedTuple):
    """What is drawn along a sector's borders. Each border belongs to only one of its two sectors."""

    edges: list[Edge]
    coasts: list[BaseGeometry]  # those with a sea sector beyond them, in the map's units


class MeshOutlines:
    """A map as Qt's paths, scaled so that a usual county has the usual size. Each is made when first asked for."""

    def __init__(self, editable_map: EditableMap, earlier: "MeshOutlines | None" = None) -> None:
        """After an edit, the earlier outlines lend their scale and whatever the edit has not touched."""
        self.editable_map = editable_map
        self.is_graph = editable_map.is_graph
        self.sectors: Mapping[str, Sector] = editable_map.sectors
        self.provinces: Mapping[str, Province] = editable_map.provinces
        self.mesh = _discs(editable_map, earlier) if editable_map.is_graph else editable_map.mesh
        self._fills: dict[str, QPainterPath] = {}
        self._borders: dict[str, _Borders] = {}
        self._shallows: dict[str, list[QPainterPath]] = {}
        self._bridges: dict[Place, QPainterPath] = {}
        self._bands: dict[frozenset[str], QPainterPath] = {}
        self._crossings: dict[tuple[str, str], QPointF] = {}
        self._sea_ways: dict[tuple[str, str], QPainterPath] = {}
        self.backdrop = editable_map.backdrop
        self.factor: float = earlier.factor if earlier else COUNTY_SIZE / self._usual_size()  # from the map's units
        # It is kept while the sectors are the same ones, or every drag would move all the labels a little.
        if earlier and earlier.editable_map.sectors is editable_map.sectors:
            self.county_size: float = earlier.county_size
        else:
            self.county_size = self._usual_size() * self.factor
        self._lineage: object = earlier._lineage if earlier else object()  # all the edits of one map share it
        self._edit_number: int = earlier._edit_number + 1 if earlier else 0
        self.changed: set[str] = set()  # the sectors that the edit has touched
        self.damage: QRectF | None = None  # where these differ from the earlier outlines; None is everywhere
        if earlier:
            self._carry_over(earlier)

    def is_same_map(self, other: Outlines) -> bool:
        """Return whether both are of one map, however much it has been edited between them."""
        return isinstance(other, MeshOutlines) and self._lineage is other._lineage

    def is_small_edit_of(self, other: Outlines) -> bool:
        """Return whether these are the very next edit of the others, and differ from them only in their `damage`."""
        if not isinstance(other, MeshOutlines) or not self.is_same_map(other):
            return False
        return self._edit_number == other._edit_number + 1 and self.damage is not None

    def _usual_size(self) -> float:
        shapes = self.mesh.shapes
        if self.is_graph or not shapes:
            return COUNTY_SIZE
        land = [shapes[code] for code, sector in self.editable_map.sectors.items() if not sector.sea]
        return usual_size(land or shapes.values())

    def _carry_over(self, earlier: "MeshOutlines") -> None:
        """Take the paths that an edit has not touched, and work out what it has."""
        reshaped = changed_entries(earlier.mesh.shapes, self.mesh.shapes)
        self.changed = {*reshaped, *_redescribed_sectors(earlier.editable_map, self.editable_map)}
        self._fills = _without(earlier._fills, reshaped)
        if len(self.changed) > _MOST_CHANGED:
            return

        extents = [
            mesh.shapes[code].bounds for mesh in (earlier.mesh, self.mesh) for code in self.changed & mesh.shapes.keys()
        ]
        stale = self.changed.union(*map(self.mesh.sectors_in_box, extents))
        self._borders = _without(earlier._borders, stale)
        self._shallows = _without(earlier._shallows, stale)
        self._bridges = {link: path for link, path in earlier._bridges.items() if self.changed.isdisjoint(link)}
        self._bands = {held: band for held, band in earlier._bands.copy().items() if held.isdisjoint(reshaped)}
        has_same_colours = _province_colours(earlier.editable_map) == _province_colours(self.editable_map)
        if earlier.backdrop is self.backdrop and has_same_colours and earlier.county_size == self.county_size:
            self.damage = self._damage_since(earlier, extents)

    def _damage_since(self, earlier: "MeshOutlines", extents: Iterable[Extent]) -> QRectF:
        """Return the bounds of these extents, and of the changed sectors' fords both before and after the edit."""
        damage = QRectF()
        for extent in extents:
            damage |= self.box_from_map_units(extent)
        for outlines in (earlier, self):
            for link in outlines.editable_map.fords:
                if not self.changed.isdisjoint(link):
                    damage |= outlines.bridge(link).controlPointRect()
        return damage

    def from_map_units(self, point: Point) -> QPointF:
        """Return a point of the map in the outlines' units."""
        x, y = point
        return QPointF(x * self.factor, -y * self.factor)

    def box_from_map_units(self, extent: Extent) -> QRectF:
        """Return an extent of the map in the outlines' units."""
        west, south, east, north = extent
        return QRectF(self.from_map_units((west, north)), self.from_map_units((east, south)))

    def to_map_units(self, spot: QPointF) -> Point:
        """Return a spot in the map's units."""
        return spot.x() / self.factor, -spot.y() / self.factor

    @cached_property
    def bounds(self) -> QRectF:
        """The bounds of all the sectors. A map with none has those of its backdrop, or of an empty sheet."""
        if not self.mesh.shapes:
            return backdrop_box(self) if self.backdrop else self.box_from_map_units(_EMPTY_EXTENT)
        margin = _GRAPH_MARGIN if self.is_graph else 0
        return self.box_from_map_units(self.mesh.extent).adjusted(-margin, -margin, margin, margin)

    @property
    def capitals(self) -> Collection[str]:
        return self.editable_map.capitals

    @property
    def bridges(self) -> list[Place]:
        return [link for link in sorted(self.editable_map.fords) if link not in self.editable_map.mesh.borders]

    def anchor(self, code: str) -> QPointF:
        """Return the spot around which a sector's label and tokens stand."""
        return self.from_map_units(self.editable_map.label_place(code))

    def area(self, code: str) -> QPainterPath:
        """Return a sector's area."""
        if code not in self._fills:
            self._fills[code] = area_path(self.mesh.shapes[code], self.factor)
        return self._fills[code]

    def edges(self, code: str) -> list[Edge]:
        """Return the lines that are drawn for a sector, beyond its plain outline."""
        return self._borders_of(code).edges

    def _borders_of(self, code: str) -> _Borders:
        if code not in self._borders:
            self._borders[code] = self._make_borders(code)
        return self._borders[code]

    def _make_borders(self, code: str) -> _Borders:
        sector = self.editable_map.sectors[code]
        if self.is_graph:
            return _Borders(edges=[Edge("sea" if sector.sea else "coast", self.area(code))], coasts=[])
        lines: list[tuple[EdgeKind, BaseGeometry]] = []
        coasts = []
        if rim := self.mesh.outer_edge(code):
            lines.append(("coast", rim))
        for link in self.mesh.links_of(code):
            first, second = link
            is_first = code == first  # a border between sectors of one kind belongs to the first
            neighbour = self.editable_map.sectors[second if is_first else first]
            line = self.mesh.borders[link]
            if neighbour.sea and not sector.sea:
                lines.append(("coast", line))
                coasts.append(line)
            elif is_first and sector.sea and neighbour.sea:
                lines.append(("sea", line))
            elif is_first and not sector.sea and sector.province != neighbour.province:
                lines.append(("province", line))
            if is_first and link in self.editable_map.barriers:
                lines.append(("barrier", line))
        return _Borders([Edge(kind, line_path(line, self.factor)) for kind, line in lines], coasts)

    def shallows(self, code: str) -> list[QPainterPath]:
        """Return the paler waters off a county's coast, the wider first. An inland county has none."""
        if code not in self._shallows:
            self._shallows[code] = self._make_shallows(code)
        return self._shallows[code]

    def _make_shallows(self, code: str) -> list[QPainterPath]:
        coasts = self._borders_of(code).coasts
        if not coasts:
            return []
        unit = min(self.county_size / COUNTY_SIZE, 1.5) / self.factor
        whole_coast = shapely.MultiLineString([line for coast in coasts for line in lines_of(coast)])
        smooth_coast = whole_coast.simplify(2 * unit, preserve_topology=False)
        waters: list[BaseGeometry] = [smooth_coast.buffer(width * unit, quad_segs=3) for width in _SHALLOWS_WIDTHS]
        widest = waters[0]
        near = self.mesh.sectors_in_box(widest.bounds)
        # They must not spill over the edge of the map.
        if any(rim and rim.intersects(widest) for rim in map(self.mesh.outer_edge, near)):
            mapped = join_pieces([self.mesh.shapes[other] for other in near])
            waters = [water.intersection(mapped) for water in waters]
        return [area_path(water, self.factor) for water in waters]

    def bridge(self, link: Place) -> QPainterPath:
        """Return the line of a link that has no border to show it: a ford, or any link of a graph."""
        if link not in self._bridges:
            self._bridges[link] = self._make_graph_link(link) if self.is_graph else self._make_ford(link)
        return self._bridges[link]

    def _make_graph_link(self, link: Place) -> QPainterPath:
        """Return a straight line from the edge of one disc to that of the other."""
        first, second = map(self.anchor, link)
        to_far_edge = max(0, QLineF(first, second).length() - _DISC_RADIUS)
        path = QPainterPath(_step_towards(second, first, to_far_edge))
        path.lineTo(_step_towards(first, second, to_far_edge))
        return path

    def _make_ford(self, link: Place) -> QPainterPath:
        """Return a curve across the narrowest water between two sectors, which runs a little way into each."""
        first, second = link
        narrows = shapely.shortest_line(self.mesh.shapes[first], self.mesh.shapes[second])
        first_shore, second_shore = map(self.from_map_units, points_of(narrows))
        inland = _FORD_INLAND * self.county_size
        path = QPainterPath(_step_towards(first_shore, self.anchor(first), inland))
        path.cubicTo(first_shore, second_shore, _step_towards(second_shore, self.anchor(second), inland))
        return path

    def band(self, counties: frozenset[str]) -> QPainterPath:
        """Return a strip along the inside of these counties' common frontier."""
        band = self._bands.get(counties)
        if band is None:
            if len(self._bands) > _MOST_BANDS_KEPT:
                self._bands.clear()
            band = self._make_band(counties)
            self._bands[counties] = band
        return band

    def _make_band(self, counties: frozenset[str]) -> QPainterPath:
        path = QPainterPath()
        unit = 1 / self.factor
        for piece in polygons_of(join_pieces([self.mesh.shapes[code] for code in sorted(counties)])):
            outer = piece.simplify(0.6 * unit, preserve_topology=False)
            inner = piece.simplify(1.2 * unit, preserve_topology=False).buffer(-_BAND_WIDTH * unit, quad_segs=3)
            # With the odd-even rule the inner outline cuts a hole in the outer one.
            path.addPath(area_path(outer, self.factor))
            path.addPath(area_path(inner, self.factor))
        return path

    def crossing(self, origin: str, to: str) -> QPointF:
        """Return the spot where a way from one sector to another crosses their border."""
        if (origin, to) not in self._crossings:
            self._crossings[origin, to] = self._find_crossing(origin, to)
        return self._crossings[origin, to]

    def _find_crossing(self, origin: str, to: str) -> QPointF:
        halfway = (self.anchor(origin) + self.anchor(to)) / 2
        shared = self.mesh.borders.get(border(origin, to))
        if shared is None:
            return halfway
        longest = max(lines_of(shared), key=lambda line: line.length, default=None)
        if not longest:
            return halfway
        share = shapely.line_locate_point(longest, shapely.Point(self.to_map_units(halfway)), normalized=True)
        away_from_corners = min(max(share, 0.25), 0.75)
        return self.from_map_units(points_of(longest.interpolate(away_from_corners, normalized=True))[0])

    def sea_way(self, origin: str, to: str) -> QPainterPath:
        """Return a line from one sea sector's anchor to another's, which keeps to the water."""
        if (origin, to) not in self._sea_ways:
            waters = join_pieces([self.mesh.shapes[origin], self.mesh.shapes[to]])
            start, end = (self.editable_map.label_place(code) for code in (origin, to))
            way = way_within(waters, start, end, clearance=_SEA_ROOM * self.county_size / self.factor)
            self._sea_ways[origin, to] = line_path(shapely.LineString(way), self.factor)
        return self._sea_ways[origin, to]

    def sector_at(self, spot: QPointF) -> str | None:
        return self.mesh.sector_at(self.to_map_units(spot))

    def sectors_in(self, window: QRectF) -> list[str]:
        """Return the sectors whose bounds meet the window."""
        return self.mesh.sectors_in_box(
            (*self.to_map_units(window.bottomLeft()), *self.to_map_units(window.topRight()))
        )


def _step_towards(start: QPointF, end: QPointF, distance: float) -> QPointF:
    """Return the spot at this distance from the start, but never beyond the end."""
    way = QLineF(start, end)
    return way.pointAt(min(1, distance / (way.length() or 1)))


def _redescribed_sectors(old: EditableMap, new: EditableMap) -> set[str]:
    """Return the sectors that an edit has changed in any way but their shape."""
    links = (old.fords ^ new.fords) | (old.barriers ^ new.barriers)
    return {
        *changed_entries(old.sectors, new.sectors),
        *changed_entries(old.labels, new.labels),
        *(old.capitals ^ new.capitals),
        *(code for link in links for code in link),
    }


def _province_colours(editable_map: EditableMap) -> dict[str, str]:
    return {key: province.colour for key, province in editable_map.provinces.items()}


def _without(table: dict[str, ValueT], codes: Iterable[str]) -> dict[str, ValueT]:
    table = table.copy()
    for code in codes:
        table.pop(code, None)
    return table


_DISC_ANGLES = [number * math.tau / _DISC_CORNERS for number in range(_DISC_CORNERS)]
_DISC = [(_DISC_RADIUS * math.cos(angle), _DISC_RADIUS * math.sin(angle)) for angle in _DISC_ANGLES]


def _discs(editable_map: EditableMap, earlier: MeshOutlines | None) -> Mesh:
    """Return a disc for each sector of a graph. One that has not moved is the very same object as before."""
    discs = {}
    for code, (x, y) in editable_map.labels.items():
        if earlier and earlier.is_graph and earlier.editable_map.labels.get(code) == (x, y):
            discs[code] = earlier.mesh.shapes[code]
        else:
            discs[code] = shapely.Polygon([(x + right, y + up) for right, up in _DISC])
    return Mesh(discs, borders={})


def cached_outlines(chart_of: Callable[[Board], MapGeometry]) -> OutlinesOf:
    """Return a function that gives the outlines of any of a campaign's maps, and makes each only once."""
    by_edition: dict[int, Outlines] = {}

    def outlines_of(board: Board) -> Outlines:
        if board.edition not in by_edition:
            by_edition[board.edition] = MeshOutlines(EditableMap.from_board(board, chart_of(board)))
        return by_edition[board.edition]

    return outlines_of
