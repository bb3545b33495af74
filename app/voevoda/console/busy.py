"""A bar for work that must be done in the window's own thread. The window is painted meanwhile, and heeds only F9."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from voevoda.language import _

PATIENCE = 0.15  # seconds before it shows
_BETWEEN_PAINTINGS = 0.05

_Type = QEvent.Type
_UNHEEDED = (
    _Type.KeyPress, _Type.Shortcut, _Type.ShortcutOverride, _Type.InputMethod, _Type.MouseButtonPress,
    _Type.MouseButtonRelease, _Type.MouseButtonDblClick, _Type.MouseMove, _Type.Wheel, _Type.ContextMenu,
    _Type.DragEnter, _Type.DragMove, _Type.Drop, _Type.Close,
)  # fmt: skip


class Busy(QProgressBar):
    covered = Signal()  # F9 was struck. The window is blank until this has been answered.

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._due: float | None = None
        self._painting = False
        self.blind = QWidget(window, autoFillBackground=True)
        # Loops that follow one another, with no turn of the event loop between them, are one wait.
        self._ending = QTimer(self, singleShot=True)
        self._ending.timeout.connect(self._end)
        self.blind.hide()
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
        self.reset()
        if not self.blind.isHidden():
            self.covered.emit()
            self.blind.hide()

    def _paint(self, share: float) -> None:
        application, room = QApplication.instance(), self.window().rect()
        assert application is not None
        self.setGeometry(room.center().x() - 170, room.bottom() - 90, 340, 34)
        self.setFormat(_("Working…"))
        self.setValue(round(100 * share))
        self.show()
        self.raise_()
        self._painting = True
        application.installEventFilter(self)
        try:
            application.processEvents()
        finally:
            application.removeEventFilter(self)
            self._painting = False

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() not in _UNHEEDED:
            return False
        event.setAccepted(event.type() == _Type.ShortcutOverride)  # so that the key comes as a key
        if isinstance(event, QKeyEvent) and event.type() == _Type.KeyPress:
            if event.key() == Qt.Key.Key_F9:
                self.blind.setGeometry(self.window().rect())
                self.blind.show()
                self.blind.raise_()
                self.blind.repaint()
            elif event.text():
                QApplication.beep()
        return True
