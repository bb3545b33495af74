"""The finer points of moves, ferries and cards during a turn's phases (T2, T5, P2, P5, S2, S3, B9, A2, X4)."""

import pytest

from tests.war.games import game_of, play, steps_of, unit_places
from tests.war.rules.abilities.common import faults, owned, turn_of
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, Move, Play
from voevoda.war.rules.model.position import position_after
from voevoda.war.rules.model.rulings import ChangeAction

ALLIES = [["red", "green"]]


def test_t2_a_fleets_three_actions_are_done_in_phases_1_2_and_3():
    turn = play(game_of("X1 fleet S1"), "X1: S2, S3, S4")
    assert [step.phase for step in steps_of(turn, steps.StageBegan) if step.stage == "phase"] == [1, 2, 3]


def test_what_is_written_past_the_allowance_is_ignored_by_t2_or_if_it_is_a_card_by_o2():
    turn = play(game_of("L1 A1", "K1 red attack"), "L1: wait, wait, A2, #K1")
    assert [step.rule for step in steps_of(turn, steps.Skipped)] == ["war.T2", "war.O2"]


def test_p2_a_unit_stops_on_a_link_where_an_enemy_stopped_in_an_earlier_phase():
    turn = play(game_of("L1 A1, T1 A2, T2 A2"), "L1: A2\nT1: A1\nT2: wait, A1")
    assert [step.box.head for step in steps_of(turn, steps.MetOnBorder)] == ["L1", "T1", "T2"]


def test_p5_a_hidden_unit_is_not_stopped_by_an_enemy_fort():
    turn = play(game_of("L1 hidden A1", counties={"A1": {"holder": "blue", "fort": 3}}), "L1: wait, B1")
    assert unit_places(turn) == {"L1": "B1"}


def test_b1_the_survivor_of_a_border_is_back_in_its_sector_for_the_battle_there():
    turn = play(game_of("L1 3 A1, T1 A2, T2 B1"), "L1: A2\nT1: A1\nT2: A1")
    last_battle = turn.steps.index(steps_of(turn, steps.Battle)[-1])
    assert position_after(turn.before, turn.steps[:last_battle]).on_border == {}


def test_a_unit_is_revealed_by_h2_when_it_moves_and_by_h3_in_an_ambush():
    turn = play(game_of("L1 hidden A1, L2 hidden A5, T1 A5", settings={"ambush": True}), "L1: A2")
    assert [step.rule for step in steps_of(turn, steps.Revealed)] == ["war.H2", "war.H3"]


@pytest.mark.parametrize(
    ("order", "fault"), [("embark", "no-sea-named"), ("embark A2", "no-sea-named"), ("embark S3", "sea-not-linked")]
)
def test_s2_to_embark_a_unit_names_a_linked_sea_sector(order, fault):
    assert faults(play(game_of("L1 A1, X1 fleet S3"), f"L1: {order}")) == [("L1", 1, fault)]


@pytest.mark.parametrize(
    ("units", "orders", "fleet"),
    [
        pytest.param("X1 fleet S1, X2 fleet S1", "X2: load L1", "X2", id="the fleet that names it"),
        pytest.param("X1 fleet S2", "X1: load L1", None, id="not one in another sea"),
        pytest.param("G1 fleet S1, X1 fleet S1", "G1: load L1\nX1: load L1", "X1", id="its own before an ally's"),
        pytest.param("D1 fleet S1", "D1: load L1", None, id="not an enemy's"),
    ],
)
def test_s3_which_fleet_takes_a_unit_that_is_named(units, orders, fleet):
    turn = play(game_of(f"L1 A1, {units}", alliances=ALLIES), f"L1: embark S1\n{orders}")
    assert turn.state.units["L1"].aboard == fleet


def test_x10_a_fleet_that_may_not_load_takes_nobody_by_waiting():
    turn = turn_of("L1 A1, X1 fleet S1", {"M1": "ban load, explicit, unit"}, "@blue: #M1 X1\nL1: embark S1")
    assert faults(turn) == [("L1", 1, "no-berth")]


