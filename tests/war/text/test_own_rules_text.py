"""What players are told of a master's own game: on the rules sheet, and when the house rules change."""

import pytest

from tests.war.games import game_of
from voevoda.base.language import using_language
from voevoda.documents.text import as_text
from voevoda.war.rules.visibility.secrecy import faction_view
from voevoda.war.text.rule_changes import changed_rules
from voevoda.war.text.rulebook import OWN_GAME_RULES
from voevoda.war.text.rules_sheet import number_sections, rules_sheet

IRON = {"resources": {"res1": {"name": "iron"}}}
CAVALRY = {"like": "army", "name": "cavalry"}


def told(before, after):
    return list(changed_rules(game_of(**before).rules, game_of(**after).rules))


@pytest.mark.parametrize(
    ("before", "after", "phrases"),
    [
        ({}, IRON, ["Resources: added “iron”"]),
        (IRON, IRON | {"prices": {"army": {"coins": 5, "res1": 1}}}, ["Prices / army: 6 coins → 5 coins, 1 iron"]),
        ({}, {"upkeep": {"army": 1}}, ["Upkeep / army: 0 → 1"]),
        ({}, {"kinds": {"k1": CAVALRY}}, ["Kinds of unit: added “cavalry” (costs 6)"]),
        ({"kinds": {"k1": CAVALRY}, "upkeep": {"k1": 2}}, {}, ["Kinds of unit: removed “cavalry”"]),
        ({}, {"kinds": {"army": {"captures": False}}}, ["Army / Captures counties: yes → no"]),
        ({}, {"kinds": {"army": {"token": "horse"}}}, ["Army: a new token on the map"]),
        ({}, {"kinds": {"army": {"raised_at": "armoury"}}}, ["Army / Raised and kept by: barracks → armoury"]),
        ({}, {"enterprises": {"barracks": {"name": "camp"}}}, ["“barracks” is now called “camp”"]),
        ({}, {"technologies": {"attack": {"needs": ["breach"]}}}, ["Attack / Needs first: — → breach"]),
        (
            {},
            {"operations": {"attack": {"effect": "scout-unit"}}},
            ["Attack / Effect: Tells you its true kind and printed strength"],
        ),
        (
            IRON | {"prices": {"army": {"res1": 1}}},
            {"resources": {"res1": {"name": "ore"}}, "prices": {"army": {"res1": 1}}},
            ["“iron” is now called “ore”"],
        ),
    ],
)
def test_a_change_of_rules_is_told_once_and_by_names(before, after, phrases):
    assert told(before, after) == phrases


def test_a_name_that_only_follows_an_operations_strength_is_no_news():
    with using_language("ru"):
        assert told({}, {"operations": {"attack": {"amount": 3}}}) == ["Спецоперации / сила атаки +2: 2 → 3"]


def sheet_of(settings=(), **more):
    game = game_of("L1 A1", settings={"raises_a_turn": 0, **dict(settings)}, **more)
    return as_text(rules_sheet(faction_view(game, None)))


@pytest.mark.parametrize(
    ("house_rules", "numbers"),
    [
        ({}, ""),
        ({"people": {"ann": {"faction": "red"}}}, ""),
        ({"people": {"ann": {"faction": "red", "leader": True}}}, "L1 L3 L5"),
        ({"kinds": {"k1": CAVALRY}}, "K1 K3"),
        ({"kinds": {"k1": CAVALRY | {"travels": "air"}}}, "K1 K2 K3"),
        (IRON, "E5"),
        ({"enterprises": {"mine": {}}}, "E6"),
        ({"income": {"armoury": -1}}, "E7"),
        ({"upkeep": {"army": 1}}, "E8"),
        ({"upkeep": {"army": 1}, "settings": {"treasuries": False}}, ""),
        ({"settings": {"raises_a_turn": 2}}, "E9"),
        ({"settings": {"purses": True}}, "L1 L2 L3 L5"),
        ({"settings": {"secrets": "owner"}}, "L1 L3 L4 L5"),
    ],
)
def test_the_sheet_has_only_the_rules_that_a_campaign_uses(house_rules, numbers):
    sheet = sheet_of(**house_rules)
    assert {number for number in OWN_GAME_RULES if f"Rule {number}" in sheet} == set(numbers.split())


def test_the_sheet_gives_the_settings_in_words_and_not_by_their_keys():
    settings = {"unpaid": "disbanded", "raises_a_turn": 2, "purses": True, "secrets": "owner"}
    sheet = " ".join(sheet_of(settings, upkeep={"army": 1}).split())
    assert "An unpaid unit is disbanded" in sheet
    assert "raises at most 2 units in a turn" in sheet
    assert ' = "' not in sheet


def rows_of(title, **house_rules):
    sections = number_sections(game_of(**house_rules).rules)
    return next(section.table.rows for section in sections if section.title == title)


def test_the_sheet_tells_how_a_kind_differs():
    dragon = {"like": "army", "name": "dragon", "captures": False, "for_sale": False, "needs": "breach"}
    special = "Based on: army. Needs the technology: breach. Only the master gives it. Captures no counties."
    rows = rows_of("Kinds of unit", kinds={"k1": dragon}, upkeep={"k1": {"res1": 2}}, **IRON)
    assert rows[-1] == ("dragon", "not for sale", "2 iron", special)


def test_the_sheet_says_what_the_rules_call_a_renamed_kind():
    assert rows_of("Kinds of unit", kinds={"army": {"name": "host"}})[0] == ("host", "6", "The rules call it “army”.")


def test_the_sheet_tells_what_an_enterprise_takes_and_yields():
    rows = rows_of("Enterprises", enterprises={"e1": {"name": "mint"}}, income={"e1": {"res1": -1, "coins": 4}}, **IRON)
    assert rows[-1] == ("mint", "8 coins", "1 iron", "4 coins")


def test_the_sheet_tells_what_a_technology_needs():
    technologies = {"t1": {"name": "steel", "price": 3}, "attack": {"needs": ["t1"]}}
    assert ("attack", "8", "steel") in rows_of("Technologies", technologies=technologies)
