"""A turn's cards, rulings and deeds as they stand, worked out from its entries."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from voevoda.storage.draft import BaseDraft
from voevoda.storage.entries import BaseEntry
from voevoda.tabletop.rules.acts import Act
from voevoda.war.campaign.acts import acts_in_force, replay_acts
from voevoda.war.campaign.card_changes import card_changes
from voevoda.war.campaign.card_sources import CardSources, is_by_a_person
from voevoda.war.campaign.entries import (
    AtTable,
    CardDoubted,
    CardEntered,
    CardLeft,
    CardWithdrawn,
    ComputerCleared,
    DeedDone,
    Edit,
    Entry,
    Guest,
    HandedOver,
    MapRedrawn,
    PhotoDoubted,
    PhotoLeftOut,
    RulingMade,
    RulingWithdrawn,
    SecondCardSettled,
    Sender,
    computer_faction_of,
    sender_of,
)
from voevoda.war.rules.deeds.apply_deed import redo_deeds
from voevoda.war.rules.deeds.redraw import Redrawing, redraw_game
from voevoda.war.rules.model.cards import Card, latest_cards, merge_cards, serials_on
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.rules.visibility.view import Report


class Draft(BaseDraft[Edit, Game, Turn]):
    """What has been entered for one turn of War. A card's head is its unit's code, or `@` and a faction."""

    def _clear(self) -> None:
        self.cards: dict[str, Card] = {}  # by head, in the order in which they were entered
        self.typed: list[CardEntered] = []  # every card that was entered, the replaced ones too
        self.sources = CardSources()
        self.notes: dict[str, str] = {}  # by head
        self.doubts: dict[str, CardDoubted] = {}  # by head
        self.doubted_photos: dict[int, PhotoDoubted] = {}  # by picture, the earliest first
        self.late: set[str] = set()  # the heads of the cards that were taken after the deadline
        self.left: dict[str, CardLeft] = {}  # by head, the late cards that were not taken
        self.rulings: list[Ruling] = []
        self.changes: list[Redrawing | Deed] = []
        self.tables: dict[str, list[Act]] = {}  # what has been done at each table of miniatures
        self.handovers: list[HandedOver] = []
        self.computer_purchases: dict[str, list[Deed]] = {}  # by faction

    def add(self, act: Sequence[BaseEntry]) -> None:
        """Take in the log's next act. One that clears the computer's entries has the turn worked out again."""
        count_before = len(self.acts)
        super().add(act)
        if any(isinstance(edit, ComputerCleared) for new_act in self.acts[count_before:] for edit in new_act):
            self._apply_afresh()

    def _sort_in(self, act: Sequence[BaseEntry]) -> None:
        cleared = {faction for entry in act if isinstance(entry, ComputerCleared) for faction in entry.factions}
        if cleared:
            self.stranded = [edit for edit in self.stranded if computer_faction_of(edit) not in cleared]
        super()._sort_in(act)

    def _apply_afresh(self) -> None:
        self._clear()
        self._apply(edit for act in acts_in_force(self.acts) for edit in act)

    def _apply(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            match edit:
                case CardEntered():
                    self._enter(edit)
                case CardDoubted():
                    self.doubts[edit.head] = edit
                case CardLeft():
                    self.left[edit.card.head] = edit
                    self.doubts.pop(edit.card.head, None)
                case CardWithdrawn(sender=Sender(guest=guest)):
                    self._take_back(edit.head, guest)
                case CardWithdrawn():
                    self.late.discard(edit.head)
                    self.sources.forget(edit.head)
                    self.cards.pop(edit.head, None)
                    self.doubts.pop(edit.head, None)
                    self.notes.pop(edit.head, None)
                case SecondCardSettled():
                    self.sources.settle(edit.head, edit.serial)
                case PhotoDoubted():
                    self.doubted_photos[edit.photo.picture] = edit
                case PhotoLeftOut():
                    self.doubted_photos.pop(edit.picture, None)
                case RulingMade():
                    self.rulings.append(edit.ruling)
                case RulingWithdrawn():
                    self.rulings = [ruling for ruling in self.rulings if ruling != edit.ruling]
                case MapRedrawn():
                    self.changes.append(edit.change)
                case DeedDone():
                    self._do(edit)
                case HandedOver():
                    self.handovers.append(edit)
                case AtTable():
                    self.tables.setdefault(edit.table, []).append(edit.act)

    def _do(self, edit: DeedDone) -> None:
        self.changes.append(edit.deed)
        if edit.computer_for:
            self.computer_purchases.setdefault(edit.computer_for, []).append(edit.deed)

    def _enter(self, edit: CardEntered) -> None:
        if edit.computer_for:
            self._enter_for_computer(edit)
            return
        card = edit.card
        self._put_in(edit)
        self._take_plays_from_computer(card)
        if not edit.sender:  # the master's mark is about a paper card, which no phone has seen
            self.doubts.pop(card.head, None)
        if edit.photo:
            self.doubted_photos.pop(edit.photo.picture, None)
        self._follow_lateness(edit)
        # A line that is added to a global form keeps the form's note, unless it brings its own.
        if edit.note or not card.is_form:
            self.notes[card.head] = edit.note

    def _put_in(self, edit: CardEntered) -> None:
        card = edit.card
        earlier = self.cards.pop(card.head, None)
        self.cards[card.head] = merge_cards(earlier, card)
        self.typed.append(edit)
        self.sources.add(edit)

    def _enter_for_computer(self, edit: CardEntered) -> None:
        """Put in the computer's card, unless its unit has a person's. Notes, doubts and late cards stay as they are."""
        if edit.card.is_form or not any(map(is_by_a_person, self.sources.standing(edit.card.head))):
            self._put_in(edit)

    def _take_plays_from_computer(self, card: Card) -> None:
        """Strike the operations that a person's card plays from the computer's other cards."""
        serials = serials_on(card)
        if not serials:
            return
        for head, other in list(self.cards.items()):
            if set(serials).isdisjoint(serials_on(other)) or not self.sources.strike_computers_plays(head, serials):
                continue
            standing = self.sources.standing(head)
            del self.cards[head]
            self.cards |= latest_cards(entry.card for entry in standing)
            self.typed += [entry for entry in standing if not entry.card.is_form]

    def computer_faction(self, head: str) -> str:
        """Return the faction for which the computer wrote all of a card, or else an empty text."""
        factions = {entry.computer_for for entry in self.sources.standing(head)}
        return factions.pop() if len(factions) == 1 else ""

    def cards_without_computers(self) -> dict[str, Card]:
        """Return the turn's cards by head, without whatever the computer wrote."""
        entries = [entry for head in self.cards for entry in self.sources.standing(head)]
        if not any(entry.computer_for for entry in entries):
            return dict(self.cards)
        return latest_cards(entry.card for entry in entries if not entry.computer_for)

    def _take_back(self, head: str, guest: Guest) -> None:
        self.sources.take_back(head, guest)
        standing = self.sources.standing(head)
        self.cards.pop(head, None)
        self.cards |= latest_cards(entry.card for entry in standing)
        self.typed += standing
        self.late.discard(head)
        self.late.update(entry.card.head for entry in standing if entry.late)

    def _keeps_redo(self, act: Sequence[Edit]) -> bool:
        """Return whether an act came by phone, and neither it nor what is undone changes the game."""
        edits = [*act, *(edit for undone in self.undone for edit in undone)]
        return self.is_from_outside(act) and not any(
            isinstance(edit, DeedDone | MapRedrawn | ComputerCleared) for edit in edits
        )

    def _follow_lateness(self, entry: CardEntered) -> None:
        """Follow a card that has been entered. A global form is only added to, so its other lines stay as they were."""
        head = entry.card.head
        if entry.late:
            self.late.add(head)
        elif not entry.card.is_form:
            self.late.discard(head)
        left = self.left.get(head)
        if left and not entry.standing and (not entry.card.is_form or left.card == entry.card):
            del self.left[head]

    @staticmethod
    def is_from_outside(act: Sequence[Edit]) -> bool:
        """Return whether an act came by phone. One in which the master brings back a phone's card did not."""
        return sender_of(act[0]) is not None and not isinstance(act[-1], SecondCardSettled)

    def act_with_receipt(self, receipt: str) -> list[Edit] | None:
        """Return what a sending has stored, if it has come before and still stands."""
        for act in self.acts:
            if (sender := sender_of(act[0])) and sender.receipt == receipt:
                return act
        return None

    @property
    def deeds(self) -> list[Deed]:
        """The turn's changes, without the changes of map."""
        return [change for change in self.changes if not isinstance(change, Redrawing)]

    def apply_changes(self, game: Game, done: int = 0) -> Game:
        """Return the game with the turn's changes made to it. The first `done` of them are in it already."""
        deeds: list[Deed] = []  # since the last change of map
        for change in self.changes[done:]:
            if isinstance(change, Redrawing):
                game = redraw_game(redo_deeds(game, deeds), change)
                deeds = []
            else:
                deeds.append(change)
        return redo_deeds(game, deeds)

    def resolve(self, game: Game) -> Turn:
        """Play the turn's cards and rulings on a game that has had the turn's changes made to it."""
        from voevoda.war.rules.turn.resolve import resolve  # the window shows the map before it loads the engine

        return self._with_card_changes(resolve(game, self.cards.values(), self.rulings))

    def stored_turn(self, before: Game, steps: tuple[Step, ...], after: Game) -> Turn:
        """Return this turn as it was committed, from its stored steps."""
        return self._with_card_changes(Turn(before, latest_cards(self.cards.values()), steps, after.state))

    def _with_card_changes(self, turn: Turn) -> Turn:
        changes = card_changes(acts_in_force(self.acts), self.stranded, turn.cards, turn.before)
        return replace(turn, card_changes=changes)

    @staticmethod
    def as_correction(edits: Sequence[Edit]) -> list[Edit]:
        """Return the edits as a correction stores them: its cards are marked, so that reports show them as changed."""
        return [
            replace(edit, is_correction=True) if isinstance(edit, CardEntered | CardWithdrawn) else edit
            for edit in edits
        ]

    @staticmethod
    def replay_acts(acts: Iterable[Sequence[Edit]], game: Game) -> list[list[Entry]]:
        """Return the same acts for a turn that now begins with this game."""
        return replay_acts(acts, game)

    @staticmethod
    def reports(turn: Turn) -> dict[str, Report]:
        """Return each faction's report of a turn, by the faction's id. A retired faction gets none."""
        return {key: turn_report(turn, key) for key, faction in turn.state.factions.items() if not faction.retired}
