"""What a trial counts, in games whose course is known."""

from fractions import Fraction

import pytest

from tests.war.games import CASES, game_of
from tests.war.mirrored_maps import mirrored_game
from tests.war.rules.computer.games import tally_of
from voevoda.base.errors import RefusalError
from voevoda.war.rules.trials.result import Spread, likely_range
from voevoda.war.rules.trials.setup import set_up_trial

TWO_AND_BEASTS = {key: CASES["factions"][key] for key in ("red", "blue", "beasts")}
LINE = {"land": ["A1", "A2", "A3", "B1"], "links": ["A1-A2", "A2-A3"]}


@pytest.fixture
def conquest():
    """Red's strong armies take blue's one county in the first turn. B1 is an island."""
    counties = {"A1": {"holder": "red"}, "A2": {"holder": "red"}, "A3": {"holder": "blue"}}
    game = game_of("L1 3 A1, L2 3 A1, T1 A3", map=LINE, factions=TWO_AND_BEASTS, counties=counties)
    return tally_of(game, 3, 2, blue="idle")


def test_the_conqueror_leads_and_the_conquered_is_wiped_out(conquest):
    assert conquest.games == 3
    assert conquest.factions["red"].led == 3
    assert conquest.factions["red"].wiped_out == {}
    assert conquest.factions["blue"].wiped_out == {1: 3}
    assert conquest.factions["blue"].disarmed == {1: 3}
    assert conquest.examples["blue", "wiped out"] == 1


def test_counties_and_strength_are_counted_from_the_opening_position(conquest):
    assert conquest.factions["red"].counties == {0: {2: 3}, 1: {3: 3}, 2: {3: 3}}
    assert conquest.factions["blue"].strength == {0: {1: 3}, 1: {0: 3}, 2: {0: 3}}


def test_the_map_has_the_battles_the_captures_and_the_visits(conquest):
    assert conquest.battles_at == {"A3": 3}
    assert conquest.captures_of == {"A3": 3}
    assert conquest.games_with_visit == {"A1": 3, "A2": 3, "A3": 3}
    assert conquest.first_contact == {1: 3}


def test_a_card_is_expected_for_every_unit_even_an_idle_players(conquest):
    assert conquest.cards == {1: {3: 3}, 2: {2: 3}}
    assert conquest.losses == {1: {1: 3}, 2: {0: 3}}


def test_a_tie_is_split_and_a_wild_faction_never_leads():
    holders = {"A1": "red", "A2": "beasts", "A3": "beasts", "B1": "blue"}
    counties = {code: {"holder": holder} for code, holder in holders.items()}
    tally = tally_of(game_of(map=LINE, factions=TWO_AND_BEASTS, counties=counties), 1, 1)
    assert {key: faction.led for key, faction in tally.factions.items()} == {
        "red": Fraction(1, 2),
        "blue": Fraction(1, 2),
        "beasts": 0,
    }


def test_a_fight_with_the_wild_is_no_contact():
    tally = tally_of(game_of("L1 3 A1, L2 3 A1, W1 A2", map=LINE, factions=TWO_AND_BEASTS), 1, 2, beasts="idle")
    assert tally.battles_at == {"A2": 1}
    assert tally.first_contact == {}


def test_equal_friends_draw_lots_for_a_county_that_both_enter():
    counties = {"A1": {"holder": "red"}, "A3": {"holder": "blue"}}
    game = game_of("L1 A1, T1 A3", map=LINE, factions=TWO_AND_BEASTS, counties=counties, peace=[["red", "blue"]])
    assert 5 <= tally_of(game, 20, 1).factions["red"].led <= 15


def test_a_campaign_without_treasuries_is_tried_as_if_it_had_them():
    game = mirrored_game(1, settings={"treasuries": False})
    assert set_up_trial(game).terms.assumes_treasuries
    assert tally_of(game, 1, 4).bought != {}


def test_every_fault_in_the_terms_is_told_at_once():
    with pytest.raises(RefusalError) as refusal:
        set_up_trial(mirrored_game(1), games=0, turns=201, styles={"north": "bold", "west": "sly"})
    assert list(refusal.value.problems) == [
        "A trial has from 1 to 100000 games.",
        "A trial game has from 1 to 200 turns.",
        "There is no faction “north”. Choose from: east, west.",
        "There is no style “sly”. Choose from: sensible, cautious, bold, trading, random, idle.",
    ]


def test_a_spread_gives_its_mean_and_its_quantiles():
    spread = Spread({1: 1, 2: 8, 10: 1})
    assert spread.mean() == 2.7
    assert [spread.quantile(share) for share in (0.1, 0.5, 0.9, 1)] == [1, 2, 2, 10]


@pytest.mark.parametrize(("share", "games", "expected"), [(0.5, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))])
def test_the_likely_range_is_wilsons_interval(share, games, expected):
    assert likely_range(share, games) == pytest.approx(expected, abs=1e-4)
