"""Grows a region from each pin: along lines and colours where there are any, and otherwise half way to the next pin."""

import math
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
from voevoda.maps.formats.tracing.water import Shore, find_shore

_NO_LINE = 0.28  # a border with less wall than this follows nothing in the picture
_COLOUR_WEIGHT = 0.006  # of each level by which two rooms' colours differ
_COAST = 0.2  # a room that could be either is likelier to be land than sea
_SMALLEST_LAKE = 0.001  # of the picture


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
    places = [(seed.row, seed.column) for seed in seeds]
    are_seas = np.array([seed.is_sea for seed in seeds])
    shore = find_shore(places, are_seas, cells, rooms.room_of_cell)
    cells = shore.cells
    pin_of_cell = _pinned_cells(seeds, cells.labels, len(cells.graph.areas))
    spread_beyond_plaques(pin_of_cell, places, are_seas, shore)
    piece_of_cell = _pieces_to_begin_with(shore.room_of_cell, pin_of_cell)
    graph = cells.graph.joined(piece_of_cell)
    pins = np.full(len(graph.areas), NO_PIN)
    np.maximum.at(pins, piece_of_cell, pin_of_cell)

    merging = Merging(graph, pins)
    merging.join_open_ground(cells.gap)
    group_of_cell = merging.groups()[piece_of_cell]
    own_pins = np.array(merging.pins)[group_of_cell]
    outside = _unpinned_surroundings(merging, group_of_cell, cells.labels, seeds)
    if outside is not None:
        merging.pins[outside] = len(seeds)
    _give_away_the_rest(merging, are_seas, group_of_cell, shore)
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


def _give_away_the_rest(merging: Merging, are_seas: Numbers, group_of_cell: Numbers, shore: Shore) -> None:
    """Join each room that has no pin to a neighbour: through the weakest wall, and to the likest colour."""
    left_out = len(are_seas)
    seas = {left_out, *np.flatnonzero(are_seas).tolist()}
    colours = _colours_of(group_of_cell, shore.cells)
    # A pin may have a plaque and a county, and its colour is the county's.
    largest = {merging.pins[piece]: piece for piece in sorted(merging.pieces(), key=merging.areas.__getitem__)}
    for piece in merging.pieces():
        if merging.pins[piece] != NO_PIN:
            colours[piece] = colours[largest[merging.pins[piece]]]

    def cost(piece: int, other: int, length: float, wall: float) -> float:
        difference = math.dist(colours[piece], colours[other])
        # A short border is likelier to be an accident than a long one.
        shortness = 0.03 * math.sqrt(min(merging.areas[piece], merging.areas[other])) / length
        is_coast = merging.pins[piece] in seas or merging.pins[other] in seas
        return wall / length + _COLOUR_WEIGHT * difference + shortness + (_COAST if is_coast else 0)

    if shore.is_water is not None:
        is_water = np.zeros(len(merging.areas), bool)
        is_water[group_of_cell] = shore.is_water
        merging.join_while_possible(
            lambda *border: cost(*border) if is_water[border[0]] == is_water[border[1]] else None
        )
        _leave_out_lakes(merging, is_water, left_out)
    merging.join_while_possible(cost)


def _leave_out_lakes(merging: Merging, is_water: Numbers, left_out: int) -> None:
    """Keep the water that no sea reaches from the counties round it, or they would be neighbours across it."""
    least_area = _SMALLEST_LAKE * sum(merging.areas[piece] for piece in merging.pieces())
    for piece in merging.pieces():
        if is_water[piece] and merging.pins[piece] == NO_PIN and merging.areas[piece] > least_area:
            merging.pins[piece] = left_out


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
