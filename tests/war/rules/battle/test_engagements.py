"""Who fights whom, and with what strength (B2, B3, B8, B10, X5)."""

import pytest

from tests.war.games import game_of, play, steps_of, unit_places
from tests.war.rules.abilities.common import owned, strengths, turn_of
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rulings import SetSides, WhichSides


def test_b2_the_master_is_not_asked_about_sides_that_are_plain():
    turn = play(game_of("L1 A1, G1 A1, T1 3 A1", peace=[["red", "green"]]))
    assert not any(isinstance(question, WhichSides) for question in turn.questions)


@pytest.mark.parametrize(
    ("sides", "is_followed"), [((("red", "green"), ("blue",)), True), ((("red", "green", "blue"),), False)]
)
def test_b2_the_master_names_two_sides_or_more(sides, is_followed):
    turn = play(game_of("L1 A1, G1 A1, T1 A1"), "", [SetSides(("A1",), sides, reason="seen")])
    assert bool(steps_of(turn, steps.Overruled)) is is_followed


def test_b8_a_forts_own_engine_does_it_no_harm():
    turn = play(game_of("L1 A1, L2 engine A1, T1 A1", counties={"A1": {"holder": "red", "fort": 3}}))
    assert strengths(turn)[None] == 3


def test_b10_a_unit_attacks_on_a_border():
    turn = play(game_of("L1 1 A1, T1 2 A2", "K1 red attack"), "L1: A2, #K1\nT1: A1")
    assert unit_places(turn) == {"L1": "A1"}


def test_x5_a_loss_of_strength_takes_an_attack_away_too():
    turn = turn_of("L1 1 A1, T1 1 A2", {"K1": "attack +2", "M1": "strength -2, unit"}, "L1: A2, #K1\n@blue: #M1 L1")
    assert strengths(turn)["L1"] == 1


def test_a4_a_passenger_fights_when_its_fleet_does():
    cards = {"K1": owned("[when fights] strength +1", "L1", "L2")}
    turn = turn_of("X1 fleet S1, L1 X1, D1 fleet S1, X2 fleet S3, L2 X2", cards, "")
    assert [step.box.head for step in steps_of(turn, steps.Fired)] == ["L1"]


def test_a_piece_shows_no_modifier_for_changes_that_cancel_out():
    cards = {"K1": "strength +1, unit, own", "M1": "strength -1, unit"}
    (battle,) = steps_of(turn_of("L1 A1, T1 A1", cards, "@red: #K1 L1\n@blue: #M1 L1"), steps.Battle)
    assert [piece.modifiers for piece in battle.pieces] == [(), ()]
