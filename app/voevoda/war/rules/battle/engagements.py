"""Where battles happen, and what each side brings to them (B1, B3, B8, B10, H3)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from voevoda.base.codes import code_key, in_code_order
from voevoda.maps.model.board import Place, border
from voevoda.war.rules.abilities.spells import spells_in, spells_on
from voevoda.war.rules.battle.fight import as_ruled, fight, form_line
from voevoda.war.rules.battle.sides import Group, battles_among, default_sides
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.rulings import SetOutcome, SetSides, SetStrength, WhichSides
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.model.steps import Battle, Modifier, Piece, Side
from voevoda.war.rules.turn.resolution import Resolution


def _fields(resolution: Resolution, *, on_borders: bool) -> Iterator[tuple[Place, list[Unit], str | None]]:
    """Each place where there may be a battle, with its units, and for whom its fort fights."""
    position = resolution.position
    if on_borders:
        borders: dict[Place, list[Unit]] = defaultdict(list)
        for code, towards in position.on_border.items():
            borders[border(resolution.units[code].at, towards)].append(resolution.units[code])
        for place in sorted(borders, key=lambda place: tuple(map(code_key, place))):
            yield place, borders[place], None
        return
    by_sector = position.by_sector()
    for sector in in_code_order(by_sector):
        yield (sector,), [unit for unit in by_sector[sector] if unit.in_the_open], position.fort_faction(sector)


def fighters(resolution: Resolution, *, on_borders: bool) -> set[str]:
    """Those about to fight, with their passengers."""
    found = set()
    for _place, units, fort in _fields(resolution, on_borders=on_borders):
        present = {unit.faction for unit in units} | ({fort} if fort is not None else set())
        found |= {unit.code for unit in units if resolution.stances.any_enemy(unit.faction, present)}
    return found | {rider for fleet, rider in resolution.position.passengers.items() if fleet in found}


def fight_on_borders(resolution: Resolution) -> None:
    for field in _fields(resolution, on_borders=True):
        _fight_at(resolution, *field)


def spring_ambushes(resolution: Resolution) -> None:
    if not resolution.game.rules.settings.ambush:
        return
    present = resolution.position.factions_in_the_open()
    lurking = (unit for unit in resolution.units.values() if unit.hidden and unit.kind in ("army", "fleet"))
    for code in in_code_order(u.code for u in lurking if resolution.stances.any_enemy(u.faction, present[u.at])):
        resolution.reveal(code, "ambush")


def fight_in_sectors(resolution: Resolution) -> None:
    for field in _fields(resolution, on_borders=False):
        _fight_at(resolution, *field)


def _fight_at(resolution: Resolution, place: Place, units: list[Unit], fort: str | None) -> None:
    by_faction: dict[str, list[Unit]] = {} if fort is None else {fort: []}
    for unit in sorted(units, key=lambda unit: code_key(unit.code)):
        by_faction.setdefault(unit.faction, []).append(unit)
    if len(by_faction) < 2:
        return
    for factions in battles_among(by_faction, resolution.stances):
        hosts = {side: [u for f in side for u in by_faction[f]] for side in _sides(resolution, place, factions)}
        sides = []
        for side, host in hosts.items():
            pieces = [_unit_piece(resolution, place, unit) for unit in host]
            if fort is not None and fort in side:
                besiegers = [other for rivals, other in hosts.items() if rivals != side]
                pieces.append(_fort_piece(resolution, place[0], fort, besiegers))
            sides.append(form_line(side, (_as_ruled(resolution, place, piece) for piece in pieces)))
        resolution.record_deaths(_outcome(resolution, place, factions, sides))


def _sides(resolution: Resolution, place: Place, factions: Group) -> tuple[Group, ...]:
    ruling = resolution.docket.find(SetSides, (place, factions))
    if ruling and len(ruling.sides) > 1 and all(ruling.sides):
        resolution.follow(ruling)
        return tuple(tuple(sorted(side)) for side in ruling.sides)
    sides, in_doubt = default_sides(factions, resolution.stances)
    if in_doubt:
        resolution.questions.append(WhichSides(place, sides))
    return sides


def _unit_piece(resolution: Resolution, place: Place, unit: Unit) -> Piece:
    position = resolution.position
    passenger = position.passengers.get(unit.code)
    stance = "attack" if len(place) == 2 or unit.code in position.entered else "defence"
    modifiers = [Modifier("passenger", resolution.units[passenger].strength)] if passenger else []
    for code in filter(None, (unit.code, passenger)):
        one = resolution.units[code]
        if one.kind in ("engine", "bluff") and resolution.game.rules.settings.abilities:
            continue  # X5
        boosts = [Modifier(b.effect, b.amount) for b in position.boosts.get(code, ()) if b.effect == stance]
        modifiers += boosts
        if position.state.spells:
            spells = (spell for spell in spells_on(resolution, one) if spell.effect.kind in ("strength", stance))
            modifiers += _under(spells, one.strength + sum(boost.amount for boost in boosts))
    return Piece(unit.code, unit.faction, unit.kind, unit.strength, tuple(modifiers), passenger)


def _under(spells: Iterable[Spell], strength: int) -> tuple[Modifier, ...]:
    """No strength goes below 0."""
    amount = max(sum(spell.effect.amount for spell in spells), -strength)
    return (Modifier("ability", amount),) if amount else ()


def _fort_piece(resolution: Resolution, county: str, faction: str, besiegers: list[list[Unit]]) -> Piece:
    spells = list(spells_in(resolution, county, faction))
    strength = resolution.position.state.counties[county].fort
    fort = Piece(
        None, faction, "fort", strength, _under((one for one in spells if one.effect.kind == "fort"), strength)
    )
    if county in resolution.position.breached or any(spell.effect.kind == "breach" for spell in spells):
        return replace(fort, modifiers=(*fort.modifiers, Modifier("breach", -fort.strength)))
    if any({"army", "engine"} <= {unit.kind for unit in host} for host in besiegers):
        return replace(fort, modifiers=(*fort.modifiers, Modifier("engines", -fort.strength)))
    return fort


def _as_ruled(resolution: Resolution, place: Place, piece: Piece) -> Piece:
    ruling = resolution.docket.find(SetStrength, (place, piece.unit))
    if ruling is None or ruling.strength < 0:
        return piece
    resolution.follow(ruling)
    return replace(piece, modifiers=(*piece.modifiers, Modifier("ruling", ruling.strength - piece.strength)))


def _outcome(resolution: Resolution, place: Place, factions: Group, sides: list[Side]) -> Battle:
    for faction in factions:
        ruling = resolution.docket.find(SetOutcome, (place, faction))
        if ruling is None:
            continue
        fighting = {piece.unit for side in sides for piece in side.line}
        unchanged = not ruling.units or fighting - {None} == set(ruling.units)
        if unchanged and ruling.winner in (None, *factions) and fighting.issuperset(ruling.dead):
            resolution.follow(ruling)
            return as_ruled(place, sides, ruling.winner, ruling.dead)
    return fight(place, sides)
