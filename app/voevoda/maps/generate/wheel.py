"""A disc of small cells that looks the same when it is turned by one wedge, and noise that does so too.

A place is a complex number here, with the disc's middle at 0, so that to turn it is to multiply it.
"""

import math
from collections import defaultdict

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import Delaunay
from shapely.geometry.base import BaseGeometry

from voevoda.maps.generate.noise import Noise
from voevoda.maps.model.shapes import Points

Places = NDArray[np.complex128]

_JITTER = 0.34  # in cells
_EVEN_OUTER_RINGS = 2


def as_points(places: Places) -> Points:
    """Return the places as rows of x and y."""
    return np.stack([places.real, places.imag], axis=1)


def as_places(points: Points) -> Places:
    """Return rows of x and y as places."""
    return np.asarray(points[:, 0] + 1j * points[:, 1])


def with_copies(places: Places, wedges: int) -> Places:
    """Return the places, then all of them turned by one wedge, then by two, and so on."""
    turns = np.exp(1j * math.tau * np.arange(wedges) / wedges)
    return np.outer(turns, places).ravel()


def hub_radius(wedges: int) -> float:
    """Return how far from the middle a wedge becomes one cell wide."""
    return max(1, wedges / math.tau)


class WheelNoise:
    """A smooth field of about unit height, which is the same in every wedge."""

    def __init__(self, dice: np.random.Generator, wavelength: float, wedges: int) -> None:
        self._noise = Noise(dice, wavelength)
        self._wedge_angle = math.tau / wedges

    def at(self, places: Places) -> Points:
        """Return the field's value at each of the places."""
        angles = np.angle(places) % self._wedge_angle
        here = self._noise.at(as_points(np.abs(places) * np.exp(1j * angles)))
        before = self._noise.at(as_points(np.abs(places) * np.exp(1j * (angles - self._wedge_angle))))
        # Across a wedge the field fades into that of the wedge before, so that it ends as it began.
        fading = np.sin(angles / self._wedge_angle * math.pi / 2) ** 2
        return np.asarray(here + fading * (before - here))


class Wheel:
    """Cells about 1 wide, in rings. They are numbered wedge by wedge, and the last is the hub, in the very middle.

    A cell's corners are the middles of the Delaunay triangles around it. Unlike a Voronoi cell, it has no tiny side.
    """

    def __init__(self, wedges: int, least_radius: float, dice: np.random.Generator, *, has_hub: bool) -> None:
        """Lay out the cells. With no hub, that cell has no shape, and its neighbours meet in the middle."""
        radii = np.arange(hub_radius(wedges), least_radius + _EVEN_OUTER_RINGS)
        *rings, fence = [_ring(radius, wedges, dice) for radius in radii]
        for ring in rings[1:-1]:
            ring += as_places(dice.uniform(-_JITTER, _JITTER, (len(ring), 2)))
        self.wedges = wedges
        self.radius = float(radii[-1]) - 0.5
        self.places = np.append(with_copies(np.concatenate(rings), wedges), 0)
        self.hub = len(self.places) - 1

        # The fence's points have no cells. They only close those of the last ring.
        all_places = np.concatenate([self.places, with_copies(fence, wedges)])
        triangles = np.sort(Delaunay(as_points(all_places)).simplices, axis=1)
        sides = np.unique(np.concatenate([triangles[:, :2], triangles[:, 1:], triangles[:, ::2]]), axis=0)
        self.links = sides[sides[:, 1] <= self.hub]

        middles = all_places[triangles].mean(axis=1)
        corners = middles.copy()
        is_on_rim = triangles[:, 2] > self.hub
        corners[is_on_rim] *= self.radius / np.abs(corners[is_on_rim])
        if not has_hub:
            corners[(triangles == self.hub).any(axis=1)] = 0
        triangles_at = defaultdict(list)
        for index, triangle in enumerate(triangles.tolist()):
            for cell in triangle:
                triangles_at[cell].append(index)
        self._outlines = []
        for cell, place in enumerate(self.places):
            around = triangles_at[cell]
            self._outlines.append(corners[around][np.argsort(np.angle(middles[around] - place))])

    def shape(self, cell: int) -> BaseGeometry:
        """Return a cell's shape."""
        return shapely.remove_repeated_points(shapely.Polygon(as_points(self._outlines[cell])))


def _ring(radius: float, wedges: int, dice: np.random.Generator) -> Places:
    """Return one wedge's part of a ring of points that are about 1 apart."""
    count = max(1, round(math.tau * radius / wedges))
    angles = (np.arange(count) + dice.random()) / count * math.tau / wedges
    return np.asarray(radius * np.exp(1j * angles))
