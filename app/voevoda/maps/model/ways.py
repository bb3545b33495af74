"""Finds a way across a sector that does not leave it, as a ship's must go round a cape."""

import heapq
import math

import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.geometry import Point
from voevoda.maps.model.shapes import points_of

_MOST_CORNERS = 80  # the search takes their number squared
_CLEARANCES = (1.0, 0.4, 0.12)  # shares of the wished one, for ever narrower waters


def way_within(shape: BaseGeometry, start: Point, end: Point, clearance: float) -> list[Point]:
    """Return a short way between two points of a shape, whose turns keep clear of its edge. Failing that, a line."""
    allowed = shape.buffer(clearance / 20, quad_segs=1)  # an end may lie on the very edge
    shapely.prepare(allowed)
    if allowed.covers(shapely.LineString([start, end])):
        return [start, end]
    for share in _CLEARANCES:
        corners = _corners_of(shape, share * clearance)
        if way := _shortest_way(allowed, [start, end, *corners]):
            return way
    return [start, end]


def _corners_of(shape: BaseGeometry, clearance: float) -> list[Point]:
    inner = shape.buffer(-clearance, quad_segs=2)
    tolerance = clearance / 2
    while True:
        simple = inner.simplify(tolerance, preserve_topology=False)
        if shapely.get_num_coordinates(simple) <= _MOST_CORNERS:
            return points_of(simple)
        tolerance *= 1.5


def _shortest_way(allowed: BaseGeometry, points: list[Point]) -> list[Point]:
    """Return the shortest way from the first point to the second, by straight lines between any of them."""
    goal = points[1]
    reached: set[Point] = set()
    queue: list[tuple[float, float, list[Point]]] = [(0.0, 0.0, [points[0]])]
    while queue:
        _estimate, length, way = heapq.heappop(queue)
        here = way[-1]
        if here == goal:
            return way
        if here in reached:
            continue
        reached.add(here)
        others = [point for point in points if point not in reached]
        is_open = shapely.covers(allowed, shapely.linestrings([[here, point] for point in others]))
        for point, is_line_open in zip(others, is_open, strict=True):
            if is_line_open:
                so_far = length + math.dist(here, point)
                heapq.heappush(queue, (so_far + math.dist(point, goal), so_far, [*way, point]))
    return []
