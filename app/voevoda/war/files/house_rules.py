"""Reads a scenario's changes to the default rules."""

import msgspec
from msgspec.structs import asdict, replace

from voevoda.base.checked_fields import LARGEST_NUMBER, Field
from voevoda.base.language import Name, _
from voevoda.war.files.operation_keys import operation_key, technology_key
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.operation_names import with_true_name
from voevoda.war.rules.model.rules import MOST_ACTIONS, Kind, Rules, default_rules
from voevoda.war.rules.model.settings import DECLARATIONS, ChoiceSetting, FlagSetting, NumberSetting, Settings
from voevoda.war.rules.model.shorthand import TARGETS_BY_EFFECT, Shorthand, shorthand_of


def read_rules(scenario: Field) -> Rules:
    """Return the default rules with a scenario's house rules applied. Problems go to the field."""
    defaults = default_rules()
    kinds = scenario["kinds"].table(*defaults.kinds)
    prices = scenario["prices"].table(*defaults.prices)
    income = scenario["income"].table(*defaults.income)
    operations = _read_operations(scenario["operations"], defaults.operations)
    return Rules(
        settings=_read_settings(scenario["settings"], defaults.settings),
        kinds={key: _read_kind(kinds[key], default) for key, default in defaults.kinds.items()},
        operations=operations,
        prices={key: prices[key].whole_number(default) for key, default in defaults.prices.items()},
        income={key: income[key].whole_number(default) for key, default in defaults.income.items()},
        technologies=defaults.technologies | _read_technologies(scenario["technologies"], operations),
    )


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


def _read_kind(field: Field, default: Kind) -> Kind:
    field.table("weakest", "strongest", "actions")
    weakest = field["weakest"].whole_number(default.weakest)
    strongest = field["strongest"].whole_number(max(weakest, default.strongest), least=weakest)
    actions = field["actions"].whole_number(default.actions, most=MOST_ACTIONS)
    return replace(default, weakest=weakest, strongest=strongest, actions=actions)


def _read_technologies(table: Field, operations: dict[str, Ability]) -> dict[str, int]:
    prices = {}
    for name, price in table.items():
        key = technology_key(price.with_value(name).text(), operations)
        if key in prices:
            price.add_problem(_("This key or table is given twice."))
        prices[key] = price.whole_number(0)
    return prices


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
