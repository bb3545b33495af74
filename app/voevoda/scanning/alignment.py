"""Flattens a photographed form, so that it lies exactly on its blank.

The form's code gives a first guess, which is good only near the code. So patches of the blank are matched in ever wider
rings round it. Each ring needs only a short search, and so a row of boxes is never taken for the next.
"""

from typing import NamedTuple

import cv2
import numpy as np

from voevoda.scanning.form import PIXELS_PER_MM, SURROUND, Form, Pixels, Points, corners_of, slices_of
from voevoda.scanning.light import darkness_of

_COARSE = PIXELS_PER_MM // 2  # pixels to a millimetre, while matching
_FINEST_SOURCE = 10  # pixels to a millimetre; a sharper photograph is reduced to this

# In millimetres.
_PATCH = 9
_PATCH_SPACING = 6
_SEARCH = 2  # less than half the distance between two boxes
_FIRST_RING = 17
_LEAST_RING_WIDTH = 12
_CREASE_REACH = 6  # how far one patch's offset is trusted
_FINE_REACH = 2.1
_WORST_OFFSET = 0.7  # from its neighbours' offsets

_LEAST_LIKENESS = 0.5
_CLEARLY_MORE_LIKE = 0.1
_LEAST_EDGES = 0.004  # the mean square of the gradient, in a patch that can be placed along that axis
_FINE_STEPS = 2
_NODE = 8  # pixels between the points at which a warp is worked out exactly


class Flattened(NamedTuple):
    """A form as it would look on a scanner."""

    pixels: Pixels  # in RGB, of the blank's size
    outline: Points  # its corners in the picture
    sharpness: float  # the picture's pixels to a millimetre, where they are fewest


class _Warp:
    """Says where in the picture each point of the coarse blank is: by a perspective, and offsets for creases."""

    def __init__(self, shape: tuple[int, ...], perspective: Pixels) -> None:
        self.shape = shape
        self.perspective = perspective
        self.offsets: Pixels = np.zeros((*shape, 2), np.float32)
        self._grid = np.ascontiguousarray(np.indices(shape[::-1], np.float32).T)

    def to_picture(self, points: Points) -> Points:
        """Return where points of the coarse blank are in the picture."""
        columns = points[:, 0].round().astype(int).clip(0, self.shape[1] - 1)
        rows = points[:, 1].round().astype(int).clip(0, self.shape[0] - 1)
        return _transformed(points + self.offsets[rows, columns], self.perspective)

    def sources(self) -> Pixels:
        """Return the place in the picture of every pixel of the coarse blank."""
        return cv2.perspectiveTransform(self._grid + self.offsets, self.perspective)


