import re
from pathlib import Path

import pytest

from voevoda.exchange.scenario import read_scenario

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize(
    "example", re.findall(r"```toml\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"), re.S)
)
def test_every_example_scenario_loads(example, tmp_path):
    (tmp_path / "example.toml").write_text(example, encoding="utf-8")
    assert read_scenario(tmp_path / "example.toml").game.board.counties


def test_every_link_leads_somewhere():
    links = [(page, target) for page in PAGES for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, target) for page, target in links if not (page.parent / target).exists()] == []
