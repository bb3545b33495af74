"""Joins a graph's pieces two by two, the cheapest border first."""

from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush

import numpy as np

from voevoda.maps.formats.tracing.arrays import Numbers
from voevoda.maps.formats.tracing.cells import Graph

NO_PIN = -1

_LEAST_WALL = 0.62  # of a border's length, from which it parts two rooms

# It is given two pieces, their border's length and its wall. It returns None if they are not to be joined.
Cost = Callable[[int, int, float, float], float | None]


class Merging:
    """A graph whose pieces are being joined. A border is judged by its whole length, so a gap in it does not leak."""

    def __init__(self, graph: Graph, pins: Numbers | None = None) -> None:
        """`pins` has each piece's pin. Two pieces with different pins are never joined."""
        count = len(graph.areas)
        self.areas: list[float] = graph.areas.tolist()
        self.pins: list[int] = [NO_PIN] * count if pins is None else pins.tolist()
        self.borders: list[dict[int, tuple[float, float]]] = [{} for _piece in range(count)]  # length and wall
        self._parents = list(range(count))
        for first, second, length, wall in zip(*(column.tolist() for column in graph[1:]), strict=True):
            self.borders[first][second] = self.borders[second][first] = (length, wall)

    def pieces(self) -> list[int]:
        """Return the pieces that are left."""
        return [piece for piece, parent in enumerate(self._parents) if piece == parent and self.areas[piece]]

    def join_open_ground(self, gap: float) -> None:
        """Join what no wall parts. The most open goes first, so each side of a gap is whole before the gap is met."""

        def cost(piece: int, other: int, length: float, wall: float) -> float | None:
            # Where four counties meet, two that are corner to corner may have nothing between them but a gap.
            is_only_a_gap = length < min(3 * gap, 0.16 * min(self.areas[piece], self.areas[other]) ** 0.5)
            return None if is_only_a_gap or wall >= _LEAST_WALL * length else wall / length

        self.join_while_possible(cost)

    def join_while_possible(self, cost: Cost) -> None:
        """Join pieces for as long as any border has a cost."""

        def offers(piece: int, others: Iterable[int]) -> Iterable[tuple[float, int, int]]:
            for other in others:
                if (price := self._cost_of(cost, piece, other)) is not None:
                    yield price, piece, other

        waiting = [
            offer
            for piece, borders in enumerate(self.borders)
            for offer in offers(piece, (other for other in borders if other > piece))
        ]
        heapify(waiting)
        while waiting:
            old_price, piece, other = heappop(waiting)
            price = self._cost_of(cost, piece, other) if other in self.borders[piece] else None
            if price is None:
                continue
            if price > old_price:
                heappush(waiting, (price, piece, other))
                continue
            kept, dropped = (piece, other) if len(self.borders[piece]) >= len(self.borders[other]) else (other, piece)
            gains_pin = self.pins[kept] == NO_PIN != self.pins[dropped]
            changed = self.join(kept, dropped)
            for offer in offers(kept, self.borders[kept] if gains_pin else changed):
                heappush(waiting, offer)

    def _cost_of(self, cost: Cost, piece: int, other: int) -> float | None:
        if NO_PIN != self.pins[piece] != self.pins[other] != NO_PIN:
            return None
        return cost(piece, other, *self.borders[piece][other])

    def join(self, kept: int, dropped: int) -> list[int]:
        """Make one piece a part of another, and return the pieces whose borders with that have changed."""
        own = self.borders[kept]
        gained = self.borders[dropped]
        own.pop(dropped, None)
        gained.pop(kept, None)
        for other, (length, wall) in gained.items():
            old_length, old_wall = own.get(other, (0, 0))
            own[other] = self.borders[other][kept] = (old_length + length, old_wall + wall)
            del self.borders[other][dropped]
        self.borders[dropped] = {}
        self.areas[kept] += self.areas[dropped]
        self.pins[kept] = max(self.pins[kept], self.pins[dropped])
        self._parents[dropped] = kept
        return list(gained)

    def groups(self) -> Numbers:
        """Return, for each of the first pieces, the one that it is now a part of."""
        parents = np.array(self._parents)
        while (parents[parents] != parents).any():
            parents = parents[parents]
        return parents


def renumbered(groups: Numbers) -> Numbers:
    """Return the same groups, numbered from 0 with none left out."""
    return np.unique(groups, return_inverse=True)[1]
