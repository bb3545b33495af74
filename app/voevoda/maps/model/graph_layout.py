"""Finds places for the sectors of a map that is only a graph. Linked sectors end up about 1 apart."""

import math

import networkx as nx
import numpy as np

from voevoda.base.codes import in_code_order
from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import Point
from voevoda.maps.model.shapes import Points

_PIVOTS = 40
_LARGEST_REFINED = 400  # refining costs the square of a piece's size
_GAP = 1.3


def lay_out(board: Board) -> dict[str, Point]:
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(in_code_order(board.sectors))
    graph.add_edges_from((one, other) for one, other in board.links)
    pieces = sorted((in_code_order(piece) for piece in nx.connected_components(graph)), key=len, reverse=True)
    drawn = [_lay_out_piece(graph, piece) for piece in pieces]

    # Pieces go in rows, as words do.
    sizes = [points.max(axis=0) + _GAP for points in drawn]
    width = max(max(size[0] for size in sizes), math.sqrt(1.3 * sum(size[0] * size[1] for size in sizes)))
    places: dict[str, Point] = {}
    x = y = row_height = 0.0
    for piece, points, size in zip(pieces, drawn, sizes, strict=True):
        if x + size[0] > width + 1e-6:
            x, y, row_height = 0.0, y + row_height, 0.0
        places |= {code: (x + dx, -y - dy) for code, (dx, dy) in zip(piece, points.tolist(), strict=True)}
        x, row_height = x + size[0], max(row_height, size[1])
    return places


def _lay_out_piece(graph: "nx.Graph[str]", codes: list[str]) -> Points:
    if len(codes) < 3:
        return np.array([(float(n), 0.0) for n in range(len(codes))])

    def distances_from(code: str) -> Points:
        found = nx.single_source_shortest_path_length(graph, code)
        return np.array([found[other] for other in codes], dtype=float)

    # Pivot scaling: the distances to a few far-flung sectors fix the rough shape.
    columns = [distances_from(codes[0])]
    while len(columns) < min(_PIVOTS, len(codes)):
        columns.append(distances_from(codes[int(np.min(columns, axis=0).argmax())]))
    squares = np.array(columns).T ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    left, weights, _ = np.linalg.svd(centred, full_matrices=False)
    points: Points = left[:, :2] * np.sqrt(weights[:2])

    index = {code: n for n, code in enumerate(codes)}
    ends = np.array([(index[one], index[other]) for one, other in graph.edges(codes)])
    points /= np.linalg.norm(points[ends[:, 0]] - points[ends[:, 1]], axis=1).mean() or 1
    if len(codes) <= _LARGEST_REFINED:
        points = _refine(points, np.array([distances_from(code) for code in codes]))
    points = spread_out(points)
    if points[0, 0] > points[:, 0].mean():
        points[:, 0] *= -1
    if points[0, 1] > points[:, 1].mean():
        points[:, 1] *= -1
    return np.asarray(points - points.min(axis=0))


def _refine(points: Points, wanted: Points) -> Points:
    """Stress majorisation: pull each pair towards its distance in links."""
    points = points + np.random.default_rng(0).normal(scale=0.05, size=points.shape)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    for _ in range(150):
        actual = np.maximum(np.hypot(*(np.subtract.outer(axis, axis) for axis in points.T)), 1e-9)
        push = weights * wanted / actual
        pulled = weights @ points + push.sum(axis=1, keepdims=True) * points - push @ points
        points = (points + pulled / weights.sum(axis=1, keepdims=True)) / 2
    return points


def spread_out(points: Points, least: float = 0.75) -> Points:
    """Move each point that crowds an earlier one outwards along a spiral, to the first free spot."""
    cells: dict[tuple[int, int], list[Point]] = {}
    tried: dict[tuple[int, int], int] = {}  # where the last search from a cell ended

    def cell(x: float, y: float) -> tuple[int, int]:
        return math.floor(x / least), math.floor(y / least)

    def is_free(x: float, y: float) -> bool:
        column, row = cell(x, y)
        near = (other for dx in (-1, 0, 1) for dy in (-1, 0, 1) for other in cells.get((column + dx, row + dy), ()))
        return all(math.dist((x, y), other) >= least for other in near)

    placed = []
    for x0, y0 in points.tolist():
        x, y, turn = x0, y0, tried.get(cell(x0, y0), 0)
        while not is_free(x, y):
            turn += 1 + turn // 200
            radius = 0.3 * math.sqrt(turn)
            x, y = x0 + radius * math.cos(2.4 * turn), y0 + radius * math.sin(2.4 * turn)
        tried[cell(x0, y0)] = turn
        cells.setdefault(cell(x, y), []).append((x, y))
        placed.append((x, y))
    return np.array(placed)
