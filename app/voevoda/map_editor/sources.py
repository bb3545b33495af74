"""The window's content while a new map is chosen: the ways to one, and a preview."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from voevoda.base.bundled import bundled_maps
from voevoda.base.language import _
from voevoda.map_editor.campaign_link import MapRules
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.editor import PANEL_WIDTH
from voevoda.map_editor.source_forms import GenerateForm, ImportForm, ReadyForm, SourceForm
from voevoda.maps.model.editable_map import Plan
from voevoda.painting.map.marks import Marks
from voevoda.painting.map.outlines import Outlines
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, framed, holding, label, row


class Sources(QWidget):
    def __init__(
        self,
        theme: Theme,
        rules: MapRules,
        *,
        edit: Callable[[Plan, bool], object],
        play: Callable[[Plan, bool], object],
        choose_file: Do,
        trace: Do,
        close: Do,
    ) -> None:
        """`edit` and `play` are told whether the map could be had again in a moment."""
        super().__init__()
        self.preview = Canvas(Plan(), rules, theme.inks)
        self.preview.when_empty = _("The map will be shown here.")
        self.importing, self.generating = ImportForm(theme, choose_file), GenerateForm(theme)
        self.ready = ReadyForm(theme, bundled_maps())
        self.drawing = holding(
            column(
                button(_("Trace over a picture…"), trace),
                label(_("A photo or a scan of a map on paper will do."), "faint"),
                button(_("An empty sheet"), partial(edit, Plan(), True)),
                label(_("Draw a coast, and split the land into counties."), "faint"),
                button(_("Only a graph"), partial(edit, Plan(is_graph=True), True)),
                label(_("Sectors and links with no shapes. It plays like any other map."), "faint"),
                None,
            )
        )
        forms = {
            self.importing: _("Import"),
            self.drawing: _("Draw"),
            self.generating: _("Generate"),
            self.ready: _("Ready-made"),
        }
        self.rail = {one: button(text, partial(self.open, one), "rail") for one, text in forms.items()}
        self._forms = QStackedWidget()
        for one, its_button in self.rail.items():
            self._forms.addWidget(one)
            its_button.setCheckable(True)
            if isinstance(one, SourceForm):
                one.changed.connect(self._refresh)
        self.accept = button(_("Edit this map"), partial(self._accept, edit))
        self.play = button(_("Start a campaign"), partial(self._accept, play), "main")
        side = holding(column(self._forms, row(self.accept, self.play), margin=10))
        side.setFixedWidth(PANEL_WIDTH)
        title = label(_("Choose a map"), "heading", wrap=False)
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        header = [title, button(_("Close"), close, "small")]
        self.setLayout(framed(header, list(self.rail.values()), column(self.preview), side))
        self.open(self.importing)

    def detach(self) -> None:
        for one in (self.importing, self.generating, self.ready):
            one.task.abandon()

    @property
    def form(self) -> SourceForm | None:
        return one if isinstance(one := self._forms.currentWidget(), SourceForm) else None

    def open(self, chosen: QWidget) -> None:
        self._forms.setCurrentWidget(chosen)
        for one, its_button in self.rail.items():
            its_button.setChecked(one is chosen)
        if self.form:
            self.form.opened()
        self._refresh()

    def _refresh(self) -> None:
        form = self.form
        plan = form.plan if form else None
        for one in (self.accept, self.play):
            one.setVisible(form is not None)
            one.setEnabled(bool(form and plan and not form.task.is_busy))
        shown = self.preview.outlines.plan
        # Another choice of names leaves the map where the master has moved it.
        same = (
            plan
            and plan.mesh.shapes
            and {*map(id, plan.mesh.shapes.values())} == {*map(id, shown.mesh.shapes.values())}
        )
        marks, outlines = (
            Marks(links=bool(form and form.shows_links)),
            form.outlines if form and plan else Outlines(Plan()),
        )
        self.preview.show_plan(outlines.plan, marks, afresh=None if plan is shown or same else outlines)

    def _accept(self, go_on: Callable[[Plan, bool], object]) -> None:
        if self.form and self.form.plan:
            go_on(self.form.plan, self.form.is_repeatable)
