"""A window for a projector. It is given bulletins and no campaign, so it has nothing secret to show."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from voevoda.base.language import _
from voevoda.painting.fonts import font
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.ui.keys import key_name
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.scale import scale_factor, scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import row, shortcut, widget_of
from voevoda.war.rules.visibility.view import Bulletin
from voevoda.war.text.chronicle import chronicle
from voevoda.war.ui.map_view import MapDisplay, WarMapView

_SIZE = QSize(1100, 720)
_NEWS_FONT_SIZE = 17


class PublicWindow(QMainWindow):
    """Shows the map and the chronicle as they stood after the last committed turn."""

    def __init__(self, latest_bulletin: Callable[[], Bulletin], outlines_of: OutlinesOf, theme: Theme) -> None:
        super().__init__()
        self._latest_bulletin = latest_bulletin
        self._outlines_of = outlines_of
        self._shown_bulletin: Bulletin | None = None
        self.resize((_SIZE * scale_factor()).boundedTo(self.screen().availableSize()))
        shortcut(self, "F11", self._toggle_full_screen)
        shortcut(self, "Esc", self.showNormal)
        self.rebuild(theme)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def rebuild(self, theme: Theme) -> None:
        """Build the window's content afresh, in this theme, and in the language and at the scale in use."""
        self._theme = theme
        self.setWindowTitle(_("Public window ({key} fills the screen)", key=key_name("F11")))
        self.map = WarMapView(self._outlines_of, self._latest_bulletin().view, theme.inks)
        self.news = TextPage(theme)
        self.news.setFont(font(scaled(_NEWS_FONT_SIZE)))
        layout = row(self.map, self.news, spacing=0)
        self.setCentralWidget(widget_of(layout))
        layout.setStretchFactor(self.map, 7)
        layout.setStretchFactor(self.news, 3)
        self._shown_bulletin = None
        self.refresh()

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
        view = bulletin.view
        summary = chronicle(bulletin).summary
        county_counts = Counter(county.holder for county in view.counties.values())
        self.map.show_picture(MapDisplay(view))
        with self.news as page:
            page.heading(_("{title} · turn {turn}", title=view.title, turn=view.turn))
            for faction in view.factions.values():
                count = county_counts[faction.id]
                page.line(faction, Styled(f" · {count}" if count else "", "faint"))
            page.heading(_("Chronicle"))
            for line in summary:
                page.line(str(line), gap=8)
