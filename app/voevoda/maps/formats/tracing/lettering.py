"""Tells a picture's lettering and little drawings from the dashes, strokes and islands of its borders."""

from enum import IntEnum

import cv2
import numpy as np

from voevoda.maps.formats.tracing.arrays import Numbers, Pixels

# These are shares of the picture's longer side.
_LARGEST_LETTERING = 0.13  # that hangs together
_SMALLEST_ISLAND = 0.017
_SHORTEST_STROKE = 0.025


class _Kind(IntEnum):
    BORDER = 0
    DASH = 1  # or a dot
    RING = 2
    STROKE = 3
    LETTER = 4
    SPECK = 5


def find_lettering(ink: Pixels, line_width: float) -> Pixels:
    """Return the ink that is no part of any border."""
    side = max(ink.shape)
    _count, labels, stats, _centres = cv2.connectedComponentsWithStats(ink)
    pieces = np.asarray(labels, np.int32)
    is_large = np.hypot(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]) > _LARGEST_LETTERING * side
    kinds = np.where(is_large, _Kind.BORDER, _Kind.SPECK)
    kinds[0] = _Kind.BORDER  # it is the paper
    for label in np.flatnonzero(~is_large & (stats[:, cv2.CC_STAT_AREA] >= max(3, line_width**2 / 2))).tolist():
        left, top, width, height, _area = stats[label]
        own = (pieces[top : top + height, left : left + width] == label).view(np.uint8)
        kinds[label] = _kind_of(own, line_width, side)

    is_lettering = kinds >= _Kind.LETTER
    # An I is as straight as a dash, and a title's O as round as an island, but they stand beside other letters.
    for label in np.flatnonzero(np.isin(kinds, (_Kind.DASH, _Kind.RING, _Kind.STROKE))).tolist():
        is_lettering[label] = _is_in_a_word(label, pieces, stats, kinds == _Kind.LETTER)
    lettering: Pixels = is_lettering.view(np.uint8)[pieces]
    return lettering


def _kind_of(piece: Pixels, line_width: float, side: int) -> _Kind:
    outline = cv2.findContours(piece, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
    area = cv2.countNonZero(piece)
    hollow = cv2.contourArea(outline) - area
    thickness, length = sorted(length + 1 for length in cv2.minAreaRect(outline)[1])
    if hollow > 0.6 * (_SMALLEST_ISLAND * side) ** 2:
        return _Kind.RING
    path = cv2.arcLength(outline, closed=True) / 2  # about as far as the pen went
    if length > _SHORTEST_STROKE * side and path < 3.3 * length and area < 0.45 * thickness * length:
        return _Kind.STROKE
    is_one_short_stroke = path < 1.3 * length + line_width and hollow <= 0
    is_thin = area < (1.6 * line_width + 0.7) * length + 2
    return _Kind.DASH if is_one_short_stroke and is_thin else _Kind.LETTER


def _is_in_a_word(label: int, pieces: Pixels, stats: Numbers, is_letter: Numbers) -> bool:
    left, top, width, height, _area = stats[label]
    reach = height // 2 + 2
    beside = np.unique(pieces[top : top + height, max(left - reach, 0) : left + width + reach])
    return bool((is_letter[beside] & (stats[beside, cv2.CC_STAT_HEIGHT] > 0.55 * height)).any())
