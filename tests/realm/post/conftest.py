import shutil

import pytest

from tests.realm.cli.command_line import CommandLine
from voevoda.api import Campaign

SCENARIO = """
rules = "realm"
game = "vale"
seed = "abc"
size = [30, 24]
states = [
    { email = "one@example.org", name = "Upland", password = "aaaaaaa1" },
    { email = "two@example.org", name = "Lowland", password = "bbbbbbb2", language = "ru" },
]
"""


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)


@pytest.fixture(scope="session")
def _new_vale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vale")
    (folder / "vale.toml").write_text(SCENARIO)
    Campaign.create(folder / "vale.voevoda", folder / "vale.toml").close()
    return folder / "vale.voevoda"


@pytest.fixture
def vale(_new_vale, tmp_path, monkeypatch):
    """A new game of two states with no mailbox, in the current folder."""
    monkeypatch.chdir(tmp_path)
    return shutil.copy(_new_vale, tmp_path / "vale.voevoda")


@pytest.fixture
def game(vale, post):
    """That game, with the test's mailbox."""
    post.give_to(vale)
    return vale
