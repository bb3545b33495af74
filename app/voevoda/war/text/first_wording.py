"""A faction's report as the first release worded it, which differs from today's in a few ways.

It named a unit and its owner only in the list of units. Its short form ran the ledger on in one line, and listed
every sector with several units. Its packet gave each of the others' units with its sector. It counted
places as "1 of 0" where a faction had more units than room, and a battle with no winner as lost.

It is never printed. It lets a copy that the release printed be recognised, and quoted, after a correction.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.documents.model import Line, Section
from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.visibility.view import Report, Token
from voevoda.war.text.content import WarDocument
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.report import (
    compose_report,
    other_factions_section,
    short_stock_section,
    treasury_line,
    treasury_rows,
    units_section,
)
from voevoda.war.text.report_summary import battle_results
from voevoda.war.text.rooms import are_barracks_and_shipyards, describe_rooms, list_places_in_use


def report_as_first_worded(report: Report, *, short: bool) -> WarDocument:
    """Return the full packet or the short form, word for word as the release made it of a game that it could hold."""
    tokens = {code: _nameless(token) for code, token in report.view.tokens.items()}
    nameless = replace(report, view=replace(report.view, tokens=tokens), lost=tuple(map(_nameless, report.lost)))
    document = compose_report(nameless, short=short)
    old_sections = [units_section(report), other_factions_section(nameless, _units_one_by_one)]
    if short:
        old_sections.append(short_stock_section(nameless, _ledger_and_stacks))
    by_title = {section.title: section for section in old_sections}
    sections = [by_title.get(section.title, section) for section in document.sections]
    sections = [_with_first_rooms(section, report) for section in sections]
    assert document.figure
    summary = _with_draws_as_defeats(document.summary, report)
    return document._replace(summary=summary, figure=document.figure._replace(view=report.view), sections=sections)


def _with_draws_as_defeats(summary: Sequence[Line], report: Report) -> list[Line]:
    present = list(map(Line, battle_results(report)))
    lines = list(summary)
    if present:
        start = lines.index(present[0])
        lines[start : start + len(present)] = map(Line, battle_results(report, tells_draws=False))
    return lines


def _with_first_rooms(section: Section, report: Report) -> Section:
    """Return a section with the treasury's line, if it has that, as the release worded it."""
    names = Names(report.view)
    present = treasury_line(report, describe_rooms(report.rooms, names))
    first = treasury_line(report, _rooms_as_first_worded(report, names))
    return section._replace(lines=[first if line == present else line for line in section.lines])


def _rooms_as_first_worded(report: Report, names: Names) -> str:
    rooms = {kind: _("{count} of {total}", count=room.used, total=room.places) for kind, room in report.rooms.items()}
    if are_barracks_and_shipyards(report.rooms, names):
        barracks, shipyards = rooms.values()
        return _("Barracks in use: {barracks}. Shipyards: {shipyards}.", barracks=barracks, shipyards=shipyards)
    return list_places_in_use(rooms, names) if rooms else ""


def _ledger_and_stacks(report: Report) -> Iterator[Line]:
    if rows := treasury_rows(report):
        yield Line("; ".join(f"{row.entry} {row.amount}" for row in rows[:-1]), _("Ledger:"))
    codes_by_sector: dict[str, list[str]] = defaultdict(list)
    for token in report.view.tokens.values():
        codes_by_sector[token.at].append(token.code)
    if stacks := [f"{sector}: {comma_list(codes)}" for sector, codes in codes_by_sector.items() if len(codes) > 1]:
        yield Line("; ".join(stacks), _("Units that stand together:"))


def _units_one_by_one(tokens: Sequence[Token], names: Names) -> str:
    return comma_list(
        _("{kind} {unit} in {sector}", kind=names.kind(token.kind), unit=token.code, sector=token.at)
        for token in tokens
    )


def _nameless(token: Token) -> Token:
    return replace(token, name=NO_NAME, owner=NO_NAME)
