"""A faction's report on the screen, for a player who looks over the master's shoulder."""

from typing import NamedTuple

from voevoda.ui.page import Styled, TextPage
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.content import WarDocument
from voevoda.war.text.report import compose_report
from voevoda.war.ui.map_view import MapDisplay

_INDENT = 12


class PlayerReport(NamedTuple):
    """What one faction may be shown of a turn, in words and on the map."""

    turn: Turn
    faction: str
    document: WarDocument
    picture: MapDisplay


def make_player_report(turn: Turn, faction: str) -> PlayerReport:
    """Compose a faction's report of a turn. It touches no widget."""
    report = turn_report(turn, faction)
    battlefields = tuple(battle.place for battle in report.battles)
    return PlayerReport(
        turn, faction, compose_report(report), MapDisplay(report.view, report.routes, battles=battlefields)
    )


def write_report(page: TextPage, report: WarDocument) -> None:
    """Write a report's text, with each row of its tables as a few lines."""
    heading = report.heading
    page.heading(heading.faction or heading.whose, " · ", heading.what)
    for line in report.summary:
        page.line(str(line))
    for section in report.sections:
        page.heading(section.title)
        for line in section.lines:
            page.line(str(line))
        if section.table:
            for title, short_facts, details in section.table.entries():
                _write_entry(page, title, short_facts, details)


def _write_entry(page: TextPage, title: str, short_facts: str, details: list[str]) -> None:
    after_title = f" — {short_facts}" if short_facts else ""
    page.line(Styled(title, "bold"), after_title, gap=1 if details else 3)
    for detail in details:
        is_nested = detail.startswith(" ")
        page.line(detail, indent=2 * _INDENT if is_nested else _INDENT, gap=1)
