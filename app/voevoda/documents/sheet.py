"""A sheet of paper, and the heading that every page has. Lengths are in 96ths of an inch."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageSize, QPainter

from voevoda.base.factions import Faction
from voevoda.base.language import _, current_language, using_language
from voevoda.documents.model import Heading
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import MONO, PAPER, Inks, pen, state_restored
from voevoda.painting.symbols import decode_picture, paint_shield

Painting = Callable[[QPainter], None]

DOTS_PER_INCH = 96
SMALLEST_TYPE = 11  # no type is smaller than this, which is 8¼ points

_MARGIN = 42
_HEADING_HEIGHT = 46
# Down from the top of the heading.
_TITLE_MIDDLE = 8
_SUBTITLE_MIDDLE = 27
_HEADING_RULE = 38


class Paper(NamedTuple):
    """The size of the sheets, and whether they are printed in black and white."""

    size: str = "a4"  # or "letter"
    mono: bool = False

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(QPageSize.PageSizeId.Letter if self.size == "letter" else QPageSize.PageSizeId.A4)

    @property
    def page(self) -> QSizeF:
        """The size of the whole sheet."""
        return self.page_size.size(QPageSize.Unit.Inch) * DOTS_PER_INCH

    @property
    def body(self) -> QSizeF:
        """The size of what is inside the margins and below the heading."""
        return self.page - QSizeF(2 * _MARGIN, 2 * _MARGIN + _HEADING_HEIGHT)

    @property
    def turned_body(self) -> QSizeF:
        """The size of the body on a page that is read with its long side at the top."""
        return self.page.transposed() - (self.page - self.body)

    @property
    def inks(self) -> Inks:
        return MONO if self.mono else PAPER

    def recoloured(self, faction: Faction) -> Faction:
        """Return a faction in the colour that it has on this paper."""
        return replace(faction, colour="#000000") if self.mono else faction


class SheetSide(NamedTuple):
    page: int  # counted from 0
    is_blank_back: bool


class Booklet:
    """Pages that belong together, under one heading. Each is painted with the corner of its body at the origin."""

    def __init__(
        self,
        heading: Heading,
        paper: Paper,
        pages: Sequence[Painting],
        *,
        is_cut: bool = False,
        is_turned: bool = False,
    ) -> None:
        self.heading = heading
        self.paper = paper
        self._pages = pages
        self._is_cut = is_cut  # whether its pages are to be cut up
        self._is_turned = is_turned  # whether its pages, heading and all, are read with the long side at the top
        self._language = current_language()

    def sides(self, *, duplex: bool) -> list[SheetSide]:
        """Return the sides to print, in order.

        In duplex, what is to be cut up has blank backs, and so has an odd last page, so that no sheet has two readers.
        """
        count = len(self._pages)
        sides = []
        for page in range(count):
            sides.append(SheetSide(page, is_blank_back=False))
            is_odd_last = page == count - 1 and count % 2 == 1
            if duplex and (self._is_cut or is_odd_last):
                sides.append(SheetSide(page, is_blank_back=True))
        return sides

    def paint(self, painter: QPainter, page: int, back: bool = False) -> None:
        """Paint a page with its heading, or its blank back, which has only the heading."""
        with state_restored(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_turned:
                painter.translate(0, self.paper.page.height())
                painter.rotate(-90)
            painter.translate(_MARGIN, _MARGIN)
            with using_language(self._language):
                number = _("page {page} of {pages}", page=page + 1, pages=len(self._pages))
                if back:
                    self._paint_heading(painter, _("{page}, blank back", page=number))
                else:
                    self._paint_heading(painter, number)
                    painter.translate(0, _HEADING_HEIGHT)
                    self._pages[page](painter)

    def _paint_heading(self, painter: QPainter, page_number: str) -> None:
        heading = self.heading
        left = self._paint_emblem(painter)
        right = (self.paper.turned_body if self._is_turned else self.paper.body).width()

        title_font = font(19, bold=True)
        mark_font = font(13, bold=True)
        mark_width = width_of(heading.mark, mark_font) + 16 if heading.mark else 0
        title = elided(heading.whose, title_font, right - left - mark_width - 8)
        write(painter, left, _TITLE_MIDDLE, title, title_font, "black")

        small_font = font(12)
        number_width = width_of(page_number, small_font)
        subtitle = elided(heading.subtitle, small_font, right - left - number_width - 20)
        write(painter, left, _SUBTITLE_MIDDLE, subtitle, small_font, "black")
        write(painter, right - number_width, _SUBTITLE_MIDDLE, page_number, small_font, "black")

        if heading.mark:
            plate = QRectF(right - mark_width, -2, mark_width, 20)
            painter.fillRect(plate, Qt.GlobalColor.black)
            write_centred(painter, plate, heading.mark, mark_font, "white")
        painter.setPen(pen("black", 1))
        painter.drawLine(QPointF(0, _HEADING_RULE), QPointF(right, _HEADING_RULE))

    def _paint_emblem(self, painter: QPainter) -> float:
        """Paint the reader's picture or shield, if there is one, and return where the text may begin."""
        picture = decode_picture(self.heading.picture)
        if not picture.isNull():
            painter.drawImage(QRectF(0, 0, 33, 33), picture)
            return 40
        if self.heading.faction:
            paint_shield(painter, QRectF(0, 0, 29, 33), self.paper.recoloured(self.heading.faction))
            return 38
        return 0


def paint_cut_marks(painter: QPainter, cell: QSizeF, columns: int, rows: int) -> None:
    """Paint a cross at each corner of a grid's cells, and a dotted line for the scissors between the crosses."""
    xs = [column * cell.width() for column in range(columns + 1)]
    ys = [row * cell.height() for row in range(rows + 1)]
    painter.setPen(pen("black", 0.5, dashes=(0.1, 9)))
    for x in xs:
        painter.drawLine(QPointF(x, 0), QPointF(x, ys[-1]))
    for y in ys:
        painter.drawLine(QPointF(0, y), QPointF(xs[-1], y))
    painter.setPen(pen("black", 0.6))
    for x, y in product(xs, ys):
        corner = QPointF(x, y)
        for arm in (QPointF(5, 0), QPointF(0, 5)):
            painter.drawLine(corner - arm, corner + arm)
