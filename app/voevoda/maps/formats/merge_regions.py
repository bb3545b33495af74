"""Knits regions that overlap or do not quite meet into one mesh, and decides which of them are neighbours."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.maps.formats.regions import Region
from voevoda.maps.model.geometry import COUNTY_SIZE
from voevoda.maps.model.shapes import lines_of, mended, pairs_within

Pair = tuple[int, int]

NEAR = 0.01 * COUNTY_SIZE

_MOST_POINTS_EACH = 150  # on average; a finer map is simplified


def hosts_of(shapes: Sequence[BaseGeometry], ignored: Container[int] = ()) -> dict[int, int]:
    """For each shape that lies mostly on a larger one, the smallest such."""
    hosts: dict[int, int] = {}
    areas = shapely.area(shapes).tolist()
    for small, large in shapely.STRtree(shapes).query(shapely.point_on_surface(shapes), "intersects").T.tolist():
        is_smaller = (areas[small], -small) < (areas[large], -large) and small not in ignored and large not in ignored
        if is_smaller and shapes[small].intersection(shapes[large]).area > 0.7 * areas[small]:
            hosts[small] = min(large, hosts.get(small, large), key=lambda number: areas[number])
    return hosts


def cut_out(regions: Sequence[Region], hosts: Mapping[int, int]) -> None:
    """An enclave makes a hole in its host. A twin, or an outline around its own regions, is left empty."""
    shapes, guests = [region.shape for region in regions], defaultdict(list)
    for small, large in hosts.items():
        if shapes[small].area > 0.9 * shapes[large].area:
            regions[small].shape = shapely.Polygon()
        else:
            guests[large].append(shapes[small])
    for large, own in guests.items():
        rest = mended(regions[large].shape.difference(shapely.union_all(own)))
        regions[large].shape = rest if rest.area >= 0.03 * shapes[large].area else shapely.Polygon()


def neighbours(shapes: Sequence[BaseGeometry], apart: float) -> set[Pair]:
    """Those that share a line, run side by side for four times as far as they are apart, or are within `apart`."""
    pairs = pairs_within(shapes, NEAR)
    outlines = shapely.boundary(shapes)
    progress.report(0.3)
    common = shapely.intersection(outlines[[one for one, _ in pairs]], outlines[[other for _, other in pairs]])
    found = set(pairs_within(shapes, apart)) if apart else set()
    for number, (pair, length) in enumerate(zip(pairs, shapely.length(common).tolist(), strict=True)):
        one, other = pair
        if (
            length > 1e-3 * NEAR
            or min(_beside(shapes[one], shapes[other]), _beside(shapes[other], shapes[one])) > 4 * NEAR
        ):
            found.add(pair)
        progress.report(0.5 + 0.5 * number / len(pairs))
    return found


def _beside(one: BaseGeometry, other: BaseGeometry) -> float:
    """How far the one's outline runs along the other."""
    west, south, east, north = one.bounds
    near = other.intersection(shapely.box(west - 2 * NEAR, south - 2 * NEAR, east + 2 * NEAR, north + 2 * NEAR))
    line = one.boundary.intersection(near.simplify(NEAR / 20).buffer(NEAR, quad_segs=4))
    return sum(part.length for part in lines_of(line)) if line.length else 0


def knit(shapes: Sequence[BaseGeometry], apart: float) -> list[BaseGeometry]:
    """A region that others cover wholly comes back empty."""
    knitted = np.array(shapes, dtype=object)
    if not shapely.coverage_is_valid(knitted, gap_width=max(NEAR, apart)) or apart:
        progress.report(0.2)
        knitted = np.array(_cleaned(_grown(shapes, apart) if apart else shapes, apart), dtype=object)
    progress.report(0.8)
    solid = shapely.area(knitted) > 0
    if shapely.get_num_coordinates(knitted).mean() > _MOST_POINTS_EACH:
        simpler = shapely.coverage_simplify(knitted[solid], 0.6 * NEAR)
        if shapely.is_valid(simpler).all() and shapely.coverage_is_valid(simpler):
            knitted[solid] = simpler
    return list(knitted)


def _grown(shapes: Sequence[BaseGeometry], apart: float) -> list[BaseGeometry]:
    """Each region takes its half of the strips between it and the others. Coasts stay where they are."""
    half = 0.55 * apart
    whole = shapely.union_all(shapes)
    strips = whole.buffer(2 * half, join_style="mitre").buffer(-2 * half, join_style="mitre").difference(whole)
    pieces = shapely.STRtree(shapely.get_parts(strips))
    grown = []
    for shape in shapes:
        wider = shape.buffer(half, join_style="mitre", mitre_limit=2)
        near = shapely.intersection(pieces.geometries[pieces.query(wider, "intersects")], wider)
        grown.append(mended(shapely.union_all([shape, *near])))
    return grown


def _cleaned(shapes: Sequence[BaseGeometry], apart: float) -> list[BaseGeometry]:
    """Snapping can swallow a tiny region, so a finer one is then tried."""
    attempts = []
    for snapping in (NEAR / 2, NEAR / 20, -1):
        rough = shapely.coverage_clean(shapes, gap_width=max(3 * NEAR, 2 * apart), snapping_distance=snapping)
        cleaned = [mended(shapely.union_all([shape])) for shape in rough]
        kept = [shape for shape in cleaned if shape.area]
        attempts.append((bool(shapely.coverage_is_valid(kept)), len(kept), cleaned))
        if attempts[-1][:2] == (True, len(shapes)):
            break
    return max(attempts, key=lambda attempt: attempt[:2])[2]
