"""What the steward makes in a city's workshops."""

from collections.abc import Iterator

from voevoda.realm.rules.model.rules import Item, ItemKind
from voevoda.realm.rules.model.world import Building, Ship
from voevoda.realm.rules.steward.city_plan import CityPlan

_LOW_STOCK = 120  # of a material: it is made before any arms
_FULL_STOCK = 400
_SMALLEST_BATCH = 15  # of anything but hulls

_PEOPLE_FOR_AN_ARMOUR = 12
_NAVAL_WEAPONS_IN_STOCK = 12
_SHIPS_IN_PEACE = 2  # for each city with a shipyard
_SHIPS_IN_WAR = 3


def choose_products(plan: CityPlan) -> set[str]:
    """Give each workshop a product of its own, and return the codes of those that have work."""
    busy_workshops = set()
    taken: set[str] = set()
    for workshop in plan.finished_buildings_of("industry"):
        product = _choose_product(plan, workshop, taken)
        if product:
            taken.add(product)
            if product != workshop.product:
                plan.planner.order("MAKE", workshop.code, product)
        if product or workshop.repairs:
            busy_workshops.add(workshop.code)
    return busy_workshops


def _choose_product(plan: CityPlan, workshop: Building, taken: set[str]) -> str:
    """Return what a workshop should make, or "" if nothing is wanted of it. A hull that is begun is finished first."""
    wanted = list(_wanted_products(plan, workshop))
    products = [key for key in wanted if key not in taken]
    if plan.planner.temper.is_ambitious:
        products = _with_more_arms(plan, products, wanted)
    if not products:
        return ""
    if workshop.work and workshop.product in _makeable_items(plan, workshop, "hull"):
        return workshop.product
    return products[0]


def _with_more_arms(plan: CityPlan, products: list[str], wanted: list[str]) -> list[str]:
    """Put weapons that another workshop makes already before the materials of which there is no shortage."""
    items = plan.rules.items
    pressing = [key for key in products if items[key].kind != "material" or plan.in_store(key) < _LOW_STOCK]
    weapons = [key for key in wanted if items[key].kind == "weapon"]
    return pressing + weapons + products


def _wanted_products(plan: CityPlan, workshop: Building) -> Iterator[str]:
    """Yield what the city wants of a workshop: scarce materials, then ships and arms, then other materials."""
    materials = _makeable_items(plan, workshop, "material")
    scarce = [key for key in materials if plan.in_store(key) < _LOW_STOCK]
    yield from sorted(scarce, key=plan.in_store)
    for kind, stock in _wanted_stocks(plan).items():
        best = max(_makeable_items(plan, workshop, kind), key=plan.merit_of, default="")
        if best and plan.in_store(best) < stock:
            yield best
    yield from (key for key in materials if plan.in_store(key) < _FULL_STOCK)


def _wanted_stocks(plan: CityPlan) -> dict[ItemKind, int]:
    """Return how many the city should keep of the best item of each kind, the most pressing kind first."""
    stocks: dict[ItemKind, int] = {}
    if _wants_ships(plan):
        stocks["hull"] = 1
        stocks["naval"] = _NAVAL_WEAPONS_IN_STOCK
    stocks["weapon"] = plan.city.people // plan.planner.temper.people_for_a_weapon
    stocks["armour"] = plan.city.people // _PEOPLE_FOR_AN_ARMOUR
    return stocks


def _wants_ships(plan: CityPlan) -> bool:
    planner = plan.planner
    has_shipyard = any(planner.type_of(workshop).by_water for workshop in plan.finished_buildings_of("industry"))
    ships = [member for member in planner.supported_by(plan.city) if isinstance(member, Ship)]
    return has_shipyard and len(ships) < (_SHIPS_IN_WAR if planner.enemies else _SHIPS_IN_PEACE)


def _makeable_items(plan: CityPlan, workshop: Building, kind: ItemKind) -> list[str]:
    """Return the items of a kind for which a workshop has the trade, and the city the means."""
    trades = plan.planner.type_of(workshop).trades
    return [
        key
        for key, item in plan.rules.items.items()
        if item.kind == kind and item.trade in trades and _has_means_for(plan, item)
    ]


def _has_means_for(plan: CityPlan, item: Item) -> bool:
    """Return whether the city has the technology, the source in its zone, and the goods for a batch of an item."""
    if not plan.planner.knows(plan.planner.code, item.technology):
        return False
    if item.sources and plan.sources.isdisjoint(item.sources):
        return False
    batch = 1 if item.kind == "hull" else _SMALLEST_BATCH
    return all(plan.in_store(key) >= count * batch for key, count in item.cost.items())
