"""Units, enterprises and operation cards as a paper lists them: with their names and their owners (L1).

A thing that has neither reads as it does in a game with no people.
"""

from collections.abc import Callable, Sequence

from voevoda.base.language import _
from voevoda.documents.model import Line
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.goods import negated, taken_by
from voevoda.war.rules.visibility.view import Report, Token
from voevoda.war.text.names import Names, comma_list


def unit_with_owner(unit: Token) -> str:
    """Return a unit's code, followed by its name and its owner if it has them."""
    details = comma_list(filter(None, (unit.name, unit.owner)))
    return f"{unit.code} ({details})" if details else unit.code


def describe_work(enterprise: Enterprise, names: Names) -> str:
    """Return what an enterprise takes and what it yields in a turn (E6, E7), or nothing if there are no treasuries."""
    if not names.rules.settings.treasuries:
        return ""
    income = enterprise.income_under(names.rules)
    parts = []
    if takes := taken_by(income):
        parts.append(_("takes: {amount}", amount=names.goods(takes)))
    yields = taken_by(negated(income))
    if yields or enterprise.income is not None:
        parts.append(_("yields: {amount}", amount=names.goods(yields)))
    return "; ".join(parts)


def enterprise_details(enterprise: Enterprise, names: Names) -> str:
    """Return an enterprise's owner and its work. Its work is left out if it is only its kind's usual coins."""
    parts = [_("owner: {owner}", owner=enterprise.owner)] if enterprise.owner else []
    takes = taken_by(enterprise.income_under(names.rules))
    if takes or enterprise.income is not None or names.rules.has_resources:
        parts.append(describe_work(enterprise, names))
    return "; ".join(filter(None, parts))


def enterprise_list(enterprises: Sequence[Enterprise], remark_on: Callable[[Enterprise], str], names: Names) -> str:
    """List enterprises, each with its remark if it has one. If any has details, each has a line to itself."""
    details = [enterprise_details(enterprise, names) for enterprise in enterprises]
    texts = [
        " — ".join(filter(None, (names.enterprise(enterprise.name, enterprise.kind), detail, remark_on(enterprise))))
        for enterprise, detail in zip(enterprises, details, strict=True)
    ]
    return "\n".join(texts) if any(details) else comma_list(texts)


def operation_lines(report: Report, *, with_owners: bool = True) -> list[Line]:
    """Return the line that lists the unspent operations, and the one that says who holds which ability card."""
    names = Names(report.view)
    owners = report.card_owners if with_owners else {}
    lines = []
    operations = []
    for serial, key in report.operation_cards.items():
        details = comma_list(filter(None, (names.operation(key), owners.get(serial))))
        operations.append(f"#{serial} ({details})")
    if operations:
        lines.append(Line(comma_list(operations), _("Unspent operations:")))
    if abilities := [f"#{serial} ({owners[serial]})" for serial in report.abilities if serial in owners]:
        lines.append(Line(comma_list(abilities), _("Who holds the abilities:")))
    return lines
