"""Amounts of coins and of a campaign's other resources (E5)."""

from collections.abc import Iterable

COINS = "coins"

# So much of each resource, by its key. No entry is 0.
Goods = dict[str, int]
# A price, an income or an upkeep, as the rules store it. A bare number is coins.
Amount = int | Goods


def goods_of(amount: Amount) -> Goods:
    """Return an amount as so much of each resource."""
    if isinstance(amount, int):
        return {COINS: amount} if amount else {}
    return {resource: count for resource, count in amount.items() if count}


def amount_of(goods: Goods) -> Amount:
    """Return goods as the rules store them, which is a bare number if there is nothing but coins."""
    goods = goods_of(goods)
    if goods.keys() <= {COINS}:
        return goods.get(COINS, 0)
    return goods


def total_of(parts: Iterable[Amount]) -> Goods:
    """Add goods up, or amounts as they are stored. A resource that comes to 0 is left out."""
    total: Goods = {}
    for part in parts:
        if not isinstance(part, int):
            for resource, count in part.items():
                total[resource] = total.get(resource, 0) + count
        elif part:
            total[COINS] = total.get(COINS, 0) + part
    return goods_of(total)


def negated(goods: Goods) -> Goods:
    """Return the same goods with the opposite sign."""
    return {resource: -count for resource, count in goods.items()}


def above_zero(goods: Goods) -> Goods:
    """Return the goods without the resources of which there is less than nothing."""
    return {resource: count for resource, count in goods.items() if count > 0}


def takes_something(income: Amount) -> bool:
    """Return whether an enterprise with this income takes anything (E7)."""
    least = income if isinstance(income, int) else min(income.values(), default=0)
    return least < 0


def taken_by(income: Goods) -> Goods:
    """Return what an enterprise with this income takes (E7), in numbers above 0."""
    return {resource: -count for resource, count in income.items() if count < 0}


def shortfall(held: Goods, needed: Goods) -> Goods:
    """Return how much of each needed resource is missing. It is empty if there is enough of everything."""
    missing = {resource: count - max(held.get(resource, 0), 0) for resource, count in needed.items()}
    return {resource: count for resource, count in missing.items() if count > 0}
