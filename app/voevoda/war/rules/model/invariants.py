"""What must hold in any state."""

from collections import Counter
from collections.abc import Iterator

from voevoda.base.language import _
from voevoda.war.rules.model.state import Game, Unit


def broken_invariants(game: Game) -> Iterator[str]:
    state = game.state
    for unit in state.units.values():
        if cause := wrong_with(game, unit):
            yield _("Unit {unit}: {cause}", unit=unit.code, cause=cause)
    for fleet, passengers in Counter(unit.aboard for unit in state.units.values() if unit.aboard).items():
        if passengers > 1:
            yield _("Fleet {fleet} carries more than one unit.", fleet=fleet)
    if state.counties.keys() != set(game.board.counties):
        yield _("The counties are not those of the map.")
    for code, county in state.counties.items():
        if county.holder is not None and county.holder not in state.factions:
            yield _("County {county} is held by an unknown faction.", county=code)
    known = game.rules.operations | game.rules.abilities
    for serial, card in state.cards.items():
        if card.faction not in state.factions or card.operation not in known:
            yield _("Card #{serial} has an unknown faction or operation.", serial=serial)
    for code, item in state.items.items():
        if not (item.bearer in state.units if item.bearer else item.at in game.board.sectors):
            yield _("Item {item} is nowhere.", item=code)


def wrong_with(game: Game, unit: Unit) -> str | None:
    if unit.faction not in game.state.factions or unit.at not in game.board.sectors:
        return _("its faction or its sector is unknown.")
    if unit.code in game.state.fallen:
        return _("it has the code of a unit that was destroyed.")
    sails = game.kind_of(unit).travels == "sea"
    if unit.aboard is None:
        return _("it stands where its kind cannot go.") if sails != game.board.is_sea(unit.at) else None
    fleet = game.state.units.get(unit.aboard)
    if sails or unit.hidden or fleet is None or fleet.kind != "fleet" or fleet.at != unit.at:
        return _("it cannot be aboard {fleet}.", fleet=unit.aboard)
    return None
