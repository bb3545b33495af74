"""Does the master's deeds. One that would leave a world that cannot be played is refused."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _
from voevoda.realm.rules.combat.losses import (
    close_broken_routes,
    erase_city,
    lose_treasury_without_palace,
    pull_down,
    remove,
    set_people,
)
from voevoda.realm.rules.deeds.joining import check_details, with_state
from voevoda.realm.rules.economy.knowledge import learn
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.goods import lacking, multiplied
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.names import LONGEST_MESSAGE, one_line
from voevoda.realm.rules.model.planet import Cell, Deposit
from voevoda.realm.rules.model.rules import COINS, FOOD, Rules
from voevoda.realm.rules.model.world import (
    Building,
    Caravan,
    City,
    Force,
    Record,
    Ship,
    Sighting,
    Spy,
    State,
    Unit,
    World,
    plot_code,
)
from voevoda.realm.rules.turn.in_progress import TurnInProgress
from voevoda.realm.rules.turn.passage import barrier
from voevoda.realm.rules.visibility.sight import look, meet

R = TypeVar("R", bound=Record)

LARGEST_FIGURE = 10**9  # of a figure that the rules do not limit

# The figures that the master may set in each kind of record.
FIGURES: dict[type, tuple[deeds.Figure, ...]] = {
    State: ("treasury",),
    City: ("people", "morale", "health", "tax", "share"),
    Unit: ("people", "xp"),
    Ship: ("people", "xp", "hits"),
    Spy: ("xp",),
}


def apply_deed(game: Game, deed: deeds.Deed) -> Game:
    """Return the game after a deed, or refuse the deed."""
    if isinstance(deed, deeds.Admit):
        return with_state(game, deed.application)
    if isinstance(deed, deeds.SetRules):
        game = _with_rules(game, deed.rules)
    turn = TurnInProgress(game)
    match deed:
        case deeds.Describe():
            _change_details(turn, deed)
        case deeds.Announce():
            check_details({"email": deed.address})
            turn.update(turn.world, title=deed.title, address=deed.address)
        case deeds.Proclaim():
            _proclaim(turn, deed)
        case deeds.Paint():
            _paint(turn, deed)
        case deeds.SetFigure():
            _set_figure(turn, deed)
        case deeds.Give():
            _give(turn, deed)
        case deeds.Teach():
            _teach(turn, deed)
        case deeds.SetStance():
            _set_stance(turn, deed)
        case deeds.Put():
            _put(turn, deed)
        case deeds.Remove():
            _remove(turn, deed)
    if problem := next(broken_invariants(turn.game), None):
        raise RefusalError(_("Something in the game would no longer fit, so edit it first. {cause}", cause=problem))
    if game.world.turn == 1 and isinstance(deed, deeds.Paint | deeds.Put):
        look(turn, allies={})  # so that the first reports show the planet as it is
    return turn.game


def _not_in_game(code: str) -> RefusalError:
    return RefusalError(_("There is no {code} in the game.", code=code))


def _not_in_rules(key: str) -> RefusalError:
    return RefusalError(_("There is no “{typed}” in these rules.", typed=excerpt(key)))


def _find_any(turn: TurnInProgress, code: str) -> Record | None:
    return turn.world.states.get(code) or turn.find(code)


def _find(turn: TurnInProgress, code: str, kind: type[R]) -> R:
    record = _find_any(turn, code)
    if not isinstance(record, kind):
        raise _not_in_game(excerpt(code))
    return record


def _check_cell(turn: TurnInProgress, cell: Cell) -> None:
    x, y = cell
    if not (0 <= x < turn.planet.width and 0 <= y < turn.planet.height):
        raise _not_in_game(plot_code(cell))


def _with_rules(game: Game, rules: Rules) -> Game:
    """Return the game under other rules, which must define all that its world already has."""
    world = game.world
    missing = set(_goods_in(world)).difference((FOOD, COINS), rules.items)
    missing |= set(_buildings_in(world)).difference(rules.buildings)
    missing |= set(_technologies_in(world)).difference(rules.technologies)
    missing |= set(_improvements_in(world)).difference(rules.improvements)
    missing.discard("")  # no weapon, no product or no task
    if missing:
        raise RefusalError(_("The game already has what these rules lack: {keys}.", keys=", ".join(sorted(missing))))
    return replace(game, rules=rules)


def _goods_in(world: World) -> Iterator[str]:
    for holders in (world.cities, world.units, world.caravans, world.offers):
        for holder in holders.values():
            yield from holder.goods
    for route in world.routes.values():
        yield from (*route.gives, *route.takes)
    for unit in world.units.values():
        yield from unit.equipment
    for ship in world.ships.values():
        yield from (ship.hull, ship.weapon)
    for passing in (passing for memory in world.memories.values() for passing in memory.passed):
        yield from (ship.hull for ship in passing.ships)
    for building in world.buildings.values():
        yield building.product


def _sightings_in(world: World) -> Iterator[Sighting]:
    for memory in world.memories.values():
        yield from memory.cells.values()


def _buildings_in(world: World) -> Iterator[str]:
    for building in world.buildings.values():
        yield building.kind
    for sighting in _sightings_in(world):
        yield from sighting.walls


def _technologies_in(world: World) -> Iterator[str]:
    for state in world.states.values():
        yield from (*state.known, *state.heard, *state.queue)


def _improvements_in(world: World) -> Iterator[str]:
    for plot in world.plots.values():
        yield from (*plot.improvements, *plot.works)
    for unit in world.units.values():
        yield unit.task
    for sighting in _sightings_in(world):
        yield from sighting.improvements


def _change_details(turn: TurnInProgress, deed: deeds.Describe) -> None:
    state = _find(turn, deed.state, State)
    details = {
        "name": deed.name,
        "leader": deed.leader,
        "picture": deed.picture,
        "email": deed.email,
        "password": deed.password,
        "language": deed.language,
        "steward": deed.steward,
    }
    given: dict[str, object] = {field: value for field, value in details.items() if value is not None}
    check_details(given)
    given["name"] = Name(deed.name) if deed.name else state.name
    turn.update(state, **given)


def _proclaim(turn: TurnInProgress, deed: deeds.Proclaim) -> None:
    text = one_line(deed.text)
    if len(text) > LONGEST_MESSAGE:
        raise RefusalError(_("The text is longer than {limit} characters.", limit=LONGEST_MESSAGE))
    turn.update(turn.world, announcement=text)


def _paint(turn: TurnInProgress, deed: deeds.Paint) -> None:
    if deed.terrain not in ("", *turn.rules.terrains) or deed.resource not in ("", *turn.rules.resources):
        raise _not_in_rules(deed.terrain or deed.resource)
    for cell in deed.cells:
        _check_cell(turn, cell)
        if deed.terrain:
            _paint_terrain(turn, cell, deed.terrain)
        else:
            productivity = deed.productivity if deed.resource else Fraction(0)
            turn.update(turn.ensure_plot(cell), deposit=Deposit(cell, deed.resource, productivity))


def _paint_terrain(turn: TurnInProgress, cell: Cell, terrain: str) -> None:
    """Change a cell's terrain. Improvements and deposits that the new ground cannot have go with the old."""
    rules = turn.rules
    plot = turn.ensure_plot(cell)
    deposit = turn.deposit_at(cell)
    kept = tuple(key for key in plot.improvements if terrain in rules.improvements[key].terrains)
    turn.update(plot, terrain=terrain, improvements=kept, works={})
    if deposit and terrain not in rules.resources[deposit.kind].terrains:
        turn.update(plot, deposit=Deposit(cell, "", Fraction(0)))

    stranded = [
        force.code for force in turn.forces_at(cell) if turn.step_cost(cell, force.owner, sails=force.is_fleet) is None
    ]
    city = turn.city_at(cell)
    if city and terrain == "sea":
        stranded.append(city.code)
    if stranded:
        raise RefusalError(_("{code} could not stand on that. Move it first.", code=stranded[0]))


