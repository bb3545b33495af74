"""The rules' formulas, in exact arithmetic. Morale and health are in points."""

from fractions import Fraction
from itertools import pairwise
from math import prod

from voevoda.realm.rules.model.rules import Curve, Rules, Sector

TICKS = 20  # in a turn
LEAST_UNIT = 5  # people
PROVISIONS = {"food": 6, "coins": 2}  # for each colonist
MILITIA_UNIT = 50  # people
CITY_SIGHT = 4  # cells
STEADY_HEALTH = 45  # at which a city neither grows nor shrinks
FERTILITY = Fraction(22, 100)
WORKERS_A_POINT = 30  # workers for a point of morale or health
SCORE_A_TECHNOLOGY = 3

Number = Fraction | int


def on_curve(curve: Curve, x: Number) -> Fraction:
    """Return a curve's height at `x`. It is straight between its points, and level beyond its ends (R1.2)."""
    for (x1, y1), (x2, y2) in pairwise(curve):
        if x <= x2:
            return y1 + (y2 - y1) * (max(x, x1) - x1) / (x2 - x1)
    return curve[-1][1]


def in_points(rules: Rules, value: Number) -> Fraction:
    """Return morale or health within its bounds, cut to hundredths so that fractions do not grow from turn to turn."""
    bounded = min(max(value, 0), rules.cities.most_points)
    return Fraction(int(100 * bounded), 100)


def growth(people: int, health: Number) -> int:
    """Return how many residents a city gains in a turn. Below 0 it loses them (R4.5)."""
    return int(FERTILITY * people * (health - STEADY_HEALTH) / 100)


def hunger_toll(rules: Rules, eaten_by_each: Number) -> Fraction:
    """Return the share of a city's residents who die when each has eaten so much (R4.4)."""
    curve = rules.cities.hunger_curve
    return on_curve(curve, eaten_by_each) / 100 if curve else Fraction(0)


def collected_share(rules: Rules, morale: Number) -> Fraction:
    """Return the share of its tax that a city with this morale pays (R4.2)."""
    curve = rules.cities.collection_curve
    return on_curve(curve, morale) / 100 if curve else Fraction(1)


def new_morale(rules: Rules, old: Number, by_tax: Number, rise: int, by_buildings: Number = 0) -> Fraction:
    """Return a city's morale after a turn. A rise in the tax rate costs morale, and a cut earns none (R4.3)."""
    return in_points(rules, old + by_tax - max(rise, 0) + by_buildings)


def output_terms(
    sector: Sector, efficiency: Number, workers: int, morale: Number, power: Number
) -> tuple[Fraction, ...]:
    """Return the numbers that are multiplied to give a building's output (R5.3)."""
    if sector in ("social", "health"):
        return Fraction(efficiency), Fraction(workers), Fraction(1, WORKERS_A_POINT)
    if sector == "science":
        return Fraction(efficiency), Fraction(workers), Fraction(power)
    return Fraction(efficiency), Fraction(workers), Fraction(morale) / 100, Fraction(power)


def building_output(sector: Sector, efficiency: Number, workers: int, morale: Number, power: Number = 1) -> Fraction:
    """Return what a building gives in a turn. An industry gives labour (R5.3)."""
    return Fraction(prod(output_terms(sector, efficiency, workers, morale, power)))


def diluted(xp: int, old_size: int, new_size: int) -> int:
    """Return the experience of a unit or a crew that has changed its size (R8.4)."""
    return xp * old_size // new_size if new_size > old_size else xp


def ship_speed(hull_speed: Number, crew: int, full_crew: int, hits: int, full_hits: int) -> Fraction:
    """Return a ship's speed, half of which depends on its crew and half on its hit points (R8.8)."""
    percent = Fraction(50 * crew, full_crew) + Fraction(50 * hits, full_hits)
    return hull_speed * percent / 100


def step_time(rules: Rules, cost: Number, speed: Fraction) -> int:
    """Return the ticks that a step into a cell of this cost takes (R9.2)."""
    least, most = rules.forces.step_ticks
    if not speed:
        return most
    return min(max(int(TICKS * cost / speed), least), most)


def sight_radius(rules: Rules, speed: Fraction) -> int:
    """Return how many cells a mover sees, which is as far as it could go in a turn (R10.1)."""
    return TICKS // step_time(rules, rules.forces.sight_cost, speed)


def spotting_chance(rules: Rules, watcher_xp: int, target_xp: int, *, hides: bool = False) -> Fraction:
    """Return the chance that one spy spots another (R12.3)."""
    spies = rules.spies
    percent = spies.spotting + spies.spotting_a_level * (rules.level(watcher_xp) - rules.level(target_xp))
    chance = Fraction(min(max(percent, spies.least_spotting), spies.most_spotting), 100)
    return chance * spies.hiding if hides else chance


def kill_chance(hunter_xp: int, target_xp: int) -> Fraction:
    """Return the chance that a spy kills one that it has spotted (R12.6)."""
    combined = hunter_xp + target_xp
    return Fraction(hunter_xp, combined) if combined else Fraction(1, 2)


def hit_chance(rules: Rules, attack: Fraction, defence: Fraction) -> Fraction:
    """Return the chance that a blow or a shot hits (R13.6)."""
    return attack / (attack + rules.battle.defence_weight * defence)


def score(people: int, money: int, technologies: int) -> Fraction:
    """Return a state's score (R16.1)."""
    return Fraction(people + money, 100) + SCORE_A_TECHNOLOGY * technologies
