"""The client's Map and States workspaces. They are the master's, without whatever changes the game."""

from PySide6.QtCore import QSignalBlocker

from voevoda.base.language import _
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Owned
from voevoda.realm.text import tables
from voevoda.realm.text.names import Names
from voevoda.realm.ui.base_map import BaseMapWorkspace
from voevoda.realm.ui.states.base import BaseStatesWorkspace
from voevoda.realm.ui.states.pages import write_overview
from voevoda.realm.ui.workspace import RealmStage, ViewSession
from voevoda.ui.page import TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column


class ClientMap(BaseMapWorkspace):
    """The planet as the state knows it."""

    def __init__(self, session: ViewSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.setLayout(column(self.page, margin=10))


class ClientStates(BaseStatesWorkspace):
    """The state's own cities, forces and knowledge, and what it knows of the others."""

    def __init__(self, session: ViewSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.overview = TextPage(theme)
        self.tabs = self._make_tabs((self.overview, _("State")), *self._shared_tabs())
        self.setLayout(column(self.tabs, margin=10))

    def _bring_forward(self, thing: Owned) -> None:
        if thing.owner == self.session.chosen_state:
            super()._bring_forward(thing)
        else:
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentWidget(self.overview)

    def cell_clicked(self, cell: Cell) -> None:
        if things := self.session.names().things_at(cell):
            self.pick(things[0].code)
            self._ask_for_refresh()

    def refresh(self) -> None:
        names = self.session.names()
        if self.tabs.currentWidget() is self.overview:
            self._write_overview(names)
            marks = self._cells_of_cities(names)
        else:
            marks = self._refresh_shared_tab(names)
        self._picked = ""
        self.map.show_view(names, marks)

    def _write_overview(self, names: Names) -> None:
        foreign_forces = [force for force in names.view.world.forces.values() if force.owner != names.view.reader]
        others = {
            _("Their cities"): tables.foreign_cities_table(names),
            _("Their forces in sight"): tables.foreign_forces_table(foreign_forces, names),
            _("Offers"): tables.offers_table(names),
        }
        with self.overview as page:
            write_overview(page, names.view.world.states[names.view.reader], names)
            for title, table in others.items():
                if table.rows:
                    page.heading(title)
                    page.table(table)
