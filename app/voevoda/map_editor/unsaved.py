"""Where the map editor's unsaved work waits. A lock tells a map that is open from one that a crash has left."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from PySide6.QtCore import QLockFile

from voevoda.base.errors import make_folder
from voevoda.base.home import home
from voevoda.base.language import _
from voevoda.maps.edit.journal import Journal, Origin
from voevoda.maps.model.editable_map import Plan


class Unsaved:
    def __init__(self, path: Path) -> None:
        self._journal = Journal(path)
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # only when its program is gone
        self.origin = self._journal.origin() or Origin()

    @classmethod
    def new(cls) -> Self:
        return cls(home() / "unsaved" / f"{secrets.token_hex(8)}.journal")

    @classmethod
    def left(cls) -> list[Self]:
        """The latest first."""
        found = []
        for path in (home() / "unsaved").glob("*.journal"):
            if (one := cls(path))._lock.tryLock(0):
                one.release()
                found.append(one)
        return sorted(found, key=lambda one: one._written, reverse=True)

    @property
    def exists(self) -> bool:
        return self._journal.path.exists()

    @property
    def _written(self) -> float:
        with suppress(OSError):
            return self._journal.path.stat().st_mtime
        return 0

    @property
    def title(self) -> str:
        return f"{Path(self.origin.file).name or _('New map')}, {datetime.fromtimestamp(self._written):%d.%m.%Y %H:%M}"

    def keep(self, plan: Plan, origin: Origin) -> None:
        if not self._lock.isLocked():
            make_folder(self._journal.path.parent)
            self._lock.tryLock(0)
        self._journal.keep(plan, origin)

    def recover(self) -> Plan:
        return self._journal.recover()

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        self._journal.discard()
        self.release()
