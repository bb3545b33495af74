"""What can be seen of another state's forces, where they stand and where they have passed (R10.2)."""

from collections.abc import Iterator
from itertools import groupby

from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.model.world import Passing, Ship, Unit
from voevoda.realm.rules.turn.in_progress import Footprint, TurnInProgress


def _apparent_xp(rules: Rules, xp: int) -> int:
    """Return the least experience of the same level. A level can be seen, but not the exact experience."""
    return rules.forces.levels[rules.level(xp) - 1]


def unit_as_seen(rules: Rules, unit: Unit) -> Unit:
    """Return a unit with only what another state can see of it."""
    return Unit(
        unit.code,
        unit.owner,
        unit.force,
        home="",
        people=unit.people,
        weapon=unit.weapon,
        armour=unit.armour,
        gear=unit.gear,
        xp=_apparent_xp(rules, unit.xp),
    )


def ship_as_seen(rules: Rules, ship: Ship) -> Ship:
    """Return a ship with only what another state can see of it."""
    return Ship(
        ship.code,
        ship.owner,
        ship.force,
        home="",
        people=ship.people,
        hull=ship.hull,
        hits=ship.hits,
        weapon=ship.weapon,
        weapons=ship.weapons,
        xp=_apparent_xp(rules, ship.xp),
    )


def passings(turn: TurnInProgress, reader: str, sight: int) -> Iterator[Passing]:
    """Yield the other states' forces that were in a state's sight during the turn, unless they only stood there."""
    cells_in_sight = set(turn.planet.cells_of(sight)) if turn.footprints else set()
    # The order of codes is by lot, whereas the world's own order would tell which is the oldest.
    for code in sorted(turn.footprints):
        seen = [footprint for footprint in turn.footprints[code] if footprint.force.at in cells_in_sight]
        if not seen or seen[0].force.owner == reader:
            continue
        passing = _passing_of(turn.rules, seen)
        force = turn.world.forces.get(code)
        if force is None or passing.cells != (force.at,):
            yield passing


def _passing_of(rules: Rules, seen: list[Footprint]) -> Passing:
    force, members = seen[-1]
    members = sorted(members, key=lambda member: member.code)
    cells = tuple(cell for cell, _repeats in groupby(footprint.force.at for footprint in seen))
    units = tuple(unit_as_seen(rules, member) for member in members if isinstance(member, Unit))
    ships = tuple(ship_as_seen(rules, member) for member in members if isinstance(member, Ship))
    return Passing(force.code, force.owner, cells, units, ships, caravans=len(members) - len(units) - len(ships))
