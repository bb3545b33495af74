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
_REFINING_ROUNDS = 150
_GAP = 1.3  # between the pieces of a graph
_WIDTH_TO_HEIGHT = 1.3  # of the page that the pieces should fill

# A spiral that turns by the golden angle at each step covers the plane evenly, as a sunflower's seeds do.
_GOLDEN_ANGLE = 2.4
_SPIRAL_SPACING = 0.3
_SPIRAL_SPEEDUP = 200  # after each so many steps, a search takes one more at a time


def lay_out(board: Board) -> dict[str, Point]:
    """Return a place for each sector. The graph's separate pieces go in rows, as words do, the largest first."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(in_code_order(board.sectors))
    graph.add_edges_from((first, second) for first, second in board.links)
    pieces = sorted((in_code_order(piece) for piece in nx.connected_components(graph)), key=len, reverse=True)
    layouts = [_lay_out_piece(graph, piece) for piece in pieces]

    sizes = [points.max(axis=0) + _GAP for points in layouts]
    widest = max(width for width, _height in sizes)
    total_area = sum(width * height for width, height in sizes)
    page_width = max(widest, math.sqrt(_WIDTH_TO_HEIGHT * total_area))
    places: dict[str, Point] = {}
    left = top = row_height = 0.0
    for piece, points, (width, height) in zip(pieces, layouts, sizes, strict=True):
        if left + width > page_width + 1e-6:
            left = 0.0
            top += row_height
            row_height = 0.0
        for code, (x, y) in zip(piece, points.tolist(), strict=True):
            places[code] = left + x, -top - y
        left += width
        row_height = max(row_height, height)
    return places


def _lay_out_piece(graph: "nx.Graph[str]", codes: list[str]) -> Points:
    """Return places for the sectors of one connected piece, with no coordinate below 0."""
    if len(codes) < 3:
        return np.array([(float(index), 0.0) for index in range(len(codes))])
    points = _rough_layout(graph, codes)
    if len(codes) <= _LARGEST_REFINED:
        points = _refine(points, np.array([_links_from(code, graph, codes) for code in codes]))
    points = spread_out(points)
    # The mirror image would do as well, so take the one that has the first sector towards the top left.
    for axis in (0, 1):
        if points[0, axis] > points[:, axis].mean():
            points[:, axis] *= -1
    return np.asarray(points - points.min(axis=0))


def _links_from(start: str, graph: "nx.Graph[str]", codes: list[str]) -> Points:
    """Return how many links away each of the sectors is."""
    distances = nx.single_source_shortest_path_length(graph, start)
    return np.array([distances[code] for code in codes], dtype=float)


def _rough_layout(graph: "nx.Graph[str]", codes: list[str]) -> Points:
    """Place the sectors by their distances to a few far-flung ones (multidimensional scaling with pivots)."""
    to_pivots = [_links_from(codes[0], graph, codes)]
    while len(to_pivots) < min(_PIVOTS, len(codes)):
        furthest = codes[int(np.min(to_pivots, axis=0).argmax())]
        to_pivots.append(_links_from(furthest, graph, codes))
    # With its rows and columns centred, the table of squared distances has x and y as its two main components.
    squares = np.array(to_pivots).T ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    components, strengths, _ = np.linalg.svd(centred, full_matrices=False)
    points: Points = components[:, :2] * np.sqrt(strengths[:2])

    index_of = {code: index for index, code in enumerate(codes)}
    ends = np.array([(index_of[first], index_of[second]) for first, second in graph.edges(codes)])
    mean_link_length = np.linalg.norm(points[ends[:, 0]] - points[ends[:, 1]], axis=1).mean()
    points /= mean_link_length or 1
    return points


def _refine(points: Points, wanted: Points) -> Points:
    """Pull each pair of points towards its wanted distance, the near pairs hardest (stress majorisation)."""
    # Points that coincide would have no direction in which to part, so all are shaken first.
    points = points + np.random.default_rng(0).normal(scale=0.05, size=points.shape)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    for _ in range(_REFINING_ROUNDS):
        across, up = (np.subtract.outer(axis, axis) for axis in points.T)
        actual = np.maximum(np.hypot(across, up), 1e-9)
        push = weights * wanted / actual
        pulled = weights @ points + push.sum(axis=1, keepdims=True) * points - push @ points
        # All points move at once, so each goes only half the way, lest they overshoot.
        points = (points + pulled / weights.sum(axis=1, keepdims=True)) / 2
    return points


def spread_out(points: Points, least_distance: float = 0.75) -> Points:
    """Move each point that crowds an earlier one outwards along a spiral, to the first free spot."""
    # The points are filed in square buckets, so that a spot is compared only with those of nine buckets.
    buckets: dict[tuple[int, int], list[Point]] = {}
    last_step: dict[tuple[int, int], int] = {}  # where the last search from a bucket ended

    def bucket_of(x: float, y: float) -> tuple[int, int]:
        return math.floor(x / least_distance), math.floor(y / least_distance)

    def is_free(x: float, y: float) -> bool:
        column, row = bucket_of(x, y)
        for across in (-1, 0, 1):
            for up in (-1, 0, 1):
                for other in buckets.get((column + across, row + up), ()):
                    if math.dist((x, y), other) < least_distance:
                        return False
        return True

    placed = []
    for start_x, start_y in points.tolist():
        x = start_x
        y = start_y
        step = last_step.get(bucket_of(start_x, start_y), 0)
        while not is_free(x, y):
            step += 1 + step // _SPIRAL_SPEEDUP
            radius = _SPIRAL_SPACING * math.sqrt(step)
            x = start_x + radius * math.cos(_GOLDEN_ANGLE * step)
            y = start_y + radius * math.sin(_GOLDEN_ANGLE * step)
        last_step[bucket_of(start_x, start_y)] = step
        buckets.setdefault(bucket_of(x, y), []).append((x, y))
        placed.append((x, y))
    return np.array(placed)
