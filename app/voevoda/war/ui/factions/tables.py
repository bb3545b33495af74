"""The tables of people, units and counties that a faction's page and a person's have in common."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from voevoda.base.language import _
from voevoda.ui.page import Link, Part, Styled
from voevoda.ui.table_page import Cell, Column, Row, TablePage
from voevoda.war.rules.model.facts import Purse
from voevoda.war.rules.model.goods import negated
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.visibility.view import Report, Token, View
from voevoda.war.text.names import Names, capitalised, comma_list
from voevoda.war.text.report import counties_section

Choose = Callable[[Account], object]


def write_table(page: TablePage, title: str, columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> None:
    """Add a sortable table under its title and its count, unless it has no rows. An empty column is left out."""
    if not rows:
        return
    used = [index for index in range(len(columns)) if any(row[index] for row in rows)]
    page.heading(title, Styled(f" · {len(rows)}", "faint"))
    page.rows(
        [columns[index] for index in used], [Row([row[index] for index in used]) for row in rows], sorted_as=title
    )


def write_people(page: TablePage, report: Report, choose: Choose | None) -> None:
    """List a faction's people with their purses, the leaders first."""
    names = Names(report.view)
    people = report.view.people
    keys = [key for key, person in people.items() if person.faction == report.faction and not person.gone]
    keys.sort(key=lambda key: (not people[key].leader, names.person(key).casefold()))
    resources = report.view.rules.resources
    rows = []
    for key in keys:
        name = names.person(key)
        person: list[Part] = [Link(name, partial(choose, Account(report.faction, key))) if choose else name]
        if people[key].leader:
            person.append(Styled(f" · {_('a leader')}", "faint"))
        purse = report.purses.get(key)
        rows.append([person, *(_amount(purse.goods.get(resource, 0)) if purse else "" for resource in resources)])
    columns = [Column(_("Person")), *(Column(capitalised(str(name)), "number") for name in resources.values())]
    write_table(page, _("People of the game"), columns, rows)


def _amount(number: int) -> Cell:
    return str(number) if number else Styled("0", "faint")


def write_units(page: TablePage, tokens: Sequence[Token], view: View, *, with_owners: bool) -> None:
    """List units with all that the view tells of them."""
    names = Names(view)
    columns = [
        Column(_("Code"), "code"),
        Column(_("Kind"), share=31),
        Column(_("Strength"), "number"),
        Column(_("Place"), share=24),
        Column(_("Owner"), share=27),
    ]
    rows: list[list[Cell]] = [
        [
            Styled(token.code, "bold"),
            _kind_cell(token, names),
            str(token.strength or ""),
            _with_name(token.at, str(view.board.sectors[token.at].name)),
            str(token.owner) if with_owners else "",
        ]
        for token in tokens
    ]
    write_table(page, _("Units"), columns, rows)


def _kind_cell(token: Token, names: Names) -> Cell:
    facts = [names.kind(token.kind)]
    if token.hidden:
        facts.append(_("hidden"))
    if token.aboard:
        facts.append(_("aboard {fleet}", fleet=token.aboard))
    return _with_name(comma_list(facts), str(token.name))


def _with_name(text: str, name: str) -> Cell:
    return [text, "\n", Styled(name, "faint")] if name else text


def write_cards(page: TablePage, cards: Mapping[str, str], owners: Mapping[str, object]) -> None:
    """List operation cards, whose names and owners are given by serial."""
    columns = [Column(_("Serial"), "code"), Column(_("Operation"), share=50), Column(_("Owner"))]
    rows: list[list[Cell]] = [
        [Styled(f"#{serial}", "bold"), name, str(owners.get(serial, ""))] for serial, name in cards.items()
    ]
    write_table(page, _("Operation cards"), columns, rows)


def write_purse(page: TablePage, title: str, purse: Purse, names: Names) -> None:
    """Show what a purse holds, earns and spends, with a column for each resource."""
    resources = names.rules.resources
    columns = [Column(""), *(Column(capitalised(str(name)), "number") for name in resources.values())]
    held = [Styled(text, "bold") for text in (title, *(str(purse.goods.get(key, 0)) for key in resources))]
    rows = [Row(held, "balance")]
    for caption, goods in ((_("Income a turn"), purse.income), (_("Upkeep a turn"), negated(purse.upkeep))):
        if goods:
            rows.append(Row([caption, *(f"{goods[key]:+}" if goods.get(key) else "" for key in resources)]))
    page.rows(columns, rows)


def write_counties(page: TablePage, report: Report) -> None:
    """List a faction's counties, with their forts and enterprises."""
    if table := counties_section(report).table:
        columns = [Column(_("County")), Column(_("Fort"), "number"), Column(_("Enterprises"), share=58)]
        write_table(page, _("Counties"), columns, table.rows)
