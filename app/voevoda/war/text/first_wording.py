"""A faction's report as the first release worded it, which named a unit and its owner only in the list of units.

It is never printed. It lets a copy that the release printed be recognised, and quoted, after a correction.
"""

from msgspec.structs import replace

from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.visibility.view import Report, Token
from voevoda.war.text.content import WarDocument
from voevoda.war.text.report import compose_report, units_section


def report_as_first_worded(report: Report, *, short: bool) -> WarDocument:
    """Return the full packet or the short form, word for word as the release made it of a game that it could hold."""
    tokens = {code: _nameless(token) for code, token in report.view.tokens.items()}
    nameless = replace(report, view=replace(report.view, tokens=tokens), lost=tuple(map(_nameless, report.lost)))
    document = compose_report(nameless, short=short)
    units = units_section(report)
    sections = [units if section.title == units.title else section for section in document.sections]
    assert document.figure
    return document._replace(figure=document.figure._replace(view=report.view), sections=sections)


def _nameless(token: Token) -> Token:
    return replace(token, name=NO_NAME, owner=NO_NAME)
