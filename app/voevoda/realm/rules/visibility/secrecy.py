"""Builds views and reports (R10, R16.5). Nothing reaches a state unless it is copied in here by name."""

from fractions import Fraction

from msgspec.structs import replace

from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import UNKNOWN_LETTER, Deposit, Planet
from voevoda.realm.rules.model.steps import Battle, Step
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.rules.model.world import (
    Building,
    Caravan,
    City,
    Force,
    Member,
    Memory,
    Plot,
    State,
    Unit,
    World,
    cell_of,
)
from voevoda.realm.rules.visibility.foreign import ship_as_seen, unit_as_seen
from voevoda.realm.rules.visibility.race import race_for


def master_view(game: Game) -> View:
    """Return everything but the passwords and the seed."""
    states = {code: replace(state, password="") for code, state in game.world.states.items()}
    return View(game.planet, game.rules, replace(game.world, seed="", states=states))


def state_view(game: Game, code: str) -> View:
    """Return what one state knows of a game."""
    return ViewBuilder(game).view(code)


def opening_report(game: Game, code: str) -> Report:
    """Return the report that a state gets before its first turn."""
    return Report(game.world.turn - 1, state_view(game, code), race=race_for(game.world, code))


def turn_reports(turn: Turn, now: Game | None = None, opening: Game | None = None) -> dict[str, Report]:
    """Return a report for each state that was in the game when the turn began.

    `now` is the turn's end with the master's deeds since, if there have been any. `opening` is its start without
    the deeds that were done before it, if there were any.
    """
    before = ViewBuilder(turn.before)
    after = ViewBuilder(now or turn.after)
    events: dict[str, list[Step]] = {code: [] for code, state in turn.before.world.states.items() if not state.is_out}
    for step in turn.steps:
        for reader in step.told:
            if reader in events:
                events[reader].append(_step_for(step, reader))
    reports = {code: Report(turn.number, after.view(code), before.view(code), tuple(events[code])) for code in events}
    for code, report in reports.items():
        report.race = race_for((now or turn.after).world, code)
    if opening:
        untouched = ViewBuilder(opening)
        for code in reports.keys() & opening.world.states.keys():
            reports[code].opening = untouched.view(code)
    return reports


def _step_for(step: Step, reader: str) -> Step:
    """Return a step without its changes, its other readers, and other states' tactics."""
    step = replace(step, told=(reader,), changes=())
    if isinstance(step, Battle):
        step.fighters = tuple(
            fighter if fighter.owner == reader else replace(fighter, tactic=None) for fighter in step.fighters
        )
    return step


