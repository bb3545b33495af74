"""The tool that selects sectors."""

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPolygonF

from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import Pointer
from voevoda.map_editor.tools.tool import DASHED, Tool


class SelectTool(Tool):
    """Selects a sector by a click, or several by a frame."""

    works_on_graph_view = True
    opens_stacks = True

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._frame_start: Pointer | None = None
        self._frame_end: Pointer | None = None

    def hint(self) -> str:
        return _("Click a sector. With Ctrl or Shift, click to add one or drag a frame. Drag to move the map.")

    def cancel_gesture(self) -> bool:
        self._frame_start = None
        self._frame_end = None
        return False

    def press(self, pointer: Pointer) -> bool:
        self.cancel_gesture()
        if pointer.has_ctrl_or_shift:
            self._frame_start = pointer
        return pointer.has_ctrl_or_shift

    def drag(self, pointer: Pointer) -> None:
        self._frame_end = pointer

    def drop(self, pointer: Pointer) -> None:
        """Add to the selection the sectors whose labels are inside the frame."""
        assert self._frame_start is not None
        outlines = self.canvas.outlines
        frame = shapely.envelope(shapely.multipoints([self._frame_start.point, pointer.point]))
        selection = list(self.document.selection)
        for code in outlines.mesh.sectors_near(frame):
            if shapely.intersects_xy(frame, *outlines.editable_map.label_place(code)):
                selection += self.canvas.sectors_behind(code)
        self.cancel_gesture()
        self.document.select(selection)

    def click(self, pointer: Pointer) -> None:
        clicked = self.canvas.codes_at(pointer.point)
        selection = self.document.selection
        if not pointer.has_ctrl_or_shift:
            self.document.select(clicked)
        elif set(clicked) <= set(selection):
            self.document.select(code for code in selection if code not in clicked)
        else:
            self.document.select([*selection, *clicked])

    def paint(self, painter: QPainter) -> None:
        if self._frame_start and self._frame_end:
            frame = QRectF(self._frame_start.pixel, self._frame_end.pixel)
            self.paint_line(painter, QPolygonF(frame).toList(), DASHED)
