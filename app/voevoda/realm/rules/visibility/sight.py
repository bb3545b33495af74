"""Sight, memory, meeting, and what is heard of by seeing it (R2.2, R10, R11.1)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from voevoda.realm.rules.economy.knowledge import hear
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.formulas import CITY_SIGHT
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import (
    Member,
    Memory,
    Passing,
    Ship,
    Sighting,
    State,
    Unit,
    cell_of,
    plot_code,
)
from voevoda.realm.rules.turn.in_progress import TurnInProgress
from voevoda.realm.rules.visibility.foreign import passings

_UNCHANGED = Sighting()  # of a cell that is as the planet was made


def allies_who_share_sight(survey: Survey) -> dict[str, list[str]]:
    """Return, for each state, the others whose sight it has too (R11.2)."""
    if not survey.rules.diplomacy.alliance_shares_sight:
        return {}
    allies = {}
    for code, state in survey.world.states.items():
        allies[code] = [other for other in state.stances if survey.stance(code, other) == "alliance"]
    return allies


def look(
    turn: TurnInProgress, allies: dict[str, list[str]], only: str | None = None, *, closes_turn: bool = False
) -> None:
    """Let every state, or only one, see the world as the turn leaves it, from each cell that it has visited (R10.1).

    Between turns nothing passes, so what passed in the last turn is replaced only if this closes another.
    """
    planet = turn.planet
    states = [state for state in turn.world.states.values() if not state.is_out]
    own_sights = {state.code: _own_sight(turn, state.code) for state in states}
    changed_cells = [plot.at for plot in turn.world.plots.values()] + [city.at for city in turn.world.cities.values()]
    sightings = {cell: _sighting_of(turn, cell) for cell in changed_cells}
    changed_mask = planet.mask(sightings)
    forces_mask = planet.mask(force.at for force in turn.world.forces.values())

    for state in states:
        if only is not None and state.code != only:
            continue
        sight = own_sights[state.code]
        for ally in allies.get(state.code, ()):
            sight |= own_sights.get(ally, 0)
        memory = turn.world.memories[state.code]
        # Only these cells can differ from the planet as it was made, or from the state's memory of them.
        notable_mask = changed_mask | planet.mask(map(cell_of, memory.cells))
        seen = {cell: sightings.get(cell, _UNCHANGED) for cell in planet.cells_of(sight & notable_mask)}
        passed: tuple[Passing, ...] = ()
        if closes_turn:
            passed = tuple(passings(turn, state.code, sight))
            turn.update(memory, passed=passed)
        _remember(turn, memory, sight, seen)

        forces = [force for cell in planet.cells_of(sight & forces_mask) for force in turn.forces_at(cell)]
        members = [member for force in forces for member in turn.members_of(force)]
        for passing in passed:
            members += passing.units
            members += passing.ships
        hear(turn, state, _technologies_in_sight(turn, state, members, seen.values()))
        owners = {force.owner for force in forces} | {sighting.owner for sighting in seen.values() if sighting.owner}
        owners |= {passing.owner for passing in passed if not turn.world.states[passing.owner].is_out}
        for other in sorted(owners):
            meet(turn, state.code, other)


def _own_sight(turn: TurnInProgress, state: str) -> int:
    """Return the mask of the cells that a state sees without any ally."""
    for mover in turn.movers(state):
        turn.look_from(mover)
    from_cities = {(city.at, CITY_SIGHT) for city in turn.cities_of(state)}
    mask = 0
    for cell, radius in turn.viewpoints[state] | from_cities:
        mask |= turn.planet.square(cell, radius)
    return mask


def _sighting_of(survey: Survey, cell: Cell) -> Sighting:
    """Return what anyone who looks at a cell sees there (R10.2)."""
    plot = survey.plot_at(cell)
    ground = Sighting(plot.terrain, plot.deposit, plot.improvements) if plot else _UNCHANGED
    city = survey.city_at(cell)
    if city is None:
        return ground
    walls = [
        building.kind
        for building in survey.finished_buildings_in(city)
        if survey.type_of(building).sector == "fortification"
    ]
    return replace(ground, city=city.code, owner=city.owner, name=city.name, walls=tuple(sorted(walls)))


def _remember(editor: WorldEditor, memory: Memory, sight: int, seen: dict[Cell, Sighting]) -> None:
    """Put what is in sight into a state's memory. A cell that looks as it did keeps its date (R10.3)."""
    cells = dict(memory.cells)
    for cell, sighting in seen.items():
        code = plot_code(cell)
        if replace(cells.get(code, _UNCHANGED), turn=0) != sighting:
            cells[code] = replace(sighting, turn=editor.world.turn)
    known = int(memory.known, 16)
    editor.update(memory, known=f"{known | sight:x}", sight=f"{sight:x}", cells=cells)
    editor.record_step("R10.1", steps.Saw(new_cells=(sight & ~known).bit_count()), memory.code)


def _technologies_in_sight(
    survey: Survey, state: State, members: list[Member], sightings: Iterable[Sighting]
) -> Iterator[str]:
    """Yield the technologies behind the equipment, the state's own stores, and the structures that it sees (R2.2)."""
    rules = survey.rules
    for member in members:
        yield from (rules.items[key].technology for key in _visible_items(member))
    for city in survey.cities_of(state.code):
        yield from (rules.items[key].technology for key in city.goods if key in rules.items)
    for sighting in sightings:
        yield from (rules.buildings[key].technology for key in sighting.walls)
        yield from (rules.improvements[key].technology for key in sighting.improvements)


def _visible_items(member: Member) -> Iterable[str]:
    if isinstance(member, Unit):
        return member.equipment
    if isinstance(member, Ship):
        return filter(None, (member.hull, member.weapon))
    return ()


def meet(editor: WorldEditor, state: str, other: str) -> None:
    """Open relations between two states, unless they have met (R11.1)."""
    states = editor.world.states
    if state == other or other in states[state].stances:
        return
    for code, towards in ((state, other), (other, state)):
        stances = states[code].stances | {towards: "neutral"}
        editor.update(states[code], stances=dict(sorted(stances.items())))
    # The two are named in order, so that neither learns who saw whom.
    editor.record_step("R11.1", steps.Met((min(state, other), max(state, other))), state, other)
