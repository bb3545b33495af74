"""Sheets that are cut into equal pieces, a whole stack at once. They have narrow margins and a slim heading."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.model import Heading
from voevoda.documents.sheet import MM, SMALLEST_TYPE, Booklet, Painting, Paper, SheetNumber
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.symbols import paint_shield

_BARE_EDGE = 6 * MM  # printers put no ink this near the edge
_TOP_MARGIN = 14.5 * MM
_BOTTOM_MARGIN = 6.5 * MM
_WIDTH = 192 * MM
_TITLE_MIDDLE = _BARE_EDGE + 7.5
_ADVICE_MIDDLE = _BARE_EDGE + 20.5
_GAP = 8


class CutSheet(NamedTuple):
    """One sheet of a stack. It is painted with the corner of the page at the origin."""

    paint: Painting
    advice: str  # which stack it is in, and how that is cut


def cut_area(paper: Paper) -> QRectF:
    """Return the part of a sheet that is cut into pieces."""
    page = paper.page
    corner = QPointF((page.width() - _WIDTH) / 2, _TOP_MARGIN)
    return QRectF(corner, QSizeF(_WIDTH, page.height() - _TOP_MARGIN - _BOTTOM_MARGIN))


class CutSheets(Booklet):
    """Stacks of sheets to be cut. Their heading and numbers are in the top margin, which is cut off."""

    def __init__(self, heading: Heading, paper: Paper, sheets: Sequence[CutSheet]) -> None:
        super().__init__(heading, paper, [sheet.paint for sheet in sheets], is_cut=True)
        self._advice = [sheet.advice for sheet in sheets]

    def _paint_side(self, painter: QPainter, page: int, back: bool, sheet: SheetNumber | None) -> None:
        area = cut_area(self.paper)
        self._paint_title(painter, area, str(sheet or ""))
        advice = _("{page}, blank back", page=self._page_number(page)) if back else self._advice[page]
        small = font(SMALLEST_TYPE)
        write(painter, area.left(), _ADVICE_MIDDLE, elided(advice, small, area.width()), small, "black")
        if not back:
            whole = QRectF(QPointF(), self.paper.page)
            painter.setClipRect(whole.adjusted(0, 0, 0, -_BARE_EDGE - 1))  # the lowest crosses would reach further
            self._pages[page](painter)

    def _paint_title(self, painter: QPainter, area: QRectF, number: str) -> None:
        heading = self.heading
        small = font(SMALLEST_TYPE)
        bold = font(12, bold=True)
        right = area.right() - width_of(number, bold)
        left = area.left()
        if heading.faction:
            paint_shield(painter, QRectF(left, _TITLE_MIDDLE - 6.5, 11, 13), self.paper.recoloured(heading.faction))
            left += 16
        mark_width = width_of(heading.mark, bold) + _GAP if heading.mark else 0
        plate = QRectF(right - mark_width - (_GAP if number else 0), _TITLE_MIDDLE - 7, mark_width, 14)
        whose = elided(heading.whose, bold, (plate.left() - left) / 2)
        write(painter, left, _TITLE_MIDDLE, whose, bold, "black")
        left += width_of(whose, bold) + _GAP
        subtitle = elided(heading.subtitle, small, plate.left() - left - _GAP)
        write(painter, left, _TITLE_MIDDLE, subtitle, small, "black")
        if heading.mark:
            painter.fillRect(plate, Qt.GlobalColor.black)
            write_centred(painter, plate, heading.mark, bold, "white")
        write(painter, right, _TITLE_MIDDLE, number, bold, "black")
