"""The Treaties tab: the grid of war, peace and alliance, and its history."""

from collections.abc import Callable
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from voevoda.base import progress
from voevoda.base.errors import excerpt
from voevoda.base.factions import Stance
from voevoda.base.language import _
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column
from voevoda.war.text.deeds import describe_deed, stance_name
from voevoda.war.ui.look_form import shield_icon
from voevoda.war.ui.session import WarSession

_SIGNS = {"war": "×", "peace": "○", "alliance": "★"}
_TONES = {"war": "error", "peace": "good", "alliance": "accent"}
_LEAST_CELL = 24
_ROW_HEIGHT = 26
_MOST_ROWS_IN_SIGHT = 12
_LONGEST_ROW_HEADING = 20
_MOST_IN_HISTORY = 199


class TreatiesTab(QWidget):
    """Shows how each pair of factions stands. A click on a cell calls `negotiate` with the two."""

    def __init__(self, session: WarSession, theme: Theme, negotiate: Callable[[str, str], object]) -> None:
        super().__init__()
        self._session = session
        self._theme = theme
        self._negotiate = negotiate
        self._factions: list[str] = []  # in the order of the rows, and of the columns
        self._last_commit_read: int | None = None
        self.grid = QTableWidget()
        self.grid.setTabKeyNavigation(False)
        self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.horizontalHeader().setMinimumSectionSize(scaled(_LEAST_CELL))
        self.grid.horizontalHeader().setFixedHeight(scaled(_ROW_HEIGHT))
        self.grid.verticalHeader().setDefaultSectionSize(scaled(_ROW_HEIGHT))
        self.grid.cellClicked.connect(self._cell_chosen)
        self.grid.cellActivated.connect(self._cell_chosen)
        self.history = TextPage(theme)
        layout = column(self.grid, self.history)
        layout.setStretch(0, 2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _cell_chosen(self, row_index: int, column_index: int) -> None:
        if row_index != column_index:
            self._negotiate(self._factions[row_index], self._factions[column_index])

    def slow_work(self) -> Work | None:
        """Return the reading of the committed turns, unless the chronology remembers them all."""
        campaign = self._session.campaign
        last_commit = campaign.opening_of(campaign.turn)
        if campaign.turn == 1 or last_commit == self._last_commit_read:
            return None

        def read_history() -> None:
            for turn, _treaty in self._session.chronology.treaties():
                progress.report(turn / campaign.turn)
            self._last_commit_read = last_commit

        return read_history

    def refresh(self) -> None:
        """Show the treaties as they are now."""
        self._refresh_grid()
        self._refresh_history()

    def _refresh_grid(self) -> None:
        factions = self._session.game.state.factions
        self._factions = [key for key, faction in factions.items() if not faction.wild and not faction.retired]
        coming = self._coming_stances()
        self.grid.setRowCount(len(self._factions))
        self.grid.setColumnCount(len(self._factions))
        rows_in_sight = min(len(self._factions), _MOST_ROWS_IN_SIGHT) + 1  # with the headings
        self.grid.setMaximumHeight(rows_in_sight * scaled(_ROW_HEIGHT) + 2 * self.grid.frameWidth())
        for row_index, key in enumerate(self._factions):
            icon = shield_icon(factions[key])
            name = excerpt(factions[key].name, _LONGEST_ROW_HEADING)
            self.grid.setHorizontalHeaderItem(row_index, QTableWidgetItem(icon, ""))
            self.grid.setVerticalHeaderItem(row_index, QTableWidgetItem(icon, name))
            for column_index, other in enumerate(self._factions):
                self.grid.setItem(row_index, column_index, self._cell(key, other, coming.get((key, other))))

    def _coming_stances(self) -> dict[tuple[str, str], Stance]:
        """Return the stances that begin with the next turn, by each pair of factions in both its orders."""
        coming = {}
        for pact in self._session.game.state.pacts:
            coming[pact.one, pact.other] = pact.stance
            coming[pact.other, pact.one] = pact.stance
        return coming

    def _cell(self, faction: str, other: str, coming: Stance | None) -> QTableWidgetItem:
        item = QTableWidgetItem()
        if faction == other:
            item.setBackground(QColor(self._theme.window))
            return item
        stance = self._session.game.stances.between(faction, other)
        item.setText(f"{_SIGNS[stance]}→{_SIGNS[coming]}" if coming else _SIGNS[stance])
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        item.setForeground(QColor(self._theme.colours[_TONES[stance]]))
        if stance != "war" or coming:  # war is the usual state, so it is the treaties that stand out
            item.setBackground(QColor(self._theme.chosen))
        return item

    def _refresh_history(self) -> None:
        names = self._session.names
        legend = " · ".join(f"{_SIGNS[stance]} {stance_name(stance)}" for stance in get_args(Stance))
        latest = list(self._session.chronology.treaties())[-_MOST_IN_HISTORY:]
        with self.history as page:
            page.line(Styled(f"{legend}. " + _("Click a cell to enter a treaty."), "faint"))
            page.heading(_("History"))
            if not latest:
                page.line(Styled(_("No treaty has been made or broken yet."), "faint"))
            for turn, treaty in reversed(latest):
                page.line(Styled(_("Turn {turn}:", turn=turn), "bold"), " ", describe_deed(treaty, names))
