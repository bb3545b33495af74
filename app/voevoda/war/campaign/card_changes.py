"""Finds the cards that do not stand as they were handed in, so that no report puts words in a player's mouth."""

from collections.abc import Iterable, Mapping, Sequence

from voevoda.base.codes import in_code_order
from voevoda.war.campaign.entries import CardEntered, CardWithdrawn, DeedDone, Edit, MapRedrawn
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.cards import Card, CardChange, CardChangeCause, faction_of_form, is_form, merge_cards
from voevoda.war.rules.model.state import Game


def card_changes(
    acts: Iterable[Sequence[Edit]], stranded: Iterable[Edit], cards: Mapping[str, Card], game: Game
) -> tuple[CardChange, ...]:
    """Return a change for each card that differs from what was handed in. `cards` are those that the acts leave."""
    history = _CardHistory(game.prelude.opening if game.prelude else game)
    for act in acts:
        history.follow(act)
    for edit in stranded:
        if isinstance(edit, CardEntered) and not edit.standing:
            history.add_stranded(edit.card)
    changes = list(history.of_former_writers)
    for head in in_code_order(history.causes):
        faction, written = history.written.get(head, (history.faction_of(head), None))
        if faction and written != cards.get(head):
            changes.append(CardChange(head, faction, written, history.causes[head]))
    return tuple(changes)


class _CardHistory:
    """Follows a turn's acts, and keeps what each player wrote apart from what the master made of it."""

    def __init__(self, opening: Game) -> None:
        self._units = opening.state.units
        self._new_factions: dict[str, str] = {}  # by unit, for those that deeds have made or handed over
        self._heads_touched: set[str] = set()
        self.written: dict[str, tuple[str, Card]] = {}  # by head, the faction that wrote it, and the card
        self.causes: dict[str, CardChangeCause] = {}  # by head, why it was last changed
        self.of_former_writers: list[CardChange] = []  # cards that were withdrawn as their units changed sides

    def faction_of(self, head: str) -> str | None:
        """Return the faction whose card has this head, at the point that the acts have reached."""
        if is_form(head):
            return faction_of_form(head)
        unit = self._units.get(head)
        return self._new_factions.get(head, unit.faction if unit else None)

    def follow(self, act: Sequence[Edit]) -> None:
        """Take in one act. The entries for cards that follow a deed or a new map in it are its consequences."""
        cause: CardChangeCause | None = None
        for edit in act:
            match edit:
                case MapRedrawn():
                    cause = "map"
                case DeedDone():
                    cause = "deed"
                    self._follow_deed(edit.deed)
                case CardEntered(standing=True):
                    self._forget(edit.card.head)
                case CardEntered() | CardWithdrawn():
                    self._follow_card(edit, "correction" if edit.is_correction else cause)

    def _follow_deed(self, deed: deeds.Deed) -> None:
        match deed:
            case deeds.Raise() | deeds.PlaceUnit():
                self._new_factions[deed.code] = deed.faction
            case deeds.ChangeUnit(faction=str(faction)):
                self._new_factions[deed.code] = faction
            case deeds.PassUnit():
                self._new_factions[deed.unit] = deed.to
            case deeds.SetStanding():
                self._forget(deed.unit)

    def _follow_card(self, edit: CardEntered | CardWithdrawn, cause: CardChangeCause | None) -> None:
        head = edit.head if isinstance(edit, CardWithdrawn) else edit.card.head
        self._heads_touched.add(head)
        self._settle_with_former_writer(head)
        if cause:
            # A card that a standing order wrote is nobody's word.
            if head in self.written or cause == "correction":
                self.causes[head] = cause
        elif isinstance(edit, CardWithdrawn):
            self._forget(head)
        else:
            self._write(edit.card)
            if not edit.card.is_form:  # a global form is only added to, so its changed lines stay changed
                self.causes.pop(head, None)

    def add_stranded(self, card: Card) -> None:
        """Take in a card that a correction has left with something that is not in the game.

        Its place among the acts is not known, so it counts only if nothing else can have been meant for its unit.
        """
        if card.is_form or not (card.head in self._heads_touched or card.head in self._new_factions):
            self._write(card)
            self.causes[card.head] = "stranded"

    def _write(self, card: Card) -> None:
        if faction := self.faction_of(card.head):
            _writer, earlier = self.written.get(card.head, (faction, None))
            self.written[card.head] = faction, merge_cards(earlier, card)

    def _settle_with_former_writer(self, head: str) -> None:
        """Put aside what was written for a unit that has changed sides since, so that no other faction reads it."""
        if head not in self.written:
            return
        faction, card = self.written[head]
        if faction != self.faction_of(head):
            self.of_former_writers.append(CardChange(head, faction, card, "deed"))
            self._forget(head)

    def _forget(self, head: str) -> None:
        self.written.pop(head, None)
        self.causes.pop(head, None)
