"""All the tuning of Python's garbage collector.

A search for garbage goes through every object that the program holds, and no other thread runs meanwhile. In a
large game that takes a tenth of a second or more, and it seldom finds anything.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Make no search during work that builds many objects and leaves no cycles, such as a turn or the start."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def exempt_living_objects() -> None:
    """Leave all that exists now out of later searches, so that none of them holds up a key."""
    gc.freeze()


@contextmanager
def collector_kept_out() -> Iterator[None]:
    """Make no search during the block, and exempt whatever it leaves, so that none is due straight after it."""
    with collector_paused():
        yield
        exempt_living_objects()


def collect_everything() -> None:
    """Make one full search, which takes in the exempt objects too. It is for a moment when nobody is waiting."""
    gc.unfreeze()
    gc.collect()
    exempt_living_objects()
