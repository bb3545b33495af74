"""Lays out what is to be cut apart: on sheets that are cut a stack at once, or on a roll that the printer cuts."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.cut_sheets import CutSheet, CutSheets, cut_area
from voevoda.documents.job import sides_of
from voevoda.documents.model import Heading
from voevoda.documents.roll import Piece, Roll, printable_corner
from voevoda.documents.sheet import MM, Booklet, Paper, paint_cut_marks
from voevoda.painting.inks import state_restored

PaintCell = Callable[[QPainter, QRectF], None]

CARDS_ACROSS = 2
CARDS_DOWN = 4

_CARD_HEIGHT_ON_A_ROLL = 69 * MM
_TOP_MARGIN = 4


class Cutout(NamedTuple):
    """A card or a slip, which is one card wide. On sheets, a whole number of its height should fill a column."""

    paint: PaintCell  # it is given the rectangle along which it is cut
    height: float
    label: object = None  # it is handed back with the cutout's place


class _Placed(NamedTuple):
    cutout: Cutout
    place: QRectF  # from the corner of the page


class _CutoutSheets(CutSheets):
    """Sheets that know where their cutouts are."""

    placed: Sequence[Sequence[_Placed]]  # page by page


class _CutoutRoll(Roll):
    """A roll that knows where its cutouts are."""

    placed: Sequence[Sequence[_Placed]]  # page by page


def card_size(paper: Paper) -> QSizeF:
    """Return the size of a usual card. On a roll only the width binds."""
    if paper.is_roll:
        return QSizeF(paper.body.width(), _CARD_HEIGHT_ON_A_ROLL)
    area = cut_area(paper)
    return QSizeF(area.width() / CARDS_ACROSS, area.height() / CARDS_DOWN)


def lay_out_cutouts(
    heading: Heading, paper: Paper, cutouts: Sequence[Cutout], *, columns: int = CARDS_ACROSS
) -> Booklet:
    """Lay out cutouts that are in the order in which they are handed out.

    Those of one height make a stack of sheets. The first place of every sheet is filled before the second, so the
    piles that a cut through the stack leaves are in order once they are laid on one another.
    """
    if paper.is_roll:
        return _on_a_roll(heading, paper, cutouts)
    by_height: dict[float, list[Cutout]] = defaultdict(list)
    for cutout in cutouts:
        by_height[round(cutout.height, 2)].append(cutout)
    stacks = [_stack_of(by_height[height], cut_area(paper), columns) for height in sorted(by_height)] or [[[]]]
    sheets = [
        CutSheet(partial(_paint_sheet, placed, columns), _advice(number, len(stacks), page, len(stack)))
        for number, stack in enumerate(stacks, 1)
        for page, placed in enumerate(stack, 1)
    ]
    booklet = _CutoutSheets(heading, paper, sheets)
    booklet.placed = [placed for stack in stacks for placed in stack]
    return booklet


def places_of(booklets: Sequence[Booklet], *, duplex: bool) -> Iterator[tuple[int, QRectF, object]]:
    """Yield each labelled cutout's page in the job, counted from 1, its place on that page, and its label."""
    for number, side in enumerate(sides_of(booklets, duplex=duplex), 1):
        if isinstance(side.booklet, _CutoutSheets | _CutoutRoll) and not side.is_back:
            for cutout, place in side.booklet.placed[side.page]:
                if cutout.label is not None:
                    yield number, QRectF(place), cutout.label


def _on_a_roll(heading: Heading, paper: Paper, cutouts: Sequence[Cutout]) -> Booklet:
    cells = [_Placed(cutout, QRectF(0, 0, paper.body.width(), cutout.height)) for cutout in cutouts]
    booklet = _CutoutRoll(heading, paper, [Piece(partial(_paint_placed, cell), cell.cutout.height) for cell in cells])
    booklet.placed = [[_Placed(cutout, place.translated(printable_corner(paper)))] for cutout, place in cells]
    return booklet


def _stack_of(cutouts: Sequence[Cutout], area: QRectF, columns: int) -> list[list[_Placed]]:
    """Return the sheets for cutouts of one height."""
    size = QSizeF(area.width() / columns, cutouts[0].height)
    rows = max(1, int((area.height() + 1) // size.height()))  # an exact fit must not lose a row to rounding
    sheets: list[list[_Placed]] = [[] for _sheet in range(math.ceil(len(cutouts) / (columns * rows)))]
    for number, cutout in enumerate(cutouts):
        pile, sheet = divmod(number, len(sheets))
        row, column = divmod(pile, columns)
        corner = area.topLeft() + QPointF(column * size.width(), row * size.height())
        sheets[sheet].append(_Placed(cutout, QRectF(corner, size)))
    return sheets


def _advice(stack: int, stacks: int, page: int, pages: int) -> str:
    place = _("page {page} of {pages}", page=page, pages=pages)
    if stacks > 1:
        place = _("Stack {stack} of {stacks}", stack=stack, stacks=stacks) + f", {place}"
    if pages == 1:
        how = _("Cut this margin off too. Gather the pieces row by row, left to right.")
    else:
        how = _("Cut the stack at once, and this margin off. Gather the piles row by row, each under the last.")
    return f"{place[:1].upper()}{place[1:]}. {how}"


def _paint_sheet(placed: Sequence[_Placed], columns: int, painter: QPainter) -> None:
    if not placed:
        return
    first = placed[0].place
    with state_restored(painter):
        painter.translate(first.topLeft())
        paint_cut_marks(painter, first.size(), columns, rows=math.ceil(len(placed) / columns))
    for cell in placed:
        _paint_placed(cell, painter)


def _paint_placed(placed: _Placed, painter: QPainter) -> None:
    with state_restored(painter):
        placed.cutout.paint(painter, QRectF(placed.place))


def lay_out_cells(heading: Heading, paper: Paper, cells: Sequence[PaintCell], *, columns: int, rows: int) -> Booklet:
    """Fill as many pages as the cells need, and at least one."""
    size = QSizeF(paper.body.width() / columns, (paper.body.height() - _TOP_MARGIN) / rows)

    def paint_page(page_cells: Sequence[PaintCell], painter: QPainter) -> None:
        painter.translate(0, _TOP_MARGIN)
        paint_cut_marks(painter, size, columns, rows=math.ceil(len(page_cells) / columns))
        for number, paint_cell in enumerate(page_cells):
            row, column = divmod(number, columns)
            paint_cell(painter, QRectF(QPointF(column * size.width(), row * size.height()), size))

    per_page = columns * rows
    starts = range(0, max(len(cells), 1), per_page)
    pages = [partial(paint_page, cells[start : start + per_page]) for start in starts]
    return Booklet(heading, paper, pages, is_cut=True)
