"""The colours of a picture's regions, and which of them are one tint."""

import numpy as np

from voevoda.maps.formats.tracing.arrays import Numbers, Pixels
from voevoda.maps.formats.tracing.ink import in_lab

SAME_TINT = 6.5  # in Lab

_MOST_SAMPLES = 400_000
_LIGHTNESS_WEIGHT = 0.6  # light falls unevenly on a photographed map


def colours_of(labels: Pixels, pixels: Pixels) -> Numbers:
    """Return the middle colour of each label, which lettering and trees do not change."""
    step = max(1, round((labels.size / _MOST_SAMPLES) ** 0.5))
    samples = labels[::step, ::step].ravel().astype(np.int64)
    counts = np.bincount(samples, minlength=labels.max() + 1)
    middles = (np.cumsum(counts) - (counts + 1) // 2).clip(0, len(samples) - 1)
    channels = [np.sort(samples * 256 + channel)[middles] % 256 for channel in pixels[::step, ::step].reshape(-1, 3).T]
    return np.stack(channels, axis=1)


def distances_from(colours: Numbers, colour: Numbers) -> Numbers:
    """Return how different from one colour each of these looks."""
    differences = (in_lab(colours[None])[0] - in_lab(colour[None, None])[0]) * (_LIGHTNESS_WEIGHT, 1, 1)
    distances: Numbers = np.linalg.norm(differences, axis=1)
    return distances


def as_tints(colours: Numbers) -> Numbers:
    """Return the colours with those that differ only by noise or by the light made one."""
    tints = colours.copy()
    is_left = np.ones(len(colours), bool)
    while is_left.any():
        middle = colours[is_left.argmax()]
        for _step in range(3):  # the first of a tint may be at the very edge of it
            is_alike = is_left & (distances_from(colours, middle) <= SAME_TINT)
            if is_alike.any():
                middle = np.median(colours[is_alike], axis=0).round()
        is_alike[is_left.argmax()] |= not is_alike.any()
        tints[is_alike] = middle
        is_left &= ~is_alike
    return tints
