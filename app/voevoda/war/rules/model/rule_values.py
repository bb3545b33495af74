"""Reads and changes one value of the house rules, by the path that leads to it."""

from typing import Any, get_args

from msgspec.structs import asdict, replace

from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Verb
from voevoda.war.rules.model.goods import Amount, amount_of, goods_of
from voevoda.war.rules.model.kinds import STANDARD_TECHNOLOGIES, Kind, travelling_by
from voevoda.war.rules.model.operation_names import with_true_name
from voevoda.war.rules.model.rule_problems import RulePath
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.shorthand import shorthand_of


def value_at(rules: Rules, path: RulePath) -> Any:
    """Return the value that a path leads to, or None if these rules have no such thing."""
    match path:
        case ("settings", name):
            return asdict(rules.settings).get(name)
        case ("prices", key):
            return rules.prices.get(key)
        case ("income", key) if key in rules.enterprises:
            return rules.income.get(key, 0)
        case ("upkeep", key) if key in rules.kinds:
            return rules.upkeep.get(key, 0)
        case ("resources", key, "name"):
            return rules.resources.get(key)
        case ("enterprises", key, "name"):
            return rules.enterprises.get(key)
        case ("technologies", key):
            return rules.researchable.get(key)
        case ("technologies", key, "name") if key in rules.researchable:
            return rules.name_of_technology(key)
        case ("technologies", key, "needs") if key in rules.researchable:
            return rules.prerequisites.get(key, ())
        case ("kinds", key, trait) if key in rules.kinds:
            return asdict(rules.kinds[key]).get(trait)
        case ("operations", key, name) if key in rules.operations:
            return asdict(shorthand_of(rules.operations[key])).get(name)
    return None


def with_value(rules: Rules, path: RulePath, value: Any) -> Rules:
    """Return a copy of the rules in which a path leads to this value. `rule_problems` says whether it is a good one."""
    match path:
        case ("settings", name):
            return replace(rules, settings=replace(rules.settings, **{name: value}))
        case ("prices", key):
            return replace(rules, prices=rules.prices | {key: _as_stored(value)})
        case ("income", key):
            return replace(rules, income=rules.income | {key: _as_stored(value)})
        case ("upkeep", key):
            return replace(rules, upkeep=_with_unless(rules.upkeep, key, _as_stored(value), usual=0))
        case ("resources", key, "name"):
            return replace(rules, resources=rules.resources | {key: value})
        case ("enterprises", key, "name"):
            return replace(rules, enterprises=rules.enterprises | {key: value})
        case ("technologies", key):
            usual = rules.prices["research"] if key in rules.operations else None
            return replace(rules, technologies=_with_unless(rules.technologies, key, _as_stored(value), usual))
        case ("technologies", key, "name"):
            return _with_technology_name(rules, key, value)
        case ("technologies", key, "needs"):
            return replace(rules, prerequisites=_with_unless(rules.prerequisites, key, tuple(value), usual=()))
        case ("kinds", key, trait):
            return replace(rules, kinds=rules.kinds | {key: _with_trait(rules.kinds[key], trait, value)})
        case ("operations", key, name):
            old = rules.operations[key]
            new = replace(shorthand_of(old), **{name: value}).card
            return replace(rules, operations=rules.operations | {key: with_true_name(key, old, new)})
    raise KeyError(path)


def _as_stored(amount: Amount) -> Amount:
    return amount_of(goods_of(amount))


def _with_unless(table: dict[str, Any], key: str, value: object, usual: object) -> dict[str, Any]:
    """Return a table with this value, or without the key if it is the value that goes without saying."""
    changed = table | {key: value}
    if value == usual:
        del changed[key]
    return changed


def _with_technology_name(rules: Rules, key: str, name: Name) -> Rules:
    if key in rules.operations:
        return with_value(rules, ("operations", key, "name"), name)
    usual = STANDARD_TECHNOLOGIES.get(key)
    return replace(rules, technology_names=_with_unless(rules.technology_names, key, name, usual))


def _with_trait(kind: Kind, trait: str, value: Any) -> Kind:
    if trait == "travels":
        return travelling_by(kind, value)
    if trait == "may":
        return replace(kind, may=tuple(verb for verb in get_args(Verb) if verb in value))
    return replace(kind, **{trait: value})
