"""A person's slip: what came of that person's own units, enterprises, cards and purse in a turn.

It is given the person's own report, which holds nothing of anybody else's, and so it can be handed to that person.
"""

from collections.abc import Iterator

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section, non_empty_sections, title_after_turn
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.people import Roll
from voevoda.war.rules.visibility.view import Report
from voevoda.war.text.ability_papers import ability_notices
from voevoda.war.text.content import WarDocument, heading_of_report
from voevoda.war.text.ledgers import ledger_sums
from voevoda.war.text.names import Names, capitalised, comma_list
from voevoda.war.text.outcomes import describe_losses, describe_winner
from voevoda.war.text.owned_things import describe_work, operation_lines
from voevoda.war.text.report import describe_purse
from voevoda.war.text.report_parts import cards_as_read, own_units, who_fought
from voevoda.war.text.report_summary import shortage_lines
from voevoda.war.text.step_sentences import describe_step
from voevoda.war.text.unit_tables import units_and_cards_table, units_table


def person_slip(report: Report) -> WarDocument:
    """Return the slip of the person whose own report this is."""
    names = Names(report.view)
    heading = heading_of_report(report, title_after_turn(_("Slip"), report.turn))
    summary = list(_news(report, names))
    sections = non_empty_sections(
        _units_section(report),
        Section(_("Battles"), list(_battle_lines(report, names))),
        Section(_("Your enterprises"), list(_enterprise_lines(report, names))),
        Section(_("Your stock"), [*_holding_lines(report, names), *_purse_lines(report, names)]),
    )
    if not sections:
        summary.append(Line(_("You have no units, enterprises or operations.")))
    return Document(heading, summary, figure=None, sections=sections)


def _news(report: Report, names: Names) -> Iterator[Line]:
    """Yield the master's words to everyone, and then all that went wrong."""
    yield from (Line(message, _("From the master:")) for message in report.messages)
    yield from ability_notices(report)
    yield from (Line(describe_step(event, names)) for event in report.events if isinstance(event, steps.Razed))
    lost = [
        f"{names.enterprise(enterprise.name, enterprise.kind)} — {county}"
        for county, enterprise in report.lost_enterprises
    ]
    if lost:
        yield Line("; ".join(lost), "✗ " + _("Enterprises lost:"))
    roll = Roll(report.view.people)
    lost_counties = [
        names.sector(capture.county)
        for capture in report.captures
        if capture.former == report.faction
        if roll.owner(report.faction, report.view.counties[capture.county].ruler) == report.person
    ]
    if lost_counties:
        yield Line(comma_list(lost_counties), "✗ " + _("Counties lost:"))
    yield from shortage_lines(report, names)


def _units_section(report: Report) -> Section:
    make_table = units_and_cards_table if cards_as_read(report) else units_table
    return Section(_("Your units"), table=make_table(report, with_owners=False))


def _battle_lines(report: Report, names: Names) -> Iterator[Line]:
    """Yield the battles in which the person's units fought."""
    own_codes = {unit.code for unit in (*own_units(report), *report.lost)}
    for battle in report.battles:
        if any(code in own_codes for code, _faction in battle.fought):
            sides = "; ".join(who_fought(battle, names))
            text = f"{sides}. {describe_losses(battle.fell)} {describe_winner(names.side(battle.winners))}"
            yield Line(text, f"{names.battle(battle.place)}.")


def _enterprise_lines(report: Report, names: Names) -> Iterator[Line]:
    view = report.view
    for code in in_code_order(code for code, county in view.counties.items() if county.enterprises):
        county = view.counties[code]
        for enterprise in county.enterprises:
            facts = [names.sector(code), describe_work(enterprise, names)]
            if enterprise.idle_until >= view.turn:
                facts.append("⚠ " + _("idle after sabotage"))
            if county.pillage_due:
                facts.append("⚠ " + _("pillage will destroy it at the end of turn {turn}", turn=county.pillage_due))
            yield Line("; ".join(filter(None, facts)), f"{names.enterprise(enterprise.name, enterprise.kind)}:")


def _holding_lines(report: Report, names: Names) -> Iterator[Line]:
    """Yield the counties that the person rules, and the person's cards."""
    roll = Roll(report.view.people)
    ruled = [
        names.sector(code)
        for code, county in report.view.counties.items()
        if county.holder == report.faction and county.seen is None
        if roll.owner(report.faction, county.ruler) == report.person
    ]
    if ruled:
        yield Line(comma_list(ruled), _("You rule:"))
    yield from operation_lines(report, with_owners=False)
    if abilities := [f"#{serial} ({held.ability.name})" for serial, held in report.abilities.items()]:
        yield Line(comma_list(abilities), _("Abilities:"))


def _purse_lines(report: Report, names: Names) -> Iterator[Line]:
    """Yield the person's purse and its ledger, if people have purses (L2)."""
    purse = report.purses.get(report.person)
    if purse is None:
        return
    yield Line(describe_purse(purse, names), _("Purse:"))
    for resource, text in ledger_sums(purse.ledger, purse.goods, names).items():
        yield Line(text, f"{capitalised(resource)}:" if resource else _("Its ledger:"))
