"""Cuts a picture into small cells that cross no line, and says how much of a wall stands between each two."""

from typing import NamedTuple

import cv2
import numpy as np

from voevoda.maps.formats.tracing.arrays import Numbers, Pixels, disc
from voevoda.maps.formats.tracing.ink import Ink

_CELLS_ACROSS = 90
_FADING = 0.006  # of the picture's longer side: so far from any ink, a border is half a wall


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


def cut_into_cells(pixels: Pixels, ink: Ink, gap: float) -> Cells:
    """Return the cells. A break in a line that is up to `gap` pixels wide is closed."""
    height, width = ink.mask.shape
    distances = cv2.distanceTransform(1 - ink.mask, cv2.DIST_L2, 3) - gap / 2
    step = max(4, max(height, width) // _CELLS_ACROSS)
    is_clear = (distances > 0).view(np.uint8)
    is_clear[step - 1 :: step] = 0
    is_clear[:, step - 1 :: step] = 0
    if not is_clear.any():
        is_clear[0, 0] = 1
    # Every other pixel goes to the nearest clear one, so a border runs along the middle of its line.
    count, cores = cv2.connectedComponents(is_clear, connectivity=4)
    _far, nearest = cv2.distanceTransformWithLabels(1 - is_clear, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
    labels = np.concatenate([[0], cores[is_clear > 0] - 1]).astype(np.int32)[np.asarray(nearest, np.int32)]

    wallness = 1 / (1 + distances.clip(0) / (_FADING * max(height, width)))
    firsts = []
    seconds = []
    walls = []
    for cell_image, wall_image in ((labels, wallness), (labels.T, wallness.T)):
        changes = cell_image[1:] != cell_image[:-1]
        firsts.append(cell_image[1:][changes])
        seconds.append(cell_image[:-1][changes])
        walls.append(wall_image[1:][changes])
    all_walls = np.concatenate(walls)
    areas = np.bincount(labels.ravel(), minlength=count - 1)
    graph = _graph_of(areas, np.concatenate(firsts), np.concatenate(seconds), np.ones_like(all_walls), all_walls)

    is_sample = cv2.bitwise_and(is_clear, 1 - cv2.dilate(ink.mask, disc(1))) > 0
    samples = labels[is_sample]
    clear_areas = np.bincount(samples, minlength=count - 1)
    sums = [np.bincount(samples, channel, minlength=count - 1) for channel in pixels[is_sample].T]
    return Cells(labels, graph, np.stack(sums, axis=1) / clear_areas.clip(1)[:, None], clear_areas)


def _graph_of(areas: Numbers, firsts: Numbers, seconds: Numbers, lengths: Numbers, walls: Numbers) -> Graph:
    """Return a graph with the borders between each two pieces added up, and those within one piece dropped."""
    differ = firsts != seconds
    keys = np.minimum(firsts, seconds).astype(np.int64) * len(areas) + np.maximum(firsts, seconds)
    pairs, pair_of_border = np.unique(keys[differ], return_inverse=True)
    sums = (np.bincount(pair_of_border, values[differ], minlength=len(pairs)) for values in (lengths, walls))
    return Graph(areas, pairs // len(areas), pairs % len(areas), *sums)
