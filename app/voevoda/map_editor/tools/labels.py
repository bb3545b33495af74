"""The tool that moves sectors' labels."""

from functools import partial

import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import REACH_PIXELS, Pointer
from voevoda.map_editor.tools.tool import DOTTED, Tool
from voevoda.maps.edit import attributes
from voevoda.maps.model.geometry import Point
from voevoda.painting.fonts import font, write_centred

_REACH_FACTOR = 3  # a label is larger than a point, so it can be taken from further away


class LabelTool(Tool):
    """Drags a sector's label. On a map that is only a graph, that moves the sector itself."""

    cursor = Qt.CursorShape.OpenHandCursor

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._held_code: str | None = None
        self._offset: Point = (0, 0)  # from the pointer to the label
        self._new_place: Point | None = None

    def hint(self) -> str:
        if self.document.editable_map.is_graph:
            return _("Drag a sector to move it.")
        return _("Drag a label to move it; its sector's tokens go with it. A double click puts it back.")

    def cancel_gesture(self) -> bool:
        self._held_code = None
        self._offset = (0, 0)
        self._new_place = None
        return False

    def _label_at(self, pointer: Pointer) -> str | None:
        """Return the sector whose label is nearest, if one is within reach, or else the sector under the pointer."""
        canvas = self.canvas
        map_ = self.document.editable_map

        def pixels_away(code: str) -> float:
            return (canvas.pixel_of(map_.label_place(code)) - pointer.pixel).manhattanLength()

        sectors_near = canvas.outlines.mesh.sectors_near(shapely.Point(pointer.point), _REACH_FACTOR * canvas.reach)
        # A label that has been moved may be far from its sector.
        nearest = min((*sectors_near, *map_.labels), key=pixels_away, default=None)
        if nearest and pixels_away(nearest) < _REACH_FACTOR * REACH_PIXELS:
            return nearest
        sectors_under = canvas.codes_at(pointer.point)
        return sectors_under[0] if sectors_under else None

    def press(self, pointer: Pointer) -> bool:
        self._held_code = self._label_at(pointer)
        if self._held_code:
            x, y = self.document.editable_map.label_place(self._held_code)
            self._offset = (x - pointer.point[0], y - pointer.point[1])
        return self._held_code is not None

    def drag(self, pointer: Pointer) -> None:
        x, y = pointer.point
        self._new_place = (x + self._offset[0], y + self._offset[1])

    def drop(self, pointer: Pointer) -> None:
        self.drag(pointer)
        self._place_label(self._held_code or "", self._new_place)
        self.cancel_gesture()

    def click(self, pointer: Pointer) -> None:
        code = self._label_at(pointer)
        self.document.select([code] if code else [])

    def double_click(self, pointer: Pointer) -> None:
        if code := self._label_at(pointer):
            self._place_label(code, None)

    def _place_label(self, code: str, place: Point | None) -> None:
        """Put a label at this place or, with None, back where the program would put it."""
        self.document.edit(_("Move a label"), partial(attributes.place_label, code=code, place=place))

    def paint(self, painter: QPainter) -> None:
        if not (self._held_code and self._new_place):
            return
        start = self.canvas.pixel_of(self.document.editable_map.label_place(self._held_code))
        end = self.canvas.pixel_of(self._new_place)
        self.paint_line(painter, [start, end], DOTTED)
        self.paint_dots(painter, [self._new_place], radius=4, solid=True)
        above_dot = QRectF(end.x(), end.y() - 21, 0, 14)
        write_centred(painter, above_dot, self._held_code, font(12, bold=True), self.inks.wash)
