"""The middle of the editor: the map, its graph and its table, which share one choice of sectors."""

from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSplitter, QWidget

from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.document import Document
from voevoda.map_editor.panels.sector_table import SectorTable
from voevoda.map_editor.tools.marking import Select
from voevoda.map_editor.tools.tool import Tool
from voevoda.maps.analysis.routes import Part, part_of
from voevoda.maps.model.editable_map import Plan
from voevoda.painting.inks import Inks
from voevoda.painting.map.marks import Marks
from voevoda.painting.map.outlines import Outlines
from voevoda.ui.widgets import button, column, row

Layout = Literal["map", "both", "graph"]


class Views(QWidget):
    tool: Tool

    def __init__(self, document: Document, inks: Inks) -> None:
        super().__init__()
        self._document = document
        self.overlay = Marks()
        self.map, self.graph = Canvas(document.plan, document.rules, inks), Canvas(Plan(), document.rules, inks)
        self.table = SectorTable(document)
        self.table.picked.connect(self.reveal)
        self._graph_of: tuple[Plan, Part] | None = None
        self.part = QComboBox()
        parts = {"counties": _("Counties"), "seas": _("Seas and coasts"), "everything": _("Everything")}
        for part, text in (parts | {"provinces": _("Provinces")}).items():
            self.part.addItem(text, part)
        self.part.currentIndexChanged.connect(self.refresh)
        layouts: dict[Layout, str] = {"map": _("Map"), "both": _("Map and graph"), "graph": _("Graph")}
        self._layouts = {one: button(text, partial(self.lay_out, one), "small") for one, text in layouts.items()}
        self.table_button = button(_("Table"), self._show_table, "small")
        for one in (*self._layouts.values(), self.table_button):
            one.setCheckable(True)
        self.bar = row(*self._layouts.values(), self.part, self.table_button, None, margin=5, spacing=4)
        self._beside, self._above = QSplitter(), QSplitter(Qt.Orientation.Vertical)
        for splitter, widgets in ((self._beside, (self.map, self.graph)), (self._above, (self._beside, self.table))):
            splitter.setChildrenCollapsible(False)
            for widget in widgets:
                splitter.addWidget(widget)
        self.table.hide()
        self.setLayout(whole := column(self.bar, self._above, spacing=0))
        whole.setStretch(1, 1)
        self.take(Select)
        self.lay_out("map")

    @property
    def canvases(self) -> list[Canvas]:
        return [canvas for canvas in (self.map, self.graph) if not canvas.isHidden()]

    def lay_out(self, layout: Layout) -> None:
        for one, its_button in self._layouts.items():
            its_button.setChecked(one == layout)
        self.map.setVisible(layout != "graph")
        self.graph.setVisible(layout != "map")
        self.part.setVisible(layout != "map")
        self._beside.setSizes([1000, 1000])
        self.canvases[0].setFocus()  # for the tools' keys
        self.refresh()

    def _show_table(self) -> None:
        self.table.setVisible(self.table_button.isChecked())
        self._above.setSizes([1100, 900])
        self.canvases[0].setFocus() if self.table.isHidden() else self.table.setFocus()
        self.refresh()

    def take(self, kind: type[Tool]) -> None:
        self.tool = kind(self._document, self.map)
        self.map.take(self.tool)
        self.graph.take((kind if kind.works_on_graphs else Select)(self._document, self.graph))
        if self.map.isHidden() and not kind.works_on_graphs:
            self.lay_out("both")

    def paste(self) -> None:
        """The first time, it only opens the table, so that the master sees where the cells will go."""
        self.table_button.click() if self.table.isHidden() else self.table.paste()
        self.table.setFocus()

    def zoom(self, factor: float) -> None:
        for canvas in self.canvases:
            canvas.zoom(factor)

    def fit(self) -> None:
        for canvas in self.canvases:
            canvas.fit()

    def reveal(self, codes: list[str]) -> None:
        for canvas in self.canvases:
            canvas.reveal(codes)

    def refresh(self) -> None:
        document, plan = self._document, self._document.plan
        marks = self.overlay._replace(chosen=document.chosen)
        self.map.tracing = document.tracing
        self.map.show_plan(plan, marks._replace(links=self.tool.shows_links))
        if not self.graph.isHidden():
            self._refresh_graph(marks)
        if not self.table.isHidden():
            self.table.refresh()

    def _refresh_graph(self, marks: Marks) -> None:
        plan, part, was = self._document.plan, self.part.currentData(), self._graph_of
        graph = self.graph.outlines.plan if was == (plan, part) else part_of(plan, part)
        self._graph_of = plan, part
        self.graph.stands_for = plan.counties_of if part == "provinces" else {}
        if part == "provinces":
            marks = Marks(tuple({plan.sectors[code].province or "" for code in marks.chosen}))
        is_other = not was or was[1] != part or not self.graph.outlines.plan.sectors
        self.graph.show_plan(graph, marks, afresh=Outlines(graph) if is_other else None)
