"""Players that try to break the game. Each is a function from a view to a letter, as the steward is.

All are made of the steward's parts, so they feed, settle and defend as well as it does wherever their idea allows.
"""

from msgspec.structs import replace

from voevoda.realm.rules.steward import armies, cities, write_orders
from voevoda.realm.rules.steward.city_plan import CityPlan
from voevoda.realm.rules.steward.planner import Planner
from voevoda.realm.rules.steward.temper import AMBITIOUS

NEVER = 10_000  # a turn, or a number of people, that no game reaches
PEOPLE_TO_STARVE = 900  # a smaller city is first left to grow
PEACEFUL = AMBITIOUS._replace(first_turn_of_war=NEVER, people_for_a_soldier_in_peace=NEVER, people_for_a_defender=5)


def shunning(view, catalogue, is_shunned):
    """Return the view as a player sees it who will not make some buildings or items, or study in some branch."""
    definitions = {
        key: replace(definition, technology="never") if is_shunned(key, definition) else definition
        for key, definition in getattr(view.rules, catalogue).items()
    }
    return replace(view, rules=replace(view.rules, **{catalogue: definitions}))


def offering_peace(view, letter):
    """Return the letter with an offer of peace to everyone, in place of its own stances."""
    lines = [line for line in letter.split("\n") if not line.startswith("STANCE")]
    stances = view.world.states[view.reader].stances
    return "\n".join([*lines, *(f"STANCE {other} PEACE" for other, stance in stances.items() if stance != "peace")])


def starve_and_tax(view):
    """Build all the clinics that a city may have, then stop feeding it and take all that it earns."""
    planner = Planner(view, PEACEFUL)
    for city in planner.cities:
        plan = CityPlan(planner, city)
        if city.people < PEOPLE_TO_STARVE and city.ration:
            cities.manage_city(planner, city)
        else:
            _squeeze(plan)
    armies.command_armies(planner)
    return offering_peace(view, "\n".join(planner.lines))


def _squeeze(plan):
    planner = plan.planner
    city = plan.city
    limit = plan.rules.sector_limit("health")
    clinic = plan.rules.buildings["clinic"]
    is_ready = len(plan.finished_buildings_of("health")) >= limit
    if is_ready and city.ration:
        planner.order("RATION", city.code, 0)
        planner.order("TAX", city.code, 100)
    for workshop in plan.finished_buildings_of("industry"):
        if workshop.product != "stone":
            planner.order("MAKE", workshop.code, "stone")
    sectors = ("health", "science") if is_ready else ("farming", "health", "science", "industry")
    for building in plan.buildings:
        if building.code in city.jobs:
            planner.order("WORK", building.code, 0)
    free = city.people
    for building in (building for sector in sectors for building in plan.buildings_of(sector)):
        kind = planner.type_of(building)
        workers = min(free, kind.labour if building.to_build else kind.jobs)
        planner.order("WORK", building.code, workers)
        free -= workers
    may_build = planner.knows(planner.code, clinic.technology) and len(plan.buildings_of("health")) < limit
    if may_build and planner.spend(city, clinic.cost):
        planner.order("BUILD", city.code, "clinic", min(free, clinic.labour))
    if "natural" not in city.subjects and (subject := plan.next_subject("natural")):
        planner.order("STUDY", city.code, subject)


def bows_only(view):
    """Learn the bow before all else, make no other weapon from then on, and fight as the steward does."""
    if "warfare" in view.world.states[view.reader].known:
        view = shunning(view, "items", lambda key, item: item.kind == "weapon" and key != "bow")
    else:
        view = shunning(view, "buildings", lambda _key, kind: kind.branch not in (None, "military"))
    return write_orders(view, AMBITIOUS)


def hoard(view):
    """Spend only on what brings people or money, keep the treasury shut, and arm only when attacked."""
    temper = PEACEFUL._replace(people_for_a_workshop=NEVER, people_for_a_weapon=20)
    view = shunning(view, "buildings", lambda _key, kind: kind.branch not in (None, "social", "economic"))
    view = replace(view, rules=replace(view.rules, spies=replace(view.rules.spies, price=NEVER**2)))
    return offering_peace(view, write_orders(view, temper))


def rush(view):
    """Raise no colonists, study little but war, and strike at even odds long before the steward would.

    Of the rushes that were tried, from the first turn or later, and with up to half the people, this did best.
    """
    temper = AMBITIOUS._replace(
        first_turn_of_war=12,
        odds_to_attack=1.0,
        parties_of_colonists=0,
        people_for_a_soldier_in_war=4,
        people_for_a_weapon=4,
    )
    view = shunning(view, "buildings", lambda _key, kind: kind.branch not in (None, "social", "military"))
    return write_orders(view, temper)


def found_without_end(view):
    """Send out colonists whenever a city can spare them, start no war, and arm only when attacked."""
    temper = PEACEFUL._replace(
        most_cities=NEVER, parties_of_colonists=NEVER, least_people_to_colonise=800, colonists_on_foot=200
    )
    return offering_peace(view, write_orders(view, temper))


def never_fight(view):
    """Offer peace to all and raise no soldier, but keep walls, and a store of arms for the militia."""
    temper = PEACEFUL._replace(people_for_a_soldier_in_war=NEVER, people_for_a_defender=NEVER)
    letter = write_orders(view, temper)
    planner = Planner(view, temper)
    soldiers = {army.code for army in planner.forces_of(planner.code) if planner.fighters_of(army)}
    if planner.enemies:
        letter = "\n".join(line for line in letter.split("\n") if soldiers.isdisjoint(line.split()))
    return offering_peace(view, letter)


BREAKERS = (starve_and_tax, bows_only, hoard, rush, found_without_end, never_fight)
