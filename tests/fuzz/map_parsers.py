"""The readers of maps and pictures, and of the table that is pasted into the map editor."""

import json
from functools import cache
from pathlib import Path

from tests.fuzz.parser import Parser, files, lines, typed
from tests.maps.formats.sources import SEA_ROUTES, kml, kml_polygon, placemark, shapefile_parts, zipped
from tests.maps.formats.test_import import azgaar_exports, bricks, collection, ring, saved
from tests.maps.formats.test_more_sources import TWO, TWO_PLACEMARKS, TWO_TERRITORIES, topology
from tests.maps.small_maps import squares
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.edit import attributes
from voevoda.maps.edit.sector_table.paste_plan import plan_paste
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.map_file import map_file_bytes, read_editable_map
from voevoda.maps.formats.pictures import read_backdrop
from voevoda.maps.formats.pin_file import read_pins
from voevoda.realm.files import emblem as realm_emblem
from voevoda.war.files import emblem as war_emblem

PICTURES = Path(__file__).parents[1] / "maps" / "formats" / "pictures"
STYLED_SVG = """<svg viewBox="0 0 400 200" width="40cm" height="20cm" preserveAspectRatio="xMidYMid meet">
<style>g > .land:nth-child(2n+1){fill:#cb9 !important} @media screen{#sea{fill:rgb(10,20%,250);opacity:.9}}</style>
<defs><clipPath id="frame"><rect width="390" height="95%" rx="4"/></clipPath>
<linearGradient id="shade"><stop offset="0" stop-color="hsl(90,50%,50%)"/></linearGradient>
<symbol id="isle" viewBox="0 0 10 10"><circle cx="5" cy="5" r="4"/></symbol></defs>
<g id="lands" clip-path="url(#frame)" transform="translate(5,5) scale(0.9) rotate(2 10 10)" stroke="black">
<rect class="land" x="0" y="0" width="100" height="100" stroke-width="0.5mm"><title>West</title></rect>
<polygon points="100,0 200,0 200,100 100,100" style="fill:url(#shade);fill-rule:evenodd"/>
<path id="sea" d="M0 100h200v40c-20 30-60 30-100 10s-40 10-60 0Q20 160 10 150A20 15 30 0 1 0 130z"/>
<use href="#isle" x="250" y="20" width="60" height="60" fill="green" transform="matrix(1 0 0.1 1 0 0)"/>
<ellipse cx="300" cy="150" rx="40" ry="20" fill="currentColor" color="red" transform="skewX(5)"/></g>
<text x="130" y="50" font-size="12pt" text-anchor="middle">East <tspan dy="1em">March</tspan></text></svg>"""
LINE_ART = """<svg viewBox="0 0 200 100"><g fill="none" stroke="black"><polyline points="5,5 195,5 195,95 5,95 5,5"/>
<line x1="100" y1="5" x2="100" y2="95"/><path d="M5 50L100 50"/></g><text x="30" y="30">North</text></svg>"""
SECTOR_TABLE = (
    "Code\tName\tTerrain\tProvince\tColour\tCapital\tFort\tRuler\tLabel at\n"
    "A1\tLindens\tland\tNorth\t#aa3311\tyes\t2\tOlga\t30, 140\nA2\tHeath\tland\tNorth\t\t\t0\t\t\n"
)


@cache
def small_map():
    return attributes.set_capital(squares("A1 A2 B1", "S1 S2 S3"), "A1")


def kml_samples(_folder):
    data = '<ExtendedData><Data name="lord"><value>Olga</value></Data></ExtendedData>'
    parts = kml_polygon(ring(30, 50, 3), ring(31, 51, 1)) + kml_polygon(ring(36, 50, 1))
    nested = placemark("Ring", f"{data}<MultiGeometry>{parts}</MultiGeometry>")
    document = kml(f"<Folder><name>North</name>{TWO_PLACEMARKS}</Folder>", nested)
    return {"map.kml": document, "kmz.zip": zipped({"doc.kml": document})}


def shapefile_samples(_folder):
    more = {"map.cpg": b"UTF-8", "map.prj": b'GEOGCS["WGS 84",UNIT["Degree",0.017]]'}
    return {
        "plain.zip": zipped(shapefile_parts(TWO, encoding="cp1251")),
        "full.zip": zipped(shapefile_parts(TWO) | more),
    }


def json_samples(*documents):
    return lambda _folder: {f"{number}.json": json.dumps(document) for number, document in enumerate(documents)}


def picture_samples(_folder):
    picture = bricks(fills=True).resize((60, 40))
    formats = {"png": "PNG", "jpg": "JPEG", "webp": "WEBP", "gif": "GIF", "bmp": "BMP", "tiff": "TIFF"}
    samples = {f"small.{suffix}": saved(picture, name) for suffix, name in formats.items()}
    exif = picture.getexif()
    exif.update({0x0112: 6, 0x010F: "A camera", 0x011A: 72.0})  # its orientation, its maker and its resolution
    return samples | {
        "turned.jpg": saved(picture, "JPEG", exif=exif),
        "deep.png": saved(picture.convert("I;16"), "PNG"),
    }


def import_map(path):
    return MapImporter(path).run(ImportChoices()).editable_map


def check_map(world):
    assert all(code in world.sectors for link in world.board.links for code in link)
    assert all(flaw.text for flaw in find_flaws(world))
    assert map_file_bytes(world, Path("map.geojson"))


def paste_sectors(text):
    return plan_paste(small_map(), text, list(small_map().sectors), [(0, 1)])


GEOJSON = collection(ring=[[ring(0, 0, 30), ring(10, 10, 10)], [ring(60, 0, 5)]], east=[[ring(30, 0, 30)]])

PARSERS = (
    Parser("KML", kml_samples, import_map, check_map),
    Parser("TopoJSON", json_samples(topology(), topology(quantised=True)), import_map, check_map),
    Parser("Shapefile", shapefile_samples, import_map, check_map),
    Parser("GeoJSON and Azgaar", json_samples(GEOJSON, *azgaar_exports()), import_map, check_map),
    Parser("TripleA", lines(TWO_TERRITORIES), import_map, check_map),
    Parser(
        "SVG",
        lambda _folder: {"styled.svg": STYLED_SVG, "routes.svg": SEA_ROUTES, "lines.svg": LINE_ART},
        import_map,
        check_map,
    ),
    Parser(
        "own map",
        lambda folder: {"map.geojson": map_file_bytes(small_map(), folder / "map.geojson")},
        read_editable_map,
        check_map,
    ),
    Parser("picture", picture_samples, read_backdrop),
    Parser("emblem of War", picture_samples, war_emblem.read_emblem, is_slow=True),
    Parser("emblem of Realm", picture_samples, realm_emblem.read_emblem),
    Parser("traced picture", picture_samples, import_map, check_map, is_slow=True),
    Parser("PDF", files(PICTURES / "six.pdf"), read_backdrop, is_slow=True),
    Parser("pins", lines('x,y,name,kind\n10,20.5,"Lindens, Old",land\n30,40,,sea\n', "1,5;2;Липки;море\n"), read_pins),
    Parser("pasted sectors", lines(SECTOR_TABLE, "Lindens\nHeath\n"), typed(paste_sectors)),
)
