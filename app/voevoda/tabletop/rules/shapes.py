"""Where bases and markers lie (T3, T4, T7).

A pose is a point with a heading, and a block is a rectangle that is fixed to a pose. A unit's pose is the middle of
its front edge, and a marker's is the middle of its far end. The searches try many thousands of poses, so `Poses`
holds any number of them in numpy arrays, and the functions here work on all of them at once.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from voevoda.tabletop.rules.table import Base, Formation, Move, Point, Scout, Side

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]
Selection = Flags | Indexes | slice

# Lengths count to 0.1 mm, which is one mark on the ruler.
MARK = 0.01
# Far less than can be measured, and far more than the error of floating point.
HAIR = 1e-7
# The hair keeps a length that lies exactly halfway between two marks from being decided by rounding.
HALF_MARK = MARK / 2 - HAIR


def measured(length: float) -> float:
    """Round a length to the nearest mark. One that lies halfway goes up."""
    return float(np.floor(100 * (length + MARK - HALF_MARK)) / 100)


class Block(NamedTuple):
    """A rectangle, as seen from a pose: x is to the right, and y ahead."""

    left: float
    right: float
    back: float
    front: float

    def grown(self, by: float) -> "Block":
        """Return the block with each edge moved outwards, or for a length below 0 inwards."""
        return Block(self.left - by, self.right + by, self.back - by, self.front + by)

    def distance_to(self, xs: Floats, ys: Floats) -> Floats:
        """Return the distance from the block's edge to each point. It is below 0 for a point inside."""
        beside = np.maximum(self.left - xs, xs - self.right)
        beyond = np.maximum(self.back - ys, ys - self.front)
        outside = np.sqrt(np.maximum(beside, 0) ** 2 + np.maximum(beyond, 0) ** 2)
        inside = np.minimum(np.maximum(beside, beyond), 0)
        return np.asarray(outside + inside)


class Poses(NamedTuple):
    """Any number, n, of points on the table, each with a heading."""

    points: Floats  # n × 2
    headings: Floats  # n, in degrees clockwise from +y

    @classmethod
    def single(cls, point: Point, heading: float) -> Self:
        """Make a set of one pose."""
        return cls(np.array([point], dtype=float), np.array([heading], dtype=float))

    @classmethod
    def at_origin(cls, headings: Floats) -> Self:
        """Make a pose at (0, 0) for each heading."""
        return cls(np.zeros((len(headings), 2)), headings)

    @classmethod
    def joined(cls, parts: "list[Poses]") -> Self:
        """Make one set of several, in their order."""
        points = np.concatenate([part.points for part in parts])
        headings = np.concatenate([part.headings for part in parts])
        return cls(points, headings)

    @property
    def size(self) -> int:
        """The number of poses."""
        return len(self.headings)

    @property
    def first(self) -> tuple[Point, float]:
        """The point and the heading of the first pose, as plain numbers."""
        x, y = self.points[0].tolist()
        return (x, y), float(self.headings[0])

    @property
    def axes(self) -> tuple[Floats, Floats]:
        """The unit vectors to the right of each pose, and ahead of it. Each array is n × 2."""
        radians = np.radians(self.headings)
        sine = np.sin(radians)
        cosine = np.cos(radians)
        return np.stack([cosine, -sine], axis=1), np.stack([sine, cosine], axis=1)

    def selected(self, which: Selection) -> "Poses":
        """Return the poses that a mask, a list of indexes or a slice selects."""
        return Poses(self.points[which], self.headings[which])

    def shifted(self, right: Floats | float, ahead: Floats | float) -> "Poses":
        """Return each pose moved to its own right and ahead: all by the same lengths, or each by its own."""
        rights, aheads = self.axes
        points = self.points + rights * np.reshape(right, (-1, 1)) + aheads * np.reshape(ahead, (-1, 1))
        return Poses(points, self.headings)

    def corners(self, block: Block) -> Floats:
        """Return the block's corners on the table for each pose, n × 4 × 2, clockwise from the front left."""
        rights, aheads = self.axes
        xs = np.array([block.left, block.right, block.right, block.left])[None, :, None]
        ys = np.array([block.front, block.front, block.back, block.back])[None, :, None]
        return np.asarray(self.points[:, None] + xs * rights[:, None] + ys * aheads[:, None])

    def as_seen(self, points: Floats) -> tuple[Floats, Floats]:
        """Return how far to the right of each pose, and how far ahead, k points lie. Each array is n × k."""
        dx = points[None, :, 0] - self.points[:, 0, None]
        dy = points[None, :, 1] - self.points[:, 1, None]
        rights, aheads = self.axes
        return dx * rights[:, :1] + dy * rights[:, 1:], dx * aheads[:, :1] + dy * aheads[:, 1:]


