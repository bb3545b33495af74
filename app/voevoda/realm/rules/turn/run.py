"""A turn while it is being played: the position, and what is remembered only until the turn's end."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, Fault, FaultError
from voevoda.realm.rules.model.formulas import lacking, sight_of
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.position import Position
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.model.world import City, Mover, State
from voevoda.realm.rules.orders.parser import LONGEST_NAME, MOST_STEPS, Command, Leg
from voevoda.realm.rules.orders.words import folded


class Order(NamedTuple):
    """A command, with whose it is."""

    state: State
    command: Command

    @property
    def by(self) -> str:
        return self.state.code


class Bid(NamedTuple):
    order: Order
    offer: str
    amount: int
    price: Fraction
    city: City | None  # None is the treasury


class Run(Position):
    def __init__(self, game: Game, rulings: Iterable[Ruling] = ()) -> None:
        super().__init__(game)
        self.rulings = {one.subject: one for one in rulings}
        self.clocks: dict[str, int] = defaultdict(int)  # the tick of each mover's last step
        self.looks: dict[str, set[tuple[Cell, int]]] = defaultdict(set)  # by state: where from, and how far
        self.waiting: set[tuple[str, Cell]] = set()  # who has been told of being held up
        self.fought: set[str] = set()
        self.moved: set[str] = set()  # units
        self.landed: set[str] = set()
        self.raised: dict[str, int] = defaultdict(int)  # units and ships, by city
        self.recruited: dict[str, int] = defaultdict(int)  # by city
        self.captors: dict[str, str] = {}  # by city, the army that has taken it last
        self.bids: list[Bid] = []
        self.began_work: dict[str, int] = {}  # by unit, the tick

    def follow(self, ruling: Ruling, *states: str) -> None:
        self.tell("R16.3", steps.Ruled(ruling), *states)

    def obeyed(self, rule: str, order: Order) -> None:
        self.tell(rule, steps.Obeyed(order.command.line, order.command.text), order.by)

    def skip(self, order: Order, fault: Fault) -> None:
        if password := self.before.states[order.by].password:
            fault = replace(fault, about=tuple(one.replace(password, "…") for one in fault.about))
        self.tell("R16.4", steps.Skipped(order.command.line, order.command.text, fault), order.by)

    def named(self, order: Order, text: str) -> Name:
        if self.before.states[order.by].password in text.split():
            raise FaultError(Cause.NAME_SHOWS_PASSWORD)
        return named(text)

    def rank_in(self, city: City) -> int:
        self.raised[city.code] += 1
        return self.raised[city.code]

    def look_from(self, mover: Mover) -> None:
        self.looks[mover.owner].add((mover.at, sight_of(self.rules, self.speed_of(mover))))

    def need(self, city: City, goods: Goods) -> None:
        if short := lacking(city.goods, goods):
            raise FaultError(Cause.LACKS_GOODS, city.code, goods=short)

    def need_free(self, city: City, people: int) -> None:
        if people > city.free:
            raise FaultError(Cause.TOO_FEW_FREE_RESIDENTS, city.code, city.free)

    def need_knowledge(self, order: Order, technology: str) -> None:
        if not self.knows(order.by, technology):
            raise FaultError(Cause.NEEDS_TECHNOLOGY, technology)

    def cells_of(self, start: Cell, path: tuple[Leg, ...]) -> tuple[Cell, ...]:
        planet, cells = self.planet, [start]
        for leg in path:
            if leg.steps:
                for _step in range(leg.steps):
                    cells.append(planet.shifted(cells[-1], leg.to))
            elif leg.to[0] < planet.width and leg.to[1] < planet.height:
                cells += planet.line(cells[-1], leg.to)
            else:
                raise FaultError(Cause.OFF_MAP, planet.width - 1, planet.height - 1)
            if len(cells) > MOST_STEPS + 1:
                raise FaultError(Cause.ROUTE_TOO_LONG, MOST_STEPS)
        return tuple(cells[1:])


def named(text: str) -> Name:
    if len(text) > LONGEST_NAME:
        raise FaultError(Cause.NAME_TOO_LONG, LONGEST_NAME)
    if re.fullmatch(r"[a-z][0-9]{4,}", folded(text)):
        raise FaultError(Cause.NAME_LIKE_CODE)
    return Name(text)


Handler = Callable[..., None]
