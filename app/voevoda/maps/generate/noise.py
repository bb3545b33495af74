"""Smooth random fields, from which a generated map gets its hills and its winding borders."""

import math

import numpy as np

from voevoda.maps.model.shapes import Points

_WAVES = 14
_OCTAVES = 5
_WIDEST_HILL = 0.6  # as a share of the map's longer side
_OCTAVE_FADING = 1.6  # hills of half the width are this much lower
_EDGE_DEPTH = 3.2


class Noise:
    """A smooth field of about unit height: a sum of sine waves of about one length, in random directions."""

    def __init__(self, dice: np.random.Generator, wavelength: float) -> None:
        angles = dice.uniform(0, math.tau, _WAVES)
        directions = np.stack([np.cos(angles), np.sin(angles)])
        self._x_rates, self._y_rates = directions * dice.uniform(0.6, 1.4, _WAVES) * math.tau / wavelength
        self._phases = dice.uniform(0, math.tau, _WAVES)

    def at(self, points: Points) -> Points:
        """Return the field's value at each of the points."""
        # No matrix product: a point must get the very same value wherever it stands in a list.
        angles = points[:, :1] * self._x_rates + points[:, 1:] * self._y_rates + self._phases
        # Each sine has a variance of one half.
        return np.asarray(np.sin(angles).sum(axis=1) / (_WAVES / 2) ** 0.5)


def random_heights(places: Points, dice: np.random.Generator) -> Points:
    """Return a height for each place: hills of several sizes, which fall away towards the map's edges."""
    size = np.ptp(places, axis=0) + 1e-9
    off_centre = np.abs(2 * (places - places.min(axis=0)) / size - 1)  # 0 in the middle, and 1 at an edge
    hills = sum(
        Noise(dice, size.max() * _WIDEST_HILL / 2**octave).at(places) / _OCTAVE_FADING**octave
        for octave in range(_OCTAVES)
    )
    # The fourth powers make the slope follow a rounded rectangle, so that the land fills the page.
    return np.asarray(hills - _EDGE_DEPTH * (off_centre**4).sum(axis=1) ** 0.75)
