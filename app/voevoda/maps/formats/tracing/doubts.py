"""Says when the regions that were found with no help are probably not the map's."""

from collections.abc import Iterator

import numpy as np

from voevoda.base.language import _
from voevoda.maps.formats.tracing.arrays import Numbers
from voevoda.maps.formats.tracing.cells import Cells
from voevoda.maps.formats.tracing.rooms import Rooms, is_like_a_grid, share_of_one_size

FEWEST_REGIONS = 4
_MOST_REGIONS = 300
_WHOLE_GRID = 0.85  # of its cells are uncut, in a map of squares or hexagons; a pencil cuts up those of squared paper
_MOST_TINY_REGIONS = 0.22
_MOST_SCRAPS = 0.1  # of the picture's area
_LEAST_WALL = 0.8  # of a sound border
_MOST_WEAK_BORDERS = 0.2  # of all the borders' length
_MOST_LOOSE_INK = 0.6  # inside the regions, beside that on their borders
_MOST_LOOSE_INK_AMONG_TINY_REGIONS = 0.1
_LARGEST_COUNTY = 12  # times the middle one


def doubts_about(cells: Cells, rooms: Rooms, sea: int | None) -> Iterator[str]:
    """Yield the end of a sentence for each sign of failure."""
    graph = cells.graph.joined(rooms.region_of_cell)
    count = len(graph.areas)
    counties = np.delete(graph.areas, [] if sea is None else sea)
    loose_ink = _share_of_loose_ink(cells, rooms)
    if count < FEWEST_REGIONS:
        yield _("very few regions were found")
    elif count > _MOST_REGIONS or (is_like_a_grid(graph.areas) and share_of_one_size(counties) < _WHOLE_GRID):
        yield _("very many regions were found")
    elif np.sort(counties)[-2 if sea is None else -1] > _LARGEST_COUNTY * np.median(counties):
        yield _("some regions are far larger than the others, and may be several")
    elif _share_of_tiny(counties) > _MOST_TINY_REGIONS and loose_ink > _MOST_LOOSE_INK_AMONG_TINY_REGIONS:
        yield _("many regions are tiny")
    is_weak = graph.walls < _LEAST_WALL * graph.lengths
    if graph.lengths[is_weak].sum() > _MOST_WEAK_BORDERS * graph.lengths.sum():
        yield _("many borders follow no line")
    if rooms.scrap_share > _MOST_SCRAPS or loose_ink > _MOST_LOOSE_INK:
        yield _("the picture has much that is drawn and is no border")


def _share_of_loose_ink(cells: Cells, rooms: Rooms) -> float:
    """Return how long the lines inside the regions are, beside the borders between them."""
    graph = cells.graph
    on_ink = graph.walls > 0.95 * graph.lengths
    is_border = rooms.region_of_cell[graph.firsts] != rooms.region_of_cell[graph.seconds]
    return float(graph.lengths[on_ink & ~is_border].sum() / max(graph.lengths[is_border].sum(), 1))


def _share_of_tiny(areas: Numbers) -> float:
    ascending = np.sort(areas)
    middle = ascending[np.searchsorted(np.cumsum(ascending), ascending.sum() / 2)]
    return float(np.mean(areas < middle / 3.5))
