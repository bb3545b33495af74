"""The Factions workspace's pages of factions: the list of all factions, and one faction's own page."""

from collections import Counter
from functools import partial

from voevoda.base.factions import active_faction_names
from voevoda.base.language import _
from voevoda.ui.page import Link, Shield, Styled, joined
from voevoda.ui.table_page import Column, Row, TablePage
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.visibility.secrecy import opening_report
from voevoda.war.rules.visibility.view import Report, View
from voevoda.war.text.ability_papers import ability_notices, ability_stock_lines
from voevoda.war.text.names import Names, capitalised
from voevoda.war.text.owned_things import operation_lines
from voevoda.war.text.report import stock_section
from voevoda.war.ui.factions.ledger_table import write_energy_ledger, write_purse_ledger
from voevoda.war.ui.factions.tables import Choose, write_cards, write_counties, write_people, write_purse, write_units
from voevoda.war.ui.session import WarSession


def shows_people(view: View) -> bool:
    """Return whether a game's people are more than names on its units, so that the counter is to show them."""
    people = [person for person in view.people.values() if not person.gone]
    settings = view.rules.settings
    has_own_rules = settings.has_purses or settings.secrets == "owner" or view.rules.has_resources
    return bool(people) and (has_own_rules or any(person.leader for person in people))


def write_faction_list(page: TablePage, session: WarSession, choose: Choose) -> None:
    """List the factions that are in play. The master is given a number and a link for each, which calls `choose`."""
    view = session.view
    is_for_master = session.audience.master
    counties = Counter(county.holder for county in view.counties.values())
    units = Counter(token.faction for token in view.tokens.values())
    columns = [Column(_("Faction"), share=55), Column(_("Counties"), "number"), Column(_("Units"), "number")]
    rows = []
    for number, (key, name) in enumerate(active_faction_names(view.factions).items(), start=1):
        look = view.factions[key]
        counts = [str(counties[key]), str(units[key])]
        if is_for_master:
            link = Link(name, partial(choose, Account(key)))
            rows.append(Row([Styled(str(number), "bold"), [Shield(look), link], *counts]))
        else:
            rows.append(Row([look, *counts]))
    if is_for_master:
        page.line(Styled(_("Choose a faction to serve it: click it, or press its number."), "faint"), gap=8)
        columns.insert(0, Column("", "code"))
    page.rows(columns, rows, sorted_as="factions")


def write_faction_page(page: TablePage, session: WarSession, faction: str, choose: Choose) -> None:
    """Describe a faction from its own report, so that the page can be turned towards its player.

    The master is given a link to each of its people, which calls `choose`.
    """
    report = opening_report(session.game, faction)
    settings = report.view.rules.settings
    page.heading(report.view.factions[faction])
    _write_contents(page, has_ledger=settings.treasuries)
    _write_stock(page, report, faction)
    if shows_people(report.view):
        write_people(page, report, choose if session.audience.master else None)
    tokens = [token for token in report.view.tokens.values() if token.faction == faction]
    write_units(page, tokens, report.view, with_owners=True)
    cards = {serial: session.names.operation(key) for serial, key in report.operation_cards.items()}
    write_cards(page, cards, report.card_owners)
    write_counties(page, report)
    if settings.treasuries:
        write_purse_ledger(page, session, Account(faction), report.purse)
    if settings.abilities:
        write_energy_ledger(page, report)


def _write_contents(page: TablePage, *, has_ledger: bool) -> None:
    """Add links to the tables that are out of sight below."""
    titles = [_("Units"), _("Counties"), _("Ledger")] if has_ledger else [_("Units"), _("Counties")]
    page.line(Styled("↓ ", "faint"), *joined([Link(title, partial(page.bring_into_sight, title)) for title in titles]))


def _write_stock(page: TablePage, report: Report, faction: str) -> None:
    names = Names(report.view)
    in_table = operation_lines(report)[:1] if report.operation_cards else []
    lines = [line for line in stock_section(report).lines if line not in in_table]
    knows_treasury = "" in report.purses  # then the first line tells of it
    if report.view.factions[faction].wild:
        page.line(_("A wild faction: everyone's enemy, and it captures nothing."))
        lines = lines[1:] if knows_treasury else lines
    elif knows_treasury and names.rules.has_resources and names.rules.settings.treasuries:
        write_purse(page, _("Treasury"), report.purse, names)
        _write_rooms(page, report, names)
        lines = lines[1:]
    for line in (*lines, *ability_stock_lines(report), *ability_notices(report)):
        page.line(Styled(line.lead, "bold"), f" {line.text}")


def _write_rooms(page: TablePage, report: Report, names: Names) -> None:
    """Show how many units each kind of enterprise keeps, and how many it has room for (E1)."""
    if not report.rooms:
        return
    columns = [Column(""), *(Column(capitalised(names.purchase(kind)), "number") for kind in report.rooms)]
    used = [Styled(str(room.used), "warning" if room.used > room.places else "text") for room in report.rooms.values()]
    places = [str(room.places) for room in report.rooms.values()]
    page.rows(columns, [Row([_("Units kept"), *used]), Row([_("Places in all"), *places])])
