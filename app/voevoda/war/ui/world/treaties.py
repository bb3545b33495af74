"""The grid of war, peace and alliance, with its history."""

from collections.abc import Callable
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from voevoda.base.errors import excerpt
from voevoda.base.factions import Stance
from voevoda.base.language import _
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column
from voevoda.war.text.deeds import stance_name, tell_deed
from voevoda.war.ui.look_form import shield_icon
from voevoda.war.ui.session import Session

_SIGNS = {"war": "×", "peace": "○", "alliance": "★"}


class Treaties(QWidget):
    def __init__(self, session: Session, theme: Theme, negotiate: Callable[[str, str], object]) -> None:
        super().__init__()
        self._session = session
        self._keys: list[str] = []
        self.grid, self.history = QTableWidget(), Page(theme)
        self.grid.setTabKeyNavigation(False)
        self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for signal in (self.grid.cellClicked, self.grid.cellActivated):
            signal.connect(lambda y, x: x != y and negotiate(self._keys[y], self._keys[x]))
        self.setLayout(column(self.grid, self.history))

    def refresh(self) -> None:
        session, grid = self._session, self.grid
        state, stances = session.game.state, session.game.stances
        keys = self._keys = [key for key, one in state.factions.items() if not (one.wild or one.retired)]
        coming = {pair: one.stance for one in state.pacts for pair in ((one.one, one.other), (one.other, one.one))}
        grid.setRowCount(len(keys))
        grid.setColumnCount(len(keys))
        for y, one in enumerate(keys):
            icon = shield_icon(state.factions[one])
            grid.setHorizontalHeaderItem(y, QTableWidgetItem(icon, ""))
            grid.setVerticalHeaderItem(y, QTableWidgetItem(icon, excerpt(state.factions[one].name, 16)))
            for x, other in enumerate(keys):
                signs = [_SIGNS[stance] for stance in (stances.between(one, other), coming.get((one, other))) if stance]
                grid.setItem(y, x, item := QTableWidgetItem("→".join(signs) if x != y else ""))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        with self.history as page:
            key = " · ".join(f"{_SIGNS[one]} {stance_name(one)}" for one in get_args(Stance))
            page.line(Toned(f"{key}. " + _("Click a cell to enter a treaty."), "faint"))
            page.heading(_("History"))
            for turn, treaty in list(session.chronology.treaties())[:-200:-1]:
                page.line(Toned(_("Turn {turn}:", turn=turn), "bold"), " ", tell_deed(treaty, session.names))
