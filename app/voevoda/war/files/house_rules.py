"""Reads a scenario's changes to the default rules."""

from functools import partial, reduce
from operator import getitem

import msgspec
from msgspec.structs import asdict, replace

from voevoda.base.checked_fields import LARGEST_NUMBER, Field
from voevoda.base.language import Name, _
from voevoda.war.files.amounts import read_amount
from voevoda.war.files.operation_keys import operation_key, technology_key
from voevoda.war.files.scenario_kinds import read_kinds
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.goods import Amount
from voevoda.war.rules.model.operation_names import with_true_name
from voevoda.war.rules.model.rule_problems import RESERVED_RESOURCE_KEYS, rule_problems
from voevoda.war.rules.model.rules import MOST_ACTIONS, Rules, default_rules
from voevoda.war.rules.model.settings import DECLARATIONS, ChoiceSetting, FlagSetting, NumberSetting, Settings
from voevoda.war.rules.model.shorthand import TARGETS_BY_EFFECT, Shorthand, shorthand_of

RULES_KEYS = (
    "settings", "resources", "enterprises", "prices", "income", "upkeep", "technologies", "kinds", "operations",
)  # fmt: skip


def read_rules(scenario: Field) -> Rules:
    """Return the default rules with a scenario's house rules applied. Problems go to the field."""
    defaults = default_rules()
    problems_before = len(scenario.problems)
    rules = replace(
        defaults,
        settings=_read_settings(scenario["settings"], defaults.settings),
        resources=_read_names(scenario["resources"], defaults.resources),
        enterprises=_read_names(scenario["enterprises"], defaults.enterprises),
        operations=_read_operations(scenario["operations"], defaults.operations),
    )
    rules = _with_technologies(rules, scenario["technologies"])
    kinds = read_kinds(scenario["kinds"], rules.enterprises, partial(technology_key, rules=rules))
    rules = _with_amounts(replace(rules, kinds=kinds), scenario)
    rules = _with_technology_prices(rules, scenario["technologies"])
    # A value that could not be read has been replaced by its default, which might cause a second problem.
    if len(scenario.problems) == problems_before:
        for path, cause in rule_problems(rules):
            reduce(getitem, path, scenario).add_problem(cause)
    return rules


def _read_names(table: Field, defaults: dict[str, Name]) -> dict[str, Name]:
    """Read the resources, or the kinds of enterprise. A standard one can be given another name."""
    names = dict(defaults)
    for key, field in table.items():
        names[key] = field.table("name")["name"].name() or defaults.get(key) or Name(key)
    return names


def _with_amounts(rules: Rules, scenario: Field) -> Rules:
    """Read the prices, incomes and upkeep. A new kind of unit has those of the kind that it is like (K1)."""
    resources = rules.resources
    price_fields = scenario["prices"].table(*rules.prices, *rules.kinds, *rules.enterprises)
    income_fields = scenario["income"].table(*rules.enterprises)
    upkeep_fields = scenario["upkeep"].table(*rules.kinds)
    prices = {key: read_amount(price_fields[key], resources, default) for key, default in rules.prices.items()}
    income = {}
    for key in rules.enterprises:
        income[key] = read_amount(income_fields[key], resources, rules.income.get(key, 0), may_take=True)
        if key not in prices:
            prices[key] = read_amount(price_fields[key], resources, prices["other"])
    upkeep: dict[str, Amount] = {}
    for key, kind in rules.kinds.items():
        if amount := read_amount(upkeep_fields[key], resources, upkeep.get(kind.like, 0)):
            upkeep[key] = amount
        if key not in prices:
            prices[key] = read_amount(price_fields[key], resources, prices[kind.like])
    return replace(rules, prices=prices, income=income, upkeep=upkeep)


