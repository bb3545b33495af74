"""Moves counties between provinces, until each has as many as the others, and is as open to attack.

In trial games a faction does well with more counties, with more of them out of an enemy's reach, and with fewer
foreign counties near its own. An army's reach is two links.

The method is simulated annealing: a county is moved across a border if that makes the map fairer, and at first
sometimes even if it does not.
"""

import math
from collections.abc import Iterable, Sequence
from random import Random

from voevoda.base import progress

# A province's shelter is a mean over its counties. These weights were fitted to trials, in counties held at the end.
_SHELTER_OF_A_SAFE_COUNTY = 7.5
_SHELTER_LOST_TO_A_FOREIGN_COUNTY = 0.8

# What is counted against a map.
_COST_OF_SIZE = 10  # for the square of each difference from the mean, in counties
_COST_OF_SHELTER = 6  # the same, in shelter
_COST_OF_BORDER = 2  # for each link between two provinces, which keeps them compact

_ROUNDS = 40
_TRIES_FOR_A_COUNTY = 25  # in a round
_MOST_TRIES_IN_A_ROUND = 10_000
_FIRST_HEAT = 25.0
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


class _Amounts:
    """An amount for each province, with the sums from which their spread follows at once."""

    def __init__(self, provinces: int) -> None:
        self._amounts = [0.0] * provinces
        self._total = 0.0
        self._total_of_squares = 0.0

    def add(self, province: int, change: float) -> None:
        old = self._amounts[province]
        self._amounts[province] += change
        self._total += change
        self._total_of_squares += (old + change) ** 2 - old**2

    def spread(self) -> float:
        """Return the sum of the squared differences from the mean."""
        return self._total_of_squares - self._total**2 / len(self._amounts)


class _Division:
    """Which province each county is in, with the counts by which that is judged."""

    def __init__(self, groups: Sequence[Sequence[int]], links: Iterable[tuple[int, int]]) -> None:
        counties = sum(map(len, groups))
        self.province_of = [0] * counties
        self.linked: list[list[int]] = [[] for _county in range(counties)]
        self._usual_size = counties / len(groups)
        self._sizes = _Amounts(len(groups))
        self._shelters = _Amounts(len(groups))
        self._border_links = 0
        for province, group in enumerate(groups):
            self._sizes.add(province, len(group))
            for county in group:
                self.province_of[county] = province
        for first, second in links:
            self.linked[first].append(second)
            self.linked[second].append(first)
            if self.province_of[first] != self.province_of[second]:
                self._border_links += 1
        self._within_reach = [
            sorted({*linked, *(far for near in linked for far in self.linked[near])} - {county})
            for county, linked in enumerate(self.linked)
        ]
        # For each county, how many foreign ones are within reach of it.
        self._threats = [self._foreigners(county, near) for county, near in enumerate(self._within_reach)]
        for county, province in enumerate(self.province_of):
            self._shelters.add(province, self._shelter_of(county))

    def _foreigners(self, county: int, others: list[int]) -> int:
        return len([other for other in others if self.province_of[other] != self.province_of[county]])

    def _shelter_of(self, county: int) -> float:
        threats = self._threats[county]
        shelter = -_SHELTER_LOST_TO_A_FOREIGN_COUNTY * threats if threats else _SHELTER_OF_A_SAFE_COUNTY
        return shelter / self._usual_size

    def cost(self) -> float:
        unfairness = _COST_OF_SIZE * self._sizes.spread() + _COST_OF_SHELTER * self._shelters.spread()
        return unfairness + _COST_OF_BORDER * self._border_links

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
        self._sizes.add(old_province, -1)
        self._shelters.add(old_province, -self._shelter_of(county))
        self._border_links -= self._foreigners(county, self.linked[county])

        self.province_of[county] = province
        self._threats[county] = self._foreigners(county, self._within_reach[county])
        self._sizes.add(province, 1)
        self._shelters.add(province, self._shelter_of(county))
        self._border_links += self._foreigners(county, self.linked[county])

        for other in self._within_reach[county]:
            if self.province_of[other] == old_province:
                self._add_threat(other, 1)
            elif self.province_of[other] == province:
                self._add_threat(other, -1)

    def _add_threat(self, county: int, change: int) -> None:
        shelter_before = self._shelter_of(county)
        self._threats[county] += change
        self._shelters.add(self.province_of[county], self._shelter_of(county) - shelter_before)
