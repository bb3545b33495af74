"""An open Realm campaign. While a past turn is being corrected, every workspace works on that turn."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

from PySide6.QtCore import Signal

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.entries import DeedDone, Edit
from voevoda.realm.campaign.post_wording import (
    describe_shared_addresses,
    describe_standing_letter,
    states_changing_hands,
)
from voevoda.realm.campaign.standings import Standings
from voevoda.realm.campaign.wording import describe_edit
from voevoda.realm.rules.model.deeds import Deed, Describe
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.visibility.secrecy import master_view, state_view
from voevoda.realm.text.names import Names
from voevoda.realm.ui.post.service import PostService
from voevoda.ui.campaign.session import BaseSession
from voevoda.ui.host import Host
from voevoda.ui.resolver.turn_selection import TurnSelection
from voevoda.ui.tasks import Task, Work
from voevoda.ui.widgets import Callback

RealmTurnSelection = TurnSelection[Edit, RealmDraft, Turn]

_MOST_EDITS_DESCRIBED = 4


class _Forecast(NamedTuple):
    head: int  # of the campaign, when the work began
    turn: Turn


class RealmSession(BaseSession[RealmCampaign]):
    """Gives the workspaces their views of the game, and a forecast of the turn that is made in another thread."""

    forecast_ready = Signal()

    def __init__(self, campaign: RealmCampaign, host: Host) -> None:
        super().__init__(campaign, host)
        self.selection = RealmTurnSelection(self)
        self.changed.connect(self.selection.catch_up)
        self.chosen_state = ""  # the code of the one that the master is busy with
        self._named_game: Game | None = None
        self._names_by_reader: dict[str, Names] = {}
        self._forecast_head = 0
        self._forecast_task = Task(self)
        self._forecast_task.done.connect(self._take_forecast)
        self.hide_secrets = host.hide_secrets
        self.post = PostService(self, is_correcting=lambda: self.selection.correction is not None)

    def greet(self) -> None:
        super().greet()
        self.post.begin()

    def catch_up(self) -> None:
        """Follow the file. The post office writes to it as another program would, but is no cause for a warning."""
        if not self.post.is_running:
            super().catch_up()
            return
        try:
            if self.campaign.refresh():
                self.changed.emit()
        except RefusalError as refusal:
            self.show_refusal(refusal)

    def prepare(self) -> None:
        super().prepare()
        self.settle_chosen_state()
        self._make_names("", self.chosen_state)

    def close(self) -> None:
        self._forecast_task.abandon()
        self.post.stop()
        super().close()

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.campaign)

    @property
    def game(self) -> Game:
        """The game that the current turn, or the one being corrected, is played from."""
        correction = self.selection.correction
        return correction.corrected.turn.before if correction else self.campaign.game

    @property
    def draft(self) -> RealmDraft:
        """What is entered for the current turn, or for the one being corrected."""
        correction = self.selection.correction
        return correction.corrected.draft if correction else self.campaign.draft

    def names(self, reader: str = "") -> Names:
        """Return the names of things in a state's view, or with no reader in the master's."""
        game = self.game
        if game is not self._named_game:
            self._names_by_reader = {}
            self._named_game = game
        if reader not in self._names_by_reader:
            self._names_by_reader[reader] = Names(state_view(game, reader) if reader else master_view(game))
        return self._names_by_reader[reader]

    def work_for_names(self, *readers: str) -> Work | None:
        """Return the work of making the master's names and these states', or None if they are all at hand."""
        readers = ("", *readers)
        if self.game is self._named_game and all(reader in self._names_by_reader for reader in readers):
            return None
        return partial(self._make_names, *readers)

    def _make_names(self, *readers: str) -> None:
        for reader in readers:
            self.names(reader)

    def view(self, reader: str = "") -> View:
        """Return a state's view of the game, or with no reader the master's."""
        return self.names(reader).view

    def settle_chosen_state(self) -> None:
        """Choose the first state, if the chosen one is not in the game."""
        states = self.game.world.states
        if self.chosen_state not in states:
            self.chosen_state = next(iter(states), "")

    def state_names(self) -> dict[str, str]:
        """Return the states' names by code. The chosen state is kept among them."""
        self.settle_chosen_state()
        return {code: self.names().state(code) for code in self.game.world.states}

    def reader_name(self, reader: str) -> str:
        return self.names().state(reader)

    def forecast(self) -> Turn | None:
        """Return the turn as it would go. If that is not known yet, return None, and `forecast_ready` follows."""
        campaign = self.campaign
        if self.selection.correction:
            return self.selection.correction.corrected.turn
        if campaign.has_preview:
            return campaign.preview()
        if not self._forecast_task.is_busy or self._forecast_head != campaign.head:
            self._start_forecast()
        return None

    def _start_forecast(self) -> None:
        head = self.campaign.head
        game = self.campaign.game
        draft = RealmDraft(self.campaign.draft.acts)  # a copy, since the master may go on entering

        self._forecast_head = head
        self._forecast_task.start(lambda: _Forecast(head, draft.resolve(game)))

    def _take_forecast(self, forecast: _Forecast) -> None:
        if not self._is_closed:
            self.campaign.take_preview(forecast.head, forecast.turn)
            self.forecast_ready.emit()

    def store(
        self, edits: Sequence[Edit], notice: str, then: Callback | None = None, otherwise: Callback | None = None
    ) -> None:
        """Add edits to the turn that is being worked on, in another thread, and then call `then` or `otherwise`."""
        if self.selection.correction:
            self.selection.record(edits, notice, then, otherwise)
        else:
            self.run(partial(self.campaign.record, edits), notice, then, otherwise)

    def do_deeds(self, *deeds: Deed, then: Callback | None = None) -> None:
        """Store deeds as one undo step, and call `then` if they could be done. On a large planet that is slow."""
        edits: list[Edit] = [DeedDone(deed) for deed in deeds]
        self.store(edits, self._describe_act(edits), then)

    def do_deed_at_once(self, deed: Deed) -> None:
        """Store the deed of a field that is losing the focus. A task would swallow the click that took the focus."""
        edits: list[Edit] = [DeedDone(deed)]
        self.selection.record(edits, self._describe_act(edits), then=partial(self._warn_of_details, deed))

    def _warn_of_details(self, deed: Deed) -> None:
        """Tell of a letter that outlives its state's password or player, and of an address that is given twice."""
        world = self.game.world
        for code in states_changing_hands([deed], self.draft):
            self.notified.emit(
                f"{describe_standing_letter(code, world)} {_('You can withdraw it under Orders.')}", "warning"
            )
        if isinstance(deed, Describe) and deed.email and (shared := " ".join(describe_shared_addresses(world))):
            self.notified.emit(shared, "warning")

    def _undo_or_redo(self, command: Callback, notice: str) -> None:
        self.run(command, notice)  # the turn's other deeds are all done again

    def undo(self, *, from_outside: bool = False) -> None:
        if not (self.selection.correction and self.selection.undo()):
            super().undo(from_outside=from_outside)

    def redo(self) -> None:
        if not (self.selection.correction and self.selection.redo()):
            super().redo()

    @property
    def may_undo(self) -> bool:
        return self.audience.master

    def _describe_act(self, act: Sequence[Edit]) -> str:
        sentences = [describe_edit(edit, self.names()) for edit in act[:_MOST_EDITS_DESCRIBED]]
        if len(act) > _MOST_EDITS_DESCRIBED:
            sentences.append("…")
        return " ".join(sentences)
