"""A lock between processes, which the system lets go of even if its holder is killed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voevoda.base.errors import RefusalError, make_folder, unwritable


@contextmanager
def locked(path: Path, refusal: RefusalError) -> Iterator[None]:
    """Hold the lock on this file for the length of the block, or raise the refusal if another holds it."""
    make_folder(path.parent)
    try:
        file = path.open("ab")
    except OSError as error:
        raise unwritable(path, error) from None
    with file:
        try:
            _lock(file.fileno())
        except OSError:
            raise refusal from None
        yield


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
