"""A scenario's changes to the default rules."""

from typing import get_args

from msgspec.structs import replace

from voevoda.base.checked_fields import Field
from voevoda.base.language import Name, _
from voevoda.tabletop.rules.table import MOST_BASES, MOST_SPEED
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.rules import MOST_ACTIONS, Fog, Kind, Rules, Settings, default_rules
from voevoda.war.rules.model.shorthand import PLAYED_ON, Shorthand, shorthand_of


def read_rules(scenario: Field) -> Rules:
    rules = default_rules()
    kinds = scenario["kinds"].table(*rules.kinds)
    prices = scenario["prices"].table(*rules.prices)
    income = scenario["income"].table(*rules.income)
    operations = dict(rules.operations)
    for key, field in scenario["operations"].items():
        operations[key] = _operation(key, field, shorthand_of(operations[key]) if key in operations else None)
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
        field["abilities"].flag(default=usual.abilities),
        field["energy_a_turn"].number(usual.energy_a_turn),
        field["most_energy"].number(usual.most_energy),
        field["tabletop"].flag(default=usual.tabletop),
        field["bases_a_point"].number(usual.bases_a_point, most=MOST_BASES),
        field["table_speed"].number(usual.table_speed, most=MOST_SPEED),
    )


def _kind(field: Field, usual: Kind) -> Kind:
    field.table("weakest", "strongest", "actions")
    weakest = field["weakest"].number(usual.weakest)
    strongest = field["strongest"].number(max(weakest, usual.strongest), least=weakest)
    actions = field["actions"].number(usual.actions, most=MOST_ACTIONS)
    return replace(usual, weakest=weakest, strongest=strongest, actions=actions)


def _operation(key: str, field: Field, usual: Shorthand | None) -> Ability:
    field.table("name", "effect", "target", "amount")
    effect = field["effect"].choice(PLAYED_ON, usual.effect if usual else "attack")
    if usual is None and not field["effect"].given:
        field.wrong(_("A new operation needs an effect."))
    targets = PLAYED_ON[effect]
    amount = usual.amount if usual else 1
    return Shorthand(
        field["name"].name() or (usual.name if usual else Name(key)),
        effect,
        field["target"].choice(targets, usual.target if usual and usual.target in targets else targets[0]),
        field["amount"].number(amount, most=MOST_ACTIONS) if effect == "actions" else field["amount"].number(amount),
    ).card
