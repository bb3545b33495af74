"""Finds what may be borders in a picture: its lines, without its lettering, and the edges between its colours."""

from typing import NamedTuple

import cv2
import numpy as np

from voevoda.maps.formats.tracing.arrays import Pixels, disc

# These are shares of the picture's longer side.
_WIDEST_LINE = 0.014
_LARGEST_LETTERING = 0.13  # that hangs together
_SMALLEST_ISLAND = 0.017
_SHORTEST_EDGE = 0.04

_FAINTEST = 0.09  # a line's contrast with its surroundings
_USUAL_SHARE = 0.42  # of the boldest lines' contrast, from which a line counts
_LEAST_COLOUR_STEP = 7.0  # in Lab
_SAME_LINE_COLOUR = 28.0


class Lines(NamedTuple):
    """How much each pixel is like a part of a line, from 0 to 1."""

    contrast: Pixels
    boldest: float  # the contrast of the picture's long lines, or 0 if it has none

    @property
    def usual_threshold(self) -> float:
        return max(_FAINTEST, _USUAL_SHARE * self.boldest)


class Ink(NamedTuple):
    """The pixels that may be borders."""

    mask: Pixels
    line_width: float


def find_lines(pixels: Pixels, colour: Pixels | None = None) -> Lines:
    """Find the lines of one colour, or else the dark or the light ones, whichever run further."""
    if colour is not None:
        distance = np.linalg.norm(in_lab(pixels) - in_lab(colour.reshape(1, 1, 3)), axis=2)
        return Lines((1 - distance / (2 * _SAME_LINE_COLOUR)).clip(0), 1.2)
    # A blue grid or a river is nearly as light as the paper in its own colour, and ink is dark in all.
    red, green, blue = cv2.split(pixels)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    dark = _measured(0.65 * _dark_lines(cv2.max(cv2.max(red, green), blue)) + 0.35 * _dark_lines(grey))
    light = _measured(_dark_lines(255 - grey))
    return (light if light[1] > 1.5 * dark[1] else dark)[0]


def _dark_lines(image: Pixels) -> Pixels:
    """Return how much darker than the paper round it each pixel is. What is wider than a line counts as paper."""
    side = 2 * max(4, round(_WIDEST_LINE * max(image.shape) / 2)) + 1
    paper = cv2.morphologyEx(cv2.blur(image, (3, 3)), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    darkness: Pixels = cv2.subtract(paper, image).astype(np.float32) / (paper.astype(np.float32) + 30)
    return darkness


def _measured(contrast: Pixels) -> tuple[Lines, float]:
    """Return some lines with their boldness, and a score of how bold and how long they are."""
    noise = float(np.percentile(contrast[::3, ::3], 75))
    least = max(_FAINTEST, 2.5 * noise)
    _count, labels, stats, _centres = cv2.connectedComponentsWithStats((contrast > least).view(np.uint8))
    spans = stats[:, cv2.CC_STAT_WIDTH : cv2.CC_STAT_HEIGHT + 1]
    is_long = (spans.max(axis=1) > 0.2 * max(contrast.shape)) & (spans.min(axis=1) > 0.05 * max(contrast.shape))
    is_long[0] = False
    on_long_lines = contrast[is_long[np.asarray(labels, np.int32)]]
    if not len(on_long_lines):
        return Lines(contrast, 0), 0
    boldest = float(np.percentile(on_long_lines, 96))
    return Lines(contrast, max(boldest, least / _USUAL_SHARE)), (boldest - noise) * float(spans[is_long].sum(axis=1).max())


def find_ink(lines: Lines, edges: Pixels, threshold: float) -> Ink:
    """Return the lines from this contrast on, together with the edges."""
    mask = (lines.contrast > threshold).view(np.uint8)
    outline = cv2.countNonZero(cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, disc(1)))
    line_width = float(np.clip(4 * cv2.countNonZero(mask) / max(outline, 1), 1, _WIDEST_LINE * max(mask.shape) + 1))
    return Ink(_without_lettering(mask, line_width) | edges, line_width)


def _without_lettering(mask: Pixels, line_width: float) -> Pixels:
    """Drop what is small and stands by itself, unless it is a dash, a dot or the coast of an island."""
    side = max(mask.shape)
    count, labels, stats, _centres = cv2.connectedComponentsWithStats(mask)
    is_kept = np.hypot(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]) > _LARGEST_LETTERING * side
    is_speck = stats[:, cv2.CC_STAT_AREA] < max(3, line_width**2 / 2)
    is_letter = np.zeros(count, bool)
    rings = []
    for label in np.flatnonzero(~is_kept & ~is_speck).tolist():
        left, top, width, height, area = stats[label]
        own = (labels[top : top + height, left : left + width] == label).view(np.uint8)
        outline = cv2.findContours(own, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
        thickness, length = sorted(length + 1 for length in cv2.minAreaRect(outline)[1])
        if cv2.contourArea(outline) - area > 0.6 * (_SMALLEST_ISLAND * side) ** 2:
            rings.append(label)
        elif thickness <= 1.5 * line_width + 1.5 + 0.12 * length and area < 2 * line_width * length + 2:
            is_kept[label] = True
        else:
            is_letter[label] = True
    pieces = np.asarray(labels, np.int32)
    # A title's O is as round as an island, but has other letters of its size beside it.
    for label in rings:
        left, top, width, height, _area = stats[label]
        beside = np.unique(pieces[top : top + height, max(left - width // 2, 0) : left + width + width // 2])
        is_kept[label] = not (is_letter[beside] & (stats[beside, cv2.CC_STAT_HEIGHT] > 0.55 * height)).any()
    is_kept[0] = False
    kept: Pixels = is_kept.view(np.uint8)[pieces]
    return kept


def find_edges(pixels: Pixels) -> Pixels:
    """Return the long edges between one colour and another. Lines and lettering are first wiped out."""
    side = max(pixels.shape)
    smooth = cv2.medianBlur(pixels, 2 * max(3, round(_WIDEST_LINE * side / 2)) + 1)
    lab = in_lab(smooth) * np.array([0.6, 1, 1], np.float32)  # a shadow changes only the lightness
    blurred = cv2.GaussianBlur(lab, (0, 0), 1.5)
    # For a sharp edge, each of these is about the step between the two colours.
    across, down = (cv2.Sobel(blurred, cv2.CV_32F, *order, scale=0.5) for order in ((1, 0), (0, 1)))
    steps = np.sqrt(np.square(across[::3, ::3]) + np.square(down[::3, ::3])).max(axis=2)
    least = max(_LEAST_COLOUR_STEP, 3.5 * float(np.percentile(steps, 80)))
    as_integers = [(gradient * 16).astype(np.int16) for gradient in (across, down)]
    edges = cv2.Canny(as_integers[0], as_integers[1], 8 * least, 16 * least, L2gradient=True)
    _count, labels, stats, _centres = cv2.connectedComponentsWithStats(edges)
    is_long = stats[:, cv2.CC_STAT_AREA] > _SHORTEST_EDGE * side
    is_long[0] = False
    long_edges: Pixels = is_long.view(np.uint8)[np.asarray(labels, np.int32)]
    return long_edges


def in_lab(colours: Pixels) -> Pixels:
    """Return an RGB image in Lab, in which distances are about as the eye sees them."""
    return cv2.cvtColor(colours.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
