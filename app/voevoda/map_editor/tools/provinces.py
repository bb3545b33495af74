"""The tool that paints counties into provinces."""

from functools import partial

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.commands import add_province, set_sector_fields
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import Pointer
from voevoda.map_editor.tools.tool import Tool
from voevoda.maps.edit import attributes
from voevoda.maps.model.board import Province
from voevoda.maps.model.geometry import Point
from voevoda.painting.inks import faded

_WET_PAINT_OPACITY = 0.7


class ProvinceTool(Tool):
    """Gives the counties under a stroke to the active province or, if there is none, to a new one."""

    cursor = Qt.CursorShape.PointingHandCursor
    picture_share = 0.4  # or the picture would hide the provinces' colours

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._painted: dict[str, None] = {}  # a set of counties that keeps its order
        self._last_point: Point | None = None

    @property
    def _province(self) -> Province | None:
        return self.document.editable_map.provinces.get(self.document.active_province or "")

    def hint(self) -> str:
        if province := self._province:
            return _(
                "Click or drag over counties to paint them into {province}. A double click makes the capital. "
                "Ctrl and a click picks up a county's province.",
                province=province.name,
            )
        return _("Click or drag over counties to begin a new province, or choose one from the list.")

    def cancel_gesture(self) -> bool:
        self._painted = {}
        self._last_point = None
        return False

    def press(self, pointer: Pointer) -> bool:
        self.cancel_gesture()
        if not pointer.has_ctrl_or_shift:
            self.drag(pointer)
        return bool(self._painted)

    def drag(self, pointer: Pointer) -> None:
        """Paint the whole way from the last point, since a quick hand leaps over counties."""
        last_point = self._last_point
        self._last_point = pointer.point
        way: shapely.Point | shapely.LineString
        if last_point and last_point != pointer.point:
            way = shapely.LineString([last_point, pointer.point])
        else:
            way = shapely.Point(pointer.point)
        outlines = self.canvas.outlines
        for code in outlines.mesh.sectors_near(way):
            if not outlines.editable_map.sectors[code].sea:
                self._painted[code] = None

    def drop(self, pointer: Pointer) -> None:
        counties = list(self._painted)
        self.cancel_gesture()
        if province := self.document.active_province:
            set_sector_fields(self.document, _("Paint a province"), counties, province=province)
        elif counties:
            add_province(self.document, counties)

    def click(self, pointer: Pointer) -> None:
        if not pointer.has_ctrl_or_shift:
            self.drop(pointer)
        elif codes := self.canvas.codes_at(pointer.point):
            self.document.activate_province(self.document.editable_map.sectors[codes[0]].province)

    def double_click(self, pointer: Pointer) -> None:
        for code in self.canvas.codes_at(pointer.point):
            self.document.edit(_("Capital"), partial(attributes.set_capital, code=code))

    def paint(self, painter: QPainter) -> None:
        province = self._province
        colour = province.colour if province else self.inks.highlight
        self.fill_sectors(painter, self._painted, faded(colour, _WET_PAINT_OPACITY))
