"""The site's limits, and the counting of requests against them. The manual states them too."""

import time
from collections.abc import Callable, Hashable
from threading import Lock

KILOBYTE = 1000
MEGABYTE = 1000 * KILOBYTE

LARGEST_HEADER = 16 * KILOBYTE
LARGEST_BODY = 32 * KILOBYTE
LARGEST_UPLOAD = 25 * MEGABYTE

MOST_CONNECTIONS = 400  # Windows can wait on only 512 sockets
MOST_CONNECTIONS_OF_ONE_DEVICE = 24
IDLE_SECONDS = 10  # after which a connection is closed

# In one minute.
MOST_REQUESTS = 600  # by one link from one device
MOST_SENDINGS = 120  # of those, the ones that store something
MOST_WRONG_LINKS = 50  # from one device

_MINUTE = 60


class MinuteCounts:
    """Counts what each asker has done in the present minute. It starts afresh with each, so it never grows large."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = Lock()
        self._minute_began = clock()
        self._done: dict[Hashable, set[Hashable]] = {}

    def add(self, asker: Hashable, what: Hashable | None = None) -> int:
        """Count one thing, and return the asker's count. The same `what` is counted only once."""
        with self._lock:
            done = self._done_by(asker)
            done.add(len(done) if what is None else what)
            return len(done)

    def count(self, asker: Hashable) -> int:
        """Return how much an asker has done."""
        with self._lock:
            return len(self._done_by(asker))

    def _done_by(self, asker: Hashable) -> set[Hashable]:
        if self._clock() - self._minute_began >= _MINUTE:
            self._minute_began = self._clock()
            self._done = {}
        return self._done.setdefault(asker, set())
