"""Offers, caravans and routes (R15)."""

from fractions import Fraction
from typing import Any

from voevoda.realm.rules.combat.losses import remove, tidy
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.formulas import added, lacking
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import COINS, FOOD, Goods
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Caravan, City, Force, Offer, TradeRoute, plot_code
from voevoda.realm.rules.orders.parser import Leg
from voevoda.realm.rules.turn.run import Bid, Order, Run, named


def may_trade(survey: Survey, one: str, other: str) -> bool:
    return one == other or (other in survey.world.states[one].stances and not survey.at_war(one, other))


def _check_goods(run: Run, goods: Goods) -> None:
    if not goods:
        raise FaultError(Cause.MISSING_WORD, "goods")
    for key in goods:
        if key not in (FOOD, COINS) and run.rules.items[key].kind == "hull":
            raise FaultError(Cause.UNTRADABLE, key)


def _send(run: Run, owner: str, at: Cell, parent: str, goods: Goods, bound_for: str = "", **fields: Any) -> Caravan:
    army = run.new_force(owner, at, parent, **fields)
    return run.add(Caravan(run.fresh("K", parent), owner, army.code, goods, bound_for=bound_for))


def caravan(run: Run, order: Order, city: City, goods: Goods, name: str = "") -> None:
    _check_goods(run, goods)
    run.need(city, goods)
    made = _send(run, order.by, city.at, city.code, goods, name=named(name))
    run.stock(city, goods, -1)
    run.tell("R15.4", steps.Raised(city.code, made.code, made.force, 0, goods), order.by)


def sell(run: Run, order: Order, seller: City | Caravan, price: Fraction, goods: Goods | None = None) -> None:
    if isinstance(seller, Caravan):
        if goods:
            raise FaultError(Cause.CARAVAN_SOLD_WHOLE)
        if seller.aboard:
            raise FaultError(Cause.ABOARD_SHIP, seller.code)
        goods = seller.goods
    else:
        _check_goods(run, goods := goods or {})
        if len(goods) > 1 or COINS in goods:
            raise FaultError(Cause.OFFER_NOT_OF_ONE_KIND)
        run.need(seller, goods)
    offer = run.add(Offer(run.fresh("O", seller.code), order.by, seller.code, run.place_of(seller), goods, price))
    run.tell("R15.1", steps.Posted(offer.code, seller.code, goods, price), order.by)


def buy(run: Run, order: Order, offer: Offer, count: int, price: Fraction, city: City | None = None) -> None:
    if price < offer.price:
        raise FaultError(Cause.BID_TOO_LOW, f"{float(offer.price):g}")
    if not count:
        raise FaultError(Cause.BELOW_LIMIT, 1)
    run.bids.append(Bid(order, offer.code, count, price, city))


def hold_market(run: Run) -> None:
    """The highest bids fill first, each at its own price. Then last turn's offers close."""
    for bid in sorted(
        run.bids,
        key=lambda bid: (
            -bid.price * run.rules.trade.highest_bids_first,
            run.lot("bid", bid.offer, bid.order.by, bid.order.command.line),
        ),
    ):
        try:
            _fill(run, bid, run.world.offers[bid.offer])
        except FaultError as error:
            run.skip(bid.order, error.fault)
    for offer in list(run.world.offers.values()):
        run.drop(offer)
        run.tell("R15.1", steps.OfferClosed(offer.code, offer.goods), offer.owner)


def _on_sale(run: Run, offer: Offer) -> tuple[City | Caravan, Goods, int]:
    """The seller, what one price buys, and how many times."""
    seller = run.find(offer.seller)
    if isinstance(seller, City) and seller.owner == offer.owner and offer.goods:
        ((item, count),) = offer.goods.items()
        if count := min(count, seller.goods.get(item, 0)):
            return seller, {item: 1}, count
    if isinstance(seller, Caravan) and seller.owner == offer.owner and offer.goods and not seller.aboard:
        return seller, seller.goods, 1
    raise FaultError(Cause.SOLD_OUT, offer.code)


