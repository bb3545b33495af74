"""Gathers many small cells into sectors of a like size. A cell is known by its index."""

from collections.abc import Iterable, Sequence

import networkx as nx
import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.shapes import Points, distances_to, pairs_within

_LLOYD_ROUNDS = 20
_MOST_FAR_FLUNG_SEEDS = 300  # each costs a pass over all the points, so more than this are drawn at random


def even_centres(points: Points, count: int, weights: Points | None = None) -> list[int]:
    """Return the indexes of so many different points, spread evenly among them all.

    This is Lloyd's method: each centre moves, again and again, to the middle of the points that are nearest to it.
    """
    count = min(count, len(points))
    if weights is None:
        weights = np.ones(len(points))
    seeds = _choose_seeds(points, count)
    centres = points[seeds]
    for _ in range(_LLOYD_ROUNDS):
        _distances, nearest_centre = KDTree(centres).query(points)
        mass = np.bincount(nearest_centre, weights, count)[:, None]
        sums = np.stack([np.bincount(nearest_centre, weights * axis, count) for axis in points.T], axis=1)
        centres = np.divide(sums, mass, out=centres, where=mass > 0)  # a centre with no points stays put

    _distances, nearest_point = KDTree(points).query(centres)
    chosen = dict.fromkeys(np.ravel(nearest_point).tolist())
    # Two centres may be nearest to the same point, and then other points make up the number.
    spares = (index for index in (*seeds, *range(len(points))) if index not in chosen)
    while len(chosen) < count:
        chosen[next(spares)] = None
    return list(chosen)


def _choose_seeds(points: Points, count: int) -> list[int]:
    """Return the points from which the centres start: an outermost one, and then always the furthest from those."""
    if count > _MOST_FAR_FLUNG_SEEDS:
        return list(np.random.default_rng(0).choice(len(points), count, replace=False).tolist())
    seeds: list[int] = []
    distances = distances_to(points, points.mean(axis=0))
    while len(seeds) < count:
        seed = int(distances.argmax())
        to_seed = distances_to(points, points[seed])
        distances = np.minimum(distances, to_seed) if seeds else to_seed
        seeds.append(seed)
    return seeds


def apportion(count: int, sizes: Sequence[float], limits: Sequence[int]) -> list[int]:
    """Deal out a count in proportion to the sizes, and give none more than its limit.

    Each gets one while they last, the largest first. The rest go by Sainte-Laguë's method, as seats do to parties.
    """
    dealt = np.zeros(len(sizes), dtype=int)
    for _ in range(min(count, sum(limits))):
        divisors = np.where(dealt > 0, dealt + 0.5, 1e-9)
        claims = np.where(dealt < limits, np.divide(sizes, divisors), -1)
        dealt[claims.argmax()] += 1
    return [int(share) for share in dealt]


class CellGraph:
    """Small shapes, with a graph of which of them touch."""

    def __init__(self, shapes: Sequence[BaseGeometry], links: Sequence[tuple[int, int]] | None = None) -> None:
        """Find the links from the shapes, unless they are given."""
        self.centres = shapely.get_coordinates(shapely.centroid(shapes))
        self.areas = shapely.area(shapes)
        self.graph: nx.Graph[int] = nx.Graph()
        self.graph.add_nodes_from(range(len(shapes)))
        if links is None:
            links = pairs_within(shapes)
        for first, second in links:
            distance = float(np.hypot(*(self.centres[first] - self.centres[second])))
            self.graph.add_edge(first, second, weight=distance)

    def pieces(self, cells: Sequence[int]) -> list[list[int]]:
        """Return the connected pieces that these cells form, the largest first."""
        pieces = (sorted(piece) for piece in nx.connected_components(self.graph.subgraph(cells)))
        return sorted(pieces, key=lambda piece: (-self.area(piece), piece[0]))

    def area(self, cells: Sequence[int]) -> float:
        """Return the area of these cells together."""
        return float(self.areas[list(cells)].sum())

    def divide(self, cells: Sequence[int], count: int, least_area: float = 0) -> list[list[int]]:
        """Divide the cells into so many connected groups of a like area.

        An islet of less than the least area joins the nearest group, as does any piece for which no group is left.
        """
        pieces = self.pieces(cells)
        large_pieces = [piece for piece in pieces if self.area(piece) >= least_area] or pieces[:1]
        if sum(map(len, large_pieces)) < count:
            large_pieces = pieces
        shares = apportion(
            count,
            sizes=[self.area(piece) for piece in large_pieces],
            limits=[len(piece) for piece in large_pieces],
        )
        centre_of: dict[int, int] = {}  # for each cell, the cell at the centre of its group
        for piece, share in zip(large_pieces, shares, strict=True):
            if share:
                centre_of |= self._assign_to_centres(piece, share)
        for piece in pieces:
            if piece[0] not in centre_of:
                nearest = self.nearest(piece, among=centre_of)
                centre_of |= dict.fromkeys(piece, centre_of[nearest])

        groups: dict[int, list[int]] = {}
        for cell in sorted(centre_of):
            groups.setdefault(centre_of[cell], []).append(cell)
        return list(groups.values())

    def _assign_to_centres(self, piece: list[int], count: int) -> dict[int, int]:
        """Choose so many centres in a piece, and return the nearest of them for each cell.

        Distance is measured along the graph, so that no group reaches across a bay.
        """
        centres = [piece[index] for index in even_centres(self.centres[piece], count, self.areas[piece])]
        paths = nx.multi_source_dijkstra_path(self.graph.subgraph(piece).copy(), centres)
        return {cell: path[0] for cell, path in paths.items()}

    def nearest(self, piece: Sequence[int], among: Iterable[int]) -> int:
        """Return the cell, of those given, that is nearest to the middle of a piece."""
        candidates = list(among)
        middle = self.centres[list(piece)].mean(axis=0)
        return candidates[int(distances_to(self.centres[candidates], middle).argmin())]
