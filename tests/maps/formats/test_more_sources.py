"""TopoJSON, KML, Shapefiles, TripleA and archives, and the maps that must first be converted."""

import json
import struct
import sys
import zipfile
from itertools import pairwise

import pytest
import shapefile

from tests.maps.formats.sources import kml, kml_polygon, names, placemark, run_import, shapefile_parts, zipped
from tests.maps.formats.test_import import AROUND, QUARTERS, collection, ring, shape_of
from tests.maps.small_maps import links
from voevoda.base.errors import RefusalError
from voevoda.maps.formats import regions
from voevoda.maps.model.shapes import polygons_of

PAIR = {"Вереск-Липки"}
TWO = {"Липки": [ring(0, 0, 100)], "Вереск": [ring(100, 0, 100)]}
TWO_PLACEMARKS = placemark("Липки", kml_polygon(ring(37, 55, 0.5))) + placemark(
    "Вереск", kml_polygon(ring(37.5, 55, 0.5))
)
TWO_TERRITORIES = "Липки  <  (0,0) (100,0) (100,100) (0,100) >\r\nВереск  <  (100,0) (200,0) (200,100) (100,100) > \r\n"


@pytest.fixture
def imported(tmp_path):
    return lambda content, **choices: run_import(tmp_path, content, **choices).editable_map


def topology(quantised=False, **more_objects):
    arcs = [[[10, 0], [10, 10]], [[10, 10], [0, 10], [0, 0], [10, 0]], [[10, 0], [20, 0], [20, 10], [10, 10]]]
    counties = [
        {"type": "Polygon", "arcs": [[0, 1]], "properties": {"name": "Липки"}},
        {"type": "MultiPolygon", "arcs": [[[2, -1]]], "properties": {"name": "Вереск"}},
        {"type": None},
    ]
    objects = more_objects | {"counties": {"type": "GeometryCollection", "geometries": counties}}
    if not quantised:
        return {"type": "Topology", "objects": objects, "arcs": arcs}
    steps = [[arc[0], *([x - a, y - b] for (a, b), (x, y) in pairwise(arc))] for arc in arcs]
    return {
        "type": "Topology",
        "objects": objects,
        "arcs": steps,
        "transform": {"scale": [90, 45], "translate": [7, 7]},
    }


@pytest.mark.parametrize(
    "content",
    [
        topology(),
        topology(quantised=True),
        kml(TWO_PLACEMARKS),
        kml(TWO_PLACEMARKS).replace(",", " , ").encode("utf-16"),
        kml(TWO_PLACEMARKS).replace("name>", "description>"),
        zipped({"files/icon.png": b"", "doc.kml": kml(TWO_PLACEMARKS)}),
        zipped(shapefile_parts(TWO, "data/Области") | {"__MACOSX/data/._Области.shp": b"junk"}),
        zipped({name.upper(): data for name, data in shapefile_parts(TWO, shape_type=shapefile.POLYGONZ).items()}),
        TWO_TERRITORIES,
        TWO_TERRITORIES.encode("cp1251"),
        zipped({"game-master/map/polygons.txt": TWO_TERRITORIES, "game-master/map/centers.txt": "Липки (5,5)"}),
    ],
    ids=lambda _content: "",
)
def test_two_named_neighbours_in_each_format(imported, content):
    assert links(imported(content), names=True) == PAIR


def test_a_quantised_topology_is_scaled(imported):
    west, south, east, north = shape_of(imported(topology(quantised=True)), "Липки").bounds
    assert (east - west) / (north - south) == pytest.approx(2, 0.01)


def test_the_fullest_object_of_a_topology_is_taken_unless_another_is_named(imported):
    document = topology(land={"type": "Polygon", "arcs": [[1, 2]]})
    assert names(imported(document)) == ["Вереск", "Липки"]
    assert names(imported(document, layer="land")) == ["land"]


def test_a_topology_with_an_object_for_each_region(imported):
    objects = {"west": {"type": "Polygon", "arcs": [[0, 1]]}, "east": {"type": "Polygon", "arcs": [[2, -1]]}}
    assert links(imported(topology() | {"objects": objects}), names=True) == {"east-west"}


def test_kml_has_holes_and_islands(imported):
    parts = kml_polygon(ring(30, 50, 3), ring(31, 51, 1)) + kml_polygon(ring(36, 50, 1))
    world = imported(kml(placemark("ring", f"<MultiGeometry>{parts}</MultiGeometry>"), placemark("pin", "<Point/>")))
    assert sorted(len(part.interiors) for part in polygons_of(shape_of(world, "ring"))) == [0, 1]


