"""Many chains of markers at once, with turns in steps of 15°."""

from typing import NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.shapes import (
    Floats,
    Indexes,
    Poses,
    Selection,
    chain_start,
    next_markers,
    pose_of,
    scout_offset,
)
from voevoda.tabletop.rules.table import SHARPEST_TURN, TURN_STEP, Move, Scout, Side

# Every turn that a marker may take, the gentlest first.
TURNS = np.array(sorted(range(-SHARPEST_TURN, SHARPEST_TURN + 1, TURN_STEP), key=abs), dtype=float)
# Such turns lead to only so many headings. A direction is one of them, numbered clockwise from the unit's facing.
DIRECTIONS = 360 // TURN_STEP

_SCOUTS: tuple[Scout, ...] = get_args(Scout)
# Every way to start a chain. The two from the front come first, and the scouts alternate.
_STARTS: list[tuple[Side, Scout]] = [(side, scout) for side in get_args(Side) for scout in _SCOUTS]

# Chains often end on round numbers. The cells' edges are kept off those, so that rounding never decides the cell.
_CELL_OFFSET = 0.4321
# The room in a cell's number for its row, and for the direction and the scout.
_ROW_BITS = 20
_DIRECTION_AND_SCOUT_BITS = 6


class Chains(NamedTuple):
    """Any number, n, of chains of one unit. All have the same number of markers."""

    ends: Poses  # the last marker of each
    starts: Indexes  # into `_STARTS`
    turns: NDArray[np.int8]  # n × markers

    @classmethod
    def empty(cls, ground: Ground) -> Self:
        """Make a chain with no markers from each side of each scout."""
        has_one_scout = ground.unit.width % 2 == 1
        starts = np.arange(0, len(_STARTS), len(_SCOUTS) if has_one_scout else 1)
        ends = Poses.joined([chain_start(ground.unit, ground.base, *_STARTS[start]) for start in starts])
        return cls(ends, starts, np.zeros((len(starts), 0), dtype=np.int8))

    @property
    def size(self) -> int:
        """The number of chains."""
        return len(self.starts)

    @property
    def length(self) -> int:
        """The number of markers in each chain."""
        return int(self.turns.shape[1])

    def selected(self, which: Selection) -> "Chains":
        """Return the chains that a mask, a list of indexes or a slice selects."""
        return Chains(self.ends.selected(which), self.starts[which], self.turns[which])

    def extended(self, ground: Ground) -> "Chains":
        """Return each chain with one marker more, at every turn. The new markers are not yet judged."""
        copies = self.selected(np.arange(self.size).repeat(len(TURNS)))
        new_turns = np.tile(TURNS, self.size)
        turns = np.column_stack([copies.turns, new_turns.astype(np.int8)])
        return Chains(next_markers(copies.ends, new_turns, ground.base), copies.starts, turns)

    def fronts(self, ground: Ground) -> Poses:
        """Return where the unit would re-form at the end of each chain (T7)."""
        offsets: Floats = np.array([scout_offset(ground.unit, ground.base, scout) for _side, scout in _STARTS])
        return self.ends.shifted(-offsets[self.starts], 0)

    def straightest_first(self) -> "Chains":
        """Sort the chains: those from the front first, then by how much they turn in all, then by their start."""
        is_not_from_front = self.starts >= len(_SCOUTS)
        total_turn = np.abs(self.turns).sum(axis=1, dtype=int)
        return self.selected(np.lexsort((self.starts, total_turn, is_not_from_front)))  # by the last key first

    def cells(self, ground: Ground, cell_size: float) -> NDArray[np.int64]:
        """Return a number for each chain, which is the same for chains that end alike.

        They end alike if they have the same scout and direction, and end in the same square of a grid. The grid is
        fixed to the unit, so that turning the whole table changes nothing.
        """
        (xs,), (ys,) = pose_of(ground.unit).as_seen(self.ends.points)
        columns = np.floor(xs / cell_size + _CELL_OFFSET).astype(np.int64)
        rows = np.floor(ys / cell_size + _CELL_OFFSET).astype(np.int64)
        squares = (columns << _ROW_BITS) + rows
        directions = directions_of(self.ends, ground)
        scouts = self.starts % len(_SCOUTS)
        return np.asarray((squares << _DIRECTION_AND_SCOUT_BITS) + len(_SCOUTS) * directions + scouts, dtype=np.int64)

    def thinned(self, ground: Ground, cell_size: float) -> "Chains":
        """Keep only the first of the chains that end alike, in their present order."""
        _cells, first_indexes = np.unique(self.cells(ground, cell_size), return_index=True)
        return self.selected(np.sort(first_indexes))

    def as_move(self, index: int, unit: str, target: str | None) -> Move:
        """Return one of the chains as a move."""
        side, scout = _STARTS[self.starts[index]]
        return Move(unit, tuple(map(float, self.turns[index])), side, scout, target)


def directions_of(poses: Poses, ground: Ground) -> Indexes:
    """Return the number of each pose's direction."""
    return np.asarray(np.rint((poses.headings - ground.unit.facing) / TURN_STEP).astype(int) % DIRECTIONS)
