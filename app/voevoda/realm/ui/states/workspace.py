"""Each state's details, cities, forces and knowledge, with the master's edits and the rules data."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from voevoda.base.checked_fields import KeyPath
from voevoda.base.language import _
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Owned
from voevoda.realm.text.names import Names
from voevoda.realm.ui.admission import AdmissionForm, UnfinishedAdmission
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.states.base import BaseStatesWorkspace
from voevoda.realm.ui.states.details import DetailsForm
from voevoda.realm.ui.states.edits_form import EditsForm
from voevoda.realm.ui.states.rules_form import RulesForm
from voevoda.realm.ui.workspace import RealmStage
from voevoda.ui.fields import ChoiceBox, field_values, restore_field_values
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row


class _Unfinished(NamedTuple):
    panel: int
    tab: int
    rules_changes: dict[KeyPath, object]
    values: list[object]
    admission: UnfinishedAdmission


class StatesWorkspace(BaseStatesWorkspace):
    """Shows one of three panels: the chosen state's tabs, the applications, or the rules data."""

    session: RealmSession

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.state = ChoiceBox(self._choose_state)
        self._build_tabs()
        self.admission = AdmissionForm(session)
        self.rules = RulesForm(session)
        self._panels = QStackedWidget()
        for panel in (self.tabs, self.admission, self.rules):
            self._panels.addWidget(panel)
        self._switches: dict[QWidget, QPushButton] = {}  # by the panel that each opens
        self._add_switch(_("Applications"), self.admission)
        self._add_switch(_("Rules data"), self.rules)
        top = row(self.state, *self._switches.values())
        top.setStretch(0, 1)
        self.setLayout(column(top, self._panels, margin=10))
        edits = self.edits
        self._kept_fields = (self.city, self.rules.table, self.rules.entry, edits.thing, edits.change, edits.reason)

    def _build_tabs(self) -> None:
        self.details = DetailsForm(self.session, self.theme)
        self.edits = EditsForm(self.session, self.theme)
        self.tabs = self._make_tabs((self.details, _("State")), *self._shared_tabs(), (self.edits, _("Edits")))

    def _add_switch(self, text: str, panel: QWidget) -> None:
        self._switches[panel] = button(text, partial(self._toggle_panel, panel))
        self._switches[panel].setCheckable(True)

    def _toggle_panel(self, panel: QWidget) -> None:
        """Open a panel, or go back to the state's tabs if it is open."""
        self._panels.setCurrentWidget(self.tabs if panel is self._panels.currentWidget() else panel)
        self.session.changed.emit()

    def take_files(self, files: list[Path]) -> None:
        """Read applications from these files, and show the first."""
        self._panels.setCurrentWidget(self.admission)
        self.admission.take_files(files)
        self.session.changed.emit()

    def _choose_state(self, code: str) -> None:
        self.session.chosen_state = code
        self._panels.setCurrentWidget(self.tabs)
        self.session.changed.emit()

    def _bring_forward(self, thing: Owned) -> None:
        self.session.chosen_state = thing.owner
        self._panels.setCurrentWidget(self.tabs)
        if self.tabs.currentWidget() is not self.edits:
            super()._bring_forward(thing)

    def cell_clicked(self, cell: Cell) -> None:
        if self._panels.currentWidget() is self.admission:
            self.admission.toggle_site(cell)
        elif self.tabs.currentWidget() is self.edits and self.edits.takes_cell:
            self.edits.destination = cell
        elif things := self.session.names().things_at(cell):
            self.pick(things[0].code)
        self.session.changed.emit()

    def refresh(self) -> None:
        session = self.session
        names = session.names()
        states = session.state_names()
        self.state.offer(states, session.chosen_state)
        if not states and self._panels.currentWidget() is self.tabs:
            self._panels.setCurrentWidget(self.admission)
        for panel, switch in self._switches.items():
            switch.setChecked(panel is self._panels.currentWidget())
        marks = self._refresh_open_panel(names)
        self._picked = ""
        self.map.show_view(names, marks)

    def _refresh_open_panel(self, names: Names) -> list[Cell]:
        """Fill the panel or the tab that is open, and return the cells to mark on the map."""
        panel = self._panels.currentWidget()
        tab = self.tabs.currentWidget()
        if panel is self.admission:
            return self.admission.sites
        if panel is self.rules:
            self.rules.refresh()
        elif tab is self.edits:
            return self.edits.refresh(self._picked)
        elif tab is self.details:
            self.details.refresh()
        else:
            return self._refresh_shared_tab(names)
        return self._cells_of_cities(names)

    def audience_changed(self) -> None:
        self.details.show_password.setChecked(False)

    def closing_question(self) -> str:
        return _("The changes to the rules data are not applied. Discard them?") if self.rules.changes else ""

    def unfinished(self) -> _Unfinished:
        return _Unfinished(
            panel=self._panels.currentIndex(),
            tab=self.tabs.currentIndex(),
            rules_changes=self.rules.changes,
            values=field_values(*self._kept_fields),
            admission=self.admission.unfinished(),
        )

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self.rules.changes = unfinished.rules_changes
        restore_field_values(unfinished.values, *self._kept_fields)
        self.admission.resume(unfinished.admission)
        self._panels.setCurrentIndex(unfinished.panel)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(unfinished.tab)
