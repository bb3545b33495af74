"""The commands that run a city (R2.3, R4, R5)."""

from fractions import Fraction

from voevoda.realm.rules.combat.losses import lose_treasury_without_palace, pull_down
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.goods import without_zeros
from voevoda.realm.rules.model.rules import COINS, Sector
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress, checked_name


def set_tax(turn: TurnInProgress, order: Order, city: City, rate: int) -> None:
    """Set a city's tax rate (TAX)."""
    turn.update(city, tax=rate)
    turn.record_obeyed("R4.2", order)


def set_share(turn: TurnInProgress, order: Order, city: City, rate: int) -> None:
    """Set how much of a city's income goes to the treasury (SHARE)."""
    turn.update(city, share=rate)
    turn.record_obeyed("R4.2", order)


def set_ration(turn: TurnInProgress, order: Order, city: City, ration: Fraction) -> None:
    """Set how much food each resident of a city eats (RATION)."""
    most = turn.rules.cities.most_ration
    if ration > most:
        raise FaultError(Cause.ABOVE_LIMIT, f"{float(most):g}")
    turn.update(city, ration=ration)
    turn.record_obeyed("R4.4", order)


def grant_coins(turn: TurnInProgress, order: Order, city: City, coins: int) -> None:
    """Give a city coins from the treasury (GRANT)."""
    if not turn.rules.cities.grants:
        raise FaultError(Cause.GRANTS_FORBIDDEN)
    if coins > order.state.treasury:
        raise FaultError(Cause.TREASURY_SHORT, order.state.treasury)
    turn.update(order.state, treasury=order.state.treasury - coins)
    turn.add_goods(city, {COINS: coins})
    turn.record_step("R3.2", steps.Granted(city.code, coins), order.owner)


def set_subject(turn: TurnInProgress, order: Order, city: City, technology: str) -> None:
    """Choose what a city studies in the technology's branch (STUDY)."""
    subject = turn.rules.technologies[technology]
    if technology in order.state.known:
        raise FaultError(Cause.ALREADY_KNOWN, technology)
    if technology not in order.state.heard:
        raise FaultError(Cause.NOT_HEARD_OF, technology)
    for earlier in subject.after:
        turn.require_technology(order, earlier)
    turn.update(city, subjects=city.subjects | {subject.branch: technology})
    turn.record_obeyed("R2.3", order)


def begin_building(turn: TurnInProgress, order: Order, city: City, kind: str, people: int, name: str = "") -> None:
    """Pay for a new building, and set so many residents to build it (BUILD)."""
    building_type = turn.rules.buildings[kind]
    given_name = checked_name(name)
    turn.require_technology(order, building_type.technology)
    _require_room_in_sector(turn, city, building_type.sector)
    if building_type.by_water and not turn.is_by_water(city.at):
        raise FaultError(Cause.INLAND_CITY, city.code)
    turn.require_goods(city, building_type.cost)
    turn.require_free_residents(city, people)

    labour = Fraction(max(building_type.labour, 1))
    ground = turn.terrain(city.at).defence  # what is easy to defend is hard to build on (R5.1)
    building = Building(turn.new_code("B", city.code), city.code, kind, to_build=labour * ground, name=given_name)
    turn.add(building)
    turn.take_goods(city, building_type.cost)
    _employ(turn, city, building, people)
    step = steps.Begun(city.code, building.code, kind, building_type.cost, terms=(labour, ground))
    turn.record_step("R5.1", step, order.owner)


def _require_room_in_sector(turn: TurnInProgress, city: City, sector: Sector) -> None:
    most = turn.rules.sector_limit(sector)
    in_sector = [building for building in turn.buildings_in(city) if turn.type_of(building).sector == sector]
    if len(in_sector) >= most:
        raise FaultError(Cause.SECTOR_FULL, city.code, most)


def set_workers(turn: TurnInProgress, order: Order, building: Building, people: int) -> None:
    """Set how many residents work in a building. An unfinished one takes any number of builders (WORK)."""
    city = turn.world.cities[building.city]
    jobs = turn.type_of(building).jobs
    if people > jobs and not building.to_build:
        raise FaultError(Cause.ABOVE_LIMIT, jobs)
    turn.require_free_residents(city, people - city.jobs.get(building.code, 0))
    _employ(turn, city, building, people)
    turn.record_obeyed("R5.2", order)


def _employ(turn: TurnInProgress, city: City, building: Building, people: int) -> None:
    jobs = dict(city.jobs)
    if people > jobs.get(building.code, 0):
        jobs.pop(building.code, None)  # so that its jobs go last, as the newest
    jobs[building.code] = people
    turn.update(city, jobs=without_zeros(jobs))


def set_product(turn: TurnInProgress, order: Order, building: Building, item: str = "") -> None:
    """Set what a building makes, or with no item stop it. Work towards another product is lost (MAKE)."""
    if item:
        product = turn.rules.items[item]
        city = turn.world.cities[building.city]
        if product.trade not in turn.type_of(building).trades:
            raise FaultError(Cause.WRONG_TRADE, building.code, item)
        turn.require_technology(order, product.technology)
        # The whole zone counts, even the cells that an enemy holds for now.
        sources = turn.sources_in(turn.planet.zone(city.at), order.owner)
        if product.sources and sources.isdisjoint(product.sources):
            raise FaultError(Cause.NO_SOURCE, city.code, item)
    if item != building.product:
        turn.update(building, product=item, work=Fraction(0))
    turn.record_obeyed("R5.4", order)


def demolish(turn: TurnInProgress, order: Order, building: Building) -> None:
    """Pull a building down, for nothing in return (DEMOLISH)."""
    city = turn.world.cities[building.city]
    pull_down(turn, building)
    turn.record_step("R5.1", steps.Lost(building.code, city.at, "demolished", building.kind), order.owner)
    lose_treasury_without_palace(turn, order.owner)
