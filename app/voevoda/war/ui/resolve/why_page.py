"""The answer to “Why?”, with each sentence's rule."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from voevoda.base.language import _
from voevoda.ui.page import Link, Page, Part, Toned
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column
from voevoda.war.rules.model.steps import StageBegan, TurnEnded
from voevoda.war.rules.orders.words import things_called
from voevoda.war.text.names import rule_number
from voevoda.war.text.rulebook import origin_name, rule_text
from voevoda.war.ui.resolve.timeline import Timeline

Subject = tuple[str, str]  # "unit" or "sector", and its code

_MOST = 300


class WhyPage(QWidget):
    asked = Signal(object)
    chosen = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.subject: Subject | None = None  # None is the step on show
        self._timeline: Timeline | None = None
        self.search, self.page, self.rule = QLineEdit(), Page(theme), QTextBrowser()
        self.search.setPlaceholderText(_("A unit or a sector, by code or name"))
        self.search.textEdited.connect(self._look_up)
        self.rule.setFixedHeight(150)
        self.rule.hide()
        self.setLayout(column(self.search, self.page, self.rule))

    def _look_up(self, text: str) -> None:
        found = things_called(self._timeline.turn.before, text) if self._timeline else []
        if found or not text.strip():
            self.asked.emit(found[0] if found else None)
        else:
            with self.page as page:
                page.line(Toned(_("No unit or sector is called so."), "faint"))

    def _show_rule(self, rule: str) -> None:
        self.rule.setMarkdown(f"**{rule_number(rule)}** {rule_text(rule)}")
        self.rule.show()

    def write(self, timeline: Timeline, moment: Moment, give: Callable[[str], object] | None) -> None:
        self._timeline = timeline
        kind, code = self.subject or ("", "")
        self.rule.hide()
        with self.page as page:
            if kind == "unit" and code in timeline.before.tokens:
                page.heading(f"{code} {timeline.before.tokens[code].name}")
                chain = timeline.why.unit(code)
            elif kind == "sector":
                page.heading(timeline.names.sector(code))
                chain = timeline.why.sector(code)
            elif not isinstance(timeline.step_at(moment), StageBegan | TurnEnded | None):
                page.heading(timeline.text(Moment(moment.step)))
                chain = timeline.why.step(moment.step)
            else:
                page.line(
                    Toned(_("Click a unit or a county on the map, type its code above, or go to a step."), "faint")
                )
                chain = []
            for link in chain[-_MOST:]:
                marks: list[Part] = []
                if link.rule:
                    number = Link(f"§{rule_number(link.rule)}", partial(self._show_rule, link.rule))
                    marks += [" ", number, Toned(f"\u00a0{origin_name(link.origin)}", "faint")]
                if link.step is not None and self.subject:
                    marks += [Toned(" · ", "faint"), Link(_("show"), partial(self.chosen.emit, Moment(link.step)))]
                page.line(Toned(link.text, "bold") if link.decisive else link.text, *marks, gap=5)
            if other := [
                one for one in things_called(timeline.turn.before, code) if one != self.subject and one[1] == code
            ]:
                page.line(
                    Link(_("A unit and a sector share this code: see the other"), partial(self.asked.emit, other[0]))
                )
            if kind == "sector" and give and code in timeline.before.counties:
                page.line(Link(_("Give this county…"), partial(give, code)))
