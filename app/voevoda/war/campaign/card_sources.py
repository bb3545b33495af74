"""Keeps what each source has said of each unit, and so finds the cards on which two sources differ."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.war.campaign.entries import CardEntered, Guest
from voevoda.war.rules.model.cards import Card, Play, without_plays
from voevoda.war.rules.orders.writer import write_card


class SecondCard(NamedTuple):
    """A card that came by phone in place of another source's. The later one counts, unless the master says not."""

    serial: str  # of the operation card, if these are lines of a global form
    earlier: CardEntered
    later: CardEntered

    @property
    def head(self) -> str:
        return self.later.card.head


def source_of(entry: CardEntered) -> Guest | None:
    """Return the link by which a card came, or None if it was entered on the laptop."""
    return entry.sender.guest if entry.sender else None


def is_by_a_person(entry: CardEntered) -> bool:
    """Return whether a card is someone's word, and was not written by a standing order or by the computer."""
    return not entry.standing and not entry.computer_for


class CardSources:
    """Has each source's last word on each unit, and on each operation card of a global form."""

    def __init__(self) -> None:
        self._words: dict[str, dict[str, list[CardEntered]]] = {}  # by head and serial, the latest last

    def add(self, entry: CardEntered) -> None:
        """Take in a card. One that is entered on the laptop is final, since the master was shown what it replaces."""
        by_serial = self._words.setdefault(entry.card.head, {})
        for serial, part in _parts_of(entry):
            earlier = by_serial.get(serial, []) if entry.sender else []
            others = [word for word in earlier if source_of(word) != source_of(entry)]
            by_serial[serial] = [*others, part]

    def forget(self, head: str) -> None:
        """Drop all that was said of a card that has been withdrawn."""
        self._words.pop(head, None)

    def settle(self, head: str, serial: str) -> None:
        """Keep only the last word."""
        del self._words.get(head, {}).get(serial, [])[:-1]

    def standing(self, head: str) -> list[CardEntered]:
        """Return the entry of a unit's card, or one for each operation card on a global form."""
        return [words[-1] for words in self._words.get(head, {}).values()]

    def take_back(self, head: str, guest: Guest) -> None:
        """Drop what one link has said. Whatever another source said before it stands again."""
        kept = {
            serial: [word for word in words if source_of(word) != guest]
            for serial, words in self._words.get(head, {}).items()
        }
        self._words[head] = {serial: words for serial, words in kept.items() if words}

    def strike_computers_plays(self, head: str, serials: Collection[str]) -> bool:
        """Take these operations off what the computer has written on a card, and return whether it had played any."""
        by_serial = self._words.get(head, {})
        has_struck = False
        for serial, (*_earlier, last) in list(by_serial.items()):
            card = without_plays(last.card, serials)
            if not last.computer_for or card == last.card:
                continue
            has_struck = True
            if card.actions:
                by_serial[serial] = [replace(last, text=write_card(card), card=card)]
            else:
                del by_serial[serial]
        return has_struck

    def second_cards(self) -> list[SecondCard]:
        """Return what the master has yet to look at."""
        found = []
        for by_serial in self._words.values():
            for serial, (*earlier, last) in by_serial.items():
                if differing := [word for word in earlier if word.card != last.card and is_by_a_person(word)]:
                    found.append(SecondCard(serial, differing[-1], last))
        return found


def _parts_of(entry: CardEntered) -> Iterator[tuple[str, CardEntered]]:
    """Yield a unit's card whole, and a global form in parts, each of which plays one serial."""
    card = entry.card
    if not card.is_form:
        yield "", entry
        return
    plays = [action for action in card.actions if isinstance(action, Play)]
    for serial in dict.fromkeys(play.serial for play in plays):
        yield serial, replace(entry, card=Card(card.head, tuple(play for play in plays if play.serial == serial)))
