"""The courses of a planet's rivers. The rules know only which cells are river, so the lines are worked out here."""

from collections.abc import Callable

from voevoda.realm.rules.model.planet import Cell, Planet

_EAST = (1, 0)
_SOUTH = (0, 1)
_STEPS = (_EAST, _SOUTH, (-1, 0), (0, -1))


class RiverCourses:
    """Joins river cells into lines that branch, but never close a loop, and meet the sea only at their ends.

    If every cell were joined to all the water beside it, a river along a coast or beside another would be a ladder.
    """

    def __init__(self, planet: Planet, terrain_at: Callable[[Cell], str]) -> None:
        self._planet = planet
        self._terrain_at = terrain_at
        self._ways: dict[Cell, list[Cell]] = {}

    def ways_out(self, cell: Cell) -> list[Cell]:
        """Return the steps by which the line leaves a river cell. They are the same whichever cell is asked first."""
        if cell not in self._ways:
            ways = self._joined(self._basin_of(cell))
            self._add_mouths(ways)
            self._ways.update(ways)
        return self._ways[cell]

    def _basin_of(self, cell: Cell) -> set[Cell]:
        basin = {cell}
        frontier = [cell]
        while frontier:
            reached = frontier.pop()
            for neighbour in (self._planet.shifted(reached, step) for step in _STEPS):
                if neighbour not in basin and self._terrain_at(neighbour) == "river":
                    basin.add(neighbour)
                    frontier.append(neighbour)
        return basin

    def _joined(self, basin: set[Cell]) -> dict[Cell, list[Cell]]:
        """Join the longest straight reaches first, and leave out any link between cells that are joined already."""
        links = [(cell, step) for cell in sorted(basin) for step in (_EAST, _SOUTH)]
        links = [(cell, step) for cell, step in links if self._planet.shifted(cell, step) in basin]
        links.sort(key=lambda link: -self._length_of_reach(link[0], link[1], basin))
        ways: dict[Cell, list[Cell]] = {cell: [] for cell in sorted(basin)}
        streams = {cell: [cell] for cell in basin}  # cells that are joined share one list
        for cell, step in links:
            neighbour = self._planet.shifted(cell, step)
            shorter, longer = sorted((streams[cell], streams[neighbour]), key=len)
            if shorter is not longer:
                longer += shorter
                streams.update(dict.fromkeys(shorter, longer))
                ways[cell].append(step)
                ways[neighbour].append(_reversed(step))
        return ways

    def _length_of_reach(self, cell: Cell, step: Cell, basin: set[Cell]) -> int:
        """Count the river cells in an unbroken row or column with this one."""
        reach = {cell}
        for way in (step, _reversed(step)):
            further = self._planet.shifted(cell, way)
            while further in basin and further not in reach:
                reach.add(further)
                further = self._planet.shifted(further, way)
        return len(reach)

    def _add_mouths(self, ways: dict[Cell, list[Cell]]) -> None:
        """Run each end that points at the sea into it. If none does, one cell on the coast turns aside to it."""
        outlets = [
            (cell, step)
            for cell in ways
            for step in _STEPS
            if self._terrain_at(self._planet.shifted(cell, step)) == "sea"
        ]
        straight_on = [(cell, step) for cell, step in outlets if ways[cell] == [_reversed(step)]]
        ends_first = sorted(outlets, key=lambda outlet: len(ways[outlet[0]]))
        for cell, step in straight_on or ends_first[:1]:
            ways[cell].append(step)


def _reversed(step: Cell) -> Cell:
    return -step[0], -step[1]
