"""What the players mean to do in a turn, and by which way each of their cards reaches the master."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.war.rules.computer.hand_in import hand_in
from voevoda.war.rules.computer.styles import SENSIBLE
from voevoda.war.rules.model.cards import Card, Wait
from voevoda.war.rules.visibility.secrecy import opening_report

FROM_PLAYERS_PHONES = 8
FROM_THE_HELPER = 10
TYPED = 8  # besides those of units that are too new to have a printed card


class Post(NamedTuple):
    """One turn's cards, by the way that they come."""

    from_players: list[Card]
    from_helper: list[Card]
    typed: list[Card]
    ticked: list[Card]
    late: list[Card]

    @property
    def cards(self):
        return [card for pile in self for card in pile]


def cards_meant(game):
    """Return a card for every unit. The computer player thinks for the players, but does not shop for them."""
    reports = [replace(opening_report(game, faction), purses={}) for faction in game.state.factions]
    styles = dict.fromkeys(game.state.factions, SENSIBLE)
    lines = hand_in(game, reports, styles, seed="rehearsal", secret="rehearsal").lines
    written = {card.head: card for _text, card in lines if card.actions}
    return [written.get(unit, Card(unit, (Wait(),))) for unit in game.state.units]


def post_of(game, printed_units):
    """Share a turn's cards out among the ways. The same game always gives the same post."""
    cards = cards_meant(game)
    Random(game.state.turn).shuffle(cards)
    on_blanks = [card for card in cards if card.head not in printed_units]
    rest = [card for card in cards if card.head in printed_units]

    def take(count):
        return [rest.pop() for _card in range(count)]

    return Post(
        from_players=take(FROM_PLAYERS_PHONES),
        from_helper=take(FROM_THE_HELPER),
        typed=on_blanks + take(TYPED),
        late=take(1),
        ticked=rest,
    )