def _set_figure(turn: TurnInProgress, deed: deeds.SetFigure) -> None:
    record = _find_any(turn, deed.code)
    if record is None or type(record) not in FIGURES:
        raise _not_in_game(excerpt(deed.code))
    figure = deed.figure
    least, most = _bounds_of(turn.rules, record, figure)
    if figure not in FIGURES[type(record)] or not least <= deed.value <= most:
        raise RefusalError(_("This must be a whole number from {least} to {most}.", least=least, most=most))
    if figure == "treasury" and deed.value and not turn.capital_of(record.code):
        raise RefusalError(_("A state with no Palace has no treasury."))

    if figure == "people" and isinstance(record, City):
        turn.change_residents(record, deed.value - record.people)
    elif figure == "people" and isinstance(record, Unit | Ship):
        set_people(turn, record, deed.value)
    elif figure in ("morale", "health"):
        turn.update(record, **{figure: Fraction(deed.value)})
    else:
        turn.update(record, **{figure: deed.value})


def _bounds_of(rules: Rules, record: Record, figure: deeds.Figure) -> tuple[int, int]:
    """Return the least and the most that a record's figure may be."""
    hull = rules.items[record.hull] if isinstance(record, Ship) else None
    match figure:
        case "people":
            return 1, hull.crew if hull else LARGEST_FIGURE
        case "hits":
            return 1, hull.hits if hull else 0
        case "treasury":
            return 0, LARGEST_FIGURE
        case "xp":
            return 0, rules.forces.most_xp
        case "morale" | "health":
            return 0, rules.cities.most_points
        case "tax" | "share":
            return 0, 100


