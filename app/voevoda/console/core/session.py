"""An open campaign, and who is looking at it. Every change is one command, with one notice."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QTimer, Signal

from voevoda.campaign.backups import backups_of, key_of
from voevoda.campaign.core.campaign import SomeCampaign
from voevoda.campaign.lifeline import Lifeline
from voevoda.campaign.store import DamagedError, UnwritableError
from voevoda.console.preferences import Preferences
from voevoda.console.theme import Theme
from voevoda.console.unsaved import Unsaved
from voevoda.console.widgets import Do
from voevoda.game.home import home
from voevoda.game.pace import is_under_way
from voevoda.game.refusal import RefusalError
from voevoda.language import _

if TYPE_CHECKING:
    from voevoda.console.core.host import Host
    from voevoda.console.core.screen import AnyScreen

C = TypeVar("C", bound=SomeCampaign)


class Audience(NamedTuple):
    master: bool = False
    faction: str | None = None  # neither is everyone
    hands_off: bool = False  # the keyboard may be a player's, so nothing can be entered
    served: bool = False  # a player at the counter, who must not see how the turn will go


MASTER, PUBLIC, LEFT_ALONE = Audience(master=True), Audience(), Audience(hands_off=True)


class AnySession(QObject, Generic[C]):
    changed = Signal()  # the campaign, or its audience
    told = Signal(str, str)  # a notice, and its tone

    def __init__(self, campaign: C, preferences: Preferences) -> None:
        super().__init__()
        self.campaign = campaign
        self.preferences = preferences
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

    def screen(self, theme: Theme, host: "Host") -> "AnyScreen":
        raise NotImplementedError

    def reader_name(self, reader: str) -> str:
        """A faction's or a state's."""
        raise NotImplementedError

    def _tell_act(self, act: Sequence[Any]) -> str:
        raise NotImplementedError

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

    def record(self, edits: Sequence[Any], notice: str = "") -> bool:
        return self.do(lambda: self.campaign.record(edits), notice)

    def undo(self) -> None:
        if acts := self.campaign.draft.acts:
            self.do(self.campaign.undo_edit, _("Undone: {what}", what=self._tell_act(acts[-1])))
        else:
            self.told.emit(_("Nothing to undo in this turn. A commit is taken back under Resolve, History."), "")

    def redo(self) -> None:
        if undone := self.campaign.draft.undone:
            self.do(self.campaign.redo_edit, _("Redone: {what}", what=self._tell_act(undone[-1])))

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


SomeSession = AnySession[Any]
