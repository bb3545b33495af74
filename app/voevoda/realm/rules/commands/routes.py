"""Caravans, and the trade and freight routes that send them out every turn (R15.3, R15.4)."""

from voevoda.realm.rules.combat.losses import record_route, remove
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.goods import lacking, subtracted
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import COINS, FOOD, Goods
from voevoda.realm.rules.model.world import Caravan, City, Force, TradeRoute, plot_code
from voevoda.realm.rules.orders.slots import Leg
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress, checked_name


def require_tradable(turn: TurnInProgress, goods: Goods) -> None:
    """Raise a fault unless there are some goods, and a caravan can carry them all."""
    if not goods:
        raise FaultError(Cause.MISSING_WORD, "goods")
    if turn.rules.trade.hulls_are_traded:
        return
    for key in goods:
        if key not in (FOOD, COINS) and turn.rules.items[key].kind == "hull":
            raise FaultError(Cause.UNTRADABLE, key)


def new_caravan(
    turn: TurnInProgress, owner: str, at: Cell, parent: str, goods: Goods, *, bound_for: str = "", **army_fields: object
) -> Caravan:
    """Add a caravan, in a new army of its own."""
    army = turn.new_force(owner, at, parent, is_fleet=False, **army_fields)
    return turn.add(Caravan(turn.new_code("K", parent), owner, army.code, goods, bound_for=bound_for))


def form_caravan(turn: TurnInProgress, order: Order, city: City, goods: Goods, name: str = "") -> None:
    """Load some of a city's goods into a new caravan (CARAVAN)."""
    require_tradable(turn, goods)
    turn.require_goods(city, goods)
    caravan = new_caravan(turn, order.owner, city.at, city.code, goods, name=checked_name(name))
    turn.take_goods(city, goods)
    turn.record_step("R15.4", steps.Raised(city.code, caravan.code, caravan.force, people=0, goods=goods), order.owner)


def deliver(turn: TurnInProgress, order: Order, thing: Caravan | Force) -> None:
    """Unload a caravan, or all of a force's, in the state's own or an ally's city (DELIVER)."""
    caravans = turn.caravans_in(thing) if isinstance(thing, Force) else [thing]
    if not caravans:
        raise FaultError(Cause.NO_CARGO, thing.code)
    city = turn.city_at(turn.place_of(thing))
    if city is None or turn.stance(order.owner, city.owner) != "alliance":
        raise FaultError(Cause.NOT_IN_CITY, thing.code)
    for caravan in caravans:
        _unload(turn, caravan, city)


def _unload(turn: TurnInProgress, caravan: Caravan, city: City) -> None:
    remove(turn, caravan)
    turn.add_goods(city, caravan.goods)
    turn.record_step("R15.4", steps.Delivered(city.code, caravan.goods), caravan.owner, city.owner)


def propose_trade_route(
    turn: TurnInProgress, order: Order, city: City, end: City, goods: Goods, takes: Goods, path: tuple[Leg, ...] = ()
) -> None:
    """Propose that two cities exchange goods every turn. Within one state it needs no consent (TRADE)."""
    sighting = turn.world.memories[order.owner].cells.get(plot_code(end.at))
    if sighting and end.owner != order.owner:
        turn.require_in_game(order, sighting.owner)
    # A city that has changed hands unseen is refused alike, so that the route does not tell whose it now is.
    knows_owner = end.owner == order.owner or (sighting is not None and sighting.owner == end.owner)
    if not (knows_owner and turn.are_trading_partners(order.owner, end.owner)):
        raise FaultError(Cause.TRADE_CLOSED, end.code)
    route = _lay_route(turn, city, end, goods, takes, path)
    record_route(turn, route, "opened" if route.is_accepted else "proposed")


def open_freight_route(
    turn: TurnInProgress, _order: Order, city: City, end: City, goods: Goods, path: tuple[Leg, ...] = ()
) -> None:
    """Send goods from one of the state's cities to another every turn (FREIGHT)."""
    route = _lay_route(turn, city, end, gives=goods, takes={}, path=path)
    record_route(turn, route, "opened")


def _lay_route(
    turn: TurnInProgress, origin: City, end: City, gives: Goods, takes: Goods, path: tuple[Leg, ...]
) -> TradeRoute:
    require_tradable(turn, gives | takes)
    cells = turn.route_along(origin.at, (*path, Leg(end.at)))
    if end is origin:
        raise FaultError(Cause.SAME_CITY)
    route = TradeRoute(
        turn.new_code("T", origin.code),
        owner=origin.owner,
        origin=origin.code,
        end=end.code,
        partner=end.owner,
        gives=gives,
        takes=takes,
        path=cells,
        is_accepted=end.owner == origin.owner,
    )
    return turn.add(route)


def accept_route(turn: TurnInProgress, order: Order, route: TradeRoute) -> None:
    """Open a trade route that another state has proposed (ACCEPT)."""
    if route.partner != order.owner or route.is_accepted:
        raise FaultError(Cause.ROUTE_NOT_PROPOSED, route.code)
    turn.update(route, is_accepted=True)
    record_route(turn, route, "opened")


def cancel_route(turn: TurnInProgress, _order: Order, route: TradeRoute) -> None:
    """Close a route, which the state at either end may do (CANCEL)."""
    turn.drop(route)
    record_route(turn, route, "closed")


def send_shipments(turn: TurnInProgress) -> None:
    """Send out the caravans of each open route, from both of its ends."""
    for route in turn.world.routes.values():
        if not route.is_accepted:
            continue
        origin = turn.world.cities[route.origin]
        end = turn.world.cities[route.end]
        if route.gives:
            _send_shipment(turn, route, origin, end, route.gives, route.path)
        if route.takes:
            way_back = (*reversed(route.path[:-1]), origin.at)
            _send_shipment(turn, route, end, origin, route.takes, way_back)


def _send_shipment(
    turn: TurnInProgress, route: TradeRoute, sender: City, receiver: City, goods: Goods, path: tuple[Cell, ...]
) -> None:
    """Send one caravan, which is its sender's until it is delivered."""
    shortfall = lacking(sender.goods, goods)
    sent = {} if shortfall and turn.rules.trade.skip_short_shipments else subtracted(goods, shortfall)
    if not sent:
        # The other end is told too, or a partner could take the coins and send nothing.
        turn.record_step("R15.3", steps.Shipped(route.code, sender.code, goods, force=""), sender.owner, receiver.owner)
        return
    turn.take_goods(sender, sent)
    parent = f"{route.code} {sender.code}"
    caravan = new_caravan(turn, sender.owner, sender.at, parent, sent, bound_for=receiver.code, route=path)
    turn.record_step("R15.3", steps.Shipped(route.code, sender.code, sent, caravan.force), sender.owner)


def deliver_shipments(turn: TurnInProgress) -> None:
    """Unload the routes' caravans that have arrived."""
    for caravan in list(turn.world.caravans.values()):
        city = turn.world.cities.get(caravan.bound_for)
        if city and city.at == turn.place_of(caravan) and not turn.at_war(caravan.owner, city.owner):
            _unload(turn, caravan, city)
