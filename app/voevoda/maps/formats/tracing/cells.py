"""Cuts a picture into small cells that cross no line, and says how much of a wall stands between each two."""

from typing import NamedTuple

import cv2
import numpy as np

from voevoda.maps.formats.tracing.arrays import Numbers, Pixels, disc, nearest_label
from voevoda.maps.formats.tracing.ink import Ink

_CELLS_ACROSS = 90
_SMALLEST_CELL = 8  # pixels, of one with no core
_FADING = 0.003  # of the picture's longer side
_WALL_IN_A_GAP = 0.35
_WALL_OF_WIDE_GAPS = 8
_WALL_OF_FAINT_LINE = 0.55  # at most; by itself it parts no rooms, but a border between two pins follows it
_MOST_FAINT_LINES = 0.6  # of the ground; more are the paper's grain


class Graph(NamedTuple):
    """Pieces of a picture, and the borders between them. Each pair of pieces is listed once."""

    areas: Numbers  # by piece
    firsts: Numbers  # these four are by border
    seconds: Numbers
    lengths: Numbers
    walls: Numbers  # how much of its length is on ink; what is near ink counts in part

    def joined(self, groups: Numbers) -> "Graph":
        """Return the graph of groups of these pieces. `groups` has each piece's group."""
        areas = np.bincount(groups, self.areas)
        return _graph_of(areas, groups[self.firsts], groups[self.seconds], self.lengths, self.walls)


class Cells(NamedTuple):
    """A picture as cells."""

    labels: Pixels  # each pixel's cell
    graph: Graph
    colours: Numbers  # by cell, that of its pixels that are clear of ink
    clear_areas: Numbers  # by cell, how many of those it has
    gap: float  # the widest break in a line that is closed, in pixels


def cut_into_cells(pixels: Pixels, ink: Ink, gap: float) -> Cells:
    """Return the cells. A break in a line that is up to `gap` pixels wide is closed."""
    distances = cv2.distanceTransform(1 - ink.mask, cv2.DIST_L2, 5).clip(0, max(ink.mask.shape))
    is_clear = _cores_of_cells(ink, distances, gap)
    labels = _grown(is_clear, is_free=(distances > 1).view(np.uint8), steps=round(gap / 2) + 4)
    count = int(labels.max()) + 1

    wallness = _wallness(ink, distances, gap)
    firsts = []
    seconds = []
    walls = []
    for cell_image, wall_image in ((labels, wallness), (labels.T, wallness.T)):
        changes = cell_image[1:] != cell_image[:-1]
        firsts.append(cell_image[1:][changes])
        seconds.append(cell_image[:-1][changes])
        walls.append(wall_image[1:][changes])
    all_walls = np.concatenate(walls)
    areas = np.bincount(labels.ravel(), minlength=count)
    graph = _graph_of(areas, np.concatenate(firsts), np.concatenate(seconds), np.ones_like(all_walls), all_walls)

    is_sample = cv2.bitwise_and(is_clear, 1 - cv2.dilate(ink.mask, disc(1))) > 0
    samples = labels[is_sample]
    clear_areas = np.bincount(samples, minlength=count)
    sums = [np.bincount(samples, channel, minlength=count) for channel in pixels[is_sample].T]
    return Cells(labels, graph, np.stack(sums, axis=1) / clear_areas.clip(1)[:, None], clear_areas, gap)


def _cores_of_cells(ink: Ink, distances: Pixels, gap: float) -> Pixels:
    """Return the ground that is clear of lines, cut up by a grid."""
    cores: Pixels = (distances > max(1, gap / 2)).view(np.uint8)
    near_faint_lines = cv2.dilate((ink.faint > 0).view(np.uint8), disc(1))
    if near_faint_lines[cores > 0].sum() < _MOST_FAINT_LINES * cores.sum():
        cores[near_faint_lines > 0] = 0
    step = max(4, max(cores.shape) // _CELLS_ACROSS)
    cores[step - 1 :: step] = 0
    cores[:, step - 1 :: step] = 0
    if not cores.any():
        cores[0, 0] = 1
    return cores


def _grown(cores: Pixels, is_free: Pixels, steps: int) -> Pixels:
    """Return each pixel's cell. Cores grow over free ground only, so a border runs along the middle of its line."""
    count, numbered = cv2.connectedComponents(cores, connectivity=4)
    labels = numbered.astype(np.float32)  # OpenCV dilates no 32-bit integers
    brushes = disc(1), np.ones((3, 3), np.uint8)  # by turns, so that growth is about as quick in every direction
    for step in range(steps):
        cv2.copyTo(cv2.dilate(labels, brushes[step % 2]), is_free & (labels == 0), labels)
    # A peninsula or a strait that is narrower than a gap has no core, and its neighbours would swallow it.
    _count, left_over, stats, _centres = cv2.connectedComponentsWithStats(is_free & (labels == 0), connectivity=4)
    is_cell = stats[:, cv2.CC_STAT_AREA] >= _SMALLEST_CELL
    is_cell[0] = False
    new_labels = np.where(is_cell, count - 1 + np.cumsum(is_cell), 0)
    return nearest_label(labels.astype(np.int32) + new_labels[np.asarray(left_over, np.int32)]) - 1


def _wallness(ink: Ink, distances: Pixels, gap: float) -> Pixels:
    """Return how surely a border at each pixel parts two regions, from 0 to 1."""
    # It fades away from the ink, so that the most open ground is joined first.
    fading = _FADING * max(distances.shape) + 1
    # The wider the gaps that the master wants closed, the more a gap is like a line.
    in_a_gap = min(_WALL_IN_A_GAP + _WALL_OF_WIDE_GAPS * max(0, gap / max(distances.shape) - 0.01), 0.6)
    wallness = in_a_gap / (1 + (distances - gap / 2).clip(0) / fading)
    wallness = np.maximum(wallness, _WALL_OF_FAINT_LINE * cv2.dilate(ink.faint, disc(2)))
    return np.where(distances <= 2, 1, wallness)


def _graph_of(areas: Numbers, firsts: Numbers, seconds: Numbers, lengths: Numbers, walls: Numbers) -> Graph:
    """Return a graph with the borders between each two pieces added up, and those within one piece dropped."""
    differ = firsts != seconds
    keys = np.minimum(firsts, seconds).astype(np.int64) * len(areas) + np.maximum(firsts, seconds)
    pairs, pair_of_border = np.unique(keys[differ], return_inverse=True)
    sums = (np.bincount(pair_of_border, values[differ], minlength=len(pairs)) for values in (lengths, walls))
    return Graph(areas, pairs // len(areas), pairs % len(areas), *sums)
