"""Finds the shadows of creases, which would pass for strokes of a pencil.

A crease is faint and straight, and runs from edge to edge of the paper. A stroke that a hand has made ends somewhere.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voevoda.scanning.form import PIXELS_PER_MM, Form, Pixels, slices_of

_FAINTEST = 0.03
_DARKEST = 0.45  # anything darker has been drawn
_MOST_CREASES = 4
_MOST_LINES_TRIED = 10
_SHORTEST = 18 * PIXELS_PER_MM
_HALF_WIDTH = 3 * PIXELS_PER_MM
_PIECE = 5 * PIXELS_PER_MM  # a crease is judged in pieces of this length
_PIECES_EACH_WAY = 4  # from which a piece's darkness is worked out
_SAFE_SIDE = 1.1  # no crease is quite even
_LEAST_SHARE = 0.85  # of its pieces, in which it must be seen


def find_creases(darkness: Pixels, is_bare: Pixels, form: Form) -> Pixels:
    """Return how much the creases of a flattened form darken each pixel."""
    inside = slices_of(form.frame)
    darkness = darkness.copy()
    tried = np.zeros(darkness[inside].shape, np.uint8)
    all_shadows = np.zeros_like(darkness)
    creases = 0
    for _attempt in range(_MOST_LINES_TRIED):
        line = _strongest_line(darkness[inside], is_bare[inside] & (tried == 0))
        if line is None or creases == _MOST_CREASES:
            break
        across, along = _coordinates(tried.shape, *line)
        is_near = np.abs(across) < _HALF_WIDTH
        samples = is_near & is_bare[inside]
        along -= along[is_near].min() if is_near.any() else 0
        shadows = _shadows_of_crease(darkness[inside][samples], across[samples], along[samples])
        tried[np.abs(across) < 4] = 1
        if shadows is not None:
            creases += 1
            places = (across + (_HALF_WIDTH - 0.5), along / _PIECE - 0.5)
            shadow = cv2.remap(shadows, *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) * is_near
            darkness[inside] = 1 - (1 - darkness[inside]) / (1 - shadow)
            all_shadows[inside] += shadow
    return all_shadows.clip(0, _DARKEST)


def _strongest_line(darkness: Pixels, is_bare: Pixels) -> tuple[float, float] | None:
    """Return the distance and the angle of the straight line along which most bare paper is darker than beside it."""
    weights = cv2.resize(is_bare.astype(np.float32), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    small = cv2.resize(darkness * is_bare, weights.shape[::-1], interpolation=cv2.INTER_AREA) / (weights + 1e-3)
    is_ridge = (small > _FAINTEST) & (weights > 0.4)
    if is_ridge.sum() < _SHORTEST / 4:
        return None
    lines = cv2.HoughLines(is_ridge.view(np.uint8), 1, np.pi / 360, _SHORTEST // 4)
    if lines is None or not len(lines):
        return None
    distance, angle = lines.reshape(-1, 2)[0]
    return float(distance * 4 + 1.5 * (np.cos(angle) + np.sin(angle))), float(angle)


def _coordinates(shape: tuple[int, ...], distance: float, angle: float) -> tuple[Pixels, Pixels]:
    """Return each pixel's distance across a line, and its place along it."""
    xs = np.arange(shape[1], dtype=np.float32)
    ys = np.arange(shape[0], dtype=np.float32)[:, None]
    cosine = np.float32(np.cos(angle))
    sine = np.float32(np.sin(angle))
    return xs * cosine + (ys * sine - np.float32(distance)), ys * cosine - xs * sine


def _shadows_of_crease(darkness: Pixels, across: Pixels, along: Pixels) -> Pixels | None:
    """Return a crease's darkness, with a row for each piece of it, or None if these are not a crease's samples."""
    if not len(darkness):
        return None
    strips = (across + _HALF_WIDTH).astype(int).clip(0, 2 * _HALF_WIDTH - 1)
    pieces = (along // _PIECE).astype(int)
    cells = pieces * 2 * _HALF_WIDTH + strips
    size = (pieces.max() + 1) * 2 * _HALF_WIDTH
    counts = np.bincount(cells, minlength=size).reshape(-1, 2 * _HALF_WIDTH)
    means = np.bincount(cells, darkness, size).reshape(counts.shape) / np.maximum(counts, 1)
    middle = slice(_HALF_WIDTH - 4, _HALF_WIDTH + 4)
    has_samples = (counts[:, middle] >= 4).all(axis=1)
    if has_samples.sum() < 3:
        return None
    peaks = means[has_samples, middle].max(axis=1)
    usual = float(np.median(peaks))
    if not _FAINTEST < usual < _DARKEST or np.mean(peaks > usual / 3) < _LEAST_SHARE:
        return None
    # A mark that lies across the crease is in only a few pieces, and so is not taken away with it.
    known = np.pad(np.where(counts < 4, np.nan, means), ((_PIECES_EACH_WAY, _PIECES_EACH_WAY), (0, 0)), "reflect")
    around = np.sort(sliding_window_view(known, 2 * _PIECES_EACH_WAY + 1, axis=0))  # what is not known comes last
    middles = (~np.isnan(around)).sum(axis=-1, keepdims=True) // 2
    medians = np.nan_to_num(np.take_along_axis(around, middles, axis=-1)[..., 0]).astype(np.float32)
    return (cv2.dilate(medians, np.ones((1, 3), np.uint8)) * _SAFE_SIDE).clip(0, _DARKEST)
