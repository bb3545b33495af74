"""Where battles happen, and what each side brings to them (B1, B3, B8, B10, H3)."""

from collections import defaultdict

from msgspec.structs import replace

from voevoda.game.board import Place, border
from voevoda.game.codes import code_key, in_code_order
from voevoda.war.battle import as_ruled, fight, form_line
from voevoda.war.referee import Referee
from voevoda.war.rulings import SetOutcome, SetSides, SetStrength, WhichSides
from voevoda.war.sides import Group, battles_among, default_sides
from voevoda.war.state import Unit
from voevoda.war.steps import Battle, Modifier, Piece, Side


def fight_on_borders(referee: Referee) -> None:
    borders: dict[Place, list[Unit]] = defaultdict(list)
    for code, towards in referee.position.on_border.items():
        borders[border(referee.units[code].at, towards)].append(referee.units[code])
    for place in sorted(borders, key=lambda place: tuple(map(code_key, place))):
        _fight_at(referee, place, borders[place], fort=None)


def spring_ambushes(referee: Referee) -> None:
    if not referee.game.rules.settings.ambush:
        return
    present = referee.position.factions_in_the_open()
    lurking = (unit for unit in referee.units.values() if unit.hidden and unit.kind in ("army", "fleet"))
    for code in in_code_order(u.code for u in lurking if referee.stances.any_enemy(u.faction, present[u.at])):
        referee.reveal(code, "ambush")


def fight_in_sectors(referee: Referee) -> None:
    by_sector = referee.position.by_sector()
    for sector in in_code_order(by_sector):
        units = [unit for unit in by_sector[sector] if unit.in_the_open]
        _fight_at(referee, (sector,), units, referee.position.fort_faction(sector))


def _fight_at(referee: Referee, place: Place, units: list[Unit], fort: str | None) -> None:
    by_faction: dict[str, list[Unit]] = {} if fort is None else {fort: []}
    for unit in sorted(units, key=lambda unit: code_key(unit.code)):
        by_faction.setdefault(unit.faction, []).append(unit)
    if len(by_faction) < 2:
        return
    for factions in battles_among(by_faction, referee.stances):
        hosts = {side: [u for f in side for u in by_faction[f]] for side in _sides(referee, place, factions)}
        sides = []
        for side, host in hosts.items():
            pieces = [_unit_piece(referee, place, unit) for unit in host]
            if fort is not None and fort in side:
                besiegers = [other for rivals, other in hosts.items() if rivals != side]
                pieces.append(_fort_piece(referee, place[0], fort, besiegers))
            sides.append(form_line(side, (_as_ruled(referee, place, piece) for piece in pieces)))
        referee.record(_outcome(referee, place, factions, sides))


def _sides(referee: Referee, place: Place, factions: Group) -> tuple[Group, ...]:
    ruling = referee.docket.find(SetSides, (place, factions))
    if ruling and len(ruling.sides) > 1 and all(ruling.sides):
        referee.follow(ruling)
        return tuple(tuple(sorted(side)) for side in ruling.sides)
    sides, in_doubt = default_sides(factions, referee.stances)
    if in_doubt:
        referee.questions.append(WhichSides(place, sides))
    return sides


def _unit_piece(referee: Referee, place: Place, unit: Unit) -> Piece:
    position = referee.position
    passenger = position.passengers.get(unit.code)
    stance = "attack" if len(place) == 2 or unit.code in position.entered else "defence"
    modifiers = [Modifier("passenger", referee.units[passenger].strength)] if passenger else []
    for code in filter(None, (unit.code, passenger)):
        modifiers += [Modifier(b.effect, b.amount) for b in position.boosts.get(code, ()) if b.effect == stance]
    return Piece(unit.code, unit.faction, unit.kind, unit.strength, tuple(modifiers), passenger)


def _fort_piece(referee: Referee, county: str, faction: str, besiegers: list[list[Unit]]) -> Piece:
    strength = referee.position.state.counties[county].fort
    modifiers: tuple[Modifier, ...] = ()
    if county in referee.position.breached:
        modifiers = (Modifier("breach", -strength),)
    elif any({"army", "engine"} <= {unit.kind for unit in host} for host in besiegers):
        modifiers = (Modifier("engines", -strength),)
    return Piece(None, faction, "fort", strength, modifiers)


def _as_ruled(referee: Referee, place: Place, piece: Piece) -> Piece:
    ruling = referee.docket.find(SetStrength, (place, piece.unit))
    if ruling is None or ruling.strength < 0:
        return piece
    referee.follow(ruling)
    return replace(piece, modifiers=(*piece.modifiers, Modifier("ruling", ruling.strength - piece.strength)))


def _outcome(referee: Referee, place: Place, factions: Group, sides: list[Side]) -> Battle:
    for faction in factions:
        ruling = referee.docket.find(SetOutcome, (place, faction))
        if ruling is None:
            continue
        fighting = {piece.unit for side in sides for piece in side.line}
        unchanged = not ruling.units or fighting - {None} == set(ruling.units)
        if unchanged and ruling.winner in (None, *factions) and fighting.issuperset(ruling.dead):
            referee.follow(ruling)
            return as_ruled(place, sides, ruling.winner, ruling.dead)
    return fight(place, sides)
