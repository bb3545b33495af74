"""The Map workspace: whose view is shown, what is in a cell, the brush, and a new state's place."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.realm.rules.model.deeds import Paint
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.text.names import Names
from voevoda.realm.ui.admission import AdmissionForm, UnfinishedAdmission
from voevoda.realm.ui.base_map import BaseMapWorkspace
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import RealmStage
from voevoda.ui.fields import ChoiceBox, field_values, form_layout, number_box, restore_field_values
from voevoda.ui.page import Link, TextPage
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label, widget_of

_BRUSH_RADII = range(4)


class _Unfinished(NamedTuple):
    cell: Cell | None
    tab: int
    values: list[object]
    admission: UnfinishedAdmission


class MapWorkspace(BaseMapWorkspace):
    """Shows the planet as the master or any state sees it, and lets the master paint it and place states on it."""

    session: RealmSession

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.viewer = ChoiceBox(lambda _key: self._ask_for_refresh())
        self._paint_tab = self._build_paint_tab()
        self.admission = AdmissionForm(session)
        self.tabs = self._make_tabs(
            (self.page, _("Cell")), (self._paint_tab, _("Paint")), (self.admission, _("Place a state"))
        )
        self._kept_fields = (self.viewer, self.paint, self.brush_radius, self.productivity)
        self.setLayout(column(self.viewer, self.tabs, margin=10))

    def _build_paint_tab(self) -> QWidget:
        self.paint = ChoiceBox()  # its keys are "terrain KEY" and "resource KEY"
        self.brush_radius = ChoiceBox()
        self.brush_radius.offer({str(radius): f"{2 * radius + 1}×{2 * radius + 1}" for radius in _BRUSH_RADII}, "0")
        self.productivity = number_box(10, 1000, value=100)
        fields = form_layout(
            (_("Paint with"), self.paint),
            (_("Brush"), self.brush_radius),
            (_("A resource adds, %"), self.productivity),
        )
        hint = _(
            "Drag to paint; the right button moves the map. "
            "Each stroke is one entry, and Ctrl+Z takes it back. "
            "States learn of a change when they see it."
        )
        return widget_of(column(fields, label(hint, "faint"), None, spacing=10))

    def _reader(self) -> str:
        """Return whose view is to be shown. The tabs that change the planet always show the master's."""
        is_shown = self.tabs.currentWidget() is self.page and self.viewer.key in self.session.game.world.states
        return self.viewer.key if is_shown else ""

    def slow_work(self) -> Work | None:
        return self.session.work_for_names(self._reader())

    def refresh(self) -> None:
        self._offer_viewers()
        self._offer_paints()
        names = self.session.names(self.viewer.key)
        self.map.brush = self._cells_under_brush if self.tabs.currentWidget() is self._paint_tab else None
        self._show_view(names)

    def _offer_viewers(self) -> None:
        viewers = {"": _("The master's view")}
        for code, name in self.session.state_names().items():
            viewers[code] = _("As seen by {state}", state=name)
        self.viewer.offer(viewers, self._reader())
        self.viewer.setEnabled(self.tabs.currentWidget() is self.page)

    def _offer_paints(self) -> None:
        rules = self.session.game.rules
        paints = {f"terrain {key}": str(terrain.name) for key, terrain in rules.terrains.items()}
        for key, resource in rules.resources.items():
            paints[f"resource {key}"] = f"{_('resource')}: {resource.name}"
        paints["resource "] = _("no resource")
        self.paint.offer(paints, self.paint.key or "terrain plains")

    def _marked_cells(self) -> Sequence[Cell]:
        if self.tabs.currentWidget() is self.admission:
            return self.admission.sites
        return super()._marked_cells()

    def _write_states(self, page: TextPage, names: Names) -> None:
        super()._write_states(page, names)
        if not names.view.world.states:
            link = Link(_("Place a state"), partial(self.tabs.setCurrentWidget, self.admission))
            page.line(_("No state has joined yet."), " ", link)

    def _cells_under_brush(self, at: Cell) -> list[Cell]:
        return self.session.game.planet.around(at, int(self.brush_radius.key))

    def cell_clicked(self, cell: Cell) -> None:
        if self.tabs.currentWidget() is self.admission:
            self.admission.toggle_site(cell)
        else:
            self.cell = cell
        self.refresh()

    def cells_brushed(self, cells: tuple[Cell, ...]) -> None:
        kind, _space, key = self.paint.key.partition(" ")
        if kind == "terrain":
            deed = Paint(cells, terrain=key)
        else:
            deed = Paint(cells, resource=key, productivity=Fraction(self.productivity.value(), 100))
        self.session.do_deeds(deed)

    def unfinished(self) -> _Unfinished:
        values = field_values(*self._kept_fields)
        return _Unfinished(self.cell, self.tabs.currentIndex(), values, self.admission.unfinished())

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self.cell = unfinished.cell
        restore_field_values(unfinished.values, *self._kept_fields)
        self.admission.resume(unfinished.admission)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(unfinished.tab)
