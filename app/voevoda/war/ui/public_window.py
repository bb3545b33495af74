"""A window for a projector. It is given only bulletins and a countdown, so it has nothing secret to show."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from voevoda.base.language import _
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.ui.keys import key_name
from voevoda.ui.scale import scale_factor
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, row, shortcut, widget_of
from voevoda.war.campaign.countdown import Countdown
from voevoda.war.rules.visibility.view import Bulletin
from voevoda.war.text.headlines import Headline, conquests_in, headlines_of
from voevoda.war.ui.clock.dial import HallDial
from voevoda.war.ui.clock.ticker import Ticker
from voevoda.war.ui.public_board import PublicBoard
from voevoda.war.ui.public_map import PublicMap

HEADLINE_MS = 6000

_SIZE = QSize(1100, 720)
_MAP_SHARE = 2  # of the width, to the board's 1


class PublicWindow(QMainWindow):
    """Shows the map and the standings after the last committed turn, and plays that turn's headlines in a loop."""

    def __init__(self, latest_bulletin: Callable[[], Bulletin], outlines_of: OutlinesOf, theme: Theme) -> None:
        super().__init__()
        self._latest_bulletin = latest_bulletin
        self._outlines_of = outlines_of
        self._shown_bulletin: Bulletin | None = None
        self.headlines: list[Headline] = []
        self._index = 0  # of the headline on show
        self._is_paused = False
        self._is_in_sight = False  # unlike `isVisible`, it is False while the window is minimised
        self._clock = QTimer(self, interval=HEADLINE_MS)
        self._clock.timeout.connect(lambda: self._step(1))
        self._countdown: Countdown | None = None
        # It is not the main window's, so the hall's countdown goes on while that window waits for a task.
        self._ticker = Ticker(self)
        self._ticker.ticked.connect(self._show_time)
        self.resize((_SIZE * scale_factor()).boundedTo(self.screen().availableSize()))
        shortcut(self, "F11", self._toggle_full_screen)
        shortcut(self, "Esc", self.showNormal)
        shortcut(self, "Space", self._toggle_pause)
        shortcut(self, "Right", lambda: self._step(1))
        shortcut(self, "Left", lambda: self._step(-1))
        self.rebuild(theme)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def rebuild(self, theme: Theme) -> None:
        """Build the window's content afresh, in this theme, and in the language and at the scale in use."""
        self._theme = theme
        self.setWindowTitle(_("Public window ({key} fills the screen)", key=key_name("F11")))
        self.map = PublicMap(self._outlines_of, self._latest_bulletin().view, theme.inks)
        self.board = PublicBoard(theme)
        self.dial = HallDial(theme)
        self.board.resized.connect(self._match_board_header)
        stage = column(self.dial, self.map, spacing=0)
        layout = row(stage, self.board, spacing=0)
        self.setCentralWidget(widget_of(layout))
        layout.setStretchFactor(stage, _MAP_SHARE)
        layout.setStretchFactor(self.board, 1)
        self._shown_bulletin = None
        self.refresh()
        self.show_countdown(self._countdown)

    def take_scale(self) -> None:
        """Follow a change of scale, even while the map editor covers the campaign."""
        self.rebuild(self._theme)

    def show_beside(self, main_window: QWidget) -> None:
        """Show the window, filling a second screen if there is one."""
        other_screens = [screen for screen in QGuiApplication.screens() if screen is not main_window.screen()]
        if other_screens and not self.isVisible():
            self.setScreen(other_screens[0])
            self.move(other_screens[0].geometry().topLeft())
            self.showFullScreen()
        else:
            self.show()
        self.raise_()

    def refresh(self) -> None:
        """Show the latest bulletin, unless it is on show already."""
        bulletin = self._latest_bulletin()
        if bulletin is self._shown_bulletin:
            return
        self._shown_bulletin = bulletin
        self.headlines = headlines_of(bulletin)
        self._index = 0
        self.map.show_view(bulletin.view, conquests_in(bulletin))
        self.board.show_bulletin(bulletin)
        self._show_headline()

    # The countdown

    def show_countdown(self, countdown: Countdown | None) -> None:
        """Count down above the map, or give the map all its room back."""
        self._countdown = countdown
        self.dial.setVisible(countdown is not None)
        self._ticker.set_running(self._is_in_sight and countdown is not None and not countdown.paused_at)
        self._show_time()

    def _show_time(self) -> None:
        if self._countdown:
            self.dial.show_countdown(self._countdown)

    def _match_board_header(self) -> None:
        self.dial.setFixedHeight(self.board.header_height)

    # The loop

    @property
    def is_playing(self) -> bool:
        """Whether the next headline will come by itself."""
        return self._clock.isActive()

    def _step(self, direction: int) -> None:
        self._index = (self._index + direction) % len(self.headlines)
        self._show_headline()

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused
        self._show_headline()

    def _show_headline(self) -> None:
        headline = self.headlines[self._index]
        self.map.point_out(headline.sectors)
        self.board.show_headline(headline, self._index, len(self.headlines), is_paused=self._is_paused)
        self._wind_clock()

    def _wind_clock(self) -> None:
        """Give the headline on show its full time, if there is another to follow and anyone to see it."""
        if self._is_in_sight and not self._is_paused and len(self.headlines) > 1:
            self._clock.start()
        else:
            self._clock.stop()

    def showEvent(self, _event: QShowEvent) -> None:
        self._is_in_sight = True
        self.show_countdown(self._countdown)
        self._wind_clock()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._is_in_sight = False
        self._ticker.set_running(False)
        self._wind_clock()