def test_p3_to_board_a_fleet_is_not_to_enter_its_sector():
    turn = turn_of("L1 A1, X1 fleet S1", {"M1": "ban enter, explicit, sector"}, "@blue: #M1 S1\nL1: embark S1")
    assert turn.state.units["L1"].aboard == "X1"


def test_n2_a_ban_holds_for_an_engine_too():
    turn = turn_of("L1 engine A1", {"M1": "ban move, explicit, unit"}, "@blue: #M1 L1\nL1: A2")
    assert faults(turn) == [("L1", 1, "banned")]


@pytest.mark.parametrize(("kind", "expected"), [("army", []), ("scouts", [("L1", 1, "no-escort")])])
def test_b9_only_an_army_that_is_there_already_is_an_escort(kind, expected):
    assert faults(play(game_of(f"L1 engine A1, L2 {kind} hidden A2, T1 A2"), "L1: A2")) == expected


@pytest.mark.parametrize(
    ("head", "written", "action", "is_followed"),
    [
        ("L1", Move("A2"), Move("B1"), True),
        ("L1", Move("A2"), Play("K2"), True),
        ("L1", Move("A2"), Play("K9"), False),
        ("@red", Play("K1", "A1"), Move("B1"), False),
    ],
)
def test_t5_an_action_is_changed_only_into_one_that_its_box_can_hold(head, written, action, is_followed):
    ruling = ChangeAction(Box(head, 1), written, action, reason="misread")
    turn = play(game_of("L1 A1", "K1 red camouflage, K2 red attack"), "L1: A2\n@red: #K1 A1", [ruling])
    assert bool(steps_of(turn, steps.Overruled)) is is_followed


def test_o4_a_card_for_the_unit_itself_is_void_on_a_global_form():
    assert faults(play(game_of("L1 A1", "K1 red attack"), "@red: #K1")) == [("@red", 1, "wrong-target")]


def test_a1_a_player_may_write_the_lowest_price():
    assert faults(turn_of("L1 A1", {"K1": "[1-3] attack +1x"}, "L1: #K1=1")) == []


def test_o2_an_extra_action_counts_before_phase_1_wherever_it_is_written():
    turn = play(game_of("L1 A1", "K1 red extra-action"), "L1: A2, A3, A4, #K1")
    kinds = [type(step) for step in turn.steps]
    assert kinds.index(steps.ActionsGranted) < kinds.index(steps.Moved)


def test_a2_any_other_side_card_works_after_the_action_written_ahead_of_it():
    turn = turn_of("L1 scouts A1", {"K1": "[side] hide, self"}, "L1: A2, #K1")
    assert turn.state.units["L1"].hidden


def test_a2_a_side_card_that_comes_after_waits_for_phase_1_even_if_its_unit_has_no_orders():
    turn = turn_of("L1 A1, T1 A3", {"K1": "[side after] report, unit"}, "L1: #K1 T1\nT1: A2")
    assert len(steps_of(turn, steps.Scouted)) == 1


@pytest.mark.parametrize(
    ("text", "orders", "last_turn"),
    [
        ("ban pillage, explicit, unit", "L1: #K1 T1", 1),
        ("ban pillage, explicit, unit", "L1: wait, #K1 T1", 2),
        ("actions -1, unit", "L1: wait, #K1 T1", 2),
        ("actions +1, unit, all", "L1: wait, #K1 T1", 1),
        ("strength -1, unit", "L1: wait, #K1 T1", 1),
    ],
)
def test_x4_a_ban_or_a_loss_of_actions_from_phase_2_counts_from_the_next_turn(text, orders, last_turn):
    (cast,) = steps_of(turn_of("L1 A1, T1 A2", {"K1": text}, orders), steps.Cast)
    assert cast.spell.until == last_turn


@pytest.mark.parametrize("effect", ["strength +1", "actions +1", "allow hide", "hide, 2 turns"])
def test_x4_a_change_after_the_battles_counts_from_the_next_turn_but_hiding_from_this(effect):
    (cast,) = steps_of(turn_of("L1 A1", {"K1": owned(f"[when captures] {effect}", "L1")}, ""), steps.Cast)
    assert cast.spell.until == 2
