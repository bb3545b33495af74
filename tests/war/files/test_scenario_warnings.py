"""A scenario's twins, and its keys that do nothing, are warned of with their lines."""

import pytest

from tests.war.games import SAMPLE_SCENARIO
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.scenario import read_scenario

MAP = 'map.land = ["A1", "A2"]\n'
RED = "factions.red = {}\n"


def unit(code, more):
    return f'units.{code} = {{ faction = "red", at = "A1", {more} }}\n'


def read(tmp_path, text):
    warnings = []
    (tmp_path / "s.toml").write_text(MAP + text, encoding="utf-8")
    return read_scenario(tmp_path / "s.toml", warnings.append).game, warnings


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('factions.b.name = "Орда"\nfactions.a.name = "ОРДА"', "line 3: factions.a: warning: “ОРДА” names b too"),
        ('factions.a = {}\nfactions.b.name = "A"', "line 3: factions.b: warning: “A” names a too"),
        (RED + 'factions.b.colour = "#B3382E"', "line 3: factions.b: warning: red has the same colour"),
        ('factions.a.emblem = "key"\nfactions.b.emblem = "key"', "line 3: factions.b: warning: a has the same emblem"),
        (RED + unit("L1", 'name = "Guard"') + unit("L2", 'name = "guard"'), "line 4: units.L2: warning: “guard”"),
        (RED + unit("L1", 'name = "L2"') + unit("L2", "hidden = false"), "line 3: units.L1: warning: “L2” names L2"),
        ('map.names = { A1 = "Fen", A2 = "Fen" }', "line 2: map.names.A2: warning: “Fen” names A1 too"),
        ('operations.breach.name = "sabotage"', "line 2: operations.breach: warning: “sabotage” names sabotage"),
        ('abilities.x = { name = "Сила атаки +2", text = "attack +2, self" }', "line 2: abilities.x: warning"),
        ('factions = { a = {}, b = {} }\npeace = [["a", "b"]]\nalliances = [["b", "a"]]', "line 3: peace: warning"),
        (RED + unit("L1", 'route = ["A2"]'), "line 3: units.L1.route: warning: A route does nothing"),
        ("technologies.reconaissance = 3", "Is reconnaissance meant?"),
    ],
)
def test_a_twin_is_warned_of_with_its_line(tmp_path, text, warning):
    _game, warnings = read(tmp_path, text)
    assert len(warnings) == 1
    assert warning in warnings[0]


def test_a_colour_or_an_emblem_in_capitals_is_not_handed_out_again(tmp_path):
    game, _warnings = read(tmp_path, 'factions.a = {}\nfactions.b = { colour = "#B3382C", emblem = "Tower" }')
    assert game.state.factions["a"].colour != "#b3382c"
    assert game.state.factions["a"].emblem != "tower"


@pytest.mark.parametrize("scenario", [SCENARIO, SAMPLE_SCENARIO], ids=["demo", "abilities"])
def test_the_bundled_scenarios_have_no_twins(scenario):
    warnings = []
    read_scenario(scenario, warnings.append)
    assert warnings == []
