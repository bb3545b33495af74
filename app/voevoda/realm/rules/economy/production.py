"""What finished buildings give in a turn: food, coins, items, repairs and science (R2.3, R5.3, R5.4, R8.9)."""

from fractions import Fraction
from math import prod

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import output_terms
from voevoda.realm.rules.model.goods import multiplied, subtracted
from voevoda.realm.rules.model.rules import COINS, FOOD, Item, Sector, Yield
from voevoda.realm.rules.model.survey import POWER_OF
from voevoda.realm.rules.model.world import Building, City, State
from voevoda.realm.rules.turn.in_progress import TurnInProgress

Powers = dict[Yield, Fraction]  # of a city's zone (R4.1)


def staffed_buildings(turn: TurnInProgress, city: City, *sectors: Sector) -> list[Building]:
    """Return a city's finished buildings of these sectors that have workers."""
    return [
        building
        for building in turn.finished_buildings_in(city)
        if building.code in city.jobs and turn.type_of(building).sector in sectors
    ]


def _terms_of_output(turn: TurnInProgress, city: City, building: Building, powers: Powers) -> steps.Terms:
    kind = turn.type_of(building)
    return output_terms(
        kind.sector, kind.efficiency, city.jobs[building.code], city.morale, powers[POWER_OF[kind.sector]]
    )


def _whole_output(turn: TurnInProgress, building: Building, terms: steps.Terms) -> int:
    """Return the whole part of a building's output. The fraction is kept for the next turn, if the rules say so."""
    amount, remainder = divmod(building.work + prod(terms), 1)
    turn.update(building, work=remainder if turn.rules.cities.remainders_carry else Fraction(0))
    return amount


def produce(turn: TurnInProgress, city: City, powers: Powers) -> int:
    """Work a city's farms, markets and industries, and return its income from finance."""
    income = 0
    for building in staffed_buildings(turn, city, "farming", "finance"):
        sector = turn.type_of(building).sector
        product = FOOD if sector == "farming" else COINS
        terms = _terms_of_output(turn, city, building, powers)
        amount = _whole_output(turn, building, terms)
        turn.add_goods(city, {product: amount})
        if product == COINS:
            income += amount
        turn.record_step("R5.3", steps.Produced(city.code, building.code, sector, terms, product, amount), city.owner)
    # Industry comes last, so that it can spend what the others have brought in.
    for building in staffed_buildings(turn, city, "industry"):
        terms = _terms_of_output(turn, city, building, powers)
        labour = _repair_ships(turn, city, building, Fraction(prod(terms)))
        if building.product:
            _make_items(turn, city, building, terms, building.work + labour)
    return income


def _repair_ships(turn: TurnInProgress, city: City, yard: Building, labour: Fraction) -> Fraction:
    """Repair a yard's ships one after another, and return the labour that is left for making things (R8.9).

    A ship that has sailed, or is whole, leaves the queue.
    """
    labour += yard.mending
    still_waiting: list[str] = []
    for code in yard.repairs:
        ship = turn.world.ships.get(code)
        if ship is None or turn.place_of(ship) != city.at or ship.owner != city.owner:
            continue
        hull = turn.rules.items[ship.hull]
        if ship.hits >= hull.hits:
            continue
        labour_a_hit = Fraction(hull.labour, hull.hits)
        hits = 0 if still_waiting else min(hull.hits - ship.hits, labour // labour_a_hit)
        labour -= hits * labour_a_hit
        turn.update(ship, hits=ship.hits + hits)
        if ship.hits < hull.hits:
            still_waiting.append(code)
        turn.record_step("R8.9", steps.Repaired(city.code, code, hits), city.owner)
    if still_waiting:
        turn.update(yard, repairs=tuple(still_waiting), mending=labour)
        return Fraction(0)
    turn.update(yard, repairs=(), mending=Fraction(0))
    return labour


def _make_items(turn: TurnInProgress, city: City, building: Building, terms: steps.Terms, labour: Fraction) -> None:
    """Use up inputs as items are finished. Whole items' worth of labour that had no inputs is lost (R5.4)."""
    item = turn.rules.items[building.product]
    count, short_of = _makeable(turn, city, item, labour // item.labour)
    used = multiplied(item.cost, count)
    keeps_remainder = turn.rules.cities.remainders_carry or not count or item.kind == "hull"
    turn.update(building, work=labour % item.labour if keeps_remainder else Fraction(0))
    turn.add_goods(city, subtracted({building.product: count}, used))
    step = steps.Produced(city.code, building.code, "industry", terms, building.product, count, used, short_of)
    turn.record_step("R5.4" if short_of else "R5.3", step, city.owner)


def _makeable(turn: TurnInProgress, city: City, item: Item, by_labour: int) -> tuple[int, str]:
    """Return how many of an item a city can make, and what it is short of if that is fewer than its labour allows."""
    if not turn.knows(city.owner, item.technology):
        return 0, "technology"
    if item.sources and turn.sources(city.at, city.owner).isdisjoint(item.sources):
        return 0, "source"
    by_inputs = [(city.goods.get(key, 0) // amount, key) for key, amount in item.cost.items() if amount]
    return min([(by_labour, ""), *by_inputs])


def gather_science(turn: TurnInProgress, state: State, powers_by_city: dict[str, Powers]) -> None:
    """Add each of a state's science buildings' output to the points for its city's subject (R2.3)."""
    for city in turn.cities_of(state.code):
        for building in staffed_buildings(turn, city, "science"):
            branch = turn.type_of(building).branch
            subject = city.subjects.get(branch, "") if branch else ""
            terms = _terms_of_output(turn, city, building, powers_by_city[city.code])
            if subject:
                amount = _whole_output(turn, building, terms)
                turn.update(state, points=state.points | {subject: state.points.get(subject, 0) + amount})
            else:
                amount = 0
                turn.update(building, work=Fraction(0))
            step = steps.Produced(city.code, building.code, "science", terms, subject, amount)
            turn.record_step("R5.3", step, state.code)
