"""Small helpers over shapely."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.geometry import Extent, Point, Ring, Shape

Points = NDArray[np.float64]


def to_geometry(shape: Shape) -> BaseGeometry:
    return MultiPolygon([Polygon(np.array(rings[0]), rings[1:]) for rings in shape])


def polygons_of(geometry: BaseGeometry) -> list[Polygon]:
    if isinstance(geometry, Polygon):
        return [] if geometry.is_empty else [geometry]
    return [polygon for part in getattr(geometry, "geoms", ()) for polygon in polygons_of(part)]


def lines_of(geometry: BaseGeometry) -> list[LineString]:
    """Its lines, joined end to end. An area gives its outline."""
    if geometry.geom_type == "GeometryCollection":
        parts = shapely.get_parts(shapely.get_parts(geometry))
        geometry = shapely.GeometryCollection([part for part in parts if part.length])
    return list(shapely.get_parts(shapely.line_merge(geometry)))


def to_shape(geometry: BaseGeometry) -> Shape:
    return [[points_of(ring) for ring in (one.exterior, *one.interiors)] for one in polygons_of(geometry)]


def points_of(line: BaseGeometry) -> Ring:
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def mended(geometry: BaseGeometry) -> BaseGeometry:
    """The area that it encloses, however its rings cross. It may be empty."""
    if not geometry.is_valid:
        geometry = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
    return geometry if isinstance(geometry, Polygon | MultiPolygon) else shapely.union_all(polygons_of(geometry))


def joined(pieces: Sequence[BaseGeometry]) -> BaseGeometry:
    """The union of pieces of one mesh, with every point of their outer borders kept."""
    if len(pieces) == 1:
        return pieces[0]
    try:
        whole = shapely.coverage_union_all(list(pieces))
    except shapely.errors.GEOSException:
        return shapely.union_all(list(pieces))
    return whole if whole.is_valid else shapely.union_all(list(pieces))


def largest(geometry: BaseGeometry) -> Polygon:
    return max(polygons_of(geometry), key=lambda polygon: polygon.area)


def label_point(geometry: BaseGeometry) -> Point:
    """The point of the largest piece that is furthest from its edges."""
    piece = largest(geometry)
    return points_of(shapely.maximum_inscribed_circle(piece, piece.area**0.5 / 50))[0]


def spot_in(geometry: BaseGeometry) -> Point:
    return points_of(geometry.representative_point())[0]


def usual_size(shapes: Iterable[BaseGeometry]) -> float:
    """The square root of the median area. numpy's own median is slow to load."""
    areas = sorted(shapely.area(list(shapes)).tolist())
    return math.sqrt(sum(areas[(len(areas) - 1) // 2 : len(areas) // 2 + 1]) / (2 - len(areas) % 2))


def extent_of(shapes: Iterable[BaseGeometry]) -> Extent:
    west, south, east, north = shapely.total_bounds(list(shapes)).tolist()
    return west, south, east, north


def thickness(geometry: BaseGeometry) -> float:
    """A strip's width, or a disc's radius."""
    return 2 * geometry.area / geometry.length


def pairs_within(shapes: Sequence[BaseGeometry], distance: float = 0) -> list[tuple[int, int]]:
    """The places in the list of those that meet, or come this close."""
    tree = shapely.STRtree(shapes)
    found = tree.query(shapes, "dwithin", distance) if distance else tree.query(shapes, "intersects")
    return [(one, other) for one, other in found.T.tolist() if one < other]


def warped(shapes: Sequence[BaseGeometry], move: Callable[[Points], Points]) -> list[BaseGeometry] | None:
    """A mesh with its points moved, and rounded to keep its file small. None if that would break it."""
    moved = shapely.transform(list(shapes), move)
    for digits in (2, 5):
        rounded = shapely.set_coordinates(moved.copy(), shapely.get_coordinates(moved).round(digits))
        if shapely.is_valid(rounded).all() and shapely.coverage_is_valid(rounded):
            return list(shapely.remove_repeated_points(rounded))
    return None
