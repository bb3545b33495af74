"""Does the master's deeds. One that would leave a world that cannot be played is refused."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _
from voevoda.realm.rules.combat.attack import place
from voevoda.realm.rules.combat.losses import check_treasury, close_routes, erase_city, pull_down, remove, thin
from voevoda.realm.rules.deeds.joining import check_details, with_state
from voevoda.realm.rules.economy.knowledge import learn
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.formulas import lacking
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.planet import Cell, Deposit
from voevoda.realm.rules.model.rules import COINS, FOOD, Rules
from voevoda.realm.rules.model.world import Building, Caravan, City, Force, Ship, Spy, State, Unit, World
from voevoda.realm.rules.turn.passage import barrier
from voevoda.realm.rules.turn.run import Run
from voevoda.realm.rules.visibility.sight import look, meet

LARGEST = 10**9

FIGURES: dict[type, tuple[deeds.Figure, ...]] = {
    State: ("treasury",),
    City: ("people", "morale", "health", "tax", "share"),
    Unit: ("people", "xp"),
    Ship: ("people", "xp", "hits"),
    Spy: ("xp",),
}


def do(game: Game, deed: deeds.Deed) -> Game:
    if isinstance(deed, deeds.Admit):
        return with_state(game, deed.application)
    if isinstance(deed, deeds.SetRules):
        if missing := sorted(set(_keys_lacking(game.world, deed.rules))):
            raise RefusalError(_("The game already has what these rules lack: {keys}.", keys=", ".join(missing)))
        game = replace(game, rules=deed.rules)
    run = Run(game)
    match deed:
        case deeds.Describe():
            _describe(run, deed)
        case deeds.Announce():
            check_details({"email": deed.address})
            run.set(run.world, title=deed.title, address=deed.address)
        case deeds.Paint():
            _paint(run, deed)
        case deeds.SetFigure():
            _set_figure(run, deed)
        case deeds.Give():
            _give(run, deed)
        case deeds.Teach():
            _teach(run, deed)
        case deeds.SetStance():
            _set_stance(run, deed)
        case deeds.Put():
            _put(run, _found(run, deed.code, Force, Spy), deed.at)
        case deeds.Remove():
            _remove(run, _found(run, deed.code, City, Building, Force, Unit, Ship, Caravan, Spy))
    if broken := next(broken_invariants(run.game), None):
        raise RefusalError(_("Something in the game would no longer fit, so edit it first. {cause}", cause=broken))
    if game.world.turn == 1 and isinstance(deed, deeds.Paint | deeds.Put):
        look(run, {})  # so that the first reports show the planet as it is
    return run.game


def _keys_lacking(world: World, rules: Rules) -> Iterator[str]:
    holders = (*world.cities.values(), *world.units.values(), *world.caravans.values(), *world.offers.values())
    items = [key for one in holders for key in getattr(one, "goods", ())]
    items += [key for one in world.routes.values() for key in (*one.gives, *one.takes)]
    items += [key for one in world.units.values() for key in one.equipment]
    items += [key for one in world.ships.values() for key in (one.hull, one.weapon)]
    items += [one.product for one in world.buildings.values()]
    seen = [one for memory in world.memories.values() for one in memory.cells.values()]
    works = [key for one in world.plots.values() for key in (*one.improvements, *one.works)]
    works += [one.task for one in world.units.values()] + [key for one in seen for key in one.improvements]
    for keys, catalogue in (
        (items, {FOOD, COINS, *rules.items}),
        ([one.kind for one in world.buildings.values()] + [k for one in seen for k in one.walls], rules.buildings),
        ([key for one in world.states.values() for key in (*one.known, *one.heard)], rules.technologies),
        (works, rules.improvements),
    ):
        yield from (key for key in keys if key and key not in catalogue)


def _found(run: Run, code: str, *kinds: type) -> Any:
    record = run.world.states.get(code) or run.find(code)
    if not isinstance(record, kinds):
        raise RefusalError(_("There is no {code} in the game.", code=excerpt(code)))
    return record


def _describe(run: Run, deed: deeds.Describe) -> None:
    keys = ("name", "leader", "picture", "email", "password", "language", "steward")
    state, given = _found(run, deed.state, State), {k: v for k in keys if (v := getattr(deed, k)) is not None}
    check_details(given)
    run.set(state, **given | {"name": Name(deed.name or "") or state.name})


def _check_cell(run: Run, cell: Cell) -> None:
    if not (0 <= cell[0] < run.planet.width and 0 <= cell[1] < run.planet.height):
        raise RefusalError(_("There is no {code} in the game.", code="{},{}".format(*cell)))


def _paint(run: Run, deed: deeds.Paint) -> None:
    """Improvements and deposits that the new ground cannot have go with the old."""
    rules = run.rules
    if deed.terrain not in ("", *rules.terrains) or deed.resource not in ("", *rules.resources):
        raise RefusalError(_("There is no “{typed}” in these rules.", typed=excerpt(deed.terrain or deed.resource)))
    for cell in deed.cells:
        _check_cell(run, cell)
        if not deed.terrain:
            run.set(run.plot(cell), deposit=Deposit(cell, deed.resource, deed.productivity * bool(deed.resource)))
            continue
        plot, deposit = run.plot(cell), run.deposit_at(cell)
        kept = tuple(key for key in plot.improvements if deed.terrain in rules.improvements[key].terrains)
        run.set(plot, terrain=deed.terrain, improvements=kept, works={})
        if deposit and deed.terrain not in rules.resources[deposit.kind].terrains:
            run.set(plot, deposit=Deposit(cell, "", Fraction(0)))
        afloat = (one for one in run.forces_at(cell) if run.cost(cell, one.owner, sails=one.is_fleet) is None)
        if there := next(afloat, None) or (deed.terrain == "sea" and run.city_at(cell)):
            raise RefusalError(_("{code} could not stand on that. Move it first.", code=there.code))


def _set_figure(run: Run, deed: deeds.SetFigure) -> None:
    record, figure = _found(run, deed.code, *FIGURES), deed.figure
    hull = run.rules.items[record.hull] if isinstance(record, Ship) else None
    most = {"people": hull.crew if hull else LARGEST, "treasury": LARGEST, "hits": hull.hits if hull else 0}
    least, highest = (
        int(figure in ("people", "hits")),
        (
            most | {"xp": run.rules.forces.most_xp} | dict.fromkeys(("morale", "health"), run.rules.cities.most_points)
        ).get(figure, 100),
    )
    if figure not in FIGURES[type(record)] or not least <= deed.value <= highest:
        raise RefusalError(_("This must be a whole number from {least} to {most}.", least=least, most=highest))
    if figure == "treasury" and deed.value and not run.capital_of(record.code):
        raise RefusalError(_("A state with no Palace has no treasury."))
    if figure != "people":
        run.set(record, **{figure: Fraction(deed.value) if figure in ("morale", "health") else deed.value})
    elif isinstance(record, City):
        run.settle(record, deed.value - record.people)
    else:
        thin(run, record, deed.value)


def _give(run: Run, deed: deeds.Give) -> None:
    city = _found(run, deed.city, City)
    for key in deed.goods:
        if key not in (FOOD, COINS, *run.rules.items):
            raise RefusalError(_("There is no “{typed}” in these rules.", typed=excerpt(key)))
    if lacking(city.goods, {key: -amount for key, amount in deed.goods.items()}):
        raise RefusalError(_("{city} has less than that.", city=city.name))
    run.stock(city, deed.goods)


def _teach(run: Run, deed: deeds.Teach) -> None:
    state = _found(run, deed.state, State)
    if deed.technology not in run.rules.technologies:
        raise RefusalError(_("There is no “{typed}” in these rules.", typed=excerpt(deed.technology)))
    if deed.technology not in state.known:
        learn(run, state, deed.technology, "R16.7", "studied")


def _set_stance(run: Run, deed: deeds.SetStance) -> None:
    state, other = _found(run, deed.state, State), _found(run, deed.towards, State)
    if state is not other:
        meet(run, state.code, other.code)
        run.set(state, stances=state.stances | {other.code: deed.stance})
        close_routes(run)


def _put(run: Run, mover: Force | Spy, at: Cell) -> None:
    _check_cell(run, at)
    sails = isinstance(mover, Force) and mover.is_fleet
    is_held = isinstance(mover, Force) and barrier(run, mover.owner, at, sails=sails)
    if is_held or run.cost(at, mover.owner, sails=sails) is None:
        raise RefusalError(_("{code} could not stand there.", code=mover.code))
    place(run, mover, at) if isinstance(mover, Force) else run.set(mover, at=at, aboard="")
    run.set(mover, route=())
    memory = run.world.memories[mover.owner]
    sight = int(memory.sight, 16)
    look(run, {}, mover.owner)
    run.set(memory, sight=f"{sight | int(memory.sight, 16):x}")


def _remove(run: Run, thing: Any) -> None:
    if isinstance(thing, City):
        erase_city(run, thing, "R16.7", "razed")
    elif isinstance(thing, Building):
        pull_down(run, thing)
        check_treasury(run, run.world.cities[thing.city].owner)
    else:
        for one in run.members_of(thing) if isinstance(thing, Force) else [thing]:
            remove(run, one)
