"""Verified copies of a campaign. Where they go is this machine's choice: a file from a stranger names no folder."""

import hashlib
import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError, already_exists, make_folder, unreadable
from voevoda.base.language import _
from voevoda.base.paths import user_data_folder
from voevoda.base.writing import write_whole
from voevoda.storage.store import Store

KEPT = 20

_SECOND_FOLDER_SETTING = "second-backup-folder"
_SECOND_FOLDER_MARK = "voevoda-backups.txt"
_BACKUP_NAME = re.compile(
    r"(?P<number>[0-9]+)_(?P<date>[0-9-]{10})_(?P<hour>[0-9]{2})-(?P<minute>[0-9]{2})"
    r"_(?:turn-(?P<turn>[0-9]+)|format-[0-9]+)\.voevoda"
)
_SERIES_NAME = re.compile(r"(?P<campaign>.*)-[0-9a-f]{8}")  # of the folder that holds one campaign's backups


class Backup(NamedTuple):
    """One copy of a campaign. `str` describes it for the master."""

    number: int  # it gives the order, since a camp laptop's clock may be anything
    time: str
    turn: int | None  # None for one made before a migration
    path: Path

    def __str__(self) -> str:
        stage = _("turn {turn}", turn=self.turn) if self.turn else _("before the update")
        return f"{stage}, {self.time}"


def own_folder() -> Path:
    """Return the folder that backups always go to."""
    return user_data_folder() / "backups"


def second_folder() -> Path | None:
    """Return the further folder that the master has chosen, such as one on a stick."""
    try:
        name = (user_data_folder() / _SECOND_FOLDER_SETTING).read_bytes()
    except OSError:
        return None
    return Path(os.fsdecode(name)) if name else None


def set_second_folder(folder: Path | None) -> None:
    """Send backups to this folder too or, with None, stop doing so."""
    make_folder(user_data_folder())
    name = b""
    if folder:
        explanation = _("Voevoda keeps backups in this folder, and knows it by this file.")
        write_whole(folder / _SECOND_FOLDER_MARK, explanation.encode())
        name = os.fsencode(folder.resolve())
    write_whole(user_data_folder() / _SECOND_FOLDER_SETTING, name)


def key_of(campaign: Path) -> str:
    """Return the name that a campaign is known by. It comes from the path, since a damaged file can tell nothing."""
    digest = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()
    return f"{campaign.stem[:40]}-{digest[:8]}"


def _folders_of(campaign: Path) -> list[Path]:
    return [root / key_of(campaign) for root in (own_folder(), second_folder()) if root]


def _backups_in(*folders: Path) -> list[Backup]:
    """Return the backups in these folders, the newest first."""
    backups = []
    for folder in folders:
        with suppress(OSError):
            for path in folder.iterdir():
                if name := _BACKUP_NAME.fullmatch(path.name):
                    time = f"{name['date']} {name['hour']}:{name['minute']}"
                    turn = int(name["turn"]) if name["turn"] else None
                    backups.append(Backup(int(name["number"]), time, turn, path))
    return sorted(backups, key=lambda backup: -backup.number)


def backups_of(campaign: Path) -> list[Backup]:
    """Return a campaign's backups, the newest first."""
    return _backups_in(*_folders_of(campaign))


def newest_good(campaign: Path) -> Backup | None:
    """Return the newest backup that is not damaged."""
    for backup in backups_of(campaign):
        with suppress(RefusalError):
            Store.verify(backup.path)
            return backup
    return None


def has_backup_name(path: Path) -> bool:
    """Return whether a file is named as a backup is, wherever it lies."""
    return _BACKUP_NAME.fullmatch(path.name) is not None


def is_backup(path: Path) -> bool:
    """Return whether a file is one of a series of backups, and so will be deleted in its turn."""
    full_path = path.resolve()
    return has_backup_name(full_path) and _SERIES_NAME.fullmatch(full_path.parent.name) is not None


def restored_stem(backup: Path) -> str:
    """Return a name, with no suffix, for the campaign that is restored from a backup."""
    series = _SERIES_NAME.fullmatch(backup.resolve().parent.name)
    return f"{series['campaign']}-{_('restored')}" if series else _("restored")


def back_up(campaign: Path, data: bytes, label: str) -> list[str]:
    """Write a copy into each folder, and return a warning for each that failed.

    An old copy is dropped only once the new one has been read back.
    """
    number = max((backup.number for backup in backups_of(campaign)), default=0) + 1
    name = f"{number:04}_{datetime.now().astimezone():%Y-%m-%d_%H-%M}_{label}.voevoda"
    warnings = []
    for folder in _folders_of(campaign):
        try:
            _check_plugged_in(folder.parent)
            make_folder(folder)
            write_verified(folder / name, data)
        except RefusalError as refusal:
            warnings.append(_("No backup was made: {cause}", cause=refusal))
        else:
            _drop_old_backups(folder)
    return warnings


def _check_plugged_in(root: Path) -> None:
    """Refuse a stick that is not there, so that neither a folder on the disk nor its mount point takes its place."""
    if root != own_folder() and not os.path.exists(root / _SECOND_FOLDER_MARK):  # noqa: PTH110 - it never raises
        raise RefusalError(_("{file}: not found", file=root))


def _drop_old_backups(folder: Path) -> None:
    """Delete all but the newest copies of turns. A copy from before a migration is kept for good."""
    of_turns = [backup for backup in _backups_in(folder) if backup.turn]
    for backup in of_turns[KEPT:]:
        with suppress(OSError):
            backup.path.unlink()


@progress.uncancellable()
def write_verified(path: Path, data: bytes) -> None:
    """Write a campaign as a new file, and delete it again unless it reads back as sound."""
    if os.path.lexists(path):
        raise already_exists(path)
    write_whole(path, data)
    try:
        Store.verify(path)
    except RefusalError:
        with suppress(OSError):
            path.unlink()
        raise


def restore(backup: Path, path: Path) -> None:
    """Copy a backup to a new file, so that neither it nor a damaged original is touched."""
    if is_backup(path):
        raise RefusalError(_("{file}: this name is for backups. Choose another.", file=path))
    Store.verify(backup)
    try:
        write_verified(path, backup.read_bytes())
    except OSError as error:
        raise unreadable(backup, error) from None


def describe_newest_good(campaign: Path) -> list[str]:
    """Return a sentence about the newest good backup, or none if there is no such backup."""
    backup = newest_good(campaign)
    if backup is None:
        return []
    return [_("The newest good backup ({about}) is {file}", about=backup, file=backup.path)]
