"""Points that the cases leave open. docs/rules.md lists each as a ruling."""

import pytest

from tests.war.games import game_of, play, steps_of, unit_places
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.facts import Sighting, UnitFinding
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import WhichShore, WhichSides, WhoCaptures
from voevoda.war.rules.visibility.secrecy import faction_view


def faults(turn):
    """Return the fault of each void action of a turn."""
    return [step.fault for step in steps_of(turn, steps.Voided)]


def test_a_void_side_card_takes_no_phase():
    turn = play(game_of("L1 A1", "K1 blue extra-action"), "L1: #K1, A2, A3, A4")
    assert unit_places(turn) == {"L1": "A3"}
    assert faults(turn) == [Fault.FOREIGN_CARD]


def test_a_card_past_the_allowance_still_makes_its_twin_void():
    turn = play(game_of("L1 A1, L2 A1", "K1 red attack"), "L1: A2, A3, #K1\nL2: #K1")
    assert faults(turn) == [Fault.WRITTEN_TWICE]
    assert not turn.state.cards["K1"].spent


def test_another_faction_writing_a_serial_does_not_void_it():
    turn = play(game_of("L1 A1, T1 A5", "K1 red attack"), "L1: #K1\nT1: #K1")
    assert turn.state.cards["K1"].spent


def test_scouting_at_one_moment_does_not_help_other_cards_of_that_moment():
    game = game_of("L1 A1, T1 3 hidden A2", "K1 red scout-sector, K2 red scout-unit")
    assert steps_of(play(game, "@red: #K1 A2, #K2 T1"), steps.FoundNothing)
    later = play(game, "@red: #K1 A2\nL1: #K2 T1")
    assert later.state.estates["red"].findings[-1] == UnitFinding(1, "T1", "army", 3)


def test_a_void_move_or_pillage_reveals_nobody():
    game = game_of("L1 hidden A1, L2 hidden A2", counties={"A2": {"holder": "green"}}, peace=[["red", "green"]])
    turn = play(game, "L1: A5\nL2: pillage")
    assert faults(turn) == [Fault.NOT_LINKED, Fault.NOT_AN_ENEMY]
    assert all(unit.hidden for unit in turn.state.units.values())


def test_a_border_stops_the_enemies_of_those_it_has_just_stopped():
    game = game_of("L1 3 A1, G1 A1, T1 A2", peace=[["green", "blue"]])
    turn = play(game, "L1: A2\nG1: A2\nT1: A1")
    assert [step.box.head for step in steps_of(turn, steps.MetOnBorder)] == ["G1", "L1", "T1"]


def test_pillage_in_two_turns_running_falls_due_twice():
    first = play(game_of("L1 A1"), "L1: pillage")
    second = play(first.after, "L1: pillage")
    third = play(second.after)
    assert [len(steps_of(turn, steps.Razed)) for turn in (first, second, third)] == [0, 1, 1]


def test_an_unlinked_choice_does_not_fall_back_on_the_only_shore():
    turn = play(game_of("X1 fleet S2, L1 X1"), "X1: unload\nL1: A5")
    assert faults(turn) == [Fault.SHORE_NOT_LINKED]


def test_sabotage_idles_the_enterprise_for_the_next_turn():
    game = game_of("L1 A1", "K1 red sabotage", counties={"A2": {"enterprises": {"Old Mill": "other"}}})
    assert play(game, "L1: #K1 A2 old-mill").state.counties["A2"].enterprises[0].idle_until == 2
    assert steps_of(play(game, "L1: #K1 A2 Old"), steps.FoundNothing)
    assert faults(play(game, "L1: #K1 A2")) == [Fault.WRONG_TARGET]


def test_two_sides_of_no_strength_destroy_each_other():
    assert unit_places(play(game_of("L1 engine A1, T1 bluff A1"))) == {}


@pytest.mark.parametrize(
    ("units", "orders", "more", "question"),
    [
        ("X1 fleet S1, L1 X1", "X1: unload", {}, WhichShore),
        ("L1 A1, G1 A1", "", {"peace": [["red", "green"]]}, WhoCaptures),
        ("L1 A1, G1 A1, T1 A1, W1 9 A1", "", {"peace": [["red", "green"], ["green", "blue"]]}, WhichSides),
    ],
)
def test_the_master_is_asked(units, orders, more, question):
    turn = play(game_of(units, **more), orders)
    assert [type(asked) for asked in turn.questions] == [question]


def test_the_numbers_are_data():
    game = game_of(
        "L1 A1, T1 3 A4",
        "K1 red frenzy",
        kinds={"army": {"actions": 4}},
        operations={"frenzy": {"effect": "attack", "amount": 5}},
    )
    assert unit_places(play(game, "L1: #K1, A2, A3, A4")) == {"L1": "A4"}


def test_under_fog_a_faction_remembers_the_holder_it_last_saw():
    game = game_of("L1 scouts A3", counties={"A5": {"holder": "blue"}}, settings={"fog": "sight"})
    assert faction_view(game, "red").counties["A5"].holder == "blue"
    turn = play(game, "L1: A2, A1")
    assert turn.state.estates["red"].last_seen["A5"] == Sighting("blue", 1)

    remembered = faction_view(turn.after, "red").counties["A5"]
    assert remembered.holder == "blue"
    assert remembered.seen == 1

    never_seen = faction_view(turn.after, "green").counties["A5"]
    assert never_seen.holder is None
    assert never_seen.seen == 0
