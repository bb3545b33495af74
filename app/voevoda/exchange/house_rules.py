"""A scenario's changes to the default rules."""

from typing import get_args

from msgspec.structs import replace

from voevoda.game.fields import Field
from voevoda.language import Name, _
from voevoda.war.rules import MOST_ACTIONS, TARGETS_OF, Fog, Kind, Operation, Rules, Settings, default_rules


def read_rules(scenario: Field) -> Rules:
    rules = default_rules()
    kinds = scenario["kinds"].table(*rules.kinds)
    prices = scenario["prices"].table(*rules.prices)
    income = scenario["income"].table(*rules.income)
    operations = dict(rules.operations)
    for key, field in scenario["operations"].items():
        operations[key] = _operation(key, field, operations.get(key))
    return Rules(
        _settings(scenario["settings"], rules.settings),
        {key: _kind(kinds[key], kind) for key, kind in rules.kinds.items()},
        operations,
        {key: prices[key].number(usual) for key, usual in rules.prices.items()},
        {key: income[key].number(usual) for key, usual in rules.income.items()},
        rules.technologies | {one.holding(key).text(): one.number(0) for key, one in scenario["technologies"].items()},
    )


def _settings(field: Field, usual: Settings) -> Settings:
    field.table(*Settings.__struct_fields__)
    return Settings(
        field["ambush"].flag(default=usual.ambush),
        field["bluffs_capture"].flag(default=usual.bluffs_capture),
        field["fog"].choice(get_args(Fog), usual.fog),
        field["capital_fort"].number(usual.capital_fort),
        field["treasuries"].flag(default=usual.treasuries),
        field["units_per_barracks"].number(usual.units_per_barracks),
        field["fleets_per_shipyard"].number(usual.fleets_per_shipyard),
        field["cards_per_headquarters"].number(usual.cards_per_headquarters),
    )


def _kind(field: Field, usual: Kind) -> Kind:
    field.table("weakest", "strongest", "actions")
    weakest = field["weakest"].number(usual.weakest)
    strongest = field["strongest"].number(max(weakest, usual.strongest), least=weakest)
    actions = field["actions"].number(usual.actions, most=MOST_ACTIONS)
    return replace(usual, weakest=weakest, strongest=strongest, actions=actions)


def _operation(key: str, field: Field, usual: Operation | None) -> Operation:
    field.table("name", "effect", "target", "amount")
    effect = field["effect"].choice(TARGETS_OF, usual.effect if usual else "attack")
    if usual is None and not field["effect"].given:
        field.wrong(_("A new operation needs an effect."))
    targets = TARGETS_OF[effect]
    amount = usual.amount if usual else 1
    return Operation(
        field["name"].name() or (usual.name if usual else Name(key)),
        effect,
        field["target"].choice(targets, usual.target if usual and usual.target in targets else targets[0]),
        field["amount"].number(amount, most=MOST_ACTIONS) if effect == "actions" else field["amount"].number(amount),
        # Allowances are fixed before phase 1, so what changes one must be a side operation.
        side=effect == "actions",
    )
