"""A change to an earlier turn, with all that follows from it. It touches no file."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.storage.draft import AnyPlayedTurn, D, T
from voevoda.storage.entries import AnyEntry, E


class AnyReplay(NamedTuple, Generic[D, T]):
    """One turn of the corrected line, beside what it was."""

    acts: Sequence[Sequence[AnyEntry]]
    was: AnyPlayedTurn[D, T]
    now: AnyPlayedTurn[D, T]

    def changed_reports(self) -> list[str]:
        was, now = (played.draft.reports(played.turn) for played in (self.was, self.now))
        return [reader for reader, report in now.items() if was.get(reader) != report]


class AnyCorrection(Generic[E, D, T]):
    def __init__(self, line: Sequence[AnyPlayedTurn[D, T]], head: int) -> None:
        """The line runs from the turn to be corrected up to the current one, which is not yet committed."""
        self._line = line
        self.head = head  # the state of the file that it was made for
        self.acts: list[list[E]] = []
        self.taken_back: list[list[E]] = []
        self.replays = self._replay()

    @property
    def number(self) -> int:
        return self._line[0].turn.number

    @property
    def corrected(self) -> AnyPlayedTurn[D, T]:
        return self.replays[0].now

    def add(self, edits: Sequence[E]) -> None:
        self.acts.append(list(edits))
        try:
            self.replays = self._replay()
        except BaseException:
            self.acts.pop()
            raise
        self.taken_back = []

    def redo(self) -> None:
        *earlier, last = self.taken_back
        self.add(last)
        self.taken_back = earlier

    def take_back(self) -> None:
        self.taken_back += self.acts[-1:]
        self.acts = self.acts[:-1]
        self.replays = self._replay()

    def _replay(self) -> list[AnyReplay[D, T]]:
        first, *later = self._line
        draft = (kind := type(first.draft))([*first.draft.acts, *self.acts])
        draft.stranded = first.draft.stranded
        game = draft.prepared(first.turn.before, len(first.draft.changes))
        replays = [AnyReplay([list(act) for act in self.acts], first, AnyPlayedTurn(draft, draft.resolve(game)))]
        for was in progress.track(later):
            game = replays[-1].now.turn.after
            if was is not later[-1] and kind.is_over(game):
                cause = _(
                    "The game would end in turn {turn}. Take back the commits after it first.",
                    turn=game.state.turn - 1,
                )
                raise RefusalError(cause)
            draft = kind(acts := kind.replayed(was.draft.to_replay(), game))
            replays.append(AnyReplay(acts, was, AnyPlayedTurn(draft, draft.resolve(draft.prepared(game)))))
        return replays
