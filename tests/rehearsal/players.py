"""What the players mean to do in a turn, and by which way each of their cards reaches the master."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.war.rules.computer.hand_in import hand_in
from voevoda.war.rules.computer.styles import SENSIBLE
from voevoda.war.rules.model.cards import Card, Move, Wait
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
    """Return a card for every unit. In each turn one faction attacks, as the computer would, and the others patrol.

    If they all attacked at once, half of the units would die in a turn.
    """
    dice = Random(game.state.turn)
    attacker = list(game.state.factions)[game.state.turn]
    report = replace(opening_report(game, attacker), purses={})  # so that it buys nothing
    lines = hand_in(game, [report], {attacker: SENSIBLE}, seed="rehearsal", secret="rehearsal").lines
    written = {card.head: card for _text, card in lines if card.actions}
    return [written.get(code) or _patrol(game, unit, dice) for code, unit in game.state.units.items()]


def _patrol(game, unit, dice):
    """Return a card that takes a unit through its faction's own counties. At sea, or with nowhere to go, it waits."""
    own = {code for code, county in game.state.counties.items() if county.holder == unit.faction}
    moves = []
    place = unit.at
    for _phase in range(dice.randint(1, game.kind_of(unit).actions)):
        ways = sorted(own.intersection(game.board.neighbours[place]))
        if ways and not game.board.is_sea(place):
            place = dice.choice(ways)
            moves.append(Move(place))
    return Card(unit.code, tuple(moves) or (Wait(),))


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
