"""Verified copies of a campaign. Where they go is this machine's choice: a file from a stranger names no folder."""

import hashlib
import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from voevoda.base.errors import RefusalError, already_there, make_folder, unreadable
from voevoda.base.files import write_whole
from voevoda.base.home import home
from voevoda.base.language import _
from voevoda.storage.store import Store

KEPT = 20

_MARK = "voevoda-backups.txt"
_NAME = re.compile(r"([0-9]+)_([0-9-]{10})_([0-9]{2})-([0-9]{2})_(turn|format)-([0-9]+)\.voevoda")


class Backup(NamedTuple):
    number: int  # gives the order, since a camp laptop's clock may be anything
    time: str
    turn: int | None  # none for one made before a migration
    path: Path

    def __str__(self) -> str:
        what = _("turn {turn}", turn=self.turn) if self.turn else _("before the update")
        return f"{what}, {self.time}"


def own_folder() -> Path:
    return home() / "backups"


def second_folder() -> Path | None:
    with suppress(OSError):
        if named := (home() / "second-backup-folder").read_bytes():
            return Path(os.fsdecode(named))
    return None


def name_second_folder(folder: Path | None) -> None:
    make_folder(home())
    if folder:
        write_whole(folder / _MARK, _("Voevoda keeps backups in this folder, and knows it by this file.").encode())
    write_whole(home() / "second-backup-folder", os.fsencode(folder.resolve()) if folder else b"")


def key_of(campaign: Path) -> str:
    """By its place, since nothing can be read from a damaged file."""
    return f"{campaign.stem[:40]}-{hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:8]}"


def _folders(campaign: Path) -> list[Path]:
    return [root / key_of(campaign) for root in (own_folder(), second_folder()) if root]


def _in(folder: Path) -> list[Backup]:
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                turn = int(name[6]) if name[5] == "turn" else None
                found.append(Backup(int(name[1]), f"{name[2]} {name[3]}:{name[4]}", turn, path))
    return sorted(found, key=lambda one: -one.number)


def backups_of(campaign: Path) -> list[Backup]:
    """The newest first."""
    return sorted((one for folder in _folders(campaign) for one in _in(folder)), key=lambda one: -one.number)


def newest_good(campaign: Path) -> Backup | None:
    for backup in backups_of(campaign):
        with suppress(RefusalError):
            Store.verify(backup.path)
            return backup
    return None


def is_backup(path: Path) -> bool:
    return _NAME.fullmatch(path.name) is not None


def back_up(campaign: Path, data: bytes, label: str) -> list[str]:
    """Gives what went wrong. An old copy is dropped only once the new one has been read back."""
    number = max((one.number for one in backups_of(campaign)), default=0) + 1
    name, troubles = f"{number:04}_{datetime.now().astimezone():%Y-%m-%d_%H-%M}_{label}.voevoda", []
    for folder in _folders(campaign):
        try:
            # A stick that is not plugged in must not be replaced by a folder on the disk, nor by its mount point.
            if folder.parent != own_folder() and not os.path.exists(folder.parent / _MARK):  # noqa: PTH110 - it never raises
                raise RefusalError(_("{file}: not found", file=folder.parent))
            make_folder(folder)
            write_verified(folder / name, data)
        except RefusalError as refusal:
            troubles.append(_("No backup was made: {cause}", cause=refusal))
            continue
        for old in [one for one in _in(folder) if one.turn][KEPT:]:
            with suppress(OSError):
                old.path.unlink()
    return troubles


def write_verified(path: Path, data: bytes) -> None:
    if os.path.lexists(path):
        raise already_there(path)
    write_whole(path, data)
    try:
        Store.verify(path)
    except RefusalError:
        with suppress(OSError):
            path.unlink()
        raise


def restore(backup: Path, path: Path) -> None:
    """As a new file, so that neither the backup nor a damaged original is touched."""
    Store.verify(backup)
    try:
        write_verified(path, backup.read_bytes())
    except OSError as error:
        raise unreadable(backup, error) from None


def offer(campaign: Path) -> list[str]:
    """A sentence about the newest good backup, if there is one."""
    backup = newest_good(campaign)
    return [_("The newest good backup ({about}) is {file}", about=backup, file=backup.path)] if backup else []
