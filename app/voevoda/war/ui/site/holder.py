"""Does the site's work on the campaign in the window's thread, between the master's gestures."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from voevoda.base.errors import RefusalError
from voevoda.ui.campaign.session import BaseSession
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.links import SiteRecord, stored_site
from voevoda.war.site.snapshot import Snapshot, UnavailableError, take_snapshot

T = TypeVar("T")

_MOST_SECONDS_WAITED = 20


class WindowHolder(QObject):
    """The site's `Holder`. Its work is begun by a timer, so it waits for any blocking task as all timers do."""

    stored = Signal()  # the site has stored something
    _work_queued = Signal()
    _trouble_reported = Signal()

    def __init__(self, session: BaseSession[Campaign], record: SiteRecord, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._queue: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._troubles: deque[Exception] = deque()
        self._is_closed = False
        self.snapshot: Snapshot = take_snapshot(session.campaign, record)
        self._work_timer = self._timer_for(self._do_next)
        self._snapshot_timer = self._timer_for(self.refresh_snapshot)
        self._work_queued.connect(self._work_timer.start, Qt.ConnectionType.QueuedConnection)
        self._trouble_reported.connect(self._timer_for(self._show_troubles).start, Qt.ConnectionType.QueuedConnection)

    def _timer_for(self, do: Callable[[], None]) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=0)
        timer.timeout.connect(do)
        return timer

    # For the site's threads

    def catch_up(self) -> None:
        """Do nothing, since the window watches its file."""

    def call(self, work: Callable[[Campaign], T]) -> T:
        future: Future[T] = Future()
        # The work is done in the guest's language.
        self._queue.append((future, partial(copy_context().run, work, self._session.campaign)))
        if not self._is_closed:
            self._work_queued.emit()
            wait([future], _MOST_SECONDS_WAITED)
        future.cancel()  # this fails if the work has begun, and then it is waited for
        try:
            return future.result()
        except CancelledError:
            raise UnavailableError from None

    def report(self, trouble: Exception) -> None:
        self._troubles.append(trouble)
        if not self._is_closed:
            self._trouble_reported.emit()

    # For the window

    def refresh_snapshot(self) -> None:
        """Give the site the campaign as it is now. If the file is failing, the pages stay as they were."""
        if self._is_closed:
            return
        if self._session.tasks.is_busy:
            self._snapshot_timer.start()
            return
        campaign = self._session.campaign
        with suppress(RefusalError):
            record = stored_site(campaign.log.store) or self.snapshot.record
            self.snapshot = take_snapshot(campaign, record, self.snapshot)

    def close(self) -> None:
        """Turn away the work that waits, and all that comes later."""
        self._is_closed = True
        while self._queue:
            future, _work = self._queue.popleft()
            future.cancel()
            future.set_running_or_notify_cancel()  # this wakes whoever waits for it

    def _do_next(self) -> None:
        """Do one piece of work. The master's keys are heard before the next."""
        if not self._queue:
            return
        future, work = self._queue.popleft()
        if self._queue:
            self._work_timer.start()
        if not future.set_running_or_notify_cancel():
            return
        campaign = self._session.campaign
        try:
            if campaign.refresh():  # another program has changed it
                self._session.changed.emit()
                self._session.tasks.finish()
            self.refresh_snapshot()
            head = campaign.head
            result = work()
        except Exception as error:  # it is raised again in the thread that asked
            future.set_exception(error)
            return
        has_stored = campaign.head != head
        if has_stored:
            self.refresh_snapshot()
        future.set_result(result)
        if has_stored:
            self.stored.emit()

    def _show_troubles(self) -> None:
        """Show the latest trouble. Many phones may have met the same one."""
        troubles = [self._troubles.popleft() for _trouble in range(len(self._troubles))]
        if not troubles or self._is_closed:
            return
        if not isinstance(troubles[-1], RefusalError):
            raise troubles[-1]  # the window's handler of crashes logs it, and tells the master
        self._session.show_refusal(troubles[-1])
