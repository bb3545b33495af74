"""What can be written in a rules file, but could not be played."""

from collections.abc import Container, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from voevoda.base.checked_fields import KeyPath
from voevoda.base.errors import excerpt, with_nearest
from voevoda.base.language import _
from voevoda.realm.rules.model.formulas import TICKS
from voevoda.realm.rules.model.rules import COINS, FOOD, LETTERS, Definition, Rules
from voevoda.realm.rules.orders.words import folded

Flaw = tuple[KeyPath, str]

SIDES = (12, 400)  # of a planet
MOST_DEFINITIONS = 500  # in each catalogue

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
    "forces": {"loading_reach": 5},
    "cities": {"apart": 20, "most_points": 200},
    "spies": {"hunts": 10},
    "battle": {"activations": 1000},
    "kit": {"cities": 10},
}


def flaws_of(rules: Rules) -> Iterator[Flaw]:
    yield from _of_numbers(rules)
    yield from _of_definitions(rules)
    if unsound := [*_of_names(rules), *_of_references(rules)]:
        yield from unsound
        return
    try:
        TopologicalSorter({key: one.after for key, one in rules.technologies.items()}).prepare()
    except CycleError as error:
        ring = error.args[1]
        yield ("technologies", ring[0], "after"), _("These need each other in a ring: {keys}.", keys=" → ".join(ring))
    yield from _of_making(rules)


def _of_numbers(rules: Rules) -> Iterator[Flaw]:
    above_zero = _("This must be above 0.")
    for group, keys in _POSITIVE.items():
        yield from (((group, key), above_zero) for key in keys if getattr(getattr(rules, group), key) <= 0)
    limits: list[tuple[KeyPath, int, int, int]] = [
        (("planet", key), getattr(rules.planet, key), *SIDES) for key in ("width", "height")
    ]
    limits += [
        ((g, k), getattr(getattr(rules, g), k), int(k in _POSITIVE.get(g, ())), most)
        for g, some in _AT_MOST.items()
        for k, most in some.items()
    ]
    limits += [
        (("new_city", key), getattr(rules.new_city, key), 0, rules.cities.most_points) for key in ("morale", "health")
    ]
    for event in rules.losses.__struct_fields__:
        losses = getattr(rules.losses, event)
        limits += [(("losses", event, key), getattr(losses, key), 0, 100) for key in losses.__struct_fields__]
    for path, value, least, most in limits:
        if not least <= value <= most:
            yield path, _("This must be a whole number from {least} to {most}.", least=least, most=most)
    for key in ("morale_curve", "health_curve"):
        if len(curve := getattr(rules.cities, key)) < 2 or any(one[0] >= other[0] for one, other in pairwise(curve)):
            yield ("cities", key), _("A curve needs two points or more, from left to right.")
    if not 1 <= rules.forces.step_ticks[0] <= rules.forces.step_ticks[1] <= TICKS:
        yield ("forces", "step_ticks"), _("A tick is from 1 to {last}.", last=TICKS)
    if sorted(rules.upkeep.order) != ["buildings", "service", "stores"]:
        yield ("upkeep", "order"), _("Each of these comes once: {keys}.", keys="service, buildings, stores")
    levels, factors = rules.forces.levels, rules.forces.factors
    if len(levels) != 6 or len(factors) != 6 or levels[0] or sorted(levels) != list(levels) or not all(factors):
        yield ("forces", "levels"), _("There are six levels, rising from 0 XP, and each has a factor above 0.")
    for mode in ("compact", "scattered"):
        if not rules.cities.apart <= (apart := getattr(rules.kit, mode))[1] >= apart[0]:
            yield ("kit", mode), _("No two cities could stand so far apart.")


def _of_definitions(rules: Rules) -> Iterator[Flaw]:
    above_zero = _("This must be above 0.")
    for key, terrain in rules.terrains.items():
        yield from ((("terrains", key, one), above_zero) for one in ("cost", "defence") if not getattr(terrain, one))
    for key, item in rules.items.items():
        needed = {"hull": ("speed", "crew", "hits"), "weapon": ("attack",), "naval": ("attack", "shots")}
        yield from (
            (("items", key, k), above_zero) for k in ("labour", *needed.get(item.kind, ())) if not getattr(item, k)
        )
    for key, resource in rules.resources.items():
        if resource.least > resource.most:
            yield ("resources", key, "most"), _("It is less than the least.")


def _catalogues(rules: Rules) -> Iterator[tuple[str, dict[str, Definition]]]:
    for group in ("resources", "technologies", "buildings", "items", "improvements"):
        yield group, getattr(rules, group)


