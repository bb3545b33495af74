"""The clock in the window's header. It is built only once a campaign has a schedule."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.icons import IconButton
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, row
from voevoda.war.ui.clock import commands
from voevoda.war.ui.clock.dial import HeaderDial
from voevoda.war.ui.session import WarSession

_PAUSE_WIDTH = 32


class HeaderClock(QWidget):
    """The countdown, with a pause and ten more minutes at hand."""

    def __init__(self, session: WarSession, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self.dial = HeaderDial(theme)
        self.pause_button = IconButton("pause", "", partial(commands.switch_pause, session), "small")
        self.pause_button.setFixedWidth(scaled(_PAUSE_WIDTH))
        self.extend_button = button(_("+10 min"), partial(commands.extend, session), "small")
        self.extend_button.setToolTip(_("Ten more minutes"))
        for clock_button in (self.pause_button, self.extend_button):
            clock_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # so that the typing goes on after a click
        self.setLayout(row(self.dial, self.pause_button, self.extend_button, spacing=4))
        self.setContentsMargins(0, 0, scaled(12), 0)
        session.clock.ticked.connect(self._show_time)
        session.clock.changed.connect(self.refresh)

    def refresh(self) -> None:
        """Show the clock as it is now, with its buttons if the master is at the keyboard."""
        countdown = self._session.clock.countdown
        self.setVisible(countdown is not None)
        if countdown is None:
            return
        action = _("Resume the clock") if countdown.paused_at else _("Pause the clock")
        self.pause_button.show_icon("play" if countdown.paused_at else "pause")
        self.pause_button.setToolTip(action)
        self.pause_button.setAccessibleName(action)
        for clock_button in (self.pause_button, self.extend_button):
            clock_button.setVisible(commands.may_work_clock(self._session))
        self._show_time()

    def _show_time(self) -> None:
        if countdown := self._session.clock.countdown:
            self.dial.show_countdown(countdown)
