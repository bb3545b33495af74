"""A small board on which a zone is tried out: one read from a file, the card editor's, or a printed card's diagram."""

from pathlib import Path
from typing import NamedTuple, Self

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.reading import read_text
from voevoda.maps.model.grid import Cell, Grid, cell_name
from voevoda.maps.model.text_board import read_diagram
from voevoda.war.rules.abilities.reach import zone_on_grid
from voevoda.war.rules.model.zones import Zone

# What may stand on a cell, as a board file marks it.
FREE = "."
CENTRE = "@"
OWN = "o"
ENEMY = "x"
WALL = "#"
HOLE = "-"
_MARKS = FREE + CENTRE + OWN + ENEMY + WALL + HOLE

# How far a card's diagram goes each way from the centre, in cells.
_SMALLEST_RADIUS = 2
_LARGEST_RADIUS = 4

_MOST_CENTRES_LISTED = 8  # in the refusal of a board that has too many


class Sketch(NamedTuple):
    """A grid with a zone's centre on it, and perhaps pieces, walls and holes."""

    marks: dict[Cell, str]  # for every cell; exactly one is the centre
    wraps: tuple[bool, bool] = (False, False)  # east to west, and north to south

    @classmethod
    def empty(cls, side: int) -> Self:
        """Make a square board with nothing on it but the centre, in the middle."""
        marks = {(x, y): FREE for x in range(side) for y in range(side)}
        middle = (side - 1) // 2
        marks[middle, middle] = CENTRE
        return cls(marks)

    @classmethod
    def large_enough_for(cls, zone: Zone) -> Self:
        """Make an empty board that is large enough to show the zone, or the start of a long one."""
        if zone.range is None:
            reach = _LARGEST_RADIUS
        elif zone.shape == "knight":
            reach = 2 * zone.range
        else:
            reach = zone.range
        radius = min(max(reach, _SMALLEST_RADIUS), _LARGEST_RADIUS)
        return cls.empty(2 * radius + 1)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a board file, or raise `RefusalError`."""
        text = read_text(path)
        try:
            marks = read_diagram(text, _MARKS)
        except RefusalError as refusal:
            raise RefusalError(f"{path}, {refusal}") from None
        centres = [cell_name(cell) for cell, mark in marks.items() if mark == CENTRE]
        if len(centres) != 1:
            listed = ", ".join(centres[:_MOST_CENTRES_LISTED]) or _("none")
            raise RefusalError(_("{file}: a board needs one centre, @. Found: {found}.", file=path, found=listed))
        return cls(marks)

    @property
    def size(self) -> Cell:
        """The width and the height, in cells."""
        right, top = max(self.marks)
        return right + 1, top + 1

    def cells_of(self, zone: Zone, *, touches_own: bool = False, applies_at_centre: bool = False) -> list[Cell]:
        """Return the cells of the zone, column by column."""
        cells = {cell_name(cell): cell for cell, mark in self.marks.items() if mark != HOLE}
        marks = {code: self.marks[cell] for code, cell in cells.items() if self.marks[cell] != FREE}
        walls = tuple(code for code, mark in marks.items() if mark == WALL)
        pieces = {code: mark == ENEMY or touches_own for code, mark in marks.items() if mark in (OWN, ENEMY)}
        centre = next(code for code, mark in marks.items() if mark == CENTRE)
        width, height = self.size
        grid = Grid(width, height, cells, walls, self.wraps)
        codes = zone_on_grid(zone, grid, centre, pieces, applies_at_centre=applies_at_centre)
        return sorted(cells[code] for code in codes)
