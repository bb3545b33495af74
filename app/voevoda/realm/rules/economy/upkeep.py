"""Tax, upkeep, eating, growth, health, morale and experience (R4, R8.5, R8.6)."""

from fractions import Fraction

from voevoda.realm.rules.combat.losses import check_treasury, erase_city, lose, pull_down, thin
from voevoda.realm.rules.economy.production import staffed
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import added, growth, in_points, new_morale, on_curve, output
from voevoda.realm.rules.model.rules import COINS, FOOD, Sector
from voevoda.realm.rules.model.world import City, Ship
from voevoda.realm.rules.turn.run import Run

_DRILL, _COMBAT = 1, 4  # XP


def collect_tax(run: Run, city: City, finance: int, *, has_capital: bool) -> None:
    """The treasury gets no more than the city has left."""
    state, amount = run.world.states[city.owner], int(city.people * run.rules.cities.tax_yield * city.tax / 100)
    sent = min((amount + finance) * city.share // 100, city.goods.get(COINS, 0) + amount) * has_capital
    run.stock(city, {COINS: amount - sent})
    run.set(state, treasury=state.treasury + sent)
    run.tell("R4.2", steps.Taxed(city.code, city.people, city.tax, amount, sent, finance), city.owner)


def pay_upkeep(run: Run, city: City) -> None:
    for what in run.rules.upkeep.order:
        {"service": _pay_service, "buildings": _pay_buildings, "stores": _pay_stores}[what](run, city)


def _pay_service(run: Run, city: City) -> None:
    members, upkeep = run.kept_by(city), run.rules.upkeep
    if not (total := sum(one.people for one in members)):
        return
    rates = {COINS: upkeep.coins_a_person, FOOD: upkeep.food_a_person}
    short = (
        city.goods.get(key, 0) // rate for key, rate in rates.items() if int(total * rate) > city.goods.get(key, 0)
    )
    paid = min([total, *short])
    run.stock(city, goods := added({}, {key: int(paid * rate) for key, rate in rates.items()}), -1)
    unpaid, gone = total - paid, []
    for member in reversed(members):
        lost = min(unpaid, member.people)
        unpaid -= lost
        if lost == member.people:
            gone.append(member)
        elif lost:
            thin(run, member, member.people - lost)
    run.tell("R4.6", steps.Kept(city.code, "service", total, goods, total - paid), city.owner)
    for member in filter(run.exists, gone):
        lose(run, member, "R8.5", "crewless" if isinstance(member, Ship) else "unpaid")


def _pay_buildings(run: Run, city: City) -> None:
    """Only finished ones are kept up."""
    buildings, rate = run.standing_in(city), run.rules.upkeep.coins_a_building
    if not (buildings and rate):
        return
    paid = min(len(buildings), city.goods.get(COINS, 0) // rate)
    run.stock(city, goods := added({}, {COINS: paid * rate}), -1)
    run.tell("R4.6", steps.Kept(city.code, "buildings", len(buildings), goods, len(buildings) - paid), city.owner)
    for building in buildings[paid:]:
        pull_down(run, building)
        run.tell("R4.6", steps.Lost(building.code, city.at, "unpaid", building.kind), city.owner)
        check_treasury(run, city.owner)


def _pay_stores(run: Run, city: City) -> None:
    stored = {key: amount for key, amount in city.goods.items() if key not in (FOOD, COINS)}
    if not (due := (total := sum(stored.values())) // run.rules.upkeep.items_a_coin):
        return
    paid = min(due, city.goods.get(COINS, 0))
    unpaid = left = total * (due - paid) // due
    spoiled = {}
    for key in reversed(stored):
        spoiled[key] = min(left, stored[key])
        left -= spoiled[key]
    goods, spoiled = added({}, {COINS: paid}), added({}, spoiled)
    run.stock(city, added(goods, spoiled), -1)
    run.tell("R4.6", steps.Kept(city.code, "stores", total, goods, unpaid, spoiled), city.owner)


def pay_spies(run: Run, code: str) -> None:
    state, spies, rate = run.world.states[code], run.spies_of(code), run.rules.spies.upkeep
    if spies and rate:
        paid = min(len(spies), state.treasury // rate)
        run.set(state, treasury=state.treasury - paid * rate)
        run.tell("R12.1", steps.Kept("", "spies", len(spies), added({}, {COINS: paid * rate}), len(spies) - paid), code)
        for spy in spies[paid:]:
            lose(run, spy, "R12.1", "quit")


def _care(run: Run, city: City, sector: Sector) -> Fraction:
    return Fraction(
        sum(output(sector, run.type_of(one).efficiency, city.jobs[one.code], 0) for one in staffed(run, city, sector))
    )


def live(run: Run, city: City) -> None:
    """Eating, growth, health and morale. Those who were at work before any died still count for the last two."""
    rules, people, owner = run.rules.cities, city.people, city.owner
    food, care = (
        min(int(people * city.ration), city.goods.get(FOOD, 0)),
        (_care(run, city, "health"), _care(run, city, "social")),
    )
    run.stock(city, {FOOD: food}, -1)
    run.tell("R4.4", steps.Ate(city.code, people, food), owner)
    if last := run.before.cities.get(city.code):
        run.settle(city, amount := max(growth(last.people, last.health), -people))
        run.tell("R4.5", steps.Grew(city.code, last.people, last.health, amount), owner)
    health = city.health, on_curve(rules.health_curve, Fraction(food, people or 1)), care[0]
    run.set(city, health=in_points(run.rules, sum(health)))
    run.tell("R4.4", steps.Fared(city.code, "health", health, city.health), owner)
    old, by_tax, rise = city.morale, on_curve(rules.morale_curve, city.tax), max(city.tax - city.last_tax, 0)
    run.set(city, morale=new_morale(run.rules, old, by_tax, rise, care[1]), last_tax=city.tax)
    run.tell("R4.3", steps.Fared(city.code, "morale", (old, by_tax, care[1], Fraction(-rise)), city.morale), owner)
    if city.people < rules.least_residents:
        erase_city(run, city, "R4.6", "deserted")


def drill(run: Run, state: str) -> None:
    military = [one for one in run.service_of(state) if one.weapon]
    for one in military:
        if one.spent and (city := run.city_at(run.place_of(one))) and city.owner == state:
            run.set(one, spent=0)
        run.set(one, xp=min(one.xp + _DRILL + _COMBAT * (one.code in run.fought), run.rules.forces.most_xp))
    if military:
        run.tell("R8.6", steps.Drilled(len(military)), state)
