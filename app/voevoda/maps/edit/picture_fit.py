"""Moves a map's picture: by hand, or so that spots on it fall on their places on the map."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.model.geometry import UPRIGHT, BackgroundPicture, Point

Numbers = NDArray[np.float64]

# Points in a narrower strip than this, as a share of its length, cannot tell how the picture is stretched across it.
_NARROWEST_SPREAD = 0.15
_LEAST_SPREAD = 0.01  # of the points, as a share of the picture's diagonal
_MOST_STRETCH = 3  # of one side against the other
_MOST_RESIZING = 100


class Match(NamedTuple):
    """A spot of the picture, as that lies now, and the place on the map where it belongs."""

    on_picture: Point
    on_map: Point


class Fit(NamedTuple):
    picture: BackgroundPicture
    largest_miss: float  # between a spot and its place, in the map's units


def shifted(picture: BackgroundPicture, start: Point, end: Point) -> BackgroundPicture:
    """Return a picture moved as far as from one point to another."""
    return _transformed(picture, np.eye(2), np.array(start), np.array(end))


def resized(picture: BackgroundPicture, scale: float, pivot: Point) -> BackgroundPicture:
    """Return a picture so many times as large, with one point of it left where it is."""
    return _transformed(picture, scale * np.eye(2), np.array(pivot), np.array(pivot))


def fit_picture(picture: BackgroundPicture, matches: Sequence[Match]) -> Fit:
    """Fit a picture by least squares. One match moves it, two also size and turn it, and more also stretch it."""
    if not matches:
        raise RefusalError(_("Click a spot on the picture, and then its place on the map."))
    spots = np.array([match.on_picture for match in matches], float)
    places = np.array([match.on_map for match in matches], float)
    start = spots.mean(axis=0)
    end = places.mean(axis=0)
    matrix = np.eye(2)
    if len(matches) > 1:
        diagonal = math.dist(picture.corners[0], picture.corners[2])
        matrix = _best_matrix(spots - start, places - end, _LEAST_SPREAD * diagonal)
    misses = np.linalg.norm((spots - start) @ matrix.T + end - places, axis=1)
    return Fit(_transformed(picture, matrix, start, end), float(misses.max()))


def _best_matrix(spots: Numbers, places: Numbers, least_spread: float) -> Numbers:
    """Return the matrix that takes the spots nearest to their places. Both are measured from their own middles."""
    too_close = RefusalError(_("These points are too close together. Choose some that are far apart."))
    length, breadth = np.linalg.svd(spots, compute_uv=False)
    if length < least_spread:
        raise too_close
    if breadth >= _NARROWEST_SPREAD * length:
        matrix: Numbers = np.linalg.lstsq(spots, places)[0].T.astype(float)
    else:
        # As complex numbers, sizing and turning are one multiplication.
        sources = spots @ (1, 1j)
        ratio = np.vdot(sources, places @ (1, 1j)) / np.vdot(sources, sources)
        matrix = np.array([[ratio.real, -ratio.imag], [ratio.imag, ratio.real]])
    longer, shorter = np.linalg.svd(matrix, compute_uv=False)
    if longer < 1 / _MOST_RESIZING or longer > _MOST_RESIZING:
        raise too_close
    if np.linalg.det(matrix) <= 0 or longer > _MOST_STRETCH * shorter:
        raise RefusalError(
            _(
                "These points would mirror or crush the picture. "
                "In each pair, click the picture first and the map second."
            )
        )
    return matrix


def _transformed(picture: BackgroundPicture, matrix: Numbers, start: Numbers, end: Numbers) -> BackgroundPicture:
    """Return a picture whose point `start` is at `end`, with the matrix applied around it."""
    south_west, north_east = np.reshape(picture.extent, (2, 2))
    middle = matrix @ ((south_west + north_east) / 2 - start) + end
    # The extent takes the change of size, so that it stays near the truth for a reader that knows no matrix.
    scale = math.sqrt(np.linalg.det(matrix))
    half = (north_east - south_west) / 2 * scale
    west, south, east, north = np.concatenate([middle - half, middle + half]).tolist()
    a, b, c, d = (matrix / scale @ np.reshape(picture.matrix, (2, 2))).round(9).ravel().tolist()
    is_upright = (a, b, c, d) == UPRIGHT
    return replace(picture, extent=(west, south, east, north), matrix=UPRIGHT if is_upright else (a, b, c, d))