def _give(turn: TurnInProgress, deed: deeds.Give) -> None:
    city = _find(turn, deed.city, City)
    for key in deed.goods:
        if key not in (FOOD, COINS, *turn.rules.items):
            raise _not_in_rules(key)
    taken_away = multiplied(deed.goods, -1)
    if lacking(city.goods, taken_away):
        raise RefusalError(_("{city} has less than that.", city=city.name))
    turn.add_goods(city, deed.goods)


def _teach(turn: TurnInProgress, deed: deeds.Teach) -> None:
    state = _find(turn, deed.state, State)
    if deed.technology not in turn.rules.technologies:
        raise _not_in_rules(deed.technology)
    if deed.technology not in state.known:
        learn(turn, state, deed.technology, "R16.7", "studied")


def _set_stance(turn: TurnInProgress, deed: deeds.SetStance) -> None:
    state = _find(turn, deed.state, State)
    other = _find(turn, deed.towards, State)
    if state is not other:
        meet(turn, state.code, other.code)
        turn.update(state, stances=state.stances | {other.code: deed.stance})
        close_broken_routes(turn)


def _put(turn: TurnInProgress, deed: deeds.Put) -> None:
    mover = _find_any(turn, deed.code)
    if not isinstance(mover, Force | Spy):
        raise _not_in_game(excerpt(deed.code))
    _check_cell(turn, deed.at)
    sails = isinstance(mover, Force) and mover.is_fleet
    is_held = isinstance(mover, Force) and barrier(turn, mover.owner, deed.at, sails=sails)
    if is_held or turn.step_cost(deed.at, mover.owner, sails=sails) is None:
        raise RefusalError(_("{code} could not stand there.", code=mover.code))
    if isinstance(mover, Force):
        turn.place_force(mover, deed.at)
    else:
        turn.update(mover, at=deed.at, aboard="")
    turn.update(mover, route=())

    # Its state sees from the new place, and keeps all that it saw in the last turn.
    memory = turn.world.memories[mover.owner]
    earlier_sight = int(memory.sight, 16)
    look(turn, allies={}, only=mover.owner)
    sight = earlier_sight | int(memory.sight, 16)
    turn.update(memory, sight=f"{sight:x}")


def _remove(turn: TurnInProgress, deed: deeds.Remove) -> None:
    thing = _find_any(turn, deed.code)
    match thing:
        case City():
            erase_city(turn, thing, "R16.7", "razed")
        case Building():
            pull_down(turn, thing)
            lose_treasury_without_palace(turn, turn.world.cities[thing.city].owner)
        case Force():
            for member in turn.members_of(thing):
                remove(turn, member)
        case Unit() | Ship() | Caravan() | Spy():
            remove(turn, thing)
        case _:
            raise _not_in_game(excerpt(deed.code))