def flatten(picture: Pixels, code_corners: Points, form: Form) -> Flattened:
    """Flatten the form whose code has these corners in a picture."""
    code_on_blank = _on_coarse_blank(corners_of(form.code))
    guess = _affine_between(code_on_blank, _unmirrored(picture, code_corners, form))
    outline_on_blank = _on_coarse_blank(corners_of((0, 0, *form.size)))
    region, to_region = _region_around(picture, _transformed(outline_on_blank, guess), form)
    grey = cv2.GaussianBlur(cv2.cvtColor(region, cv2.COLOR_RGB2GRAY), (0, 0), 0.8)

    blank = cv2.resize(form.blank, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    blank = cv2.GaussianBlur(1 - blank.astype(np.float32) / 255, (0, 0), 0.8)
    warp = _Warp(blank.shape, to_region @ guess)
    _match_in_rings(grey, blank, warp, code_on_blank)
    _refine(grey, blank, warp, form)

    sources = cv2.resize(warp.sources(), form.blank.shape[::-1], interpolation=cv2.INTER_LINEAR)
    pixels = _taken_from(region, sources)
    outline = _transformed(warp.to_picture(outline_on_blank), np.linalg.inv(to_region))
    sides = np.linalg.norm(outline - np.roll(outline, -1, axis=0), axis=1)
    return Flattened(pixels, outline, float(min(sides / (*form.size, *form.size))))


def _unmirrored(picture: Pixels, corners: Points, form: Form) -> Points:
    """Return a code's corners in the order of the blank's. A phone's front camera gives a mirror image."""
    side = 42
    printed = cv2.resize(form.blank[slices_of(form.code)], (side, side), interpolation=cv2.INTER_AREA)
    square = np.array(corners_of((0, 0, side, side)), np.float32)
    perspective = cv2.getPerspectiveTransform(corners.astype(np.float32), square)
    seen = cv2.cvtColor(cv2.warpPerspective(picture, perspective, (side, side)), cv2.COLOR_RGB2GRAY)
    upright, mirrored = (cv2.matchTemplate(seen, blank, cv2.TM_CCOEFF_NORMED).max() for blank in (printed, printed.T))
    return corners[[0, 3, 2, 1]] if mirrored > upright + _CLEARLY_MORE_LIKE else corners


def _on_coarse_blank(points: list[tuple[float, float]]) -> Points:
    return (np.array(points, np.float32) + SURROUND) * _COARSE - 0.5


def _transformed(points: Points, matrix: Pixels) -> Points:
    moved: Points = cv2.perspectiveTransform(points[None].astype(np.float32), matrix)[0]
    return moved


def _affine_between(sources: Points, targets: Points) -> Pixels:
    rows = np.linalg.lstsq(np.column_stack([sources, np.ones(len(sources))]), targets, rcond=None)[0].T
    return np.vstack([rows, [0, 0, 1]]).astype(np.float64)


def _region_around(picture: Pixels, outline: Points, form: Form) -> tuple[Pixels, Pixels]:
    """Return the part of the picture in which the form must be, reduced if it is very sharp, and the way into it."""
    density = float(np.linalg.norm(outline[1] - outline[0])) / form.size[0]
    slack = 0.4 * max(form.size) * density
    limit = np.array(picture.shape[1::-1])
    left, top = (outline.min(axis=0) - slack).clip(0, limit - 2).astype(int)
    right, bottom = (outline.max(axis=0) + slack).clip((left + 2, top + 2), limit).astype(int)
    region = picture[top:bottom, left:right]
    # A whole number is many times quicker to reduce by.
    factor = max(1, int(density / _FINEST_SOURCE + 0.4))
    if factor > 1:
        region = cv2.resize(region, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    half = (factor - 1) / 2
    return region, np.array([[1, 0, -left - half], [0, 1, -top - half], [0, 0, factor]]) / factor


def _darkness_on_blank(grey: Pixels, warp: _Warp) -> Pixels:
    return darkness_of(_taken_from(grey, warp.sources()), _COARSE)


def _taken_from(image: Pixels, sources: Pixels) -> Pixels:
    xs, ys = cv2.split(sources)
    return cv2.remap(image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _match_in_rings(grey: Pixels, blank: Pixels, warp: _Warp, code: Points) -> None:
    """Improve a warp from the code outwards."""
    centres, fixed_axes = _patches_of(blank)
    distances = np.linalg.norm(centres - code.mean(axis=0), axis=1) / _COARSE
    places = np.full(centres.shape, np.nan, np.float32)  # in the picture
    radius: float = _FIRST_RING
    inner_radius: float = 0
    while inner_radius < distances.max():
        darkness = _darkness_on_blank(grey, warp)
        # A patch that was not found may be now, with the better warp.
        wanted = np.flatnonzero((distances <= radius) & np.isnan(places[:, 0]) & (distances > inner_radius / 2))
        shifts = [_shift_of(blank, darkness, centres[index], fixed_axes[index]) for index in wanted]
        matched = centres[wanted] + np.reshape(shifts, (-1, 2))
        is_found = ~np.isnan(matched[:, 0])
        if is_found.any():
            places[wanted[is_found]] = warp.to_picture(matched[is_found])
        found = ~np.isnan(places[:, 0])
        _fit(warp, centres[found], places[found], fixed_axes[found], has_perspective=radius > 2 * _FIRST_RING)
        inner_radius = radius
        radius += max(_LEAST_RING_WIDTH, radius / 3)


def _patches_of(blank: Pixels) -> tuple[Points, Pixels]:
    """Return the centres of the patches that have print, and whether it fixes each across and down."""
    first = SURROUND * _COARSE + _COARSE * 2
    rows = np.arange(first, blank.shape[0] - first + _COARSE * 4, _PATCH_SPACING * _COARSE)
    columns = np.arange(first, blank.shape[1] - first + _COARSE * 4, _PATCH_SPACING * _COARSE)
    rows = rows.clip(max=blank.shape[0] - first)
    columns = columns.clip(max=blank.shape[1] - first)
    centres = np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2)
    side = (_PATCH - _SEARCH) * _COARSE
    edges = [cv2.blur(gradient**2, (side, side))[centres[:, 1], centres[:, 0]] for gradient in _gradients(blank)]
    fixed_axes = np.column_stack(edges) > _LEAST_EDGES / 4
    has_print = fixed_axes.any(axis=1)
    return centres[has_print].astype(np.float32), fixed_axes[has_print]


def _gradients(image: Pixels) -> tuple[Pixels, Pixels]:
    return cv2.Sobel(image, cv2.CV_32F, 1, 0, scale=1 / 8), cv2.Sobel(image, cv2.CV_32F, 0, 1, scale=1 / 8)


def _shift_of(blank: Pixels, darkness: Pixels, centre: Points, fixed_axes: Pixels) -> tuple[float, float]:
    """Return how far from its place a patch of the blank is found, or NaN if it is not."""
    x, y = int(centre[0]), int(centre[1])
    half = _PATCH * _COARSE // 2
    # Along a bare line, any shift would match.
    search_x = _SEARCH * _COARSE if fixed_axes[0] else 0
    search_y = _SEARCH * _COARSE if fixed_axes[1] else 0
    patch = blank[y - half : y + half, x - half : x + half]
    window = darkness[y - half - search_y : y + half + search_y, x - half - search_x : x + half + search_x]
    likeness = cv2.matchTemplate(window, patch, cv2.TM_CCOEFF_NORMED)
    _least, most, _worst, (best_x, best_y) = cv2.minMaxLoc(likeness)
    is_at_limit = (search_x and best_x in (0, 2 * search_x)) or (search_y and best_y in (0, 2 * search_y))
    if most < _LEAST_LIKENESS or is_at_limit:
        return np.nan, np.nan
    return best_x - search_x, best_y - search_y


def _fit(warp: _Warp, centres: Points, places: Points, fixed_axes: Pixels, *, has_perspective: bool) -> None:
    """Make the warp pass through the patches that were found, leaving out those that disagree with their neighbours."""
    is_fixed = fixed_axes.all(axis=1)
    if is_fixed.sum() < 6:
        return
    tolerance = 1.5 * float(np.linalg.norm(np.ptp(places, axis=0)) / np.linalg.norm(np.ptp(centres, axis=0))) * _COARSE
    if has_perspective:
        perspective, _inliers = cv2.findHomography(centres[is_fixed], places[is_fixed], cv2.RANSAC, tolerance)
    else:
        perspective = _affine_between(centres[is_fixed], places[is_fixed])
    if perspective is None or abs(np.linalg.det(perspective)) < 1e-9:
        return
    offsets = _transformed(places, np.linalg.inv(perspective)) - centres
    weights = fixed_axes.astype(np.float32)
    nearness = _nearness(centres, centres)
    np.fill_diagonal(nearness, 0)
    expected = _weighted_means(nearness, offsets, weights)
    weights *= np.abs(offsets - expected) < _WORST_OFFSET * _COARSE

    rows, columns = (round(length / (2 * _NODE)) for length in warp.shape)
    node_xs = (np.arange(columns) + 0.5) * warp.shape[1] / columns
    node_ys = (np.arange(rows) + 0.5) * warp.shape[0] / rows
    nodes = np.stack(np.meshgrid(node_xs, node_ys), axis=-1).reshape(-1, 2).astype(np.float32)
    at_nodes = _weighted_means(_nearness(nodes, centres), offsets, weights)
    warp.perspective = perspective
    warp.offsets = cv2.resize(at_nodes.reshape(rows, columns, 2).astype(np.float32), warp.shape[::-1])


def _weighted_means(nearness: Pixels, offsets: Points, weights: Pixels) -> Points:
    # A product of matrices would wake numpy's own threads, which then spin while the other forms wait for a core.
    sums = np.einsum("ij,kj->ik", nearness, np.vstack([(offsets * weights).T, weights.T]).astype(np.float32))
    means: Points = sums[:, :2] / (sums[:, 2:] + 1e-3)
    return means


def _nearness(points: Points, others: Points) -> Pixels:
    """Return how much each of the others counts at each point. It falls off slowly, so as to reach the next ring."""
    squares = (points[:, :1] - others[:, 0]) ** 2 + (points[:, 1:] - others[:, 1]) ** 2
    falling = 1 / (1 + squares / (_CREASE_REACH * _COARSE) ** 2)
    nearness: Pixels = falling * falling * falling
    return nearness


def _refine(grey: Pixels, blank: Pixels, warp: _Warp, form: Form) -> None:
    """Move every part of the warp by the fraction of a pixel that the slopes of the blank's lines ask for."""
    inside = np.zeros(form.blank.shape, np.float32)
    inside[slices_of(form.frame, 1)] = 1
    for rect in form.pictures:
        inside[slices_of(rect, 0.5)] = 0
    inside = inside[::2, ::2]
    soft_blank = cv2.GaussianBlur(blank, (0, 0), 0.7)
    gradients = [gradient * inside for gradient in _gradients(soft_blank)]
    firmness = [_nearby(gradient**2) + 2e-5 for gradient in gradients]
    blank_power = _nearby(soft_blank**2 * inside) + 1e-4
    size = blank.shape[::-1]
    for _step in range(_FINE_STEPS):
        darkness = cv2.GaussianBlur(_darkness_on_blank(grey, warp), (0, 0), 0.7)
        contrast = (_nearby(darkness * soft_blank * inside) / blank_power).clip(0.3, 1.2)
        # A mark is a great difference, and must not pull the print towards itself.
        difference = (darkness / cv2.resize(contrast, size) - soft_blank).clip(-0.15, 0.15)
        shifts = [_nearby(difference * gradient) / firm for gradient, firm in zip(gradients, firmness, strict=True)]
        warp.offsets -= cv2.resize(cv2.merge(shifts).clip(-1.2, 1.2), size)


def _nearby(image: Pixels) -> Pixels:
    """Return the mean of an image round each millimetre of it."""
    small = cv2.resize(image, None, fx=1 / _COARSE, fy=1 / _COARSE, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small, (0, 0), _FINE_REACH)
