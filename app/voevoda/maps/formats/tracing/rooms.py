"""Finds a picture's regions with no help. A room is whatever its lines shut in, and most rooms are regions."""

from typing import NamedTuple

import numpy as np

from voevoda.maps.formats.tracing.arrays import Numbers
from voevoda.maps.formats.tracing.cells import Cells
from voevoda.maps.formats.tracing.merging import Merging, open_border_cost, renumbered

_SMALLEST_ISLAND = 0.00025  # of the picture's area
_SMALLEST_REGION = 1 / 25  # of a usual one
_LARGEST_PLAQUE = 0.16  # of the county round it
_LEAST_SEA_EDGE = 0.6  # of the picture's edge


class Rooms(NamedTuple):
    """A picture's cells, gathered."""

    room_of_cell: Numbers
    region_of_cell: Numbers  # with scraps and plaques given to their neighbours
    scrap_share: float  # how much of the picture those were


def find_rooms(cells: Cells) -> Rooms:
    """Return the rooms and the regions."""
    merging = Merging(cells.graph)
    merging.join_while_possible(open_border_cost)
    room_of_cell = renumbered(merging.groups())

    graph = cells.graph.joined(room_of_cell)
    sea = room_round_the_edge(room_of_cell[cells.labels[[0, -1]]], room_of_cell[cells.labels[:, [0, -1]]])
    rooms = Merging(graph)
    total = float(graph.areas.sum())
    least = max(_SMALLEST_ISLAND * total, _SMALLEST_REGION * usual_area(np.delete(graph.areas, [] if sea is None else sea)))
    clear_areas = np.bincount(room_of_cell, cells.clear_areas)
    scrap_area = 0.0
    for room in np.argsort(graph.areas).tolist():
        borders = rooms.borders[room]
        if not borders or room == sea:
            continue
        area = rooms.areas[room]
        host = max(borders, key=lambda other: 2 * borders[other][0] - borders[other][1])
        if len(borders) == 1 and host == sea:
            is_scrap = area < _SMALLEST_ISLAND * total
        elif len(borders) == 1:
            is_scrap = area < least or (area < _LARGEST_PLAQUE * rooms.areas[host] and len(rooms.borders[host]) > 2)
        else:
            is_sliver = clear_areas[room] < 0.2 * graph.areas[room] and area < 8 * least
            is_scrap = area < least or is_sliver
        if is_scrap:
            scrap_area += float(graph.areas[room])
            rooms.join(host, room)
    return Rooms(room_of_cell, renumbered(rooms.groups())[room_of_cell], scrap_area / total)


def room_round_the_edge(*edges: Numbers, share: float = _LEAST_SEA_EDGE) -> int | None:
    """Return the label that runs along most of these edges of a picture, if one does."""
    counts = np.bincount(np.concatenate([edge.ravel() for edge in edges]))
    return int(counts.argmax()) if counts.max() >= share * counts.sum() else None


def usual_area(areas: Numbers) -> float:
    """Return the area of a smallish region, however many scraps there are."""
    if not len(areas):
        return 0
    ascending = np.sort(areas)
    return float(ascending[np.searchsorted(np.cumsum(ascending), 0.25 * ascending.sum())])


def is_like_a_grid(areas: Numbers) -> bool:
    """Return whether very many rooms are of one size, as those of squared paper are."""
    if len(areas) < 60:
        return False
    usual = np.median(areas)
    return bool(np.mean(np.abs(areas - usual) < 0.2 * usual) > 0.45)
