"""Every setting and number in the rules, named and explained."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.language import _
from voevoda.tabletop.rules.table import MOST_BASES, MOST_SPEED
from voevoda.war.rules.model.rules import MOST_ACTIONS, Rules
from voevoda.war.rules.model.shorthand import shorthand_of
from voevoda.war.text.names import kind_name, priced_name, technology_name

Path = tuple[str, ...]


class Setting(NamedTuple):
    path: Path
    title: str
    most: int = LARGEST_NUMBER
    choices: dict[str, str] | None = None


class Group(NamedTuple):
    title: str
    about: str
    settings: list[Setting]


def value_of(rules: Rules, path: Path) -> Any:
    """None if these rules have no such thing."""
    found: Any = rules.researchable if path[0] == "technologies" else getattr(rules, path[0])
    if path[0] == "operations":
        return getattr(shorthand_of(found[path[1]]), path[2]) if path[1] in found else None
    for key in path[1:]:
        found = found.get(key) if isinstance(found, dict) else getattr(found, key, None)
    return found


def with_value(rules: Rules, path: Path, value: object) -> Rules:
    if path[0] == "operations":
        short = msgspec.structs.replace(shorthand_of(rules.operations[path[1]]), **{path[2]: value})
        return msgspec.structs.replace(rules, operations=rules.operations | {path[1]: short.card})
    table = whole = msgspec.to_builtins(rules)
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    return msgspec.convert(whole, Rules)


def _one(key: str, title: str, about: str, choices: dict[str, str] | None = None) -> Group:
    return Group("", about, [Setting(("settings", key), title, choices=choices)])


def asked_outright() -> list[Group]:
    """Those on which games differ most."""
    fogs = {"open": _("no"), "sight": _("beyond sight")}
    return [
        _one(
            "ambush",
            _("Ambushes"),
            _("Hidden armies and fleets come out and fight an enemy who stops in their sector (H3)."),
        ),
        _one(
            "bluffs_capture",
            _("Bluffs capture"),
            _("A bluff takes a county as an army would, and so does not give itself away (C1)."),
        ),
        _one(
            "fog",
            _("Fog"),
            _("With fog, a faction sees only around its own and its allies' counties and units (I5)."),
            fogs,
        ),
    ]


def groups_of(rules: Rules) -> Iterator[Group]:
    yield from asked_outright()
    yield _one(
        "treasuries", _("Treasuries"), _("Without them there is no income, and everything is paid at the table (E4).")
    )
    yield _one("abilities", _("Ability cards"), _("You write special operations of your own, under Abilities."))
    if rules.settings.abilities:
        energy = [
            Setting(("settings", "energy_a_turn"), _("Energy gained in a turn")),
            Setting(("settings", "most_energy"), _("The most energy")),
        ]
        yield Group("", _("Energy pays for ability cards (A1)."), energy)
    yield _one("tabletop", _("Miniatures"), _("Any battle can be sent to a table, and fought there with miniatures."))
    if rules.settings.tabletop:
        formations = [
            Setting(("settings", "bases_a_point"), _("Bases for a point of strength"), MOST_BASES),
            Setting(("settings", "table_speed"), _("Speed on the table, in UD"), MOST_SPEED),
        ]
        yield Group("", _("A unit comes to the table with at least 1 base, and at most 12."), formations)
    yield _one("capital_fort", _("A capital's fort"), _("Its strength, where the master has set no other (M2)."))
    keeping = [
        Setting(("settings", "units_per_barracks"), _("Armies and scouts for each barracks")),
        Setting(("settings", "fleets_per_shipyard"), _("Fleets for each shipyard")),
        Setting(("settings", "cards_per_headquarters"), _("Cards a turn for each headquarters")),
    ]
    about = _("What one headquarters can make is set in the table of enterprises, under Makes (E1, E3).")
    yield Group(_("Enterprises"), about, keeping)
    prices = [Setting(("prices", key), priced_name(key)) for key in rules.prices if key != "research"]
    yield Group(_("Prices"), _("The game leaves them to the master; the defaults are ours (E4)."), prices)
    income = [Setting(("income", key), priced_name(key)) for key in rules.income]
    yield Group(_("Income"), _("What each enterprise yields at the end of a turn, unless it is idle (E4)."), income)
    known = [Setting(("technologies", key), technology_name(key, rules)) for key in rules.researchable]
    about = _("The price of each. Reconnaissance allows scouts, and the others their operation cards (E1, E3).")
    yield Group(_("Technologies"), about, known)
    for kind in rules.kinds:
        numbers = [
            Setting(("kinds", kind, "weakest"), _("Strength when raised")),
            Setting(("kinds", kind, "strongest"), _("Greatest strength")),
            Setting(("kinds", kind, "actions"), _("Actions a turn"), MOST_ACTIONS),
        ]
        about = _("A unit is raised at the first strength, and upgraded up to the second. Units in play keep theirs.")
        yield Group(kind_name(kind).capitalize(), about, numbers)
    yield from _operations(rules)


def _operations(rules: Rules) -> Iterator[Group]:
    reach = {"near-sector": _("only nearby"), "sector": _("anywhere")}
    amounts = {
        "actions": _("The actions that it adds to the unit's card."),
        "attack": _("The strength that it adds."),
        "defence": _("The strength that it adds."),
        "sabotage": _("The turns for which the enterprise stands idle."),
    }
    title = _("Operations")
    for key, one in ((key, shorthand_of(card)) for key, card in rules.operations.items()):
        if one.effect in amounts:
            amount = Setting(
                ("operations", key, "amount"),
                str(one.name),
                MOST_ACTIONS if one.effect == "actions" else LARGEST_NUMBER,
            )
            yield Group(title, amounts[one.effect], [amount])
        elif one.target in reach:
            about = _("How far its global form reaches from the faction's own counties and units.")
            yield Group(title, about, [Setting(("operations", key, "target"), str(one.name), choices=reach)])
        title = ""
