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
MM = DOTS_PER_INCH / 25.4
SMALLEST_TYPE = 11  # no type is smaller than this, which is 8¼ points

_MARGIN = 42
_HEADING_HEIGHT = 46
# Down from the top of the heading.
_TITLE_MIDDLE = 8
_SUBTITLE_MIDDLE = 27
_HEADING_RULE = 38
_SHEET_NUMBER_MIDDLE = 32  # up from the foot of the page

# In millimetres.
_ROLL_WIDTHS = {"roll58": (58, 48), "roll80": (80, 72)}  # of the paper, and of what the printer can ink
_LONGEST_ON_A_ROLL = 1000  # drivers have a longest page, so a longer paper goes on in another piece


class Paper(NamedTuple):
    """The size of the sheets or of the roll, and whether they are printed in black and white. A roll always is."""

    size: str = "a4"  # or "letter", "roll58" or "roll80"
    mono: bool = False

    @property
    def is_roll(self) -> bool:
        return self.size in _ROLL_WIDTHS

    @property
    def page_size(self) -> QPageSize:
        if self.is_roll:
            return exact_page_size(self.page)
        return QPageSize(QPageSize.PageSizeId.Letter if self.size == "letter" else QPageSize.PageSizeId.A4)

    @property
    def page(self) -> QSizeF:
        """The size of the whole sheet, or of a roll's longest page."""
        if self.is_roll:
            return QSizeF(_ROLL_WIDTHS[self.size][0], _LONGEST_ON_A_ROLL) * MM
        return self.page_size.size(QPageSize.Unit.Inch) * DOTS_PER_INCH

    @property
    def body(self) -> QSizeF:
        """The size of what is inside the margins and below the heading."""
        if self.is_roll:
            return QSizeF(_ROLL_WIDTHS[self.size][1], _LONGEST_ON_A_ROLL - 10) * MM
        return self.page - QSizeF(2 * _MARGIN, 2 * _MARGIN + _HEADING_HEIGHT)

    @property
    def turned_body(self) -> QSizeF:
        """The size of the body on a page that is read with its long side at the top."""
        return self.page.transposed() - (self.page - self.body)

    @property
    def inks(self) -> Inks:
        return MONO if self.mono or self.is_roll else PAPER

    def recoloured(self, faction: Faction) -> Faction:
        """Return a faction in the colour that it has on this paper."""
        return replace(faction, colour="#000000") if self.mono or self.is_roll else faction


def exact_page_size(size: QSizeF) -> QPageSize:
    """Return a page of just this size, and not the standard one that is nearest."""
    return QPageSize(size / MM, QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch)


class SheetNumber(NamedTuple):
    """A sheet's place in its job."""

    number: int
    total: int

    def __str__(self) -> str:
        return _("sheet {number} of {total}", number=self.number, total=self.total)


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
            if duplex and not self.paper.is_roll and (self._is_cut or is_odd_last):
                sides.append(SheetSide(page, is_blank_back=True))
        return sides

    def size_of(self, page: int) -> QSizeF:
        """Return the size of a whole page."""
        return self.paper.page

    def paint(self, painter: QPainter, page: int, back: bool = False, sheet: SheetNumber | None = None) -> None:
        """Paint a page with its heading, or its blank back, which has only the heading."""
        with state_restored(painter), using_language(self._language):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_side(painter, page, back, sheet)

    def _page_number(self, page: int) -> str:
        return _("page {page} of {pages}", page=page + 1, pages=len(self._pages))

    def _paint_side(self, painter: QPainter, page: int, back: bool, sheet: SheetNumber | None) -> None:
        with state_restored(painter):
            self._paint_page(painter, page, back)
        if sheet:
            small = font(SMALLEST_TYPE)
            left = self.paper.page.width() - _MARGIN - width_of(str(sheet), small)
            write(painter, left, self.paper.page.height() - _SHEET_NUMBER_MIDDLE, str(sheet), small, "black")

    def _paint_page(self, painter: QPainter, page: int, back: bool) -> None:
        if self._is_turned:
            painter.translate(0, self.paper.page.height())
            painter.rotate(-90)
        painter.translate(_MARGIN, _MARGIN)
        if back:
            self._paint_heading(painter, _("{page}, blank back", page=self._page_number(page)))
        else:
            self._paint_heading(painter, self._page_number(page))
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
