"""A turn's cards and rulings as they stand, worked out from its entries."""

from collections.abc import Iterable, Sequence
from functools import reduce

from voevoda.campaign.entries import (
    CardDoubted,
    CardEntered,
    CardWithdrawn,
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
from voevoda.war.cards import Card, on_top_of
from voevoda.war.redraw import Redrawing, redraw, sector_named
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
        self.redrawings: list[Redrawing] = []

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
                    self.redrawings.append(edit.change)

    def on_its_map(self, game: Game) -> Game:
        """The game as the last turn left it, carried over to this turn's map."""
        return reduce(redraw, self.redrawings, game)

    def resolve(self, game: Game) -> Turn:
        """The game is already on this turn's map."""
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
        return set(filter(None, map(sector_named, subject.actions)))
    actions = (getattr(subject, field) for field in ("written", "action") if hasattr(subject, field))
    return set(
        filter(None, (*getattr(subject, "place", ()), getattr(subject, "county", ""), *map(sector_named, actions)))
    )


def replayed(acts: Iterable[Sequence[Edit]], game: Game) -> list[list[Entry]]:
    """The same acts for a turn that now begins differently. The engine itself reports a ruling that it cannot use."""
    acts, editions = list(acts), set()
    for edit in (edit for act in acts for edit in act):
        if isinstance(edit, MapRedrawn) and edit.change.base == game.board.edition:
            game = redraw(game, edit.change)
            editions.add(game.board.edition)

    def applies(edit: Edit) -> bool:
        if isinstance(edit, MapRedrawn):
            return edit.change.board.edition in editions
        named = sectors_of(edit.card) if isinstance(edit, CardEntered) else set()
        named |= sectors_of(edit.ruling) if isinstance(edit, RulingMade) else set()
        head = head_of(edit)
        return named <= game.board.sectors.keys() and (head is None or head[0] == "@" or head in game.state.units)

    return [[edit if applies(edit) else Stranded(edit) for edit in act] for act in acts]
