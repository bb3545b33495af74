"""The desk's reminder that cards are being taken as in time, though the deadline has passed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from voevoda.base.language import _
from voevoda.ui.keys import key_name
from voevoda.ui.widgets import button, label, row, set_role, shortcut
from voevoda.war.ui.clock.watch import ClockWatch

_END_KEY = "Ctrl+Shift+E"


class PileBar(QFrame):
    """Is in sight for as long as a pile is open, and ends it. It never takes the keyboard."""

    def __init__(self, clock: ClockWatch) -> None:
        super().__init__()
        set_role(self, "ask")
        end_button = button(_("End the pile ({key})", key=key_name(_END_KEY)), clock.end_pile, "small")
        end_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(label(_("This pile came in time")), end_button, margin=4)
        layout.setStretch(0, 1)
        layout.insertSpacing(0, layout.spacing())
        self.setLayout(layout)
        shortcut(self, _END_KEY, clock.end_pile)
