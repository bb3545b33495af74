"""Reading and writing the rules data."""

from fractions import Fraction

import pytest
import tomli_w

from voevoda.base.errors import RefusalError
from voevoda.realm.files.rules_file import as_toml_values, read_rules, rules_text
from voevoda.realm.rules.model.rules import RULES_FILE, default_rules


def rules_from_text(tmp_path, text):
    path = tmp_path / "data.toml"
    path.write_text(text, encoding="utf-8")
    return read_rules(path)


def test_the_defaults_pass_their_own_checks():
    assert read_rules(RULES_FILE) == default_rules()


def test_a_change_leaves_the_rest_and_is_written_back(tmp_path):
    rules = rules_from_text(tmp_path, "spies.hiding = 0.1\n[terrains]\nsea.food = 2")
    assert rules.spies.hiding == Fraction(1, 10)
    assert rules.terrains["sea"].food == 2
    assert rules.spies.price == 200
    assert rules_from_text(tmp_path, rules_text(rules)) == rules


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("technologies.herbalism.after", ["agronomy"], "in a ring"),
        ("technologies.law.after", ["writting"], "Nearest: writing"),
        ("items.sabre.trade", "magic", "items.sabre: Nobody could ever make"),
        ("items.iron.cost", {"steel": 1}, "items.iron: Nobody could ever make"),
        ("items.bow.picture", "../x", "no picture"),
        ("items.bow.name", "Spear", "name of its own"),
        ("buildings.farm.sector", "fun", "is not one of"),
        ("cities.apart", 0, "above 0"),
        ("cities.apart", "3", "whole number"),
        ("cities.aprt", 3, "Nearest: apart"),
        ("cities.health_curve", [[1, 2], [0, 1]], "left to right"),
        ("cities.hunger_curve", [[0, 120], [1, 0]], "from 0 to 100"),
        ("upkeep.embezzled", 90, "0 to 50"),
        ("forces.speed", -1, "number from 0"),
        ("forces.speed", float("nan"), "number from 0"),
        ("kit.compact", [3], "list of 2"),
        ("planet.width", 100_000, "12 to 400"),
    ],
)
def test_a_problem_is_told_with_its_place(tmp_path, path, value, problem):
    root = as_toml_values(default_rules())
    *table_names, key = path.split(".")
    table = root
    for name in table_names:
        table = table[name]
    table[key] = value
    with pytest.raises(RefusalError, match=rf"data.toml, line \d+: .*{problem}"):
        rules_from_text(tmp_path, tomli_w.dumps(root))
