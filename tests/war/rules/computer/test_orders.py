"""What the computer does with its units, each thing in the smallest position that calls for it."""

import pytest

from tests.war.games import OWN_RULES, game_of, steps_of
from tests.war.rules.computer.games import handed_in, lines_of, turns_alone
from voevoda.war.rules.computer.styles import TEMPERS
from voevoda.war.rules.model import steps

COUNTIES = ["A1", "A2", "A3", "A4", "A5", "B1", "B2", "B3", "B4"]


def held(**counties_by_faction):
    """Return a scenario's counties. Those that are not named are red's."""
    holders = {code: faction for faction, codes in counties_by_faction.items() for code in codes.split()}
    return {code: {"holder": holders.get(code, "red")} for code in COUNTIES}


def with_fort(counties, code, strength):
    return counties | {code: counties[code] | {"fort": strength}}


def all_steps(turns, kind):
    return [step for turn in turns for step in steps_of(turn, kind)]


@pytest.mark.parametrize("style", TEMPERS)
def test_it_spreads_over_empty_land(style):
    game = game_of("L1 A1, L2 A1", counties={"A1": {"holder": "red"}})
    last = turns_alone(game, 6, style=style)[-1]
    assert {county.holder for county in last.state.counties.values()} == {"red"}


def test_it_guards_the_rich_county_that_an_enemy_can_reach():
    counties = with_fort(held(blue="A5"), "A5", 9)
    counties["A3"]["enterprises"] = {"Mill": "other", "Mint": "other", "Fair": "other"}
    assert lines_of(game_of("L1 3 A1, T1 A5", counties=counties)) == ["L1: A2, A3"]


def test_it_falls_on_a_weaker_enemy():
    [turn] = turns_alone(game_of("L1 3 A2, L2 3 A2, T1 A3", counties=held(blue="A3")), 1)
    assert "T1" not in turn.state.units
    assert turn.state.counties["A3"].holder == "red"


def test_it_does_not_storm_a_fort_that_it_cannot_take():
    turns = turns_alone(game_of("L1 3 A3", counties=with_fort(held(blue="A5"), "A5", 3)), 4)
    assert all_steps(turns, steps.Battle) == []


def test_it_gathers_strength_before_a_storm():
    turns = turns_alone(game_of("L1 3 A1, L2 3 B1, L3 2 A4", counties=with_fort(held(blue="A5"), "A5", 7)), 4)
    [battle] = all_steps(turns, steps.Battle)
    assert battle.sides[0].total == 8
    assert turns[-1].state.counties["A5"].holder == "red"


def test_it_brings_an_engine_to_a_fort_that_is_too_strong_for_its_armies():
    turns = turns_alone(game_of("L1 A4, L2 engine A1", counties=with_fort(held(blue="A5"), "A5", 9)), 4)
    assert turns[-1].state.counties["A5"].holder == "red"
    assert all_steps(turns, steps.Voided) == []


def test_it_breaches_a_fort_with_a_card():
    game = game_of("L1 A4", "K1 red breach", counties=with_fort(held(blue="A5"), "A5", 9))
    assert lines_of(game) == ["L1: A5", "@red: #K1 A5"]


def test_it_plays_an_attack_where_that_wins_the_battle():
    game = game_of("L1 A4, T1 A5", "K1 red attack", counties=held(blue="A5"))
    assert lines_of(game) == ["L1: #K1, A5"]


def test_it_ferries_an_army_to_an_island():
    islands = {"land": ["A1", "A2", "B1"], "sea": ["S1", "S2"], "links": ["A1-A2", "A2-S1", "S1-S2", "S2-B1"]}
    counties = {"A1": {"holder": "red"}, "A2": {"holder": "red"}}
    turns = turns_alone(game_of("L1 A1, X1 fleet S2", map=islands, counties=counties), 3)
    assert turns[-1].state.counties["B1"].holder == "red"


def test_its_scouts_hide_in_enemy_land():
    scouts = turns_alone(game_of("L1 scouts A1", counties=held(blue="A4 A5")), 3)[-1].state.units["L1"]
    assert scouts.hidden
    assert scouts.at in ("A4", "A5")


def test_it_scouts_a_county_and_then_sabotages_what_it_found():
    counties = held(blue="A5")
    counties["A5"]["enterprises"] = {"Old Mill": "other"}
    turns = turns_alone(game_of("", "K1 red scout-sector, K2 red sabotage", counties=counties), 2)
    assert [str(step.name) for step in steps_of(turns[1], steps.Sabotaged)] == ["Old Mill"]


def test_it_hides_a_unit_that_can_neither_hold_out_nor_get_away():
    game = game_of("L1 A5, T1 3 A4, T2 3 A4", "K1 red camouflage", counties=held(blue="A1 A2 A3 A4 B1 B2 B3 B4"))
    assert lines_of(game) == ["L1: wait", "@red: #K1 A5"]


def test_it_stands_a_bluff_where_it_has_no_guard():
    game = game_of("L1 bluff A1, T1 A5", counties=held(blue="A4 A5"))
    assert lines_of(game) == ["L1: A2, A3"]


def test_the_wild_pillage():
    turns = turns_alone(game_of("W1 3 A1", counties=held()), 12, faction="beasts")
    assert all_steps(turns, steps.PillageBegun) != []


def test_a_bold_player_burns_what_it_cannot_keep_and_a_trading_one_never_does():
    game = game_of("L1 A1, T1 3 A4", counties=with_fort(held(blue="A2 A4"), "A4", 9))
    cards = {style: {lines_of(game, style=style, seed=seed)[0] for seed in range(8)} for style in ("bold", "trading")}
    assert "L1: A2, pillage" in cards["bold"]
    assert "L1: A2, pillage" not in cards["trading"]


@pytest.mark.parametrize("treaty", ["peace", "alliances"])
def test_it_keeps_its_treaties(treaty):
    game = game_of("L1 3 A1, L2 3 B1, T1 A3", counties=held(blue="A2 A3", green="A5"), **{treaty: [["red", "blue"]]})
    turns = turns_alone(game, 4)
    assert all_steps(turns, steps.Battle) == []
    assert [(step.county, step.former) for step in all_steps(turns, steps.Captured)] == [("A5", "green")]


@pytest.mark.parametrize(
    ("effect", "attacks"),
    [("ban enter, explicit", False), ("ban move, explicit", False), ("ban hide, explicit", True)],
)
def test_it_obeys_a_ban_that_it_has_been_told_of(effect, attacks):
    game = game_of(
        "L1 3 A4, L2 3 A4, T1 A5",
        counties=held(blue="A5"),
        held={"K1": {"faction": "blue", "operation": "ward", "owners": ["T1"]}},
        abilities={"ward": {"name": "Ward", "text": f"[passive] D1+0\n{effect}, zone, enemy"}},
        settings={"abilities": True},
    )
    assert ("A5" in " ".join(lines_of(game))) == attacks


def test_it_plays_a_masters_own_kinds_by_their_traits():
    game = game_of("L1 cavalry A1", counties=held(blue="A4"), **OWN_RULES)
    assert lines_of(game) == ["L1: A2, A3, A4"]


def test_an_idle_player_hands_in_nothing():
    purchases, _game, lines = handed_in(game_of("L1 A1", counties=held(blue="A2")), style="idle")
    assert purchases == []
    assert lines == []


def test_the_seed_decides_between_equal_choices():
    game = game_of("L1 A3", counties={"A3": {"holder": "red"}})
    assert lines_of(game, seed=1) == lines_of(game, seed=1)
    assert len({tuple(lines_of(game, seed=seed)) for seed in range(8)}) > 1
