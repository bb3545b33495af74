"""Each state's details, cities, forces and knowledge, with the master's edits and the rules data."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget

from voevoda.base.language import _
from voevoda.realm.rules.economy.accounts import accounts_of, holdings
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import City
from voevoda.realm.text import tables
from voevoda.realm.text.cities import account_table, buildings_table, city_lines
from voevoda.realm.text.definitions import describe
from voevoda.realm.text.names import Names, number
from voevoda.realm.ui.admission import Admission
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.states.deed_forms import Hand
from voevoda.realm.ui.states.details import Details
from voevoda.realm.ui.states.rules_form import RulesForm
from voevoda.realm.ui.states.tree import Tree
from voevoda.realm.ui.workspace import Stage, Workspace, scrolling
from voevoda.ui.fields import Choice, held_by, put_back
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, row


class States(Workspace):
    def __init__(self, session: RealmSession, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.state, self.city = Choice(self._choose), Choice(lambda _key: self.refresh())
        self.details, self.hand = Details(session, theme), Hand(session, theme)
        self.city_page, self.forces, self.knowledge = Page(theme), Page(theme), Page(theme)
        self.tree, self.applications, self.rules = Tree(theme), Admission(session), RulesForm(session)
        self._graph, self._cities = scrolling(self.tree), holding(column(self.city, self.city_page))
        self.tree.chosen.connect(self.refresh)
        self.tabs = self._tabs(
            (self.details, _("State")),
            (self._cities, _("Cities")),
            (self.forces, _("Forces")),
            (self.knowledge, _("Knowledge")),
            (self.hand, _("Edits")),
        )
        self._faces = QStackedWidget()
        for face in (self.tabs, self.applications, self.rules):
            self._faces.addWidget(face)
        self._switches = [
            button(_("Applications"), lambda: self._turn_to(1)),
            button(_("Rules data"), lambda: self._turn_to(2)),
        ]
        for one in self._switches:
            one.setCheckable(True)
        top = row(self.state, *self._switches)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._faces, margin=10))
        self._picked = ""
        self._fields = self.city, self.rules.table, self.rules.entry, self.hand.thing, self.hand.what, self.hand.reason

    def _turn_to(self, face: int) -> None:
        self._faces.setCurrentIndex(0 if face == self._faces.currentIndex() else face)
        self.session.changed.emit()

    def take_files(self, files: list[Path]) -> None:
        self._faces.setCurrentWidget(self.applications)
        self.applications.take_files(files)
        self.session.changed.emit()

    def _choose(self, code: str) -> None:
        self.session.state = code
        self._turn_to(0)

    def pick(self, code: str) -> None:
        """A city, a force or a spy."""
        if owner := getattr(self.session.names().survey.find(code), "owner", ""):
            self.session.state, self._picked = owner, code
            self._faces.setCurrentIndex(0)
            with QSignalBlocker(self.tabs):
                if self.tabs.currentWidget() is not self.hand:
                    self.tabs.setCurrentWidget(self._cities if code[0] == "C" else self.forces)

    def cell_clicked(self, cell: Cell) -> None:
        if self._faces.currentWidget() is self.applications:
            self.applications.toggle(cell)
        elif self.tabs.currentWidget() is self.hand and self.hand.takes_cell:
            self.hand.at = cell
        elif things := self.session.names().things_at(cell):
            self.pick(things[0].code)
        self.session.changed.emit()

    def resolved(self) -> None:
        if self.tabs.currentWidget() is self._cities:
            self.refresh()

    def refresh(self) -> None:
        session, names, tab = self.session, self.session.names(), self.tabs.currentWidget()
        self.state.offer(session.states(), session.state)
        if not session.state and self._faces.currentWidget() is self.tabs:
            self._faces.setCurrentWidget(self.applications)
        for face, switch in enumerate(self._switches, start=1):
            switch.setChecked(face == self._faces.currentIndex())
        marks = [city.at for city in names.survey.cities_of(session.state)]
        if self._faces.currentWidget() is self.applications:
            marks = self.applications.sites
        elif self._faces.currentWidget() is self.rules:
            self.rules.refresh()
        elif tab is self._cities:
            marks = self._show_city(names)
        elif tab is self.forces:
            marks = self._show_forces(names)
        elif tab is self.knowledge:
            self._show_knowledge(names)
        elif tab is self.hand:
            marks = self.hand.refresh(self._picked)
        else:
            self.details.refresh()
        self._picked = ""
        self.map.show_view(names, marks)

    def _show_city(self, names: Names) -> list[Cell]:
        cities = {city.code: city for city in names.survey.cities_of(self.session.state)}
        code = next((one for one in (self._picked, self.city.key, *cities) if one in cities), "")
        self.city.offer({key: names.thing(key) for key in cities}, code)
        with self.city_page as page:
            if not code:
                page.line(Toned(_("It has no city."), "faint"))
                return []
            for line in city_lines(cities[code], names):
                page.line(Toned(f"{line.lead} " * bool(line.lead), "bold"), line.text)
            self._write_forecast(page, cities[code], names)
        return [cities[code].at]

    def _write_forecast(self, page: Page, city: City, names: Names) -> None:
        turn = self.session.turn()
        events = [step for step in turn.steps if city.owner in step.told] if turn else []
        page.heading(_("The forecast for this turn, with the orders that are in"))
        if turn is None:
            page.line(Toned(_("Working…"), "faint"))
        elif (after := turn.state.cities.get(city.code)) is None or after.owner != city.owner:
            page.line(Toned(_("It will be lost."), "error"))
        else:
            moods = (
                f"{name} {number(getattr(city, key))} → {number(getattr(after, key))}"
                for key, name in (("morale", _("morale")), ("health", _("health")))
            )
            page.line(", ".join(moods).capitalize())
            account = accounts_of(events, city.owner).get(city.code, {})
            page.table(account_table(account, holdings(city), holdings(after), names, _("At the end")))
        page.heading(_("Jobs"))
        page.table(buildings_table(city, events, names, _("Will make")))

    def _show_forces(self, names: Names) -> list[Cell]:
        survey, code = names.survey, self.session.state
        forces = sorted(survey.forces_of(code), key=lambda one: (one.code != self._picked, survey.is_caravans(one)))
        with self.forces as page:
            page.table(tables.forces_table(forces, names))
            page.table(tables.spies_table(survey.spies_of(code), names))
            if any(code in (one.owner, one.partner) for one in survey.world.routes.values()):
                page.heading(_("Trade and freight routes"))
                page.table(tables.routes_table(code, names))
            if not survey.movers(code):
                page.line(Toned(_("It has no army, fleet or spy."), "faint"))
        return [one.at for one in survey.movers(code) if self._picked in ("", one.code)]

    def _show_knowledge(self, names: Names) -> None:
        state, rules = names.view.world.states[self.session.state], names.rules
        self.tree.show_for(rules, state)
        self.stage.put(self._graph)
        with self.knowledge as page:
            if technology := rules.technologies.get(self.tree.key):
                for _key, one in ((self.tree.key, technology), *rules.unlocks[self.tree.key]):
                    page.heading(str(one.name))
                    does, takes = describe(one, names)
                    page.line(does, gap=0)
                    page.line(Toned(takes, "faint"))
            else:
                page.line(Toned(_("Click a technology to see what it unlocks."), "faint"))
            page.heading(_("Heard of"))
            page.table(tables.research_table(state.code, names))

    def audience_changed(self) -> None:
        self.details.shown.setChecked(False)

    def at_stake(self) -> str:
        return _("The changes to the rules data are not applied. Discard them?") * self.rules.is_changed

    def unfinished(self) -> object:
        return (
            self._faces.currentIndex(),
            self.tabs.currentIndex(),
            self.rules.changes,
            held_by(*self._fields),
            self.applications.unfinished(),
        )

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, tuple)
        face, tab, self.rules.changes, values, applications = unfinished
        put_back(values, *self._fields)
        self.applications.resume(applications)
        self._faces.setCurrentIndex(face)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(tab)
