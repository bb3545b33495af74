"""Decides which regions are neighbours, and fits those that overlap or do not quite meet into one mesh.

The shapes here are already scaled, so that a usual one is as large as a usual county.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.maps.model.geometry import COUNTY_SIZE
from voevoda.maps.model.shapes import fit_together, lines_of, pairs_within, valid_area

NEAR = 0.01 * COUNTY_SIZE  # outlines this close together were meant to be one

_SHORTEST_SHARED_LINE = 1e-3 * NEAR
_SHORTEST_RUN_ALONGSIDE = 4 * NEAR  # regions that only meet at a corner run alongside for less
_MOST_POINTS_EACH = 150  # on average; a finer map is simplified
_SNAPPING_DISTANCES = (NEAR / 2, NEAR / 20, -1)  # -1 leaves it to shapely, which takes a tiny one


def find_neighbours(shapes: Sequence[BaseGeometry], widest_gap: float) -> set[tuple[int, int]]:
    """Return the indexes of each two shapes that share a line, run closely side by side, or are within the gap."""
    candidates = pairs_within(shapes, NEAR)
    outlines = shapely.boundary(shapes)
    progress.report(0.3)
    shared_lines = shapely.intersection(
        outlines[[first for first, _second in candidates]], outlines[[second for _first, second in candidates]]
    )
    shared_lengths = shapely.length(shared_lines).tolist()
    neighbours = set(pairs_within(shapes, widest_gap)) if widest_gap else set()
    for done, (first, second) in enumerate(candidates):
        if shared_lengths[done] > _SHORTEST_SHARED_LINE or _run_side_by_side(shapes[first], shapes[second]):
            neighbours.add((first, second))
        progress.report(0.5 + 0.5 * done / len(candidates))
    return neighbours


def _run_side_by_side(first: BaseGeometry, second: BaseGeometry) -> bool:
    return min(_length_alongside(first, second), _length_alongside(second, first)) > _SHORTEST_RUN_ALONGSIDE


def _length_alongside(shape: BaseGeometry, other: BaseGeometry) -> float:
    """Return how much of a shape's outline is near the other shape."""
    # Widening a shape is slow, so the other is first clipped to the part that can matter, and simplified.
    west, south, east, north = shape.bounds
    margin = 2 * NEAR
    nearby_part = other.intersection(shapely.box(west - margin, south - margin, east + margin, north + margin))
    alongside = shape.boundary.intersection(nearby_part.simplify(NEAR / 20).buffer(NEAR, quad_segs=4))
    return sum(line.length for line in lines_of(alongside)) if alongside.length else 0


def fit_regions_together(shapes: Sequence[BaseGeometry], widest_gap: float) -> list[BaseGeometry]:
    """Return the shapes with no overlaps and no narrow gaps. One that others cover wholly comes back empty."""
    fitted = np.array(shapes, dtype=object)
    if widest_gap or not shapely.coverage_is_valid(fitted, gap_width=NEAR):
        progress.report(0.2)
        if widest_gap:
            shapes = _grow_across_gaps(shapes, widest_gap)
        fitted = np.array(_clean(shapes, widest_gap), dtype=object)
    progress.report(0.8)
    if shapely.get_num_coordinates(fitted).mean() > _MOST_POINTS_EACH:
        has_area = shapely.area(fitted) > 0
        simpler = shapely.coverage_simplify(fitted[has_area], 0.6 * NEAR)
        if fit_together(simpler):
            fitted[has_area] = simpler
    return list(fitted)


def _grow_across_gaps(shapes: Sequence[BaseGeometry], widest_gap: float) -> list[BaseGeometry]:
    """Give each region its half of the strips between it and the others. Coasts stay where they are."""
    reach = 0.55 * widest_gap  # a little over half, so that two regions surely meet
    whole = shapely.union_all(shapes)
    # Widening the whole and narrowing it again fills the strips, and changes nothing else.
    closed = whole.buffer(2 * reach, join_style="mitre").buffer(-2 * reach, join_style="mitre")
    strips = shapely.STRtree(shapely.get_parts(closed.difference(whole)))
    grown = []
    for shape in shapes:
        wider = shape.buffer(reach, join_style="mitre", mitre_limit=2)
        gains = shapely.intersection(strips.geometries[strips.query(wider, "intersects")], wider)
        grown.append(valid_area(shapely.union_all([shape, *gains])))
    return grown


def _clean(shapes: Sequence[BaseGeometry], widest_gap: float) -> list[BaseGeometry]:
    """Snap near points together, and give each overlap and each narrow gap to one region.

    Snapping can swallow a tiny region, so a finer snapping is then tried, and the best result is taken.
    """
    best: list[BaseGeometry] = []
    best_score = (False, -1)
    for snapping in _SNAPPING_DISTANCES:
        rough = shapely.coverage_clean(shapes, gap_width=max(3 * NEAR, 2 * widest_gap), snapping_distance=snapping)
        cleaned = [valid_area(shapely.union_all([shape])) for shape in rough]
        survivors = [shape for shape in cleaned if shape.area]
        is_valid = bool(shapely.coverage_is_valid(survivors))
        if is_valid and len(survivors) == len(shapes):
            return cleaned
        score = (is_valid, len(survivors))
        if score > best_score:
            best = cleaned
            best_score = score
    return best
