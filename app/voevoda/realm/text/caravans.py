"""Sums caravans up in a report. A trading state has dozens, and each would otherwise take several lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.documents.model import Line, Table
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.goods import total_of
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.model.world import Force
from voevoda.realm.text.names import Names, format_cell


def is_shipment(force: Force, survey: Survey) -> bool:
    """Return whether a force is only a route's caravans on their way, and so needs no orders."""
    if not force.route or not survey.has_only_caravans(force):
        return False
    return all(caravan.bound_for for caravan in survey.caravans_in(force))


def shipment_codes(report: Report) -> set[str]:
    """Return the codes of the armies that were routes' caravans in this turn."""
    codes = {step.force for step in report.events if isinstance(step, steps.Shipped) and step.force}
    if report.before:
        survey = Survey(report.before)
        codes |= {force.code for force in survey.forces_of(report.view.reader) if is_shipment(force, survey)}
    return codes


def is_summed_up(step: Step, shipments: set[str]) -> bool:
    """Return whether `caravan_lines` tells of a step, so that it needs no line of its own."""
    if isinstance(step, steps.Halted):
        return step.code in shipments and step.cause in ("neutral", "danger")
    return isinstance(step, steps.Delivered | steps.Shipped)


def caravan_lines(events: Iterable[Step], shipments: set[str], names: Names) -> Iterator[Line]:
    """Yield a line for all that was delivered, one for all that could not be sent, and one for all that was held up."""
    delivered: dict[str, list[Goods]] = defaultdict(list)  # by city
    unsent: dict[str, list[str]] = defaultdict(list)  # likewise
    waiting: dict[str, list[str]] = defaultdict(list)  # by the cell ahead
    for step in events:
        match step:
            case steps.Delivered():
                delivered[step.city].append(step.goods)
            case steps.Shipped() if not step.force:
                unsent[step.city].append(f"{names.goods(step.goods)} ({step.route})")
            case steps.Halted() if is_summed_up(step, shipments):
                waiting[format_cell(step.before)].append(step.code)
    parts_by_lead = {
        _("Caravans have brought:"): [
            f"{names.thing(city)} — {names.goods(total_of(loads))}" for city, loads in delivered.items()
        ],
        _("Not sent, for want of goods:"): [
            f"{names.thing(city)} — {', '.join(loads)}" for city, loads in unsent.items()
        ],
        _("Caravans held up before:"): [f"{cell} — {', '.join(codes)}" for cell, codes in waiting.items()],
    }
    for lead, parts in parts_by_lead.items():
        if parts:
            yield Line(f"{'; '.join(parts)}.", lead)


def with_seizures_joined(events: Iterable[Step]) -> list[Step]:
    """Return the events with one in place of each run of caravans that change hands together."""
    joined: list[Step] = []
    for step in events:
        last = joined[-1] if joined else None
        if isinstance(step, steps.Seized) and isinstance(last, steps.Seized) and _scene(step) == _scene(last):
            caravans = f"{last.caravan}, {step.caravan}"
            joined[-1] = replace(last, caravan=caravans, goods=total_of([last.goods, step.goods]))
        else:
            joined.append(step)
    return joined


def _scene(step: steps.Seized) -> tuple[object, ...]:
    return step.tick, step.at, step.former, step.owner


def shipments_table(forces: Iterable[Force], names: Names) -> Table:
    """Return a table of routes' caravans, with one row for each city that they are bound for."""
    survey = names.survey
    by_city: dict[str, list[Force]] = defaultdict(list)
    for force in forces:
        by_city[survey.caravans_in(force)[0].bound_for].append(force)
    rows = []
    for city, bound in by_city.items():
        goods = total_of(caravan.goods for force in bound for caravan in survey.caravans_in(force))
        places = "; ".join(f"{force.code} {format_cell(force.at)}" for force in bound)
        rows.append((names.thing(city), names.goods(goods), places))
    return Table((_("Bound for"), _("Goods"), _("Where")), widths=(24, 30, 46), rows=rows)


def foreign_caravan_lines(forces: Iterable[Force], names: Names) -> list[Line]:
    """Return a line for each state, with the cells where its caravans stand unescorted."""
    cells_by_owner: dict[str, list[str]] = defaultdict(list)
    for force in forces:
        cells_by_owner[force.owner].append(format_cell(force.at))
    return [owners_caravans_line(owner, cells, names) for owner, cells in cells_by_owner.items()]


def owners_caravans_line(owner: str, places: Iterable[str], names: Names) -> Line:
    """Return the line that lists where a state's caravans are or went. Each place is given once."""
    return Line(f"{'; '.join(dict.fromkeys(places))}.", _("Caravans, {state}:", state=names.state(owner)))


def every_caravan_table(names: Names) -> Table:
    """Return a table of each of the reader's caravans, with the codes that orders need."""
    rows = [
        (
            caravan.code,
            names.thing(caravan.force),
            format_cell(names.survey.place_of(caravan)),
            names.goods(caravan.goods),
            names.thing(caravan.bound_for),
        )
        for caravan in names.survey.caravans_of(names.view.reader)
    ]
    columns = (_("Caravan"), _("Force"), _("Where"), _("Goods"), _("Bound for"))
    return Table(columns, widths=(14, 22, 12, 28, 24), rows=rows)
