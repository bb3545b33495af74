"""A map's frame as a grid of small square cells, in which labels and tokens look for room.

Each row of cells is one integer, with a bit for each cell from the left. So a whole row is tested in one operation.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from voevoda.painting.map.scene import Scene

CELL = 2  # its side, in pixels
# A row above the wished one counts as so much further off. A token above a label seems to belong to the label over it.
_COST_OF_RISING = 4.0

Rows = tuple[int, ...]


class Window(NamedTuple):
    """A rectangle of cells."""

    left: int
    top: int
    width: int
    height: int


class Shape(NamedTuple):
    """The cells that something takes, and how many of them at each edge may hang over a border."""

    width: int
    height: int
    overhang_x: int = 0
    overhang_y: int = 0


def cells_for(pixels: float) -> int:
    """Return how many cells hold a length."""
    return math.ceil(pixels / CELL)


class Cells:
    """The cells of a scene's frame, and which of them lie in each sector."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._corner = scene.frame.topLeft()
        self.whole = Window(0, 0, int(scene.frame.width() // CELL), int(scene.frame.height() // CELL))
        self._sectors: dict[str, tuple[int, Rows]] = {}  # the first row of each, and the rows from there on

    def window_over(self, box: QRectF) -> Window:
        """Return the cells of the frame that a box covers any part of."""
        x = self._corner.x()
        y = self._corner.y()
        left = max(0, math.floor((box.left() - x) / CELL))
        top = max(0, math.floor((box.top() - y) / CELL))
        right = min(self.whole.width, math.ceil((box.right() - x) / CELL))
        bottom = min(self.whole.height, math.ceil((box.bottom() - y) / CELL))
        return Window(left, top, max(0, right - left), max(0, bottom - top))

    def cell_at(self, point: QPointF) -> tuple[int, int]:
        """Return the column and the row of the corner of cells that is nearest to a point."""
        return round((point.x() - self._corner.x()) / CELL), round((point.y() - self._corner.y()) / CELL)

    def box_of(self, window: Window) -> QRectF:
        """Return the pixels of some cells."""
        return QRectF(*(CELL * length for length in window)).translated(self._corner)

    def in_sector(self, code: str, window: Window) -> Rows:
        """Return the rows of a window, with a bit set for each cell whose middle is in a sector."""
        if code not in self._sectors:
            self._sectors[code] = self._trace(code)
        first, rows = self._sectors[code]
        above = [0] * min(max(0, first - window.top), window.height)
        within = rows[max(0, window.top - first) : max(0, window.top + window.height - first)]
        below = [0] * (window.height - len(above) - len(within))
        return cut_out([*above, *within, *below], window)

    def in_any_of(self, codes: Iterable[str], window: Window) -> Rows:
        """Return what `in_sector` does, for several sectors together."""
        sectors = [self.in_sector(code, window) for code in codes]
        return tuple(reduce(or_, rows) for rows in zip(*sectors, strict=True))

    def count_in(self, code: str) -> int:
        """Return how many cells of the frame are in a sector."""
        if code not in self._sectors:
            self._sectors[code] = self._trace(code)
        return sum(row.bit_count() for row in self._sectors[code][1])

    def _trace(self, code: str) -> tuple[int, Rows]:
        """Paint a sector into a picture with a dot for each cell, and read its rows."""
        scene = self._scene
        window = self.window_over(scene.sector_bounds(code))
        if not window.width or not window.height:
            return 0, ()
        picture = QImage(window.width, window.height, QImage.Format.Format_MonoLSB)
        picture.fill(0)  # which is black in a new picture, and white is 1
        with QPainter(picture) as painter:
            painter.scale(1 / CELL, 1 / CELL)
            painter.translate(-self.box_of(window).topLeft())
            painter.setTransform(scene.camera.transform, combine=True)
            painter.fillPath(scene.outlines.area(code), Qt.GlobalColor.white)
        data = bytes(picture.constBits())
        stride = picture.bytesPerLine()
        in_picture = (1 << window.width) - 1
        lines = (data[start : start + stride] for start in range(0, len(data), stride))
        return window.top, tuple((int.from_bytes(line, "little") & in_picture) << window.left for line in lines)


class FreeCells:
    """The cells of a frame that nothing has taken yet."""

    def __init__(self, rows: Iterable[int]) -> None:
        self._rows = list(rows)

    @classmethod
    def all_of(cls, cells: Cells) -> "FreeCells":
        """Return a frame with nothing in it."""
        return cls([(1 << cells.whole.width) - 1] * cells.whole.height)

    def copy(self) -> "FreeCells":
        return FreeCells(self._rows)

    def take(self, window: Window) -> None:
        """Mark the cells of a window as taken."""
        others = ~(((1 << window.width) - 1) << window.left)
        bottom = window.top + window.height
        self._rows[window.top : bottom] = [row & others for row in self._rows[window.top : bottom]]

    def within(self, window: Window) -> Rows:
        """Return the rows of a window, with a bit set for each free cell."""
        return cut_out(self._rows[window.top : window.top + window.height], window)


def cut_out(rows: Iterable[int], window: Window) -> Rows:
    """Return the part of each row that is in a window's columns."""
    left = window.left
    columns = (1 << window.width) - 1
    return tuple([(row >> left) & columns for row in rows])


def with_taken(free: Rows, column: int, row: int, shape: Shape) -> Rows:
    """Return the rows of free cells without those that a shape takes."""
    others = ~(((1 << shape.width) - 1) << column)
    bottom = row + shape.height
    return (*free[:row], *[cells & others for cells in free[row:bottom]], *free[bottom:])


def nearest_room(free: Rows, inside: Rows | None, shape: Shape, middle: tuple[int, int]) -> tuple[int, int] | None:
    """Return the column and row of a shape's top left cell, in the free room that is nearest to a point, if any.

    If `inside` is given, all of the shape but its overhang must be on those cells.
    """
    width, height, overhang_x, overhang_y = shape
    wished_column = max(0, middle[0] - width // 2)
    wished_row = middle[1] - height // 2
    best = None
    least_distance = math.inf  # squared
    for distance, row in _rows_by_distance(len(free) - height + 1, wished_row):
        if distance >= least_distance:
            break
        starts = -1
        if inside is not None:
            starts = _starts(inside[row + overhang_y : row + height - overhang_y], width - 2 * overhang_x) >> overhang_x
        if starts:
            starts &= _starts(free[row : row + height], width)
        if starts:
            column = _nearest_bit(starts, wished_column)
            distance += (column - wished_column) ** 2
            if distance < least_distance:
                best = (column, row)
                least_distance = distance
    return best


@lru_cache(maxsize=1024)
def _rows_by_distance(count: int, wished: int) -> list[tuple[float, int]]:
    """Return each row after the square of its distance from a wished one, the nearest first."""
    return sorted(((row - wished) ** 2 * (_COST_OF_RISING if row < wished else 1), row) for row in range(count))


def _starts(rows: Sequence[int], width: int) -> int:
    """Return a bit for each column at which all these rows have so many set bits on end."""
    common = -1
    for row in rows:
        common &= row
    length = 1
    while common and length < width:
        step = min(length, width - length)
        common &= common >> step
        length += step
    return common


def _nearest_bit(bits: int, wished: int) -> int:
    """Return the place of the set bit that is nearest to a wished one. There must be one."""
    above = bits >> wished
    below = bits & ((1 << wished) - 1)
    places = []
    if above:
        places.append(wished + (above & -above).bit_length() - 1)
    if below:
        places.append(below.bit_length() - 1)
    return min(places, key=lambda place: abs(place - wished))
