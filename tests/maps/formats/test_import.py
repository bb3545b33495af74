"""Small files of our own, each with a quirk of real ones."""

import gzip
import io
import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import voevoda
from tests.maps.small_maps import links, squares
from tests.maps.soundness import assert_sound
from voevoda.base.errors import RefusalError
from voevoda.base.progress import CancelledError, Progress, watched_by
from voevoda.maps.edit.sector_codes import with_codes_changed
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.map_file import map_file_bytes, read_editable_map
from voevoda.maps.model.shapes import polygons_of

QUARTERS = {"nw": (0, 1), "ne": (1, 1), "sw": (0, 0), "se": (1, 0)}
AROUND = {"ne-nw", "nw-sw", "ne-se", "se-sw"}


@pytest.fixture
def imported(tmp_path):
    """A function that imports a file with this content, which is JSON, text or bytes, and returns the map."""

    def import_content(content, **choices):
        if isinstance(content, dict):
            content = json.dumps(content, ensure_ascii=False)
        if isinstance(content, str):
            content = content.encode()
        path = tmp_path / "source"
        path.write_bytes(content)
        world = MapImporter(path).run(ImportChoices(**choices)).editable_map
        assert world.mesh.is_sound()
        return world

    return import_content


def ring(x, y, width, height=None):
    """Return the closed ring of a rectangle, which by default is a square."""
    height = height or width
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]]


def collection(**shapes):
    """Return GeoJSON with a feature for each name, whose shape is given as a list of polygons."""
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "MultiPolygon", "coordinates": shape}}
        for name, shape in shapes.items()
    ]
    return {"type": "FeatureCollection", "features": features}


def quarters(size=100.0, gap=0.0, origin=0.0):
    return collection(
        **{name: [[ring(origin + x * size, origin + y * size, size - gap)]] for name, (x, y) in QUARTERS.items()}
    )


def shape_of(world, name):
    return next(world.mesh.shapes[code] for code, sector in world.sectors.items() if str(sector.name) == name)


@pytest.mark.parametrize("size", [0.001, 1.5, 100, 250_000])
@pytest.mark.parametrize("gap", [0, 0.004, -0.008])
def test_four_that_meet_at_a_point_at_any_scale_and_fit(imported, size, gap):
    world = imported(quarters(size, gap * size, origin=size))
    assert links(world, names=True) == AROUND
    assert not world.mesh.gaps


