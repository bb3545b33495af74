"""Offers, and the bids that compete for them (R15.1, R15.2)."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from voevoda.realm.rules.combat.losses import remove
from voevoda.realm.rules.commands.routes import new_caravan, require_tradable
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.goods import multiplied, subtracted
from voevoda.realm.rules.model.rules import COINS, Goods
from voevoda.realm.rules.model.world import Caravan, City, Offer
from voevoda.realm.rules.turn.in_progress import Bid, Order, TurnInProgress


class _Stock(NamedTuple):
    """What is left of an offer."""

    seller: City | Caravan
    parcel: Goods  # that one price buys
    parcels: int


def post_offer(
    turn: TurnInProgress, order: Order, seller: City | Caravan, price: Fraction, goods: Goods | None = None
) -> None:
    """Offer one kind of a city's goods at a price for each, or a whole caravan, for the next turn (SELL)."""
    if isinstance(seller, Caravan):
        if goods:
            raise FaultError(Cause.CARAVAN_SOLD_WHOLE)
        if seller.aboard:
            raise FaultError(Cause.ABOARD_SHIP, seller.code)
        goods = seller.goods
    else:
        goods = goods or {}
        require_tradable(turn, goods)
        if len(goods) > 1 or COINS in goods:
            raise FaultError(Cause.OFFER_NOT_OF_ONE_KIND)
        turn.require_goods(seller, goods)
    code = turn.new_code("O", seller.code)
    turn.add(Offer(code, order.owner, seller.code, turn.place_of(seller), goods, price))
    turn.record_step("R15.1", steps.Posted(code, seller.code, goods, price), order.owner)


def place_bid(
    turn: TurnInProgress, order: Order, offer: Offer, count: int, price: Fraction, city: City | None = None
) -> None:
    """Bid for an offer, to be paid by a city or else by the treasury (BUY)."""
    turn.require_in_game(order, offer.owner)
    if price < offer.price:
        raise FaultError(Cause.BID_TOO_LOW, f"{float(offer.price):g}")
    if not count:
        raise FaultError(Cause.BELOW_LIMIT, 1)
    turn.bids.append(Bid(order, offer.code, count, price, city))


def hold_market(turn: TurnInProgress) -> None:
    """Fill the bids, the highest first and each at its own price. Then close the last turn's offers."""
    for bid in sorted(turn.bids, key=lambda bid: _place_in_queue(turn, bid)):
        try:
            _fill(turn, bid, turn.world.offers[bid.offer])
        except FaultError as error:
            turn.record_skipped(bid.order, error.fault)
    for offer in list(turn.world.offers.values()):
        turn.drop(offer)
        turn.record_step("R15.1", steps.OfferClosed(offer.code, offer.goods), offer.owner)


def _place_in_queue(turn: TurnInProgress, bid: Bid) -> tuple[Fraction, int]:
    by_price = -bid.price if turn.rules.trade.highest_bids_first else Fraction(0)
    return by_price, turn.lot("bid", bid.offer, bid.order.owner, bid.order.command.line)


def _stock_of(turn: TurnInProgress, offer: Offer) -> _Stock:
    """Return what can still be bought. An offer holds nothing back, so its goods may have been spent or lost."""
    seller = turn.find(offer.seller)
    if isinstance(seller, City) and seller.owner == offer.owner and offer.goods:
        [(item, offered)] = offer.goods.items()
        if left := min(offered, seller.goods.get(item, 0)):
            return _Stock(seller, {item: 1}, left)
    if isinstance(seller, Caravan) and seller.owner == offer.owner and offer.goods and not seller.aboard:
        return _Stock(seller, seller.goods, 1)
    raise FaultError(Cause.SOLD_OUT, offer.code)


def _funds_for(turn: TurnInProgress, bid: Bid) -> tuple[City, int]:
    """Return the city where a bid's payment will appear, and the coins that it can draw on."""
    if bid.city:
        coins = bid.city.goods.get(COINS, 0)
        if coins < bid.price:
            raise FaultError(Cause.CITY_CANNOT_PAY, bid.city.code)
        return bid.city, coins
    capital = turn.capital_of(bid.order.owner)
    treasury = bid.order.state.treasury
    if capital is None or treasury < bid.price:
        raise FaultError(Cause.TREASURY_SHORT, treasury)
    return capital, treasury


def _fill(turn: TurnInProgress, bid: Bid, offer: Offer) -> None:
    """Sell as much as is wanted, left and affordable. The goods and the payment become their recipients' caravans."""
    buyer = bid.order.state
    paying_city, funds = _funds_for(turn, bid)
    seller, parcel, parcels = _stock_of(turn, offer)
    count = min(bid.amount, parcels)
    if bid.price:
        count = min(count, funds // bid.price)
    goods = multiplied(parcel, count)
    paid = ceil(count * bid.price)
    sellers_cell = turn.place_of(seller)

    turn.update(offer, goods=subtracted(offer.goods, goods))
    if isinstance(seller, City):
        turn.take_goods(seller, goods)
    else:
        remove(turn, seller)
    if bid.city:
        turn.take_goods(bid.city, {COINS: paid})
    else:
        turn.update(buyer, treasury=funds - paid)
    new_caravan(turn, buyer.code, sellers_cell, f"{offer.code} {buyer.code}", goods)
    if paid:
        new_caravan(turn, offer.owner, paying_city.at, f"{offer.code} {paying_city.code}", {COINS: paid})
    step = steps.Sold(
        offer.code, offer.owner, buyer.code, goods, paid, paying_city.code, seller.code, by_treasury=bid.city is None
    )
    turn.record_step("R15.2", step, offer.owner, buyer.code)
