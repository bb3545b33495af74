"""A new game, and a state's coming into one (R16.6, R16.7)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from msgspec.structs import asdict

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.factions import COLOURS, EMBLEMS
from voevoda.base.language import Name, _
from voevoda.realm.rules.commands.admin import is_address, is_password
from voevoda.realm.rules.commands.regroup import may_hold_a_city, new_city
from voevoda.realm.rules.deeds.planet_generator import generate
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.formulas import PROVISIONS, added
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.names import state_name
from voevoda.realm.rules.model.planet import Cell, Planet
from voevoda.realm.rules.model.position import Position
from voevoda.realm.rules.model.rules import Mode, Rules
from voevoda.realm.rules.model.world import Building, City, Memory, State, Unit, World
from voevoda.realm.rules.orders.parser import LONGEST_NAME
from voevoda.realm.rules.turn.run import Run
from voevoda.realm.rules.turn.victory import scored
from voevoda.realm.rules.visibility.sight import look

MOST_STATES = 200
LARGEST_KIT = 10_000  # per cent

_STATES_A_PLANET = 12  # of the default size; for more it grows
_ELBOW_ROOM = 12  # cells from anyone else, past which a site is no better


def check_details(details: Mapping[str, Any]) -> None:
    """Of a state, as far as they are given. A password is never repeated."""
    if "password" in details and not is_password(details["password"]):
        raise RefusalError(_("A password is 8 letters, digits or signs, with no space, comma, quote or #."))
    if details.get("email") and not is_address(details["email"]):
        raise RefusalError(_("“{typed}” is not an email address.", typed=excerpt(details["email"])))
    if not 1 <= details.get("kit", 100) <= LARGEST_KIT:
        raise RefusalError(_("A kit is from 1 to {limit} per cent.", limit=LARGEST_KIT))
    for name in (details.get("name", ""), details.get("leader", "")):
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise RefusalError(_("A name is one line of up to {limit} characters.", limit=LONGEST_NAME))


def planet_size(rules: Rules, states: int) -> Cell:
    """Eight states' share of the default planet, for each, once there are many."""
    width, height, percent = rules.planet.width, rules.planet.height, 100
    while states > _STATES_A_PLANET and 8 * percent**2 < states * 100**2:
        percent += 1
    return width * percent // 100, height * percent // 100


def new_game(world: World, rules: Rules, applications: Sequence[Application], planet: Planet | None = None) -> Game:
    run = Run(Game(planet or generate(world.seed, rules, planet_size(rules, len(applications))), rules, world))
    sites = _Sites(run)
    for application in applications:
        _admit(run, application, sites)
    look(run, {})
    return run.game


def with_state(game: Game, application: Application) -> Game:
    """The others see the newcomer when the turn closes."""
    run = Run(game)
    look(run, {}, _admit(run, application, _Sites(run)))
    return run.game


class _Sites:
    """Fair places for a first city: with food, with the kit's materials at hand, and with room."""

    def __init__(self, position: Position) -> None:
        self._position, rules, planet = position, position.rules, position.planet
        food = {key: int(10 * one.food) + int(4 * one.production) for key, one in rules.terrains.items()}
        needs = [set(one.sources) for key in rules.kit.goods if (one := rules.items.get(key)) and one.sources]
        terrain = {cell: position.terrain_key(cell) for cell in planet.cells()}
        self.worth: dict[Cell, int] = {}
        for cell in (cell for cell, key in terrain.items() if key != "sea"):
            zone = [terrain[one] for one in planet.zone(cell)]
            worth = sum(map(food.__getitem__, zone)) + sum(25 * (not need.isdisjoint(zone)) for need in needs)
            self.worth[cell] = worth + 10 * ("sea" in zone) - int(10 * rules.terrains[terrain[cell]].defence)
        self._room = dict.fromkeys(self.worth, _ELBOW_ROOM)
        for cell in {one.at for one in position.world.cities.values()} | {one.at for one in position.movers()}:
            self.take(cell)

    def take(self, at: Cell) -> None:
        planet = self._position.planet
        for cell in planet.around(at, _ELBOW_ROOM):
            if cell in self._room:
                self._room[cell] = min(self._room[cell], planet.distance(at, cell))

    def _best(self, cells: Sequence[Cell]) -> list[Cell]:
        free = (cell for cell in cells if self._room.get(cell, 0) >= self._position.rules.cities.apart)
        return sorted(free, key=lambda cell: -self.worth[cell] - 8 * self._room[cell])

    def _with_more(self, chosen: list[Cell], mode: Mode) -> list[Cell]:
        planet, rules = self._position.planet, self._position.rules
        least, most = getattr(rules.kit, mode)
        for cell in self._best(planet.around(chosen[0], most)):
            gaps = [planet.distance(cell, other) for other in chosen]
            if len(chosen) < rules.kit.cities and min(gaps) >= max(least, rules.cities.apart):
                chosen = [*chosen, cell]
        return chosen

    def choose(self, application: Application) -> list[Cell]:
        position = self._position
        for cell in application.sites:
            is_free = cell in self.worth and may_hold_a_city(position, cell) and not position.forces_at(cell)
            if not is_free or any(
                position.planet.distance(*two) < position.rules.cities.apart
                for two in combinations(application.sites, 2)
            ):
                cause = _(
                    "A city cannot stand at {x},{y}: it needs free land, {apart} cells from any other.",
                    x=cell[0],
                    y=cell[1],
                    apart=position.rules.cities.apart,
                )
                raise RefusalError(cause)
        starts = (
            [list(application.sites)] if application.sites else [[cell] for cell in self._best(list(self.worth))[:300]]
        )
        for start in starts:
            if len(chosen := self._with_more(start, application.mode)) >= position.rules.kit.cities:
                return chosen
        raise RefusalError(_("There is no room for another state. Use a larger planet, or give its cities' places."))


