"""The summary of a turn, and the same turn as one faction may see it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.ui.page import Link, Page, Part, Toned, joined
from voevoda.ui.resolver.moments import Moment
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import RulingWithdrawn
from voevoda.war.campaign.wording import tell_stranded
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rulings import Question, SentBack
from voevoda.war.text.content import WarDocument
from voevoda.war.text.rulings import tell_question, tell_ruling
from voevoda.war.ui.resolve.timeline import Timeline

_MOST = 80  # lines of one kind


class Hands(NamedTuple):
    """What the summary's links do. The middle three are None in a turn that is read-only."""

    go_to: Callable[[Moment], object]
    explain: Callable[[str], object]
    answer: Callable[[Question], object] | None
    withdraw: Callable[[RulingWithdrawn], object] | None
    slips: Callable[[bool], object] | None  # to the printer, or else to a file
    table: Callable[[steps.Battle], Link | None]


def write_summary(page: Page, timeline: Timeline, draft: Draft, hands: Hands) -> None:
    turn, names, view = timeline.turn, timeline.names, timeline.before

    def units(codes: list[str]) -> list[Part]:
        return joined([Link(code, partial(hands.explain, code)) for code in codes], 40)

    def section(title: str, lines: list[list[Part]], count: int | None = None) -> None:
        if lines:
            page.heading(f"{title}: {len(lines) if count is None else count}")
        for parts in lines[:_MOST]:
            page.line(*parts)
        if len(lines) > _MOST:
            page.line(Toned(f"… +{len(lines) - _MOST}", "faint"))

    def of_kind(kind: type) -> list[Moment]:
        return [Moment(index) for index, step in enumerate(timeline.steps) if isinstance(step, kind)]

    section(
        _("Questions for you"),
        [
            [
                Toned(tell_question(one, names), "warning"),
                *((" ", Link(_("answer"), partial(hands.answer, one))) if hands.answer else ()),
            ]
            for one in turn.questions
        ],
    )
    if hands.slips and any(isinstance(one, SentBack) for one in turn.questions):
        ways = Link(_("print"), partial(hands.slips, True)), " · ", Link(_("save as PDF"), partial(hands.slips, False))
        page.line(_("Slips for the cards sent back:"), " ", *ways)
    if missing := turn.without_cards:
        section(_("No card, so waiting"), [units(missing)], len(missing))
    if draft.doubts:
        section(_("Cards to come back to"), [[", ".join(map(names.head, draft.doubts))]], len(draft.doubts))
    section(
        _("Cards that no longer apply"),
        [[Toned(text, "warning")] for text in tell_stranded(draft, turn.before)],
    )
    rulings: list[list[Part]] = []
    used = {step.ruling for step in timeline.steps if isinstance(step, steps.Overruled)}
    for ruling in draft.rulings:
        told = tell_ruling(ruling, names)
        rulings.append([told if ruling in used else Toned(_("No longer applies. {ruling}", ruling=told), "warning")])
        if hands.withdraw:
            rulings[-1] += [" ", Link(_("withdraw"), partial(hands.withdraw, RulingWithdrawn(ruling)))]
    section(_("Your rulings"), rulings)

    battles: list[list[Part]] = []
    for index, battle in timeline.battles:
        winner = names.side(battle.sides[0].factions) if battle.won else _("nobody")
        battles.append(
            [
                Link(names.battle(battle.place), partial(hands.go_to, Moment(index))),
                ". ",
                _("Winner: {side}.", side=winner),
                *((" ", way) if (way := hands.table(battle)) else ()),
            ]
        )
    section(_("Battles"), battles)
    dead = [code for code in view.tokens if code not in turn.state.units]
    lost = {key: [code for code in dead if view.tokens[code].faction == key] for key in view.factions}
    section(_("Losses"), [[view.factions[key], ": ", *units(codes)] for key, codes in lost.items() if codes], len(dead))
    section(
        _("Counties changing hands"),
        [
            [
                Link(names.sector(step.county), partial(hands.go_to, Moment(index))),
                f": {names.faction(step.former)} → {names.faction(step.faction)}",
            ]
            for index, step in enumerate(timeline.steps)
            if isinstance(step, steps.Captured)
        ],
    )
    for title, kind in (
        (_("Pillage"), steps.Razed),
        (_("Cards that fire by themselves"), steps.Fired),
        (_("Void actions"), steps.Voided),
    ):
        section(
            title,
            [[timeline.text(moment), " ", Link(_("show"), partial(hands.go_to, moment))] for moment in of_kind(kind)],
        )
    if not timeline.battles and not of_kind(steps.Captured):
        page.line(Toned(_("No battles, and no county changes hands."), "faint"), gap=8)


def write_document(page: Page, document: WarDocument) -> None:
    page.heading(document.heading.faction or document.heading.whose, " · ", document.heading.what)
    for line in document.summary:
        page.line(str(line))
    for section in document.sections:
        page.heading(section.title)
        for line in section.lines:
            page.line(str(line))
        for title, short, details in section.table.entries() if section.table else ():
            page.line(Toned(title, "bold"), f" — {short}" * bool(short), gap=1 if details else 3)
            for detail in details:
                page.line(detail, indent=24 if detail.startswith(" ") else 12, gap=1)
