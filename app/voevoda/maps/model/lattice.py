"""Finds a map's corner touches, and whether it is a grid of squares, without shapely, which is slow to load."""

from collections import defaultdict
from itertools import combinations, pairwise

from msgspec.structs import replace

from voevoda.maps.model.board import Board, border
from voevoda.maps.model.geometry import Chart, Extent, Point, Shape
from voevoda.maps.model.grid import Cell, Grid, Lattice

_SLACK = 0.01  # of a square's side
_MOST_HOLES = 100  # for each square


def with_lattice(board: Board, chart: Chart) -> Board:
    grid = _grid_of(board, chart)
    return replace(board, lattice=Lattice(grid=grid) if grid else Lattice(_corners_of(board, chart)))


def _corners_of(board: Board, chart: Chart) -> tuple[tuple[str, str], ...]:
    meeting: dict[Point, list[str]] = defaultdict(list)
    for code, shape in chart.shapes.items():
        for point in {(x, y) for polygon in shape for ring in polygon for x, y in ring}:
            meeting[point].append(code)
    pairs = {border(*pair) for codes in {tuple(codes) for codes in meeting.values()} for pair in combinations(codes, 2)}
    return tuple(sorted((one, other) for one, other in pairs - {*board.links, *chart.barriers}))


def _box_of(shape: Shape) -> Extent | None:
    """None unless it is an upright rectangle."""
    if len(shape) != 1 or len(shape[0]) != 1:
        return None
    xs, ys = zip(*(ring := shape[0][0]), strict=True)
    west, south, east, north = min(xs), min(ys), max(xs), max(ys)
    area = abs(sum((x1 - x2) * (y1 + y2 - 2 * south) for (x1, y1), (x2, y2) in pairwise(ring))) / 2
    return (west, south, east, north) if area > (1 - _SLACK) * (east - west) * (north - south) else None


def _cells_of(chart: Chart) -> dict[str, Cell]:
    """Empty unless every sector is a like rectangle, and they stand in rows and columns."""
    boxes = {}
    for code, shape in chart.shapes.items():
        if (box := _box_of(shape)) is None:
            return {}
        boxes[code] = box
    if not boxes:
        return {}
    west, south = (min(box[side] for box in boxes.values()) for side in (0, 1))
    wide, high = (sum(box[side + 2] - box[side] for box in boxes.values()) / len(boxes) for side in (0, 1))
    cells = {}
    for code, box in boxes.items():
        edges = (box[0] - west) / wide, (box[1] - south) / high, (box[2] - west) / wide, (box[3] - south) / high
        x, y = cells[code] = round(edges[0]), round(edges[1])
        if any(abs(edge - due) > 5 * _SLACK for edge, due in zip(edges, (x, y, x + 1, y + 1), strict=True)):
            return {}
    return cells


def _grid_of(board: Board, chart: Chart) -> Grid | None:
    if not (cells := _cells_of(chart)):
        return None
    grid = Grid(1 + max(x for x, _y in cells.values()), 1 + max(y for _x, y in cells.values()), cells)
    if grid.width * grid.height > _MOST_HOLES * len(cells):
        return None
    barred = {code for link in chart.barriers for code in link}
    seams = [cells[one][1] == cells[other][1] for one, other in board.links if grid.is_seam(one, other)]
    walls = tuple(code for code in board.sectors if code in barred and not board.neighbours[code])
    return replace(grid, walls=walls, wraps=(True in seams, False in seams))
