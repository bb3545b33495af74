"""A faction's report on the screen, for a player who looks over the master's shoulder."""

from voevoda.ui.page import Page, Toned
from voevoda.war.text.content import WarDocument

_INDENT = 12


def write_report(page: Page, report: WarDocument) -> None:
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


def _write_entry(page: Page, title: str, short_facts: str, details: list[str]) -> None:
    after_title = f" — {short_facts}" if short_facts else ""
    page.line(Toned(title, "bold"), after_title, gap=1 if details else 3)
    for detail in details:
        is_nested = detail.startswith(" ")
        page.line(detail, indent=2 * _INDENT if is_nested else _INDENT, gap=1)
