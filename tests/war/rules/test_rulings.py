"""The master's rulings, and the questions that they answer (T5)."""

import pytest
from hypothesis import given

from tests.war.games import game_of, play, steps_of, unit_places
from tests.war.random_worlds import random_cards, random_game, seeds
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, Move, Unload
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.position import replay
from voevoda.war.rules.model.rulings import (
    AllowAction,
    ChangeAction,
    ChooseShore,
    GiveCounty,
    SetOutcome,
    SetSides,
    SetStrength,
    VoidAction,
)
from voevoda.war.rules.turn.resolve import resolve

FIRST_BOX = Box("L1", 1)
REASON = {"reason": "seen in the field"}


@pytest.mark.parametrize(
    ("orders", "ruling", "expected"),
    [
        ("L1: A2, B2", ChangeAction(FIRST_BOX, Move("A2"), Move("B1"), **REASON), {"L1": "B2", "T1": "A2"}),
        ("L1: A2", VoidAction(FIRST_BOX, Move("A2"), **REASON), {"L1": "A1", "T1": "A2"}),
        ("L1: A4, A5", AllowAction(FIRST_BOX, Move("A4"), **REASON), {"L1": "A5", "T1": "A2"}),
        ("L1: A2", SetStrength(("A2",), "L1", 5, **REASON), {"L1": "A2"}),
        ("L1: A2", SetOutcome(("A2",), "blue", "red", ("T1",), **REASON), {"L1": "A2"}),
        ("L1: A2", SetOutcome(("A2",), "red", None, (), **REASON), {"L1": "A2", "T1": "A2"}),
    ],
)
def test_the_rest_of_the_turn_follows_from_a_ruling(orders, ruling, expected):
    game = game_of("L1 1 A1, T1 2 A2")
    turn = play(game, orders, [ruling])
    assert unit_places(turn) == expected
    assert unit_places(play(game, orders)) != expected
    assert [step.ruling for step in steps_of(turn, steps.Overruled)] == [ruling]
    assert turn.unused_rulings == ()


def test_a_strength_is_changed_for_one_battle_only():
    turn = play(game_of("L1 1 A1, T1 2 A2"), "L1: A2", [SetStrength(("A2",), "L1", 5, **REASON)])
    assert turn.state.units["L1"].strength == 1


def test_a_ruling_chooses_the_shore():
    ruling = ChooseShore(Box("X1", 1), Unload(), "B1", **REASON)
    turn = play(game_of("X1 fleet S1, L1 X1"), "X1: unload", [ruling])
    assert unit_places(turn)["L1"] == "B1"
    assert turn.questions == ()


def test_a_ruling_chooses_who_captures():
    game = game_of("L1 3 A1, G1 A1", peace=[["red", "green"]])
    turn = play(game, "", [GiveCounty("A1", "green", **REASON)])
    assert turn.state.counties["A1"].holder == "green"
    assert turn.questions == ()


def test_a_ruling_chooses_the_sides():
    game = game_of("L1 2 A1, G1 2 A1, T1 1 A1, W1 3 A1", peace=[["red", "green"], ["green", "blue"]])
    assert unit_places(play(game)) == {"W1": "A1"}

    turn = play(game, "", [SetSides(("A1",), (("red", "green"), ("blue",), ("beasts",)), **REASON)])
    assert unit_places(turn) == {"L1": "A1"}
    assert turn.questions == ()


def test_a_ruling_whose_subject_is_gone_is_returned():
    rulings = [VoidAction(FIRST_BOX, Move("A2"), **REASON), SetStrength(("A2",), "L1", 5, **REASON)]
    turn = play(game_of("L1 A1, T1 A2"), "L1: B1", rulings)
    assert unit_places(turn)["L1"] == "B1"
    assert turn.unused_rulings == tuple(rulings)


@given(seeds)
def test_allowing_every_action_never_breaks_the_game(dice):
    game = random_game(dice)
    cards = random_cards(dice, game)
    rulings = [AllowAction(box, action, **REASON) for card in cards for box, action in card.boxes()]
    turn = resolve(game, cards, rulings)
    assert list(broken_invariants(turn.after)) == []
    assert replay(game, turn.steps) == turn.state
