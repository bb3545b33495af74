"""Who takes up a city's stored arms (R14.2)."""

from fractions import Fraction
from typing import NamedTuple

from voevoda.realm.rules.model.formulas import MILITIA_UNIT, added
from voevoda.realm.rules.model.rules import Goods, Rules
from voevoda.realm.rules.model.world import City


class Band(NamedTuple):
    people: int
    weapon: str
    armour: Goods  # the best first; there may be too little for all

    def armour_value(self, rules: Rules) -> Fraction:
        """On average."""
        return Fraction(sum(rules.items[key].armour * count for key, count in self.armour.items()), self.people)

    def lost_with(self, survivors: int) -> Goods:
        """The survivors keep the best armour."""
        return added({self.weapon: self.people - survivors}, added(self.armour, _first(self.armour, survivors), -1))


def _first(goods: Goods, count: int) -> Goods:
    taken = {}
    for key, amount in goods.items():
        taken[key] = min(amount, count)
        count -= taken[key]
    return {key: amount for key, amount in taken.items() if amount}


def militia_of(city: City, rules: Rules) -> list[Band]:
    """Each unit has one kind of weapon."""
    stored = [(key, rules.items[key]) for key in sorted(city.goods) if key in rules.items]
    weapons = sorted(
        (pair for pair in stored if pair[1].kind == "weapon"), key=lambda pair: (-pair[1].attack, -pair[1].range)
    )
    suits = sorted((pair for pair in stored if pair[1].kind == "armour"), key=lambda pair: -pair[1].armour)
    armour, left, bands = {key: city.goods[key] for key, _item in suits}, min(city.free, city.people // 4), []
    for weapon, _item in weapons:
        stock = city.goods[weapon]
        while (people := min(MILITIA_UNIT, left, stock)) >= rules.battle.least_militia:
            bands.append(Band(people, weapon, worn := _first(armour, people)))
            armour, left, stock = added(armour, worn, -1), left - people, stock - people
    return bands
