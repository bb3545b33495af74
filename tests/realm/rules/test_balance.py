"""The default data closes the ways in which the classic game could be broken, and opens with something to do."""

from fractions import Fraction

import pytest

from tests.realm.board import Board
from tests.realm.breakers import BREAKERS
from tests.realm.long_game import game_of_stewards
from tests.realm.openings import opening_of
from voevoda.realm.rules.combat.militia import militia_of
from voevoda.realm.rules.economy.accounts import PEOPLE, accounts_of
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.rules import classic_rules, default_rules
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.play import play_turn
from voevoda.realm.rules.visibility.secrecy import state_view
from voevoda.realm.text.names import Names
from voevoda.realm.text.why import explain_step


def board_by(rules, seed="test"):
    board = Board(seed)
    board.rules = rules
    board.stock(coins=500)
    return board


@pytest.fixture
def board():
    return board_by(default_rules())


def last_working(board, step):
    *_earlier, (_formula, numbers) = explain_step(step, Names(board.view()))
    return numbers


def unfed_with_six_clinics(rules):
    board = board_by(rules)
    for _clinic in range(6):
        board.building("C1", "clinic", workers=100)
    return board.play("RATION C1 0")


def test_six_clinics_cancel_a_ration_of_nothing_in_the_classic_game():
    assert unfed_with_six_clinics(classic_rules())["C1"].people == 1000


def test_hunger_kills_whatever_clinics_there_are():
    board = unfed_with_six_clinics(default_rules())
    assert board["C1"].people == 700
    assert accounts_of(board.steps, "1")["C1"]["hunger"] == {PEOPLE: -300}
    assert last_working(board, board.one(steps.Starved)) == "1000 × 30% = 300"
    assert board.one(steps.Starved).told == ("1",)


@pytest.mark.parametrize(("ration", "dead"), [(0.4, 150), (0.8, 0)])
def test_a_short_ration_kills_fewer(board, ration, dead):
    assert board.play(f"RATION C1 {ration}")["C1"].people == 1000 - dead


@pytest.mark.parametrize(("morale", "tax"), [(0, 0), (10, 0), (35, 250), (60, 500)])
def test_people_pay_tax_as_far_as_they_have_morale(board, morale, tax):
    board["C1"].morale = Fraction(morale)
    assert board.play("TAX C1 100").one(steps.Taxed, city="C1").amount == tax


def test_only_the_state_that_declares_a_war_loses_morale_by_it(board):
    board.relate("neutral")
    board.play("STANCE 2 WAR")
    before = {code: board[code].morale for code in ("C1", "C2")}
    board.play()
    assert before["C1"] - board["C1"].morale == before["C2"] - board["C2"].morale + 3


def test_a_hoard_is_embezzled_wherever_it_is_kept(board):
    board["1"].treasury = 4000
    caravan = board.caravan((5, 5), coins=5000).member
    step = board.play().one(steps.Embezzled, told=("1",))
    assert sum(step.losses.values()) == pytest.approx((step.hoard - 1000) / 5, abs=3)
    assert step.losses.keys() == {"", "C1", caravan}
    assert board[caravan].goods == {"coins": 5000 - step.losses[caravan]}


def test_a_modest_purse_is_safe(board):
    assert board.play().all(steps.Embezzled, told=("1",)) == []


def test_a_city_with_no_arms_in_store_has_a_militia_and_loses_no_stores_with_it(board):
    bands = militia_of(board["C2"], board.rules)
    assert sum(band.people for band in bands) == 200
    assert bands[0].arms_lost(survivors=0) == {}


def test_bows_pay_for_a_fight_with_as_many_spears():
    losses = []
    for seed in range(10):
        board = board_by(default_rules(), seed)
        board.relate("war")
        archers = board.army((5, 5), people=200, weapon="bow")
        board.army((6, 5), owner="2", people=200)
        losses.append(200 - board.play(f"MOVE {archers.force} E").one(steps.Battle).fighters[0].left)
    assert sum(losses) / len(losses) > 50


@pytest.mark.parametrize("states", [2, 4])
def test_states_meet_and_colonies_grow_within_five_turns(states):
    opening = opening_of(seed=1, states=states, rules=default_rules())
    assert opening.states_in_contact == states
    assert min(opening.colony_growths) >= 10
    assert opening.quick_land > 0.8


def test_a_steward_storms_a_city_that_it_should_take(board):
    board.world.turn = 30
    board.relate("war")
    town = board.city((8, 5), owner="2")
    board.army((5, 5), people=900, weapon="pike", armour="shield")
    board.stock(food=9000, coins=900)
    board.play()  # to see the town
    board.play(write_orders(board.view()))
    assert board[town].owner == "1"


@pytest.mark.parametrize("player", BREAKERS)
def test_a_player_of_the_tournament_writes_orders_that_are_obeyed(player):
    game = game_of_stewards(1, states=2)
    skipped = []
    for _turn in range(4):
        turn = play_turn(game, {"1": player(state_view(game, "1"))})
        skipped += [step for step in turn.steps if isinstance(step, steps.Skipped)]
        game = turn.after
    assert skipped == []
