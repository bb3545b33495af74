"""A faction's report on a turn, both as a full packet and in its short form.

To add a section, write a function here that takes the `Report` and returns a `Section`, and put it in `FULL_SECTIONS`
or `SHORT_SECTIONS` at the end of this file. A section with no lines and no rows is left out. If the section needs a
fact that `Report` does not hold, add it in `rules/visibility`, which decides what a faction may know.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from voevoda.base.codes import code_key, in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section, Table, non_empty_sections
from voevoda.war.rules.model.facts import Enterprise, Finding, HiddenUnitFinding, Purse
from voevoda.war.rules.visibility.view import Report, Token, View
from voevoda.war.text.ability_papers import ability_stock_lines, energy_rows
from voevoda.war.text.content import Figure, WarDocument, heading_of_report
from voevoda.war.text.deeds import stance_name
from voevoda.war.text.ledgers import LedgerRow, ledger_rows, ledger_sums
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.owned_things import enterprise_list, operation_lines
from voevoda.war.text.report_parts import (
    cards_as_read,
    held_counties,
    own_units,
    who_fought,
)
from voevoda.war.text.report_summary import summary_lines
from voevoda.war.text.rooms import describe_rooms
from voevoda.war.text.step_sentences import describe_finding
from voevoda.war.text.unit_tables import cards_table, units_and_cards_table, units_table

# The first release worded these parts otherwise, and `first_wording.py` puts its own in their place.
LinesMaker = Callable[[Report], Iterable[Line]]
UnitLister = Callable[[Sequence[Token], Names], str]

_LINKS_TO_NEARBY = 2  # a usual unit goes so far in a turn


def compose_report(report: Report, *, short: bool = False) -> WarDocument:
    """Return the faction's full packet, or the short form that fits one page."""
    title = _("Opening position") if report.turn is None else _("Report on turn {turn}", turn=report.turn)
    section_makers = SHORT_SECTIONS if short else FULL_SECTIONS
    battle_places = tuple(battle.place for battle in report.battles)
    return Document(
        heading=heading_of_report(report, title),
        summary=summary_lines(report),
        figure=Figure(report.view, report.routes, battle_places, report.faction),
        sections=non_empty_sections(*(make_section(report) for make_section in section_makers)),
        is_short=short,
    )


# The sections of the full packet


def units_section(report: Report) -> Section:
    """List the faction's units."""
    return Section(_("Your units"), table=units_table(report))


def cards_section(report: Report) -> Section:
    """List the faction's cards as they were read, with all that came of each."""
    return Section(_("Your cards"), table=cards_table(report))


def battles_section(report: Report) -> Section:
    """List the battles that the faction knows of (I3)."""
    names = Names(report.view)
    rows = []
    for battle in report.battles:
        fallen = comma_list(battle.fell) or _("nobody")
        winners = names.side(battle.winners) or _("nobody")
        rows.append((names.battle(battle.place), "\n".join(who_fought(battle, names)), fallen, winners))
    columns = (_("Where"), _("Fought"), _("Fell"), _("Won"))
    return Section(_("Battles"), table=Table(columns, widths=(30, 36, 14, 20), rows=rows))


def captures_section(report: Report) -> Section:
    """List the counties that changed hands."""
    names = Names(report.view)
    rows = [
        (names.sector(capture.county), names.faction(capture.former), names.faction(capture.faction))
        for capture in report.captures
    ]
    columns = (_("County"), _("Former holder"), _("New holder"))
    return Section(_("Counties that changed hands"), table=Table(columns, widths=(36, 32, 32), rows=rows))


def scouting_section(report: Report) -> Section:
    """List all that the faction has ever scouted."""
    return Section(_("Scouting"), _finding_lines(report, report.findings))


def _finding_lines(report: Report, findings: Iterable[Finding]) -> list[Line]:
    """Return a line for each finding, with the latest turn first, and in each turn the hidden units first."""
    names = Names(report.view)
    lines = []
    for finding in sorted(findings, key=lambda finding: (-finding.turn, not isinstance(finding, HiddenUnitFinding))):
        is_new = finding.turn == report.turn
        lead = _("Turn {turn}, new:", turn=finding.turn) if is_new else _("Turn {turn}:", turn=finding.turn)
        lines.append(Line(describe_finding(finding, names), lead))
    return lines


