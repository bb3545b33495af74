"""Completion for an ability card: its price, then its targets one by one."""

from collections.abc import Iterator

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.war.rules.abilities.spells import touches
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Card, Play
from voevoda.war.rules.model.state import Game


def is_playable(game: Game, serial: str, before: Card) -> bool:
    """In the box that follows these."""
    ability, owners = game.operation_of(serial), game.owners_of(serial)
    written = [action.serial for action in before.actions if isinstance(action, Play)]
    if ability.tags.automatic or (serial in written and not ability.tags.multi):
        return False
    if before.is_form:
        return ability.tags.form or not (owners or ability.zone or "self" in ability.targets)
    follows = not written or before.actions[-1] in (
        one for one in before.actions if getattr(one, "serial", "") == serial
    )
    return follows and not ability.tags.form and (not owners or before.head in owners)


def lacks_price(ability: Ability, play: Play) -> bool:
    return play.price is None and ability.tags.price[0] < ability.tags.price[1]


def is_full(ability: Ability, play: Play) -> bool:
    """Whether nothing more can be named."""
    wants = ability.wants(play.price)
    if lacks_price(ability, play) or wants.enterprise or (wants.item and not play.item):
        return False
    room = wants.centre + wants.units + wants.sectors + wants.destination
    room += wants.to_unit or wants.to_sector
    return len(play.units) + len(play.sectors) >= room


def reach_of(game: Game, head: str, play: Play, at: str | None) -> set[str]:
    ability = game.operation_of(play.serial)
    centre = play.sector if ability.wants().centre else at
    if centre and ability.zone:
        return zone_around(game, ability, head, centre)
    return game.board.around({centre}) if centre else set(game.board.sectors)


def longer(game: Game, head: str, play: Play, at: str | None) -> Iterator[Play]:
    """The same with one thing more."""
    ability, faction, state = game.operation_of(play.serial), game.faction_of(head), game.state
    wants, reach = ability.wants(play.price), reach_of(game, head, play, at)
    if lacks_price(ability, play) and not (play.item or play.units or play.sectors):
        yield from (replace(play, price=price) for price in range(ability.tags.price[0], ability.tags.price[1] + 1))
        return
    if is_full(ability, play) or play.enterprise:
        return
    if wants.item and not play.item:
        yield from (replace(play, item=code) for code, item in state.items.items() if state.place_of(item) in reach)
        return
    more = {"price": play.price, "item": play.item}
    if len(play.units) < wants.most_units and (len(play.sectors) == wants.centre or wants.to_unit):
        kinds = [one.touches for one in ability.effects if one.target == "unit"] or ["allied"]
        for code in in_code_order(code for code, unit in state.units.items() if unit.at in reach):
            unit = state.units[code]
            is_seen = code not in play.units and (unit.in_the_open or unit.faction == faction)
            if is_seen and any(touches(game.stances, kind, faction, unit.faction) for kind in kinds):
                yield Play.of(play.serial, play.sectors, (*play.units, code), **more)
    if len(play.sectors) < wants.most_sectors and (play.units or not wants.units or len(play.sectors) < wants.centre):
        fresh = reach.difference(play.sectors[wants.centre :])
        yield from (Play.of(play.serial, (*play.sectors, code), play.units, **more) for code in in_code_order(fresh))
