"""The table of everyone who has a link, and of who is connected."""

from collections import defaultdict
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from voevoda.base.language import _, fold_by_look
from voevoda.ui.scale import scaled
from voevoda.war.campaign.entries import Guest
from voevoda.war.text.deadline import describe_instant
from voevoda.war.ui.session import WarSession

_ROW_HEIGHT = 24


class _Row(NamedTuple):
    guest: Guest
    cells: tuple[str, str, str]


class LinkTable(QTableWidget):
    """Keeps the master's choice of a row as the rows change."""

    chosen = Signal()

    def __init__(self, session: WarSession) -> None:
        super().__init__(0, 3)
        self._session = session
        self._rows: list[_Row] = []
        self.setHorizontalHeaderLabels([_("Whose link"), _("Who that is"), _("Connected")])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(scaled(_ROW_HEIGHT))
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.itemSelectionChanged.connect(self.chosen)

    @property
    def guest(self) -> Guest | None:
        """Whose row is chosen."""
        return self._rows[self.currentRow()].guest if 0 <= self.currentRow() < len(self._rows) else None

    def refresh(self, typed: str, *, only_connected: bool, wanted: Guest | None = None) -> None:
        """List the links whose rows have the typed text. If the chosen one is gone, the first is chosen."""
        wanted = wanted or self.guest
        part = fold_by_look(typed.strip())
        connected = {presence.guest for presence in self._session.site.connected()}
        rows = [
            row
            for row in self._all_rows()
            if part in fold_by_look(" ".join(row.cells[:2])) and (row.guest in connected or not only_connected)
        ]
        if rows == self._rows and wanted == self.guest:
            return
        self._rows = rows
        guests = [row.guest for row in rows]
        with QSignalBlocker(self):
            self.setRowCount(len(rows))
            for number, row in enumerate(rows):
                for column, text in enumerate(row.cells):
                    self.setItem(number, column, QTableWidgetItem(text))
            place = guests.index(wanted) if wanted in guests else 0
            if place != self.currentRow():
                self.setCurrentCell(place, 0)

    def _all_rows(self) -> list[_Row]:
        site = self._session.site
        game = self._session.game
        states = {presence.guest: describe_instant(presence.time) for presence in reversed(site.presences())}
        devices: dict[Guest, list[str]] = defaultdict(list)
        for presence in site.connected():
            devices[presence.guest].append(presence.device)
        for guest, addresses in devices.items():
            states[guest] = "● " + (addresses[0] if len(addresses) == 1 else _("Phones: {count}", count=len(addresses)))
        rows = []
        for guest in site.record.guests(game):
            state = _("link withdrawn") if site.record.is_withdrawn(guest) else states.get(guest, "")
            rows.append(_Row(guest, (str(site.record.name_of(guest, game)), self._role_of(guest), state)))
        return rows

    def _role_of(self, guest: Guest) -> str:
        if guest.role == "person":
            return self._session.names.faction(self._session.game.state.people[guest.id].faction)
        return {"public": _("for the tavern"), "helper": _("a helper master"), "faction": _("a faction")}[guest.role]
