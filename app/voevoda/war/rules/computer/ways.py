"""Finds ways over a board, for units that go by land, by sea or by air."""

from collections.abc import Container, Iterable

from voevoda.base.codes import in_code_order
from voevoda.maps.model.board import Board, kept_with_board
from voevoda.war.rules.model.kinds import Travel

Path = tuple[str, ...]  # the sectors that a unit enters, in order
Distances = dict[str, int]  # in links, by sector; one that cannot be reached is missing


class Ways:
    """A board's links in code order. A set's order differs from one process to the next, and a game must not."""

    def __init__(self, board: Board) -> None:
        by_air = {code: tuple(in_code_order(linked)) for code, linked in board.neighbours.items()}
        by_land = {code: tuple(board.shores(code)) for code in by_air}
        by_sea = {code: tuple(filter(board.is_sea, linked)) for code, linked in by_air.items()}
        # For each sector, the linked ones in which a unit that travels so can stand.
        self.links: dict[Travel, dict[str, tuple[str, ...]]] = {"air": by_air, "land": by_land, "sea": by_sea}
        self._reaches: dict[tuple[str, Travel, int], tuple[str, ...]] = {}

    def seas_by(self, code: str) -> tuple[str, ...]:
        """Return the sea sectors that are linked to a sector."""
        return self.links["sea"][code]

    def counties_by(self, code: str) -> tuple[str, ...]:
        """Return the counties that are linked to a sector."""
        return self.links["land"][code]

    def paths(self, start: str, travels: Travel, moves: int, stops: Container[str] = ()) -> dict[str, Path]:
        """Return a shortest path to each sector within so many moves. A path ends at the first of the `stops`."""
        links = self.links[travels]
        paths: dict[str, Path] = {start: ()}
        frontier = [start]
        for _move in range(moves):
            onward = []
            for code in frontier:
                for neighbour in links[code]:
                    if neighbour not in paths:
                        paths[neighbour] = (*paths[code], neighbour)
                        if neighbour not in stops:
                            onward.append(neighbour)
            frontier = onward
        return paths

    def reach(self, start: str, travels: Travel, moves: int) -> tuple[str, ...]:
        """Return the sectors within so many moves, if nothing is in the way."""
        key = (start, travels, moves)
        if key not in self._reaches:
            self._reaches[key] = tuple(self.paths(start, travels, moves))
        return self._reaches[key]

    def distances(self, goals: Iterable[str], travels: Travel, avoided: Container[str] = ()) -> Distances:
        """Return how far each sector is from the nearest goal, by ways that go through none of the `avoided`."""
        links = self.links[travels]
        distances = dict.fromkeys(goals, 0)
        frontier = list(distances)
        while frontier:
            onward = []
            for code in frontier:
                for neighbour in links[code]:
                    if neighbour not in distances:
                        distances[neighbour] = distances[code] + 1
                        if neighbour not in avoided:
                            onward.append(neighbour)
            frontier = onward
        return distances


@kept_with_board
def ways_of(board: Board) -> Ways:
    """Return a board's ways."""
    return Ways(board)
