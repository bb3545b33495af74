"""Finds winding lines that cut one piece of ground into connected parts of a like area.

The ground is covered with small, bent cells. Each part grows from a centre, from cell to cell, so it never reaches
across a bay. A part that comes out too small gets a head start in the next round.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.maps.generate.noise import Noise
from voevoda.maps.model.cells import even_centres
from voevoda.maps.model.shapes import Points, faces_between

Indexes = NDArray[np.intp]

_CELLS_IN_A_PART = 45
_FEWEST_CELLS = 600  # or the one border of two parts would be coarse
_MOST_CELLS = 9000
_MOST_PLACES_TRIED = 400_000  # in the box around the ground, which a thin shape hardly fills

# These are measured in cells.
_JITTER = 0.38
_SURROUND = 2.5  # there are cells this far beyond the ground, so that those at its edge are like the others
_STEP = 0.3  # between the points of a border
_BENDS = ((7.0, 0.22), (2.4, 0.06))  # the wavelength and the height of each
_RIPPLES = ((1.3, 0.055),)
_NARROW_GATE = 0.2  # two cells with less border than this are hardly joined
_OVERSHOOT = 1e-4

_SMOOTHING_PASSES = 6
_NARROW_GATE_COST = 4.0
_ROUGHNESS = 0.22  # of the going, which keeps the parts from being a honeycomb
_ROUNDS = 90
_ROUNDS_WITH_MOVING_CENTRES = 60
_HEAD_START_RATE = 0.12  # in a part's widths, for a part that has no area at all
_LIKE_ENOUGH = 0.15  # the share by which an area may differ from the mean


class _Cells(NamedTuple):
    """Small cells, and the straight stretches of border between them."""

    centres: Points
    areas: Points
    stretches: Points  # the two ends of each
    sides: Indexes  # the two cells of each


def cutting_lines(ground: Polygon, count: int, dice: np.random.Generator) -> list[BaseGeometry]:
    """Return lines that cut the ground into so many parts, or into fewer if it is too thin for that."""
    cell_count = min(max(count * _CELLS_IN_A_PART, _FEWEST_CELLS), _MOST_CELLS)
    cell_size = math.sqrt(max(ground.area / cell_count, ground.envelope.area / _MOST_PLACES_TRIED))
    cells = _cover_with_cells(ground, cell_size, dice)
    if count < 2 or len(cells.areas) < count:
        return []
    with progress.stage(0.6, 1):
        part_of = _share_out(cells, count, cell_size, dice)
    first_parts, second_parts = part_of[cells.sides].T
    lines = _joined_and_overshooting(cells.stretches[first_parts != second_parts], _OVERSHOOT * cell_size)
    return _softened(lines, ground, cell_size, dice)


def _cover_with_cells(ground: Polygon, size: float, dice: np.random.Generator) -> _Cells:
    surround = ground.simplify(size / 4).buffer(_SURROUND * size, quad_segs=2)
    west, south, east, north = surround.bounds
    xs, ys = np.meshgrid(np.arange(west, east, size), np.arange(south, north, size))
    xs[::2] += size / 2
    places = np.stack([xs.ravel(), ys.ravel()], axis=1)
    places += dice.uniform(-_JITTER, _JITTER, places.shape) * size
    places = places[shapely.contains_xy(surround, *places.T)]
    progress.report(0.05)

    edges = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(places), only_edges=True))
    shapely.prepare(surround)
    edges = edges[shapely.intersects(surround, edges)]
    progress.report(0.15)
    straight = shapely.segmentize(shapely.MultiLineString(list(edges)), _STEP * size)
    bent = shapely.transform(straight, _bender(_BENDS, size, dice))
    progress.report(0.25)
    faces = np.array(faces_between([bent, ground.boundary]), dtype=object)
    progress.report(0.5)
    inner_points = shapely.get_coordinates(shapely.point_on_surface(faces))
    is_inside = shapely.contains_xy(ground, *inner_points.T)
    return _Cells(inner_points[is_inside], shapely.area(faces[is_inside]), *_shared_stretches(faces[is_inside]))


def _bender(bends: Iterable[tuple[float, float]], size: float, dice: np.random.Generator) -> Callable[[Points], Points]:
    """Return a function that shifts points by noise, and rounds them to keep the map's file small.

    The shift depends only on the place, so lines that met still meet.
    """
    waves = [(Noise(dice, length * size), Noise(dice, length * size), height * size) for length, height in bends]
    decimals = 3 - math.floor(math.log10(size))

    def bend(points: Points) -> Points:
        for x_noise, y_noise, height in waves:
            points = points + np.stack([x_noise.at(points), y_noise.at(points)], axis=1) * height
        return points.round(decimals)

    return bend


def _shared_stretches(faces: NDArray[np.object_]) -> tuple[Points, Indexes]:
    """Return the ends of each edge that two of the faces have, and those two faces."""
    rings, face_of_ring = shapely.get_rings(faces, return_index=True)
    coordinates, ring_of_point = shapely.get_coordinates(rings, return_index=True)
    points = coordinates[:, 0] + 1j * coordinates[:, 1]  # as one number each, so that they can be sorted
    is_edge = ring_of_point[:-1] == ring_of_point[1:]
    ends = np.sort(np.stack([points[:-1], points[1:]], axis=1)[is_edge], axis=1)
    owners = face_of_ring[ring_of_point[:-1][is_edge]]
    order = np.lexsort((ends[:, 1], ends[:, 0]))
    ends = ends[order]
    owners = owners[order]
    twins = np.flatnonzero((ends[:-1] == ends[1:]).all(axis=1))
    stretches = np.stack([ends[twins].real, ends[twins].imag], axis=2)
    return stretches, np.stack([owners[twins], owners[twins + 1]], axis=1)


def _steps_between(cells: _Cells, size: float, part_width: float, dice: np.random.Generator) -> tuple[Indexes, Points]:
    """Return each pair of neighbouring cells, in both orders, and the cost of a step between them."""
    pairs, pair_of_stretch = np.unique(np.sort(cells.sides, axis=1), axis=0, return_inverse=True)
    gates = np.bincount(pair_of_stretch.ravel(), np.hypot(*(cells.stretches[:, 0] - cells.stretches[:, 1]).T))
    starts = cells.centres[pairs[:, 0]]
    ends = cells.centres[pairs[:, 1]]
    costs = np.hypot(*(ends - starts).T) * np.exp(_ROUGHNESS * Noise(dice, part_width).at((starts + ends) / 2))
    costs[gates < _NARROW_GATE * size] *= _NARROW_GATE_COST
    return np.concatenate([pairs, pairs[:, ::-1]]), np.concatenate([costs, costs])


def _share_out(cells: _Cells, count: int, size: float, dice: np.random.Generator) -> Indexes:
    """Return the part that each cell goes to."""
    mean_area = cells.areas.sum() / count
    width = math.sqrt(mean_area)
    steps, costs = _steps_between(cells, size, width, dice)
    # Only some cells are offered, or every try would begin from much the same centres.
    offered = dice.choice(len(cells.areas), min(len(cells.areas), 5 * count), replace=False)
    centres = offered[even_centres(cells.centres[offered], count, cells.areas[offered])]
    delays = np.zeros(count)
    best = np.zeros(len(cells.areas), dtype=np.intp)
    least_error = math.inf
    for round_number in progress.track(range(_ROUNDS)):
        part_of = _grow(steps, costs, centres, delays - delays.min() + size, len(cells.areas))
        shares = np.bincount(part_of, cells.areas, count) / mean_area
        error = max(shares.max() - 1, 1 / max(shares.min(), 1e-9) - 1)
        if error < least_error:
            best = part_of
            least_error = error
        if error < _LIKE_ENOUGH:
            break
        delays += _HEAD_START_RATE * width * np.clip(shares - 1, -1, 1)
        if round_number < _ROUNDS_WITH_MOVING_CENTRES:
            centres = _middle_cells(cells, part_of, centres)
        # A part that others have overrun begins again inside the largest.
        for lost in np.flatnonzero(shares == 0):
            centres[lost] = dice.choice(np.flatnonzero(part_of == shares.argmax()))
            delays[lost] = delays[shares.argmax()]
    return best


def _grow(steps: Indexes, costs: Points, centres: Indexes, delays: Points, cell_count: int) -> Indexes:
    """Return the part that reaches each cell first, if each sets out from its centre after its delay."""
    sources = cell_count + np.arange(len(centres))
    origins = np.concatenate([steps[:, 0], sources]).astype(np.int32)
    targets = np.concatenate([steps[:, 1], centres]).astype(np.int32)
    nodes = cell_count + len(centres)
    graph = csr_array((np.concatenate([costs, delays]), (origins, targets)), shape=(nodes, nodes))
    _distances, _previous, reached_from = dijkstra(graph, indices=sources, min_only=True, return_predecessors=True)
    # A crumb that rounding has left with no neighbour is reached by none, and no line runs beside it.
    return np.asarray(np.maximum(reached_from[:cell_count] - cell_count, 0), dtype=np.intp)


def _middle_cells(cells: _Cells, part_of: Indexes, centres: Indexes) -> Indexes:
    """Return each part's own cell that is nearest to its middle. A part with no cells keeps its centre."""
    areas = np.bincount(part_of, cells.areas)[part_of]
    middles = np.stack([np.bincount(part_of, cells.areas * axis)[part_of] / areas for axis in cells.centres.T], axis=1)
    order = np.lexsort((np.hypot(*(cells.centres - middles).T), part_of))
    parts, firsts = np.unique(part_of[order], return_index=True)
    moved = centres.copy()
    moved[parts] = order[firsts]
    return moved


