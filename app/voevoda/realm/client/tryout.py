"""Tells what one more command would do, before it is put into the letter."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.realm.client.forecast import Forecast, Journey, foresee
from voevoda.realm.client.letter import NewLine, with_line
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.orders.lines import FIRST_BODY_LINE, verb_of
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.text.faults import describe_fault
from voevoda.realm.text.names import Names, format_cell, format_number

_TURNS_TRIED = 2  # the second shows how fast a study goes


class Tryout(NamedTuple):
    """What a command would meet with, and what it would bring about, in words."""

    faults: list[str]
    outcomes: list[str]
    journeys: list[Journey]
    cautions: tuple[str, ...] = ()  # what it costs, or may not be meant to do
    is_skipped: bool = False


def check_command(view: View, body: str, line: NewLine) -> Tryout:
    """Return only a command's faults, which are quick to find."""
    longer_body, index = with_line(body, line)
    preview = preview_orders(view, longer_body)
    names = Names(view)
    found = [step for step in preview.faults if step.line == index + FIRST_BODY_LINE]
    faults = [describe_fault(step.fault, names) for step in found]
    return Tryout(faults, [], [], is_skipped=any(step in preview.skipped for step in found))


def try_command(view: View, body: str, line: NewLine) -> Tryout:
    """Play the letter with and without a command, and tell the difference."""
    checked = check_command(view, body, line)
    if checked.faults:
        return checked
    longer_body, _index = with_line(body, line)
    before = foresee(view, body, turns=1)
    after = foresee(view, longer_body, turns=_TURNS_TRIED)
    journeys = [journey for code, journey in after.journeys.items() if journey != before.journeys.get(code)]
    outcomes = [
        *(describe_journey(journey) for journey in journeys if not journey.is_risky),
        *_times_to_build(before, after),
        *_times_to_learn(after, line.command),
    ]
    cautions = [describe_journey(journey) for journey in journeys if journey.is_risky]
    if len(after.repeated_routes()) > len(before.repeated_routes()):
        cautions.append(_("There is such a route or proposal already. This line adds a second one."))
    if verb_of(line.command) == "stance":
        cautions += _costs_of_war(before, after)
    return Tryout([], outcomes, journeys, tuple(cautions))


def _costs_of_war(before: Forecast, after: Forecast) -> Iterator[str]:
    view = after.view
    without = Survey(before.turns[0].after)
    with_it = Survey(after.turns[0].after)
    if loss := with_it.war_weariness(view.reader) - without.war_weariness(view.reader):
        yield _("While you wage war, each of your cities loses {loss} morale every turn.", loss=format_number(loss))
    names = Names(view)
    for code, route in without.world.routes.items():
        if code not in with_it.world.routes:
            ends = f"{code} ({names.thing(route.origin)} → {names.thing(route.end)})"
            yield _("The war closes the trade route {ends}.", ends=ends)


def _times_to_build(before: Forecast, after: Forecast) -> Iterator[str]:
    for _turn, step in after.told(steps.Built, turns=1):
        turn = after.turn_of_building(step.building)
        if turn and turn != before.turn_of_building(step.building):
            yield _("It will be built in turn {turn}.", turn=turn)


def _times_to_learn(after: Forecast, command: str) -> Iterator[str]:
    for parsed in Parser(after.view.rules).read(command):
        if technology := parsed.values.get("technology"):
            if turn := after.turn_of_learning(technology):
                yield _("It will be learned in turn {turn}.", turn=turn)
            else:
                yield _("No school of its branch is at work.")


def describe_journey(journey: Journey) -> str:
    """Return where a journey ends, and when."""
    if journey.is_barred:
        return _("Its way is barred.")
    cell = format_cell(journey.cells[-1])
    turn = journey.turn
    tick = journey.tick
    if journey.fight == "assault":
        return _("It assaults the city at {cell} in turn {turn}, at tick {tick}.", cell=cell, turn=turn, tick=tick)
    if journey.fight:
        return _("It gives battle at {cell} in turn {turn}, at tick {tick}.", cell=cell, turn=turn, tick=tick)
    return _("It comes to {cell} in turn {turn}, at tick {tick}.", cell=cell, turn=turn, tick=tick)


def frees_workers(view: View, verb: str, values: Mapping[str, str]) -> bool:
    """Return whether a command lets workers go. It must then stand above those that would hire them."""
    building = view.world.buildings.get(values.get("building", ""))
    if verb != "work" or building is None:
        return False
    return int(values["people"]) < view.world.cities[building.city].jobs.get(building.code, 0)
