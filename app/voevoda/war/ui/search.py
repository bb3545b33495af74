"""The workspace that lists what the search box at the top of the window finds."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from voevoda.base.language import _
from voevoda.ui.campaign.session import Audience
from voevoda.ui.page import Link, Part, Styled, TextPage
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column
from voevoda.war.rules.model.state import State
from voevoda.war.rules.visibility.view import View
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

if TYPE_CHECKING:
    from voevoda.war.text.search import SearchResult

MOST_THINGS_AT_ONCE = 600  # sectors, units, cards and people; among more, the results follow the typing

_MOST_SHOWN = 60


class SearchWorkspace(WarWorkspace):
    """Lists what matches the search box, as far as the audience may know it, and points at it on the map."""

    faction_wanted = Signal(str)
    person_wanted = Signal(str)

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme, box: QLineEdit) -> None:
        super().__init__(session, stage, theme)
        self.results: list[SearchResult] = []
        self._task = Task(self)  # a blocking task would turn away the next keys
        self._task.done.connect(self._show_results)
        self._is_enter_waiting = False  # Enter was pressed before the results came
        self.box = box  # it stands in the screen's header
        self.box.returnPressed.connect(self._go_to_first)
        self.page = TextPage(theme)
        self.setLayout(column(self.page, margin=10))

    def opened(self) -> None:
        self.box.setFocus()

    def unfinished(self) -> str:
        return self.box.text()

    def resume(self, unfinished: object) -> None:
        self.box.setText(str(unfinished) if self.session.audience.master else "")

    def audience_changed(self) -> None:
        self.box.clear()
        self.page.clear()
        self.results = []

    def before_refresh(self) -> None:
        self._task.abandon()
        self._is_enter_waiting = False

    def refresh(self) -> None:
        query = self.box.text()
        view = self.session.view
        state = replace(self.session.game.state, cards=self.session.known_cards())
        work = partial(_search_as, self.session.audience, query, view, state)
        thing_count = len(view.board.sectors) + len(view.tokens) + len(state.cards) + len(view.people)
        if not query.strip():
            self._show_results([])
        elif thing_count <= MOST_THINGS_AT_ONCE:
            self._show_results(work())
        else:
            self._task.start(work)

    def _show_results(self, results: list["SearchResult"]) -> None:
        self.results = results
        with self.page as page:
            for result in self.results[:_MOST_SHOWN]:
                page.line(*self._title_of(result), gap=0)
                *first_lines, last_line = result.about.split("\n")
                for line in first_lines:
                    page.line(Styled(line, "faint"), gap=0)
                page.line(Styled(last_line, "faint"), gap=7)
            if not self.results:
                page.line(Styled(self._hint(), "faint"))
        if self.results:
            self._point_at(self.results[0].sector, self.results[0].units)
        else:
            self._point_at(sector="", units=())
        if self._is_enter_waiting:
            self._is_enter_waiting = False
            self._go_to_first()

    def _title_of(self, result: "SearchResult") -> list[Part]:
        parts: list[Part] = [Link(result.title, partial(self._go_to, result))]
        if result.person and result.sector and self.session.audience.master:  # whom the name leads away from the map
            parts += [" · ", Link(_("show on the map"), partial(self._point_at, result.sector, result.units))]
        return parts

    def _hint(self) -> str:
        if self.box.text().strip():
            return _("Nothing is found.")
        return _("Type a unit, a county, an enterprise, an owner or a serial.")

    def _point_at(self, sector: str, units: tuple[str, ...]) -> None:
        sectors = (sector,) if sector else ()
        self.map.show_picture(MapDisplay(self.session.view, lit=sectors, ringed=units))
        self.map.follow(sectors)

    def _go_to_first(self) -> None:
        if self._task.is_busy:
            self._is_enter_waiting = True
        elif self.results:
            self._go_to(self.results[0])

    def _go_to(self, result: "SearchResult") -> None:
        if result.faction:
            self.faction_wanted.emit(result.faction)
        elif result.person and self.session.audience.master:
            self.person_wanted.emit(result.person)
        else:
            self._point_at(result.sector, result.units)


def _search_as(audience: Audience, query: str, view: View, state: State) -> list["SearchResult"]:
    """Return what matches, of all that this audience may know. It may run in another thread."""
    from voevoda.war.text.search import KnownCard, search

    cards = {
        serial: KnownCard(card.faction, card.operation, card.spent, card.owner) for serial, card in state.cards.items()
    }
    fallen = state.fallen if audience.master else {}
    return search(query, view, cards, fallen)
