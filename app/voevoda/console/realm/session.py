"""An open Realm campaign. While a past turn is being corrected, every workspace works on that turn."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal

from voevoda.atlas.progress import Progress
from voevoda.campaign.realm.campaign import RealmCampaign
from voevoda.campaign.realm.draft import RealmDraft
from voevoda.campaign.realm.entries import DeedDone, Edit
from voevoda.campaign.realm.standings import Standings
from voevoda.campaign.realm.wording import tell_edit
from voevoda.console.core.bench import AnyBench
from voevoda.console.core.host import Host
from voevoda.console.core.session import AnySession
from voevoda.console.job import Job
from voevoda.console.preferences import Preferences
from voevoda.console.theme import Theme
from voevoda.game.pace import is_under_way, watch
from voevoda.narration.realm.names import Names
from voevoda.realm.deeds import Deed
from voevoda.realm.resolve import Turn
from voevoda.realm.secrecy import master_view, state_view
from voevoda.realm.world import Game, View

if TYPE_CHECKING:
    from voevoda.console.realm.screen import RealmScreen

Bench = AnyBench[Edit, RealmDraft, Turn]


class RealmSession(AnySession[RealmCampaign]):
    resolved = Signal()

    def __init__(self, campaign: RealmCampaign, preferences: Preferences) -> None:
        super().__init__(campaign, preferences)
        self.bench, self.state = Bench(self), ""  # the state that the master is busy with
        self.changed.connect(self.bench.catch_up)
        self._named: tuple[Game | None, dict[str, Names]] = None, {}
        self.job, self._wanted = Job(self), 0
        self.job.done.connect(self._resolved)

    def screen(self, theme: Theme, host: Host) -> "RealmScreen":
        from voevoda.console.realm.screen import RealmScreen

        return RealmScreen(self, theme, host)

    def close(self) -> None:
        self.job.cancel()
        super().close()

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.campaign)

    @property
    def game(self) -> Game:
        return self.bench.correction.corrected.turn.before if self.bench.correction else self.campaign.game

    @property
    def draft(self) -> RealmDraft:
        return self.bench.correction.corrected.draft if self.bench.correction else self.campaign.draft

    def names(self, reader: str = "") -> Names:
        """With a state's view, or the master's."""
        if self._named[0] is not (game := self.game):
            self._named = game, {}
        if reader not in (named := self._named[1]):
            named[reader] = Names(state_view(game, reader) if reader else master_view(game))
        return named[reader]

    def view(self, reader: str = "") -> View:
        return self.names(reader).view

    def states(self) -> dict[str, str]:
        """Their names by code. The chosen state is kept among them."""
        found = {code: self.names().state(code) for code in self.game.state.states}
        self.state = self.state if self.state in found else next(iter(found), "")
        return found

    def reader_name(self, reader: str) -> str:
        return self.names().state(reader)

    def turn(self) -> Turn | None:
        """As it would go. If that is not known yet, it is worked out in another thread, and `resolved` follows."""
        campaign = self.campaign
        if self.bench.correction:
            return self.bench.correction.corrected.turn
        if campaign.has_preview:
            return campaign.preview()
        if not self.job.busy or self._wanted != campaign.head:
            head = self._wanted = campaign.head
            game, draft = campaign.game, RealmDraft(campaign.draft.acts)

            def work(report: Progress) -> tuple[int, Turn]:
                watch(lambda share: report(share or 0))
                return head, draft.resolve(game)

            self.job.start(work)
        return None

    def _resolved(self, result: tuple[int, Turn]) -> None:
        if is_under_way():  # it may be in the middle of a transaction
            QTimer.singleShot(50, self, lambda: self._resolved(result))
        elif not self._is_closed:
            self.campaign.take_preview(*result)
            self.resolved.emit()

    def act(self, *some: Deed) -> bool:
        edits = [DeedDone(deed) for deed in some]
        return self.bench.record(list[Edit](edits), self._tell_act(edits))

    def undo(self) -> None:
        if not (self.bench.correction and self.bench.undo()):
            super().undo()

    def redo(self) -> None:
        if not (self.bench.correction and self.bench.redo()):
            super().redo()

    @property
    def may_undo(self) -> bool:
        return self.audience.master

    def _tell_act(self, act: Sequence[Edit]) -> str:
        return " ".join(tell_edit(edit, self.names()) for edit in act[:4]) + " …" * bool(act[4:])
