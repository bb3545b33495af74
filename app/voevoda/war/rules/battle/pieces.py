"""Works out the strength with which each unit and fort stands in a battle (B3, B8, B10)."""

from collections.abc import Iterable

from msgspec.structs import replace

from voevoda.maps.model.board import Place
from voevoda.war.rules.abilities.spells import spells_in_sector, spells_on_unit
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.rulings import SetStrength
from voevoda.war.rules.model.state import Game, Unit
from voevoda.war.rules.model.steps import Modifier, Piece
from voevoda.war.rules.turn.resolution import Resolution


def unit_piece(resolution: Resolution, place: Place, unit: Unit) -> Piece:
    """Return a unit's piece. A fleet and its passenger are one piece, with their strengths and cards added (B3)."""
    position = resolution.position
    # A unit attacks on a border, and in a sector if it has entered any sector in this turn (B10).
    is_on_border = len(place) == 2
    role = "attack" if is_on_border or unit.code in position.entered else "defence"

    modifiers = _modifiers_from_cards(resolution, unit, role)
    passenger_code = position.passengers.get(unit.code)
    if passenger_code:
        passenger = resolution.units[passenger_code]
        modifiers.insert(0, Modifier("passenger", passenger.strength))
        modifiers += _modifiers_from_cards(resolution, passenger, role)
    return Piece(unit.code, unit.faction, unit.kind, unit.strength, tuple(modifiers), passenger_code)


def fort_piece(resolution: Resolution, county: str, faction: str, other_sides: Iterable[list[Unit]]) -> Piece:
    """Return a fort's piece. It counts as 0 if it is breached, or if another side can storm it (B8)."""
    spells = list(spells_in_sector(resolution, county, faction))
    strength = resolution.position.state.counties[county].fort
    modifiers = _modifiers_from_spells([spell for spell in spells if spell.effect.kind == "fort"], strength)
    fort = Piece(unit=None, faction=faction, kind="fort", printed=strength, modifiers=tuple(modifiers))

    if county in resolution.position.breached or any(spell.effect.kind == "breach" for spell in spells):
        return _with_modifier(fort, Modifier("breach", -fort.strength))
    if any(_can_storm(resolution.game, units) for units in other_sides):
        return _with_modifier(fort, Modifier("engines", -fort.strength))
    return fort


def piece_as_ruled(resolution: Resolution, place: Place, piece: Piece) -> Piece:
    """Return a piece with the strength that the master has given it for this battle, if any (T5)."""
    ruling = resolution.rulings.find(SetStrength, (place, piece.unit))
    if ruling is None or ruling.strength < 0:
        return piece
    resolution.follow_ruling(ruling)
    return _with_modifier(piece, Modifier("ruling", ruling.strength - piece.strength))


def _modifiers_from_cards(resolution: Resolution, unit: Unit, role: str) -> list[Modifier]:
    """Return what cards add to one unit's strength in its role, which is "attack" or "defence"."""
    position = resolution.position
    kind = resolution.game.kind_of(unit)
    if (kind.machine or kind.decoy) and resolution.game.rules.settings.abilities:
        return []  # With ability cards on, nothing changes the strength of an engine or a bluff (X5).
    modifiers = []
    strength = unit.strength
    for boost in position.boosts.get(unit.code, ()):
        if boost.effect == role:
            modifiers.append(Modifier(boost.effect, boost.amount))
            strength += boost.amount
    if position.state.spells:
        spells = [spell for spell in spells_on_unit(resolution, unit) if spell.effect.kind in ("strength", role)]
        modifiers += _modifiers_from_spells(spells, strength)
    return modifiers


def _modifiers_from_spells(spells: Iterable[Spell], strength: int) -> list[Modifier]:
    """Return one modifier for all these spells, or none if they cancel out. They cannot take a strength below 0."""
    total = sum(spell.effect.amount for spell in spells)
    amount = max(total, -strength)
    return [Modifier("ability", amount)] if amount else []


def _can_storm(game: Game, units: Iterable[Unit]) -> bool:
    """Return whether a side has a unit that storms and one that escorts, which may be the same (B8, K1)."""
    kinds = [game.kind_of(unit) for unit in units]
    return any(kind.storms for kind in kinds) and any(kind.escorts for kind in kinds)


def _with_modifier(piece: Piece, modifier: Modifier) -> Piece:
    return replace(piece, modifiers=(*piece.modifiers, modifier))
