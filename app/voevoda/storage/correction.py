"""A change to an earlier turn, with all that follows from it. It touches no file."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.storage.draft import DraftT, PlayedTurn, TurnT
from voevoda.storage.entries import BaseEntry, EditT
from voevoda.storage.protocols import TurnLike
from voevoda.storage.store import encode

Drift = Literal["newer engine", "restored entries"]


class ReplayedTurn(NamedTuple, Generic[DraftT, TurnT]):
    """One turn of the corrected history, beside what it was."""

    acts: Sequence[Sequence[BaseEntry]]  # to be added to the log
    was: PlayedTurn[DraftT, TurnT]
    now: PlayedTurn[DraftT, TurnT]

    @property
    def goes_the_same(self) -> bool:
        return _have_same_course(self.was.turn, self.now.turn)

    def changed_reports(self) -> list[str]:
        """Return the readers whose reports on this turn are no longer the same."""
        old_reports = self.was.draft.reports(self.was.turn)
        new_reports = self.now.draft.reports(self.now.turn)
        return [reader for reader, report in new_reports.items() if old_reports.get(reader) != report]


def _have_same_course(one: TurnLike[Any], other: TurnLike[Any]) -> bool:
    # The steps are compared as they are stored, since Realm's do not all come back from the file with their types.
    return one.after.state == other.after.state and encode(one.steps) == encode(other.steps)


class BaseCorrection(Generic[EditT, DraftT, TurnT]):
    """The master's new acts in a past turn, and every turn since, played again.

    A change that is refused or cancelled leaves the correction as it was.
    """

    def __init__(self, history: Sequence[PlayedTurn[DraftT, TurnT]], head: int) -> None:
        """The history runs from the turn to be corrected up to the current one, which is not yet committed."""
        self._history = history
        self.head = head  # the state of the file that it was made for
        self.acts: list[list[EditT]] = []
        self.taken_back: list[list[EditT]] = []
        self.reason = ""  # the master's, which no player reads
        self.unchanged_replays = self._replay([])  # how the turns go today, with nothing corrected
        self.replays = self.unchanged_replays

    @property
    def number(self) -> int:
        """The number of the turn that is being corrected."""
        return self._history[0].turn.number

    @property
    def corrected(self) -> PlayedTurn[DraftT, TurnT]:
        """That turn, as it goes now."""
        return self.replays[0].now

    def drift(self) -> Drift | None:
        """Return why the stored turns, played again with nothing corrected, already go otherwise. It may be slow."""
        for replay in self.unchanged_replays[:-1]:
            if replay.goes_the_same:
                continue
            # A replay also writes again the cards of standing orders, even if the master had taken them back.
            stored = replay.was
            has_more_acts = len(replay.now.draft.acts) > len(stored.draft.acts)
            if has_more_acts and _have_same_course(stored.turn, stored.draft.resolve(stored.turn.before)):
                return "restored entries"
            return "newer engine"
        return None

    def add(self, edits: Sequence[EditT]) -> None:
        """Add one act to the corrected turn."""
        self._set_acts([*self.acts, self.corrected.draft.as_correction(edits)])
        self.taken_back = []

    def take_back(self) -> None:
        """Undo the last act, if there is one."""
        last = self.acts[-1:]
        self._set_acts(self.acts[:-1])
        self.taken_back += last

    def redo(self) -> None:
        """Restore the act that was last taken back."""
        self._set_acts([*self.acts, self.taken_back[-1]])
        self.taken_back.pop()

    def _set_acts(self, acts: list[list[EditT]]) -> None:
        self.replays = self._replay(acts)
        self.acts = acts

    def _replay(self, new_acts: list[list[EditT]]) -> list[ReplayedTurn[DraftT, TurnT]]:
        first, *later = self._history
        draft_type = type(first.draft)
        draft = draft_type([*first.draft.acts, *new_acts])
        draft.stranded = first.draft.stranded
        game = draft.apply_changes(first.turn.before, done=len(first.draft.changes))
        replays = [ReplayedTurn(new_acts, first, PlayedTurn(draft, draft.resolve(game)))]
        for was in progress.track(later):
            game = replays[-1].now.turn.after
            is_committed = was is not later[-1]
            if is_committed and draft_type.is_over(game):
                last_turn = game.state.turn - 1
                raise RefusalError(
                    _("The game would end in turn {turn}. Take back the commits after it first.", turn=last_turn)
                )
            acts = draft_type.replay_acts(was.draft.acts_to_replay(), game)
            draft = draft_type(acts)
            turn = draft.resolve(draft.apply_changes(game))
            replays.append(ReplayedTurn(acts, was, PlayedTurn(draft, turn)))
        return replays
