"""An open Realm campaign."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.entries import DeedDone, Edit, Entry, LetterReceived
from voevoda.realm.rules.deeds.apply_deed import do
from voevoda.realm.rules.model.deeds import Deed
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.planet import Planet
from voevoda.realm.rules.model.position import replay
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.rules.visibility.secrecy import opening_report, turn_reports
from voevoda.storage.campaign import AnyCampaign
from voevoda.storage.log import AnyLog, Forms


class RealmLog(AnyLog[Game]):
    forms = Forms("realm", Entry, Game, Planet, Rules, World, Step, packed=True)


class RealmCampaign(AnyCampaign[RealmLog, Edit, RealmDraft, Game, Turn]):
    log_kind, draft_kind = RealmLog, RealmDraft

    def broken_invariants(self, game: Game) -> Iterator[str]:
        return broken_invariants(game)

    def leads_on(self, turn: Turn) -> bool:
        return replay(turn.before, turn.steps) == turn.state

    def check_not_over(self) -> None:
        if winner := self.game.world.states.get(self.game.world.winner):
            raise RefusalError(
                _("The game is over: {state} has won. To go on, take back its last commit.", state=winner.name)
            )

    def commit(self, *, backed_up: bool = True) -> Turn:
        self.check_not_over()
        if not self.game.world.states:
            raise RefusalError(_("No state has joined yet."))
        return super().commit(backed_up=backed_up)

    def record(self, edits: Sequence[Edit]) -> None:
        """One act. It is refused if any deed in it cannot be done."""
        game = self.game
        for edit in edits:
            if isinstance(edit, DeedDone):
                game = do(game, edit.deed)
            elif isinstance(edit, LetterReceived):
                self.check_not_over()
        if edits:
            self._append(edits, self._head)

    def do(self, *some: Deed) -> None:
        self.record([DeedDone(deed) for deed in some])

    def receive(self, letters: Iterable[Letter]) -> None:
        self.record([LetterReceived(letter) for letter in letters])

    def reports(self, turn: int | None = None) -> dict[str, Report]:
        """By state, and by default the last committed turn's. A state that has joined since gets its first."""
        turn = self.turn - 1 if turn is None else turn
        played = self.played(turn).turn if turn else None
        now = self.game_at(turn + 1)
        newcomers = (code for code, one in now.state.states.items() if one.joined == turn + 1)
        reports = turn_reports(played, now) if played else {}
        rules = self.log.rules_at(self.opening_of(max(turn, 1)))
        for report in reports.values():
            # With the rules that it last read of, so that what the master has changed since is defined again.
            report.before = report.before and replace(report.before, rules=rules)
        return reports | {code: opening_report(now, code) for code in newcomers}
