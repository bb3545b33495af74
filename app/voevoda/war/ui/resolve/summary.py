"""The Summary tab's text: what in a turn needs the master's attention, and what came of the turn."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from voevoda.base.language import _
from voevoda.ui.page import Link, Part, Shield, Styled, TextPage, joined
from voevoda.ui.resolver.moments import Moment
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.wording import describe_doubted_photos, describe_stranded
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.deeds import FactionDeed
from voevoda.war.rules.model.rulings import Question, Ruling, SentBack
from voevoda.war.text.deeds import describe_deed
from voevoda.war.text.rulings import describe_question, describe_ruling
from voevoda.war.ui.resolve.timeline import Timeline

T = TypeVar("T")

_MOST_LINES = 80  # in one section
_MOST_UNITS = 40  # in one line


class SlipActions(NamedTuple):
    """The two ways to hand out slips for the cards that are sent back."""

    print: Callable[[], object]
    save_pdf: Callable[[], object]


class SummaryActions(NamedTuple):
    """What the summary's links do. Those that are None have no link, because the turn does not allow them."""

    go_to: Callable[[Moment], object]
    explain_unit: Callable[[str], object]
    link_to_table: Callable[[steps.Battle], Link | None]
    answer: Callable[[Question], object] | None
    withdraw: Callable[[Ruling], object] | None
    slips: SlipActions | None


