"""Moves counties between provinces, until each has as many as the others, and is as open to attack.

In trial games a faction with more counties, a shorter border or fewer neighbours leads far more often than the rest.
The method is simulated annealing: a county is moved across a border if that makes the map fairer, and at first
sometimes even if it does not.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from voevoda.base import progress

# What is counted against a map. Each difference from the mean is squared first.
_COST_OF_SIZE = 10  # in counties
_COST_OF_BORDER = 1  # in links that lead out of a province
_COST_OF_NEIGHBOURS = 4  # in provinces
_COST_OF_LINK_OUT = 1.5  # This one is not squared. It keeps the provinces compact.

_ROUNDS = 40
_TRIES_FOR_A_COUNTY = 25  # in a round
_MOST_TRIES_IN_A_ROUND = 10_000
_FIRST_HEAT = 12.0
_LAST_HEAT = 0.3


def fair_shares(groups: Sequence[Sequence[int]], links: Iterable[tuple[int, int]], dice: Random) -> list[list[int]]:
    """Return fairer groups of the same counties, which are numbered from 0. No group is broken into pieces."""
    division = _Division(groups, links)
    crossings = [(county, neighbour) for county, linked in enumerate(division.linked) for neighbour in linked]
    if len(groups) < 2 or not crossings:
        return [list(group) for group in groups]
    tries = min(_TRIES_FOR_A_COUNTY * len(division.linked), _MOST_TRIES_IN_A_ROUND)
    for round_number in progress.track(range(_ROUNDS)):
        heat = _FIRST_HEAT * (_LAST_HEAT / _FIRST_HEAT) ** (round_number / (_ROUNDS - 1))
        for county, neighbour in dice.choices(crossings, k=tries):
            old_province = division.province_of[county]
            new_province = division.province_of[neighbour]
            if old_province == new_province or not division.can_spare(county):
                continue
            cost_before = division.cost()
            division.move(county, new_province)
            # The logarithm is below 0, so a move that costs nothing is always kept.
            if division.cost() - cost_before > -heat * math.log(1 - dice.random()):
                division.move(county, old_province)
    fair_groups: list[list[int]] = [[] for _group in groups]
    for county, province in enumerate(division.province_of):
        fair_groups[province].append(county)
    return fair_groups


class _Counts:
    """A count for each province, with the sums from which their spread follows at once."""

    def __init__(self, provinces: int) -> None:
        self._counts = [0] * provinces
        self.total = 0
        self._total_of_squares = 0

    def add(self, province: int, change: int) -> None:
        old = self._counts[province]
        self._counts[province] += change
        self.total += change
        self._total_of_squares += (old + change) ** 2 - old**2

    def spread(self) -> float:
        """Return the sum of the squared differences from the mean."""
        return self._total_of_squares - self.total**2 / len(self._counts)


class _Division:
    """Which province each county is in, with the counts by which that is judged."""

    def __init__(self, groups: Sequence[Sequence[int]], links: Iterable[tuple[int, int]]) -> None:
        counties = sum(map(len, groups))
        self.province_of = [0] * counties
        self.linked: list[list[int]] = [[] for _county in range(counties)]
        self._sizes = _Counts(len(groups))
        self._borders = _Counts(len(groups))
        self._neighbours = _Counts(len(groups))
        self._links_between: Counter[tuple[int, int]] = Counter()  # by two provinces, the lesser first
        for province, group in enumerate(groups):
            self._sizes.add(province, len(group))
            for county in group:
                self.province_of[county] = province
        for first, second in links:
            self.linked[first].append(second)
            self.linked[second].append(first)
            self._count_link(self.province_of[first], self.province_of[second], 1)

    def cost(self) -> float:
        return (
            _COST_OF_SIZE * self._sizes.spread()
            + _COST_OF_BORDER * self._borders.spread()
            + _COST_OF_NEIGHBOURS * self._neighbours.spread()
            + _COST_OF_LINK_OUT * self._borders.total
        )

    def can_spare(self, county: int) -> bool:
        """Return whether a county's province is sure to hold together without it."""
        fellows = {other for other in self.linked[county] if self.province_of[other] == self.province_of[county]}
        if not fellows:
            return False
        # On squares, two of a county's neighbours are joined only through a third, at its corner.
        near = fellows.union(*(self.linked[fellow] for fellow in fellows)) - {county}
        near = {other for other in near if self.province_of[other] == self.province_of[county]}
        frontier = [min(fellows)]
        near.remove(frontier[0])
        while frontier:
            reached = near.intersection(self.linked[frontier.pop()])
            near -= reached
            frontier += reached
        return near.isdisjoint(fellows)

    def move(self, county: int, province: int) -> None:
        old_province = self.province_of[county]
        for other in self.linked[county]:
            self._count_link(old_province, self.province_of[other], -1)
            self._count_link(province, self.province_of[other], 1)
        self._sizes.add(old_province, -1)
        self._sizes.add(province, 1)
        self.province_of[county] = province

    def _count_link(self, first: int, second: int, change: int) -> None:
        """Count a link between two provinces in, or with a change of -1 out."""
        if first == second:
            return
        pair = (min(first, second), max(first, second))
        were_neighbours = self._links_between[pair] > 0
        self._links_between[pair] += change
        are_neighbours = self._links_between[pair] > 0
        for province in pair:
            self._borders.add(province, change)
            if were_neighbours != are_neighbours:
                self._neighbours.add(province, change)
