"""Finds a picture's regions with no help. A room is whatever its lines shut in, and most rooms are regions."""

from typing import NamedTuple

import numpy as np

from voevoda.maps.formats.tracing.arrays import Numbers
from voevoda.maps.formats.tracing.cells import Cells
from voevoda.maps.formats.tracing.merging import Merging, renumbered

_SMALLEST_ISLAND = 0.00025  # of the picture's area
_SMALLEST_REGION = 1 / 25  # of a usual one
_LARGEST_PART = 1 / 3  # of a usual region
_LARGEST_PLAQUE = 0.3  # of the county round it
_LEAST_ENCLOSURE = 0.75  # of a plaque's outline
_LEAST_WALL_OF_SMALL_ROOM = 0.85
_MOST_WALL_OF_STRAIT = 0.72
_WIDEST_MARGIN = 0.16  # of the picture
_LEAST_SEA_EDGE = 0.6  # of the picture's edge


class Rooms(NamedTuple):
    """A picture's cells, gathered."""

    room_of_cell: Numbers
    region_of_cell: Numbers  # with scraps and plaques given to their neighbours
    scrap_share: float  # how much of the picture those were


class _Sizes(NamedTuple):
    total: float  # the picture's area
    usual: float  # a county's


def find_rooms(cells: Cells) -> Rooms:
    """Return the rooms and the regions."""
    merging = Merging(cells.graph)
    merging.join_open_ground(cells.gap)
    room_of_cell = _with_one_margin(renumbered(merging.groups()), cells)

    graph = cells.graph.joined(room_of_cell)
    sea = room_round_the_edge(room_of_cell[cells.labels[[0, -1]]], room_of_cell[cells.labels[:, [0, -1]]])
    rooms = Merging(graph)
    total = float(graph.areas.sum())
    usual = usual_area(np.delete(graph.areas, [] if sea is None else sea))
    clear_shares = np.bincount(room_of_cell, cells.clear_areas) / graph.areas
    # An exercise book has a margin ruled down one side.
    widest = _WIDEST_MARGIN * total
    for side in (cells.labels[0], cells.labels[-1], cells.labels[:, 0], cells.labels[:, -1]):
        strip = room_round_the_edge(room_of_cell[side], share=0.95)
        if (
            sea is not None
            and strip is not None
            and list(rooms.borders[strip]) == [sea]
            and graph.areas[strip] < widest
        ):
            rooms.join(sea, strip)
    scrap_area = 0.0
    for room in np.argsort(graph.areas).tolist():
        if rooms.borders[room] and room != sea:
            host = _host_of(room, rooms, sea, _Sizes(total, usual), is_mostly_ink=clear_shares[room] < 0.2)
            if host is not None:
                scrap_area += float(graph.areas[room])
                rooms.join(host, room)
    return Rooms(room_of_cell, renumbered(rooms.groups())[room_of_cell], scrap_area / total)


def _with_one_margin(room_of_cell: Numbers, cells: Cells) -> Numbers:
    """Join the pieces of a narrow sea. Where a coast comes near the picture's edge, that looks like a gap in a line."""
    edges = room_of_cell[cells.labels[[0, -1]]], room_of_cell[cells.labels[:, [0, -1]]]
    at_the_edge = {*edges[0].ravel().tolist(), *edges[1].ravel().tolist()}
    merging = Merging(cells.graph.joined(room_of_cell))

    def cost(room: int, other: int, length: float, wall: float) -> float | None:
        return wall / length if {room, other} <= at_the_edge and wall < _MOST_WALL_OF_STRAIT * length else None

    merging.join_while_possible(cost)
    groups = merging.groups()
    goes_all_round = room_round_the_edge(groups[edges[0]], groups[edges[1]], share=0.97) is not None
    return renumbered(groups)[room_of_cell] if goes_all_round else room_of_cell


def _host_of(room: int, rooms: Merging, sea: int | None, sizes: _Sizes, *, is_mostly_ink: bool) -> int | None:
    """Return the room that another is only a part of, if there is one."""
    borders = rooms.borders[room]
    area = rooms.areas[room]
    is_small = area < _LARGEST_PART * sizes.usual
    # A peninsula hangs on its county by a neck that no line crosses.
    most_open = min(borders, key=lambda other: (borders[other][1] + 1) / (borders[other][0] + 1))
    length, wall = borders[most_open]
    if is_small and wall + 1 < _LEAST_WALL_OF_SMALL_ROOM * length and (most_open != sea or length**2 < area):
        return most_open

    on_land = [other for other in borders if other != sea]
    if not on_land:
        return sea if area < _SMALLEST_ISLAND * sizes.total else None
    host = max(on_land, key=lambda other: borders[other][0])
    outline = sum(length for length, _wall in borders.values())
    is_scrap = area < max(_SMALLEST_ISLAND * sizes.total, _SMALLEST_REGION * sizes.usual)
    is_enclosed = borders[host][0] > _LEAST_ENCLOSURE * outline
    is_plaque = is_enclosed and area < _LARGEST_PLAQUE * rooms.areas[host]
    return host if is_scrap or is_plaque or (is_small and is_mostly_ink) else None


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
    return len(areas) >= 60 and share_of_one_size(areas) > 0.45


def share_of_one_size(areas: Numbers) -> float:
    """Return how many of these areas are close to the middle one."""
    usual = np.median(areas)
    return float(np.mean(np.abs(areas - usual) < 0.2 * usual))
