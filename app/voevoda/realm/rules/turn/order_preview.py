"""Works out what can be said of a letter before the turn is run, from its sender's view alone."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.realm.rules.model.faults import Cause, Fault
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.model.steps import Obeyed, Skipped, Step
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import plot_code
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.turn.resolve import rehearse
from voevoda.realm.rules.visibility.known_rules import with_known_rules

_VERBS_THAT_PLAN = ("queue", "trade", "freight")  # they may name what the state neither has nor knows


class OrderPreview(NamedTuple):
    """What a letter would do, as far as its sender could know."""

    skipped: list[Skipped]
    ways: dict[int, tuple[Cell, ...]]  # the route that each line orders, from where its mover then stands
    doubts: list[Skipped]  # what would be obeyed, but can hardly be meant

    @property
    def faults(self) -> list[Skipped]:
        """Both what would be skipped and what is doubted, in the letter's order."""
        return sorted(self.skipped + self.doubts, key=lambda step: step.line)


class _OrderedRoute(NamedTuple):
    step: Obeyed
    mover: str
    start: Cell
    cells: tuple[Cell, ...]


def preview_orders(view: View, letter: str) -> OrderPreview:
    """Rehearse a letter, and return its faults and its routes.

    Only the definitions that the state knows of are used, so the check tells no secret, and a player's client agrees.
    """
    view = with_known_rules(view)
    steps = rehearse(view, letter)
    # What a seller has in store is not in the view, so an offer may only seem to be sold out.
    skipped = [step for step in steps if isinstance(step, Skipped) and step.fault.cause != Cause.SOLD_OUT]
    skipped.sort(key=lambda step: step.line)
    routes = list(_ordered_routes(view, steps))
    ways = {route.step.line: (route.start, *route.cells) for route in routes}
    guesses = _guesses_among(skipped, letter)
    doubts = [replace(step, fault=Fault.of(Cause.UNHEARD_OF_YET, *step.fault.about)) for step in guesses]
    skipped = [step for step in skipped if step not in guesses]
    return OrderPreview(skipped, ways, [*doubts, *_doubts_about(view, routes)])


def _guesses_among(skipped: list[Skipped], letter: str) -> list[Skipped]:
    """Return the lines that plan for something which the state has not heard of, but the bundled rules have."""
    unknown = [step for step in skipped if step.fault.cause == Cause.UNKNOWN_WORD]
    commands = Parser(default_rules()).read(letter) if unknown else []
    lines = {command.line for command in commands if command.verb in _VERBS_THAT_PLAN and not command.fault}
    return [step for step in unknown if step.line in lines]


def _ordered_routes(view: View, steps: list[Step]) -> Iterator[_OrderedRoute]:
    places = {code: mover.at for code, mover in (view.world.forces | view.world.spies).items()}
    for step in steps:
        for change in step.changes:
            fields = change.fields or {}
            if "at" in fields:
                places[change.code] = fields["at"]
            if isinstance(step, Obeyed) and fields.get("route"):
                yield _OrderedRoute(step, change.code, places[change.code], fields["route"])


def _doubts_about(view: View, routes: list[_OrderedRoute]) -> Iterator[Skipped]:
    """Yield the routes that are replaced at the very same tick, and those that lead into an impassable cell."""
    survey = Survey(view)
    last_orders: dict[tuple[str, int], Obeyed] = {}  # by mover and tick
    for step, mover, _start, cells in routes:
        if replaced := last_orders.get((mover, step.tick)):
            yield Skipped(replaced.line, replaced.text, Fault.of(Cause.ROUTE_REPLACED, step.line))
        last_orders[mover, step.tick] = step
        for cell in filter(view.planet.is_known, cells):
            if survey.step_cost(cell, view.reader, sails=mover.startswith("F")) is None:
                yield Skipped(step.line, step.text, Fault.of(Cause.IMPASSABLE, plot_code(cell)))
                break
