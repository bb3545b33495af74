"""The middle of the editor: the map, its graph and its table, which share one selection."""

from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSplitter, QWidget

from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.panels.sector_table import SectorTableView
from voevoda.map_editor.spotlight import has_picture_under
from voevoda.map_editor.tools.select import SelectTool
from voevoda.map_editor.tools.tool import Tool
from voevoda.maps.analysis.routes import MapPart, part_as_graph
from voevoda.maps.model.editable_map import EditableMap
from voevoda.painting.inks import Inks
from voevoda.painting.map.marks import Marks
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.ui.widgets import button, column, row

Arrangement = Literal["map", "both", "graph"]


class EditorViews(QWidget):
    """Shows the document as a map, as a graph or as both, with the table of sectors below if it is asked for."""

    tool: Tool  # the one in use on the map

    def __init__(self, document: MapDocument, inks: Inks) -> None:
        super().__init__()
        self._document = document
        self.overlay = Marks()  # what a panel wants to be painted over the map
        self.map = Canvas(document.editable_map, document.rules, inks)
        self.graph = Canvas(EditableMap(), document.rules, inks)
        self.table = SectorTableView(document)
        self.table.sectors_selected.connect(self.reveal)
        # The graph on show was drawn from this map, and is of this part of it.
        self._graphed_map: EditableMap | None = None
        self._graphed_part: MapPart | None = None

        self._build_bar()
        self._canvas_splitter = _splitter(Qt.Orientation.Horizontal, self.map, self.graph)
        self._table_splitter = _splitter(Qt.Orientation.Vertical, self._canvas_splitter, self.table)
        self.table.hide()
        layout = column(self.bar, self._table_splitter, spacing=0)
        self.setLayout(layout)
        layout.setStretch(1, 1)

        self.use_tool(SelectTool)
        self.arrange("map")

    def _build_bar(self) -> None:
        self.graph_part = QComboBox()
        self.graph_part.addItem(_("Counties"), "counties")
        self.graph_part.addItem(_("Seas and coasts"), "seas")
        self.graph_part.addItem(_("Everything"), "everything")
        self.graph_part.addItem(_("Provinces"), "provinces")
        self.graph_part.currentIndexChanged.connect(self.refresh)

        titles: dict[Arrangement, str] = {"map": _("Map"), "both": _("Map and graph"), "graph": _("Graph")}
        self._arrangement_buttons = {
            arrangement: button(title, partial(self.arrange, arrangement), "small")
            for arrangement, title in titles.items()
        }
        self._table_button = button(_("Table"), self._show_or_hide_table, "small")
        for switch in (*self._arrangement_buttons.values(), self._table_button):
            switch.setCheckable(True)
        self.bar = row(
            *self._arrangement_buttons.values(), self.graph_part, self._table_button, None, margin=5, spacing=4
        )
        if self._document.game:
            game_button = button(_("Units and holders"), self._show_or_hide_game, "small")
            game_button.setCheckable(True)
            game_button.setChecked(self._document.shows_game)
            self.bar.insertWidget(self.bar.indexOf(self._table_button) + 1, game_button)

    def _show_or_hide_game(self) -> None:
        self._document.shows_game = not self._document.shows_game
        self.canvases[0].setFocus()
        self.refresh()

    @property
    def canvases(self) -> list[Canvas]:
        """The canvases that are on show, the map before the graph."""
        return [canvas for canvas in (self.map, self.graph) if not canvas.isHidden()]

    def arrange(self, arrangement: Arrangement) -> None:
        """Show the map, the graph, or the two side by side."""
        for offered, switch in self._arrangement_buttons.items():
            switch.setChecked(offered == arrangement)
        self.map.setVisible(arrangement != "graph")
        self.graph.setVisible(arrangement != "map")
        self.graph_part.setVisible(arrangement != "map")
        self._canvas_splitter.setSizes([1000, 1000])  # Qt takes these as proportions
        self.canvases[0].setFocus()  # so that the tools' keys work
        self.refresh()

    def _show_or_hide_table(self) -> None:
        self.table.setVisible(self._table_button.isChecked())
        self._table_splitter.setSizes([1100, 900])
        if self.table.isHidden():
            self.canvases[0].setFocus()
        else:
            self.table.setFocus()
        self.refresh()

    def use_tool(self, tool_class: type[Tool]) -> None:
        """Give each canvas a tool of this class. If it cannot work on the graph, the graph only selects."""
        self.tool = tool_class(self._document, self.map)
        self.map.set_handler(self.tool)
        graph_tool_class = tool_class if tool_class.works_on_graph_view else SelectTool
        self.graph.set_handler(graph_tool_class(self._document, self.graph))
        if self.map.isHidden() and not tool_class.works_on_graph_view:
            self.arrange("both")

    def spotlight(self, code: str | None) -> None:
        """Show the bare picture of the sector that is being named, if it has one. None shows the map again."""
        if code and not has_picture_under(self._document.editable_map, code):
            code = None
        if code != self.map.spotlit:
            self.map.spotlit = code
            self.refresh()
            self.map.update()

    def paste(self) -> None:
        """Paste into the table. If that is hidden, only open it, so that the master sees where the cells will go."""
        if self.table.isHidden():
            self._table_button.click()
        else:
            self.table.setFocus()
            self.table.paste()

    def zoom(self, factor: float) -> None:
        for canvas in self.canvases:
            canvas.zoom(factor)

    def fit(self) -> None:
        """Show the whole map on each canvas."""
        for canvas in self.canvases:
            canvas.fit()

    def reveal(self, codes: list[str]) -> None:
        """Bring the last of these sectors into sight on each canvas."""
        for canvas in self.canvases:
            canvas.reveal(codes)

    def refresh(self) -> None:
        """Show the document as it now is."""
        document = self._document
        marks = self.overlay._replace(chosen=document.selection)
        self.map.backdrop_opacity = document.picture_opacity * self.tool.picture_share
        self.map.shows_look = self.tool.shows_look
        self.map.show_map(document.editable_map, marks._replace(links=self.tool.shows_links))
        self.map.show_game(document.game if document.shows_game and not self.map.spotlit else None)
        if not self.graph.isHidden():
            self._refresh_graph(marks)
        if not self.table.isHidden():
            self.table.refresh()

    def _refresh_graph(self, marks: Marks) -> None:
        map_ = self._document.editable_map
        part: MapPart = self.graph_part.currentData()
        shown_graph = self.graph.outlines.editable_map
        is_same_part = part == self._graphed_part
        graph = shown_graph if is_same_part and map_ is self._graphed_map else part_as_graph(map_, part)
        self._graphed_map = map_
        self._graphed_part = part

        if part == "provinces":
            self.graph.province_counties = map_.counties_of
            selected_provinces = {map_.sectors[code].province or "" for code in marks.chosen}
            marks = Marks(chosen=tuple(selected_provinces))
        else:
            self.graph.province_counties = {}

        if is_same_part and shown_graph.sectors:
            self.graph.show_map(graph, marks)
        else:
            self.graph.show_outlines(MeshOutlines(graph), marks)


def _splitter(orientation: Qt.Orientation, first: QWidget, second: QWidget) -> QSplitter:
    splitter = QSplitter(orientation)
    splitter.setChildrenCollapsible(False)
    splitter.addWidget(first)
    splitter.addWidget(second)
    return splitter
