"""The tool that cuts sectors in two."""

from functools import partial

from voevoda.base.language import _
from voevoda.map_editor.tools.line_tool import LineTool
from voevoda.maps.edit import reshape
from voevoda.maps.model.geometry import Point


class SplitTool(LineTool):
    """Splits the sectors that a line runs right across."""

    needs_shapes = True

    def hint(self) -> str:
        return _("Draw a stroke right across a sector. Or click its points, and end with a double click or Enter.")

    def apply_line(self, line: list[Point]) -> None:
        self.document.edit(_("Split"), partial(reshape.split, stroke=line))
