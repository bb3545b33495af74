"""Sets a War battle out as a table of miniatures, and brings its outcome back."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.factions import NOBODY
from voevoda.base.language import Name, _, using_language
from voevoda.tabletop.rules.acts import Laid, TableHistory
from voevoda.tabletop.rules.deployment import draw_up_hosts
from voevoda.tabletop.rules.table import MOST_BASES, MOST_UNITS, Army, Formation, Table
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import AtTable, RulingMade
from voevoda.war.rules.model.rulings import ChooseShore, GiveCounty, Ruling, SetOutcome, supersedes
from voevoda.war.rules.model.steps import Battle, Captured, Piece, Step
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names

_FORT_KEY = "(fort)"  # no unit can have this code
_MOST_FILES = 4  # the bases in a formation's front rank
# How a fort that nobody holds is shown.
_NOBODYS_COLOUR = "#3d3d3d"
_NOBODYS_EMBLEM = "tower"


class TableOutcome(NamedTuple):
    """How a battle has gone at its table."""

    winner: str | None  # a faction
    dead: tuple[str, ...]  # units


def table_key(battle: Battle) -> str:
    """Return the key of a battle's table, which is its place and its first faction by the alphabet.

    A faction fights only one battle in a place. The order of the sides would not do, since a ruling changes it.
    """
    place = " ".join(battle.place)
    faction = min(piece.faction for piece in battle.pieces if piece.unit)
    return f"{place}: {faction}"


def battle_at_table(key: str, done: Iterable[Step]) -> Battle | None:
    """Return the battle among a turn's steps that is fought at this table, if there still is one."""
    return next((step for step in done if isinstance(step, Battle) and table_key(step) == key), None)


def table_for(battle: Battle, view: View) -> Laid:
    """Draw a battle's sides up on a new table. The view is the master's, as the turn began."""
    if len(battle.pieces) > MOST_UNITS:
        raise RefusalError(_("A table holds up to {limit} units.", limit=MOST_UNITS))
    names = Names(view)
    formations = {}
    armies = {}
    for side in battle.sides:
        key = side.factions[0] if side.factions else NOBODY
        name = _in_both_languages(partial(names.side, side.factions))
        if faction := view.factions.get(key):
            armies[key] = Army(name, faction.colour, faction.emblem)
        else:
            armies[key] = Army(name, _NOBODYS_COLOUR, _NOBODYS_EMBLEM)
        formations[key] = {_key_on_table(piece): _formation(piece, key, view) for piece in side.line}
    title = _in_both_languages(lambda: names.battle(battle.place))
    return Laid(draw_up_hosts(formations, armies), title)


def _in_both_languages(text: Callable[[], str]) -> Name:
    with using_language("en"):
        english = text()
    with using_language("ru"):
        russian = text()
    return Name(english, russian)


def _key_on_table(piece: Piece) -> str:
    return piece.unit or _FORT_KEY


def _formation(piece: Piece, side: str, view: View) -> Formation:
    settings = view.rules.settings
    bases = min(max(piece.strength * settings.bases_a_point, 1), MOST_BASES)
    if piece.unit is None:
        speed = 0
        name = _in_both_languages(lambda: _("Fort"))
    else:
        speed = settings.table_speed
        name = _with_code(piece.unit, view.tokens[piece.unit].name)
    return Formation(side, files=min(bases, _MOST_FILES), speeds=(speed,) * bases, at=(0, 0), name=name)


def _with_code(code: str, name: Name) -> Name:
    return Name(en=f"{code} {name.en}" if name.en else "", ru=f"{code} {name.ru}" if name.ru else "")


def has_same_fighters(battle: Battle, laid: Table) -> bool:
    """Return whether a table, as it was laid, has just the units that are now in its battle."""
    return {_key_on_table(piece) for piece in battle.pieces} == laid.units.keys()


def table_outcome(battle: Battle, table: Table) -> TableOutcome:
    """Read the outcome off a table. Whoever has left it is dead, and a side wins if it alone has steady units there."""
    steady = {key for key, formation in table.units.items() if not formation.demoralised}
    steady_sides = [side for side in battle.sides if any(_key_on_table(piece) in steady for piece in side.line)]
    dead = tuple(piece.unit for piece in battle.pieces if piece.unit and piece.unit not in table.units)
    winner = steady_sides[0].factions[0] if len(steady_sides) == 1 else None
    return TableOutcome(winner, dead)


def county_ruling_after(ruling: SetOutcome, draft: Draft, turn: Turn) -> GiveCounty | None:
    """Return the further ruling, if one is needed, that keeps a county from a side that has not won there.

    Without it, the survivors of that side would capture the county by standing in it.
    """
    other_rulings = [other for other in draft.rulings if not _gives_way(other, ruling)]
    steps = resolve(turn.before, draft.cards.values(), [*other_rulings, ruling]).steps
    battle = next((step for step in steps if isinstance(step, Battle) and step.place == ruling.place), None)
    capture = next((step for step in steps if isinstance(step, Captured) and (step.county,) == ruling.place), None)
    if battle is None or capture is None:
        return None
    if battle.won and capture.faction in battle.sides[0].factions:
        return None
    holder = capture.former
    if ruling.winner and (holder is None or turn.before.stances.at_war(ruling.winner, holder)):
        holder = ruling.winner
    return GiveCounty(capture.county, holder, reason=ruling.reason)


def _gives_way(old: Ruling, new: SetOutcome) -> bool:
    """Return whether an old ruling is displaced by a new outcome, or names the county where the battle is."""
    return supersedes(new, old) or (isinstance(old, GiveCounty | ChooseShore) and old.county in new.place)


def battles_awaiting_ruling(draft: Draft, turn: Turn) -> Iterator[Battle]:
    """Yield the battles at whose table something has been done since they were last ruled on."""
    for key, acts in draft.tables.items():
        battle = battle_at_table(key, turn.steps)
        if battle and TableHistory(acts).deeds and _is_table_newer_than_ruling(draft, key, battle):
            yield battle


def _is_table_newer_than_ruling(draft: Draft, key: str, battle: Battle) -> bool:
    for act in reversed(draft.acts):
        for edit in act:
            match edit:
                case AtTable() if edit.table == key:
                    return True
                case RulingMade(ruling=SetOutcome() as ruling) if ruling.place == battle.place:
                    if ruling in draft.rulings:
                        return False
    return False
