"""Where bases and markers lie (T3, T4, T7). Every function takes many poses at once, for the searches' sake."""

from typing import NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from voevoda.tabletop.rules.table import Base, Formation, Move, Point, Scout, Side

Floats = NDArray[np.float64]

# Lengths count to 0.1 mm. The hair keeps a length that lies exactly halfway from being decided by rounding.
HALF_MARK = 0.005 - 1e-7


def measured(length: float) -> float:
    return float(np.floor(100 * (length + 0.01 - HALF_MARK)) / 100)


class Block(NamedTuple):
    """A rectangle, as seen from a pose: x is to the right, and y ahead."""

    left: float
    right: float
    back: float
    front: float

    def grown(self, by: float) -> "Block":
        return Block(self.left - by, self.right + by, self.back - by, self.front + by)

    def distance_to(self, xs: Floats, ys: Floats) -> Floats:
        """Inside it, below 0."""
        beside, beyond = np.maximum(self.left - xs, xs - self.right), np.maximum(self.back - ys, ys - self.front)
        outside = np.maximum(beside, 0) ** 2 + np.maximum(beyond, 0) ** 2
        return np.asarray(np.sqrt(outside) + np.minimum(np.maximum(beside, beyond), 0))


class Poses(NamedTuple):
    points: Floats  # n × 2
    headings: Floats  # n, in degrees

    @classmethod
    def one(cls, point: Point, heading: float) -> Self:
        return cls(np.array([point], dtype=float), np.array([heading], dtype=float))

    @classmethod
    def joined(cls, some: "list[Poses]") -> Self:
        return cls(np.concatenate([one.points for one in some]), np.concatenate([one.headings for one in some]))

    def picked(self, which: NDArray[np.bool_] | NDArray[np.intp] | slice) -> "Poses":
        return Poses(self.points[which], self.headings[which])

    @property
    def axes(self) -> tuple[Floats, Floats]:
        """To the right, and ahead."""
        sine, cosine = np.sin(radians := np.radians(self.headings)), np.cos(radians)
        return np.stack([cosine, -sine], axis=1), np.stack([sine, cosine], axis=1)

    def shifted(self, right: Floats | float, ahead: Floats | float) -> "Poses":
        rights, aheads = self.axes
        return Poses(
            self.points + rights * np.reshape(right, (-1, 1)) + aheads * np.reshape(ahead, (-1, 1)), self.headings
        )

    def corners(self, block: Block) -> Floats:
        """n × 4 × 2."""
        rights, aheads = self.axes
        xs = np.array([block.left, block.right, block.right, block.left])[None, :, None]
        ys = np.array([block.front, block.front, block.back, block.back])[None, :, None]
        return np.asarray(self.points[:, None] + xs * rights[:, None] + ys * aheads[:, None])

    def as_seen(self, points: Floats) -> tuple[Floats, Floats]:
        """The x and the y of k points from each pose, n × k."""
        xs, ys = (points[None, :, axis] - self.points[:, axis, None] for axis in (0, 1))
        rights, aheads = (xs * axis[:, :1] + ys * axis[:, 1:] for axis in self.axes)
        return rights, aheads

    @property
    def first(self) -> tuple[Point, float]:
        x, y = self.points[0].tolist()
        return (x, y), float(self.headings[0])


def pose_of(unit: Formation) -> Poses:
    return Poses.one(unit.at, unit.facing)


def blocks_of(unit: Formation, base: Base) -> list[Block]:
    """Its full ranks, and any short one."""
    ranks, rest = divmod(len(unit.speeds), unit.width)
    half, short, back = unit.width * base.front / 2, rest * base.front / 2, -ranks * base.depth
    return [Block(-half, half, back, 0), *[Block(-short, short, back - base.depth, back)] * bool(rest)]


def bases_of(unit: Formation, base: Base) -> list[Block]:
    found = []
    for number in range(len(unit.speeds)):
        rank, file = divmod(number, unit.width)
        left = (file - min(unit.width, len(unit.speeds) - rank * unit.width) / 2) * base.front
        found.append(Block(left, left + base.front, -(rank + 1) * base.depth, -rank * base.depth))
    return found


def marker_block(base: Base) -> Block:
    """A marker's pose is the middle of its far end."""
    return Block(-base.depth / 2, base.depth / 2, -base.front, 0)


def scout_offset(unit: Formation, base: Base, scout: Scout) -> float:
    """To the right of the middle of the front."""
    return 0.0 if unit.width % 2 else base.front / 2 * (-1 if scout == "left" else 1)


def start_of(unit: Formation, base: Base, side: Side, scout: Scout) -> Poses:
    """The end of the imagined marker."""
    quarter = get_args(Side).index(side)
    right = scout_offset(unit, base, scout) + (0, 1, 0, -1)[quarter] * base.front / 2
    points, _headings = pose_of(unit).shifted(right, -(0, 1, 2, 1)[quarter] * base.depth / 2)
    return Poses(points, np.array([unit.facing + 90.0 * quarter]))


def next_markers(last: Poses, turns: Floats, base: Base) -> Poses:
    """Each is hinged on the corner inside its turn."""
    inside = np.sign(turns) * base.depth / 2
    return Poses(last.shifted(inside, 0).points, last.headings + turns).shifted(-inside, base.front)


def chain_of(unit: Formation, base: Base, move: Move) -> Poses:
    """Its start, and then its markers."""
    chain = [start_of(unit, base, move.side, move.scout)]
    for turn in move.turns:
        chain.append(next_markers(chain[-1], np.array([turn]), base))
    return Poses.joined(chain)


def span_in(poses: Poses, left: Floats | float, right: Floats | float, corners: Floats) -> tuple[Floats, Floats]:
    """How far ahead a rectangle begins and ends, within a lane. They are +inf and -inf if it misses the lane."""
    xs, ys = poses.as_seen(corners)
    left, right = np.reshape(left, (-1, 1)), np.reshape(right, (-1, 1))
    across, along = np.roll(xs, 1, axis=1) - xs, np.roll(ys, 1, axis=1) - ys
    found = [np.where((left <= xs) & (xs <= right), ys, np.nan)]
    for edge in (left, right):
        share = (edge - xs) / np.where(across == 0, np.nan, across)
        found.append(np.where((share >= 0) & (share <= 1), ys + share * along, np.nan))
    every = np.concatenate(found, axis=1)
    return np.fmin.reduce(every, axis=1, initial=np.inf), np.fmax.reduce(every, axis=1, initial=-np.inf)
