"""Lets a pin out of the little room that it is in. A master pins a county by its name, and that may be on a plaque."""

from collections.abc import Sequence

import numpy as np

from voevoda.maps.formats.tracing.arrays import Numbers
from voevoda.maps.formats.tracing.cells import Graph
from voevoda.maps.formats.tracing.merging import NO_PIN
from voevoda.maps.formats.tracing.rooms import room_round_the_edge
from voevoda.maps.formats.tracing.water import Shore

_LARGEST_PLAQUE = 0.3  # of a county's fair share of the land
_LEAST_CONTACT = 0.12  # of a plaque's outline, with its county
_LARGEST_SEA = 0.88  # of the picture; a larger room round its edge is a map with no borders drawn
_MOST_STEPS = 5  # a plaque's lettering may cut it into several rooms


def spread_beyond_plaques(
    pin_of_cell: Numbers, places: Sequence[tuple[int, int]], are_seas: Numbers, shore: Shore
) -> None:
    """Give each pin that is in a very small room the cells round that room.

    A small room inside one that has a pin of its own is no plaque, but an island or a city.
    """
    cells, room_of_cell, is_water = shore
    areas = np.bincount(room_of_cell, cells.graph.areas)
    own_rooms = room_of_cell[[cells.labels[place] for place in places]]
    is_sea = np.zeros(len(areas), bool)
    is_sea[own_rooms[are_seas]] = True
    if is_water is not None:
        is_sea[room_of_cell[is_water]] = True
    outside = room_round_the_edge(room_of_cell[cells.labels[[0, -1]]], room_of_cell[cells.labels[:, [0, -1]]])
    if outside is not None and areas[outside] < _LARGEST_SEA * areas.sum():
        is_sea[outside] = True
    fair_share = areas[~is_sea].sum() / max(1, int((~are_seas).sum()))

    is_taken = is_sea.copy()
    is_taken[own_rooms] = True
    plaques = {pin: [room] for pin, room in enumerate(own_rooms.tolist()) if not is_sea[room]}
    for _step in range(_MOST_STEPS):
        plaques = {pin: rooms for pin, rooms in plaques.items() if areas[rooms].sum() < _LARGEST_PLAQUE * fair_share}
        offers = []
        for pin, rooms in plaques.items():
            beside, lengths = _cells_round(np.isin(room_of_cell, rooms), cells.graph)
            contacts = np.bincount(room_of_cell[beside], lengths, minlength=len(areas)) * ~is_taken
            host = int(contacts.argmax())
            if contacts[host] > _LEAST_CONTACT * lengths.sum():
                offers.append((-contacts[host] / lengths.sum(), pin, host, beside[room_of_cell[beside] == host]))
        # A room goes to the plaque that is most surely in it, unless it is large enough for several counties.
        is_hosting = np.zeros(len(areas), bool)
        for _sureness, pin, host, beside in sorted(offers, key=lambda offer: offer[:2]):
            if not is_hosting[host]:
                pin_of_cell[beside[pin_of_cell[beside] == NO_PIN]] = pin
                plaques[pin].append(host)
                is_hosting[host] = areas[host] < 1.8 * fair_share
        is_taken |= is_hosting


def _cells_round(is_inside: Numbers, graph: Graph) -> tuple[Numbers, Numbers]:
    """Return the cell beyond each border of some cells, and that border's length."""
    is_outline = is_inside[graph.firsts] != is_inside[graph.seconds]
    beyond = np.where(is_inside[graph.firsts], graph.seconds, graph.firsts)
    return beyond[is_outline], graph.lengths[is_outline]
