"""How a city's residents eat, grow and fare in a turn (R4.3 to R4.6)."""

from fractions import Fraction

from voevoda.realm.rules.combat.losses import erase_city
from voevoda.realm.rules.economy.desertion import is_deserted
from voevoda.realm.rules.economy.production import staffed_buildings
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import building_output, growth, hunger_toll, in_points, new_morale, on_curve
from voevoda.realm.rules.model.rules import FOOD, Sector
from voevoda.realm.rules.model.world import City
from voevoda.realm.rules.turn.in_progress import TurnInProgress


def live_through_turn(turn: TurnInProgress, city: City) -> None:
    """Feed a city, and work out its growth, health and morale. One with too few residents left vanishes."""
    # Those who were at work before any died still count.
    health_from_buildings = _points_from_buildings(turn, city, "health")
    morale_from_buildings = _points_from_buildings(turn, city, "social")
    eaten_by_each = _eat(turn, city)
    _starve(turn, city, eaten_by_each)
    _grow(turn, city)
    _change_health(turn, city, eaten_by_each, health_from_buildings)
    _change_morale(turn, city, morale_from_buildings)
    if is_deserted(turn, city):
        erase_city(turn, city, "R4.6", "deserted")


def _points_from_buildings(turn: TurnInProgress, city: City, sector: Sector) -> Fraction:
    points = Fraction(0)
    for building in staffed_buildings(turn, city, sector):
        points += building_output(sector, turn.type_of(building).efficiency, city.jobs[building.code], morale=0)
    return points


def _eat(turn: TurnInProgress, city: City) -> Fraction:
    """Hand out the ration as far as the stores allow, and return how much each resident has eaten."""
    food = min(int(city.people * city.ration), city.goods.get(FOOD, 0))
    turn.take_goods(city, {FOOD: food})
    turn.record_step("R4.4", steps.Ate(city.code, city.people, food), city.owner)
    return Fraction(food, city.people or 1)


def _starve(turn: TurnInProgress, city: City, eaten_by_each: Fraction) -> None:
    """Let hunger take its share of the residents, whatever their health."""
    people = city.people
    toll = hunger_toll(turn.rules, eaten_by_each)
    if dead := int(people * toll):
        turn.change_residents(city, -dead)
        turn.record_step("R4.4", steps.Starved(city.code, people, toll, dead), city.owner)


def _grow(turn: TurnInProgress, city: City) -> None:
    """Reckon growth from the residents and health that the turn began with, so a new city does not grow."""
    at_start = turn.before.cities.get(city.code)
    if at_start is None:
        return
    change = max(growth(at_start.people, at_start.health), -city.people)
    turn.change_residents(city, change)
    turn.record_step("R4.5", steps.Grew(city.code, at_start.people, at_start.health, change), city.owner)


def _change_health(turn: TurnInProgress, city: City, eaten_by_each: Fraction, from_buildings: Fraction) -> None:
    from_food = on_curve(turn.rules.cities.health_curve, eaten_by_each)
    terms = (city.health, from_food, from_buildings)
    turn.update(city, health=in_points(turn.rules, sum(terms)))
    turn.record_step("R4.4", steps.Fared(city.code, "health", terms, city.health), city.owner)


def _change_morale(turn: TurnInProgress, city: City, from_buildings: Fraction) -> None:
    from_tax = on_curve(turn.rules.cities.morale_curve, city.tax)
    tax_rise = max(city.tax - city.last_tax, 0)
    terms: steps.Terms = (city.morale, from_tax, from_buildings, Fraction(-tax_rise))
    weariness = turn.war_weariness(city.owner)
    if weariness:
        terms += (-weariness,)
    morale = new_morale(turn.rules, city.morale - weariness, from_tax, tax_rise, from_buildings)
    turn.update(city, morale=morale, last_tax=city.tax)
    turn.record_step("R4.3", steps.Fared(city.code, "morale", terms, city.morale), city.owner)
