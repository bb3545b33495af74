"""Makes sure that a report from outside agrees with itself, so that nothing which is done with it later can fail."""

import re
from collections.abc import Container, Iterable, Iterator
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import asdict

from voevoda.realm.client.forecast import foresee
from voevoda.realm.files.client_file import damaged_report, decode_report
from voevoda.realm.rules.model.planet import UNKNOWN_LETTER, Planet
from voevoda.realm.rules.model.rules import COINS, FOOD, TERRAIN_LETTERS
from voevoda.realm.rules.model.rules_check import PLANET_SIDE_LIMITS, problems_in_known_rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.rules.model.world import KIND_BY_LETTER, TABLE_NAMES, Owned, plot_code
from voevoda.realm.text.report import compose_appendix, compose_report

LAST_TURN = 9999

_LARGEST_NUMBER = 10**15
_CELL_FIELDS = ("at", "to", "origin", "before", "site")
_WAY_FIELDS = ("route", "path", "cells")
_STATE_CODE = re.compile(r"[1-9][0-9]{0,5}")
_MASK = re.compile(r"[0-9a-f]+")
# What the engine and the words raise when a record names something that is not there, or has a figure out of range.
_SIGNS_OF_DAMAGE = (LookupError, ArithmeticError, ValueError, TypeError, AttributeError, StopIteration)


def checked_report(data: bytes, place: object) -> Report:
    """Return the report in a client's file, or refuse it with the name of the first part that is wrong."""
    report = decode_report(data, place)
    try:
        if flaw := next(_flaws_in(report), ""):
            raise damaged_report(place, flaw)
        # Events are too many in kind to be checked one by one, so the report is tried out.
        compose_report(report)
        compose_appendix(report)
        foresee(report.view, "", turns=1)
    except _SIGNS_OF_DAMAGE as error:
        raise damaged_report(place, repr(error)) from None
    return report


def _flaws_in(report: Report) -> Iterator[str]:
    """Yield the name of each part that is wrong. Each check relies on those before it, so only the first counts."""
    if not 0 <= report.turn <= LAST_TURN or report.view.world.turn != report.turn + 1:
        yield "turn"
    for view in filter(None, (report.view, report.before, report.opening)):
        if view.reader != report.view.reader or view.reader not in view.world.states:
            yield "reader"
        yield from _flaws_in_planet(view)
        yield from _values_out_of_range(view.planet.deposits, "deposits", view.planet)
        yield from _values_out_of_range(view.world, "world", view.planet)
        yield from _values_out_of_range(view.rules, "rules", view.planet)
        yield from (".".join(map(str, path)) for path, _cause in problems_in_known_rules(view.rules))
        yield from _flaws_in_codes(view)
        yield from _flaws_in_states(view)
        yield from _flaws_in_memory(view)
        yield from _flaws_in_places(view)
        yield from _flaws_in_forces(view)
    yield from _values_out_of_range(report.events, "events", report.view.planet)


def _flaws_in_planet(view: View) -> Iterator[str]:
    rows = view.planet.rows
    least, most = PLANET_SIDE_LIMITS
    letters = {*TERRAIN_LETTERS.values(), UNKNOWN_LETTER}
    if not least <= len(rows) <= most or not least <= len(rows[0]) <= most:
        yield "planet"
    if any(len(row) != len(rows[0]) or not letters.issuperset(row) for row in rows):
        yield "planet"
    if not 0 <= view.sight < 1 << (len(rows) * len(rows[0])):
        yield "sight"


def _values_out_of_range(value: object, field: str, planet: Planet) -> Iterator[str]:
    """Yield the name of each field, however deep, that holds a huge number or a cell which is off the planet."""
    if isinstance(value, int | Fraction):
        if not -_LARGEST_NUMBER <= value <= _LARGEST_NUMBER:
            yield field
    elif isinstance(value, Struct):
        for name, part in asdict(value).items():
            yield from _values_out_of_range(part, name, planet)
    elif isinstance(value, tuple) and field in _CELL_FIELDS:
        if not (0 <= value[0] < planet.width and 0 <= value[1] < planet.height):
            yield field
    elif isinstance(value, dict):
        yield from _values_out_of_range(tuple(value.values()), f"{field}.*", planet)
    elif isinstance(value, tuple):
        for part in value:
            yield from _values_out_of_range(part, "at" if field in _WAY_FIELDS else field, planet)


