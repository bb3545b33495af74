"""Lays out the public map: on one page, or on many that are glued together."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Painting, Paper, paint_cut_marks
from voevoda.painting.fonts import font, write
from voevoda.painting.inks import state_restored
from voevoda.painting.map.backdrop import look_of, with_surround
from voevoda.painting.map.framing import without_open_sea
from voevoda.painting.map.outlines import Outlines, OutlinesOf
from voevoda.war.printing.figure import MapFigure
from voevoda.war.text.content import Figure, Poster

_WIDE = 1.3  # a map that is this many times wider than tall turns its page
_LEGEND_GAP = 8

_OVERLAP = 30  # it is printed on both neighbours, for the glue
_INSTRUCTIONS_HEIGHT = 24
_LARGEST_COUNTY = 115  # on a larger poster the lettering grows too
_MOST_ROWS_PER_COLUMN = 2
_THINNEST_ROW = 0.15  # of a page: the map shrinks a little, since a mere strip is not worth a row of pages
_LEGEND_ENLARGEMENT = 2


def lay_out_poster(poster: Poster, paper: Paper, outlines_of: OutlinesOf) -> Booklet:
    """Lay the public map out on as many pages across as was asked for."""
    outlines = outlines_of(poster.figure.view.board)
    if poster.across == 1:
        is_turned = outlines.bounds.width() > _WIDE * outlines.bounds.height()
        page = _single_page(poster.figure, outlines, paper, paper.turned_body if is_turned else paper.body)
        return Booklet(poster.heading, paper, [page], is_turned=is_turned)
    return Booklet(poster.heading, paper, _TiledPoster(poster, outlines, paper).pages(), is_cut=True)


def _bounds_shown(outlines: Outlines, paper: Paper) -> QRectF:
    """Return what a poster takes in. An artist's picture keeps its open sea, its title and its frame."""
    return with_surround(outlines) if look_of(outlines, paper.inks) else without_open_sea(outlines)


def _single_page(figure: Figure, outlines: Outlines, paper: Paper, body: QSizeF) -> Painting:
    whole = _bounds_shown(outlines, paper)
    legend = MapFigure(figure, outlines, paper, body, whole=whole).legend(body.width())
    drawing = MapFigure(figure, outlines, paper, body - QSizeF(0, legend.height + _LEGEND_GAP), whole=whole)

    def paint(painter: QPainter) -> None:
        legend.paint(painter, QPointF(0, drawing.size.height() + _LEGEND_GAP))
        painter.translate((body.width() - drawing.size.width()) / 2, 0)
        drawing.paint(painter)

    return paint


class _TiledPoster:
    """One large map, cut into tiles of a page each."""

    def __init__(self, poster: Poster, outlines: Outlines, paper: Paper) -> None:
        self._paper = paper
        self._tile = paper.body - QSizeF(_OVERLAP, _OVERLAP + _INSTRUCTIONS_HEIGHT)
        bounds = _bounds_shown(outlines, paper)
        map_size = bounds.size()
        scale = self._scale_for(map_size, poster.across)
        self._enlargement = max(1, scale * outlines.county_size / _LARGEST_COUNTY)
        self._drawing = MapFigure(poster.figure, outlines, paper, map_size * (scale / self._enlargement), whole=bounds)
        whole = self._drawing.size * self._enlargement
        self._columns = _tiles_needed(whole.width(), self._tile.width())
        self._rows = _tiles_needed(whole.height(), self._tile.height())

    def _scale_for(self, map_size: QSizeF, across: int) -> float:
        space = QSizeF(self._tile.width(), self._tile.height() * _MOST_ROWS_PER_COLUMN) * across
        scale = min(space.width() / map_size.width(), space.height() / map_size.height())
        rows = map_size.height() * scale / self._tile.height()
        if rows > 1 and rows % 1 < _THINNEST_ROW:
            scale *= int(rows) / rows
        return scale

    def pages(self) -> list[Painting]:
        """Return the tiles, row by row, and then the legend."""
        tiles = [partial(self._paint_tile, row, column) for row in range(self._rows) for column in range(self._columns)]
        return [*tiles, self._paint_legend]

    def _paint_tile(self, row: int, column: int, painter: QPainter) -> None:
        instructions = _(
            "Row {row} of {rows}, column {column} of {columns}. "
            "Cut along the top and the left; glue over the spare strips.",
            row=row + 1,
            rows=self._rows,
            column=column + 1,
            columns=self._columns,
        )
        write(painter, 0, 2, instructions, font(SMALLEST_TYPE), "black")
        painter.translate(0, 20)
        corner = QPointF(column * self._tile.width(), row * self._tile.height()) / self._enlargement
        size = (self._tile + QSizeF(_OVERLAP, _OVERLAP)) / self._enlargement
        with state_restored(painter):
            painter.scale(self._enlargement, self._enlargement)
            painter.translate(-corner)
            self._drawing.paint(painter, QRectF(corner, size) & self._drawing.scene.frame)
        paint_cut_marks(painter, self._tile, columns=1, rows=1)

    def _paint_legend(self, painter: QPainter) -> None:
        painter.scale(_LEGEND_ENLARGEMENT, _LEGEND_ENLARGEMENT)
        legend = self._drawing.legend(self._paper.body.width() / _LEGEND_ENLARGEMENT)
        legend.paint(painter, QPointF(0, 4))


def _tiles_needed(length: float, tile: float) -> int:
    return math.ceil(length / tile - 1e-6)  # an exact fit must not gain a tile from rounding
