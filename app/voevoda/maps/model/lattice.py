"""Finds a map's corner touches, and whether it is a grid of squares, without shapely, which is slow to load."""

from collections import defaultdict
from itertools import combinations, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.maps.model.board import Board, border
from voevoda.maps.model.geometry import MapGeometry, Point, Shape
from voevoda.maps.model.grid import Cell, Grid, Lattice

_AREA_SLACK = 0.01  # the share of its bounding box that a rectangle may leave empty
_EDGE_SLACK = 0.05  # the share of a square's side by which an edge may miss its line of the grid
_MOST_CELLS_PER_SECTOR = 100  # a grid with more holes than this is no grid


class _Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float


def with_lattice(board: Board, geometry: MapGeometry) -> Board:
    """Return the board with its grid worked out or, if it is no grid, with its corner touches."""
    if grid := _find_grid(board, geometry):
        return replace(board, lattice=Lattice(grid=grid))
    return replace(board, lattice=Lattice(corners=_find_corner_touches(board, geometry)))


def _find_corner_touches(board: Board, geometry: MapGeometry) -> tuple[tuple[str, str], ...]:
    """Return the pairs of sectors that have a point in common, but neither a link nor a blocked border."""
    sectors_at: dict[Point, list[str]] = defaultdict(list)
    for code, shape in geometry.shapes.items():
        points = {(x, y) for polygon in shape for ring in polygon for x, y in ring}
        for point in points:
            sectors_at[point].append(code)
    meetings = {tuple(codes) for codes in sectors_at.values()}
    touching = {border(*pair) for codes in meetings for pair in combinations(codes, 2)}
    corners = touching - {*board.links, *geometry.barriers}
    return tuple(sorted((first, second) for first, second in corners))


def _as_rectangle(shape: Shape) -> _Box | None:
    """Return the sides of a shape that fills its own bounding box, and so is one upright rectangle."""
    if len(shape) != 1 or len(shape[0]) != 1:
        return None
    ring = shape[0][0]
    xs, ys = zip(*ring, strict=True)
    box = _Box(min(xs), min(ys), max(xs), max(ys))
    # The shoelace formula: the signed trapezoids between each edge and the south side add up to the area.
    area = abs(sum((x1 - x2) * (y1 + y2 - 2 * box.south) for (x1, y1), (x2, y2) in pairwise(ring))) / 2
    fills_box = area > (1 - _AREA_SLACK) * (box.east - box.west) * (box.north - box.south)
    return box if fills_box else None


def _find_cells(geometry: MapGeometry) -> dict[str, Cell]:
    """Return each sector's cell, or nothing unless all are rectangles of one size that stand in rows and columns."""
    boxes = {}
    for code, shape in geometry.shapes.items():
        box = _as_rectangle(shape)
        if box is None:
            return {}
        boxes[code] = box
    if not boxes:
        return {}

    west = min(box.west for box in boxes.values())
    south = min(box.south for box in boxes.values())
    cell_width = sum(box.east - box.west for box in boxes.values()) / len(boxes)
    cell_height = sum(box.north - box.south for box in boxes.values()) / len(boxes)
    cells = {}
    for code, box in boxes.items():
        # Measured in cells, each side must come out close to a whole number.
        sides = _Box(
            (box.west - west) / cell_width,
            (box.south - south) / cell_height,
            (box.east - west) / cell_width,
            (box.north - south) / cell_height,
        )
        column = round(sides.west)
        row = round(sides.south)
        grid_lines = (column, row, column + 1, row + 1)
        if any(abs(side - line) > _EDGE_SLACK for side, line in zip(sides, grid_lines, strict=True)):
            return {}
        cells[code] = column, row
    return cells


def _find_grid(board: Board, geometry: MapGeometry) -> Grid | None:
    cells = _find_cells(geometry)
    if not cells:
        return None
    width = 1 + max(column for column, _row in cells.values())
    height = 1 + max(row for _column, row in cells.values())
    if width * height > _MOST_CELLS_PER_SECTOR * len(cells):
        return None
    grid = Grid(width, height, cells)

    beside_barrier = {code for link in geometry.barriers for code in link}
    walls = tuple(code for code in board.sectors if code in beside_barrier and not board.neighbours[code])
    seams = [(cells[first], cells[second]) for first, second in board.links if grid.is_seam(first, second)]
    wraps_east_west = any(y1 == y2 for (_x1, y1), (_x2, y2) in seams)
    wraps_north_south = any(y1 != y2 for (_x1, y1), (_x2, y2) in seams)
    return replace(grid, walls=walls, wraps=(wraps_east_west, wraps_north_south))
