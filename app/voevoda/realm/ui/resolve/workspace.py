"""Steps through a turn, explains it, takes rulings, and commits it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabWidget, QWidget

from voevoda.base import progress
from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.realm.campaign.entries import RulingMade, RulingWithdrawn
from voevoda.realm.campaign.post_wording import describe_missed_orders
from voevoda.realm.campaign.wording import describe_awaited_orders, describe_no_longer_applying
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.text.deeds import describe_ruling
from voevoda.realm.text.names import format_cell
from voevoda.realm.ui.resolve.battle_view import BattleView
from voevoda.realm.ui.resolve.history import RealmHistoryTab
from voevoda.realm.ui.resolve.pages import write_explanation, write_highlights
from voevoda.realm.ui.resolve.player import RealmTurnPlayer, StepsList
from voevoda.realm.ui.resolve.ruling_form import OverrulableStep, RulingForm
from voevoda.realm.ui.resolve.timeline import Timeline
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import RealmStage, RealmWorkspace
from voevoda.ui.fields import field_values, restore_field_values
from voevoda.ui.keys import key_name
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, shortcut, widget_of

_MOST_WARNINGS_BEFORE_COMMIT = 4
_LONGEST_WARNING = 160


class _Unfinished(NamedTuple):
    timeline: Timeline | None
    moment: Moment
    tab: int
    filter_values: list[object]


class ResolveWorkspace(RealmWorkspace):
    """Shows one of three panels: the chosen turn, a notice that it is being worked out, or the form for a ruling."""

    keeps_form_when_left = False

    committed = Signal()

    def __init__(
        self, session: RealmSession, stage: RealmStage, theme: Theme, unstored_states: Callable[[], list[str]]
    ) -> None:
        """`unstored_states` returns the names of the states whose orders are typed, but not stored."""
        super().__init__(session, stage, theme)
        self.selection = session.selection
        self._unstored_states = unstored_states
        self._latest_timeline: Timeline | None = None  # the player is given it at the next refresh
        self.ruling_form: RulingForm | None = None
        self.turns = QComboBox()
        self.turns.activated.connect(self._choose_turn)
        self.battle_view = BattleView(theme, self.map)
        self._build_tabs()
        self.player = RealmTurnPlayer(self.map, self.battle_view, self.steps_list)
        self.player.moved.connect(self._moment_changed)
        self.steps_list.chosen.connect(self.player.go_to)
        self._turn_panel = self._build_turn_panel()
        self._waiting_panel = widget_of(column(label(_("The turn is being worked out…"), "faint"), None))
        self._panels = QStackedWidget()
        self._panels.addWidget(self._turn_panel)
        self._panels.addWidget(self._waiting_panel)
        self.setLayout(column(self.turns, self._panels, margin=10))

    def _build_tabs(self) -> None:
        self.summary = TextPage(self.theme)
        self.steps_list = StepsList(self.theme)
        self.why = TextPage(self.theme)
        self.history = RealmHistoryTab(self.session, self.theme, self._unstored_states)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.summary, _("Summary"))
        self.tabs.addTab(self.steps_list, _("Steps"))
        self.tabs.addTab(self.why, _("Why?"))
        self.tabs.addTab(self.history, _("History"))
        self.tabs.currentChanged.connect(self._tab_changed)

    def _build_turn_panel(self) -> QWidget:
        self.question_bar = QuestionBar()
        self.overrule_button = button(_("Overrule… (R)"), self._overrule)
        self.commit_button = button("", self._ask_to_commit, "main")
        self.commit_button.setToolTip(key_name("Ctrl+Enter"))
        buttons = row(button(_("Why? (W)"), self._explain), self.overrule_button, self.commit_button)
        buttons.setStretchFactor(self.commit_button, 1)
        panel = widget_of(column(self.tabs, self.player, self.question_bar, buttons))
        shortcut(panel, "W", self._explain)
        shortcut(panel, "R", self._overrule)
        shortcut(panel, "Ctrl+Return", self._ask_to_commit)
        shortcut(panel, "Ctrl+Enter", self._ask_to_commit)
        return panel

    @property
    def timeline(self) -> Timeline:
        assert self.player.timeline is not None
        return self.player.timeline

    @property
    def _is_game_over(self) -> bool:
        return bool(self.session.campaign.game.world.winner)

    def before_refresh(self) -> None:
        super().before_refresh()
        self.battle_view.hide()

    def forecast_ready(self) -> None:
        self._ask_for_refresh()

    def slow_work(self) -> Work | None:
        selection = self.selection
        if self._is_game_over:
            selection.look_back()
        if selection.past is None and not self.session.campaign.has_preview:
            return super().slow_work()  # only the planet is shown until the forecast comes
        needs_history = self.tabs.currentWidget() is self.history and not self.history.is_prepared
        if needs_history or not self._is_timeline_at_hand():
            return partial(self._prepare, self.player.moment, with_history=needs_history)
        return None

    def _is_timeline_at_hand(self) -> bool:
        timeline = self._latest_timeline
        return timeline is not None and self.selection.is_at_hand and timeline.turn is self.selection.played.turn

    def _prepare(self, old_moment: Moment, *, with_history: bool) -> None:
        """Read the chosen turn and make its timeline. It touches no widget."""
        with progress.stage(0, 0.5 if with_history else 1):
            timeline = self._timeline_of_chosen_turn()
            timeline.names_at(self._moment_in(timeline, old_moment))
        if with_history:
            with progress.stage(0.5, 1):
                self.history.prepare()

    def _timeline_of_chosen_turn(self) -> Timeline:
        turn = self.selection.played.turn
        if self._latest_timeline is None or self._latest_timeline.turn is not turn:
            self._latest_timeline = Timeline(turn)
        return self._latest_timeline

    def _moment_in(self, timeline: Timeline, old_moment: Moment) -> Moment:
        """Return where the player is to stand. If it is the same turn gone another way, that is the same step."""
        old = self.player.timeline
        if old is timeline:
            return old_moment
        if old and old.turn.number == timeline.turn.number:
            return timeline.counterpart(old.step_at(old_moment))
        return timeline.end

    def refresh(self) -> None:
        self._close_ruling_form()
        self.question_bar.hide()
        self._list_turns()
        if self.selection.past is None and self.session.forecast() is None:
            self._panels.setCurrentWidget(self._waiting_panel)
            self.map.show_view(self.session.names())
            return
        was_waiting = self._panels.currentWidget() is self._waiting_panel
        self._panels.setCurrentWidget(self._turn_panel)
        self._follow_chosen_turn()
        if self._is_game_over:
            self.commit_button.setText(_("the game is over").capitalize())
        else:
            self.commit_button.setText(_("Commit turn {turn}", turn=self.session.campaign.turn))
        self.commit_button.setEnabled(self.selection.past is None)
        self.overrule_button.setEnabled(self.selection.is_open)
        self.player.draw()
        self._write_tab()
        if was_waiting:
            self.opened()

    def _list_turns(self) -> None:
        """Fill the list of turns. A game that is over has no current one."""
        if self._is_game_over:
            self.selection.look_back()
        self.selection.list_turns(self.turns)
        if self._is_game_over:
            self.turns.removeItem(0)

    def _follow_chosen_turn(self) -> None:
        """Give the player the chosen turn. Another turn opens at its summary, unless History is open."""
        old = self.player.timeline
        timeline = self._timeline_of_chosen_turn()
        if timeline is old:
            return
        self.player.moment = self._moment_in(timeline, self.player.moment)
        self.player.timeline = timeline
        self.steps_list.show_timeline(timeline)
        is_another_turn = old is None or old.turn.number != timeline.turn.number
        if is_another_turn and self.tabs.currentWidget() is not self.history:
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentWidget(self.summary)

    def opened(self) -> None:
        tab = self.tabs.currentWidget()
        if tab is self.steps_list:
            self.steps_list.list.setFocus()
        else:
            tab.setFocus()

    def undo(self) -> bool:
        return self.selection.undo()

    def redo(self) -> bool:
        return self.selection.redo()

    def _choose_turn(self) -> None:
        self.selection.look_at(self.turns.currentData())
        self.opened()

    def _moment_changed(self) -> None:
        if self.tabs.currentWidget() is self.why:
            self._write_tab()
        elif self.tabs.currentWidget() is not self.steps_list:
            self._open_steps()

    def _open_steps(self) -> None:
        self.tabs.setCurrentWidget(self.steps_list)
        self.steps_list.list.setFocus()

    def cell_clicked(self, cell: Cell) -> None:
        """List all that happens in the cell. A second click lists everything again."""
        if self._panels.currentWidget() is not self._turn_panel:
            return
        field = self.steps_list.code
        field.setText("" if field.text() == format_cell(cell) else format_cell(cell))
        self._open_steps()

    # The tabs' text

    def _tab_changed(self) -> None:
        if self.tabs.currentWidget() is self.history and not self.history.is_prepared:
            self._ask_for_refresh()
        else:
            self._write_tab()

    def _write_tab(self) -> None:
        tab = self.tabs.currentWidget()
        timeline = self.player.timeline
        if tab is self.history:
            self.history.refresh()
        elif tab is self.summary and timeline:
            with self.summary as page:
                for warning in self._warnings():
                    page.line(Styled(warning, "warning"))
                self._write_rulings(page)
                write_highlights(page, timeline, self.player.go_to)
        elif tab is self.why and timeline:
            with self.why as page:
                write_explanation(page, timeline, self.player.moment)

    def show_warnings_afresh(self) -> None:
        """Write the summary again, if it is on show, for a change that has left the turn as it was."""
        if self.summary.isVisible() and self.selection.is_at_hand:
            self._write_tab()

    def _warnings(self) -> list[str]:
        """Return what the master should know before a commit: orders that are missing, and entries left out."""
        played = self.selection.played
        warnings = []
        states = ", ".join(self._unstored_states())
        if states and self.selection.is_open:
            warnings.append(_("Typed, but not stored: {states}.", states=states))
        if self.selection.past is None:
            warnings += self.session.post.warnings()
        warnings += describe_awaited_orders(played.turn.before.world, played.draft)
        if self.selection.past is None:
            warnings += describe_missed_orders(self.session.campaign)
        warnings += describe_no_longer_applying(played)
        return warnings

    def _write_rulings(self, page: TextPage) -> None:
        rulings = self.selection.played.draft.rulings.values()
        if rulings:
            page.heading(_("Rulings"))
        for ruling in rulings:
            withdraw = Link(_("withdraw"), partial(self.selection.record, [RulingWithdrawn(ruling)]))
            page.line(describe_ruling(ruling, self.timeline.names), " ", withdraw if self.selection.is_open else "")

    def _explain(self) -> None:
        self.player.pause()
        self.tabs.setCurrentWidget(self.why)
        self.why.setFocus()

    # Rulings and the commit

    def _overrule(self) -> None:
        step = self.timeline.step_at(self.player.moment)
        if not self.selection.is_open:
            self.selection.tell_read_only()
        elif isinstance(step, OverrulableStep):
            self._open_ruling_form(step)
        else:
            advice = _(
                "First go to a battle, a spy's mission or a command. "
                "For anything else, change the orders or edit the state."
            )
            self.session.notified.emit(advice, "warning")

    def _open_ruling_form(self, step: OverrulableStep) -> None:
        self.player.pause()
        self.ruling_form = RulingForm(step, self.timeline.names)
        self.ruling_form.ruled.connect(self._store_ruling)
        self.ruling_form.closed.connect(self._close_ruling_form)
        self._panels.addWidget(self.ruling_form)
        self._panels.setCurrentWidget(self.ruling_form)
        self.ruling_form.first_field.setFocus()

    def form_to_reopen(self) -> OverrulableStep | None:
        return self.ruling_form.step if self.ruling_form else None

    def reopen_form(self, form: OverrulableStep) -> None:
        self._open_ruling_form(form)

    def _store_ruling(self, ruling: Ruling) -> None:
        self.selection.record([RulingMade(ruling)], describe_ruling(ruling, self.timeline.names))

    def _close_ruling_form(self) -> None:
        if self.ruling_form:
            self._panels.setCurrentWidget(self._turn_panel)
            self._panels.removeWidget(self.ruling_form)
            self.ruling_form.deleteLater()
            self.ruling_form = None
            self.opened()

    def _ask_to_commit(self) -> None:
        if not self.selection.may_commit():
            return
        warnings = self._warnings()[:_MOST_WARNINGS_BEFORE_COMMIT]
        if not warnings:
            self._commit()
            return
        question = "\n".join(excerpt(warning, _LONGEST_WARNING) for warning in warnings)
        commit = Answer(_("Commit (Enter)"), self._commit)
        self.question_bar.ask(question, commit, Answer(_("Not yet (Esc)"), self.opened))

    def _commit(self) -> None:
        self.selection.commit(then=self.committed.emit)

    def unfinished(self) -> _Unfinished:
        filter_values = field_values(self.steps_list.quiet, self.steps_list.code)
        return _Unfinished(self.player.timeline, self.player.moment, self.tabs.currentIndex(), filter_values)

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self.player.moment = unfinished.moment
        restore_field_values(unfinished.filter_values, self.steps_list.quiet, self.steps_list.code)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(unfinished.tab)
        if unfinished.timeline:
            self._latest_timeline = unfinished.timeline
            self.player.timeline = unfinished.timeline
            self.steps_list.show_timeline(unfinished.timeline)
