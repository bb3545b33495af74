"""What follows when something is gone: a member, a building, a city, a treasury."""

from typing import Any

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.position import Position
from voevoda.realm.rules.model.world import Building, City, Force, Member, Ship, Spy, Unit


def tidy(position: Position, force: Force) -> None:
    """A force with no members is no more."""
    if position.exists(force) and not position.members_of(force):
        position.drop(force)


def remove(position: Position, thing: Member | Spy) -> None:
    """A ship takes its cargo with it."""
    for cargo in position.cargo_of(thing) if isinstance(thing, Ship) else ():
        position.drop(cargo)
    position.drop(thing)
    if not isinstance(thing, Spy):
        tidy(position, position.world.forces[thing.force])


def lose(position: Position, thing: Member | Spy, rule: str, cause: Any, *witnesses: str) -> None:
    at = position.place_of(thing)
    for cargo in position.cargo_of(thing) if isinstance(thing, Ship) else ():
        lose(position, cargo, rule, "sunk")
    remove(position, thing)
    position.tell(rule, steps.Lost(thing.code, at, cause), thing.owner, *witnesses)


def thin(position: Position, member: Unit | Ship, people: int) -> None:
    """Leaves it so many, above 0. Those who are gone take their provisions with them."""
    if isinstance(member, Unit):
        goods = {key: amount * people // member.people for key, amount in member.goods.items()}
        position.set(member, goods={key: amount for key, amount in goods.items() if amount})
    position.set(member, people=people)


def pull_down(position: Position, building: Building) -> None:
    city = position.world.cities[building.city]
    position.set(city, jobs={code: count for code, count in city.jobs.items() if code != building.code})
    position.drop(building)


def check_treasury(position: Position, state: str) -> None:
    own = position.world.states[state]
    if (amount := own.treasury) and position.rules.cities.treasury_falls and not position.capital_of(state):
        position.set(own, treasury=0)
        position.tell("R3.2", steps.TreasuryLost(amount), state)


def nearest_city(position: Position, state: str, cell: Cell) -> City | None:
    cities = position.cities_of(state)
    return min(cities, key=lambda city: (position.planet.distance(cell, city.at), city.code), default=None)


def rehome(position: Position, state: str) -> None:
    """With no city at all, units live off the land until there is one."""
    cities, moved = position.world.cities, dict[str, list[Unit | Ship]]()
    for member in position.service_of(state):
        if member.home not in cities or cities[member.home].owner != state:
            fallen = position.before.cities.get(member.home)
            home = nearest_city(position, state, fallen.at if fallen else position.place_of(member))
            if member.home or home:
                moved.setdefault(home.code if home else "", []).append(member)
    for code, members in moved.items():
        for member in members:
            position.set(member, home=code)
        position.tell("R8.5", steps.Rehomed(tuple(one.code for one in members), code), state)


def close_routes(position: Position) -> None:
    """Those whose ends have changed hands or gone to war."""
    cities = position.world.cities
    for route in list(position.world.routes.values()):
        ends = [cities[code].owner for code in (route.origin, route.end) if code in cities]
        if ends != [route.owner, route.partner] or position.at_war(*ends):
            position.drop(route)
            position.tell(
                "R15.3", steps.RouteChanged(route.code, route.origin, route.end, "closed"), route.owner, route.partner
            )


def after_fall(position: Position, state: str) -> None:
    """The state has lost a city."""
    check_treasury(position, state)
    rehome(position, state)
    close_routes(position)


def erase_city(position: Position, city: City, rule: str, cause: Any) -> None:
    for building in position.buildings_in(city):
        position.drop(building)
    position.drop(city)
    position.tell(rule, steps.Lost(city.code, city.at, cause), city.owner)
    after_fall(position, city.owner)