def counties_section(report: Report) -> Section:
    """List the faction's counties, with their forts and enterprises."""
    names = Names(report.view)

    def remark_on(enterprise: Enterprise) -> str:
        return _("idle after sabotage") if enterprise.idle_until >= report.view.turn else ""

    rows = [
        (names.sector(code), str(county.fort or ""), enterprise_list(county.enterprises, remark_on, names))
        for code, county in held_counties(report).items()
    ]
    columns = (_("County"), _("Fort"), _("Enterprises"))
    widths = (20, 12, 68) if names.rules.has_resources else (32, 15, 53)
    return Section(_("Your counties"), table=Table(columns, widths, rows))


def stock_section(report: Report) -> Section:
    """Give the faction's treasury and room for units, its technologies, treaties and operations, and its purses."""
    names = Names(report.view)
    room = describe_rooms(report.rooms, names)
    lines = [treasury_line(report, room)] if "" in report.purses else []  # a person may not know it (L4)
    if report.technologies:
        lines.append(Line(comma_list(map(names.technology, report.technologies)), _("Technologies:")))
    if treaties := _treaties(report, names):
        lines.append(Line("; ".join(treaties), _("Treaties:")))
    lines += retired_lines(report.view)
    lines += operation_lines(report)
    return Section(_("Your stock"), lines, _purses_table(report, names))


def _purses_table(report: Report, names: Names) -> Table | None:
    """List the people's purses (L2), if the reader knows any."""
    rows = [
        (names.person(person), names.goods(purse.goods), names.goods(purse.income), names.goods(purse.upkeep))
        for person, purse in report.purses.items()
        if person
    ]
    if not rows:
        return None
    columns = (_("Person"), _("Purse"), _("Income a turn"), _("Upkeep a turn"))
    if not names.rules.upkeep:
        return Table(columns[:-1], widths=(26, 38, 36), rows=[row[:-1] for row in rows])
    return Table(columns, widths=(21, 33, 29, 17), rows=rows)


def retired_lines(view: View) -> list[Line]:
    """Return the line that names the factions which have left the game, if any has."""
    retired = [faction.name for faction in view.factions.values() if faction.retired]
    return [Line(comma_list(retired), _("Out of the game:"))] if retired else []


def treasury_line(report: Report, room: str) -> Line:
    """Return the line on the room for units, which begins with the money if the program keeps treasuries."""
    if not report.view.rules.settings.treasuries:
        return Line(room)
    return Line(f"{describe_purse(report.purse, Names(report.view))} {room}".strip(), _("Treasury:"))


def describe_purse(purse: Purse, names: Names) -> str:
    """Return what a purse holds, what it earns and, if it keeps any unit, what that costs."""
    text = _("{amount}; income {income} a turn.", amount=names.goods(purse.goods), income=names.goods(purse.income))
    if purse.upkeep:
        text += " " + _("Upkeep: {amount} a turn.", amount=names.goods(purse.upkeep))
    return text


def _treaties(report: Report, names: Names) -> list[str]:
    treaties = [f"{names.faction(other)} — {stance_name(stance)}" for other, stance in report.stances.items()]
    for pact in report.pacts:
        other = pact.other if pact.one == report.faction else pact.one
        treaties.append(_("{pact}, from the next turn", pact=f"{names.faction(other)} — {stance_name(pact.stance)}"))
    return treaties


def abilities_section(report: Report) -> Section:
    """Give the faction's energy, its ability cards in full, its effects under way, and the items in sight."""
    return Section(_("Your abilities"), ability_stock_lines(report, in_full=True))


def ledger_section(report: Report) -> Section:
    """List the changes to the faction's treasury."""
    return Section(_("Ledger"), table=_ledger_table(treasury_rows(report)))


def energy_section(report: Report) -> Section:
    """List the changes to the faction's energy."""
    has_entries = report.energy_ledger and report.view.rules.settings.abilities
    rows = energy_rows(report.energy_ledger, report.energy) if has_entries else []
    return Section(_("Energy ledger"), table=_ledger_table(rows))


def treasury_rows(report: Report) -> list[LedgerRow]:
    """Return the rows of the faction's ledger, or none if nothing has changed in its treasury."""
    if not report.purse.ledger or not report.view.rules.settings.treasuries:
        return []
    return list(ledger_rows(report.purse.ledger, report.purse.goods, Names(report.view)))


def _ledger_table(rows: list[LedgerRow]) -> Table:
    return Table((_("Entry"), _("Amount")), widths=(50, 50), rows=[(row.entry, row.amount) for row in rows])


