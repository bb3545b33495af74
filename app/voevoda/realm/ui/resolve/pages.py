"""Writes the text of the Summary and Why? tabs."""

from collections.abc import Callable
from functools import partial

from voevoda.base.language import _
from voevoda.realm.rules.model import steps
from voevoda.realm.text.battles import fighters_table
from voevoda.realm.text.rulebook import rule_text
from voevoda.realm.text.why import explain_step
from voevoda.realm.ui.resolve.timeline import Timeline, outcome_clash
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.resolver.moments import Moment

_MOST_LINES_UNDER_HEADING = 40
_RULES_OF_BOUT = {
    "advance": ("R13.2",),
    "withdraw": ("R13.3",),
    "retreat": ("R13.2",),
    "shoot": ("R13.4", "R13.6"),
    "strike": ("R13.5", "R13.6"),
}


def _summary_sections() -> list[tuple[str, tuple[type[steps.Step], ...]]]:
    """Return each heading of the summary, with the kinds of step that go under it."""
    return [
        (_("Titles and victory"), (steps.Won, steps.Eliminated, steps.Titled)),
        (_("Battles"), (steps.Battle,)),
        (_("Cities"), (steps.Captured, steps.Founded)),
        (_("Diplomacy"), (steps.StanceChanged, steps.Met)),
        (_("Spies"), (steps.Spied, steps.Hunted)),
        (_("Knowledge"), (steps.Learned,)),
        (_("Commands that were skipped"), (steps.Skipped,)),
    ]


def write_highlights(page: TextPage, timeline: Timeline, go_to: Callable[[Moment], object]) -> None:
    """Write the turn's notable steps under headings, each with a link to its moment."""
    for title, kinds in _summary_sections():
        indices = timeline.indexes_of(kinds)
        if indices:
            page.heading(f"{title} · {len(indices)}")
        for index in indices[:_MOST_LINES_UNDER_HEADING]:
            step = timeline.steps[index]
            outcome = Moment(index, outcome_clash(step) if isinstance(step, steps.Battle) else 0)
            page.line(Link("→", partial(go_to, Moment(index))), " ", timeline.describe(outcome))
    page.heading(Styled(_("→ steps through the turn, and B goes to the next battle."), "faint"))


def write_explanation(page: TextPage, timeline: Timeline, moment: Moment) -> None:
    """Write how a moment's figures were worked out, and the rules behind it."""
    step = timeline.step_at(moment)
    if step is None or moment == timeline.end:
        page.line(Styled(_("Go to a step. Click a city on the map to list all of its figures under Steps."), "faint"))
        return
    bout = timeline.bout_at(moment)
    page.heading(timeline.describe(moment))
    for formula, numbers in explain_step(step, timeline.names_at(moment), bout):
        page.line(Styled(formula, "faint"), gap=0)
        page.line(Styled(numbers, "bold"), indent=14, gap=6)
    if isinstance(step, steps.Battle) and not bout:
        page.table(fighters_table(step, timeline.names))
    rules = _RULES_OF_BOUT[bout.act] if bout else (step.rule.removeprefix("realm."),)
    for rule in rules:
        page.heading(rule)
        for paragraph in rule_text(rule):
            page.line(paragraph)
