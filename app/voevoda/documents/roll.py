"""Pages for a receipt printer. Each is as long as it needs to be, and the printer cuts it off."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.documents.model import Heading
from voevoda.documents.sheet import MM, Booklet, Painting, Paper, SheetNumber

_END_MARGIN = 3 * MM  # above and below the ink


class Piece(NamedTuple):
    """What one page of a roll holds. It is painted with the corner of the printable part at the origin."""

    paint: Painting
    height: float


def printable_corner(paper: Paper) -> QPointF:
    """Return where the ink may begin on a page of a roll."""
    return QPointF((paper.page.width() - paper.body.width()) / 2, _END_MARGIN)


class Roll(Booklet):
    """Pieces of a roll. Each is handed over as it is, so none has a heading or a number beside its own."""

    def __init__(self, heading: Heading, paper: Paper, pieces: Sequence[Piece]) -> None:
        super().__init__(heading, paper, [piece.paint for piece in pieces])
        self._heights = [piece.height for piece in pieces]

    def size_of(self, page: int) -> QSizeF:
        width = self.paper.page.width()
        # A driver would take a page that is wider than long for a landscape one, and turn it.
        length = max(self._heights[page] + 2 * _END_MARGIN, width + MM)
        return QSizeF(width, math.ceil(length / MM) * MM)

    def _paint_side(self, painter: QPainter, page: int, back: bool, sheet: SheetNumber | None) -> None:
        painter.translate(printable_corner(self.paper))
        self._pages[page](painter)
