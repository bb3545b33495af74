"""Checks what must hold in any state of a game."""

from collections import Counter
from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.war.rules.model.state import Game, Unit


def broken_invariants(game: Game) -> Iterator[str]:
    """Yield a sentence for each thing in the game that is impossible."""
    yield from _problems_with_units(game)
    yield from _problems_with_counties(game)
    yield from _problems_with_cards(game)
    yield from _problems_with_items(game)
    yield from _problems_with_purses(game)


def problem_with_unit(game: Game, unit: Unit) -> str | None:
    """Return why a unit is impossible in this game, as the end of a sentence, or None if it is possible."""
    if unit.faction not in game.state.factions or unit.at not in game.board.sectors:
        return _("its faction or its sector is unknown.")
    if unit.code in game.state.fallen:
        return _("it has the code of a unit that was destroyed.")
    if unit.kind not in game.rules.kinds:
        return _("the rules have no kind “{kind}”.", kind=unit.kind)
    kind = game.kind_of(unit)
    if unit.aboard is None:
        if not kind.can_stand(at_sea=game.board.is_sea(unit.at)):
            return _("it stands where its kind cannot go.")
        return None
    fleet = game.state.units.get(unit.aboard)
    fleet_kind = game.rules.kinds.get(fleet.kind) if fleet and fleet.at == unit.at else None
    is_fleet_there = fleet_kind is not None and "load" in fleet_kind.may
    if "embark" not in kind.may or unit.hidden or not is_fleet_there:
        return _("it cannot be aboard {fleet}.", fleet=unit.aboard)
    return None


def _problems_with_units(game: Game) -> Iterator[str]:
    units = game.state.units.values()
    for unit in units:
        if problem := problem_with_unit(game, unit):
            yield _("Unit {unit}: {cause}", unit=unit.code, cause=problem)
    passenger_counts = Counter(unit.aboard for unit in units if unit.aboard)
    for fleet, count in passenger_counts.items():
        if count > 1:
            yield _("Fleet {fleet} carries more than one unit.", fleet=fleet)


def _problems_with_counties(game: Game) -> Iterator[str]:
    state = game.state
    if state.counties.keys() != set(game.board.counties):
        yield _("The counties are not those of the map.")
    for code, county in state.counties.items():
        if county.holder is not None and county.holder not in state.factions:
            yield _("County {county} is held by an unknown faction.", county=code)


def _problems_with_cards(game: Game) -> Iterator[str]:
    known_operations = game.rules.operations | game.rules.abilities
    for serial, card in game.state.cards.items():
        if card.faction not in game.state.factions or card.operation not in known_operations:
            yield _("Card #{serial} has an unknown faction or operation.", serial=serial)


def _problems_with_items(game: Game) -> Iterator[str]:
    for code, item in game.state.items.items():
        is_somewhere = item.bearer in game.state.units if item.bearer else item.at in game.board.sectors
        if not is_somewhere:
            yield _("Item {item} is nowhere.", item=code)


def _problems_with_purses(game: Game) -> Iterator[str]:
    """Yield what is below zero, but for a faction's coins, which the master may put in debt (E5)."""
    state = game.state
    for key, estate in state.estates.items():
        if any(count < 0 for count in estate.stock.values()):
            yield _("The purse of {owner} holds less than nothing.", owner=state.factions[key].name)
    for key, purse in state.purses.items():
        if key not in state.people:
            yield _("There is no person “{typed}”.", typed=key)
        elif any(count < 0 for count in purse.goods.values()):
            yield _("The purse of {owner} holds less than nothing.", owner=state.people[key].name)
