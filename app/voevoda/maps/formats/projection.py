"""Lays longitude and latitude flat.

First the degrees are only narrowed, which keeps straight borders straight while the regions are fitted together.
A large map away from the equator is afterwards bent, to look as it does in an atlas.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
import shapely

from voevoda.maps.model.shapes import Points, valid_area

Polygons = Sequence[Sequence[Points]]  # each an outer ring, and then its holes

_LARGEST_DEGREES = (360.001, 90.001)  # of longitude and of latitude, with room for rounding
_WHOLE_TURN = 359.99  # degrees, with room for rounding
_LONGEST_LIKELY_EDGE = 270  # degrees; a longer step is more likely a short one across 180°


def is_lonlat(polygons: Polygons, known: bool | None) -> bool:
    """Return whether the coordinates are degrees: as is known from the master or the file, or else as they look."""
    points = np.concatenate([rings[0] for rings in polygons])
    if (abs(points) > _LARGEST_DEGREES).any():
        return False
    if known is not None:
        return known
    if abs(points[:, 0]).max() == 180:
        return True
    # A drawing on squared paper has whole numbers, or begins at nought.
    has_fractions = (points != points.round()).any()
    begins_at_origin = not points.min(axis=0).any()
    return bool(has_fractions) and not begins_at_origin


def flatten_in_place(polygons: Polygons, lines: Sequence[Points]) -> tuple[float, float]:
    """Cut the globe where there is no land, and narrow the degrees of longitude. Return the south and the north."""
    longest_edge = _WHOLE_TURN if _has_long_edges(polygons) else 180
    for rings in polygons:
        for ring in rings:
            _unwrap_in_place(ring[:, 0], longest_edge)
            # A hole must be on the same turn of the globe as its outer ring.
            ring[:, 0] += 360 * round((rings[0][:, 0].mean() - ring[:, 0].mean()) / 360)
    west_edge = _west_edge(polygons)
    latitudes = np.concatenate([rings[0][:, 1] for rings in polygons])
    south = float(latitudes.min())
    north = float(latitudes.max())
    for rings in polygons:
        shift = 360 if rings[0][:, 0].min() < west_edge else 0
        for ring in rings:
            ring[:, 0] = (ring[:, 0] + shift) * _narrowing(south, north)
    for line in lines:
        line[:, 0] = (line[:, 0] + 360 * (line[:, 0] < west_edge)) * _narrowing(south, north)
    return south, north


def _has_long_edges(polygons: Polygons) -> bool:
    """Return whether a file's steps of over 180° are edges as long as that, and not short ones across 180°.

    The better reading is the one in which the rings do not cross themselves, and touch more of the other rings.
    """
    outer_rings = [rings[0] for rings in polygons]
    steps = [abs(np.diff(ring[:, 0])) for ring in outer_rings]
    longest_steps = [step[step < _WHOLE_TURN].max(initial=0) for step in steps]
    doubtful = [ring for ring, step in zip(outer_rings, longest_steps, strict=True) if step > 180]
    if not doubtful:
        return False
    as_written = [shapely.Polygon(ring) for ring in doubtful]
    if not shapely.is_valid(as_written).all():
        return False

    across = []
    for ring in map(np.copy, doubtful):
        _unwrap_in_place(ring[:, 0], 180)
        across += [valid_area(shapely.Polygon(ring + np.array([turn, 0]))) for turn in (-360, 0, 360)]
    plain = [ring for ring, step in zip(outer_rings, longest_steps, strict=True) if step <= 180]
    others = shapely.STRtree([valid_area(shapely.Polygon(ring)) for ring in plain])
    lead = others.query(as_written, "touches").size - others.query(across, "touches").size
    return lead > 0 if lead else bool(max(longest_steps) < _LONGEST_LIKELY_EDGE)


def _unwrap_in_place(longitudes: Points, longest_edge: float) -> None:
    """Let a ring's longitudes run on past 180° where it crosses that line, unless it truly goes round the globe."""
    steps = np.diff(longitudes)
    # A step from 180° right to -180° is first taken for a crossing, and then for an edge along the whole map.
    for longest_crossing in (360.01, _WHOLE_TURN):
        is_crossing = (abs(steps) > longest_edge) & (abs(steps) < longest_crossing)
        turns = np.cumsum(np.where(is_crossing, -np.sign(steps), 0))
        comes_back = turns[-1] == 0
        if comes_back and np.ptp(longitudes[1:] + 360 * turns) > 1e-6:
            longitudes[1:] += 360 * turns
            return


def _west_edge(polygons: Polygons) -> float:
    """Return the longitude at which land begins again after the widest stretch that has none.

    It is minus infinity if that stretch is already the one between the map's two ends.
    """
    spans = sorted((rings[0][:, 0].min(), rings[0][:, 0].max()) for rings in polygons)
    first_west, covered_to = spans[0]
    widest_gap = first_west + 360 - max(east for _west, east in spans)
    edge = -math.inf
    for west, east in spans:
        if west > covered_to and west - covered_to >= widest_gap:
            widest_gap = west - covered_to
            edge = west
        covered_to = max(covered_to, east)
    return edge


def _narrowing(south: float, north: float) -> float:
    """Return how long a degree of longitude is in the middle of the map, against a degree of latitude."""
    return max(0.05, math.cos(math.radians((south + north) / 2)))


def conic_projection(south: float, north: float, width: float, height: float) -> Callable[[Points], Points] | None:
    """Return Albers's equal-area projection for a flattened map of this size, whose corner is at the origin.

    It is None where it would not help: for a small map, one of most of the globe, or one near the equator.
    """
    degree_length = height / (north - south)  # of latitude
    degrees_wide = width / degree_length / _narrowing(south, north)
    middle_latitude = (south + north) / 2
    if north - south < 8 or degrees_wide > 200 or abs(middle_latitude) < 20:
        return None
    # The scale is true along two parallels, which by custom lie a sixth of the way in from each edge.
    low, high = (math.radians(south + share * (north - south)) for share in (1 / 6, 5 / 6))
    cone_constant = (math.sin(low) + math.sin(high)) / 2

    def project(points: Points) -> Points:
        angle = cone_constant * np.radians((points[:, 0] / width - 0.5) * degrees_wide)
        latitude = np.radians(south + points[:, 1] / degree_length)
        radius = np.sqrt(math.cos(low) ** 2 + 2 * cone_constant * (math.sin(low) - np.sin(latitude))) / cone_constant
        globe_radius = math.degrees(degree_length)
        return np.stack([radius * np.sin(angle), -radius * np.cos(angle)], axis=1) * globe_radius

    return project
