"""Writes files whole or not at all, and keeps a copy of what they replace."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from voevoda.base.disk import draft_in, drop_abandoned_drafts, sync_file, sync_folder
from voevoda.base.errors import unwritable
from voevoda.base.language import _
from voevoda.base.reading import LARGEST_FILE, read_bytes

_LARGEST_BACKUP = 10 * LARGEST_FILE


def write_whole(path: Path, data: bytes) -> None:
    """Write a file. If that fails, an earlier file of that name stays as it was."""
    write_together({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write several files under temporary names, and put them in their places only when all are written."""
    drafts = {path: draft_in(path.parent, str(number)) for number, path in enumerate(files)}
    folders = {path.parent for path in files}
    for folder in folders:
        drop_abandoned_drafts(folder)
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
    for folder in folders:
        sync_folder(folder)


def check_writable(path: Path) -> None:
    """Refuse a file that could not be written now. Nothing is changed, so it can be asked before long work."""
    draft = draft_in(path.parent, "check")
    try:
        if path.is_dir():
            raise IsADirectoryError
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise unwritable(path, error) from None


def _write_to_disk(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        sync_file(file.fileno())


def free_name(path: Path) -> Path:
    """Return the path itself if nothing has it, or else the first free one with a number added."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(candidate for candidate in chain([path], numbered) if not os.path.lexists(candidate))


def name_for_own_version(path: Path) -> Path:
    """Return a free name beside a file that was replaced, for the version of it that this program had open."""
    return free_name(path.with_stem(f"{path.stem}-{_('before-replacement')}"))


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
