"""The commands that play a campaign: their output, exit codes and effect on the file."""

import json
import os
import subprocess
import sys
import zipfile
from typing import NamedTuple

import pytest

from tests.war.games import scenario_of, toml_of
from voevoda.base.paths import bundled_path
from voevoda.cli import run
from voevoda.cli.commands import command_line
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.rules.model.deeds import Retire


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def voevoda(tmp_path, monkeypatch, capsys, qapp):
    """A function that runs a command beside a new campaign, g.voevoda. Any orders are first written to o.txt."""
    monkeypatch.chdir(tmp_path)
    scenario = scenario_of("L1 3 A1, L2 A1, L3 A1, T1 2 A2, T2 A2", counties={"A2": {"holder": "blue", "fort": 3}})
    (tmp_path / "s.toml").write_text(toml_of(scenario), encoding="utf-8")

    def voevoda(words, orders=None):
        if orders is not None:
            (tmp_path / "o.txt").write_text(orders, encoding="utf-8")
        code = run(words.split())
        return Result(code, *capsys.readouterr())

    assert voevoda("new g.voevoda --from s.toml").code == 0
    return voevoda


def test_the_storm_in_the_rules_is_told_clash_by_clash(voevoda):
    voevoda("orders g.voevoda o.txt", "L1: A2\nL2: A2\nL3: A2")
    out = voevoda("resolve g.voevoda").out
    assert "Clash 1: the fort (3) against L1 (3). The fort is taken. Destroyed: L1." in out
    assert "Clash 2: T1 (2) against L2 (1), L3 (1). Destroyed: T1, L2, L3." in out
    assert "Winner: Blue Coast. Left standing: T2." in out


def test_show_gives_a_ledger_that_adds_up(voevoda):
    voevoda("demo d")
    red = json.loads(voevoda("show d/demo.voevoda --json").out)["factions"]["red"]
    assert [(line["kind"], line["amount"]) for line in red["ledger"]] == [("brought-forward", 12), ("income", 10)]
    assert red["treasury"] == 22
    assert red["barracks"] == {"used": 4, "places": 5}


def test_an_exported_scenario_shows_the_same(voevoda):
    assert voevoda("export g.voevoda again.toml").code == 0
    assert voevoda("new again.voevoda --from again.toml").code == 0
    assert voevoda("show again.voevoda --json") == voevoda("show g.voevoda --json")


def test_nothing_changes_without_commit(voevoda, tmp_path):
    before = (tmp_path / "g.voevoda").read_bytes()
    for words in ("resolve g.voevoda", "show g.voevoda", "check g.voevoda", "report g.voevoda --out r --format txt"):
        assert voevoda(words).code == 0
    assert (tmp_path / "g.voevoda").read_bytes() == before


def test_all_bad_lines_are_listed_and_none_is_stored(voevoda):
    code, out, err = voevoda("orders g.voevoda o.txt", "L1: B1\nL9: A2\n\nL2: A9")
    assert code == 1
    assert out == ""
    assert "o.txt, line 2, column 1: There is no unit “L9”" in err
    assert "o.txt, line 4, column 5" in err
    assert "L1" in json.loads(voevoda("resolve g.voevoda --json").out)["without_cards"]
    skipping = voevoda("orders g.voevoda o.txt --skip-bad")
    assert skipping.code == 0
    assert skipping.out == "1 card stored for turn 1.\n"


def test_a_card_that_breaks_a_rule_is_stored_with_a_warning(voevoda):
    code, _, err = voevoda("orders g.voevoda o.txt", "L2 — B1\nД1: A5\nL3: --, A2")
    assert code == 0
    assert "line 2: warning: L1: “A5” is void: that sector is not adjacent to A1. [rule P1]" in err
    assert "line 3: warning: Two dashes begin a comment" in err
    assert "line 1: warning: The dash after the unit is read as a wait" in err
    assert "“Д1” is in the other keyboard layout, and is read as L1" in err


def test_undo_keeps_the_cards_and_show_reaches_back(voevoda):
    def turn_and_sector(words=""):
        shown = json.loads(voevoda(f"show g.voevoda --json {words}").out)
        return shown["turn"], shown["units"]["L1"]["at"]

    assert voevoda("undo g.voevoda").code == 1
    voevoda("orders g.voevoda o.txt", "L1: B1")
    voevoda("resolve g.voevoda --commit")
    assert turn_and_sector() == (2, "B1")
    assert turn_and_sector("--turn 1") == (1, "A1")
    voevoda("undo g.voevoda")
    assert turn_and_sector() == (1, "A1")
    voevoda("redo g.voevoda")
    assert turn_and_sector() == (2, "B1")
    voevoda("undo g.voevoda")
    voevoda("resolve g.voevoda --commit")
    assert turn_and_sector() == (2, "B1")


