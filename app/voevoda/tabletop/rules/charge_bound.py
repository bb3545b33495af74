"""For a marker anywhere, how few markers could at best finish a charge. This is what keeps the search short.

The table within the unit's reach is cut into square cells, and a grid holds a flag for each direction and cell:
"a marker that ends here, heading this way, might do". The grids are worked out backwards from the target.

1. One grid says where a marker might lie at all.
2. Another says where a last marker might bring the unit into contact. With the first, it makes the grid of the
   charges that one marker finishes.
3. The grid for one marker more adds every cell from which one marker leads into the grid before it.

Every doubt, such as where in its cell a marker ends, is settled in the charge's favour. So a chain that the bound
rules out is certain to fail, while one that it allows must still be judged exactly.
"""

import math

import numpy as np

from voevoda.tabletop.rules.chains import DIRECTIONS, TURNS, directions_of
from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.shapes import (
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
    next_markers,
    pose_of,
    scout_offset,
)
from voevoda.tabletop.rules.table import TURN_STEP

_CELLS_TO_A_UD = 16
_MOST_CELLS_A_SIDE = 330  # for a fast unit the cells grow instead
_SAMPLES_ALONG_A_MARKER = 5


class ChargeBound:
    """Rules out the chains that cannot end in a charge at the ground's target."""

    def __init__(self, ground: Ground, most_markers: int) -> None:
        self._ground = ground
        self._headings = ground.unit.facing + TURN_STEP * np.arange(DIRECTIONS, dtype=float)

        base = ground.base
        longest_step = math.hypot(base.front + base.depth / 2, base.depth / 2)  # from one marker's end to the next's
        reach = most_markers * longest_step + base.front + base.depth
        low = np.maximum(np.subtract(ground.unit.at, reach), 0)
        high = np.minimum(np.add(ground.unit.at, reach), ground.table.size)
        self._cell_size = max(base.front / _CELLS_TO_A_UD, float((high - low).max()) / _MOST_CELLS_A_SIDE)
        # The grid has a spare cell on each side.
        self._origin = low - self._cell_size
        columns, rows = (np.ceil(np.maximum(high - low, 0) / self._cell_size).astype(int) + 2).tolist()
        self._shape = (columns, rows)
        # How far a point may be from the middle of its cell, with the error of measuring.
        self._doubt = self._cell_size * math.sqrt(0.5) + 2 * HALF_MARK
        # A padded grid has so many more cells on each side, enough to shift it by a whole marker.
        self._padding = math.ceil(longest_step / self._cell_size) + 2

        self._may_lie = self._where_markers_may_lie()
        # Where a marker might be the first of at most one that finish the charge, of at most two, and so on.
        self._may_finish = [self._may_lie & self._where_charges_may_end()]

    def allows(self, markers: Poses, markers_left: int) -> Flags:
        """Return whether each marker might be the first of at most so many that finish the charge."""
        while len(self._may_finish) < markers_left:
            self._may_finish.append(self._one_marker_earlier(self._may_finish[-1]))
        cells: Indexes = np.floor((markers.points - self._origin) / self._cell_size).astype(int)
        columns, rows = np.clip(cells, 0, np.subtract(self._shape, 1)).T
        grid = self._may_finish[markers_left - 1]
        return np.asarray(grid[directions_of(markers, self._ground), columns, rows])

    def may_end(self, fronts: Poses) -> Flags:
        """Return whether each front might end the charge. This is a finer sieve than the grid.

        The fronts are grouped by the line that they move along, to the nearest mark, and each line is tried once.
        """
        rights, aheads = fronts.axes
        sideways = (fronts.points * rights).sum(axis=1)
        forwards = (fronts.points * aheads).sum(axis=1)
        line_numbers = np.rint(sideways / MARK).astype(int) * DIRECTIONS + directions_of(fronts, self._ground)
        distinct, line_of_front = np.unique(line_numbers, return_inverse=True)
        lines = Poses.at_origin(self._headings[distinct % DIRECTIONS]).shifted(distinct // DIRECTIONS * MARK, 0)
        near, far = self._ending_spans(lines, sideways_doubt=MARK / 2 + HALF_MARK, forwards_doubt=12 * MARK)
        return np.asarray((near[line_of_front] - MARK <= forwards) & (forwards <= far[line_of_front] + MARK))

    def _cell_middles(self, padding: int = 0) -> tuple[Floats, Floats]:
        """Return the xs of the cells as a column and their ys as a row, so that numpy spreads them over the grid."""
        columns, rows = self._shape
        xs = self._origin[0] + (np.arange(-padding, columns + padding) + 0.5) * self._cell_size
        ys = self._origin[1] + (np.arange(-padding, rows + padding) + 0.5) * self._cell_size
        return xs[:, None], ys[None, :]

    def _shifted(self, padded: Flags, columns_across: int, rows_up: int) -> Flags:
        """Return a view of a padded grid that holds, for each cell, the flag of the cell so far away from it."""
        columns, rows = self._shape
        left = self._padding + columns_across
        bottom = self._padding + rows_up
        return padded[left : left + columns, bottom : bottom + rows]

    def _where_markers_may_lie(self) -> Flags:
        """Return the grid of the markers that might lie. A marker cannot if some point of it is on barred ground.

        Only a few points of it are tried, along its sides and its middle. Each is a whole number of cells from the
        marker's end, so one shift of the barred ground tries that point for every cell at once.
        """
        barred = self._barred_ground()
        marker = marker_block(self._ground.base)
        samples = [
            (x, y) for x in (marker.left, 0, marker.right) for y in np.linspace(marker.back, 0, _SAMPLES_ALONG_A_MARKER)
        ]
        span = slice(-self._padding, self._padding + 1)
        shifts = np.mgrid[span, span].reshape(2, -1).T
        rights, aheads = Poses.at_origin(self._headings).as_seen(shifts * self._cell_size)

        may_lie = np.ones((DIRECTIONS, *self._shape), dtype=bool)
        for direction, (xs, ys) in enumerate(zip(rights, aheads, strict=True)):
            # These shifts lead to a point of the marker, wherever in its cell the marker ends.
            inside = np.flatnonzero((marker.left <= xs) & (xs <= marker.right) & (marker.back <= ys) & (ys <= 0))
            nearest_to_samples = {inside[np.hypot(xs[inside] - x, ys[inside] - y).argmin()] for x, y in samples}
            for index in nearest_to_samples:
                may_lie[direction] &= ~self._shifted(barred, *shifts[index])
        return may_lie

    def _barred_ground(self) -> Flags:
        """Return a padded grid of the cells that are wholly off the table, or wholly too near some unit."""
        xs, ys = self._cell_middles(self._padding)
        right, top = self._ground.table.size
        doubt = self._doubt
        barred = (xs < -doubt) | (xs > right + doubt) | (ys < -doubt) | (ys > top + doubt)
        for clearance in self._ground.marker_clearances:
            for key in clearance.units:
                self._bar_around_unit(barred, key, clearance.least - doubt)
        return barred

    def _bar_around_unit(self, barred: Flags, key: str, distance: float) -> None:
        """Bar the cells whose middles are nearer to a unit than the distance, which below 0 is a depth inside it."""
        unit = self._ground.table.units[key]
        unit_x, unit_y = unit.at
        (right,), (ahead,) = pose_of(unit).axes
        xs, ys = self._cell_middles(self._padding)
        margin = max(distance, 0)
        for block, outline in zip(blocks_of(unit, self._ground.base), self._ground.outlines[key], strict=True):
            # Only the cells in a box round the block need measuring.
            low_x, low_y = outline.min(axis=0) - margin
            high_x, high_y = outline.max(axis=0) + margin
            columns = slice(*np.searchsorted(xs[:, 0], (low_x, high_x)))
            rows = slice(*np.searchsorted(ys[0], (low_y, high_y)))
            dx = xs[columns] - unit_x
            dy = ys[:, rows] - unit_y
            barred[columns, rows] |= block.distance_to(_along(right, dx, dy), _along(ahead, dx, dy)) < distance

    def _where_charges_may_end(self) -> Flags:
        """Return the grid of the last markers that might bring the unit into contact.

        Where a unit stands after sliding back depends only on the line that it moves along. So in each direction a
        comb of parallel lines, half a cell apart, is laid over the target, and a cell takes its nearest line's answer.
        """
        ground = self._ground
        doubt = self._doubt
        corners = np.concatenate(ground.target_outlines)
        centre = corners.mean(axis=0)
        target_radius = float(np.hypot(*(corners - centre).T).max())
        line_doubt = doubt + self._cell_size / 4
        # The outermost lines miss the target, and stand for everything beyond them.
        lines_a_side = math.ceil(2 * (target_radius + ground.front_block.right + line_doubt) / self._cell_size) + 1
        lines = self._combs_through(centre, lines_a_side)
        spans = self._ending_spans(lines, sideways_doubt=line_doubt, forwards_doubt=2 * line_doubt)
        near = spans.near.reshape(DIRECTIONS, -1)
        far = spans.far.reshape(DIRECTIONS, -1)

        xs, ys = self._cell_middles()
        dx = xs - centre[0]
        dy = ys - centre[1]
        scout_offsets = {scout_offset(ground.unit, ground.base, scout) for scout in ("left", "right")}
        rights, aheads = Poses.at_origin(self._headings).axes
        may_end = np.zeros((DIRECTIONS, *self._shape), dtype=bool)
        for direction in range(DIRECTIONS):
            sideways = _along(rights[direction], dx, dy)
            forwards = _along(aheads[direction], dx, dy)
            for offset in scout_offsets:
                line = np.rint((sideways - offset) * (2 / self._cell_size)).astype(int) + lines_a_side
                line = np.clip(line, 0, 2 * lines_a_side)
                is_far_enough = forwards >= near[direction][line] - doubt
                is_not_too_far = forwards <= far[direction][line] + doubt
                may_end[direction] |= is_far_enough & is_not_too_far
        return may_end

    def _combs_through(self, centre: Floats, lines_a_side: int) -> Poses:
        """Return, direction by direction, a line through the centre and so many on each side, half a cell apart."""
        comb = np.arange(-lines_a_side, lines_a_side + 1) * self._cell_size / 2
        offsets = np.tile(comb, DIRECTIONS)
        through_centre = Poses(np.tile(centre, (len(offsets), 1)), self._headings.repeat(len(comb)))
        return through_centre.shifted(offsets, 0)

    def _ending_spans(self, lines: Poses, sideways_doubt: float, forwards_doubt: float) -> Spans:
        """Return from where to where along each line a front might end a charge. The span is empty if none can.

        The front's true line may lie up to `sideways_doubt` to either side. If that leaves the point of contact known
        to within `forwards_doubt`, the line is ruled out too when the unit has no room to stand there (T8).
        """
        ground = self._ground
        lane = ground.front_block
        earliest_contact, far = ground.target_span(lines, lane.left - sideways_doubt, lane.right + sideways_doubt)
        latest_contact = ground.target_span(lines, lane.left + sideways_doubt, lane.right - sideways_doubt).near
        well_known = np.flatnonzero(latest_contact < earliest_contact + forwards_doubt)
        # What the unit is sure to cover, wherever between these two its front stops.
        core = Block(
            left=lane.left + sideways_doubt,
            right=lane.right - sideways_doubt,
            back=lane.back + forwards_doubt,
            front=-2 * HALF_MARK,
        )
        if core.left < core.right and core.back < core.front:
            fronts = lines.selected(well_known).shifted(0, earliest_contact[well_known])
            has_room = ground.are_clear(fronts, [core], ground.unit_clearances)
            earliest_contact[well_known[~has_room]] = np.inf
        # A front may overshoot by a marker, or by the unit's depth, and still slide back.
        return Spans(earliest_contact, far + max(ground.base.front, ground.unit_depth))

    def _one_marker_earlier(self, may_finish: Flags) -> Flags:
        """Return this grid, with every marker added that might lie and be followed by one of the grid's."""
        padding = (self._padding, self._padding)
        goals = np.pad(may_finish, ((0, 0), padding, padding))
        # A step is no whole number of cells, so from one cell it may end in any of four.
        goals[:, :-1] |= goals[:, 1:]
        goals[:, :, :-1] |= goals[:, :, 1:]

        directions = np.arange(DIRECTIONS).repeat(len(TURNS))
        turns = np.tile(TURNS, DIRECTIONS)
        steps = next_markers(Poses.at_origin(self._headings[directions]), turns, self._ground.base).points
        steps_in_cells = np.floor(steps / self._cell_size).astype(int)
        widened = may_finish.copy()
        for direction, turn, step in zip(directions, turns, steps_in_cells, strict=True):
            next_direction = (direction + round(turn / TURN_STEP)) % DIRECTIONS
            widened[direction] |= self._shifted(goals[next_direction], *step)
        return widened & self._may_lie


def _along(axis: Floats, dx: Floats, dy: Floats) -> Floats:
    """Return how far along a unit vector each of these offsets leads."""
    return np.asarray(dx * axis[0] + dy * axis[1])
