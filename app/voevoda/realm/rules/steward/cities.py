"""The steward in one city: food first, then building, arms, science and money."""

import math
from fractions import Fraction
from itertools import pairwise

from voevoda.realm.rules.model.formulas import STEADY_HEALTH, building_output, hunger_toll, on_curve
from voevoda.realm.rules.model.rules import COINS, FOOD, Curve
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.rules.steward.city_plan import CityPlan
from voevoda.realm.rules.steward.conquest import is_threatened
from voevoda.realm.rules.steward.construction import choose_construction
from voevoda.realm.rules.steward.industry import choose_products
from voevoda.realm.rules.steward.planner import Planner
from voevoda.realm.rules.steward.recruitment import Recruitment

_MOST_BUILDERS = 200
_PEOPLE_FOR_A_BUILDER = 3
_PEOPLE_FOR_A_MILITIAMAN = 4

# The health that it aims for is steady when the farms could give this share more than is eaten.
_SPARE_HARVEST_WHEN_STEADY = Fraction(1, 8)
_HEALTH_FOR_SPARE_HARVEST = 80
_RATION_STEP = Fraction(1, 20)

_TURNS_TO_USE_FOOD_STORE = 4  # a surplus or a shortage is spread over so many turns
_TURNS_OF_FOOD_IN_STORE = 2
_FARMERS_IN_A_GANG = 10  # farmers are hired in round numbers, so that their jobs change less often

_LOW_TAX = 10
_HIGH_TAX = 20
_LOW_MORALE = 65
_HIGH_MORALE = 92
_MORALE_THAT_NEEDS_NO_CARE = 97
# An ambitious steward's tax follows morale.
_WANTED_MORALE = 85
_TURNS_TO_MEND_MORALE = 6
_MOST_MORALE_GAIN = 2
_HIGHEST_TAX = 100
# A city is solvent if it can pay a rough guess at its upkeep for some turns.
_COINS_FOR_A_BUILDING = 5
_SERVING_PEOPLE_FOR_A_COIN = 5
_TURNS_OF_UPKEEP = 3
_FEW_COINS = 200  # with fewer, finance comes before science


