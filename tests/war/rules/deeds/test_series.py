"""Deeds that are done together give what they give one by one."""

from contextlib import suppress
from random import Random

import pytest

from tests.war.random_decks import with_abilities
from tests.war.random_deeds import random_deed, tried
from tests.war.random_worlds import random_game
from voevoda.base.errors import RefusalError
from voevoda.war.rules.deeds.apply_deed import DeedSeries, apply_deeds
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.state import Game


@pytest.mark.parametrize("seed", range(30))
def test_a_series_gives_what_its_deeds_give_one_by_one(seed):
    dice = Random(seed)
    start = random_game(dice)
    if seed % 2:
        start = with_abilities(dice, start)
    series = DeedSeries(start)
    game = start
    accepted = []
    for _ in range(80):
        deed = random_deed(dice, game)
        # A new game has no index yet, so this deed is judged on one that is worked out afresh.
        before = Game(game.board, game.rules, game.state)
        game = tried(before, deed)
        if game is not before:
            accepted.append(deed)
        with suppress(RefusalError):
            series.do(deed)
    assert list(broken_invariants(game)) == []
    assert series.result().state == game.state
    assert apply_deeds(start, accepted).state == game.state
