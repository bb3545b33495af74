"""What follows when something is gone: a member, a building, a city, a treasury."""

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.goods import without_zeros
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Building, City, Force, Member, Ship, Spy, TradeRoute, Unit


def drop_if_empty(editor: WorldEditor, force: Force) -> None:
    """Drop a force that has no members left."""
    if editor.exists(force) and not editor.members_of(force):
        editor.drop(force)


def remove(editor: WorldEditor, thing: Member | Spy) -> None:
    """Take a member or a spy out of the world, and record no step. A ship takes its cargo with it."""
    if isinstance(thing, Ship):
        for cargo in editor.cargo_of(thing):
            editor.drop(cargo)
    editor.drop(thing)
    if not isinstance(thing, Spy):
        drop_if_empty(editor, editor.world.forces[thing.force])


def lose(editor: WorldEditor, thing: Member | Spy, rule: str, cause: steps.LossCause, *witnesses: str) -> None:
    """Remove a member or a spy, and tell its owner and the witnesses. Only the owner learns of a ship's cargo."""
    at = editor.place_of(thing)
    if isinstance(thing, Ship):
        for cargo in editor.cargo_of(thing):
            lose(editor, cargo, rule, "sunk")
    remove(editor, thing)
    editor.record_step(rule, steps.Lost(thing.code, at, cause), thing.owner, *witnesses)


def set_people(editor: WorldEditor, member: Unit | Ship, people: int) -> None:
    """Leave a unit or a ship with so many people, above 0. Those who are gone take their provisions with them."""
    if isinstance(member, Unit):
        goods = {key: amount * people // member.people for key, amount in member.goods.items()}
        editor.update(member, goods=without_zeros(goods))
    editor.update(member, people=people)


def pull_down(editor: WorldEditor, building: Building) -> None:
    """Take a building out of the world and free its workers, and record no step."""
    city = editor.world.cities[building.city]
    editor.update(city, jobs={code: workers for code, workers in city.jobs.items() if code != building.code})
    editor.drop(building)


def lose_treasury_without_palace(editor: WorldEditor, code: str) -> None:
    """Empty a state's treasury if it has no Palace left (R3.2)."""
    state = editor.world.states[code]
    amount = state.treasury
    if amount and editor.rules.cities.treasury_falls and not editor.capital_of(code):
        editor.update(state, treasury=0)
        editor.record_step("R3.2", steps.TreasuryLost(amount), code)


def rehome(editor: WorldEditor, state: str) -> None:
    """Let the nearest city support each of a state's units and ships whose home is gone (R8.5).

    With no city at all, they live off the land until there is one.
    """
    members_by_new_home: dict[str, list[Unit | Ship]] = {}
    for member in editor.units_and_ships_of(state):
        home = editor.world.cities.get(member.home)
        if home and home.owner == state:
            continue
        fallen_home = editor.before.cities.get(member.home)
        new_home = _nearest_city(editor, state, fallen_home.at if fallen_home else editor.place_of(member))
        if member.home or new_home:
            members_by_new_home.setdefault(new_home, []).append(member)
    for new_home, members in members_by_new_home.items():
        for member in members:
            editor.update(member, home=new_home)
        editor.record_step("R8.5", steps.Rehomed(tuple(member.code for member in members), new_home), state)


def _nearest_city(editor: WorldEditor, state: str, cell: Cell) -> str:
    """Return the code of a state's city that is nearest to a cell, or nothing if it has none."""
    cities = editor.cities_of(state)
    if not cities:
        return ""
    return min(cities, key=lambda city: (editor.planet.distance(cell, city.at), city.code)).code


def record_route(editor: WorldEditor, route: TradeRoute, how: steps.RouteEvent) -> None:
    """Tell the states at both ends what has become of a route."""
    step = steps.RouteChanged(route.code, route.origin, route.end, how)
    editor.record_step("R15.3", step, route.owner, route.partner)


def close_broken_routes(editor: WorldEditor) -> None:
    """Close the routes whose ends are gone, have changed hands, or are at war."""
    cities = editor.world.cities
    for route in list(editor.world.routes.values()):
        owners = [cities[code].owner for code in (route.origin, route.end) if code in cities]
        if owners != [route.owner, route.partner] or editor.at_war(route.owner, route.partner):
            editor.drop(route)
            record_route(editor, route, "closed")


def settle_loss_of_city(editor: WorldEditor, state: str) -> None:
    """Deal with the treasury, the troops and the routes of a state that has lost a city."""
    lose_treasury_without_palace(editor, state)
    rehome(editor, state)
    close_broken_routes(editor)


def erase_city(editor: WorldEditor, city: City, rule: str, cause: steps.LossCause) -> None:
    """Take a city out of the world with its buildings, and tell its owner."""
    for building in editor.buildings_in(city):
        editor.drop(building)
    editor.drop(city)
    editor.record_step(rule, steps.Lost(city.code, city.at, cause), city.owner)
    settle_loss_of_city(editor, city.owner)
