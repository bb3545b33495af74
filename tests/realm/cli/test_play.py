"""`voevoda play --check`, and the client's letter as the master takes it."""

import subprocess
import sys

import pytest

from tests.realm.cli.command_line import HEADER
from tests.test_structure import SOURCE
from voevoda.realm.client.kept_games import kept_games
from voevoda.realm.client.letter import orders_mail
from voevoda.realm.client.library import take_archives


@pytest.fixture
def first_zip(cli, game):
    cli.run("report", game, "--out", "out", "--format", "zip")
    return game.parent / "out" / "1.zip"


def test_the_master_takes_the_clients_draft_of_mail(cli, game, first_zip):
    library, _turn = take_archives([first_zip])
    (game.parent / "draft.eml").write_bytes(orders_mail(library.latest().view, "СТРАНА Заречье"))
    cli.run("orders", game, "draft.eml")
    cli.run("resolve", game, "--commit")
    assert "Заречье" in cli.run("state", game)


@pytest.mark.parametrize(("body", "exit_code"), [("TAX ALL 5", 0), ("TAX ALL 500\nBUILD ALL Castle 5", 1)])
def test_the_check_prints_what_the_masters_does(cli, game, first_zip, body, exit_code):
    (game.parent / "letter.txt").write_text(f"{HEADER}\n{body}\nEND")
    players = cli.run("play", first_zip, "--check", "letter.txt", exit_code=exit_code).splitlines()
    masters = cli.run("orders", game, "letter.txt", "--check").splitlines()
    assert "for turn 1" in players[0]
    assert set(players) <= set(masters)
    assert kept_games() == []


@pytest.mark.parametrize("header", ["REALM north 1 wrong001 1", "REALM north 1 parol001 2", 'REALM north 2 "" 1'])
def test_the_check_refuses_a_wrong_first_line(cli, game, first_zip, header):
    (game.parent / "letter.txt").write_text(f"{header}\nEND")
    assert "letter.txt, line 1" in cli.run("play", first_zip, "--check", "letter.txt", exit_code=1)


def test_the_check_passes_a_letter_that_only_asks_for_a_report(cli, game, first_zip):
    (game.parent / "letter.txt").write_text(f"{HEADER}\nRESEND 0\nEND")
    assert "line" not in cli.run("play", first_zip, "--check", "letter.txt")


def test_the_check_loads_no_qt(game, first_zip):
    (game.parent / "letter.txt").write_text(f"{HEADER}\nEND")
    words = ["play", str(first_zip), "--check", str(game.parent / "letter.txt")]
    script = f"import sys; from voevoda.cli import run; print(run({words}), 'PySide6' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", script], cwd=SOURCE, capture_output=True, text=True, check=True)
    assert result.stdout.split()[-2:] == ["0", "False"]