def test_folders_are_provinces_and_extended_data_are_fields(imported):
    def folder(title, row):
        data = '<ExtendedData><Data name="lord"><value>L{0}</value></Data><SchemaData><SimpleData name="seat">S{0}'
        data += "</SimpleData></SchemaData></ExtendedData>"
        marks = (
            placemark(f"{x}{row}", data.format(f"{x}{row}") + kml_polygon(ring(30 + x, 50 + row, 1))) for x in (0, 1)
        )
        return f"<Folder><name>{title}</name>{''.join(marks)}</Folder>"

    document = kml(folder("Юг", 0), folder("Север", 1))
    assert [str(province.name) for province in imported(document).provinces.values()] == ["Юг", "Север"]
    assert names(imported(document, name_field="lord")) == ["L00", "L01", "L10", "L11"]
    assert names(imported(document, name_field="seat")) == ["S00", "S01", "S10", "S11"]


@pytest.mark.parametrize(
    ("encoding", "code_page", "name"),
    [
        ("utf-8", None, "Липки"),
        ("utf-8", "1251", "Липки"),
        ("cp1251", None, "Липки"),
        ("cp1251", "UTF-8", "Липки"),
        ("cp1251", "hex", "Липки"),
        ("cp866", None, "Липки"),
        ("koi8-r", "KOI8-R", "Липки"),
        ("iso8859-5", "88595", "Липки"),
        ("cp1250", "ANSI 1250\r\n", "Łódź"),
        ("cp1252", None, "Orléans"),
    ],
)
def test_a_shapefiles_names_in_any_encoding(imported, encoding, code_page, name):
    parts = shapefile_parts({name: [ring(0, 0, 100)]}, encoding=encoding)
    assert names(imported(zipped(parts | ({"map.cpg": code_page} if code_page else {})))) == [name]


@pytest.mark.parametrize("way", [1, -1])
def test_a_shapefiles_rings_nest_however_they_are_wound(imported, way):
    rings = [ring(100, 100, 300)[::way], ring(0, 0, 500), ring(200, 200, 100), ring(700, 0, 100)[::way]]
    shape = shape_of(imported(zipped(shapefile_parts({"a": rings}))), "a")
    assert sorted(len(part.interiors) for part in polygons_of(shape)) == [0, 0, 1]


@pytest.mark.parametrize(("system", "lonlat"), [('GEOGCS["WGS 84"]', True), ('PROJCS["x",GEOGCS["y"]]', False)])
@pytest.mark.parametrize("corner", [30, 30.5])
def test_the_prj_says_whether_a_shapefile_is_in_degrees(tmp_path, system, lonlat, corner):
    parts = shapefile_parts({"a": [ring(corner, 50, 1)]}) | {"map.prj": system}
    assert run_import(tmp_path, zipped(parts)).choices.lonlat is lonlat


def test_a_bare_shp_takes_its_names_from_beside_it_or_says_that_it_cannot(tmp_path):
    parts = shapefile_parts(TWO)
    assert ".dbf" in run_import(tmp_path, parts["map.shp"], "map.shp").warnings[0]
    (tmp_path / "map.dbf").write_bytes(parts["map.dbf"])
    assert links(run_import(tmp_path, parts["map.shp"], "map.shp").editable_map, names=True) == PAIR


def test_a_deleted_record_takes_its_shape_with_it(imported):
    parts = shapefile_parts(TWO)
    parts["map.dbf"] = parts["map.dbf"].replace(" Липки".encode(), "*Липки".encode())
    assert names(imported(zipped(parts))) == ["Вереск"]


def test_each_shapefile_of_an_archive_is_a_layer(tmp_path):
    roads = shapefile_parts({name: [ring(0, 0, 9)] for name in "abc"}, "roads", shape_type=shapefile.POLYLINE)
    archive = zipped(roads | shapefile_parts({"all": [ring(0, 0, 200)]}, "adm0") | shapefile_parts(TWO, "adm1"))
    assert run_import(tmp_path, archive).layers == ["adm1.shp", "adm0.shp"]
    assert names(run_import(tmp_path, archive, layer="adm0").editable_map) == ["all"]


def territory(name, *rings):
    return name + "".join(f"  <  {' '.join(f'({x},{y})' for x, y in points)} >" for points in rings) + "\n"


@pytest.mark.parametrize("border", [0, 2])
def test_tripleas_territories_meet_across_their_borders_and_not_at_corners(imported, border):
    text = "".join(territory(name, ring(60 * x, 60 - 60 * y, 60 - border)) for name, (x, y) in QUARTERS.items())
    world = imported(text)
    assert links(world, names=True) == AROUND
    assert shape_of(world, "nw").centroid.y > shape_of(world, "sw").centroid.y


