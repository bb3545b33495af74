"""A planet's picture on screen, cut into tiles that are painted in another thread and kept."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from voevoda.base import progress
from voevoda.realm.painting.grid import Patch
from voevoda.realm.painting.ground import GroundPainter, ground_fingerprint
from voevoda.realm.painting.pieces import PiecesPainter, pieces_fingerprint
from voevoda.realm.painting.planet import PlanetPainter
from voevoda.ui.tasks import AFTER_PAINTING_MS, Task

_TILE_SIDE = 400  # in pixels, roughly
_MOST_TILES = 80


class _Span(NamedTuple):
    """A tile's extent along one axis."""

    shown_at: int  # the column or row at which it begins on screen, which may be past the planet's edges
    cells: range  # on the planet


class _Layer(NamedTuple):
    fingerprint: object  # of the view that it was painted from
    image: QImage


class _Tile(NamedTuple):
    """The bare ground is kept too, so that it is not painted again when a force moves."""

    edition: int
    ground: _Layer
    with_pieces: _Layer


class PlanetTiles(QObject):
    """Draws the tiles that it has, and has the others painted. A tile that is out of date stands in for its successor.

    The painting thread only ever sets whole items of the dictionary that it was given. To be rid of what it may
    yet paint, the window's thread takes a new dictionary.
    """

    changed = Signal()  # more tiles are ready

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tiles: dict[Patch, _Tile] = {}
        self._edition = 0  # it goes up with each new view
        self._pixel_ratio = 1.0
        self._being_painted: set[Patch] = set()
        self._share_shown = 0.0
        self._task = Task(self)
        self._task.progressed.connect(self._show_progress)
        self._task.done.connect(lambda: self.changed.emit())

    @property
    def is_painting(self) -> bool:
        return self._task.is_busy

    def clear(self) -> None:
        """Drop every tile, so that none is seen again even as a stand-in."""
        self._task.abandon()
        self._tiles = {}

    def mark_out_of_date(self) -> None:
        """Have each tile checked against the next view, and painted again if it would look different."""
        self._task.abandon()
        self._edition += 1

    def paint(self, painter: QPainter, planet_painter: PlanetPainter, in_sight: Patch, pixel_ratio: float) -> None:
        """Cover as much of a patch as there are tiles for. `changed` follows if any was missing or out of date."""
        if pixel_ratio != self._pixel_ratio:
            self._pixel_ratio = pixel_ratio
            self.clear()
        planet = planet_painter.view.planet
        size = int(planet_painter.cell_size)
        cells_a_tile = ceil(_TILE_SIDE / size)
        shown: dict[Patch, _Tile | None] = {}
        for rows in _spans(in_sight.rows, planet.height, cells_a_tile):
            for columns in _spans(in_sight.columns, planet.width, cells_a_tile):
                patch = Patch(columns.cells, rows.cells)
                if tile := shown.setdefault(patch, self._tiles.get(patch)):
                    painter.drawImage(columns.shown_at * size, rows.shown_at * size, tile.with_pieces.image)
        if len(self._tiles) > _MOST_TILES + len(shown):
            self.clear()
            self._tiles = {patch: tile for patch, tile in shown.items() if tile}
        wanted = [patch for patch, tile in shown.items() if tile is None or tile.edition != self._edition]
        if wanted and not (self.is_painting and self._being_painted.issuperset(wanted)):
            self._being_painted = set(wanted)
            self._share_shown = 0.0
            self._task.start(
                partial(_paint_tiles, self._tiles, wanted, planet_painter, self._edition, pixel_ratio),
                AFTER_PAINTING_MS,
            )

    def _show_progress(self, share: float) -> None:
        if share != self._share_shown:
            self._share_shown = share
            self.changed.emit()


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


def _paint_tiles(
    tiles: dict[Patch, _Tile], patches: list[Patch], planet_painter: PlanetPainter, edition: int, pixel_ratio: float
) -> None:
    """Bring these tiles up to date, and paint only the layers that have changed. It is called in another thread."""
    ground_now = ground_fingerprint(planet_painter.view, planet_painter.survey)
    pieces_now = pieces_fingerprint(planet_painter.survey)
    for patch in progress.track(patches):
        old = tiles.get(patch)
        if old and old.ground.fingerprint == ground_now:
            ground = old.ground
        else:
            ground = _Layer(ground_now, _blank_image(planet_painter, patch, pixel_ratio))
            _paint_layer(ground.image, planet_painter.ground, patch)
        if old and old.ground is ground and old.with_pieces.fingerprint == pieces_now:
            with_pieces = old.with_pieces
        else:
            with_pieces = _Layer(pieces_now, ground.image.copy())
            _paint_layer(with_pieces.image, planet_painter.pieces, patch)
        tiles[patch] = _Tile(edition, ground, with_pieces)


def _blank_image(planet_painter: PlanetPainter, patch: Patch, pixel_ratio: float) -> QImage:
    width = ceil(len(patch.columns) * planet_painter.cell_size * pixel_ratio)
    height = ceil(len(patch.rows) * planet_painter.cell_size * pixel_ratio)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(QColor(planet_painter.inks.background))
    return image


def _paint_layer(image: QImage, layer: GroundPainter | PiecesPainter, patch: Patch) -> None:
    with QPainter(image) as painter:
        painter.translate(-patch.columns.start * layer.cell_size, -patch.rows.start * layer.cell_size)
        layer.paint(painter, patch)
