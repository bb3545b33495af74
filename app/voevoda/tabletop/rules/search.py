"""Looks through the chains with turns in steps of 15°: for the shortest charge (T9), and for where a unit can go."""

import numpy as np
import shapely

from voevoda.base import progress
from voevoda.tabletop.rules.bound import Bound
from voevoda.tabletop.rules.chains import Chains
from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.shapes import Poses, pose_of
from voevoda.tabletop.rules.table import Move, Table

LONGEST_EXACT = 6  # markers; of longer chains that end alike, only one is followed

_MOST_FOLLOWED = 1500
_MANY = 3000
_FIRST_BATCH = 64


def shortest_charge(ground: Ground, unit: str, most: int) -> Move | None:
    """Of the shortest, one from the front if there is any, and the straightest."""
    if ground.in_contact(pose_of(ground.unit), 0)[0][0]:
        return Move(unit, charge=ground.target)
    if not most or ground.table.foes_of(unit):
        return None
    if _is_far(ground, most):
        return None
    bound = Bound(ground, most)
    for length in range(1, most + 1):
        chains = Chains.empty(ground)
        for left in range(length, 0, -1):
            if chains.turns.shape[1]:
                chains = _thinned(ground, chains) if length > LONGEST_EXACT else chains
                chains = chains.picked(ground.may_lie(chains.ends))
            chains = chains.longer(ground)
            chains = chains.picked(bound.allows(chains.ends, left))
        if chains.size > _MANY:
            chains = chains.picked(bound.may_end(chains.fronts(ground)))
        if move := _first_charge(ground, chains.straightest_first(), unit):
            return move
    return None


def charge_within_reach(table: Table, unit: str, target: str | None) -> list[Move]:
    """The shortest charge at the target, or with none at each enemy that can be reached. The shortest comes first."""
    mover = table.units[unit]
    enemies = [key for key, one in table.units.items() if one.side != mover.side and target in (None, key)]
    found = []
    for number, key in enumerate(enemies):
        progress.report(number / len(enemies))
        if key not in table.foes_of(unit) and (move := shortest_charge(Ground(table, unit, key), unit, mover.speed)):
            found.append(move)
    return sorted(found, key=lambda move: len(move.turns))


def _thinned(ground: Ground, chains: Chains) -> Chains:
    side = ground.base.front / 64
    while chains.size > _MOST_FOLLOWED:
        chains, side = chains.straightest_first().thinned(ground, side), 1.5 * side
    return chains


def _is_far(ground: Ground, most: int) -> bool:
    """Beyond any chain, even with the whole re-formed unit added to it."""
    base, (x, y) = ground.base, ground.unit.at
    reach = (most + 1) * (base.front + base.depth) + (ground.unit.width + 1) * base.front - ground.blocks[-1].back
    outlines = shapely.polygons(np.array(ground.outlines[ground.target or ""]))
    return bool(shapely.distance(shapely.Point(x, y), outlines).min() > reach)


def _first_charge(ground: Ground, chains: Chains, unit: str) -> Move | None:
    start, size = 0, _FIRST_BATCH
    while start < chains.size:
        some, start, size = chains.picked(slice(start, start + size)), start + size, min(4 * size, 20_000)
        # A longer straight stretch need not count: the chain without its last markers has been tried already.
        touches, slid = ground.in_contact(some.fronts(ground), ground.base.front)
        some = some.picked(np.flatnonzero(touches)[ground.may_stand(slid.picked(touches))])
        for index in np.flatnonzero(ground.may_lie(some.ends))[:1]:
            return some.move(index, unit, ground.target)
    return None


def places_in_reach(ground: Ground, unit: str) -> Poses:
    """Where its front may stand after a march. Each is legal, but they are a sample, about a quarter of a UD apart."""
    speed = 0 if ground.table.foes_of(unit) else ground.unit.speed
    side, chains, found = ground.base.front * max(1 / 4, speed / 20), Chains.empty(ground), [pose_of(ground.unit)]
    seen = np.zeros(0, dtype=np.int64)
    for _marker in range(speed):
        chains = chains.longer(ground).straightest_first().thinned(ground, side)
        chains = chains.picked(~np.isin(chains.cells(ground, side), seen))
        chains = chains.picked(ground.may_lie(chains.ends))
        seen, fronts = np.concatenate([seen, chains.cells(ground, side)]), chains.fronts(ground)
        found.append(fronts.picked(ground.may_stand(fronts)))
    return Poses.joined(found)
