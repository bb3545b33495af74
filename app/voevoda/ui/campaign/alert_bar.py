"""A notice that the master must not miss. Unlike an ordinary one, the next card's does not replace it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from voevoda.base.language import _
from voevoda.ui.campaign.session import ScreenSession
from voevoda.ui.widgets import button, label, row, set_role


class AlertBar(QFrame):
    """Shows the session's alert until it is dismissed. It never takes the keyboard, so typing goes on."""

    def __init__(self, session: ScreenSession) -> None:
        super().__init__()
        set_role(self, "ask")
        self._session = session
        self._text = label()
        dismiss = button(_("I have read this"), lambda: session.raise_alert(""), "small")
        dismiss.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self._text, dismiss, margin=7)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        session.alerted.connect(self.refresh)

    def refresh(self) -> None:
        self._text.setText(self._session.alert)
        self.setVisible(bool(self._session.alert))
