"""What every part of the steward works with: the view, the orders so far, and what those have already spent."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise

from voevoda.realm.rules.model.goods import added, lacking
from voevoda.realm.rules.model.planet import WAYS, Cell
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import City, Force, Unit
from voevoda.realm.rules.steward.temper import Temper, temper_for
from voevoda.realm.rules.turn.passage import barrier

Way = list[Cell]  # from its start to its end, both included

OUT_OF_REACH = 999  # the distance to the nearest of no cells
COLONISTS_RANGE = 10  # the most steps that they walk to a site
LONGEST_MARCH = 40  # the most steps that an ambitious steward sends an army

_LONGEST_WAY = 24  # steps
_DIRECTION_NAMES = {offset: name.upper() for name, offset in WAYS.items()}
_RANGE_FOR_A_POINT_OF_ATTACK = 3
_ENEMYS_REACH = 6  # cells from its cities

# A city's site is scored in points.
_POINTS_FOR_FOOD = 10
_POINTS_FOR_A_MATERIAL = 10
_POINTS_FOR_A_DEPOSIT = 6
_POINTS_FOR_THE_SEA = 4
_POINTS_OFF_FOR_ROUGH_GROUND = 6  # times the terrain's defence
_LEAST_FOOD_POINTS = 65


class Planner(Survey):
    """One state's view while its orders are being written. It keeps count, so that nothing is spent twice."""

    def __init__(self, view: View, temper: Temper | None = None) -> None:
        super().__init__(view)
        self.temper = temper or temper_for(view.rules)
        self.code = view.reader
        self.turn = view.world.turn
        self.state = self.world.states[self.code]
        self.cities = self.cities_of(self.code)
        self.enemies = [
            code for code in self.state.stances if self.at_war(self.code, code) and not self.world.states[code].is_out
        ]
        service = self.units_and_ships_of(self.code)

        # These change as orders are added.
        self.lines: list[str] = []
        self.treasury = self.state.treasury
        self.stores = {city.code: city.goods for city in self.cities}
        self.room_in_service = self.people_of(self.code) // 2 - sum(member.people for member in service)  # R8.2
        self.parties_of_colonists = len([member for member in service if isinstance(member, Unit) and member.goods])
        self.busy_forces: set[str] = set()  # they have their orders
        self.claimed_sites: list[Cell] = []  # colonists are bound for them
        self.scouts_goals: list[Cell] = []  # only an ambitious steward keeps its scouts apart

        self.foreign_strengths: dict[Cell, float] = {}  # as far as they have been worked out
        self._passable: dict[tuple[Cell, bool], bool] = {}
        self._site_scores: dict[Cell, int] = {}

    # Orders and stores

    def order(self, *words: object) -> None:
        """Add an order. Empty words are left out."""
        self.lines.append(" ".join(str(word) for word in words if word != ""))

    def send(self, mover: str, way: Way | None) -> bool:
        """Order a force or a spy along a way, and return whether there was anywhere to go."""
        if not way or len(way) < 2:
            return False
        self.order("MOVE", mover, self.spell_way(way))
        return True

    def join_by_cell(self, forces: Iterable[Force]) -> Iterator[list[Force]]:
        """Yield the forces cell by cell, each time ordering the rest to join the first. They must be sorted by cell."""
        for _cell, group in groupby(forces, key=lambda force: force.at):
            first, *others = group
            if others:
                self.order("JOIN", *(other.code for other in others), "INTO", first.code)
            yield [first, *others]

    def in_store(self, city: City, item: str) -> int:
        """Return how much of an item a city has, less what the orders so far will spend."""
        return self.stores[city.code].get(item, 0)

    def spend(self, city: City, goods: Goods) -> bool:
        """Set goods aside from a city's store if it has them all, and return whether it had."""
        if lacking(self.stores[city.code], goods):
            return False
        self.stores[city.code] = added(self.stores[city.code], goods, -1)
        return True

    # Cities and forces

    @cached_property
    def home_cells(self) -> set[Cell]:
        """The cells of the state's own cities."""
        return {city.at for city in self.cities}

    @cached_property
    def foreign_cities(self) -> list[City]:
        return [city for city in self.world.cities.values() if city.owner != self.code]

    @cached_property
    def enemy_cities(self) -> list[City]:
        return [city for enemy in self.enemies for city in self.cities_of(enemy)]

    @cached_property
    def enemy_forces(self) -> list[Force]:
        return [force for enemy in self.enemies for force in self.forces_of(enemy)]

    def might(self, force: Force) -> Fraction:
        """Return a rough measure of a force's worth in battle."""
        total = Fraction(0)
        for fighter in self.fighters_of(force):
            weapon = self.rules.items[fighter.weapon]
            if isinstance(fighter, Unit):
                armour = self.rules.items[fighter.armour].armour if fighter.armour else 0
                total += fighter.people * (weapon.attack + range_bonus(weapon.range)) * (1 + armour)
            else:
                total += fighter.weapons * weapon.attack * fighter.hits
        return total

    # Ways

    def distance_to_nearest(self, cell: Cell, others: Iterable[Cell]) -> int:
        """Return the distance to the nearest of the other cells, as the crow flies."""
        return min((self.planet.distance(cell, other) for other in others), default=OUT_OF_REACH)

    @cached_property
    def nearest_homes(self) -> dict[Cell, tuple[int, Cell]]:
        """For each known cell of land in reach, the steps to the state's nearest city, and that city's cell.

        Whoever stands in the way is not counted.
        """
        nearest = {city.at: (0, city.at) for city in self.cities}
        queue = deque(nearest)
        while queue:
            cell = queue.popleft()
            steps, home = nearest[cell]
            for neighbour in self.planet.neighbours(cell):
                if neighbour not in nearest and steps < LONGEST_MARCH and self._has_fit_terrain(neighbour, sails=False):
                    nearest[neighbour] = (steps + 1, home)
                    queue.append(neighbour)
        return nearest

    def way_to(
        self, start: Cell, goals: Collection[Cell], *, sails: bool = False, most_steps: int = _LONGEST_WAY
    ) -> Way | None:
        """Return the way to the nearest of these cells, or None if none is in reach."""
        if not goals:
            return None
        return self.find_way(start, goals.__contains__, sails=sails, most_steps=most_steps)

    def find_way(
        self, start: Cell, is_goal: Callable[[Cell], object], *, sails: bool = False, most_steps: int = _LONGEST_WAY
    ) -> Way | None:
        """Return the way to the nearest cell that passes a test, or None if none is in reach."""
        for cell, _steps, came_from in self.cells_in_reach(start, sails=sails, most_steps=most_steps):
            if is_goal(cell):
                return trace_way(cell, came_from)
        return None

    def cells_in_reach(
        self, start: Cell, *, sails: bool = False, most_steps: int = _LONGEST_WAY
    ) -> Iterator[tuple[Cell, int, dict[Cell, Cell]]]:
        """Yield each cell in reach, the nearest first, with its steps from the start and the map for `trace_way`.

        A cell that cannot be entered is yielded too, but the search does not go on through it.
        """
        came_from = {start: start}
        queue = deque([(start, 0)])
        while queue:
            cell, steps = queue.popleft()
            yield cell, steps, came_from
            if steps < most_steps and (cell == start or self._is_passable(cell, sails=sails)):
                for neighbour in self.planet.neighbours(cell):
                    if neighbour not in came_from:
                        came_from[neighbour] = cell
                        queue.append((neighbour, steps + 1))

    def spell_way(self, way: Way) -> str:
        """Write a way as an order does, such as "3N NE"."""
        directions = (_DIRECTION_NAMES[self.planet.offset(cell, next_cell)] for cell, next_cell in pairwise(way))
        words = []
        for direction, run in groupby(directions):
            steps = len(list(run))
            words.append(f"{steps}{direction}" if steps > 1 else direction)
        return " ".join(words)

    def _is_passable(self, cell: Cell, *, sails: bool) -> bool:
        if (cell, sails) not in self._passable:
            is_fit = self._has_fit_terrain(cell, sails=sails)
            self._passable[cell, sails] = is_fit and not barrier(self, self.code, cell, sails=sails)
        return self._passable[cell, sails]

    def _has_fit_terrain(self, cell: Cell, *, sails: bool) -> bool:
        if not self.planet.is_known(cell):
            return False
        if sails:
            return bool(self.step_cost(cell, self.code, sails=True))
        return self.is_land(cell)

    # Sites for new cities

    def site_score(self, cell: Cell) -> int:
        """Return how good a cell is as the site of a new city. It is 0 where none should stand."""
        if cell not in self._site_scores:
            self._site_scores[cell] = self._appraise_site(cell)
        score = self._site_scores[cell]
        if score and self.distance_to_nearest(cell, self.claimed_sites) < self.rules.cities.apart:
            return 0
        return score

    def has_site_in_walking_range(self, start: Cell) -> bool:
        """Return whether colonists could walk from this cell to a site."""
        return self.find_way(start, self.site_score, most_steps=COLONISTS_RANGE) is not None

    def _appraise_site(self, cell: Cell) -> int:
        zone = self.planet.zone(cell)
        if not self._is_passable(cell, sails=False) or cell in self._cells_near_cities:
            return 0
        if not all(map(self.planet.is_known, zone)):
            return 0
        terrains = [self.terrain_key(zone_cell) for zone_cell in zone]
        score = sum(self._food_points[terrain] for terrain in terrains)
        if score < _LEAST_FOOD_POINTS:
            return 0
        distinct_terrains = set(terrains)
        for item in self.rules.items.values():
            if not distinct_terrains.isdisjoint(item.sources):
                score += _POINTS_FOR_A_MATERIAL
        score += sum(_POINTS_FOR_A_DEPOSIT for zone_cell in zone if self.deposit_at(zone_cell))
        if "sea" in distinct_terrains:
            score += _POINTS_FOR_THE_SEA
        return score - int(_POINTS_OFF_FOR_ROUGH_GROUND * self.terrain(cell).defence)

    @cached_property
    def _cells_near_cities(self) -> set[Cell]:
        """The cells that are too near a city for another to be founded. An ambitious steward shuns its enemies'."""
        radius = self.rules.cities.apart - 1
        cells = {cell for city in self.world.cities.values() for cell in self.planet.around(city.at, radius)}
        if self.temper.is_ambitious:
            cells.update(cell for city in self.enemy_cities for cell in self.planet.around(city.at, _ENEMYS_REACH))
        return cells

    @cached_property
    def _food_points(self) -> dict[str, int]:
        return {key: int(_POINTS_FOR_FOOD * terrain.food) for key, terrain in self.rules.terrains.items()}


def range_bonus(weapon_range: int) -> int:
    """Return what a weapon's range is worth, in points of attack."""
    return weapon_range // _RANGE_FOR_A_POINT_OF_ATTACK


def trace_way(end: Cell, came_from: dict[Cell, Cell]) -> Way:
    """Return the way by which a search came to a cell. In its map the start leads to itself."""
    way = [end]
    while came_from[way[-1]] != way[-1]:
        way.append(came_from[way[-1]])
    return way[::-1]
