"""Tax, upkeep, and the experience that service brings (R4.2, R4.6, R8.5, R8.6, R12.1)."""

from fractions import Fraction

from voevoda.realm.rules.combat.losses import lose, lose_treasury_without_palace, pull_down, set_people
from voevoda.realm.rules.economy.accounts import TREASURY
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import collected_share
from voevoda.realm.rules.model.goods import added, first_pieces, without_zeros
from voevoda.realm.rules.model.rules import COINS, FOOD
from voevoda.realm.rules.model.world import Caravan, City, Ship, State, Unit
from voevoda.realm.rules.turn.in_progress import TurnInProgress

_XP_A_TURN = 1
_XP_FOR_FIGHTING = 4


def collect_tax(turn: TurnInProgress, city: City, finance_income: int, *, has_capital: bool) -> None:
    """Collect a city's tax, and send the treasury its share of all income, but no more than the city has (R4.2)."""
    state = turn.world.states[city.owner]
    due = int(city.people * turn.rules.cities.tax_yield * city.tax / 100)
    tax = int(due * collected_share(turn.rules, city.morale))
    to_treasury = 0
    if has_capital:
        to_treasury = min((tax + finance_income) * city.share // 100, city.goods.get(COINS, 0) + tax)
    turn.add_goods(city, {COINS: tax - to_treasury})
    turn.update(state, treasury=state.treasury + to_treasury)
    step = steps.Taxed(city.code, city.people, city.tax, tax, to_treasury, finance_income, unpaid=due - tax)
    turn.record_step("R4.2", step, city.owner)


def pay_upkeep(turn: TurnInProgress, city: City) -> None:
    """Pay each class of a city's upkeep in the rules' order. What is unpaid is lost, the newest first (R4.6)."""
    for upkeep in turn.rules.upkeep.order:
        match upkeep:
            case "service":
                _pay_for_service(turn, city)
            case "buildings":
                _pay_for_buildings(turn, city)
            case "stores":
                _pay_for_stores(turn, city)


def _pay_for_service(turn: TurnInProgress, city: City) -> None:
    members = turn.supported_by(city)
    people = sum(member.people for member in members)
    if not people:
        return
    rates = {COINS: turn.rules.upkeep.coins_a_person, FOOD: turn.rules.upkeep.food_a_person}
    paid_for = people
    for key, rate in rates.items():
        stored = city.goods.get(key, 0)
        if int(people * rate) > stored:
            paid_for = min(paid_for, stored // rate)
    payment = without_zeros({key: int(paid_for * rate) for key, rate in rates.items()})
    turn.take_goods(city, payment)

    unpaid = people - paid_for
    emptied = _dismiss_newest(turn, members, unpaid)
    turn.record_step("R4.6", steps.Kept(city.code, "service", people, payment, unpaid), city.owner)
    for member in emptied:
        if turn.exists(member):  # it may have gone down with its ship
            lose(turn, member, "R8.5", "crewless" if isinstance(member, Ship) else "unpaid")


def _dismiss_newest(turn: TurnInProgress, members: list[Unit | Ship], people: int) -> list[Unit | Ship]:
    """Take so many people from the last members. Those that would have nobody left are returned untouched."""
    emptied = []
    for member in reversed(members):
        leaving = min(people, member.people)
        people -= leaving
        if leaving == member.people:
            emptied.append(member)
        elif leaving:
            set_people(turn, member, member.people - leaving)
    return emptied


def _pay_for_buildings(turn: TurnInProgress, city: City) -> None:
    buildings = turn.finished_buildings_in(city)  # only finished ones are kept up
    rate = turn.rules.upkeep.coins_a_building
    if not buildings or not rate:
        return
    paid_for = min(len(buildings), city.goods.get(COINS, 0) // rate)
    unpaid = buildings[paid_for:]
    payment = without_zeros({COINS: paid_for * rate})
    turn.take_goods(city, payment)
    turn.record_step("R4.6", steps.Kept(city.code, "buildings", len(buildings), payment, len(unpaid)), city.owner)
    for building in unpaid:
        pull_down(turn, building)
        turn.record_step("R4.6", steps.Lost(building.code, city.at, "unpaid", building.kind), city.owner)
        lose_treasury_without_palace(turn, city.owner)


def _pay_for_stores(turn: TurnInProgress, city: City) -> None:
    stored = {key: amount for key, amount in city.goods.items() if key not in (FOOD, COINS)}
    items = sum(stored.values())
    coins_due = items // turn.rules.upkeep.items_a_coin
    if not coins_due:
        return
    coins_paid = min(coins_due, city.goods.get(COINS, 0))
    payment = without_zeros({COINS: coins_paid})
    unpaid = items * (coins_due - coins_paid) // coins_due
    newest_first = dict(reversed(stored.items()))
    spoiled = first_pieces(newest_first, unpaid)
    turn.take_goods(city, added(payment, spoiled))
    turn.record_step("R4.6", steps.Kept(city.code, "stores", items, payment, unpaid, spoiled), city.owner)


def pay_spies(turn: TurnInProgress, state: State) -> None:
    """Pay a state's spies from its treasury. Those that are unpaid quit (R12.1)."""
    spies = turn.spies_of(state.code)
    rate = turn.rules.spies.upkeep
    if not spies or not rate:
        return
    paid_for = min(len(spies), state.treasury // rate)
    unpaid = spies[paid_for:]
    coins = paid_for * rate
    turn.update(state, treasury=state.treasury - coins)
    step = steps.Kept("", "spies", len(spies), without_zeros({COINS: coins}), len(unpaid))
    turn.record_step("R12.1", step, state.code)
    for spy in unpaid:
        lose(turn, spy, "R12.1", "quit")


def embezzle(turn: TurnInProgress, state: State) -> None:
    """Take a part of the coins that a state has beyond what is safe, evenly from wherever they are kept (R4.6)."""
    rules = turn.rules.upkeep
    holders: list[City | Caravan] = [*turn.cities_of(state.code), *turn.caravans_of(state.code)]
    hoard = state.treasury + sum(holder.goods.get(COINS, 0) for holder in holders)
    safe = rules.safe_coins * len(turn.cities_of(state.code))
    if not rules.embezzled or hoard <= safe:
        return
    share = Fraction(rules.embezzled * (hoard - safe), 100 * hoard)
    losses = {TREASURY: int(share * state.treasury)}
    turn.update(state, treasury=state.treasury - losses[TREASURY])
    for holder in holders:
        losses[holder.code] = int(share * holder.goods.get(COINS, 0))
        turn.update(holder, goods=added(holder.goods, {COINS: -losses[holder.code]}))
    if any(losses.values()):
        turn.record_step("R4.6", steps.Embezzled(hoard, safe, without_zeros(losses)), state.code)


def drill(turn: TurnInProgress, state: str) -> None:
    """Give a state's armed units and ships their experience (R8.6). Those in its own cities refill their shots."""
    military = [member for member in turn.units_and_ships_of(state) if member.weapon]
    if not military:
        return
    for member in military:
        if member.spent:
            city = turn.city_at(turn.place_of(member))
            if city and city.owner == state:
                turn.update(member, spent=0)
        xp = member.xp + _XP_A_TURN
        if member.code in turn.fought:
            xp += _XP_FOR_FIGHTING
        turn.update(member, xp=min(xp, turn.rules.forces.most_xp))
    turn.record_step("R8.6", steps.Drilled(len(military)), state)
