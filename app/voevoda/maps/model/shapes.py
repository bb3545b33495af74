"""Small helpers over shapely."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry

from voevoda.maps.model.geometry import Extent, Point, Ring, Shape

Points = NDArray[np.float64]  # a row for each point

_LABEL_PRECISION = 50  # a label's place is found to within one such part of its sector's size
_DECIMALS_TO_TRY = (2, 5)


def to_geometry(shape: Shape) -> BaseGeometry:
    """Turn plain rings into shapely's geometry."""
    return MultiPolygon([Polygon(np.array(outer), holes) for outer, *holes in shape])


def to_shape(geometry: BaseGeometry) -> Shape:
    """Turn shapely's geometry into plain rings."""
    return [[points_of(ring) for ring in (polygon.exterior, *polygon.interiors)] for polygon in polygons_of(geometry)]


def polygons_of(geometry: BaseGeometry) -> list[Polygon]:
    """Return all the polygons in a geometry, however deeply they are nested."""
    if isinstance(geometry, Polygon):
        return [] if geometry.is_empty else [geometry]
    if isinstance(geometry, BaseMultipartGeometry):
        return [polygon for part in geometry.geoms for polygon in polygons_of(part)]
    return []


def lines_of(geometry: BaseGeometry) -> list[LineString]:
    """Return the lines of a geometry, joined end to end. An area gives its outline."""
    if geometry.geom_type == "GeometryCollection":
        parts = shapely.get_parts(shapely.get_parts(geometry))
        geometry = shapely.GeometryCollection([part for part in parts if part.length])
    return list(shapely.get_parts(shapely.line_merge(geometry)))


def points_of(line: BaseGeometry) -> Ring:
    """Return the points of a geometry as plain pairs."""
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def valid_area(geometry: BaseGeometry) -> BaseGeometry:
    """Return the area that a geometry encloses, however its rings cross. It may be empty."""
    if not geometry.is_valid:
        geometry = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
    if isinstance(geometry, Polygon | MultiPolygon):
        return geometry
    return shapely.union_all(polygons_of(geometry))


def join_pieces(pieces: Sequence[BaseGeometry]) -> BaseGeometry:
    """Return the union of pieces of one mesh, with every point of their outer borders kept."""
    if len(pieces) == 1:
        return pieces[0]
    try:
        whole = shapely.coverage_union_all(list(pieces))
    except shapely.errors.GEOSException:
        return shapely.union_all(list(pieces))
    return whole if whole.is_valid else shapely.union_all(list(pieces))


def faces_between(lines: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Return the areas that the lines shut in."""
    # The union cuts the lines wherever they cross, without which `polygonize` would not see the crossings.
    edges = shapely.get_parts(shapely.union_all(lines))
    return list(shapely.get_parts(shapely.polygonize(edges)))


def fit_together(shapes: Sequence[BaseGeometry] | NDArray[np.object_]) -> bool:
    """Return whether the shapes are valid, do not overlap, and meet point for point."""
    return bool(shapely.is_valid(shapes).all() and shapely.coverage_is_valid(shapes))


def largest_polygon(geometry: BaseGeometry) -> Polygon:
    """Return the polygon of a geometry that has the most area."""
    return max(polygons_of(geometry), key=lambda polygon: polygon.area)


def label_point(geometry: BaseGeometry) -> Point:
    """Return the point of the largest polygon that is furthest from its edges."""
    polygon = largest_polygon(geometry)
    radius = shapely.maximum_inscribed_circle(polygon, polygon.area**0.5 / _LABEL_PRECISION)
    return points_of(radius)[0]  # the radius is a line that begins at the circle's centre


def point_inside(geometry: BaseGeometry) -> Point:
    """Return some point that surely lies inside a geometry."""
    return points_of(geometry.representative_point())[0]


def lies_in(piece: BaseGeometry, area: BaseGeometry) -> bool:
    """Return whether a piece lies in an area, given that it is either wholly inside or wholly outside.

    One inner point is tested, because after a cut the two outlines may differ by a rounding error.
    """
    return bool(area.contains(shapely.Point(point_inside(piece))))


def middle_of(geometry: BaseGeometry) -> Point:
    """Return a point inside an area, or the most central point of a line."""
    if geometry.area:
        return point_inside(geometry)
    points = shapely.get_coordinates(geometry)
    x, y = points[index_of_most_central(points)].tolist()
    return x, y


def distances_to(points: Points, target: Points | Point) -> Points:
    """Return how far each of the points is from the target."""
    distances: Points = np.hypot(*(points - target).T)
    return distances


def index_of_most_central(points: Points) -> int:
    """Return the index of the point that is nearest to the mean of them all."""
    return int(distances_to(points, points.mean(axis=0)).argmin())


def usual_size(shapes: Iterable[BaseGeometry]) -> float:
    """Return the square root of the shapes' median area."""
    # numpy's own median is slow to load.
    areas = sorted(shapely.area(list(shapes)).tolist())
    middle_areas = areas[(len(areas) - 1) // 2 : len(areas) // 2 + 1]
    how_many = 1 if len(areas) % 2 else 2
    return math.sqrt(sum(middle_areas) / how_many)


def extent_of(shapes: Iterable[BaseGeometry]) -> Extent:
    """Return the smallest upright box around all the shapes."""
    west, south, east, north = shapely.total_bounds(list(shapes)).tolist()
    return west, south, east, north


def thickness(geometry: BaseGeometry) -> float:
    """Return a measure of how thick an area is: for a strip it is the width, and for a disc the radius."""
    return 2 * geometry.area / geometry.length


def pairs_within(shapes: Sequence[BaseGeometry], distance: float = 0) -> list[tuple[int, int]]:
    """Return the indexes of each two shapes that meet, or that come this close. The smaller index is first."""
    tree = shapely.STRtree(shapes)
    hits = tree.query(shapes, "dwithin", distance) if distance else tree.query(shapes, "intersects")
    return [(first, second) for first, second in hits.T.tolist() if first < second]


def warped(shapes: Sequence[BaseGeometry], move: Callable[[Points], Points]) -> list[BaseGeometry] | None:
    """Return a mesh with its points moved, and rounded to keep its file small, or None if that would break it."""
    moved = shapely.transform(list(shapes), move)
    for decimals in _DECIMALS_TO_TRY:
        candidate = shapely.set_coordinates(moved.copy(), shapely.get_coordinates(moved).round(decimals))
        if fit_together(candidate):
            return list(shapely.remove_repeated_points(candidate))
    return None


def rounded(shapes: list[BaseGeometry]) -> list[BaseGeometry]:
    """Return a mesh with its points rounded to keep its file small, or as it is if that would break it."""
    return warped(shapes, lambda points: points) or shapes
