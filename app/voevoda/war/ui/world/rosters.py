"""The Tables tab: the rosters of units, enterprises, operation cards, counties and people."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QWidget

from voevoda.base import progress
from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError, already_exists
from voevoda.base.language import _, fold_by_look, ngettext
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.sorting import Order
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, call_soon, column, label, row, widget_of
from voevoda.war.files.headings import ColumnsError, Meanings
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_cells import faction_vocabulary
from voevoda.war.files.roster_deeds import CodeMakers, RosterChanges, changes_from_rows, removal_deed
from voevoda.war.files.roster_names import Answers, NamesError
from voevoda.war.files.roster_rows import (
    COLUMNS,
    Roster,
    RosterRow,
    faction_of_row,
    readable_columns,
    roster_titles,
    rows_of,
    shown_columns,
)
from voevoda.war.files.roster_sheets import RosterReading, read_roster, write_roster
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.person_names import people_meant
from voevoda.war.ui.look_form import shield_icon
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.world.people_page import OpenPersonForm, PeoplePage
from voevoda.war.ui.world.person_forms import PersonForms
from voevoda.war.ui.world.roster_hints import hint_for
from voevoda.war.ui.world.roster_questions import RosterQuestions
from voevoda.war.ui.world.roster_table import RosterTable

# These go with an edited cell, to say which thing its row is about.
_IDENTIFYING_COLUMNS = ("code", "serial", "id", "county", "name", "person")
_READ_ONLY_COLUMNS = {"units": ("code",), "cards": ("serial",), "counties": ("county",)}


class _Shown(NamedTuple):
    game: Game
    roster: Roster
    sought: str
    order: Order | None


def _thing_of(cells: RosterRow) -> str:
    """Return what tells a row's thing from all others of its roster."""
    return cells.get("id") or cells.get("code") or cells["serial"]


