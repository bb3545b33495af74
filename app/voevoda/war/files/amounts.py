"""Reads a price, an income, an upkeep or a stock from a scenario (E5)."""

from collections.abc import Mapping

from voevoda.base.checked_fields import LARGEST_NUMBER, Field, KnownSpellings
from voevoda.base.language import Name, _
from voevoda.war.rules.model.goods import COINS, Amount, Goods, amount_of, goods_of


def read_amount(field: Field, resources: Mapping[str, Name], default: Amount = 0, *, may_take: bool = False) -> Amount:
    """Read a number of coins, or a table of resources. With `may_take`, a number may be below zero (E7)."""
    least = -LARGEST_NUMBER if may_take else 0
    if isinstance(field.value, dict):
        return amount_of(_read_goods(field, resources, least))
    return field.whole_number(0, least) if field.is_given else default


def read_stock(field: Field, resources: Mapping[str, Name]) -> Goods:
    """Read the resources that a faction or a person has besides coins."""
    stock = _read_goods(field, resources, least=0)
    if stock.pop(COINS, None):
        field.add_problem(_("Coins are written as “treasury”, beside the stock."))
    return dict(sorted(stock.items()))


def _read_goods(table: Field, resources: Mapping[str, Name], least: int) -> Goods:
    keys = KnownSpellings(resources)
    counts = {}
    for written_key, field in table.items():
        key = field.with_value(written_key).reference(keys, _("There is no resource “{typed}”.", typed="{typed}"))
        if key in counts:
            field.add_problem(_("This key or table is given twice."))
        elif key:
            counts[key] = field.whole_number(0, least)
    return goods_of({key: counts[key] for key in resources if key in counts})
