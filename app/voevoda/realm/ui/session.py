"""An open Realm campaign. While a past turn is being corrected, every workspace works on that turn."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import Signal

from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.entries import DeedDone, Edit
from voevoda.realm.campaign.standings import Standings
from voevoda.realm.campaign.wording import tell_edit
from voevoda.realm.rules.model.deeds import Deed
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.rules.visibility.secrecy import master_view, state_view
from voevoda.realm.text.names import Names
from voevoda.ui.campaign.session import AnySession
from voevoda.ui.host import Host
from voevoda.ui.resolver.turn_selection import AnyBench
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import Do

Bench = AnyBench[Edit, RealmDraft, Turn]


class RealmSession(AnySession[RealmCampaign]):
    resolved = Signal()

    def __init__(self, campaign: RealmCampaign, host: Host) -> None:
        super().__init__(campaign, host)
        self.bench, self.state = Bench(self), ""  # the state that the master is busy with
        self.changed.connect(self.bench.catch_up)
        self._named: tuple[Game | None, dict[str, Names]] = None, {}
        self.task, self._wanted = Task(self), 0
        self.task.done.connect(self._resolved)

    def close(self) -> None:
        self.task.abandon()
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
        found = {code: self.names().state(code) for code in self.game.world.states}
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
        if not self.task.is_busy or self._wanted != campaign.head:
            head = self._wanted = campaign.head
            game, draft = campaign.game, RealmDraft(campaign.draft.acts)

            self.task.start(lambda: (head, draft.resolve(game)))
        return None

    def _resolved(self, result: tuple[int, Turn]) -> None:
        if not self._is_closed:
            self.campaign.take_preview(*result)
            self.resolved.emit()

    def act(self, *some: Deed, then: Do | None = None) -> None:
        edits = [DeedDone(deed) for deed in some]
        self.bench.record(list[Edit](edits), self._describe_act(edits), then)

    def undo(self) -> None:
        if not (self.bench.correction and self.bench.undo()):
            super().undo()

    def redo(self) -> None:
        if not (self.bench.correction and self.bench.redo()):
            super().redo()

    @property
    def may_undo(self) -> bool:
        return self.audience.master

    def _describe_act(self, act: Sequence[Edit]) -> str:
        return " ".join(tell_edit(edit, self.names()) for edit in act[:4]) + " …" * bool(act[4:])