def _known_to_half(world: World) -> Iterator[str]:
    living = [one for one in world.states.values() if not one.is_out]
    return (
        key for key, count in Counter(key for one in living for key in one.known).items() if 2 * count >= len(living)
    )


def _admit(run: Run, application: Application, sites: _Sites) -> str:
    rules, number = run.rules, len(run.world.states) + 1
    if number > MOST_STATES:
        raise RefusalError(_("A game has up to {limit} states.", limit=MOST_STATES))
    check_details(asdict(application))
    cells = sites.choose(application)
    known = tuple(
        dict.fromkeys([*rules.kit.technologies, *(_known_to_half(run.world) if application.of_the_era else ())])
    )
    follow = (key for key, one in rules.technologies.items() if not one.after or not set(known).isdisjoint(one.after))
    state = State(
        str(number),
        Name(application.name) or state_name(number),
        COLOURS[(number - 1) % len(COLOURS)],
        EMBLEMS[(number - 1 + (number - 1) // len(EMBLEMS)) % len(EMBLEMS)],
        *(getattr(application, key) for key in ("leader", "picture", "email", "password", "language", "steward")),
    )
    state.joined, state.treasury = run.world.turn, rules.kit.treasury * application.kit // 100
    state.known, state.heard = known, tuple(key for key in follow if key not in known)
    run.add(state)
    run.add(Memory(state.code))
    palace = next(key for key, one in rules.buildings.items() if one.sector == "palace")
    for cell in cells:
        people = max(rules.kit.residents * application.kit // 100, rules.cities.least_residents)
        goods = added({}, {key: amount * application.kit // 100 for key, amount in rules.kit.goods.items()})
        city = new_city(run, state.code, cell, Name(), people, goods)
        _furnish(run, city, [*[palace] * (cell == cells[0]), *rules.kit.buildings], application.kit)
        sites.take(cell)
    run.set(state, score=scored(run, state.code).score)
    return state.code


def _furnish(run: Run, city: City, buildings: list[str], percent: int) -> None:
    rules, there = run.rules, run.sources(city.at, city.owner)
    for key in buildings:
        kind = rules.buildings[key]
        materials = (k for k, one in rules.items.items() if one.trade in kind.trades and there & set(one.sources))
        product = next((one for one in materials if run.knows(city.owner, rules.items[one].technology)), "")
        building = run.add(Building(run.fresh("B", city.code), city.code, key, Fraction(0), product))
        if workers := min(kind.jobs, city.free):
            run.set(city, jobs=city.jobs | {building.code: workers})
        open_to = (
            k for k, one in rules.technologies.items() if one.branch == kind.branch and run.may_study(city.owner, k)
        )
        if kind.branch and (subject := next(open_to, None)):
            run.set(city, subjects=city.subjects | {kind.branch: subject})
    for usual, weapon in ((rules.kit.soldiers, rules.kit.weapon), (rules.kit.colonists, "")):
        if people := usual * percent // 100:
            army, goods = run.new_force(city.owner, city.at, city.code), {} if weapon else added({}, PROVISIONS, people)
            run.add(Unit(run.fresh("U", city.code), city.owner, army.code, city.code, people, weapon, goods=goods))
