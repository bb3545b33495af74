"""A picture's regions as pixels, and the two corrections that the master can make to them with a click."""

from typing import NamedTuple

import cv2
import numpy as np

from voevoda.maps.formats.tracing import tints
from voevoda.maps.formats.tracing.arrays import Numbers, Pixels, disc
from voevoda.maps.formats.tracing.sheet import Sheet
from voevoda.maps.model.geometry import Point


class Sketch(NamedTuple):
    """A picture's regions as pixels, before they are made into shapes."""

    sheet: Sheet
    labels: Pixels  # over the sheet, at any size; 0 is no region
    seas: frozenset[int]
    colours: Numbers  # by label
    blur: float  # in the labels' pixels: a border shorter than this may be an accident
    corner_pairs: frozenset[tuple[int, int]]  # of labels that touch, but are no neighbours
    darkness: int  # as it was settled
    gap: int
    lettering: Pixels  # over the sheet, at its working size; little drawings are in it too
    warnings: tuple[str, ...] = ()
    is_noisy: bool = True  # whether colours that are nearly the same are meant to be one
    is_own: Pixels | None = None  # with pins, where a region is its pin's own and not merely the nearest

    def label_at(self, point: Point) -> int:
        """Return the label at a point of the source picture."""
        return int(self.labels[self.sheet.index_in(self.labels, point)])


def without_struck(sketch: Sketch, points: tuple[Point, ...]) -> Sketch:
    """Give the region at each point to the neighbour with which it has the longest border."""
    if not points:
        return sketch
    labels = sketch.labels.copy()
    for point in points:
        struck = labels[sketch.sheet.index_in(labels, point)]
        is_struck = labels == struck
        neighbours = labels[(cv2.dilate(is_struck.view(np.uint8), disc(1)) > 0) & ~is_struck]
        if len(neighbours):
            labels[is_struck] = np.bincount(neighbours).argmax()
    return sketch._replace(labels=labels)


def with_sea_picked(sketch: Sketch, points: tuple[Point, ...]) -> Sketch:
    """Make sea of each point's region, and of all of its colour, unless most regions have that colour."""
    if not points:
        return sketch
    present = np.flatnonzero(np.bincount(sketch.labels.ravel())[1:]) + 1
    seas = set(sketch.seas)
    for point in points:
        label = sketch.label_at(point)
        alike = present[tints.distances_from(sketch.colours[present], sketch.colours[label]) <= tints.SAME_TINT]
        picked = {label} if len(alike) > 0.6 * len(present) else {label, *alike.tolist()}
        seas = seas - picked if label in seas else seas | picked
    return sketch._replace(seas=frozenset(seas))
