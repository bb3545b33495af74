"""The Factions workspace's two pages: the list of all factions, and one faction's own page."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from voevoda.base.factions import active_faction_names
from voevoda.base.language import _, ngettext
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.war.rules.visibility.secrecy import opening_report
from voevoda.war.rules.visibility.view import Report
from voevoda.war.text.ability_papers import ability_notices, ability_stock_lines, energy_rows
from voevoda.war.text.ledgers import ledger_rows
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.report import counties_section, stock_section
from voevoda.war.ui.session import WarSession

_MOST_LISTED = 200  # units, counties, or lines of the ledger


def write_faction_list(page: TextPage, session: WarSession, choose: Callable[[str], object]) -> None:
    """List the factions that are in play. The master is given a link to each, which calls `choose`."""
    view = session.view
    is_for_master = session.audience.master
    if is_for_master:
        page.line(Styled(_("Choose a faction to serve it: click it, or press its number."), "faint"), gap=8)
    for number, faction in enumerate(active_faction_names(view.factions), start=1):
        counties = sum(1 for county in view.counties.values() if county.holder == faction)
        units = sum(1 for token in view.tokens.values() if token.faction == faction)
        counts = comma_list(
            [ngettext("{n} county", "{n} counties", counties), ngettext("{n} unit", "{n} units", units)]
        )
        if is_for_master:
            page.heading(f"{number}  ", view.factions[faction])
            page.line(counts, " · ", Link(_("open"), partial(choose, faction)))
        else:
            page.heading(view.factions[faction])
            page.line(counts)


def write_faction_page(page: TextPage, session: WarSession, faction: str) -> None:
    """Describe a faction from its own report, so that the page can be turned towards its player."""
    report = opening_report(session.game, faction)
    names = session.names
    settings = report.view.rules.settings
    _write_stock(page, report, faction)
    _write_units(page, report, faction, names)
    _write_counties(page, report)
    if settings.treasuries:
        latest_lines = session.chronology.ledger(faction)[-_MOST_LISTED:]
        _write_ledger(page, _("Ledger"), ledger_rows(latest_lines, report.purse.goods, names))
    if settings.abilities:
        _write_ledger(page, _("Energy ledger"), energy_rows(report.energy_ledger, report.energy))


def _write_stock(page: TextPage, report: Report, faction: str) -> None:
    look = report.view.factions[faction]
    page.heading(look, Styled(f"  @{faction}", "faint"))
    lines = stock_section(report).lines
    if look.wild:
        page.line(_("A wild faction: everyone's enemy, and it captures nothing."))
        lines = lines[1:]  # that sentence takes the first line's place
    for line in (*lines, *ability_stock_lines(report), *ability_notices(report)):
        page.line(Styled(line.lead, "bold"), f" {line.text}")


def _write_units(page: TextPage, report: Report, faction: str, names: Names) -> None:
    page.heading(_("Units"))
    tokens = [token for token in report.view.tokens.values() if token.faction == faction]
    for token in tokens[:_MOST_LISTED]:
        facts = f" {names.token(token)} · {names.sector(token.at)}"
        owner = f" · {token.owner}" if token.owner else ""
        page.line(Styled(token.code, "bold"), facts, Styled(owner, "faint"))


def _write_counties(page: TextPage, report: Report) -> None:
    page.heading(_("Counties"))
    if table := counties_section(report).table:
        for county, _fort, enterprises in table.rows[:_MOST_LISTED]:
            page.line(Styled(county, "bold"), f" {enterprises}")


def _write_ledger(page: TextPage, title: str, rows: Iterable[Sequence[str]]) -> None:
    page.heading(title)
    page.grid([[_("Turn"), _("Entry"), _("Amount")], *map(list, rows)])