def _units_by_sector(tokens: Sequence[Token], names: Names) -> str:
    """List units as in "T1 — army D10, D65, siege engine U68; S15 — fleet D31"."""
    codes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for token in tokens:
        codes[token.at][token.kind].append(token.code)
    return "; ".join(
        f"{sector} — " + comma_list(f"{names.kind(kind)} {comma_list(units)}" for kind, units in codes[sector].items())
        for sector in in_code_order(codes)
    )


def other_factions_section(report: Report, list_units: UnitLister = _units_by_sector) -> Section:
    """List what the map shows of other factions, for a report that is read with no map."""
    view = report.view
    names = Names(view)
    units: dict[str, list[Token]] = defaultdict(list)
    for token in view.tokens.values():
        if not token.aboard:
            units[token.faction].append(token)
    counties: dict[str, list[str]] = defaultdict(list)
    for code, county in view.counties.items():
        if county.holder:
            text = _("{county} (as of turn {turn})", county=code, turn=county.seen) if county.seen else code
            counties[county.holder].append(text)
    rows = [
        (names.faction(faction), comma_list(counties[faction]), list_units(units[faction], names))
        for faction in view.factions
        if faction != report.faction and (counties[faction] or units[faction])
    ]
    columns = (_("Faction"), _("Counties"), _("Units in sight"))
    return Section(_("Other factions"), table=Table(columns, widths=(22, 30, 48), rows=rows))


# The sections that only the short form has


def units_and_cards_section(report: Report) -> Section:
    """List units and their cards in one table, with only what did not go as written."""
    if not cards_as_read(report):
        return units_section(report)
    return Section(_("Your units and cards"), table=units_and_cards_table(report))


def _ledger_and_stacks(report: Report) -> Iterator[Line]:
    if report.purse.ledger and report.view.rules.settings.treasuries:
        sums = ledger_sums(report.purse.ledger, report.purse.goods, Names(report.view))
        yield Line("; ".join(f"{resource} {text}".strip() for resource, text in sums.items()), _("Ledger:"))
    if stacks := _stacks_nearby(report):
        yield Line("; ".join(stacks), _("Others' stacks nearby:"))


def _stacks_nearby(report: Report) -> list[str]:
    """List the units of others that the map may show as a stack, with no codes. The reader's own have their table."""
    view = report.view
    own_sectors = {*held_counties(report), *(unit.at for unit in own_units(report))}
    nearby = view.board.around(own_sectors, _LINKS_TO_NEARBY)
    codes_by_stack: dict[tuple[str, str], list[str]] = defaultdict(list)
    for token in view.tokens.values():
        if token.faction != report.faction and token.at in nearby:
            codes_by_stack[token.at, token.faction].append(token.code)
    stacks = sorted(codes_by_stack.items(), key=lambda stack: code_key(stack[0][0]))
    return [f"{sector}: {comma_list(codes)}" for (sector, _faction), codes in stacks if len(codes) > 1]


def short_stock_section(report: Report, ledger_and_stacks: LinesMaker = _ledger_and_stacks) -> Section:
    """Give, in a line each, what the full packet has in its other sections."""
    lines = [Line(comma_list(held_counties(report)) or "—", _("Counties:"))]
    stock = stock_section(report)
    lines += stock.lines
    if stock.table:  # a row for each purse would leave the map no room
        lines.append(Line("; ".join(f"{person} — {held}" for person, held, *_more in stock.table.rows), _("Purses:")))
    lines += ability_stock_lines(report)
    lines += ledger_and_stacks(report)
    if idle := _idle_enterprises(report):
        lines.append(Line(comma_list(idle), _("Idle after sabotage:")))
    # This turn's scouting is told with its card.
    if earlier := [finding for finding in report.findings if finding.turn != report.turn]:
        lines.append(Line(" ".join(map(str, _finding_lines(report, earlier))), _("Earlier scouting.")))
    return Section(stock.title, lines)


def _idle_enterprises(report: Report) -> list[str]:
    return [
        f"{enterprise.name} ({code})"
        for code, county in held_counties(report).items()
        for enterprise in county.enterprises
        if enterprise.idle_until >= report.view.turn
    ]


# What each form of the report holds, in the order in which it is printed.

SectionMaker = Callable[[Report], Section]

FULL_SECTIONS: list[SectionMaker] = [
    units_section,
    cards_section,
    battles_section,
    captures_section,
    scouting_section,
    counties_section,
    stock_section,
    abilities_section,
    ledger_section,
    energy_section,
    other_factions_section,
]
SHORT_SECTIONS: list[SectionMaker] = [
    units_and_cards_section,
    battles_section,
    short_stock_section,
]
