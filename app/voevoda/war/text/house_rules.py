"""Every setting and number of the rules that a master can change, as the labelled and explained rows of a form."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.language import _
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

    @property
    def is_amount(self) -> bool:
        """Whether it is a price, an income or an upkeep, which may have several resources in it (E5)."""
        return self.path[0] in ("prices", "income", "upkeep", "technologies")


class RuleGroup(NamedTuple):
    """Rows that have one explanation beneath them."""

    heading: str  # if it is empty, the group goes on from the one before
    explanation: str
    rows: list[RuleRow]


def rule_groups(rules: Rules) -> Iterator[RuleGroup]:
    """Yield the whole form for these rules, from the top down."""
    yield from general_groups(rules)
    for key, kind in rules.kinds.items():
        explanation = _(
            "A unit is raised at the first strength, and upgraded up to the second. Units in play keep theirs."
        )
        yield RuleGroup(capitalised(str(kind.name)), explanation, kind_rows(key))
    heading = _("Operations")
    for key in rules.operations:
        if group := operation_group(rules, key):
            yield group._replace(heading=heading)
        heading = ""


def general_groups(rules: Rules) -> Iterator[RuleGroup]:
    """Yield the first part of the form, which has the settings and then every price and income."""
    for group in SettingGroup:
        yield from _setting_groups(rules.settings, group)
    yield from _money_groups(rules)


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
        [RuleRow(("income", key), names.purchase(key), least=-LARGEST_NUMBER) for key in rules.income],
    )
    if rules.upkeep:
        yield RuleGroup(
            _("Upkeep"),
            _("What each unit costs at the end of a turn, after income (rule E8)."),
            [RuleRow(("upkeep", key), names.kind(key)) for key in rules.kinds],
        )
    yield RuleGroup(
        _("Technologies"),
        _("The price of each. Reconnaissance allows scouts, and the others their operation cards (rules E1 and E3)."),
        [RuleRow(("technologies", key), names.technology(key)) for key in rules.researchable],
    )


def kind_rows(key: str) -> list[RuleRow]:
    """Return the rows for the numbers of a kind of unit."""
    return [
        RuleRow(("kinds", key, "weakest"), _("Strength when raised")),
        RuleRow(("kinds", key, "strongest"), _("Greatest strength")),
        RuleRow(("kinds", key, "actions"), _("Actions a turn"), most=MOST_ACTIONS),
    ]


def operation_group(rules: Rules, key: str) -> RuleGroup | None:
    """Return the one row for an operation's amount or reach, or None if it has neither to set."""
    amount_explanations = {
        "actions": _("The actions that it adds to the unit's card."),
        "attack": _("The strength that it adds."),
        "defence": _("The strength that it adds."),
        "sabotage": _("The turns for which the enterprise stands idle."),
    }
    reaches: dict[SettingValue, str] = {"near-sector": _("only nearby"), "sector": _("anywhere")}
    operation = shorthand_of(rules.operations[key])
    label = str(operation.name)
    if operation.effect in amount_explanations:
        most = MOST_ACTIONS if operation.effect == "actions" else LARGEST_NUMBER
        row = RuleRow(("operations", key, "amount"), label, most=most)
        return RuleGroup("", amount_explanations[operation.effect], [row])
    if operation.target in reaches:
        explanation = _("How far its global form reaches from the faction's own counties and units.")
        return RuleGroup("", explanation, [RuleRow(("operations", key, "target"), label, choices=reaches)])
    return None
