"""A bar for work that must be done in the window's own thread. The window is repainted meanwhile, and keys wait."""

import time

from PySide6.QtCore import QCoreApplication, QEventLoop, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from voevoda.language import _

PATIENCE = 0.15  # seconds before it shows
_BETWEEN_PAINTINGS = 0.05


class Busy(QProgressBar):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._due: float | None = None
        self._painting = False
        # Loops that follow one another, with no turn of the event loop between them, are one wait.
        self._ending = QTimer(self, singleShot=True)
        self._ending.timeout.connect(self._end)
        self.hide()

    def advance(self, share: float | None) -> None:
        if self._painting:
            return
        self._ending.stop()
        if share is None:
            self._ending.start(0)
        elif self._due is None:
            self._due = time.monotonic() + PATIENCE
        elif time.monotonic() >= self._due:
            self._paint(share)
            self._due = time.monotonic() + _BETWEEN_PAINTINGS

    def _end(self) -> None:
        self._due = None
        self.hide()

    def _paint(self, share: float) -> None:
        room = self.window().rect()
        self.setGeometry(room.center().x() - 170, room.bottom() - 90, 340, 34)
        self.setFormat(_("Working…") + " %p%")
        self.setValue(round(100 * share))
        self.show()
        self.raise_()
        self._painting = True
        try:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        finally:
            self._painting = False
