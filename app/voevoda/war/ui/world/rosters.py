"""The tables of units, enterprises and operation cards."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QTableWidget, QTableWidgetItem, QWidget

from voevoda.base.errors import RefusalError, already_there
from voevoda.base.language import _, ngettext
from voevoda.ui.fields import Choice
from voevoda.ui.widgets import button, column, label, row, soon
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_sheets import read_roster, write_roster
from voevoda.war.files.rosters import COLUMNS, Fresh, Roster, Row, deeds_from, heading, removal, rows_of
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.state import Game
from voevoda.war.ui.session import Session


class _Table(QTableWidget):
    pasted, erased = Signal(), Signal()
    carried_out = Signal(int, QPoint)  # a row that was dragged off the table, and to where on the screen
    _held = -1

    def __init__(self) -> None:
        super().__init__()
        self.setTabKeyNavigation(False)  # or Tab could never leave it

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit()
        elif event.key() == Qt.Key.Key_Delete:
            self.erased.emit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self.rowAt(round(event.position().y()))
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < 0 <= self._held:
            self.setCurrentCell(self._held, 0)
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.viewport().unsetCursor()
        if event.position().x() < 0 <= self._held:
            self.carried_out.emit(self._held, event.globalPosition().toPoint())


class Rosters(QWidget):
    def __init__(self, session: Session, reason: Callable[[], str]) -> None:
        """`reason` refuses if the master has given none."""
        super().__init__()
        self._session, self._reason = session, reason
        self.rows: list[Row] = []
        self._shown: tuple[Game, str] | None = None
        self.which, self.table = Choice(lambda _key: self.refresh()), _Table()
        self.which.offer({"units": _("Units"), "enterprises": _("Enterprises"), "cards": _("Operations")}, "units")
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(23)
        self.table.setWordWrap(False)
        self.table.cellChanged.connect(self._edited)
        self.table.pasted.connect(self._paste)
        self.table.erased.connect(self._erase)
        buttons = (
            (_("Paste rows"), self._paste),
            (_("From a sheet…"), self._open),
            (_("Export…"), self._export),
            (_("Delete"), self._erase),
        )
        hint = label(
            _(
                "Type into a cell, or paste rows under their headings. "
                "Drag a unit's row, or its token, to a place on the map."
            ),
            "faint",
        )
        self.setLayout(column(self.which, self.table, hint, row(*(button(text, do, "small") for text, do in buttons))))

    @property
    def roster(self) -> Roster:
        return next(one for one in COLUMNS if one == self.which.key)

    def refresh(self) -> None:
        game, columns = self._session.game, COLUMNS[self.roster]
        if self._shown and self._shown[0] is game and self._shown[1] == self.roster:
            return
        self._shown, self.rows = (game, self.roster), rows_of(game, self.roster)
        with QSignalBlocker(self.table):
            self.table.setColumnCount(len(columns))
            self.table.setRowCount(len(self.rows))
            self.table.setHorizontalHeaderLabels(list(map(heading, columns)))
            for y, facts in enumerate(self.rows):
                for x, key in enumerate(columns):
                    self.table.setItem(y, x, item := QTableWidgetItem(facts[key]))
                    if key in ("code", "serial"):
                        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
            self.table.resizeColumnsToContents()

    def _do(self, make: Callable[[], list[Deed]]) -> None:
        session, count = self._session, 0

        def do() -> None:
            nonlocal count
            if count := len(some := make()):
                session.campaign.do(*some)

        self._shown = None
        if session.audience.master and session.do(do):
            session.told.emit(ngettext("{n} change", "{n} changes", count), "good")

    def _take(self, read: Callable[[], list[tuple[str, Row]]]) -> None:
        campaign = self._session.campaign
        fresh = Fresh(campaign.fresh_code, campaign.fresh_serial, campaign.fresh_enterprise)
        self._do(lambda: deeds_from(campaign.game, self.roster, read(), fresh, self._reason()))

    def _edited(self, y: int, x: int) -> None:
        item, key = self.table.item(y, x), COLUMNS[self.roster][x]
        known = {one: text for one, text in self.rows[y].items() if one in ("code", "serial", "id", "county", "name")}
        changed = known | {key: item.text() if item else ""}
        place = changed[COLUMNS[self.roster][0]]
        soon(self, partial(self._take, lambda: [(place, changed)]))  # the cell's editor is still open

    def _paste(self) -> None:
        text = QApplication.clipboard().text().encode(errors="replace")
        self._take(partial(read_roster, self.roster, Source(_("Paste"), text)))

    def take_file(self, path: Path) -> None:
        self._take(lambda: read_roster(self.roster, Source.of(path)))

    def _open(self) -> None:
        folder, kinds = str(self._session.campaign.path.parent), f"{_('Sheets')} (*.xlsx *.csv *.tsv *.txt)"
        if name := QFileDialog.getOpenFileName(self, _("From a sheet…"), folder, kinds)[0]:
            self.take_file(Path(name))

    def _export(self) -> None:
        session = self._session
        usual = session.campaign.path.with_name(f"{session.campaign.path.stem}-{self.roster}.xlsx")
        kinds = f"{_('Sheets')} (*.xlsx *.csv *.tsv)"
        if name := QFileDialog.getSaveFileName(self, _("Export…"), str(usual), kinds)[0]:
            path = Path(name if Path(name).suffix else f"{name}.xlsx")

            def write() -> None:
                if path != Path(name) and path.exists():  # the dialog has not asked about this name
                    raise already_there(path)
                write_roster(session.game, self.roster, path)

            session.try_to(write, _("Saved as {file}", file=path))

    def _erase(self) -> None:
        chosen = [self.rows[y] for y in sorted({index.row() for index in self.table.selectedIndexes()})]
        chosen.sort(key=lambda facts: not facts.get("aboard"))

        def make() -> list[Deed]:
            if not chosen:
                raise RefusalError(_("Choose the rows first."))
            return [removal(self._session.game, self.roster, facts, self._reason()) for facts in chosen]

        self._do(make)
