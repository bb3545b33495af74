"""Sight, memory, meeting, and what is heard of by seeing it (R2.2, R10, R11.1)."""

from collections.abc import Iterator

from msgspec.structs import replace

from voevoda.realm.rules.commands.admin import acquaintance
from voevoda.realm.rules.economy.knowledge import hear
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import CITY_SIGHT
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Ship, Sighting, State, Unit, cell_of, plot_code
from voevoda.realm.rules.turn.run import Order, Run

_NOTHING = Sighting()


def share_map(run: Run, order: Order, other: int) -> None:
    """The taker keeps whatever it has seen later. A shared city opens no relations."""
    taker = run.world.memories[acquaintance(run, order, other).code]
    giver, sight = run.before.memories[order.by], int(taker.sight, 16)
    news = {
        code: one
        for code, one in giver.cells.items()
        if not sight & run.planet.bit(cell_of(code)) and (code not in taker.cells or one.turn > taker.cells[code].turn)
    }
    has = int(taker.known, 16)
    run.set(taker, known=f"{has | int(giver.known, 16):x}", cells=taker.cells | news)
    run.tell("R10.3", steps.MapShared(order.by, taker.code), order.by, taker.code)


def _sighting(run: Run, cell: Cell) -> Sighting:
    plot, city = run.plot_at(cell), run.city_at(cell)
    seen = Sighting(plot.terrain, plot.deposit, plot.improvements) if plot else _NOTHING
    if city is None:
        return seen
    walls = sorted(one.kind for one in run.standing_in(city) if run.type_of(one).sector == "fortification")
    return replace(seen, city=city.code, owner=city.owner, name=city.name, walls=tuple(walls))


def _own_sight(run: Run, state: str) -> int:
    for mover in run.movers(state):
        run.look_from(mover)
    mask = 0
    for cell, radius in run.looks[state] | {(city.at, CITY_SIGHT) for city in run.cities_of(state)}:
        mask |= run.planet.square(cell, radius)
    return mask


def look(run: Run, allies: dict[str, list[str]], only: str | None = None) -> None:
    """Everyone sees the world as the turn leaves it, from every cell that was visited in the turn."""
    planet, states = run.planet, [one for one in run.world.states.values() if not one.is_out]
    own = {state.code: _own_sight(run, state.code) for state in states}
    places = [one.at for one in run.world.plots.values()] + [one.at for one in run.world.cities.values()]
    marked = {cell: _sighting(run, cell) for cell in places}
    marks, held = planet.mask(marked), planet.mask(one.at for one in run.world.forces.values())
    for state in (one for one in states if only in (None, one.code)):
        sight, memory = own[state.code], run.world.memories[state.code]
        for ally in allies.get(state.code, ()):
            sight |= own.get(ally, 0)
        cells, known = dict(memory.cells), int(memory.known, 16)
        in_sight = list(planet.cells_of(sight & (marks | planet.mask(map(cell_of, cells)))))
        for cell in in_sight:
            seen, code = marked.get(cell, _NOTHING), plot_code(cell)
            if replace(cells.get(code, _NOTHING), turn=0) != seen:
                cells[code] = replace(seen, turn=run.world.turn)
        run.set(memory, known=f"{known | sight:x}", sight=f"{sight:x}", cells=cells)
        run.tell("R10.1", steps.Saw((sight & ~known).bit_count()), state.code)
        _notice(run, state, [marked.get(cell, _NOTHING) for cell in in_sight], list(planet.cells_of(sight & held)))


def _items_of(member: Unit | Ship) -> tuple[str, ...]:
    return member.equipment if isinstance(member, Unit) else tuple(filter(None, (member.hull, member.weapon)))


def _notice(run: Run, state: State, sightings: list[Sighting], held: list[Cell]) -> None:
    rules, forces = run.rules, [one for cell in held for one in run.forces_at(cell)]

    def technologies() -> Iterator[str]:
        members = (one for force in forces for one in run.members_of(force) if isinstance(one, Unit | Ship))
        yield from (rules.items[key].technology for one in members for key in _items_of(one))
        stores = (key for city in run.cities_of(state.code) for key in city.goods if key in rules.items)
        yield from (rules.items[key].technology for key in stores)
        for seen in sightings:
            yield from (rules.buildings[key].technology for key in seen.walls)
            yield from (rules.improvements[key].technology for key in seen.improvements)

    hear(run, state, technologies())
    for other in sorted({one.owner for one in forces} | {one.owner for one in sightings if one.owner}):
        meet(run, state.code, other)


def meet(run: Run, one: str, other: str) -> None:
    states = run.world.states
    if one != other and other not in states[one].stances:
        for a, b in ((one, other), (other, one)):
            run.set(states[a], stances=dict(sorted((states[a].stances | {b: "neutral"}).items())))
        # In order, so that neither learns who saw whom.
        run.tell("R11.1", steps.Met((min(one, other), max(one, other))), one, other)
