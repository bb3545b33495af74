"""Where a planet's cells are in a picture. Cell 0,0 is at the origin, and the planet repeats all round it."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF

from voevoda.painting.inks import Inks
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.text.known_spans import known_spans

SMALLEST_DETAILED_CELL = 13  # in pixels: the smallest cell that has marks in it


class Patch(NamedTuple):
    """The cells to paint. They may run past the planet's edges."""

    columns: range
    rows: range


def known_patch(view: View) -> Patch:
    """Return the smallest patch that holds all that the view knows, with a cell to spare."""
    return Patch(*known_spans(view))


class PlanetGrid:
    """A view of a planet at one scale and in one set of inks. The painters of its layers are built on it."""

    def __init__(self, view: View, inks: Inks, size: float, survey: Survey | None = None) -> None:
        self.view = view
        self.inks = inks
        self.cell_size = size  # of a cell, in pixels
        self.survey = survey or Survey(view)
        self._planet = view.planet

    def box(self, x: int, y: int) -> QRectF:
        """Return the square of a cell, which may be past the planet's edges."""
        return QRectF(x * self.cell_size, y * self.cell_size, self.cell_size, self.cell_size)

    def repeats_of(self, cell: Cell, patch: Patch, margin: int = 0) -> Iterator[Cell]:
        """Yield each repeat of a cell that is in the patch, or within so many cells of it."""
        width = self._planet.width
        height = self._planet.height
        left = patch.columns.start - margin
        top = patch.rows.start - margin
        for y in range(top + (cell[1] - top) % height, patch.rows.stop + margin, height):
            for x in range(left + (cell[0] - left) % width, patch.columns.stop + margin, width):
                yield x, y

    def _is_near(self, cell: Cell, patch: Patch) -> bool:
        return next(self.repeats_of(cell, patch, margin=1), None) is not None

    def _colour_of(self, state: str) -> str:
        return "#000000" if self.inks.mono else self.view.world.states[state].colour
