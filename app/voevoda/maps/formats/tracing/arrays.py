"""The kinds of array that the tracing works with."""

from typing import Any

import cv2
from numpy.typing import NDArray

Pixels = NDArray[Any]  # a picture, a mask of 0 and 1, or a label for each pixel
Numbers = NDArray[Any]  # one for each cell, border or region


def disc(radius: float) -> Pixels:
    """Return a round brush."""
    side = 2 * round(radius) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
