"""A turn's entries as they stand, after undo and redo. Each rule set says what its edits mean."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from voevoda.storage.entries import AnyEdit, AnyEntry, E, Redone, SetAside, Stranded, Undone
from voevoda.storage.protocols import AnyTurn, G

T = TypeVar("T", bound=AnyTurn[Any])


class AnyDraft(Generic[E, G, T]):
    """What has been entered for one turn.

    It is built from acts. An act is the entries of one gesture, such as a typed card or a whole file of cards, and
    is one step of undo.
    """

    changes: Sequence[object]  # the edits that change the game before the turn is played, such as purchases

    def __init__(self, acts: Iterable[Sequence[AnyEntry]] = ()) -> None:
        self.acts: list[list[E]] = []  # those that stand
        self.undone: list[list[E]] = []
        self.set_aside: dict[int, list[list[E]]] = {}
        self.stranded: list[E] = []
        self._clear()
        for act in acts:
            self.add(act)

    def add(self, act: Sequence[AnyEntry]) -> None:
        """Take in the log's next act."""
        edits = []
        for entry in act:
            match entry:
                case AnyEdit():
                    edits.append(cast("E", entry))
                case Undone() if self.acts:
                    self._undo()
                case Redone() if self.undone:
                    self.acts.append(self.undone.pop())
                    self._apply(self.acts[-1])
                case SetAside():
                    self.set_aside = entry.turns
                case Stranded():
                    self.stranded.append(entry.edit)
        if edits:
            self.acts.append(edits)
            self.undone.clear()
            self._apply(edits)

    def _undo(self) -> None:
        self.undone.append(self.acts.pop())
        self._clear()
        self._apply(edit for act in self.acts for edit in act)

    def to_replay(self) -> list[list[E]]:
        """Return the acts to enter again if this turn comes to begin differently.

        Stranded edits go first: they may apply again, and must not displace what was entered after them.
        """
        return [[edit] for edit in self.stranded] + self.acts

    @abstractmethod
    def _clear(self) -> None:
        """Forget all that `_apply` has worked out."""

    @abstractmethod
    def _apply(self, edits: Iterable[E]) -> None:
        """Work these edits into the turn's cards, rulings and changes."""

    @abstractmethod
    def prepared(self, game: G, done: int = 0) -> G:
        """Return the game with this turn's changes made. The given game already has the first `done` of them."""

    @abstractmethod
    def resolve(self, game: G) -> T:
        """Play the turn on a game that is already prepared."""

    @abstractmethod
    def stored(self, before: G, steps: tuple[Any, ...], after: G) -> T:
        """Return this turn as it was committed, without playing it again."""

    @staticmethod
    @abstractmethod
    def replayed(acts: Iterable[Sequence[E]], game: G) -> Sequence[Sequence[AnyEntry]]:
        """Return the same acts for a turn that now begins with this game. Edits that no longer apply are stranded."""

    @staticmethod
    def is_over(game: G) -> bool:
        """Return whether no turn can follow."""
        return False

    @staticmethod
    @abstractmethod
    def reports(turn: T) -> Mapping[str, object]:
        """Return the turn's reports by reader, so that a correction can tell whose have changed."""


D = TypeVar("D", bound=AnyDraft[Any, Any, Any])


class AnyPlayedTurn(NamedTuple, Generic[D, T]):
    """A resolved turn, with the entries that it was played from."""

    draft: D
    turn: T
