"""The table as one moving unit finds it: every clearance (T5, T6, T8), and contact with a target (T9)."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from voevoda.tabletop.rules.shapes import (
    HALF_MARK,
    Block,
    Floats,
    Poses,
    blocks_of,
    marker_block,
    measured,
    pose_of,
    span_in,
)
from voevoda.tabletop.rules.table import Table
from voevoda.tabletop.rules.verdict import Breach

Flags = NDArray[np.bool_]

_HAIR = 1e-7
_CROWD = 200


class Clearance(NamedTuple):
    rule: str
    units: list[str]
    limit: float | None  # None is "not overlapping"
    must_exceed: bool = False

    @property
    def least(self) -> float:
        """The least distance that is measured as enough. Below 0 it is a depth of overlap."""
        if self.limit is None:
            return -HALF_MARK
        return math.floor(100 * self.limit + _HAIR) / 100 + HALF_MARK - (0 if self.must_exceed else 0.01)


class Ground:
    def __init__(self, table: Table, unit: str, target: str | None = None) -> None:
        self.table, self.base, self.unit, self.target = table, table.base, table.units[unit], target
        self.blocks = blocks_of(self.unit, table.base)
        others = {key: one for key, one in table.units.items() if key != unit}
        self.outlines = {
            key: [pose_of(one).corners(block)[0] for block in blocks_of(one, table.base)] for key, one in others.items()
        }
        self._trees: dict[tuple[str, ...], tuple[shapely.STRtree, list[str]]] = {}
        friends = [key for key, one in others.items() if one.side == self.unit.side]
        enemies = [key for key, one in others.items() if one.side != self.unit.side]
        passed, distance = [key for key in enemies if key != target], table.base.front
        self.of_markers = [
            Clearance("T5", [key for key in passed if not others[key].demoralised], distance),
            Clearance("T5", [key for key in passed if others[key].demoralised], None),
            Clearance("T6", friends, 0, must_exceed=True),
        ]
        apart = [Clearance("T8", enemies, distance, True), Clearance("T8", friends, distance / 2, True)]
        self.of_unit = [Clearance("T8", list(others), None), *apart * (target is None)]

    def _tree(self, units: list[str]) -> tuple[shapely.STRtree, list[str]]:
        if (key := tuple(units)) not in self._trees:
            owners = [unit for unit in units for _outline in self.outlines[unit]]
            corners = np.reshape([outline for unit in units for outline in self.outlines[unit]], (-1, 4, 2))
            self._trees[key] = shapely.STRtree(np.asarray(shapely.polygons(corners))), owners
        return self._trees[key]

    def _too_near(self, poses: Poses, block: Block, clearance: Clearance) -> NDArray[np.intp]:
        """Pairs, 2 × k: a pose, and an outline."""
        tree, _owners = self._tree(clearance.units)
        near = np.flatnonzero(self._could_be_near(poses, block, clearance))
        shapes = shapely.polygons(poses.picked(near).corners(block.grown(min(clearance.least, 0))))
        is_overlap = clearance.limit is None
        pairs = tree.query(shapes, "intersects") if is_overlap else tree.query(shapes, "dwithin", clearance.least)
        return np.stack([near[pairs[0]], pairs[1]])

    def _could_be_near(self, poses: Poses, block: Block, clearance: Clearance) -> Flags:
        """By a circle round the block, to spare most of a crowd of poses the making of a shape."""
        if len(poses.headings) < _CROWD:
            return np.ones(len(poses.headings), dtype=bool)
        middles = poses.shifted((block.left + block.right) / 2, (block.back + block.front) / 2).points
        reach = math.hypot(block.right - block.left, block.front - block.back) / 2 + max(clearance.least, 0)
        near, low, high = np.zeros(len(middles), dtype=bool), middles.min(axis=0) - reach, middles.max(axis=0) + reach
        for key in clearance.units:
            if all((one.max(axis=0) < low).any() or (one.min(axis=0) > high).any() for one in self.outlines[key]):
                continue
            (xs,), (ys,) = pose_of(unit := self.table.units[key]).as_seen(middles)
            for other in blocks_of(unit, self.base):
                near |= other.distance_to(xs, ys) <= reach
        return near

    def _is_on_table(self, poses: Poses, block: Block) -> Flags:
        corners = poses.corners(block)
        return np.asarray(((corners > -HALF_MARK) & (corners < np.add(self.table.size, HALF_MARK))).all(axis=(1, 2)))

    def are_clear(self, poses: Poses, blocks: list[Block], clearances: list[Clearance]) -> Flags:
        clear = np.ones(len(poses.headings), dtype=bool)
        for block in blocks:
            clear &= self._is_on_table(poses, block)
            for clearance in (one for one in clearances if one.units):
                left = np.flatnonzero(clear)
                clear[left[self._too_near(poses.picked(left), block, clearance)[0]]] = False
        return clear

    def may_lie(self, markers: Poses) -> Flags:
        return self.are_clear(markers, [marker_block(self.base)], self.of_markers)

    def may_stand(self, fronts: Poses) -> Flags:
        return self.are_clear(fronts, self.blocks, self.of_unit)

    def _breach(self, pose: Poses, blocks: list[Block], clearance: Clearance) -> Breach | None:
        """With the nearest of those that are too near."""
        tree, owners = self._tree(clearance.units)
        lines = [
            (shapely.shortest_line(shapely.polygons(pose.corners(block)[0]), tree.geometries[index]), owners[index])
            for block in blocks
            for index in sorted(self._too_near(pose, block, clearance)[1])
        ]
        if not lines:
            return None
        line, other = min(lines, key=lambda one: measured(one[0].length))
        if clearance.limit is None:
            return Breach(clearance.rule, "overlap", other=other)
        (x1, y1), (x2, y2) = line.coords
        facts = measured(line.length), clearance.limit, clearance.must_exceed, ((x1, y1), (x2, y2))
        return Breach(clearance.rule, "too-near", 0, other, *facts)

    def breach_by_marker(self, marker: Poses) -> Breach | None:
        if not self._is_on_table(marker, block := marker_block(self.base))[0]:
            return Breach("T5", "edge")
        return next(filter(None, (self._breach(marker, [block], one) for one in self.of_markers)), None)

    def breach_by_unit(self, front: Poses) -> Breach | None:
        if not all(self._is_on_table(front, block)[0] for block in self.blocks):
            return Breach("T8", "edge")
        return next(filter(None, (self._breach(front, self.blocks, one) for one in self.of_unit)), None)

    def target_span(self, fronts: Poses, left: float, right: float) -> tuple[Floats, Floats]:
        spans = [span_in(fronts, left, right, outline) for outline in self.outlines[self.target or ""]]
        return np.min([near for near, _far in spans], axis=0), np.max([far for _near, far in spans], axis=0)

    def in_contact(self, fronts: Poses, stretch: float) -> tuple[Flags, Poses]:
        """Whether each has touched the target in its last straight stretch, and where it slides back to."""
        touches = np.zeros(len(fronts.headings), dtype=bool)
        for block in self.blocks:
            back = min(block.back, -stretch) if block.front == 0 else block.back
            for outline in self.outlines[self.target or ""]:
                near, far = span_in(fronts, block.left - HALF_MARK, block.right + HALF_MARK, outline)
                touches |= (near < block.front + HALF_MARK) & (far > back - HALF_MARK)
        # The front rank is the widest, so it is the first to touch. A gap too fine to measure is a touch too.
        left, right, *_depth = self.blocks[0]
        exact, rough = (self.target_span(fronts, left - slack, right + slack)[0] for slack in (_HAIR, HALF_MARK))
        slide = np.where(exact < rough + 10 * HALF_MARK, exact, rough)
        return touches, fronts.shifted(0, np.where(touches, np.minimum(slide, 0), 0))
