"""Every setting and number of the rules that a master can change, as the labelled and explained rows of a form."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.language import _
from voevoda.war.rules.model.operation_names import with_true_name
from voevoda.war.rules.model.rule_problems import RulePath
from voevoda.war.rules.model.rules import MOST_ACTIONS, Rules
from voevoda.war.rules.model.settings import (
    ChoiceSetting,
    Declaration,
    FlagSetting,
    NumberSetting,
    SettingGroup,
    Settings,
    SettingValue,
    applicable_declarations,
)
from voevoda.war.rules.model.shorthand import shorthand_of
from voevoda.war.text.names import RuleNames, capitalised


class RuleRow(NamedTuple):
    """One value in the form. It is a number within bounds, unless it has choices."""

    path: RulePath
    label: str
    least: int = 0
    most: int = LARGEST_NUMBER
    choices: dict[SettingValue, str] | None = None  # the label of each value


class RuleGroup(NamedTuple):
    """Rows that have one explanation beneath them."""

    heading: str  # if it is empty, the group goes on from the one before
    explanation: str
    rows: list[RuleRow]


def value_at(rules: Rules, path: RulePath) -> SettingValue | None:
    """Return the value that a path leads to, or None if these rules have no such thing."""
    table: dict[str, Any]
    match path:
        case ("settings", _name):
            table = asdict(rules.settings)
        case ("prices", _key):
            table = rules.prices
        case ("income", _key):
            table = rules.income
        case ("technologies", _key):
            table = rules.researchable
        case ("kinds", kind, _name):
            table = next((asdict(limits) for key, limits in rules.kinds.items() if key == kind), {})
        case ("operations", key, _name) if key in rules.operations:
            table = asdict(shorthand_of(rules.operations[key]))
        case _:
            return None
    value = table.get(path[-1])
    return RuleNames(rules).goods(value) if isinstance(value, dict) else value


def with_value(rules: Rules, path: RulePath, value: object) -> Rules:
    """Return a copy of the rules in which a path leads to this value."""
    if path[0] == "operations":
        key, name = path[1:]
        shorthand = replace(shorthand_of(rules.operations[key]), **{name: value})
        return replace(
            rules, operations=rules.operations | {key: with_true_name(key, rules.operations[key], shorthand.card)}
        )
    root = msgspec.to_builtins(rules)
    table = root
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    return msgspec.convert(root, Rules)


def rule_groups(rules: Rules) -> Iterator[RuleGroup]:
    """Yield the whole form for these rules, from the top down."""
    for group in SettingGroup:
        yield from _setting_groups(rules.settings, group)
    yield from _money_groups(rules)
    yield from _unit_groups(rules)
    yield from _operation_groups(rules)


def setting_row(name: str, declaration: Declaration) -> RuleRow:
    """Return the row that follows from a setting's declaration."""
    path = ("settings", name)
    label = declaration.label()
    match declaration:
        case FlagSetting():
            return RuleRow(path, label, choices={False: _("no"), True: _("yes")})
        case NumberSetting():
            return RuleRow(path, label, least=declaration.least, most=declaration.most)
        case ChoiceSetting():
            return RuleRow(path, label, choices={word: text() for word, text in declaration.choices.items()})


def _setting_groups(settings: Settings, group: SettingGroup) -> Iterator[RuleGroup]:
    declarations = applicable_declarations(settings)
    names = [name for name, declaration in declarations.items() if declaration.group is group]
    heading = group.heading
    for explanation, neighbours in groupby(names, key=lambda name: declarations[name].explanation()):
        yield RuleGroup(heading, explanation, [setting_row(name, declarations[name]) for name in neighbours])
        heading = ""


def _money_groups(rules: Rules) -> Iterator[RuleGroup]:
    names = RuleNames(rules)
    # The price of research is shown for each technology, in their own group.
    yield RuleGroup(
        _("Prices"),
        _("The game leaves them to the master; the defaults are ours (rule E4)."),
        [RuleRow(("prices", key), names.purchase(key)) for key in rules.prices if key != "research"],
    )
    yield RuleGroup(
        _("Income"),
        _("What each enterprise yields at the end of a turn, unless it is idle (rule E4)."),
        [RuleRow(("income", key), names.purchase(key)) for key in rules.income],
    )
    yield RuleGroup(
        _("Technologies"),
        _("The price of each. Reconnaissance allows scouts, and the others their operation cards (rules E1 and E3)."),
        [RuleRow(("technologies", key), names.technology(key)) for key in rules.researchable],
    )


def _unit_groups(rules: Rules) -> Iterator[RuleGroup]:
    for kind, traits in rules.kinds.items():
        yield RuleGroup(
            capitalised(str(traits.name)),
            _("A unit is raised at the first strength, and upgraded up to the second. Units in play keep theirs."),
            [
                RuleRow(("kinds", kind, "weakest"), _("Strength when raised")),
                RuleRow(("kinds", kind, "strongest"), _("Greatest strength")),
                RuleRow(("kinds", kind, "actions"), _("Actions a turn"), most=MOST_ACTIONS),
            ],
        )


def _operation_groups(rules: Rules) -> Iterator[RuleGroup]:
    """Yield a group for each operation that has an amount or a reach to set."""
    amount_explanations = {
        "actions": _("The actions that it adds to the unit's card."),
        "attack": _("The strength that it adds."),
        "defence": _("The strength that it adds."),
        "sabotage": _("The turns for which the enterprise stands idle."),
    }
    reaches: dict[SettingValue, str] = {"near-sector": _("only nearby"), "sector": _("anywhere")}
    heading = _("Operations")
    for key, card in rules.operations.items():
        operation = shorthand_of(card)
        label = str(operation.name)
        if operation.effect in amount_explanations:
            most = MOST_ACTIONS if operation.effect == "actions" else LARGEST_NUMBER
            row = RuleRow(("operations", key, "amount"), label, most=most)
            yield RuleGroup(heading, amount_explanations[operation.effect], [row])
        elif operation.target in reaches:
            explanation = _("How far its global form reaches from the faction's own counties and units.")
            row = RuleRow(("operations", key, "target"), label, choices=reaches)
            yield RuleGroup(heading, explanation, [row])
        heading = ""
