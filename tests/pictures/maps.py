"""The pictures of the map editor."""

import shutil

from PIL import Image, ImageDraw

from tests.pictures.studio import photo
from voevoda.base.language import _
from voevoda.maps.formats.map_file import read_editable_map
from voevoda.maps.model.shapes import lines_of, points_of
from voevoda.war.files.scenario import bundled_maps

DRAWING_SIZE = 1200
DRAWING_MARGIN = 100


def _drawing_of(editable_map):
    """Return a map's counties as a pen would draw them on paper."""
    shapes = [editable_map.mesh.shapes[code] for code, sector in editable_map.sectors.items() if not sector.sea]
    lines = [points_of(line) for shape in shapes for line in lines_of(shape.boundary)]
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    west, north = min(xs), max(ys)
    scale = (DRAWING_SIZE - 2 * DRAWING_MARGIN) / max(max(xs) - west, north - min(ys))
    drawing = Image.new("RGB", (DRAWING_SIZE, DRAWING_SIZE), "#f6f1e4")
    for line in lines:
        pixels = [(DRAWING_MARGIN + (x - west) * scale, DRAWING_MARGIN + (north - y) * scale) for x, y in line]
        ImageDraw.Draw(drawing).line(pixels, "#222222", width=4, joint="curve")
    return drawing


def import_preview(studio):
    path = studio.folder / "my-map.png"
    _drawing_of(read_editable_map(bundled_maps()["three-crowns"])).save(path)
    master = studio.open(path, for_maps=True)
    master.wait_for_preview()
    master.fill_in(master.screen.import_form.seas, "6")
    master.wait_for_preview()
    return photo(master)


def editor(studio):
    path = studio.folder / "three-crowns.geojson"
    shutil.copy(bundled_maps()["three-crowns"], path)
    master = studio.open(path, for_maps=True)
    master.flaws()
    master.push(_("Map and graph"))
    master.open_tab(_("Routes"))
    master.tap("A5")
    return photo(master)
