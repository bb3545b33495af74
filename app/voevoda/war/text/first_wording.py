"""A faction's report as the first release worded it, which named a unit and its owner only in the list of units.

It also counted places as "1 of 0" where a faction had more units than room.
It is never printed. It lets a copy that the release printed be recognised, and quoted, after a correction.
"""

from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.documents.model import Section
from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.visibility.view import Report, Token
from voevoda.war.text.content import WarDocument
from voevoda.war.text.names import Names
from voevoda.war.text.report import compose_report, treasury_line, units_section
from voevoda.war.text.rooms import are_barracks_and_shipyards, describe_rooms, list_places_in_use


def report_as_first_worded(report: Report, *, short: bool) -> WarDocument:
    """Return the full packet or the short form, word for word as the release made it of a game that it could hold."""
    tokens = {code: _nameless(token) for code, token in report.view.tokens.items()}
    nameless = replace(report, view=replace(report.view, tokens=tokens), lost=tuple(map(_nameless, report.lost)))
    document = compose_report(nameless, short=short)
    units = units_section(report)
    sections = [units if section.title == units.title else section for section in document.sections]
    sections = [_with_first_rooms(section, report) for section in sections]
    assert document.figure
    return document._replace(figure=document.figure._replace(view=report.view), sections=sections)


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


def _nameless(token: Token) -> Token:
    return replace(token, name=NO_NAME, owner=NO_NAME)
