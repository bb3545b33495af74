"""Who may see the window. One key hides the secrets; getting them back takes a deliberate act."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from voevoda.base.language import _
from voevoda.ui.campaign.session import LEFT_ALONE, MASTER, PUBLIC, OpenSession
from voevoda.ui.keys import SECRETS_OFF, is_press_of, key_name
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, label, row


class PrivacySwitch(QWidget):
    """The header's corner that says who the window is for, with the ways into and out of the master's view."""

    def __init__(self, session: OpenSession) -> None:
        super().__init__()
        self._session = session
        self.state = label(wrap=False)
        self.hide_button = button(_("Secrets off ({key})", key=key_name(SECRETS_OFF)), self.hide_secrets, "small")
        self.leave_button = button(_("Back to the master's view…"), self.ask_to_leave, "small")
        self.pin_field = QLineEdit()
        self.pin_field.setFixedWidth(scaled(230))
        self.pin_field.returnPressed.connect(self._try_pin)
        self.pin_field.editingFinished.connect(self._put_pin_field_away)
        self.setLayout(row(self.state, self.pin_field, self.hide_button, self.leave_button))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    def _focus_moved(self) -> None:
        has_popup = QApplication.activePopupWidget() is not None
        has_dialog = QApplication.activeModalWidget() is not None
        self.listen(everywhere=has_popup or has_dialog)

    def listen(self, everywhere: bool) -> None:
        """Watch the whole application for F9, or stop doing so.

        A menu, a list or a dialog shuts out the window's keys. Watching every event is slow, so it is done only then.
        """
        application = QApplication.instance()
        if application is None:
            return
        if everywhere:
            application.installEventFilter(self)
        else:
            application.removeEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if not is_press_of(event, SECRETS_OFF):
            return False
        _close_all(QApplication.activePopupWidget)
        _close_all(QApplication.activeModalWidget)
        self.hide_secrets()
        return True

    def hide_secrets(self) -> None:
        """Switch to the public view."""
        self._session.show_to(LEFT_ALONE if self._session.audience.hands_off else PUBLIC)

    def refresh(self) -> None:
        audience = self._session.audience
        if audience.faction:
            self.state.setText(_("Player's view: {faction}", faction=self._session.reader_name(audience.faction)[:40]))
        else:
            self.state.setText(_("Secrets are showing") if audience.master else _("Public view"))
        self.hide_button.setVisible(audience.master or bool(audience.faction))
        self.leave_button.setVisible(not audience.master)
        self.pin_field.hide()

    def ask_to_leave(self) -> None:
        """Offer the field in which Enter, after the PIN if there is one, brings the master's view back."""
        if self._session.audience.master:
            return
        has_pin = bool(self._session.preferences.values.pin)
        self.pin_field.setEchoMode(QLineEdit.EchoMode.Password if has_pin else QLineEdit.EchoMode.Normal)
        self.pin_field.setPlaceholderText(_("PIN, then Enter") if has_pin else _("Enter shows the secrets"))
        self.pin_field.show()
        self.pin_field.setFocus()

    def _try_pin(self) -> None:
        if self._session.preferences.pin_fits(self.pin_field.text()):
            self._session.show_to(MASTER)
        else:
            self._session.notified.emit(_("That is not the PIN."), "error")

    def _put_pin_field_away(self) -> None:
        self.pin_field.clear()
        self.pin_field.hide()


def _close_all(topmost: Callable[[], QWidget | None]) -> None:
    """Close widgets from the top, until none is left or one will not close."""
    while widget := topmost():
        if not widget.close():
            return
