"""Long work in another thread, so that the window stays alive."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from voevoda.atlas.progress import CancelledError, Progress
from voevoda.game.refusal import RefusalError

Work = Callable[[Progress], object]


class _Run:
    """All that the thread shares with the window."""

    share = 0.0
    cancelled = False
    future: Future[Any]

    def report(self, share: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.share = share


class Job(QObject):
    """Only the latest work is answered."""

    progressed = Signal(float)
    done = Signal(object)
    refused = Signal(object)  # the problems

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: Work | None = None
        self._runs: list[_Run] = []  # of one, or of none
        self._thread = ThreadPoolExecutor(1)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._begin)
        self._watch = QTimer(self, interval=15)
        self._watch.timeout.connect(self._look)
        runs = self._runs
        self.destroyed.connect(lambda: _drop(runs))

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._runs)

    def start(self, work: Work, after_ms: int = 0) -> None:
        self.cancel()
        self._waiting = work
        self._pause.start(after_ms)

    def cancel(self) -> None:
        self._pause.stop()
        self._watch.stop()
        self._waiting = None
        _drop(self._runs)

    def _begin(self) -> None:
        if work := self._waiting:
            # Or each of the window's calls into Qt could wait 5 ms for the thread to yield.
            sys.setswitchinterval(0.0001)
            run, self._waiting = _Run(), None
            run.future = self._thread.submit(copy_context().run, work, run.report)  # the context holds the language
            self._runs.append(run)
            self._watch.start()

    def _look(self) -> None:
        run = self._runs[0]
        if not run.future.done():
            self.progressed.emit(run.share)
            return
        self.cancel()
        try:
            result = run.future.result()
        except RefusalError as refusal:
            self.refused.emit(refusal.problems)
        except Exception:
            self.refused.emit(())
            raise
        else:
            self.done.emit(result)


def _drop(runs: list[_Run]) -> None:
    with suppress(IndexError):
        runs[0].cancelled = True
        runs.pop().future.cancel()
