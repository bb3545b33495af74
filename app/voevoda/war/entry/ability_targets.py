"""Completion for an ability card: its price, then its targets one by one."""

from collections.abc import Iterator

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.war.rules.abilities.spells import touches_faction
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Card, Play
from voevoda.war.rules.model.state import Game


def is_playable(game: Game, serial: str, before: Card) -> bool:
    """Return whether an operation card can be played in the box that follows those of this card."""
    ability = game.operation_of(serial)
    owners = game.owners_of(serial)
    played = [action.serial for action in before.actions if isinstance(action, Play)]
    if ability.tags.is_automatic or (serial in played and not ability.tags.multi):
        return False
    if before.is_form:
        needs_a_unit = owners or ability.zone or "self" in ability.targets
        return ability.tags.form or not needs_a_unit
    if played:
        # Once a unit has played a card, it can only go on with that card, in the very next box.
        last_action = before.actions[-1]
        if not isinstance(last_action, Play) or last_action.serial != serial:
            return False
    return not ability.tags.form and (not owners or before.head in owners)


def has_all_targets(ability: Ability, play: Play) -> bool:
    """Return whether nothing more can be named in a play."""
    wants = ability.target_slots(play.price)
    if _lacks_price(ability, play) or wants.enterprise or (wants.item and not play.item):
        return False
    room = wants.units + wants.sectors
    if wants.centre:
        room += 1
    if wants.destination:
        room += 1
    if wants.to_unit or wants.to_sector:
        room += 1
    return len(play.units) + len(play.sectors) >= room


def _lacks_price(ability: Ability, play: Play) -> bool:
    lowest, highest = ability.tags.price
    return play.price is None and lowest < highest


def continuations(game: Game, head: str, play: Play, unit_sector: str | None) -> Iterator[Play]:
    """Yield each play that is this one with one thing more: a price, an item, a unit or a sector."""
    ability = game.operation_of(play.serial)
    if _lacks_price(ability, play) and not (play.item or play.units or play.sectors):
        lowest, highest = ability.tags.price
        for price in range(lowest, highest + 1):
            yield replace(play, price=price)
        return
    if has_all_targets(ability, play) or play.enterprise:
        return

    wants = ability.target_slots(play.price)
    reach = _sectors_in_reach(game, head, play, unit_sector)
    if wants.item and not play.item:
        for code, item in game.state.items.items():
            if game.state.place_of(item) in reach:
                yield replace(play, item=code)
        return

    # The centre of the zone is named first, then the units, and then any other sectors.
    centre_count = 1 if wants.centre else 0
    is_time_for_units = len(play.sectors) == centre_count or wants.to_unit
    is_time_for_sectors = play.units or not wants.units or len(play.sectors) < centre_count
    if is_time_for_units and len(play.units) < wants.most_units:
        for code in _target_units(game, game.faction_of(head), play, reach):
            yield Play.of(play.serial, play.sectors, (*play.units, code), price=play.price, item=play.item)
    if is_time_for_sectors and len(play.sectors) < wants.most_sectors:
        for code in in_code_order(reach.difference(play.sectors[centre_count:])):
            yield Play.of(play.serial, (*play.sectors, code), play.units, price=play.price, item=play.item)


def _sectors_in_reach(game: Game, head: str, play: Play, unit_sector: str | None) -> set[str]:
    ability = game.operation_of(play.serial)
    centre = play.sector if ability.target_slots().centre else unit_sector
    if not centre:
        return set(game.board.sectors)
    if ability.zone:
        return zone_around(game, ability, head, centre)
    return game.board.around({centre})


def _target_units(game: Game, faction: str, play: Play, reach: set[str]) -> Iterator[str]:
    """Yield the units in reach that the faction can see, that the card can touch, and that are not yet named."""
    effects = game.operation_of(play.serial).effects
    touched_sides = [effect.touches for effect in effects if effect.target == "unit"] or ["allied"]
    units = game.state.units
    for code in in_code_order(code for code, unit in units.items() if unit.at in reach):
        unit = units[code]
        is_seen = unit.in_the_open or unit.faction == faction
        if code in play.units or not is_seen:
            continue
        if any(touches_faction(game.stances, side, faction, unit.faction) for side in touched_sides):
            yield code
