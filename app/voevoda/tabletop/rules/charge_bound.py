"""For a marker anywhere, how few markers could at best finish a charge.

It is worked out backwards from the target, on a grid. Every doubt is settled in the charge's favour, so a chain that it
rules out is certain to fail.
"""

import math

import numpy as np
from numpy.typing import NDArray

from voevoda.tabletop.rules.chains import TURNS
from voevoda.tabletop.rules.ground import Flags, Ground
from voevoda.tabletop.rules.shapes import (
    HALF_MARK,
    Block,
    Floats,
    Poses,
    blocks_of,
    marker_block,
    next_markers,
    pose_of,
    scout_offset,
)
from voevoda.tabletop.rules.table import STEP

_WAYS = 360 // STEP
_CELLS_TO_A_UD = 16
_MOST_CELLS = 330  # a side
_FINE = 0.01


class Bound:
    def __init__(self, ground: Ground, most: int) -> None:
        self._ground, base = ground, ground.base
        self._headings = ground.unit.facing + STEP * np.arange(_WAYS, dtype=float)
        stride = math.hypot(base.front + base.depth / 2, base.depth / 2)
        reach = most * stride + base.front + base.depth
        low, high = (
            np.maximum(np.subtract(ground.unit.at, reach), 0),
            np.minimum(np.add(ground.unit.at, reach), ground.table.size),
        )
        self._cell = max(base.front / _CELLS_TO_A_UD, float((high - low).max()) / _MOST_CELLS)
        self._doubt = self._cell * math.sqrt(0.5) + 2 * HALF_MARK  # from a cell's middle to anywhere in it
        self._pad = math.ceil(stride / self._cell) + 2
        self._corner = low - self._cell
        width, height = (np.ceil(np.maximum(high - low, 0) / self._cell).astype(int) + 2).tolist()
        self._shape = width, height
        self._free = self._where_markers_may_lie()
        self._within = [self._free & self._where_charges_may_end()]  # of one marker, of two, and so on

    def _middles(self, pad: int = 0) -> tuple[Floats, Floats]:
        xs, ys = (self._corner[axis] + (np.arange(-pad, self._shape[axis] + pad) + 0.5) * self._cell for axis in (0, 1))
        return xs[:, None], ys[None, :]

    def _window(self, padded: Flags, across: int, up: int) -> Flags:
        x, y = self._pad + across, self._pad + up
        return padded[x : x + self._shape[0], y : y + self._shape[1]]

    def _where_markers_may_lie(self) -> Flags:
        ground, (xs, ys), doubt = self._ground, self._middles(self._pad), self._doubt
        right, top = ground.table.size
        barred = (xs < -doubt) | (xs > right + doubt) | (ys < -doubt) | (ys > top + doubt)
        for clearance in ground.of_markers:
            for key in clearance.units:
                self._bar(barred, key, clearance.least - doubt)
        free, block = np.ones((_WAYS, *self._shape), dtype=bool), marker_block(ground.base)
        near = np.mgrid[-self._pad : self._pad + 1, -self._pad : self._pad + 1].reshape(2, -1).T
        seen = Poses(np.zeros((_WAYS, 2)), self._headings).as_seen(near * self._cell)
        rim = [(x, y) for x in (block.left, 0, block.right) for y in np.linspace(block.back, 0, 5)]
        for way, (x, y) in enumerate(zip(*seen, strict=True)):
            # Whole cells away from its end, and inside it wherever in its cell that end is.
            inside = np.flatnonzero((block.left <= x) & (x <= block.right) & (block.back <= y) & (y <= 0))
            for index in {inside[np.hypot(x[inside] - a, y[inside] - b).argmin()] for a, b in rim}:
                free[way] &= ~self._window(barred, *near[index])
        return free

    def _bar(self, barred: Flags, key: str, within: float) -> None:
        unit, (xs, ys) = self._ground.table.units[key], self._middles(self._pad)
        (right,), (ahead,) = pose_of(unit).axes
        for block, outline in zip(blocks_of(unit, self._ground.base), self._ground.outlines[key], strict=True):
            low, high = outline.min(axis=0) - max(within, 0), outline.max(axis=0) + max(within, 0)
            part = (
                slice(*np.searchsorted(xs[:, 0], (low[0], high[0]))),
                slice(*np.searchsorted(ys[0], (low[1], high[1]))),
            )
            away = xs[part[0]] - unit.at[0], ys[:, part[1]] - unit.at[1]
            x, y = (away[0] * axis[0] + away[1] * axis[1] for axis in (right, ahead))
            barred[part] |= block.distance_to(x, y) < within

    def _stretch_on(self, lines: Poses, slack: float, vagueness: float) -> tuple[Floats, Floats]:
        """From where to where a front may end a charge, on a line within `slack` of each. It is empty if none can."""
        ground, lane = self._ground, self._ground.blocks[0]
        near, far = ground.target_span(lines, lane.left - slack, lane.right + slack)
        latest = ground.target_span(lines, lane.left + slack, lane.right - slack)[0]
        # What the unit is sure to cover, wherever between these two its front stops.
        known = np.flatnonzero(latest < near + vagueness)
        core = Block(lane.left + slack, lane.right - slack, lane.back + vagueness, -2 * HALF_MARK)
        if core.left < core.right and core.back < core.front:
            clear = ground.are_clear(lines.picked(known).shifted(0, near[known]), [core], ground.of_unit)
            near[known[~clear]] = np.inf
        return near, far + max(ground.base.front, -ground.blocks[-1].back)

    def may_end(self, fronts: Poses) -> Flags:
        """A finer sieve than the grid, for when many chains have passed that: each distinct line is tried once."""
        right, ahead = ((fronts.points * axis).sum(axis=1) for axis in fronts.axes)
        bins, which = np.unique(np.rint(right / _FINE).astype(int) * _WAYS + self._ways(fronts), return_inverse=True)
        lines = Poses(np.zeros((len(bins), 2)), self._headings[bins % _WAYS]).shifted(bins // _WAYS * _FINE, 0)
        near, far = self._stretch_on(lines, _FINE / 2 + HALF_MARK, 12 * _FINE)
        return np.asarray((near[which] - _FINE <= ahead) & (ahead <= far[which] + _FINE))

    def _ways(self, poses: Poses) -> NDArray[np.intp]:
        return np.asarray(np.rint((poses.headings - self._headings[0]) / STEP).astype(int) % _WAYS)

    def _where_charges_may_end(self) -> Flags:
        """Where a unit stands after sliding back depends only on its line, so lines are tried, and not cells."""
        ground, (xs, ys), doubt = self._ground, self._middles(), self._doubt
        outlines, lane = np.concatenate(ground.outlines[ground.target or ""]), ground.blocks[0]
        middle, slack = outlines.mean(axis=0), doubt + self._cell / 4
        count = math.ceil(2 * (float(np.hypot(*(outlines - middle).T).max()) + lane.right + slack) / self._cell) + 1
        offsets = np.tile(np.arange(-count, count + 1) * self._cell / 2, _WAYS)
        lines = Poses(np.tile(middle, (len(offsets), 1)), self._headings.repeat(2 * count + 1)).shifted(offsets, 0)
        near, far = (one.reshape(_WAYS, -1) for one in self._stretch_on(lines, slack, 2 * slack))
        ends = np.zeros((_WAYS, *self._shape), dtype=bool)
        for way, axes in enumerate(zip(*Poses(np.zeros((_WAYS, 2)), self._headings).axes, strict=True)):
            x, y = ((xs - middle[0]) * axis[0] + (ys - middle[1]) * axis[1] for axis in axes)
            for offset in {scout_offset(ground.unit, ground.base, scout) for scout in ("left", "right")}:
                line = np.clip(np.rint((x - offset) * (2 / self._cell)).astype(int) + count, 0, 2 * count)
                ends[way] |= (y >= near[way][line] - doubt) & (y <= far[way][line] + doubt)
        return ends

    def _extend(self) -> None:
        last = np.pad(self._within[-1], ((0, 0), *[(self._pad, self._pad)] * 2))
        last[:, :-1] |= last[:, 1:]  # a step from one cell may end in any of four
        last[:, :, :-1] |= last[:, :, 1:]
        ways, turns = np.arange(_WAYS).repeat(len(TURNS)), np.tile(TURNS, _WAYS)
        steps = next_markers(Poses(np.zeros((len(ways), 2)), self._headings[ways]), turns, self._ground.base).points
        found = self._within[-1].copy()
        for way, turn, step in zip(ways, turns, np.floor(steps / self._cell).astype(int), strict=True):
            found[way] |= self._window(last[(way + round(turn / STEP)) % _WAYS], *step)
        self._within.append(found & self._free)

    def allows(self, markers: Poses, left: int) -> Flags:
        """Whether each could be the first of at most so many that finish the charge."""
        while len(self._within) < left:
            self._extend()
        cells: NDArray[np.intp] = np.floor((markers.points - self._corner) / self._cell).astype(int)
        x, y = np.clip(cells, 0, np.subtract(self._shape, 1)).T
        return np.asarray(self._within[left - 1][self._ways(markers), x, y])
