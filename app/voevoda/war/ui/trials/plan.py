"""What the master has chosen for a trial and what has come of it, which outlive the screen."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from voevoda.maps.model.board import Board
from voevoda.war.printing.trial_report import TrialShown
from voevoda.war.rules.computer.styles import Style
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.trials.setup import Trial
from voevoda.war.rules.trials.terms import USUAL_GAMES, USUAL_SEED, USUAL_TURNS
from voevoda.war.ui.trials.changes import Change
from voevoda.war.ui.trials.ground import Ground, Subject


class TrialRun(NamedTuple):
    """A trial that has been played."""

    trial: Trial
    shown: TrialShown
    ground: Ground  # with the changes
    unchanged: Game
    changes: list[Change]

    def describe_changes(self) -> list[str]:
        return [change.describe(self.unchanged) for change in self.changes]


@dataclass
class TrialPlan:
    """The terms and the changes of the next trial, and the last two that were played."""

    board: Board  # of the position that all this was chosen for
    subject: Subject
    games: int = USUAL_GAMES
    turns: int = USUAL_TURNS
    seed: int = USUAL_SEED
    styles: dict[str, Style] = field(default_factory=dict)  # of the factions that were given one
    ready_start: int = 0  # its place among a bare map's sets of rules
    changes: list[Change] = field(default_factory=list)
    latest: TrialRun | None = None
    earlier: TrialRun | None = None

    def carried_to(self, board: Board, subject: Subject) -> "TrialPlan":
        """Return the plan to go on with. Only the numbers are of use in another game, or on quite another map."""
        if subject == self.subject and _is_mostly_the_same(self.board, board):
            return replace(self, board=board, styles=dict(self.styles))
        return TrialPlan(board, subject, self.games, self.turns, self.seed)


def _is_mostly_the_same(old: Board, new: Board) -> bool:
    """Return whether one map may be an edit of another. Codes alone would not tell, since most maps have an A1."""
    same_codes = old.sectors.keys() & new.sectors.keys()
    same_sectors = [code for code in same_codes if old.sectors[code].name == new.sectors[code].name]
    same_links = set(old.links).intersection(new.links)
    has_most_sectors = len(same_sectors) > len(new.sectors) / 2
    has_most_links = len(same_links) > max(len(old.links), len(new.links)) * 3 / 4
    return has_most_sectors or has_most_links
