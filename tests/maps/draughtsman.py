"""Draws a generated map as an artist or a master with a pencil would, and knows what its regions truly are."""

import cv2
import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from voevoda.base.paths import bundled_path
from voevoda.maps.formats.steering import Pin
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.maps.model.shapes import polygons_of

TINTS = [
    (214, 196, 140),
    (170, 196, 138),
    (216, 164, 140),
    (190, 170, 200),
    (226, 210, 110),
    (150, 196, 176),
    (224, 170, 186),
]
_SEA = (128, 168, 196)
_INK = (58, 42, 30)


class Draughtsman:
    """One map, which can be drawn in several ways. Each way returns RGB pixels."""

    def __init__(self, counties=40, seed=1, width=1600):
        self.world = generate(
            GeneratorOptions(seed=seed, provinces=min(counties, len(TINTS)), counties=counties, seas=0)
        )
        self.codes = list(self.world.sectors)
        self._dice = np.random.default_rng(seed)
        self._size = width, width * 3 // 4
        self._unit = width / 1600
        west, south, east, north = shapely.total_bounds(list(self.world.mesh.shapes.values()))
        self._middle = np.array([west + east, south + north]) / 2
        self._scale = 0.86 * min(self._size / np.array([east - west, north - south]))
        self.truth = np.zeros(self._size[::-1], np.uint8)  # each pixel's county, from 1; the sea is 0
        for label, code in enumerate(self.codes, start=1):
            rings = [self._pixels(part.exterior.coords) for part in polygons_of(self.world.mesh.shapes[code])]
            cv2.fillPoly(self.truth, rings, label)

    def _pixels(self, points):
        return ((np.array(points) - self._middle) * (self._scale, -self._scale) + np.array(self._size) / 2).astype(
            np.int32
        )

    def name_of(self, code):
        return str(self.world.sectors[code].name)

    def middle_of(self, code):
        return tuple(self._pixels([self.world.label_place(code)])[0].tolist())

    def pins(self):
        """Return a pin on each county's name, and one in the sea."""
        pins = [Pin(self.middle_of(code), self.name_of(code)) for code in self.codes]
        return (*pins, Pin((20, 20), "Ocean", is_sea=True))

    def share_right(self, labels):
        """Return how much of the land is in the region that has most of its county, and mostly of no other."""
        found = cv2.resize(labels, self._size, interpolation=cv2.INTER_NEAREST)
        table = np.zeros((self.truth.max() + 1, found.max() + 1))
        np.add.at(table, (self.truth[::4, ::4], found[::4, ::4]), 1)
        is_match = (table == table.max(axis=0)) & (table == table.max(axis=1, keepdims=True))
        return (table * is_match)[1:].sum() / table[1:].sum()

    def tinted(self):
        """A tint for each province, with ink borders and names."""
        return self._lettered(self._inked(self._tints()))

    def dashed(self):
        """Dashed borders on bare paper."""
        paper = np.full((*self.truth.shape, 3), 245, np.uint8)
        return self._lettered(self._inked(paper, dash=9, gap=7))

    def pencilled(self, *, squares=False):
        """A grey line with breaks in it, on plain or on squared paper."""
        paper = np.full((*self.truth.shape, 3), 244, np.uint8)
        if squares:
            step = round(27 * self._unit)
            for offset in range(max(1, round(1.5 * self._unit))):
                paper[offset::step] = paper[:, offset::step] = (170, 190, 225)
        return self._lettered(self._inked(paper, (105, 105, 110), dash=150, gap=10), (105, 105, 110))

    def painted(self):
        """Watercolour on parchment, with waves, forests, hills, rivers and plaques."""
        stains = sum(self._noise(reach) * amount for reach, amount in ((60, 9), (9, 5), (1.5, 5)))
        canvas = (self._tints() + stains[..., None]).clip(0, 255).astype(np.uint8)
        unit = self._unit
        for x, y in (self._dice.random((260, 2)) * self._size).astype(int).tolist():
            if not self.truth[y, x]:
                cv2.ellipse(
                    canvas, (x, y), (round(12 * unit), round(4 * unit)), 0, 180, 360, (84, 120, 156), 1, cv2.LINE_AA
                )
            elif x % 3:
                self._draw_thicket(canvas, x, y)
        for code in self.codes[::13]:
            bends = self._dice.normal((6, 9), 7, (34, 2)).cumsum(axis=0) * unit + self.middle_of(code)
            cv2.polylines(canvas, [bends.astype(np.int32)], False, (90, 134, 190), round(3 * unit), cv2.LINE_AA)
        return self._lettered(self._inked(canvas), plaques=True)

    def on_a_table(self, pixels):
        """Return a drawing as a phone would see it: askew, on wood, and in a shadow."""
        width, height = self._size
        page = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
        seen = np.float32([(0.1, 0.09), (0.88, 0.05), (0.95, 0.93), (0.05, 0.9)]) * np.float32(self._size)
        wood = ((120, 84, 52) + self._noise(4)[..., None] * 8).clip(0, 255).astype(np.uint8)
        cv2.warpPerspective(
            pixels, cv2.getPerspectiveTransform(page, seen), self._size, wood, borderMode=cv2.BORDER_TRANSPARENT
        )
        lit = wood * np.linspace(1, 0.62, width)[:, None] + self._noise(0.6)[..., None] * 3
        return lit.clip(0, 255).astype(np.uint8)

    def _noise(self, reach):
        coarse = self._dice.normal(size=[max(2, round(side / reach / self._unit / 2)) for side in self.truth.shape])
        return cv2.resize(coarse.astype(np.float32), self._size, interpolation=cv2.INTER_CUBIC)

    def _tints(self):
        provinces = list(self.world.provinces)
        tints = [TINTS[provinces.index(self.world.sectors[code].province)] for code in self.codes]
        return np.array([_SEA, *tints], np.uint8)[self.truth]

    def _draw_thicket(self, canvas, x, y):
        for spot in (self._dice.normal((x, y), 13 * self._unit, (6, 2))).astype(int):
            peak = (spot + np.array([(-6, 5), (0, -9), (6, 5)]) * self._unit).astype(np.int32)
            cv2.fillPoly(canvas, [peak], (74, 112, 62) if x % 2 else (150, 130, 104), cv2.LINE_AA)
            cv2.polylines(canvas, [peak], False, (70, 66, 44), 1, cv2.LINE_AA)

    def _inked(self, canvas, colour=_INK, dash=None, gap=0):
        coast = shapely.union_all(list(self.world.mesh.shapes.values())).boundary
        for line in shapely.get_parts([coast, *self.world.mesh.borders.values()]):
            if line.geom_type != "LineString":
                continue
            distances = np.arange(0, line.length, self._unit / self._scale)
            points = self._pixels(shapely.get_coordinates(shapely.line_interpolate_point(line, distances)))
            starts = range(0, len(points), dash + gap) if dash else [0]
            strokes = [points[start : start + (dash or len(points))] for start in starts]
            cv2.polylines(canvas, strokes, False, colour, round(2 * self._unit), cv2.LINE_AA)
        return canvas

    def _lettered(self, canvas, colour=_INK, *, plaques=False):
        picture = Image.fromarray(canvas)
        pen = ImageDraw.Draw(picture)
        font = ImageFont.truetype(bundled_path("resources", "fonts", "Inter-Italic.otf"), 14 * self._unit)
        for code in self.codes:
            words = {"xy": self.middle_of(code), "text": self.name_of(code)[:11], "font": font, "anchor": "mm"}
            if plaques:
                box = np.add(pen.textbbox(**words), np.array([-5, -5, 5, 5]) * self._unit)
                pen.rectangle(box.tolist(), (240, 230, 204), colour, round(self._unit))
            pen.text(**words, fill=colour)
        return np.asarray(picture)
