"""A planet's picture on screen, cut into tiles that are painted once and kept."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter, QPixmap

from voevoda.realm.painting.grid import Patch
from voevoda.realm.painting.ground import GroundPainter, ground_fingerprint
from voevoda.realm.painting.pieces import PiecesPainter, pieces_fingerprint
from voevoda.realm.painting.planet import PlanetPainter
from voevoda.realm.text.names import Names

_TILE_SIDE = 400  # in pixels, roughly
_MOST_TILES = 80


class _Span(NamedTuple):
    """A tile's extent along one axis."""

    shown_at: int  # the column or row at which it begins on screen, which may be past the planet's edges
    cells: range  # on the planet


class PlanetTiles:
    """Keeps each tile twice: bare, and with its pieces. So the ground is not painted again when a force moves."""

    def __init__(self) -> None:
        self._ground_fingerprint: object = None
        self._pieces_fingerprint: object = None
        self._grounds: dict[Patch, QPixmap] = {}
        self._finished: dict[Patch, QPixmap] = {}

    def clear(self) -> None:
        self._grounds = {}
        self._finished = {}

    def follow(self, names: Names | None) -> None:
        """Drop the tiles that would look different in this view."""
        ground = ground_fingerprint(names.view, names.survey) if names else None
        pieces = pieces_fingerprint(names.survey) if names else None
        if ground != self._ground_fingerprint:
            self._ground_fingerprint = ground
            self.clear()
        if pieces != self._pieces_fingerprint:
            self._pieces_fingerprint = pieces
            self._finished = {}

    def paint(self, painter: QPainter, planet_painter: PlanetPainter, in_sight: Patch, pixel_ratio: float) -> None:
        """Cover a patch with tiles."""
        planet = planet_painter.view.planet
        size = int(planet_painter.size)
        cells_a_tile = ceil(_TILE_SIDE / size)
        for rows in _spans(in_sight.rows, planet.height, cells_a_tile):
            for columns in _spans(in_sight.columns, planet.width, cells_a_tile):
                tile = self._tile(planet_painter, Patch(columns.cells, rows.cells), pixel_ratio)
                painter.drawPixmap(columns.shown_at * size, rows.shown_at * size, tile)

    def _tile(self, planet_painter: PlanetPainter, patch: Patch, pixel_ratio: float) -> QPixmap:
        if patch not in self._finished:
            if len(self._grounds) >= _MOST_TILES:
                self.clear()
            if patch not in self._grounds:
                self._grounds[patch] = _blank_tile(planet_painter, patch, pixel_ratio)
                _paint_layer(self._grounds[patch], planet_painter.ground, patch)
            self._finished[patch] = self._grounds[patch].copy()
            _paint_layer(self._finished[patch], planet_painter.pieces, patch)
        return self._finished[patch]


def _spans(in_sight: range, planet_length: int, cells_a_tile: int) -> Iterator[_Span]:
    """Yield the tiles that cover these columns or rows. The last tile before the planet's edge may be narrow."""
    place = in_sight.start
    while place < in_sight.stop:
        on_planet = place % planet_length
        into_tile = on_planet % cells_a_tile
        first = on_planet - into_tile
        span = _Span(place - into_tile, range(first, min(first + cells_a_tile, planet_length)))
        yield span
        place = span.shown_at + len(span.cells)


def _blank_tile(planet_painter: PlanetPainter, patch: Patch, pixel_ratio: float) -> QPixmap:
    size = planet_painter.size
    tile = QPixmap(ceil(len(patch.columns) * size * pixel_ratio), ceil(len(patch.rows) * size * pixel_ratio))
    tile.setDevicePixelRatio(pixel_ratio)
    tile.fill(QColor(planet_painter.inks.table))
    return tile


def _paint_layer(tile: QPixmap, layer: GroundPainter | PiecesPainter, patch: Patch) -> None:
    with QPainter(tile) as painter:
        painter.translate(-patch.columns.start * layer.size, -patch.rows.start * layer.size)
        layer.paint(painter, patch)
