"""What is true of every world, whatever has been ordered."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import TABLE_NAMES, Caravan, Member, Owned, Record, Ship, Spy

# In whatever kind of record has them.
_NEVER_NEGATIVE = ("treasury", "people", "xp", "work", "to_build")


class _Breach(NamedTuple):
    code: str  # of the record that breaks the rule
    rule: str


def broken_invariants(game: Game) -> Iterator[str]:
    """Yield a sentence for each thing in a game that breaks a rule. A sound game yields none."""
    try:
        survey = Survey(game)
        for check in (_check_records, _check_states, _check_cities, _check_forces, _check_members, _check_ships):
            for breach in check(survey):
                yield _("{code} breaks rule {rule}.", code=breach.code, rule=breach.rule)
    except (KeyError, IndexError, ZeroDivisionError) as error:
        yield _("Something names {code}, which is not in the game.", code=error)


def _check_records(survey: Survey) -> Iterator[_Breach]:
    for kind in TABLE_NAMES:
        for record in survey.table(kind).values():
            owner_is_out = isinstance(record, Owned) and survey.world.states[record.owner].is_out
            # An offer outlives its owner until the next market.
            if owner_is_out and not record.code.startswith("O"):
                yield _Breach(record.code, "R3.2")
            if _has_impossible_amount(record):
                yield _Breach(record.code, "R1.2")


def _has_impossible_amount(record: Record) -> bool:
    numbers = [getattr(record, field, 0) for field in _NEVER_NEGATIVE]
    goods = getattr(record, "goods", {})
    return min(numbers) < 0 or min(goods.values(), default=1) <= 0


def _check_states(survey: Survey) -> Iterator[_Breach]:
    states = survey.world.states
    for state in states.values():
        buildings = (
            building for city in survey.cities_of(state.code) for building in survey.finished_buildings_in(city)
        )
        palaces = [building for building in buildings if survey.type_of(building).sector == "palace"]
        if len(palaces) > 1 or (state.treasury and not palaces and survey.rules.cities.treasury_falls):
            yield _Breach(state.code, "R3.1")
        if any(state.code not in states[other].stances for other in state.stances):
            yield _Breach(state.code, "R11.1")


def _check_cities(survey: Survey) -> Iterator[_Breach]:
    world = survey.world
    for building in world.buildings.values():
        if not building.to_build:
            workers = world.cities[building.city].jobs.get(building.code, 0)
            if workers > survey.type_of(building).jobs:
                yield _Breach(building.code, "R5.2")
    for city in world.cities.values():
        if city.free < 0 or any(world.buildings[code].city != city.code for code in city.jobs):
            yield _Breach(city.code, "R5.2")
        if not all(0 <= points <= survey.rules.cities.most_points for points in (city.morale, city.health)):
            yield _Breach(city.code, "R4.4")
        if not survey.is_land(city.at) or survey.city_at(city.at) is not city:
            yield _Breach(city.code, "R4.1")


def _check_forces(survey: Survey) -> Iterator[_Breach]:
    for force in survey.world.forces.values():
        if not survey.members_of(force) or not (force.is_fleet or survey.is_land(force.at)):
            yield _Breach(force.code, "R8.10")
        path = (force.at, *force.route)
        if any(survey.planet.distance(start, end) != 1 for start, end in pairwise(path)):
            yield _Breach(force.code, "R9.1")


def _check_members(survey: Survey) -> Iterator[_Breach]:
    world = survey.world
    members: list[Member] = [*world.units.values(), *world.ships.values(), *world.caravans.values()]
    for member in members:
        force = world.forces[member.force]
        carrier = "" if isinstance(member, Ship) else member.aboard
        is_afloat = isinstance(member, Ship) or bool(carrier)
        if force.owner != member.owner or force.is_fleet != is_afloat:
            yield _Breach(member.code, "R8.10")
        if carrier and world.ships[carrier].force != force.code:
            yield _Breach(member.code, "R8.7")
        if isinstance(member, Caravan):
            continue
        if not member.people or (member.home and world.cities[member.home].owner != member.owner):
            yield _Breach(member.code, "R8.5")


def _check_ships(survey: Survey) -> Iterator[_Breach]:
    for ship in survey.world.ships.values():
        spies = (cargo for cargo in survey.cargo_of(ship) if isinstance(cargo, Spy))
        if (
            survey.room_left_in(ship) < 0
            or not 0 < ship.hits <= survey.rules.items[ship.hull].hits
            or any(spy.at != survey.place_of(ship) for spy in spies)
        ):
            yield _Breach(ship.code, "R8.7")
