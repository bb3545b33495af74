"""Finds what may be borders in a picture: its lines, without its lettering, and the edges between its colours."""

from typing import NamedTuple

import cv2
import numpy as np

from voevoda.maps.formats.tracing.arrays import Pixels, disc
from voevoda.maps.formats.tracing.lettering import find_lettering

# These are shares of the picture's longer side.
_WIDEST_LINE = 0.016
_USUAL_BREAK = 0.007
_SHORTEST_EDGE = 0.03
_SHORTEST_FAINT_LINE = 0.04

_FAINTEST = 0.09  # a line's contrast with its surroundings
_USUAL_SHARE = 0.42  # of the boldest lines' contrast, from which a line counts
_MOST_EDGES = 0.3  # of the lines' length, in a picture whose borders are lines
_LEAST_COLOUR_STEP = 7.0  # in Lab
_LEAST_BLUENESS = 30  # by how many levels blue is above red, beyond what the paper has
_SAME_LINE_COLOUR = 28.0


class Lines(NamedTuple):
    """How much each pixel is like a part of a line, from 0 to 1."""

    contrast: Pixels
    boldest: float  # the contrast of the picture's long lines, or 0 if it has none
    noise: float = 0  # the contrast that the paper's grain has
    rivers: Pixels | None = None  # the blue lines that were left out

    @property
    def usual_threshold(self) -> float:
        return max(_FAINTEST, _USUAL_SHARE * self.boldest)


class Ink(NamedTuple):
    """The pixels that may be borders."""

    mask: Pixels
    faint: Pixels  # from 0 to 1, as a line comes nearer to being in the mask
    lettering: Pixels
    line_width: float
    is_mostly_lines: bool  # and not edges between colours


def find_lines(pixels: Pixels, colour: Pixels | None = None) -> Lines:
    """Find the lines of one colour, or else the dark or the light ones, whichever run further."""
    if colour is not None:
        distance = np.linalg.norm(in_lab(pixels) - in_lab(colour.reshape(1, 1, 3)), axis=2)
        return Lines((1 - distance / (2 * _SAME_LINE_COLOUR)).clip(0), 1.2)
    red, green, blue = cv2.split(pixels)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    # Ink is dark in every colour, so it counts for more than a tinted grid or a road does.
    darkness = 0.35 * _dark_lines(cv2.max(cv2.max(red, green), blue)) + 0.65 * _dark_lines(grey)
    best, best_score = _measured(darkness)
    # Blue lines are rivers or a grid, unless the map is drawn with a blue pen.
    blueness = cv2.subtract(cv2.blur(blue, (3, 3)), cv2.blur(red, (3, 3)))
    is_blue = cv2.morphologyEx(blueness, cv2.MORPH_TOPHAT, _wider_than_a_line(grey)) > _LEAST_BLUENESS
    rivers = cv2.dilate(is_blue.view(np.uint8), disc(1))
    dry, dry_score = _measured(np.where(rivers > 0, darkness / 4, darkness))
    if dry_score > 0.7 * best_score:
        best = dry._replace(rivers=rivers)
    light, light_score = _measured(_dark_lines(255 - grey))
    return light if light_score > 1.5 * best_score else best


def _wider_than_a_line(image: Pixels) -> Pixels:
    side = 2 * max(4, round(_WIDEST_LINE * max(image.shape) / 2)) + 1
    return np.ones((side, side), np.uint8)


def _dark_lines(image: Pixels) -> Pixels:
    """Return how much darker than the paper round it each pixel is. What is wider than a line counts as paper."""
    # The blur keeps the paper's grain from counting. By itself it would make a line of every step between colours.
    brush = _wider_than_a_line(image)
    paper = cv2.min(*(cv2.morphologyEx(seen, cv2.MORPH_CLOSE, brush) for seen in (image, cv2.blur(image, (3, 3)))))
    darkness: Pixels = cv2.subtract(paper, image).astype(np.float32) / (paper.astype(np.float32) + 30)
    return darkness


def _measured(contrast: Pixels) -> tuple[Lines, float]:
    """Return some lines with their boldness, and a score of how bold and how long they are."""
    noise = float(np.percentile(contrast[::3, ::3], 75))
    least = max(_FAINTEST, 2.5 * noise)
    is_line = contrast > least
    reach = 2 * round(_USUAL_BREAK * max(contrast.shape) / 2) + 1
    unbroken = cv2.dilate(is_line.view(np.uint8), np.ones((reach, reach), np.uint8))
    _count, labels, stats, _centres = cv2.connectedComponentsWithStats(unbroken)
    spans = stats[:, cv2.CC_STAT_WIDTH : cv2.CC_STAT_HEIGHT + 1]
    is_long = (spans.max(axis=1) > 0.2 * max(contrast.shape)) & (spans.min(axis=1) > 0.05 * max(contrast.shape))
    is_long[0] = False
    on_long_lines = contrast[is_line][is_long[labels[is_line]]]
    if not len(on_long_lines):
        return Lines(contrast, 0, noise), 0
    boldest = float(np.percentile(on_long_lines, 96))
    score = (boldest - noise) * float(spans[is_long].sum(axis=1).max())
    return Lines(contrast, max(boldest, least / _USUAL_SHARE), noise), score


