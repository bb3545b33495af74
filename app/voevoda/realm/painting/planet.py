"""Paints a view of a planet and its rulers, for screen and paper alike."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from voevoda.painting.fonts import font, width_of, write, write_centred
from voevoda.painting.inks import Inks
from voevoda.realm.painting.grid import Patch, PlanetGrid
from voevoda.realm.painting.ground import GroundPainter
from voevoda.realm.painting.pieces import PiecesPainter
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View

_RULER_STEPS = (1, 2, 5, 10, 20, 50)  # in cells
_RULER_HEIGHT = 15
_OVERHANG = 1  # a number that reaches further into the rulers' corner is left out, or it would be cut in half
_ROOM_FOR_TWO_DIGITS = 18
_ROOM_FOR_THREE_DIGITS = 25


class PlanetPainter(PlanetGrid):
    """Paints a planet's two layers. The screen paints them apart, so as to keep the ground while the pieces move."""

    def __init__(self, view: View, inks: Inks, size: float, survey: Survey | None = None) -> None:
        super().__init__(view, inks, size, survey)
        self.ground = GroundPainter(view, inks, size, self.survey)
        self.pieces = PiecesPainter(view, inks, size, self.survey)

    def paint(self, painter: QPainter, patch: Patch) -> None:
        self.ground.paint(painter, patch)
        self.pieces.paint(painter, patch)


def paint_rulers(painter: QPainter, grid: PlanetGrid, patch: Patch, corner: QPointF, colour: str) -> None:
    """Write the columns' numbers above the corner, and the rows' numbers to the left of it."""
    planet = grid.view.planet
    size = grid.cell_size
    typeface = font(11)
    room = _ROOM_FOR_TWO_DIGITS if planet.width <= 100 else _ROOM_FOR_THREE_DIGITS
    step = next((step for step in _RULER_STEPS if step * size >= room), _RULER_STEPS[-1])
    for x in patch.columns:
        column = x % planet.width
        if column % step == 0 and (x + 0.5) * size - width_of(str(column), typeface) / 2 >= corner.x() - _OVERHANG:
            box = QRectF(x * size, corner.y() - _RULER_HEIGHT, size, _RULER_HEIGHT)
            write_centred(painter, box, str(column), typeface, colour)
    for y in patch.rows:
        row = y % planet.height
        if row % step == 0 and (y + 0.5) * size - typeface.pixelSize() / 2 >= corner.y() - _OVERHANG:
            left = corner.x() - 3 - width_of(str(row), typeface)
            write(painter, left, (y + 0.5) * size, str(row), typeface, colour)
