"""A map from a form's blank to a picture of it, and its fit to the patches that have been found there."""

import cv2
import numpy as np

from voevoda.scanning.form import PIXELS_PER_MM, Pixels, Points

COARSE = PIXELS_PER_MM // 2  # pixels to a millimetre of the blank, while it is being matched

# In millimetres.
_NODE_SPACING = 6  # between the points at which the offsets are worked out exactly
_REACH = 7  # within which one patch's offset counts for much
_WORST_OFFSET = 0.9  # from what its neighbours expect of it
_PERSPECTIVE_SPREAD = 30  # of the patches, before they can tell a perspective

_STIFFNESS = 0.04  # it keeps a few patches that lie close together from tilting all that is beyond them


class Warp:
    """Says where each point of the coarse blank is in the picture: by a perspective, after offsets for bends."""

    def __init__(self, shape: tuple[int, ...], perspective: Pixels) -> None:
        self.shape = shape
        self.perspective = perspective
        self.offsets: Pixels = np.zeros((*shape, 2), np.float32)
        self._grid = np.ascontiguousarray(np.indices(shape[::-1], np.float32).T)

    def to_picture(self, points: Points) -> Points:
        """Return where points of the coarse blank are in the picture."""
        columns = points[:, 0].round().astype(int).clip(0, self.shape[1] - 1)
        rows = points[:, 1].round().astype(int).clip(0, self.shape[0] - 1)
        return transformed(points + self.offsets[rows, columns], self.perspective)

    def sources(self) -> Pixels:
        """Return the place in the picture of every pixel of the coarse blank."""
        return cv2.perspectiveTransform(self._grid + self.offsets, self.perspective)

    def fit(self, centres: Points, places: Points, fixed_axes: Pixels) -> Pixels:
        """Pass through the places of these patches, and return which of them agree with their neighbours.

        A patch with only a line on it is fixed along just one axis, and counts for only that.
        """
        is_fixed = fixed_axes.all(axis=1)
        if is_fixed.sum() < 5:
            return np.ones(len(centres), bool)
        self._fit_perspective(centres[is_fixed], places[is_fixed])
        offsets = transformed(places, np.linalg.inv(self.perspective)) - centres
        weights = fixed_axes.astype(np.float32)
        expected = _offsets_at(centres, centres, offsets, weights, without_own=True)
        agrees: Pixels = (np.abs(offsets - expected) * weights < _WORST_OFFSET * COARSE).all(axis=1)

        rows, columns = (max(2, round(length / (_NODE_SPACING * COARSE))) for length in self.shape)
        node_xs = (np.arange(columns) + 0.5) * self.shape[1] / columns - 0.5
        node_ys = (np.arange(rows) + 0.5) * self.shape[0] / rows - 0.5
        nodes = np.stack(np.meshgrid(node_xs, node_ys), axis=-1).reshape(-1, 2).astype(np.float32)
        at_nodes = _offsets_at(nodes, centres, offsets, weights * agrees[:, None])
        self.offsets = cv2.resize(at_nodes.reshape(rows, columns, 2), self.shape[::-1])
        return agrees

    def _fit_perspective(self, centres: Points, places: Points) -> None:
        if np.ptp(centres, axis=0).min() < _PERSPECTIVE_SPREAD * COARSE:
            perspective = affine_between(centres, places)
        else:
            perspective, _inliers = cv2.findHomography(centres, places)
        if perspective is not None and abs(np.linalg.det(perspective)) > 1e-6:
            self.perspective = perspective


def transformed(points: Points, matrix: Pixels) -> Points:
    """Return points as a perspective moves them."""
    moved: Points = cv2.perspectiveTransform(points[None].astype(np.float32), matrix)[0]
    return moved


def affine_between(sources: Points, targets: Points) -> Pixels:
    """Return the perspective, with no vanishing point, that best takes some points to others."""
    rows = np.linalg.lstsq(np.column_stack([sources, np.ones(len(sources))]), targets, rcond=None)[0].T
    return np.vstack([rows, [0, 0, 1]]).astype(np.float64)


def _offsets_at(
    points: Points, centres: Points, offsets: Points, weights: Pixels, *, without_own: bool = False
) -> Points:
    """Return the offset at each point, from a plane through the nearby patches' offsets. So a bend is carried on."""
    xs, ys = (centres / (_REACH * COARSE)).T
    point_xs, point_ys = (points / (_REACH * COARSE)).T
    falling = 1 / (1 + np.square(xs - point_xs[:, None]) + np.square(ys - point_ys[:, None]))
    nearness = falling * falling * falling
    if without_own:
        np.fill_diagonal(nearness, 0)
    planes = []
    for values, weight in zip(offsets.T, weights.T, strict=True):
        terms = np.array([np.ones_like(xs), xs, ys, values, xs * xs, xs * ys, ys * ys, xs * values, ys * values])
        # A product of matrices would wake numpy's own threads, which then spin while the other forms wait for a core.
        total, *sums = np.einsum("tk,pk->tp", (terms * weight).astype(np.float32), nearness).astype(float)
        x, y, value, xx, xy, yy, xv, yv = np.array(sums) / (total + 1e-20)
        # This is the plane of least squares, worked out about the patches' own middle.
        spread_x = xx - x * x + _STIFFNESS
        spread_y = yy - y * y + _STIFFNESS
        skew = xy - x * y
        determinant = spread_x * spread_y - skew * skew
        slope_x = (spread_y * (xv - x * value) - skew * (yv - y * value)) / determinant
        slope_y = (spread_x * (yv - y * value) - skew * (xv - x * value)) / determinant
        planes.append(value + slope_x * (point_xs - x) + slope_y * (point_ys - y))
    return np.column_stack(planes).astype(np.float32)