class RostersTab(QWidget):
    """Shows one roster, and turns what is typed, pasted or imported into deeds.

    A roster that is too wide for the panel, and whose rows are not dragged, is in `sheet`, which takes the map's place.
    """

    roster_chosen = Signal()

    def __init__(
        self, session: WarSession, theme: Theme, require_reason: Callable[[], str], open_person_form: OpenPersonForm
    ) -> None:
        """Build the tab. `require_reason` returns the master's reason for a change, and refuses if there is none."""
        super().__init__()
        self._session = session
        self._require_reason = require_reason
        self._open_person_form = open_person_form
        self.rows: list[RosterRow] = []
        self._shown: _Shown | None = None

        self.roster_box = ChoiceBox(lambda _key: self._roster_chosen())
        self.roster_box.offer(roster_titles(), "units")
        self.table = RosterTable(self._suggest_names)
        self.table.cellChanged.connect(self._cell_edited)
        self.table.currentCellChanged.connect(self._show_chosen_person)
        self.table.order_changed.connect(self.refresh)
        self.table.paste_pressed.connect(self._paste)
        self.table.delete_pressed.connect(self._delete_rows)
        self.questions = RosterQuestions()
        self.column_questions = self.questions.lines
        self.people_page = PeoplePage(session, theme, open_person_form)
        self.filter = QLineEdit(maxLength=LONGEST_NAME, placeholderText=_("Show only the rows with…"))
        self.filter.textEdited.connect(self.refresh)
        self.sheet = QWidget(self)
        self._sheet_layout = column(margin=10)
        self.sheet.setLayout(self._sheet_layout)
        self.sheet.hide()
        self._lay_out_panel()

    def _lay_out_panel(self) -> None:
        self._hint = label(role="faint")
        self._delete_button = button(_("Delete"), self._delete_rows, "small")
        buttons = row(
            button(_("Paste rows"), self._paste, "small"),
            button(_("From a sheet…"), self._import, "small"),
            button(_("Export…"), self._export, "small"),
            self._delete_button,
        )
        self._middle_layout = column(self.people_page, self.filter, self.table)
        self._middle = widget_of(self._middle_layout)
        layout = column(self.roster_box, self.questions, self._middle, self._hint, buttons, None)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    @property
    def roster(self) -> Roster:
        """The roster that is chosen."""
        return next(roster for roster in COLUMNS if roster == self.roster_box.key)

    @property
    def is_in_sheet(self) -> bool:
        """Whether the table is in `sheet`, and not in the panel."""
        return self.table.parent() is self.sheet

    def refresh(self) -> None:
        """Show the chosen roster as it is now."""
        game = self._session.game
        roster = self.roster
        sought = fold_by_look(self.filter.text().strip())
        if self._shown and self._shown.game is game and self._shown[1:] == (roster, sought, self.table.order):
            return
        self._shown = _Shown(game, roster, sought, self.table.order)
        headings = shown_columns(game, roster)
        is_wide = roster in ("counties", "people") or (
            roster == "enterprises" and bool({"owner", "income"} & headings.keys())
        )
        if is_wide != self.is_in_sheet:
            layout = self._sheet_layout if is_wide else self._middle_layout
            layout.addWidget(self.filter)
            layout.addWidget(self.table)
        rows = rows_of(game, roster)
        if sought:
            rows = [cells for cells in rows if any(sought in fold_by_look(cells[key]) for key in headings)]
        self._show_rows(headings, self.table.in_order(rows))
        self._hint.setText(hint_for(roster, game))
        self._delete_button.setVisible(roster != "counties")
        self.people_page.setVisible(roster == "people")
        self._middle.setVisible(roster == "people" or not is_wide)

    def _show_rows(self, headings: dict[str, str], rows: list[RosterRow]) -> None:
        """Show these rows. The cursor stays on its thing, whose row may have moved, and never slips onto another."""
        chosen = self._chosen_thing()
        column_index = self.table.currentColumn()
        if self.table.selected_rows() and list(map(_thing_of, rows)) != list(map(_thing_of, self.rows)):
            self.table.clearSelection()
            self.table.setCurrentCell(-1, -1)
        self.rows = rows
        shields = {str(faction.name): shield_icon(faction) for faction in self._session.view.factions.values()}
        self.table.show_rows(headings, rows, _READ_ONLY_COLUMNS.get(self.roster, ()), shields)
        self._choose_row_of(chosen, column_index)

    def show_people(self, person: str = "") -> None:
        """Go to the roster of people, and there to the row of the person who has this id."""
        self.roster_box.offer(self.roster_box.offered, "people")
        self._roster_chosen()
        self._choose_row_of(person)
        self.table.setFocus()

    def _chosen_thing(self) -> str:
        index = self.table.currentRow()
        return _thing_of(self.rows[index]) if 0 <= index < len(self.rows) else ""

    def _choose_row_of(self, thing: str, column_index: int = 0) -> None:
        index = next((index for index, cells in enumerate(self.rows) if _thing_of(cells) == thing), -1)
        if index != self.table.currentRow():
            self.table.clearSelection()
            self.table.setCurrentCell(index, max(column_index, 0))
        self._show_chosen_person()

    def _show_chosen_person(self) -> None:
        if self.roster == "people":
            self.people_page.show_person(self._chosen_thing())

    def _suggest_names(self, row_index: int, typed: str) -> list[str]:
        game = self._session.game
        people = game.state.people
        keys = people_meant(typed, people, faction_of_row(game, self.roster, self.rows[row_index]))
        return sorted(str(people[key].name) for key in keys)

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
        resources = session.game.rules.resources

        def read() -> RosterReading:
            reading = read_roster(roster, open_source(), meanings, resources)
            progress.report(1)  # so that a Cancel during the reading is heeded
            return reading

        def refused(refusal: RefusalError) -> None:
            session.show_refusal(refusal)
            if isinstance(refusal, ColumnsError) and refusal.columns:
                headings = readable_columns(roster, resources)
                try_again = partial(self._read_and_apply, open_source)
                self.questions.ask_about_columns(refusal.columns, headings, meanings or {}, try_again)

        if meanings is None:
            self.questions.drop()
        if session.audience.master:  # F9 may have been pressed while a dialog was open
            session.tasks.run(read, partial(self._apply, answers={}, is_typed=False), refused=refused)

    def _apply(self, reading: RosterReading, answers: Answers, *, is_typed: bool) -> None:
        """Bring the game into line with some rows, or keep them waiting until their doubtful names are explained."""
        campaign = self._session.campaign
        roster = self.roster
        doubts: list[NamesError] = []

        def make_changes(reason: str) -> RosterChanges:
            fresh = CodeMakers(campaign.new_unit_code, campaign.new_serial, campaign.new_enterprise_id)
            try:
                changes = changes_from_rows(campaign.game, roster, reading.rows, fresh, reason, answers)
            except NamesError as doubt:
                doubts.append(doubt)
                raise
            return changes._replace(warnings=[*changes.warnings, *reading.remarks])

        def ask_about_names() -> None:
            if doubts:
                try_again = partial(self._apply, reading, is_typed=is_typed)
                self.questions.ask_about_names(doubts[0].questions, answers, try_again)

        self._change(make_changes, may_be_long=not is_typed, otherwise=ask_about_names)

    def _roster_chosen(self) -> None:
        self.questions.drop()
        self.filter.clear()
        self.table.order = None
        self.table.setCurrentCell(-1, -1)
        self.table.scrollToTop()
        self.roster_chosen.emit()

    def _cell_edited(self, row_index: int, column_index: int) -> None:
        columns = self.table.columns
        item = self.table.item(row_index, column_index)
        edited_row = {key: text for key, text in self.rows[row_index].items() if key in _IDENTIFYING_COLUMNS}
        edited_row[columns[column_index]] = item.text() if item else ""
        if self.roster == "people" and columns[column_index] == "faction":
            answer = partial(self._offer_going_over, edited_row)
        else:
            reading = RosterReading([(self.rows[row_index][columns[0]], edited_row)], [])
            answer = partial(self._apply, reading, answers={}, is_typed=True)
        call_soon(self, answer)  # the cell's editor is still open

    def _offer_going_over(self, edited_row: RosterRow) -> None:
        """Answer another faction in a person's row with the form for going over, which asks what goes along (L5)."""
        session = self._session
        self._shown = None  # so that the cell is put back
        session.changed.emit()
        if not session.audience.master:
            return
        try:
            wanted = faction_vocabulary(session.game).read(edited_row, "faction")
        except RefusalError as refusal:
            session.show_refusal(refusal)
            return
        faction = faction_of_row(session.game, "people", edited_row)
        if wanted != faction:
            self._open_person_form(PersonForms.go_over, {"faction": faction, "person": edited_row["id"], "to": wanted})

    def _delete_rows(self) -> None:
        game = self._session.game
        roster = self.roster
        selected = [self.rows[index] for index in self.table.selected_rows()]
        if not selected:
            self._session.show_refusal(RefusalError(_("Choose the rows first.")))
            return
        selected.sort(key=lambda cells: not cells.get("aboard"))  # a passenger goes before its fleet
        warnings = []
        if roster == "people":
            names = ", ".join(cells["person"] for cells in selected)
            warnings.append(
                _("These have left the game, and all that they had is the faction's: {names}.", names=names)
            )

        def make_changes(reason: str) -> RosterChanges:
            return RosterChanges([removal_deed(game, roster, cells, reason) for cells in selected], warnings=warnings)

        self._change(make_changes, may_be_long=len(selected) > 1)

    def _change(
        self, make_changes: Callable[[str], RosterChanges], *, may_be_long: bool, otherwise: Callback = lambda: None
    ) -> None:
        """Do, as one act, the deeds that are made with the master's reason, and say what came of them."""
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
        changes = RosterChanges([])

        def do_deeds() -> None:
            nonlocal changes
            changes = make_changes(reason)
            progress.report(0.5)  # the last moment for a Cancel
            if changes.deeds:
                session.campaign.do_deeds(*changes.deeds)

        def show_outcome() -> None:
            if self.questions.isVisible():
                self.table.setFocus()
            self.questions.drop()
            count = ngettext("{n} change", "{n} changes", len(changes.deeds))
            lines = [count, *changes.warnings, *changes.about_people]
            session.notified.emit("\n".join(lines), "warning" if changes.warnings else "good")

        if may_be_long:
            session.run(do_deeds, then=show_outcome, otherwise=otherwise)
        elif session.do(do_deeds):
            show_outcome()
        else:
            otherwise()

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
