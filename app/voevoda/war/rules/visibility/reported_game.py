"""A stand-in for the game that is made of one reader's report, on which that reader's own cards are read and tried.

Nothing here is given the state, so whatever is worked out on the stand-in tells no more than the report does.
"""

from typing import TypeVar

from msgspec.structs import replace

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.state import County, Estate, Game, OperationCard, State, Unit
from voevoda.war.rules.visibility.view import Report, Token, View

T = TypeVar("T")


def with_others_as_last_seen(now: View, last: View, faction: str) -> View:
    """Return a view of the reader's own things as they are now, and of all else as the last turn left it.

    Otherwise a player could watch others' purchases on the map, minutes before any paper tells of them.
    """
    has_same_world = now.board.edition == last.board.edition and now.rules.kinds.keys() >= last.rules.kinds.keys()
    if not has_same_world or not now.factions.keys() >= last.factions.keys():
        return now
    own_now = {code for code, token in now.tokens.items() if _is_own(token)}
    own_codes = own_now | {code for code, token in last.tokens.items() if _is_own(token)}
    tokens = {code: token for code, token in last.tokens.items() if code not in own_codes}
    tokens |= {code: token for code, token in now.tokens.items() if code in own_codes or token.aboard in own_now}
    counties = {
        code: county if faction in (county.holder, last.counties[code].holder) else last.counties[code]
        for code, county in now.counties.items()
    }
    items = {code: item for code, item in last.items.items() if item.bearer not in own_codes}
    items |= {code: item for code, item in now.items.items() if item.bearer in own_now}
    # In any other order, they would tell what had changed.
    return replace(now, tokens=_by_code(tokens), counties=counties, items=_by_code(items))


def _by_code(things: dict[str, T]) -> dict[str, T]:
    return {code: things[code] for code in in_code_order(things)}


def _is_own(token: Token) -> bool:
    """Return whether the reader knows a unit's secrets."""
    return token.strength is not None


def game_as_reported(report: Report) -> Game:
    """Return the stand-in. Others' units have a strength of 1 in it, and no cards."""
    view = report.view
    units = _units_of(report)
    cards = {serial: OperationCard(report.faction, key) for serial, key in report.operation_cards.items()}
    abilities = {}
    for serial, held in report.abilities.items():
        if held.ability.tags.is_automatic:
            continue  # what it does is among the report's spells
        key = f" {serial}"  # no card of a deck can have a key that begins with a space
        abilities[key] = held.ability
        cards[serial] = OperationCard(report.faction, key, owners=held.owners, outlives=held.is_tied)

    knows_energy = "" in report.purses
    estate = Estate(technologies=report.technologies, energy=report.energy if knows_energy else LARGEST_NUMBER)
    pairs = {
        (min(report.faction, other), max(report.faction, other)): stance for other, stance in report.stances.items()
    }
    state = State(
        title=view.title,
        turn=view.turn,
        factions=view.factions,
        estates=dict.fromkeys(view.factions, Estate()) | {report.faction: estate},
        units=units,
        counties={
            code: County(county.holder, county.fort, county.ruler, county.enterprises)
            for code, county in view.counties.items()
        },
        cards=cards,
        peace=tuple(pair for pair, stance in pairs.items() if stance == "peace"),
        alliances=tuple(pair for pair, stance in pairs.items() if stance == "alliance"),
        items={code: item if item.bearer in units else replace(item, bearer=None) for code, item in view.items.items()},
        spells=tuple(replace(spell, faction=report.faction) for spell in report.spells),
        people=view.people,
    )
    return Game(view.board, replace(view.rules, abilities=abilities), state)


def _units_of(report: Report) -> dict[str, Unit]:
    """Return a unit for each token. A fleet that carries one, but is out of sight, is taken to be the fastest."""
    view = report.view
    units = {
        code: Unit(
            code, token.faction, token.kind, token.strength or 1, token.at, token.hidden, token.aboard, token.name
        )
        for code, token in view.tokens.items()
    }
    ships = [key for key, kind in view.rules.kinds.items() if kind.travels == "sea"]
    for token in view.tokens.values():
        if token.aboard and token.aboard not in units:
            fastest = max(ships, key=lambda key: view.rules.kinds[key].actions)
            units[token.aboard] = Unit(token.aboard, token.faction, fastest, strength=1, at=token.at)
    return units
