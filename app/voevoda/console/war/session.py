"""An open campaign, and who is looking at it. Every change is one command, with one notice."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QTimer, Signal

from voevoda.campaign.backups import backups_of, key_of
from voevoda.campaign.lifeline import Lifeline
from voevoda.campaign.store import DamagedError, UnwritableError
from voevoda.campaign.war import Campaign
from voevoda.campaign.war.entries import DeedDone, Edit, MapRedrawn
from voevoda.campaign.war.wording import tell_edit
from voevoda.console.preferences import Preferences
from voevoda.console.unsaved import Unsaved
from voevoda.console.widgets import Do
from voevoda.drawing.outlines import outlines_from
from voevoda.game.home import home
from voevoda.game.pace import is_under_way
from voevoda.game.refusal import RefusalError
from voevoda.language import _, ngettext
from voevoda.narration.war.names import Names
from voevoda.war.secrecy import faction_view, master_view
from voevoda.war.state import Game
from voevoda.war.view import View

if TYPE_CHECKING:
    from voevoda.campaign.war.chronology import Chronology
    from voevoda.campaign.war.press import Press


class Audience(NamedTuple):
    master: bool = False
    faction: str | None = None  # neither is everyone
    hands_off: bool = False  # the keyboard may be a player's, so nothing can be entered
    served: bool = False  # a player at the counter, who must not see how the turn will go


MASTER, PUBLIC, LEFT_ALONE = Audience(master=True), Audience(), Audience(hands_off=True)


class Session(QObject):
    changed = Signal()  # the campaign, or its audience
    told = Signal(str, str)  # a notice, and its tone

    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self.campaign = campaign
        self.preferences = preferences
        self.outlines_of = outlines_from(campaign.chart)  # a past turn is shown on the map that it was played on
        self.outlines_of(campaign.game.board)
        # Restarting the program is no way round a PIN.
        self.audience = LEFT_ALONE if preferences.now.covered and preferences.now.pin else MASTER
        self._covered_at = len(campaign.draft.acts)
        self.lifeline = Lifeline(campaign)
        self.changed.connect(self.lifeline.keep_up)
        self._watcher = QFileSystemWatcher([str(campaign.path)], self)
        self._watcher.fileChanged.connect(self.catch_up)
        self._lock = QLockFile(str(home() / f"{key_of(campaign.path)}.lock"))
        self._lock.setStaleLockTime(0)  # stale only once its process is gone
        self._is_closed, self._opened_at = False, campaign.head
        self._seen: tuple[Game, Audience, View] | None = None

    @cached_property
    def press(self) -> "Press":
        from voevoda.campaign.war.press import Press

        return Press(self.campaign)

    @cached_property
    def chronology(self) -> "Chronology":
        from voevoda.campaign.war.chronology import Chronology

        return Chronology(self.campaign)

    def greet(self) -> None:
        """Tell what the master should know on opening the file."""
        if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            self.told.emit(_("This campaign is open in another window too. Each sees the other's changes."), "warning")
        self._tell_backup_troubles()
        self.recall_unsaved()

    def close(self) -> None:
        self._is_closed = True
        if self.campaign.head != self._opened_at or not backups_of(self.campaign.path):
            self._back_up_entries()
        self._lock.unlock()
        self.campaign.close()

    def _back_up_entries(self) -> None:
        if self.campaign.backed_up != self.campaign.head:
            self.lifeline.back_up()

    def _tell_backup_troubles(self, notice: str = "") -> None:
        if troubles := self.campaign.backup_troubles:
            self.told.emit(" ".join([notice, *troubles]).strip(), "warning")
            troubles.clear()

    def tell_refusal(self, refusal: RefusalError) -> None:
        if isinstance(refusal, UnwritableError | DamagedError):
            self._back_up_entries()
            way_on = _("Nothing entered before is lost: choose Campaign → Carry on in another file.")
            self.told.emit(f"{refusal} {way_on}", "error")
        else:
            self.told.emit(str(refusal), "error")

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def view(self) -> View:
        """The start of the current turn, as the audience may see it."""
        game, audience = self.game, self.audience
        if self._seen is None or self._seen[0] is not game or self._seen[1] != audience:
            self._seen = (
                game,
                audience,
                master_view(game) if audience.master else faction_view(game, audience.faction),
            )
        return self._seen[2]

    @property
    def names(self) -> Names:
        return Names(self.view)

    def show_to(self, audience: Audience) -> None:
        if self.audience.master:
            self._covered_at = len(self.campaign.draft.acts)
        self.audience = audience
        self.preferences.change(covered=not audience.master)
        self.told.emit("", "")
        self.changed.emit()
        self.recall_unsaved()

    def recall_unsaved(self) -> None:
        if self.audience.master and Unsaved.left():
            self.told.emit(_("A map was left unsaved. It is in the Map menu."), "warning")

    @property
    def may_undo(self) -> bool:
        """With secrets off, only what was typed with secrets off."""
        return self.audience.master or len(self.campaign.draft.acts) > self._covered_at

    def try_to(self, command: Do, notice: str = "") -> bool:
        """Says whether it was done. A refusal becomes the notice."""
        try:
            command()
        except RefusalError as refusal:
            self.tell_refusal(refusal)
            return False
        self.told.emit(notice, "good")
        self._tell_backup_troubles(notice)
        return True

    def do(self, command: Do, notice: str = "") -> bool:
        """Try to change the campaign. Even a refusal may have found it changed by another program."""
        done = self.try_to(command, notice)
        self.changed.emit()
        return done

    def record(self, edits: Sequence[Edit], notice: str = "") -> bool:
        return self.do(lambda: self.campaign.record(edits), notice)

    def undo(self) -> None:
        if acts := self.campaign.draft.acts:
            self.do(self.campaign.undo_edit, _("Undone: {what}", what=self._tell_act(acts[-1])))
        else:
            self.told.emit(_("Nothing to undo in this turn. A commit is taken back under Resolve, History."), "")

    def redo(self) -> None:
        if undone := self.campaign.draft.undone:
            self.do(self.campaign.redo_edit, _("Redone: {what}", what=self._tell_act(undone[-1])))

    def _tell_act(self, act: Sequence[Edit]) -> str:
        first, *rest = act
        # A deed brings with it the cards that it withdraws or writes.
        is_one = not rest or (isinstance(first, DeedDone) and not any(isinstance(one, DeedDone) for one in rest))
        if isinstance(first, MapRedrawn) or (is_one and self.audience.master):
            return tell_edit(first, self.names)
        return ngettext("{n} entry", "{n} entries", len(act))

    def catch_up(self) -> None:
        """Notice what another program has done to the file."""
        if self._is_closed:
            return
        if is_under_way():
            QTimer.singleShot(100, self, self.catch_up)
            return
        try:
            if self.campaign.refresh():
                self.changed.emit()
                self.told.emit(_("Another program has changed the campaign. This is how it stands now."), "warning")
        except RefusalError as refusal:
            self.tell_refusal(refusal)
