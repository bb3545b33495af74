"""A turn's cards and rulings as they stand, worked out from its entries."""

from collections.abc import Iterable, Sequence

from voevoda.campaign.entries import (
    AtTable,
    CardDoubted,
    CardEntered,
    CardWithdrawn,
    DeedDone,
    Edit,
    Entry,
    MapRedrawn,
    Redone,
    RulingMade,
    RulingWithdrawn,
    SetAside,
    Stranded,
    Undone,
)
from voevoda.tabletop.acts import Act
from voevoda.war.cards import Card, on_top_of
from voevoda.war.deeds import Deed
from voevoda.war.hand import attempt
from voevoda.war.redraw import Redrawing, redraw, sectors_named
from voevoda.war.resolve import Turn, resolve
from voevoda.war.rulings import Ruling
from voevoda.war.state import Game


class Draft:
    """An act is the entries of one gesture: a card typed, or a whole file of them."""

    def __init__(self, acts: Iterable[Sequence[Entry]] = ()) -> None:
        self.acts: list[list[Edit]] = []  # those that stand
        self.undone: list[list[Edit]] = []
        self.set_aside: dict[int, list[list[Edit]]] = {}
        self.stranded: list[Edit] = []
        self._clear()
        for act in acts:
            self.add(act)

    def _clear(self) -> None:
        self.cards: dict[str, Card] = {}  # by head, in the order entered
        self.typed: list[CardEntered] = []  # replaced ones too
        self.notes: dict[str, str] = {}
        self.doubts: dict[str, CardDoubted] = {}
        self.rulings: list[Ruling] = []
        self.changes: list[Redrawing | Deed] = []
        self.tables: dict[str, list[Act]] = {}

    def add(self, act: Sequence[Entry]) -> None:
        for entry in act:
            match entry:
                case Undone() if self.acts:
                    self.undone.append(self.acts.pop())
                    self._clear()
                    self._apply(edit for standing in self.acts for edit in standing)
                case Redone() if self.undone:
                    self.acts.append(self.undone.pop())
                    self._apply(self.acts[-1])
                case SetAside():
                    self.set_aside = entry.turns
                case Stranded():
                    self.stranded.append(entry.edit)
        if edits := [entry for entry in act if isinstance(entry, Edit)]:
            self.acts.append(edits)
            self.undone.clear()
            self._apply(edits)

    def _apply(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            match edit:
                case CardEntered(card=card):
                    self.cards[card.head] = on_top_of(self.cards.pop(card.head, None), card)
                    self.typed.append(edit)
                    self.doubts.pop(card.head, None)
                    if edit.note or not card.is_form:
                        self.notes[card.head] = edit.note
                case CardDoubted():
                    self.doubts[edit.head] = edit
                case CardWithdrawn():
                    for table in (self.cards, self.doubts, self.notes):
                        table.pop(edit.head, None)
                case RulingMade():
                    self.rulings.append(edit.ruling)
                case RulingWithdrawn():
                    self.rulings = [ruling for ruling in self.rulings if ruling != edit.ruling]
                case MapRedrawn():
                    self.changes.append(edit.change)
                case DeedDone():
                    self.changes.append(edit.deed)
                case AtTable():
                    self.tables.setdefault(edit.table, []).append(edit.act)

    @property
    def deeds(self) -> list[Deed]:
        return [change for change in self.changes if not isinstance(change, Redrawing)]

    def prepared(self, game: Game, done: int = 0) -> Game:
        """The game as the last turn left it, or with so many changes done, brought through the rest."""
        for change in self.changes[done:]:
            game = redraw(game, change) if isinstance(change, Redrawing) else attempt(game, change).game
        return game

    def resolve(self, game: Game) -> Turn:
        """The game is already prepared."""
        return resolve(game, self.cards.values(), self.rulings)

    def to_replay(self) -> list[list[Edit]]:
        """What is stranded goes first: it may apply again, and must not displace what was entered after it."""
        return [[edit] for edit in self.stranded] + self.acts


def head_of(edit: Edit) -> str | None:
    if isinstance(edit, CardEntered):
        return edit.card.head
    return edit.head if isinstance(edit, CardDoubted | CardWithdrawn) else None


def sectors_of(subject: Card | Ruling) -> set[str]:
    """Those that it names."""
    if isinstance(subject, Card):
        return sectors_named(subject.actions)
    actions = (getattr(subject, field) for field in ("written", "action") if hasattr(subject, field))
    return set(filter(None, (*getattr(subject, "place", ()), getattr(subject, "county", "")))) | sectors_named(actions)
