"""Finds what can be written in a rules file, but could not be played.

Settings are named here by their keys in the file, which are also the names of the records' fields.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, NamedTuple, get_args

from voevoda.base.checked_fields import KeyPath
from voevoda.base.errors import excerpt, with_suggestions
from voevoda.base.language import _
from voevoda.realm.rules.model.formulas import TICKS
from voevoda.realm.rules.model.rules import COINS, FOOD, TERRAIN_LETTERS, Definition, Losses, Rules, Sack, Sector
from voevoda.realm.rules.orders.words import folded

Problem = tuple[KeyPath, str]  # where in the file, and a sentence

PLANET_SIDE_LIMITS = (12, 400)  # the least and the most, of a planet
MOST_DEFINITIONS = 500  # in each catalogue

_LEVELS = 6
_PERCENT_CURVES = ("hunger_curve", "collection_curve")  # these may be empty
_MOST_FOUNDERS = 10_000
# Something is divided by each of these.
_POSITIVE = {
    "planet": ("land", "cells_a_resource"),
    "cities": ("power_divisor", "apart", "least_residents"),
    "upkeep": ("items_a_coin",),
    "forces": ("least_speed", "caravan_speed", "goods_a_weight", "improvements_a_type"),
    "spies": ("speed", "xp_a_percent", "blame_divisor"),
    "battle": ("pace_divisor", "defence_weight", "least_militia"),
    "kit": ("cities", "residents"),
}
_AT_MOST = {
    "planet": {"land": 100},
    "new_city": {"tax": 100, "share": 100},
    "upkeep": {"embezzled": 50},
    "forces": {"loading_reach": 5},
    "cities": {"apart": 20, "most_points": 200},
    "spies": {"hunts": 10},
    "battle": {"activations": 1000, "armed_at_home": 100},
    "kit": {"cities": 10, "neighbours": 30},
}
# What must be above 0 in an item of each kind, besides its labour.
_NEEDED_BY_KIND = {"hull": ("speed", "crew", "hits"), "weapon": ("attack",), "naval": ("attack", "shots")}


class _Bounds(NamedTuple):
    path: tuple[str, ...]
    least: int
    most: int


def problems_in_rules(rules: Rules) -> Iterator[Problem]:
    """Yield each problem that would keep these rules from being played."""
    yield from _check_bounds(rules)
    yield from _check_curves(rules)
    yield from _check_procedures(rules)
    yield from _check_definitions(rules)
    # The checks after these follow references, so every reference must lead somewhere.
    if problems := [*_check_names(rules), *_check_references(rules), *_check_sectors(rules)]:
        yield from problems
        return
    yield from _check_prerequisites(rules)
    yield from _check_attainable(rules)


def problems_in_known_rules(rules: Rules) -> Iterator[Problem]:
    """Yield each problem in the part of the rules that a state knows. Not everything in it need be attainable."""
    yield from _check_bounds(rules)
    yield from _check_procedures(rules)
    yield from _check_definitions(rules)
    yield from _check_names(rules)
    yield from _check_catalogue_references(rules)
    yield from _check_prerequisites(rules)


def _setting(rules: Rules, path: Iterable[str]) -> Any:
    value: Any = rules
    for key in path:
        value = getattr(value, key)
    return value


def _bounded_settings(rules: Rules) -> Iterator[_Bounds]:
    for key in ("width", "height"):
        yield _Bounds(("planet", key), *PLANET_SIDE_LIMITS)
    for group, limits in _AT_MOST.items():
        for key, most in limits.items():
            least = 1 if key in _POSITIVE.get(group, ()) else 0
            yield _Bounds((group, key), least, most)
    for key in ("morale", "health"):
        yield _Bounds(("new_city", key), 0, rules.cities.most_points)
    yield _Bounds(("cities", "least_founders"), 0, _MOST_FOUNDERS)
    for event in Sack.__struct_fields__:
        for key in Losses.__struct_fields__:
            yield _Bounds(("losses", event, key), 0, 100)


def _check_bounds(rules: Rules) -> Iterator[Problem]:
    for group, keys in _POSITIVE.items():
        for key in keys:
            if _setting(rules, (group, key)) <= 0:
                yield (group, key), _("This must be above 0.")
    for path, least, most in _bounded_settings(rules):
        if not least <= _setting(rules, path) <= most:
            yield path, _("This must be a whole number from {least} to {most}.", least=least, most=most)


def _check_curves(rules: Rules) -> Iterator[Problem]:
    for key in ("morale_curve", "health_curve", *_PERCENT_CURVES):
        curve = _setting(rules, ("cities", key))
        if key in _PERCENT_CURVES and not curve:
            continue
        if len(curve) < 2 or any(left >= right for left, right in pairwise(x for x, _y in curve)):
            yield ("cities", key), _("A curve needs two points or more, from left to right.")
        elif key in _PERCENT_CURVES and not all(0 <= percent <= 100 for _x, percent in curve):
            yield ("cities", key), _("The second number of each point is a per cent, from 0 to 100.")


def _check_procedures(rules: Rules) -> Iterator[Problem]:
    """Check the settings that are more than one number."""
    fewest_ticks, most_ticks = rules.forces.step_ticks
    if not 1 <= fewest_ticks <= most_ticks <= TICKS:
        yield ("forces", "step_ticks"), _("A tick is from 1 to {last}.", last=TICKS)

    if sorted(rules.upkeep.order) != ["buildings", "service", "stores"]:
        yield ("upkeep", "order"), _("Each of these comes once: {keys}.", keys="service, buildings, stores")

    levels = rules.forces.levels
    factors = rules.forces.factors
    levels_are_sound = len(levels) == _LEVELS and levels[0] == 0 and sorted(levels) == list(levels)
    factors_are_sound = len(factors) == _LEVELS and all(factors)
    if not (levels_are_sound and factors_are_sound):
        yield ("forces", "levels"), _("There are six levels, rising from 0 XP, and each has a factor above 0.")

    for mode, (nearest, furthest) in (("compact", rules.kit.compact), ("scattered", rules.kit.scattered)):
        if furthest < max(nearest, rules.cities.apart):
            yield ("kit", mode), _("No two cities could stand so far apart.")


def _check_definitions(rules: Rules) -> Iterator[Problem]:
    for key, terrain in rules.terrains.items():
        yield from _check_not_zero(("terrains", key), terrain, ("cost", "defence"))
    for key, item in rules.items.items():
        yield from _check_not_zero(("items", key), item, ("labour", *_NEEDED_BY_KIND.get(item.kind, ())))
    for key, resource in rules.resources.items():
        if resource.least > resource.most:
            yield ("resources", key, "most"), _("It is less than the least.")


def _check_not_zero(path: KeyPath, definition: Definition, fields: Iterable[str]) -> Iterator[Problem]:
    for field in fields:
        if not getattr(definition, field):
            yield (*path, field), _("This must be above 0.")


def _catalogues(rules: Rules) -> dict[str, Mapping[str, Definition]]:
    """Return the catalogues that a master may add to."""
    return {
        "resources": rules.resources,
        "technologies": rules.technologies,
        "buildings": rules.buildings,
        "items": rules.items,
        "improvements": rules.improvements,
    }


def _check_names(rules: Rules) -> Iterator[Problem]:
    if rules.terrains.keys() != TERRAIN_LETTERS.keys():
        yield ("terrains",), _("The terrains are: {keys}.", keys=", ".join(TERRAIN_LETTERS))
    if not any(terrain.share for key, terrain in rules.terrains.items() if key not in ("river", "sea")):
        yield ("terrains",), _("Some land needs a share of the planet.")
    for group, catalogue in _catalogues(rules).items():
        if len(catalogue) > MOST_DEFINITIONS:
            yield (group,), _("There may be up to {limit} of these.", limit=MOST_DEFINITIONS)
            continue
        taken = {folded(FOOD), folded(COINS)} if group == "items" else set()
        for key, definition in catalogue.items():
            spellings = set(map(folded, (key, *definition.name.spellings)))
            if not key.replace("-", "").isalnum() or key[0].isdigit():
                yield (group, key), _("A key is letters, digits and hyphens, and begins with a letter.")
            elif not definition.name or not taken.isdisjoint(spellings):
                yield (group, key), _("Orders could not tell it from another: give it a name of its own.")
            taken |= spellings


def _check_catalogue_references(rules: Rules) -> Iterator[Problem]:
    allowed_by_field = {
        "after": list(rules.technologies),
        "terrains": list(TERRAIN_LETTERS),
        "becomes": [key for key in TERRAIN_LETTERS if key != "sea"],
        "technology": list(rules.technologies),
        "sources": [*TERRAIN_LETTERS, *rules.resources],
        "cost": [FOOD, COINS, *rules.items],
    }
    for group, catalogue in _catalogues(rules).items():
        for key, definition in catalogue.items():
            for field, allowed in allowed_by_field.items():
                yield from _check_among((group, key, field), _keys_in(definition, field), allowed)


def _check_references(rules: Rules) -> Iterator[Problem]:
    yield from _check_catalogue_references(rules)
    goods = [FOOD, COINS, *rules.items]
    kit = rules.kit
    weapons = [key for key, item in rules.items.items() if item.kind == "weapon"]
    yield from _check_among(("kit", "technologies"), kit.technologies, rules.technologies)
    yield from _check_among(("kit", "buildings"), kit.buildings, rules.buildings)
    yield from _check_among(("kit", "goods"), kit.goods, goods)
    yield from _check_among(("kit", "weapon"), [kit.weapon], weapons)


def _keys_in(definition: Definition, field: str) -> Iterable[str]:
    """Return the keys that a field names. There are none if the definition lacks it, or has a number in it."""
    value = getattr(definition, field, ())
    if isinstance(value, str):
        return [value] if value else []
    return value if isinstance(value, tuple | dict) else ()


def _check_among(path: KeyPath, keys: Iterable[str], allowed: Collection[str]) -> Iterator[Problem]:
    for key in keys:
        if key not in allowed:
            problem = _("“{typed}” is not among those that fit here.", typed=excerpt(key))
            yield path, with_suggestions(problem, key, allowed)


def _check_sectors(rules: Rules) -> Iterator[Problem]:
    limited_sectors = [sector for sector in get_args(Sector) if sector != "palace"]
    yield from _check_among(("cities", "sector_limits"), rules.cities.sector_limits, limited_sectors)
    if not any(building.sector == "palace" for building in rules.buildings.values()):
        yield ("buildings",), _("One building must be the Palace.")
    for key, building in rules.buildings.items():
        if (building.sector == "science") != (building.branch is not None):
            yield ("buildings", key, "branch"), _("A science building has a branch, and no other has.")


def _check_prerequisites(rules: Rules) -> Iterator[Problem]:
    try:
        TopologicalSorter({key: technology.after for key, technology in rules.technologies.items()}).prepare()
    except CycleError as error:
        ring = error.args[1]
        yield ("technologies", ring[0], "after"), _("These need each other in a ring: {keys}.", keys=" → ".join(ring))


def _check_attainable(rules: Rules) -> Iterator[Problem]:
    attainable = _Attainable(rules)
    unmade = _("Nobody could ever make it: look at its technology, its trade, its sources and its cost.")
    yield from ((("items", key), unmade) for key in rules.items if key not in attainable.goods)
    unbuilt = _("Nobody could ever build it: look at its technology and its cost.")
    yield from ((("buildings", key), unbuilt) for key in rules.buildings if key not in attainable.buildings)
    unstudied = _("Nobody could ever study it: look at its branch's buildings and at what it comes after.")
    yield from ((("technologies", key), unstudied) for key in rules.technologies if key not in attainable.technologies)


class _Attainable:
    """All that a state could ever have, found by working forward from the starting kit until nothing more is had."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.technologies = set(rules.kit.technologies)
        self.buildings = set(rules.kit.buildings)
        self.goods = {FOOD, COINS}  # that can be made, so the kit's do not count
        self.sources = {key for key, terrain in rules.terrains.items() if terrain.share or key == "sea"}
        count = 0
        while count != self._count():
            count = self._count()
            self._study()
            self._prospect()
            self._build()
            self._make()

    def _count(self) -> int:
        return len(self.technologies) + len(self.buildings) + len(self.goods) + len(self.sources)

    def _is_unlocked(self, definition: Definition) -> bool:
        return not definition.technology or definition.technology in self.technologies

    def _study(self) -> None:
        branches = {self._rules.buildings[key].branch for key in self.buildings}
        for key, technology in self._rules.technologies.items():
            if technology.branch in branches and self.technologies.issuperset(technology.after):
                self.technologies.add(key)

    def _prospect(self) -> None:
        for key, resource in self._rules.resources.items():
            if self._is_unlocked(resource) and not self.sources.isdisjoint(resource.terrains):
                self.sources.add(key)

    def _build(self) -> None:
        at_hand = self.goods.union(self._rules.kit.goods)
        for key, building in self._rules.buildings.items():
            if self._is_unlocked(building) and at_hand.issuperset(building.cost):
                self.buildings.add(key)

    def _make(self) -> None:
        trades = {trade for key in self.buildings for trade in self._rules.buildings[key].trades}
        for key, item in self._rules.items.items():
            has_source = not item.sources or not self.sources.isdisjoint(item.sources)
            if self._is_unlocked(item) and item.trade in trades and self.goods.issuperset(item.cost) and has_source:
                self.goods.add(key)
