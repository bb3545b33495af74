"""A change to an earlier turn, with all that follows from it. It touches no file."""

from collections.abc import Sequence
from typing import NamedTuple

from voevoda.campaign.draft import Draft
from voevoda.campaign.entries import Edit, Entry
from voevoda.campaign.prepared import replayed
from voevoda.game.pace import paced
from voevoda.war.resolve import Turn
from voevoda.war.secrecy import turn_report


class PlayedTurn(NamedTuple):
    draft: Draft
    turn: Turn


class Replay(NamedTuple):
    """One turn of the corrected line, beside what it was."""

    acts: list[list[Entry]]
    was: PlayedTurn
    now: PlayedTurn

    def changed_reports(self) -> list[str]:
        was, now = self.was.turn, self.now.turn
        return [
            faction
            for faction in now.state.factions
            if faction not in was.state.factions or turn_report(was, faction) != turn_report(now, faction)
        ]


class Correction:
    def __init__(self, line: Sequence[PlayedTurn], head: int) -> None:
        """The line runs from the turn to be corrected up to the current one, which is not yet committed."""
        self._line = line
        self.head = head  # the state of the file that it was made for
        self.acts: list[list[Edit]] = []
        self.taken_back: list[list[Edit]] = []
        self.replays = self._replay()

    @property
    def number(self) -> int:
        return self._line[0].turn.number

    @property
    def corrected(self) -> PlayedTurn:
        return self.replays[0].now

    def add(self, edits: Sequence[Edit]) -> None:
        self.acts.append(list(edits))
        self.replays = self._replay()

    def take_back(self) -> None:
        self.taken_back += self.acts[-1:]
        self.acts = self.acts[:-1]
        self.replays = self._replay()

    def _replay(self) -> list[Replay]:
        first, *later = self._line
        draft = Draft([*first.draft.acts, *self.acts])
        draft.stranded = first.draft.stranded
        replays = [Replay([list(act) for act in self.acts], first, PlayedTurn(draft, draft.resolve(first.turn.before)))]
        with paced(later) as each:
            for was in each:
                game = replays[-1].now.turn.after
                acts = replayed(was.draft.to_replay(), game)
                draft = Draft(acts)
                replays.append(Replay(acts, was, PlayedTurn(draft, draft.resolve(draft.prepared(game)))))
        return replays
