import pytest

from tests.realm.cli.command_line import SCENARIO, CommandLine


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)


@pytest.fixture
def game(tmp_path, monkeypatch, cli):
    """A new campaign of two states, in the current folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "north.toml").write_text(SCENARIO)
    cli.run("new", "north.voevoda", "--from", "north.toml")
    return tmp_path / "north.voevoda"
