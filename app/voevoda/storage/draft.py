"""A turn's entries as they stand, after undo and redo. Each rule set says what its edits mean."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from voevoda.storage.entries import BaseEdit, BaseEntry, EditT, Redone, SetAside, Stranded, Undone
from voevoda.storage.protocols import GameT, TurnLike

TurnT = TypeVar("TurnT", bound=TurnLike[Any])


class BaseDraft(Generic[EditT, GameT, TurnT]):
    """What has been entered for one turn.

    It is built from acts. An act is the entries of one gesture, such as a typed card or a whole file of cards, and
    is one step of undo.
    """

    changes: Sequence[object]  # the edits that change the game before the turn is played, such as purchases

    def __init__(self, acts: Iterable[Sequence[BaseEntry]] = ()) -> None:
        self.acts: list[list[EditT]] = []  # those that stand
        self.undone: list[list[EditT]] = []
        self._undone_places: list[int] = []  # where each of those stood
        self._last_redone_place = 0
        self.set_aside: dict[int, list[list[EditT]]] = {}
        self.stranded: list[EditT] = []
        # The undos are settled first, since each would otherwise have the whole turn worked out again.
        for act in acts:
            self._sort_in(act)
        self._apply_afresh()

    def add(self, act: Sequence[BaseEntry]) -> None:
        """Take in the log's next act."""
        count_before = len(self.acts)
        self._sort_in(act)
        is_redone_under_others = isinstance(act[0], Redone) and self._last_redone_place < count_before
        if is_redone_under_others or any(isinstance(entry, Undone) for entry in act):
            self._apply_afresh()
        else:
            self._apply(edit for new_act in self.acts[count_before:] for edit in new_act)

    def _sort_in(self, act: Sequence[BaseEntry]) -> None:
        """Put an act's entries among those that stand, are undone, are set aside or are stranded."""
        edits = []
        for entry in act:
            match entry:
                case BaseEdit():
                    edits.append(cast("EditT", entry))
                case Undone() if 0 <= entry.skips < len(self.acts):
                    place = len(self.acts) - 1 - entry.skips
                    self.undone.append(self.acts.pop(place))
                    self._undone_places.append(place)
                case Redone() if self.undone:
                    self._last_redone_place = self._undone_places.pop()
                    self.acts.insert(self._last_redone_place, self.undone.pop())
                case SetAside():
                    self.set_aside = entry.turns
                case Stranded():
                    self.stranded.append(entry.edit)
        if edits:
            self.acts.append(edits)
            if not self._keeps_redo(edits):
                self.undone.clear()
                self._undone_places.clear()

    def _keeps_redo(self, act: Sequence[EditT]) -> bool:
        """Return whether what is undone can still be redone after this new act."""
        return False

    def _apply_afresh(self) -> None:
        self._clear()
        self._apply(edit for act in self.acts for edit in act)

    @staticmethod
    def is_from_outside(act: Sequence[EditT]) -> bool:
        """Return whether an act was sent by someone who is not at this keyboard. Ctrl+Z passes over those."""
        return False

    def places_of_acts(self, *, from_outside: bool) -> list[int]:
        """Return the places in `acts` of those that came from outside, or else of the master's own."""
        return [place for place, act in enumerate(self.acts) if self.is_from_outside(act) == from_outside]

    def acts_to_replay(self) -> list[list[EditT]]:
        """Return the acts to enter again if this turn comes to begin differently.

        Stranded edits go first: they may apply again, and must not displace what was entered after them.
        """
        return [[edit] for edit in self.stranded] + self.acts

    @abstractmethod
    def _clear(self) -> None:
        """Forget all that `_apply` has worked out."""

    @abstractmethod
    def _apply(self, edits: Iterable[EditT]) -> None:
        """Work these edits into the turn's cards, rulings and changes."""

    @abstractmethod
    def apply_changes(self, game: GameT, done: int = 0) -> GameT:
        """Return the game with this turn's changes made. The given game already has the first `done` of them."""

    @abstractmethod
    def resolve(self, game: GameT) -> TurnT:
        """Play the turn on a game that is already prepared."""

    @abstractmethod
    def stored_turn(self, before: GameT, steps: tuple[Any, ...], after: GameT) -> TurnT:
        """Return this turn as it was committed, without playing it again."""

    @staticmethod
    @abstractmethod
    def replay_acts(acts: Iterable[Sequence[EditT]], game: GameT) -> Sequence[Sequence[BaseEntry]]:
        """Return the same acts for a turn that now begins with this game. Edits that no longer apply are stranded."""

    @staticmethod
    def as_correction(edits: Sequence[EditT]) -> list[EditT]:
        """Return the edits as they are stored when they correct a committed turn."""
        return list(edits)

    @staticmethod
    def is_over(game: GameT) -> bool:
        """Return whether no turn can follow."""
        return False

    @staticmethod
    @abstractmethod
    def reports(turn: TurnT) -> Mapping[str, object]:
        """Return the turn's reports by reader, so that a correction can tell whose have changed."""


DraftT = TypeVar("DraftT", bound=BaseDraft[Any, Any, Any])


class PlayedTurn(NamedTuple, Generic[DraftT, TurnT]):
    """A resolved turn, with the entries that it was played from."""

    draft: DraftT
    turn: TurnT
