"""Hears the secrets key where the window's own keys are shut out: in a menu, a drop-down list or a dialog."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from voevoda.shell.shell_host import ShellHost
from voevoda.ui.keys import SECRETS_OFF, is_press_of


class SecretsKey(QObject):
    """Watches the whole application for the key. That is slow, so it is done only while it is needed."""

    def __init__(self, host: ShellHost) -> None:
        super().__init__(host.window())
        self._host = host
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._application = application
        application.focusChanged.connect(self._focus_moved)

    def listen(self) -> None:
        """Watch until the focus next moves. A menu takes the keyboard without moving it."""
        self._application.installEventFilter(self)

    def _focus_moved(self) -> None:
        if QApplication.activePopupWidget() or QApplication.activeModalWidget():
            self.listen()
        else:
            self._application.removeEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        # During long work the key is answered by `BlockingTasks`, once the campaign is free.
        if not self._host.session or self._host.tasks.is_busy or not is_press_of(event, SECRETS_OFF):
            return False
        _close_all(QApplication.activePopupWidget)
        _close_all(QApplication.activeModalWidget)
        self._host.hide_secrets()
        return True


def _close_all(topmost: Callable[[], QWidget | None]) -> None:
    """Close widgets from the top, until none is left or one will not close."""
    while widget := topmost():
        if not widget.close():
            return
