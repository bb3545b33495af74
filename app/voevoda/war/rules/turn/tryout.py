"""Plays an ability card on a copy of a turn, so that the master can see what it does."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.deeds.ability_deeds import problem_with_grant
from voevoda.war.rules.model.ability import LARGEST_ON_CARD, Ability
from voevoda.war.rules.model.cards import Card, Play, is_form, merge_cards
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game, OperationCard
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.turn.resolve import resolve

TRYOUT_SERIAL = "TRY"

_TRYOUT_KEY = " trial"  # No card of a deck can have a key that begins with a space.


def try_card(
    game: Game, cards: Iterable[Card], rulings: Iterable[Ruling], ability: Ability, head: str, written: str
) -> Turn:
    """Return the turn as it would be if the unit or global form with this head played an ability, with energy enough.

    `written` is what follows the serial. The play goes ahead of the unit's card, if one has been handed in. For an
    ability that works by itself, `written` is the unit's whole card.
    """
    serial = _unused_serial(game.state.cards)
    tryout_game = _with_tryout_card(game, ability, serial, head)
    if problem := problem_with_grant(tryout_game, tryout_game.state.cards[serial]):
        raise RefusalError(problem)

    text = written if ability.tags.is_automatic else f"#{serial} {written}"
    try:
        tryout_card = Reader(tryout_game).read_box(head, text).card
    except UnreadableError as error:
        raise RefusalError(_("The trial card cannot be read: {cause}", cause=error.cause)) from None

    cards_by_head = {card.head: card for card in cards}
    handed_in = cards_by_head.get(head)
    is_lone_play = len(tryout_card.actions) == 1 and not ability.tags.is_automatic
    if tryout_card.is_form:
        cards_by_head[head] = merge_cards(handed_in, tryout_card)
    elif is_lone_play and handed_in:
        # A unit plays one card a turn, so any other play gives way to the tryout (O3).
        other_actions = [action for action in handed_in.actions if not isinstance(action, Play)]
        cards_by_head[head] = Card(head, (*tryout_card.actions, *other_actions))
    elif tryout_card.actions:
        cards_by_head[head] = tryout_card
    return resolve(tryout_game, cards_by_head.values(), rulings)


def _unused_serial(taken: Container[str]) -> str:
    serial = TRYOUT_SERIAL
    number = 0
    while serial in taken:
        number += 1
        serial = f"{TRYOUT_SERIAL}{number}"
    return serial


def _with_tryout_card(game: Game, ability: Ability, serial: str, head: str) -> Game:
    """Return a copy of the game in which the head's faction holds the ability, and has energy for any price."""
    faction = game.faction_of(head)
    needs_owner = ability.tags.is_automatic and not is_form(head)
    card = OperationCard(faction, _TRYOUT_KEY, owners=(head,) if needs_owner else ())
    estate = replace(game.state.estates[faction], energy=LARGEST_ON_CARD)
    rules = replace(game.rules, abilities=game.rules.abilities | {_TRYOUT_KEY: ability})
    state = replace(game.state, cards=game.state.cards | {serial: card}, estates=game.state.estates | {faction: estate})
    return Game(game.board, rules, state)
