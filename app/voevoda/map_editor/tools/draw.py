"""The tools that draw new sectors."""

import math
from functools import partial

import shapely

from voevoda.base.language import _
from voevoda.map_editor.pointer import Pointer
from voevoda.map_editor.tools.line_tool import LineTool
from voevoda.maps.edit import attributes, reshape
from voevoda.maps.model.geometry import Point

# A freehand line counts as a ring if the gap between its ends is less than either of these.
_RING_GAP_IN_REACHES = 3
_RING_GAP_SHARE_OF_LENGTH = 1 / 8


class DrawCountyTool(LineTool):
    """Draws a county's outline. On a map that is only a graph, it puts a sector where the master clicks."""

    draws_sea = False

    def hint(self) -> str:
        if self.document.editable_map.is_graph:
            return _("Click an empty place to put a sector there.")
        return _(
            "Click around the sector and end on the first point, or draw it in one stroke. "
            "Run over its neighbours freely: it takes only the empty space. Shift turns snapping off."
        )

    def press(self, pointer: Pointer) -> bool:
        if self.document.editable_map.is_graph:
            return False
        return super().press(pointer)

    def click(self, pointer: Pointer) -> None:
        document = self.document
        if not document.editable_map.is_graph:
            super().click(pointer)
        elif codes := self.canvas.codes_at(pointer.point):
            document.select(codes)
        else:
            province = document.active_province
            add_node = partial(attributes.add_graph_sector, place=pointer.point, sea=self.draws_sea, province=province)
            document.edit(_("New sector"), add_node)

    def is_complete(self, line: list[Point]) -> bool:
        """Return whether the line runs from one neighbour to another, or has come round to its start."""
        if self._touches_neighbour(line[0]) and self._touches_neighbour(line[-1]):
            return True
        length = shapely.LineString(line).length
        widest_gap = max(_RING_GAP_IN_REACHES * self.canvas.reach, length * _RING_GAP_SHARE_OF_LENGTH)
        return math.dist(line[0], line[-1]) < widest_gap

    def _touches_neighbour(self, point: Point) -> bool:
        """Return whether this point is on a sector that could close the outline. The sea cannot close a county's."""
        map_ = self.document.editable_map
        touched = map_.mesh.sectors_near(shapely.Point(point), self.canvas.reach / 100)
        return any(self.draws_sea or not map_.sectors[code].sea for code in touched)

    def apply_line(self, line: list[Point]) -> None:
        """Make a sector of the outline. A single point fills the empty space around it."""
        province = self.document.active_province
        if len(line) == 1:
            add_sector = partial(reshape.fill_gap, point=line[0], sea=self.draws_sea, province=province)
        else:
            add_sector = partial(reshape.draw_sector, outline=line, sea=self.draws_sea, province=province)
        self.document.edit(_("New sector"), add_sector)


class DrawSeaTool(DrawCountyTool):
    """Draws a sea sector, in the same way as a county."""

    draws_sea = True
