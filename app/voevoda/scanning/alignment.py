"""Flattens a photographed form, so that it lies exactly on its blank.

The form's code gives a first guess, which is good only near the code. So patches of the blank are matched step by step
outwards from it. Each step needs only a short search, and so a row of boxes is never taken for the next.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from voevoda.scanning.form import SURROUND, Form, Pixels, Points, corners_of, slices_of
from voevoda.scanning.light import darkness_of
from voevoda.scanning.warp import COARSE, Warp, affine_between, transformed

_FINEST_SOURCE = 10  # pixels to a millimetre; a sharper photograph is reduced to this

# In millimetres.
_PATCH = 9
_PATCH_SPACING = 6
_SEARCH = 2  # less than half the distance between two boxes
_FIRST_REACH = 17
_SECOND_REACH = 60
_STEP = 13
_FINE_REACH = 2.1

_LEAST_LIKENESS = 0.55
_CLEARLY_MORE_LIKE = 0.1
_LEAST_EDGES = 0.004  # the mean square of the gradient, in a patch that can be placed along that axis
_FINE_STEPS = 3
_MOST_TRIES = 2  # for one patch


class Flattened(NamedTuple):
    """A form as it would look on a scanner."""

    pixels: Pixels  # in RGB, of the blank's size
    outline: Points  # its corners in the picture
    is_whole: bool  # whether all its frame is inside the picture
    sharpness: float  # the picture's pixels to a millimetre, where they are fewest


def flatten(picture: Pixels, code_corners: Points, form: Form, *, twice: bool = False) -> Flattened:
    """Flatten the form whose code has these corners in a picture.

    One false match can lead a whole corner astray. With `twice`, the matching is done again from the form's middle.
    """
    code_on_blank = _on_coarse_blank(corners_of(form.code))
    guess = affine_between(code_on_blank, _unmirrored(picture, code_corners, form))
    outline_on_blank = _on_coarse_blank(corners_of((0, 0, *form.size)))
    region, to_region = _region_around(picture, transformed(outline_on_blank, guess), form)
    half = cv2.pyrDown(cv2.cvtColor(region, cv2.COLOR_RGB2GRAY))
    to_half = np.diag([0.5, 0.5, 1]) @ to_region
    density = math.sqrt(abs(np.linalg.det(to_half @ guess))) * COARSE
    darkness = darkness_of(half, max(2, round(density)))

    blank = cv2.resize(form.blank, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    blank = cv2.GaussianBlur(1 - blank.astype(np.float32) / 255, (0, 0), 0.8)
    warp = Warp(blank.shape, to_half @ guess)
    _match_outwards(darkness, blank, warp, code_on_blank.mean(axis=0), _FIRST_REACH)
    if twice:
        warp.offsets[:] = 0
        _match_outwards(darkness, blank, warp, outline_on_blank.mean(axis=0), _SECOND_REACH)
    _refine(darkness, blank, warp, form)
    warp.perspective = np.diag([2, 2, 1]) @ warp.perspective

    sources = cv2.resize(warp.sources(), form.blank.shape[::-1], interpolation=cv2.INTER_LINEAR)
    pixels = _taken_from(region, sources)
    outline = transformed(warp.to_picture(outline_on_blank), np.linalg.inv(to_region))
    sides = np.linalg.norm(outline - np.roll(outline, -1, axis=0), axis=1)
    frame = transformed(warp.to_picture(_on_coarse_blank(corners_of(form.frame))), np.linalg.inv(to_region))
    is_whole = bool(((frame > -2) & (frame < np.array(picture.shape[1::-1]) + 1)).all())
    return Flattened(pixels, outline, is_whole, float(min(sides / (*form.size, *form.size))))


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
    return (np.array(points, np.float32) + SURROUND) * COARSE - 0.5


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


def _taken_from(image: Pixels, sources: Pixels) -> Pixels:
    xs, ys = cv2.split(sources)
    return cv2.remap(image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _match_outwards(darkness: Pixels, blank: Pixels, warp: Warp, start: Points, first_reach: float) -> None:
    """Improve a warp, by looking for the patches that are next to those already found."""
    centres, fixed_axes = _patches_of(blank)
    distances = np.linalg.norm(centres[:, None] - centres, axis=2) / COARSE
    places = np.zeros_like(centres)  # in the picture
    is_found = np.zeros(len(centres), bool)
    tries = np.zeros(len(centres), int)
    is_next = np.linalg.norm(centres - start, axis=1) < first_reach * COARSE
    while is_next.any():
        flat = _taken_from(darkness, warp.sources())
        wanted = np.flatnonzero(is_next)
        tries[wanted] += 1
        shifts = np.array([_shift_of(blank, flat, centres[index], fixed_axes[index]) for index in wanted])
        is_matched = ~np.isnan(shifts[:, 0])
        if is_matched.any():
            matched = wanted[is_matched]
            places[matched] = warp.to_picture(centres[matched] + shifts[is_matched])
            is_found[matched] = True
            is_found[is_found] = warp.fit(centres[is_found], places[is_found], fixed_axes[is_found])
        nearest = distances[:, is_found].min(axis=1, initial=np.inf)
        is_open = ~is_found & (tries < _MOST_TRIES)
        is_next = is_open & (nearest < _STEP)
        if not is_next.any():  # a blank stretch or a stain is in the way
            is_next = (tries == 0) & (nearest < 2 * _STEP)


def _patches_of(blank: Pixels) -> tuple[Points, Pixels]:
    """Return the centres of the patches that have print, and whether it fixes each across and down."""
    first = SURROUND * COARSE + COARSE * 2
    rows = np.arange(first, blank.shape[0] - first + COARSE * 4, _PATCH_SPACING * COARSE)
    columns = np.arange(first, blank.shape[1] - first + COARSE * 4, _PATCH_SPACING * COARSE)
    rows = rows.clip(max=blank.shape[0] - first)
    columns = columns.clip(max=blank.shape[1] - first)
    centres = np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2)
    side = (_PATCH - _SEARCH) * COARSE
    edges = [cv2.blur(gradient**2, (side, side))[centres[:, 1], centres[:, 0]] for gradient in _gradients(blank)]
    fixed_axes = np.column_stack(edges) > _LEAST_EDGES / 4
    has_print = fixed_axes.any(axis=1)
    return centres[has_print].astype(np.float32), fixed_axes[has_print]


def _gradients(image: Pixels) -> tuple[Pixels, Pixels]:
    return cv2.Sobel(image, cv2.CV_32F, 1, 0, scale=1 / 8), cv2.Sobel(image, cv2.CV_32F, 0, 1, scale=1 / 8)


def _shift_of(blank: Pixels, darkness: Pixels, centre: Points, fixed_axes: Pixels) -> tuple[float, float]:
    """Return how far from its place a patch of the blank is found, or NaN if it is not."""
    x, y = int(centre[0]), int(centre[1])
    half = _PATCH * COARSE // 2
    # Along a bare line, any shift would match.
    search_x = _SEARCH * COARSE if fixed_axes[0] else 0
    search_y = _SEARCH * COARSE if fixed_axes[1] else 0
    patch = blank[y - half : y + half, x - half : x + half]
    window = darkness[y - half - search_y : y + half + search_y, x - half - search_x : x + half + search_x]
    likeness = cv2.matchTemplate(window, patch, cv2.TM_CCOEFF_NORMED)
    _least, most, _worst, (best_x, best_y) = cv2.minMaxLoc(likeness)
    is_at_limit = (search_x and best_x in (0, 2 * search_x)) or (search_y and best_y in (0, 2 * search_y))
    if most < _LEAST_LIKENESS or is_at_limit:
        return np.nan, np.nan
    x_fraction = _fraction_of_peak(likeness[best_y], best_x) if search_x else 0
    y_fraction = _fraction_of_peak(likeness[:, best_x], best_y) if search_y else 0
    return best_x - search_x + x_fraction, best_y - search_y + y_fraction


def _fraction_of_peak(values: Pixels, best: int) -> float:
    """Return how far from the best value the top of a parabola through it and its neighbours is."""
    before, peak, after = values[best - 1 : best + 2].tolist()
    return float((after - before) / (2 * (2 * peak - before - after) + 1e-9))


def _refine(darkness: Pixels, blank: Pixels, warp: Warp, form: Form) -> None:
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
        flat = cv2.GaussianBlur(_taken_from(darkness, warp.sources()), (0, 0), 0.5)
        contrast = (_nearby(flat * soft_blank * inside) / blank_power).clip(0.3, 1.2)
        # A mark is a great difference, and must not pull the print towards itself.
        difference = (flat / cv2.resize(contrast, size) - soft_blank).clip(-0.15, 0.15)
        shifts = [_nearby(difference * gradient) / firm for gradient, firm in zip(gradients, firmness, strict=True)]
        warp.offsets -= cv2.resize(cv2.merge(shifts).clip(-1.2, 1.2), size)


def _nearby(image: Pixels) -> Pixels:
    """Return the mean of an image round each millimetre of it."""
    small = cv2.resize(image, None, fx=1 / COARSE, fy=1 / COARSE, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small, (0, 0), _FINE_REACH)
