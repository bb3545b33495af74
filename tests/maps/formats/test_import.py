"""Small files of our own, each with a quirk of real ones."""

import gzip
import io
import json
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from tests.maps.edit.test_random_edits import assert_sound
from tests.maps.small_maps import links
from voevoda.base.errors import RefusalError
from voevoda.base.progress import CancelledError, Progress, watched_by
from voevoda.maps.edit.sector_codes import renamed
from voevoda.maps.formats.importer import Choices, Import
from voevoda.maps.model.shapes import polygons_of

QUARTERS = {"nw": (0, 1), "ne": (1, 1), "sw": (0, 0), "se": (1, 0)}
AROUND = {"ne-nw", "nw-sw", "ne-se", "se-sw"}


@pytest.fixture
def imported(tmp_path):
    def imported(content, **choices):
        content = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
        (tmp_path / "source").write_bytes(content.encode() if isinstance(content, str) else content)
        plan = Import(tmp_path / "source").run(Choices(**choices)).plan
        assert plan.mesh.is_sound()
        return plan

    return imported


def ring(x, y, width, height=None):
    return [[x, y], [x + width, y], [x + width, y + (height or width)], [x, y + (height or width)], [x, y]]


def collection(**shapes):
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "MultiPolygon", "coordinates": shape}}
        for name, shape in shapes.items()
    ]
    return {"type": "FeatureCollection", "features": features}


def quarters(size=100.0, gap=0.0, origin=0.0):
    return collection(
        **{n: [[ring(origin + x * size, origin + y * size, size - gap)]] for n, (x, y) in QUARTERS.items()}
    )


def shape_of(plan, name):
    return next(plan.mesh.shapes[code] for code, one in plan.sectors.items() if str(one.name) == name)


@pytest.mark.parametrize("size", [0.001, 1.5, 100, 250_000])
@pytest.mark.parametrize("gap", [0, 0.004, -0.008])
def test_four_that_meet_at_a_point_at_any_scale_and_fit(imported, size, gap):
    plan = imported(quarters(size, gap * size, origin=size))
    assert links(plan, names=True) == AROUND
    assert not plan.mesh.gaps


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
    plan = imported(json.dumps(document, ensure_ascii=False).encode(encoding))
    assert links(plan, names=True) == {"анклав-кольцо", "бабочка-кольцо"}
    assert len(polygons_of(shape_of(plan, "кольцо"))) == 2


def test_a_region_split_at_180_degrees_is_in_one_piece(imported):
    plan = imported(collection(west=[[ring(160, 60.5, 10)]], far=[[ring(170, 60.5, 10)], [ring(-180, 60.5, 10)]]))
    assert len(polygons_of(shape_of(plan, "far"))) == 1
    assert shape_of(plan, "far").centroid.x > shape_of(plan, "west").centroid.x


def test_a_ring_that_crosses_180_degrees_is_no_band_around_the_globe(imported):
    across = [[-180, -16.5], [178, -16.5], [178, -19], [180, -19], [-180, -16.5]]
    assert links(imported(collection(isle=[[across]], far=[[ring(-60.5, -20, 9)]]))) == set()


def test_an_earlier_feature_does_not_swallow_those_on_it(imported):
    shapes = collection(
        outline=[[ring(0, 0, 200, 100)]], a=[[ring(0, 0, 100)]], b=[[ring(100, 0, 100)]], city=[[ring(20, 20, 9)]]
    )
    assert links(imported(shapes), names=True) == {"a-b", "a-city"}


def test_a_feature_a_line_with_nested_properties(imported):
    features = [one | {"properties": {"tags": one["properties"]}} for one in quarters()["features"]]
    assert links(imported("\n".join(map(json.dumps, features))), names=True) == AROUND


