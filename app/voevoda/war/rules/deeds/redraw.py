"""Carries a game, and the cards that have been handed in, over to an edited map."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name
from voevoda.maps.model.board import Board
from voevoda.war.rules.model.cards import Action, Card, Embark, Move, Nonsense, Play, Unload, Wait
from voevoda.war.rules.model.enrolment import everyone_named
from voevoda.war.rules.model.facts import Enterprise, Item, Spell
from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.model.state import County, Estate, Game, Unit
from voevoda.war.rules.orders.writer import write_action

NOWHERE = ""  # What is sent here leaves the game.

_FARTHEST_ITEM_SEARCH = 8  # links


class Redrawing(Struct, frozen=True, omit_defaults=True):
    """An edited map, with the master's decisions on where things go."""

    board: Board
    base: int  # the edition of the map that was edited
    refuges: dict[str, str] = {}  # for each sector that is gone or has changed its kind, where its contents go
    parents: dict[str, str] = {}  # for each new county, the one that it was cut from
    units: dict[str, tuple[str, str]] = {}  # by unit, where it stood and where it goes
    enterprises: dict[str, str] = {}  # by id, the county that each goes to
    forts: dict[str, int] = {}  # by county
    rulers: dict[str, Name] = {}  # by county


def redraw_game(game: Game, change: Redrawing) -> Game:
    """Return the game on the edited map. A unit that has nowhere to go counts as fallen."""
    state = game.state
    units = _moved_units(state.units, change)
    lost_units = sorted(state.units.keys() - units.keys())
    counties = _redrawn_counties(state.counties, change)
    new_state = replace(
        state,
        units=units,
        counties=counties,
        estates={faction: _redrawn_estate(estate, counties, change) for faction, estate in state.estates.items()},
        cards=dict(state.cards),
        fallen=state.fallen | dict.fromkeys(lost_units, state.turn),
        standing={code: order for code, order in state.standing.items() if code in units},
        items=_moved_items(game, units, change),
        spells=tuple(_redrawn_spell(spell, change.board) for spell in state.spells),
    )
    new_state.people = everyone_named(new_state, state.people, rulers_of=change.rulers.keys() & counties.keys())
    new_game = Game(change.board, game.rules, new_state, game.prelude_with())
    for serial in new_game.lapsed_cards():
        new_state.cards[serial] = replace(new_state.cards[serial], spent=True)
    return new_game


def _moved_units(units: Mapping[str, Unit], change: Redrawing) -> dict[str, Unit]:
    moved = {}
    for code, unit in units.items():
        carrier = units[unit.aboard] if unit.aboard else unit
        destination = _destination_of(carrier, change)
        if destination != NOWHERE:
            moved[code] = replace(unit, at=destination)
    return moved


def _destination_of(unit: Unit, change: Redrawing) -> str:
    if unit.code in change.units:
        origin, destination = change.units[unit.code]
        # After a correction of an earlier turn, a unit may stand elsewhere than when the master was asked.
        if origin == unit.at:
            return destination
    return change.refuges.get(unit.at, unit.at)


def _redrawn_counties(old_counties: Mapping[str, County], change: Redrawing) -> dict[str, County]:
    """Return the counties of the edited map. A new one has the holder and pillage marks of the one it was cut from."""
    counties = {}
    for code in change.board.counties:
        county = old_counties.get(code)
        if county is None:
            parent = old_counties.get(change.parents.get(code, NOWHERE), County())
            county = County(parent.holder, pillage_due=parent.pillage_due)
        fort = change.forts.get(code, county.fort)
        ruler = change.rulers.get(code, county.ruler)
        counties[code] = replace(county, fort=fort, ruler=ruler, enterprises=())
    for code, enterprises in _moved_enterprises(old_counties, counties, change).items():
        counties[code] = replace(counties[code], enterprises=tuple(enterprises))
    return counties


def _moved_enterprises(
    old_counties: Mapping[str, County], new_counties: Mapping[str, County], change: Redrawing
) -> dict[str, list[Enterprise]]:
    """Return the enterprises of each county after the change. Those that stay come first, so they keep their names."""
    staying = []
    moving = []
    for origin, county in old_counties.items():
        for enterprise in county.enterprises:
            destination = change.enterprises.get(enterprise.id, change.refuges.get(origin, origin))
            if destination == origin:
                staying.append((enterprise, origin, destination))
            elif destination != NOWHERE:
                # One that passes to another holder loses its owner (L3).
                owner = enterprise.owner if new_counties[destination].holder == county.holder else NO_NAME
                moving.append((replace(enterprise, owner=owner), origin, destination))

    by_county: dict[str, list[Enterprise]] = defaultdict(list)
    for enterprise, origin, destination in staying + moving:
        neighbours = by_county[destination]
        neighbours.append(_with_distinct_name(enterprise, origin, neighbours))
    return by_county


