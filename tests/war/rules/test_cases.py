"""The adjudication cases, played through the command line with real files."""

import json

import pytest

from tests.war.games import CASES, WORLD, toml_of
from voevoda.cli import run


@pytest.mark.parametrize("case", CASES["case"], ids=lambda case: case["name"])
def test_case(case, tmp_path, capsys):
    scenario, orders, game = tmp_path / "scenario.toml", tmp_path / "orders.txt", str(tmp_path / "game.voevoda")
    own = {key: value for key, value in case.items() if key not in ("name", "shows", "turn")}
    scenario.write_text(toml_of(WORLD | own), encoding="utf-8")
    assert run(["new", game, "--from", str(scenario)]) == 0
    for turn in case["turn"]:
        orders.write_text(turn["orders"], encoding="utf-8")
        assert run(["orders", game, str(orders)]) == 0
        assert run(["resolve", game, "--commit"]) == 0
        capsys.readouterr()
        assert run(["show", game, "--json"]) == 0
        shown, expected = json.loads(capsys.readouterr().out), turn["expect"]
        units, counties = shown["units"], shown["counties"]
        found = {
            "units": {code: unit["at"] for code, unit in units.items()},
            "aboard": {code: unit["aboard"] for code, unit in units.items() if unit["aboard"]},
            "hidden": sorted(code for code, unit in units.items() if unit["hidden"]),
            "spent": sorted(serial for serial, card in shown["cards"].items() if card["spent"]),
            "holders": {code: counties[code]["holder"] or "" for code in expected.get("holders", {})},
            "enterprises": {code: sorted(counties[code]["enterprises"]) for code in expected.get("enterprises", {})},
        }
        wanted = {key: sorted(value) if isinstance(value, list) else value for key, value in expected.items()}
        assert {key: found[key] for key in wanted} == wanted
    assert run(["check", game]) == 0
