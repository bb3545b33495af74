"""The “Why?” tab, which explains a unit, a sector or a step, and gives each sentence's rule."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from voevoda.base.language import _
from voevoda.ui.page import Link, Part, Styled, TextPage
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column
from voevoda.war.rules.model.steps import StageBegan, TurnEnded
from voevoda.war.rules.orders.search import find_units_and_sectors
from voevoda.war.text.names import rule_number
from voevoda.war.text.rulebook import origin_name, rule_text, rule_title
from voevoda.war.text.why import Reason
from voevoda.war.ui.resolve.timeline import Timeline

_MOST_REASONS = 300
_RULE_HEIGHT = 150


class Topic(NamedTuple):
    """A unit or a sector that the master asks about."""

    kind: str  # "unit" or "sector"
    code: str


class WhyTab(QWidget):
    """A search field, the chain of reasons, and the text of a rule once its number is clicked."""

    topic_chosen = Signal(object)  # a topic, or None for the step on show
    moment_chosen = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.topic: Topic | None = None  # None is the step on show
        self._timeline: Timeline | None = None
        self.search = QLineEdit()
        self.search.setPlaceholderText(_("A unit or a sector, by code or name"))
        self.search.textEdited.connect(self._look_up)
        self.page = TextPage(theme)
        self._rule = QTextBrowser()
        self._rule.setFixedHeight(scaled(_RULE_HEIGHT))
        self._rule.hide()
        self.setLayout(column(self.search, self.page, self._rule))

    def _topics_called(self, text: str) -> list[Topic]:
        if self._timeline is None:
            return []
        return [Topic(kind, code) for kind, code in find_units_and_sectors(self._timeline.turn.before, text)]

    def _look_up(self, text: str) -> None:
        if topics := self._topics_called(text):
            self.topic_chosen.emit(topics[0])
        elif not text.strip():
            self.topic_chosen.emit(None)
        else:
            with self.page as page:
                page.line(Styled(_("No unit or sector is called so."), "faint"))

    def _show_rule(self, rule: str) -> None:
        self._rule.setMarkdown(f"**{rule_title(rule_number(rule))}** {rule_text(rule)}")
        self._rule.show()

    def write(self, timeline: Timeline, moment: Moment, give_county: Callable[[str], object] | None) -> None:
        """Explain the topic, or else the moment's step. `give_county` is None in a turn that is read-only."""
        self._timeline = timeline
        self._rule.hide()
        topic = self.topic
        with self.page as page:
            self._write_explanation(page, timeline, moment)
            if topic is None:
                return
            self._write_link_to_namesake(page, topic)
            if give_county and topic.kind == "sector" and topic.code in timeline.before.counties:
                page.line(Link(_("Give this county…"), partial(give_county, topic.code)))

    def _write_explanation(self, page: TextPage, timeline: Timeline, moment: Moment) -> None:
        topic = self.topic
        if topic and topic.kind == "unit" and topic.code in timeline.before.tokens:
            page.heading(f"{topic.code} {timeline.before.tokens[topic.code].name}")
            reasons = timeline.why.explain_unit(topic.code)
        elif topic and topic.kind == "sector":
            page.heading(timeline.names.sector(topic.code))
            reasons = timeline.why.explain_sector(topic.code)
        elif not isinstance(timeline.step_at(moment), StageBegan | TurnEnded | None):
            page.heading(timeline.describe(Moment(moment.step)))
            reasons = timeline.why.explain_step(moment.step)
        else:
            page.line(Styled(_("Click a unit or a county on the map, type its code above, or go to a step."), "faint"))
            reasons = []
        for reason in reasons[-_MOST_REASONS:]:
            self._write_reason(page, reason)

    def _write_reason(self, page: TextPage, reason: Reason) -> None:
        parts: list[Part] = [Styled(reason.text, "bold") if reason.decisive else reason.text]
        if reason.rule:
            title = rule_title(rule_number(reason.rule)).replace(" ", "\u00a0")  # a link is not broken in two
            number = Link(title, partial(self._show_rule, reason.rule))
            parts += [" ", number]
            if reason.decisive or reason.origin != "game":  # on every line it would drown those that differ
                parts.append(Styled(f"\u00a0({origin_name(reason.origin)})", "faint"))
        if reason.step is not None and self.topic:
            show = Link(_("show"), partial(self.moment_chosen.emit, Moment(reason.step)))
            parts += [Styled(" · ", "faint"), show]
        page.line(*parts, gap=5)

    def _write_link_to_namesake(self, page: TextPage, topic: Topic) -> None:
        namesakes = [other for other in self._topics_called(topic.code) if other != topic and other.code == topic.code]
        if namesakes:
            see_other = partial(self.topic_chosen.emit, namesakes[0])
            page.line(Link(_("A unit and a sector share this code: see the other"), see_other))
