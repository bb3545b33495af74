"""A turn's cards and rulings as they stand, worked out from its entries."""

from collections.abc import Iterable

from voevoda.campaign.entries import CardEntered, CardWithdrawn, Entry, RulingMade, RulingWithdrawn
from voevoda.war.cards import Card, on_top_of
from voevoda.war.rulings import Ruling


class Draft:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.cards: dict[str, Card] = {}  # by head, in the order entered
        self.rulings: list[Ruling] = []
        for entry in entries:
            match entry:
                case CardEntered(card=card):
                    self.cards[card.head] = on_top_of(self.cards.pop(card.head, None), card)
                case CardWithdrawn():
                    self.cards.pop(entry.head, None)
                case RulingMade():
                    self.rulings.append(entry.ruling)
                case RulingWithdrawn():
                    self.rulings = [ruling for ruling in self.rulings if ruling != entry.ruling]
