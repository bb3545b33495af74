"""Lays out pages of equal cells that are to be cut apart."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.documents.model import Heading
from voevoda.documents.sheet import Booklet, Paper, paint_cut_marks

PaintCell = Callable[[QPainter, QRectF], None]

_TOP_MARGIN = 4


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
