"""The steward's ships: they explore, ferry colonists, and hunt the enemy's."""

from itertools import groupby

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Force
from voevoda.realm.rules.steward.armies import explore
from voevoda.realm.rules.steward.desk import Desk


def sail(desk: Desk) -> None:
    fleets = sorted((one for one in desk.forces_of(desk.code) if one.is_fleet), key=lambda one: (one.at, one.code))
    for ferry in (one for one in fleets if not desk.fighters_of(one)):
        _ferry(desk, ferry)
    for _at, (fleet, *others) in groupby(filter(desk.fighters_of, fleets), key=lambda one: one.at):
        if others:
            desk.say("JOIN", *(one.code for one in others), "INTO", fleet.code)
        is_hurt = any(2 * one.hits < desk.rules.items[one.hull].hits for one in desk.ships_in(fleet))
        if is_hurt or not (_hunt(desk, fleet) if desk.enemies else explore(desk, fleet)):
            _put_in(desk, fleet)


def _put_in(desk: Desk, fleet: Force) -> None:
    yards = {
        c.at
        for c in desk.cities
        for one in desk.standing_in(c)
        if desk.type_of(one).by_water and desk.type_of(one).trades
    }
    if fleet.at not in yards:
        desk.send(fleet.code, desk.way(fleet.at, yards.__contains__, sails=True))
    for ship in desk.ships_in(fleet) if fleet.at in yards else ():
        if ship.hits < (hull := desk.rules.items[ship.hull]).hits and desk.knows(desk.code, hull.technology):
            desk.say("REPAIR", ship.code)


def _hunt(desk: Desk, fleet: Force) -> bool:
    """With no enemy in reach, it lies off his nearest port."""
    foes = [one for key in desk.enemies for one in desk.forces_of(key) if one.is_fleet and not desk.city_at(one.at)]
    prey = {one.at for one in foes if desk.might(one) <= 2 * desk.might(fleet)}
    ports = {cell for key in desk.enemies for city in desk.cities_of(key) for cell in desk.planet.neighbours(city.at)}
    way = prey and desk.way(fleet.at, prey.__contains__, sails=True, most=10)
    way = way or desk.way(fleet.at, lambda cell: cell in ports and not desk.is_land(cell), sails=True)
    desk.send(fleet.code, way)
    return bool(way)


def _ferry(desk: Desk, fleet: Force) -> None:
    if cargo := desk.units_in(fleet):
        way = desk.way(fleet.at, desk.worth, sails=True)
        way = way or desk.way(fleet.at, {city.at for city in desk.cities}.__contains__, sails=True)
        if way and len(way) <= 2:
            desk.say("HALT", fleet.code)
            desk.say("UNLOAD", cargo[0].code, desk.spelt(way))
        elif way:
            desk.send(fleet.code, way[:-1])
        return
    room = max(map(desk.room_in, desk.ships_in(fleet)))
    for army in (one for one in desk.forces_at(fleet.at) if one.owner == desk.code and not one.is_fleet):
        unit = next(iter(desk.units_in(army)), None)
        if unit and unit.goods and desk.weight_of(unit) <= room and _is_cut_off(desk, fleet.at):
            desk.busy.add(army.code)
            desk.say("LOAD", unit.code, "INTO", fleet.code)
            return
    _put_in(desk, fleet)


def _is_cut_off(desk: Desk, at: Cell) -> bool:
    return not desk.way(at, desk.worth, most=10) and bool(desk.way(at, desk.worth, sails=True))
