"""Writes files whole or not at all, and keeps a copy of what they replace."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from voevoda.base.errors import unwritable
from voevoda.base.reading import LARGEST_FILE, read_bytes

_LARGEST_BACKUP = 10 * LARGEST_FILE


def write_whole(path: Path, data: bytes) -> None:
    """Write a file. If that fails, an earlier file of that name stays as it was."""
    write_together({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write several files under temporary names, and put them in their places only when all are written."""
    drafts = {path: path.parent / f".{os.getpid()}-{number}.part" for number, path in enumerate(files)}
    try:
        for path, data in files.items():
            if path.is_dir():
                raise IsADirectoryError
            _write_to_disk(drafts[path], data)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise unwritable(path, error) from None


def _write_to_disk(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_with_backup(path: Path, data: bytes) -> None:
    """Write a file, after making a backup of the one that it replaces."""
    back_up_file(path, data)
    write_whole(path, data)


def back_up_file(path: Path, new_data: bytes) -> Path | None:
    """Copy a file that is about to be replaced, and return the copy's path. Return None if nothing would be lost."""
    if not path.is_file():
        return None
    old_data = read_bytes(path, _LARGEST_BACKUP)
    if old_data in (b"", new_data):
        return None
    candidates = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    backup = next(candidate for candidate in candidates if not candidate.exists())
    write_whole(backup, old_data)
    return backup
