"""Builds views and reports (R10, R16.5). Nothing reaches a state unless it is copied in here by name."""

from fractions import Fraction

from msgspec.structs import replace

from voevoda.realm.rules.commands.trade import may_trade
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import UNKNOWN, Deposit, Planet
from voevoda.realm.rules.model.steps import Battle, Step
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.rules.model.world import (
    Building,
    Caravan,
    City,
    Force,
    Memory,
    Plot,
    Ship,
    State,
    Unit,
    World,
    cell_of,
)
from voevoda.realm.rules.turn.resolve import Turn


def master_view(game: Game) -> View:
    """Everything but the passwords and the seed."""
    states = {code: replace(one, password="") for code, one in game.world.states.items()}
    return View(game.planet, game.rules, replace(game.world, seed="", states=states))


class Seer:
    """Makes each state's view of one game."""

    def __init__(self, game: Game) -> None:
        self._game, self._survey = game, Survey(game)
        self._held = game.planet.mask(one.at for one in game.world.forces.values())

    def view(self, code: str) -> View:
        game, survey, real = self._game, self._survey, self._game.world
        memory, own = real.memories[code], real.states[code]
        world = World(
            real.title, real.name, "", real.turn, real.address, real.winner, {code: own}, {code: self._memory(own)}
        )
        for city in survey.cities_of(code):
            world.cities[city.code] = city
            world.buildings |= {one.code: one for one in survey.buildings_in(city)}
        self._add_memory(world, world.memories[code], code)
        world.spies = {one.code: one for one in survey.spies_of(code)}
        sight = int(memory.sight, 16)
        seen = [
            one
            for cell in game.planet.cells_of(sight & self._held)
            for one in survey.forces_at(cell)
            if one.owner != code
        ]
        for force in (*survey.forces_of(code), *sorted(seen, key=lambda one: one.code)):
            self._add_force(world, force, is_own=force.owner == code)
        world.offers = {
            key: real.offers[key] for key in sorted(real.offers) if may_trade(survey, code, real.offers[key].owner)
        }
        world.routes = {key: one for key, one in real.routes.items() if code in (one.owner, one.partner)}
        for city in (real.cities[end] for route in world.routes.values() for end in (route.origin, route.end)):
            world.cities.setdefault(city.code, City(city.code, city.owner, city.at, city.name))
        owners = {one.owner for one in world.cities.values()} | {one.owner for one in seen}
        for other in sorted({*own.stances, *owners} - {code}, key=int):
            world.states[other] = self._stranger(real.states[other], code)
        return View(self._planet(own, int(memory.known, 16)), game.rules, world, code, sight)

    def _stranger(self, state: State, reader: str) -> State:
        stances = {reader: state.stances[reader]} if reader in state.stances else {}
        is_out = state.is_out and bool(stances)
        return State(
            state.code,
            state.name,
            state.colour,
            state.emblem,
            state.leader,
            state.picture,
            stances=stances,
            is_out=is_out,
        )

    def _shows(self, state: State, deposit: Deposit) -> bool:
        resource = self._game.rules.resources.get(deposit.kind)
        return resource is not None and (not resource.hidden or self._survey.knows(state.code, resource.technology))

    def _memory(self, state: State) -> Memory:
        memory = self._game.world.memories[state.code]
        cells, made = dict(memory.cells), self._game.planet.deposit_at
        for code, one in memory.cells.items():
            if one.deposit and not self._shows(state, one.deposit):
                # It stays as a blank only where it has taken the place of one that the state can see.
                was = made.get(one.deposit.at)
                blank = Deposit(one.deposit.at, "", Fraction(0)) if was and self._shows(state, was) else None
                cells[code] = replace(one, deposit=blank)
        return replace(memory, cells=cells)

    def _planet(self, state: State, known: int) -> Planet:
        planet, rows, deposits = self._game.planet, [], list[Deposit]()
        blank, whole = UNKNOWN * planet.width, (1 << planet.width) - 1
        for y, row in enumerate(planet.rows):
            if bits := known >> y * planet.width & whole:
                cells = [x for x, _y in planet.cells_of(bits)]
                letters = list(blank)
                for x in cells:
                    letters[x] = row[x]
                deposits += filter(None, (planet.deposit_at.get((x, y)) for x in cells))
            rows.append("".join(letters) if bits else blank)
        return Planet(tuple(rows), tuple(one for one in deposits if self._shows(state, one)))

    def _add_memory(self, world: World, memory: Memory, reader: str) -> None:
        own = {city.at for city in world.cities.values()}
        working = {
            self._survey.place_of(one) for one in self._survey.service_of(reader) if isinstance(one, Unit) and one.task
        }
        for code, seen in memory.cells.items():
            at = cell_of(code)
            if seen.terrain or seen.deposit or seen.improvements:
                world.plots[code] = Plot(code, at, seen.terrain, seen.deposit, seen.improvements)
            if seen.city and seen.owner != reader and at not in own and seen.city not in world.cities:
                world.cities[seen.city] = City(seen.city, seen.owner, at, seen.name)
                for number, kind in enumerate(seen.walls):
                    world.buildings[f"B{seen.city}-{number}"] = Building(f"B{seen.city}-{number}", seen.city, kind)
        for plot in filter(None, map(self._survey.plot_at, sorted(working))):
            world.plots[plot.code] = replace(world.plots.get(plot.code) or Plot(plot.code, plot.at), works=plot.works)

    def _add_force(self, world: World, force: Force, *, is_own: bool) -> None:
        """Of another's force, a state sees its members and their levels, but no cargo and no orders."""
        survey, levels = self._survey, self._game.rules.forces.levels
        if is_own:
            world.forces[force.code] = force
            world.units |= {one.code: one for one in survey.units_in(force)}
            world.ships |= {one.code: one for one in survey.ships_in(force)}
            world.caravans |= {one.code: one for one in survey.caravans_in(force)}
            return
        world.forces[force.code] = Force(force.code, force.owner, force.at, force.is_fleet)
        for one in sorted(survey.members_of(force), key=lambda one: one.code):
            whose = one.code, one.owner, one.force
            if isinstance(one, Caravan):
                world.caravans[one.code] = Caravan(*whose, {})
                continue
            xp = levels[self._game.rules.level(one.xp) - 1]
            if isinstance(one, Unit):
                world.units[one.code] = Unit(*whose, "", one.people, one.weapon, one.armour, one.gear, xp)
            else:
                world.ships[one.code] = Ship(*whose, "", one.people, one.hull, one.hits, one.weapon, one.weapons, xp)


def state_view(game: Game, code: str) -> View:
    return Seer(game).view(code)


def opening_report(game: Game, code: str) -> Report:
    return Report(game.world.turn - 1, state_view(game, code))


def _as_told(step: Step, reader: str) -> Step:
    step = replace(step, told=(reader,), changes=())
    if isinstance(step, Battle):
        step.fighters = tuple(one if one.owner == reader else replace(one, tactic=None) for one in step.fighters)
    return step


def turn_reports(turn: Turn, now: Game | None = None) -> dict[str, Report]:
    """For each state that was in the game when the turn began. `now` is its end, after the master's deeds since."""
    before, after = Seer(turn.before), Seer(now or turn.after)
    events = {code: list[Step]() for code, one in turn.before.world.states.items() if not one.is_out}
    for step in turn.steps:
        for code in (one for one in step.told if one in events):
            events[code].append(_as_told(step, code))
    return {
        code: Report(turn.number, after.view(code), before.view(code), tuple(some)) for code, some in events.items()
    }
