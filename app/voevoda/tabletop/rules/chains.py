"""Many chains of markers at once, with turns in steps of 15°."""

from typing import NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.shapes import Floats, Poses, next_markers, pose_of, scout_offset, start_of
from voevoda.tabletop.rules.table import STEP, Move, Scout, Side

TURNS = np.array(sorted(range(-90, 91, STEP), key=abs), dtype=float)

_STARTS: list[tuple[Side, Scout]] = [(side, scout) for side in get_args(Side) for scout in get_args(Scout)]


class Chains(NamedTuple):
    ends: Poses
    starts: NDArray[np.intp]
    turns: NDArray[np.int8]  # n × markers

    @classmethod
    def empty(cls, ground: Ground) -> Self:
        """One from each side of each scout."""
        starts = np.arange(0, len(_STARTS), 1 + ground.unit.width % 2)
        ends = Poses.joined([start_of(ground.unit, ground.base, *_STARTS[start]) for start in starts])
        return cls(ends, starts, np.zeros((len(starts), 0), dtype=np.int8))

    @property
    def size(self) -> int:
        return len(self.starts)

    def picked(self, which: NDArray[np.bool_] | NDArray[np.intp] | slice) -> "Chains":
        return Chains(self.ends.picked(which), self.starts[which], self.turns[which])

    def longer(self, ground: Ground) -> "Chains":
        """Each with one marker more, in every way. They are not yet judged."""
        many, turns = self.picked(np.arange(self.size).repeat(len(TURNS))), np.tile(TURNS, self.size)
        laid = np.column_stack([many.turns, turns.astype(np.int8)])
        return Chains(next_markers(many.ends, turns, ground.base), many.starts, laid)

    def fronts(self, ground: Ground) -> Poses:
        """Where the unit would re-form."""
        offsets: Floats = np.array([scout_offset(ground.unit, ground.base, scout) for _side, scout in _STARTS])
        return self.ends.shifted(-offsets[self.starts], 0)

    def straightest_first(self) -> "Chains":
        return self.picked(np.lexsort((self.starts, np.abs(self.turns).sum(axis=1, dtype=int), self.starts > 1)))

    def cells(self, ground: Ground, side: float) -> NDArray[np.int64]:
        """A number that is the same for chains that end alike. It is the same too if the whole table is turned."""
        xs, ys = (
            np.floor(one[0] / side + 0.4321).astype(np.int64) for one in pose_of(ground.unit).as_seen(self.ends.points)
        )
        ways = np.rint((self.ends.headings - ground.unit.facing) / STEP).astype(np.int64) % (360 // STEP)
        return np.asarray((((xs << 20) + ys) << 6) + 2 * ways + self.starts % 2)

    def thinned(self, ground: Ground, side: float) -> "Chains":
        return self.picked(np.sort(np.unique(self.cells(ground, side), return_index=True)[1]))

    def move(self, index: int, unit: str, target: str | None) -> Move:
        side, scout = _STARTS[self.starts[index]]
        return Move(unit, tuple(map(float, self.turns[index])), side, scout, target)