def _of_names(rules: Rules) -> Iterator[Flaw]:
    if rules.terrains.keys() != LETTERS.keys():
        yield ("terrains",), _("The terrains are: {keys}.", keys=", ".join(LETTERS))
    if not any(one.share for key, one in rules.terrains.items() if key not in ("river", "sea")):
        yield ("terrains",), _("Some land needs a share of the planet.")
    for group, catalogue in _catalogues(rules):
        if len(catalogue) > MOST_DEFINITIONS:
            yield (group,), _("There may be up to {limit} of these.", limit=MOST_DEFINITIONS)
            continue
        taken = {FOOD, COINS} if group == "items" else set()
        taken = set(map(folded, taken))
        for key, one in catalogue.items():
            own = set(map(folded, (key, *one.name.spellings)))
            if not key.replace("-", "").isalnum() or key[0].isdigit():
                yield (group, key), _("A key is letters, digits and hyphens, and begins with a letter.")
            elif not one.name or not taken.isdisjoint(own):
                yield (group, key), _("Orders could not tell it from another: give it a name of its own.")
            taken |= own


def _unknown(path: KeyPath, keys: Iterable[str], known: Container[str], offered: Iterable[str] = ()) -> Iterator[Flaw]:
    for key in keys:
        if key not in known:
            yield path, with_nearest(_("“{typed}” is not among those that fit here.", typed=excerpt(key)), key, offered)


def _of_references(rules: Rules) -> Iterator[Flaw]:
    goods, technologies, kit = [FOOD, COINS, *rules.items], rules.technologies, rules.kit
    among = {
        "after": list(technologies),
        "terrains": list(LETTERS),
        "becomes": [key for key in LETTERS if key != "sea"],
        "technology": list(technologies),
        "sources": [*LETTERS, *rules.resources],
        "cost": goods,
    }
    for group, catalogue in _catalogues(rules):
        for key, one in catalogue.items():
            for field, known in among.items():
                if isinstance(named := getattr(one, field, ()), str | tuple | dict):
                    keys = filter(None, [named]) if isinstance(named, str) else named
                    yield from _unknown((group, key, field), keys, known, known)
    yield from _unknown(("kit", "technologies"), kit.technologies, technologies, technologies)
    yield from _unknown(("kit", "buildings"), kit.buildings, rules.buildings, rules.buildings)
    yield from _unknown(("kit", "goods"), kit.goods, goods, goods)
    weapons = [key for key, one in rules.items.items() if one.kind == "weapon"]
    yield from _unknown(("kit", "weapon"), [kit.weapon], weapons, weapons)
    if not any(one.sector == "palace" for one in rules.buildings.values()):
        yield ("buildings",), _("One building must be the Palace.")
    for key, building in rules.buildings.items():
        if (building.sector == "science") != (building.branch is not None):
            yield ("buildings", key, "branch"), _("A science building has a branch, and no other has.")


def _of_making(rules: Rules) -> Iterator[Flaw]:
    """Works forward from the starting kit until nothing more can be had."""
    known, built, goods = set(rules.kit.technologies), set(rules.kit.buildings), {FOOD, COINS}
    found = {key for key, one in rules.terrains.items() if one.share or key == "sea"}
    while True:
        had, types = len(known) + len(built) + len(goods) + len(found), [rules.buildings[key] for key in built]
        branches, trades = {one.branch for one in types}, {trade for one in types for trade in one.trades}
        known |= {key for key, one in rules.technologies.items() if one.branch in branches and known >= set(one.after)}
        usable = known | {""}
        found |= {key for key, one in rules.resources.items() if one.technology in usable and found & set(one.terrains)}
        built |= {
            key
            for key, one in rules.buildings.items()
            if one.technology in usable and goods | set(rules.kit.goods) >= one.cost.keys()
        }
        goods |= {
            key
            for key, one in rules.items.items()
            if one.technology in usable and one.trade in trades and goods >= one.cost.keys()
            if not one.sources or found & set(one.sources)
        }
        if had == len(known) + len(built) + len(goods) + len(found):
            break
    unmade = _("Nobody could ever make it: look at its technology, its trade, its sources and its cost.")
    yield from ((("items", key), unmade) for key in rules.items if key not in goods)
    unbuilt = _("Nobody could ever build it: look at its technology and its cost.")
    yield from ((("buildings", key), unbuilt) for key in rules.buildings if key not in built)
    unstudied = _("Nobody could ever study it: look at its branch's buildings and at what it comes after.")
    yield from ((("technologies", key), unstudied) for key in rules.technologies if key not in known)
