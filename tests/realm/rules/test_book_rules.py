"""The rules that the classic data has turned off."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.realm.board import Board, check_letter
from voevoda.base.errors import RefusalError
from voevoda.realm.campaign.json_output import report_json
from voevoda.realm.files.rules_file import read_rules
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.visibility.secrecy import turn_reports


@pytest.fixture
def war():
    board = Board(forces={"adjacent_battles": True, "passing_is_seen": True})
    board.relate("war")
    return board


def battle_cells(board):
    return [battle.at for battle in board.all(steps.Battle)]


def test_new_games_follow_the_book():
    rules = default_rules()
    assert rules.forces.adjacent_battles
    assert rules.forces.passing_is_seen
    assert rules.trade.hulls_are_traded
    assert rules.diplomacy.shuns_fallen_states
    assert rules.spies.blame_divisor == 1600
    assert rules.least_founders == 5


@pytest.mark.parametrize(("is_on", "cells"), [(True, [(7, 11)]), (False, [])])
def test_r9_3_the_last_step_of_a_route_comes_next_to_an_enemy(is_on, cells):
    board = Board(forces={"adjacent_battles": is_on})
    board.relate("war")
    army = board.army((5, 10), people=300).force
    board.army((7, 11), "2", people=10)
    board.play(f"MOVE {army} E")
    assert battle_cells(board) == cells
    assert board[army].at == (6, 10)


def test_a_winner_fights_each_neighbour_and_goes_on(war):
    army = war.army((5, 10), people=400).force
    war.army((7, 9), "2", people=10)
    war.army((7, 10), "2", people=10, weapon="")
    war.play(f"MOVE {army} 4E")
    assert battle_cells(war)[:2] == [(7, 10), (7, 9)]
    assert war[army].at == (7, 10)


def test_a_loser_fights_no_more_and_its_route_ends(war):
    army = war.army((5, 10), people=20).force
    war.army((7, 9), "2", people=400)
    war.army((7, 11), "2", people=400)
    war.play(f"MOVE {army} 4E")
    assert len(battle_cells(war)) == 1
    assert war.all(steps.Moved, code=army)[-1].to == (6, 10)


@pytest.mark.parametrize(("path", "cells"), [("", []), ("N", []), ("W", []), ("E", [(6, 10)])])
def test_armies_that_stand_side_by_side_fight_only_if_one_enters(war, path, cells):
    army = war.army((5, 10)).force
    war.army((6, 10), "2")
    war.play(f"MOVE {army} {path}" if path else "")
    assert battle_cells(war) == cells


def test_a_city_can_be_besieged_and_entered_past_its_besiegers(war):
    besieger = war.army((10, 2)).force
    war.army((12, 2), "2")
    relief = war.army((13, 2), "2").force
    war.play(f"MOVE {besieger} E", f"MOVE {relief} W AT 10")
    assert battle_cells(war) == []
    assert war[relief].at == (12, 2)


def test_a_neutral_shields_the_enemy_in_its_cell(war):
    army = war.army((5, 10)).force
    war.army((7, 10), "2")
    war.army((7, 10), "3")
    assert battle_cells(war.play(f"MOVE {army} E")) == []


def test_fleets_meet_fleets_and_pass_armies(war):
    fleet = war.fleet((20, 8), weapons=5).force
    war.army((19, 10), "2")
    war.fleet((21, 12), "2", weapons=1)
    assert battle_cells(war.play(f"MOVE {fleet} 3S")) == [(21, 12)]


def test_r15_4_a_caravan_waits_until_the_enemy_has_left(war):
    convoy = war.caravan((5, 10)).force
    enemy = war.army((7, 10), "2").force
    war.play(f"MOVE {convoy} E")
    assert war.one(steps.Halted).cause == "danger"
    assert war[convoy].at == (5, 10)
    war.play("", f"MOVE {enemy} E")
    assert war[convoy].at == (6, 10)


def test_slow_colonists_see_what_they_shy_from(war):
    colonists = war.army((5, 10), weapon="", goods={"stone": 5000}).force
    enemy = war.army((7, 10), "2").force
    war.play(f"MOVE {colonists} E")
    assert war[colonists].at == (5, 10)
    assert enemy in war.view().world.forces


@pytest.mark.parametrize(("weapon", "faults", "cells"), [("spear", [], [(18, 10)]), ("", ["enemy-near"], [])])
def test_a_landing_comes_next_to_an_enemy(war, weapon, faults, cells):
    fleet, ship = war.fleet((20, 10))
    war.army((20, 10), into=fleet, weapon=weapon, aboard=ship)
    war.army((18, 10), "2", people=5)
    assert battle_cells(war.play(f"UNLOAD {fleet} W", faults=faults)) == cells


def board_with_passer_by(**unit):
    """Return a board after an army of state 3 has cut across the corner of what the city C1 sees."""
    board = Board(forces={"passing_is_seen": True})
    army, _unit = board.army((7, 5), "3", weapon="bow", **unit)
    board.play(third=f"MOVE {army} SW SE")
    return board


def test_r10_2_a_force_that_crosses_the_sight_is_seen():
    board = board_with_passer_by()
    [passing] = report_json(turn_reports(board.turn)["1"])["passed"]
    assert passing["cells"] == [[6, 6]]
    assert [unit["weapon"] for unit in passing["units"].values()] == ["bow"]
    assert "3" in board["1"].stances
    assert "warfare" in board["1"].heard
    assert board.view("2").passed == ()
    assert board.play().view().passed == ()


def test_a_passing_force_shows_no_more_than_a_standing_one():
    assert board_with_passer_by(xp=11, tactic="defence").view() == board_with_passer_by(xp=15, home="").view()


def test_r8_3_five_found_a_city_that_stands_until_it_declines():
    board = Board(cities={"least_founders": 5})
    few = board.army((8, 16), people=4).member
    five = board.army((8, 10), people=5, goods={"food": 30}).member
    city = board.play(f"FOUND {few}; FOUND {five}", faults=["too-few"]).one(steps.Founded).city
    assert board.play()[city].people == 5
    board[city].health = Fraction(44)
    assert board.play()[city] is None


def test_r15_1_hulls_are_traded():
    board = Board(trade={"hulls_are_traded": True})
    board.relate("neutral")
    board.stock("C1", galley=1)
    offer = board.play("SELL C1 1 galley FOR 100").one(steps.Posted).offer
    assert board.play("", f"BUY {offer} 1 100 C2").one(steps.Sold).goods == {"galley": 1}


def test_r5_2_each_sector_has_its_limit():
    board = Board(cities={"sector_limits": {"finance": 1}})
    board.stock(stone=500)
    board.play("BUILD C1 market 0; BUILD C1 market 0; BUILD C1 farm 0; BUILD C1 farm 0", faults=["sector-full"])
    assert len(board.all(steps.Begun)) == 3


def test_sector_limits_are_read_and_checked(tmp_path):
    path = tmp_path / "data.toml"
    path.write_text("cities.sector_limits = { health = 0 }")
    assert read_rules(path).sector_limit("health") == 0
    path.write_text("cities.sector_limits = { farmng = 3 }")
    with pytest.raises(RefusalError, match="farming"):
        read_rules(path)


def test_r3_2_nobody_deals_with_a_state_that_is_out():
    board = Board(diplomacy={"shuns_fallen_states": True})
    board.relate("neutral")
    board.stock("C2", wood=10)
    board["C2"].people = 5
    offer = board.play("", "SELL C2 10 wood FOR 1").one(steps.Posted).offer
    orders = f"BUY {offer} 1 1 C1; MAP 2; STANCE 2 ALLIANCE; LETTER 2 Hello"
    assert len(check_letter(board.view(), orders.replace(";", "\n"))) == 4
    board.play(orders, faults=["state-out"] * 4)
    board.rules = replace(board.rules, diplomacy=replace(board.rules.diplomacy, shuns_fallen_states=False))
    assert board.play("STANCE 2 ALLIANCE")["1"].stances == {"2": "alliance"}
