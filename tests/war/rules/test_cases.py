"""The adjudication cases, played through the command line with real files."""

import json

import pytest

from tests.war.games import CASES, OWN_GAME_CASES, toml_of
from voevoda.cli import run


def with_their_worlds(*files):
    """Return each case of these files, with all that its file says for every case."""
    cases = []
    for file in files:
        world = {key: value for key, value in file.items() if key != "case"}
        cases += [world | case for case in file["case"]]
    return cases


@pytest.mark.parametrize("case", with_their_worlds(CASES, OWN_GAME_CASES), ids=lambda case: case["name"])
def test_case(case, tmp_path, capsys):
    scenario = tmp_path / "scenario.toml"
    orders = tmp_path / "orders.txt"
    campaign = str(tmp_path / "game.voevoda")
    opening = {key: value for key, value in case.items() if key not in ("name", "shows", "turn")}
    scenario.write_text(toml_of(opening), encoding="utf-8")
    assert run(["new", campaign, "--from", str(scenario)]) == 0

    for turn in case["turn"]:
        orders.write_text(turn["orders"], encoding="utf-8")
        assert run(["orders", campaign, str(orders)]) == 0
        assert run(["resolve", campaign, "--commit"]) == 0
        capsys.readouterr()
        assert run(["show", campaign, "--json"]) == 0
        shown = json.loads(capsys.readouterr().out)
        check_position(shown, turn["expect"])

    assert run(["check", campaign]) == 0


def check_position(shown, expected):
    """Compare the output of `show --json` with the facts that a case expects. It need not list every kind of fact."""
    units = shown["units"]
    counties = shown["counties"]
    actual = {
        "units": {code: unit["at"] for code, unit in units.items()},
        "aboard": {code: unit["aboard"] for code, unit in units.items() if unit["aboard"]},
        "hidden": sorted(code for code, unit in units.items() if unit["hidden"]),
        "spent": sorted(serial for serial, card in shown["cards"].items() if card["spent"]),
        "holders": {code: counties[code]["holder"] or "" for code in expected.get("holders", {})},
        "enterprises": {code: sorted(counties[code]["enterprises"]) for code in expected.get("enterprises", {})},
        "goods": {who: goods_of(shown, who, resources) for who, resources in expected.get("goods", {}).items()},
    }
    for key, value in expected.items():
        expected_value = sorted(value) if isinstance(value, list) else value
        assert actual[key] == expected_value, key


def goods_of(shown, who, resources):
    """Return how much of these resources a faction or a person has."""
    purse = shown["factions"].get(who) or shown["people"][who]
    return {key: purse["treasury"] if key == "coins" else purse["stock"][key] for key in resources}
