"""The battle calculator plays a made-up battle by the rules, and tells each side the least it must add to win."""

import pytest
from msgspec.structs import replace

from tests.war.games import steps_of
from voevoda.war.rules.battle.calculator import BattleSetup, Force, battle_of, least_strength_to_win, simulate_battle
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rules import default_rules

RULES = default_rules()


def armies(*strengths, **more):
    return Force(tuple((strength, 0) for strength in strengths), **more)


def totals(setup, rules=RULES):
    """Return the total of each side. The defender is A, and the attackers are B, C and so on."""
    battle = battle_of(simulate_battle(setup, rules))
    return {side.factions[0]: side.total for side in battle.sides}


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        pytest.param(BattleSetup([armies(2, 1), armies(3), armies(1)], fort=3), {"A": 6, "B": 3, "C": 1}, id="B3 fort"),
        pytest.param(BattleSetup([armies(1), armies(2)], fort=3, breached=True), {"A": 1, "B": 2}, id="breach"),
        pytest.param(BattleSetup([armies(1), armies(2, engines=1)], fort=3), {"A": 1, "B": 2}, id="B8 engine"),
        pytest.param(BattleSetup([armies(1, bluffs=1), armies(2)]), {"A": 1, "B": 2}, id="U bluff"),
        pytest.param(BattleSetup([armies(1, 1, cards=1), armies(3, cards=1)]), {"A": 4, "B": 5}, id="B10 cards"),
        pytest.param(BattleSetup([armies(1, cards=2), armies(1)]), {"A": 3, "B": 1}, id="O3 one card each"),
        pytest.param(BattleSetup([Force(((1, 2),)), armies(2)], at_sea=True), {"A": 3, "B": 2}, id="B3 passenger"),
    ],
)
def test_the_totals_are_those_of_the_rules(setup, expected):
    assert totals(setup) == expected


def test_attackers_play_a_card_and_arrive_even_if_house_rules_give_one_action():
    kinds = {name: replace(kind, actions=1) for name, kind in RULES.kinds.items()}
    assert totals(BattleSetup([armies(1), armies(1, cards=1)]), replace(RULES, kinds=kinds)) == {"A": 1, "B": 3}


@pytest.mark.parametrize("defence", range(1, 10))
def test_b4_the_least_to_win_is_one_more_than_a_tie(defence):
    assert least_strength_to_win(BattleSetup([armies(), armies(1)], fort=defence), RULES, side=1) == defence


def test_a_side_that_wins_already_need_add_nothing():
    assert least_strength_to_win(BattleSetup([armies(3), armies(2)]), RULES, side=0) == 0


def test_b8_with_an_engine_only_the_garrison_must_be_beaten():
    setup = BattleSetup([armies(2), armies(1)], fort=3)
    assert least_strength_to_win(setup, RULES, side=1) == 5
    assert least_strength_to_win(setup, RULES, side=1, engine=True) == 2


def test_the_added_unit_brings_no_card():
    assert least_strength_to_win(BattleSetup([armies(3, 3), armies(1, cards=2)]), RULES, side=1) == 4


def test_at_sea_the_added_fleet_brings_no_passenger():
    assert least_strength_to_win(BattleSetup([armies(3), armies(1)], at_sea=True), RULES, side=1) == 3


@pytest.mark.parametrize(
    ("setup", "side", "least"),
    [
        (BattleSetup([armies(1), armies()]), 0, 0),
        (BattleSetup([armies(), armies()], fort=3), 0, 0),
        (BattleSetup([armies(), armies()]), 0, 1),
        (BattleSetup([armies(), armies()]), 1, 1),
        (BattleSetup([armies(), armies()], fort=3), 1, 4),
    ],
)
def test_a_side_that_nobody_opposes_need_only_be_there(setup, side, least):
    assert least_strength_to_win(setup, RULES, side) == least


def test_the_least_to_win_is_a_whole_number():
    assert isinstance(least_strength_to_win(BattleSetup([armies(2), armies(1)]), RULES, side=1), int)


def test_only_the_defender_has_a_fort():
    counties = simulate_battle(BattleSetup([armies(1), armies(1)], fort=3), RULES).before.state.counties
    assert [county.fort for county in counties.values()] == [3, 0]


def test_the_defender_waits_and_breaks_no_rule():
    assert steps_of(simulate_battle(BattleSetup([armies(1), armies(1)]), RULES), steps.Voided) == []


def test_the_units_of_a_side_are_numbered_from_1():
    assert list(simulate_battle(BattleSetup([armies(1, 1), armies(1)]), RULES).before.state.units) == ["A1", "A2", "B1"]
