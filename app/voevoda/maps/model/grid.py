"""What zones need to know of a map, besides its links: its corner touches, and whether it is a grid of squares."""

from functools import cached_property

from msgspec import Struct

Cell = tuple[int, int]  # from 0; a1 is at the bottom left

WRAPS = {"none": (False, False), "east-west": (True, False), "north-south": (False, True), "both": (True, True)}


def cell_name(cell: Cell) -> str:
    """After z come aa, ab."""
    letters, column = "", cell[0] + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return f"{letters}{cell[1] + 1}"


class Grid(Struct, frozen=True, dict=True):
    width: int
    height: int
    cells: dict[str, Cell]  # by code; any other cell is a hole
    walls: tuple[str, ...] = ()
    wraps: tuple[bool, bool] = (False, False)  # east to west, and north to south

    @cached_property
    def codes(self) -> dict[Cell, str]:
        return {cell: code for code, cell in self.cells.items()}

    def is_seam(self, one: str, other: str) -> bool:
        """Whether the two meet only round the edge."""
        (x1, y1), (x2, y2) = self.cells[one], self.cells[other]
        apart = abs(x1 - x2), abs(y1 - y2)
        return sum(apart) > 1 and apart in ((self.width - 1, 0), (0, self.height - 1))


class Lattice(Struct, frozen=True, omit_defaults=True):
    corners: tuple[tuple[str, str], ...] = ()  # a grid needs none
    grid: Grid | None = None