def manage_city(planner: Planner, city: City) -> None:
    """Give one city all its orders."""
    plan = CityPlan(planner, city)
    ration = _choose_ration(plan)
    if ration != city.ration:
        planner.order("RATION", city.code, f"{float(ration):g}")
    tax = _highest_bearable_tax(plan) if planner.temper.is_ambitious else _choose_tax(plan)
    if tax != city.tax:
        planner.order("TAX", city.code, tax)

    recruitment = Recruitment(plan)
    recruitment.choose()
    workers = city.people - recruitment.people_taken
    if planner.temper.is_ambitious and is_threatened(planner, city):
        workers -= workers // _PEOPLE_FOR_A_MILITIAMAN  # only the free join the militia
    new_building = choose_construction(plan)
    builders = min(workers // _PEOPLE_FOR_A_BUILDER, _MOST_BUILDERS) if new_building else 0
    busy_workshops = choose_products(plan)
    jobs = _assign_jobs(plan, workers - builders, ration, busy_workshops)

    # Only free people can be raised or hired, so jobs are emptied first and filled last.
    for building, count in jobs.items():
        if count < city.jobs.get(building, 0):
            planner.order("WORK", building, count)
    for words in recruitment.orders:
        planner.order(*words)
    if new_building:
        planner.order("BUILD", city.code, new_building, builders)
    for building, count in jobs.items():
        if count > city.jobs.get(building, 0):
            planner.order("WORK", building, count)
    _choose_subjects(plan)


def _clamp(value: Fraction, least: Fraction | int, most: Fraction | int) -> Fraction:
    return Fraction(min(max(value, least), most))


def _choose_ration(plan: CityPlan) -> Fraction:
    """Steer health by the ration: up while the farms have room, and down to no growth before they are outgrown."""
    harvest = plan.largest_harvest()
    ration = _ration_for(_wanted_change_of_health(plan, harvest), plan.rules.cities.health_curve)
    spare_food = harvest + plan.in_store(FOOD) // _TURNS_TO_USE_FOOD_STORE - plan.food_needed
    affordable = max(1 + spare_food / plan.city.people, Fraction(1))
    ration = min(ration, affordable, plan.rules.cities.most_ration)
    ration = round(ration / _RATION_STEP) * _RATION_STEP
    while ration < 1 and hunger_toll(plan.rules, ration):
        ration += _RATION_STEP
    return ration


def _wanted_change_of_health(plan: CityPlan, harvest: Fraction) -> Fraction:
    if not plan.finished_buildings_of("farming"):
        return Fraction(0)
    spare_share = harvest / plan.food_needed - 1 if plan.food_needed else Fraction(0)
    above_steady = _HEALTH_FOR_SPARE_HARVEST * (spare_share - _SPARE_HARVEST_WHEN_STEADY)
    wanted_health = STEADY_HEALTH + _clamp(above_steady, least=-4, most=35)
    return _clamp(wanted_health - plan.city.health, least=-8, most=3)


def _ration_for(change_of_health: Fraction, health_curve: Curve) -> Fraction:
    """Read the rules' curve backwards. If no ration gives this change, return the usual one."""
    for (low_ration, low_change), (high_ration, high_change) in pairwise(health_curve):
        if low_change <= change_of_health <= high_change and low_change < high_change:
            share = (change_of_health - low_change) / (high_change - low_change)
            return low_ration + (high_ration - low_ration) * share
    return Fraction(1)


def _choose_tax(plan: CityPlan) -> int:
    """Tax heavily a city that is poor or content, and lightly one that is unhappy and can afford it."""
    city = plan.city
    upkeep = _COINS_FOR_A_BUILDING * len(plan.buildings) + plan.people_in_service // _SERVING_PEOPLE_FOR_A_COIN
    is_solvent = plan.in_store(COINS) > _TURNS_OF_UPKEEP * upkeep
    if not is_solvent or city.morale > _HIGH_MORALE:
        return _HIGH_TAX
    if city.morale < _LOW_MORALE:
        return _LOW_TAX
    return city.tax


def _highest_bearable_tax(plan: CityPlan) -> int:
    """Return the rate at which morale, with the help of the temples, moves towards what the steward wants."""
    city = plan.city
    wanted_change = _clamp((_WANTED_MORALE - city.morale) / _TURNS_TO_MEND_MORALE, least=-1, most=_MOST_MORALE_GAIN)
    wanted_change += plan.planner.war_weariness(city.owner)
    for temple in plan.finished_buildings_of("social"):
        efficiency = plan.planner.type_of(temple).efficiency
        wanted_change -= building_output("social", efficiency, city.jobs.get(temple.code, 0), city.morale)
    bearable = 0
    while bearable < _HIGHEST_TAX and on_curve(plan.rules.cities.morale_curve, bearable + 1) >= wanted_change:
        bearable += 1
    if plan.in_store(COINS) < _FEW_COINS:
        bearable = max(bearable, min(city.tax, _LOW_TAX))
    # A rise costs as much morale as it has points, so it waits for morale to spare.
    return min(bearable, city.tax + max(int(city.morale) - _WANTED_MORALE, 0))


def _assign_jobs(plan: CityPlan, workers: int, ration: Fraction, busy_workshops: set[str]) -> dict[str, int]:
    """Return the workers for each building, by its code. The farms take what they need, and the rest what is left."""
    type_of = plan.planner.type_of
    jobs = {building.code: 0 for building in plan.buildings}
    food_to_grow = _food_to_grow(plan, ration)
    for farm in plan.finished_buildings_of("farming"):
        food_a_farmer = plan.harvest(type_of(farm), workers=1)
        if food_a_farmer and food_to_grow > 0:
            gangs = food_to_grow // (_FARMERS_IN_A_GANG * food_a_farmer) + 1
            farmers = min(type_of(farm).jobs, workers, _FARMERS_IN_A_GANG * gangs)
            jobs[farm.code] = farmers
            food_to_grow -= food_a_farmer * farmers
            workers -= farmers
    for building in _workplaces_by_priority(plan, busy_workshops):
        if not jobs[building.code]:
            places = math.ceil(building.to_build) if building.to_build else type_of(building).jobs
            jobs[building.code] = min(workers, places)
            workers -= jobs[building.code]
    return jobs


def _food_to_grow(plan: CityPlan, ration: Fraction) -> Fraction:
    """Return what will be eaten, give or take up to a quarter, which brings the store towards its proper size."""
    eaten = plan.food_needed + plan.city.people * (ration - 1)
    missing_from_store = _TURNS_OF_FOOD_IN_STORE * plan.food_needed - plan.in_store(FOOD)
    return eaten + _clamp(missing_from_store / _TURNS_TO_USE_FOOD_STORE, least=-eaten / 4, most=eaten / 4)


def _workplaces_by_priority(plan: CityPlan, busy_workshops: set[str]) -> list[Building]:
    """Return the buildings to staff after the farms, the most pressing first. One may be listed twice."""
    workplaces = [building for building in plan.buildings if building.to_build]
    workplaces += [workshop for workshop in plan.finished_buildings_of("industry") if workshop.code in busy_workshops]
    if plan.city.morale < _MORALE_THAT_NEEDS_NO_CARE or plan.planner.temper.is_ambitious:
        workplaces += plan.finished_buildings_of("social")
    if plan.planner.temper.is_ambitious and _wanted_change_of_health(plan, plan.largest_harvest()) > 0:
        workplaces += plan.finished_buildings_of("health")
    if plan.in_store(COINS) < _FEW_COINS:
        workplaces += plan.finished_buildings_of("finance")
    for school in plan.finished_buildings_of("science"):
        if plan.next_subject(plan.planner.type_of(school).branch):
            workplaces.append(school)
    return workplaces + plan.finished_buildings_of("finance")


def _choose_subjects(plan: CityPlan) -> None:
    """Give a subject to each branch of science that has a school here and is studying nothing."""
    branches = dict.fromkeys(plan.planner.type_of(school).branch for school in plan.buildings_of("science"))
    for branch in branches:
        if not branch or branch in plan.city.subjects:
            continue
        if subject := plan.next_subject(branch):
            plan.planner.order("STUDY", plan.city.code, subject)
