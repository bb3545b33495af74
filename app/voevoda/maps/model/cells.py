"""Gathers many small cells into sectors of a like size."""

from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.shapes import Points, pairs_within


def even_centres(points: Points, count: int, weights: Points | None = None) -> list[int]:
    """So many different ones of the points, spread evenly among them all (Lloyd's method)."""
    count = min(count, len(points))
    weights = np.ones(len(points)) if weights is None else weights
    chosen, distances = [], np.hypot(*(points - points.mean(axis=0)).T)
    if count > 300:
        chosen = np.random.default_rng(0).choice(len(points), count, replace=False).tolist()
    while len(chosen) < count:
        chosen.append(int(distances.argmax()))
        nearer = np.hypot(*(points - points[chosen[-1]]).T)
        distances = np.minimum(distances, nearer) if chosen[1:] else nearer
    centres = points[chosen]
    for _ in range(20):
        owners = KDTree(centres).query(points)[1]
        mass = np.bincount(owners, weights, count)[:, None]
        sums = np.stack([np.bincount(owners, weights * axis, count) for axis in points.T], axis=1)
        centres = np.divide(sums, mass, out=centres, where=mass > 0)
    found = dict.fromkeys(np.ravel(KDTree(points).query(centres)[1]).tolist())
    spare = (index for index in (*chosen, *range(len(points))) if index not in found)
    while len(found) < count:
        found[next(spare)] = None
    return list(found)


def shares(sizes: Sequence[float], count: int, most: Sequence[int]) -> list[int]:
    """Deal out a count by size. Each gets one while they last, the largest first."""
    dealt = np.zeros(len(sizes), dtype=int)
    for _ in range(min(count, sum(most))):
        claims = np.where(dealt < most, np.divide(sizes, np.maximum(dealt + 0.5 * (dealt > 0), 1e-9)), -1)
        dealt[claims.argmax()] += 1
    return [int(one) for one in dealt]


class Cells:
    def __init__(self, shapes: Sequence[BaseGeometry], links: Sequence[tuple[int, int]] | None = None) -> None:
        self.shapes = shapes
        self.places = shapely.get_coordinates(shapely.centroid(shapes))
        self.areas = shapely.area(shapes)
        self.graph: nx.Graph[int] = nx.Graph()
        self.graph.add_nodes_from(range(len(shapes)))
        for one, other in pairs_within(shapes) if links is None else links:
            self.graph.add_edge(one, other, weight=float(np.hypot(*(self.places[one] - self.places[other]))))

    def pieces(self, members: Sequence[int]) -> list[list[int]]:
        pieces = (sorted(piece) for piece in nx.connected_components(self.graph.subgraph(members)))
        return sorted(pieces, key=lambda piece: (-self.area(piece), piece[0]))

    def area(self, members: Sequence[int]) -> float:
        return float(self.areas[list(members)].sum())

    def groups(self, members: Sequence[int], count: int, least: float = 0) -> list[list[int]]:
        """So many groups, each in one piece. An islet of less than the least area joins the nearest group."""
        pieces = self.pieces(members)
        large = [piece for piece in pieces if self.area(piece) >= least] or pieces[:1]
        large = large if sum(map(len, large)) >= count else pieces
        counts = shares([self.area(piece) for piece in large], count, [len(piece) for piece in large])
        owners: dict[int, int] = {}
        for piece, share in zip(large, counts, strict=True):
            if share:
                centres = [piece[index] for index in even_centres(self.places[piece], share, self.areas[piece])]
                ways = nx.multi_source_dijkstra_path(self.graph.subgraph(piece).copy(), centres)
                owners |= {cell: way[0] for cell, way in ways.items()}
        for piece in pieces:
            if piece[0] not in owners:
                owners |= dict.fromkeys(piece, owners[self.nearest(piece, owners)])
        found: dict[int, list[int]] = {}
        for cell in sorted(owners):
            found.setdefault(owners[cell], []).append(cell)
        return list(found.values())

    def nearest(self, piece: Sequence[int], among: Mapping[int, object]) -> int:
        cells = list(among)
        return cells[int(np.hypot(*(self.places[cells] - self.places[list(piece)].mean(axis=0)).T).argmin())]
