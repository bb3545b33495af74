"""Steps through a turn, explains it, takes rulings, and commits it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabWidget

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.realm.campaign.entries import RulingMade, RulingWithdrawn
from voevoda.realm.campaign.wording import tell_awaited, tell_left_out
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.text.battles import fighters_table
from voevoda.realm.text.deeds import tell_ruling
from voevoda.realm.text.names import cell as spelt
from voevoda.realm.text.why import rule_text, workings
from voevoda.realm.ui.resolve.battle_view import BattleView
from voevoda.realm.ui.resolve.history import History
from voevoda.realm.ui.resolve.player import Player, StepsList
from voevoda.realm.ui.resolve.ruling_form import Overruled, RulingForm
from voevoda.realm.ui.resolve.timeline import Timeline
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import Stage, Workspace
from voevoda.ui.fields import held_by, put_back
from voevoda.ui.page import Link, Page, Toned
from voevoda.ui.question_bar import Answer, Ask
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, label, row, shortcut

_MOST = 40  # lines under a heading of the summary


class Resolver(Workspace):
    committed = Signal()

    def __init__(self, session: RealmSession, stage: Stage, theme: Theme, unstored: Callable[[], list[str]]) -> None:
        super().__init__(session, stage, theme)
        self.bench, self._unstored = session.bench, unstored
        self.form: RulingForm | None = None
        self.turns, self.battle, self.ask = QComboBox(), BattleView(theme, self.map), Ask()
        self.summary, self.rows, self.why, self.history = (
            Page(theme),
            StepsList(theme),
            Page(theme),
            History(session, theme, unstored),
        )
        self.player, self.tabs = Player(self.map, self.battle, self.rows), QTabWidget()
        for tab, title in (
            (self.summary, _("Summary")),
            (self.rows, _("Steps")),
            (self.why, _("Why?")),
            (self.history, _("History")),
        ):
            self.tabs.addTab(tab, title)
        self.overrule_button, self.commit_button = (
            button(_("Overrule… (R)"), self._overrule),
            button("", self._ask_to_commit, "main"),
        )
        self.commit_button.setToolTip("Ctrl+Enter")
        deeds = row(button(_("Why? (W)"), self._explain), self.overrule_button, self.commit_button)
        deeds.setStretchFactor(self.commit_button, 1)
        self._desk = holding(column(self.tabs, self.player, self.ask, deeds))
        self.waiting, self._faces = (
            holding(column(label(_("The turn is being worked out…"), "faint"), None)),
            QStackedWidget(),
        )
        self._faces.addWidget(self._desk)
        self._faces.addWidget(self.waiting)
        self.setLayout(column(self.turns, self._faces, margin=10))
        for key, do in (
            ("W", self._explain),
            ("R", self._overrule),
            ("Ctrl+Return", self._ask_to_commit),
            ("Ctrl+Enter", self._ask_to_commit),
        ):
            shortcut(self._desk, key, do)
        self.turns.activated.connect(self._choose_turn)
        self.tabs.currentChanged.connect(self._write_tab)
        self.rows.chosen.connect(self.player.go_to)
        self.player.moved.connect(self._moved)

    @property
    def timeline(self) -> Timeline:
        assert self.player.timeline is not None
        return self.player.timeline

    def before_refresh(self) -> None:
        super().before_refresh()
        self.battle.hide()

    def resolved(self) -> None:
        self.refresh()
        self.opened()

    def refresh(self) -> None:
        bench, campaign = self.bench, self.session.campaign
        self._close_form()
        self.ask.hide()
        if is_over := bool(campaign.game.world.winner):
            bench.look_back()
        bench.list_turns(self.turns)
        if is_over:
            self.turns.removeItem(0)
        if bench.past is None and self.session.turn() is None:
            self._faces.setCurrentWidget(self.waiting)
            self.map.show_view(self.session.names())
            return
        self._faces.setCurrentWidget(self._desk)
        turn, old = bench.played.turn, self.player.timeline
        if not old or old.turn is not turn:
            timeline = self.player.timeline = Timeline(turn)
            is_same = old and old.turn.number == turn.number
            self.player.moment = (
                timeline.counterpart(old.step_at(self.player.moment)) if old and is_same else timeline.end
            )
            self.rows.show_timeline(timeline)
            if not is_same and self.tabs.currentWidget() is not self.history:
                with QSignalBlocker(self.tabs):
                    self.tabs.setCurrentWidget(self.summary)
        self.commit_button.setText(
            _("the game is over").capitalize() if is_over else _("Commit turn {turn}", turn=campaign.turn)
        )
        self.commit_button.setEnabled(bench.past is None)
        self.overrule_button.setEnabled(bench.is_open)
        self.player.draw()
        self._write_tab()

    def opened(self) -> None:
        (self.rows.list if self.tabs.currentWidget() is self.rows else self.tabs.currentWidget()).setFocus()

    def undo(self) -> bool:
        return self.bench.undo()

    def redo(self) -> bool:
        return self.bench.redo()

    def _choose_turn(self) -> None:
        self.bench.look_at(self.turns.currentData())
        self.opened()

    def _moved(self) -> None:
        if self.tabs.currentWidget() is self.why:
            self._write_tab()
        elif self.tabs.currentWidget() is not self.rows:
            self.tabs.setCurrentWidget(self.rows)
            self.rows.list.setFocus()

    def cell_clicked(self, cell: Cell) -> None:
        """Shows all that happens there; a second click shows everything again."""
        if self._faces.currentWidget() is self._desk:
            self.rows.code.setText(spelt(cell) * (self.rows.code.text() != spelt(cell)))
            self.tabs.setCurrentWidget(self.rows)
            self.rows.list.setFocus()

    def _write_tab(self) -> None:
        tab = self.tabs.currentWidget()
        if tab is self.history:
            self.history.refresh()
        elif isinstance(tab, Page) and self.player.timeline:
            with tab as page:
                self._write_summary(page) if tab is self.summary else self._write_why(page)

    def _loose_ends(self) -> list[str]:
        played, typed = self.bench.played, ", ".join(self._unstored()) * self.bench.is_open
        unstored = [_("Typed, but not stored: {states}.", states=typed)] * bool(typed)
        return [*unstored, *tell_awaited(played.turn.before.world, played.draft), *tell_left_out(played)]

    def _write_summary(self, page: Page) -> None:
        timeline = self.timeline
        for text in self._loose_ends():
            page.line(Toned(text, "warning"))
        if rulings := self.bench.played.draft.rulings.values():
            page.heading(_("Rulings"))
        for ruling in rulings:
            withdraw = Link(_("withdraw"), partial(self.session.bench.record, [RulingWithdrawn(ruling)]))
            page.line(tell_ruling(ruling, timeline.names), " ", withdraw if self.bench.is_open else "")
        for title, kinds in (
            (_("Titles and victory"), (steps.Won, steps.Eliminated, steps.Titled)),
            (_("Battles"), (steps.Battle,)),
            (_("Cities"), (steps.Captured, steps.Founded)),
            (_("Diplomacy"), (steps.StanceChanged, steps.Met)),
            (_("Spies"), (steps.Spied, steps.Hunted)),
            (_("Knowledge"), (steps.Learned,)),
            (_("Commands that were skipped"), (steps.Skipped,)),
        ):
            found = [(index, step) for index, step in enumerate(timeline.steps) if isinstance(step, kinds)]
            if found:
                page.heading(f"{title} · {len(found)}")
            for index, step in found[:_MOST]:
                end = len(step.bouts) + 1 if isinstance(step, steps.Battle) and step.bouts else 0
                page.line(Link("→", partial(self.player.go_to, Moment(index))), " ", timeline.text(Moment(index, end)))
        page.heading(Toned(_("→ steps through the turn, and B goes to the next battle."), "faint"))

    def _explain(self) -> None:
        self.player.pause()
        self.tabs.setCurrentWidget(self.why)
        self.why.setFocus()

    def _write_why(self, page: Page) -> None:
        timeline, moment = self.timeline, self.player.moment
        if (step := timeline.step_at(moment)) is None or moment == timeline.end:
            page.line(
                Toned(_("Go to a step. Click a city on the map to list all of its figures under Steps."), "faint")
            )
            return
        page.heading(timeline.text(moment))
        for formula, numbers in workings(step, timeline.names_at(moment), bout := timeline.bout_at(moment)):
            page.line(Toned(formula, "faint"), gap=0)
            page.line(Toned(numbers, "bold"), indent=14, gap=6)
        if isinstance(step, steps.Battle) and not bout:
            page.table(fighters_table(step, timeline.names))
        rules = {
            "advance": "R13.2",
            "withdraw": "R13.3",
            "retreat": "R13.2",
            "shoot": "R13.4 R13.6",
            "strike": "R13.5 R13.6",
        }
        for rule in rules[bout.act].split() if bout else [step.rule.removeprefix("realm.")]:
            page.heading(rule)
            for text in rule_text(rule):
                page.line(text)

    def _overrule(self) -> None:
        step = self.timeline.step_at(self.player.moment)
        if not self.bench.is_open:
            self.bench.tell_read_only()
        elif not isinstance(step, Overruled):
            self.session.told.emit(
                _(
                    "First go to a battle, a spy's mission or a command. "
                    "For anything else, change the orders or edit the state."
                ),
                "warning",
            )
        else:
            self.player.pause()
            self.form = RulingForm(step, self.timeline.names)
            self.form.made.connect(self._rule)
            self.form.closed.connect(self._close_form)
            self._faces.setCurrentIndex(self._faces.addWidget(self.form))
            self.form.first.setFocus()

    def _rule(self, ruling: Ruling) -> None:
        self.session.bench.record([RulingMade(ruling)], tell_ruling(ruling, self.timeline.names))

    def _close_form(self) -> None:
        if self.form:
            self._faces.setCurrentWidget(self._desk)
            self._faces.removeWidget(self.form)
            self.form.deleteLater()
            self.form = None
            self.opened()

    def _ask_to_commit(self) -> None:
        if not self.bench.may_commit():
            return
        if loose := [excerpt(text, 160) for text in self._loose_ends()[:4]]:
            self.ask.ask(
                "\n".join(loose), Answer(_("Commit (Enter)"), self._commit), Answer(_("Not yet (Esc)"), self.opened)
            )
        else:
            self._commit()

    def _commit(self) -> None:
        self.bench.commit(then=self.committed.emit)

    def unfinished(self) -> object:
        return (
            self.player.timeline,
            self.player.moment,
            self.tabs.currentIndex(),
            held_by(self.rows.quiet, self.rows.code),
        )

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, tuple)
        timeline, self.player.moment, tab, values = unfinished
        put_back(values, self.rows.quiet, self.rows.code)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(tab)
        if timeline:
            self.player.timeline = timeline
            self.rows.show_timeline(timeline)
