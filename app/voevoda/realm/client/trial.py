"""Tells what one more command would do, before it is put into the letter."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.realm.client.forecast import Forecast, Journey, foresee
from voevoda.realm.client.letter import NewLine, with_line
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.orders.lines import FIRST_BODY_LINE
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.text.faults import describe_fault
from voevoda.realm.text.names import Names, format_cell

_TURNS_TRIED = 2  # the second shows how fast a study goes


class Trial(NamedTuple):
    """What a command would meet with, and what it would bring about, in words."""

    faults: list[str]
    outcomes: list[str]
    journeys: list[Journey]


def try_command(view: View, body: str, line: NewLine) -> Trial:
    """Play the letter with and without a command, and tell the difference."""
    longer_body, index = with_line(body, line)
    names = Names(view)
    faults = [step.fault for step in preview_orders(view, longer_body).faults if step.line == index + FIRST_BODY_LINE]
    if faults:
        return Trial([describe_fault(fault, names) for fault in faults], [], [])
    before = foresee(view, body, turns=1)
    after = foresee(view, longer_body, turns=_TURNS_TRIED)
    journeys = [journey for code, journey in after.journeys.items() if journey != before.journeys.get(code)]
    outcomes = [
        *map(describe_journey, journeys),
        *_times_to_build(before, after),
        *_times_to_learn(after, line.command),
    ]
    return Trial([], outcomes, journeys)


def _times_to_build(before: Forecast, after: Forecast) -> Iterator[str]:
    for _turn, step in after.told(steps.Built, turns=1):
        turn = after.turn_of_building(step.building)
        if turn and turn != before.turn_of_building(step.building):
            yield _("It will be built in turn {turn}.", turn=turn)


def _times_to_learn(after: Forecast, command: str) -> Iterator[str]:
    for parsed in Parser(after.view.rules).read(command):
        if technology := parsed.values.get("technology"):
            turn = after.turn_of_learning(technology)
            yield (
                _("It will be learned in turn {turn}.", turn=turn) if turn else _("No school of its branch is at work.")
            )


def describe_journey(journey: Journey) -> str:
    """Return where a journey ends, and when."""
    if journey.is_barred:
        return _("Its way is barred.")
    cell = format_cell(journey.cells[-1])
    return _("It comes to {cell} in turn {turn}, at tick {tick}.", cell=cell, turn=journey.turn, tick=journey.tick)


def frees_workers(view: View, verb: str, values: Mapping[str, str]) -> bool:
    """Return whether a command lets workers go. It must then stand above those that would hire them."""
    building = view.world.buildings.get(values.get("building", ""))
    if verb != "work" or building is None:
        return False
    return int(values["people"]) < view.world.cities[building.city].jobs.get(building.code, 0)
