"""What the States workspace is to both a master and a player: a state's cities, forces and knowledge."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import City, Owned
from voevoda.realm.text.names import Names
from voevoda.realm.ui.states.pages import write_city, write_forces, write_knowledge
from voevoda.realm.ui.states.technology_tree import TechnologyTreeView
from voevoda.realm.ui.widgets import offer_preferring
from voevoda.realm.ui.workspace import RealmStage, TabbedWorkspace, ViewSession
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, scrolling, widget_of


class BaseStatesWorkspace(TabbedWorkspace):
    """Fills the three tabs that only show the chosen state. A subclass puts them among its own."""

    def __init__(self, session: ViewSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._picked = ""  # the code of what the next refresh is to bring forward
        self.city = ChoiceBox(lambda _key: self.refresh())
        self.city_page = TextPage(self.theme)
        self._cities_tab = widget_of(column(self.city, self.city_page))
        self.forces_page = TextPage(self.theme)
        self.knowledge_page = TextPage(self.theme)
        self.tree = TechnologyTreeView(self.theme)
        self.tree.chosen.connect(self.refresh)
        self._tree_area = scrolling(self.tree)

    def _shared_tabs(self) -> list[tuple[QWidget, str]]:
        return [(self._cities_tab, _("Cities")), (self.forces_page, _("Forces")), (self.knowledge_page, _("Knowledge"))]

    def pick(self, code: str) -> None:
        """Have the next refresh show a city, a force or a spy."""
        thing = self.session.names().survey.find(code)
        if isinstance(thing, Owned):
            self._picked = code
            self._bring_forward(thing)

    def _bring_forward(self, thing: Owned) -> None:
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentWidget(self._cities_tab if isinstance(thing, City) else self.forces_page)

    def forecast_ready(self) -> None:
        if self.tabs.currentWidget() is self._cities_tab:
            self.refresh()

    def _refresh_shared_tab(self, names: Names) -> list[Cell]:
        """Fill whichever of the three tabs is open, and return the cells to mark on the map."""
        tab = self.tabs.currentWidget()
        if tab is self._cities_tab:
            return self._show_city(names)
        if tab is self.forces_page:
            return self._show_forces(names)
        self._show_knowledge(names)
        return self._cells_of_cities(names)

    def _cells_of_cities(self, names: Names) -> list[Cell]:
        return [city.at for city in names.survey.cities_of(self.session.chosen_state)]

    def _show_city(self, names: Names) -> list[Cell]:
        cities = {city.code: city for city in names.survey.cities_of(self.session.chosen_state)}
        offer_preferring(self.city, {code: names.thing(code) for code in cities}, [self._picked])
        with self.city_page as page:
            if not cities:
                page.line(Styled(_("It has no city."), "faint"))
                return []
            city = cities[self.city.key]
            write_city(page, city, self.session.forecast(), names)
        return [city.at]

    def _show_forces(self, names: Names) -> list[Cell]:
        state = self.session.chosen_state
        with self.forces_page as page:
            write_forces(page, state, self._picked, names)
        return [mover.at for mover in names.survey.movers(state) if self._picked in ("", mover.code)]

    def _show_knowledge(self, names: Names) -> None:
        state = names.view.world.states[self.session.chosen_state]
        self.tree.show_for(names.rules, state)
        self.stage.put(self._tree_area)
        with self.knowledge_page as page:
            write_knowledge(page, state.code, self.tree.chosen_key, names)
