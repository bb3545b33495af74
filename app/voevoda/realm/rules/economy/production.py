"""Production, construction and research (R2.3, R5, R6, R8.9)."""

from fractions import Fraction
from math import prod

from voevoda.realm.rules.combat.losses import pull_down
from voevoda.realm.rules.economy.knowledge import learn
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import TICKS, added, terms_of
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import COINS, FOOD, Item, Sector, Yield
from voevoda.realm.rules.model.survey import POWER_OF
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.rules.turn.run import Run

Powers = dict[Yield, Fraction]


def staffed(run: Run, city: City, *sectors: Sector) -> list[Building]:
    return [one for one in run.standing_in(city) if one.code in city.jobs and run.type_of(one).sector in sectors]


def _terms(run: Run, city: City, building: Building, powers: Powers) -> steps.Terms:
    kind = run.type_of(building)
    return terms_of(kind.sector, kind.efficiency, city.jobs[building.code], city.morale, powers[POWER_OF[kind.sector]])


def _keep(run: Run, building: Building, rest: Fraction) -> None:
    run.set(
        building,
        work=rest if run.rules.cities.remainders_carry or run.type_of(building).sector == "industry" else Fraction(0),
    )


def produce(run: Run, city: City, powers: Powers) -> int:
    """Gives the income from finance. Industry comes last, so that it can spend what the others have brought in."""
    income = 0
    for building in staffed(run, city, "farming", "finance"):
        sector, terms = run.type_of(building).sector, _terms(run, city, building, powers)
        (amount, rest), product = divmod(building.work + prod(terms), 1), FOOD if sector == "farming" else COINS
        _keep(run, building, rest)
        run.stock(city, {product: amount})
        income += amount * (product == COINS)
        run.tell("R5.3", steps.Produced(city.code, building.code, sector, terms, product, amount), city.owner)
    for building in staffed(run, city, "industry"):
        terms = _terms(run, city, building, powers)
        work = _repair(run, city, building, Fraction(prod(terms)))
        if building.product:
            _make(run, city, building, terms, building.work + work)
    return income


