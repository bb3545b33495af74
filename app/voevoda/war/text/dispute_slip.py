"""The dispute slip, which says why one unit fared as it did, from its own faction's report alone."""

from collections.abc import Iterator
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section, non_empty_sections
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.rulings import DisbandUnits
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.visibility.view import BattleNews, Report, Token
from voevoda.war.text.content import WarDocument, heading_for
from voevoda.war.text.names import Names, comma_list, rule_number
from voevoda.war.text.outcomes import describe_losses, describe_winner
from voevoda.war.text.report_changes import unit_change_sentences
from voevoda.war.text.report_parts import (
    Whereabouts,
    cards_concerned,
    describe_card_change,
    own_units,
    who_fought,
)
from voevoda.war.text.rulebook import citation, explain_ruling_mark, origin_name, origin_of, rule_as_played, rule_title
from voevoda.war.text.rulings import describe_ruling, describe_verdict
from voevoda.war.text.step_sentences import card_as_written, describe_step


class _Point(NamedTuple):
    """One numbered point of the slip."""

    text: str
    rules: list[str]  # the numbers of the rules that it rests on
    step: Step | None = None  # as the faction was told of it

    def with_citations(self, rules: Rules) -> str:
        """Return the point's text, followed by its rules. Each that is not the game's own says whose it is."""
        citations = []
        for number in self.rules:
            origin = origin_of(self.step.rule if self.step else f"war.{number}", self.step, rules)
            citations.append(citation(number) if origin == "game" else f"{citation(number)}: {origin_name(origin)}")
        return f"{self.text} [{comma_list(citations)}]" if citations else self.text


def units_that_played(report: Report) -> dict[str, Token]:
    """Return, by code, the faction's units that played the turn, whether or not they lived."""
    return {token.code: token for token in (*own_units(report), *report.lost)}


def dispute_slip(report: Report, code: str) -> WarDocument:
    """Return the slip for this unit: what happened to it, point by point, and the text of each rule that is cited."""
    names = Names(report.view)
    token = units_that_played(report)[code]
    points = [
        *(_Point(text, ["I6"]) for text in unit_change_sentences(report, code)),
        *_card_and_its_outcome(report, code, names),
        *_battles(report, token, names),
        *_end_of_turn(report, code, names),
    ]
    rules = report.view.rules
    story = [Line(point.with_citations(rules), f"{number}.") for number, point in enumerate(points, start=1)]
    cited_rules = dict.fromkeys(rule for point in points for rule in point.rules)
    rule_texts = [Line(rule_as_played(rule, rules), rule_title(rule)) for rule in cited_rules]
    sections = non_empty_sections(
        Section(_("What happened"), story),
        Section(_("The rules that bear on it"), [Line(explain_ruling_mark()), *rule_texts], small=True),
    )
    title = _("Why {unit} fared as it did in turn {turn}", unit=code, turn=report.turn)
    # Whether it is hidden or aboard changes during the turn, so the heading line leaves that out.
    bare_token = Token(code, token.faction, token.kind, at="", strength=token.strength, name=token.name)
    summary = [Line(Names(report.view).token(bare_token), code)]
    return Document(heading_for(report.view, title, report.faction), summary, figure=None, sections=sections)


def _card_points(report: Report, code: str) -> Iterator[_Point]:
    """Yield what was handed in for the unit, and what was played if that is not the same."""
    changes = [change for change in report.card_changes if change.head == code]
    for change in changes:
        yield _Point(describe_card_change(change, report), ["I6"])
    card = next((card for card in report.cards if card.head == code), None)
    if card and changes:
        yield _Point(_("{unit}: the card was played as “{card}”.", unit=code, card=card_as_written(card)), ["T2"])
    elif card:
        yield _Point(_("{unit}: the card reads “{card}”.", unit=code, card=card_as_written(card)), ["T2"])
    elif changes or code in report.without_cards:
        yield _Point(_("{unit} has no card, so it waits.", unit=code), ["T2"])


def _card_and_its_outcome(report: Report, code: str, names: Names) -> Iterator[_Point]:
    yield from _card_points(report, code)
    for ruling in report.rulings:
        concerned = ruling.units if isinstance(ruling, DisbandUnits) else (ruling.box.head,)
        if code in concerned:
            yield _Point(describe_ruling(ruling, names), ["T5"])
    for event in report.events:
        if code in cards_concerned(event):
            yield _Point(describe_step(event, names), [rule_number(event.rule)], event)


def _battles(report: Report, token: Token, names: Names) -> Iterator[_Point]:
    for battle in report.battles:
        if token.code not in dict(battle.fought):
            continue
        sides = "; ".join(who_fought(battle, names))
        fought = _("{battle}. Fought: {fought}.", battle=names.battle(battle.place), fought=sides)
        yield _Point(f"{fought} {describe_winner(names.side(battle.winners))} {describe_losses(battle.fell)}", ["B1"])
        yield _fate(report, battle, token)
        for verdict in report.verdicts:
            if verdict.place == battle.place:
                yield _Point(describe_verdict(verdict, names), ["T5"])


def _fate(report: Report, battle: BattleNews, token: Token) -> _Point:
    """Work out why the unit fell or lived, from who won and who fell.

    The battle's own record is not used, because it would tell a total, a line or a secret ruling.
    """
    code = token.code
    has_boarded = any(isinstance(event, steps.Boarded) and event.box.head == code for event in report.events)
    has_landed = any(isinstance(event, steps.Landed) and event.passenger == code for event in report.events)
    if (has_boarded or token.aboard) and not has_landed:
        return _Point(_("{unit} shares the fate of its fleet.", unit=code), ["B3", "B4", "B5"])
    if code not in battle.fell:
        return _Point(_("{unit} survives.", unit=code), ["B3", "B5"])
    if report.view.rules.kinds[token.kind].decoy:
        return _Point(_("{unit} is a bluff, and no bluff survives a battle.", unit=code), ["B7"])
    if report.faction in battle.winners:
        return _Point(_("Its side won, but {unit} fell to pay for the victory.", unit=code), ["B3", "B5"])
    return _Point(_("Its side did not win, so {unit} is destroyed.", unit=code), ["B4"])


def _end_of_turn(report: Report, code: str, names: Names) -> Iterator[_Point]:
    """Yield whether a unit that has lived captured its county, and where it stands."""
    token = report.view.tokens.get(code)
    if token is None:
        return
    for capture in report.captures:
        if capture.county == token.at and capture.faction == report.faction:
            yield _Point(describe_step(capture, names), ["C1"])
    county = report.view.counties.get(token.at)
    if county and county.holder != report.faction:
        yield _Point(_("{county} does not pass to you.", county=names.sector(token.at)), ["C1"])
    place = Whereabouts(report.view).of(token)
    yield _Point(_("{unit} ends the turn in {sector}.", unit=code, sector=place), [])
