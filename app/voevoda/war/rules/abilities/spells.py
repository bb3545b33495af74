"""Finds the spells that bear on a unit or a sector. A spell is a card's effect that is still under way."""

from collections.abc import Iterator

from voevoda.base.factions import Stances
from voevoda.war.rules.model.ability import Touch, Verb
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.resolution import Resolution


def touches_faction(stances: Stances, touch: Touch, player: str, other: str) -> bool:
    """Return whether an effect that the faction `player` aims at `touch` touches the faction `other`."""
    is_friend = other == player or stances.allied(player, other)
    match touch:
        case "own":
            return other == player
        case "allied":
            return is_friend
        case "enemy":
            return stances.at_war(player, other)
        case "others":
            return not is_friend
        case "all":
            return True


def spells_in_sector(resolution: Resolution, sector: str, faction: str) -> Iterator[Spell]:
    """Yield the spells that lie on this sector and touch this faction."""
    for spell in resolution.position.spells_by_sector.get(sector, ()):
        if touches_faction(resolution.stances, spell.effect.touches, spell.faction, faction):
            yield spell


def spells_on_unit(resolution: Resolution, unit: Unit) -> list[Spell]:
    """Return the spells on the unit itself, then those on its sector, which pass over a passenger."""
    position = resolution.position
    if not position.state.spells:
        return []
    on_sector = () if unit.aboard else spells_in_sector(resolution, unit.at, unit.faction)
    return [*position.spells_by_unit.get(unit.code, ()), *on_sector]


def is_able_to(resolution: Resolution, unit: Unit, verb: Verb) -> bool:
    """Return whether the unit's kind can do this, or a spell allows it to. Bans are not looked at."""
    if verb in resolution.game.kind_of(unit).may:
        return True
    if verb == "pillage" and resolution.board.is_sea(unit.at):
        return False
    return any(spell.effect.kind == "allow" and spell.effect.verb == verb for spell in spells_on_unit(resolution, unit))


def is_banned_from(resolution: Resolution, unit: Unit, verb: Verb) -> bool:
    """Return whether a spell bans the unit from doing this."""
    return any(spell.effect.kind == "ban" and spell.effect.verb == verb for spell in spells_on_unit(resolution, unit))
