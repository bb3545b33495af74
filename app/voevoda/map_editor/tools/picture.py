"""The tool that moves, scales and fits the picture under the map."""

import math

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.commands import set_picture
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import Pointer
from voevoda.map_editor.tools.tool import DASHED, MOST_DOTS, Tool
from voevoda.maps.edit.picture_fit import Match, fit_picture, resized, shifted
from voevoda.maps.model.geometry import BackgroundPicture, Point
from voevoda.painting.inks import pen, state_restored
from voevoda.painting.map.backdrop import paint_backdrop
from voevoda.ui.keys import DELETE_KEYS

_SMALLEST_SCALE = 0.05  # in one drag
_DRAGGED_OPACITY = 0.5


class PictureTool(Tool):
    """Moves the picture by a drag from inside it, scales it by a drag from a corner, and fits it by pairs of clicks."""

    cursor = Qt.CursorShape.CrossCursor
    needs_shapes = True
    shows_look = True

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._start: Point = (0, 0)
        self._pivot: Point | None = None  # while a corner is held, the corner opposite to it
        self._dragged: BackgroundPicture | None = None
        self._points: list[Point] = []  # a spot of the picture, its place on the map, the next spot, and so on

    def hint(self) -> str:
        if self.document.editable_map.backdrop:
            return _("Drag the picture to move it, or a corner to change its size. It is stored with the map.")
        return _("Choose a picture to trace over, or to be the look of the map. It is stored with the map.")

    def cancel_gesture(self) -> bool:
        had_points = bool(self._points)
        self._dragged = None
        self._points = []
        return had_points

    def _corners(self) -> list[Point]:
        backdrop = self._dragged or self.document.editable_map.backdrop
        return backdrop.corners if backdrop else []

    def press(self, pointer: Pointer) -> bool:
        if self._points:
            return False  # a drag pans the map, on the way to the next point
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
        if self._pivot is None:
            self._dragged = shifted(backdrop, self._start, pointer.point)
        elif grip := math.dist(self._pivot, self._start):
            scale = max(_SMALLEST_SCALE, math.dist(self._pivot, pointer.point) / grip)
            self._dragged = resized(backdrop, scale, self._pivot)

    def drop(self, pointer: Pointer) -> None:
        self.drag(pointer)
        if self._dragged:
            set_picture(self.document, self._dragged)

    def click(self, pointer: Pointer) -> None:
        editable_map = self.document.editable_map
        if editable_map.backdrop and editable_map.sectors:
            self._points.append(pointer.point)
            self._tell_next_step()

    def _tell_next_step(self) -> None:
        if len(self._points) % 2:
            step = _("Now click the place on the map where that spot belongs.")
        else:
            step = _("Click another spot on the picture, or press Enter to fit it. Backspace takes a point back.")
        self.document.notified.emit(step if self._points else "", "")

    def press_key(self, key: int) -> bool:
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.fit()
            return True
        if key in DELETE_KEYS:  # one press too many must not delete the selected sectors
            del self._points[-1:]
            self._tell_next_step()
            return True
        return super().press_key(key)

    def _matches(self) -> list[Match]:
        return list(map(Match, self._points[::2], self._points[1::2]))

    def fit(self) -> None:
        """Fit the picture by the pairs of points, as one undo step."""
        editable_map = self.document.editable_map
        if editable_map.backdrop is None:
            return
        try:
            fit = fit_picture(editable_map.backdrop, self._matches())
        except RefusalError as refusal:
            self.document.refuse(refusal.problems)
            return
        notice = _("The picture is fitted.")
        if miss := round(100 * fit.largest_miss / editable_map.mesh.usual_sector_size):
            notice += " " + _("The worst point is off by {share}% of a county's width.", share=miss)
        set_picture(self.document, fit.picture, notice)

    def paint(self, painter: QPainter) -> None:
        corners = self._corners()
        if not corners:
            return
        if self._dragged or self._points:
            self._paint_guides(painter)
        self.paint_line(painter, [self.canvas.pixel_of(corner) for corner in (*corners, corners[0])], DASHED)
        self.paint_dots(painter, corners, radius=6)
        for match in self._matches():
            self.paint_line(painter, [self.canvas.pixel_of(point) for point in match])
        self.paint_dots(painter, self._points[::2], radius=5)
        self.paint_dots(painter, self._points[1::2], radius=5, solid=True)

    def _paint_guides(self, painter: QPainter) -> None:
        """Paint the picture that is being dragged, and the map's borders in a colour that no artist's line has."""
        outlines = self.canvas.outlines
        window = self.canvas.scene.frame_on_map
        with state_restored(painter):
            painter.setTransform(self.canvas.camera.transform, combine=True)
            if self._dragged:
                painter.setOpacity(_DRAGGED_OPACITY)
                paint_backdrop(painter, self._dragged, outlines.factor, window)
                painter.setOpacity(1)
            line = pen(self.canvas.scene.inks.wash, 1)
            line.setCosmetic(True)  # far quicker than a wide pen
            codes = outlines.sectors_in(window)
            if len(codes) <= MOST_DOTS:
                for code in codes:
                    painter.strokePath(outlines.area(code), line)
