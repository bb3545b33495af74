"""A turn's entries as they stand. Each rule set says what its edits mean."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from voevoda.storage.entries import AnyEdit, AnyEntry, E, Redone, SetAside, Stranded, Undone
from voevoda.storage.protocols import AnyTurn, G

T = TypeVar("T", bound=AnyTurn[Any])


class AnyDraft(Generic[E, G, T]):
    """An act is the entries of one gesture: a card typed, or a whole file of them."""

    changes: Sequence[object]  # what changes the game before the turn is played

    def __init__(self, acts: Iterable[Sequence[AnyEntry]] = ()) -> None:
        self.acts: list[list[E]] = []  # those that stand
        self.undone: list[list[E]] = []
        self.set_aside: dict[int, list[list[E]]] = {}
        self.stranded: list[E] = []
        self._clear()
        for act in acts:
            self.add(act)

    def add(self, act: Sequence[AnyEntry]) -> None:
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
        if edits := [cast("E", entry) for entry in act if isinstance(entry, AnyEdit)]:
            self.acts.append(edits)
            self.undone.clear()
            self._apply(edits)

    def to_replay(self) -> list[list[E]]:
        """What is stranded goes first: it may apply again, and must not displace what was entered after it."""
        return [[edit] for edit in self.stranded] + self.acts

    def _clear(self) -> None:
        raise NotImplementedError

    def _apply(self, edits: Iterable[E]) -> None:
        raise NotImplementedError

    def prepared(self, game: G, done: int = 0) -> G:
        """The game as the last turn left it, or with so many changes done, brought through the rest."""
        raise NotImplementedError

    def resolve(self, game: G) -> T:
        """The game is already prepared."""
        raise NotImplementedError

    def stored(self, before: G, steps: tuple[Any, ...], after: G) -> T:
        """This turn, as it was committed."""
        raise NotImplementedError

    @staticmethod
    def replayed(acts: Iterable[Sequence[E]], game: G) -> Sequence[Sequence[AnyEntry]]:
        """The same acts for a turn that now begins differently."""
        raise NotImplementedError

    @staticmethod
    def is_over(game: G) -> bool:
        """Whether no turn can follow."""
        return False

    @staticmethod
    def reports(turn: T) -> Mapping[str, object]:
        """By reader."""
        raise NotImplementedError


D = TypeVar("D", bound=AnyDraft[Any, Any, Any])


class AnyPlayedTurn(NamedTuple, Generic[D, T]):
    draft: D
    turn: T
