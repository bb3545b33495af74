"""Spends a faction's resources on whatever gives the most for its price."""

from collections.abc import Iterator
from typing import NamedTuple

from voevoda.war.rules.computer.basket import Basket
from voevoda.war.rules.computer.situation import Situation
from voevoda.war.rules.computer.wants import wants_for_war
from voevoda.war.rules.computer.wares import Ware, price_of
from voevoda.war.rules.model.goods import Goods, above_zero, goods_of, shortfall, taken_by, total_of

# Money usually runs out first. This limit is for things that cost next to nothing.
_VISITS_AT_LEAST = 8

# People do not always buy the best. So now and then it takes any fair offer that one turn's income pays for.
_CHANCE_OF_IMPULSE_BUY = 0.15

_TURNS_OF_INCOME = 8  # for which an enterprise's income is counted
_TURNS_OF_UPKEEP = 3
_TURNS_OF_SAVING = 1
_SHARE_OF_LASTING_COSTS = 0.3  # A technology, an armoury or a headquarters will serve later purchases too.
_LEAST_VALUE_FOR_MONEY = 0.7
_LEAST_COST = 0.01  # so that what is free can be ranked too


class _Offer(NamedTuple):
    """A ware, after all that must be bought first."""

    value_for_money: float
    wares: list[Ware]
    price: Goods  # of them all


def go_shopping(situation: Situation, basket: Basket) -> None:
    """Take the best offer again and again. If the best will be within reach in the next turn, save for it."""
    for _visit in range(_VISITS_AT_LEAST + len(situation.own_counties)):
        offers = sorted(_offers(situation, basket), key=lambda offer: offer.value_for_money)
        if not offers:
            return
        chosen = offers[-1]
        if situation.dice.random() < _CHANCE_OF_IMPULSE_BUY:
            cheap_offers = [offer for offer in offers if not shortfall(basket.treasury.surplus, offer.price)]
            chosen = situation.dice.choice([chosen, *cheap_offers])
        if not buy_in_order(basket, chosen.wares):
            return


def buy_in_order(basket: Basket, wares: list[Ware]) -> bool:
    """Buy as many of these wares as the treasury can pay for, from the first. Return whether that was all of them."""
    for ware in wares:
        # Where the earlier ones were put may have left no place for this one.
        if basket.needs_of(ware) != [] or not basket.treasury.can_pay(price_of(basket.rules, ware)):
            return False
        basket.buy(ware)
    return True


def _offers(situation: Situation, basket: Basket) -> Iterator[_Offer]:
    """Yield the offers that are worth their price, and that can be paid for soon."""
    treasury = basket.treasury
    enterprises = [key for key in situation.rules.enterprises if _yields_something_of_use(situation, basket, key)]
    wants = [*wants_for_war(situation), *((Ware("enterprise", key), 0.0) for key in enterprises)]
    for ware, want in wants:
        if ware.sort == "unit" and not treasury.can_keep(situation.rules.upkeep_of(ware.key)):
            continue
        needs = basket.needs_of(ware)
        if needs is None:
            continue
        wares = [*needs, ware]
        prices = [price_of(situation.rules, ware) for ware in wares]
        price = total_of(prices)
        if treasury.can_pay(price, within_turns=_TURNS_OF_SAVING * len(wares)):
            value_for_money = _value_for_money(situation, basket, want, wares, prices) * situation.random_factor()
            if value_for_money >= _LEAST_VALUE_FOR_MONEY:
                yield _Offer(value_for_money, wares, price)


def _yields_something_of_use(situation: Situation, basket: Basket, enterprise: str) -> bool:
    """Return whether an enterprise yields anything that is not plentiful, and would have what it takes."""
    income = goods_of(situation.rules.income.get(enterprise, 0))
    is_of_use = not all(map(basket.treasury.has_plenty_of, above_zero(income)))
    return is_of_use and basket.treasury.can_keep(taken_by(income))


def _value_for_money(
    situation: Situation, basket: Basket, want: float, wares: list[Ware], prices: list[Goods]
) -> float:
    rules = situation.rules
    worth_of = basket.treasury.worth_of
    value = want
    cost = _LEAST_COST
    for ware, price in zip(wares, prices, strict=True):
        is_lasting = ware != wares[-1] and ware.key not in situation.report.rooms
        cost += worth_of(price) * (_SHARE_OF_LASTING_COSTS if is_lasting else 1)
        if ware.sort == "unit":
            cost += _TURNS_OF_UPKEEP * worth_of(rules.upkeep_of(ware.key))
        elif ware.sort == "enterprise" and not is_lasting:
            # What it takes is left out, since it is built only where there is that much to spare.
            yields = above_zero(goods_of(rules.income.get(ware.key, 0)))
            value += _TURNS_OF_INCOME * situation.temper.trade * worth_of(yields)
    return value / cost