def _joined_and_overshooting(stretches: Points, overshoot: float) -> list[BaseGeometry]:
    """Join stretches into lines. A loose end goes on a little, so that it surely crosses the ground's edge."""
    ends = np.concatenate([stretches, stretches[:, ::-1]])  # each is a point, and the one before it
    _points, firsts, uses = np.unique(ends[:, 0], axis=0, return_index=True, return_counts=True)
    loose = firsts[uses == 1]
    directions = ends[loose, 0] - ends[loose, 1]
    longer = stretches.copy()
    end_numbers, stretch_numbers = np.divmod(loose, len(stretches))
    longer[stretch_numbers, end_numbers] += directions * overshoot / np.hypot(*directions.T)[:, None]
    return list(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(longer))))


def _softened(lines: list[BaseGeometry], ground: Polygon, size: float, dice: np.random.Generator) -> list[BaseGeometry]:
    """Round off the cells' corners. A line stays as it is if it would leave the ground, or meet another."""
    ripple = _bender(_RIPPLES, size, dice)
    shapely.prepare(ground)
    soft_lines = []
    for line in lines:
        points = shapely.get_coordinates(line)
        # Two points stay put at either end, so that the line meets the edge or its fellows just as it did.
        for _pass in range(_SMOOTHING_PASSES):
            points[2:-2] = (points[1:-3] + 2 * points[2:-2] + points[3:-1]) / 4
        points[2:-2] = ripple(points[2:-2])
        soft = shapely.LineString(points)
        is_safe = len(points) > 4 and soft.is_simple and ground.contains(shapely.LineString(points[1:-1]))
        soft_lines.append(soft if is_safe else line)
    crossed = set(shapely.STRtree(soft_lines).query(soft_lines, "crosses")[0].tolist()) if lines else set()
    return [lines[index] if index in crossed else soft for index, soft in enumerate(soft_lines)]
