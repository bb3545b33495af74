"""The grid of cells, which wraps round both ways (R1.1, R1.2).

A *mask* is a set of cells, kept as an integer with a bit for each, row after row.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from voevoda.realm.rules.model.rules import TERRAIN_LETTERS

Cell = tuple[int, int]  # y grows southwards

UNKNOWN_LETTER = "?"  # the letter of a cell that a view's reader has never seen
# The four straight ways come first.
WAYS: dict[str, Cell] = {
    "n": (0, -1),
    "e": (1, 0),
    "s": (0, 1),
    "w": (-1, 0),
    "ne": (1, -1),
    "se": (1, 1),
    "sw": (-1, 1),
    "nw": (-1, -1),
}

_TERRAIN_BY_LETTER = {letter: key for key, letter in TERRAIN_LETTERS.items()} | {UNKNOWN_LETTER: "plains"}


class Deposit(Struct, frozen=True, array_like=True):
    """A resource in a cell (R1.4)."""

    at: Cell
    kind: str
    productivity: Fraction


class Planet(Struct, frozen=True, dict=True):
    """The planet as it was made. What has changed since is in the world's plots."""

    rows: tuple[str, ...]  # a letter a cell
    deposits: tuple[Deposit, ...] = ()
    edition: int = 1

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def deposit_at(self) -> dict[Cell, Deposit]:
        return {deposit.at: deposit for deposit in self.deposits}

    @cached_property
    def _neighbours_cache(self) -> dict[Cell, tuple[Cell, ...]]:
        return {}

    @property
    def known_columns_and_rows(self) -> tuple[list[int], list[int]]:
        """The numbers of the columns, and of the rows, in which any cell has been seen."""
        columns = map("".join, zip(*self.rows, strict=True))
        known_columns = [x for x, letters in enumerate(columns) if letters.strip(UNKNOWN_LETTER)]
        known_rows = [y for y, letters in enumerate(self.rows) if letters.strip(UNKNOWN_LETTER)]
        return known_columns, known_rows

    def cells(self) -> Iterator[Cell]:
        """Return every cell, row after row."""
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def terrain(self, cell: Cell) -> str:
        """Return the key of a cell's terrain. An unknown cell is taken for plains."""
        return _TERRAIN_BY_LETTER[self.rows[cell[1]][cell[0]]]

    def is_known(self, cell: Cell) -> bool:
        """Return whether the cell has been seen. Only a state's view has cells that have not."""
        return self.rows[cell[1]][cell[0]] != UNKNOWN_LETTER

    def shifted(self, cell: Cell, by: Cell) -> Cell:
        """Return the cell that lies so far east and south of this one."""
        return (cell[0] + by[0]) % self.width, (cell[1] + by[1]) % self.height

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """Return the eight cells round this one, in the order of `WAYS`."""
        neighbours = self._neighbours_cache.get(cell)
        if neighbours is None:
            neighbours = tuple(self.shifted(cell, way) for way in WAYS.values())
            self._neighbours_cache[cell] = neighbours
        return neighbours

    def zone(self, cell: Cell) -> tuple[Cell, ...]:
        """Return the cells that a city here would work: its own and its neighbours (R4.1)."""
        return (cell, *self.neighbours(cell))

    def around(self, cell: Cell, radius: int) -> list[Cell]:
        """Return the cells within this distance, each once even if the square wraps round onto itself."""
        span = range(-radius, radius + 1)
        return list(dict.fromkeys(self.shifted(cell, (x, y)) for y in span for x in span))

    def offset(self, start: Cell, end: Cell) -> Cell:
        """Return how far east and south the end lies from the start, by the shorter way round."""
        width = self.width
        height = self.height
        across = (end[0] - start[0] + width // 2) % width - width // 2
        down = (end[1] - start[1] + height // 2) % height - height // 2
        return across, down

    def distance(self, start: Cell, end: Cell) -> int:
        """Return the count of king's moves between two cells."""
        across, down = self.offset(start, end)
        return max(abs(across), abs(down))

    def line(self, start: Cell, end: Cell) -> Iterator[Cell]:
        """Yield the cells on the way to the end, without the start: slanting first, and then straight."""
        cell = start
        while cell != end:
            across, down = self.offset(cell, end)
            cell = self.shifted(cell, (_sign(across), _sign(down)))
            yield cell

    def bit(self, cell: Cell) -> int:
        """Return the mask of one cell."""
        return 1 << (cell[1] * self.width + cell[0])

    def mask(self, cells: Iterable[Cell]) -> int:
        """Return the mask of these cells."""
        bits = bytearray(self.width * self.height // 8 + 1)
        for x, y in cells:
            byte, place = divmod(y * self.width + x, 8)
            bits[byte] |= 1 << place
        return int.from_bytes(bits, "little")

    def square(self, cell: Cell, radius: int) -> int:
        """Return the mask of the cells within this distance."""
        x, y = cell
        width = self.width
        side = min(2 * radius + 1, width)
        unwrapped_row = ((1 << side) - 1) << ((x - radius) % width)
        # The bits that stick out past the east edge come back at the west edge.
        row = (unwrapped_row | (unwrapped_row >> width)) & ((1 << width) - 1)
        mask = 0
        for row_number in range(y - radius, y + radius + 1):
            mask |= row << (row_number % self.height * width)
        return mask

    def cells_of(self, mask: int) -> Iterator[Cell]:
        """Yield the cells of a mask, row after row."""
        bits = f"{mask:b}"[::-1]
        place = bits.find("1")
        while place >= 0:
            yield place % self.width, place // self.width
            place = bits.find("1", place + 1)


def _sign(number: int) -> int:
    return max(-1, min(number, 1))
