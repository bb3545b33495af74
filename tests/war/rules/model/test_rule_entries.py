"""Entries are added to the house rules, changed and deleted, and whatever comes of that fits in a file."""

from random import Random
from typing import get_args

import pytest

from tests.war.games import game_of
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.war.files.rules_file import deeds_to_adopt, read_rules_file, write_rules_file
from voevoda.war.rules.deeds.apply_deed import apply_deeds
from voevoda.war.rules.deeds.rules_in_use import problems_with_change, without_unused_entry
from voevoda.war.rules.model.kinds import FLAG_TRAITS, POSSIBLE_VERBS
from voevoda.war.rules.model.rule_entries import Entry, EntryTable, names_in, with_new_entry
from voevoda.war.rules.model.rule_problems import MOST_RESOURCES
from voevoda.war.rules.model.rule_values import with_value
from voevoda.war.rules.model.shorthand import TARGETS_BY_EFFECT
from voevoda.war.text.rule_changes import changed_rules
from voevoda.war.text.rules_sheet import number_sections

GAME = game_of()
MODELS = {"kinds": "army", "operations": "attack"}
NEW = Name("new one", "новое")


def added(table, name=NEW, rules=GAME.rules):
    return with_new_entry(rules, table, name, MODELS.get(table, ""))


@pytest.mark.parametrize(
    ("table", "values"),
    [
        ("kinds", {("prices", "new-one"): 9, ("upkeep", "new-one"): 2}),
        ("resources", {("prices", "research"): {"coins": 8, "new-one": 1}}),
        ("enterprises", {("income", "new-one"): -1}),
        ("operations", {("technologies", "new-one"): 3, ("technologies", "new-one", "needs"): ["attack"]}),
        ("technologies", {("technologies", "new-one", "needs"): ["attack"]}),
    ],
)
def test_a_deleted_entry_leaves_nothing_behind(table, values):
    game = game_of(technologies=dict.fromkeys(GAME.rules.operations, 7))
    rules, entry = added(table, rules=game.rules)
    for path, value in values.items():
        rules = with_value(rules, path, value)
    assert without_unused_entry(game.state, rules, entry) == game.rules


@pytest.mark.parametrize(
    ("table", "path", "value", "user"),
    [
        ("kinds", ("kinds", "bluff", "shown_as"), "new-one", "bluff"),
        ("enterprises", ("kinds", "army", "raised_at"), "new-one", "army"),
        ("technologies", ("kinds", "fleet", "needs"), "new-one", "fleet"),
        ("operations", ("technologies", "breach", "needs"), ["new-one"], "breach"),
        ("resources", ("prices", "army"), {"new-one": 1}, "army"),
        ("resources", ("prices", "card"), {"new-one": 1}, "an operation card"),
        ("resources", ("upkeep", "engine"), {"new-one": 1}, "siege engine"),
        ("resources", ("income", "shipyard"), {"new-one": -1}, "shipyard"),
        ("resources", ("technologies", "attack"), {"new-one": 1}, "attack"),
    ],
)
def test_an_entry_that_another_rule_uses_is_not_deleted(table, path, value, user):
    rules, entry = added(table)
    with pytest.raises(RefusalError, match=f"“new one” cannot be deleted while it is in use: {user}."):
        without_unused_entry(GAME.state, with_value(rules, path, value), entry)


def test_an_operation_that_a_faction_has_researched_is_not_deleted():
    game = game_of(operations={"volley": {"effect": "attack"}}, factions={"red": {"technologies": ["volley"]}})
    with pytest.raises(RefusalError, match="in use"):
        without_unused_entry(game.state, game.rules, Entry("operations", "volley"))


def test_a_standard_entry_is_not_deleted():
    with pytest.raises(RefusalError, match="Every campaign has this one"):
        without_unused_entry(GAME.state, GAME.rules, Entry("operations", "sabotage"))


def test_one_resource_too_many_is_refused():
    rules = game_of(resources={f"r{number}": {} for number in range(MOST_RESOURCES - 1)}).rules
    with pytest.raises(RefusalError, match="up to"):
        added("resources", rules=rules)


def test_an_operation_cannot_be_named_as_an_ability_card_is():
    rules = game_of(abilities={"rage": {"name": "Rage", "text": "attack +3, self"}}).rules
    with pytest.raises(RefusalError, match="Another is already called"):
        added("operations", Name("rage"), rules)


def test_names_that_a_campaign_has_shared_all_along_stop_no_change():
    game = game_of(kinds={"bluff": {"name": "army"}})
    assert problems_with_change(game, with_value(game.rules, ("prices", "army"), 1)) == []


def test_an_import_replaces_a_card_of_the_same_key_and_keeps_the_rest():
    def deck(**texts):
        return {key: {"text": text} for key, text in texts.items()}

    game = game_of(abilities=deck(rage="attack +1, self", calm="defence +1, self"))
    from_file = game_of(abilities=deck(rage="attack +3, self")).rules
    after = apply_deeds(game, deeds_to_adopt(from_file, game))
    assert after.rules.abilities == game.rules.abilities | from_file.abilities


# These look like keys that are reserved or taken, or give no key at all.
AWKWARD_NAMES = ("card", "price", "name", "barracks", "army", "атака", "пролом", "???", "_", "1", "Конница", "a.b")


def random_edit(dice, rules):
    table = dice.choice(get_args(EntryTable))
    entry = Entry(table, dice.choice(list(names_in(rules, table))))
    text = dice.choice(AWKWARD_NAMES)
    name = dice.choice([Name(text), Name(ru=text)])
    kind = dice.choice(list(rules.kinds))
    goods = {resource: dice.randrange(3) for resource in rules.resources}
    technology, other_technology = dice.sample(list(rules.researchable), 2)
    values = {
        entry.name_path: name,
        ("prices", kind): goods,
        ("upkeep", kind): goods,
        ("income", dice.choice(list(rules.enterprises))): {key: count - 1 for key, count in goods.items()},
        ("technologies", technology): goods,
        ("technologies", technology, "needs"): [other_technology],
        ("kinds", kind, "needs"): technology,
        ("kinds", kind, "shown_as"): dice.choice([other for other in rules.kinds if other != kind]),
        ("kinds", kind, "travels"): dice.choice(list(POSSIBLE_VERBS)),
        ("kinds", kind, "may"): POSSIBLE_VERBS[rules.kinds[kind].travels],
        ("kinds", kind, dice.choice(FLAG_TRAITS)): dice.random() < 0.5,
    }
    match dice.randrange(5):
        case 0:
            return with_new_entry(rules, table, name, kind if table == "kinds" else dice.choice([*TARGETS_BY_EFFECT]))[
                0
            ]
        case 1:
            return without_unused_entry(GAME.state, rules, entry)
    return with_value(rules, *dice.choice(list(values.items())))


@pytest.mark.parametrize("seed", range(8))
def test_whatever_the_window_allows_can_be_told_printed_and_read_back_from_a_file(seed, tmp_path):
    dice = Random(seed)
    rules = GAME.rules
    for _step in range(80):
        try:
            edited = random_edit(dice, rules)
        except RefusalError:
            continue
        if not problems_with_change(GAME, edited):
            rules = edited
    write_rules_file(rules, tmp_path / "rules.toml")
    assert read_rules_file(tmp_path / "rules.toml") == rules
    assert list(changed_rules(GAME.rules, rules))
    assert list(changed_rules(rules, GAME.rules))
    assert number_sections(rules)
