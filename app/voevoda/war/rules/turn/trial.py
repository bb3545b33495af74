"""Plays a card on a copy of a turn, to see what it does."""

from collections.abc import Iterable

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.deeds.grants import wrong_with_grant
from voevoda.war.rules.model.ability import LARGEST, Ability
from voevoda.war.rules.model.cards import Card, Play, is_form, on_top_of
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game, OperationCard
from voevoda.war.rules.orders import Reader, UnreadableError
from voevoda.war.rules.turn.resolve import Turn, resolve

SERIAL = "TRY"

_KEY = " trial"  # no card of a deck can have it


def try_card(
    game: Game, cards: Iterable[Card], rulings: Iterable[Ruling], ability: Ability, head: str, written: str
) -> Turn:
    """The faction has energy enough.

    What is written follows the serial, and goes ahead of the unit's card if one is in. For a card that works by itself
    it is the unit's whole card.
    """
    state, faction = game.state, game.faction_of(head)
    serial = next(one for n in range(len(state.cards) + 1) if (one := SERIAL + str(n or "")) not in state.cards)
    held = OperationCard(faction, _KEY, owners=(head,) * (ability.tags.automatic and not is_form(head)))
    estates = state.estates | {faction: replace(state.estates[faction], energy=LARGEST)}
    rules = replace(game.rules, abilities=game.rules.abilities | {_KEY: ability})
    game = Game(game.board, rules, replace(state, cards=state.cards | {serial: held}, estates=estates))
    if cause := wrong_with_grant(game, held):
        raise RefusalError(cause)
    standing = {card.head: card for card in cards}
    try:
        card = Reader(game).box(head, written if ability.tags.automatic else f"#{serial} {written}").card
    except UnreadableError as error:
        raise RefusalError(_("The trial card cannot be read: {cause}", cause=error.cause)) from None
    if card.is_form:
        standing[head] = on_top_of(standing.get(head), card)
    elif len(card.actions) == 1 and not ability.tags.automatic and head in standing:
        rest = (action for action in standing[head].actions if not isinstance(action, Play))
        standing[head] = Card(head, (*card.actions, *rest))
    elif card.actions:
        standing[head] = card
    return resolve(game, standing.values(), rulings)
