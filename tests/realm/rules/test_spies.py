"""Section 12 of the rules. Chances are counted over many spies, with fixed seeds."""

from fractions import Fraction

import pytest

from tests.realm.board import Board
from voevoda.realm.rules.commands import spies
from voevoda.realm.rules.model import formulas, steps
from voevoda.realm.rules.turn.in_progress import TurnInProgress

TRIES = 3000


def tried(board, act):
    """Do one thing under many seeds, and return the board with all the steps."""
    game = board.game
    all_steps = []
    for seed in range(TRIES):
        game.world.seed = str(seed)
        turn = TurnInProgress(game)
        act(turn)
        all_steps += turn.steps
    board.steps = all_steps
    return board


def share(happened, of=TRIES):
    return pytest.approx(len(happened) / of, abs=0.025)


def test_r12_1_a_spy_costs_only_treasury_money_and_passes_through_anything(board):
    board["1"].treasury = 215
    board.army((3, 2), "2")
    board.play("SPY C1 AS Fox; SPY C1; MOVE Fox 3E", faults=["treasury"])
    spy = board.one(steps.Raised).code
    assert board[spy].at == (5, 2)
    assert board.rules.level(board[spy].xp) == 3
    assert board["1"].treasury == 5
    assert board["C1"].people == 1000
    assert not board.view("2").world.spies
    board.play()
    assert board[spy] is None
    assert board.one(steps.Lost).cause == "quit"


def test_r12_2_scout_steal_and_sabotage():
    board = Board(spies={"success": 100})
    board.teach("wheel", state="2")
    scout, *_others = (board.spy((12, 2), mission=mission) for mission in ("scout", "steal", "sabotage"))
    board.spy((11, 2), mission="steal")
    board.play()
    assert board.one(steps.Spied, spy=scout).facts.people == 1000
    assert board["1"].known == ("crafts", "wheel")
    assert board["B2"] is None
    assert len(board.all(steps.Spied)) == 3
    assert board[scout].xp == 24


def test_r12_2_hiding_halves_the_chance_of_being_spotted(board):
    board.spy((6, 8), mission="kill")
    board.spy((7, 8), "2", mission="hide")
    assert share(tried(board, spies.hunt).all(steps.Hunted)) == 0.225


def test_r12_3_spotting(board):
    chances = [formulas.spotting_chance(board.rules, *xp) for xp in ((20, 100), (20, 20), (0, 100), (100, 0))]
    assert chances == [Fraction(n, 100) for n in (15, 45, 5, 95)]
    board.spy((6, 8), mission="kill")
    board.spy((7, 8), "2", xp=100)
    assert share(tried(board, spies.hunt).all(steps.Hunted)) == 0.15


def test_r12_4_success_and_detection(board):
    board.spy((12, 2), xp=40, mission="sabotage")
    won = tried(board, spies.intrude).all(steps.Spied, success=True)
    lost = board.all(steps.Spied, success=False)
    assert share(won) == 0.6
    assert share([step for step in won if step.detected], len(won)) == 0.2
    assert share([step for step in lost if step.detected], len(lost)) == 0.6
    assert len(board.all(steps.SpiedOn)) == len(won) + sum(step.detected for step in lost)
    assert len(board.all(steps.SpiedOn, culprit="1")) == len(board.all(steps.Spied, detected=True))


def test_r12_4_each_guard_has_a_try(board):
    board.spy((12, 2), xp=20, mission="scout")
    for _ in range(2):
        board.spy((12, 2), "2", mission="guard")
    assert share(tried(board, spies.intrude).all(steps.Spied, success=True)) == 0.55**3


def test_r12_5_a_third_state_is_blamed(board):
    board.spy((12, 2), xp=100, mission="sabotage")
    unseen = tried(board, spies.intrude).all(steps.Spied, success=True, detected=False)
    assert share(board.all(steps.SpiedOn, culprit="3"), len(unseen)) == 0.25


def test_r12_6_a_kill_and_example_13(board):
    assert formulas.kill_chance(60, 20) == Fraction(3, 4)
    board.spy((9, 2), xp=60, mission="kill")
    target = board.spy((6, 2), "2")
    board.spy((12, 2), "2")
    board.spy((5, 2), "2")
    hunts = tried(board, spies.hunt).all(steps.Hunted)
    kills = board.all(steps.Hunted, killed=True)
    assert share(hunts) == 0.55
    assert share(kills, len(hunts)) == 0.75
    assert {(step.target, step.told) for step in kills} == {(target, ("1", "2"))}
