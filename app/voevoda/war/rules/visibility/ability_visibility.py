"""Decides what a faction is told of ability cards, its own and others' (N1, N2, X11).

Throughout, `own_units` holds the codes of the faction's units.
"""

from collections.abc import Container, Iterable

import msgspec
from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.war.rules.abilities.spells import touches_faction
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import KINDS_WITH_AMOUNT, Effect
from voevoda.war.rules.model.facts import Item, Spell
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.visibility.view import HeldAbility


def units_of(game: Game, faction: str) -> set[str]:
    """Return the codes of a faction's units."""
    return {code for code, unit in game.state.units.items() if unit.faction == faction}


def abilities_held_by(game: Game, faction: str) -> dict[str, HeldAbility]:
    """Return a faction's unspent ability cards, by serial in code order."""
    cards = {
        serial: card
        for serial, card in game.state.cards.items()
        if card.faction == faction and card.operation in game.rules.abilities and not card.spent
    }
    held = {}
    for serial in in_code_order(cards):
        card = cards[serial]
        held[serial] = HeldAbility(game.operation_of(serial), game.owners_of(serial), card.bonuses, card.is_lasting)
    return held


# Items.


def _all_items(game: Game) -> dict[str, Item]:
    """Return every item, each with the sector that it is in now, by code in code order."""
    state = game.state
    items = {}
    for code in in_code_order(state.items):
        item = state.items[code]
        items[code] = replace(item, at=state.place_of(item))
    return items


def items_seen(game: Game, faction: str | None, sight: Container[str] | None) -> dict[str, Item]:
    """Return the items that a faction sees. An item is seen wherever a unit would be, and only if its bearer is.

    If `sight` is None, it is the master who looks, and sees them all.
    """
    if sight is None:
        return _all_items(game)
    seen = {}
    for code, item in _all_items(game).items():
        if item.bearer:
            bearer = game.state.units[item.bearer]
            is_seen = bearer.faction == faction or (bearer.in_the_open and item.at in sight)
        else:
            is_seen = item.at in sight
        if is_seen:
            seen[code] = item
    return seen


# Spells.


def spells_known_to(game: Game, faction: str, spells: tuple[Spell, ...]) -> tuple[Spell, ...]:
    """Return what a faction may know of these spells: first its own, and then those of others that it feels."""
    if not spells:
        return ()
    own_units = units_of(game, faction)
    own_spells = [
        _own_spell_as_told(game, spell, own_units)
        for spell in spells
        if spell.faction == faction and not _has_ended_with_its_units(spell, own_units)
    ]
    return (*own_spells, *spells_felt_by(game, faction, spells))


def spells_felt_by(game: Game, faction: str, spells: Iterable[Spell]) -> tuple[Spell, ...]:
    """Return what other factions' spells do to a faction, with no word of whose they are."""
    own_units = units_of(game, faction)
    felt_spells = []
    for spell in spells:
        if spell.faction == faction:
            continue
        if felt := _spell_as_felt(game, spell, faction, own_units):
            felt_spells.append(felt)
    # They are sorted by what is told of them, since their true order would hint at whose they are.
    return tuple(sorted(felt_spells, key=msgspec.json.encode))


def _own_spell_as_told(game: Game, spell: Spell, own_units: Container[str]) -> Spell:
    """Return a faction's own spell without what it would tell of others.

    Where other factions' units stood in the middle of a turn is their secret. So the spell keeps only those that its
    player named. On a map of squares the shape of a zone would tell the same, so there it loses its sectors.
    """
    effect = spell.effect
    units_were_named = effect.target == "unit" and effect.touches != "own"
    units = spell.units if units_were_named else _only_own(spell.units, own_units)
    sectors = () if effect.target == "zone" and game.board.grid else spell.sectors
    return replace(spell, units=units, sectors=sectors)


def _has_ended_with_its_units(spell: Spell, own_units: Container[str]) -> bool:
    """Return whether a spell lay on a faction's own units, and all are gone. Of others' deaths it may not know."""
    if spell.effect.touches != "own" or not spell.units:
        return False
    return not _only_own(spell.units, own_units)


def _spell_as_felt(game: Game, spell: Spell, faction: str, own_units: Container[str]) -> Spell | None:
    """Return what a faction learns of another's spell, or None if it learns nothing.

    It feels a change to its own units' numbers. A permission or an explicit ban is announced to it, even on a sector.
    """
    effect = spell.effect
    is_announced = effect.kind in ("allow", "travel") or effect.policy == "explicit"
    if not is_announced and effect.kind not in KINDS_WITH_AMOUNT:
        return None
    units = _only_own(spell.units, own_units)
    learns_sectors = is_announced and touches_faction(game.stances, effect.touches, spell.faction, faction)
    sectors = spell.sectors if learns_sectors else ()
    if not units and not sectors:
        return None
    bare_effect = Effect(effect.kind, "unit" if units else "sector", "own", effect.amount, verb=effect.verb)
    return Spell(
        faction="", serial="", effect=bare_effect, units=units, sectors=sectors, until=spell.until, zone=spell.zone
    )


def _only_own(codes: Iterable[str], own_units: Container[str]) -> tuple[str, ...]:
    return tuple(code for code in codes if code in own_units)


# Steps.


def own_step_as_told(game: Game, step: Step, own_units: Container[str]) -> Step | None:
    """Return a step of one of a faction's own boxes without what it would tell of others, or None if that is all."""
    match step:
        case steps.Cast():
            return replace(step, spell=_own_spell_as_told(game, step.spell, own_units))
        case steps.Camouflaged():
            return replace(step, units=_only_own(step.units, own_units))
        case steps.Sabotaged(rule="abilities.X8"):
            return None  # It names an enterprise that the player did not name.
    return step


def ability_step_as_told(game: Game, step: Step, faction: str, own_units: Container[str]) -> Step | None:
    """Return what a faction is told of a step that belongs to no box, or None if the step does not concern it."""
    match step:
        case steps.Displaced() | steps.Weakened() | steps.Destroyed() if step.unit in own_units:
            return replace(step, serials=_own_serials(game, faction, step.serials))
        case steps.Torn() if step.item or step.unit in own_units:
            serials = _own_serials(game, faction, step.serials)
            return replace(step, serials=serials) if serials else None
        case steps.ItemMoved():
            return _item_move_as_told(game, step, faction, own_units)
        case steps.ItemDropped() if step.unit in own_units:
            return step
        case steps.Lapsed() if step.faction == faction:
            return step
    return None


def _item_move_as_told(game: Game, step: steps.ItemMoved, faction: str, own_units: Container[str]) -> Step | None:
    """Return an item's move with only the faction's own cards and units in it, or None if it had no part."""
    serials = _own_serials(game, faction, step.serials)
    giver = step.giver if step.giver in own_units else None
    bearer = step.unit if step.unit in own_units else None
    if not serials and not giver and not bearer:
        return None
    # It learns where the item is if its own unit bears it, or if its own card has put it on the ground.
    has_put_it_down = bool(serials) and step.unit is None
    at = step.at if bearer or has_put_it_down else ""
    return replace(step, giver=giver, unit=bearer, at=at, serials=serials)


def _own_serials(game: Game, faction: str, serials: Iterable[str]) -> tuple[str, ...]:
    return tuple(serial for serial in serials if game.state.cards[serial].faction == faction)
