"""What comes of it when enemies meet during a phase, on a border or in a sector (P2, P4, P5)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from voevoda.base.codes import in_code_order
from voevoda.base.factions import Stances
from voevoda.maps.model.board import Place, border
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box
from voevoda.war.rules.turn.judging import Journey
from voevoda.war.rules.turn.resolution import Resolution

# A faction, the sector that its units leave, and the sector that they make for. All such units share one fate.
Crossing = tuple[str, str, str]


def crossings_halted_on_borders(resolution: Resolution, moves: Iterable[Journey]) -> set[Crossing]:
    """Return the crossings that end on the border, because an enemy comes the other way or stands there (P2)."""
    moving: dict[tuple[str, str], set[str]] = defaultdict(set)  # the factions, by origin and destination
    for _order, unit, to in moves:
        moving[unit.at, to].add(unit.faction)

    standing: dict[Place, set[str]] = defaultdict(set)  # the factions that stopped in earlier phases, by border
    for code, towards in resolution.position.on_border.items():
        unit = resolution.units[code]
        standing[border(unit.at, towards)].add(unit.faction)

    contested_borders = set()
    for origin, to in moving:
        if (to, origin) in moving or (standing and border(origin, to) in standing):
            contested_borders.add(border(origin, to))

    halted = set()
    for place in contested_borders:
        halted |= _halted_on_border(place, moving, standing[place], resolution.stances)
    return halted


def _halted_on_border(
    place: Place, moving: Mapping[tuple[str, str], set[str]], standing: set[str], stances: Stances
) -> set[Crossing]:
    """Return the crossings that end on one border. Each unit that stops there may stop its own enemies in turn."""
    first, second = place
    going = {(faction, first, second) for faction in moving.get((first, second), ())}
    going |= {(faction, second, first) for faction in moving.get((second, first), ())}
    halted: set[Crossing] = set()
    while True:
        newly_halted = set()
        for faction, origin, to in going:
            oncoming = moving.get((to, origin), ())
            if stances.at_war_with_any(faction, oncoming) or stances.at_war_with_any(faction, standing):
                newly_halted.add((faction, origin, to))
        if not newly_halted:
            return halted
        going -= newly_halted
        halted |= newly_halted
        standing = standing | {faction for faction, _origin, _to in newly_halted}


def let_scouts_look(resolution: Resolution, entered: Iterable[str]) -> None:
    """Reveal the enemies that are hidden where a unit that reveals them, such as scouts, has just entered (P4)."""
    units = resolution.units
    kinds = resolution.game.rules.kinds
    looking = [code for code in entered if kinds[units[code].kind].reveals]
    if not looking:
        return
    scouts: dict[str, list[steps.Finder]] = defaultdict(list)  # by sector
    for code in in_code_order(looking):
        scouts[units[code].at].append(steps.Finder(units[code].faction, Box(code, 0)))
    for code in in_code_order(code for code, unit in units.items() if unit.hidden and unit.at in scouts):
        hidden = units[code]
        finders = tuple(
            scout for scout in scouts[hidden.at] if resolution.stances.at_war(hidden.faction, scout.faction)
        )
        if finders:
            resolution.reveal(code, "found", finders)


def stop_units_that_meet(resolution: Resolution) -> None:
    """Stop each unit in the open that shares a sector with an enemy fort, or with an enemy unit in the open (P5)."""
    position = resolution.position
    stances = resolution.stances
    stops = {}
    for sector, units in position.shared_sectors().items():
        free_units = [unit for unit in units if unit.code not in position.stopped]
        if not free_units:
            continue
        fort_faction = position.fort_faction(sector)
        factions_here = {unit.faction for unit in units}
        for unit in free_units:
            if fort_faction is not None and stances.at_war(unit.faction, fort_faction):
                stops[unit.code] = steps.Stopped("war.P5", unit.code, sector, "fort")
            elif stances.at_war_with_any(unit.faction, factions_here):
                stops[unit.code] = steps.Stopped("war.P5", unit.code, sector, "enemy")
    for code in in_code_order(stops):
        resolution.record(stops[code])
