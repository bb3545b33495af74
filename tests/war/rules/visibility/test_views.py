"""What each reader sees of the map (I1, I2, I5)."""

import pytest

from tests.war.games import game_of, play
from voevoda.war.rules.visibility.fog import sectors_in_sight
from voevoda.war.rules.visibility.public_game import make_public_game
from voevoda.war.rules.visibility.routes import routes_of
from voevoda.war.rules.visibility.secrecy import faction_view, make_bulletin, make_dossier, master_view
from voevoda.war.rules.visibility.view import Token

FOG = {"fog": "sight"}


def arrows(turn):
    return [(route.unit, route.origin, route.to, route.style) for route in routes_of(turn.before, turn.steps)]


def test_i1_everyone_sees_the_units_in_the_open_and_scouts_and_bluffs_as_armies():
    game = game_of("T1 scouts A1, T2 bluff A2, T3 engine A3, T4 hidden A4, D1 fleet S1, T5 D1")
    kinds = {code: token.kind for code, token in faction_view(game, None).tokens.items()}
    assert kinds == {"T1": "army", "T2": "army", "T3": "engine", "D1": "fleet"}


def test_i2_a_faction_knows_only_its_own_strengths_and_hidden_units():
    tokens = faction_view(game_of("L1 2 hidden A1, T1 3 A5, T2 hidden A4"), "red").tokens
    assert {code: token.strength for code, token in tokens.items()} == {"L1": 2, "T1": None}


def test_i2_a_fleets_faction_knows_whom_it_carries_but_not_an_allys_strength():
    game = game_of("X1 fleet S1, G1 3 X1", alliances=[["red", "green"]])
    assert faction_view(game, "red").tokens["G1"] == Token("G1", "green", "army", "S1", aboard="X1")
    assert "G1" not in faction_view(game, "blue").tokens


def test_i5_a_faction_sees_in_and_next_to_its_counties():
    game = game_of("T1 A4, T2 A3", counties={"A5": {"holder": "red"}}, settings=FOG)
    assert sectors_in_sight(game, "red") == {"A5", "A4"}
    assert list(faction_view(game, "red").tokens) == ["T1"]


def test_i5_out_of_sight_a_faction_remembers_the_holder_that_it_last_saw():
    game = game_of("L1 A3, T1 B1", counties={"A1": {"holder": "green"}}, settings=FOG)
    turn = play(game, "L1: A4, A5\nT1: A1")
    county = faction_view(turn.after, "red").counties["A1"]
    assert county.holder == "green"
    assert county.seen == 1


def test_i5_a_faction_knows_who_has_taken_its_county():
    turn = play(game_of("T1 A1", counties={"A1": {"holder": "red"}}, settings=FOG))
    assert faction_view(turn.after, "red").counties["A1"].holder == "blue"


def test_s1_the_master_sees_a_passenger_on_the_border_with_its_fleet():
    tokens = master_view(game_of("X1 fleet S1, L1 X1"), on_border={"X1": "S2"}).tokens
    assert tokens["L1"].towards == "S2"


def test_the_game_that_onlookers_may_see_has_only_the_entering_factions_cards():
    cards = make_public_game(game_of("", "K1 red breach, M1 blue sabotage"), "red").state.cards
    assert cards["K1"].operation == "breach"
    assert cards["M1"].operation != "sabotage"


def test_i1_onlookers_cannot_tell_scouts_by_what_they_may_do():
    game = make_public_game(game_of("L1 scouts A1"), "red")
    assert {"hide", "pillage"} <= set(game.kind_of(game.state.units["L1"]).may)


def test_a_bulletin_names_the_turn_that_was_played():
    turn = play(game_of("L1 A1"))
    assert make_bulletin(turn.before, turn.after).turn == 1
    assert make_bulletin(turn.before, turn.before).turn is None


def test_the_masters_dossier_has_the_last_turn_and_the_map_that_it_was_played_on():
    turn = play(game_of("L1 A1"), "L1: A2")
    known = make_dossier(turn.after, turn, cards=())
    assert known.turn == 1
    assert known.steps == turn.steps
    assert known.played_on.tokens["L1"].at == "A1"
    assert make_dossier(turn.before, None, cards=()).turn is None


@pytest.mark.parametrize(
    ("units", "orders", "expected"),
    [
        ("L1 A1", "L1: A2", [("L1", "A1", "A2", "move")]),
        ("L1 A1, T1 A2", "L1: A2\nT1: A1", [("L1", "A1", "A2", "border"), ("T1", "A2", "A1", "border")]),
        ("L1 A1, X1 fleet S1", "L1: embark S1", [("L1", "A1", "S1", "ferry")]),
        ("X1 fleet S2, L1 X1", "X1: unload", [("L1", "S2", "B2", "ferry")]),
        ("L1 A1", "L1: A4, A5", [("L1", "A1", "A4", "void")]),
        ("L1 A1", "L1: A1", []),
    ],
)
def test_an_arrow_shows_how_each_move_ended(units, orders, expected):
    assert arrows(play(game_of(units), orders)) == expected
