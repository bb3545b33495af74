"""Finds the quickest way to a cell, and when a route ends, from what one state knows (R9.1, R9.2).

The engine and a player's client both ask a `WayFinder`, so they agree.
"""

from collections.abc import Iterable
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple, Self

from voevoda.realm.rules.model.formulas import TICKS, step_time
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import Force, Mover
from voevoda.realm.rules.turn.passage import barrier

MOST_STEPS = 400  # of a route

_MOST_CELLS_SEARCHED = 30_000
# Of equally quick ways the straightest is taken. These are a step's lengths, in the order of a cell's neighbours.
_STEP_LENGTHS = (2, 2, 2, 2, 3, 3, 3, 3)


class Traveller(NamedTuple):
    """All about a mover that bears on its way. One can be made for a force that is yet to be raised."""

    at: Cell
    speed: Fraction
    sails: bool = False
    is_spy: bool = False
    only_caravans: bool = False
    last_step: int = 0  # the tick of its last step, which is below 0 if it has waited since the turn before
    first_tick: int = 1  # at which it may step

    @classmethod
    def of(cls, survey: Survey, mover: Mover) -> Self:
        """Return a mover as it stands when a turn begins."""
        speed = survey.speed_of(mover)
        if isinstance(mover, Force):
            only_caravans = survey.has_only_caravans(mover)
            return cls(mover.at, speed, mover.is_fleet, only_caravans=only_caravans, last_step=-mover.waited)
        return cls(mover.at, speed, is_spy=True, last_step=-mover.waited)


class Way(NamedTuple):
    """A route without its start, and the turn and the tick of its last step if nothing holds the mover up."""

    cells: tuple[Cell, ...]
    turn: int
    tick: int


class WayFinder:
    """Finds ways on a state's view. Ground that it has never seen is taken for plains, or by a fleet for sea."""

    def __init__(self, view: View, survey: Survey | None = None) -> None:
        self.survey = survey or Survey(view)
        self._view = view
        self._step_times: dict[tuple[bool, Fraction], dict[Cell, int | None]] = {}  # by sailing and speed

    def quickest_way(self, traveller: Traveller, goal: Cell) -> Way | None:
        """Return the way to a cell that takes the fewest ticks, or None if none is known.

        It goes round the cities that are shut to the state. It also goes round the forces that would stop it or fight
        it, if it can, but they may move, so they never make a way impossible. Whatever is at the goal is not avoided.
        """
        if goal == traveller.at:
            return self.timed(traveller, ())
        if self._step_time(traveller, goal) is None:
            return None
        cities = self._shut_cities(traveller) - {goal}
        forces = self._cells_held_by_forces(traveller, goal)
        cells = self._search(traveller, goal, cities | forces)
        if cells is None and forces:
            cells = self._search(traveller, goal, cities)
        return self.timed(traveller, cells) if cells and len(cells) <= MOST_STEPS else None

    def timed(self, traveller: Traveller, route: Iterable[Cell]) -> Way | None:
        """Return a route with the time of its end, or None if it enters a cell that is known to be impassable."""
        cells = tuple(route)
        time = traveller.last_step
        for cell in cells:
            ticks = self._step_time(traveller, cell)
            if ticks is None:
                return None
            time = self._time_after_step(traveller, time, ticks)
        turns, ticks_gone = divmod(max(time, traveller.first_tick) - 1, TICKS)
        return Way(cells, self._view.world.turn + turns, ticks_gone + 1)

    def _time_after_step(self, traveller: Traveller, time: int, ticks: int) -> int:
        """Return when a step is made, if the last was made at this time. Times run on from turn to turn."""
        due = max(time + ticks, traveller.first_tick)
        turns_end = (max(time, 0) // TICKS + 1) * TICKS
        if due > turns_end and self._view.rules.forces.clocks_restart:
            return turns_end + ticks
        return due

    def _step_time(self, traveller: Traveller, cell: Cell) -> int | None:
        times = self._step_times.setdefault((traveller.sails, traveller.speed), {})
        if cell not in times:
            view = self._view
            cost = self.survey.step_cost(cell, view.reader, sails=traveller.sails)
            if traveller.sails and not view.planet.is_known(cell):
                cost = view.rules.terrains["sea"].sailing
            times[cell] = None if cost is None else step_time(view.rules, cost, traveller.speed)
        return times[cell]

    def _least_step_time(self, traveller: Traveller) -> int:
        rules = self._view.rules
        if traveller.sails:
            costs = [terrain.sailing for terrain in rules.terrains.values()]
        else:
            improvements = {key for plot in self._view.world.plots.values() for key in plot.improvements}
            costs = [terrain.cost for terrain in rules.terrains.values()]
            costs += [rules.improvements[key].cost for key in improvements]
        return step_time(rules, min(filter(None, costs), default=1), traveller.speed)

    def _shut_cities(self, traveller: Traveller) -> set[Cell]:
        if traveller.is_spy:
            return set()
        cities = self._view.world.cities.values()
        return {city.at for city in cities if not self.survey.is_open_to(city, self._view.reader)}

    def _cells_held_by_forces(self, traveller: Traveller, goal: Cell) -> set[Cell]:
        """Return the cells that other states' forces bar, and those where the traveller would meet an armed enemy."""
        if traveller.is_spy:
            return set()
        survey = self.survey
        reader = self._view.reader
        cells: set[Cell] = set()
        for force in survey.world.forces.values():
            if force.owner == reader or force.is_fleet != traveller.sails or force.at == goal:
                continue
            if barrier(survey, reader, force.at, sails=traveller.sails, caravans=traveller.only_caravans):
                cells.add(force.at)
            is_threat = survey.at_war(reader, force.owner) and survey.fighters_of(force)
            if is_threat and survey.rules.forces.adjacent_battles and not survey.city_at(force.at):
                cells.update(cell for cell in survey.planet.neighbours(force.at) if not survey.city_at(cell))
        return cells - {goal}

    def _search(self, traveller: Traveller, goal: Cell, avoided: set[Cell]) -> tuple[Cell, ...] | None:
        """Search by A*. It is exact, since to reach a cell later never lets the traveller leave it sooner."""
        planet = self._view.planet
        least_ticks = self._least_step_time(traveller)
        came_from: dict[Cell, Cell] = {}
        best = {traveller.at: (traveller.last_step, 0)}  # by cell, the time and the length of the way to it
        frontier = [(0, 0, traveller.at)]
        done: set[Cell] = set()
        while frontier and len(done) < _MOST_CELLS_SEARCHED:
            _estimate, _length, cell = heappop(frontier)
            if cell == goal:
                return _traced_back(came_from, goal)
            if cell in done:
                continue
            done.add(cell)
            time, length = best[cell]
            for neighbour, step_length in zip(planet.neighbours(cell), _STEP_LENGTHS, strict=True):
                if neighbour in done or neighbour in avoided:
                    continue
                ticks = self._step_time(traveller, neighbour)
                if ticks is None:
                    continue
                arrival = self._time_after_step(traveller, time, ticks)
                way_so_far = (arrival, length + step_length)
                if neighbour not in best or way_so_far < best[neighbour]:
                    best[neighbour] = way_so_far
                    came_from[neighbour] = cell
                    estimate = arrival + least_ticks * planet.distance(neighbour, goal)
                    heappush(frontier, (estimate, length + step_length, neighbour))
        return None


def _traced_back(came_from: dict[Cell, Cell], goal: Cell) -> tuple[Cell, ...]:
    cells = []
    cell = goal
    while cell in came_from:
        cells.append(cell)
        cell = came_from[cell]
    return tuple(reversed(cells))
