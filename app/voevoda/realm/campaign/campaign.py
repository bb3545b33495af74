"""An open Realm campaign."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime

from msgspec.structs import replace

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.campaign.deadline import Deadlines
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.entries import DeedDone, Edit, LetterReceived
from voevoda.realm.campaign.log import RealmLog
from voevoda.realm.campaign.post_book import MAYBE_GONE, PostBook
from voevoda.realm.rules.model.deeds import Admit, Deed
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.replay import replay
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.orders.letter import Letter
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

    @property
    def post(self) -> PostBook:
        return PostBook(self.log.store)

    @property
    def deadlines(self) -> Deadlines:
        return Deadlines(self.log.store)

    @property
    def deadline(self) -> datetime | None:
        """The current turn's deadline, if it has one."""
        return self.deadlines.of(self.turn)

    def playing_states(self) -> list[str]:
        """Return the codes of the states that are not out."""
        return [code for code, state in self.game.world.states.items() if not state.is_out]

    def _open_turn(self, turn: int) -> None:
        self.deadlines.open_turn(turn)
        self.post.queue_reports(turn - 1, self.playing_states())

    def _rewrite_from(self, turn: int) -> None:
        """Queue again the reports that were mailed. Of these, only those that now differ will go."""
        mailed = {
            (report.turn, report.state) for report in self.post.reports_since(turn) if report.status in MAYBE_GONE
        }
        for number, state in sorted(mailed):
            self.post.queue_reports(number, [state])

    def record(self, edits: Sequence[Edit], also: Callable[[], None] | None = None) -> None:
        """Store edits as one act, which one undo takes back. If any deed among them cannot be done, none is stored.

        `also` stores whatever must be in the same transaction, even if there are no edits.
        """
        if not edits:
            if also:
                with self._changing(self._head):
                    also()
            return
        if any(isinstance(edit, LetterReceived) for edit in edits):
            self.refuse_if_over()
        deeds = [edit.deed for edit in edits if isinstance(edit, DeedDone)]
        states_after = self.draft.try_deeds(self.game, deeds).world.states
        newcomers = [code for code in states_after if code not in self.game.world.states]
        applications = [deed.application for deed in deeds if isinstance(deed, Admit)]

        def store_the_rest() -> None:
            for application, code in zip(applications, newcomers, strict=True):
                self.post.note_admission(application, code)
                self.post.queue_reports(self.turn - 1, [code])
            if also:
                also()

        self._append(edits, self._head, store_the_rest)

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
        deadline = self.deadlines.of(turn + 1)
        for report in reports.values():
            report.deadline = deadline
        return reports
