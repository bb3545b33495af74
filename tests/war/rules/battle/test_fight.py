"""Who wins a battle, who falls in it, and how it is shown (B3-B7, T5)."""

import pytest

from tests.war.games import game_of, play, steps_of, unit_places
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rulings import SetOutcome, SetStrength


def battle_in_a1(units, fort=0, rulings=()):
    """Return the battle of these units in A1, which red holds."""
    game = game_of(units, counties={"A1": {"holder": "red", "fort": fort}})
    (battle,) = steps_of(play(game, "", rulings), steps.Battle)
    return battle


def clashes_of(battle):
    """Return each clash as the pieces of the first side and those of the second."""
    first, second = ([piece.unit or "fort" for piece in side.line] for side in battle.sides[:2])
    return [
        (" ".join(first[place] for place in clash.first), " ".join(second[place] for place in clash.second))
        for clash in battle.clashes
    ]


def fort_of(battle):
    (fort,) = (piece for piece in battle.pieces if piece.kind == "fort")
    return fort


def test_b4_nobody_wins_if_the_greatest_total_is_shared():
    battle = battle_in_a1("L1 2 A1, T1 2 A1")
    assert not battle.won
    assert sorted(battle.dead) == ["L1", "T1"]


def test_b7_engines_break_in_a_tie():
    assert unit_places(play(game_of("L1 2 A1, L2 engine A1, T1 2 A1, T2 engine A1"))) == {}


def test_b3_a_line_is_the_fort_then_the_strongest_then_code_order():
    battle = battle_in_a1("L10 1 A1, L2 1 A1, L3 3 A1, T1 1 A1", fort=1)
    assert [piece.unit for piece in battle.sides[0].line] == [None, "L3", "L2", "L10"]


def test_b5_paying_ends_at_the_first_piece_that_is_too_strong():
    battle = battle_in_a1("L1 3 A1, L2 1 A1, T1 2 A1")
    assert battle.dead == ["T1"]


@pytest.mark.parametrize(("attacker", "is_taken", "rule"), [(1, False, "war.B5"), (2, True, "war.B6")])
def test_b6_the_winners_fort_is_taken_only_if_its_whole_strength_is_paid(attacker, is_taken, rule):
    fort = fort_of(battle_in_a1(f"L1 3 A1, T1 {attacker} A1", fort=2))
    assert fort.falls is is_taken
    assert fort.rule == rule


def test_b5_the_clashes_of_the_worked_example():
    battle = battle_in_a1("L1 2 A1, L2 1 A1, T1 3 A1, T2 1 A1, T3 1 A1", fort=3)
    assert clashes_of(battle) == [("fort", "T1"), ("L1", "T2 T3")]


def test_b5_a_clash_ends_when_one_line_runs_out():
    assert clashes_of(battle_in_a1("L1 3 A1, L2 1 A1, T1 1 A1, T2 1 A1")) == [("L1", "T1 T2")]


def test_b5_of_equal_sides_the_forts_comes_first():
    battle = battle_in_a1("T1 2 A1", fort=2)
    assert battle.sides[0].factions == ("red",)


def test_b5_a_fort_of_0_has_a_clash_of_its_own():
    stormed = battle_in_a1("L1 1 A1, T1 2 A1, T2 engine A1", fort=3)
    assert clashes_of(stormed) == [("", "fort"), ("T1", "L1")]

    held = battle_in_a1("L1 3 A1, T1 2 A1, T2 engine A1", fort=3)
    assert clashes_of(held) == [("fort", ""), ("L1", "T1")]


def test_b5_units_of_strength_0_are_in_no_clash():
    assert clashes_of(battle_in_a1("L1 2 A1, T1 1 A1, T2 bluff A1")) == [("L1", "T1")]


@pytest.mark.parametrize(("winner", "is_taken"), [("red", False), ("blue", True), (None, True)])
def test_t5_in_a_named_outcome_a_fort_is_taken_unless_its_side_wins(winner, is_taken):
    ruling = SetOutcome(("A1",), "red", winner, (), reason="seen")
    battle = battle_in_a1("L1 1 A1, T1 3 A1", fort=1, rulings=[ruling])
    assert fort_of(battle).falls is is_taken
    assert battle.won is (winner is not None)


def test_t5_the_named_winner_comes_first_though_it_is_weaker():
    ruling = SetOutcome(("A1",), "red", "red", ("T1",), reason="seen")
    battle = battle_in_a1("L1 1 A1, T1 3 A1", rulings=[ruling])
    assert battle.sides[0].factions == ("red",)


@pytest.mark.parametrize(
    ("winner", "dead", "units", "is_followed"),
    [
        ("red", ("T1",), ("L1", "T1"), True),
        ("red", ("T1",), ("L1", "T1", "T2"), False),
        ("green", ("T1",), (), False),
        ("red", ("T2",), (), False),
    ],
)
def test_t5_a_named_outcome_holds_only_for_the_battle_that_it_describes(winner, dead, units, is_followed):
    ruling = SetOutcome(("A1",), "red", winner, dead, units, reason="seen")
    battle = battle_in_a1("L1 1 A1, T1 3 A1, T2 A5", rulings=[ruling])
    assert battle.dead == (["T1"] if is_followed else ["L1"])


def test_t5_a_unit_fights_with_exactly_the_strength_that_is_ruled_even_0():
    battle = battle_in_a1("L1 3 A1, T1 1 A1", rulings=[SetStrength(("A1",), "L1", 0, reason="asleep")])
    assert [side.total for side in battle.sides] == [1, 0]
