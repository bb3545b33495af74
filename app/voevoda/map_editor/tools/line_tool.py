"""What the tools that draw a line have in common."""

import math
from abc import abstractmethod
from typing import NamedTuple

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import Pointer
from voevoda.map_editor.tools.tool import DOTTED, MOST_DOTS, Tool
from voevoda.maps.edit.border_points import snap_to_border
from voevoda.maps.model.geometry import Point
from voevoda.maps.model.shapes import points_of

_SMOOTHING = 1 / 8  # how far a freehand line may be straightened, as a share of the pointer's reach


class _NextPoint(NamedTuple):
    point: Point
    is_snapped: bool  # to a border, or to the line's own first point


class LineTool(Tool):
    """Collects a line that is put down point by point, freehand, or both. A subclass says what the line does."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._line: list[Point] = []
        self._freehand: list[Point] = []  # the points of the drag that is going on
        self._next: _NextPoint | None = None

    @abstractmethod
    def apply_line(self, line: list[Point]) -> None:
        """Make the edit for which this finished line stands."""

    def is_complete(self, line: list[Point]) -> bool:
        """Return whether a line that a drag has just ended needs nothing more."""
        return True

    def cancel_gesture(self) -> bool:
        was_begun = bool(self._line)
        self._line = []
        self._freehand = []
        self._next = None
        return was_begun

    @property
    def _can_close(self) -> bool:
        """Whether the line has enough points to become a ring."""
        return len(self._line) > 2

    def _next_point(self, pointer: Pointer) -> _NextPoint:
        """Return the point that a click here would add."""
        if self._can_close and math.dist(self._line[0], pointer.point) < self.canvas.reach:
            return _NextPoint(self._line[0], is_snapped=True)
        if not pointer.has_shift:
            on_border = snap_to_border(self.document.editable_map.mesh, pointer.point, self.canvas.reach)
            if on_border:
                return _NextPoint(on_border.point, is_snapped=True)
        return _NextPoint(pointer.point, is_snapped=False)

    def _finish_line(self) -> None:
        line = self._line
        self.cancel_gesture()
        self.apply_line(line)

    def press(self, pointer: Pointer) -> bool:
        self._freehand = [self._next_point(pointer).point]
        return True

    def drag(self, pointer: Pointer) -> None:
        self._next = self._next_point(pointer)
        if len(self._freehand) > 1 or math.dist(self._freehand[0], pointer.point) > self.canvas.reach:
            self._freehand.append(pointer.point)

    def drop(self, pointer: Pointer) -> None:
        if len(self._freehand) <= 1:  # it was a click with an unsteady hand
            self.click(pointer)
            return
        end = self._next_point(pointer).point
        reach = self.canvas.reach
        while len(self._freehand) > 1 and math.dist(self._freehand[-1], end) < reach:
            self._freehand.pop()
        stroke = shapely.LineString([*self._freehand, end]).simplify(reach * _SMOOTHING)
        self._line += points_of(stroke)
        self._freehand = []
        if self.is_complete(self._line):
            self._finish_line()

    def click(self, pointer: Pointer) -> None:
        point = self._next_point(pointer).point
        self._freehand = []
        closes_ring = self._can_close and point == self._line[0]
        self._line.append(point)
        if closes_ring:
            self._finish_line()

    def double_click(self, pointer: Pointer) -> None:
        if self._line:
            self._finish_line()

    def hover(self, pointer: Pointer | None) -> None:
        self._next = self._next_point(pointer) if pointer else None
        self.canvas.update()

    def press_key(self, key: int) -> bool:
        """End the line on Enter, and take its last point back on Backspace or Delete.

        Backspace does nothing once the line is gone, so that one press too many does not delete the selection.
        """
        if self._line and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish_line()
            return True
        if key == Qt.Key.Key_Backspace or (self._line and key == Qt.Key.Key_Delete):
            self._line = self._line[:-1]
            return True
        return super().press_key(key)

    def paint(self, painter: QPainter) -> None:
        pixels = [self.canvas.pixel_of(point) for point in (*self._line, *self._freehand)]
        self.paint_line(painter, pixels)
        if pixels and self._next:
            self.paint_line(painter, [pixels[-1], self.canvas.pixel_of(self._next.point)], DOTTED)
        later_points = self._line[1:]
        self.paint_dots(painter, later_points[-MOST_DOTS:], radius=2.5)
        self.paint_dots(painter, self._line[:1], radius=5)
        if self._next and self._next.is_snapped:
            self.paint_dots(painter, [self._next.point], radius=5, solid=True)
