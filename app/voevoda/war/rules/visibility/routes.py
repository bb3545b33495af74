"""Turns the steps of a turn into the arrows that a map shows."""

from collections.abc import Iterable

from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Embark, Move
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.visibility.view import Route


def routes_of(game: Game, done: Iterable[Step]) -> list[Route]:
    """Return the arrows for these steps of a turn that began as this game."""
    routes = []

    def add(unit: str, origin: str, to: str, style: str) -> None:
        routes.append(Route(unit, game.state.units[unit].faction, origin, to, style))

    for step in done:
        match step:
            case steps.Moved():
                add(step.box.head, step.origin, step.to, "move")
            case steps.Displaced():
                add(step.unit, step.origin, step.to, "move")
            case steps.MetOnBorder():
                add(step.box.head, step.origin, step.towards, "border")
            case steps.Boarded():
                add(step.box.head, step.origin, step.sector, "ferry")
            case steps.Landed():
                add(step.passenger, step.origin, step.county, "ferry")
            case steps.Voided(action=Move(to=str(to)) | Embark(sector=str(to)), at=str(at)):
                # A spoiled action has no arrow, because it was written for a place that the unit never reached.
                if to != at and step.fault is not Fault.SPOILED:
                    add(step.box.head, at, to, "void")
    return routes


def routes_of_faction(game: Game, done: Iterable[Step], faction: str) -> list[Route]:
    """Return the arrows of one faction's units for these steps of a turn that began as this game."""
    return [route for route in routes_of(game, done) if route.faction == faction]
