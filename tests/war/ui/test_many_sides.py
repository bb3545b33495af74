"""Battles of more than two sides, and two battles in one place, as the resolver tells them."""

import re

from hypothesis import given, settings

from tests.war.games import game_of, play
from tests.war.random_worlds import random_cards, random_game, seeds
from voevoda.ui.resolver.moments import Moment
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.ui.resolve.timeline import StepFilter, Timeline


def words_of_battle(timeline, index):
    moments, _folded = timeline.moments(StepFilter())
    return " ".join(timeline.describe(moment) for moment in moments if moment.step == index)


def test_the_list_of_steps_names_the_third_side_of_a_tie(sit_at):
    master = sit_at("L1 2 A1, T1 2 A1, G1 2 A1")
    master.press("Ctrl+4")
    master.open_tab("Steps")
    assert "Red March: defeated without striking a blow: L1. The greatest total is shared" in master.text()


def test_the_list_of_steps_names_a_unit_that_falls_with_no_strength():
    turn = play(game_of("L1 3 A1, T1 A1, T2 A1"), rulings=[SetStrength(("A1",), "T2", 0, reason="ill")])
    timeline = Timeline(turn)
    assert "T2 is destroyed" in words_of_battle(timeline, *timeline.battles)


@settings(max_examples=60)
@given(seeds)
def test_the_list_of_steps_names_every_unit_of_every_battle(dice):
    game = random_game(dice)
    timeline = Timeline(resolve(game, random_cards(dice, game)))
    for index, battle in timeline.battles.items():
        named = set(re.findall(r"\w+", words_of_battle(timeline, index)))
        assert {piece.unit for piece in battle.pieces if piece.unit} <= named


def test_the_masters_place_stays_in_the_second_of_two_battles_in_one_sector():
    peace = [["red", "green"], ["red", "gold"], ["blue", "green"], ["blue", "gold"]]
    timeline = Timeline(play(game_of("L1 2 A1, T1 A1, G1 2 A1, Y1 A1", peace=peace)))
    _first, second = timeline.battles
    assert timeline.counterpart(timeline.steps[second], Moment(second)).step == second
