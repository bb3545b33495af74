"""A map's file means the same after another program, or a person, has saved it in their own way."""

import json
import unicodedata

import pytest

from tests.maps.formats.test_import import collection, ring
from tests.maps.small_maps import squares
from voevoda.base.language import Name
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.map_file import map_file_bytes, read_editable_map
from voevoda.maps.model.text_board import read_diagram

MAP = squares("A1 A2 S1")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map.geojson"


def test_keys_that_a_gis_saves_in_capitals_are_read(path):
    document = json.loads(map_file_bytes(MAP, path))
    for feature in document["features"]:
        feature["properties"] = {key.upper(): value for key, value in feature["properties"].items()}
    path.write_text(json.dumps(document))
    assert read_editable_map(path).board == MAP.board


@pytest.mark.parametrize("written", ["a", "А", "Land A"])  # the second is Cyrillic
def test_a_province_written_in_another_way_is_no_new_province(path, written):
    document = json.loads(map_file_bytes(MAP, path))
    document["features"][1]["properties"]["province"] = written
    path.write_text(json.dumps(document))
    assert read_editable_map(path).board == MAP.board


def imported_with(path, *properties, **choices):
    """Import a row of squares that have these properties. JSON's escapes spell all but ASCII."""
    document = collection(**{f"n{index}": [[ring(100 * index, 0, 100)]] for index in range(len(properties))})
    for feature, more in zip(document["features"], properties, strict=True):
        feature["properties"] |= more
    path.write_text(json.dumps(document))
    return MapImporter(path).run(ImportChoices(**choices)).editable_map


def test_an_imported_province_is_one_however_its_name_is_spaced_cased_or_accented(path):
    spellings = ["Новый край", unicodedata.normalize("NFD", "Новый край"), "Новый\u00a0Край "]
    world = imported_with(path, *({"land": spelling} for spelling in spellings), province_field="land")
    assert [province.name for province in world.provinces.values()] == [Name("Новый край")]


@pytest.mark.parametrize("water", [{"terrain": "sea "}, {"Местность": "море"}, {"тип": "Озеро"}])
def test_imported_water_is_known_in_russian_or_with_a_stray_space(path, water):
    assert list(imported_with(path, {}, water).board.sectors) == ["N1", "S1"]


def test_a_drawn_board_may_have_a_word_processors_line_ends():
    assert read_diagram(".~\u2028~.", ".~") == read_diagram(".~\n~.", ".~")
