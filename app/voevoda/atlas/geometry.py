"""What follows from the sectors' shapes."""

from collections.abc import Mapping

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from voevoda.atlas.chart import Point, Ring, Shape
from voevoda.game.board import Place, border


def to_geometry(shape: Shape) -> BaseGeometry:
    return MultiPolygon([Polygon(rings[0], rings[1:]) for rings in shape])


def polygons_of(geometry: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def to_shape(geometry: BaseGeometry) -> Shape:
    return [[points_of(ring) for ring in (one.exterior, *one.interiors)] for one in polygons_of(geometry)]


def points_of(line: BaseGeometry) -> Ring:
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def shared_borders(geometries: Mapping[str, BaseGeometry]) -> dict[Place, BaseGeometry]:
    """What each pair of neighbours has in common. Touching at a corner makes no border (M1)."""
    codes, shapes = list(geometries), list(geometries.values())
    ones, others = shapely.STRtree(shapes).query(shapes, predicate="intersects").tolist()
    pairs = [(one, other) for one, other in zip(ones, others, strict=True) if one < other]
    common = shapely.intersection([shapes[one] for one, _ in pairs], [shapes[other] for _, other in pairs])
    return {border(codes[a], codes[b]): line for (a, b), line in zip(pairs, common, strict=True) if line.length > 0}


def label_point(geometry: BaseGeometry) -> Point:
    """The point of the largest piece that is furthest from its edges."""
    largest = max(polygons_of(geometry), key=lambda polygon: polygon.area)
    point = polylabel(largest, tolerance=largest.area**0.5 / 50)
    return point.x, point.y
