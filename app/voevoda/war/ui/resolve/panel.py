"""The Resolve workspace itself. It ties together the chosen turn's timeline, the tabs and the master's rulings."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from voevoda.base.language import _
from voevoda.ui.campaign.session import Audience
from voevoda.ui.keys import key_name
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row, shortcut, widget_of
from voevoda.war.campaign.correction import Correction
from voevoda.war.rules.model.rulings import Question
from voevoda.war.rules.model.steps import Battle
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.resolve.commit_bar import CommitBar
from voevoda.war.ui.resolve.moment_pictures import picture_at
from voevoda.war.ui.resolve.overruling import RulingTarget, ruling_target
from voevoda.war.ui.resolve.player import TurnPlayer
from voevoda.war.ui.resolve.report_page import write_report
from voevoda.war.ui.resolve.ruling_editor import RulingEditor
from voevoda.war.ui.resolve.ruling_form import RulingForm
from voevoda.war.ui.resolve.steps_tab import StepsTab
from voevoda.war.ui.resolve.summary import SlipActions, SummaryActions, SummaryWriter
from voevoda.war.ui.resolve.table_links import TableLinks
from voevoda.war.ui.resolve.tabs import ResolveTabs
from voevoda.war.ui.resolve.timeline import Timeline
from voevoda.war.ui.resolve.turn_cache import TurnCache
from voevoda.war.ui.resolve.turn_selection import WarTurnSelection
from voevoda.war.ui.resolve.why_tab import Topic
from voevoda.war.ui.session import WarSession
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

    shows_cards = True

    committed = Signal()
    table_wanted = Signal(object)  # a battle

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.selection = WarTurnSelection(session)
        self._cache = TurnCache(self.selection)
        self._tables = TableLinks(session, self.selection, self.table_wanted.emit)
        self._build_tabs()
        self._build_controls()
        self._master_panel = self._lay_out_master_panel()
        self._report_page = TextPage(theme)
        self._panels = QStackedWidget()  # a ruling's form joins these two
        self._panels.addWidget(self._master_panel)
        self._panels.addWidget(self._report_page)
        self._rulings = RulingEditor(self.selection, self._panels)
        self._rulings.closed.connect(self.opened)
        self.setLayout(column(self._panels, margin=10))
        self._bind_keys()

    def _build_tabs(self) -> None:
        self.steps_tab = StepsTab(self.theme)
        self.battle_view = BattleView(self.theme, self.map, is_snug=True)
        self.player = TurnPlayer(self.map, self.battle_view, self.steps_tab)
        self.tabs = ResolveTabs(
            self.selection,
            self.player,
            self.steps_tab,
            self.theme,
            write_summary=self._write_summary,
            give_county=self._overrule,
        )
        self.why_tab = self.tabs.why

    def _build_controls(self) -> None:
        self.turns = QComboBox()
        self.turns.activated.connect(self._choose_turn)
        self.audiences = QComboBox()
        self.audiences.setFixedWidth(scaled(_AUDIENCES_WIDTH))
        self.audiences.activated.connect(self._choose_audience)
        self._commit_bar = CommitBar(self.session, self.selection, self._tables)
        self._commit_bar.committed.connect(self.committed)
        self._commit_bar.put_off.connect(self.opened)
        self.overrule_button = button(_("Overrule… (R)"), self._overrule_step)
        self._commit_button = button("", self._ask_to_commit, "main")
        self._commit_button.setToolTip(key_name("Ctrl+Enter"))

    def _lay_out_master_panel(self) -> QWidget:
        buttons = row(button(_("Why? (W)"), self.tabs.explain_step), self.overrule_button, self._commit_button)
        buttons.setStretchFactor(self._commit_button, 1)
        return widget_of(column(row(self.turns, self.audiences), self.tabs, self.player, self._commit_bar, buttons))

    def _bind_keys(self) -> None:
        shortcut(self._master_panel, "W", self.tabs.explain_step)
        shortcut(self._master_panel, "R", self._overrule_step)
        shortcut(self._master_panel, "T", self._send_to_table)
        shortcut(self._master_panel, "Ctrl+Return", self._ask_to_commit)
        shortcut(self._master_panel, "Ctrl+Enter", self._ask_to_commit)

    @property
    def timeline(self) -> Timeline:
        """The chosen turn's timeline. There is one once the master has seen this workspace."""
        return self.tabs.timeline

    @property
    def form(self) -> RulingForm | None:
        """The ruling's form, if one is open."""
        return self._rulings.form

    # As a workspace

    def slow_work(self) -> Work | None:
        audience = self.session.audience
        if self.session.learner:  # how the current turn would go is not theirs to know
            self.selection.look_at_last()
        if not audience.master:
            return self._prepare_for_players if audience.faction or not self.selection.is_at_hand else None
        if self.selection.past is None and len(self.session.game.state.units) <= _MOST_UNITS_AT_ONCE:
            return None
        needs_history = self.tabs.shows_history
        if self._cache.has_timeline and (self.tabs.history.is_prepared or not needs_history):
            return None
        return partial(self._prepare_for_master, needs_history=needs_history)

    def _prepare_for_master(self, *, needs_history: bool) -> None:
        self.selection.catch_up()
        timeline = self._cache.timeline()
        timeline.prepare()
        outlines = self.session.outlines_of(timeline.before.board)  # a past turn may have another map
        for route in picture_at(timeline, timeline.end).faint_routes:
            outlines.crossing(route.origin, route.to)  # it is kept for the painter
        if needs_history:
            self.tabs.history.use_names(timeline.names)
            self.tabs.history.prepare()

    def _prepare_for_players(self) -> None:
        self.selection.catch_up()
        if faction := self.session.audience.faction:
            self._cache.report_for(faction)

    def refresh(self) -> None:
        self.selection.catch_up()
        self._rulings.close()
        self._commit_bar.hide()
        if not self.session.audience.master:
            self._show_to_players()
            return
        self._panels.setCurrentWidget(self._master_panel)
        self.tabs.follow(self._cache.timeline())
        self.selection.list_turns(self.turns)
        self._list_audiences()
        self.overrule_button.setEnabled(self.selection.is_open)
        self._commit_button.setText(_("Commit turn {turn}", turn=self.session.campaign.turn))
        self._commit_button.setEnabled(self.selection.past is None)
        self.player.draw()
        self.tabs.write_open_tab()

    def show_arrivals(self) -> bool:
        """Leave a past turn on show, since no phone can change it."""
        if self.selection.past is None:
            return not self.session.audience.master  # the players are shown no cards
        self.selection.look_back()
        return True

    @property
    def is_in_use(self) -> bool:
        # A refresh leaves the field of Why as it is, and a question stays in it long after it is typed.
        is_in_why = self.tabs.why.isAncestorOf(self.window().focusWidget())
        return (super().is_in_use and not is_in_why) or self._rulings.form is not None

    def before_refresh(self) -> None:
        self.battle_view.hide()

    def opened(self) -> None:
        if self.session.audience.master:
            self.tabs.focus_open_tab()
        else:
            self._report_page.setFocus()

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
            self._cache.keep_timeline(unfinished.timeline)
            self.player.timeline = unfinished.timeline
            self.steps_tab.show_timeline(unfinished.timeline)

    def map_clicked(self, sector: str, unit: str) -> None:
        if sector and self._panels.currentWidget() is self._master_panel:
            self.why_tab.search.clearFocus()
            self.tabs.explain(Topic("unit", unit) if unit else Topic("sector", sector))

    # The turn and its audience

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
        report = self._cache.report_for(faction)
        with self._report_page as page:
            if self.selection.is_open:
                page.line(Styled(_("Not committed: this may still change."), "warning"))
            write_report(page, report.document)
        self.map.show_picture(report.picture)

    # What the links, the buttons and the keys do

    def _write_summary(self, page: TextPage) -> None:
        slips = SlipActions(print=self._commit_bar.print_slips, save_pdf=self._commit_bar.save_slips)
        actions = SummaryActions(
            go_to=self.player.go_to,
            explain_unit=lambda unit: self.tabs.explain(Topic("unit", unit)),
            link_to_table=self._tables.link_for,
            answer=self._answer if self.selection.is_open else None,
            withdraw=self._rulings.withdraw if self.selection.is_open else None,
            slips=slips if self.selection.past is None else None,
        )
        for warning in self._tables.warnings(self.timeline.names):
            page.line(Styled(warning, "warning"))
        SummaryWriter(page, self.timeline, actions).write(self.selection.played.draft)

    def _overrule(self, target: RulingTarget | Question) -> None:
        self._rulings.open(self.timeline, target)

    def _overrule_step(self) -> None:
        if not self.selection.is_open:
            self.selection.tell_read_only()
        elif target := ruling_target(self.timeline, self.player.moment, self.why_tab.topic):
            self._overrule(target)
        else:
            self.session.notified.emit(_("First go to an action, a battle or a capture, or click a county."), "warning")

    def _answer(self, question: Question) -> None:
        self.tabs.go_to_keeping_topic(self.timeline.moment_of(question))
        self._overrule(question)

    def _send_to_table(self) -> None:
        step = self.timeline.step_at(self.player.moment)
        link = self._tables.link_for(step) if isinstance(step, Battle) else None
        if link:
            link.do()

    def propose_outcome(self, battle: Battle, outcome: "TableOutcome") -> None:
        """Open a ruling on a battle with the outcome that it had on the table, for the master to confirm."""
        self.tabs.go_to_keeping_topic(Moment(self.timeline.steps.index(battle)))
        self._rulings.open_with_outcome(self.timeline, battle, outcome)

    def _ask_to_commit(self) -> None:
        self._commit_bar.ask_to_commit(self.timeline)
