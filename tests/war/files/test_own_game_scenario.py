"""A scenario's own kinds, resources and people: what is refused, what is warned of, and what an export keeps."""

import pytest
from hypothesis import given

from tests.war.games import OWN_RULES, WORLD, game_of, scenario_from_file, toml_of
from tests.war.random_own_games import random_own_game
from tests.war.random_worlds import seeds
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.campaign.json_output import game_json
from voevoda.war.files.rules_file import read_rules_file, write_rules_file
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.scenario_writer import write_scenario

MILLER = {"miller": {"name": "the Miller", "faction": "red"}}


def unit_with(**keys):
    return {"units": {"L1": {"faction": "red", "at": "A1", **keys}}}


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ({"kinds": {"armi": {"actions": 3}}}, "kinds.armi", "needs “like”.*army"),
        ({"kinds": {"own": {"like": "cavalry"}}}, "kinds.own.like", "is not one of"),
        ({"kinds": {"army": {"like": "fleet"}}}, "kinds.army.like", "is not one of"),
        ({"kinds": {"own": {"like": "army", "capture": True}}}, "kinds.own.capture", "Unknown key.*captures"),
        ({"kinds": {"own": {"like": "army", "travels": "air", "may": ["embark"]}}}, "kinds.own.may", "Only a land"),
        ({"kinds": {"own": {"like": "fleet", "may": ["load"]}}}, "kinds.own.may", "must unload too"),
        ({"kinds": {"own": {"like": "army", "shown_as": "yeti"}}}, "kinds.own.shown_as", "is not one of"),
        ({"kinds": {"own": {"like": "army", "raised_at": "lair"}}}, "kinds.own.raised_at", "is not one of"),
        ({"kinds": {"own": {"like": "army", "token": "blob"}}}, "kinds.own.token", "is not one of"),
        ({"kinds": {"card": {"like": "army"}}}, "kinds.card", "is in use"),
        ({"kinds": {"two words": {"like": "army"}}}, "kinds.two words", "A key is up to 40"),
        ({"enterprises": {"army": {}}}, "enterprises.army", "is in use"),
        ({"resources": {f"r{number}": {} for number in range(20)}}, "resources", "up to 20"),
        ({"prices": {"army": {"irn": 1}}, "resources": {"iron": {}}}, "prices.army.irn", "no resource “irn”.*iron"),
        ({"prices": {"army": {"coins": -1}}}, "prices.army.coins", "from 0"),
        ({"upkeep": {"mill": 1}}, "upkeep.mill", "Unknown key"),
        ({"technologies": {"a": {"needs": ["b"]}, "b": {"needs": ["a"]}}}, "technologies.a.needs", "need itself"),
        ({"technologies": {"a": {"needs": ["b"]}}}, "technologies.a.needs", "no technology “b”"),
        ({"factions": {"red": {"stock": {"coins": 1}}}}, "factions.red.stock", "written as “treasury”"),
        ({"people": {"miller": {}}}, "people.miller.faction", "missing"),
        ({"people": {"red": {"faction": "red"}}}, "people.red", "unlike any other"),
        ({"people": MILLER | {"twin": {"name": "The miller", "faction": "red"}}}, "people.twin", "already has"),
        ({"people": {"miller": {"faction": "red", "treasury": -1}}}, "people.miller.treasury", "from 0"),
        ({"people": MILLER, **unit_with(faction="blue", owner="miller")}, "units.L1.owner", "of another faction"),
        (
            {"counties": {"A1": {"enterprises": {"Mill": {"owner": "Tom"}}}}},
            "counties.A1.enterprises.Mill.owner",
            "only in a county that a faction holds",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_place(keys, place, cause):
    with pytest.raises(RefusalError, match=cause) as refusal:
        scenario_from_file(WORLD | keys)
    assert place in refusal.value.problems[0]


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"people": MILLER, **unit_with(owner="Miller")}, "“Miller” is taken for a new person. Is miller meant?"),
        ({"people": MILLER, **unit_with(owner="miler")}, "“miler” is taken for a new person. Is miller meant?"),
        ({"people": {"tom": {"faction": "red", "treasury": 3}}}, "lies unused without settings.purses = true"),
        ({"kinds": {"own": {"like": "army", "name": "fleet"}}}, "“fleet” names fleet too"),
        ({"kinds": {"own": {"like": "army", "needs": "reconaissance"}}}, "Is reconnaissance meant?"),
    ],
)
def test_a_likely_slip_is_warned_of(keys, warning, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(toml_of(WORLD | keys), encoding="utf-8")
    warnings = []
    read_scenario(path, warnings.append)
    assert len(warnings) == 1
    assert warning in warnings[0]


@pytest.mark.parametrize("owner", ["miller", "the Miller", "THE MILLER"])
def test_an_owner_is_an_id_or_a_name(owner):
    game = scenario_from_file(WORLD | {"people": MILLER, **unit_with(owner=owner)}).game
    assert game.state.units["L1"].owner == Name("the Miller")
    assert list(game.state.people) == ["miller"]


def test_a_flying_kind_leaves_behind_what_it_cannot_do():
    assert game_of(**OWN_RULES).rules.kinds["dragon"].may == ("pillage", "play")


def test_the_coins_and_the_standard_kinds_can_be_renamed():
    keys = {"resources": {"coins": {"name": "ducats"}, "salt": {}}, "kinds": {"army": {"name": "levy"}}}
    rules = game_of(**keys).rules
    assert rules.describe_goods({"salt": 1, "coins": 2}) == "2 ducats, 1 salt"
    assert str(rules.kinds["army"].name) == "levy"


def test_an_exported_scenario_carries_all_of_the_large_demo(tmp_path):
    with make_demo(tmp_path / "large.voevoda", LARGE_DEMO) as campaign:
        played = campaign.game
        write_scenario(played, campaign.geometry(), tmp_path / "next.toml")
    warnings = []
    game = read_scenario(tmp_path / "next.toml", warnings.append).game
    assert warnings == []
    assert game.rules == played.rules
    assert game.state.people == played.state.people
    assert game.state.units == played.state.units
    assert game.state.cards == played.state.cards
    assert holdings(game) == holdings(played)


def holdings(game):
    shown = game_json(game)
    purses = {key: (purse["treasury"], purse["stock"]) for key, purse in (shown["factions"] | shown["people"]).items()}
    works = {code: sorted(map(str, county["works"])) for code, county in shown["counties"].items()}
    rulers = {code: county["ruler"] for code, county in shown["counties"].items()}
    return purses, works, rulers


@given(seeds)
def test_a_file_of_house_rules_gives_them_back(tmp_path_factory, dice):
    rules = random_own_game(dice).rules
    path = tmp_path_factory.mktemp("rules") / "rules.toml"
    write_rules_file(rules, path)
    assert read_rules_file(path) == rules
