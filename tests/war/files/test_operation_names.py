"""An operation goes by the game's own Russian name and by its short one, in new campaigns and in old."""

import lzma
from pathlib import Path

import pytest

from tests.war.files.test_rosters import changes
from tests.war.games import scenario_from_file, scenario_of
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.files.orders import Source
from voevoda.war.rules.model.rule_values import with_value
from voevoda.war.rules.model.rules import default_rules

RELEASED = Path(__file__).parents[2] / "released" / "fixtures" / "war.voevoda.xz"
OWN_NAMES = {
    "Разведка соседнего сектора": "scout-sector",
    "Разрушение укреплений": "breach",
    "Сила атаки +2": "attack",
    "Сила защиты +2": "defence",
}
NAMES = OWN_NAMES | {"Разведка сектора": "scout-sector", "пролом": "breach", "атака": "attack", "оборона": "defence"}


def operations_read(campaign):
    text = "Фракция;Спецоперация\n" + "\n".join(f"red;{name}" for name in NAMES)
    return [deed.operation for deed in changes(campaign, "cards", Source("Paste", text.encode()))]


def game_with(**more):
    return scenario_from_file(scenario_of("L1 A1") | more).game


def test_a_new_campaign_has_the_games_own_names():
    operations = default_rules().operations
    assert [operations[key].name.ru.capitalize() for key in OWN_NAMES.values()] == list(OWN_NAMES)


def test_a_new_campaign_takes_both_names(campaign):
    assert operations_read(campaign) == list(NAMES.values())


def test_an_old_campaign_takes_both_names_and_keeps_its_own(tmp_path):
    path = tmp_path / "old.voevoda"
    path.write_bytes(lzma.decompress(RELEASED.read_bytes()))
    with Campaign(path) as campaign:
        assert operations_read(campaign) == list(NAMES.values())
        assert campaign.game.rules.operations["breach"].name.ru == "пролом"


@pytest.mark.parametrize(("name", "key"), NAMES.items())
def test_a_scenario_may_call_an_operation_by_either_name(name, key):
    game = game_with(
        factions={"red": {"technologies": [name, "Разведка"]}},
        cards={"K1": {"faction": "red", "operation": name}},
        technologies={name: 77},
    )
    assert game.state.cards["K1"].operation == key
    assert set(game.state.estates["red"].technologies) == {key, "reconnaissance"}
    assert game.rules.researchable[key] == 77


@pytest.mark.parametrize(
    ("key", "change", "name"),
    [
        ("attack", {"amount": 3}, "сила атаки +3"),
        ("scout-sector", {"target": "sector"}, "разведка сектора"),
        ("defence", {"amount": 1, "name": {"ru": "щит"}}, "щит"),
    ],
)
def test_a_house_rule_leaves_no_name_that_is_untrue(key, change, name):
    assert game_with(operations={key: change}).rules.operations[key].name.ru == name


def test_the_form_of_house_rules_keeps_the_name_true_too():
    rules = with_value(default_rules(), ("operations", "attack", "amount"), 3)
    assert rules.operations["attack"].name.ru == "сила атаки +3"
    assert with_value(rules, ("operations", "attack", "amount"), 2) == default_rules()
