"""The rules' formulas, exact. Morale and health are in points."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from math import prod

from voevoda.realm.rules.model.rules import Curve, Goods, Rules, Sector

TICKS = 20
LEAST_UNIT = 5
PROVISIONS = {"food": 6, "coins": 2}  # for each colonist
MILITIA_UNIT = 50
CITY_SIGHT = 4
STEADY_HEALTH = 45
FERTILITY = Fraction(22, 100)
CARE = 30  # workers for a point of morale or health

Number = Fraction | int


def on_curve(curve: Curve, x: Number) -> Fraction:
    """It is level beyond its ends."""
    for (x1, y1), (x2, y2) in pairwise(curve):
        if x <= x2:
            return y1 + (y2 - y1) * (max(x, x1) - x1) / (x2 - x1)
    return curve[-1][1]


def in_points(rules: Rules, value: Number) -> Fraction:
    """Within their bounds, and cut to hundredths so that fractions do not grow from turn to turn."""
    return Fraction(int(100 * min(max(value, 0), rules.cities.most_points)), 100)


def growth(people: int, health: Number) -> int:
    return int(FERTILITY * people * (health - STEADY_HEALTH) / 100)


def new_morale(rules: Rules, old: Number, by_tax: Number, rise: int, by_buildings: Number = 0) -> Fraction:
    return in_points(rules, old + by_tax - max(rise, 0) + by_buildings)


def terms_of(sector: Sector, efficiency: Number, workers: int, morale: Number, power: Number) -> tuple[Fraction, ...]:
    """What is multiplied to give a building's output (R5.3). An industry's is labour."""
    if sector in ("social", "health"):
        return Fraction(efficiency), Fraction(workers), Fraction(1, CARE)
    spirit = [Fraction(morale) / 100] * (sector != "science")
    return Fraction(efficiency), Fraction(workers), *spirit, Fraction(power)


def output(sector: Sector, efficiency: Number, workers: int, morale: Number, power: Number = 1) -> Fraction:
    return Fraction(prod(terms_of(sector, efficiency, workers, morale, power)))


def diluted(xp: int, old: int, new: int) -> int:
    return xp * old // new if new > old else xp


def ship_speed(hull: Number, crew: int, full_crew: int, hits: int, full_hits: int) -> Fraction:
    return hull * (Fraction(50 * crew, full_crew) + Fraction(50 * hits, full_hits)) / 100


def step_time(rules: Rules, cost: Number, speed: Fraction) -> int:
    least, most = rules.forces.step_ticks
    return min(max(int(TICKS * cost / speed), least), most) if speed else most


def sight_of(rules: Rules, speed: Fraction) -> int:
    return TICKS // step_time(rules, rules.forces.sight_cost, speed)


def spotting(rules: Rules, watcher: int, target: int, *, hides: bool = False) -> Fraction:
    """Of two spies with so much XP."""
    spies = rules.spies
    chance = spies.spotting + spies.spotting_a_level * (rules.level(watcher) - rules.level(target))
    return Fraction(min(max(chance, spies.least_spotting), spies.most_spotting), 100) * (spies.hiding if hides else 1)


def kill_chance(own: int, other: int) -> Fraction:
    return Fraction(own, own + other) if own + other else Fraction(1, 2)


def hit_chance(rules: Rules, attack: Fraction, defence: Fraction) -> Fraction:
    return attack / (attack + rules.battle.defence_weight * defence)


def score(people: int, money: int, technologies: int) -> Fraction:
    return Fraction(people + money, 100) + 3 * technologies


def added(goods: Goods, more: Goods, times: int = 1) -> Goods:
    """Whatever has grown goes last, as the newest."""
    made = dict(goods)
    for key, amount in more.items():
        made[key] = (made.pop(key, 0) if amount * times > 0 else made.get(key, 0)) + amount * times
    return {key: amount for key, amount in made.items() if amount}


def counted(items: Iterable[str], count: int) -> Goods:
    return dict.fromkeys(items, count) if count else {}


def lacking(goods: Goods, needed: Goods) -> Goods:
    return {key: amount - goods.get(key, 0) for key, amount in needed.items() if amount > goods.get(key, 0)}
