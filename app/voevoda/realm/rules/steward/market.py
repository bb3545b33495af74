"""The steward's buying, selling, caravans and routes."""

from fractions import Fraction

from voevoda.realm.rules.model.rules import COINS, FOOD
from voevoda.realm.rules.model.world import City, Force, TradeRoute
from voevoda.realm.rules.steward.desk import Desk

_NEAR = 12  # steps that goods are fetched from
_SHIPMENT = 40
_PLENTY = 250


def price_of(desk: Desk, item: str) -> Fraction:
    if item in (FOOD, COINS):
        return Fraction(1, 10) if item == FOOD else Fraction(1)
    made = desk.rules.items[item]
    return Fraction(made.labour, 2) + sum(
        price_of(desk, key) * count for key, count in made.cost.items() if key != item
    )


def _materials(desk: Desk) -> list[str]:
    return [key for key, one in desk.rules.items.items() if one.sources and desk.knows(desk.code, one.technology)]


def _wants(desk: Desk, city: City) -> list[str]:
    """Materials that it cannot make, and is short of. A small city has no use for the rare ones."""
    there, usual = desk.sources(city.at, desk.code), desk.rules.kit.goods
    lacks = (
        key for key in _materials(desk) if there.isdisjoint(desk.rules.items[key].sources) and desk.has(city, key) < 100
    )
    return [key for key in lacks if city.people > (150 if key in usual else 1500)]


def trade(desk: Desk) -> None:
    for force in filter(desk.is_caravans, desk.forces_of(desk.code)):
        _bring_home(desk, force)
    for route in desk.world.routes.values():
        _review(desk, route)
    for city in desk.cities:
        # Goods are slow to come, so each city looks only now and then.
        for item in _wants(desk, city) if (desk.turn + sum(city.at)) % 5 == 0 else ():
            _fetch(desk, city, item)
        for item in (key for key in _materials(desk) if desk.has(city, key) >= _PLENTY and desk.state.stances):
            desk.say("SELL", city.code, 100, item, "FOR", f"{float(price_of(desk, item)):g}")
    poor = [city for city in desk.cities if desk.has(city, COINS) < 150]
    for city in poor if desk.rules.cities.grants else ():
        if desk.treasury >= 150 + 5 * desk.rules.spies.upkeep * len(desk.spies_of(desk.code)):
            desk.treasury -= 150
            desk.say("GRANT", city.code, 150)


def _bring_home(desk: Desk, army: Force) -> None:
    desk.busy.add(army.code)
    caravans, homes = desk.caravans_in(army), {city.at: city for city in desk.cities}
    if any(one.bound_for for one in caravans) and army.route:
        return
    if army.at in homes:
        desk.say("DELIVER", army.code)
        return
    needy = {at for at, city in homes.items() if set(caravans[0].goods) & set(_wants(desk, city))}
    way = (needy and desk.way(army.at, needy.__contains__, most=_NEAR)) or desk.way(army.at, homes.__contains__)
    if not desk.send(army.code, way or None):
        desk.say("DISBAND", army.code)


def _review(desk: Desk, route: TradeRoute) -> None:
    is_own = route.owner == desk.code
    city = desk.world.cities[route.origin if is_own else route.end]
    gives, gets = (route.gives, route.takes) if is_own else (route.takes, route.gives)
    receiver = desk.world.cities[route.end] if route.owner == route.partner else city
    is_glutted = any(desk.has(receiver, key) > _PLENTY for key in (gets or gives) if key not in (FOOD, COINS))
    worth = [sum(price_of(desk, key) * count for key, count in goods.items()) for goods in (gives, gets)]
    if route.is_accepted or is_own:
        if is_glutted or (not route.is_accepted and desk.turn % 4 == 0):
            desk.say("CANCEL", route.code)
    elif worth[1] >= worth[0] and all(desk.has(city, key) >= 3 * count for key, count in gives.items()):
        desk.say("ACCEPT", route.code)


def _fetch(desk: Desk, city: City, item: str) -> None:
    """From its own cities if it can; else from an offer; else by a route with a neighbour that has the source."""
    routes = desk.world.routes.values()
    if any(
        item in (one.gives if one.end == city.code else one.takes)
        for one in routes
        if city.code in (one.origin, one.end)
    ):
        return
    rich = {one.at: one for one in desk.cities if desk.has(one, item) >= 3 * _SHIPMENT}
    offers = {one.at: one for one in desk.world.offers.values() if item in one.goods and one.owner != desk.code}
    sources = desk.rules.items[item].sources
    partners = {
        one.at: one
        for one in desk.foreign_cities
        if one.owner in desk.state.stances and one.owner not in desk.enemies and desk.gap(one.at, [city.at]) <= _NEAR
        if not desk.sources(one.at, desk.code).isdisjoint(sources)
    }
    price = price_of(desk, item)
    if rich and (way := desk.way(city.at, rich.__contains__, most=_NEAR)):
        desk.say("FREIGHT", rich[way[-1]].code, city.code, _SHIPMENT, item, "VIA", desk.spelt(way[::-1]))
    elif offers and (way := desk.way(city.at, offers.__contains__, most=_NEAR)):
        offer = offers[way[-1]]
        if (
            offer.seller[0] == "C"
            and offer.price <= 2 * price
            and desk.spend(city, {COINS: int(100 * offer.price) + 1})
        ):
            desk.say("BUY", offer.code, 100, f"{float(offer.price):.4f}".rstrip("0").rstrip("."), city.code)
    elif partners and desk.has(city, COINS) > 500 and (way := desk.way(city.at, partners.__contains__, most=_NEAR)):
        payment = int(_SHIPMENT // 2 * price) + 1
        desk.say(
            "TRADE",
            city.code,
            partners[way[-1]].code,
            payment,
            COINS,
            "FOR",
            _SHIPMENT // 2,
            item,
            "VIA",
            desk.spelt(way),
        )
