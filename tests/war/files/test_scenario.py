"""A scenario is read however it was saved, and each mistake in it is named with its line."""

import json

import pytest

from voevoda.base.errors import RefusalError
from voevoda.maps.formats.map_file import FORMAT_VERSION, read_playable_map
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.scenario import read_scenario

GOOD = """title = "Соль"
peace = [["red", "blue"]]

[map]
land = ["A1", "A2"]
sea = ["S1"]
links = [
  "A1-A2",
  "A2-S1",
]

[factions]
red = { name = "Красная марка", colour = "#b3382c" }
blue = { name = "Blue" }

[counties]
A1 = { holder = "red", fort = 3, enterprises = { "Old Mill" = "other" } }

[units]
L4 = { faction = "red", strength = 2, at = "A1" }
X7 = { faction = "red", kind = "fleet", at = "S1" }
L5 = { faction = "red", aboard = "X7" }

[cards]
MW11 = { faction = "red", operation = "extra-action" }
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "s.toml").write_bytes(text.encode(encoding))
        return read_scenario(tmp_path / "s.toml")

    return load


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(load, encoding, line_end):
    assert load(GOOD.replace("\n", line_end), encoding) == load(GOOD)


def test_look_alikes_and_odd_spaces_are_forgiven(load):
    typed = GOOD.replace('at = "A1"', 'at\u00a0= "а1"').replace("A1-A2", "A1 – A2").replace("A1 = {", "А1 = {")
    assert load(typed) == load(GOOD)


@pytest.mark.parametrize(
    ("good", "bad", "problem"),
    [
        ("title", "titel", "line 1: titel: Unknown key “titel”. Nearest: title"),
        ('"blue"]]', '"bleu"]]', "line 2: peace[1][2]: There is no faction “bleu”. Nearest: blue"),
        ('"blue"]]', '"red"]]', "line 2: peace[1]: A treaty names two"),
        ('["S1"]', '["S1", "а1"]', "line 6: map.sea[2]: The code а1 is already in use"),
        ('"A2-S1"', '"A2-S2"', "line 9: map.links[2]: There is no sector “S2”"),
        ("#b3382c", "red", "line 13: factions.red.colour: A colour"),
        ("blue = {", '"../x" = {}\nblue = {', "line 14: factions.../x: A faction's id"),
        ("A1 = {", "S1 = {", "line 17: counties.S1: S1 is a sea sector"),
        ("fort = 3", "fort = -1", "line 17: counties.A1.fort: This must be a whole number"),
        ('"other"', '"mill"', "line 17: counties.A1.enterprises.Old Mill: “mill” is not one of"),
        ("strength = 2", "strength = 4", "line 20: units.L4.strength: This must be a whole number from 1 to 3"),
        ("strength = 2", "strength = true", "line 20: units.L4.strength"),
        ('at = "A1"', 'at = "S1"', "line 20: units.L4.at: A land unit can be at sea only aboard"),
        (', at = "A1"', "", "line 20: units.L4.at: This is missing"),
        ('at = "S1"', 'at = "A1"', "line 21: units.X7.at: A fleet cannot stand"),
        ('aboard = "X7"', 'aboard = "L4"', "line 22: units.L5.aboard: L4 is not a fleet"),
        ('at = "A1"', 'aboard = "X7"', "line 22: units.L5.aboard: X7 already carries L4"),
        ("L5 =", "L4 =", "line 22: L4 = "),
        ("extra-action", "storm", "line 25: cards.MW11.operation: “storm” is not one of"),
        ('"Blue"', "Blue", "line 14: blue = { name = Blue }: This is not valid TOML"),
    ],
)
def test_a_mistake_gets_its_file_line_and_cause(load, good, bad, problem):
    with pytest.raises(RefusalError) as caught:
        load(GOOD.replace(good, bad, 1))
    assert len(caught.value.problems) == 1
    assert f"s.toml, {problem}" in str(caught.value)


@pytest.mark.parametrize("text", ["", "map = 3", 'map = "nowhere"', "[map]", "x = " + "[" * 5000, "\0\0\1"])
def test_what_is_no_scenario_is_refused(load, text):
    with pytest.raises(RefusalError, match=r"s\.toml"):
        load(text)


def square(code, x, y, **properties):
    ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
    return {
        "type": "Feature",
        "properties": {"code": code, **properties},
        "geometry": {"type": "Polygon", "coordinates": [ring]},
    }


def test_links_follow_from_shapes_and_corners_make_none(tmp_path, load):
    features = [
        square("A1", 0, 0, province="A", capital=True),
        square("A2", 1, 0),
        square("B2", 1, 1),
        square("C1", 5, 5),
    ]
    extension = {"fords": ["B2-C1"], "barriers": ["A2-B2"]}
    (tmp_path / "m.geojson").write_text(json.dumps({"features": features, "voevoda": extension}))
    game = load('map = "m.geojson"').game
    assert game.board.links == (("A1", "A2"), ("B2", "C1"))
    assert [county.fort for county in game.state.counties.values()] == [3, 0, 0, 0]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("{", "not valid JSON"),
        ({"features": [square("A1", 0, 0)], "voevoda": {"format": FORMAT_VERSION + 1}}, "newer Voevoda"),
        (
            {"features": [square("A1", 0, 0) | {"geometry": {"type": "Polygon", "coordinates": [[1]]}}]},
            r"features\[1\].geometry",
        ),
        ({"features": [square("A1", 0, 0), square("А1", 1, 0)]}, r"features\[2\].properties.code"),
    ],
)
def test_a_bad_map_file_is_refused(tmp_path, content, problem):
    (tmp_path / "m.geojson").write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(RefusalError, match=problem):
        read_playable_map(tmp_path / "m.geojson")


def test_the_demo_world_is_named_in_both_languages():
    game = read_scenario(SCENARIO).game
    named = [*game.board.sectors.values(), *game.board.provinces.values(), *game.state.units.values()]
    assert all(thing.name.en and thing.name.ru for thing in named)
    assert len(game.board.provinces) == 7
    assert len(game.board.capitals) == 7
    assert len(game.board.sectors) - len(game.board.counties) == 15
    assert game.board.around({"A1"}, 20) == set(game.board.sectors)


def test_a_faction_named_after_a_colour_wears_it(tmp_path):
    path = tmp_path / "s.toml"
    path.write_text('map.land = ["A1"]\nfactions = { red = {}, blue = {}, ants = {} }', encoding="utf-8")
    colours = {key: faction.colour for key, faction in read_scenario(path).game.state.factions.items()}
    assert colours == {"ants": "#2f7d46", "blue": "#2660a4", "red": "#b3382c"}
