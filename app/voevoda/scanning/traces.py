"""Finds ink that the print hides: a very faint mark, and a line through a box's label.

The blank is too rough a guide for those. But all the boxes are alike, so each is compared with the others.
"""

import cv2
import numpy as np

from voevoda.scanning.form import PIXELS_PER_MM, SURROUND, Form, Pixels, slices_of
from voevoda.scanning.ink import Ink

# In millimetres.
_MARGIN = 1.8  # round a box
_BESIDE_A_LINE = 1.0
_CORNER = 0.2
_PEN = 0.45
_LABEL = (1.5, 7.5, 2.6)  # the part of a label that is looked at: how far from its box, how wide and how high

_FAINTEST = 0.025
_WORTH_OF_CORNERS = 2.5
_TINTED = 1.4  # times the usual box's tint
_FAINTEST_TINT = 0.004
_UNEVEN_PERCENT = 20  # how much of a bold side may be no bolder than usual
_UNDER_PRINT = 0.3  # from this darkness of the print on, a trace cannot be told from an uneven line


def traces_in_boxes(ink: Ink, form: Form) -> Pixels:
    """Return how much ink each box has that the usual box does not, in square millimetres of black."""
    side = round((form.boxes[0][2] + 2 * _MARGIN) * PIXELS_PER_MM)
    corners = np.array([box[:2] for box in form.boxes])
    middles = (corners + form.boxes[0][2] / 2 + SURROUND) * PIXELS_PER_MM - 0.5
    seen = np.array([cv2.getRectSubPix(ink.seen, (side, side), middle) for middle in middles])
    expected = np.array([cv2.getRectSubPix(ink.expected, (side, side), middle) for middle in middles])
    differences = seen - expected
    differences -= np.median(differences, axis=0)

    # Print that is not the box's own, such as its label, is not the same in the others.
    other_print = np.array([cv2.dilate(image, np.ones((5, 5), np.uint8)) for image in expected - expected.min(axis=0)])
    weights = (1 - expected / _UNDER_PRINT).clip(0) * (other_print < _UNDER_PRINT / 2)
    smooth = np.array([cv2.GaussianBlur(image, (0, 0), 1.2) for image in differences * weights]) / ink.black
    _take_away_bold_sides(smooth)
    floor = max(_FAINTEST, 4 * float(np.median(np.abs(smooth[weights > 0.8]))))
    # A tight ring is hidden by the box's own lines, and shows only at its corners.
    is_outside = np.abs(np.arange(side) - (side - 1) / 2) > (form.boxes[0][2] / 2 - _CORNER) * PIXELS_PER_MM
    worth = np.where(is_outside[:, None] & is_outside, _WORTH_OF_CORNERS, 1)
    traces: Pixels = ((smooth - floor).clip(0) * worth).sum(axis=(1, 2)) / PIXELS_PER_MM**2
    return traces


def _take_away_bold_sides(boxes: Pixels) -> None:
    """Take from each box's picture what runs evenly along a side, which is that side's line, bold or out of place."""
    margin = round(_MARGIN * PIXELS_PER_MM)
    reach = round(_BESIDE_A_LINE * PIXELS_PER_MM)
    along = slice(margin, -margin)
    for pictures in (boxes, boxes.transpose(0, 2, 1)):
        for across in (slice(margin - reach, margin + reach), slice(-margin - reach, -margin + reach)):
            # A ring that touches the side runs along much of it, but not from end to end.
            even_part = np.percentile(pictures[:, across, along], _UNEVEN_PERCENT, axis=2, keepdims=True)
            pictures[:, across, along] -= even_part.clip(0)


def tinted_boxes(ink: Ink, form: Form) -> Pixels:
    """Return whether each box has a colour that the usual box does not, as it has under a dry red or green pen."""
    smooth = cv2.GaussianBlur(ink.colours.astype(np.float32), (0, 0), _PEN * PIXELS_PER_MM) + 8
    hues = smooth / smooth.mean(axis=2, keepdims=True)
    tints = []
    for box in form.boxes:
        paper = np.median(hues[slices_of(box, _MARGIN)], axis=(0, 1))
        tints.append(np.percentile(np.linalg.norm(hues[slices_of(box, _BESIDE_A_LINE)] - paper, axis=2), 90))
    is_tinted: Pixels = np.array(tints) > _TINTED * np.median(tints) + _FAINTEST_TINT
    return is_tinted


def ink_along_labels(ink: Ink, form: Form) -> Pixels:
    """Return how much darker than the usual label each box's is, all along its length."""
    gap, width, height = _LABEL
    darknesses = []
    for x, y, side, _height in form.boxes:
        label = slices_of((x + side + gap, y + (side - height) / 2, width, height))
        darknesses.append(np.percentile((ink.seen[label] - ink.expected[label]).max(axis=0), 35))
    above_usual: Pixels = (np.array(darknesses) - np.median(darknesses)) / ink.black
    return above_usual
