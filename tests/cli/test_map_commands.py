import json
import shutil
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.maps.formats.test_import import collection, ring
from tests.maps.formats.test_tracing import PICTURES
from voevoda.cli import run


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def voevoda(tmp_path, monkeypatch, capsys, qapp):
    """A function that runs a command beside a.json, which has five squares in a row, the last a little apart."""
    monkeypatch.chdir(tmp_path)
    wests = {"a": 0, "b": 100, "c": 200, "d": 300, "e": 408}
    document = collection(**{name: [[ring(west, 0, 100)]] for name, west in wests.items()})
    for feature, name in zip(document["features"], ("Twin", "Twin", 'A, "b" <i>', "=1+1", ""), strict=True):
        feature["properties"]["name"] = name
    (tmp_path / "a.json").write_text(json.dumps(document))

    def run_command(words):
        status = run(words.split())
        return Result(status, *capsys.readouterr())

    return run_command


def test_links_by_code_and_by_name(voevoda):
    assert voevoda("map import a.json m.geojson --name-field name --tolerance 10").status == 0
    assert voevoda("map links m.geojson").out == "a,b\nN1,N2\nN2,N3\nN3,N4\nN4,N5\n"
    assert voevoda("map links m.geojson --names").out.splitlines()[1:] == [
        "N1,N2",
        'N2,"A, ""b"" <i>"',
        '"A, ""b"" <i>",\'=1+1',
        "'=1+1,N5",
    ]


def test_an_import_loses_no_file(voevoda, tmp_path):
    voevoda("map import a.json m.geojson")
    first = (tmp_path / "m.geojson").read_bytes()
    source = (tmp_path / "a.json").read_bytes()
    assert "m.geojson.1.bak" in voevoda("map import a.json m.geojson --tolerance 10,5%").err
    assert (tmp_path / "m.geojson.1.bak").read_bytes() == first
    assert voevoda("map import a.json a.json").status == 1
    assert (tmp_path / "a.json").read_bytes() == source


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("map import a.json m.geojson --tolerance wide", 2, "Expected: a number"),
        ("map import a.json m.geojson --tolerance nan", 1, "from 0 to 50"),
        ("map import a.json m.geojson --layer x", 1, "only an SVG drawing has layers"),
        ("map import none.svg m.geojson --lang ru", 1, "none.svg: не"),
        ("map links a.json", 1, "voevoda map import"),
        ("map generate m.geojson --provinces 9 --counties 3", 1, "no more than there are counties"),
        ("map export amber-sea m.geojson", 1, "ends in .svg or .png"),
        ("map inport", 2, "Nearest: import"),
    ],
)
def test_refusals(voevoda, tmp_path, words, status, message):
    result = voevoda(words)
    assert result.status == status
    assert result.out == ""
    assert message in result.err
    assert not (tmp_path / "m.geojson").exists()


def test_an_imported_map_plays_a_turn(voevoda, tmp_path):
    voevoda("map import a.json m.geojson")
    assert "No way leads to N5" in voevoda("map check m.geojson").err
    scenario = 'map = "m.geojson"\nfactions.red = {}\nunits.L1 = { faction = "red", at = "N1" }'
    (tmp_path / "s.toml").write_text(scenario)
    (tmp_path / "o.txt").write_text("L1: N2, N3")
    for words in ("new g.voevoda --from s.toml", "orders g.voevoda o.txt", "resolve g.voevoda --commit"):
        assert voevoda(words).status == 0
    assert json.loads(voevoda("show g.voevoda --json").out)["units"]["L1"]["at"] == "N3"


def test_a_map_is_exported_with_its_names_as_text(voevoda, tmp_path):
    voevoda("map import a.json m.geojson --name-field name")
    (tmp_path / "m.png").write_bytes(b"mine")
    assert voevoda("map export m.geojson m.svg").status == 0
    assert voevoda("map export m.geojson m.png").status == 0
    assert (tmp_path / "m.png.1.bak").read_bytes() == b"mine"
    elements = ElementTree.parse(tmp_path / "m.svg").findall(".//{*}text")
    texts = {"".join(element.itertext()).strip() for element in elements}
    assert {"N1", "N5", 'A, "b" <i>'} <= texts
    with Image.open(tmp_path / "m.png") as picture:
        assert picture.width > 3 * picture.height
        assert picture.getpixel((picture.width // 20, picture.height // 4))[:3] == (0xF1, 0xEA, 0xD8)


@pytest.mark.parametrize(
    "saved",
    [
        'x,y,name,kind\n200,195,Липки,land\n520,345,"Ухабы, Щучье",land\n30,30,Море,sea\n'.encode(),
        "200,5;195;Липки;land\r\n520;345;Ухабы, Щучье;\r\n\r\n30;30;Море;SEA\r\n".encode("cp1251"),
        "Name\tKind\tX\tY\nЛипки\tland\t200\t195\nУхабы, Щучье\tland\t520\t345\nМоре\tsea\t30\t30".encode("utf-16"),
    ],
)
def test_pins_make_a_sector_each_however_their_file_was_saved(voevoda, tmp_path, saved):
    shutil.copy(PICTURES / "river.png", tmp_path)
    (tmp_path / "pins.csv").write_bytes(saved)
    assert voevoda("map import river.png m.geojson --pins pins.csv").status == 0
    links = voevoda("map links m.geojson --names").out.splitlines()[1:]
    assert links == ['Липки,"Ухабы, Щучье"', "Липки,Море", '"Ухабы, Щучье",Море']


def test_each_bad_pin_is_refused_by_its_line(voevoda, tmp_path):
    (tmp_path / "pins.csv").write_text("1,2,A,land\nwide,2,B,land\n3,4,C,lake\n")
    result = voevoda("map import a.json m.geojson --pins pins.csv")
    assert result.status == 1
    assert "line 2: “wide” is not a number of pixels" in result.err
    assert "line 3: The kind is “lake”" in result.err


def test_a_doubtful_picture_is_imported_with_a_warning(voevoda, tmp_path):
    shutil.copy(PICTURES / "coast-only.jpg", tmp_path)
    result = voevoda("map import coast-only.jpg m.geojson")
    assert result.status == 0
    assert "warning: This import has probably gone wrong" in result.err


def test_an_export_takes_a_title_a_legend_and_a_size(voevoda, tmp_path):
    assert voevoda("map export three-crowns m.svg --title Crowns --legend --province-names --size 900x700").status == 0
    drawing = ElementTree.parse(tmp_path / "m.svg").getroot()
    assert (drawing.get("width"), drawing.get("height")) == ("900", "700")
    assert {"Crowns", "capital"} <= {text.strip() for text in drawing.itertext()}
