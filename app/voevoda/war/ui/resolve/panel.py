"""The Resolve workspace itself. It ties together the chosen turn's timeline, the tabs and the master's rulings."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabWidget, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.campaign.session import Audience
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row, shortcut, widget_of
from voevoda.war.campaign.correction import Correction
from voevoda.war.campaign.entries import RulingWithdrawn
from voevoda.war.rules.model.rulings import Question, Ruling
from voevoda.war.rules.model.steps import Battle
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.resolve.commit_warnings import loose_ends, sent_back_warning, table_warnings
from voevoda.war.ui.resolve.history_tab import HistoryTab
from voevoda.war.ui.resolve.overruling import RulingTarget, ruling_target
from voevoda.war.ui.resolve.player import TurnPlayer
from voevoda.war.ui.resolve.report_page import PlayerReport, make_player_report, write_report
from voevoda.war.ui.resolve.ruling_edits import edits_for_ruling, edits_for_ruling_from_table
from voevoda.war.ui.resolve.ruling_form import RulingForm
from voevoda.war.ui.resolve.steps_tab import StepsTab
from voevoda.war.ui.resolve.summary import SlipActions, SummaryActions, SummaryWriter
from voevoda.war.ui.resolve.timeline import Timeline
from voevoda.war.ui.resolve.why_tab import Topic, WhyTab
from voevoda.war.ui.session import WarSession, WarTurnSelection
from voevoda.war.ui.workspace import WarStage, WarWorkspace

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.war.campaign.tabletop_battles import TableOutcome

_AUDIENCES_WIDTH = 205


_MOST_UNITS_AT_ONCE = 150  # the current turn of such a game is resolved sooner than a thread could be asked to


class _Unfinished(NamedTuple):
    past_turn: int | None
    correction: Correction | None
    timeline: Timeline | None
    moment: Moment
    tab: int


class ResolveWorkspace(WarWorkspace):
    """Shows the master how the chosen turn goes, step by step, and shows a player only that faction's report."""

    committed = Signal()
    table_wanted = Signal(object)  # a battle

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.selection = WarTurnSelection(session)
        self.form: RulingForm | None = None
        self._form_is_from_table = False
        self._is_keeping_topic = False
        # What slow work leaves for `refresh`.
        self._latest_timeline: Timeline | None = None
        self._player_report: PlayerReport | None = None
        self._build_tabs()
        self._build_controls()
        self._master_panel = self._lay_out_master_panel()
        self._report_page = TextPage(theme)
        self._panels = QStackedWidget()  # a ruling's form joins these two
        self._panels.addWidget(self._master_panel)
        self._panels.addWidget(self._report_page)
        self.setLayout(column(self._panels, margin=10))
        self._bind_keys()

    def _build_tabs(self) -> None:
        self.summary = TextPage(self.theme)
        self.steps_tab = StepsTab(self.theme)
        self.why_tab = WhyTab(self.theme)
        self.why_tab.moment_chosen.connect(self._go_to_keeping_topic)
        self.why_tab.topic_chosen.connect(self.explain)
        self.history_tab = HistoryTab(self.selection, self.theme)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.summary, _("Summary"))
        self.tabs.addTab(self.steps_tab, _("Steps"))
        self.tabs.addTab(self.why_tab, _("Why?"))
        self.tabs.addTab(self.history_tab, _("History"))
        self.tabs.currentChanged.connect(self._tab_changed)

    def _build_controls(self) -> None:
        self.turns = QComboBox()
        self.turns.activated.connect(self._choose_turn)
        self.audiences = QComboBox()
        self.audiences.setFixedWidth(_AUDIENCES_WIDTH)
        self.audiences.activated.connect(self._choose_audience)
        self.battle_view = BattleView(self.theme, self.map)
        self.player = TurnPlayer(self.map, self.battle_view, self.steps_tab)
        self.player.moved.connect(self._player_moved)
        self.steps_tab.chosen.connect(self.player.go_to)
        self._question_bar = QuestionBar()
        self.overrule_button = button(_("Overrule… (R)"), self._overrule_step)
        self._commit_button = button("", self._ask_to_commit, "main")
        self._commit_button.setToolTip("Ctrl+Enter")

    def _lay_out_master_panel(self) -> QWidget:
        buttons = row(button(_("Why? (W)"), self._explain_step), self.overrule_button, self._commit_button)
        buttons.setStretchFactor(self._commit_button, 1)
        return widget_of(column(row(self.turns, self.audiences), self.tabs, self.player, self._question_bar, buttons))

    def _bind_keys(self) -> None:
        shortcut(self._master_panel, "W", self._explain_step)
        shortcut(self._master_panel, "R", self._overrule_step)
        shortcut(self._master_panel, "T", self._send_to_table)
        shortcut(self._master_panel, "Ctrl+Return", self._ask_to_commit)
        shortcut(self._master_panel, "Ctrl+Enter", self._ask_to_commit)

    @property
    def timeline(self) -> Timeline:
        """The chosen turn's timeline. There is one once the master has seen this workspace."""
        assert self.player.timeline is not None
        return self.player.timeline

    # As a workspace

    def slow_work(self) -> Work | None:
        audience = self.session.audience
        if not audience.master:
            return self._prepare_for_players if audience.faction or not self.selection.is_at_hand else None
        if self.selection.past is None and len(self.session.game.state.units) <= _MOST_UNITS_AT_ONCE:
            return None
        needs_history = self.tabs.currentWidget() is self.history_tab
        if self._has_timeline_of_chosen_turn() and (self.history_tab.is_prepared or not needs_history):
            return None
        return partial(self._prepare_for_master, needs_history=needs_history)

    def _has_timeline_of_chosen_turn(self) -> bool:
        timeline = self._latest_timeline
        return timeline is not None and self.selection.is_at_hand and timeline.turn is self.selection.played.turn

    def _timeline_of_chosen_turn(self) -> Timeline:
        turn = self.selection.played.turn
        if self._latest_timeline is None or self._latest_timeline.turn is not turn:
            self._latest_timeline = Timeline(turn)
        return self._latest_timeline

    def _prepare_for_master(self, *, needs_history: bool) -> None:
        self.selection.catch_up()
        timeline = self._timeline_of_chosen_turn()
        timeline.prepare()
        self.session.outlines_of(timeline.before.board)  # a past turn may have another map
        if needs_history:
            self.history_tab.use_names(timeline.names)
            self.history_tab.prepare()

    def _prepare_for_players(self) -> None:
        self.selection.catch_up()
        if faction := self.session.audience.faction:
            self._report_for(faction)

    def _report_for(self, faction: str) -> PlayerReport:
        turn = self.selection.played.turn
        report = self._player_report
        if report is None or report.turn is not turn or report.faction != faction:
            report = make_player_report(turn, faction)
            self._player_report = report
        return report

    def refresh(self) -> None:
        self.selection.catch_up()
        self._close_form()
        self._question_bar.hide()
        if not self.session.audience.master:
            self._show_to_players()
            return
        self._panels.setCurrentWidget(self._master_panel)
        self._follow_chosen_turn()
        self.selection.list_turns(self.turns)
        self._list_audiences()
        self._commit_button.setText(_("Commit turn {turn}", turn=self.session.campaign.turn))
        self._commit_button.setEnabled(self.selection.past is None)
        self.player.draw()
        self._write_tab()

    def before_refresh(self) -> None:
        self.battle_view.hide()

    def opened(self) -> None:
        tab = self.tabs.currentWidget()
        if not self.session.audience.master:
            self._report_page.setFocus()
        elif tab is self.steps_tab:
            self.steps_tab.list.setFocus()
        elif tab is self.why_tab:
            self.why_tab.page.setFocus()
        else:
            tab.setFocus()

    def undo(self) -> bool:
        return self.selection.undo()

    def redo(self) -> bool:
        return self.selection.redo()

    def unfinished(self) -> _Unfinished:
        return _Unfinished(
            self.selection.past,
            self.selection.correction,
            self.player.timeline,
            self.player.moment,
            self.tabs.currentIndex(),
        )

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self.selection.past = unfinished.past_turn
        self.selection.correction = unfinished.correction
        self.player.moment = unfinished.moment
        self.tabs.setCurrentIndex(unfinished.tab)
        if unfinished.timeline:
            self._latest_timeline = unfinished.timeline
            self.player.timeline = unfinished.timeline
            self.steps_tab.show_timeline(unfinished.timeline)

    def map_clicked(self, sector: str, unit: str) -> None:
        if sector and self._panels.currentWidget() is self._master_panel:
            self.why_tab.search.clearFocus()
            self.explain(Topic("unit", unit) if unit else Topic("sector", sector))

    # The turn and its audience

    def _follow_chosen_turn(self) -> None:
        """Take up the chosen turn if it has changed. If only its steps have, keep the master's place in it."""
        timeline = self._timeline_of_chosen_turn()
        old_timeline = self.player.timeline
        if timeline is old_timeline:
            return
        self.player.timeline = timeline
        self.steps_tab.show_timeline(timeline)
        if old_timeline and old_timeline.turn.number == timeline.turn.number:
            old_moment = self.player.moment
            self.player.moment = timeline.counterpart(old_timeline.step_at(old_moment), old_moment)
            return
        self.player.moment = timeline.end
        self.why_tab.topic = None
        if self.tabs.currentWidget() is not self.history_tab:
            self.tabs.setCurrentWidget(self.summary)

    def _choose_turn(self) -> None:
        self.selection.look_at(self.turns.currentData())
        self.opened()

    def _list_audiences(self) -> None:
        self.audiences.clear()
        self.audiences.addItem(_("Show to a player…"))
        for key, faction in self.session.view.factions.items():
            self.audiences.addItem(str(faction.name), key)

    def _choose_audience(self) -> None:
        if faction := self.audiences.currentData():
            self.session.show_to(Audience(faction=faction, hands_off=True))

    def _show_to_players(self) -> None:
        self._panels.setCurrentWidget(self._report_page)
        faction = self.session.audience.faction
        if not faction:
            with self._report_page as page:
                page.line(Styled(_("The turn's steps are secret. They return with the master's view."), "faint"))
            self.map.show_picture(MapDisplay(self.session.view))
            return
        report = self._report_for(faction)
        with self._report_page as page:
            if self.selection.is_open:
                page.line(Styled(_("Not committed: this may still change."), "warning"))
            write_report(page, report.document)
        self.map.show_picture(report.picture)

    # The tabs

    def _tab_changed(self) -> None:
        is_history = self.tabs.currentWidget() is self.history_tab
        if self.player.timeline and is_history and not self.history_tab.is_prepared:
            self.history_tab.use_names(self.timeline.names)
            self.history_tab.page.clear()
            self.session.tasks.run(
                self.history_tab.prepare,
                lambda _nothing: self._write_tab(),
                stopped=partial(self.tabs.setCurrentWidget, self.summary),
            )
        else:
            self._write_tab()

    def _write_tab(self) -> None:
        if self.player.timeline is None:
            return
        tab = self.tabs.currentWidget()
        self.overrule_button.setEnabled(self.selection.is_open)
        if tab is self.summary:
            self._write_summary()
        elif tab is self.why_tab:
            give_county = self.overrule if self.selection.is_open else None
            self.why_tab.write(self.timeline, self.player.moment, give_county)
        elif tab is self.history_tab:
            self.history_tab.use_names(self.timeline.names)
            self.history_tab.refresh()

    def _write_summary(self) -> None:
        slips = SlipActions(print=self._print_slips, save_pdf=partial(self._hand_out_slips, as_pdf=True))
        actions = SummaryActions(
            go_to=self.player.go_to,
            explain_unit=lambda unit: self.explain(Topic("unit", unit)),
            link_to_table=self._link_to_table,
            answer=self._answer if self.selection.is_open else None,
            withdraw=self._withdraw if self.selection.is_open else None,
            slips=slips if self.selection.past is None else None,
        )
        with self.summary as page:
            for warning in self._table_warnings():
                page.line(Styled(warning, "warning"))
            SummaryWriter(page, self.timeline, self.selection.played.draft, actions).write()

    def _player_moved(self) -> None:
        """Have "Why?" follow the player if it is open, and otherwise open the steps."""
        if self._is_keeping_topic:
            return
        self.why_tab.topic = None
        if self.tabs.currentWidget() is self.why_tab:
            self._write_tab()
        elif self.tabs.currentWidget() is not self.steps_tab:
            self.tabs.setCurrentWidget(self.steps_tab)
            self.steps_tab.list.setFocus()

    def _go_to_keeping_topic(self, moment: Moment) -> None:
        """Show a moment on the map, and leave the tabs as they are."""
        self._is_keeping_topic = True
        self.player.go_to(moment)
        self._is_keeping_topic = False

    def explain(self, topic: Topic | None) -> None:
        """Open "Why?" on a unit or a sector or, with None, on the present step. A dead unit's last fight is shown."""
        self.player.pause()
        self.why_tab.topic = topic
        if topic and topic.kind == "unit" and topic.code not in self.timeline.after.tokens:
            self._go_to_keeping_topic(self.timeline.last_fight_of(topic.code) or self.player.moment)
        is_typing = self.why_tab.search.hasFocus()
        self.tabs.setCurrentWidget(self.why_tab)
        self._write_tab()
        if not is_typing:
            self.why_tab.search.clear()
            self.why_tab.page.setFocus()  # so that the workspace's letter keys work

    def _explain_step(self) -> None:
        self.explain(None)
        self.why_tab.search.clear()
        is_on_a_step = 0 <= self.player.moment.step < self.timeline.end.step
        if is_on_a_step:
            self.why_tab.page.setFocus()
        else:
            self.why_tab.search.setFocus()

    # Rulings

    def _overrule_step(self) -> None:
        if not self.selection.is_open:
            self.selection.tell_read_only()
        elif target := ruling_target(self.timeline, self.player.moment, self.why_tab.topic):
            self.overrule(target)
        else:
            self.session.notified.emit(_("First go to an action, a battle or a capture, or click a county."), "warning")

    def _answer(self, question: Question) -> None:
        self._go_to_keeping_topic(self.timeline.moment_of(question))
        self.overrule(question)

    def overrule(self, target: RulingTarget | Question) -> RulingForm:
        """Open the form for a ruling in place of the tabs, and return it."""
        self._close_form()
        form = RulingForm(self.timeline, target)
        self.form = form
        form.ruled.connect(self._store_ruling)
        form.cancelled.connect(self._close_form)
        self._panels.addWidget(form)
        self._panels.setCurrentWidget(form)
        form.kind.setFocus()
        return form

    def _close_form(self) -> None:
        self._form_is_from_table = False
        if self.form:
            self._panels.setCurrentWidget(self._master_panel)
            self._panels.removeWidget(self.form)
            self.form.deleteLater()
            self.form = None
            self.opened()

    def _store_ruling(self, ruling: Ruling) -> None:
        played = self.selection.played
        if self._form_is_from_table:
            self.selection.record(edits_for_ruling_from_table(ruling, played.draft, played.turn))
        else:
            self.selection.record(edits_for_ruling(ruling, played.draft))

    def _withdraw(self, ruling: Ruling) -> None:
        self.selection.record([RulingWithdrawn(ruling)])

    # The tabletop

    def _link_to_table(self, battle: Battle) -> Link | None:
        if not self.session.game.rules.settings.tabletop:
            return None
        from voevoda.war.campaign.tabletop_battles import table_key

        open_table = partial(self.table_wanted.emit, battle)
        if table_key(battle) in self.selection.played.draft.tables:
            return Link(_("see its table"), open_table)
        return Link(_("send to the table"), open_table) if self.selection.is_open else None

    def _send_to_table(self) -> None:
        step = self.timeline.step_at(self.player.moment)
        link = self._link_to_table(step) if isinstance(step, Battle) else None
        if link:
            link.do()

    def propose_outcome(self, battle: Battle, outcome: "TableOutcome") -> None:
        """Open a ruling on a battle with the outcome that it had on the table, for the master to confirm."""
        self._go_to_keeping_topic(Moment(self.timeline.steps.index(battle)))
        form = self.overrule(battle)
        form.fill_outcome(battle, outcome.winner, outcome.dead, reason=_("Fought on the table"))
        self._form_is_from_table = True

    def _table_warnings(self) -> list[str]:
        if not self.session.game.rules.settings.tabletop:
            return []
        played = self.selection.played
        return table_warnings(played.draft, played.turn, self.timeline.names)

    # Committing

    def _print_slips(self) -> None:
        self._hand_out_slips(as_pdf=False)

    def _hand_out_slips(self, *, as_pdf: bool) -> None:
        """Print or save a slip for each card that is sent back to be rewritten."""
        from voevoda.war.ui.printing.paper_sender import PaperSender

        print_queue = self.session.print_queue
        dispatch = PaperSender(self.session, self)
        try:
            slips = print_queue.compose_return_slips(print_queue.choices)
            if as_pdf:
                dispatch.save_pdf(slips, "sent-back")
            else:
                dispatch.print(slips)
        except RefusalError as refusal:
            self.session.show_refusal(refusal)

    def _ask_to_commit(self) -> None:
        """Commit the current turn, but ask first if anything in it is unfinished."""
        if not self.selection.may_commit():
            return
        turn = self.timeline.turn
        warnings = [*self._table_warnings(), *loose_ends(self.session.campaign.draft, turn)]
        if sent_back := sent_back_warning(turn):
            self._question_bar.ask(
                "\n".join([sent_back, *warnings]),
                Answer(_("← Print the slips"), self._print_slips),
                Answer(_("→ Commit all the same"), self._commit),
                cancel=self.opened,
            )
        elif warnings:
            self._question_bar.ask(
                "\n".join(warnings), Answer(_("Commit (Enter)"), self._commit), Answer(_("Not yet (Esc)"), self.opened)
            )
        else:
            self._commit()

    def _commit(self) -> None:
        self.selection.commit(then=self.committed.emit)
