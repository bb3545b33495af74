"""Looks for the faintest trace of a mark, in the boxes that seem to have none.

A missed mark would be read as no order at all. A faint ring hides along its box's own lines, where the blank is too
rough a guide. But all the boxes are alike, so each is compared with the others in the same picture.
"""

import cv2
import numpy as np

from voevoda.scanning.form import PIXELS_PER_MM, SURROUND, Form, Pixels
from voevoda.scanning.ink import Ink

_MARGIN = 0.75  # in millimetres, round a box; its label begins further off
_FAINTEST = 0.025


def traces_in_boxes(ink: Ink, form: Form) -> Pixels:
    """Return how much ink each box has that the usual box does not, in square millimetres of black."""
    side = round((form.boxes[0][2] + 2 * _MARGIN) * PIXELS_PER_MM)
    corners = np.array([box[:2] for box in form.boxes])
    middles = (corners + form.boxes[0][2] / 2 + SURROUND) * PIXELS_PER_MM - 0.5
    seen = np.array([cv2.getRectSubPix(ink.seen, (side, side), middle) for middle in middles])
    expected = np.array([cv2.getRectSubPix(ink.expected, (side, side), middle) for middle in middles])
    differences = seen - expected
    differences -= np.median(differences, axis=0)

    # A box may also be a little bolder, softer or out of place than the others, and that is no mark.
    usual = np.median(seen, axis=0)
    down, across = np.gradient(usual)
    shapes = (usual, down, across, np.gradient(down, axis=0), np.gradient(across, axis=1), np.ones_like(usual))
    variations = np.array(shapes)
    overlaps = np.einsum("ayx,byx->ab", variations, variations, dtype=float)
    likenesses = np.einsum("ayx,nyx->na", variations, differences)
    amounts = np.einsum("ab,nb->na", np.linalg.pinv(overlaps), likenesses)
    rest = differences - np.einsum("na,ayx->nyx", amounts.astype(np.float32), variations)
    smooth = np.array([cv2.GaussianBlur(image, (0, 0), 1) for image in rest]) / ink.contrast
    traces: Pixels = (np.abs(smooth) - _FAINTEST).clip(0).sum(axis=(1, 2)) / PIXELS_PER_MM**2
    return traces
