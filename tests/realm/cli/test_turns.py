"""Playing turns, taking them back, and ending a game."""

from pathlib import Path

from tests.realm.cli.command_line import HEADER


def test_undo_keeps_the_letters(game, cli):
    cli.run("state", game, 2, "--steward")
    Path("1.txt").write_text(f"{HEADER}\nCOUNTRY Mine\nEND")
    cli.run("orders", game, "1.txt")
    turn = cli.run("resolve", game, "--commit")
    assert "The steward gives" in turn
    cli.run("undo", game)
    assert cli.run("resolve", game, "--commit") == turn
    assert "is sound: 1 turn" in cli.run("check", game)


def test_a_command_for_war_is_refused(game, cli):
    assert "only for War" in cli.run("sheet", game, "x.csv", exit_code=1)


def test_the_same_seed_gives_the_same_turn(tmp_path, cli):
    turns = []
    for path in (tmp_path / "a.voevoda", tmp_path / "b.voevoda"):
        cli.run("new", path, "--rules", "realm", "--states", 2, "--seed", 5, "--title", "T", "--stewards")
        turns.append(cli.run("resolve", path, "--json"))
    assert turns[0] == turns[1]


def test_a_won_game_takes_no_more_turns(game, cli):
    Path("short.toml").write_text("victory.last_turn = 1")
    cli.run("data", game, "--set", "short.toml")
    assert "The game is over" in cli.run("resolve", game, "--commit")
    assert "has won" in cli.run("resolve", game, "--commit", exit_code=1)
    assert "last_turn = 1\n" in cli.run("data", game)