class SummaryWriter:
    """Writes one turn's summary on a page, section by section. An empty section is left out."""

    def __init__(self, page: TextPage, timeline: Timeline, actions: SummaryActions) -> None:
        self._page = page
        self._timeline = timeline
        self._turn = timeline.turn
        self._names = timeline.names
        self._actions = actions

    def write(self, draft: Draft) -> None:
        """Write the whole summary of a campaign's turn."""
        self._write_questions()
        self._write_cards_to_check(draft)
        self._write_rulings(draft)
        self.write_outcome()

    def write_purchases(self, purchases: Sequence[FactionDeed]) -> None:
        """Write what the factions bought before the turn."""

        def line_for(purchase: FactionDeed) -> list[Part]:
            return [Shield(self._timeline.before.factions[purchase.faction]), describe_deed(purchase, self._names)]

        self._write_section(_("Bought before the turn"), purchases, line_for)

    def write_outcome(self) -> None:
        """Write what came of the turn."""
        self._write_battles()
        self._write_losses()
        self._write_steps(_("Destroyed by cards"), steps.Destroyed)
        self._write_steps(_("Weakened by cards"), steps.Weakened)
        self._write_captures()
        self._write_steps(_("Pillage"), steps.Razed)
        self._write_steps(_("Cards that fire by themselves"), steps.Fired)
        self._write_steps(_("Void actions"), steps.Voided)
        has_captures = any(isinstance(step, steps.Captured) for step in self._timeline.steps)
        if not self._timeline.battles and not has_captures:
            self._page.line(Styled(_("No battles, and no county changes hands."), "faint"), gap=8)

    def _write_section(
        self, title: str, things: Sequence[T], line_for: Callable[[T], list[Part]], count: int | None = None
    ) -> None:
        """Write a line on each of the first things. The heading ends in a count, by default that of the things."""
        if not things:
            return
        self._page.heading(f"{title}: {len(things) if count is None else count}")
        for thing in things[:_MOST_LINES]:
            self._page.line(*line_for(thing))
        if len(things) > _MOST_LINES:
            self._page.line(Styled(f"… +{len(things) - _MOST_LINES}", "faint"))

    def _links_to_units(self, codes: list[str]) -> list[Part]:
        return joined([Link(code, partial(self._actions.explain_unit, code)) for code in codes], _MOST_UNITS)

    def _link_to_step(self, text: str, index: int) -> Link:
        return Link(text, partial(self._actions.go_to, Moment(index)))

    def _write_questions(self) -> None:
        questions = self._turn.questions
        self._write_section(_("Questions for you"), questions, self._question_line)
        slips = self._actions.slips
        if slips and any(isinstance(question, SentBack) for question in questions):
            print_link = Link(_("print"), slips.print)
            save_link = Link(_("save as PDF"), slips.save_pdf)
            self._page.line(_("Slips for the cards sent back:"), " ", print_link, " · ", save_link)

    def _question_line(self, question: Question) -> list[Part]:
        line: list[Part] = [Styled(describe_question(question, self._names), "warning")]
        if self._actions.answer:
            line += [" ", Link(_("answer"), partial(self._actions.answer, question))]
        return line

    def _write_cards_to_check(self, draft: Draft) -> None:
        if waiting := self._turn.units_without_cards:
            self._write_section(_("No card, so waiting"), [waiting], self._links_to_units, count=len(waiting))
        if doubts := draft.doubts:
            heads = ", ".join(map(self._names.head, doubts))
            self._write_section(_("Cards to come back to"), [heads], lambda text: [text], count=len(doubts))
        for sentence in describe_doubted_photos(draft):
            self._write_section(
                _("Doubtful tick cards"),
                [sentence],
                lambda text: [Styled(text, "warning")],
                count=len(draft.doubted_photos),
            )
        stranded = list(describe_stranded(draft, self._turn.before))
        self._write_section(_("Cards that no longer apply"), stranded, lambda text: [Styled(text, "warning")])

    def _write_rulings(self, draft: Draft) -> None:
        applied = {step.ruling for step in self._timeline.steps if isinstance(step, steps.Overruled)}

        def line_for(ruling: Ruling) -> list[Part]:
            text = describe_ruling(ruling, self._names)
            if ruling in applied:
                line: list[Part] = [text]
            else:
                line = [Styled(_("No longer applies. {ruling}", ruling=text), "warning")]
            if self._actions.withdraw:
                line += [" ", Link(_("withdraw"), partial(self._actions.withdraw, ruling))]
            return line

        self._write_section(_("Your rulings"), draft.rulings, line_for)

    def _write_battles(self) -> None:
        def line_for(index: int) -> list[Part]:
            battle = self._timeline.battles[index]
            title = self._link_to_step(self._names.battle(battle.place), index)
            line: list[Part] = [title, " — "]
            if battle.won:
                line += [_("won by:"), " ", Styled(self._names.side(battle.sides[0].factions), "bold")]
            else:
                line.append(Styled(_("no winner"), "faint"))
            if table_link := self._actions.link_to_table(battle):
                line += [" ", table_link]
            return line

        self._write_section(_("Battles"), list(self._timeline.battles), line_for)

    def _write_losses(self) -> None:
        view = self._timeline.before
        dead = [code for code in view.tokens if code not in self._turn.state.units]
        dead_by_faction: dict[str, list[str]] = defaultdict(list)
        for code in dead:
            dead_by_faction[view.tokens[code].faction].append(code)

        def line_for(faction: str) -> list[Part]:
            return [view.factions[faction], ": ", *self._links_to_units(dead_by_faction[faction])]

        factions = [faction for faction in view.factions if faction in dead_by_faction]
        self._write_section(_("Losses"), factions, line_for, count=len(dead))

    def _write_captures(self) -> None:
        names = self._names
        captures = {index: step for index, step in enumerate(self._timeline.steps) if isinstance(step, steps.Captured)}

        def line_for(index: int) -> list[Part]:
            capture = captures[index]
            county = self._link_to_step(names.sector(capture.county), index)
            former = Styled(f" ← {names.faction(capture.former)}", "faint") if capture.former else ""
            factions = self._timeline.before.factions
            return [county, ": ", factions.get(capture.faction or "") or names.faction(capture.faction), former]

        self._write_section(_("Counties changing hands"), list(captures), line_for)

    def _write_steps(self, title: str, step_type: type[steps.Step]) -> None:
        def line_for(index: int) -> list[Part]:
            return [self._timeline.describe(Moment(index)), " ", self._link_to_step(_("show"), index)]

        indexes = [index for index, step in enumerate(self._timeline.steps) if isinstance(step, step_type)]
        self._write_section(title, indexes, line_for)
