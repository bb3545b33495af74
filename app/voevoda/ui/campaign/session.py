"""An open campaign, and who is looking at it. Every change to it is one command, with one notice."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QTimer, Signal

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.paths import user_data_folder
from voevoda.storage.backups import backups_of, key_of
from voevoda.storage.campaign import OpenCampaign
from voevoda.storage.file_errors import DamagedError, ReplacedError, UnwritableError
from voevoda.storage.recovery import RecoverySnapshot
from voevoda.ui.host import Host
from voevoda.ui.widgets import Callback, call_soon

CampaignT = TypeVar("CampaignT", bound=OpenCampaign)

# The system tells of the window's own writes too, several times each. One look does for all, once the window is
# painted. No write waits for that look, since each checks the file for itself.
_WATCH_DELAY_MS = 50


class Audience(NamedTuple):
    """Who is looking at the window: the master, one faction or one of its people, or else everyone."""

    master: bool = False
    faction: str | None = None
    hands_off: bool = False  # the keyboard may be a player's, so nothing can be entered
    served: bool = False  # a player is being served at the counter, and must not see how the turn will go
    person: str = ""  # the one of the faction's people who is looking, and who may know less than the faction


MASTER = Audience(master=True)
PUBLIC = Audience()  # the master is at the keyboard, and players can see the screen
LEFT_ALONE = Audience(hands_off=True)  # the master has walked away


class ScreenSession(QObject):
    """What any screen of workspaces needs of whatever is open in it, be that a campaign or a player's reports."""

    changed = Signal()  # what is open, or its audience
    notified = Signal(str, str)  # a notice, and its tone
    alerted = Signal()  # `alert` has changed

    def __init__(self, host: Host) -> None:
        super().__init__(host.window())
        self.preferences = host.preferences
        self.tasks = host.tasks
        self.audience = MASTER
        self.alert = ""

    def raise_alert(self, text: str) -> None:
        """Show a notice that stays until the master dismisses it. An empty one takes it away."""
        self.alert = text
        self.alerted.emit()

    def show_refusal(self, refusal: RefusalError) -> None:
        """Tell why something could not be done."""
        self.notified.emit(str(refusal), "error")

    def undo(self) -> None:
        """Answer a Ctrl+Z that the open workspace has passed on."""

    def redo(self) -> None:
        """Answer a Ctrl+Y that the open workspace has passed on."""


