"""Who may see the window. One key hides the secrets; getting them back takes a deliberate act."""

from PySide6.QtWidgets import QLineEdit, QWidget

from voevoda.base.language import _
from voevoda.ui.campaign.session import LEFT_ALONE, MASTER, PUBLIC, OpenSession
from voevoda.ui.keys import SECRETS_OFF, key_name
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, label, row


class PrivacySwitch(QWidget):
    """The header's corner that says who the window is for, with the ways into and out of the master's view."""

    def __init__(self, session: OpenSession) -> None:
        super().__init__()
        self._session = session
        self.state = label(wrap=False)
        self.state.setContentsMargins(scaled(14), 0, scaled(4), 0)  # it belongs to the buttons, not to the search
        self.hide_button = button(_("Secrets off ({key})", key=key_name(SECRETS_OFF)), self.hide_secrets, "small")
        self.leave_button = button(_("Back to the master's view…"), self.ask_to_leave, "small")
        self.pin_field = QLineEdit()
        self.pin_field.setFixedWidth(scaled(230))
        self.pin_field.returnPressed.connect(self._try_pin)
        self.pin_field.editingFinished.connect(self._put_pin_field_away)
        self.setLayout(row(self.state, self.pin_field, self.hide_button, self.leave_button))

    def hide_secrets(self) -> None:
        """Switch to the public view."""
        self._session.show_to(LEFT_ALONE if self._session.audience.hands_off else PUBLIC)

    def refresh(self) -> None:
        audience = self._session.audience
        if audience.faction:
            self.state.setText(_("Player's view: {faction}", faction=self._session.player_name[:40]))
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
