import json

import numpy as np
import pytest

from tests.war.games import campaign_of
from voevoda.cli import run


@pytest.fixture
def dice():
    return np.random.default_rng(21)


@pytest.fixture
def game(tmp_path):
    """The path of a small campaign."""
    path = tmp_path / "game.voevoda"
    campaign_of(path, "L1 A1, L2 B2, T1 A4, X1 fleet S1, G1 scouts B4").close()
    return path


@pytest.fixture
def scan(capsys):
    """A function that returns the cards which `voevoda scan --json` prints."""

    def scan(game, *arguments):
        capsys.readouterr()
        assert run(["scan", str(game), *map(str, arguments), "--json"]) == 0
        output = capsys.readouterr()
        scan.warnings = output.err
        return json.loads(output.out)["cards"]

    return scan
