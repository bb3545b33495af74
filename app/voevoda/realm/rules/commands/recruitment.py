"""Raising, refitting and disbanding units, and the rules for taking people into service that ships share (R8)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from voevoda.realm.rules.combat.losses import lose, remove
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.formulas import LEAST_UNIT, PROVISIONS, diluted, in_points
from voevoda.realm.rules.model.goods import added, counted, multiplied, subtracted
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.world import City, Force, Member, Ship, Spy, Unit
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress, checked_name


class _Equipment(NamedTuple):
    """What each person of a unit carries. The fields are named after the kinds of item."""

    weapon: str = ""
    armour: str = ""
    gear: str = ""


def require_recruits(turn: TurnInProgress, city: City, people: int) -> None:
    """Raise a fault unless a city, and its state, can give so many more people (R8.2)."""
    turn.require_free_residents(city, people)
    if people <= 0:
        return
    # The quarter is of the residents before this turn's recruiting.
    recruited = turn.people_recruited[city.code]
    left_in_city = (city.people + recruited) // 4 - recruited
    if people > left_in_city:
        raise FaultError(Cause.CITY_RECRUIT_LIMIT, city.code, max(left_in_city, 0))
    serving = sum(member.people for member in turn.units_and_ships_of(city.owner))
    left_in_state = turn.people_of(city.owner) // 2 - serving
    if people > left_in_state:
        raise FaultError(Cause.STATE_SERVICE_LIMIT, max(left_in_state, 0))


def enlist(turn: TurnInProgress, city: City, people: int, goods: Goods) -> None:
    """Take people and goods from a city, at a cost in morale (R4.3). Amounts below 0 come home."""
    if people > 0:
        percent_taken = Fraction(100 * people, city.people)
        morale = city.morale - turn.rules.cities.recruit_morale * percent_taken
        turn.update(city, morale=in_points(turn.rules, morale))
        turn.people_recruited[city.code] += people
    turn.change_residents(city, -people)
    turn.take_goods(city, goods)


def force_to_join(turn: TurnInProgress, city: City, force: Force | None, name: str, *, is_fleet: bool) -> Force:
    """Return the force that was named for a new member, or else a new one.

    It may both raise a fault and change the world, so call it after every other check and before any other change.
    """
    if force and force.at != city.at:
        raise FaultError(Cause.NOT_TOGETHER, force.code, city.code)
    given_name = checked_name(name)
    if force is None:
        return turn.new_force(city.owner, city.at, city.code, is_fleet=is_fleet, name=given_name)
    turn.update(force, name=given_name or force.name)
    return force


def host_city(turn: TurnInProgress, member: Unit | Ship) -> City:
    """Return its own state's city that a ship, or a unit that is ashore, stands in. Raise a fault if there is none."""
    city = turn.city_at(turn.place_of(member))
    if city is None or city.owner != member.owner or (isinstance(member, Unit) and member.aboard):
        raise FaultError(Cause.NOT_IN_CITY, member.code)
    return city


def _sort_equipment(turn: TurnInProgress, items: tuple[str, ...]) -> _Equipment:
    """Return the items by their kinds, or raise a fault if one is of another kind or a kind comes twice."""
    by_kind: dict[str, str] = {}
    for item in items:
        kind = turn.rules.items[item].kind
        if kind not in _Equipment._fields or kind in by_kind:
            raise FaultError(Cause.WRONG_EQUIPMENT, item)
        by_kind[kind] = item
    return _Equipment(**by_kind)


def raise_unit(
    turn: TurnInProgress,
    _order: Order,
    city: City,
    people: int,
    equipment: tuple[str, ...] = (),
    army: Force | None = None,
    name: str = "",
) -> None:
    """Raise a unit from a city's free residents and stores (RECRUIT)."""
    _add_unit(turn, city, people, _sort_equipment(turn, equipment), army, name, provisions={})


def raise_colonists(
    turn: TurnInProgress,
    _order: Order,
    city: City,
    people: int,
    equipment: tuple[str, ...] = (),
    army: Force | None = None,
    name: str = "",
) -> None:
    """Raise an unarmed unit that carries provisions for a new city (COLONISTS)."""
    sorted_equipment = _sort_equipment(turn, equipment)
    if sorted_equipment.weapon:
        raise FaultError(Cause.ARMED_COLONISTS)
    _add_unit(turn, city, people, sorted_equipment, army, name, provisions=multiplied(PROVISIONS, people))


def _add_unit(
    turn: TurnInProgress,
    city: City,
    people: int,
    equipment: _Equipment,
    army: Force | None,
    name: str,
    provisions: Goods,
) -> None:
    if people < LEAST_UNIT:
        raise FaultError(Cause.BELOW_LIMIT, LEAST_UNIT)
    require_recruits(turn, city, people)
    goods = added(counted(filter(None, equipment), people), provisions)
    turn.require_goods(city, goods)
    army = force_to_join(turn, city, army, name, is_fleet=False)
    unit = Unit(
        turn.new_code("U", city.code),
        owner=city.owner,
        force=army.code,
        home=city.code,
        people=people,
        weapon=equipment.weapon,
        armour=equipment.armour,
        gear=equipment.gear,
        goods=provisions,
        since=turn.world.turn,
        rank=turn.next_rank_in(city),
    )
    turn.add(unit)
    enlist(turn, city, people, goods)
    rule = "R8.3" if provisions else "R8.1"
    turn.record_step(rule, steps.Raised(city.code, unit.code, army.code, people, goods), city.owner)


def refit_unit(turn: TurnInProgress, order: Order, unit: Unit, people: int, equipment: tuple[str, ...] = ()) -> None:
    """Give a unit a new size and just the equipment named. With no people, it is dissolved (REFIT).

    Colonists who are given a weapon leave their provisions in the city.
    """
    city = host_city(turn, unit)
    sorted_equipment = _sort_equipment(turn, equipment)
    if 0 < people < LEAST_UNIT:
        raise FaultError(Cause.BELOW_LIMIT, LEAST_UNIT)
    recruits = people - unit.people
    require_recruits(turn, city, recruits)
    provisions = multiplied(PROVISIONS, people) if unit.goods and not sorted_equipment.weapon else {}
    wanted = added(counted(equipment, people), provisions)
    held = added(counted(unit.equipment, unit.people), unit.goods)
    goods = subtracted(wanted, held)
    turn.require_goods(city, goods)

    enlist(turn, city, recruits, goods)
    if people:
        xp = diluted(unit.xp, unit.people, people)
        turn.update(unit, people=people, goods=provisions, xp=xp, **sorted_equipment._asdict())
    else:
        remove(turn, unit)
    turn.record_step("R8.4", steps.Refitted(city.code, unit.code, people, goods, taken=recruits), order.owner)


def disband(turn: TurnInProgress, _order: Order, thing: Member | Force | Spy) -> None:
    """Give up a member, a spy or a whole force, with all that it holds (DISBAND)."""
    disbanded: Sequence[Member | Spy] = turn.members_of(thing) if isinstance(thing, Force) else [thing]
    for member in disbanded:
        lose(turn, member, "R8.4", "disbanded")
