"""Ledgers as accounts: a column for each resource, between the balance brought forward and what is held."""

from voevoda.base.language import _
from voevoda.ui.page import Part, Styled
from voevoda.ui.table_page import Column, Row, TablePage
from voevoda.war.rules.model.facts import Purse
from voevoda.war.rules.model.goods import COINS, Goods, negated, total_of
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.visibility.view import Report
from voevoda.war.text.ability_papers import energy_rows
from voevoda.war.text.ledgers import Payment, payments_of
from voevoda.war.text.names import capitalised
from voevoda.war.ui.session import WarSession

_MOST_LINES = 200


def write_purse_ledger(page: TablePage, session: WarSession, account: Account, purse: Purse) -> None:
    """Add the latest lines of a faction's ledger, or of a person's."""
    names = session.names
    lines = session.chronology.ledger(*account)[-_MOST_LINES:]
    payments = payments_of(lines, names)
    brought_forward = total_of([purse.goods, *(negated(payment.change) for payment in payments)])
    # An old line may speak of a resource that has been deleted since.
    used = dict.fromkeys([COINS, *purse.goods, *(line.resource for line in lines)])
    resources = [key for key in {**names.rules.resources, **used} if key in used]

    headings = [_("Amount")]
    if names.rules.has_resources or len(resources) > 1:
        headings = [capitalised(names.resource(key)) for key in resources]
    page.heading(_("The purse's ledger") if account.person else _("Ledger"))
    page.rows(
        _columns(headings),
        [_payment_row(payment, resources) for payment in payments],
        sorted_as="ledger",
        opening=[Row(["", _("Brought forward"), *_amounts(brought_forward, resources)], "balance")],
        closing=[_total_row(_("Purse") if account.person else _("Treasury"), _amounts(purse.goods, resources))],
    )


def write_energy_ledger(page: TablePage, report: Report) -> None:
    """Add the ledger of a faction's energy."""
    first, *entries, last = energy_rows(report.energy_ledger, report.energy)
    page.heading(_("Energy ledger"))
    page.rows(
        _columns([_("Amount")]),
        [Row(entry) for entry in entries],
        sorted_as="energy",
        opening=[Row(first, "balance")],
        closing=[_total_row(last.entry, [last.amount])],
    )


def _columns(amount_headings: list[str]) -> list[Column]:
    return [Column(_("Turn"), "code"), Column(_("Entry")), *(Column(heading, "number") for heading in amount_headings)]


def _amounts(goods: Goods, resources: list[str]) -> list[str]:
    return [str(goods.get(key, 0)) for key in resources]


def _total_row(title: str, amounts: list[str]) -> Row:
    return Row(["", *(Styled(text, "bold") for text in (title, *amounts))], "balance")


def _payment_row(payment: Payment, resources: list[str]) -> Row:
    """Return a payment's row. What was paid at the table is in brackets, since it is no part of the sum."""
    amounts: list[Part] = []
    for key in resources:
        if change := payment.change.get(key):
            amounts.append(Styled(f"{change:+}", "good" if change > 0 else "error"))
        elif at_table := payment.at_table.get(key):
            amounts.append(Styled(f"({at_table:+})", "faint"))
        else:
            amounts.append("")
    remark = f" · {_('paid at the table')}" if payment.at_table else ""
    return Row([str(payment.turn), [payment.entry, Styled(remark, "faint")], *amounts])
