"""Carries a game over to an edited map."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name
from voevoda.maps.model.board import Board
from voevoda.war.rules.model.cards import Action, Card, Move, Nonsense, Play, Wait
from voevoda.war.rules.model.facts import Enterprise, Item
from voevoda.war.rules.model.state import County, Game, Unit
from voevoda.war.rules.orders import write_action

NOWHERE = ""  # as a destination: out of the game

_SECTOR_FIELDS = ("to", "sector", "county")


class Redrawing(Struct, frozen=True, omit_defaults=True):
    board: Board
    base: int  # the edition of the map that was edited
    refuges: dict[str, str] = {}  # for each sector that is gone or has changed its kind, where its contents go
    parents: dict[str, str] = {}  # for a new county, the one that it was cut from
    units: dict[str, tuple[str, str]] = {}  # from where, and to where
    enterprises: dict[str, str] = {}  # by id
    forts: dict[str, int] = {}
    rulers: dict[str, Name] = {}


def redraw(game: Game, change: Redrawing) -> Game:
    state, board = game.state, change.board
    units = _moved_units(state.units, change)
    counties = {}
    for code in board.counties:
        parent = state.counties.get(change.parents.get(code, ""), County())
        county = state.counties.get(code) or County(parent.holder, pillage_due=parent.pillage_due)
        fort, ruler = change.forts.get(code, county.fort), change.rulers.get(code, county.ruler)
        counties[code] = replace(county, fort=fort, ruler=ruler, enterprises=())
    for code, own in _moved_enterprises(state.counties, change).items():
        counties[code] = replace(counties[code], enterprises=tuple(own))
    estates = {}
    for key, estate in state.estates.items():
        seen = {code: estate.last_seen.get(change.parents.get(code, code)) for code in counties if estate.last_seen}
        estates[key] = replace(estate, last_seen={code: sighting for code, sighting in seen.items() if sighting})
    fallen = state.fallen | dict.fromkeys(sorted(state.units.keys() - units.keys()), state.turn)
    standing = {code: order for code, order in state.standing.items() if code in units}
    after = replace(state, units=units, counties=counties, estates=estates, fallen=fallen, standing=standing)
    after.items = _moved_items(game, units, change)
    after.spells = tuple(
        replace(spell, sectors=tuple(code for code in spell.sectors if code in board.sectors)) for spell in state.spells
    )
    lapsed = Game(board, game.rules, after).lapsed()
    after.cards = state.cards | {serial: replace(state.cards[serial], spent=True) for serial in lapsed}
    return Game(board, game.rules, after)


def _moved_items(game: Game, units: Mapping[str, Unit], change: Redrawing) -> dict[str, Item]:
    """One whose sector is gone goes where that sector's contents do, or else to the nearest that is left."""
    items = {}
    for code, item in game.state.items.items():
        at = game.state.place_of(item)
        if item.bearer not in units and at not in change.board.sectors:
            near = (
                in_code_order(game.board.around({at}, links) & change.board.sectors.keys()) for links in range(1, 9)
            )
            at = change.refuges.get(at) or next(filter(None, near), list(change.board.sectors))[0]
        items[code] = item if item.bearer in units else Item(item.name, at)
    return items


def _moved_units(units: Mapping[str, Unit], change: Redrawing) -> dict[str, Unit]:
    def place(unit: Unit) -> str:
        if unit.aboard:
            return place(units[unit.aboard])
        # After a correction of an earlier turn, a unit may stand elsewhere than when the master was asked.
        origin, to = change.units.get(unit.code, (None, NOWHERE))
        return to if origin == unit.at else change.refuges.get(unit.at, unit.at)

    return {code: replace(unit, at=at) for code, unit in units.items() if (at := place(unit))}


def _moved_enterprises(counties: Mapping[str, County], change: Redrawing) -> dict[str, list[Enterprise]]:
    moves = [
        (code, one, change.enterprises.get(one.id, change.refuges.get(code, code)))
        for code, county in counties.items()
        for one in county.enterprises
    ]
    found: dict[str, list[Enterprise]] = defaultdict(list)
    for origin, one, to in sorted(moves, key=lambda move: move[0] != move[2]):
        if to:
            # A card names an enterprise, so no two in a county may share a name.
            taken = {spelling.casefold() for other in found[to] for spelling in other.name.spellings}
            name = one.name
            if any(spelling.casefold() in taken for spelling in name.spellings):
                name = Name(name.en and f"{name.en} {origin}", name.ru and f"{name.ru} {origin}")
            found[to].append(replace(one, name=name))
    return found


def sectors_named(actions: Iterable[Action]) -> set[str]:
    return {
        code
        for action in actions
        for code in (*(getattr(action, field, None) for field in _SECTOR_FIELDS), *getattr(action, "more_sectors", ()))
        if code
    }


def repointed(card: Card, sectors: Mapping[str, str], at: str | None) -> Card:
    """With other sectors in the place of these. What leads nowhere is void, and a move to where it is, a wait."""

    def changed(action: Action) -> Action:
        if not (named := sectors_named([action]) & sectors.keys()):
            return action
        if not all(map(sectors.get, named)):
            return Nonsense(write_action(action))
        if isinstance(action, Play):
            action = replace(action, more_sectors=tuple(sectors.get(code, code) for code in action.more_sectors))
        old = {field: getattr(action, field) for field in _SECTOR_FIELDS if hasattr(action, field)}
        return replace(action, **{field: sectors.get(code, code) for field, code in old.items()})

    actions: list[Action] = []
    for action in map(changed, card.actions):
        actions.append(Wait() if action == Move(at or "") else action)
        at = action.to if isinstance(action, Move) else at
    return Card(card.head, tuple(actions))
