"""Runs the post office's rounds in another thread, for as long as the campaign is open and has a mailbox."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QLineEdit

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.open_mail import unsent_mail, waiting_mail
from voevoda.ui.campaign.session import BaseSession
from voevoda.ui.tasks import Task

if TYPE_CHECKING:
    from voevoda.realm.post.round import RoundResult

POLL_MS = 120_000
_POLL_AFTER_WRONG_LOGIN_MS = 900_000  # a service may lock a mailbox that is tried too often
_MOST_NEWS_IN_NOTICE = 3
_MOST_NEWS_KEPT = 50


def _run_round(path: Path, *, is_patient: bool) -> "RoundResult":
    from voevoda.realm.post.round import run_round_in_file  # a game with no mailbox never loads it

    return run_round_in_file(path, is_patient=is_patient)


class PostService(QObject):
    """Polls the mailbox, and sends whatever a change has put into the outbox. The master goes on meanwhile."""

    updated = Signal()  # a round has begun or ended

    def __init__(self, session: BaseSession[RealmCampaign], is_correcting: Callable[[], bool]) -> None:
        super().__init__(session)
        self._session = session
        self._is_correcting = is_correcting
        self.problems: list[str] = []  # of the last round
        self.news: list[tuple[datetime, str]] = []  # the latest first
        self.fetched_at: datetime | None = None
        self.needs_taking_over = False
        self._began_at = wall_clock.now()
        self._waiting_before: list[int] = []
        self._messages_tried: set[int] = set()
        self._is_wanted_again = False
        self._is_on = False
        self._task = Task(self)
        self._task.done.connect(self._round_done)
        self._task.refused.connect(self._round_refused)
        self._task.stopped.connect(self._round_ended)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._poll)
        session.changed.connect(self._follow_campaign)

    @property
    def is_running(self) -> bool:
        return self._task.is_busy

    @property
    def has_mailbox(self) -> bool:
        return self._session.campaign.post.mailbox is not None

    def begin(self) -> None:
        """Begin to poll, once the campaign is on screen."""
        self._is_on = True
        self.run(is_patient=True)

    def stop(self) -> None:
        """End for good. A message that is being handed over is finished first."""
        self._is_on = False
        self._timer.stop()
        self._task.abandon()

    def run(self, *, is_patient: bool = False) -> None:
        """Run a round now or, if one is under way, just after it."""
        if not (self._is_on and self.has_mailbox):
            self.problems = []
            self.needs_taking_over = False
            return
        if self.is_running:
            self._is_wanted_again = True
            return
        campaign = self._session.campaign
        self._timer.stop()
        self._began_at = wall_clock.now()
        self._waiting_before = self._waiting_ids()
        self._messages_tried = self._due_ids()
        self._task.start(partial(_run_round, campaign.log.store.full_path, is_patient=is_patient))
        self.updated.emit()

    def warnings(self) -> list[str]:
        """Return a warning if letters that came in time may still be lying in the mailbox."""
        if not self.has_mailbox:
            return []
        deadline = self._session.campaign.deadline
        is_read_since_deadline = bool(deadline and self.fetched_at and self.fetched_at > deadline)
        has_deadline_passed = bool(deadline and deadline < wall_clock.now())
        if not is_read_since_deadline and (self.problems or has_deadline_passed or not self.fetched_at):
            return [_("The mailbox has not been read yet, so it may hold orders. See Post.")]
        return []

    def _waiting_ids(self) -> list[int]:
        return [item.id for item in waiting_mail(self._session.campaign)]

    def _due_ids(self) -> set[int]:
        return {message.id for message in unsent_mail(self._session.campaign) if message.status == "waiting"}

    def _poll(self) -> None:
        # A letter refreshes the window, which would spoil what is half typed in a field.
        focused = QApplication.focusWidget()
        if self._is_correcting() or (isinstance(focused, QLineEdit) and focused.isModified()):
            self._timer.start(POLL_MS // 10)
            return
        try:
            self.run(is_patient=True)
        except RefusalError as refusal:  # the file is out of reach
            self._round_refused(refusal)

    def _follow_campaign(self) -> None:
        """Send at once what a commit, an admission or a correction has queued."""
        if self._session.tasks.is_busy:  # the campaign is not ours to read just now
            self._timer.start(0)
            return
        with suppress(RefusalError):  # the session tells of a file that is failing
            is_idle = not (self.is_running or self._timer.isActive())
            if self._is_on and self.has_mailbox and (is_idle or self._due_ids() - self._messages_tried):
                self.run(is_patient=True)

    def _round_done(self, result: "RoundResult") -> None:
        self.needs_taking_over = False
        if result.has_fetched:
            self.fetched_at = self._began_at
        self.news = [*((wall_clock.now(), line) for line in reversed(result.news)), *self.news][:_MOST_NEWS_KEPT]
        if result.news:
            more = ["…"] if len(result.news) > _MOST_NEWS_IN_NOTICE else []
            self._session.notified.emit(" ".join([*result.news[:_MOST_NEWS_IN_NOTICE], *more]), "")
        self._tell(result.problems)
        self._round_ended(_POLL_AFTER_WRONG_LOGIN_MS if result.is_login_refused else POLL_MS)

    def _round_refused(self, refusal: RefusalError) -> None:
        from voevoda.realm.post.home import NotHomeError

        self.needs_taking_over = isinstance(refusal, NotHomeError)
        self._tell(list(refusal.problems))
        self._round_ended()

    def _tell(self, problems: list[str]) -> None:
        """Tell of a failure once, and not at every round."""
        if problems and problems != self.problems:
            self._session.notified.emit(" ".join(problems), "warning")
        self.problems = problems

    def _round_ended(self, pause_ms: int = POLL_MS) -> None:
        self._timer.start(0 if self._is_wanted_again and not self.problems else pause_ms)
        self._is_wanted_again = False
        with suppress(RefusalError):
            campaign = self._session.campaign
            has_changed = campaign.refresh() or self._waiting_ids() != self._waiting_before
            if has_changed:
                self._session.changed.emit()
            self.updated.emit()
