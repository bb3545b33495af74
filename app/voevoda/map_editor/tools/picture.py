"""The tool that moves and scales the picture under the map."""

import math

import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.commands import set_picture
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import Pointer
from voevoda.map_editor.tools.tool import DASHED, Tool
from voevoda.maps.model.geometry import BackgroundPicture, Extent, Point

_SMALLEST_SCALE = 0.05  # in one drag
_DRAGGED_OPACITY = 0.5


class PictureTool(Tool):
    """Moves the picture by a drag from inside it, and scales it by a drag from a corner."""

    cursor = Qt.CursorShape.SizeAllCursor
    needs_shapes = True

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._start: Point = (0, 0)
        self._pivot: Point | None = None  # while a corner is held, the corner opposite to it
        self._dragged_extent: Extent | None = None

    def hint(self) -> str:
        if self.document.editable_map.backdrop:
            return _("Drag the picture to move it, or a corner to change its size. It is stored with the map.")
        return _("Choose a picture to trace over. It is stored with the map.")

    def cancel_gesture(self) -> bool:
        self._dragged_extent = None
        return False

    def _corners(self) -> list[Point]:
        """Return the picture's corners as they are shown, anticlockwise from the south-west."""
        backdrop = self.document.editable_map.backdrop
        if backdrop is None:
            return []
        west, south, east, north = self._dragged_extent or backdrop.extent
        return [(west, south), (east, south), (east, north), (west, north)]

    def press(self, pointer: Pointer) -> bool:
        corners = self._corners()
        self._start = pointer.point
        self._pivot = None
        for index, corner in enumerate(corners):
            if math.dist(corner, pointer.point) < 2 * self.canvas.reach:
                self._pivot = corners[(index + 2) % 4]
                return True
        return bool(corners and shapely.Polygon(corners).contains(shapely.Point(pointer.point)))

    def drag(self, pointer: Pointer) -> None:
        backdrop = self.document.editable_map.backdrop
        assert backdrop is not None
        west, south, east, north = backdrop.extent
        south_west = self._dragged_corner((west, south), pointer.point)
        north_east = self._dragged_corner((east, north), pointer.point)
        self._dragged_extent = (*south_west, *north_east)

    def _dragged_corner(self, corner: Point, end: Point) -> Point:
        """Return where a corner of the picture goes if the drag ends at this point."""
        x, y = corner
        if self._pivot is None:
            return x + end[0] - self._start[0], y + end[1] - self._start[1]
        scale = max(_SMALLEST_SCALE, math.dist(self._pivot, end) / math.dist(self._pivot, self._start))
        pivot_x, pivot_y = self._pivot
        return pivot_x + (x - pivot_x) * scale, pivot_y + (y - pivot_y) * scale

    def drop(self, pointer: Pointer) -> None:
        self.drag(pointer)
        backdrop = self.document.editable_map.backdrop
        if backdrop and self._dragged_extent:
            set_picture(self.document, BackgroundPicture(backdrop.data, self._dragged_extent))

    def paint(self, painter: QPainter) -> None:
        corners = self._corners()
        if not corners:
            return
        south_west, south_east, north_east, north_west = map(self.canvas.pixel_of, corners)
        if self._dragged_extent:
            painter.setOpacity(_DRAGGED_OPACITY)
            painter.drawImage(QRectF(north_west, south_east), self.canvas.outlines.backdrop_image)
            painter.setOpacity(1)
        self.paint_line(painter, [south_west, south_east, north_east, north_west, south_west], DASHED)
        self.paint_dots(painter, corners, radius=6)