def _read_settings(table: Field, defaults: Settings) -> Settings:
    table.table(*DECLARATIONS)
    values = asdict(defaults)
    for name, declaration in DECLARATIONS.items():
        field = table[name]
        default = values[name]
        match declaration:
            case FlagSetting():
                values[name] = field.flag(default=default)
            case NumberSetting():
                values[name] = field.whole_number(default, least=declaration.least, most=declaration.most)
            case ChoiceSetting():
                values[name] = field.choice(declaration.choices, default)
    return msgspec.convert(values, Settings)


def _is_described(technology: Field) -> bool:
    """Return whether a technology is written as a table of its name, price and needs, and not as a bare price."""
    return any(technology[key].is_given for key in RESERVED_RESOURCE_KEYS)


def _technology_fields(table: Field, rules: Rules) -> list[tuple[str, Field]]:
    """Return each technology's key with its field. The table may call a standard one by its name."""
    return [(technology_key(field.with_value(key).text(), rules), field) for key, field in table.items()]


def _with_technologies(rules: Rules, table: Field) -> Rules:
    """Read the technologies' names, and then what each needs, which may be written by those names."""
    fields: dict[str, Field] = {}
    names = {}
    for key, field in _technology_fields(table, rules):
        if key in fields:
            field.add_problem(_("This key or table is given twice."))
        fields[key] = field
        if _is_described(field) and (name := field.table(*RESERVED_RESOURCE_KEYS)["name"].name()):
            if key in rules.operations:
                field["name"].add_problem(_("An operation is given its name under “operations”."))
            names[key] = name
    rules = replace(rules, technology_names=names)
    prerequisites = {}
    for key, field in fields.items():
        if needed := [technology_key(entry.text(), rules) for entry in field["needs"].elements()]:
            prerequisites[key] = tuple(dict.fromkeys(needed))
    return replace(rules, prerequisites=prerequisites)


def _with_technology_prices(rules: Rules, table: Field) -> Rules:
    """Read the technologies' prices. One with none, such as one that only a kind names, has that of "research"."""
    usual_price = rules.prices["research"]
    prices = dict(rules.technologies)
    written = _technology_fields(table, replace(rules, technology_names={})) if isinstance(table.value, dict) else []
    for key, field in written:
        price = field["price"] if _is_described(field) else field
        if price.is_given or key not in rules.operations:
            prices[key] = read_amount(price, rules.resources, prices.get(key, usual_price))
    for kind in rules.kinds.values():
        if kind.needs and kind.needs not in rules.operations:
            prices.setdefault(kind.needs, usual_price)
    return replace(rules, technologies=prices)


def _read_operations(table: Field, defaults: dict[str, Ability]) -> dict[str, Ability]:
    operations = dict(defaults)
    seen = set()
    for written_key, field in table.items():
        key = written_key
        if key not in defaults and not field["effect"].is_given:
            key = operation_key(key, defaults) or key  # with no effect it cannot be a new one
        if key in seen:
            field.add_problem(_("This key or table is given twice."))
        seen.add(key)
        default = defaults.get(key)
        card = _read_operation(key, field, shorthand_of(default) if default else None).card
        operations[key] = with_true_name(key, default, card) if default else card
    return operations


def _read_operation(key: str, field: Field, default: Shorthand | None) -> Shorthand:
    """Read a change to a default operation or, if there is no default, a new operation."""
    field.table("name", "effect", "target", "amount")
    effect = field["effect"].choice(TARGETS_BY_EFFECT, default.effect if default else "attack")
    if default is None:
        if not field["effect"].is_given:
            field.add_problem(_("A new operation needs an effect."))
        default = Shorthand(Name(key), effect, TARGETS_BY_EFFECT[effect][0], amount=1)
    targets = TARGETS_BY_EFFECT[effect]
    default_target = default.target if default.target in targets else targets[0]
    most = MOST_ACTIONS if effect == "actions" else LARGEST_NUMBER
    return Shorthand(
        name=field["name"].name() or default.name,
        effect=effect,
        target=field["target"].choice(targets, default_target),
        amount=field["amount"].whole_number(default.amount, most=most),
    )
