"""The things that a faction can buy."""

from typing import Literal, NamedTuple

from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.goods import Goods, goods_of
from voevoda.war.rules.model.rules import Rules

WareSort = Literal["unit", "upgrade", "enterprise", "technology", "card"]


class Ware(NamedTuple):
    """Something that a faction can buy."""

    sort: WareSort
    key: str = ""  # of its kind, its technology or its operation


def wares_for_sale(rules: Rules) -> list[Ware]:
    """Return all that can be bought under some rules."""
    return [
        *(Ware("unit", key) for key, kind in rules.kinds.items() if kind.for_sale),
        Ware("upgrade"),
        *(Ware("enterprise", key) for key in rules.enterprises),
        *(Ware("technology", key) for key in rules.researchable),
        *(Ware("card", key) for key in rules.operations),
    ]


def price_of(rules: Rules, ware: Ware) -> Goods:
    """Return what a ware costs (E4)."""
    if ware.sort == "technology":
        return goods_of(rules.researchable[ware.key])
    return rules.price_of(ware.key if ware.sort in ("unit", "enterprise") else ware.sort)


def ware_bought_by(deed: deeds.FactionDeed) -> Ware | None:
    """Return what a deed buys, or None if it is no purchase."""
    match deed:
        case deeds.Raise():
            return Ware("unit", deed.kind)
        case deeds.Upgrade():
            return Ware("upgrade")
        case deeds.Build():
            return Ware("enterprise", deed.kind)
        case deeds.Research():
            return Ware("technology", deed.technology)
        case deeds.MakeCard():
            return Ware("card", deed.operation)
    return None
