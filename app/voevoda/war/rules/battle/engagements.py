"""Finds where a turn's battles happen, draws up their sides, and records them (B1, B2, H3)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from voevoda.base.codes import code_key, in_code_order
from voevoda.maps.model.board import Place, border
from voevoda.war.rules.battle.fight import battle_as_ruled, fight, form_line
from voevoda.war.rules.battle.pieces import fort_piece, piece_as_ruled, unit_piece
from voevoda.war.rules.battle.sides import Group, battles_among, default_sides
from voevoda.war.rules.model.position import factions_in_the_open
from voevoda.war.rules.model.rulings import SetOutcome, SetSides, WhichSides
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.model.steps import Battle, Side
from voevoda.war.rules.turn.resolution import Resolution


class _Battlefield(Struct):
    """A border or a sector where there may be a battle."""

    place: Place
    units: list[Unit]  # those that could fight there
    fort_faction: str | None = None  # None if there is no fort


def fight_on_borders(resolution: Resolution) -> None:
    """Fight a battle on each border where units are stopped (B1)."""
    for field in _borders(resolution):
        _fight_at(resolution, field)


def spring_ambushes(resolution: Resolution) -> None:
    """Reveal the hidden units that can ambush and have an enemy in their sector, if the house rules say so (H3)."""
    if not resolution.game.rules.settings.ambush:
        return
    factions_in = factions_in_the_open(resolution.units.values())
    ambushers = [
        unit.code
        for unit in resolution.units.values()
        if unit.hidden
        and resolution.game.kind_of(unit).ambushes
        and resolution.stances.at_war_with_any(unit.faction, factions_in[unit.at])
    ]
    for code in in_code_order(ambushers):
        resolution.reveal(code, "ambush")


def fight_in_sectors(resolution: Resolution) -> None:
    """Fight a battle in each sector where enemies are together (B1)."""
    for field in _sectors(resolution):
        _fight_at(resolution, field)


def fighters_on_borders(resolution: Resolution) -> set[str]:
    """Return the units that are about to fight on a border, with their passengers."""
    return _fighters(resolution, _borders(resolution))


def fighters_in_sectors(resolution: Resolution) -> set[str]:
    """Return the units that are about to fight in a sector, with their passengers."""
    return _fighters(resolution, _sectors(resolution))


def _borders(resolution: Resolution) -> Iterator[_Battlefield]:
    """Yield each border on which units are stopped, in code order."""
    units_by_border: dict[Place, list[Unit]] = defaultdict(list)
    for code, towards in resolution.position.on_border.items():
        unit = resolution.units[code]
        units_by_border[border(unit.at, towards)].append(unit)
    for place in sorted(units_by_border, key=lambda place: [code_key(sector) for sector in place]):
        yield _Battlefield(place, units_by_border[place])


def _sectors(resolution: Resolution) -> Iterator[_Battlefield]:
    """Yield each sector where more than one faction has a fort or a unit in the open, in code order."""
    position = resolution.position
    units_by_sector = position.shared_sectors()
    for sector in in_code_order(units_by_sector):
        yield _Battlefield((sector,), units_by_sector[sector], position.fort_faction(sector))


def _fighters(resolution: Resolution, fields: Iterable[_Battlefield]) -> set[str]:
    fighters = set()
    for field in fields:
        factions = {unit.faction for unit in field.units}
        if field.fort_faction is not None:
            factions.add(field.fort_faction)
        fighters |= {unit.code for unit in field.units if resolution.stances.at_war_with_any(unit.faction, factions)}
    passengers = {passenger for fleet, passenger in resolution.position.passengers.items() if fleet in fighters}
    return fighters | passengers


def _fight_at(resolution: Resolution, field: _Battlefield) -> None:
    """Fight the battles at one place. Groups of factions that no war connects fight separate battles (B2)."""
    units_by_faction: dict[str, list[Unit]] = {}
    if field.fort_faction is not None:
        units_by_faction[field.fort_faction] = []  # A fort fights even if it has no garrison.
    for unit in sorted(field.units, key=lambda unit: code_key(unit.code)):
        units_by_faction.setdefault(unit.faction, []).append(unit)
    if len(units_by_faction) < 2:
        return

    for factions in battles_among(units_by_faction, resolution.stances):
        units_by_side = {}
        for side in _divide_into_sides(resolution, field.place, factions):
            units_by_side[side] = [unit for faction in side for unit in units_by_faction[faction]]
        sides = [_draw_up(resolution, field, side, units_by_side) for side in units_by_side]
        resolution.record_deaths(_decide_battle(resolution, field.place, factions, sides))


def _divide_into_sides(resolution: Resolution, place: Place, factions: Group) -> tuple[Group, ...]:
    """Return the sides that the master has named, or else the default ones. Ask the master if those are in doubt."""
    ruling = resolution.rulings.find(SetSides, (place, factions))
    if ruling and len(ruling.sides) > 1 and all(ruling.sides):
        resolution.follow_ruling(ruling)
        return tuple(tuple(sorted(side)) for side in ruling.sides)
    default = default_sides(factions, resolution.stances)
    if default.in_doubt:
        resolution.questions.append(WhichSides(place, default.sides))
    return default.sides


def _draw_up(resolution: Resolution, field: _Battlefield, side: Group, units_by_side: dict[Group, list[Unit]]) -> Side:
    """Return one side's line: its units, and the fort if that fights for one of its factions."""
    pieces = [unit_piece(resolution, field.place, unit) for unit in units_by_side[side]]
    if field.fort_faction is not None and field.fort_faction in side:
        (county,) = field.place
        other_sides = [units for other, units in units_by_side.items() if other != side]
        pieces.append(fort_piece(resolution, county, field.fort_faction, other_sides))
    if resolution.has_rulings:
        pieces = [piece_as_ruled(resolution, field.place, piece) for piece in pieces]
    return form_line(side, pieces)


def _decide_battle(resolution: Resolution, place: Place, factions: Group, sides: list[Side]) -> Battle:
    """Return the battle with the outcome that the master has named, or else with the one that the rules give."""
    for faction in factions:
        ruling = resolution.rulings.find(SetOutcome, (place, faction))
        if ruling and _fits_battle(ruling, factions, sides):
            resolution.follow_ruling(ruling)
            return battle_as_ruled(place, sides, ruling.winner, ruling.dead)
    return fight(place, sides, resolution.game.rules.kinds)


def _fits_battle(ruling: SetOutcome, factions: Group, sides: list[Side]) -> bool:
    """Return whether a named outcome still makes sense. Cards may have been corrected since the master named it."""
    fighting = {piece.unit for side in sides for piece in side.line if piece.unit is not None}
    if ruling.units and set(ruling.units) != fighting:
        return False
    if ruling.winner is not None and ruling.winner not in factions:
        return False
    return fighting.issuperset(ruling.dead)