class ViewBuilder:
    """Makes each state's view of one game. For several states it is quicker than making each view alone.

    A view starts from an empty world, and each method adds one kind of knowledge to it.
    """

    def __init__(self, game: Game) -> None:
        self._planet = game.planet
        self._rules = game.rules
        self._real = game.world
        self._survey = Survey(game)
        self._forces_mask = game.planet.mask(force.at for force in game.world.forces.values())

    def view(self, code: str) -> View:
        """Return what the state with this code knows."""
        real = self._real
        reader = real.states[code]
        memory = self._memory_of(reader)
        sight = int(memory.sight, 16)
        world = World(
            title=real.title,
            name=real.name,
            seed="",
            turn=real.turn,
            address=real.address,
            winner=real.winner,
            announcement=real.announcement,
            states={code: reader},
            memories={code: memory},
        )
        self._add_own_cities(world, code)
        self._add_remembered_cells(world, memory)
        self._add_works_in_hand(world, code)
        self._add_own_movers(world, code)
        self._add_forces_in_sight(world, code, sight)
        self._add_trade(world, code)
        self._add_other_states(world, reader)
        return View(self._planet_known_to(reader, int(memory.known, 16)), self._rules, world, code, sight)

    def _is_visible(self, deposit: Deposit, reader: State) -> bool:
        """Return whether a state can make out a deposit. Minerals are hidden until they are researched (R1.4)."""
        resource = self._rules.resources.get(deposit.kind)
        return resource is not None and (not resource.hidden or self._survey.knows(reader.code, resource.technology))

    def _memory_of(self, reader: State) -> Memory:
        """Return a state's memory without the deposits that it cannot make out."""
        memory = self._real.memories[reader.code]
        cells = dict(memory.cells)
        for code, sighting in memory.cells.items():
            deposit = sighting.deposit
            if deposit and not self._is_visible(deposit, reader):
                # It stays as a blank only where it has taken the place of one that the state can see.
                original = self._planet.deposit_at.get(deposit.at)
                hides_original = original is not None and self._is_visible(original, reader)
                blank = Deposit(deposit.at, "", Fraction(0)) if hides_original else None
                cells[code] = replace(sighting, deposit=blank)
        return replace(memory, cells=cells)

    def _planet_known_to(self, reader: State, known_mask: int) -> Planet:
        planet = self._planet
        unknown_row = UNKNOWN_LETTER * planet.width
        whole_row_mask = (1 << planet.width) - 1
        rows = []
        deposits = []
        for y, row in enumerate(planet.rows):
            known_in_row = (known_mask >> (y * planet.width)) & whole_row_mask
            if not known_in_row:
                rows.append(unknown_row)
                continue
            letters = list(unknown_row)
            for x, _y in planet.cells_of(known_in_row):
                letters[x] = row[x]
                deposit = planet.deposit_at.get((x, y))
                if deposit and self._is_visible(deposit, reader):
                    deposits.append(deposit)
            rows.append("".join(letters))
        return Planet(tuple(rows), tuple(deposits))

    def _add_own_cities(self, world: World, reader: str) -> None:
        for city in self._survey.cities_of(reader):
            world.cities[city.code] = city
            world.buildings |= {building.code: building for building in self._survey.buildings_in(city)}

    def _add_remembered_cells(self, world: World, memory: Memory) -> None:
        """Add the ground, and the foreign cities with their walls, as they were last seen (R10.3)."""
        own_cities_cells = {city.at for city in world.cities.values()}
        for code, seen in memory.cells.items():
            at = cell_of(code)
            if seen.terrain or seen.deposit or seen.improvements:
                world.plots[code] = Plot(code, at, seen.terrain, seen.deposit, seen.improvements)
            is_foreign_city = seen.city and seen.owner != memory.code and at not in own_cities_cells
            if is_foreign_city and seen.city not in world.cities:
                world.cities[seen.city] = City(seen.city, seen.owner, at, seen.name)
                for number, kind in enumerate(seen.walls):
                    made_up_code = f"B{seen.city}-{number}"
                    world.buildings[made_up_code] = Building(made_up_code, seen.city, kind)

    def _add_works_in_hand(self, world: World, reader: str) -> None:
        """Add how far the unfinished improvements have come, in the cells where the reader's units work."""
        survey = self._survey
        workers = [member for member in survey.units_and_ships_of(reader) if isinstance(member, Unit) and member.task]
        for cell in sorted({survey.place_of(unit) for unit in workers}):
            if plot := survey.plot_at(cell):
                remembered = world.plots.get(plot.code) or Plot(plot.code, plot.at)
                world.plots[plot.code] = replace(remembered, works=plot.works)

    def _add_own_movers(self, world: World, reader: str) -> None:
        survey = self._survey
        world.spies = {spy.code: spy for spy in survey.spies_of(reader)}
        for force in survey.forces_of(reader):
            world.forces[force.code] = force
            world.units |= {unit.code: unit for unit in survey.units_in(force)}
            world.ships |= {ship.code: ship for ship in survey.ships_in(force)}
            world.caravans |= {caravan.code: caravan for caravan in survey.caravans_in(force)}

    def _add_forces_in_sight(self, world: World, reader: str, sight: int) -> None:
        """Add other states' forces with their members, but with no cargo and no orders (R10.2)."""
        survey = self._survey
        cells = self._planet.cells_of(sight & self._forces_mask)
        forces = [force for cell in cells for force in survey.forces_at(cell) if force.owner != reader]
        # The order of codes is by lot, whereas the world's own order would tell which is the oldest.
        for force in sorted(forces, key=lambda force: force.code):
            world.forces[force.code] = Force(force.code, force.owner, force.at, force.is_fleet)
            for member in sorted(survey.members_of(force), key=lambda member: member.code):
                self._add_foreign_member(world, member)

    def _add_foreign_member(self, world: World, member: Member) -> None:
        code = member.code
        if isinstance(member, Caravan):
            world.caravans[code] = Caravan(code, member.owner, member.force, goods={})
        elif isinstance(member, Unit):
            world.units[code] = unit_as_seen(self._rules, member)
        else:
            world.ships[code] = ship_as_seen(self._rules, member)

    def _add_trade(self, world: World, reader: str) -> None:
        """Add the offers that the reader may bid for, and its routes, which show it the cities at their ends."""
        real = self._real
        for code in sorted(real.offers):
            if self._survey.are_trading_partners(reader, real.offers[code].owner):
                world.offers[code] = real.offers[code]
        for code, route in real.routes.items():
            if reader in (route.owner, route.partner):
                world.routes[code] = route
                for city in (real.cities[route.origin], real.cities[route.end]):
                    world.cities.setdefault(city.code, City(city.code, city.owner, city.at, city.name))

    def _add_other_states(self, world: World, reader: State) -> None:
        """Add the public face of each state that the reader has met, or that owns something in the view."""
        owners = {city.owner for city in world.cities.values()} | {force.owner for force in world.forces.values()}
        owners |= {passing.owner for passing in world.memories[reader.code].passed}
        for code in sorted({*reader.stances, *owners} - {reader.code}, key=int):
            state = self._real.states[code]
            has_met = reader.code in state.stances
            world.states[code] = State(
                code,
                name=state.name,
                colour=state.colour,
                emblem=state.emblem,
                leader=state.leader,
                picture=state.picture,
                stances={reader.code: state.stances[reader.code]} if has_met else {},
                is_out=state.is_out and has_met,
            )
