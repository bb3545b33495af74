"""Runs the engine for the desk's warnings: at once in a usual game, and behind the typing in a large one."""

from PySide6.QtCore import QObject, Signal

from voevoda.ui.tasks import Task, Work

MOST_UNITS_AT_ONCE = 50

_PAUSE_MS = 250


class Forecaster(QObject):
    """Answers only the latest request. In a large game it waits for a pause in the typing, and uses a `Task`."""

    ready = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_late = False  # whether the answer comes after its request has returned
        self._task = Task(self)
        self._task.done.connect(self.ready)

    def request(self, work: Work, unit_count: int) -> None:
        """Do this work for a game of so many units, and send its result with `ready`."""
        self.cancel()
        self.is_late = unit_count > MOST_UNITS_AT_ONCE
        if self.is_late:
            self._task.start(work, _PAUSE_MS)
        else:
            self.ready.emit(work())

    def postpone(self) -> None:
        """Put the work off, since the master is still typing."""
        self._task.postpone()

    def cancel(self) -> None:
        """Drop the latest request, so that no answer to it comes."""
        self.is_late = False
        self._task.abandon()
