"""The steward's buying, selling, caravans, routes and grants."""

from fractions import Fraction

from voevoda.realm.rules.model.rules import COINS, FOOD, Goods
from voevoda.realm.rules.model.world import City, Force, Offer, TradeRoute
from voevoda.realm.rules.steward.planner import Planner

_PRICE_OF_FOOD = Fraction(1, 10)
_PRICE_OF_LABOUR = Fraction(1, 2)
_MOST_MARKUP = 2  # it pays up to so many times its own price

# These are amounts of one material.
_SHORTAGE = 100
_PLENTY = 250
_MARKET_LOT = 100
_FREIGHT_LOT = 40
_TRADE_LOT = 20
_LOTS_IN_STORE = 3  # a city sends goods away each turn only if it has enough for so many turns

# The people that a city must exceed to want a material.
_PEOPLE_FOR_USUAL_MATERIALS = 150
_PEOPLE_FOR_RARE_MATERIALS = 1500

_MOST_STEPS_TO_FETCH = 12
_TURNS_BETWEEN_FETCHES = 5
_TURNS_BETWEEN_WITHDRAWALS = 4  # of the routes that it has proposed in vain
_COINS_TO_PROPOSE_A_ROUTE = 500

_GRANT = 150  # coins, for a city that has fewer
_TURNS_OF_SPIES_UPKEEP = 5  # that the treasury keeps back

_CITY_CODE_PREFIX = "C"


def manage_trade(planner: Planner) -> None:
    """Bring caravans home, review the routes, fetch what cities lack, sell what they can spare, and help the poor."""
    for force in filter(planner.has_only_caravans, planner.forces_of(planner.code)):
        _bring_home(planner, force)
    for route in planner.world.routes.values():
        _review_route(planner, route)
    for city in planner.cities:
        # Goods are slow to come, so each city looks only now and then. Its place decides in which turns.
        if (planner.turn + sum(city.at)) % _TURNS_BETWEEN_FETCHES == 0:
            for item in _wanted_materials(planner, city):
                _fetch(planner, city, item)
        if planner.state.stances:  # it has met someone who might buy
            _sell_surplus(planner, city)
    if planner.rules.cities.grants:
        _give_grants(planner)


def _price_of(planner: Planner, key: str) -> Fraction:
    """Return what the steward thinks that an item is worth, from the labour and the goods that go into it."""
    if key == FOOD:
        return _PRICE_OF_FOOD
    if key == COINS:
        return Fraction(1)
    item = planner.rules.items[key]
    ingredients = {other: count for other, count in item.cost.items() if other != key}
    return item.labour * _PRICE_OF_LABOUR + _value_of(planner, ingredients)


def _value_of(planner: Planner, goods: Goods) -> Fraction:
    return sum((_price_of(planner, key) * count for key, count in goods.items()), Fraction(0))


def _known_materials(planner: Planner) -> list[str]:
    items = planner.rules.items
    return [key for key, item in items.items() if item.sources and planner.knows(planner.code, item.technology)]


def _wanted_materials(planner: Planner, city: City) -> list[str]:
    """Return the materials that a city cannot make, and is short of. A small city has no use for the rare ones."""
    local_sources = planner.sources(city.at, planner.code)
    wanted = []
    for key in _known_materials(planner):
        can_make = not local_sources.isdisjoint(planner.rules.items[key].sources)
        is_usual = key in planner.rules.kit.goods
        least_people = _PEOPLE_FOR_USUAL_MATERIALS if is_usual else _PEOPLE_FOR_RARE_MATERIALS
        if not can_make and planner.in_store(city, key) < _SHORTAGE and city.people > least_people:
            wanted.append(key)
    return wanted


def _sell_surplus(planner: Planner, city: City) -> None:
    for item in _known_materials(planner):
        if planner.in_store(city, item) >= _PLENTY:
            planner.order("SELL", city.code, _MARKET_LOT, item, "FOR", f"{float(_price_of(planner, item)):g}")


def _give_grants(planner: Planner) -> None:
    reserve = _TURNS_OF_SPIES_UPKEEP * planner.rules.spies.upkeep * len(planner.spies_of(planner.code))
    for city in planner.cities:
        if planner.in_store(city, COINS) < _GRANT and planner.treasury >= _GRANT + reserve:
            planner.treasury -= _GRANT
            planner.order("GRANT", city.code, _GRANT)


def _bring_home(planner: Planner, force: Force) -> None:
    """Take caravans to a city nearby that wants their goods, or else to the nearest. Those on a route go their way."""
    planner.busy_forces.add(force.code)
    caravans = planner.caravans_in(force)
    if force.route and any(caravan.bound_for for caravan in caravans):
        return
    if force.at in planner.home_cells:
        planner.order("DELIVER", force.code)
        return
    needy = {city.at for city in planner.cities if set(caravans[0].goods) & set(_wanted_materials(planner, city))}
    way = planner.way_to(force.at, needy, most_steps=_MOST_STEPS_TO_FETCH)
    if not way:
        way = planner.way_to(force.at, planner.home_cells)
    if not planner.send(force.code, way):
        planner.order("DISBAND", force.code)


