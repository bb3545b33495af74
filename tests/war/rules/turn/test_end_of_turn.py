"""Captures, pillage, income, energy and the upkeep of units (C1, C2, E1, E4, A1)."""

import pytest

from tests.war.games import game_of, play, steps_of
from tests.war.rules.abilities.common import game_with_cards
from tests.war.rules.test_economy import after, game_with_town, treasury_of
from voevoda.base.language import Name
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.facts import Room
from voevoda.war.rules.model.rulings import DisbandUnits, GiveCounty
from voevoda.war.rules.visibility.secrecy import opening_report


def holders(turn):
    return {code: county.holder for code, county in turn.state.counties.items() if county.holder}


def county(holder, *kinds):
    return {"holder": holder, "enterprises": {f"Works {index}": kind for index, kind in enumerate(kinds)}}


def test_c1_units_that_cannot_capture_hinder_no_other_capture():
    turn = play(game_of("G1 scouts A1, W1 A2, Y1 A3"))
    assert holders(turn) == {"A3": "gold"}


def test_t5_a_county_is_given_to_nobody_and_other_captures_go_ahead():
    turn = play(game_of("L1 A1, T1 A5"), "", [GiveCounty("A1", None, reason="ruined")])
    assert holders(turn) == {"A5": "blue"}


@pytest.mark.parametrize(("sector", "faction"), [("S1", "red"), ("A1", "purple")])
def test_t5_a_ruling_cannot_give_what_is_no_county_or_to_what_is_no_faction(sector, faction):
    ruling = GiveCounty(sector, faction, reason="a slip")
    assert play(game_of(), "", [ruling]).unused_rulings == (ruling,)


def test_c2_each_mark_falls_due_in_its_own_turn_and_is_then_gone():
    first = play(game_of("W1 A1"), "W1: pillage")
    second = play(first.after, "W1: pillage")
    assert second.state.counties["A1"].pillage_due == (3,)


def test_e4_every_enterprise_yields_its_holder_income_but_wild_factions_have_none():
    counties = {"A1": county("beasts", "other"), "A3": county("red", "barracks"), "A5": county("blue", "other")}
    turn = play(game_of(counties=counties))
    assert {step.faction: step.amount for step in steps_of(turn, steps.Earned)} == {"red": 1, "blue": 3}
    assert treasury_of(turn.after, "blue") == 3
    assert opening_report(turn.after, "blue").purse.income == {"coins": 3}
    assert opening_report(turn.after, "beasts").purse.income == {}


def test_the_income_that_a_faction_expects_leaves_out_what_is_sabotaged():
    struck = play(game_with_town(cards="K1 blue sabotage"), "@blue: #K1 A1 Mill")
    assert opening_report(struck.after, "red").purse.income == {"coins": 4}


def test_a_ledger_keeps_the_last_turn_and_no_earlier_one():
    second = play(play(game_with_town()).after)
    assert [line.turn for line in second.state.estates["red"].ledger] == [2]


def test_a1_a_faction_with_the_most_energy_gains_none():
    assert steps_of(play(game_with_cards("", {}, energy=10)), steps.Energised) == []


def test_f2_a_treaty_that_has_begun_waits_no_longer():
    game = after(game_of(), deeds.Treaty("red", "blue", "alliance", next_turn=True))
    assert play(game).state.pacts == ()


def test_e1_barracks_and_shipyards_each_keep_their_own_number_of_units():
    counties = {"A1": county("blue", "barracks"), "A2": county("red", "barracks", "shipyard")}
    game = game_of(counties=counties, settings={"units_per_barracks": 2, "fleets_per_shipyard": 3})
    report = opening_report(game, "red")
    assert report.rooms["barracks"] == Room(used=0, places=2)
    assert report.rooms["shipyard"] == Room(used=0, places=3)


def test_e1_a_sabotaged_barracks_leaves_the_others_working():
    game = game_with_town(cards="K1 blue sabotage", town={"East": "barracks", "West": "barracks"})
    game = play(game, "@blue: #K1 A1 East").after
    assert "L1" in after(game, deeds.Raise("red", "L1", "army", "A1")).state.units


def test_e1_the_master_is_asked_only_when_a_building_is_lost():
    assert play(game_of("L1 A1, L2 A1", counties={"A1": county("red", "barracks")})).questions == ()


def test_e1_a_wild_faction_needs_no_barracks():
    assert play(game_of("W1 A5, T1 A1", counties={"A1": county("beasts", "barracks")})).questions == ()


def test_e1_each_kind_of_lost_building_has_its_question_and_only_the_named_units_go():
    counties = {"A1": county("red", "barracks", "shipyard"), "A5": county("red", "barracks")}
    game = game_of("L1 A5, L2 A5, X1 fleet S5, T1 A1", counties=counties)
    surpluses = {question.building: question.surplus for question in play(game).questions}
    assert surpluses == {"barracks": 1, "shipyard": 1}

    turn = play(game, "", [DisbandUnits("red", "barracks", ("L2",), reason="his choice")])
    assert list(turn.state.fallen) == ["L2"]


def test_x7_only_the_item_of_a_disbanded_unit_is_dropped():
    game = game_with_cards("L1 A5, T1 A1", {}, counties={"A1": county("red", "barracks")})
    game = after(game, deeds.PutItem("R1", Name("Crown"), bearer="L1"), deeds.PutItem("R2", Name("Orb"), bearer="T1"))
    turn = play(game, "", [DisbandUnits("red", "barracks", ("L1",), reason="his choice")])
    assert [step.item for step in steps_of(turn, steps.ItemDropped)] == ["R1"]


def test_e4_enterprises_that_yield_nothing_leave_no_line_in_the_ledger():
    game = game_of(counties={"A1": county("red", "barracks")}, income={"barracks": 0})
    assert play(game).state.estates["red"].ledger == ()
