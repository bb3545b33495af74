"""The resolver's four tabs, and how they follow the moment that is on show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QTabWidget

from voevoda.base.language import _
from voevoda.ui.page import TextPage
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.theme import Theme
from voevoda.war.rules.model.turn import Turn
from voevoda.war.ui.resolve.history_tab import HistoryTab
from voevoda.war.ui.resolve.player import TurnPlayer
from voevoda.war.ui.resolve.steps_tab import StepsTab
from voevoda.war.ui.resolve.timeline import Timeline
from voevoda.war.ui.resolve.turn_selection import WarTurnSelection
from voevoda.war.ui.resolve.why_tab import Topic, WhyTab


class TurnTabs(QTabWidget):
    """Summary, Steps and "Why?", which need no campaign. Only the open one is written."""

    def __init__(
        self, player: TurnPlayer, steps_tab: StepsTab, theme: Theme, *, write_summary: Callable[[TextPage], object]
    ) -> None:
        super().__init__()
        self._player = player
        self._write_summary = write_summary
        self._is_keeping_topic = False
        self.summary = TextPage(theme)
        self.steps = steps_tab
        self.why = WhyTab(theme)
        self.addTab(self.summary, _("Summary"))
        self.addTab(self.steps, _("Steps"))
        self.addTab(self.why, _("Why?"))
        self.currentChanged.connect(self._tab_changed)
        self.steps.chosen.connect(player.go_to)
        self.why.moment_chosen.connect(self.go_to_keeping_topic)
        self.why.topic_chosen.connect(self.explain)
        player.moved.connect(self._player_moved)

    @property
    def timeline(self) -> Timeline:
        """The chosen turn's timeline. There is one once the master has seen the workspace."""
        assert self._player.timeline is not None
        return self._player.timeline

    def follow(self, timeline: Timeline) -> None:
        """Take up a timeline if it is a new one. If it is much the same turn, keep the master's place."""
        player = self._player
        old_timeline = player.timeline
        if timeline is old_timeline:
            return
        player.timeline = timeline
        self.steps.show_timeline(timeline)
        if old_timeline and _is_much_the_same(old_timeline.turn, timeline.turn):
            player.moment = timeline.counterpart(old_timeline.step_at(player.moment), player.moment)
            return
        player.moment = timeline.end
        self.why.topic = None
        if self.currentWidget() in (self.steps, self.why):
            self.setCurrentWidget(self.summary)

    def focus_open_tab(self) -> None:
        tab = self.currentWidget()
        if tab is self.steps:
            self.steps.list.setFocus()
        elif tab is self.why:
            self.why.page.setFocus()
        else:
            tab.setFocus()

    def write_open_tab(self) -> None:
        if self._player.timeline is None:
            return
        tab = self.currentWidget()
        if tab is self.summary:
            with self.summary as page:
                self._write_summary(page)
        elif tab is self.why:
            self.why.write(self.timeline, self._player.moment, self._way_to_give_county())

    def _way_to_give_county(self) -> Callable[[str], object] | None:
        """Return what gives a county to another faction, or None in a turn that is read-only."""
        return None

    def _tab_changed(self) -> None:
        self.write_open_tab()

    def _player_moved(self) -> None:
        """Have "Why?" follow the player if it is open, and otherwise open the steps."""
        if self._is_keeping_topic:
            return
        self.why.topic = None
        if self.currentWidget() is self.why:
            self.write_open_tab()
        elif self.currentWidget() is not self.steps:
            self.setCurrentWidget(self.steps)
            self.steps.list.setFocus()

    def go_to_keeping_topic(self, moment: Moment) -> None:
        """Show a moment on the map, and leave the tabs as they are."""
        self._is_keeping_topic = True
        self._player.go_to(moment)
        self._is_keeping_topic = False

    def explain(self, topic: Topic | None) -> None:
        """Open "Why?" on a unit or a sector or, with None, on the present step. A dead unit's end is shown."""
        self._player.pause()
        self.why.topic = topic
        if topic and topic.kind == "unit" and topic.code not in self.timeline.after.tokens:
            self.go_to_keeping_topic(self.timeline.end_of(topic.code) or self._player.moment)
        is_typing = self.why.search.hasFocus()
        self.setCurrentWidget(self.why)
        self.write_open_tab()
        if not is_typing:
            self.why.search.clear()
            self.why.page.setFocus()  # so that the workspace's letter keys work

    def explain_step(self) -> None:
        """Open "Why?" on the present step or, if there is none, ready for a code to be typed."""
        self.explain(None)
        self.why.search.clear()
        is_on_a_step = 0 <= self._player.moment.step < self.timeline.end.step
        if is_on_a_step:
            self.why.page.setFocus()
        else:
            self.why.search.setFocus()


class ResolveTabs(TurnTabs):
    """The tabs of a campaign's turn, which can be overruled and has a History."""

    def __init__(
        self,
        selection: WarTurnSelection,
        player: TurnPlayer,
        steps_tab: StepsTab,
        theme: Theme,
        *,
        write_summary: Callable[[TextPage], object],
        give_county: Callable[[str], object],
    ) -> None:
        super().__init__(player, steps_tab, theme, write_summary=write_summary)
        self._selection = selection
        self._give_county = give_county
        self.history = HistoryTab(selection, theme)
        self.addTab(self.history, _("History"))

    @property
    def shows_history(self) -> bool:
        return self.currentWidget() is self.history

    def write_open_tab(self) -> None:
        if self._player.timeline and self.shows_history:
            self.history.use_names(self.timeline.names)
            self.history.refresh()
        else:
            super().write_open_tab()

    def _way_to_give_county(self) -> Callable[[str], object] | None:
        return self._give_county if self._selection.is_open else None

    def _tab_changed(self) -> None:
        if self._player.timeline and self.shows_history and not self.history.is_prepared:
            self.history.use_names(self.timeline.names)
            self.history.page.clear()
            self._selection.session.tasks.run(
                self.history.prepare,
                lambda _nothing: self.write_open_tab(),
                stopped=partial(self.setCurrentWidget, self.summary),
            )
        else:
            self.write_open_tab()


def _is_much_the_same(earlier: Turn, later: Turn) -> bool:
    """Return False for another turn, and for one whose cards have mostly come in since the master last looked."""
    new_cards = later.cards.keys() - earlier.cards.keys()
    return earlier.number == later.number and len(new_cards) <= len(earlier.cards)
