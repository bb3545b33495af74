"""The cards that wild units write for themselves (F3)."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.war.games import game_of, steps_of
from tests.war.rules.test_economy import after
from voevoda.base.errors import RefusalError
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.orders.standing_orders import standing_card
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.turn.resolve import resolve

COUNTIES = ("A1", "A2", "A3", "A4", "A5", "B1", "B2", "B3", "B4")
RAID = StandingOrder("raid")
FORT = {"holder": "red", "fort": 3}
MILL = {"holder": "red", "enterprises": {"Mill": "other"}}


def ordered(unit, order, **counties):
    """Return a game in which the wild unit W1 has a standing order."""
    return after(game_of(unit, counties=counties), deeds.SetStanding("W1", order))


def patrol(*stops):
    return StandingOrder("patrol", stops)


def turns_of(game, count):
    """Play so many turns, with no card but that of W1."""
    turns = []
    for _turn in range(count):
        turns.append(resolve(game, [standing_card(game, "W1")], ()))
        game = turns[-1].after
    return turns


def all_steps(turns, kind):
    return [step for turn in turns for step in steps_of(turn, kind)]


def entered(turns):
    return {step.to for step in all_steps(turns, steps.Moved)}


def test_a_unit_with_no_standing_order_writes_no_card():
    assert standing_card(game_of("W1 A1"), "W1") is None


@pytest.mark.parametrize(("start", "card"), [("A2", "W1: A3, A4"), ("A1", "W1: A2, A3"), ("B1", "W1: A1, A2")])
def test_a_patrol_first_makes_for_its_circuit(start, card):
    game = after(game_of(f"W1 {start}"), deeds.SetStanding("W1", StandingOrder("patrol", ("A3", "A5"))))
    assert write_card(standing_card(game, "W1")) == card


def test_p1_a_land_unit_cannot_patrol_the_sea():
    with pytest.raises(RefusalError, match="has no way"):
        after(game_of("W1 A1"), deeds.SetStanding("W1", StandingOrder("patrol", ("A1", "S2"))))


def test_a_raider_passes_over_a_fort_for_a_county_that_it_can_pillage():
    turns = turns_of(ordered("W1 9 A1", RAID, A2=FORT | MILL, A4=MILL), 6)
    assert turns[-1].state.counties["A4"].enterprises == ()
    assert all_steps(turns, steps.Battle) == []


def test_a_raider_goes_through_a_fort_only_if_there_is_no_way_round():
    turns = turns_of(ordered("W1 9 A3", RAID, A4=FORT | MILL, A5=MILL), 6)
    assert turns[-1].state.counties["A5"].enterprises == ()
    assert len(all_steps(turns, steps.Battle)) == 1


def test_a_raider_with_nothing_to_pillage_leaves_the_fort_that_it_stands_at():
    turns = turns_of(ordered("W1 9 A2", RAID, A2=FORT | MILL), 3)
    assert all_steps(turns, steps.Battle) == []


def test_a_fort_of_its_own_faction_is_not_in_a_raiders_way():
    game = ordered("W1 A1", RAID, A2={"holder": "beasts", "fort": 3}, A3=MILL)
    assert write_card(standing_card(game, "W1")) == "W1: A2, A3"


def test_a_patrol_goes_round_a_fort_that_is_not_one_of_its_stops():
    turns = turns_of(ordered("W1 9 A1", patrol("A1", "A3"), A2=FORT), 6)
    assert entered(turns) == {"A1", "B1", "B2", "B3", "A3"}


def test_a_patrol_storms_a_fort_that_the_master_made_a_stop():
    turns = turns_of(ordered("W1 9 A1", patrol("A1", "A2"), A2=FORT), 1)
    assert len(all_steps(turns, steps.Battle)) == 1


def test_a_patrol_leaves_out_a_stop_that_is_no_longer_on_the_map():
    game = ordered("W1 A1", patrol("A1", "A3"))
    game.state.standing["W1"] = replace(game.state.standing["W1"], route=("A1", "Z9", "A3"))
    assert entered(turns_of(game, 2)) == {"A1", "A2", "A3"}


@pytest.mark.parametrize("order", [RAID, patrol("A1", "A2", "A3")])
def test_b9_a_lone_engine_does_not_try_the_same_void_move_in_every_turn(order):
    turns = turns_of(ordered("W1 engine A1", order, A2=FORT, A3=MILL), 3)
    assert all_steps(turns, steps.Voided) == []
    assert "A3" in entered(turns)


@pytest.mark.parametrize("seed", range(40))
def test_among_any_forts_a_patrol_keeps_coming_to_every_stop(seed):
    dice = Random(seed)
    stops = dice.sample(COUNTIES, dice.randint(2, 3))
    forts = dict.fromkeys(dice.sample(COUNTIES, dice.randint(1, 5)), FORT)
    turns = turns_of(ordered(f"W1 9 {dice.choice(COUNTIES)}", patrol(*stops), **forts), 40)
    assert entered(turns[-16:]) >= set(stops)


@pytest.mark.parametrize("seed", range(20))
def test_among_any_forts_a_raider_pillages_all_that_it_can_and_then_rests(seed):
    dice = Random(seed)
    forts = dice.sample(COUNTIES, dice.randint(1, 5))
    counties = {code: FORT | MILL if code in forts else MILL for code in COUNTIES}
    turns = turns_of(ordered(f"W1 9 {dice.choice(COUNTIES)}", RAID, **counties), 30)
    assert {code for code, county in turns[-1].state.counties.items() if county.enterprises} == set(forts)
    assert all_steps(turns[-3:], steps.Battle) == []
