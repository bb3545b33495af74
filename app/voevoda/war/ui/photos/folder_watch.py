"""Notices the pictures that a scanner or a phone puts in a folder."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from voevoda.base.errors import RefusalError, unreadable
from voevoda.war.ui.photos.picture_files import is_picture

# The folder is looked at, and not listened to, since a phone's or a network's folder tells of no change.
_LOOK_MS = 1000

_Listing = dict[Path, tuple[int, int]]  # each picture's size and time


class FolderWatch(QObject):
    """Tells of each new or changed picture once it has stopped growing."""

    arrived = Signal(list)  # of paths
    lost = Signal(object)  # the RefusalError for a folder that can no longer be read

    def __init__(self, folder: Path, parent: QObject) -> None:
        """Begin to watch a folder. What is in it already does not count as new."""
        listing = _pictures_in(folder)
        super().__init__(parent)
        self.folder = folder
        self.count_at_start = len(listing)
        self._told = listing
        self._last_seen = listing
        self.timer = QTimer(self, interval=_LOOK_MS)
        self.timer.timeout.connect(self._look)
        self.timer.start()

    def _look(self) -> None:
        try:
            listing = _pictures_in(self.folder)
        except RefusalError as refusal:
            self.lost.emit(refusal)
            return
        whole = {path: facts for path, facts in listing.items() if self._last_seen.get(path) == facts and facts[0]}
        new = sorted(path for path, facts in whole.items() if self._told.get(path) != facts)
        self._last_seen = listing
        self._told = self._told | whole
        if new:
            self.arrived.emit(new)


def _pictures_in(folder: Path) -> _Listing:
    listing = {}
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                path = Path(entry.path)
                # A program that is still writing a file often hides it, or renames it afterwards.
                if is_picture(path) and not entry.name.startswith(".") and entry.is_file():
                    with suppress(FileNotFoundError):
                        facts = entry.stat()
                        listing[path] = (facts.st_size, facts.st_mtime_ns)
    except OSError as error:
        raise unreadable(folder, error) from None
    return listing
