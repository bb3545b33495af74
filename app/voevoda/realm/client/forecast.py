"""Plays a state's next turns with the real engine, on a game that is made from its view, as if nobody else acted."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, takewhile
from math import ceil
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from voevoda.base import progress
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import STEADY_HEALTH
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.replay import replay
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import Force, Mover, Spy, TradeRoute, World
from voevoda.realm.rules.turn.passage import barrier, enemies_met
from voevoda.realm.rules.turn.resolve import playable_world, resolve
from voevoda.realm.rules.turn.ways import Traveller, WayFinder
from voevoda.realm.rules.visibility.known_rules import with_known_rules

StepT = TypeVar("StepT")

Fight = Literal["", "battle", "assault"]

HORIZON = 6  # turns


class Journey(NamedTuple):
    """Where a force or a spy will go, from its present cell on, and the turn and the tick of its last step."""

    cells: tuple[Cell, ...]
    turn: int
    tick: int
    is_barred: bool = False  # something that is known will stop it short
    fight: Fight = ""  # for its last cell; what would follow that is anyone's guess

    @property
    def is_risky(self) -> bool:
        """Whether it ends in anything but a plain arrival."""
        return self.is_barred or bool(self.fight)


class Forecast:
    """What a letter would bring about in this turn, and what would follow if no more orders came.

    Whatever is new in it has a code that the real turn will not give.
    """

    def __init__(self, view: View, turns: list[Turn]) -> None:
        self.view = view
        self.turns = turns

    @cached_property
    def ordered(self) -> View:
        """The view once the orders for the cities have been carried out, and before anything has moved."""
        first = self.turns[0]
        before_moving = takewhile(lambda step: not _begins_moving(step), first.steps)
        return replace(self.view, world=replay(first.before, before_moving))

    def told(self, kind: type[StepT], turns: int = HORIZON) -> Iterator[tuple[int, StepT]]:
        """Yield the steps of one kind that the state would learn of in so many turns, each after its turn's number."""
        for turn in self.turns[:turns]:
            for step in turn.steps:
                if self.view.reader in step.told and isinstance(step, kind):
                    yield turn.number, step

    def turn_of_building(self, code: str) -> int | None:
        """Return the turn in which a building will be finished, or None if nobody will see it through."""
        stages = [(turn, step) for turn, step in self.told(steps.Built) if step.building == code and step.labour]
        if not stages:
            return None
        turn, last = stages[-1]
        city = self.turns[-1].state.cities.get(last.city)
        if last.left and not (city and code in city.jobs):
            return None
        return turn + ceil(last.left / last.labour)

    def turn_of_learning(self, technology: str) -> int | None:
        """Return the turn in which a technology will be learned, or None if no school works on it."""
        for turn, learned in self.told(steps.Learned):
            if learned.technology == technology:
                return turn
        last = self.turns[-1]
        before = last.before.world.states[self.view.reader].points.get(technology, 0)
        after = last.state.states[self.view.reader].points.get(technology, 0)
        if after <= before:
            return None
        return last.number + ceil((self.view.rules.technologies[technology].cost - after) / (after - before))

    def repeated_routes(self) -> list[TradeRoute]:
        """Return the routes that the letter lays or proposes, though there is one just like them already."""
        laid: list[TradeRoute] = list(self.view.world.routes.values())
        routes = self.ordered.world.routes
        new_routes = [route for code, route in routes.items() if code not in self.view.world.routes]
        repeated = []
        for route in new_routes:
            if any(other.code in routes and _terms_of(other) == _terms_of(route) for other in laid):
                repeated.append(route)
            laid.append(route)
        return repeated

    @cached_property
    def journeys(self) -> dict[str, Journey]:
        """The journey of each of the state's forces and spies that will move, or try to."""
        first = self.turns[0]
        finder = WayFinder(replace(self.view, world=first.state))
        moves = [step for _turn, step in self.told(steps.Moved, turns=1)]
        halted = {
            step.code for _turn, step in self.told(steps.Halted, turns=1) if step.cause in ("impassable", "enemy")
        }
        battles = [step for _turn, step in self.told(steps.Battle, turns=1)]
        journeys = {}
        for mover in Survey(self.ordered).movers(self.view.reader):
            own_moves = [move for move in moves if move.code == mover.code]
            cells = (mover.at, *(move.to for move in own_moves))
            later = finder.survey.find(mover.code)
            if battle := next((battle for battle in battles if battle.force == mover.code), None):
                approach = (mover.at, *(move.to for move in own_moves if move.tick <= battle.tick))
                fight: Fight = "assault" if battle.city else "battle"
                journeys[mover.code] = Journey((*approach, battle.at), first.number, battle.tick, fight=fight)
            elif isinstance(later, Force | Spy) and later.route:
                journeys[mover.code] = _rest_of_journey(finder, later, cells)
            elif own_moves or mover.code in halted:
                tick = own_moves[-1].tick if own_moves else 0
                journeys[mover.code] = Journey(cells, first.number, tick, is_barred=mover.code in halted)
        return journeys


def _terms_of(route: TradeRoute) -> tuple[object, ...]:
    return route.origin, route.end, route.gives, route.takes


def _begins_moving(step: steps.Step) -> bool:
    return isinstance(step, steps.StageBegan) and step.stage == "move"


def _rest_of_journey(finder: WayFinder, mover: Mover, cells_so_far: tuple[Cell, ...]) -> Journey:
    route, field = _route_to_first_fight(finder.survey, mover)
    cells = (*cells_so_far, *route)
    way = finder.timed(Traveller.of(finder.survey, mover), route)
    if way is None:
        return Journey(cells, 0, 0, is_barred=True)
    if field is None:
        return Journey(cells, way.turn, way.tick)
    if field != cells[-1]:
        cells = (*cells, field)
    return Journey(cells, way.turn, way.tick, fight="assault" if finder.survey.city_at(field) else "battle")


def _route_to_first_fight(survey: Survey, mover: Mover) -> tuple[tuple[Cell, ...], Cell | None]:
    """Return a route as far as the step on which it meets a known enemy, and that enemy's cell if there is one."""
    if isinstance(mover, Force) and survey.fighters_of(mover):
        for count, (origin, cell) in enumerate(pairwise((mover.at, *mover.route)), start=1):
            is_port = mover.is_fleet and survey.city_at(cell)  # which no fleet can assault
            if barrier(survey, mover.owner, cell, sails=mover.is_fleet) == "enemy" and not is_port:
                return mover.route[:count], cell
            if enemies := enemies_met(survey, mover.owner, origin, cell, sails=mover.is_fleet):
                return mover.route[:count], enemies[0].at
    return mover.route, None


def foresee(view: View, letter: str, turns: int = HORIZON) -> Forecast:
    """Play a letter, and then further turns with no orders, until there are so many."""
    view = with_known_rules(view)
    world = playable_world(view)
    played: list[Turn] = []
    for _number in progress.track(range(turns)):
        game = Game(view.planet, view.rules, _with_foreign_cities_peopled(world, view))
        played.append(resolve(game, {} if played else {view.reader: letter}))
        world = played[-1].state
    return Forecast(view, played)


def _with_foreign_cities_peopled(world: World, view: View) -> World:
    """Return the world with residents in the others' cities. A view gives them none, and so they would vanish."""
    people = view.rules.cities.least_residents * 100
    cities = {
        code: city if city.owner == view.reader else replace(city, people=people, health=Fraction(STEADY_HEALTH))
        for code, city in world.cities.items()
    }
    return replace(world, cities=cities)
