"""Grows a region from each pin: along lines and colours where there are any, and otherwise half way to the next pin."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from voevoda.maps.formats.tracing.arrays import Numbers, Pixels, nearest_label
from voevoda.maps.formats.tracing.cells import Cells, Graph
from voevoda.maps.formats.tracing.merging import NO_PIN, Merging, renumbered
from voevoda.maps.formats.tracing.plaques import spread_beyond_plaques
from voevoda.maps.formats.tracing.rooms import Rooms, room_round_the_edge

_NO_LINE = 0.28  # a border with less wall than this follows nothing in the picture
_COLOUR_WEIGHT = 0.008  # of each level by which two rooms' colours differ
_COAST = 0.2  # a room that could be either is likelier to be land than sea
_SAME_COLOUR = 14  # levels
_SMALLEST_LAKE = 400  # pixels


class Seed(NamedTuple):
    """A pin on the working picture."""

    row: int
    column: int
    is_sea: bool
    strokes: Sequence[Sequence[tuple[int, int]]]  # each of rows and columns


class Growth(NamedTuple):
    """What has grown from the pins."""

    labels: Pixels  # each pixel's pin, counted from 1; 0 is left out of the map
    is_own: Pixels  # whether it is in its pin's own room, and not only given to it for want of another pin
    guessed: list[tuple[int, int]]  # the pairs of land pins whose border follows no line
    lacks_sea: bool  # what surrounds the land has no pin


def grow_from(seeds: Sequence[Seed], cells: Cells, rooms: Rooms) -> Growth:
    """Return a region for each seed."""
    pin_of_cell = _pinned_cells(seeds, cells.labels, len(cells.graph.areas))
    pinned_cells = [int(cells.labels[seed.row, seed.column]) for seed in seeds]
    spread_beyond_plaques(pin_of_cell, pinned_cells, [seed.is_sea for seed in seeds], cells, rooms.room_of_cell)
    piece_of_cell = _pieces_to_begin_with(rooms.room_of_cell, pin_of_cell)
    graph = cells.graph.joined(piece_of_cell)
    pins = np.full(len(graph.areas), NO_PIN)
    np.maximum.at(pins, piece_of_cell, pin_of_cell)

    merging = Merging(graph, pins)
    merging.join_open_ground(cells.gap)
    own_pins = np.array(merging.pins)[merging.groups()][piece_of_cell]
    outside = _unpinned_surroundings(merging, merging.groups()[piece_of_cell], cells.labels, seeds)
    if outside is not None:
        merging.pins[outside] = len(seeds)
    _give_away_the_rest(merging, seeds, _colours_of(merging.groups()[piece_of_cell], cells))
    final_pins = np.array(merging.pins)[merging.groups()][piece_of_cell]

    pairs = _pairs_with_no_line(cells.graph.joined(final_pins), len(seeds))
    labels = np.where(final_pins < len(seeds), final_pins + 1, 0).astype(np.int32)[cells.labels]
    _share_out_open_ground(labels, seeds, pairs)
    guessed = [pair for pair in pairs if not seeds[pair[0]].is_sea or not seeds[pair[1]].is_sea]
    return Growth(labels, (own_pins != NO_PIN)[cells.labels], guessed, lacks_sea=outside is not None)


def _pinned_cells(seeds: Sequence[Seed], labels: Pixels, count: int) -> Numbers:
    """Return each cell's pin. A stroke takes the cells that it crosses, but never another pin's own."""
    pins = np.full(count, NO_PIN)
    for pin, seed in enumerate(seeds):
        for stroke in seed.strokes:
            pins[labels[_drawn(stroke, labels.shape) > 0]] = pin
    for pin, seed in enumerate(seeds):
        pins[labels[seed.row, seed.column]] = pin
    return pins


def _drawn(stroke: Sequence[tuple[int, int]], shape: tuple[int, ...]) -> Pixels:
    points = np.array(stroke, np.int32)[:, ::-1]
    return cv2.polylines(np.zeros(shape, np.uint8), [np.vstack([points, points[-1]])], isClosed=False, color=1)


def _pieces_to_begin_with(room_of_cell: Numbers, pin_of_cell: Numbers) -> Numbers:
    """Keep each room whole, unless several pins claim it. That is much quicker than to begin with every cell."""
    claims = np.unique(np.stack([room_of_cell, pin_of_cell])[:, pin_of_cell != NO_PIN], axis=1)
    is_contested = np.bincount(claims[0], minlength=room_of_cell.max() + 1) > 1
    return renumbered(np.where(is_contested[room_of_cell], -1 - np.arange(len(room_of_cell)), room_of_cell))


def _unpinned_surroundings(
    merging: Merging, group_of_cell: Numbers, labels: Pixels, seeds: Sequence[Seed]
) -> int | None:
    """Return the piece that surrounds the land, if no sea is pinned. It must not be shared among the counties."""
    if any(seed.is_sea for seed in seeds):
        return None
    outside = room_round_the_edge(group_of_cell[labels[[0, -1]]], group_of_cell[labels[:, [0, -1]]])
    return outside if outside is not None and merging.pins[outside] == NO_PIN else None


def _colours_of(group_of_cell: Numbers, cells: Cells) -> list[list[float]]:
    weights = np.bincount(group_of_cell, cells.clear_areas).clip(1)
    sums = [np.bincount(group_of_cell, channel * cells.clear_areas) for channel in cells.colours.T]
    colours: list[list[float]] = (np.stack(sums, axis=1) / weights[:, None]).tolist()
    return colours


def _give_away_the_rest(merging: Merging, seeds: Sequence[Seed], colours: list[list[float]]) -> None:
    """Join each room that has no pin to a neighbour: through the weakest wall, and to the likest colour."""
    left_out = len(seeds)
    seas = {left_out, *(pin for pin, seed in enumerate(seeds) if seed.is_sea)}
    pieces = merging.pieces()

    def difference(piece: int, other: int) -> float:
        return max(abs(one - another) for one, another in zip(colours[piece], colours[other], strict=True))

    # A pin may have a plaque and a county, and its colour is the county's.
    largest = {merging.pins[piece]: piece for piece in sorted(pieces, key=merging.areas.__getitem__)}
    largest.pop(NO_PIN, None)
    waters = [piece for pin, piece in largest.items() if pin in seas]
    lands = [piece for pin, piece in largest.items() if pin not in seas]
    for piece in pieces:
        if merging.pins[piece] != NO_PIN:
            colours[piece] = colours[largest[merging.pins[piece]]]
        elif waters and merging.borders[piece].keys().isdisjoint(waters):
            from_water = min(difference(piece, water) for water in waters)
            from_land = min((difference(piece, land) for land in lands), default=0)
            is_lake = from_water < _SAME_COLOUR < from_land - from_water
            if is_lake and merging.areas[piece] > _SMALLEST_LAKE:
                merging.pins[piece] = left_out

    def cost(piece: int, other: int, length: float, wall: float) -> float:
        # A short border is likelier to be an accident than a long one.
        shortness = 0.03 * min(merging.areas[piece], merging.areas[other]) ** 0.5 / length
        is_coast = merging.pins[piece] in seas or merging.pins[other] in seas
        return wall / length + _COLOUR_WEIGHT * difference(piece, other) + shortness + (_COAST if is_coast else 0)

    merging.join_while_possible(cost)


def _pairs_with_no_line(graph: Graph, pin_count: int) -> list[tuple[int, int]]:
    is_open = (graph.walls < _NO_LINE * graph.lengths) & (graph.seconds < pin_count)
    return list(zip(graph.firsts[is_open].tolist(), graph.seconds[is_open].tolist(), strict=True))


def _share_out_open_ground(labels: Pixels, seeds: Sequence[Seed], pairs: Sequence[tuple[int, int]]) -> None:
    """Give each pixel of the regions that no line parts to the nearest of their pins."""
    has_ground = np.bincount(labels.ravel(), minlength=len(seeds) + 1)[1:] > 0
    # A pin has no ground if a later one is in the very same cell.
    crowded = [(pin, int(labels[seed.row, seed.column]) - 1) for pin, seed in enumerate(seeds) if not has_ground[pin]]
    if not pairs and not crowded:
        return
    ends = np.array([*pairs, *crowded]).T
    _count, groups = connected_components(coo_array((np.ones(ends.shape[1]), ends), (len(seeds),) * 2), directed=False)
    for group in np.flatnonzero(np.bincount(groups) > 1):
        ground = np.concatenate([[False], groups == group])[labels]
        _give_to_nearest(labels, ground, {pin + 1: seeds[pin] for pin in np.flatnonzero(groups == group).tolist()})


def _give_to_nearest(labels: Pixels, ground: Pixels, seeds: dict[int, Seed]) -> None:
    left, top, width, height = cv2.boundingRect(ground.view(np.uint8))
    window = slice(top, top + height), slice(left, left + width)
    marks = np.zeros(labels.shape, np.int32)
    for label, seed in seeds.items():
        for stroke in seed.strokes:
            marks[_drawn(stroke, labels.shape) > 0] = label
    for label, seed in seeds.items():
        marks[seed.row, seed.column] = label
    nearest = nearest_label(marks[window])
    # The nearest pin may be beyond a peninsula. What it cannot reach goes to the pin next to that.
    is_ground = ground[window]
    reached = np.zeros_like(nearest)
    for label in seeds:
        count, parts = cv2.connectedComponents(((nearest == label) & is_ground).view(np.uint8), connectivity=4)
        has_mark = np.zeros(count, bool)
        has_mark[parts[marks[window] == label]] = True
        has_mark[0] = False
        reached[has_mark[np.asarray(parts, np.int32)]] = label
    if reached.any():
        labels[window][is_ground] = (reached if reached[is_ground].all() else nearest_label(reached))[is_ground]
