"""An open Realm campaign."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.entries import DeedDone, Edit, LetterReceived
from voevoda.realm.campaign.log import RealmLog
from voevoda.realm.rules.model.deeds import Deed
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.replay import replay
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.rules.visibility.secrecy import opening_report, turn_reports
from voevoda.storage.campaign import BaseCampaign


class RealmCampaign(BaseCampaign[RealmLog, Edit, RealmDraft, Game, Turn]):
    """Adds to what every campaign can do the parts that only Realm has: letters, deeds, reports and an end."""

    log_type = RealmLog
    draft_type = RealmDraft

    def broken_invariants(self, game: Game) -> Iterator[str]:
        """Yield each thing in the game that the rules can never lead to."""
        return broken_invariants(game)

    def steps_give_result(self, turn: Turn) -> bool:
        """Return whether a turn's steps, done to its start, give its end."""
        return replay(turn.before, turn.steps) == turn.state

    def refuse_if_over(self) -> None:
        """Refuse to go on if a state has won."""
        world = self.game.world
        if winner := world.states.get(world.winner):
            problem = _("The game is over: {state} has won. To go on, take back its last commit.", state=winner.name)
            raise RefusalError(problem)

    def commit(self, *, backed_up: bool = True) -> Turn:
        """Store the current turn's result and open the next. A game that is won, or has no states, refuses that."""
        self.refuse_if_over()
        if not self.game.world.states:
            raise RefusalError(_("No state has joined yet."))
        return super().commit(backed_up=backed_up)

    def record(self, edits: Sequence[Edit]) -> None:
        """Store edits as one act, which one undo takes back. If any deed among them cannot be done, none is stored."""
        if not edits:
            return
        if any(isinstance(edit, LetterReceived) for edit in edits):
            self.refuse_if_over()
        self.draft.try_deeds(self.game, [edit.deed for edit in edits if isinstance(edit, DeedDone)])
        self._append(edits, self._head)

    def do_deeds(self, *deeds: Deed) -> None:
        """Do the deeds, and store them as one act."""
        self.record([DeedDone(deed) for deed in deeds])

    def receive_letters(self, letters: Iterable[Letter]) -> None:
        """Store the letters as one act."""
        self.record([LetterReceived(letter) for letter in letters])

    def reports(self, turn: int | None = None) -> dict[str, Report]:
        """Return each state's report of a turn, by default the last committed. Turn 0 is the opening position.

        A state that joined just after that turn gets its first report.
        """
        if turn is None:
            turn = self.turn - 1
        played = self.played(turn) if turn else None
        game_after = self.game_at(turn + 1)
        reports = {}
        if played:
            opening = self.log.game(self.opening_of(turn)) if played.draft.changes else None
            reports = turn_reports(played.turn, game_after, opening)
        # Each state last read of these rules, so whatever the master has changed since is defined for it again.
        earlier_rules = self.log.rules_at(self.opening_of(max(turn, 1)))
        for report in reports.values():
            if report.before:
                report.before = replace(report.before, rules=earlier_rules)
        newcomers = [code for code, state in game_after.world.states.items() if state.joined == turn + 1]
        for code in progress.track(newcomers):
            reports[code] = opening_report(game_after, code)
        return reports
