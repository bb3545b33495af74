"""All the tuning of Python's garbage collector.

Left alone, the collector runs in whichever thread happens to allocate, and now and then goes through every object in
the program. The window can have neither: a Qt object that is destroyed in the wrong thread crashes it, and a full
search in a large game holds it up for a tenth of a second. So it pauses the collector, and calls it by hand.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_lock = Lock()
_pauses = 0  # they may overlap, and come from several threads


def pause_collector() -> None:
    """Make no automatic search until `resume_collector` is called."""
    global _pauses
    with _lock:
        _pauses += 1
        gc.disable()


def resume_collector() -> None:
    """End one pause."""
    global _pauses
    with _lock:
        _pauses -= 1
        if _pauses == 0:
            gc.enable()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Make no search during work that builds many objects and leaves no cycles, such as a turn or the start."""
    pause_collector()
    try:
        yield
    finally:
        resume_collector()


def collect_young_objects() -> None:
    """Search the objects that were made lately, if a search is due. That is quick, however large the game."""
    new_objects, small_searches, _larger_searches = gc.get_count()
    most_new_objects, most_small_searches, _most_larger_searches = gc.get_threshold()
    if new_objects > most_new_objects:
        gc.collect(1 if small_searches > most_small_searches else 0)


def exempt_living_objects() -> None:
    """Leave all that exists now out of those searches."""
    gc.freeze()


def collect_everything() -> None:
    """Make one full search, which takes in the exempt objects too. It is for a moment when nobody is waiting."""
    gc.unfreeze()
    gc.collect()
