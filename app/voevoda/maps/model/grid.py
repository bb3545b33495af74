"""What zones need to know of a map, besides its links: its corner touches, and whether it is a grid of squares."""

from functools import cached_property
from string import ascii_lowercase

from msgspec import Struct

Cell = tuple[int, int]  # a column and a row, from 0; a1 is at the bottom left

# For each word that a user may write: whether east meets west, and whether north meets south.
WRAPS = {"none": (False, False), "east-west": (True, False), "north-south": (False, True), "both": (True, True)}


def cell_name(cell: Cell) -> str:
    """Return a cell's name as on a chessboard, such as "c4". After column z come aa and ab."""
    column, row = cell
    letters = ""
    remaining = column + 1
    while remaining:
        remaining, letter = divmod(remaining - 1, len(ascii_lowercase))
        letters = ascii_lowercase[letter] + letters
    return f"{letters}{row + 1}"


class Grid(Struct, frozen=True, dict=True):
    """The rows and columns of a map whose sectors are squares."""

    width: int
    height: int
    cells: dict[str, Cell]  # by code; any other cell is a hole
    walls: tuple[str, ...] = ()  # the sectors that barriers shut off on every side
    wraps: tuple[bool, bool] = (False, False)  # east to west, and north to south

    @cached_property
    def codes(self) -> dict[Cell, str]:
        """The code of the sector in each cell."""
        return {cell: code for code, cell in self.cells.items()}

    def is_seam(self, first: str, second: str) -> bool:
        """Return whether two sectors meet only round the edge of the grid."""
        x1, y1 = self.cells[first]
        x2, y2 = self.cells[second]
        apart = abs(x1 - x2), abs(y1 - y2)
        return sum(apart) > 1 and apart in ((self.width - 1, 0), (0, self.height - 1))


class Lattice(Struct, frozen=True, omit_defaults=True):
    """How sectors lie beside each other where no link shows it."""

    corners: tuple[tuple[str, str], ...] = ()  # the pairs that touch only at a corner; a grid needs none
    grid: Grid | None = None
