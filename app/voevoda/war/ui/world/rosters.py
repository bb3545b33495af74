"""The Tables tab: the rosters of units, enterprises and operation cards."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from voevoda.base import progress
from voevoda.base.errors import RefusalError, already_exists
from voevoda.base.language import _, ngettext
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.widgets import button, call_soon, column, frame, label, row
from voevoda.war.files.headings import IGNORE, ColumnsError, Meanings, UnknownColumn, without_repeats
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_deeds import CodeMakers, deeds_from_rows, removal_deed
from voevoda.war.files.roster_rows import COLUMNS, Roster, RosterRow, column_heading, rows_of
from voevoda.war.files.roster_sheets import PlacedRows, RosterReading, read_roster, write_roster
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.state import Game
from voevoda.war.ui.column_questions import ColumnQuestions
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.world.roster_table import RosterTable

# These go with an edited cell, to say which thing its row is about.
_IDENTIFYING_COLUMNS = ("code", "serial", "id", "county", "name")


class _Waiting(NamedTuple):
    """A file or a paste that is not taken until the master has said what some of its columns are."""

    open_source: Callable[[], Source]
    asked: list[UnknownColumn]


class _Shown(NamedTuple):
    game: Game
    roster: Roster


class RostersTab(QWidget):
    """Shows one roster, and turns what is typed, pasted or imported into deeds."""

    def __init__(self, session: WarSession, require_reason: Callable[[], str]) -> None:
        """Build the tab. `require_reason` returns the master's reason for a change, and refuses if there is none."""
        super().__init__()
        self._session = session
        self._require_reason = require_reason
        self.rows: list[RosterRow] = []
        self._shown: _Shown | None = None
        self._waiting: _Waiting | None = None

        self.roster_box = ChoiceBox(lambda _key: self._roster_chosen())
        titles = {"units": _("Units"), "enterprises": _("Enterprises"), "cards": _("Operations")}
        self.roster_box.offer(titles, "units")
        self.table = RosterTable()
        self.table.cellChanged.connect(self._cell_edited)
        self.table.paste_pressed.connect(self._paste)
        self.table.delete_pressed.connect(self._delete_rows)
        hint = _(
            "Type into a cell, or paste rows under their headings. "
            "Drag a unit's row, or its token, to a place on the map."
        )
        buttons = row(
            button(_("Paste rows"), self._paste, "small"),
            button(_("From a sheet…"), self._import, "small"),
            button(_("Export…"), self._export, "small"),
            button(_("Delete"), self._delete_rows, "small"),
        )
        self.column_questions = ColumnQuestions()
        take_button = button(_("Take the rows"), self._take_waiting_rows, "main")
        answer_buttons = row(take_button, button(_("Cancel"), self._drop_waiting_rows), None)
        self._questions = frame("ask")
        self._questions.setLayout(column(self.column_questions, answer_buttons, margin=9))
        self._questions.hide()
        self.setLayout(column(self.roster_box, self._questions, self.table, label(hint, "faint"), buttons))

    @property
    def roster(self) -> Roster:
        """The roster that is chosen."""
        return next(roster for roster in COLUMNS if roster == self.roster_box.key)

    def refresh(self) -> None:
        """Show the chosen roster as it is now."""
        game = self._session.game
        if self._shown and self._shown.game is game and self._shown.roster == self.roster:
            return
        self._shown = _Shown(game, self.roster)
        self.rows = rows_of(game, self.roster)
        self.table.show_rows(COLUMNS[self.roster], self.rows)

    def take_file(self, path: Path) -> None:
        """Bring the game into line with the rows of a sheet."""
        self._read_and_apply(partial(Source.read, path))

    def _import(self) -> None:
        folder = str(self._session.campaign.path.parent)
        filters = f"{_('Sheets')} (*.xlsx *.csv *.tsv *.txt)"
        name, _filter = QFileDialog.getOpenFileName(self, _("From a sheet…"), folder, filters)
        if name:
            self.take_file(Path(name))

    def _paste(self) -> None:
        source = Source(_("Paste"), QApplication.clipboard().text().encode(errors="replace"))
        self._read_and_apply(lambda: source)

    def _read_and_apply(self, open_source: Callable[[], Source], meanings: Meanings | None = None) -> None:
        session = self._session
        roster = self.roster

        def read() -> RosterReading:
            reading = read_roster(roster, open_source(), meanings)
            progress.report(1)  # so that a Cancel during the reading is heeded
            return reading

        def apply(reading: RosterReading) -> None:
            make_deeds = partial(self._deeds_from_rows, roster, reading.rows)
            self._change(make_deeds, may_be_long=True, remarks=reading.remarks)

        def refused(refusal: RefusalError) -> None:
            session.show_refusal(refusal)
            if isinstance(refusal, ColumnsError) and refusal.columns:
                self._ask_about_columns(open_source, refusal.columns, meanings or {})

        if meanings is None:
            self._drop_waiting_rows()
        if session.audience.master:  # F9 may have been pressed while a dialog was open
            session.tasks.run(read, apply, refused=refused)

    def _ask_about_columns(
        self, open_source: Callable[[], Source], columns: list[UnknownColumn], meanings: Meanings
    ) -> None:
        """Keep the rows waiting, and ask about these columns below any that were asked about before."""
        asked = without_repeats([*(self._waiting.asked if self._waiting else ()), *columns])
        self._waiting = _Waiting(open_source, asked)
        choices = {IGNORE: _("Ignore it")} | {column: column_heading(column) for column in COLUMNS[self.roster]}
        self.column_questions.ask(asked, choices, meanings)
        self._questions.show()
        self.column_questions.boxes[asked[0].name].setFocus()

    def _take_waiting_rows(self) -> None:
        if self._waiting:
            self._read_and_apply(self._waiting.open_source, self.column_questions.meanings)

    def _drop_waiting_rows(self) -> None:
        """Forget the rows whose columns are being asked about."""
        self._waiting = None
        self._questions.hide()

    def _roster_chosen(self) -> None:
        self._drop_waiting_rows()
        self.refresh()

    def _cell_edited(self, row_index: int, column_index: int) -> None:
        columns = COLUMNS[self.roster]
        item = self.table.item(row_index, column_index)
        edited_row = {key: text for key, text in self.rows[row_index].items() if key in _IDENTIFYING_COLUMNS}
        edited_row[columns[column_index]] = item.text() if item else ""
        place = edited_row[columns[0]]
        make_deeds = partial(self._deeds_from_rows, self.roster, [(place, edited_row)])
        call_soon(self, partial(self._change, make_deeds, may_be_long=False))  # the cell's editor is still open

    def _deeds_from_rows(self, roster: Roster, rows: PlacedRows, reason: str) -> list[Deed]:
        campaign = self._session.campaign
        fresh = CodeMakers(campaign.new_unit_code, campaign.new_serial, campaign.new_enterprise_id)
        return deeds_from_rows(campaign.game, roster, rows, fresh, reason)

    def _delete_rows(self) -> None:
        game = self._session.game
        roster = self.roster
        selected = [self.rows[index] for index in self.table.selected_rows()]
        if not selected:
            self._session.show_refusal(RefusalError(_("Choose the rows first.")))
            return
        selected.sort(key=lambda cells: not cells.get("aboard"))  # a passenger goes before its fleet

        def make_deeds(reason: str) -> list[Deed]:
            return [removal_deed(game, roster, cells, reason) for cells in selected]

        self._change(make_deeds, may_be_long=len(selected) > 1)

    def _change(
        self, make_deeds: Callable[[str], list[Deed]], *, may_be_long: bool, remarks: Sequence[str] = ()
    ) -> None:
        """Do, as one act, the deeds that are made with the master's reason, and say how many there were."""
        session = self._session
        self._shown = None  # so that a cell whose text is refused is put back
        if not session.audience.master:
            return
        try:
            reason = self._require_reason()
        except RefusalError as refusal:
            session.show_refusal(refusal)
            session.changed.emit()
            return
        act: list[Deed] = []

        def do_deeds() -> None:
            act.extend(make_deeds(reason))
            progress.report(0.5)  # the last moment for a Cancel
            if act:
                session.campaign.do_deeds(*act)

        def show_count() -> None:
            self._drop_waiting_rows()
            count = ngettext("{n} change", "{n} changes", len(act))
            session.notified.emit("\n".join([count, *remarks]), "warning" if remarks else "good")

        if may_be_long:
            session.run(do_deeds, then=show_count)
        elif session.do(do_deeds):
            show_count()

    def _export(self) -> None:
        session = self._session
        roster = self.roster
        campaign_path = session.campaign.path
        usual_path = campaign_path.with_name(f"{campaign_path.stem}-{roster}.xlsx")
        filters = f"{_('Sheets')} (*.xlsx *.csv *.tsv)"
        name, _filter = QFileDialog.getSaveFileName(self, _("Export…"), str(usual_path), filters)
        if not name:
            return
        path = Path(name if Path(name).suffix else f"{name}.xlsx")

        def write() -> None:
            if path != Path(name) and path.exists():  # the dialog has not asked about this name
                raise already_exists(path)
            write_roster(session.game, roster, path)

        session.run(write, _("Saved as {file}", file=path))
