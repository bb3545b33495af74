"""The master's deeds with ability cards, energy and items."""

from typing import assert_never

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, by_look
from voevoda.war.rules.abilities.reach import why_not_on
from voevoda.war.rules.deeds.transaction import Books
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.facts import Item, LedgerLine
from voevoda.war.rules.model.state import Game, OperationCard, Shelf

MOST_ABILITIES = 500


def wrong_with_grant(game: Game, card: OperationCard) -> str | None:
    ability = game.rules.card(card.operation)
    for code in card.owners:
        if (unit := game.state.units.get(code)) is None or unit.faction != card.faction:
            return _("{unit} is not a unit of that faction.", unit=excerpt(code))
    if missing := [key for key in card.bonuses if all(one.key != key for one in ability.bonuses)]:
        return _("The card has no bonus “{typed}”.", typed=excerpt(missing[0]))
    if ability.tags.automatic and not card.owners and not card.spent:
        return _("A passive or conditional card needs an owner.")
    return why_not_on(game.board, ability.with_bonuses(card.bonuses).zone) or None


def do_grant(books: Books, deed: deeds.WithAbilities) -> None:
    state = books.state
    if not books.rules.settings.abilities:
        raise RefusalError(_("Ability cards are switched off in the house rules."))
    match deed:
        case deeds.PutAbility():
            _put_ability(books, deed.key, deed.ability)
        case deeds.RemoveAbility():
            _remove_ability(books, deed.key)
        case deeds.GiveAbility():
            _give(books, deed)
        case deeds.GrantEnergy():
            has, most = state.estates[books.faction(deed.faction)].energy, books.rules.settings.most_energy
            if not 0 <= has + deed.amount <= max(most, has):
                raise RefusalError(_("It has {amount} energy, and can have from 0 to {limit}.", amount=has, limit=most))
            books.position.enter_energy(deed.faction, LedgerLine(state.turn, "grant", deed.amount))
        case deeds.PutItem():
            _put_item(books, deed)
        case deeds.RemoveItem():
            state.items.pop(deed.code, None)
        case deeds.Dispel():
            state.spells = tuple(spell for spell in state.spells if spell.serial != deed.serial)
        case _:
            assert_never(deed)


def _put_ability(books: Books, key: str, ability: Ability) -> None:
    rules = books.rules
    others = [one for other, one in (rules.operations | rules.abilities).items() if other != key]
    taken = {by_look(spelling) for one in others for spelling in one.name.spellings}
    if key in rules.operations or not ability.name or not taken.isdisjoint(map(by_look, ability.name.spellings)):
        raise RefusalError(_("“{name}”: a card needs a name that no other has.", name=ability.name))
    if len(deck := rules.abilities | {key: ability}) > MOST_ABILITIES:
        raise RefusalError(_("A deck holds up to {limit} cards.", limit=MOST_ABILITIES))
    books.rules = replace(rules, abilities=deck)
    game = Game(books.before.board, books.rules, books.state)
    for serial, card in books.state.cards.items():
        if card.operation == key and not card.spent:
            living = game.owners_of(serial)
            if cause := wrong_with_grant(game, replace(card, owners=living, spent=bool(card.owners and not living))):
                raise RefusalError(_("#{serial} is given out as this card. {cause}", serial=serial, cause=cause))


def _remove_ability(books: Books, key: str) -> None:
    """Its spent copies go with it. Past turns keep their own rules, so their reports still name it."""
    state = books.state
    copies = {serial: card for serial, card in state.cards.items() if card.operation == key}
    at_work = {spell.serial for spell in state.spells}
    if serials := [f"#{serial}" for serial, card in copies.items() if not card.spent or serial in at_work]:
        raise RefusalError(_("First take these back, and end their effects: {cards}.", cards=", ".join(serials)))
    state.cards = {serial: card for serial, card in state.cards.items() if serial not in copies}
    books.rules = replace(books.rules, abilities={k: one for k, one in books.rules.abilities.items() if k != key})


def _give(books: Books, deed: deeds.GiveAbility) -> None:
    if deed.key not in books.rules.abilities:
        raise RefusalError(_("There is no operation “{typed}”.", typed=excerpt(deed.key)))
    owners = tuple(in_code_order(set(deed.owners)))
    card = OperationCard(books.faction(deed.faction), deed.key, False, owners, deed.bonuses, deed.outlives)
    if cause := wrong_with_grant(books.before, card):
        raise RefusalError(cause)
    if deed.serial in books.state.cards and books.state.cards[deed.serial].operation == deed.key:
        books.state.cards[deed.serial] = card
    else:
        books.add_card(deed.serial, card)


def _put_item(books: Books, deed: deeds.PutItem) -> None:
    state, board = books.state, books.before.board
    if deed.code not in state.items:
        books.check_new(deed.code, [*state.items, *state.units, *state.fallen, *board.sectors, *state.cards])
    if not deed.name:
        raise RefusalError(_("An item needs a name."))
    if not deed.bearer and deed.at not in board.sectors:
        raise RefusalError(_("There is no sector “{typed}”.", typed=excerpt(deed.at)))
    state.items[deed.code] = Item(deed.name, books.unit(deed.bearer).at if deed.bearer else deed.at, deed.bearer)


def follow_switch(books: Books) -> None:
    """While ability cards are off, all that belongs to them lies on a shelf that nothing else looks at."""
    state, rules, board = books.state, books.rules, books.before.board
    if not rules.settings.abilities and state.shelf is None and books.before.rules.settings.abilities:
        cards = {serial: card for serial, card in state.cards.items() if card.operation in rules.abilities}
        items = {code: replace(item, at=state.place_of(item)) for code, item in state.items.items()}
        state.shelf = Shelf(cards, items, state.spells)
        state.cards = {serial: card for serial, card in state.cards.items() if serial not in cards}
        state.items, state.spells, state.came_from = {}, (), {}
    elif rules.settings.abilities and (shelf := state.shelf):
        state.cards |= shelf.cards
        state.items = {
            code: item if item.bearer in state.units else replace(item, bearer=None)
            for code, item in shelf.items.items()
            if item.bearer in state.units or item.at in board.sectors
        }
        state.spells, state.shelf = tuple(one for one in shelf.spells if one.until >= state.turn), None
