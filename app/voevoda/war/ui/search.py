"""The search box at the top of the window, and the workspace that lists what it finds."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from voevoda.base.language import _
from voevoda.ui.page import Link, Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column
from voevoda.war.text.search import Found, search
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace

_MOST_SHOWN = 60
_LONGEST_QUERY = 100
_BOX_WIDTH = 190


class Finder(Workspace):
    """Lists what matches the search box, as far as the audience may know it, and points at it on the map."""

    faction_wanted = Signal(str)

    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.results: list[Found] = []
        # The screen puts the box in its header.
        self.box = QLineEdit(maxLength=_LONGEST_QUERY, placeholderText=_("Search (Ctrl+F)"))
        self.box.setFixedWidth(_BOX_WIDTH)
        self.box.returnPressed.connect(self._go_to_first)
        self.page = Page(theme)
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

    def refresh(self) -> None:
        self.results = self._search(self.box.text())
        self._show_results()

    def _search(self, query: str) -> list[Found]:
        audience = self.session.audience
        state = self.session.game.state
        cards = {
            serial: (card.faction, card.operation, card.spent)
            for serial, card in state.cards.items()
            if audience.master or card.faction == audience.faction
        }
        fallen = state.fallen if audience.master else {}
        return search(query, self.session.view, cards, fallen)

    def _show_results(self) -> None:
        with self.page as page:
            for result in self.results[:_MOST_SHOWN]:
                page.line(Link(result.title, partial(self._go_to, result)), gap=0)
                page.line(Toned(result.about, "faint"), gap=7)
            if not self.results:
                page.line(Toned(self._hint(), "faint"))
        if self.results:
            self._point_at(self.results[0].sector, self.results[0].units)
        else:
            self._point_at(sector="", units=())

    def _hint(self) -> str:
        if self.box.text().strip():
            return _("Nothing is found.")
        return _("Type a unit, a county, an enterprise, an owner or a serial.")

    def _point_at(self, sector: str, units: tuple[str, ...]) -> None:
        sectors = (sector,) if sector else ()
        self.map.show_picture(Picture(self.session.view, lit=sectors, ringed=units))
        self.map.follow(sectors)

    def _go_to_first(self) -> None:
        if self.results:
            self._go_to(self.results[0])

    def _go_to(self, result: Found) -> None:
        if result.faction:
            self.faction_wanted.emit(result.faction)
        else:
            self._point_at(result.sector, result.units)
