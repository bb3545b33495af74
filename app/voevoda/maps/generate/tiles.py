"""Makes the sectors of a grid of squares or of hexagons."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.maps.generate.noise import random_heights

_WIDTH_TO_HEIGHT = 1.3


class Tile(NamedTuple):
    """A shape that fills the plane. Its measures are whole numbers, so that neighbours meet exactly."""

    corners: tuple[tuple[int, int], ...]
    column_width: int
    row_height: int
    odd_row_shift: int


SQUARE = Tile(((0, 0), (100, 0), (100, -100), (0, -100)), column_width=100, row_height=100, odd_row_shift=0)
HEXAGON = Tile(
    ((0, 62), (54, 31), (54, -31), (0, -62), (-54, -31), (-54, 31)), column_width=108, row_height=93, odd_row_shift=54
)


def make_tiles(tile: Tile, count: int, columns: int, dice: np.random.Generator) -> list[BaseGeometry]:
    """Return so many tiles of a hilly grid, the highest first. With 0 columns, their number is chosen here."""
    columns = columns or _choose_columns(count)
    places = []
    for index in range(count):
        row, column = divmod(index, columns)
        shift = tile.odd_row_shift if row % 2 else 0
        places.append((column * tile.column_width + shift, -row * tile.row_height))
    shapes = [shapely.Polygon([(x + across, y + up) for across, up in tile.corners]) for x, y in places]
    heights = random_heights(np.array(places, dtype=float), dice)
    return [shapes[index] for index in np.argsort(-heights, kind="stable").tolist()]


def _choose_columns(count: int) -> int:
    """Return a number of columns that suits a page, and that leaves no row short if one near it does so."""
    ideal = (count * _WIDTH_TO_HEIGHT) ** 0.5
    near_ideal = range(round(0.75 * ideal), round(1.35 * ideal) + 1)
    exact = [columns for columns in near_ideal if columns and count % columns == 0]
    return min(exact, key=lambda columns: abs(columns - ideal), default=round(ideal))
