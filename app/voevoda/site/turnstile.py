"""Lets the server's threads work one at a time.

Python runs only one of them at once anyway. With twenty ready to run, the window would get a twentieth of the time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, get_ident


class Turnstile:
    """A lock that a request holds while it works, and gives up while it waits."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._thread_inside: int | None = None

    @contextmanager
    def inside(self) -> Iterator[None]:
        """Wait for this thread's turn, and keep it for the length of the block."""
        self._enter()
        try:
            yield
        finally:
            self._leave()

    @contextmanager
    def stepped_aside(self) -> Iterator[None]:
        """Let the others work for the length of the block."""
        was_inside = self._thread_inside == get_ident()
        if was_inside:
            self._leave()
        try:
            yield
        finally:
            if was_inside:
                self._enter()

    def _enter(self) -> None:
        self._lock.acquire()
        self._thread_inside = get_ident()

    def _leave(self) -> None:
        self._thread_inside = None
        self._lock.release()
