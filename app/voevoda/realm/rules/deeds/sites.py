"""Finds fair places for a new state's cities: with food, with the kit's materials at hand, and with room (R16.6)."""

from collections.abc import Iterable
from itertools import combinations

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.rules.commands.settling import may_hold_a_city
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Mode
from voevoda.realm.rules.model.survey import Survey

_ELBOW_ROOM = 12  # cells from anyone else, past which a site is no better
_MOST_CAPITALS_TRIED = 300
_GOOD_SITE_PERCENTILE = 90
_NEARER_THAN_WANTED = 1  # cells: so much nearer than the kit asks, a neighbour is still not too near

# What a site is worth, in points.
_POINTS_FOR_FOOD = 10  # for each 1 that a cell of its zone yields
_POINTS_FOR_PRODUCTION = 4  # likewise
_POINTS_FOR_MATERIAL = 25  # for each of the kit's materials that has a source in its zone
_POINTS_FOR_COAST = 10
_POINTS_AGAINST_DEFENCE = 10  # for each 1 of its own cell's defence, which makes building slower (R5.1)
_POINTS_FOR_ROOM = 8  # for each cell between it and the nearest city or mover


class SiteFinder:
    """Chooses sites for one state after another. It must be told of each city that is then placed."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._worth = _worth_of_land(survey)
        if survey.rules.kit.neighbours:
            self._worth = _evened_out(self._worth)
        self._elbow_room = survey.rules.kit.neighbours or _ELBOW_ROOM
        self._room = dict.fromkeys(self._worth, self._elbow_room)
        for cell in {city.at for city in survey.world.cities.values()} | {mover.at for mover in survey.movers()}:
            self.mark_taken(cell)

    def mark_taken(self, at: Cell) -> None:
        """Note that something stands in a cell, which leaves the land round it less room."""
        planet = self._survey.planet
        for cell in planet.around(at, self._elbow_room):
            if cell in self._room:
                self._room[cell] = min(self._room[cell], planet.distance(at, cell))

    def choose(self, application: Application) -> list[Cell]:
        """Return the cells for a state's cities, the capital's first. Any that the master has given come first."""
        if application.sites:
            self._check_given(application.sites)
            starts = [list(application.sites)]
        else:
            starts = [[cell] for cell in self._capitals()[:_MOST_CAPITALS_TRIED]]
        for start in starts:
            chosen = self._completed(start, application.mode)
            if len(chosen) >= self._survey.rules.kit.cities:
                return chosen
        raise RefusalError(_("There is no room for another state. Use a larger planet, or give its cities' places."))

    def _capitals(self) -> list[Cell]:
        """Return the cells that a capital could have, the best first.

        If the kit asks for neighbours, those that lie at its distance from a city, by land, come before all others.
        The first state has no neighbour yet, and begins on the largest land, so that it can have some.
        """
        survey = self._survey
        cells = self._best_first(self._worth)
        wanted_gap = survey.rules.kit.neighbours
        if not wanted_gap:
            return cells
        if cities := [city.at for city in survey.world.cities.values()]:
            in_reach = self._land_in_reach(cities, wanted_gap)
        else:
            in_reach = self._largest_land()
        fit = {cell for cell in in_reach if self._room.get(cell, 0) >= wanted_gap - _NEARER_THAN_WANTED}
        return sorted(cells, key=lambda cell: cell not in fit)

    def _land_in_reach(self, starts: Iterable[Cell], most_steps: int) -> set[Cell]:
        """Return the cells to which one can walk from these in so many steps."""
        planet = self._survey.planet
        reached = set(starts)
        edge = set(reached)
        for _step in range(most_steps):
            edge = {near for cell in edge for near in planet.neighbours(cell) if near in self._worth} - reached
            if not edge:
                break
            reached |= edge
        return reached

    def _largest_land(self) -> set[Cell]:
        lands = []
        visited: set[Cell] = set()
        for cell in self._worth:
            if cell not in visited:
                lands.append(self._land_in_reach([cell], most_steps=len(self._worth)))
                visited |= lands[-1]
        return max(lands, key=len, default=set())

    def _check_given(self, sites: tuple[Cell, ...]) -> None:
        survey = self._survey
        apart = survey.rules.cities.apart
        are_too_close = any(survey.planet.distance(first, second) < apart for first, second in combinations(sites, 2))
        for cell in sites:
            is_free = cell in self._worth and may_hold_a_city(survey, cell) and not survey.forces_at(cell)
            if are_too_close or not is_free:
                x, y = cell
                problem = _(
                    "A city cannot stand at {x},{y}: it needs free land, {apart} cells from any other.",
                    x=x,
                    y=y,
                    apart=apart,
                )
                raise RefusalError(problem)

    def _best_first(self, cells: Iterable[Cell]) -> list[Cell]:
        """Return those of the cells that have room for a city, the best first."""
        apart = self._survey.rules.cities.apart
        free = [cell for cell in cells if self._room.get(cell, 0) >= apart]
        return sorted(free, key=lambda cell: -(self._worth[cell] + _POINTS_FOR_ROOM * self._room[cell]))

    def _completed(self, start: list[Cell], mode: Mode) -> list[Cell]:
        """Return these sites with the best others at the mode's distance, up to the kit's count of cities."""
        planet = self._survey.planet
        rules = self._survey.rules
        nearest_allowed, furthest_allowed = rules.kit.compact if mode == "compact" else rules.kit.scattered
        least_gap = max(nearest_allowed, rules.cities.apart)
        chosen = list(start)
        for cell in self._best_first(planet.around(start[0], furthest_allowed)):
            if len(chosen) < rules.kit.cities and all(planet.distance(cell, other) >= least_gap for other in chosen):
                chosen.append(cell)
        return chosen


def _evened_out(worth: dict[Cell, int]) -> dict[Cell, int]:
    """Return points by which a site that is merely good is the best, so that the first state is not the richest."""
    if not worth:
        return worth
    good = sorted(worth.values())[len(worth) * _GOOD_SITE_PERCENTILE // 100]
    return {cell: good - abs(points - good) for cell, points in worth.items()}


def _worth_of_land(survey: Survey) -> dict[Cell, int]:
    """Return the points of each land cell as a site, apart from its room."""
    rules = survey.rules
    points_by_terrain = {
        key: int(_POINTS_FOR_FOOD * terrain.food) + int(_POINTS_FOR_PRODUCTION * terrain.production)
        for key, terrain in rules.terrains.items()
    }
    sources_by_material = [set(rules.items[key].sources) for key in rules.kit.goods if key in rules.items]
    terrain_at = {cell: survey.terrain_key(cell) for cell in survey.planet.cells()}
    worth = {}
    for cell, terrain in terrain_at.items():
        if terrain == "sea":
            continue
        zone = [terrain_at[worked] for worked in survey.planet.zone(cell)]
        points = sum([points_by_terrain[key] for key in zone])
        for sources in sources_by_material:
            if not sources.isdisjoint(zone):
                points += _POINTS_FOR_MATERIAL
        if "sea" in zone:
            points += _POINTS_FOR_COAST
        worth[cell] = points - int(_POINTS_AGAINST_DEFENCE * rules.terrains[terrain].defence)
    return worth
