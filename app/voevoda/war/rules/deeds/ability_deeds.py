"""Carries out the master's deeds with ability cards, energy and items."""

from typing import assert_never

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, fold_by_look
from voevoda.war.rules.abilities.reach import zone_problem_on
from voevoda.war.rules.deeds.transaction import Transaction, check_new_code
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game, OperationCard, Shelf

MOST_ABILITIES = 500


def problem_with_grant(game: Game, card: OperationCard) -> str | None:
    """Return why this copy of an ability card cannot be given out, or None if it can."""
    ability = game.rules.card(card.operation)
    for code in card.owners:
        unit = game.state.units.get(code)
        if unit is None or unit.faction != card.faction:
            return _("{unit} is not a unit of that faction.", unit=excerpt(code))
    known_bonuses = {bonus.key for bonus in ability.bonuses}
    for key in card.bonuses:
        if key not in known_bonuses:
            return _("The card has no bonus “{typed}”.", typed=excerpt(key))
    if ability.tags.is_automatic and not card.owners and not card.spent:
        return _("A passive or conditional card needs an owner.")
    zone = ability.with_bonuses(card.bonuses).zone
    return zone_problem_on(game.board, zone) or None


def apply_ability_deed(transaction: Transaction, deed: deeds.AbilityDeed) -> None:
    """Carry out one of the deeds that need ability cards to be switched on."""
    if not transaction.rules.settings.abilities:
        raise RefusalError(_("Ability cards are switched off in the house rules."))
    state = transaction.state
    match deed:
        case deeds.PutAbility():
            _put_ability(transaction, deed.key, deed.ability)
        case deeds.RemoveAbility():
            _remove_ability(transaction, deed.key)
        case deeds.GiveAbility():
            _give_ability(transaction, deed)
        case deeds.GrantEnergy():
            _grant_energy(transaction, deed.faction, deed.amount)
        case deeds.PutItem():
            _put_item(transaction, deed)
        case deeds.RemoveItem():
            if state.items.pop(deed.code, None):
                transaction.index.item_codes.count(deed.code, -1)
        case deeds.Dispel():
            state.spells = tuple(spell for spell in state.spells if spell.serial != deed.serial)
        case _:
            assert_never(deed)


def _put_ability(transaction: Transaction, key: str, ability: Ability) -> None:
    rules = transaction.rules
    if key in rules.operations or not ability.name or _is_name_taken(rules, key, ability):
        raise RefusalError(_("“{name}”: a card needs a name that no other has.", name=ability.name))
    deck = rules.abilities | {key: ability}
    if len(deck) > MOST_ABILITIES:
        raise RefusalError(_("A deck holds up to {limit} cards.", limit=MOST_ABILITIES))
    transaction.rules = replace(rules, abilities=deck)
    _check_copies(transaction.game_now(), key)


def _is_name_taken(rules: Rules, key: str, ability: Ability) -> bool:
    """Return whether a card with another key has a name that looks like this ability's."""
    taken: set[str] = set()
    for other_key, other in (rules.operations | rules.abilities).items():
        if other_key != key:
            taken.update(map(fold_by_look, other.name.spellings))
    return any(fold_by_look(spelling) in taken for spelling in ability.name.spellings)


def _check_copies(game: Game, key: str) -> None:
    """Refuse a card's new text if a copy that is given out does not fit it."""
    for serial, card in game.state.cards.items():
        if card.operation != key or card.spent:
            continue
        living_owners = game.owners_of(serial)
        # A copy that has outlived its owners is checked as a spent one, which needs no owner.
        has_lost_its_owners = bool(card.owners) and not living_owners
        if problem := problem_with_grant(game, replace(card, owners=living_owners, spent=has_lost_its_owners)):
            raise RefusalError(_("#{serial} is given out as this card. {cause}", serial=serial, cause=problem))


