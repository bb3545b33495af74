"""A state's map as it stands in its report."""

from html import escape

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.painting.inks import Inks
from voevoda.realm.painting.grid import known_patch
from voevoda.realm.painting.planet import PlanetPainter, paint_rulers
from voevoda.realm.rules.model.view import View
from voevoda.realm.text.names import Names

_RULERS = QPointF(24, 16)  # the room that they take, at the left and at the top
_LARGEST_CELL = 34


class PlanetFigure:
    """The part of the planet that a state knows, fitted to the room that it is given, with rulers along two sides."""

    def __init__(self, view: View, inks: Inks, room: QSizeF, smallest_cell: float = 0) -> None:
        """The figure is larger than the room if it would not fit with cells of the smallest size."""
        self._view = view
        self._inks = inks
        self._patch = known_patch(view)
        columns = self._patch.columns
        rows = self._patch.rows
        side = max(_fitting_cell_side(len(columns), len(rows), room), smallest_cell)
        self._planet_painter = PlanetPainter(view, inks, side)
        self._planet_painter.pieces.frame = self._patch
        self._frame = QRectF(columns.start * side, rows.start * side, len(columns) * side, len(rows) * side)
        self._offset = _RULERS - self._frame.topLeft()  # from the planet's coordinates to the figure's
        self.size = self._frame.size() + QSizeF(_RULERS.x() + 1, _RULERS.y() + 1)

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self._offset)
        paint_rulers(painter, self._planet_painter, self._patch, self._frame.topLeft(), self._inks.faint_text)
        painter.setClipRect(self._frame)
        self._planet_painter.paint(painter, self._patch)
        painter.restore()

    def tooltips_svg(self) -> str:
        """Return SVG to lay over the figure, which describes the known cell that is under the mouse."""
        names = Names(self._view)
        planet = self._view.planet
        squares = []
        for at in filter(planet.is_known, planet.cells()):
            tooltip = escape(names.describe_cell(at))
            for place in self._planet_painter.repeats_of(at, self._patch):
                box = self._planet_painter.box(*place).translated(self._offset)
                geometry = f'x="{box.x():g}" y="{box.y():g}" width="{box.width():g}" height="{box.width():g}"'
                squares.append(f"<rect {geometry}><title>{tooltip}</title></rect>")
        return f'<g class="cells" fill="transparent">{"".join(squares)}</g>'


def _fitting_cell_side(column_count: int, row_count: int, room: QSizeF) -> float:
    """Return the largest side of a cell that fits the room. It is a whole number, unless it is less than 1."""
    side = min((room.width() - _RULERS.x()) / column_count, (room.height() - _RULERS.y()) / row_count, _LARGEST_CELL)
    return int(side) or side
