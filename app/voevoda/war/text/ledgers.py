"""Shows a ledger as rows that add up, or as a sum for each resource."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.war.rules.model.facts import LedgerLine
from voevoda.war.rules.model.goods import COINS, Goods, negated, total_of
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


def ledger_sums(ledger: Sequence[LedgerLine], held: Goods, names: Names) -> dict[str, str]:
    """Return a sum such as "12 + 4 (income) − 3 (upkeep) = 13" for each resource that a ledger speaks of, by its name.

    In a game of coins alone the name is empty. What was paid at the table is told after the sum, as no part of it.
    """
    sums = {}
    for resource in dict.fromkeys([*names.rules.resources, *(line.resource for line in ledger)]):
        lines = [line for line in ledger if line.resource == resource]
        if not lines:
            continue
        now = held.get(resource, 0)
        terms = [_term(line.amount, line, names) for line in lines if not line.at_table]
        before = now - sum(line.amount for line in lines)
        text = " ".join([_number(before), *terms, f"= {_number(now)}"]) if terms else _number(now)
        if at_table := [_term(line.at_table, line, names) for line in lines if line.at_table]:
            text += ", " + _("and at the table {amounts}", amounts=" ".join(at_table))
        is_named = names.rules.has_resources or resource != COINS
        sums[names.resource(resource) if is_named else ""] = text
    return sums


def _number(amount: int) -> str:
    return str(amount).replace("-", "−")


def _term(amount: int, line: LedgerLine, names: Names) -> str:
    about = f"{line.name}, {line.about}" if line.kind == "work" else _describe_line(line, names)
    return f"{'−' if amount < 0 else '+'} {abs(amount)} ({about})"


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
