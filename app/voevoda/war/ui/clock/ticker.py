"""A beat for each second of the computer's time."""

from datetime import datetime

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from voevoda.base import wall_clock

_LOOK_MS = 250  # a timer of a whole second would drift, and now and then skip a figure


class Ticker(QObject):
    """Says when a new second has begun. It counts nothing, so a sleep or a held timer loses no time."""

    ticked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._second: datetime | None = None
        self._timer = QTimer(self, interval=_LOOK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._look)

    def set_running(self, is_running: bool) -> None:
        """Start or stop the beat."""
        if is_running:
            self._timer.start()
        else:
            self._timer.stop()

    def _look(self) -> None:
        second = wall_clock.now().replace(microsecond=0)
        if second != self._second:
            self._second = second
            self.ticked.emit()
