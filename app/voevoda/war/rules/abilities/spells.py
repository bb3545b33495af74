"""Which effects under way bear on a unit or a fort."""

from collections.abc import Iterator

from voevoda.base.factions import Stances
from voevoda.war.rules.model.ability import Touch, Verb
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.resolution import Resolution


def touches(stances: Stances, touch: Touch, player: str, other: str) -> bool:
    friend = other == player or stances.allied(player, other)
    match touch:
        case "own":
            return other == player
        case "allied":
            return friend
        case "enemy":
            return stances.at_war(player, other)
        case "others":
            return not friend
        case "all":
            return True


def spells_in(resolution: Resolution, sector: str, faction: str) -> Iterator[Spell]:
    for spell in resolution.position.spells_in.get(sector, ()):
        if touches(resolution.stances, spell.effect.touches, spell.faction, faction):
            yield spell


def spells_on(resolution: Resolution, unit: Unit) -> list[Spell]:
    """With those on its sector, which pass over a passenger."""
    position = resolution.position
    if not position.state.spells:
        return []
    around = () if unit.aboard else spells_in(resolution, unit.at, unit.faction)
    return [*position.spells_on.get(unit.code, ()), *around]


def may(resolution: Resolution, unit: Unit, verb: Verb) -> bool:
    if verb in resolution.game.kind_of(unit).may:
        return True
    if verb == "pillage" and resolution.board.is_sea(unit.at):
        return False
    return any((one.effect.kind, one.effect.verb) == ("allow", verb) for one in spells_on(resolution, unit))


def is_barred(resolution: Resolution, unit: Unit, verb: Verb) -> bool:
    return any((one.effect.kind, one.effect.verb) == ("ban", verb) for one in spells_on(resolution, unit))