def test_regions_drawn_apart_are_linked_by_the_tolerance(imported):
    strips = collection(a=[[ring(0, 0, 100)]], b=[[ring(108, 0, 100)]], c=[[ring(230, 0, 100)]])
    assert links(imported(strips), names=True) == set()
    assert links(imported(strips, tolerance=10), names=True) == {"a-b"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_holes_islands_and_bad_rings_in_any_encoding(imported, encoding):
    document = collection(
        кольцо=[[ring(0, 0, 300), ring(100, 100, 100)], [ring(600, 0, 50)]],
        анклав=[[[[*point, 7] for point in ring(100, 100, 100)[:-1]]]],
        бабочка=[[[[300, 0], [500, 300], [500, 0], [300, 300], [300, 0]]]],
    )
    document["features"] += [
        {"type": "Feature", "geometry": None},
        {"geometry": {"type": "Point", "coordinates": [1, 1]}},
    ]
    world = imported(json.dumps(document, ensure_ascii=False).encode(encoding))
    assert links(world, names=True) == {"анклав-кольцо", "бабочка-кольцо"}
    assert len(polygons_of(shape_of(world, "кольцо"))) == 2


def test_a_region_split_at_180_degrees_is_in_one_piece(imported):
    world = imported(collection(west=[[ring(160, 60.5, 10)]], far=[[ring(170, 60.5, 10)], [ring(-180, 60.5, 10)]]))
    assert len(polygons_of(shape_of(world, "far"))) == 1
    assert shape_of(world, "far").centroid.x > shape_of(world, "west").centroid.x


def test_a_ring_that_crosses_180_degrees_is_no_band_around_the_globe(imported):
    across = [[-180, -16.5], [178, -16.5], [178, -19], [180, -19], [-180, -16.5]]
    assert links(imported(collection(isle=[[across]], far=[[ring(-60.5, -20, 9)]]))) == set()


def test_an_earlier_feature_does_not_swallow_those_on_it(imported):
    shapes = collection(
        outline=[[ring(0, 0, 200, 100)]], a=[[ring(0, 0, 100)]], b=[[ring(100, 0, 100)]], city=[[ring(20, 20, 9)]]
    )
    assert links(imported(shapes), names=True) == {"a-b", "a-city"}


def test_a_feature_a_line_with_nested_properties(imported):
    features = [feature | {"properties": {"tags": feature["properties"]}} for feature in quarters()["features"]]
    assert links(imported("\n".join(map(json.dumps, features))), names=True) == AROUND


def test_fields_are_chosen_and_ids_keep_their_zeros(imported):
    document = quarters()
    for number, feature in enumerate(document["features"]):
        feature |= {"id": f"00{number}", "properties": {"NAME": "Same", "realm": feature["properties"]["name"][0]}}
    world = imported(document, name_field="id", province_field="realm")
    assert links(world, names=True) == {"000-001", "000-002", "001-003", "002-003"}
    assert [str(province.name) for province in world.provinces.values()] == ["n", "s"]
    with pytest.raises(RefusalError, match=r"no field “title”\. Its fields: NAME, realm, id"):
        imported(document, name_field="title")


DRAWING = """<?xml version="1.0"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "{outside}" [<!ENTITY ns "http://www.w3.org/2000/svg">]>
<svg xmlns="&ns;" xmlns:inkscape="i" xmlns:xlink="x" width="20cm" viewBox="0 0 400 400">
 <defs><rect id="tile" width="100" height="100"/></defs>
 <g id="art"><image xlink:href="{outside}"/><circle r="5" cx="9" cy="9"/><circle r="5" cx="300" cy="9"/></g>
 <g id="g7" inkscape:label="Области" style="display:none" transform="translate(50 50) scale(1.5)">
  <path id="nw" d="M0 0H100C110 30 90 60 100 100H0z"/>
  <g transform="translate(200,0) scale(-1,1)"><path id="ne" d="m0 0 h100.4 c-10 30 10 60 0 100 H0 Z"/></g>
  <polygon id="sw" points="0,100.5 100,100.5 100,200 0,200"/>
  <use id="se" xlink:href="#tile" x="100" y="100"/>
  <rect id="nw/coast" x="0" y="0" width="30" height="30"/>
 </g>
</svg>"""


@pytest.mark.parametrize("layer", [None, "g7", "Области"])
@pytest.mark.parametrize("packed", [False, True])
def test_a_drawing_with_layers_transforms_curves_and_loose_borders(imported, tmp_path, layer, packed):
    text = DRAWING.format(outside=(tmp_path / "absent").as_uri()).encode()
    world = imported(gzip.compress(text) if packed else text, layer=layer, name_field="id")
    assert links(world, names=True) == AROUND
    assert shape_of(world, "nw").centroid.y > shape_of(world, "sw").centroid.y


@pytest.mark.parametrize(
    "region",
    [
        '<g id="{name}"><rect id="Vector_{x}{y}" {box}/><rect fill="none" {box}/>'
        '<circle cx="{x}50" cy="{y}50" r="3"/></g>',
        '<g class="{name}"><rect {box}/></g>',
        '<rect id="{name}" width="100" height="100" style="transform: translate({x}00px, {y}00px)"/>',
        '<symbol id="s{name}" viewBox="0 0 5 5"><rect id="{name}" width="5" height="5"/></symbol>'
        '<use href="#s{name}" {box}/>',
    ],
)
def test_the_ways_in_which_programs_write_a_region(imported, region):
    box = 'x="{}00" y="{}00" width="100" height="100"'.format
    regions = (region.format(name=name, x=x, y=y, box=box(x, y)) for name, (x, y) in QUARTERS.items())
    assert links(imported(f"<svg>{''.join(regions)}</svg>"), names=True) == AROUND


def test_a_drawing_of_bare_lines(imported):
    lines = '<rect width="200" height="200"/><path d="M100 .5V199.6"/><line x1="-3" x2="204" y1="100" y2="100"/>'
    world = imported(f'<svg><g fill="none" stroke="black">{lines}</g></svg>')
    assert len(world.sectors) == 4
    assert len(world.links) == 4


def test_a_file_that_is_referred_to_is_not_read(imported, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("SECRET")
    boxes = (
        '<rect width="9" height="9"><title>a&x;</title></rect><rect x="9" width="9" height="9"><title>b</title></rect>'
    )
    world = imported(f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{secret.as_uri()}">]><svg>{boxes}</svg>', name_field="title")
    assert links(world, names=True) == {"a-b"}


def _cells():
    """Return cells of eight by four, each as its x, y, height, state and province.

    From west to east they are two provinces of one state, land with no province, and water.
    """
    kinds = {0: (30, 1, 1), 1: (30, 1, 2), 2: (25, 0, 0), 3: (5, 0, 0)}
    return [(x, y, *kinds[x // 2]) for y in range(4) for x in range(8)]


def azgaar_exports():
    """Return one small world as Azgaar's cells, and as its full JSON."""
    features = [
        {
            "geometry": {"type": "Polygon", "coordinates": [ring(x, y, 1)]},
            "properties": {
                "height": height,
                "biome": 1,
                "type": "island" if height >= 20 else "ocean",
                "state": state,
                "province": province,
            },
        }
        for x, y, height, state, province in _cells()
    ]
    pack = {
        "vertices": [{"p": [x, y]} for y in range(5) for x in range(9)],
        "cells": [
            {"v": [9 * y + x + offset for offset in (0, 1, 10, 9)], "h": height, "state": state, "province": province}
            for x, y, height, state, province in _cells()
        ],
        "states": [{"i": 0, "name": "Neutrals"}, {"i": 1, "name": "Realm"}],
        "provinces": [0, {"i": 1, "name": "West"}, {"i": 2, "name": "East"}],
        "burgs": [{}, {"i": 1, "cell": 2, "capital": 1, "name": "Town"}],
    }
    return {"type": "FeatureCollection", "features": features}, {"pack": pack}


def test_azgaars_two_exports(imported):
    from_cells, from_full_json = map(imported, azgaar_exports())
    for world in (from_cells, from_full_json):
        assert sorted(world.sectors) == ["A1", "A2", "N1", "S1"]
        assert len(world.links) == 3
    province = from_full_json.provinces["A"]
    assert str(province.name) == "Realm"
    assert str(from_full_json.sectors[province.capital].name) == "East"


@pytest.mark.parametrize("coordinate", [10**400, 1e308, float("nan")])
def test_a_cell_of_azgaars_that_is_beyond_any_map_is_refused(imported, coordinate):
    cells, full_json = azgaar_exports()
    cells["features"][0]["geometry"]["coordinates"][0][1][0] = coordinate
    full_json["pack"]["vertices"][0]["p"][0] = coordinate
    for export in (cells, full_json):
        with pytest.raises(RefusalError, match="no whole cells"):
            imported(export)


def saved(picture, file_format, **options):
    data = io.BytesIO()
    picture.save(data, file_format, **options)
    return data.getvalue()


def bricks(*, fills, line=0, ink="black", paper="white"):
    """Return a picture of two regions above three, which have seven links. One with lines has lettering too."""
    picture = Image.new("RGB", (600, 400), paper)
    boxes = [(0, 0, 300, 200), (300, 0, 600, 200), (0, 200, 200, 400), (200, 200, 400, 400), (400, 200, 600, 400)]
    colours = ["#d04030", "#40a040", "#e0d040", "#a050b0", "#f0a060"]
    for box, colour in zip(boxes, colours, strict=True):
        ImageDraw.Draw(picture).rectangle(box, colour if fills else None, ink if line else None, line)
        if line:
            ImageDraw.Draw(picture).text((box[0] + 60, box[1] + 60), "Bob 808", "black", font_size=22)
    return picture


def photograph():
    """Return a JPEG of pencil on yellowish paper, in a shadow that deepens to one side."""
    grey = np.asarray(bricks(fills=False, line=2).filter(ImageFilter.GaussianBlur(0.7))) * 0.6 + 90
    shadow = np.linspace(1, 0.45, 600)[:, None]
    noise = np.random.default_rng(0).normal(0, 3, grey.shape)
    lit = grey * shadow * (1, 0.97, 0.85) + noise
    return saved(Image.fromarray(lit.clip(0, 255).astype(np.uint8)), "JPEG")


PICTURES = {
    "photograph": photograph,
    "png": lambda: saved(bricks(fills=True), "PNG"),
    "bmp": lambda: saved(bricks(fills=True), "BMP"),
    "dithered": lambda: saved(bricks(fills=True).convert("P"), "PNG"),
    "jpeg": lambda: saved(bricks(fills=True), "JPEG", quality=70),
    "cmyk": lambda: saved(bricks(fills=True).convert("CMYK"), "JPEG"),
    "blurred": lambda: saved(bricks(fills=True).filter(ImageFilter.GaussianBlur(1)), "PNG"),
    "outlined": lambda: saved(bricks(fills=True, line=2), "PNG"),
    "white borders": lambda: saved(bricks(fills=True, line=2, ink="white"), "PNG"),
    "grey lines": lambda: saved(bricks(fills=False, line=1, ink="#aaa"), "PNG"),
    "chalk": lambda: saved(bricks(fills=False, line=2, ink="white", paper="#234"), "PNG"),
    "thick lines": lambda: saved(bricks(fills=False, line=8), "PNG"),
    "dark colours": lambda: saved(bricks(fills=True).point(lambda level: level // 4), "PNG"),
    "sixteen bits": lambda: saved(
        Image.fromarray(np.asarray(bricks(fills=True))[..., 0].astype(np.uint16) + 300), "PNG"
    ),
    "line art": lambda: saved(bricks(fills=False, line=2), "PNG"),
    "one bit": lambda: saved(bricks(fills=False, line=1).convert("1", dither=0), "BMP"),
    "scan": lambda: saved(bricks(fills=False, line=2).filter(ImageFilter.GaussianBlur(1)), "JPEG", quality=60),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_however_it_was_drawn_and_saved(imported, kind):
    world = imported(PICTURES[kind]())
    west, south, east, north = world.backdrop.extent
    spots = {"a": (0.2, 0.6), "b": (0.8, 0.6), "c": (0.2, 0.1), "d": (0.5, 0.1), "e": (0.8, 0.1)}
    codes = {
        world.mesh.sector_at((west + x * (east - west), south + y * (north - south))): name
        for name, (x, y) in spots.items()
    }
    assert codes.keys() == world.sectors.keys()
    assert links(with_codes_changed(world, codes)) == {"a-b", "a-c", "a-d", "b-d", "b-e", "c-d", "d-e"}
    assert_sound(world)


@pytest.mark.parametrize(("colours", "line"), [(4, 0), (4, 2), (20, 2), (36, 0)])
def test_many_regions_in_few_colours_or_in_dark_ones(imported, colours, line):
    picture = Image.new("RGB", (360, 360))
    for x, y in product(range(6), repeat=2):
        shade = x % 2 + 2 * (y % 2) if colours == 4 else (6 * y + x) % colours
        fill = (7 * shade, 20 + shade * 53 % 200, 30)
        ImageDraw.Draw(picture).rectangle(
            (60 * x, 60 * y, 60 * x + 60, 60 * y + 60), fill, "white" if line else None, line
        )
    world = imported(saved(picture, "PNG"))
    assert len(world.sectors) == 36
    assert len(world.links) == 60


def test_patches_of_one_colour_are_one_region_and_a_sea_can_be_added(imported):
    picture = Image.new("RGBA", (300, 100))
    for x, colour in enumerate(("red", "green", "red")):
        ImageDraw.Draw(picture).rectangle((100 * x, 0, 100 * x + 99, 99), colour)
    world = imported(saved(picture, "PNG"), seas=4)
    assert sorted(world.sectors) == ["N1", "N2", "S1", "S2", "S3", "S4"]


def _nested_uses():
    levels = "".join(f'<g id="g{level}">' + f'<use href="#g{level - 1}"/>' * 10 + "</g>" for level in range(1, 9))
    return f'<svg><defs><rect id="g0" width="9" height="9"/>{levels}</defs><use href="#g8"/></svg>'


def _huge_picture():
    return saved(Image.new("1", (8000, 8000)), "PNG")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "an empty file"),
        (b"%PDF-1.4", "this PDF is broken"),
        (b"name,x\n1,2", "text that begins “name,x"),
        (b"<html><body/></html>", "a web page"),
        (b"<feed/>", "XML that begins with <feed>"),
        (b"<svg><image/></svg>", "its picture is in another file"),
        (b'{"info": {"mapName": "x"}}', "Export to JSON, Full"),
        (_nested_uses, "more than 200000 elements"),
        (b"<svg><text>hi</text></svg>", "no closed shapes"),
        (b'{"units": 3}', "the keys units"),
        (b'{"type": "Topology"}', "TopoJSON"),
        (b'{"type": "Point", "coordinates": [1, 2]}', r"no areas \(Point: 1\)"),
        (b'{"type": "Polygon", "coordinates": [[[0, 0], [1, NaN], [1, 1]]]}', "feature 1: its coordinates"),
        (b'{"features": [\n{"geometry"', "line 2: this is not valid JSON"),
        (b"\x89PNG\r\n\x1a\n", "not a whole picture"),
        (lambda: saved(Image.new("RGB", (50, 50)), "PNG"), "fewer than two regions"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: b"<svg>" + b"<g>" * 5000, "nested more than 100 deep"),
        (b'<!DOCTYPE s [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><svg>&b;</svg>', "XML entities"),
        (lambda: gzip.compress(b" " * 51_000_000, 1), "limit of 50 MB"),
        (_huge_picture, "more than 50 million pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_map_or_past_a_limit_is_named(imported, content, message):
    with pytest.raises(RefusalError, match=message):
        imported(content() if callable(content) else content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG", "only an SVG drawing has layers"),
        (b'{"cut short', "only an SVG drawing has layers"),
        (b"%PDF-1.4", "only an SVG drawing has layers"),
    ],
)
def test_a_layer_is_refused_once_the_format_is_known_and_before_the_file_is_read(imported, content, message):
    with pytest.raises(RefusalError, match=message):
        imported(content, layer="regions")


def test_importing_geojson_loads_no_library_of_another_format(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps(quarters()))
    script = """
import sys
from voevoda.cli import run
run(["map", "import", *sys.argv[1:]])
print(*sys.modules)
"""
    source_folder = Path(voevoda.__file__).parents[1]
    command = [sys.executable, "-c", script, path, tmp_path / "map.geojson"]
    loaded = subprocess.check_output(command, cwd=source_folder, text=True, errors="replace").split()
    assert (tmp_path / "map.geojson").exists()
    assert "shapely" in loaded
    assert "PIL" not in loaded
    assert "svgelements" not in loaded


def test_an_import_tells_its_progress_and_can_be_stopped(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps(quarters()))
    shares = []

    class RecordedProgress(Progress):
        def report(self, share):
            super().report(share)
            shares.append(round(self.share, 6))

    progress = RecordedProgress()
    with watched_by(progress):
        MapImporter(path).run(ImportChoices())
    assert shares == sorted(shares)
    assert shares[-1] > 0.9

    progress.cancel()
    with watched_by(progress), pytest.raises(CancelledError):
        MapImporter(path).run(ImportChoices())


def test_our_own_map_with_no_number_in_a_border_is_refused(tmp_path):
    document = json.loads(map_file_bytes(squares("A1 A2"), tmp_path / "map.geojson"))
    first_ring = document["features"][0]["geometry"]["coordinates"][0][0]
    first_ring[1][0] = float("nan")
    (tmp_path / "map.geojson").write_text(json.dumps(document))
    with pytest.raises(RefusalError, match=r"map\.geojson"):
        read_editable_map(tmp_path / "map.geojson")
