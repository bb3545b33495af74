"""One search box, and what it finds."""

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


class Finder(Workspace):
    faction_wanted = Signal(str)

    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.box, self.page = QLineEdit(maxLength=100, placeholderText=_("Search (Ctrl+F)")), Page(theme)
        self.box.setFixedWidth(190)
        self.box.returnPressed.connect(lambda: self._go(self.found[0]) if self.found else None)
        self.found: list[Found] = []
        self.setLayout(column(self.page, margin=10))

    def opened(self) -> None:
        self.box.setFocus()

    def unfinished(self) -> object:
        return self.box.text()

    def resume(self, unfinished: object) -> None:
        self.box.setText(str(unfinished) if self.session.audience.master else "")

    def audience_changed(self) -> None:
        self.box.clear()
        self.page.clear()

    def refresh(self) -> None:
        session, audience = self.session, self.session.audience
        cards = {
            serial: (card.faction, card.operation, card.spent)
            for serial, card in session.game.state.cards.items()
            if audience.master or card.faction == audience.faction
        }
        fallen = session.game.state.fallen if audience.master else {}
        self.found = search(self.box.text(), session.view, cards, fallen)
        with self.page as page:
            for one in self.found[:_MOST_SHOWN]:
                page.line(Link(one.title, partial(self._go, one)), gap=0)
                page.line(Toned(one.about, "faint"), gap=7)
            if not self.found:
                hint = _("Type a unit, a county, an enterprise, an owner or a serial.")
                page.line(Toned(_("Nothing is found.") if self.box.text().strip() else hint, "faint"))
        self._point_at(self.found[0] if self.found else Found("", ""))

    def _point_at(self, found: Found) -> None:
        sectors = (found.sector,) if found.sector else ()
        self.map.show_picture(Picture(self.session.view, lit=sectors, ringed=found.units))
        self.map.follow(sectors)

    def _go(self, found: Found) -> None:
        self.faction_wanted.emit(found.faction) if found.faction else self._point_at(found)
