"""Lets long work tell how far it has come, and be cancelled.

The work calls `report`, `track` or `stage`, and takes no argument for them. They do nothing unless someone is
watching, so the same code serves the command line and the window's tasks.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_SECONDS_BETWEEN_PAUSES = 0.02
_PAUSE_SECONDS = 0.0003


class CancelledError(Exception):
    """Raised inside a piece of work, at its first report after it was cancelled."""


class Progress:
    """All that a piece of work shares with the thread that waits for it."""

    def __init__(self) -> None:
        self.share = 0.0  # how much is done, from 0 to 1
        self.is_cancelled = False
        self._next_pause = time.monotonic() + _SECONDS_BETWEEN_PAUSES
        # The present stage fills this part of the whole.
        self._stage_start = 0.0
        self._stage_length = 1.0

    def cancel(self) -> None:
        """Ask the work to stop at its next report."""
        self.is_cancelled = True

    def report(self, share: float) -> None:
        """Note how much of the present stage is done, or raise `CancelledError` if the work was cancelled."""
        if self.is_cancelled:
            raise CancelledError
        self.share = self._stage_start + share * self._stage_length
        # Work that lets go of Python's lock for mere instants, as calls to Qt do, can keep it from the window for long.
        if time.monotonic() > self._next_pause:
            time.sleep(_PAUSE_SECONDS)
            self._next_pause = time.monotonic() + _SECONDS_BETWEEN_PAUSES

    @contextmanager
    def stage(self, start: float, end: float) -> Iterator[None]:
        """Narrow the present stage to this part of it, for the length of the block."""
        outer_start = self._stage_start
        outer_length = self._stage_length
        self._stage_start = outer_start + start * outer_length
        self._stage_length = (end - start) * outer_length
        try:
            yield
        finally:
            self._stage_start = outer_start
            self._stage_length = outer_length


_watched: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def watched_by(progress: Progress | None) -> Iterator[None]:
    """Send the reports that are made inside the block to this `Progress`."""
    token = _watched.set(progress)
    try:
        yield
    finally:
        _watched.reset(token)


@contextmanager
def uncancellable() -> Iterator[None]:
    """Let the block run to its end, because stopping halfway would leave something half done."""
    with watched_by(None):
        yield


def report(share: float) -> None:
    """Tell how much of the present stage is done, from 0 to 1. It raises `CancelledError` after a Cancel."""
    progress = _watched.get()
    if progress:
        progress.report(share)


@contextmanager
def stage(start: float, end: float) -> Iterator[None]:
    """Let the reports inside the block fill only this part of the bar."""
    progress = _watched.get()
    if progress is None:
        yield
        return
    with progress.stage(start, end):
        progress.report(0)
        yield


def track(items: Collection[T]) -> Iterator[T]:
    """Go through the items, and make each an equal stage of the work."""
    progress = _watched.get()
    if progress is None:
        return iter(items)
    return _in_stages(items, progress)


def _in_stages(items: Collection[T], progress: Progress) -> Iterator[T]:
    count = len(items)
    for done, item in enumerate(items):
        with progress.stage(done / count, (done + 1) / count):
            progress.report(0)
            yield item
