"""The resolver's panel: it ties the timeline, its tabs and the master's rulings together."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabWidget, QWidget

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, ngettext
from voevoda.ui.campaign.session import Audience
from voevoda.ui.page import Link, Page, Toned
from voevoda.ui.question_bar import Answer, Ask
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, row, shortcut
from voevoda.war.campaign.entries import Edit, RulingMade, RulingWithdrawn
from voevoda.war.rules.model.rulings import GiveCounty, Question, Ruling, SentBack, SetOutcome, displaces
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.names import listed
from voevoda.war.text.report import compose
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.resolve.history import History
from voevoda.war.ui.resolve.player import Player
from voevoda.war.ui.resolve.ruling_form import RulingForm
from voevoda.war.ui.resolve.steps_list import StepsList
from voevoda.war.ui.resolve.summary import Hands, write_document, write_summary
from voevoda.war.ui.resolve.timeline import Overruling, Timeline
from voevoda.war.ui.resolve.why_page import Subject, WhyPage
from voevoda.war.ui.session import Bench, Session
from voevoda.war.ui.workspace import Stage, Workspace

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.war.campaign.tabletop_battles import Survival


class Resolver(Workspace):
    committed = Signal()
    table_wanted = Signal(object)  # a battle

    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.bench = Bench(session)
        self.form: RulingForm | None = None
        self.turns, self.audiences = QComboBox(), QComboBox()
        self.audiences.setFixedWidth(205)
        self.battle = BattleView(theme, self.map)
        self.summary, self.rows, self.why = Page(theme), StepsList(theme), WhyPage(theme)
        self.history, self.tabs = History(self.bench, theme), QTabWidget()
        for tab, title in (
            (self.summary, _("Summary")),
            (self.rows, _("Steps")),
            (self.why, _("Why?")),
            (self.history, _("History")),
        ):
            self.tabs.addTab(tab, title)
        self.player, self.ask = Player(self.map, self.battle, self.rows), Ask()
        self.why_button, self.overrule_button = (
            button(_("Why? (W)"), self.explain_step),
            button(_("Overrule… (R)"), self._overrule_step),
        )
        self.commit_button = button("", self._ask_to_commit, "main")
        self.commit_button.setToolTip("Ctrl+Enter")
        deeds = row(self.why_button, self.overrule_button, self.commit_button)
        deeds.setStretchFactor(self.commit_button, 1)
        self._desk = holding(column(row(self.turns, self.audiences), self.tabs, self.player, self.ask, deeds))
        self.for_players, self._faces = Page(theme), QStackedWidget()
        self._faces.addWidget(self._desk)
        self._faces.addWidget(self.for_players)
        self.setLayout(column(self._faces, margin=10))

        for key, do in (
            ("W", self.explain_step),
            ("R", self._overrule_step),
            ("T", self._send_to_table),
            ("Ctrl+Return", self._ask_to_commit),
            ("Ctrl+Enter", self._ask_to_commit),
        ):
            shortcut(self._desk, key, do)
        self.turns.activated.connect(self._choose_turn)
        self.audiences.activated.connect(self._choose_audience)
        self.tabs.currentChanged.connect(self._write_tab)
        self.rows.chosen.connect(self.player.go_to)
        self.why.chosen.connect(self._show_for_why)
        self.why.asked.connect(self.explain)
        self.player.moved.connect(self._moved)
        self._keeping_subject = self._is_from_table = False

    @property
    def timeline(self) -> Timeline:
        assert self.player.timeline is not None
        return self.player.timeline

    def refresh(self) -> None:
        self.bench.catch_up()
        self._close_form()
        self.ask.hide()
        if not self.session.audience.master:
            self._show_to_players()
            return
        self._faces.setCurrentWidget(self._desk)
        self._follow_turn()
        self._list_choices()
        self.commit_button.setText(_("Commit turn {turn}", turn=self.session.campaign.turn))
        self.commit_button.setEnabled(self.bench.past is None)
        self.player.draw()
        self._write_tab()

    def before_refresh(self) -> None:
        self.battle.setVisible(False)

    def opened(self) -> None:
        tab = self.tabs.currentWidget()
        inner: dict[object, QWidget] = {self.rows: self.rows.list, self.why: self.why.page}
        (inner.get(tab, tab) if self.session.audience.master else self.for_players).setFocus()

    def undo(self) -> bool:
        return self.bench.undo()

    def redo(self) -> bool:
        return self.bench.redo()

    def unfinished(self) -> object:
        return (
            self.bench.past,
            self.bench.correction,
            self.player.timeline,
            self.player.moment,
            self.tabs.currentIndex(),
        )

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, tuple)
        self.bench.past, self.bench.correction, timeline, self.player.moment, tab = unfinished
        self.tabs.setCurrentIndex(tab)
        if timeline:
            self.player.timeline = timeline
            self.rows.show_timeline(timeline)

    def _follow_turn(self) -> None:
        turn, old = self.bench.played.turn, self.player.timeline
        if old and old.turn is turn:
            return
        timeline = self.player.timeline = Timeline(turn)
        self.rows.show_timeline(timeline)
        if old and old.turn.number == turn.number:
            self.player.moment = timeline.counterpart(old.step_at(self.player.moment), self.player.moment)
        else:
            self.player.moment, self.why.subject = timeline.end, None
            if self.tabs.currentWidget() is not self.history:
                self.tabs.setCurrentWidget(self.summary)

    def _list_choices(self) -> None:
        self.bench.list_turns(self.turns)
        self.audiences.clear()
        self.audiences.addItem(_("Show to a player…"))
        for key, faction in self.session.view.factions.items():
            self.audiences.addItem(str(faction.name), key)

    def _choose_turn(self) -> None:
        self.bench.look_at(self.turns.currentData())
        self.opened()

    def _choose_audience(self) -> None:
        if faction := self.audiences.currentData():
            self.session.show_to(Audience(faction=faction, hands_off=True))

    def _show_to_players(self) -> None:
        self._faces.setCurrentWidget(self.for_players)
        with self.for_players as page:
            if faction := self.session.audience.faction:
                report = turn_report(self.bench.played.turn, faction)
                if self.bench.is_open:
                    page.line(Toned(_("Not committed: this may still change."), "warning"))
                write_document(page, compose(report))
                self.map.show_picture(
                    Picture(report.view, report.routes, battles=tuple(one.place for one in report.battles))
                )
            else:
                page.line(Toned(_("The turn's steps are secret. They return with the master's view."), "faint"))
                self.map.show_picture(Picture(self.session.view))

    def _write_tab(self) -> None:
        if self.player.timeline is None:
            return
        tab, is_open = self.tabs.currentWidget(), self.bench.is_open
        self.overrule_button.setEnabled(is_open)
        if tab is self.summary:
            withdraw = (lambda edit: self.bench.record([edit])) if is_open else None
            hands = Hands(
                self.player.go_to,
                lambda code: self.explain(("unit", code)),
                self._answer if is_open else None,
                withdraw,
                self._give_slips if self.bench.past is None else None,
                self._way_to_table,
            )
            with self.summary as page:
                for warning in self._unreturned():
                    page.line(Toned(warning, "warning"))
                write_summary(page, self.timeline, self.bench.played.draft, hands)
        elif tab is self.why:
            self.why.write(self.timeline, self.player.moment, self.overrule if is_open else None)
        elif tab is self.history:
            self.history.show_for(self.timeline.names)

    def _moved(self) -> None:
        if self._keeping_subject:
            return
        self.why.subject = None
        if self.tabs.currentWidget() is self.why:
            self._write_tab()
        elif self.tabs.currentWidget() is not self.rows:
            self.tabs.setCurrentWidget(self.rows)
            self.rows.list.setFocus()

    def _show_for_why(self, moment: Moment) -> None:
        self._keeping_subject = True
        self.player.go_to(moment)
        self._keeping_subject = False

    def explain(self, subject: Subject | None) -> None:
        self.player.pause()
        self.why.subject = subject
        if subject and subject[0] == "unit" and subject[1] not in self.timeline.after.tokens:
            self._show_for_why(self.timeline.last_fight_of(subject[1]) or self.player.moment)
        typing = self.why.search.hasFocus()
        self.tabs.setCurrentWidget(self.why)
        self._write_tab()
        if not typing:
            self.why.search.clear()
            self.why.page.setFocus()  # so that the resolver's letter keys work

    def explain_step(self) -> None:
        self.explain(None)
        self.why.search.clear()
        on_a_step = 0 <= self.player.moment.step < self.timeline.end.step
        (self.why.page if on_a_step else self.why.search).setFocus()

    def map_clicked(self, sector: str, unit: str) -> None:
        if sector and self._faces.currentWidget() is self._desk:
            self.why.search.clearFocus()
            self.explain(("unit", unit) if unit else ("sector", sector))

    def _overrule_step(self) -> None:
        if not self.bench.is_open:
            self.bench.tell_read_only()
        elif subject := self.timeline.to_overrule(self.player.moment, self.why.subject):
            self.overrule(subject)
        else:
            self.session.told.emit(_("First go to an action, a battle or a capture, or click a county."), "warning")

    def _answer(self, question: Question) -> None:
        self._show_for_why(self.timeline.moment_of(question))
        self.overrule(question)

    def overrule(self, subject: Overruling | Question) -> None:
        self._close_form()
        self.form = RulingForm(self.timeline, subject)
        self.form.made.connect(self._rule)
        self.form.closed.connect(self._close_form)
        self._faces.setCurrentIndex(self._faces.addWidget(self.form))
        self.form.kind.setFocus()

    def _way_to_table(self, battle: Battle) -> Link | None:
        if not self.session.game.rules.settings.tabletop:
            return None
        from voevoda.war.campaign.tabletop_battles import key_of

        go = partial(self.table_wanted.emit, battle)
        if key_of(battle) in self.bench.played.draft.tables:
            return Link(_("see its table"), go)
        return Link(_("send to the table"), go) if self.bench.is_open else None

    def _send_to_table(self) -> None:
        if isinstance(step := self.timeline.step_at(self.player.moment), Battle) and (way := self._way_to_table(step)):
            way.do()

    def propose(self, battle: Battle, outcome: "Survival") -> None:
        """A ruling on the battle, for the master to confirm."""
        self._show_for_why(Moment(self.timeline.steps.index(battle)))
        self.overrule(battle)
        if self.form:
            self.form.fill_outcome(battle, *outcome, _("Fought on the table"))
            self._is_from_table = True

    def _unreturned(self) -> list[str]:
        played = self.bench.played
        if not (played.draft.tables and self.session.game.rules.settings.tabletop):
            return []
        from voevoda.war.campaign.tabletop_battles import not_sent_back

        battles = (self.timeline.names.battle(one.place) for one in not_sent_back(*played))
        return [
            _("{battle}: what was done at its table is not sent back, and does not count.", battle=one)
            for one in battles
        ]

    def _close_form(self) -> None:
        self._is_from_table = False
        if self.form:
            self._faces.setCurrentWidget(self._desk)
            self._faces.removeWidget(self.form)
            self.form.deleteLater()
            self.form = None
            self.opened()

    def _rule(self, ruling: Ruling) -> None:
        played, made = self.bench.played, [ruling]
        if self._is_from_table and isinstance(ruling, SetOutcome):
            from voevoda.war.campaign.tabletop_battles import holder_after

            made += filter(None, [holder_after(ruling, *played)])
        # What an earlier return from the table said of the county goes too.
        stale = [GiveCounty(code, None, reason="") for code in getattr(ruling, "place", ()) if self._is_from_table]
        gone = (old for old in played.draft.rulings if any(displaces(new, old) for new in (*made, *stale)))
        self.bench.record(list[Edit]([*map(RulingWithdrawn, gone), *map(RulingMade, made)]))

    def _give_slips(self, to_printer: bool) -> None:
        from voevoda.war.ui.printing.dispatch import Dispatch

        press, dispatch = self.session.press, Dispatch(self.session, self)
        try:
            slips = press.sent_back(press.choices)
            dispatch.print(slips) if to_printer else dispatch.save_pdf(slips, "sent-back")
        except RefusalError as refusal:
            self.session.tell_refusal(refusal)

    def _ask_to_commit(self) -> None:
        if not self.bench.may_commit():
            return
        turn, doubts = self.timeline.turn, self.session.campaign.draft.doubts
        loose = self._unreturned()
        if turn.without_cards:
            loose.append(_("No card, so waiting: {units}.", units=excerpt(listed(turn.without_cards), 160)))
        if doubts:
            loose.append(_("Still marked to come back to: {units}.", units=excerpt(listed(doubts), 160)))
        if count := len(turn.questions):
            loose.append(
                ngettext("{n} question gets its default answer.", "{n} questions get their default answers.", count)
            )
        if count := len(turn.unused_rulings):
            loose.append(ngettext("{n} ruling no longer applies.", "{n} rulings no longer apply.", count))
        if back := [one.box.head for one in turn.questions if isinstance(one, SentBack)]:
            loose.insert(
                0, _("First send these cards back to be rewritten: {units}.", units=excerpt(listed(back), 160))
            )
            slips = Answer(_("← Print the slips"), partial(self._give_slips, True))
            self.ask.ask("\n".join(loose), slips, Answer(_("→ Commit all the same"), self._commit), cancel=self.opened)
        elif loose:
            self.ask.ask(
                "\n".join(loose), Answer(_("Commit (Enter)"), self._commit), Answer(_("Not yet (Esc)"), self.opened)
            )
        else:
            self._commit()

    def _commit(self) -> None:
        self.bench.commit(then=self.committed.emit)