def _repair(run: Run, city: City, yard: Building, work: Fraction) -> Fraction:
    """Gives the labour that is left. A ship that has sailed, or is whole, is struck off."""
    waiting, work = list[str](), work + yard.mending
    for ship in filter(None, map(run.world.ships.get, yard.repairs)):
        hull = run.rules.items[ship.hull]
        if run.place_of(ship) == city.at and ship.owner == city.owner and ship.hits < hull.hits:
            each = Fraction(hull.labour, hull.hits)
            hits = min(hull.hits - ship.hits, work // each) * (not waiting)
            work -= hits * each
            run.set(ship, hits=ship.hits + hits)
            waiting += [ship.code] * (ship.hits < hull.hits)
            run.tell("R8.9", steps.Repaired(city.code, ship.code, hits), city.owner)
    run.set(yard, repairs=tuple(waiting), mending=work * bool(waiting))
    return work * (not waiting)


def _limit(run: Run, city: City, item: Item, count: int) -> tuple[int, str]:
    if not run.knows(city.owner, item.technology):
        return 0, "technology"
    if item.sources and run.sources(city.at, city.owner).isdisjoint(item.sources):
        return 0, "source"
    limits = [(city.goods.get(key, 0) // each, key) for key, each in item.cost.items() if each]
    return min([(count, ""), *limits])


def _make(run: Run, city: City, building: Building, terms: steps.Terms, work: Fraction) -> None:
    """Inputs are used as an item is finished. Whole items' worth of work that had no inputs is lost."""
    item = run.rules.items[building.product]
    count, short_of = _limit(run, city, item, work // item.labour)
    used, carries = added({}, item.cost, count), run.rules.cities.remainders_carry or not count or item.kind == "hull"
    _keep(run, building, work % item.labour if carries else Fraction(0))
    run.stock(city, added({building.product: count}, used, -1))
    step = steps.Produced(city.code, building.code, "industry", terms, building.product, count, used, short_of)
    run.tell("R5.4" if short_of else "R5.3", step, city.owner)


def construct(run: Run, city: City) -> None:
    """The builders stay on as its workers, as far as it has jobs."""
    for building in [one for one in run.buildings_in(city) if one.to_build and one.code in city.jobs]:
        kind, builders = run.type_of(building), city.jobs[building.code]
        if not run.knows(city.owner, kind.technology):
            continue
        labour = min(builders * run.rules.cities.builder_labour, building.to_build)
        old = run.capital_of(city.owner) if kind.sector == "palace" and labour == building.to_build else None
        run.set(building, to_build=building.to_build - labour)
        if not building.to_build:
            jobs = city.jobs | {building.code: min(builders, kind.jobs)}
            run.set(city, jobs={code: count for code, count in jobs.items() if count})
        run.tell("R5.1", steps.Built(city.code, building.code, building.kind, labour, building.to_build), city.owner)
        for palace in [one for one in run.standing_in(old) if run.type_of(one).sector == "palace"] if old else ():
            pull_down(run, palace)
            run.tell(
                "R3.1", steps.Lost(palace.code, run.world.cities[palace.city].at, "demolished", palace.kind), city.owner
            )


def improve(run: Run) -> None:
    """A unit that began at a later tick gives that much less. Anyone may carry on a work that another has begun."""
    labour: dict[tuple[Cell, str, str], Fraction] = {}
    for unit in (one for one in run.world.units.values() if one.task):
        share = Fraction(TICKS + 1 - run.began_work.get(unit.code, 1), TICKS)
        work = run.place_of(unit), unit.task, unit.owner
        labour[work] = labour.get(work, Fraction(0)) + unit.people * run.rules.forces.labour * share
    for (at, key, owner), done in labour.items():
        kind, plot = run.rules.improvements[key], run.plot(at)
        fits = (
            plot.improvements.count(key) < run.rules.forces.improvements_a_type
            and run.terrain_key(at) in kind.terrains
            and not run.city_at(at)
        )
        left = max(kind.labour - plot.works.get(key, 0) - done, Fraction(0)) if fits else Fraction(0)
        if fits and kind.becomes and any(one.is_fleet for one in run.forces_at(at)):
            left = max(left, Fraction(1))
        works = {other: amount for other, amount in plot.works.items() if other != key}
        run.set(plot, works=works | ({key: kind.labour - left} if left else {}))
        if fits and not left and kind.becomes:
            kept = tuple(one for one in plot.improvements if kind.becomes in run.rules.improvements[one].terrains)
            run.set(plot, terrain=kind.becomes, improvements=kept)
        elif fits and not left:
            run.set(plot, improvements=(*plot.improvements, key))
        for unit in (one for force in run.forces_at(at) for one in run.units_in(force) if not left):
            if (unit.owner, unit.task) == (owner, key):
                run.set(unit, task="")
        run.tell("R6.1", steps.Improved(at, key, done * fits, left), owner)


def research(run: Run, state: str, powers: dict[str, Powers]) -> None:
    own = run.world.states[state]
    for city in run.cities_of(state):
        for building in staffed(run, city, "science"):
            branch, terms = run.type_of(building).branch, _terms(run, city, building, powers[city.code])
            subject = city.subjects.get(branch, "") if branch else ""
            amount, rest = divmod(building.work + prod(terms), 1) if subject else (0, Fraction(0))
            _keep(run, building, rest)
            if subject:
                run.set(own, points=own.points | {subject: own.points.get(subject, 0) + amount})
            run.tell("R5.3", steps.Produced(city.code, building.code, "science", terms, subject, amount), state)
    for key, points in list(own.points.items()):
        technology = run.rules.technologies[key]
        if points >= technology.cost:
            learn(run, own, key, "R2.3", "studied")
            heirs = (one for one in own.heard if run.rules.technologies[one].branch == technology.branch)
            if not run.rules.research.surplus_lost and (heir := next(heirs, None)):
                run.set(own, points=own.points | {heir: own.points.get(heir, 0) + points - technology.cost})
                run.tell("R2.3", steps.Carried(heir, points - technology.cost), state)