def test_fields_are_chosen_and_ids_keep_their_zeros(imported):
    document = quarters()
    for number, feature in enumerate(document["features"]):
        feature |= {"id": f"00{number}", "properties": {"NAME": "Same", "realm": feature["properties"]["name"][0]}}
    plan = imported(document, name_field="id", province_field="realm")
    assert links(plan, names=True) == {"000-001", "000-002", "001-003", "002-003"}
    assert [str(one.name) for one in plan.provinces.values()] == ["n", "s"]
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
    plan = imported(gzip.compress(text) if packed else text, layer=layer, name_field="id")
    assert links(plan, names=True) == AROUND
    assert shape_of(plan, "nw").centroid.y > shape_of(plan, "sw").centroid.y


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
    plan = imported(f'<svg><g fill="none" stroke="black">{lines}</g></svg>')
    assert (len(plan.sectors), len(plan.links)) == (4, 4)


def test_a_file_that_is_referred_to_is_not_read(imported, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("SECRET")
    boxes = (
        '<rect width="9" height="9"><title>a&x;</title></rect><rect x="9" width="9" height="9"><title>b</title></rect>'
    )
    plan = imported(f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{secret.as_uri()}">]><svg>{boxes}</svg>', name_field="title")
    assert links(plan, names=True) == {"a-b"}


def _cells():
    """Eight by four: two provinces of one state, land with no province, and water."""
    kinds = {0: (30, 1, 1), 1: (30, 1, 2), 2: (25, 0, 0), 3: (5, 0, 0)}
    return [(x, y, *kinds[x // 2]) for y in range(4) for x in range(8)]


def test_azgaars_two_exports(imported):
    features = [
        {
            "geometry": {"type": "Polygon", "coordinates": [ring(x, y, 1)]},
            "properties": {
                "height": h,
                "biome": 1,
                "type": "island" if h >= 20 else "ocean",
                "state": s,
                "province": p,
            },
        }
        for x, y, h, s, p in _cells()
    ]
    pack = {
        "vertices": [{"p": [x, y]} for y in range(5) for x in range(9)],
        "cells": [
            {"v": [9 * y + x + n for n in (0, 1, 10, 9)], "h": h, "state": s, "province": p}
            for x, y, h, s, p in _cells()
        ],
        "states": [{"i": 0, "name": "Neutrals"}, {"i": 1, "name": "Realm"}],
        "provinces": [0, {"i": 1, "name": "West"}, {"i": 2, "name": "East"}],
        "burgs": [{}, {"i": 1, "cell": 2, "capital": 1, "name": "Town"}],
    }
    for plan in (imported({"type": "FeatureCollection", "features": features}), full := imported({"pack": pack})):
        assert (sorted(plan.sectors), len(plan.links)) == (["A1", "A2", "N1", "S1"], 3)
    assert (str(full.sectors[full.provinces["A"].capital].name), str(full.provinces["A"].name)) == ("East", "Realm")


def saved(picture, form, **options):
    picture.save(data := io.BytesIO(), form, **options)
    return data.getvalue()


def bricks(*, fills, line=0, ink="black", paper="white"):
    """Two above three: seven links."""
    picture = Image.new("RGB", (600, 400), paper)
    boxes = [(0, 0, 300, 200), (300, 0, 600, 200), (0, 200, 200, 400), (200, 200, 400, 400), (400, 200, 600, 400)]
    colours = ["#d04030", "#40a040", "#e0d040", "#a050b0", "#f0a060"]
    for box, colour in zip(boxes, colours, strict=True):
        ImageDraw.Draw(picture).rectangle(box, colour if fills else None, ink if line else None, line)
        ImageDraw.Draw(picture).text((box[0] + 60, box[1] + 60), "Bob 808" * bool(line), "black", font_size=22)
    return picture


def photograph():
    """Pencil on yellowish paper, in a shadow that deepens to one side."""
    grey = np.asarray(bricks(fills=False, line=2).filter(ImageFilter.GaussianBlur(0.7))) * 0.6 + 90
    lit = grey * np.linspace(1, 0.45, 600)[:, None] * (1, 0.97, 0.85) + np.random.default_rng(0).normal(
        0, 3, grey.shape
    )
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
    plan = imported(PICTURES[kind]())
    west, south, east, north = plan.backdrop.extent
    spots = {"a": (0.2, 0.6), "b": (0.8, 0.6), "c": (0.2, 0.1), "d": (0.5, 0.1), "e": (0.8, 0.1)}
    codes = {plan.mesh.at((west + x * (east - west), south + y * (north - south))): n for n, (x, y) in spots.items()}
    assert codes.keys() == plan.sectors.keys()
    assert links(renamed(plan, codes)) == {"a-b", "a-c", "a-d", "b-d", "b-e", "c-d", "d-e"}
    assert_sound(plan)


@pytest.mark.parametrize(("colours", "line"), [(4, 0), (4, 2), (20, 2), (36, 0)])
def test_many_regions_in_few_colours_or_in_dark_ones(imported, colours, line):
    picture = Image.new("RGB", (360, 360))
    for x, y in product(range(6), repeat=2):
        shade = x % 2 + 2 * (y % 2) if colours == 4 else (6 * y + x) % colours
        fill = (7 * shade, 20 + shade * 53 % 200, 30)
        ImageDraw.Draw(picture).rectangle(
            (60 * x, 60 * y, 60 * x + 60, 60 * y + 60), fill, "white" if line else None, line
        )
    plan = imported(saved(picture, "PNG"))
    assert (len(plan.sectors), len(plan.links)) == (36, 60)


def test_patches_of_one_colour_are_one_region_and_a_sea_can_be_added(imported):
    picture = Image.new("RGBA", (300, 100))
    for x, colour in enumerate(("red", "green", "red")):
        ImageDraw.Draw(picture).rectangle((100 * x, 0, 100 * x + 99, 99), colour)
    plan = imported(saved(picture, "PNG"), seas=4)
    assert sorted(plan.sectors) == ["N1", "N2", "S1", "S2", "S3", "S4"]


def _nested_uses():
    levels = "".join(f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 10 + "</g>" for n in range(1, 9))
    return f'<svg><defs><rect id="g0" width="9" height="9"/>{levels}</defs><use href="#g8"/></svg>'


def _huge_picture():
    return saved(Image.new("1", (8000, 8000)), "PNG")


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "an empty file"),
        (b"%PDF-1.4", "a PDF document"),
        (b"name,x\n1,2", "text that begins “name,x"),
        (b"<html><body/></html>", "a web page"),
        (b"<kml/>", "XML that begins with <kml>"),
        (b"<svg><image/></svg>", "only holds a picture"),
        (b'{"info": {"mapName": "x"}}', "Export to JSON, Full"),
        (_nested_uses, "more than 200000 elements"),
        (b"<svg><text>hi</text></svg>", "no closed shapes"),
        (b'{"units": 3}', "the keys units"),
        (b'{"type": "Topology"}', "TopoJSON"),
        (b'{"type": "Point", "coordinates": [1, 2]}', r"no areas \(Point: 1\)"),
        (b'{"type": "Polygon", "coordinates": [[[0, 0], [1, NaN], [1, 1]]]}', "feature 1: its coordinates"),
        (b'{"features": [\n{"geometry"', "line 2: this is not valid JSON"),
        (b"\x89PNG\r\n\x1a\n", "not a whole PNG"),
        (lambda: saved(Image.new("RGB", (50, 50)), "PNG"), "fewer than two regions"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: b"<svg>" + b"<g>" * 5000, "nested more than 100 deep"),
        (b'<!DOCTYPE s [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><svg>&b;</svg>', "XML entities"),
        (lambda: gzip.compress(b" " * 51_000_000, 1), "limit of 50 MB"),
        (_huge_picture, "more than 50 million pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_map_or_past_a_limit_is_named(imported, content, told):
    with pytest.raises(RefusalError, match=told):
        imported(content() if callable(content) else content)


def test_an_import_tells_its_progress_and_can_be_stopped(tmp_path):
    (path := tmp_path / "a.json").write_text(json.dumps(quarters()))
    shares = []

    class RecordedProgress(Progress):
        def report(self, share):
            super().report(share)
            shares.append(round(self.share, 6))

    progress = RecordedProgress()
    with watched_by(progress):
        Import(path).run(Choices())
    assert shares == sorted(shares)
    assert shares[-1] > 0.9

    progress.cancel()
    with watched_by(progress), pytest.raises(CancelledError):
        Import(path).run(Choices())
