"""Goes from a picture's lines to its rooms, and settles how dark a line is if the master has not."""

from typing import NamedTuple

import cv2
import numpy as np

from voevoda.base import progress
from voevoda.maps.formats.steering import Steering
from voevoda.maps.formats.tracing.arrays import Numbers, Pixels, disc
from voevoda.maps.formats.tracing.cells import Cells, cut_into_cells
from voevoda.maps.formats.tracing.doubts import doubts_about
from voevoda.maps.formats.tracing.ink import Ink, Lines, find_ink
from voevoda.maps.formats.tracing.rooms import Rooms, find_rooms, is_like_a_grid, room_round_the_edge

_USUAL_GAP = 9  # in thousandths of the picture's longer side
_BOLDER_THRESHOLDS = (0.55, 0.7, 0.85)  # of the boldest lines' contrast
_MOST_REGIONS_UNQUESTIONED = 150
_CLUTTER = 0.12  # from this share of loose ink on


class Survey(NamedTuple):
    """What a picture's lines shut in, at one darkness and one gap."""

    ink: Ink
    cells: Cells
    rooms: Rooms
    threshold: float
    gap: int

    @property
    def region_count(self) -> int:
        return int(self.rooms.region_of_cell.max()) + 1

    def labels(self) -> Pixels:
        """Return each pixel's region, counted from 1."""
        return (self.rooms.region_of_cell + 1).astype(np.int32)[self.cells.labels]

    def sea(self) -> int | None:
        """Return the region that surrounds the others, counted from 0."""
        regions = self.rooms.region_of_cell
        return room_round_the_edge(regions[self.cells.labels[[0, -1]]], regions[self.cells.labels[:, [0, -1]]])

    def doubts(self) -> list[str]:
        return list(doubts_about(self.cells, self.rooms, self.sea()))

    def room_areas(self) -> Numbers:
        return np.bincount(self.rooms.room_of_cell, self.cells.graph.areas)

    def is_cut_to_bits(self) -> bool:
        return self.region_count > _MOST_REGIONS_UNQUESTIONED or is_like_a_grid(self.room_areas())

    def loose_ink(self) -> float:
        """Return the share of the ink that is on no border."""
        labels = self.labels().astype(np.float32)
        is_border = cv2.morphologyEx(labels, cv2.MORPH_GRADIENT, disc(self.ink.line_width + 2)) > 0
        return int(np.count_nonzero(self.ink.mask[~is_border])) / max(cv2.countNonZero(self.ink.mask), 1)

    def corner_pairs(self, labels: Pixels) -> frozenset[tuple[int, int]]:
        """Return the pairs of labels that touch only because the lines stop short of a corner."""
        label_of_cell = np.zeros(len(self.cells.graph.areas), np.int32)
        label_of_cell[self.cells.labels] = labels
        graph = self.cells.graph.joined(label_of_cell)
        is_in_a_gap = (graph.lengths < 3 * self.cells.gap) & (graph.walls < 0.85 * graph.lengths)
        return frozenset(zip(graph.firsts[is_in_a_gap].tolist(), graph.seconds[is_in_a_gap].tolist(), strict=True))


def make_survey(pixels: Pixels, lines: Lines, edges: Pixels, steering: Steering) -> Survey:
    """Return the rooms of a picture that has these lines, and these edges between its colours."""
    gap = _USUAL_GAP if steering.gap is None else steering.gap

    def survey_at(threshold: float) -> Survey:
        progress.report(0.5)
        ink = find_ink(lines, edges, threshold)
        cells = cut_into_cells(pixels, ink, gap / 1000 * max(edges.shape))
        progress.report(0.7)
        return Survey(ink, cells, find_rooms(cells), threshold, gap)

    if steering.darkness is not None:
        return survey_at(steering.darkness / 100)
    best = survey_at(lines.usual_threshold)
    for share in _BOLDER_THRESHOLDS:
        if not best.is_cut_to_bits() and best.loose_ink() < _CLUTTER:
            break
        if share * lines.boldest > best.threshold:
            bolder = survey_at(share * lines.boldest)
            best = bolder if _is_clearer(bolder, best) else best
    return best


def _is_clearer(bolder: Survey, paler: Survey) -> bool:
    """Return whether the lines that only the paler survey has are a grid or a clutter, and no borders."""
    if paler.is_cut_to_bits():
        # The grid of squared paper is paler than the pencil. That of a map of squares is all that there is.
        return 3 <= bolder.region_count <= len(paler.room_areas()) / 4 and len(bolder.doubts()) < 2
    return bolder.region_count >= 0.55 * paler.region_count and bolder.loose_ink() < paler.loose_ink() / 2
