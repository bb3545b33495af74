"""The reasons for which a reading is not sure, and the check that all of a form can be seen."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import cv2
import numpy as np

from voevoda.scanning.alignment import Flattened
from voevoda.scanning.form import PIXELS_PER_MM, SURROUND, Form, Pixels, Rect, sides_of, slices_of
from voevoda.scanning.ink import Ink

_MOST_BLUR = 0.35  # in millimetres
_LEAST_SHARPNESS = 3.0  # pixels to a millimetre
_LEAST_CONTRAST = 0.25
_MOST_NOISE = 0.09  # as a share of the contrast
_LEAST_FRAME = 0.35  # of its usual darkness
_LONGEST_GAP_IN_FRAME = 3.0  # in millimetres
_LEAST_BOX = 0.5
_LEAST_PRINT = 0.3


class Cause(Enum):
    """Why a person must look at a form."""

    BLURRED = "blurred"
    CUT = "cut"  # a part of it is cut off, covered, or outside the picture
    GLARE = "glare"
    WRITING = "writing"  # on the line for it
    STRAY_INK = "stray ink"  # anywhere else
    CROSSED_OUT = "crossed out"
    FAINT = "faint"
    BETWEEN_BOXES = "between boxes"


class Doubt(NamedTuple):
    """A cause for doubt, and where on the form it is."""

    cause: Cause
    place: Rect | None = None


def check_picture(ink: Ink, flattened: Flattened, form: Form) -> Iterator[Doubt]:
    """Yield whatever could hide a mark: a poor picture, a missing part or glare."""
    is_poor = ink.contrast < _LEAST_CONTRAST or ink.noise > _MOST_NOISE * ink.contrast
    if is_poor or ink.blur > _MOST_BLUR or flattened.sharpness < _LEAST_SHARPNESS:
        yield Doubt(Cause.BLURRED)
    # The print may be a little out of place without being missing.
    seen = cv2.dilate(ink.seen + ink.creases, np.ones((3, 3), np.uint8)) - 1.5 * ink.noise
    if not flattened.is_whole:
        yield Doubt(Cause.CUT)
    elif gap := _gap_in_frame(seen, ink.expected, form):
        yield Doubt(Cause.CUT, gap)
    elif pale := _pale_box(seen, ink.expected, form) or _pale_print(seen, ink.expected, form):
        yield Doubt(Cause.GLARE, pale)


def _share_seen_along(side: Rect, seen: Pixels, expected: Pixels, reach: float) -> Pixels:
    """Return how dark a printed line is at each point of its length, as a share of what it should be."""
    strip = slices_of(side, reach)
    axis = 0 if side[2] else 1
    shares: Pixels = seen[strip].max(axis=axis) / (expected[strip].max(axis=axis) + 1e-3)
    overhang = round(reach * PIXELS_PER_MM)
    return shares[overhang:-overhang]


def _gap_in_frame(seen: Pixels, expected: Pixels, form: Form) -> Rect | None:
    length = round(_LONGEST_GAP_IN_FRAME * PIXELS_PER_MM)
    for side in sides_of(form.frame):
        is_missing = _share_seen_along(side, seen, expected, 0.7) < _LEAST_FRAME
        gaps = np.flatnonzero(np.convolve(is_missing, np.ones(length), "same") >= 0.8 * length) / PIXELS_PER_MM
        if len(gaps):
            x, y, width, _height = side
            span = float(gaps[-1] - gaps[0]) + 2
            return (x + gaps[0] - 1, y - 1, span, 2) if width else (x - 1, y + gaps[0] - 1, 2, span)
    return None


def _pale_box(seen: Pixels, expected: Pixels, form: Form) -> Rect | None:
    for box in form.boxes:
        sides = sorted(_share_seen_along(side, seen, expected, 0.3).mean() for side in sides_of(box))
        if sides[1] < _LEAST_BOX:  # a poor printer may lose one side
            return box
    return None


def _pale_print(seen: Pixels, expected: Pixels, form: Form) -> Rect | None:
    """Return the place of any other print that is washed out, such as a label."""
    printed = np.zeros_like(expected)
    inside = slices_of(form.frame, -0.5)
    printed[inside] = expected[inside]
    printed[slices_of(form.code, 0.8)] = 0
    for line in form.lines:  # they are so thin that a scanner may lose them
        printed[slices_of(line, 0.5)] = 0
    window = (6 * PIXELS_PER_MM, 6 * PIXELS_PER_MM)
    power = cv2.blur(printed**2, window)
    shares = cv2.blur(seen * printed, window) / (power + 1e-6)
    is_pale = (shares < _LEAST_PRINT) & (power > float(power.max()) / 30)
    if not is_pale.any():
        return None
    x, y, width, height = (length / PIXELS_PER_MM for length in cv2.boundingRect(is_pale.view(np.uint8)))
    return x - SURROUND, y - SURROUND, width, height