def test_every_step_has_a_rule_id(voevoda):
    voevoda("orders g.voevoda o.txt", "L1: A2")
    steps = json.loads(voevoda("resolve g.voevoda --json").out)["steps"]
    assert {(step["step"], step["rule"]) for step in steps} >= {("Moved", "war.P1"), ("Battle", "war.B4")}


def test_reports_come_in_every_format(voevoda, tmp_path):
    assert voevoda("report g.voevoda --out отчёты/1 --format zip").code == 0
    with zipfile.ZipFile(tmp_path / "отчёты/1/red.zip") as archive:
        assert archive.namelist() == ["red.pdf", "red.html", "red.txt", "red.cards.pdf"]
        assert "Opening position" in archive.read("red.txt").decode()


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("show none.voevoda", 1, "no such file"),
        ("none.voevoda", 1, "no such file"),
        ("show s.toml", 1, "not a Voevoda campaign"),
        ("show g.voevoda --turn 2", 1, "There is no turn 2"),
        ("report g.voevoda --out r --turn 1", 1, "has not been played"),
        ("report g.voevoda --out s.toml", 1, "cannot be written"),
        ("new g.voevoda --from s.toml", 1, "never overwritten"),
        ("new no/g.voevoda --from s.toml", 1, "cannot be written"),
        ("orders g.voevoda none.txt", 1, "no such file"),
        ("orders g.voevoda g.voevoda", 1, "g.voevoda"),
        ("new h.voevoda", 2, "--from is missing"),
        ("shwo g.voevoda", 2, "Nearest: show"),
        ("show g.voevoda --jsn", 2, "Nearest: --json"),
        ("show g.voevoda more", 2, "Too many words"),
        ("show g.voevoda --turn x", 2, "a whole number"),
        ("--lang de show g.voevoda", 2, "ru, en"),
        ("--lang ru show g.voevoda --turn", 2, "нет значения"),
        ("show none.voevoda --lang=ru", 1, "нет такого файла"),
    ],
)
def test_errors_have_their_exit_codes(voevoda, words, code, message):
    exit_code, out, err = voevoda(words)
    assert exit_code == code
    assert out == ""
    assert message in err


def test_every_command_is_documented():
    formats = bundled_path("docs", "formats.md").read_text(encoding="utf-8")
    commands = command_line().commands
    names = [*commands, *(f"map {name}" for name in commands["map"].commands)]
    assert [name for name in names if f"`voevoda {name} " not in formats] == []


def run_python(*words, **variables):
    """Run Python in a process of its own, with no display and with these environment variables."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "LANGUAGE", "LC_ALL", "LC_MESSAGES")
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    environment = kept | {"PYTHONPATH": os.pathsep.join(sys.path)} | variables
    return subprocess.run([sys.executable, *map(str, words)], env=environment, capture_output=True, encoding="utf-8")


def test_the_demo_needs_no_display_and_follows_the_locale(tmp_path):
    done = run_python("-m", "voevoda", "demo", tmp_path / "d", LANG="ru_RU.UTF-8", PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert done.stderr == ""
    assert "Отчёты лежат в папке" in done.stdout
    assert sorted(file.name for file in (tmp_path / "d").glob("red.*")) == ["red.html", "red.pdf", "red.txt"]


def test_show_loads_no_qt(demo):
    imports = run_python("-X", "importtime", "-m", "voevoda", "show", demo.path).stderr
    assert "sqlite3" in imports
    assert "PySide6" not in imports


def test_realms_data_is_written_to_a_new_file(voevoda, tmp_path):
    assert voevoda("data --out mine.toml").code == 0
    assert (tmp_path / "mine.toml").read_text(encoding="utf-8") == voevoda("data").out
    assert "never overwritten" in voevoda("data --out mine.toml").err
    assert voevoda("data g.voevoda --set mine.toml --out other.toml").code == 2


def test_show_marks_a_retired_faction(voevoda, tmp_path):
    with Campaign(tmp_path / "g.voevoda") as campaign:
        campaign.do_deeds(Retire("blue"))
    assert "(@blue)\n  It is out of the game." in voevoda("show g.voevoda").out
