import pytest
from hypothesis import given

from tests.war.games import game_of, places, play, steps_of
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

FIRST = Box("L1", 1)
WHY = {"reason": "seen in the field"}


@pytest.mark.parametrize(
    ("orders", "ruling", "expected"),
    [
        ("L1: A2, B2", ChangeAction(FIRST, Move("A2"), Move("B1"), **WHY), {"L1": "B2", "T1": "A2"}),
        ("L1: A2", VoidAction(FIRST, Move("A2"), **WHY), {"L1": "A1", "T1": "A2"}),
        ("L1: A4, A5", AllowAction(FIRST, Move("A4"), **WHY), {"L1": "A5", "T1": "A2"}),
        ("L1: A2", SetStrength(("A2",), "L1", 5, **WHY), {"L1": "A2"}),
        ("L1: A2", SetOutcome(("A2",), "blue", "red", ("T1",), **WHY), {"L1": "A2"}),
        ("L1: A2", SetOutcome(("A2",), "red", None, (), **WHY), {"L1": "A2", "T1": "A2"}),
    ],
)
def test_the_rest_of_the_turn_follows_from_a_ruling(orders, ruling, expected):
    game = game_of("L1 1 A1, T1 2 A2")
    turn = play(game, orders, [ruling])
    assert places(turn) == expected != places(play(game, orders))
    assert [step.ruling for step in steps_of(turn, steps.Overruled)] == [ruling]
    assert turn.unused_rulings == ()


def test_a_strength_is_changed_for_one_battle_only():
    turn = play(game_of("L1 1 A1, T1 2 A2"), "L1: A2", [SetStrength(("A2",), "L1", 5, **WHY)])
    assert turn.state.units["L1"].strength == 1


def test_a_ruling_answers_each_question():
    landing = play(game_of("X1 fleet S1, L1 X1"), "X1: unload", [ChooseShore(Box("X1", 1), Unload(), "B1", **WHY)])
    assert (places(landing)["L1"], landing.questions) == ("B1", ())

    capture = play(game_of("L1 3 A1, G1 A1", peace=[["red", "green"]]), "", [GiveCounty("A1", "green", **WHY)])
    assert (capture.state.counties["A1"].holder, capture.questions) == ("green", ())

    game = game_of("L1 2 A1, G1 2 A1, T1 1 A1, W1 3 A1", peace=[["red", "green"], ["green", "blue"]])
    battle = play(game, "", [SetSides(("A1",), (("red", "green"), ("blue",), ("beasts",)), **WHY)])
    assert (places(play(game)), places(battle), battle.questions) == ({"W1": "A1"}, {"L1": "A1"}, ())


def test_a_ruling_whose_subject_is_gone_is_returned():
    rulings = [VoidAction(FIRST, Move("A2"), **WHY), SetStrength(("A2",), "L1", 5, **WHY)]
    turn = play(game_of("L1 A1, T1 A2"), "L1: B1", rulings)
    assert (places(turn)["L1"], turn.unused_rulings) == ("B1", tuple(rulings))


@given(seeds)
def test_allowing_every_action_never_breaks_the_game(dice):
    game = random_game(dice)
    cards = random_cards(dice, game)
    turn = resolve(game, cards, [AllowAction(box, action, **WHY) for card in cards for box, action in card.boxes()])
    assert list(broken_invariants(turn.after)) == []
    assert replay(game, turn.steps) == turn.state
