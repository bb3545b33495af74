"""Makes what is written outlast a power cut, and clears away what a killed program has left."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

# Its number is that of the process which writes it. The second ending is one that the first release used.
_DRAFT_NAME = re.compile(r"\.(?P<process>[0-9]{1,9})(-\w+\.part(-journal)?|\.voevoda-draft(-journal)?)")


def draft_in(folder: Path, label: str) -> Path:
    """Return a temporary name for a file that is to be renamed once it is whole."""
    return folder / f".{os.getpid()}-{label}.part"


def drop_abandoned_drafts(folder: Path) -> None:
    """Delete the temporary files of processes that are no longer running."""
    with suppress(OSError):
        for path in folder.glob(".*"):
            name = _DRAFT_NAME.fullmatch(path.name)
            if name and not _is_running(int(name["process"])):
                with suppress(OSError):
                    path.unlink()


def _is_running(process: int) -> bool:
    import psutil  # it is seldom needed, so the start does not wait for it

    return psutil.pid_exists(process)


def sync_file(descriptor: int) -> None:
    """Wait until an open file's contents are on the disk itself."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, `fsync` stops at the disk's own cache
        import fcntl

        with suppress(OSError):  # a network share may not know this
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Wait until a folder's list of files is on the disk. Until then, a power cut can undo a rename."""
    with suppress(OSError):  # Windows, and some file systems, cannot do this
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)
