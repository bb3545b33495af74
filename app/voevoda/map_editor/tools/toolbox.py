"""The list of the editor's tools."""

from typing import NamedTuple

from voevoda.base.language import _
from voevoda.map_editor.tools.borders import BorderTool
from voevoda.map_editor.tools.draw import DrawCountyTool, DrawSeaTool
from voevoda.map_editor.tools.labels import LabelTool
from voevoda.map_editor.tools.links import LinkTool
from voevoda.map_editor.tools.picture import PictureTool
from voevoda.map_editor.tools.provinces import ProvinceTool
from voevoda.map_editor.tools.select import SelectTool
from voevoda.map_editor.tools.split import SplitTool
from voevoda.map_editor.tools.tool import Tool


class ToolEntry(NamedTuple):
    """A tool as the toolbar offers it."""

    tool_class: type[Tool]
    title: str
    key: str
    icon: str


def tool_entries() -> list[ToolEntry]:
    """Return the tools in the toolbar's order, with their titles in the language in use."""
    return [
        ToolEntry(SelectTool, _("Select"), "V", "mouse-pointer-2"),
        ToolEntry(DrawCountyTool, _("County"), "C", "pentagon"),
        ToolEntry(DrawSeaTool, _("Sea"), "S", "waves"),
        ToolEntry(SplitTool, _("Split"), "X", "scissors"),
        ToolEntry(BorderTool, _("Borders"), "B", "spline"),
        ToolEntry(ProvinceTool, _("Provinces"), "P", "paint-bucket"),
        ToolEntry(LinkTool, _("Links"), "L", "waypoints"),
        ToolEntry(LabelTool, _("Labels"), "T", "type"),
        ToolEntry(PictureTool, _("Picture"), "I", "image"),
    ]
