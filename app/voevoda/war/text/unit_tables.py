"""The tables of a reader's units and of what came of their cards."""

import math

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import is_form
from voevoda.war.rules.visibility.view import Report, Token
from voevoda.war.text.names import Names
from voevoda.war.text.owned_things import unit_with_owner
from voevoda.war.text.report_parts import Whereabouts, cards_as_read, outcomes_by_card, own_units

# About this much, in per cent of a page.
_LETTER_WIDTH = 0.9
_PADDING = 1.2


def cards_table(report: Report) -> Table:
    """List the cards as they were read, with all that came of each."""
    as_read = cards_as_read(report)
    outcomes = outcomes_by_card(report, only_surprises=False)
    lost_otherwise = {event.unit for event in report.events if isinstance(event, steps.Disbanded | steps.Destroyed)}
    for code in {unit.code for unit in report.lost} - lost_otherwise:
        outcomes[code].append(_("{unit} is destroyed in battle.", unit=code))
    forms = {head for head in outcomes if is_form(head)}
    units = _kept_and_lost_units(report)
    rows = []
    for head in in_code_order(as_read.keys() | forms):
        title = unit_with_owner(units[head]) if head in units else _title_of_card(head)
        outcome = "\n".join(outcomes[head]) or _("{unit} waits.", unit=head)
        rows.append((title, as_read.get(head, ""), outcome))
    has_names = any(unit.name or unit.owner for unit in units.values())
    columns = (_("Unit"), _("As read"), _("What came of it"))
    return Table(columns, widths=(37, 15, 48) if has_names else (14, 26, 60), rows=rows)


def units_and_cards_table(report: Report, *, with_owners: bool = True) -> Table:
    """List units and their cards together, with only what did not go as written."""
    names = Names(report.view)
    as_read = cards_as_read(report)
    outcomes = outcomes_by_card(report, only_surprises=True)
    whereabouts = Whereabouts(report.view)
    lost = {unit.code for unit in report.lost}
    units = _kept_and_lost_units(report)
    has_owners = with_owners and any(unit.owner for unit in units.values())
    forms = {head for head in outcomes if is_form(head)}
    rows: list[tuple[str, ...]] = []
    for head in in_code_order(units.keys() | as_read.keys() | forms):
        title = _title_of_card(head)
        owner = ""
        place = ""
        if unit := units.get(head):
            title = _title_of_unit(unit, names)
            owner = str(unit.owner)
            place = "✗ " + _("destroyed") if head in lost else whereabouts.of(unit, brief=has_owners)
        outcome = " ".join(outcomes[head])
        if not outcome and head not in report.without_cards:
            outcome = _("Done.")
        cells = (place, as_read.get(head, ""), outcome)
        rows.append((title, owner, *cells) if has_owners else (title, *cells))

    columns = (_("Place"), _("As read"), _("What came of it"))
    if has_owners:
        return _fitted_table((_("Unit"), _("Owner"), *columns), widest=(31, 18, 12, 14), rows=rows)
    if any(unit.name for unit in units.values()):
        return _fitted_table((_("Unit"), *columns), widest=(34, 21, 17), rows=rows)
    return Table((_("Unit"), *columns), widths=(16, 21, 17, 46), rows=rows)


def _fitted_table(columns: tuple[str, ...], widest: tuple[int, ...], rows: list[tuple[str, ...]]) -> Table:
    """Make each column only as wide as its longest text, up to a limit, and give the last one all that is left."""
    widths = []
    for number, limit in enumerate(widest):
        longest = max(len(row[number]) for row in (columns, *rows))
        widths.append(min(limit, math.ceil(longest * _LETTER_WIDTH + _PADDING)))
    return Table(columns, (*widths, 100 - sum(widths)), rows)


def units_table(report: Report, *, with_owners: bool = True) -> Table:
    """List the units that the reader has."""
    names = Names(report.view)
    whereabouts = Whereabouts(report.view)
    rows: list[tuple[str, ...]] = []
    for unit in own_units(report):
        cells = (f"{unit.code} {unit.name}".strip(), names.kind(unit.kind), str(unit.strength), whereabouts.of(unit))
        rows.append((*cells, str(unit.owner)) if with_owners else cells)
    columns = (_("Unit"), _("Kind"), _("Strength"), _("Place"))
    if with_owners:
        return Table((*columns, _("Owner")), widths=(27, 16, 10, 30, 17), rows=rows)
    return Table(columns, widths=(31, 21, 10, 38), rows=rows)


def _kept_and_lost_units(report: Report) -> dict[str, Token]:
    return {unit.code: unit for unit in (*own_units(report), *report.lost)}


def _title_of_card(head: str) -> str:
    return _("Global form") if is_form(head) else head


def _title_of_unit(unit: Token, names: Names) -> str:
    title = f"{unit.code} {names.kind(unit.kind)} {unit.strength or ''}".strip()
    return f"{title} · {unit.name}" if unit.name else title
