"""What the steward has before it: the view, the orders so far, and what they have already spent."""

from collections import deque
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise

from voevoda.realm.rules.model.formulas import added, lacking
from voevoda.realm.rules.model.planet import WAYS, Cell
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import City, Force, Unit
from voevoda.realm.rules.turn.passage import barrier

_FURTHEST = 24  # steps that it plans
_WAY_NAMES = {way: key.upper() for key, way in WAYS.items()}


class Desk(Survey):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.code, self.turn, self.sight = view.reader, view.world.turn, view.sight
        self.state, self.cities = self.world.states[self.code], self.cities_of(self.code)
        self.lines: list[str] = []
        self.treasury = self.state.treasury
        self.stores = {city.code: city.goods for city in self.cities}
        self.busy: set[str] = set()  # forces that have their orders
        self.enemies = [
            key for key in self.state.stances if self.at_war(self.code, key) and not self.world.states[key].is_out
        ]
        self.room = self.people_of(self.code) // 2 - sum(one.people for one in self.service_of(self.code))  # R8.2
        self.settlers = sum(bool(one.goods) for one in self.service_of(self.code) if isinstance(one, Unit))
        self._open: dict[tuple[Cell, bool], bool] = {}
        self._worth: dict[Cell, int] = {}
        self.claimed: list[Cell] = []  # sites that colonists are bound for

    def say(self, *words: object) -> None:
        self.lines.append(" ".join(str(word) for word in words if word != ""))

    def spend(self, city: City, goods: Goods) -> bool:
        if affords := not lacking(self.stores[city.code], goods):
            self.stores[city.code] = added(self.stores[city.code], goods, -1)
        return affords

    def has(self, city: City, item: str) -> int:
        return self.stores[city.code].get(item, 0)

    @cached_property
    def foreign_cities(self) -> list[City]:
        return [one for one in self.world.cities.values() if one.owner != self.code]

    def gap(self, cell: Cell, others: Iterable[Cell]) -> int:
        return min((self.planet.distance(cell, other) for other in others), default=999)

    def might(self, force: Force) -> Fraction:
        """A rough worth in battle."""
        total = Fraction(0)
        for one in self.fighters_of(force):
            weapon = self.rules.items[one.weapon]
            if isinstance(one, Unit):
                total += (
                    one.people
                    * (weapon.attack + weapon.range // 3)
                    * (1 + (self.rules.items[one.armour].armour if one.armour else 0))
                )
            else:
                total += one.weapons * weapon.attack * one.hits
        return total

    def _is_open(self, cell: Cell, sails: bool) -> bool:
        if (cell, sails) not in self._open:
            is_passable = self.planet.is_known(cell) and (
                self.cost(cell, self.code, sails=True) if sails else self.is_land(cell)
            )
            self._open[cell, sails] = bool(is_passable) and not barrier(self, self.code, cell, sails=sails)
        return self._open[cell, sails]

    def reach(
        self, start: Cell, *, sails: bool = False, most: int = _FURTHEST
    ) -> Iterable[tuple[Cell, int, dict[Cell, Cell]]]:
        """Cells by their steps from the start, with the way back from each. A closed one is given, and not passed."""
        came, queue = {start: start}, deque([(start, 0)])
        while queue:
            cell, steps = queue.popleft()
            yield cell, steps, came
            if steps < most and (cell == start or self._is_open(cell, sails)):
                for other in self.planet.neighbours(cell):
                    if other not in came:
                        came[other] = cell
                        queue.append((other, steps + 1))

    def way(
        self, start: Cell, is_goal: Callable[[Cell], object], *, sails: bool = False, most: int = _FURTHEST
    ) -> list[Cell] | None:
        """To the nearest goal, with the start."""
        return next(
            (
                back_from(cell, came)
                for cell, _steps, came in self.reach(start, sails=sails, most=most)
                if is_goal(cell)
            ),
            None,
        )

    def spelt(self, way: list[Cell]) -> str:
        runs = [
            (len(list(run)), name)
            for name, run in groupby(_WAY_NAMES[self.planet.offset(*step)] for step in pairwise(way))
        ]
        return " ".join(f"{count}{name}" if count > 1 else name for count, name in runs)

    def send(self, code: str, way: list[Cell] | None) -> bool:
        """Says whether there was anywhere to go."""
        if not way or len(way) < 2:
            return False
        self.say("MOVE", code, self.spelt(way))
        return True

    def worth(self, cell: Cell) -> int:
        """As a city's site. It is 0 where none should stand."""
        if cell not in self._worth:
            zone = self.planet.zone(cell)
            is_fit = self._is_open(cell, False) and cell not in self._crowded and all(map(self.planet.is_known, zone))
            self._worth[cell] = self._appraise(cell, zone) if is_fit else 0
        return self._worth[cell] * (self.gap(cell, self.claimed) >= self.rules.cities.apart)

    @cached_property
    def _crowded(self) -> set[Cell]:
        return {
            cell
            for city in self.world.cities.values()
            for cell in self.planet.around(city.at, self.rules.cities.apart - 1)
        }

    @cached_property
    def _food(self) -> dict[str, int]:
        return {key: int(10 * one.food) for key, one in self.rules.terrains.items()}

    def _appraise(self, cell: Cell, zone: tuple[Cell, ...]) -> int:
        terrains = list(map(self.terrain_key, zone))
        food, there = sum(map(self._food.__getitem__, terrains)), set(terrains)
        materials = sum(10 for item in self.rules.items.values() if not there.isdisjoint(item.sources))
        deposits = sum(6 for one in zone if self.deposit_at(one))
        return (food + materials + deposits + 4 * ("sea" in there) - int(6 * self.terrain(cell).defence)) * (food >= 65)


def back_from(cell: Cell, came: dict[Cell, Cell]) -> list[Cell]:
    way = [cell]
    while came[way[-1]] != way[-1]:
        way.append(came[way[-1]])
    return way[::-1]
