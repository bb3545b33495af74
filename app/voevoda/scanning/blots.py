"""Gathers the ink that a hand has added into blots, and measures them. Lengths are in millimetres."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from voevoda.scanning.form import PIXELS_PER_MM, SURROUND, Pixels, Rect
from voevoda.scanning.ink import Ink

# Darknesses, as shares of the print's own.
_FAINTEST = 0.10

# Areas.
DUST = 0.3
_GRAIN = 0.14

_SKIP = 1.0  # a gap in a stroke
_BRIDGE = 2.4  # across the print, which hides the ink on it
_WIDEST_PEN = 1.6
_WAVER = 0.4  # how far a hand strays from a straight line


class Blot:
    """Ink that hangs together."""

    def __init__(self, mask: Pixels, darkness: Pixels, corner: tuple[int, int]) -> None:
        rows, columns = np.nonzero(mask)
        self.mask = mask
        self._darknesses = darkness
        self._corner = corner
        self.points = (np.column_stack([columns, rows]) + corner + 0.5) / PIXELS_PER_MM - SURROUND
        self.area = len(rows) / PIXELS_PER_MM**2
        self.darkness = float(np.percentile(darkness[mask], 85))
        self.hull = cv2.convexHull(self.points.astype(np.float32))
        self.hull_area = cv2.contourArea(self.hull)
        self.size = 2 * cv2.minEnclosingCircle(self.hull)[1]
        left, top = self.points.min(axis=0)
        right, bottom = self.points.max(axis=0)
        self.rect: Rect = (float(left), float(top), float(right - left), float(bottom - top))

    @classmethod
    def joined(cls, blots: Sequence["Blot"]) -> "Blot":
        """Return several blots as one."""
        left, top = np.min([blot._corner for blot in blots], axis=0)
        right, bottom = np.max([np.add(blot._corner, blot.mask.shape[::-1]) for blot in blots], axis=0)
        mask = np.zeros((bottom - top, right - left), bool)
        darkness = np.zeros(mask.shape, np.float32)
        for blot in blots:
            x, y = np.subtract(blot._corner, (left, top))
            window = slice(y, y + blot.mask.shape[0]), slice(x, x + blot.mask.shape[1])
            mask[window] |= blot.mask
            darkness[window] = blot._darknesses
        return cls(mask, darkness, (left, top))

    def points_in(self, rect: Rect, grown_by: float = 0) -> Pixels:
        """Return whether each of its points is in a rectangle."""
        x, y, width, height = rect
        half = np.array([width / 2, height / 2])
        inside: Pixels = (np.abs(self.points - (x, y) - half) <= half + grown_by).all(axis=1)
        return inside

    def area_in(self, rect: Rect, grown_by: float = 0) -> float:
        return float(self.points_in(rect, grown_by).sum()) / PIXELS_PER_MM**2

    def share_covered(self, box: Rect) -> float:
        """Return how much of a box lies within the blot's outline."""
        x, y, side, _height = box
        left, top, width, height = self.rect
        if x > left + width or left > x + side or y > top + height or top > y + side or len(self.hull) < 3:
            return 0
        square = np.array([(x, y), (x + side, y), (x + side, y + side), (x, y + side)], np.float32)
        return float(cv2.intersectConvexConvex(self.hull, square)[0]) / side**2

    def line_length(self) -> float:
        """Return the length of the strokes that it is made of, which is half that of their edges."""
        padded = cv2.copyMakeBorder(self.mask.view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        edges, _tree = cv2.findContours(padded, cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_KCOS)
        return sum(cv2.arcLength(edge, closed=True) for edge in edges) / 2 / PIXELS_PER_MM

    def line_width(self) -> float:
        """Return the width of its strokes, as the picture shows them."""
        return self.area / max(self.line_length(), 0.1)

    def solid_area(self) -> float:
        """Return the area of those parts of it that are filled in, and not only lines."""
        border = 2 * PIXELS_PER_MM
        padded = cv2.copyMakeBorder(self.mask.view(np.uint8), border, border, border, border, cv2.BORDER_CONSTANT)
        closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, _disc(_WIDEST_PEN))
        return cv2.countNonZero(cv2.morphologyEx(closed, cv2.MORPH_OPEN, _disc(2 * _WIDEST_PEN))) / PIXELS_PER_MM**2

    def area_beyond_strokes(self, count: int) -> float:
        """Return how much of it is left when the straight strokes that explain most of it are taken away."""
        reach = min(self.line_width(), _WIDEST_PEN) / 2 + _WAVER
        angles = np.linspace(0, math.pi, 60, endpoint=False)
        distances = self.points[:, :1] * np.cos(angles) + self.points[:, 1:] * np.sin(angles)
        for _stroke in range(count):
            if not len(distances):
                break
            ordered = np.sort(distances, axis=0).T
            within = np.array([np.searchsorted(row, row + 2 * reach) for row in ordered]) - np.arange(len(distances))
            angle, first = np.unravel_index(within.argmax(), within.shape)
            distances = distances[np.abs(distances[:, angle] - ordered[angle, first] - reach) > reach]
        return len(distances) / PIXELS_PER_MM**2

    def is_ring(self) -> bool:
        """Return whether it goes round an empty middle. The print may hide some of the way."""
        x, y, width, height = self.rect
        if min(width, height) < 0.4 * max(width, height):
            return False
        around = (self.points - (x + width / 2, y + height / 2)) / (width / 2, height / 2)
        is_hollow = np.mean(np.hypot(*around.T) < 0.4) < 0.04
        directions = np.unique((np.arctan2(*around.T) / math.tau * 16 % 16).astype(int))
        return bool(is_hollow) and len(directions) >= 10


