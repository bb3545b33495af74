"""The Factions workspace's pages of factions: the list of all factions, and one faction's own page."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from voevoda.base.factions import active_faction_names
from voevoda.base.language import _, ngettext
from voevoda.documents.model import Table
from voevoda.ui.page import Link, Part, Styled, TextPage
from voevoda.war.rules.model.facts import Purse
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.visibility.secrecy import opening_report
from voevoda.war.rules.visibility.view import Report, View
from voevoda.war.text.ability_papers import ability_notices, ability_stock_lines, energy_rows
from voevoda.war.text.ledgers import ledger_rows
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.report import counties_section, stock_section
from voevoda.war.ui.session import WarSession

MOST_LISTED = 200  # units, counties, or lines of the ledger


def shows_people(view: View) -> bool:
    """Return whether a game's people are more than names on its units, so that the counter is to show them."""
    people = [person for person in view.people.values() if not person.gone]
    settings = view.rules.settings
    has_own_rules = settings.has_purses or settings.secrets == "owner" or view.rules.has_resources
    return bool(people) and (has_own_rules or any(person.leader for person in people))


def write_faction_list(page: TextPage, session: WarSession, choose: Callable[[Account], object]) -> None:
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
            page.line(counts, " · ", Link(_("open"), partial(choose, Account(faction))))
        else:
            page.heading(view.factions[faction])
            page.line(counts)


def write_faction_page(page: TextPage, session: WarSession, faction: str, choose: Callable[[Account], object]) -> None:
    """Describe a faction from its own report, so that the page can be turned towards its player.

    The master is given a link to each of its people, which calls `choose`.
    """
    report = opening_report(session.game, faction)
    names = session.names
    settings = report.view.rules.settings
    _write_stock(page, report, faction)
    if shows_people(report.view):
        _write_people(page, report, choose if session.audience.master else None)
    _write_units(page, report, faction, names)
    _write_counties(page, report)
    if settings.treasuries:
        write_purse_ledger(page, session, Account(faction), report.purse)
    if settings.abilities:
        _write_ledger(page, _("Energy ledger"), energy_rows(report.energy_ledger, report.energy))


def _write_stock(page: TextPage, report: Report, faction: str) -> None:
    look = report.view.factions[faction]
    page.heading(look, Styled(f"  @{faction}", "faint"))
    lines = stock_section(report).lines
    if look.wild:
        page.line(_("A wild faction: everyone's enemy, and it captures nothing."))
        if "" in report.purses:
            lines = lines[1:]  # that sentence takes the place of the treasury
    for line in (*lines, *ability_stock_lines(report), *ability_notices(report)):
        page.line(Styled(line.lead, "bold"), f" {line.text}")


def _write_people(page: TextPage, report: Report, choose: Callable[[Account], object] | None) -> None:
    """List a faction's people with their purses, the leaders first."""
    names = Names(report.view)
    people = report.view.people
    keys = [key for key, person in people.items() if person.faction == report.faction and not person.gone]
    keys.sort(key=lambda key: (not people[key].leader, names.person(key).casefold()))
    if keys:
        page.heading(_("People of the game"))
    for key in keys[:MOST_LISTED]:
        name = names.person(key)
        parts: list[Part] = [Link(name, partial(choose, Account(report.faction, key))) if choose else name]
        if people[key].leader:
            parts.append(Styled(f" · {_('a leader')}", "faint"))
        if key in report.purses:
            parts.append(f" · {names.goods(report.purses[key].goods)}")
        page.line(*parts)


def _write_units(page: TextPage, report: Report, faction: str, names: Names) -> None:
    page.heading(_("Units"))
    tokens = [token for token in report.view.tokens.values() if token.faction == faction]
    for token in tokens[:MOST_LISTED]:
        facts = f" {names.token(token)} · {names.sector(token.at)}"
        owner = f" · {token.owner}" if token.owner else ""
        page.line(Styled(token.code, "bold"), facts, Styled(owner, "faint"))


def _write_counties(page: TextPage, report: Report) -> None:
    page.heading(_("Counties"))
    if table := counties_section(report).table:
        for county, _fort, enterprises in table.rows[:MOST_LISTED]:
            page.line(Styled(county, "bold"), f" {enterprises}")


def write_purse_ledger(page: TextPage, session: WarSession, account: Account, purse: Purse) -> None:
    """Add the latest lines of a faction's ledger, or of a person's."""
    names = session.names
    latest_lines = session.chronology.ledger(*account)[-MOST_LISTED:]
    rows = ledger_rows(latest_lines, purse.goods, names, total=_("Purse") if account.person else "")
    if not account.person and not names.rules.has_resources:
        _write_ledger(page, _("Ledger"), rows)
        return
    # Goods and people's names are too long for a grid, whose cells do not wrap.
    page.heading(_("The purse's ledger") if account.person else _("Ledger"))
    page.table(Table((_("Turn"), _("Entry"), _("Amount")), widths=(9, 46, 45), rows=[tuple(row) for row in rows]))


def _write_ledger(page: TextPage, title: str, rows: Iterable[Sequence[str]]) -> None:
    page.heading(title)
    page.grid([[_("Turn"), _("Entry"), _("Amount")], *map(list, rows)])
