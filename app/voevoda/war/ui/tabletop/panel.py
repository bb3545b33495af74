"""The tabletop in a campaign: the turn's tables, and the way to and from the resolver."""

from itertools import count
from pathlib import Path

from PySide6.QtCore import Signal

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.documents.sheet import Paper
from voevoda.tabletop.rules.acts import Act, Laid, Sitting
from voevoda.tabletop.rules.table import Move, Table
from voevoda.tabletop.ui.table_editor import TableBench
from voevoda.tabletop.ui.view import TableView
from voevoda.ui.fields import Choice
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, holding, label, row, say
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import AtTable
from voevoda.war.campaign.tabletop_battles import battle_at, has_same_fighters, key_of, survival, table_for
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.session import Bench, Session
from voevoda.war.ui.workspace import Stage, Workspace

_FREE = "#"  # begins the key of a table that belongs to no battle


class Tabletop(Workspace):
    fought = Signal(object, object)  # a battle, and who has survived it

    def __init__(self, session: Session, stage: Stage, theme: Theme, turn: Bench) -> None:
        """It looks at whichever turn the resolver does."""
        super().__init__(session, stage, theme)
        self._turn, self.key = turn, ""
        self._resumed: tuple[str, int, Move | None] | None = None
        self.turns = Choice(lambda key: turn.look_at(int(key) or None))
        self.tables, self._note = Choice(self._choose), label()
        self.bench = TableBench(theme, session.tasks, self._store, self._papers)
        self.bench.told.connect(session.told)
        self._new = button(_("New table"), self._lay_free, "small")
        self._afresh = button(_("Lay it afresh"), self._lay_afresh)
        self._battle_row = holding(row(button(_("Send the survivors back…"), self._send_back), self._afresh))
        stage.addWidget(self.bench.view)
        head = row(self.turns, self.tables, self._new)
        head.setStretch(1, 1)
        self.setLayout(body := column(head, self._note, self.bench, self._battle_row, None, margin=10))
        body.setStretch(2, 1)

    @property
    def canvas(self) -> TableView:
        return self.bench.view

    @property
    def _draft(self) -> Draft:
        return self.session.campaign.draft if self._turn.past is None else self._turn.played.draft

    @property
    def _battle(self) -> Battle | None:
        return None if self.key.startswith(_FREE) else battle_at(self.key, self._turn.played.turn.steps)

    def refresh(self) -> None:
        turn, campaign = self._turn, self.session.campaign
        turn.catch_up()
        past = {*campaign.log.turns_with("table"), turn.past or 0} & set(range(1, campaign.turn))
        numbers = {"0": campaign.turn} | {str(number): number for number in sorted(past, reverse=True)}
        self.turns.offer({key: _("Turn {turn}", turn=number) for key, number in numbers.items()}, str(turn.past or 0))
        self.turns.setEnabled(not (turn.correction and turn.correction.acts))
        sittings = {key: Sitting(acts) for key, acts in self._draft.tables.items()}
        self.key = self.key if self.key in sittings else next(reversed(sittings), "")
        self.tables.offer({key: str(one.title) for key, one in sittings.items()}, self.key)
        self._new.setEnabled(turn.is_open)
        self.bench.setVisible(bool(self.key))
        self._battle_row.setVisible(bool(self.key) and turn.is_open and self._battle is not None)
        say(self._note, *self._remark(sittings.get(self.key)))
        self._afresh.setVisible(bool(self._note.text()))
        if not self.key:
            self.map.show_picture(Picture(self.session.view))
            return
        self.stage.put(self.bench.view)
        self.bench.show_sitting(sittings[self.key], is_open=turn.is_open)
        if resumed := self._resumed:
            self._resumed = None
            self.bench.resume(*resumed)

    def _remark(self, sitting: Sitting | None) -> tuple[str, str]:
        if sitting is None:
            return _("No table in this turn. Send a battle here from Resolve, or lay a new table."), "faint"
        if self.key.startswith(_FREE):
            return "", ""
        if (battle := self._battle) is None:
            return _("With the cards as they now are, this battle does not take place."), "warning"
        if not has_same_fighters(battle, sitting.tables[0]):
            return _("Other units now fight this battle than were laid on the table."), "warning"
        return "", ""

    def opened(self) -> None:
        (self.bench.view if self.key else self._new).setFocus()

    def _choose(self, key: str) -> None:
        self.key = key
        self.refresh()
        self.opened()

    def _store(self, act: Act, notice: str, then: Do | None = None) -> None:
        def stored() -> None:
            self.session.told.emit(notice, "good")
            if then:
                then()

        self._turn.record([AtTable(self.key, act)], then=stored)

    def _papers(self) -> tuple[Paper, Path]:
        choices, campaign = self.session.press.choices, self.session.campaign
        usual = campaign.path.with_name(f"{campaign.path.stem}-{self._turn.past or campaign.turn}-table.pdf")
        return Paper(choices.paper, choices.mono), usual

    def take(self, battle: Battle) -> None:
        """Its table, which is laid if there is none."""
        self.key = key_of(battle)
        if self.key not in self._draft.tables:
            self._lay_afresh()

    def _lay_afresh(self) -> None:
        try:
            if battle := self._battle:
                laid = table_for(battle, master_view(self._turn.played.turn.before))
                self._store(laid, _("The table is laid. Ctrl+Z under Resolve takes that back."))
        except RefusalError as refusal:
            self.session.tell_refusal(refusal)

    def _lay_free(self) -> None:
        number = next(n for n in count(1) if f"{_FREE}{n}" not in self._draft.tables)
        self.key = f"{_FREE}{number}"
        self._store(Laid(Table(), Name(_("Table {number}", number=number))), _("The table is laid."))
        self.opened()

    def _send_back(self) -> None:
        sitting = self.bench.sitting
        if battle := self._battle:
            outcome = survival(battle, sitting.table)
            # One that was never on the table has not died there.
            self.fought.emit(
                battle, outcome._replace(dead=tuple(c for c in outcome.dead if c in sitting.tables[0].units))
            )

    def undo(self) -> bool:
        if self.key:
            self.bench.undo()
        return bool(self.key)

    def redo(self) -> bool:
        if self.key:
            self.bench.redo()
        return bool(self.key)

    def unfinished(self) -> object:
        return self.key, self._resumed or self.bench.unfinished()

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, tuple)
        self.key, self._resumed = unfinished
