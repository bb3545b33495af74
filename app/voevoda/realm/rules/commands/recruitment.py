"""Raising, refitting and disbanding units, ships and spies (R8, R12.1)."""

from fractions import Fraction

from voevoda.realm.rules.combat.losses import lose, remove
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.formulas import LEAST_UNIT, PROVISIONS, added, counted, diluted, in_points
from voevoda.realm.rules.model.rules import COINS, ArmyOrder, Goods, Tactic
from voevoda.realm.rules.model.world import Building, City, Force, Member, Ship, Spy, Unit
from voevoda.realm.rules.turn.run import Order, Run, named

_REGULAR = 2  # a new spy's level, from 0


def _may_enlist(run: Run, city: City, people: int) -> None:
    """R8.2. The quarter is of the residents before this turn's recruiting."""
    run.need_free(city, people)
    if people > (most := (city.people + run.recruited[city.code]) // 4 - run.recruited[city.code]) and people > 0:
        raise FaultError(Cause.CITY_RECRUIT_LIMIT, city.code, max(most, 0))
    serving = sum(one.people for one in run.service_of(city.owner))
    if people > (most := run.people_of(city.owner) // 2 - serving) and people > 0:
        raise FaultError(Cause.STATE_SERVICE_LIMIT, max(most, 0))


def _enlist(run: Run, city: City, people: int, goods: Goods) -> None:
    """Below 0, they come home."""
    if people > 0:
        run.set(
            city,
            morale=in_points(
                run.rules, city.morale - run.rules.cities.recruit_morale * Fraction(100 * people, city.people)
            ),
        )
        run.recruited[city.code] += people
    run.settle(city, -people)
    run.stock(city, goods, -1)


def _sorted_out(run: Run, equipment: tuple[str, ...]) -> dict[str, str]:
    kit = {"weapon": "", "armour": "", "gear": ""}
    for item in equipment:
        if kit.get(kind := run.rules.items[item].kind) != "":
            raise FaultError(Cause.WRONG_EQUIPMENT, item)
        kit[kind] = item
    return kit


def _force_for(run: Run, city: City, force: Force | None, name: str, *, is_fleet: bool = False) -> Force:
    """It is the last thing that can fail, and the first change."""
    if force and force.at != city.at:
        raise FaultError(Cause.NOT_TOGETHER, force.code, city.code)
    title = named(name)
    if force:
        run.set(force, name=title or force.name)
    return force or run.new_force(city.owner, city.at, city.code, name=title, is_fleet=is_fleet)


def _raise(
    run: Run, city: City, people: int, kit: dict[str, str], carried: Goods, army: Force | None, name: str
) -> None:
    if people < LEAST_UNIT:
        raise FaultError(Cause.BELOW_LIMIT, LEAST_UNIT)
    _may_enlist(run, city, people)
    run.need(city, goods := added(counted(filter(None, kit.values()), people), carried))
    army = _force_for(run, city, army, name)
    arms = kit["weapon"], kit["armour"], kit["gear"]
    unit = Unit(
        run.fresh("U", city.code), city.owner, army.code, city.code, people, *arms, goods=carried, since=run.world.turn
    )
    unit.rank = run.rank_in(city)
    run.add(unit)
    _enlist(run, city, people, goods)
    run.tell("R8.3" if carried else "R8.1", steps.Raised(city.code, unit.code, army.code, people, goods), city.owner)


def recruit(
    run: Run,
    _order: Order,
    city: City,
    people: int,
    equipment: tuple[str, ...] = (),
    army: Force | None = None,
    name: str = "",
) -> None:
    _raise(run, city, people, _sorted_out(run, equipment), {}, army, name)


def colonists(
    run: Run,
    _order: Order,
    city: City,
    people: int,
    equipment: tuple[str, ...] = (),
    army: Force | None = None,
    name: str = "",
) -> None:
    if (kit := _sorted_out(run, equipment))["weapon"]:
        raise FaultError(Cause.ARMED_COLONISTS)
    _raise(run, city, people, kit, added({}, PROVISIONS, people), army, name)


def _host_of(run: Run, member: Unit | Ship) -> City:
    city = run.city_at(run.place_of(member))
    if city is None or city.owner != member.owner or (isinstance(member, Unit) and member.aboard):
        raise FaultError(Cause.NOT_IN_CITY, member.code)
    return city


def refit(run: Run, order: Order, unit: Unit, people: int, equipment: tuple[str, ...] = ()) -> None:
    """It ends with just the equipment named. Colonists who are given a weapon leave their provisions."""
    city, kit = _host_of(run, unit), _sorted_out(run, equipment)
    if 0 < people < LEAST_UNIT:
        raise FaultError(Cause.BELOW_LIMIT, LEAST_UNIT)
    _may_enlist(run, city, people - unit.people)
    carried = added({}, PROVISIONS, people) if unit.goods and not kit["weapon"] else {}
    goods = added(
        added(counted(equipment, people), carried), added(counted(unit.equipment, unit.people), unit.goods), -1
    )
    run.need(city, goods)
    _enlist(run, city, taken := people - unit.people, goods)
    if people:
        run.set(unit, people=people, goods=carried, xp=diluted(unit.xp, unit.people, people), **kit)
    else:
        remove(run, unit)
    run.tell("R8.4", steps.Refitted(city.code, unit.code, people, goods, taken), order.by)


def disband(run: Run, _order: Order, thing: Member | Force | Spy) -> None:
    for one in run.members_of(thing) if isinstance(thing, Force) else [thing]:
        lose(run, one, "R8.4", "disbanded")


def _mounted(run: Run, arms: Goods | None) -> tuple[str, int]:
    (weapon, count), *others = (arms or {"": 0}).items()
    if others or (weapon and (weapon not in run.rules.items or run.rules.items[weapon].kind != "naval")):
        raise FaultError(Cause.WRONG_NAVAL_WEAPON)
    return weapon, count


def _check_ship(run: Run, hull: str, crew: int, weapon: str, weapons: int, cargo: Fraction | int = 0) -> None:
    if crew > (full := run.rules.items[hull].crew):
        raise FaultError(Cause.ABOVE_LIMIT, full)
    if crew < 1:
        raise FaultError(Cause.BELOW_LIMIT, 1)
    if run.space_in(hull, crew, weapon, weapons) < cargo:
        raise FaultError(Cause.SHIP_OVERLOADED)


def ship(
    run: Run,
    order: Order,
    city: City,
    hull: str,
    people: int,
    arms: Goods | None = None,
    fleet: Force | None = None,
    name: str = "",
) -> None:
    if run.rules.items[hull].kind != "hull":
        raise FaultError(Cause.NOT_A_HULL, hull)
    if not run.is_by_water(city.at):
        raise FaultError(Cause.INLAND_CITY, city.code)
    _check_ship(run, hull, people, *(mounted := _mounted(run, arms)))
    _may_enlist(run, city, people)
    run.need(city, goods := {hull: 1} | (arms or {}))
    fleet = _force_for(run, city, fleet, name, is_fleet=True)
    code, hits = run.fresh("S", city.code), run.rules.items[hull].hits
    run.add(
        Ship(
            code,
            order.by,
            fleet.code,
            city.code,
            people,
            hull,
            hits,
            *mounted,
            since=run.world.turn,
            rank=run.rank_in(city),
        )
    )
    _enlist(run, city, people, goods)
    run.tell("R8.7", steps.Raised(city.code, code, fleet.code, people, goods), order.by)


def _cargo_weight(run: Run, ship: Ship) -> Fraction:
    return Fraction(sum(map(run.weight_of, run.cargo_of(ship))))


def crew(run: Run, order: Order, ship: Ship, people: int) -> None:
    city = _host_of(run, ship)
    _check_ship(run, ship.hull, people, ship.weapon, ship.weapons, _cargo_weight(run, ship))
    _may_enlist(run, city, people - ship.people)
    _enlist(run, city, taken := people - ship.people, {})
    run.set(ship, people=people, xp=diluted(ship.xp, ship.people, people))
    run.tell("R8.4", steps.Refitted(city.code, ship.code, people, {}, taken), order.by)


def _yard_for(run: Run, order: Order, ship: Ship) -> tuple[City, Building]:
    city, hull = _host_of(run, ship), run.rules.items[ship.hull]
    yards = [one for one in run.standing_in(city) if hull.trade in run.type_of(one).trades]
    if not yards:
        raise FaultError(Cause.NO_SHIPYARD, city.code)
    run.need_knowledge(order, hull.technology)
    return city, max(yards, key=lambda one: city.jobs.get(one.code, 0))


def arm(run: Run, order: Order, ship: Ship, arms: Goods | None = None) -> None:
    city, (weapon, count) = _yard_for(run, order, ship)[0], _mounted(run, arms)
    _check_ship(run, ship.hull, ship.people, weapon, count, _cargo_weight(run, ship))
    run.need(city, goods := added(arms or {}, counted([ship.weapon], ship.weapons), -1))
    run.stock(city, goods, -1)
    run.set(ship, weapon=weapon, weapons=count)
    run.tell("R8.9", steps.Refitted(city.code, ship.code, ship.people, goods), order.by)


def repair(run: Run, order: Order, ship: Ship) -> None:
    yard = _yard_for(run, order, ship)[1]
    run.set(yard, repairs=tuple(dict.fromkeys((*yard.repairs, ship.code))))
    run.obeyed("R8.9", order)


def tactic(run: Run, order: Order, force: Force, tactic: Tactic) -> None:
    run.set(force, tactic=tactic)
    run.obeyed("R8.11", order)


def order(run: Run, given: Order, army: Force, order: ArmyOrder) -> None:
    run.set(army, order=order)
    run.obeyed("R8.11", given)


def spy(run: Run, order: Order, city: City, name: str = "") -> None:
    price, title = run.rules.spies.price, named(name)
    if price > order.state.treasury:
        raise FaultError(Cause.TREASURY_SHORT, order.state.treasury)
    run.set(order.state, treasury=order.state.treasury - price)
    hired = run.add(Spy(run.fresh("X", city.code), order.by, city.at, run.rules.forces.levels[_REGULAR], name=title))
    run.tell("R12.1", steps.Raised(city.code, hired.code, "", 0, {COINS: price}), order.by)