class BaseSession(ScreenSession, Generic[CampaignT]):
    """Stands between the widgets and a campaign. Widgets ask it for changes, and redraw when it says `changed`."""

    audience_changed = Signal()  # it follows `changed`
    replaced = Signal(object)  # a path: the file has been replaced, and this version of the campaign is kept there

    def __init__(self, campaign: CampaignT, host: Host) -> None:
        super().__init__(host)
        self.campaign = campaign
        # Restarting the program is no way round a PIN.
        secrets_were_off = self.preferences.values.covered
        is_locked = secrets_were_off and self.preferences.values.pin
        self.audience = LEFT_ALONE if is_locked else MASTER
        self._acts_before_hiding = self._count_own_acts()
        self._head_at_opening = campaign.head

        self.recovery = RecoverySnapshot(campaign)
        self.changed.connect(self.recovery.keep_up)
        self._catch_up_timer = QTimer(self, singleShot=True)
        self._catch_up_timer.timeout.connect(self.catch_up)
        self._watcher = QFileSystemWatcher([str(campaign.path)], self)
        self._watcher.fileChanged.connect(self._file_changed)
        self._lock = QLockFile(str(user_data_folder() / f"{key_of(campaign.path)}.lock"))
        self._lock.setStaleLockTime(0)  # it is stale only once its process is gone
        self._is_closed = False

    @abstractmethod
    def reader_name(self, reader: str) -> str:
        """Return the name of a faction or a state."""

    @property
    def player_name(self) -> str:
        """The name of whoever the window is turned to."""
        return self.reader_name(self.audience.faction or "")

    @abstractmethod
    def _describe_act(self, act: Sequence[Any]) -> str:
        """Put one gesture's entries into words, for the notice of an undo or a redo."""

    def prepare(self) -> None:
        """Do the slow reading that the first workspace needs. It is called once, in another thread."""
        with suppress(RefusalError):  # if it cannot be migrated it can still be read, and a write will say why not
            self.campaign.log.store.update_format()
        self.recovery.keep_up()

    def greet(self) -> None:
        """Tell what the master should know on opening the file."""
        is_open_elsewhere = not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError
        if is_open_elsewhere:
            self.notified.emit(
                _("This campaign is open in another window too. Each sees the other's changes."), "warning"
            )
        self._show_backup_warnings()

    def close(self) -> None:
        """Back up whatever is not yet in a backup, and close the file."""
        self._is_closed = True
        self._lock.unlock()

        def back_up_and_close() -> None:
            with self.campaign:
                if self.campaign.head != self._head_at_opening or not backups_of(self.campaign.path):
                    self._back_up_entries()

        self.tasks.run(back_up_and_close, lambda _nothing: self.deleteLater(), cancellable=False)

    def discard(self) -> None:
        """Close a campaign that has never been shown."""
        self._is_closed = True
        self.campaign.close()
        self.deleteLater()

    def _back_up_entries(self) -> None:
        if self.campaign.backed_up_head != self.campaign.head:
            self.recovery.back_up()

    def _show_backup_warnings(self, notice: str = "") -> None:
        troubles = self.campaign.backup_warnings
        if troubles:
            self.notified.emit(" ".join([notice, *troubles]).strip(), "warning")
            troubles.clear()

    def show_refusal(self, refusal: RefusalError) -> None:
        """Show a refusal. If the file itself is failing, first back up what was entered."""
        if isinstance(refusal, ReplacedError):
            self._keep_own_version(refusal)
        elif isinstance(refusal, UnwritableError | DamagedError):
            self._show_way_on(refusal)
        else:
            super().show_refusal(refusal)

    def _keep_own_version(self, refusal: ReplacedError) -> None:
        def kept(path: Path) -> None:
            notice = _("The version that was open is saved as {file}", file=path)
            self.notified.emit(f"{refusal} {notice}", "error")
            call_soon(self, partial(self.replaced.emit, path))  # the gesture that met the refusal must end first

        self.tasks.run(
            self.recovery.keep_own_version, kept, refused=lambda _other: self._show_way_on(refusal), cancellable=False
        )

    def _show_way_on(self, refusal: RefusalError) -> None:
        way_on = _("Nothing entered before is lost: choose Campaign → Carry on in another file.")
        notice = f"{refusal} {way_on}"
        self.tasks.run(self._back_up_entries, lambda _nothing: self.notified.emit(notice, "error"), cancellable=False)

    def show_to(self, audience: Audience) -> None:
        """Change who is looking at the window."""
        if self.audience.master:
            self._acts_before_hiding = self._count_own_acts()
        self.audience = audience
        self.preferences.change(covered=not audience.master)
        self.notified.emit("", "")
        self.changed.emit()
        self.audience_changed.emit()

    @property
    def may_undo(self) -> bool:
        """Whether Undo is on. With secrets off, it reaches only what was typed with secrets off."""
        return self.audience.master or self._count_own_acts() > self._acts_before_hiding

    def _count_own_acts(self) -> int:
        return len(self.campaign.draft.places_of_acts(from_outside=False))

    def try_to(self, command: Callback, notice: str = "") -> bool:
        """Do something quick, show the notice or the refusal, and return whether it was done."""
        self.tasks.finish()  # the same gesture may have begun a task that is still reading the campaign
        try:
            command()
        except RefusalError as refusal:
            self.show_refusal(refusal)
            return False
        self._show_success(notice)
        return True

    def _show_success(self, notice: str) -> None:
        self.notified.emit(notice, "good")
        self._show_backup_warnings(notice)

    def do(self, command: Callback, notice: str = "") -> bool:
        """Make a quick change to the campaign, and return whether it was made."""
        was_done = self.try_to(command, notice)
        self.changed.emit()  # even a refusal may have found the campaign changed by another program
        return was_done

    def run(
        self, command: Callback, notice: str = "", then: Callback | None = None, otherwise: Callback | None = None
    ) -> None:
        """Make a change that may be long, in another thread. `then` follows if it was made, and `otherwise` if not."""

        def finish(follow_up: Callback | None) -> None:
            self.changed.emit()
            if follow_up:
                follow_up()

        def done(_result: object) -> None:
            self._show_success(notice)
            finish(then)

        def refused(refusal: RefusalError) -> None:
            self.show_refusal(refusal)
            finish(otherwise)

        def stopped() -> None:
            self.notified.emit(_("Cancelled."), "")
            finish(otherwise)

        def change() -> None:
            command()
            self.recovery.keep_up()  # `changed` would have it done in the window's thread

        self.tasks.run(change, done, refused=refused, stopped=stopped)

    def record(self, edits: Sequence[Any], notice: str = "") -> bool:
        """Store edits in the current turn as one undo step, and return whether they were stored."""
        return self.do(partial(self.campaign.record, edits), notice)

    def undo(self, *, from_outside: bool = False) -> None:
        """Take back the master's own last act, or else the last that came from outside."""
        draft = self.campaign.draft
        if places := draft.places_of_acts(from_outside=from_outside):
            notice = _("Undone: {what}", what=self._describe_act(draft.acts[places[-1]]))
            self._undo_or_redo(partial(self.campaign.undo_act, places[-1]), notice)
        else:
            self.notified.emit(_("Nothing to undo in this turn. A commit is taken back under Resolve, History."), "")

    def redo(self) -> None:
        undone = self.campaign.draft.undone
        if undone:
            self._undo_or_redo(self.campaign.redo_edit, _("Redone: {what}", what=self._describe_act(undone[-1])))
        else:
            self.notified.emit(_("Nothing to redo."), "")

    def _undo_or_redo(self, command: Callback, notice: str) -> None:
        """Do it at once. A rule set in which that can be slow does it in another thread instead."""
        self.do(command, notice)

    def _file_changed(self) -> None:
        if not self._catch_up_timer.isActive():
            self._catch_up_timer.start(_WATCH_DELAY_MS)

    def catch_up_soon(self) -> None:
        """Look at the file as soon as no task is working on it."""
        self._catch_up_timer.start(0)

    def catch_up(self) -> None:
        """Notice what another program has done to the file."""
        if self._is_closed:
            return
        try:
            if self.campaign.refresh():
                self.changed.emit()
                self.notified.emit(_("Another program has changed the campaign. This is how it stands now."), "warning")
        except RefusalError as refusal:
            self.show_refusal(refusal)


OpenSession = BaseSession[Any]
