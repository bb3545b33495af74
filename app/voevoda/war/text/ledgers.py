"""Shows a ledger as rows that add up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.war.rules.model.facts import LedgerLine
from voevoda.war.rules.model.goods import Goods, negated, total_of
from voevoda.war.text.names import Names


class LedgerRow(NamedTuple):
    """One row of a ledger of resources or of energy, as it is shown."""

    turn: str  # empty in the first row and the last, which are balances
    entry: str
    amount: str


class Payment(NamedTuple):
    """One entry of a ledger, with its amounts kept apart for a column each."""

    turn: int
    entry: str
    change: Goods
    at_table: Goods


def payments_of(ledger: Sequence[LedgerLine], names: Names) -> list[Payment]:
    """Return the entries of a ledger."""
    payments = []
    for lines in _payments(ledger):
        change = total_of({line.resource: line.amount} for line in lines)
        at_table = total_of({line.resource: line.at_table} for line in lines)
        payments.append(Payment(lines[0].turn, _describe_line(lines[0], names), change, at_table))
    return payments


def ledger_rows(ledger: Sequence[LedgerLine], held: Goods, names: Names, total: str = "") -> Iterator[LedgerRow]:
    """Yield the rows of a ledger. They add up to the last, which is what is held, and is by default the treasury."""
    changes = total_of({line.resource: line.amount} for line in ledger)
    yield LedgerRow("", _("Brought forward"), names.goods(total_of([held, negated(changes)])))
    for lines in _payments(ledger):
        if at_table := total_of({line.resource: line.at_table} for line in lines):
            amount = _("{amount} at the table", amount=names.goods(at_table, signed=True))
        else:
            amount = names.goods({line.resource: line.amount for line in lines}, signed=True)
        yield LedgerRow(str(lines[0].turn), _describe_line(lines[0], names), amount)
    yield LedgerRow("", total or _("Treasury"), names.goods(held))


def _payments(ledger: Sequence[LedgerLine]) -> list[list[LedgerLine]]:
    """Group the lines that one payment has left, of which there is one for each resource."""
    payments: list[list[LedgerLine]] = []
    for line in ledger:
        latest = payments[-1] if payments else []
        if latest and all(_subject(other) == _subject(line) and other.resource != line.resource for other in latest):
            latest.append(line)
        else:
            payments.append([line])
    return payments


def _subject(line: LedgerLine) -> tuple[object, ...]:
    return line.turn, line.kind, line.about, line.name, bool(line.at_table)


def _describe_line(line: LedgerLine, names: Names) -> str:
    match line.kind:
        case "income":
            return _("income")
        case "work":
            return f"{line.name} ({line.about})"
        case "upkeep":
            return _("upkeep")
        case "grant":
            return _("by the master")
        case "sent":
            return _("paid to: {faction}", faction=line.name or names.faction(line.about))
        case "received":
            return _("received from: {faction}", faction=line.name or names.faction(line.about))
        case "inherited":
            return _("taken over from: {person}", person=line.name)
        case "research":
            return f"{names.purchase(line.kind)}: {names.technology(line.about)}"
    return f"{names.purchase(line.kind)}: {line.about}"
