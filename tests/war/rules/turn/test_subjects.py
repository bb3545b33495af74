"""The resolver filters a turn's steps by the factions, units and sectors that they are about."""

from tests.war.games import game_of, play, steps_of
from tests.war.rules.abilities.common import turn_of
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, Move
from voevoda.war.rules.model.rulings import GiveCounty, VoidAction
from voevoda.war.rules.turn.subjects import Subjects, captor_after, subjects_of
from voevoda.war.rules.visibility.secrecy import master_view


def subjects_of_first(turn, kind):
    return subjects_of(steps_of(turn, kind)[0], master_view(turn.before))


def test_a_move_is_about_its_unit_and_both_sectors():
    turn = play(game_of("L1 A1"), "L1: A2")
    assert subjects_of_first(turn, steps.Moved) == Subjects(("L1",), ("A1", "A2"), ("red",))


def test_a_battle_is_about_all_who_fight_with_their_passengers():
    turn = play(game_of("X1 fleet S1, L1 X1, D1 fleet S1"))
    assert subjects_of_first(turn, steps.Battle) == Subjects(("X1", "L1", "D1"), ("S1",), ("red", "blue"))


def test_a_card_is_about_its_player_and_its_target():
    turn = turn_of("T1 A5", {"K1": "report, unit\nstrength -1, unit"}, "@red: #K1 T1")
    for kind in (steps.Played, steps.Scouted, steps.Cast):
        assert subjects_of_first(turn, kind) == Subjects(("T1",), (), ("red", "blue"))


def test_a_ruling_is_about_what_it_rules_on():
    game = game_of("L1 A1")
    on_box = play(game, "L1: A2", [VoidAction(Box("L1", 1), Move("A2"), reason="late")])
    assert subjects_of_first(on_box, steps.Overruled).units == ("L1",)

    on_county = play(game, "", [GiveCounty("A5", "blue", reason="a gift")])
    assert subjects_of_first(on_county, steps.Overruled) == Subjects((), ("A5",), ("blue",))


def test_a_battles_captor_is_the_one_that_takes_its_own_county():
    turn = play(game_of("G1 A1, L1 3 A2, T1 A2"))
    (battle,) = steps_of(turn, steps.Battle)
    assert captor_after(battle, turn.steps) == "red"


def test_an_item_that_is_put_down_is_about_the_unit_that_bore_it():
    items = {"R1": {"name": "Crown", "bearer": "L1"}}
    turn = turn_of("L1 A1", {"K1": "carry, item"}, "L1: #K1 R1 A2", items=items)
    assert subjects_of_first(turn, steps.ItemMoved).units == ("L1",)
