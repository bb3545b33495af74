"""Runs the engine for the desk's warnings: at once in a usual game, and behind the typing in a large one."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

LARGEST_AT_ONCE = 50  # units

_PAUSE_MS = 250


class Forecaster(QObject):
    ready = Signal(object)
    _done = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Callable[[], object] | None = None
        self._running: Future[Any] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        self._done.connect(self._finish)

    def request(self, work: Callable[[], object], units: int) -> None:
        """Only the latest request is answered."""
        self.cancel()
        if units <= LARGEST_AT_ONCE:
            self.ready.emit(work())
        else:
            self._work = work
            self._pause.start()

    @property
    def is_late(self) -> bool:
        """Whether the answer comes after its request has returned."""
        return self._work is not None

    def postpone(self) -> None:
        """The master is still typing."""
        if self._pause.isActive():
            self._pause.start()

    def cancel(self) -> None:
        self._pause.stop()
        if self._running:
            self._running.cancel()
        self._work = self._running = None

    def _start(self) -> None:
        if self._work:
            # Or each of the window's calls into Qt could wait 5 ms for this thread to yield.
            sys.setswitchinterval(0.0001)
            self._running = _THREAD.submit(self._work)
            self._running.add_done_callback(self._hand_back)

    def _hand_back(self, future: Future[Any]) -> None:
        with suppress(RuntimeError):  # the window has been closed meanwhile
            self._done.emit(future)

    def _finish(self, future: Future[Any]) -> None:
        if future is self._running and not future.cancelled():
            self.ready.emit(future.result())


_THREAD = ThreadPoolExecutor(1)
