"""A board on which a zone is tried out: a board file's, or the card editor's."""

from pathlib import Path
from typing import NamedTuple, Self

from voevoda.base.errors import RefusalError
from voevoda.base.files import read_text
from voevoda.base.language import _
from voevoda.maps.model.grid import Cell, Grid, cell_name
from voevoda.maps.model.text_board import read_diagram
from voevoda.war.rules.abilities.reach import on_grid
from voevoda.war.rules.model.zone import Zone

FREE, CENTRE, OWN, ENEMY, WALL, HOLE = MARKS = ".", "@", "o", "x", "#", "-"

_WIDEST_DIAGRAM = 4  # cells each way from the centre


class Sketch(NamedTuple):
    marks: dict[Cell, str]  # of every cell, with one centre
    wraps: tuple[bool, bool] = (False, False)

    @classmethod
    def empty(cls, side: int) -> Self:
        middle = (side - 1) // 2
        return cls({(x, y): FREE for x in range(side) for y in range(side)} | {(middle, middle): CENTRE})

    @classmethod
    def around(cls, zone: Zone) -> Self:
        """An empty one that shows the zone, or the start of a long one."""
        reach = _WIDEST_DIAGRAM if zone.range is None else zone.range * (2 if zone.shape == "knight" else 1)
        return cls.empty(2 * min(max(reach, 2), _WIDEST_DIAGRAM) + 1)

    @classmethod
    def read(cls, path: Path) -> Self:
        text = read_text(path)
        try:
            marks = read_diagram(text, "".join(MARKS))
        except RefusalError as refusal:
            raise RefusalError(f"{path}, {refusal}") from None
        centres = [cell_name(cell) for cell, mark in marks.items() if mark == CENTRE]
        if len(centres) != 1:
            found = ", ".join(centres[:8]) or _("none")
            raise RefusalError(_("{file}: a board needs one centre, @. Found: {found}.", file=path, found=found))
        return cls(marks)

    @property
    def size(self) -> Cell:
        right, top = max(self.marks)
        return right + 1, top + 1

    def cells_of(self, zone: Zone, *, touches_own: bool = False, applies_at_centre: bool = False) -> list[Cell]:
        """File by file."""
        cells = {cell_name(cell): cell for cell, mark in self.marks.items() if mark != HOLE}
        marked = {code: self.marks[cell] for code, cell in cells.items() if self.marks[cell] != FREE}
        grid = Grid(*self.size, cells, tuple(code for code, mark in marked.items() if mark == WALL), self.wraps)
        pieces = {code: mark == ENEMY or touches_own for code, mark in marked.items() if mark in (OWN, ENEMY)}
        centre = next(code for code, mark in marked.items() if mark == CENTRE)
        return sorted(cells[code] for code in on_grid(zone, grid, centre, pieces, applies_at_centre=applies_at_centre))
