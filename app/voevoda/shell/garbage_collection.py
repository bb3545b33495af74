"""Has garbage collected in the window's own thread only. `voevoda.base.garbage` says why."""

from PySide6.QtCore import QAbstractEventDispatcher, QObject, Qt
from PySide6.QtGui import QGuiApplication

from voevoda.base import garbage


class GarbageCollection(QObject):
    """Takes the collector over for as long as its window exists."""

    def __init__(self, window: QObject) -> None:
        super().__init__(window)
        garbage.pause_collector()
        self.destroyed.connect(lambda: garbage.resume_collector())
        QAbstractEventDispatcher.instance().awake.connect(self._between_events)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._application_state_changed)

    def _between_events(self) -> None:
        garbage.collect_young_objects()

    def _application_state_changed(self, state: Qt.ApplicationState) -> None:
        """Make a full search when the master turns to another program, and so will not feel the pause."""
        if state != Qt.ApplicationState.ApplicationActive:
            garbage.collect_everything()
