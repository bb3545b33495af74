"""The commands that run a city (R2.3, R4, R5)."""

from fractions import Fraction

from voevoda.realm.rules.combat.losses import check_treasury, pull_down
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.rules import COINS
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.rules.turn.run import Order, Run, named


def tax(run: Run, order: Order, city: City, rate: int) -> None:
    run.set(city, tax=rate)
    run.obeyed("R4.2", order)


def share(run: Run, order: Order, city: City, rate: int) -> None:
    run.set(city, share=rate)
    run.obeyed("R4.2", order)


def ration(run: Run, order: Order, city: City, ration: Fraction) -> None:
    if ration > run.rules.cities.most_ration:
        raise FaultError(Cause.ABOVE_LIMIT, f"{float(run.rules.cities.most_ration):g}")
    run.set(city, ration=ration)
    run.obeyed("R4.4", order)


def grant(run: Run, order: Order, city: City, coins: int) -> None:
    if not run.rules.cities.grants:
        raise FaultError(Cause.GRANTS_FORBIDDEN)
    if coins > order.state.treasury:
        raise FaultError(Cause.TREASURY_SHORT, order.state.treasury)
    run.set(order.state, treasury=order.state.treasury - coins)
    run.stock(city, {COINS: coins})
    run.tell("R3.2", steps.Granted(city.code, coins), order.by)


def study(run: Run, order: Order, city: City, technology: str) -> None:
    wanted = run.rules.technologies[technology]
    if technology in order.state.known:
        raise FaultError(Cause.ALREADY_KNOWN, technology)
    if technology not in order.state.heard:
        raise FaultError(Cause.NOT_HEARD_OF, technology)
    for earlier in wanted.after:
        run.need_knowledge(order, earlier)
    run.set(city, subjects=city.subjects | {wanted.branch: technology})
    run.obeyed("R2.3", order)


def _employ(run: Run, city: City, building: Building, people: int) -> None:
    jobs = dict(city.jobs)
    if people > jobs.get(building.code, 0):
        jobs.pop(building.code, None)  # so that they are the newest
    run.set(city, jobs={code: count for code, count in (jobs | {building.code: people}).items() if count})


def build(run: Run, order: Order, city: City, kind: str, people: int, name: str = "") -> None:
    wanted, title = run.rules.buildings[kind], named(name)
    run.need_knowledge(order, wanted.technology)
    most = 1 if wanted.sector == "palace" else run.rules.cities.buildings_a_sector
    if sum(run.type_of(one).sector == wanted.sector for one in run.buildings_in(city)) >= most:
        raise FaultError(Cause.SECTOR_FULL, city.code, most)
    if wanted.by_water and not run.is_by_water(city.at):
        raise FaultError(Cause.INLAND_CITY, city.code)
    run.need(city, wanted.cost)
    run.need_free(city, people)
    terms = Fraction(max(wanted.labour, 1)), run.terrain(city.at).defence
    building = run.add(Building(run.fresh("B", city.code), city.code, kind, terms[0] * terms[1], name=title))
    run.stock(city, wanted.cost, -1)
    _employ(run, city, building, people)
    run.tell("R5.1", steps.Begun(city.code, building.code, kind, wanted.cost, terms), order.by)


def work(run: Run, order: Order, building: Building, people: int) -> None:
    city, jobs = run.world.cities[building.city], run.type_of(building).jobs
    if people > jobs and not building.to_build:
        raise FaultError(Cause.ABOVE_LIMIT, jobs)
    run.need_free(city, people - city.jobs.get(building.code, 0))
    _employ(run, city, building, people)
    run.obeyed("R5.2", order)


def make(run: Run, order: Order, building: Building, item: str = "") -> None:
    if item:
        wanted, city = run.rules.items[item], run.world.cities[building.city]
        if wanted.trade not in run.type_of(building).trades:
            raise FaultError(Cause.WRONG_TRADE, building.code, item)
        run.need_knowledge(order, wanted.technology)
        there = {*map(run.terrain_key, zone := run.planet.zone(city.at))}
        there |= {one.kind for cell in zone if (one := run.usable_deposit(cell, order.by))}
        if wanted.sources and there.isdisjoint(wanted.sources):
            raise FaultError(Cause.NO_SOURCE, city.code, item)
    if item != building.product:
        run.set(building, product=item, work=Fraction(0))
    run.obeyed("R5.4", order)


def demolish(run: Run, order: Order, building: Building) -> None:
    pull_down(run, building)
    run.tell(
        "R5.1", steps.Lost(building.code, run.world.cities[building.city].at, "demolished", building.kind), order.by
    )
    check_treasury(run, order.by)
