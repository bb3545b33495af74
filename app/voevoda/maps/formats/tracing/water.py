"""Learns from the pins what colour the sea is, so that a coast holds where no line is drawn along it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from voevoda.maps.formats.tracing.arrays import Numbers
from voevoda.maps.formats.tracing.cells import Cells
from voevoda.maps.formats.tracing.ink import in_lab

_SAMPLE_REACH = 0.022  # of the picture's longer side, round a pin
_LIGHTNESS_WEIGHT = 0.35  # hills are shaded, and light falls unevenly
_CLEARLY_OTHER = 7  # in Lab
_FARTHEST_WATER = 13  # pins on plaques tell nothing of the land's colours
_MOST_LIKE_WATER = 0.25  # of the counties; with more, the colours say nothing
_WALL_OF_COAST = 0.8


class Shore(NamedTuple):
    """A picture's cells and rooms, with a wall wherever land meets water."""

    cells: Cells
    room_of_cell: Numbers
    is_water: Numbers | None  # by cell; None if land and sea look alike


def find_shore(places: Sequence[tuple[int, int]], are_seas: Numbers, cells: Cells, room_of_cell: Numbers) -> Shore:
    """Tell water from land by which pin's colour each cell's is nearest to. A place is a pin's row and column."""
    unknown = Shore(cells, room_of_cell, None)
    if are_seas.all() or not are_seas.any():
        return unknown
    colours = in_lab(cells.colours[None])[0] * np.array([_LIGHTNESS_WEIGHT, 1, 1], np.float32)
    samples = np.array([_colour_round(place, colours, cells, room_of_cell) for place in places])
    is_doubtful = ~are_seas & (_distances_to_nearest(samples, samples[are_seas]) < _CLEARLY_OTHER)
    if is_doubtful.sum() > _MOST_LIKE_WATER * (~are_seas).sum():
        return unknown
    from_water = _distances_to_nearest(colours, samples[are_seas])
    from_land = _distances_to_nearest(colours, samples[~are_seas & ~is_doubtful])
    is_water = (from_water < from_land.clip(max=_FARTHEST_WATER)) & (cells.clear_areas > 0)
    for place in np.array(places)[is_doubtful]:  # such as a county that is painted blue
        is_water[room_of_cell == room_of_cell[cells.labels[*place]]] = False
    for place, is_sea in zip(places, are_seas, strict=True):
        is_water[cells.labels[place]] = is_sea

    graph = cells.graph
    is_coast = is_water[graph.firsts] != is_water[graph.seconds]
    walls = np.maximum(graph.walls, _WALL_OF_COAST * graph.lengths * is_coast)
    is_open = ~is_coast & (room_of_cell[graph.firsts] == room_of_cell[graph.seconds])
    openings = coo_array((np.ones(is_open.sum()), (graph.firsts[is_open], graph.seconds[is_open])), (len(colours),) * 2)
    _count, rooms = connected_components(openings, directed=False)
    return Shore(cells._replace(graph=graph._replace(walls=walls)), rooms, is_water)


def _colour_round(place: tuple[int, int], colours: Numbers, cells: Cells, room_of_cell: Numbers) -> Numbers:
    """Return the usual colour near a pin, in its own room."""
    row, column = place
    reach = round(_SAMPLE_REACH * max(cells.labels.shape))
    near = cells.labels[max(row - reach, 0) : row + reach + 1 : 2, max(column - reach, 0) : column + reach + 1 : 2]
    own = near[(room_of_cell[near] == room_of_cell[cells.labels[place]]) & (cells.clear_areas[near] > 0)]
    colour: Numbers = np.median(colours[own if len(own) else near.ravel()], axis=0)
    return colour


def _distances_to_nearest(colours: Numbers, samples: Numbers) -> Numbers:
    distances: Numbers = np.asarray(KDTree(samples).query(colours)[0])
    return distances
