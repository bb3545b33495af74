"""The wrapping grid (R1.1, R1.2). A set of cells is an integer with a bit for each."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from voevoda.realm.rules.model.rules import LETTERS

Cell = tuple[int, int]  # y grows southwards

UNKNOWN = "?"
WAYS: dict[str, Cell] = {
    "n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0), "ne": (1, -1), "se": (1, 1), "sw": (-1, 1), "nw": (-1, -1),
}  # fmt: skip

_TERRAINS = {letter: key for key, letter in LETTERS.items()} | {UNKNOWN: "plains"}


class Deposit(Struct, frozen=True, array_like=True):
    at: Cell
    kind: str
    productivity: Fraction


class Planet(Struct, frozen=True, dict=True):
    """As it was made. What has changed since is in the world's plots."""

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
        return {one.at: one for one in self.deposits}

    @cached_property
    def _neighbours(self) -> dict[Cell, tuple[Cell, ...]]:
        return {}

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def terrain(self, cell: Cell) -> str:
        return _TERRAINS[self.rows[cell[1]][cell[0]]]

    def is_known(self, cell: Cell) -> bool:
        return self.rows[cell[1]][cell[0]] != UNKNOWN

    def shifted(self, cell: Cell, by: Cell) -> Cell:
        return (cell[0] + by[0]) % self.width, (cell[1] + by[1]) % self.height

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        if (found := self._neighbours.get(cell)) is None:
            found = self._neighbours[cell] = tuple(self.shifted(cell, way) for way in WAYS.values())
        return found

    def zone(self, cell: Cell) -> tuple[Cell, ...]:
        return (cell, *self.neighbours(cell))

    def around(self, cell: Cell, radius: int) -> list[Cell]:
        span = range(-radius, radius + 1)
        return list(dict.fromkeys(self.shifted(cell, (x, y)) for y in span for x in span))

    def offset(self, start: Cell, end: Cell) -> Cell:
        """The shorter way round."""
        width, height = self.width, self.height
        return (end[0] - start[0] + width // 2) % width - width // 2, (
            end[1] - start[1] + height // 2
        ) % height - height // 2

    def distance(self, start: Cell, end: Cell) -> int:
        across, down = self.offset(start, end)
        return max(abs(across), abs(down))

    def line(self, start: Cell, end: Cell) -> Iterator[Cell]:
        """The steps to it: slanting first, and then straight."""
        while start != end:
            across, down = self.offset(start, end)
            start = self.shifted(start, ((across > 0) - (across < 0), (down > 0) - (down < 0)))
            yield start

    def bit(self, cell: Cell) -> int:
        return 1 << cell[1] * self.width + cell[0]

    def mask(self, cells: Iterable[Cell]) -> int:
        bits = bytearray(self.width * self.height // 8 + 1)
        for x, y in cells:
            byte, place = divmod(y * self.width + x, 8)
            bits[byte] |= 1 << place
        return int.from_bytes(bits, "little")

    def square(self, cell: Cell, radius: int) -> int:
        width, (x, y) = self.width, cell
        row = (1 << min(2 * radius + 1, width)) - 1 << (x - radius) % width
        row, mask = (row | row >> width) & (1 << width) - 1, 0
        for down in range(y - radius, y + radius + 1):
            mask |= row << down % self.height * width
        return mask

    def cells_of(self, mask: int) -> Iterator[Cell]:
        bits, place = f"{mask:b}"[::-1], -1
        while (place := bits.find("1", place + 1)) >= 0:
            yield place % self.width, place // self.width
