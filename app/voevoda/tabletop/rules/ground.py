"""The table as one moving unit finds it: every clearance (T5, T6, T8), and contact with a target (T9).

Each question is answered in two ways from the same tests. `may_lie` and `may_stand` say yes or no for many poses at
once, for the searches. `breach_by_marker` and `breach_by_unit` say what is wrong with one pose, for the referee.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely

from voevoda.tabletop.rules.shapes import (
    HAIR,
    HALF_MARK,
    MARK,
    Block,
    Flags,
    Floats,
    Indexes,
    Poses,
    Spans,
    blocks_of,
    marker_block,
    measured,
    pose_of,
    span_in_lane,
)
from voevoda.tabletop.rules.table import Table
from voevoda.tabletop.rules.verdict import Breach

_FEWEST_POSES_TO_SIFT = 200  # for fewer, the rough test costs more than it saves


class Clearance(NamedTuple):
    """A distance that a rule says to keep from some units."""

    rule: str
    units: list[str]
    limit: float | None  # None is "not overlapping"
    must_exceed: bool = False  # or else the limit itself will do

    @property
    def least(self) -> float:
        """The least distance that is measured as enough. Below 0 it is a depth of overlap."""
        if self.limit is None:
            return -HALF_MARK
        just_over_limit = math.floor(100 * self.limit + HAIR) / 100 + HALF_MARK
        return just_over_limit if self.must_exceed else just_over_limit - MARK


class Contact(NamedTuple):
    """The outcome of a charge, for each of many fronts."""

    touches: Flags
    fronts: Poses  # slid back to where they first touch


class _Obstacles(NamedTuple):
    """The outlines of some units, in a spatial index."""

    tree: shapely.STRtree
    owners: list[str]  # the unit of each outline


class _Clashes(NamedTuple):
    """Pairs of a pose and an outline that are too near each other, by their indexes."""

    poses: Indexes
    outlines: Indexes


class Ground:
    """The obstacles that one unit meets, on a march or on a charge at one target."""

    def __init__(self, table: Table, unit: str, target: str | None = None) -> None:
        self.table = table
        self.base = table.base
        self.unit = table.units[unit]
        self.target = target
        self.blocks = blocks_of(self.unit, table.base)
        others = {key: other for key, other in table.units.items() if key != unit}
        # The corners of each block of every other unit, 4 × 2.
        self.outlines = {
            key: [pose_of(other).corners(block)[0] for block in blocks_of(other, table.base)]
            for key, other in others.items()
        }
        self._obstacles_by_units: dict[tuple[str, ...], _Obstacles] = {}

        friends = [key for key, other in others.items() if other.side == self.unit.side]
        enemies = [key for key, other in others.items() if other.side != self.unit.side]
        steady = [key for key in enemies if key != target and not others[key].demoralised]
        demoralised = [key for key in enemies if key != target and others[key].demoralised]
        one_ud = table.base.front
        self.marker_clearances = [
            Clearance("T5", steady, limit=one_ud),
            Clearance("T5", demoralised, limit=None),
            Clearance("T6", friends, limit=0, must_exceed=True),
        ]
        self.unit_clearances = [Clearance("T8", list(others), limit=None)]
        if target is None:  # at the end of a charge only overlapping counts
            self.unit_clearances += [
                Clearance("T8", enemies, limit=one_ud, must_exceed=True),
                Clearance("T8", friends, limit=one_ud / 2, must_exceed=True),
            ]

    @property
    def front_block(self) -> Block:
        """The moving unit's full ranks, which are its widest part."""
        return self.blocks[0]

    @property
    def unit_depth(self) -> float:
        """The distance from the moving unit's front to its back."""
        return -self.blocks[-1].back

    @property
    def target_outlines(self) -> list[Floats]:
        """The corners of each block of the target. Only a charge has them."""
        return self.outlines[self.target or ""]

    def may_lie(self, markers: Poses) -> Flags:
        """Return whether a marker may lie at each pose (T5, T6)."""
        return self.are_clear(markers, [marker_block(self.base)], self.marker_clearances)

    def may_stand(self, fronts: Poses) -> Flags:
        """Return whether the unit may re-form at each pose (T8)."""
        return self.are_clear(fronts, self.blocks, self.unit_clearances)

    def are_clear(self, poses: Poses, blocks: list[Block], clearances: list[Clearance]) -> Flags:
        """Return whether, at each pose, all the blocks are on the table and keep all the clearances."""
        is_clear = np.ones(poses.size, dtype=bool)
        for block in blocks:
            is_clear &= self._is_on_table(poses, block)
            for clearance in clearances:
                if clearance.units:
                    still_clear = np.flatnonzero(is_clear)
                    clashes = self._find_clashes(poses.selected(still_clear), block, clearance)
                    is_clear[still_clear[clashes.poses]] = False
        return is_clear

    def breach_by_marker(self, marker: Poses) -> Breach | None:
        """Return the first rule that one marker breaks, if any (T5, T6)."""
        block = marker_block(self.base)
        if not self._is_on_table(marker, block)[0]:
            return Breach("T5", "edge")
        return self._first_breach(marker, [block], self.marker_clearances)

    def breach_by_unit(self, front: Poses) -> Breach | None:
        """Return the first rule that the unit breaks by standing at one pose, if any (T8)."""
        if not all(self._is_on_table(front, block)[0] for block in self.blocks):
            return Breach("T8", "edge")
        return self._first_breach(front, self.blocks, self.unit_clearances)

    def target_span(self, fronts: Poses, left: float, right: float) -> Spans:
        """Return where the target begins and ends within the lane ahead of each pose."""
        spans = [span_in_lane(fronts, left, right, outline) for outline in self.target_outlines]
        return Spans(np.min([span.near for span in spans], axis=0), np.max([span.far for span in spans], axis=0))

    def find_contact(self, fronts: Poses, straight_length: float) -> Contact:
        """Find which fronts have touched the target in their last straight stretch, and slide those back (T9)."""
        touches = np.zeros(fronts.size, dtype=bool)
        for block in self.blocks:
            # The front ranks have swept over the whole stretch.
            back = min(block.back, -straight_length) if block.front == 0 else block.back
            for outline in self.target_outlines:
                near, far = span_in_lane(fronts, block.left - HALF_MARK, block.right + HALF_MARK, outline)
                touches |= (near < block.front + HALF_MARK) & (far > back - HALF_MARK)
        # The front rank is the widest, so it is the first to touch. A gap too fine to measure is a touch too.
        lane = self.front_block
        exact = self.target_span(fronts, lane.left - HAIR, lane.right + HAIR).near
        rough = self.target_span(fronts, lane.left - HALF_MARK, lane.right + HALF_MARK).near
        to_target = np.where(exact < rough + 10 * HALF_MARK, exact, rough)
        slide = np.where(touches, np.minimum(to_target, 0), 0)
        return Contact(touches, fronts.shifted(0, slide))

    def _is_on_table(self, poses: Poses, block: Block) -> Flags:
        corners = poses.corners(block)
        is_inside = (corners > -HALF_MARK) & (corners < np.add(self.table.size, HALF_MARK))
        return np.asarray(is_inside.all(axis=(1, 2)))

    def _obstacles(self, units: list[str]) -> _Obstacles:
        """Return the index of these units' outlines, which is built when it is first needed."""
        key = tuple(units)
        if key not in self._obstacles_by_units:
            owners = [unit for unit in units for _outline in self.outlines[unit]]
            corners = np.reshape([outline for unit in units for outline in self.outlines[unit]], (-1, 4, 2))
            tree = shapely.STRtree(np.asarray(shapely.polygons(corners)))
            self._obstacles_by_units[key] = _Obstacles(tree, owners)
        return self._obstacles_by_units[key]

    def _find_clashes(self, poses: Poses, block: Block, clearance: Clearance) -> _Clashes:
        """Find every pose at which the block fails to keep the clearance, and from which outlines."""
        tree = self._obstacles(clearance.units).tree
        suspects = np.flatnonzero(self._could_be_near(poses, block, clearance))
        # Where only overlapping is forbidden the block is shrunk a little, so that it may touch.
        shapes = shapely.polygons(poses.selected(suspects).corners(block.grown(min(clearance.least, 0))))
        if clearance.limit is None:
            shape_indexes, outline_indexes = tree.query(shapes, "intersects")
        else:
            shape_indexes, outline_indexes = tree.query(shapes, "dwithin", clearance.least)
        return _Clashes(suspects[shape_indexes], outline_indexes)

    def _could_be_near(self, poses: Poses, block: Block, clearance: Clearance) -> Flags:
        """Test a circle round the block, which spares most of a crowd of poses the slow making of a polygon."""
        if poses.size < _FEWEST_POSES_TO_SIFT:
            return np.ones(poses.size, dtype=bool)
        centres = poses.shifted((block.left + block.right) / 2, (block.back + block.front) / 2).points
        radius = math.hypot(block.right - block.left, block.front - block.back) / 2 + max(clearance.least, 0)
        low = centres.min(axis=0) - radius
        high = centres.max(axis=0) + radius
        is_near = np.zeros(poses.size, dtype=bool)
        for key in clearance.units:
            if all(_is_outside_box(outline, low, high) for outline in self.outlines[key]):
                continue
            other = self.table.units[key]
            (xs,), (ys,) = pose_of(other).as_seen(centres)
            for other_block in blocks_of(other, self.base):
                is_near |= other_block.distance_to(xs, ys) <= radius
        return is_near

    def _first_breach(self, pose: Poses, blocks: list[Block], clearances: list[Clearance]) -> Breach | None:
        for clearance in clearances:
            if breach := self._breach_of(clearance, pose, blocks):
                return breach
        return None

    def _breach_of(self, clearance: Clearance, pose: Poses, blocks: list[Block]) -> Breach | None:
        """Return the breach of one clearance, if any. It names the nearest of the units that are too near."""
        tree, owners = self._obstacles(clearance.units)
        gaps = []
        neighbours = []
        for block in blocks:
            for index in sorted(self._find_clashes(pose, block, clearance).outlines):
                shape = shapely.polygons(pose.corners(block)[0])
                gaps.append(shapely.shortest_line(shape, tree.geometries[index]))
                neighbours.append(owners[index])
        if not gaps:
            return None
        distances = [measured(gap.length) for gap in gaps]
        nearest = distances.index(min(distances))
        if clearance.limit is None:
            return Breach(clearance.rule, "overlap", other=neighbours[nearest])
        (x1, y1), (x2, y2) = gaps[nearest].coords
        return Breach(
            clearance.rule,
            "too-near",
            other=neighbours[nearest],
            distance=distances[nearest],
            limit=clearance.limit,
            must_exceed=clearance.must_exceed,
            between=((x1, y1), (x2, y2)),
        )


def _is_outside_box(outline: Floats, low: Floats, high: Floats) -> bool:
    """Return whether an outline lies wholly to one side of the upright box between these two corners."""
    return bool((outline.max(axis=0) < low).any() or (outline.min(axis=0) > high).any())