def _with_distinct_name(enterprise: Enterprise, origin: str, neighbours: Iterable[Enterprise]) -> Enterprise:
    """Add the code of an enterprise's old county to its name, if a neighbour has that name.

    A card names an enterprise, so no two in a county may share a name.
    """
    name = enterprise.name
    taken = {spelling.casefold() for neighbour in neighbours for spelling in neighbour.name.spellings}
    if not any(spelling.casefold() in taken for spelling in name.spellings):
        return enterprise
    english = f"{name.en} {origin}" if name.en else ""
    russian = f"{name.ru} {origin}" if name.ru else ""
    return replace(enterprise, name=Name(english, russian))


def _redrawn_estate(estate: Estate, counties: Iterable[str], change: Redrawing) -> Estate:
    """Return an estate that remembers only these counties. A new one is remembered as the one it was cut from (I5)."""
    if not estate.last_seen:
        return estate
    last_seen = {}
    for code in counties:
        if sighting := estate.last_seen.get(change.parents.get(code, code)):
            last_seen[code] = sighting
    return replace(estate, last_seen=last_seen)


def _redrawn_spell(spell: Spell, board: Board) -> Spell:
    return replace(spell, sectors=tuple(code for code in spell.sectors if code in board.sectors))


def _moved_items(game: Game, units: Container[str], change: Redrawing) -> dict[str, Item]:
    """Return the items after the change. One whose bearer is not among the units that are left is put down."""
    items = {}
    for code, item in game.state.items.items():
        if item.bearer in units:
            items[code] = item
            continue
        at = game.state.place_of(item)
        if at not in change.board.sectors:
            at = change.refuges.get(at) or _nearest_sector_left(at, game.board, change.board)
        items[code] = Item(item.name, at)
    return items


def _nearest_sector_left(sector: str, old_board: Board, new_board: Board) -> str:
    """Return the nearest sector on the old map that the new one has too, or failing that the new map's first."""
    for links in range(1, _FARTHEST_ITEM_SEARCH + 1):
        if near := old_board.around({sector}, links) & new_board.sectors.keys():
            return in_code_order(near)[0]
    return next(iter(new_board.sectors))


def sectors_named(actions: Iterable[Action]) -> set[str]:
    """Return every sector that these actions name."""
    sectors: set[str | None] = set()
    for action in actions:
        match action:
            case Move():
                sectors.add(action.to)
            case Embark():
                sectors.add(action.sector)
            case Unload():
                sectors.add(action.county)
            case Play():
                sectors.update((action.sector, *action.more_sectors))
    return {sector for sector in sectors if sector}


def redraw_card(card: Card, sectors: Mapping[str, str], at: str | None) -> Card:
    """Return a card that names the new sectors in place of the old ones. `at` is where its unit now stands.

    An action that would lead nowhere becomes void, and a move to where the unit already is becomes a wait.
    """
    actions: list[Action] = []
    for old_action in card.actions:
        action = _with_sectors_replaced(old_action, sectors)
        if not isinstance(action, Move):
            actions.append(action)
        elif action.to == at:
            actions.append(Wait())
        else:
            actions.append(action)
            at = action.to
    return Card(card.head, tuple(actions))


def _with_sectors_replaced(action: Action, replacements: Mapping[str, str]) -> Action:
    replaced = sectors_named([action]) & replacements.keys()
    if not replaced:
        return action
    if any(replacements[sector] == NOWHERE for sector in replaced):
        return Nonsense(write_action(action), lost_its_sector=True)
    match action:
        case Move():
            return Move(replacements[action.to])
        case Embark(sector=str(sector)):
            return Embark(replacements[sector])
        case Unload(county=str(county)):
            return Unload(replacements[county])
        case Play():
            first_sector = replacements.get(action.sector, action.sector) if action.sector else None
            more_sectors = tuple(replacements.get(sector, sector) for sector in action.more_sectors)
            return replace(action, sector=first_sector, more_sectors=more_sectors)
    return action