def find_blots(ink: Ink) -> Iterator[Blot]:
    """Yield each patch of added ink that is more than dust."""
    darkness = ink.added / ink.black
    mask = _mask_of_ink(ink)
    # A pencil skips, and where a stroke crosses the print all is dark.
    is_on_print = cv2.dilate(ink.expected, np.ones((3, 3), np.uint8)) > 0.06 * ink.contrast
    distances = cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3) / PIXELS_PER_MM
    near = (distances <= _SKIP / 2).view(np.uint8)
    bridged = mask | ((cv2.erode(near, _disc(_SKIP)) > 0) & is_on_print)
    joined = near | ((distances <= _BRIDGE / 2) & is_on_print)
    count, labels, stats, _centres = cv2.connectedComponentsWithStats(joined)
    for label in range(1, count):
        left, top, width, height, _area = stats[label]
        window = slice(top, top + height), slice(left, left + width)
        is_own = labels[window] == label
        if (mask[window] & is_own).sum() > DUST * PIXELS_PER_MM**2:
            yield Blot((bridged[window] > 0) & is_own, darkness[window], (left, top))


def _disc(diameter: float) -> Pixels:
    side = 2 * round(diameter * PIXELS_PER_MM / 2) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def _mask_of_ink(ink: Ink) -> Pixels:
    """Return 1 wherever a hand has left something, and 0 elsewhere."""
    darkness = ink.added / ink.black
    noise = ink.noise / ink.black
    is_ink = darkness > max(_FAINTEST, 4.5 * noise)
    # Blur widens a dark stroke, so its edge is taken to be where it has lost most of its darkness.
    is_ink &= darkness > 0.3 * cv2.dilate(darkness, np.ones((7, 7), np.uint8))
    _count, labels, stats, _centres = cv2.connectedComponentsWithStats(is_ink.view(np.uint8))
    is_kept = stats[:, cv2.CC_STAT_AREA] > _GRAIN * PIXELS_PER_MM**2
    is_kept[0] = False
    mask: Pixels = is_kept.view(np.uint8)[np.asarray(labels, np.int32)]
    return mask
