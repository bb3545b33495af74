"""Who may see the window. One key hides the secrets; getting them back takes a deliberate act."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from voevoda.base.language import _
from voevoda.ui.campaign.session import LEFT_ALONE, MASTER, PUBLIC, SomeSession
from voevoda.ui.widgets import button, label, row


class Curtain(QWidget):
    def __init__(self, session: SomeSession) -> None:
        super().__init__()
        self._session = session
        self.state = label(wrap=False)
        self.hide_button = button(_("Secrets off (F9)"), self.draw, "small")
        self.leave_button = button(_("Back to the master's view…"), self.ask_to_leave, "small")
        self.key = QLineEdit()
        self.key.setFixedWidth(230)
        self.key.returnPressed.connect(self._try_key)
        self.key.editingFinished.connect(self._put_key_away)
        self.setLayout(row(self.state, self.key, self.hide_button, self.leave_button))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    def _focus_moved(self) -> None:
        self.listen(QApplication.activePopupWidget() is not None or QApplication.activeModalWidget() is not None)

    def listen(self, everywhere: bool) -> None:
        """A menu, list or dialog shuts out the window's keys. Watching every event is slow, so it is done only then."""
        if application := QApplication.instance():
            application.installEventFilter(self) if everywhere else application.removeEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() != Qt.Key.Key_F9 or event.modifiers() != Qt.KeyboardModifier.NoModifier:
            return False
        for on_top in (QApplication.activePopupWidget, QApplication.activeModalWidget):
            while (widget := on_top()) and widget.close():
                pass
        self.draw()
        return True

    def draw(self) -> None:
        self._session.show_to(LEFT_ALONE if self._session.audience.hands_off else PUBLIC)

    def refresh(self) -> None:
        audience = self._session.audience
        if audience.faction:
            self.state.setText(_("Player's view: {faction}", faction=self._session.reader_name(audience.faction)[:40]))
        else:
            self.state.setText(_("Secrets are showing") if audience.master else _("Public view"))
        self.hide_button.setVisible(audience.master or bool(audience.faction))
        self.leave_button.setVisible(not audience.master)
        self.key.hide()

    def ask_to_leave(self) -> None:
        if self._session.audience.master:
            return
        locked = bool(self._session.preferences.now.pin)
        self.key.setEchoMode(QLineEdit.EchoMode.Password if locked else QLineEdit.EchoMode.Normal)
        self.key.setPlaceholderText(_("PIN, then Enter") if locked else _("Enter shows the secrets"))
        self.key.show()
        self.key.setFocus()

    def _try_key(self) -> None:
        if self._session.preferences.pin_fits(self.key.text()):
            self._session.show_to(MASTER)
        else:
            self._session.told.emit(_("That is not the PIN."), "error")

    def _put_key_away(self) -> None:
        self.key.clear()
        self.key.hide()
