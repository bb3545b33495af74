"""Writes house rules as the tables of a scenario, and carries them from game to game in a file of their own."""

from pathlib import Path

import msgspec
import tomli_w
from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.toml_file import TomlFile
from voevoda.base.writing import back_up_file, write_together
from voevoda.war.files.decks import cards_to_add, deck_table, name_as_toml
from voevoda.war.files.house_rules import RULES_KEYS, read_rules
from voevoda.war.files.scenario import SCENARIO_KEYS, check_is_for_war
from voevoda.war.files.scenario_abilities import read_scenario_deck
from voevoda.war.files.scenario_kinds import kind_tables
from voevoda.war.rules.deeds.rules_in_use import conflicts_with_game
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.kinds import STANDARD_ENTERPRISES
from voevoda.war.rules.model.rule_values import with_value
from voevoda.war.rules.model.rules import STANDARD_RESOURCES, Rules
from voevoda.war.rules.model.shorthand import shorthand_of
from voevoda.war.rules.model.state import Game

TomlTable = dict[str, object]


def read_rules_file(path: Path) -> Rules:
    """Read the house rules and the ability cards of a file of rules, or of a whole scenario, or else refuse it."""
    file = TomlFile(path)
    check_is_for_war(file)
    root = file.root.table(*SCENARIO_KEYS)
    rules = read_rules(root)
    rules = replace(rules, abilities=read_scenario_deck(root, rules, path.parent))
    file.refuse_if_problems()
    # Whatever a file leaves out goes back to its default, so a file of another kind would undo all the house rules.
    if not any(root[key].is_given for key in ("map", *RULES_KEYS)):
        raise RefusalError(_("{file}: there are no house rules in this file.", file=path))
    return rules


def deeds_to_adopt(rules: Rules, game: Game) -> list[deeds.Deed]:
    """Return the deeds that give a game the rules of a file, with its ability cards, or refuse if they do not fit it.

    A card takes the place of the one with its key. The rest of the game's deck stays.
    """
    if conflicts := list(conflicts_with_game(game, rules)):
        lead = _("Nothing was imported, since the file's rules have no place for something in this game.")
        raise RefusalError(lead, *dict.fromkeys(conflict.cause for conflict in conflicts))
    deck = game.rules.abilities
    changed = {key: card for key, card in rules.abilities.items() if key in deck and card != deck[key]}
    others = {key: card for key, card in rules.abilities.items() if key not in deck}
    cards = changed | cards_to_add(others, replace(rules, abilities=deck | changed))
    put_cards = [deeds.PutAbility(key, card) for key, card in cards.items()]
    set_rules = deeds.SetRules(replace(rules, abilities={}))
    if rules.settings.abilities or not cards:
        return [set_rules, *put_cards]
    # The deck can be changed only while ability cards are switched on.
    switched_on = with_value(set_rules.rules, ("settings", "abilities"), value=True)
    return [deeds.SetRules(switched_on), *put_cards, set_rules]


def write_rules_file(rules: Rules, path: Path) -> None:
    """Write house rules, with their ability cards. An earlier file of that name is kept aside."""
    if path.suffix.lower() != ".toml":
        raise RefusalError(_("{file}: the name of a file of house rules ends in .toml.", file=path))
    data = tomli_w.dumps(rules_tables(rules), multiline_strings=True).encode()
    back_up_file(path, data)
    write_together({path: data})


def rules_tables(rules: Rules) -> TomlTable:
    """Return the tables from which `read_rules` gives these rules back. Those that say nothing new are left out."""
    own_resources = {key: name for key, name in rules.resources.items() if name != STANDARD_RESOURCES.get(key)}
    own_enterprises = {key: name for key, name in rules.enterprises.items() if name != STANDARD_ENTERPRISES.get(key)}
    tables: TomlTable = {
        "settings": msgspec.to_builtins(rules.settings),
        "resources": {key: {"name": name_as_toml(name)} for key, name in own_resources.items()},
        "enterprises": {key: {"name": name_as_toml(name)} for key, name in own_enterprises.items()},
        "prices": rules.prices,
        "income": rules.income,
        # A kind that is not listed would have the upkeep of the one that it is like.
        "upkeep": {key: rules.upkeep.get(key, 0) for key in rules.kinds} if rules.upkeep else {},
        "technologies": _technology_tables(rules),
        "kinds": kind_tables(rules.kinds),
        "operations": {key: _operation_table(card) for key, card in rules.operations.items()},
        "abilities": deck_table(rules.abilities),
    }
    return {key: table for key, table in tables.items() if table}


def _technology_tables(rules: Rules) -> TomlTable:
    """Return each technology as its price or, if it has a name or needs others first, as a table."""
    tables: TomlTable = {}
    for key in dict.fromkeys([*rules.technologies, *rules.prerequisites]):
        table: TomlTable = {}
        if key in rules.technology_names:
            table["name"] = name_as_toml(rules.technology_names[key])
        if key in rules.prerequisites:
            table["needs"] = rules.prerequisites[key]
        if table and key in rules.technologies:
            table["price"] = rules.technologies[key]
        tables[key] = table or rules.technologies[key]
    return tables


def _operation_table(card: Ability) -> TomlTable:
    operation = shorthand_of(card)
    name = name_as_toml(operation.name)
    return {"name": name, "effect": operation.effect, "target": operation.target, "amount": operation.amount}