def _fill(run: Run, bid: Bid, offer: Offer) -> None:
    buyer = bid.order.state
    city, purse = bid.city or run.capital_of(buyer.code), bid.city.goods.get(COINS, 0) if bid.city else buyer.treasury
    if purse < bid.price or city is None:
        if bid.city:
            raise FaultError(Cause.CITY_CANNOT_PAY, bid.city.code)
        raise FaultError(Cause.TREASURY_SHORT, purse)
    seller, each, stock = _on_sale(run, offer)
    count = min(bid.amount, stock, purse // bid.price if bid.price else stock)
    goods, paid, at = added({}, each, count), -(-count * bid.price // 1), run.place_of(seller)
    run.set(offer, goods=added(offer.goods, goods, -1))
    if isinstance(seller, City):
        run.stock(seller, goods, -1)
    else:
        remove(run, seller)
    if bid.city:
        run.stock(bid.city, {COINS: paid}, -1)
    else:
        run.set(buyer, treasury=purse - paid)
    _send(run, buyer.code, at, f"{offer.code} {buyer.code}", goods)
    if paid:
        _send(run, offer.owner, city.at, f"{offer.code} {city.code}", {COINS: paid})
    sold = steps.Sold(offer.code, offer.owner, buyer.code, goods, paid, city.code, seller.code, bid.city is None)
    run.tell("R15.2", sold, offer.owner, buyer.code)


def _lay_route(run: Run, city: City, end: City, goods: Goods, takes: Goods, path: tuple[Leg, ...]) -> TradeRoute:
    _check_goods(run, goods | takes)
    cells = run.cells_of(city.at, (*path, Leg(end.at)))
    if end is city:
        raise FaultError(Cause.SAME_CITY)
    route = TradeRoute(run.fresh("T", city.code), city.owner, city.code, end.code, end.owner, goods, takes, cells)
    route.is_accepted = end.owner == city.owner
    return run.add(route)


def _tell_route(run: Run, route: TradeRoute, how: Any) -> None:
    run.tell("R15.3", steps.RouteChanged(route.code, route.origin, route.end, how), route.owner, route.partner)


def trade(
    run: Run, order: Order, city: City, end: City, goods: Goods, takes: Goods, path: tuple[Leg, ...] = ()
) -> None:
    seen = run.world.memories[order.by].cells.get(plot_code(end.at))
    if not may_trade(run, order.by, end.owner) or (end.owner != order.by and (not seen or seen.owner != end.owner)):
        raise FaultError(Cause.TRADE_CLOSED, end.code)
    route = _lay_route(run, city, end, goods, takes, path)
    _tell_route(run, route, "opened" if route.is_accepted else "proposed")


def freight(run: Run, _order: Order, city: City, end: City, goods: Goods, path: tuple[Leg, ...] = ()) -> None:
    _tell_route(run, _lay_route(run, city, end, goods, {}, path), "opened")


def accept(run: Run, order: Order, route: TradeRoute) -> None:
    if route.partner != order.by or route.is_accepted:
        raise FaultError(Cause.ROUTE_NOT_PROPOSED, route.code)
    run.set(route, is_accepted=True)
    _tell_route(run, route, "opened")


def cancel(run: Run, _order: Order, route: TradeRoute) -> None:
    run.drop(route)
    _tell_route(run, route, "closed")


def send_shipments(run: Run) -> None:
    """Each is its sender's until it is delivered."""
    for route in [one for one in run.world.routes.values() if one.is_accepted]:
        origin, end = run.world.cities[route.origin], run.world.cities[route.end]
        back = (*route.path[-2::-1], origin.at)
        for city, other, goods, path in ((origin, end, route.gives, route.path), (end, origin, route.takes, back)):
            if not goods:
                continue
            army, short = "", lacking(city.goods, goods)
            sent = {} if short and run.rules.trade.skip_short_shipments else added(goods, short, -1)
            if sent:
                run.stock(city, sent, -1)
                army = _send(run, city.owner, city.at, f"{route.code} {city.code}", sent, other.code, route=path).force
            told = [city.owner, *[other.owner] * (not sent)]  # or a partner could take the coins and send nothing
            run.tell("R15.3", steps.Shipped(route.code, city.code, sent or goods, army), *told)


def _unload(run: Run, caravan: Caravan, city: City) -> None:
    force = run.world.forces[caravan.force]
    run.drop(caravan)
    tidy(run, force)
    run.stock(city, caravan.goods)
    run.tell("R15.4", steps.Delivered(city.code, caravan.goods), caravan.owner, city.owner)


def deliver(run: Run, order: Order, thing: Caravan | Force) -> None:
    city, caravans = run.city_at(run.place_of(thing)), run.caravans_in(thing) if isinstance(thing, Force) else [thing]
    if not caravans:
        raise FaultError(Cause.NO_CARGO, thing.code)
    if city is None or run.stance(order.by, city.owner) != "alliance":
        raise FaultError(Cause.NOT_IN_CITY, thing.code)
    for one in caravans:
        _unload(run, one, city)


def deliver_shipments(run: Run) -> None:
    for one in list(run.world.caravans.values()):
        city = run.world.cities.get(one.bound_for)
        if city and city.at == run.place_of(one) and not run.at_war(one.owner, city.owner):
            _unload(run, one, city)
