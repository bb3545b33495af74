"""Paints a map as an artist might: parchment, a washed sea with ripples, hills, woods, lettering and a frame."""

import io
from dataclasses import replace
from random import Random

import numpy as np
import shapely
from msgspec import structs
from PIL import Image, ImageChops, ImageDraw, ImageFont

from voevoda.base.paths import bundled_path
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import BackgroundPicture, PictureLook
from voevoda.maps.model.shapes import lines_of, polygons_of
from voevoda.war.files.scenario import read_scenario

INK = (70, 48, 28)
WASHES = ((226, 208, 158), (200, 204, 146), (228, 196, 150), (208, 196, 160), (190, 200, 160), (232, 214, 170))
MARGIN = 0.04  # round the sectors, as a share of the map's width


class Artist:
    """Paints one map, so many pixels wide. `extent` is where the picture lies on the map."""

    def __init__(self, editable_map, width):
        self._map = editable_map
        west, south, east, north = editable_map.mesh.extent
        margin = MARGIN * (east - west)
        self.extent = (west - margin, south - margin, east + margin, north + margin)
        self._scale = width / (east - west + 2 * margin)
        self._image = Image.new("RGB", (width, round((north - south + 2 * margin) * self._scale)), (128, 168, 172))
        self._draw = ImageDraw.Draw(self._image)
        self._county = editable_map.mesh.usual_sector_size * self._scale  # in pixels
        self._counties = {
            code: shapely.transform(editable_map.mesh.shapes[code], self.pixels_of)
            for code, sector in editable_map.sectors.items()
            if not sector.sea
        }

    def pixels_of(self, points):
        return (np.asarray(points) - (self.extent[0], self.extent[3])) * (self._scale, -self._scale)

    def _stroke(self, shape, colour, width):
        for line in lines_of(shape.boundary):
            self._draw.line(list(line.coords), colour, max(1, round(width * self._county)), joint="curve")

    def _fill(self, shape, colour):
        for polygon in polygons_of(shape):
            self._draw.polygon(list(polygon.exterior.coords), colour)

    def paint(self, *, lettering=True):
        land = shapely.union_all(list(self._counties.values()))
        for ripple in (4, 3, 2, 1):
            waters = land.buffer(0.02 * ripple * (ripple + 1) * self._county, quad_segs=4)
            self._fill(waters, (186 - 12 * ripple, 208 - 8 * ripple, 196 - 5 * ripple))
            self._stroke(waters, (104, 142, 148), 0.006)
        washes = {key: WASHES[number % len(WASHES)] for number, key in enumerate(self._map.provinces)}
        for code, shape in self._counties.items():
            self._fill(shape, washes.get(self._map.sectors[code].province, WASHES[0]))
        for code, shape in self._counties.items():
            self._paint_nature(shape, Random(code))
            self._stroke(shape, INK, 0.014)
        self._stroke(land, INK, 0.028)
        if lettering:
            self._letter()
        self._frame()
        return ImageChops.multiply(self._image, self._stains())

    def _paint_nature(self, shape, dice):
        size = 0.09 * self._county
        inland = shape.buffer(-1.3 * size)
        left, top, right, bottom = shape.bounds
        is_hilly = dice.random() < 0.4
        spots = [(dice.uniform(top, bottom), dice.uniform(left, right)) for _ in range(dice.choice((4, 14, 30)))]
        for y, x in sorted(spots):
            if not shapely.contains_xy(inland, x, y):
                continue
            if is_hilly:
                foot = y + size / 2
                self._draw.polygon([(x - size, foot), (x, y - size), (x + size, foot)], (214, 192, 150), INK)
                self._draw.polygon([(x + size / 5, foot), (x, y - size), (x + size, foot)], (140, 110, 76))
            else:
                self._draw.line([(x, y), (x, y + 0.8 * size)], INK, max(1, round(size / 7)))
                self._draw.circle((x, y), size / 2, (98, 128, 74), (52, 72, 40))

    def _letter(self):
        path = next(path for path in sorted(bundled_path("resources", "fonts").glob("*.otf")))
        typeface = ImageFont.truetype(path, max(6, round(0.12 * self._county)))
        for code in self._counties:
            x, y = self.pixels_of(self._map.label_place(code))
            name = self._map.sectors[code].name
            self._draw.text((x, y + 0.2 * self._county), name.ru or name.en, (110, 36, 24), typeface, anchor="mm")

    def _frame(self):
        width, height = self._image.size
        band = round(0.02 * width)
        self._draw.rectangle((0, 0, width, height), outline=WASHES[0], width=band)
        for inset, line in ((band, band // 6), (band * 2 // 3, band // 16)):
            self._draw.rectangle((inset, inset, width - inset, height - inset), outline=INK, width=max(1, line))

    def _stains(self):
        """Return the paper's blotches and its grain, in shades near white."""
        dice = np.random.default_rng(1)
        shade = np.full(self._image.size[::-1], 255, np.uint8)
        for cells, depth in ((9, 22), (50, 14), (self._image.width // 3, 12)):
            noise = Image.fromarray(dice.integers(0, depth, (cells, cells), np.uint8))
            shade -= np.asarray(noise.resize(self._image.size, Image.Resampling.BILINEAR))
        return Image.fromarray(shade).convert("RGB")


def painted(editable_map, width=1200, *, lettering=True, **look):
    """Return a map with a painting of it as its look."""
    artist = Artist(editable_map, width)
    file = io.BytesIO()
    artist.paint(lettering=lettering).save(file, "JPEG", quality=85)
    return replace(editable_map, backdrop=BackgroundPicture(file.getvalue(), artist.extent, look=PictureLook(**look)))


def painted_scenario(path, width=1200, **options):
    """Return a scenario's game and its painted map, as `Campaign.create` takes them."""
    game, geometry = read_scenario(path)
    backdrop = painted(EditableMap.from_board(game.board, geometry), width, **options).backdrop
    return game, structs.replace(geometry, backdrop=backdrop)
