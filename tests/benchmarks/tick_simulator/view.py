"""Where a camera sees each point of a table, and of the bent cards on it."""

from itertools import combinations

import cv2
import numpy as np

from tests.benchmarks.tick_simulator.chance import direction, rotation
from tests.benchmarks.tick_simulator.stock import PIXELS_PER_MM

_STEP = 8  # pixels between the points at which a card's warp is worked out


class View:
    """A pinhole camera with a distorting lens, which looks at the table's middle."""

    def __init__(self, size, tilt=0, bearing=0, roll=0, distortion=0):
        self.size = np.array(size)
        self._focal = 0.78 * max(size)  # a phone's main lens
        self._distortion = distortion
        leaning = cv2.Rodrigues(np.append(direction(bearing), 0) * np.radians(tilt))[0]
        self._turn = cv2.Rodrigues(np.array([0.0, 0.0, roll]))[0] @ leaning
        self.stand_at(300)

    def stand_at(self, distance):
        self.distance = distance
        lens = np.array([[self._focal, 0, self.size[0] / 2], [0, self._focal, self.size[1] / 2], [0, 0, 1]])
        self.matrix = lens @ np.column_stack([self._turn[:, :2], (0, 0, distance)])
        self._eye = -self._turn.T @ (0, 0, distance)

    def scan_at(self, dpi):
        self.stand_at(self._focal * 25.4 / dpi)

    def take_in(self, points, fill):
        """Step back until the points fit in that share of the picture."""
        self.stand_at(1.2 * abs(points).max())
        while (abs(self.to_picture(points) / self.size - 0.5) > fill / 2).any():
            self.stand_at(self.distance * 1.015)

    @property
    def pixels_per_mm(self):
        return self._focal / self.distance

    def _bulge(self, pixels):
        radii = ((pixels - self.size / 2) ** 2).sum(-1, keepdims=True) / ((self.size / 2) ** 2).sum()
        return 1 + self._distortion * np.minimum(radii, 2)

    def to_picture(self, points):
        ideal = cv2.perspectiveTransform(np.float64([points]), self.matrix)[0]
        pixels = ideal
        for _ in range(4):
            pixels = self.size / 2 + (ideal - self.size / 2) / self._bulge(pixels)
        return pixels

    def to_table(self, pixels):
        ideal = self.size / 2 + (pixels - self.size / 2) * self._bulge(pixels)
        return cv2.perspectiveTransform(ideal, np.linalg.inv(self.matrix))

    def lifted(self, points, heights):
        """Return where the rays that meet the table at `points` pass at those heights."""
        return points + (self._eye[:2] - points) * heights[..., None] / abs(self._eye[2])


class LaidCard:
    """A filled card at its place on the table."""

    def __init__(self, card, middle, angle):
        self.card = card
        self._middle = middle
        self._turn = rotation(angle)
        self._own_middle = card.printed.corners.mean(0)
        self.corners = self.to_table(card.printed.corners)

    def to_table(self, places):
        return (places - self._own_middle) @ self._turn + self._middle

    def outline(self, view):
        """Return the part of the table that the card hides, which its raised edges shift."""
        corners = self.card.printed.corners
        edge = np.linspace(corners, np.roll(corners, 1, axis=0), 8).reshape(-1, 2)
        heights = self.card.heights[tuple(np.int32(edge).T[::-1])]
        return cv2.convexHull(np.float32(view.lifted(self.to_table(edge), -heights)))

    def paste(self, picture, view):
        """Draw the card in the picture, over its own slight shadow."""
        outline = view.to_picture(self.corners)
        room = 10 * view.pixels_per_mm
        start = np.maximum(outline.min(0) - room, 0).astype(int)
        end = np.minimum(outline.max(0) + room, view.size).astype(int)
        width, height = end - start
        warp = self._warp(view, start, end)[:height, :width]
        colours = cv2.convertScaleAbs(self.card.colours, alpha=255)
        if view.pixels_per_mm < 0.8 * PIXELS_PER_MM:
            colours = cv2.GaussianBlur(colours, (0, 0), 0.33 * PIXELS_PER_MM / view.pixels_per_mm)
        colours = cv2.remap(colours, warp, None, cv2.INTER_LINEAR)
        mask = cv2.remap(self.card.mask, warp, None, cv2.INTER_LINEAR)
        under = picture[start[1] : end[1], start[0] : end[0]]
        shadow = cv2.blur(mask, (int(1.5 * view.pixels_per_mm),) * 2, anchor=(int(view.pixels_per_mm),) * 2)
        shaded = cv2.multiply(under, cv2.merge([255 - shadow // 4] * 3), scale=1 / 255)
        share = mask.astype(np.float32) / 255
        under[:] = cv2.blendLinear(colours, shaded, share, 1 - share)

    def _warp(self, view, start, end):
        """Return, for each pixel of that part of the picture, the pixel of the card that it shows."""
        columns, rows = (np.arange(low, high + _STEP, _STEP) + _STEP / 2 for low, high in zip(start, end, strict=True))
        on_table = view.to_table(np.dstack(np.meshgrid(columns, rows)))
        heights = np.zeros(on_table.shape[:2])
        for _ in range(3):
            places = np.float32((view.lifted(on_table, heights) - self._middle) @ self._turn.T + self._own_middle)
            heights = cv2.remap(self.card.heights, places - 0.5, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return cv2.resize(places * PIXELS_PER_MM - 0.5, None, fx=_STEP, fy=_STEP)


def keep_apart(laid, view):
    """Smooth down any cards whose raised edges would hide a neighbour, as a master would."""
    for pair in combinations(laid, 2):
        for _ in range(6):
            shared_area, _ = cv2.intersectConvexConvex(*(one.outline(view) for one in pair))
            if shared_area < 1:
                break
            for one in pair:
                one.card.heights *= 0.75
