"""Makes the counties of a continent with islands.

The page is covered with small random cells. The highest of them are land, and are gathered into counties, whose
straight borders are then bent.
"""

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import Delaunay
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.maps.generate.noise import Noise, random_heights
from voevoda.maps.model.cells import CellGraph
from voevoda.maps.model.geometry import COUNTY_SIZE
from voevoda.maps.model.shapes import Points, join_pieces, polygons_of, rounded, warped

_LAND_SHARE = 0.52  # of all the cells
_WIDTH_TO_HEIGHT = 1.2
_MOST_COUNTIES_WITH_FINE_BORDERS = 1000
_BEND_STRENGTH = 0.04  # as a share of a bend's wavelength

# These are measured in cells.
_JITTER = 0.36
_WATER_MARGIN = 1.6  # along the page's edges
_BEND_WAVELENGTHS = (2.6, 0.9)


def make_continent(counties: int, dice: np.random.Generator, *, with_islands: bool) -> list[BaseGeometry]:
    """Return the shapes of so many counties."""
    cells_per_county = cells_in_a_county(counties)
    cell_size = COUNTY_SIZE / cells_per_county**0.5
    places = _scatter(round(counties * cells_per_county / _LAND_SHARE), dice) * cell_size
    cell_shapes = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(places), ordered=True))
    progress.report(0.15)

    cells = CellGraph(list(cell_shapes), _neighbouring_cells(places))
    margin = _WATER_MARGIN * cell_size
    is_inner = ((places > places.min(axis=0) + margin) & (places < places.max(axis=0) - margin)).all(axis=1)
    heights = np.where(is_inner, random_heights(places, dice), -np.inf)
    highest = set(np.argsort(-heights, kind="stable")[: counties * cells_per_county].tolist())
    land, *islands = cells.pieces(sorted(_with_lakes_filled(highest, cells, is_inner)))
    if with_islands:
        for island in islands:
            if len(island) > cells_per_county / 2:
                land += island
    progress.report(0.3)

    shapes = [join_pieces([cell_shapes[cell] for cell in group]) for group in cells.divide(land, counties)]
    progress.report(0.5)
    if counties <= _MOST_COUNTIES_WITH_FINE_BORDERS:
        shapes = [with_edges_halved(shape) for shape in shapes]
    return _with_winding_borders([with_edges_halved(shape) for shape in shapes], cell_size, dice)


def cells_in_a_county(counties: int) -> int:
    """Return 24 as a rule. A large map has fewer, for speed, and a tiny one more, so that it has a coast at all."""
    return max(7, min(24, 12_000 // counties), 300 // counties)


def _scatter(count: int, dice: np.random.Generator) -> Points:
    """Return about so many points, about 1 apart: rows that are staggered like bricks, and then shaken."""
    columns = round((count * _WIDTH_TO_HEIGHT) ** 0.5)
    rows = count // columns + 1
    places = np.array([(column + row % 2 / 2, row) for row in range(rows) for column in range(columns)])
    return np.asarray(places + dice.uniform(-_JITTER, _JITTER, places.shape))


def _neighbouring_cells(places: Points) -> list[tuple[int, int]]:
    """Return the pairs of Voronoi cells that touch, which are the edges of the Delaunay triangulation."""
    pairs = set()
    for triangle in Delaunay(places).simplices.tolist():
        low, middle, high = sorted(triangle)
        pairs |= {(low, middle), (middle, high), (low, high)}
    return sorted(pairs)


def _with_lakes_filled(land: set[int], cells: CellGraph, is_inner: NDArray[np.bool_]) -> set[int]:
    """Return the land together with all water that does not reach the page's edge."""
    filled = set(land)
    for water in cells.pieces([cell for cell in range(len(is_inner)) if cell not in land]):
        if is_inner[water].all():
            filled.update(water)
    return filled


def with_edges_halved(shape: BaseGeometry) -> BaseGeometry:
    """Put a point in the middle of each edge. Unlike with `segmentize`, it is the same from either side."""

    def halved(ring: BaseGeometry) -> Points:
        points = shapely.get_coordinates(ring)
        middles = (points[:-1] + points[1:]) / 2
        return np.stack([points[:-1], middles], axis=1).reshape(-1, 2)

    polygons = [
        shapely.Polygon(halved(polygon.exterior), [halved(hole) for hole in polygon.interiors])
        for polygon in polygons_of(shape)
    ]
    return shapely.MultiPolygon(polygons)


def _with_winding_borders(
    shapes: list[BaseGeometry], cell_size: float, dice: np.random.Generator
) -> list[BaseGeometry]:
    """Shift every point by noise. The shift depends only on the place, so neighbours still share their points."""
    bends = []
    for wavelength in _BEND_WAVELENGTHS:
        x_noise = Noise(dice, wavelength * cell_size)
        y_noise = Noise(dice, wavelength * cell_size)
        bends.append((x_noise, y_noise, wavelength))

    def bend(points: Points) -> Points:
        for x_noise, y_noise, wavelength in bends:
            shifts = np.stack([x_noise.at(points), y_noise.at(points)], axis=1)
            points = points + shifts * _BEND_STRENGTH * wavelength * cell_size
        return points

    return warped(shapes, bend) or rounded(shapes)
