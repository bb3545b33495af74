"""What `voevoda simulate` prints and writes."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr
from pathlib import Path

import pytest

import voevoda
from tests.released.recorder import run_command
from tests.war.games import campaign_of, scenario_of, toml_of
from tests.war.printing.common import page_texts
from voevoda.base import progress
from voevoda.base.output import progress_on_terminal

UNITS = "L1 3 A1, T1 1 A5"
BRIEFLY = ("--games", "1", "--turns", "1")
FOR_HOURS = ("--games", "100000", "--turns", "200")


@pytest.fixture
def scenario(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(toml_of(scenario_of(UNITS)), encoding="utf-8")
    return path


def test_the_findings_and_a_table_are_printed_without_qt(scenario):
    script = "import sys, voevoda.cli\ntry: voevoda.cli.main()\nfinally: print('Qt:', 'PySide6' in sys.modules)"
    command = [sys.executable, "-c", script, "--lang", "en", "simulate", scenario, *BRIEFLY]
    source = Path(voevoda.__file__).parent.parent
    output = subprocess.run(command, cwd=source, capture_output=True, encoding="utf-8", check=True).stdout
    assert "FINDINGS\nThere are too few games" in output
    assert "• Red March — leads at the end: " in output
    assert output.endswith("Qt: False\n")


def test_with_json_and_a_file_only_json_is_printed(tmp_path):
    campaign_of(tmp_path / "game.voevoda", UNITS).close()
    outcome = run_command("simulate", tmp_path / "game.voevoda", *BRIEFLY, "--json", "--out", tmp_path / "trial.pdf")
    assert json.loads(outcome.output)["games"] == 1
    assert outcome.errors == ""
    assert "Trial games" in page_texts((tmp_path / "trial.pdf").read_bytes())[0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("trial.txt", "ends in .pdf or .html"), ("missing/trial.pdf", "no such file"), ("folder.pdf", "it is a folder")],
)
def test_a_bad_file_is_refused_before_the_games(scenario, tmp_path, name, cause):
    (tmp_path / "folder.pdf").mkdir()
    outcome = run_command("simulate", scenario, *FOR_HOURS, "--out", tmp_path / name)
    assert outcome.status == 1
    assert cause in outcome.errors


def test_the_source_is_never_overwritten(scenario):
    source = scenario.rename(scenario.with_suffix(".html"))
    outcome = run_command("simulate", source, *FOR_HOURS, "--out", source)
    assert "it is the game that is being tried" in outcome.errors


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_is_shown_the_progress_and_then_wiped():
    with redirect_stderr(Terminal()) as terminal, progress_on_terminal("Work"):
        for share in (0.5, 0.501, 0.75):
            progress.report(share)
    assert terminal.getvalue().split("\r") == ["", "Work: 50%", "Work: 75%", " " * 9, ""]
