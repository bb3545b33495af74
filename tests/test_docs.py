"""The documentation agrees with the program: its examples run and its links lead somewhere."""

import doctest
import json
import re
from pathlib import Path

import pytest

from tests.benchmarks.names import NAMES
from tests.pictures.scenes import SCENES
from voevoda import api
from voevoda.cli import run
from voevoda.documents import manual
from voevoda.documents.manual import anchor_of
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.scenario import read_scenario

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE_SCENARIOS = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"), re.S)


@pytest.mark.parametrize("example", EXAMPLE_SCENARIOS)
def test_every_example_scenario_loads(example, tmp_path):
    (tmp_path / "example.toml").write_text(example, encoding="utf-8")
    assert read_scenario(tmp_path / "example.toml").game.board.counties


def headings(page):
    """Return the level and text of each heading of a page."""
    without_code = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    return re.findall(r"^(#+) (.*)", without_code, re.MULTILINE)


def links_in(page):
    """Return the file and anchor of each link of a page. Either may be empty."""
    return re.findall(r"\]\(([^)#]*)#?([^)]*)", page.read_text("utf-8"))


def test_every_link_leads_somewhere():
    links = [(page, file, anchor) for page in PAGES for file, anchor in links_in(page)]
    assert links
    for page, file, anchor in links:
        target = page.parent / (file or page.name)
        assert target.exists(), page
        if anchor:
            assert anchor in [anchor_of(text) for _level, text in headings(target)], (page, anchor)


@pytest.mark.parametrize("folder", ["docs/pictures", "docs/ru/pictures"])
def test_every_picture_is_shown_and_can_be_taken_again(folder):
    shown = {Path(file).stem for page in PAGES for file, _anchor in links_in(page) if file.endswith(".png")}
    assert {path.stem for path in (ROOT / folder).iterdir()} == SCENES.keys() == shown


@pytest.mark.parametrize("name", manual.PAGES)
def test_the_russian_manual_has_every_section(name):
    english = headings(ROOT / "docs" / f"{name}.md")
    russian = headings(ROOT / "docs/ru" / f"{name}.md")
    assert [level for level, _text in english] == [level for level, _text in russian]


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(
        str(ROOT / "docs/python.md"), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert failed == 0
    assert tried > 5


def test_the_public_names_are_those_documented():
    documented = re.findall(r"^\| `(?:Campaign)?\.(\w+)", (ROOT / "docs/python.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(documented) == [name for name in dir(api.Campaign) if name[0] != "_"]
    assert api.__all__ == ["Campaign", "RefusalError"]


def test_the_api_gives_what_the_commands_print_and_sees_their_changes(tmp_path, capsys):
    path = str(tmp_path / "game.voevoda")
    with api.Campaign.create(path, SCENARIO) as campaign:
        assert campaign.enter("L1: A6, погром") == 1
        with pytest.raises(api.RefusalError):
            campaign.enter("L1: A2\nL2: Q9")
        turn = campaign.resolve()
        run(["resolve", path, "--json", "--commit"])
        assert json.loads(capsys.readouterr().out) == turn | {"committed": True}
        run(["show", path, "--json"])
        assert json.loads(capsys.readouterr().out) == campaign.show()
        assert campaign.show()["units"]["L1"]["at"] == "A6"


def test_one_command_runs_every_benchmark():
    files = (ROOT / "tests/benchmarks").glob("*.py")
    assert sorted(NAMES) == sorted(file.stem for file in files if "\ndef measure(" in file.read_text("utf-8"))
