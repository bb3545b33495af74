"""The kinds of array that the tracing works with, and two plain operations on them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]  # a picture, a mask of 0 and 1, or a label for each pixel
Numbers = NDArray[Any]  # one for each cell, border or region


def disc(radius: float) -> Pixels:
    """Return a round brush."""
    side = 2 * round(radius) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def nearest_label(labels: Pixels) -> Pixels:
    """Give each pixel that has the label 0 that of the nearest pixel with another."""
    is_bare = (labels == 0).view(np.uint8)
    _far, nearest = cv2.distanceTransformWithLabels(is_bare, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
    found: Pixels = np.concatenate([[0], labels[labels > 0]]).astype(np.int32)[np.asarray(nearest, np.int32)]
    return found
