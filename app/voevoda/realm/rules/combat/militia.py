"""Who takes up arms when a city is assaulted (R14.2)."""

from fractions import Fraction
from typing import NamedTuple

from voevoda.realm.rules.model.formulas import MILITIA_UNIT
from voevoda.realm.rules.model.goods import added, first_pieces, subtracted
from voevoda.realm.rules.model.rules import Goods, Rules
from voevoda.realm.rules.model.world import City


class Band(NamedTuple):
    """A unit of militia."""

    people: int
    weapon: str
    armour: Goods  # the best first; there may be too little for all
    stored_weapons: int  # the rest have their own, from home

    def average_armour(self, rules: Rules) -> Fraction:
        total = sum(rules.items[key].armour * count for key, count in self.armour.items())
        return Fraction(total, self.people)

    def arms_lost(self, survivors: int) -> Goods:
        """Return what the stores lose with the fallen. The survivors keep the stored weapons, and the best armour."""
        lost_armour = subtracted(self.armour, first_pieces(self.armour, survivors))
        return added({self.weapon: max(self.stored_weapons - survivors, 0)}, lost_armour)


def militia_of(city: City, rules: Rules) -> list[Band]:
    """Return a city's militia. It takes the best arms first, and each band has one kind of weapon."""
    items = rules.items
    at_hand = added(city.goods, {rules.kit.weapon: city.people * rules.battle.armed_at_home // 100})
    stored = [key for key in sorted(at_hand) if key in items]
    weapons = [key for key in stored if items[key].kind == "weapon"]
    weapons.sort(key=lambda key: (-items[key].attack, -items[key].range))
    suits = [key for key in stored if items[key].kind == "armour"]
    suits.sort(key=lambda key: -items[key].armour)

    armour_left = {key: city.goods[key] for key in suits}
    people_left = min(city.free, city.people // 4)
    bands = []
    for weapon in weapons:
        weapons_left = at_hand[weapon]
        in_store = city.goods.get(weapon, 0)
        while True:
            people = min(MILITIA_UNIT, people_left, weapons_left)
            if people < rules.battle.least_militia:
                break
            armour = first_pieces(armour_left, people)
            from_store = min(people, in_store)
            bands.append(Band(people, weapon, armour, from_store))
            in_store -= from_store
            armour_left = subtracted(armour_left, armour)
            people_left -= people
            weapons_left -= people
    return bands
