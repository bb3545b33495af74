"""The guide beside a letter: what needs attention, the cities, the forces, and the form of any command."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from voevoda.base.language import _
from voevoda.realm.client.attention import concerns_in
from voevoda.realm.client.concerns import Concern, Remedy
from voevoda.realm.client.forecast import Forecast, Journey, foresee
from voevoda.realm.client.letter import NewLine, command_text
from voevoda.realm.client.tryout import frees_workers
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import City, Force, Mover, Spy
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.text.names import format_cell
from voevoda.realm.ui.orders.city_settings import CitySettings
from voevoda.realm.ui.orders.command_form import CommandForm
from voevoda.realm.ui.orders.guide_pages import GuidePages
from voevoda.realm.ui.planet_view import Way
from voevoda.realm.ui.widgets import offer_preferring
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, widget_of


class OrderGuide(QWidget):
    """Forecasts a letter in another thread, and writes commands for it. The letter itself is its owner's."""

    commands_given = Signal(object)  # a list of `NewLine`s, which are one step to undo
    map_changed = Signal()  # `marks` or `ways`
    cell_wanted = Signal(object)  # a cell to bring into sight

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.forecast: Forecast | None = None
        self.concerns: list[Concern] = []
        self.missing_reports: Sequence[int] = ()  # their turns
        self.posted: Collection[str] = ()  # the forces that earlier letters have told to stand
        self.unchanged_stances: Collection[str] = ()  # the states whose stances are no news
        self.chosen_mover = ""
        self._view: View | None = None
        self._body = ""
        self._pages: GuidePages | None = None
        self._task = Task(self)
        self._task.done.connect(self._take_forecast)

        self.attention_page = TextPage(theme)
        self.city = ChoiceBox(self._go_to_thing)
        self.settings = CitySettings()
        self.settings.changed.connect(self._change_setting)
        self.city_page = TextPage(theme)
        self.forces_page = TextPage(theme)
        self._cities_tab = widget_of(column(self.city, self.settings, self.city_page))
        self.tabs = QTabWidget()
        self.tabs.addTab(self.attention_page, _("Attention"))
        self.tabs.addTab(self._cities_tab, _("Cities"))
        self.tabs.addTab(self.forces_page, _("Forces"))
        self.tabs.currentChanged.connect(lambda: self._write_pages())
        self.form = CommandForm(theme)
        self.form.command_given.connect(lambda line: self.commands_given.emit([line]))
        self.form.map_changed.connect(self.map_changed)
        self.form.toggled.connect(lambda: self.tabs.setVisible(not self.form.is_open))
        self.setLayout(column(self.tabs, self.form))

    # The forecast

    @property
    def is_forecasting(self) -> bool:
        """Whether what is on show is still that of an earlier letter."""
        return self._task.is_busy

    def follow_letter(self, view: View, body: str) -> None:
        """Begin the forecast of a letter. The last one stays on show until then, if it is of the same view."""
        self._body = body
        if view is not self._view:
            self._view = view
            self.forecast = None
            self._pages = None
            self.chosen_mover = ""
            self._write_pages()
        self.form.follow_letter(view, body, self.forecast)
        self._task.start(partial(_forecast_with_concerns, view, body, self.posted, self.unchanged_stances))

    def abandon_work(self) -> None:
        """Drop whatever is being worked out, since the map is about to be another workspace's."""
        self._task.abandon()
        self.form.abandon_work()

    def _take_forecast(self, result: tuple[Forecast, list[Concern]]) -> None:
        assert self._view is not None
        self.forecast, concerns = result
        self.concerns = [*concerns, *self._missing_report_concerns(self._view)]
        self._pages = GuidePages(self.forecast, self.apply, self._go_to_thing)
        self.form.follow_letter(self._view, self._body, self.forecast)
        self._write_pages()

    def _missing_report_concerns(self, view: View) -> list[Concern]:
        commands = Parser(view.rules).read(self._body) if self.missing_reports else []
        asked = {command.values.get("turn") for command in commands if command.verb == "resend"}
        remedies = [
            Remedy(_("ask for turn {turn}", turn=turn), "resend", {"turn": str(turn)}, at_once=True)
            for turn in self.missing_reports
            if turn not in asked
        ]
        return [Concern("text", "", _("Some earlier reports are missing."), remedies)] if remedies else []

    def _write_pages(self) -> None:
        pages = self._pages
        count = f" · {len(self.concerns)}" if pages and self.concerns else ""
        self.tabs.setTabText(0, _("Attention") + count)
        self.settings.setVisible(pages is not None)
        if pages is None:
            self.city.offer({}, None)
            for blank in (self.attention_page, self.city_page, self.forces_page):
                with blank as page:
                    page.line(Styled(_("Working…"), "faint"))
        elif self.tabs.currentWidget() is self.attention_page:
            with self.attention_page as page:
                pages.write_concerns(page, self.concerns)
        elif self.tabs.currentWidget() is self.forces_page:
            with self.forces_page as page:
                pages.write_forces(page, self.chosen_mover if self._mover() else "")
        else:
            self._write_city(pages)
        self.map_changed.emit()

    def _offer_cities(self, pages: GuidePages, preferred: str = "") -> None:
        names = pages.choices.names
        titles = {city.code: names.thing(city.code) for city in names.survey.cities_of(names.view.reader)}
        offer_preferring(self.city, titles, [preferred])

    def _write_city(self, pages: GuidePages) -> None:
        self._offer_cities(pages)
        city = self._city()
        self.settings.setVisible(city is not None)
        with self.city_page as page:
            if city is None:
                page.line(Styled(_("It has no city."), "faint"))
                return
            if not self.is_forecasting:  # or a field that was just changed would jump back
                self.settings.show_city(city, pages.choices.names.rules)
            pages.write_city(page, city)

    def _city(self) -> City | None:
        return self.forecast.ordered.world.cities.get(self.city.key) if self.forecast else None

    def _mover(self) -> Mover | None:
        mover = self._pages.choices.names.survey.find(self.chosen_mover) if self._pages else None
        return mover if isinstance(mover, Force | Spy) else None

    # Giving orders

    def show_thing(self, code: str) -> None:
        """Open the page of a city, a force or a spy. With no code, open the list of the forces."""
        if self._pages is None:
            return
        thing = self._pages.choices.names.survey.find(code)
        self.form.close_form()
        self.chosen_mover = code if isinstance(thing, Force | Spy) else ""
        if isinstance(thing, City):
            self._offer_cities(self._pages, code)
            self.settings.show_city(thing, self._pages.choices.names.rules)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentWidget(self._cities_tab if isinstance(thing, City) else self.forces_page)
        self.forces_page.verticalScrollBar().setValue(0)
        self._write_pages()

    def _go_to_thing(self, code: str) -> None:
        """Open a thing's page, and find it on the map."""
        self.show_thing(code)
        for cell in self.marks():
            self.cell_wanted.emit(cell)

    def apply(self, remedy: Remedy) -> None:
        """Give a whole command at once, and open the form of any other."""
        if remedy.at_once and self._view:
            self.commands_given.emit(
                [
                    NewLine(command_text(part.verb, part.values), frees_workers(self._view, part.verb, part.values))
                    for part in (remedy, *remedy.further)
                ]
            )
        else:
            self.form.open(remedy.verb, remedy.values)

    def _change_setting(self, verb: str, values: dict[str, str]) -> None:
        if self.city.key:
            self.apply(Remedy("", verb, {"city": self.city.key, **values}, at_once=True))

    def cell_clicked(self, cell: Cell) -> None:
        """Fill the form's cell, or send the chosen force there, or else choose the next of one's own things in it."""
        if self._pages is None or self.form.take_cell(cell):
            return
        choices = self._pages.choices
        mover = self._mover() if self.tabs.currentWidget() is self.forces_page else None
        if mover and mover.at != cell and choices.reference(mover) and not self.form.is_open:
            self.chosen_mover = ""
            self.apply(Remedy("", "go", {"mover": choices.reference(mover), "goal": format_cell(cell)}, at_once=True))
            return
        codes = [thing.code for thing in choices.names.things_at(cell) if thing.owner == choices.names.view.reader]
        if codes:
            self.show_thing(self._next_of(codes))

    def _next_of(self, codes: list[str]) -> str:
        """Return which of the things in a cell a click chooses. Its city, if it has one, is the first of them."""
        tab = self.tabs.currentWidget()
        shown = self.city.key if tab is self._cities_tab else self.chosen_mover if tab is self.forces_page else ""
        if shown in codes:
            return codes[(codes.index(shown) + 1) % len(codes)]
        movers = [code for code in codes if not code.startswith("C")]
        return movers[0] if movers and tab is self.forces_page else codes[0]

    # The map

    def marks(self) -> list[Cell]:
        """Return the cells to mark: the places that the form suggests, or else that of the thing on show."""
        if self.form.is_open:
            return self.form.sites()
        tab = self.tabs.currentWidget()
        thing = self._city() if tab is self._cities_tab else self._mover() if tab is self.forces_page else None
        return [thing.at] if thing else []

    def ways(self) -> list[Way]:
        """Return the journeys of the state's forces, each with the time of its end. Caravans' are left out."""
        if not (self.forecast and self._pages):
            return []
        survey = self._pages.choices.names.survey
        ways = []
        for code, journey in self.forecast.journeys.items():
            mover = survey.find(code)
            is_chosen = code == self.chosen_mover
            if is_chosen or not (isinstance(mover, Force) and survey.has_only_caravans(mover)):
                ways.append(_way_of(journey, is_chosen=is_chosen))
        return ways + [_way_of(journey, is_chosen=True) for journey in self.form.journeys]


def _forecast_with_concerns(
    view: View, body: str, posted: Collection[str], unchanged: Collection[str]
) -> tuple[Forecast, list[Concern]]:
    forecast = foresee(view, body)
    return forecast, concerns_in(forecast, posted, unchanged)


def _way_of(journey: Journey, *, is_chosen: bool) -> Way:
    label = "" if journey.is_barred else _("turn {turn}, tick {tick}", turn=journey.turn, tick=journey.tick)
    if journey.fight:
        fight = _("assault") if journey.fight == "assault" else _("battle")
        label = f"{fight}: {label}"
    return Way(journey.cells, is_chosen, label)