def _unknown_keys(keys: Iterable[str], allowed: Container[str]) -> Iterator[str]:
    """Yield the keys that are neither blank nor allowed."""
    return (key for key in keys if key and key not in allowed)


def _flaws_in_codes(view: View) -> Iterator[str]:
    world = view.world
    goods = {FOOD, COINS, *view.rules.items}
    for kind, table in TABLE_NAMES.items():
        for code, record in getattr(world, table).items():
            is_misfiled = kind in KIND_BY_LETTER.values() and KIND_BY_LETTER.get(code[:1]) is not kind
            if code != record.code or is_misfiled:
                yield table
            if isinstance(record, Owned) and record.owner not in world.states:
                yield code
            if any(getattr(record, field, 0) < 0 for field in ("people", "xp", "to_build", "ration", "treasury")):
                yield code
            for field in ("goods", "gives", "takes"):
                if any(key not in goods or amount < 0 for key, amount in getattr(record, field, {}).items()):
                    yield code


def _flaws_in_states(view: View) -> Iterator[str]:
    world = view.world
    technologies = view.rules.technologies
    for code, state in world.states.items():
        if not _STATE_CODE.fullmatch(code) or not state.stances.keys() <= world.states.keys():
            yield "states"
        if not {*state.known, *state.heard, *state.points, *state.queue} <= technologies.keys():
            yield "technologies"


def _flaws_in_memory(view: View) -> Iterator[str]:
    world = view.world
    rules = view.rules
    if list(world.memories) != [view.reader]:
        yield "memories"
    memory = world.memories[view.reader]
    if not all(map(_MASK.fullmatch, (memory.known, memory.sight))):
        yield "memories"
    cells = set(map(plot_code, view.planet.cells()))
    own_cells = {plot_code(city.at) for city in world.cities.values() if city.owner == view.reader}
    for code, seen in memory.cells.items():
        if code not in cells or (seen.city and code not in own_cells and seen.owner not in world.states):
            yield "memories"
        yield from _unknown_keys([seen.terrain], rules.terrains)
        yield from _unknown_keys(seen.improvements, rules.improvements)
        yield from _unknown_keys(seen.walls, rules.buildings)
    yield from (passing.force or "passed" for passing in memory.passed if passing.owner not in world.states)


def _flaws_in_places(view: View) -> Iterator[str]:
    world = view.world
    rules = view.rules
    for code, building in world.buildings.items():
        if building.city not in world.cities or building.kind not in rules.buildings:
            yield code
        yield from _unknown_keys([building.product], rules.items)
    for code, city in world.cities.items():
        if not city.jobs.keys() <= world.buildings.keys() or min(city.jobs.values(), default=0) < 0:
            yield code
        yield from _unknown_keys(city.subjects.values(), rules.technologies)
    for code, plot in world.plots.items():
        if code != plot_code(plot.at) or not {*plot.improvements, *plot.works} <= rules.improvements.keys():
            yield "plots"
        yield from _unknown_keys([plot.terrain], rules.terrains)
    yield from _unknown_keys((deposit.kind for deposit in view.planet.deposits), rules.resources)
    for code, route in world.routes.items():
        if not {route.origin, route.end} <= world.cities.keys() or route.partner not in world.states:
            yield code


def _flaws_in_forces(view: View) -> Iterator[str]:
    world = view.world
    items = view.rules.items
    survey = Survey(view)
    for mover in survey.movers():
        if any(view.planet.distance(start, end) > 1 for start, end in pairwise((mover.at, *mover.route))):
            yield mover.code
    yield from (code for code, force in world.forces.items() if not survey.members_of(force))
    for table in (world.units, world.ships, world.caravans):
        yield from (code for code, member in table.items() if member.force not in world.forces)
    for cargoes in (world.units, world.caravans, world.spies):
        yield from _unknown_keys((cargo.aboard for cargo in cargoes.values()), world.ships)
    for code, unit in world.units.items():
        if not unit.people:
            yield code
        yield from _unknown_keys([unit.home], world.cities)
        yield from _unknown_keys(unit.equipment, items)
        yield from _unknown_keys([unit.task], view.rules.improvements)
    for code, ship in world.ships.items():
        if ship.hull not in items or items[ship.hull].kind != "hull" or (ship.weapons and not ship.weapon):
            yield code
        yield from _unknown_keys([ship.home], world.cities)
        yield from _unknown_keys([ship.weapon], items)
