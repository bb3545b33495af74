"""What a faction's report tells it, and what it keeps from it (I2, I3, I5, T5)."""

import pytest

from tests.war.games import game_of, play
from tests.war.rules.test_economy import after
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.cards import Box, Move
from voevoda.war.rules.model.rulings import DisbandUnits, GiveCounty, SetStrength, VoidAction
from voevoda.war.rules.visibility.secrecy import opening_report, turn_report
from voevoda.war.rules.visibility.view import Verdict

ALLIES = [["red", "green"]]
FOG = {"fog": "sight"}


def events(turn, faction, kind):
    return [event for event in turn_report(turn, faction).events if isinstance(event, kind)]


def test_i2_a_report_lists_only_the_factions_own_unspent_cards():
    turn = play(game_of("L1 A1", "K1 red attack, K2 red breach, M1 blue attack"), "L1: #K1")
    assert turn_report(turn, "red").operation_cards == {"K2": "breach"}


def test_f2_only_its_two_factions_are_told_of_a_treaty():
    game = after(game_of(alliances=ALLIES), deeds.Treaty("red", "blue", "peace", next_turn=True))
    assert opening_report(game, "red").stances == {"green": "alliance"}
    assert len(opening_report(game, "blue").pacts) == 1
    assert opening_report(game, "gold").pacts == ()


def test_a_message_reaches_only_those_it_is_for_and_only_in_one_turns_report():
    game = after(game_of(), deeds.SendMessage("red", "For you."), deeds.SendMessage("", "For all."))
    first = play(game)
    assert turn_report(first, "red").messages == ("For you.", "For all.")
    assert turn_report(first, "blue").messages == ("For all.",)
    assert turn_report(play(first.after), "red").messages == ()


def test_i1_a_faction_is_shown_only_its_own_routes():
    turn = play(game_of("L1 A1, T1 A5"), "L1: A2\nT1: A4")
    assert [route.unit for route in turn_report(turn, "red").routes] == ["L1"]


def test_i2_of_a_ferry_only_the_fleets_and_the_passengers_factions_are_told():
    boarding = play(game_of("X1 fleet S2, G1 B2", alliances=ALLIES), "X1: load\nG1: embark S2")
    assert len(events(boarding, "red", steps.Boarded)) == 1
    assert events(boarding, "blue", steps.Boarded) == []

    landing = play(boarding.after, "X1: unload\nG1: B2")
    assert len(events(landing, "green", steps.Landed)) == 1
    assert events(landing, "blue", steps.Landed) == []


def test_i2_a_faction_is_told_only_of_its_own_units_stops():
    turn = play(game_of("L1 A1, T1 A2"), "L1: A2")
    assert [event.unit for event in events(turn, "red", steps.Stopped)] == ["L1"]


def test_c2_only_the_holder_is_told_what_pillage_has_destroyed():
    game = game_of("W1 A1", counties={"A1": {"holder": "red", "enterprises": {"Mill": "other"}}})
    turn = play(play(game, "W1: pillage").after)
    assert len(events(turn, "red", steps.Razed)) == 1
    assert events(turn, "blue", steps.Razed) == []


@pytest.mark.parametrize(
    ("units", "holder", "learns"),
    [
        pytest.param("L1 A1", "gold", True, id="its unit fell there"),
        pytest.param("", "red", True, id="it held the county"),
        pytest.param("L1 hidden A1", "gold", True, id="its unit is there at the end"),
        pytest.param("L1 A2", "gold", False, id="it is only next door"),
    ],
)
def test_i3_which_battles_a_faction_learns_of(units, holder, learns):
    turn = play(game_of(f"T1 3 A1, G1 A1,{units}", counties={"A1": {"holder": holder}}))
    assert bool(turn_report(turn, "red").battles) is learns


@pytest.mark.parametrize(("faction", "fell"), [("red", ("G1", "X1")), ("green", ("G1", "X1")), ("blue", ("X1",))])
def test_i3_only_its_own_faction_and_the_fleets_learn_of_a_passenger_in_a_battle(faction, fell):
    turn = play(game_of("X1 fleet S1, G1 X1, D1 3 fleet S1", alliances=ALLIES))
    (battle,) = turn_report(turn, faction).battles
    assert battle.fell == fell


@pytest.mark.parametrize(("strength", "winners"), [(1, ("blue",)), (2, ()), (3, ("red",))])
def test_i3_a_faction_learns_who_won(strength, winners):
    (battle,) = turn_report(play(game_of(f"L1 {strength} A1, T1 2 A1")), "red").battles
    assert battle.winners == winners


@pytest.mark.parametrize(
    ("units", "orders", "holder", "learns"),
    [
        pytest.param("L1 A3", "", "gold", True, id="it saw the county before and after"),
        pytest.param("", "", "red", True, id="it lost the county"),
        pytest.param("L1 A3", "L1: A4", "gold", False, id="it saw it only before"),
        pytest.param("L1 A4", "L1: A3", "gold", False, id="it saw it only after"),
    ],
)
def test_i5_which_changes_of_holder_a_faction_learns_of(units, orders, holder, learns):
    turn = play(game_of(f"T1 A1,{units}", counties={"A1": {"holder": holder}}, settings=FOG), orders)
    counties = [capture.county for capture in turn_report(turn, "red").captures]
    assert ("A1" in counties) is learns


@pytest.mark.parametrize(("shared", "reason"), [(True, "late"), (False, "")])
def test_t5_a_faction_is_told_of_a_ruling_on_its_card_and_of_the_reason_if_that_is_shared(shared, reason):
    ruling = VoidAction(Box("L1", 1), Move("A2"), reason="late", shared=shared)
    turn = play(game_of("L1 A1"), "L1: A2", [ruling])
    assert [told.reason for told in turn_report(turn, "red").rulings] == [reason]
    assert turn_report(turn, "blue").rulings == ()


def test_t5_only_its_own_faction_is_told_of_a_ruling_that_disbands():
    game = game_of("L1 A5, T1 A1", counties={"A1": {"holder": "red", "enterprises": {"Keep": "barracks"}}})
    rulings = [GiveCounty("B1", "gold", reason="a gift"), DisbandUnits("red", "barracks", ("L1",), reason="no room")]
    turn = play(game, "", rulings)
    assert len(turn_report(turn, "red").rulings) == 1
    assert turn_report(turn, "blue").rulings == ()


def test_t5_a_ruling_on_a_battle_or_a_county_is_told_only_if_shared_and_to_those_who_know_of_it():
    rulings = [
        SetStrength(("A1",), "L1", 5, reason="secret"),
        SetStrength(("A1",), "T1", 0, reason="asleep", shared=True),
        GiveCounty("A2", "gold", reason="a gift", shared=True),
    ]
    turn = play(game_of("L1 A1, T1 A1", settings=FOG), "", rulings)
    assert turn_report(turn, "red").verdicts == (
        Verdict(("A1",), "asleep", on_battle=True),
        Verdict(("A2",), "a gift", on_battle=False),
    )
    assert turn_report(turn, "green").verdicts == ()
