"""Keeps the map editor's unsaved work on disk, so that it survives a crash."""

import secrets
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from PySide6.QtCore import QLockFile

from voevoda.base.errors import make_folder
from voevoda.base.language import _
from voevoda.base.paths import user_data_folder

if TYPE_CHECKING:
    from voevoda.maps.edit.journal import MapOrigin
    from voevoda.maps.model.editable_map import EditableMap


def _folder() -> Path:
    return user_data_folder() / "unsaved"


class UnsavedMap:
    """The unsaved work on one map. A lock on its journal tells a map that is open from one that a crash has left."""

    def __init__(self, path: Path) -> None:
        # Every start looks for unsaved work, and seldom finds any. The journal would load shapely.
        from voevoda.maps.edit.journal import EditJournal, MapOrigin

        self._journal = EditJournal(path)
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # a lock is stale only when its program is gone, and never by age
        self.origin = self._journal.read_origin() or MapOrigin()

    @classmethod
    def new(cls) -> Self:
        """Return a place for a newly opened map's work. Nothing is written until there is work to keep."""
        return cls(_folder() / f"{secrets.token_hex(8)}.journal")

    @classmethod
    def find_abandoned(cls) -> list[Self]:
        """Return the unsaved work that no running editor has open, the latest first."""
        abandoned = []
        for path in _folder().glob("*.journal"):
            work = cls(path)
            if work._lock.tryLock(0):
                work.unlock()
                abandoned.append(work)
        return sorted(abandoned, key=lambda work: work._time_written, reverse=True)

    @property
    def exists(self) -> bool:
        return self._journal.path.exists()

    @property
    def _time_written(self) -> float:
        try:
            return self._journal.path.stat().st_mtime
        except OSError:
            return 0

    @property
    def title(self) -> str:
        """The map's name, and when it was last edited."""
        name = Path(self.origin.file).name or _("New map")
        return f"{name}, {datetime.fromtimestamp(self._time_written):%d.%m.%Y %H:%M}"

    def keep(self, editable_map: "EditableMap", origin: "MapOrigin") -> None:
        """Write the map's latest state, and hold the lock from now on."""
        if not self._lock.isLocked():
            make_folder(self._journal.path.parent)
            self._lock.tryLock(0)
        self._journal.record(editable_map, origin)

    def recover(self) -> "EditableMap":
        """Return the map as it was last kept."""
        return self._journal.recover()

    def unlock(self) -> None:
        """Leave the work on disk, for any editor to find."""
        self._lock.unlock()

    def discard(self) -> None:
        """Delete the work from the disk."""
        self._journal.discard()
        self.unlock()
