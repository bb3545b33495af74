"""What the steward builds in a city."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from voevoda.realm.rules.model.rules import FOOD, BuildingType, Sector
from voevoda.realm.rules.model.world import Building
from voevoda.realm.rules.steward.city_plan import CityPlan
from voevoda.realm.rules.steward.diplomacy import is_arming

_PEOPLE_FOR_A_TEMPLE = 1000  # with an ambitious steward, which turns morale into tax
_PEOPLE_FOR_A_SHIPYARD = 1200
_IDLE_JOBS_ON_A_FARM = 60  # farms are built ahead of need, so these do not count as jobs to fill
_SCHOOLS_FOR_A_FINANCE_BUILDING = 2
_WANTED_HARVEST = Fraction(7, 4)  # times what the city eats
_GAIN_TO_REPLACE = Fraction(6, 5)
_BRANCHES_BY_USE = ("social", "engineering", "military", "natural", "economic", "navy")


def choose_construction(plan: CityPlan) -> str:
    """Return the kind of building to begin, or "" for none, and set its cost aside.

    Where a sector is full, its worst building is ordered to be demolished to make way for a much better one.
    """
    unfinished = [building for building in plan.buildings if building.to_build]
    if len(unfinished) > plan.city.people // plan.planner.temper.people_for_another_building_site:
        return ""
    for key in _wanted_kinds(plan):
        kind = plan.rules.buildings[key]
        in_sector = plan.buildings_of(kind.sector)
        limit = plan.rules.sector_limit(kind.sector)
        replaced = in_sector[-1] if len(in_sector) >= limit else None
        if replaced and not _is_worth_replacing(plan, replaced, kind):
            continue
        if plan.planner.spend(plan.city, kind.cost):
            if replaced:
                plan.planner.order("DEMOLISH", replaced.code)
                plan.buildings.remove(replaced)
            return key
    return ""


def _is_worth_replacing(plan: CityPlan, building: Building, new: BuildingType) -> bool:
    old = plan.planner.type_of(building)
    if new.efficiency * new.jobs < _GAIN_TO_REPLACE * old.efficiency * old.jobs + 1:
        return False
    # A farm is pulled down only if the store can feed the city meanwhile.
    return new.sector != "farming" or plan.in_store(FOOD) >= plan.food_needed


def _wanted_kinds(plan: CityPlan) -> Iterator[str]:
    """Yield the kinds of building that the city would like, the most pressing first."""
    planner = plan.planner
    city = plan.city
    existing = [planner.type_of(building) for building in plan.buildings]
    counts = Counter(kind.sector for kind in existing)

    if _needs_farm(plan, existing):
        yield from _buildable_kinds(plan, "farming")
    if not planner.capital_of(planner.code) and city is max(planner.cities, key=lambda other: other.people):
        yield from _buildable_kinds(plan, "palace")

    jobs_to_fill = sum(kind.jobs for kind in existing) - counts["farming"] * _IDLE_JOBS_ON_A_FARM
    if city.people < jobs_to_fill:
        return
    if planner.temper.is_ambitious and not counts["finance"]:
        yield from _buildable_kinds(plan, "finance")
    yield from _wanted_workshops(plan, existing, counts)
    lacks_social = counts["social"] == 0
    lacks_walls = is_arming(planner) and counts["fortification"] == 0
    if lacks_social:
        yield from _buildable_kinds(plan, "social")
    if lacks_walls:
        yield from _buildable_kinds(plan, "fortification")
    if planner.temper.is_ambitious:
        yield from _wanted_for_score(plan, counts)
    if counts["finance"] < counts["science"] // _SCHOOLS_FOR_A_FINANCE_BUILDING:
        yield from _buildable_kinds(plan, "finance")
    yield from _wanted_schools(plan)
    yield from _buildable_kinds(plan, "finance")


def _wanted_for_score(plan: CityPlan, counts: Counter[Sector]) -> Iterator[str]:
    """Yield what brings people and money: a clinic, a market for each school, and temples as the city grows."""
    if not counts["health"]:
        yield from _buildable_kinds(plan, "health")
    if counts["finance"] < counts["science"]:
        yield from _buildable_kinds(plan, "finance")
    if counts["social"] < plan.city.people // _PEOPLE_FOR_A_TEMPLE:
        yield from _buildable_kinds(plan, "social")


def _needs_farm(plan: CityPlan, existing: list[BuildingType]) -> bool:
    """Return whether the farms, fully staffed, would leave too little room to grow, and there are people for more."""
    farms = [kind for kind in existing if kind.sector == "farming"]
    harvest = sum(plan.harvest(farm, farm.jobs) for farm in farms)
    return harvest < _WANTED_HARVEST * plan.food_needed and sum(farm.jobs for farm in farms) < plan.city.people


def _wanted_workshops(plan: CityPlan, existing: list[BuildingType], counts: Counter[Sector]) -> Iterator[str]:
    """Yield the workshops that bring a new trade, and while the city is large enough for more, those of many trades."""
    planner = plan.planner
    city = plan.city
    trades = {trade for kind in existing for trade in kind.trades}
    is_by_sea = not all(map(planner.is_land, planner.planet.neighbours(city.at)))
    wants_shipyard = is_by_sea and city.people > _PEOPLE_FOR_A_SHIPYARD
    wants_more = counts["industry"] < city.people // planner.temper.people_for_a_workshop
    for key in _buildable_kinds(plan, "industry"):
        kind = plan.rules.buildings[key]
        brings_new_trade = not trades.issuperset(kind.trades) and (wants_shipyard or not kind.by_water)
        if brings_new_trade or (len(kind.trades) > 1 and wants_more):
            yield key


def _wanted_schools(plan: CityPlan) -> list[str]:
    """Return the schools that would have something to study, first those of which the whole state has the fewest."""
    planner = plan.planner
    kinds = plan.rules.buildings
    branches = [planner.type_of(building).branch for city in planner.cities for building in planner.buildings_in(city)]
    useful = [key for key in _buildable_kinds(plan, "science") if plan.next_subject(kinds[key].branch)]
    if planner.temper.is_ambitious:
        useful.sort(key=lambda key: _BRANCHES_BY_USE.index(kinds[key].branch))
    return sorted(useful, key=lambda key: branches.count(kinds[key].branch))


def _buildable_kinds(plan: CityPlan, sector: Sector) -> list[str]:
    """Return the kinds of building of a sector that the city could begin, the best first."""
    planner = plan.planner
    kinds = plan.rules.buildings
    buildable = [
        key
        for key, kind in kinds.items()
        if kind.sector == sector
        and planner.knows(planner.code, kind.technology)
        and (not kind.by_water or planner.is_by_water(plan.city.at))
    ]
    return sorted(buildable, key=lambda key: (-kinds[key].efficiency, -kinds[key].defence))
