"""Founding cities, and setting units to improve the land (R6.1, R8.3)."""

from collections.abc import Iterable
from fractions import Fraction

from voevoda.base.language import Name
from voevoda.realm.rules.combat.losses import rehome, remove
from voevoda.realm.rules.commands.guided_moves import route_to, way_finder_of
from voevoda.realm.rules.commands.regroup import require_ashore
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.goods import added, counted
from voevoda.realm.rules.model.names import city_name
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import City, Force, Unit, plot_code
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress, checked_name


def may_hold_a_city(survey: Survey, cell: Cell) -> bool:
    """Return whether a cell is land that is far enough from every city (R4.1)."""
    too_near = survey.planet.around(cell, survey.rules.cities.apart - 1)
    return survey.is_land(cell) and not any(map(survey.city_at, too_near))


def new_city(editor: WorldEditor, owner: str, at: Cell, name: Name, people: int, goods: Goods) -> City:
    """Add a city with the usual settings. One that is given no name gets one by lot."""
    usual = editor.rules.new_city
    code = editor.new_code("C", f"{owner} {at}")
    if not name:
        taken = [city.name for city in editor.cities_of(owner)]
        name = city_name(editor.lot("name", at), int(owner), taken)
    city = City(
        code,
        owner,
        at,
        name,
        people,
        goods,
        morale=Fraction(usual.morale),
        health=Fraction(usual.health),
        tax=usual.tax,
        last_tax=usual.tax,
        share=usual.share,
        ration=usual.ration,
    )
    return editor.add(city)


def found_city(turn: TurnInProgress, order: Order, unit: Unit, site: Cell | None = None, name: str = "") -> None:
    """Found a city where a unit stands, or send its army to a site to found one on arrival (FOUND)."""
    require_ashore([unit])
    given_name = checked_name(name)
    if site is None or site == turn.place_of(unit):
        _found(turn, unit, given_name)
        return
    army = turn.world.forces[unit.force]
    route = route_to(turn, army, site)
    _require_founders(turn, unit)
    if not may_hold_a_city(way_finder_of(turn, order.owner).survey, site):
        raise FaultError(Cause.SITE_TOO_CLOSE, turn.rules.cities.apart, plot_code(site))
    turn.update(army, route=route, finds_way=True)
    turn.update(unit, site=site, site_name=given_name)
    turn.record_obeyed("R8.3", order)


def found_on_arrival(turn: TurnInProgress, units: Iterable[Unit]) -> None:
    """Let those of the units that have stopped at their sites found their cities. Each has one try."""
    for unit in units:
        if unit.site is None or unit.aboard:
            continue
        army = turn.world.forces[unit.force]
        if army.at != unit.site or army.route:
            continue
        try:
            _found(turn, unit, unit.site_name)
        except FaultError as error:
            turn.update(unit, site=None, site_name=Name())
            turn.record_step("R8.3", steps.FoundingFailed(unit.code, army.at, error.fault), unit.owner)


def _require_founders(turn: TurnInProgress, unit: Unit) -> None:
    if unit.people < turn.rules.least_founders:
        raise FaultError(Cause.TOO_FEW_FOUNDERS, turn.rules.least_founders)


def _found(turn: TurnInProgress, unit: Unit, name: Name) -> None:
    """Turn a unit into the residents of a new city, and all that it carries into its stores."""
    at = turn.place_of(unit)
    if not may_hold_a_city(turn, at):
        raise FaultError(Cause.CITY_TOO_CLOSE, turn.rules.cities.apart, plot_code(at))
    _require_founders(turn, unit)
    goods = added(unit.goods, counted(unit.equipment, unit.people))
    remove(turn, unit)
    city = new_city(turn, unit.owner, at, name, unit.people, goods)
    turn.record_step("R8.3", steps.Founded(city.code, city.name, at, city.people, goods), unit.owner)
    rehome(turn, unit.owner)


def set_task(turn: TurnInProgress, order: Order, thing: Unit | Force, kind: str = "") -> None:
    """Set a unit, or all of an army's, to build an improvement where it stands. With no kind, it stops (IMPROVE)."""
    units = turn.units_in(thing) if isinstance(thing, Force) else [thing]
    at = turn.place_of(thing)
    require_ashore(units)
    if kind:
        improvement = turn.rules.improvements[kind]
        turn.require_technology(order, improvement.technology)
        if not units or turn.city_at(at) or turn.terrain_key(at) not in improvement.terrains:
            raise FaultError(Cause.UNFIT_GROUND, kind)
        if turn.improvements_at(at).count(kind) >= turn.rules.forces.improvements_a_type:
            raise FaultError(Cause.ALREADY_IMPROVED, kind)
    for unit in units:
        if unit.task != kind:
            turn.update(unit, task=kind)
            turn.work_start_ticks[unit.code] = turn.tick
    turn.record_obeyed("R6.1", order)
