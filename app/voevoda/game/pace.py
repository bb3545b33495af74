"""Lets whoever waits for a long loop see how far it has got."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from threading import local
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[float | None], object]  # is given the share that is done, and None at the end


class _OfThisThread(local):
    watcher: Watcher | None = None
    depth = 0
    share = 0.0


_here = _OfThisThread()


def watch(watcher: Watcher | None) -> None:
    _here.watcher = watcher


def is_under_way() -> bool:
    """If so, whatever the watcher has called on is in the middle of some work, perhaps of a transaction."""
    return _here.depth > 0


@contextmanager
def paced(items: Collection[T]) -> Iterator[Iterator[T]]:
    """The outermost loop gives the share."""

    def each() -> Iterator[T]:
        for done, item in enumerate(items):
            if _here.depth == 1:
                _here.share = done / len(items)
            if _here.watcher:
                _here.watcher(_here.share)
            yield item

    _here.depth += 1
    try:
        yield each()
    finally:
        _here.depth -= 1
        if _here.watcher and not _here.depth:
            _here.watcher(None)
