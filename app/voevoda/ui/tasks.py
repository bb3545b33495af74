"""Runs long work in another thread, so that the window stays alive. All of the window's long work goes through here.

Work is a function with no arguments. It tells its progress through `voevoda.base.progress`, which is also where a
Cancel reaches it. It fails by raising `RefusalError`. It must not touch a widget.
"""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from threading import Lock
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer, Signal

from voevoda.base.errors import RefusalError
from voevoda.base.progress import CancelledError, Progress, report, watched_by
from voevoda.ui import qt_types

Work = Callable[[], object]

# Work that begins after this delay lets the window be painted first. A busy thread makes painting several times slower.
AFTER_PAINTING_MS = 1

_POLL_MS = 10
# By default each of the window's calls into Qt could wait 5 ms for the working thread to yield.
_THREAD_SWITCH_SECONDS = 0.0001

# These threads last as long as the program. Qt keeps fonts for each thread, and text that was laid out in one thread
# would be left with freed fonts if that thread ended.
_THREADS = ThreadPoolExecutor(max_workers=16)
_abandoned: WeakSet[Future[object]] = WeakSet()


class _Worker:
    """The work that a task has under way. It is no QObject, so it can be told that its task is destroyed."""

    def __init__(self) -> None:
        self._turn = Lock()  # new work waits for abandoned work to stop, since the two may share a cache
        self.progress = Progress()
        self.future: Future[object] | None = None

    def begin(self, work: Work) -> None:
        qt_types.finish_setting_up()
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        self.progress = Progress()
        with watched_by(self.progress):
            context = copy_context()  # it carries the language too
        self.future = _THREADS.submit(context.run, self._do_in_turn, work)

    def _do_in_turn(self, work: Work) -> object:
        with self._turn:
            report(0)  # it may have been abandoned while it waited
            return work()

    def abandon(self) -> None:
        if self.future:
            self.progress.cancel()
            self.future.cancel()
            _abandoned.add(self.future)
            self.future = None


class Task(QObject):
    """Does one piece of work at a time, and answers only the latest that it was given.

    Used directly, it leaves the window in the master's hands, so its work may read only what never changes, such
    as a game or a map. Work on an open campaign goes through `BlockingTasks`.
    """

    progressed = Signal(float)  # the share that is done
    done = Signal(object)  # the result
    refused = Signal(object)  # the RefusalError
    stopped = Signal()  # the work was cancelled, or has crashed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: Work | None = None
        self._worker = worker = _Worker()
        self.destroyed.connect(lambda: worker.abandon())
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._begin)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._check)

    @property
    def is_busy(self) -> bool:
        return self._waiting is not None or self._worker.future is not None

    def start(self, work: Work, after_ms: int = 0) -> None:
        """Abandon any earlier work and begin this, at once or after a delay."""
        self.abandon()
        self._waiting = work
        if after_ms:
            self._delay.start(after_ms)
        else:
            self._begin()

    def postpone(self) -> None:
        """Start the delay afresh, if the work has not begun."""
        if self._delay.isActive():
            self._delay.start()

    def abandon(self) -> None:
        """Drop the work. No signal follows, though its thread runs on until the work next reports."""
        self._delay.stop()
        self._poll.stop()
        self._waiting = None
        self._worker.abandon()

    def cancel(self) -> None:
        """Ask the work to stop. `stopped` follows, or `done` if it was too late."""
        self._worker.progress.cancel()

    def wait(self, seconds: float | None) -> None:
        """Hold the window until the work is answered, or for so long at most. Its delay is cut short."""
        self._delay.stop()
        self._begin()
        if self._worker.future:
            wait([self._worker.future], seconds)
            self._check()

    def _begin(self) -> None:
        if self._waiting:
            self._worker.begin(self._waiting)
            self._waiting = None
            self._poll.start()

    def _check(self) -> None:
        future = self._worker.future
        if future is None:
            return
        if not future.done():
            self.progressed.emit(self._worker.progress.share)
            return
        self.abandon()
        try:
            result = future.result()
        except RefusalError as refusal:
            self.refused.emit(refusal)
        except CancelledError:
            self.stopped.emit()
        except Exception:
            self.stopped.emit()
            raise  # the window's handler of crashes logs it, and tells the master
        else:
            self.done.emit(result)


def stop_tasks(owner: QObject) -> None:
    """Abandon all of an object's tasks, and wait until their work has stopped. Qt must not be shut down under it."""
    for task in owner.findChildren(Task):
        task.abandon()
    wait([future for future in _abandoned if not future.done()])