class Spans(NamedTuple):
    """How far ahead of each pose something begins and ends. Where there is nothing, they are +inf and -inf."""

    near: Floats
    far: Floats


class _Edge(NamedTuple):
    """The middle of one side of a base, as seen from the middle of its front."""

    half_fronts_right: int
    half_depths_back: int
    heading: float


_EDGES: dict[Side, _Edge] = {
    "front": _Edge(half_fronts_right=0, half_depths_back=0, heading=0.0),
    "right": _Edge(half_fronts_right=1, half_depths_back=1, heading=90.0),
    "back": _Edge(half_fronts_right=0, half_depths_back=2, heading=180.0),
    "left": _Edge(half_fronts_right=-1, half_depths_back=1, heading=270.0),
}


def pose_of(unit: Formation) -> Poses:
    """Return the middle of a unit's front edge, with its facing."""
    return Poses.single(unit.at, unit.facing)


def blocks_of(unit: Formation, base: Base) -> list[Block]:
    """Return the ground that a unit covers: a block for its full ranks, and another if it has a short rear rank."""
    full_ranks, bases_left_over = divmod(len(unit.speeds), unit.width)
    half_width = unit.width * base.front / 2
    back = -full_ranks * base.depth
    blocks = [Block(-half_width, half_width, back, 0)]
    if bases_left_over:
        half_rear_width = bases_left_over * base.front / 2
        blocks.append(Block(-half_rear_width, half_rear_width, back - base.depth, back))
    return blocks


def bases_of(unit: Formation, base: Base) -> list[Block]:
    """Return a block for each of a unit's bases, rank by rank."""
    blocks = []
    for number in range(len(unit.speeds)):
        rank, file = divmod(number, unit.width)
        bases_in_rank = min(unit.width, len(unit.speeds) - rank * unit.width)
        left = (file - bases_in_rank / 2) * base.front
        blocks.append(Block(left, left + base.front, -(rank + 1) * base.depth, -rank * base.depth))
    return blocks


def marker_block(base: Base) -> Block:
    """Return the shape of a marker, which is a base laid lengthwise, as seen from its far end."""
    return Block(-base.depth / 2, base.depth / 2, -base.front, 0)


def scout_offset(unit: Formation, base: Base, scout: Scout) -> float:
    """Return how far the scout stands to the right of the middle of the front (T3)."""
    if unit.width % 2:
        return 0.0
    return -base.front / 2 if scout == "left" else base.front / 2


def chain_start(unit: Formation, base: Base, side: Side, scout: Scout) -> Poses:
    """Return where a chain starts: one side of the scout's place, as if a marker ended there (T4)."""
    edge = _EDGES[side]
    right = scout_offset(unit, base, scout) + edge.half_fronts_right * base.front / 2
    ahead = -edge.half_depths_back * base.depth / 2
    return Poses(pose_of(unit).shifted(right, ahead).points, np.array([unit.facing + edge.heading]))


def next_markers(last: Poses, turns: Floats, base: Base) -> Poses:
    """Lay a marker after each of these, hinged on the corner that is inside its turn (T4)."""
    to_hinge = np.sign(turns) * base.depth / 2
    hinges = Poses(last.shifted(to_hinge, 0).points, last.headings + turns)
    return hinges.shifted(-to_hinge, base.front)


def chain_of(unit: Formation, base: Base, move: Move) -> Poses:
    """Return a move's start, and then each of its markers."""
    chain = [chain_start(unit, base, move.side, move.scout)]
    for turn in move.turns:
        chain.append(next_markers(chain[-1], np.array([turn]), base))
    return Poses.joined(chain)


def span_in_lane(poses: Poses, left: Floats | float, right: Floats | float, corners: Floats) -> Spans:
    """Return where a rectangle begins and ends within each pose's lane, which runs ahead between `left` and `right`.

    Its nearest and furthest points there are among its corners that lie in the lane, and the points where its sides
    cross the lane's edges. NaN stands for a candidate that does not exist.
    """
    xs, ys = poses.as_seen(corners)
    left = np.reshape(left, (-1, 1))
    right = np.reshape(right, (-1, 1))
    # Each side of the rectangle leads from one corner to the one before it.
    side_xs = np.roll(xs, 1, axis=1) - xs
    side_ys = np.roll(ys, 1, axis=1) - ys
    candidates = [np.where((left <= xs) & (xs <= right), ys, np.nan)]
    for edge in (left, right):
        share_of_side = (edge - xs) / np.where(side_xs == 0, np.nan, side_xs)
        crosses = (share_of_side >= 0) & (share_of_side <= 1)
        candidates.append(np.where(crosses, ys + share_of_side * side_ys, np.nan))
    distances = np.concatenate(candidates, axis=1)
    return Spans(np.fmin.reduce(distances, axis=1, initial=np.inf), np.fmax.reduce(distances, axis=1, initial=-np.inf))
