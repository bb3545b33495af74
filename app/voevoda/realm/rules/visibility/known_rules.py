"""Cuts the rules data down to what one state may know of it (R16.5).

A definition is known in full, known only by name, or not known at all. One that is known by name keeps what a fault
would tell of it, which is its sort and its technology, and has blanks for all its figures.
"""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from voevoda.base.language import Name
from voevoda.realm.rules.model.faults import Cause, Fault
from voevoda.realm.rules.model.rules import BuildingType, Definition, Improvement, Item, Resource, Technology
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.rules.model.world import World

SECRET_CATALOGUES = ("technologies", "buildings", "items", "improvements", "resources")  # all know the terrains

_ZERO = Fraction(0)
_ONE = Fraction(1)
_ANY_CREW = 10**9
_ANY_LOAD = 10**14
# The sentences of other faults repeat only what the player has typed.
_CAUSES_THAT_NAME = (Cause.NEEDS_TECHNOLOGY.value, Cause.WRONG_EQUIPMENT.value)

_Keys = dict[str, set[str]]  # by catalogue


class CatalogueEntry(NamedTuple):
    """A definition, with its place in the rules data."""

    catalogue: str
    key: str
    definition: Definition


def known_definitions(view: View) -> Iterator[CatalogueEntry]:
    """Yield whatever a state's technologies allow.

    With that come the technologies that it has only heard of, the items that it has seen, and the resources on its map.
    """
    rules = view.rules
    state = view.world.states[view.reader]
    for key, technology in rules.technologies.items():
        if key in state.known or key in state.heard:
            yield CatalogueEntry("technologies", key, technology)
    seen_keys = {
        "items": _items_in_sight(view.world),
        "resources": {deposit.kind for deposit in view.planet.deposits},
    }
    catalogues: dict[str, Mapping[str, Definition]] = {
        "buildings": rules.buildings,
        "items": rules.items,
        "improvements": rules.improvements,
        "resources": rules.resources,
        "terrains": rules.terrains,
    }
    for catalogue, definitions in catalogues.items():
        for key, definition in definitions.items():
            is_allowed = not definition.technology or definition.technology in state.known
            if is_allowed or key in seen_keys.get(catalogue, ()):
                yield CatalogueEntry(catalogue, key, definition)


def _items_in_sight(world: World) -> set[str]:
    keys: set[str] = set()
    for city in world.cities.values():
        keys.update(city.goods)
    for offer in world.offers.values():
        keys.update(offer.goods)
    for unit in world.units.values():
        keys.update(unit.equipment)
    for ship in world.ships.values():
        keys.update((ship.hull, ship.weapon))
    return keys


def report_with_known_rules(report: Report) -> Report:
    """Return a report in whose views the rules hold nothing that its state has not been told."""
    return replace(
        report,
        view=with_known_rules(report.view, report.events),
        before=with_known_rules(report.before) if report.before else None,
        opening=with_known_rules(report.opening) if report.opening else None,
    )


def with_known_rules(view: View, events: Iterable[Step] = ()) -> View:
    """Return a state's view with only the definitions that it knows, and the names of those that the events tell of."""
    in_full = _known_in_full(view)
    by_name = _known_by_name(view, in_full, set(_words_told_in(events)))
    catalogues: dict[str, Any] = {}
    for catalogue in SECRET_CATALOGUES:
        catalogues[catalogue] = {
            key: definition if key in in_full[catalogue] else _name_only(definition)
            for key, definition in getattr(view.rules, catalogue).items()
            if key in in_full[catalogue] or key in by_name[catalogue]
        }
    return replace(view, rules=replace(view.rules, **catalogues))


def _known_in_full(view: View) -> _Keys:
    """Return what reports define, and whatever else the state holds or has on its map."""
    world = view.world
    keys: _Keys = {catalogue: set() for catalogue in (*SECRET_CATALOGUES, "terrains")}
    for entry in known_definitions(view):
        keys[entry.catalogue].add(entry.key)
    keys["buildings"].update(building.kind for building in world.buildings.values())
    keys["items"].update(key for caravan in world.caravans.values() for key in caravan.goods)
    for passing in view.passed:
        keys["items"].update(key for unit in passing.units for key in unit.equipment)
        keys["items"].update(key for ship in passing.ships for key in (ship.hull, ship.weapon))
    keys["improvements"].update(unit.task for unit in world.units.values())
    for plot in world.plots.values():
        keys["improvements"].update(plot.improvements)
        if plot.deposit:
            keys["resources"].add(plot.deposit.kind)
    return keys


def _known_by_name(view: View, in_full: _Keys, told: set[str]) -> _Keys:
    """Return what the state's tables, its definitions and these words of its events call by name."""
    rules = view.rules
    world = view.world
    keys: _Keys = {catalogue: set(told) for catalogue in SECRET_CATALOGUES}
    keys["technologies"].update(world.states[view.reader].queue)
    keys["items"].update(building.product for building in world.buildings.values())
    keys["items"].update(key for route in world.routes.values() for key in route.gives | route.takes)
    keys["improvements"].update(key for plot in world.plots.values() for key in plot.works)
    keys["buildings"].update(
        key for memory in world.memories.values() for seen in memory.cells.values() for key in seen.walls
    )
    for key in in_full["technologies"]:
        keys["technologies"].update(rules.technologies[key].after)
    for key in in_full["buildings"]:
        keys["items"].update(rules.buildings[key].cost)
    for key in in_full["items"] & rules.items.keys():
        keys["items"].update(rules.items[key].cost)
        keys["resources"].update(rules.items[key].sources)
    for catalogue in SECRET_CATALOGUES:
        for key, definition in getattr(rules, catalogue).items():
            if definition.technology in in_full["technologies"]:
                keys[catalogue].add(key)  # a technology's definition lists what it unlocks
            elif key in keys[catalogue] or key in in_full[catalogue]:
                keys["technologies"].add(definition.technology)
    return keys


def _words_told_in(value: object) -> Iterator[str]:
    """Yield each word in some events that may be a definition's key. What a player has written is passed over."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Fault):
        yield from value.goods
        if value.cause in _CAUSES_THAT_NAME:
            yield from value.about
    elif isinstance(value, Struct) and not isinstance(value, Name):
        yield from _words_told_in([part for field, part in asdict(value).items() if field != "text"])
    elif isinstance(value, tuple | list | dict):
        for part in value:
            yield from _words_told_in(part)


def _name_only(definition: Definition) -> Definition:
    """Return a definition with blank figures. Those that something is divided by are 1.

    A hull takes any crew and any load, so that the check of a letter blames the lack of the hull, and not a blank.
    """
    name = definition.name
    technology = definition.technology
    match definition:
        case Technology():
            return Technology(name=name, branch=definition.branch, cost=0)
        case BuildingType():
            return BuildingType(name=name, technology=technology, sector=definition.sector, cost={}, labour=1)
        case Item():
            item = Item(name=name, technology=technology, kind=definition.kind, trade=definition.trade, labour=1)
            return replace(item, attack=_ONE, shots=1, speed=_ONE, crew=_ANY_CREW, capacity=_ANY_LOAD, hits=1)
        case Improvement():
            return Improvement(name=name, technology=technology, labour=1, terrains=())
    return Resource(name=name, technology=technology, raises="food", least=_ZERO, most=_ZERO, terrains=())