def _remove_ability(transaction: Transaction, key: str) -> None:
    """Take a card out of the deck, with its spent copies. Past turns keep their own rules, so reports still name it."""
    state = transaction.state
    copies = {serial: card for serial, card in state.cards.items() if card.operation == key}
    serials_with_spells = {spell.serial for spell in state.spells}
    in_use = [f"#{serial}" for serial, card in copies.items() if not card.spent or serial in serials_with_spells]
    if in_use:
        raise RefusalError(_("First take these back, and end their effects: {cards}.", cards=", ".join(in_use)))
    state.cards = {serial: card for serial, card in state.cards.items() if serial not in copies}
    for serial in copies:
        transaction.index.serials.count(serial, -1)
    deck = dict(transaction.rules.abilities)
    deck.pop(key, None)
    transaction.rules = replace(transaction.rules, abilities=deck)


def _give_ability(transaction: Transaction, deed: deeds.GiveAbility) -> None:
    if deed.key not in transaction.rules.abilities:
        raise RefusalError(_("There is no operation “{typed}”.", typed=excerpt(deed.key)))
    transaction.check_faction(deed.faction)
    owners = tuple(in_code_order(set(deed.owners)))
    card = OperationCard(deed.faction, deed.key, owners=owners, bonuses=deed.bonuses, outlives=deed.outlives)
    if (given := transaction.state.cards.get(deed.serial)) and given.faction == deed.faction:
        card = replace(card, owner=given.owner)
    if problem := problem_with_grant(transaction.game_now(), card):
        raise RefusalError(problem)
    old_card = transaction.state.cards.get(deed.serial)
    if old_card and old_card.operation == deed.key:
        transaction.put_card(deed.serial, card)
    else:
        transaction.add_card(deed.serial, card)


def _grant_energy(transaction: Transaction, faction: str, amount: int) -> None:
    transaction.check_faction(faction)
    energy = transaction.state.estates[faction].energy
    most = transaction.rules.settings.most_energy
    # A faction may have more than the most, if the house rules have changed. It can then still lose some.
    if not 0 <= energy + amount <= max(most, energy):
        raise RefusalError(_("It has {amount} energy, and can have from 0 to {limit}.", amount=energy, limit=most))
    transaction.grant_energy(faction, amount)


def _put_item(transaction: Transaction, deed: deeds.PutItem) -> None:
    state = transaction.state
    sectors = transaction.board.sectors
    if deed.code not in state.items:
        index = transaction.index
        check_new_code(deed.code, index.item_codes, index.unit_codes, index.sector_codes, index.serials)
        index.item_codes.count(deed.code, 1)
    if not deed.name:
        raise RefusalError(_("An item needs a name."))
    if not deed.bearer and deed.at not in sectors:
        raise RefusalError(_("There is no sector “{typed}”.", typed=excerpt(deed.at)))
    at = transaction.unit(deed.bearer).at if deed.bearer else deed.at
    state.items[deed.code] = Item(deed.name, at, deed.bearer)


def follow_abilities_switch(transaction: Transaction, *, were_on: bool) -> None:
    """Put away or bring back all that belongs to ability cards, if the house rules have switched them off or on.

    While they are off, their cards, items and spells lie on a shelf that nothing else looks at.
    """
    are_on = transaction.rules.settings.abilities
    shelf = transaction.state.shelf
    if were_on and not are_on and shelf is None:
        _put_on_shelf(transaction)
    elif are_on and shelf is not None:
        _take_off_shelf(transaction, shelf)


def _put_on_shelf(transaction: Transaction) -> None:
    state = transaction.state
    cards = {serial: card for serial, card in state.cards.items() if card.operation in transaction.rules.abilities}
    items = {code: replace(item, at=state.place_of(item)) for code, item in state.items.items()}
    state.shelf = Shelf(cards, items, state.spells)
    state.cards = {serial: card for serial, card in state.cards.items() if serial not in cards}
    state.items = {}
    state.spells = ()
    state.came_from = {}


def _take_off_shelf(transaction: Transaction, shelf: Shelf) -> None:
    """Bring back what was put away, except the spells that have run out and the items that have no place left."""
    state = transaction.state
    state.cards |= shelf.cards
    state.items = {}
    for code, item in shelf.items.items():
        if item.bearer in state.units:
            state.items[code] = item
        elif item.at in transaction.board.sectors:
            state.items[code] = replace(item, bearer=None)
    state.spells = tuple(spell for spell in shelf.spells if spell.until >= state.turn)
    state.shelf = None
    transaction.reindex()
