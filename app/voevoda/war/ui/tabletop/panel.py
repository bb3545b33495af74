"""The Tabletop workspace itself: a turn's tables, and the way to them from the resolver and back."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.documents.sheet import Paper
from voevoda.tabletop.rules.acts import Act, Laid, TableHistory
from voevoda.tabletop.rules.table import Move, Table
from voevoda.tabletop.ui.table_editor import TableEditor
from voevoda.tabletop.ui.view import TableView
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, label, row, show_message, widget_of
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import AtTable
from voevoda.war.campaign.tabletop_battles import (
    battle_at_table,
    has_same_fighters,
    table_for,
    table_key,
    table_outcome,
)
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.resolve.turn_selection import WarTurnSelection
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

_FREE_TABLE = "#"  # begins the key of a table that belongs to no battle
_CURRENT_TURN = "0"  # its key in the list of turns

_EditorState = tuple[str, int, Move | None]


class _Unfinished(NamedTuple):
    table_key: str
    editor_state: _EditorState


class TabletopWorkspace(WarWorkspace):
    """Puts the table editor to work on a campaign's tables. It looks at whichever turn the resolver does."""

    fought = Signal(object, object)  # a battle, and who has survived it

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme, selection: WarTurnSelection) -> None:
        super().__init__(session, stage, theme)
        self._selection = selection
        self._table_key = ""  # empty in a turn with no table
        self._state_to_resume: _EditorState | None = None

        self.turns = ChoiceBox(self._choose_turn)
        self.tables = ChoiceBox(self._choose_table)
        self._new_button = button(_("New table"), self._lay_free_table, "small")
        self._remark = label()
        self.editor = TableEditor(theme, session.tasks, self._store, self._paper_and_pdf_path)
        self.editor.notified.connect(session.notified)
        stage.addWidget(self.editor.view)
        self._afresh_button = button(_("Lay it afresh"), self._lay_battle_table)
        send_back_button = button(_("Send the survivors back…"), self._send_survivors_back)
        self._battle_buttons = widget_of(row(send_back_button, self._afresh_button))
        self._lay_out()

    def _lay_out(self) -> None:
        top = row(self.turns, self.tables, self._new_button)
        top.setStretchFactor(self.tables, 1)
        body = column(top, self._remark, self.editor, self._battle_buttons, None, margin=10)
        body.setStretchFactor(self.editor, 1)
        self.setLayout(body)

    @property
    def canvas(self) -> TableView:
        return self.editor.view

    @property
    def _draft(self) -> Draft:
        """The chosen turn's entries. The current turn need not be resolved for them."""
        return self.session.campaign.draft if self._selection.past is None else self._selection.played.draft

    @property
    def _battle(self) -> Battle | None:
        """The chosen table's battle, if it has one that still takes place."""
        if self._table_key.startswith(_FREE_TABLE):
            return None
        return battle_at_table(self._table_key, self._selection.played.turn.steps)

    def slow_work(self) -> Work | None:
        return None if self._selection.is_at_hand or not self._needs_resolved_turn() else self._read_chosen_turn

    def _needs_resolved_turn(self) -> bool:
        """Return whether a past turn is chosen, or the current one has a table that belongs to a battle."""
        keys = self.session.campaign.draft.tables
        return self._selection.past is not None or any(not key.startswith(_FREE_TABLE) for key in keys)

    def _read_chosen_turn(self) -> object:
        self._selection.catch_up()
        return self._selection.played

    def refresh(self) -> None:
        self._selection.catch_up()
        is_open = self._selection.is_open
        self._list_turns()
        sitting = self._list_tables()
        has_table = sitting is not None
        self._new_button.setEnabled(is_open)
        self.editor.setVisible(has_table)
        self._battle_buttons.setVisible(has_table and is_open and self._battle is not None)
        if sitting is None:
            hint = _("No table in this turn. Send a battle here from Resolve, or lay a new table.")
            show_message(self._remark, hint, "faint")
            self.map.show_picture(MapDisplay(self.session.view))
            return
        warning = self._mismatch_warning(sitting)
        show_message(self._remark, warning, "warning")
        self._afresh_button.setVisible(bool(warning))
        self.stage.put(self.editor.view)
        self.editor.show_history(sitting, is_open=is_open)
        if state := self._state_to_resume:
            self._state_to_resume = None
            self.editor.resume(*state)

    def _list_turns(self) -> None:
        """Offer the current turn, the past ones that have tables, and the one that the resolver is at."""
        campaign = self.session.campaign
        chosen = self._selection.past
        with_tables = set(campaign.log.turns_with("table"))
        choices = {_CURRENT_TURN: _("Turn {turn}", turn=campaign.turn)}
        for number in range(campaign.turn - 1, 0, -1):
            if number in with_tables or number == chosen:
                choices[str(number)] = _("Turn {turn}", turn=number)
        self.turns.offer(choices, str(chosen) if chosen else _CURRENT_TURN)
        correction = self._selection.correction
        has_unaccepted_changes = correction is not None and len(correction.acts) > 0
        self.turns.setEnabled(not has_unaccepted_changes)

    def _list_tables(self) -> TableHistory | None:
        """Offer the turn's tables, and return the chosen one. If that is gone, the latest is chosen."""
        sittings = {key: TableHistory(acts) for key, acts in self._draft.tables.items()}
        if self._table_key not in sittings:
            self._table_key = next(reversed(sittings), "")
        self.tables.offer({key: str(sitting.title) for key, sitting in sittings.items()}, self._table_key)
        return sittings.get(self._table_key)

    def _mismatch_warning(self, sitting: TableHistory) -> str:
        """Return how the turn has changed since the table was laid for its battle, or an empty string."""
        if self._table_key.startswith(_FREE_TABLE):
            return ""
        battle = self._battle
        if battle is None:
            return _("With the cards as they now are, this battle does not take place.")
        if not has_same_fighters(battle, sitting.tables[0]):
            return _("Other units now fight this battle than were laid on the table.")
        return ""

    def opened(self) -> None:
        if self._table_key:
            self.editor.view.setFocus()
        else:
            self._new_button.setFocus()

    def _choose_turn(self, key: str) -> None:
        self._selection.look_at(None if key == _CURRENT_TURN else int(key))

    def _choose_table(self, key: str) -> None:
        self._table_key = key
        self.refresh()
        self.opened()

    def _store(self, act: Act, notice: str, then: Callback | None = None) -> None:
        """Store an act at the chosen table. The notice and `then` follow only if it was stored."""

        def stored() -> None:
            self.session.notified.emit(notice, "good")
            if then:
                then()

        self._selection.record([AtTable(self._table_key, act)], then=stored)

    def _paper_and_pdf_path(self) -> tuple[Paper, Path]:
        choices = self.session.print_queue.choices
        campaign = self.session.campaign
        turn = self._selection.past or campaign.turn
        usual_path = campaign.path.with_name(f"{campaign.path.stem}-{turn}-table.pdf")
        return Paper(choices.paper, choices.mono), usual_path

    def choose_battle(self, battle: Battle) -> None:
        """Choose a battle's table, and lay it if there is none."""
        self._table_key = table_key(battle)
        if self._table_key not in self._draft.tables:
            self._lay_battle_table()

    def _lay_battle_table(self) -> None:
        try:
            if battle := self._battle:
                laid = table_for(battle, master_view(self._selection.played.turn.before))
                self._store(laid, _("The table is laid. Ctrl+Z under Resolve takes that back."))
        except RefusalError as refusal:
            self.session.show_refusal(refusal)

    def _lay_free_table(self) -> None:
        tables = self._draft.tables
        number = next(number for number in count(1) if f"{_FREE_TABLE}{number}" not in tables)
        self._table_key = f"{_FREE_TABLE}{number}"
        self._store(Laid(Table(), Name(_("Table {number}", number=number))), _("The table is laid."))
        self.opened()

    def _send_survivors_back(self) -> None:
        battle = self._battle
        if battle is None:
            return
        sitting = self.editor.history
        outcome = table_outcome(battle, sitting.table)
        # A unit that was never on the table has not died there.
        laid_units = sitting.tables[0].units
        dead = tuple(unit for unit in outcome.dead if unit in laid_units)
        self.fought.emit(battle, outcome._replace(dead=dead))

    def undo(self) -> bool:
        if not self._table_key:
            return False
        self.editor.undo()
        return True

    def redo(self) -> bool:
        if not self._table_key:
            return False
        self.editor.redo()
        return True

    def unfinished(self) -> _Unfinished:
        return _Unfinished(self._table_key, self._state_to_resume or self.editor.unfinished_work())

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self._table_key = unfinished.table_key
        self._state_to_resume = unfinished.editor_state