def test_an_island_lies_across_two_sea_zones(imported):
    seas = territory("1 Sea Zone", ring(0, 0, 200)) + territory("Sea Zone 2", ring(200, 0, 200))
    world = imported(seas + territory("Malta", ring(150, 50, 100)))
    assert [sector.sea for sector in world.sectors.values()].count(True) == 2
    assert shape_of(world, "Malta").area / shape_of(world, "1 Sea Zone").area == pytest.approx(100**2 / 35_000, 0.01)


@pytest.mark.parametrize("half_width", [100.5, 160.5])
def test_a_region_wider_than_half_the_globe_stays_where_it_is(imported, half_width):
    document = collection(wide=[[ring(-half_width, 0, 2 * half_width, 10)]], small=[[ring(-10.5, 10, 21, 10)]])
    assert links(imported(document), names=True) == {"small-wide"}


def test_a_box_across_180_degrees_stays_beside_its_neighbour(imported):
    across = [[120.5, 0], [-120.5, 0], [-120.5, 10], [120.5, 10], [120.5, 0]]
    document = collection(across=[[across]], north=[[ring(150.5, 10, 10)]])
    assert links(imported(document), names=True) == {"across-north"}


def _with_false_size(archive):
    """Return an archive whose one file claims to unpack to a hundred bytes."""
    entry = archive.rindex(b"PK\x01\x02")
    return archive[: entry + 24] + struct.pack("<I", 100) + archive[entry + 28 :]


def _one_arc_many_times():
    objects = {"a": {"type": "Polygon", "arcs": [[0] * 3000]}}
    return {"type": "Topology", "objects": objects, "arcs": [[[x, x % 2] for x in range(1000)]]}


