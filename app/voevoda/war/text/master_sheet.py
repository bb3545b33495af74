"""The master's sheet, which holds enough to go on by hand if the laptop dies."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Document, Heading, Line, Section, Table, non_empty_sections, title_after_turn
from voevoda.war.rules.abilities.notation.words import POLICIES
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.people import Roll
from voevoda.war.rules.orders.writer import write_actions
from voevoda.war.rules.visibility.view import Dossier, Report
from voevoda.war.text.abilities import describe_spell
from voevoda.war.text.ability_papers import ability_stock_lines, item_lines
from voevoda.war.text.content import Figure, WarDocument, heading_for
from voevoda.war.text.deeds import describe_standing_order
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.owned_things import enterprise_list
from voevoda.war.text.report import describe_purse, retired_lines, scouting_section, stock_section, units_section
from voevoda.war.text.report_parts import own_units
from voevoda.war.text.rules_sheet import number_sections
from voevoda.war.text.turn_text import describe_turn


def master_sheet(dossier: Dossier) -> WarDocument:
    """Return the whole position with all its secrets, the house rules, and the last turn step by step."""
    view = dossier.view
    names = Names(view)
    reports = [report for report in dossier.reports if not view.factions[report.faction].retired]
    sections = non_empty_sections(
        *(_faction_section(report, names) for report in reports),
        _people_section(reports, names),
        _counties_section(dossier, names),
        _cards_section(dossier, names),
        *number_sections(view.rules),
        _links_section(dossier),
        _steps_section(dossier),
    )
    return Document(master_heading(dossier), list(shared_lines(dossier, names)), Figure(view), sections)


def master_heading(dossier: Dossier) -> Heading:
    """Return the heading of either form of the sheet."""
    heading = heading_for(dossier.view, title_after_turn(_("Master's sheet"), dossier.turn))
    return heading._replace(whose=_("For the master only"), mark=_("SECRET"))


def shared_lines(dossier: Dossier, names: Names) -> Iterator[Line]:
    """Yield what belongs to no one faction: treaties, spent cards, standing orders, items and effects under way."""
    yield Line("; ".join(map(names.side, dossier.peace)) or "—", _("At peace:"))
    yield Line("; ".join(map(names.side, dossier.alliances)) or "—", _("Allied:"))
    yield Line(_("All others are at war."))
    yield from retired_lines(dossier.view)
    yield Line(comma_list(f"#{serial}" for serial in dossier.spent) or "—", _("Spent:"))
    for code, order in dossier.standing.items():
        yield Line(describe_standing_order(order), f"{code}:")
    yield from item_lines(dossier.view)
    for spell in dossier.spells:
        policy = f" [{POLICIES[spell.effect.policy]}]" if spell.effect.policy else ""
        yield Line(describe_spell(spell) + policy, f"#{spell.serial} ({names.faction(spell.faction)}):")


def _faction_section(report: Report, names: Names) -> Section:
    # The summary already lists everyone's spells and items, and the factions that have left.
    retired = retired_lines(report.view)
    without_spells_or_items = replace(report, spells=(), view=replace(report.view, items={}))
    lines = [
        *(line for line in stock_section(report).lines if line not in retired),
        *ability_stock_lines(without_spells_or_items, in_full=True),
        *scouting_section(report).lines,
    ]
    last_seen = [
        f"{code}: {names.faction(county.holder)} ({county.seen})"
        for code, county in report.view.counties.items()
        if county.seen
    ]
    if last_seen:
        lines.append(Line(comma_list(last_seen), _("Last seen:")))
    units = units_section(report).table
    return Section(names.faction(report.faction), lines, table=units if units and units.rows else None)


def _people_section(reports: list[Report], names: Names) -> Section:
    """List the people, faction by faction, with their units and cards and, if they have them, their purses."""
    rows = [row for report in reports for row in _people_rows(report, names)]
    columns = (_("Person"), _("Faction"), _("Units and cards"), _("Purse"))
    if names.rules.settings.has_purses:
        return Section(_("Who is who"), table=Table(columns, widths=(20, 18, 20, 42), rows=rows))
    return Section(_("Who is who"), table=Table(columns[:-1], widths=(32, 28, 40), rows=[row[:-1] for row in rows]))


def _people_rows(report: Report, names: Names) -> Iterator[tuple[str, str, str, str]]:
    roll = Roll(report.view.people)
    owners = {unit.code: unit.owner for unit in own_units(report)}
    owners |= {f"#{serial}": owner for serial, owner in report.card_owners.items()}
    things: dict[str, list[str]] = defaultdict(list)
    for thing, owner in owners.items():
        things[roll.owner(report.faction, owner)].append(thing)
    for key, person in report.view.people.items():
        if person.faction == report.faction and not person.gone:
            title = _("{person}, the leader", person=person.name) if person.leader else str(person.name)
            purse = describe_purse(report.purses[key], names) if key in report.purses else ""
            yield title, names.faction(report.faction), comma_list(things[key]), purse


def _counties_section(dossier: Dossier, names: Names) -> Section:
    rows = []
    for code, county in dossier.view.counties.items():
        if county.holder or county.fort or county.enterprises or county.pillage_due or county.ruler:
            holder = names.faction(county.holder)
            if county.ruler:
                holder += "\n" + _("ruler: {ruler}", ruler=county.ruler)
            rows.append((names.sector(code), holder, str(county.fort or ""), _enterprises_and_pillage(dossier, code)))
    columns = (_("County"), _("Holder"), _("Fort"), _("Enterprises"))
    widths = (17, 26, 11, 46) if dossier.view.people else (24, 22, 13, 41)
    return Section(_("Counties"), table=Table(columns, widths, rows))


def _enterprises_and_pillage(dossier: Dossier, code: str) -> str:
    def remark_on(enterprise: Enterprise) -> str:
        is_idle = enterprise.idle_until >= dossier.view.turn
        return _("idle through turn {turn}", turn=enterprise.idle_until) if is_idle else ""

    county = dossier.view.counties[code]
    parts = [enterprise_list(county.enterprises, remark_on, Names(dossier.view))]
    if county.pillage_due:
        parts.append("⚠ " + _("Pillage falls due in turn") + f" {comma_list(dossier.pillage[code])}")
    return comma_list(filter(None, parts))


def _cards_section(dossier: Dossier, names: Names) -> Section:
    lines = [Line(write_actions(card), f"{names.head(card.head)}:") for card in dossier.cards]
    return Section(_("Cards already in for turn {turn}", turn=dossier.view.turn), lines, small=True)


def _links_section(dossier: Dossier) -> Section:
    neighbours = dossier.view.board.neighbours
    lines = [Line(comma_list(in_code_order(others)) or "—", code) for code, others in neighbours.items()]
    return Section(_("Links"), lines, small=True)


def _steps_section(dossier: Dossier) -> Section:
    lines = []
    for text in describe_turn(dossier.steps, Names(dossier.played_on)):
        if text.startswith(" "):
            lines.append(Line(text.strip()))
        elif text:  # only the title of a stage is not indented
            lines.append(Line("", lead=text))
    return Section(_("Turn {turn}, step by step", turn=dossier.turn), lines, small=True)
