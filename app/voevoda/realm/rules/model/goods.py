"""Arithmetic on amounts of goods. Their order matters: a city that cannot pay loses its newest kind first (R4.6)."""

from collections.abc import Iterable

from voevoda.realm.rules.model.rules import Goods


def added(goods: Goods, more: Goods, times: int = 1) -> Goods:
    """Return the goods with so many times more. A kind that has grown goes last, as the newest."""
    total = dict(goods)
    for key, amount in more.items():
        change = amount * times
        if change > 0:
            total[key] = total.pop(key, 0) + change
        else:
            total[key] = total.get(key, 0) + change
    return {key: amount for key, amount in total.items() if amount}


def total_of(parcels: Iterable[Goods]) -> Goods:
    """Return all of these goods together."""
    total: Goods = {}
    for parcel in parcels:
        total = added(total, parcel)
    return total


def subtracted(goods: Goods, less: Goods) -> Goods:
    """Return the difference, in which an amount may be below 0."""
    return added(goods, less, -1)


def multiplied(goods: Goods, times: int) -> Goods:
    """Return so many times the goods."""
    return {key: amount * times for key, amount in goods.items() if amount and times}


def without_zeros(amounts: dict[str, int]) -> dict[str, int]:
    """Return the amounts that are not 0."""
    return {key: amount for key, amount in amounts.items() if amount}


def counted(items: Iterable[str], count: int) -> Goods:
    """Return so many of each item."""
    return dict.fromkeys(items, count) if count else {}


def lacking(goods: Goods, needed: Goods) -> Goods:
    """Return how far the goods fall short of what is needed."""
    return {key: amount - goods.get(key, 0) for key, amount in needed.items() if amount > goods.get(key, 0)}


def first_pieces(goods: Goods, count: int) -> Goods:
    """Return up to so many pieces from the front of these goods."""
    taken = {}
    for key, amount in goods.items():
        taken[key] = min(amount, count)
        count -= taken[key]
    return without_zeros(taken)