def _cut_short(part):
    parts = shapefile_parts(TWO)
    return zipped(parts | {part: parts[part][:-30]})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({"doc.kml": b" " * 51_000_000}), "limit of 50 MB"),
        (lambda: zipped(shapefile_parts(TWO) | {"map.dbf": bytes(30_000_000), "map.cpg": bytes(30_000_000)}), "50 MB"),
        (lambda: _with_false_size(zipped({"doc.kml": b" " * 1_000_000})), "a damaged archive"),
        (lambda: zipped({"doc.kml": kml()}, zipfile.ZIP_BZIP2), "Unpack it first"),
        (lambda: zipped({"doc.kml": kml()})[:-30], "a damaged archive"),
        (lambda: zipped({"inner.zip": zipped({"doc.kml": kml(TWO_PLACEMARKS)})}), "a ZIP archive with no Shapefile"),
        (lambda: zipped(dict.fromkeys(map(str, range(20_001)), b""), zipfile.ZIP_STORED), "more than 20000 files"),
        (_one_arc_many_times, "more than 2 million points"),
        (lambda: topology() | {"arcs": []}, "feature 1: its coordinates"),
        (lambda: kml(placemark("a", kml_polygon([(0, 0), ("x", 1), (1, 1)]))), "feature 1: its coordinates"),
        (lambda: kml(placemark("a", "<Point/>")), r"no areas \(Point: 1\)"),
        (lambda: kml("<Folder>" * 200), "nested more than 100 deep"),
        (lambda: '<!DOCTYPE kml [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + kml("&b;"), "XML entities"),
        (lambda: f'<!DOCTYPE kml [<!ENTITY a "{"x" * 1000}">]>' + kml("&a;" * 60_000), "limit of 50 MB"),
        (lambda: _cut_short("map.shp"), r"\.shp is damaged"),
        (lambda: _cut_short("map.dbf"), r"\.dbf is damaged"),
        (lambda: zipped(shapefile_parts(TWO, shape_type=shapefile.POLYLINE)), r"no areas \(POLYLINE\)"),
        (lambda: TWO_TERRITORIES + "Cut < (1,2) (3,", "line 3: this is not a name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_damaged_or_past_a_limit_is_refused(imported, make, message):
    with pytest.raises(RefusalError, match=message):
        imported(make())


@pytest.mark.parametrize(("limit", "message"), [("MOST_POINTS", "million points"), ("MOST_SECTORS", "than 1 regions")])
@pytest.mark.parametrize(
    "content", [topology(), kml(TWO_PLACEMARKS), zipped(shapefile_parts(TWO)), TWO_TERRITORIES], ids=lambda _content: ""
)
def test_every_format_counts_its_points_and_its_regions(imported, monkeypatch, content, limit, message):
    monkeypatch.setattr(regions, limit, 1)
    with pytest.raises(RefusalError, match=message):
        imported(content)


_opened = None  # while a test listens, what Python has been asked to open


def _note_opening(event, arguments):
    if _opened is not None and event in ("open", "urllib.Request", "socket.connect"):
        _opened.append(str(arguments[0]))


@pytest.fixture(scope="module")
def audit_hook():
    sys.addaudithook(_note_opening)  # it cannot be taken off again


@pytest.fixture
def opened(audit_hook, monkeypatch):
    monkeypatch.setattr(sys.modules[__name__], "_opened", [])
    return _opened


LINKING_KML = '<!DOCTYPE kml SYSTEM "OTHER" [<!ENTITY x SYSTEM "OTHER">]>' + kml(
    TWO_PLACEMARKS,
    "&x;<NetworkLink><Link><href>OTHER</href></Link></NetworkLink><styleUrl>OTHER#s</styleUrl>",
    "<GroundOverlay><Icon><href>OTHER</href></Icon></GroundOverlay>",
)
LINKING_SVG = """<?xml-stylesheet href="OTHER"?><svg><style>@import url("OTHER");</style><use href="OTHER#a"/>
<rect id="Липки" width="9" height="9" clip-path="url(OTHER#a)"/><image href="OTHER"/><include href="OTHER"/>
<path id="Вереск" d="M9 0h9v9h-9z" fill="url(OTHER#a)"/></svg>"""


@pytest.mark.parametrize(
    "make", [lambda: LINKING_KML, lambda: LINKING_SVG, lambda: topology() | {"crs": {"properties": {"href": "OTHER"}}}]
)
@pytest.mark.parametrize("as_address", [False, True])
def test_nothing_that_a_file_refers_to_is_opened(imported, tmp_path, opened, make, as_address):
    other = tmp_path / "elsewhere.kml"
    other.write_text(kml(placemark("third", kml_polygon(ring(38, 55, 0.5)))))
    content = make() if isinstance(make(), str) else json.dumps(make())
    opened.clear()
    world = imported(content.replace("OTHER", other.as_uri() if as_address else other.as_posix()))
    assert names(world) == ["Вереск", "Липки"]
    assert str(tmp_path / "source") in opened
    assert not [name for name in opened if "elsewhere" in name]


def test_a_shapefile_in_an_archive_looks_for_no_part_on_the_disk(imported, tmp_path):
    parts = shapefile_parts(TWO)
    (tmp_path / "map.dbf").write_bytes(parts["map.dbf"])
    assert names(imported(zipped({"../map.shp": parts["map.shp"]}))) == ["", ""]


def test_a_kml_that_is_only_a_link_says_so(imported):
    with pytest.raises(RefusalError, match="links are never followed"):
        imported(zipped({"doc.kml": kml("<NetworkLink><Link><href>other.kml</href></Link></NetworkLink>")}))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a", b"SQLite format 3\0" + bytes(52) + b"GPKG", r"\(GeoPackage\).*QGIS"),
        ("a", '<?xml version="1.0"?><!-- <by> --><gpx/>', r"\(GPX\).*polygons"),
        ("a", "  0\r\nSECTION\r\n  2\r\nHEADER", r"\(AutoCAD\).*QGIS"),
        ("a", b"GCPF\0\0", r"\(Wonderdraft\).*PNG"),
        ("a.ink", '{"scene": {}}', r"\(Inkarnate\).*PNG"),
        ("a", "1.99|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|", r"\(Azgaar\).*Export to JSON"),
        ("a", b"8BPS\0\1", r"\(Photoshop\).*PNG"),
        ("a", "%!PS-Adobe-3.0\n%%Creator: Adobe Illustrator", r"\(Adobe Illustrator\).*SVG"),
        ("a", b"RIFF\0\0\0\0CDR9", r"\(CorelDRAW\).*SVG"),
        ("a.CDR", zipped({"content/root.dat": b""}), r"\(CorelDRAW\).*SVG"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("\\") else "",
)
def test_a_map_that_is_not_read_is_called_a_map_with_a_way_to_convert_it(tmp_path, name, content, message):
    with pytest.raises(RefusalError, match=f"this is a map .*{message}"):
        run_import(tmp_path, content, name)


@pytest.mark.parametrize("part", ["map.shx", "map.dbf"])
def test_a_lesser_part_of_a_shapefile_points_to_the_shp(tmp_path, part):
    with pytest.raises(RefusalError, match=r"Choose its \.shp"):
        run_import(tmp_path, shapefile_parts(TWO)[part], part)
