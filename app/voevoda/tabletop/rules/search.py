"""Looks through the chains with turns in steps of 15°: for the shortest charge (T9), and for where a unit can go.

Each marker may take 13 turns, so there are millions of chains of six markers. Both searches grow all their chains
together, one marker at a time, in numpy arrays, and drop as many as they can before the next.

The search for a charge tries one marker, then two, and so on, so the first charge that it finds is a shortest. It
drops the chains that `ChargeBound` proves cannot reach the target with the markers that are left, and judges the
few that remain exactly. The search for places needs only a sample, so it keeps one chain for each cell of a grid.
"""

import numpy as np
import shapely

from voevoda.base import progress
from voevoda.tabletop.rules.chains import Chains
from voevoda.tabletop.rules.charge_bound import ChargeBound
from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.shapes import Poses, pose_of
from voevoda.tabletop.rules.table import Move, Table

LONGEST_EXACT_SEARCH = 6  # markers; of longer chains that end alike, only one is followed

# Such long chains are thinned on a coarser and coarser grid, until few enough are left.
_MOST_CHAINS_FOLLOWED = 1500
_FINEST_CELLS_TO_A_UD = 64
_CELL_GROWTH = 1.5

_MOST_CHAINS_UNSIFTED = 3000  # for more, the bound's finer sieve saves more than it costs

# Chains are judged in growing batches, because a charge is usually among the first few.
_FIRST_BATCH = 64
_BATCH_GROWTH = 4
_LARGEST_BATCH = 20_000

# The places in reach are a quarter of a UD apart, or for a fast unit a twentieth of its march.
_MOST_PLACES_TO_A_UD = 4
_MOST_PLACES_TO_A_MARCH = 20


def charges_in_reach(table: Table, unit: str, target: str | None) -> list[Move]:
    """Return the shortest charge at the target, or with no target at each enemy in reach. The shortest comes first."""
    mover = table.units[unit]
    enemies = [key for key, other in table.units.items() if other.side != mover.side and target in (None, key)]
    charges = []
    for number, enemy in enumerate(enemies):
        progress.report(number / len(enemies))
        if enemy in table.foes_of(unit):
            continue
        if charge := shortest_charge(Ground(table, unit, enemy), unit, mover.speed):
            charges.append(charge)
    return sorted(charges, key=lambda charge: len(charge.turns))


def shortest_charge(ground: Ground, unit: str, most_markers: int) -> Move | None:
    """Return a shortest charge at the ground's target, or None if there is none of at most so many markers.

    Among the shortest it is one from the front if there is any, and the straightest.
    """
    is_already_in_contact = ground.find_contact(pose_of(ground.unit), straight_length=0).touches[0]
    if is_already_in_contact:
        return Move(unit, charge=ground.target)
    if not most_markers or ground.table.foes_of(unit) or _is_out_of_reach(ground, most_markers):
        return None
    bound = ChargeBound(ground, most_markers)
    for length in range(1, most_markers + 1):
        chains = _promising_chains(ground, bound, length)
        if charge := _first_charge(ground, chains.straightest_first(), unit):
            return charge
    return None


def _is_out_of_reach(ground: Ground, most_markers: int) -> bool:
    """Return whether the target is beyond any chain, even with the whole re-formed unit added to it."""
    base = ground.base
    longest_chain = (most_markers + 1) * (base.front + base.depth)
    reach = longest_chain + (ground.unit.width + 1) * base.front + ground.unit_depth
    outlines = shapely.polygons(np.array(ground.target_outlines))
    return bool(shapely.distance(shapely.Point(*ground.unit.at), outlines).min() > reach)


def _promising_chains(ground: Ground, bound: ChargeBound, length: int) -> Chains:
    """Return the chains of this length that the bound allows. All their markers but the last are known to be legal.

    The last markers are by far the most numerous, so they are judged later, and only if they end in contact.
    """
    chains = Chains.empty(ground)
    for markers_left in range(length, 0, -1):
        if chains.length:
            if length > LONGEST_EXACT_SEARCH:
                chains = _thin_out(ground, chains)
            chains = chains.selected(ground.may_lie(chains.ends))
        chains = chains.extended(ground)
        chains = chains.selected(bound.allows(chains.ends, markers_left))
    if chains.size > _MOST_CHAINS_UNSIFTED:
        chains = chains.selected(bound.may_end(chains.fronts(ground)))
    return chains


def _thin_out(ground: Ground, chains: Chains) -> Chains:
    """Keep the straightest of the chains that end alike, until few enough are left to follow."""
    cell_size = ground.base.front / _FINEST_CELLS_TO_A_UD
    while chains.size > _MOST_CHAINS_FOLLOWED:
        chains = chains.straightest_first().thinned(ground, cell_size)
        cell_size *= _CELL_GROWTH
    return chains


def _first_charge(ground: Ground, chains: Chains, unit: str) -> Move | None:
    """Return the first chain that touches the target, leaves the unit room to stand, and has a legal last marker."""
    start = 0
    batch_size = _FIRST_BATCH
    while start < chains.size:
        batch = chains.selected(slice(start, start + batch_size))
        # A longer straight stretch need not count: the chain without its last markers has been tried already.
        touches, fronts = ground.find_contact(batch.fronts(ground), straight_length=ground.base.front)
        has_room = ground.may_stand(fronts.selected(touches))
        batch = batch.selected(np.flatnonzero(touches)[has_room])
        legal = np.flatnonzero(ground.may_lie(batch.ends))
        if legal.size:
            return batch.as_move(legal[0], unit, ground.target)
        start += batch_size
        batch_size = min(_BATCH_GROWTH * batch_size, _LARGEST_BATCH)
    return None


def places_in_reach(ground: Ground, unit: str) -> Poses:
    """Return where the unit's front may stand after a march. Each place is legal, but they are only a sample."""
    speed = 0 if ground.table.foes_of(unit) else ground.unit.speed
    cell_size = ground.base.front * max(1 / _MOST_PLACES_TO_A_UD, speed / _MOST_PLACES_TO_A_MARCH)
    places = [pose_of(ground.unit)]
    visited_cells = np.zeros(0, dtype=np.int64)
    chains = Chains.empty(ground)
    for _marker in range(speed):
        chains = chains.extended(ground).straightest_first().thinned(ground, cell_size)
        # A shorter chain that ended alike can go on wherever this one can.
        chains = chains.selected(~np.isin(chains.cells(ground, cell_size), visited_cells))
        chains = chains.selected(ground.may_lie(chains.ends))
        visited_cells = np.concatenate([visited_cells, chains.cells(ground, cell_size)])
        fronts = chains.fronts(ground)
        places.append(fronts.selected(ground.may_stand(fronts)))
    return Poses.joined(places)