def find_ink(lines: Lines, edges: Pixels, threshold: float) -> Ink:
    """Return the lines from this contrast on, together with the edges, and what is too faint to be sure of."""
    side = max(edges.shape)
    mask = (lines.contrast > threshold).view(np.uint8)
    outline = cv2.countNonZero(cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, disc(1)))
    line_width = float(np.clip(3 * cv2.countNonZero(mask) / max(outline, 1), 1, _WIDEST_LINE * side + 1))
    lettering = find_lettering(mask, line_width)
    mask = mask - lettering
    edges = _edges_of_their_own(edges, mask if lines.rivers is None else mask | lines.rivers, lettering)
    is_mostly_lines = int(np.count_nonzero(edges >= 1)) < _MOST_EDGES * cv2.countNonZero(mask) / line_width
    mask |= (edges >= 1).view(np.uint8)

    smooth = cv2.GaussianBlur(lines.contrast, (0, 0), 0.7)
    smooth[cv2.dilate(lettering, disc(2)) > 0] = 0
    is_faint = _long_parts((smooth > max(_FAINTEST / 3, 1.6 * lines.noise)).view(np.uint8), _SHORTEST_FAINT_LINE * side)
    faint = np.maximum(np.sqrt(smooth / threshold) * is_faint, edges).clip(0, 1)
    return Ink(mask, faint, lettering, line_width, is_mostly_lines)


def _edges_of_their_own(edges: Pixels, lines: Pixels, lettering: Pixels) -> Pixels:
    """Drop the edges that go round words, and those beside a line, which are its shadow or the same border."""
    brush = disc(_WIDEST_LINE * max(edges.shape) / 3)
    is_edge = edges > 0
    _count, labels = cv2.connectedComponents(is_edge.view(np.uint8))
    pieces = np.asarray(labels, np.int32)[is_edge]
    by_lettering = np.bincount(pieces, cv2.dilate(lettering, brush)[is_edge]) > 0.6 * np.bincount(pieces)
    kept = edges.copy()
    kept[is_edge] *= ~by_lettering[pieces] & (cv2.dilate(lines, brush)[is_edge] == 0)
    return kept


def find_edges(pixels: Pixels) -> Pixels:
    """Return the long edges between one colour and another: 1 where they are clear, and less where they are faint."""
    side = max(pixels.shape)
    reach = max(3, round(_WIDEST_LINE * side / 2))
    without_lines = cv2.medianBlur(cv2.blur(pixels, (3, 3)), 2 * reach + 1)  # the blur undoes dithering
    lab = in_lab(without_lines) * np.array([0.6, 1, 1], np.float32)  # a shadow changes only the lightness
    blurred = cv2.GaussianBlur(lab, (0, 0), 1.5)
    # For a sharp edge, each of these is about the step between the two colours.
    across, down = (cv2.Sobel(blurred, cv2.CV_32F, *order, scale=0.5) for order in ((1, 0), (0, 1)))
    steps = np.sqrt(np.square(across[::3, ::3]) + np.square(down[::3, ::3])).max(axis=2)
    least = max(_LEAST_COLOUR_STEP, 3.5 * float(np.percentile(steps, 80)))
    as_integers = [(gradient * 16).astype(np.int16) for gradient in (across, down)]
    edges = np.zeros(pixels.shape[:2], np.float32)
    for strength, step in ((0.55, 0.35 * least), (0.8, 0.6 * least), (1, least)):
        found = cv2.Canny(as_integers[0], as_integers[1], 8 * step, 16 * step, L2gradient=True)
        edges[_long_parts(found, _SHORTEST_EDGE * side) > 0] = strength
    return edges


def _long_parts(mask: Pixels, least_span: float) -> Pixels:
    _count, labels, stats, _centres = cv2.connectedComponentsWithStats(mask)
    is_long = stats[:, cv2.CC_STAT_WIDTH] + stats[:, cv2.CC_STAT_HEIGHT] > least_span
    is_long[0] = False
    long_parts: Pixels = is_long.view(np.uint8)[np.asarray(labels, np.int32)]
    return long_parts


def in_lab(colours: Pixels) -> Pixels:
    """Return an RGB image in Lab, in which distances are about as the eye sees them."""
    return cv2.cvtColor(colours.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
