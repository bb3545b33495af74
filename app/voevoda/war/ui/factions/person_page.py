"""One person's page at the counter."""

from functools import partial

from voevoda.base.language import _
from voevoda.ui.page import Link, Part, Styled
from voevoda.ui.table_page import Cell, Column, TablePage
from voevoda.war.rules.model.belongings import belongings_of
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.visibility.person_secrecy import own_report, person_report
from voevoda.war.rules.visibility.secrecy import opening_report
from voevoda.war.rules.visibility.view import Report
from voevoda.war.text.ability_papers import ability_notices
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.report import describe_purse
from voevoda.war.ui.factions.ledger_table import write_purse_ledger
from voevoda.war.ui.factions.pages import write_faction_page
from voevoda.war.ui.factions.tables import Choose, write_cards, write_purse, write_table, write_units
from voevoda.war.ui.session import WarSession

_MOST_COUNTIES = 200


def write_person_page(page: TablePage, session: WarSession, person: str, choose: Choose) -> None:
    """Describe a person's own things, from the person's own report, so that the page can be turned towards them.

    The master is given a link to the faction. A person who may know all that the faction does has its page below.
    """
    game = session.game
    names = session.names
    faction = game.state.people[person].faction
    of_faction = opening_report(game, faction)
    own = own_report(game, of_faction, person)
    belongings = belongings_of(game, person)

    page.heading(
        names.person(person), Styled(f" · {_('a leader')}" if game.state.people[person].leader else "", "faint")
    )
    link: list[Part] = [" · ", Link(_("open"), partial(choose, Account(faction)))] if session.audience.master else []
    page.line(own.view.factions[faction], *link)
    _write_stock(page, own, person_report(game, of_faction, person), names)
    write_units(page, [own.view.tokens[code] for code in belongings.units], own.view, with_owners=False)
    _write_enterprises(page, own, names)
    if belongings.counties:
        page.heading(_("Rules over"))
        page.line(comma_list(_describe_county(own, code, names) for code in belongings.counties[:_MOST_COUNTIES]))
    _write_cards(page, own, names)
    if person in own.purses:
        write_purse_ledger(page, session, Account(faction, person), own.purses[person])
    if not session.audience.master and not game.knows_only_own(person):
        write_faction_page(page, session, faction, choose)


def _write_stock(page: TablePage, own: Report, known: Report, names: Names) -> None:
    if own.person in own.purses and names.rules.has_resources:
        write_purse(page, _("Purse"), own.purses[own.person], names)
    elif own.person in own.purses:
        page.line(Styled(_("Purse:"), "bold"), f" {describe_purse(own.purses[own.person], names)}")
    elif "" in known.purses and names.rules.settings.treasuries:
        page.line(Styled(_("Treasury:"), "bold"), f" {describe_purse(known.purse, names)}")
    if own.technologies:
        page.line(Styled(_("Technologies:"), "bold"), f" {comma_list(map(names.technology, own.technologies))}")
    for line in ability_notices(own):
        page.line(Styled(line.lead, "bold"), f" {line.text}")


def _write_enterprises(page: TablePage, own: Report, names: Names) -> None:
    rows: list[list[Cell]] = []
    for code, county in own.view.counties.items():
        for enterprise in county.enterprises:
            income = enterprise.income_under(names.rules) if names.rules.settings.treasuries else {}
            remark: Cell = names.goods(income, signed=True) if income else ""
            if enterprise.idle_until >= own.view.turn:
                remark = Styled(_("idle after sabotage"), "warning")
            rows.append([Styled(code, "bold"), names.enterprise(enterprise.name, enterprise.kind), remark])
    write_table(page, _("Enterprises"), [Column(_("County"), "code"), Column(_("Name")), Column(_("Income"))], rows)


def _describe_county(own: Report, code: str, names: Names) -> str:
    """Name a county that a person rules, with a word if the faction has lost it."""
    is_held = own.view.counties[code].holder == own.faction
    return names.sector(code) if is_held else _("{county} — lost", county=names.sector(code))


def _write_cards(page: TablePage, own: Report, names: Names) -> None:
    cards = {serial: names.operation(key) for serial, key in own.operation_cards.items()}
    cards |= {serial: str(held.ability.name) for serial, held in own.abilities.items()}
    write_cards(page, cards, owners={})
