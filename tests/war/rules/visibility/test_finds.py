"""Scouting says whom it has revealed."""

import pytest

from tests.war.games import game_of, play
from tests.war.rules.abilities.common import game_with_cards, report_text
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.facts import HiddenUnitFinding
from voevoda.war.rules.visibility.secrecy import turn_report

COUNTIES = {"A2": {"holder": "blue", "fort": 0, "enterprises": {"Mill": "other"}}}
GAME = game_of("L1 A1, L2 scouts B2, T1 3 hidden A2, G1 A3", "K1 red scout-sector", counties=COUNTIES)
FIND = HiddenUnitFinding(1, "A2", "T1", "blue")
FOUND = f"A hidden unit of the faction “{GAME.state.factions['blue'].name}” was found in A2: T1."


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("orders", ["L1: #K1 A2", "@red: #K1 A2"])
def test_scouting_a_sector_tells_of_the_hidden_unit_and_then_of_the_enterprises(orders, short):
    assert f"{FOUND} Scouted A2. Enterprises: Mill." in report_text(play(GAME, orders), "red", short=short)


def test_scouts_that_enter_a_sector_tell_whom_they_have_found():
    assert FOUND in report_text(play(GAME, "L2: A2"), "red", short=True)


@pytest.mark.parametrize(
    ("text", "orders"),
    [("reveal, sector, others", "L1: #K1 A2"), ("move, unit, own", "L1: #K1 L2 A2")],
)
def test_an_ability_card_tells_whom_it_has_revealed(text, orders):
    game = game_with_cards("L1 A1, L2 scouts B1, T1 hidden A2", {"K1": text})
    assert FOUND in report_text(play(game, orders), "red", short=True)


def test_a_find_stays_in_later_reports():
    later = play(play(GAME, "L1: #K1 A2").after)
    assert f"Turn 1: {FOUND}" in report_text(later, "red", short=True)


def test_only_the_finder_is_told_of_a_find():
    turn = play(GAME, "L1: #K1 A2")
    assert [faction for faction in turn.state.factions if FIND in turn_report(turn, faction).findings] == ["red"]


def test_the_found_unit_is_not_told_by_whom():
    events = turn_report(play(GAME, "L1: #K1 A2"), "blue").events
    assert events == (steps.Revealed("war.H2", "T1", "A2", "found"),)


def test_two_factions_that_scout_at_once_are_both_told():
    game = game_of("L1 A1, T1 hidden A2, G1 A3", "K1 red scout-sector, K2 green scout-sector")
    turn = play(game, "L1: #K1 A2\nG1: #K2 A2")
    assert [faction for faction in ("red", "green") if FIND in turn_report(turn, faction).findings] == ["red", "green"]
