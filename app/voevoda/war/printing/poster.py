"""Lays out the public map: on one page, or on many that are glued together."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.sheet import SMALLEST, Booklet, Paper, paint_cut_marks
from voevoda.painting.fonts import font, write
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.war.printing.figure import MapFigure, without_open_sea
from voevoda.war.text.content import Poster

_OVERLAP = 30  # printed on both neighbours, for the glue
_COUNTY = 115  # on a larger poster the lettering grows too
_TALLEST = 2  # a poster's rows, for each of its columns


def lay_out_poster(poster: Poster, paper: Paper, outlines_of: OutlinesOf) -> Booklet:
    outlines, body = outlines_of(poster.figure.view.board), paper.body
    legend = MapFigure(poster.figure, outlines, paper, body).legend(body.width())
    if poster.across == 1:
        room = body - QSizeF(0, legend.height + 8)
        is_wide = outlines.bounds.width() > 1.3 * outlines.bounds.height()
        drawing = MapFigure(poster.figure, outlines, paper, room.transposed() if is_wide else room)
        size = drawing.size.transposed() if is_wide else drawing.size

        def paint(painter: QPainter) -> None:
            legend.paint(painter, QPointF(0, size.height() + 8))
            painter.translate((body.width() - size.width()) / 2, size.height() * is_wide)
            painter.rotate(-90 * is_wide)
            drawing.paint(painter)

        return Booklet(poster.heading, paper, [paint])

    step = body - QSizeF(_OVERLAP, _OVERLAP + 24)
    room, shown = QSizeF(step.width(), step.height() * _TALLEST) * poster.across, without_open_sea(outlines).size()
    scale = min(room.width() / shown.width(), room.height() / shown.height())
    rows = shown.height() * scale / step.height()
    if rows > 1 and rows % 1 < 0.15:  # a mere strip is not worth a row of pages
        scale *= int(rows) / rows
    enlarged = max(1, scale * outlines.county_size / _COUNTY)
    drawing = MapFigure(poster.figure, outlines, paper, shown * (scale / enlarged))
    whole = drawing.size * enlarged
    across, down = (math.ceil(one - 1e-6) for one in (whole.width() / step.width(), whole.height() / step.height()))

    def paint_tile(row: int, column: int, painter: QPainter) -> None:
        place = _(
            "Row {row} of {rows}, column {column} of {columns}. "
            "Cut along the top and the left; glue over the spare strips.",
            row=row + 1,
            rows=down,
            column=column + 1,
            columns=across,
        )
        write(painter, 0, 2, place, font(SMALLEST), "black")
        painter.translate(0, 20)
        corner = QPointF(column * step.width(), row * step.height()) / enlarged
        painter.save()
        painter.scale(enlarged, enlarged)
        painter.translate(-corner)
        drawing.paint(painter, QRectF(corner, (step + QSizeF(_OVERLAP, _OVERLAP)) / enlarged) & drawing.scene.frame)
        painter.restore()
        paint_cut_marks(painter, step, 1, 1)

    def paint_key(painter: QPainter) -> None:
        painter.scale(2, 2)
        drawing.legend(body.width() / 2).paint(painter, QPointF(0, 4))

    tiles = [partial(paint_tile, row, column) for row in range(down) for column in range(across)]
    return Booklet(poster.heading, paper, [*tiles, paint_key], is_cut=True)
