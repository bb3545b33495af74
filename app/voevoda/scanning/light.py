"""Levels uneven light, by finding how bright the bare paper is at each point."""

from functools import cache

import cv2
import numpy as np

from voevoda.scanning.form import PIXELS_PER_MM, Pixels

_WIDEST_INK = 8  # in millimetres; anything wider that is dark is a shadow, or the table
_SHADOW_PIXELS_PER_MM = 2
_NARROWEST_SHADOW = 5  # in those pixels; it is wider than any pen's line
_SHORTEST_SHADOW = 27  # it is longer than any mark
_DARKEST_SHADOW = 0.45
_DIRECTIONS = 8


def darkness_of(image: Pixels, pixels_per_mm: int) -> Pixels:
    """Return how much darker than the paper round it each pixel is, from 0 to 1."""
    side = _WIDEST_INK * pixels_per_mm + 1
    # Closing wipes out whatever is narrow and dark, and keeps the edge of a shadow where it is.
    paper = cv2.morphologyEx(cv2.blur(image, (3, 3)), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    darkness: Pixels = 1 - cv2.divide(image, cv2.max(paper, np.ones_like(paper)), dtype=cv2.CV_32F)
    return darkness


def narrow_shadows(darkness: Pixels, is_bare: Pixels) -> Pixels:
    """Return the darkness of the shadows that levelling has left on a flattened form, such as that of a finger."""
    scale = _SHADOW_PIXELS_PER_MM / PIXELS_PER_MM
    weights = cv2.resize(is_bare.astype(np.float32), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    sums = cv2.resize(darkness * is_bare, weights.shape[::-1], interpolation=cv2.INTER_AREA)
    # Under the print, the paper is taken to be as dark as it is nearby.
    nearby = cv2.GaussianBlur(sums, (0, 0), 2) / (cv2.GaussianBlur(weights, (0, 0), 2) + 1e-4)
    paper = (sums + 0.1 * nearby) / (weights + 0.1)
    broad = cv2.morphologyEx(paper, cv2.MORPH_OPEN, np.ones((_NARROWEST_SHADOW, _NARROWEST_SHADOW), np.uint8))
    long = np.max([cv2.morphologyEx(broad, cv2.MORPH_OPEN, line) for line in _lines()], axis=0)
    shadows: Pixels = cv2.resize(long.clip(0, _DARKEST_SHADOW), darkness.shape[::-1])
    return shadows


@cache
def _lines() -> list[Pixels]:
    half = _SHORTEST_SHADOW // 2
    lines = []
    for angle in np.arange(_DIRECTIONS) * np.pi / _DIRECTIONS:
        line = np.zeros((_SHORTEST_SHADOW, _SHORTEST_SHADOW), np.uint8)
        steps = np.arange(-half, half + 1)
        line[half + (steps * np.sin(angle)).round().astype(int), half + (steps * np.cos(angle)).round().astype(int)] = 1
        lines.append(line)
    return lines