def _review_route(planner: Planner, route: TradeRoute) -> None:
    """Accept a fair proposal. Cancel a route whose goods pile up, and now and then one that nobody has accepted.

    An ambitious steward declines an unfair proposal, and a mild one leaves it unanswered.
    """
    if route.owner != planner.code and not route.is_accepted:
        if _is_worth_accepting(planner, route):
            planner.order("ACCEPT", route.code)
        elif planner.temper.is_ambitious:
            planner.order("CANCEL", route.code)
        return
    is_given_up = not route.is_accepted and planner.turn % _TURNS_BETWEEN_WITHDRAWALS == 0
    if _brings_too_much(planner, route) or is_given_up:
        planner.order("CANCEL", route.code)


def _is_worth_accepting(planner: Planner, route: TradeRoute) -> bool:
    """Return whether another state's proposal gives as much as it takes, and the city can afford it."""
    city = planner.world.cities[route.end]
    if _value_of(planner, route.gives) < _value_of(planner, route.takes):
        return False
    return all(planner.in_store(city, key) >= _LOTS_IN_STORE * count for key, count in route.takes.items())


def _brings_too_much(planner: Planner, route: TradeRoute) -> bool:
    """Return whether the state's city that receives a route's goods has plenty of one of them already."""
    if route.owner == planner.code:
        is_freight = route.owner == route.partner
        receiver = route.end if is_freight else route.origin
        goods = route.takes or route.gives
    else:
        receiver = route.end
        goods = route.gives or route.takes
    city = planner.world.cities[receiver]
    return any(planner.in_store(city, key) > _PLENTY for key in goods if key not in (FOOD, COINS))


def _fetch(planner: Planner, city: City, item: str) -> None:
    """Get a material for a city: from the state's own cities, or else from an offer, or else by a trade route."""
    if _is_supplied(planner, city, item) or _order_freight(planner, city, item):
        return
    if offer := _nearest_offer(planner, city, item):
        _buy_if_cheap(planner, city, item, offer)
    else:
        _propose_route(planner, city, item)


def _is_supplied(planner: Planner, city: City, item: str) -> bool:
    """Return whether some route brings this item to the city, or would if it were accepted."""
    for route in planner.world.routes.values():
        if city.code in (route.origin, route.end):
            incoming = route.gives if route.end == city.code else route.takes
            if item in incoming:
                return True
    return False


def _order_freight(planner: Planner, city: City, item: str) -> bool:
    """Open a freight route from the nearest of the state's cities that can spare the item. Return whether one can."""
    enough = _LOTS_IN_STORE * _FREIGHT_LOT
    suppliers = {other.at: other for other in planner.cities if planner.in_store(other, item) >= enough}
    way = planner.way_to(city.at, suppliers, most_steps=_MOST_STEPS_TO_FETCH)
    if not way:
        return False
    supplier = suppliers[way[-1]]
    planner.order("FREIGHT", supplier.code, city.code, _FREIGHT_LOT, item, "VIA", planner.spell_way(way[::-1]))
    return True


def _nearest_offer(planner: Planner, city: City, item: str) -> Offer | None:
    offers = {
        offer.at: offer
        for offer in planner.world.offers.values()
        if item in offer.goods and offer.owner != planner.code
    }
    way = planner.way_to(city.at, offers, most_steps=_MOST_STEPS_TO_FETCH)
    return offers[way[-1]] if way else None


def _buy_if_cheap(planner: Planner, city: City, item: str, offer: Offer) -> None:
    is_from_city = offer.seller.startswith(_CITY_CODE_PREFIX)  # a caravan is sold only whole
    if not is_from_city or offer.price > _MOST_MARKUP * _price_of(planner, item):
        return
    if planner.spend(city, {COINS: int(_MARKET_LOT * offer.price) + 1}):
        price = f"{float(offer.price):.4f}".rstrip("0").rstrip(".")
        planner.order("BUY", offer.code, _MARKET_LOT, price, city.code)


def _propose_route(planner: Planner, city: City, item: str) -> None:
    """Offer coins for the item to the nearest foreign city that could make it."""
    if planner.in_store(city, COINS) <= _COINS_TO_PROPOSE_A_ROUTE:
        return
    partners = {other.at: other for other in planner.foreign_cities if _could_supply(planner, other, city, item)}
    way = planner.way_to(city.at, partners, most_steps=_MOST_STEPS_TO_FETCH)
    if not way:
        return
    partner = partners[way[-1]]
    payment = int(_TRADE_LOT * _price_of(planner, item)) + 1
    terms = (payment, COINS, "FOR", _TRADE_LOT, item)
    planner.order("TRADE", city.code, partner.code, *terms, "VIA", planner.spell_way(way))


def _could_supply(planner: Planner, supplier: City, city: City, item: str) -> bool:
    return (
        supplier.owner in planner.state.stances
        and supplier.owner not in planner.enemies
        and planner.planet.distance(supplier.at, city.at) <= _MOST_STEPS_TO_FETCH
        and not planner.sources(supplier.at, planner.code).isdisjoint(planner.rules.items[item].sources)
    )
