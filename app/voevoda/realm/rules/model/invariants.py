"""What is true of every world, whatever has been ordered."""

from collections.abc import Iterator
from itertools import pairwise

from voevoda.base.language import _
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import TABLES, Caravan, Owned, Ship, Spy, Unit


def broken_invariants(game: Game) -> Iterator[str]:
    try:
        yield from (_("{code} breaks rule {rule}.", code=code, rule=rule) for code, rule in _broken(Survey(game)))
    except (KeyError, IndexError, ZeroDivisionError) as error:
        yield _("Something names {code}, which is not in the game.", code=error)


def _broken(survey: Survey) -> Iterator[tuple[str, str]]:
    world, rules = survey.world, survey.rules
    for record in (one for kind in TABLES for one in survey.table(kind).values()):
        if isinstance(record, Owned) and world.states[record.owner].is_out and not record.code.startswith("O"):
            yield record.code, "R3.2"
        numbers = [getattr(record, key, 0) for key in ("treasury", "people", "xp", "work", "to_build")]
        if min(numbers) < 0 or min(getattr(record, "goods", {}).values(), default=1) <= 0:
            yield record.code, "R1.2"
    for state in world.states.values():
        palaces = [
            b
            for c in survey.cities_of(state.code)
            for b in survey.standing_in(c)
            if survey.type_of(b).sector == "palace"
        ]
        if len(palaces) > 1 or (state.treasury and not palaces and rules.cities.treasury_falls):
            yield state.code, "R3.1"
        if any(state.code not in world.states[other].stances for other in state.stances):
            yield state.code, "R11.1"
    yield from _of_cities(survey)
    for force in world.forces.values():
        path = (force.at, *force.route)
        if not survey.members_of(force) or not (force.is_fleet or survey.is_land(force.at)):
            yield force.code, "R8.10"
        if any(survey.planet.distance(*step) != 1 for step in pairwise(path)):
            yield force.code, "R9.1"
    members: list[Unit | Ship | Caravan] = [*world.units.values(), *world.ships.values(), *world.caravans.values()]
    for member in members:
        force, aboard = world.forces[member.force], getattr(member, "aboard", "")
        if force.owner != member.owner or force.is_fleet != bool(aboard or isinstance(member, Ship)):
            yield member.code, "R8.10"
        if aboard and world.ships[aboard].force != force.code:
            yield member.code, "R8.7"
        if not isinstance(member, Caravan) and (
            not member.people or (member.home and world.cities[member.home].owner != member.owner)
        ):
            yield member.code, "R8.5"
    for ship in world.ships.values():
        spies = (one for one in survey.cargo_of(ship) if isinstance(one, Spy))
        if (
            survey.room_in(ship) < 0
            or not 0 < ship.hits <= rules.items[ship.hull].hits
            or any(one.at != survey.place_of(ship) for one in spies)
        ):
            yield ship.code, "R8.7"


def _of_cities(survey: Survey) -> Iterator[tuple[str, str]]:
    world = survey.world
    for building in world.buildings.values():
        if (
            not building.to_build
            and world.cities[building.city].jobs.get(building.code, 0) > survey.type_of(building).jobs
        ):
            yield building.code, "R5.2"
    for city in world.cities.values():
        if city.free < 0 or any(world.buildings[code].city != city.code for code in city.jobs):
            yield city.code, "R5.2"
        if not all(0 <= one <= survey.rules.cities.most_points for one in (city.morale, city.health)):
            yield city.code, "R4.4"
        if not survey.is_land(city.at) or survey.city_at(city.at) is not city:
            yield city.code, "R4.1"
