"""The tool that makes and blocks links between sectors."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import Pointer
from voevoda.map_editor.tools.tool import Tool
from voevoda.maps.edit import attributes


class LinkTool(Tool):
    """Toggles the link between two sectors or two provinces, which are named by a drag or by two clicks."""

    cursor = Qt.CursorShape.CrossCursor
    works_on_graph_view = True
    shows_links = True

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._pressed: Pointer | None = None  # it becomes the start if a drag follows
        self._start: Pointer | None = None
        self._end: Pointer | None = None

    def hint(self) -> str:
        return _(
            "Drag from one sector to another, or click both. A link is blocked (mountains), "
            "and where there is none, one is made (a ford or a strait)."
        )

    def cancel_gesture(self) -> bool:
        was_begun = self._start is not None
        self._start = None
        self._end = None
        return was_begun

    def press(self, pointer: Pointer) -> bool:
        self._pressed = pointer
        return bool(self.canvas.codes_at(pointer.point))

    def drag(self, pointer: Pointer) -> None:
        self._start = self._pressed
        self._end = pointer

    def hover(self, pointer: Pointer | None) -> None:
        if self._start:
            self._end = pointer
            self.canvas.update()

    def click(self, pointer: Pointer) -> None:
        if self._start:
            self.drop(pointer)
        elif self.canvas.codes_at(pointer.point):
            self._start = pointer

    def drop(self, pointer: Pointer) -> None:
        start = self._start or pointer
        start_codes = self.canvas.codes_at(start.point)
        end_codes = self.canvas.codes_at(pointer.point)
        self.cancel_gesture()
        if not start_codes or not end_codes:
            self.document.refuse([_("Nothing was linked: a link must end on a sector.")])
        elif start_codes == end_codes:
            self.document.refuse([_("{name} cannot be linked to itself.", name=self._name_of(start_codes))])
        else:
            self._toggle_link(start_codes, end_codes)

    def _toggle_link(self, start_codes: list[str], end_codes: list[str]) -> None:
        start_name = self._name_of(start_codes)
        end_name = self._name_of(end_codes)
        if attributes.open_links(self.document.editable_map, start_codes, end_codes):
            notice = _("{one} and {other} are no longer linked.", one=start_name, other=end_name)
        else:
            notice = _("{one} and {other} are linked now.", one=start_name, other=end_name)
        self.document.edit(_("Link"), partial(attributes.toggle_link, ones=start_codes, others=end_codes), notice)

    def _name_of(self, codes: list[str]) -> str:
        """Return a sector's code or, in the graph of provinces, the name of these counties' province."""
        if not self.canvas.province_counties:
            return codes[0]
        map_ = self.document.editable_map
        return str(map_.provinces[map_.sectors[codes[0]].province or ""].name)

    def paint(self, painter: QPainter) -> None:
        if self._start:
            end = self._end or self._start
            self.paint_line(painter, [self.canvas.pixel_of(self._start.point), self.canvas.pixel_of(end.point)])
            self.paint_dots(painter, [self._start.point], radius=5, solid=True)
