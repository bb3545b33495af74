"""A War battle as a table of miniatures, and what comes back from it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.factions import NOBODY
from voevoda.base.language import Name, _, speaking
from voevoda.tabletop.rules.acts import Laid, Sitting
from voevoda.tabletop.rules.deployment import drawn_up
from voevoda.tabletop.rules.table import MOST_BASES, MOST_UNITS, Army, Formation, Table
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import AtTable, RulingMade
from voevoda.war.rules.model.rulings import GiveCounty, SetOutcome, displaces
from voevoda.war.rules.model.steps import Battle, Captured, Piece, Step
from voevoda.war.rules.turn.resolve import Turn, resolve
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names

_FORT = "(fort)"  # no unit's code
_WIDEST = 4  # files


class Survival(NamedTuple):
    winner: str | None
    dead: tuple[str, ...]


def key_of(battle: Battle) -> str:
    """A faction fights one battle in a place, and the order of the sides changes with a ruling."""
    return f"{' '.join(battle.place)}: {min(piece.faction for piece in battle.pieces if piece.unit)}"


def battle_at(key: str, done: Iterable[Step]) -> Battle | None:
    return next((step for step in done if isinstance(step, Battle) and key_of(step) == key), None)


def _formation(piece: Piece, side: str, view: View, fort: Name) -> Formation:
    settings = view.rules.settings
    bases = min(max(piece.strength * settings.bases_a_point, 1), MOST_BASES)
    if piece.unit is None:
        return Formation(side, min(bases, _WIDEST), (0,) * bases, (0, 0), name=fort)
    own = view.tokens[piece.unit].name
    name = Name(*(text and f"{piece.unit} {text}" for text in (own.en, own.ru)))
    return Formation(side, min(bases, _WIDEST), (settings.table_speed,) * bases, (0, 0), name=name)


def table_for(battle: Battle, view: View) -> Laid:
    """`view` is the master's, as the turn began."""
    if len(battle.pieces) > MOST_UNITS:
        raise RefusalError(_("A table holds up to {limit} units.", limit=MOST_UNITS))
    names, words = Names(view), []
    for language in ("en", "ru"):
        with speaking(language):
            words.append([names.battle(battle.place), _("Fort"), *(names.side(one.factions) for one in battle.sides)])
    title, fort, *side_names = (Name(*pair) for pair in zip(*words, strict=True))
    hosts, armies = {}, {}
    for side, name in zip(battle.sides, side_names, strict=True):
        key = side.factions[0] if side.factions else NOBODY
        look = view.factions.get(key)
        armies[key] = Army(name, look.colour if look else "#3d3d3d", look.emblem if look else "tower")
        hosts[key] = {piece.unit or _FORT: _formation(piece, key, view, fort) for piece in side.line}
    return Laid(drawn_up(hosts, armies), title)


def has_same_fighters(battle: Battle, laid: Table) -> bool:
    return {piece.unit or _FORT for piece in battle.pieces} == laid.units.keys()


def survival(battle: Battle, table: Table) -> Survival:
    """Whoever has left the table is dead. A side wins if it alone has steady units there."""
    steady = {key for key, unit in table.units.items() if not unit.demoralised}
    standing = [side for side in battle.sides if any((piece.unit or _FORT) in steady for piece in side.line)]
    dead = tuple(piece.unit for piece in battle.pieces if piece.unit and piece.unit not in table.units)
    return Survival(standing[0].factions[0] if len(standing) == 1 else None, dead)


def holder_after(ruling: SetOutcome, draft: Draft, turn: Turn) -> GiveCounty | None:
    """Survivors of a side that has not won would capture the county by standing in it. This keeps it from them."""
    others = [
        one for one in draft.rulings if not displaces(ruling, one) and getattr(one, "county", "") not in ruling.place
    ]
    done, stances = resolve(turn.before, draft.cards.values(), [*others, ruling]).steps, turn.before.stances
    battle = next((one for one in done if isinstance(one, Battle) and one.place == ruling.place), None)
    taken = next((one for one in done if isinstance(one, Captured) and (one.county,) == ruling.place), None)
    if not battle or not taken or (battle.won and taken.faction in battle.sides[0].factions):
        return None
    is_conquest = ruling.winner and (taken.former is None or stances.at_war(ruling.winner, taken.former))
    return GiveCounty(taken.county, ruling.winner if is_conquest else taken.former, reason=ruling.reason)


def not_sent_back(draft: Draft, turn: Turn) -> Iterator[Battle]:
    """Those at whose table something has been done since they were last ruled on."""
    for key, acts in draft.tables.items():
        if (battle := battle_at(key, turn.steps)) and Sitting(acts).deeds:
            for edit in (edit for act in reversed(draft.acts) for edit in act):
                if isinstance(edit, AtTable) and edit.table == key:
                    yield battle
                    break
                ruling = edit.ruling if isinstance(edit, RulingMade) else None
                if isinstance(ruling, SetOutcome) and ruling.place == battle.place and ruling in draft.rulings:
                    break
