"""A window for a projector. It is given bulletins and no campaign, so it has nothing secret to show."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from voevoda.base.language import _
from voevoda.painting.fonts import font
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import holding, row, shortcut
from voevoda.war.rules.visibility.view import Bulletin
from voevoda.war.text.public import chronicle
from voevoda.war.ui.map_view import MapView, Picture


class PublicWindow(QMainWindow):
    def __init__(self, bulletin_of: Callable[[], Bulletin], outlines_of: OutlinesOf, theme: Theme) -> None:
        super().__init__()
        self._bulletin_of, self._outlines_of = bulletin_of, outlines_of
        self._shown: Bulletin | None = None
        self.resize(1100, 720)
        shortcut(self, "F11", lambda: self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen))
        shortcut(self, "Esc", self.showNormal)
        self.dress(theme)

    def dress(self, theme: Theme) -> None:
        """In this theme, and the language in use."""
        self.setWindowTitle(_("Public window (F11 fills the screen)"))
        self.map, self.news = MapView(self._outlines_of, self._bulletin_of().view, theme.inks), Page(theme)
        self.news.setFont(font(17))
        self.setCentralWidget(holding(parts := row(self.map, self.news, spacing=0)))
        parts.setStretch(0, 7)
        parts.setStretch(1, 3)
        self._shown = None
        self.refresh()

    def show_beside(self, main: QWidget) -> None:
        """It fills a second screen, if there is one."""
        other = next((screen for screen in QGuiApplication.screens() if screen is not main.screen()), None)
        if other and not self.isVisible():
            self.setScreen(other)
            self.move(other.geometry().topLeft())
            self.showFullScreen()
        else:
            self.show()
        self.raise_()

    def refresh(self) -> None:
        if (bulletin := self._bulletin_of()) is self._shown:
            return
        self._shown, view, told = bulletin, bulletin.view, chronicle(bulletin)
        self.map.show_picture(Picture(view))
        with self.news as page:
            page.heading(_("{title} · turn {turn}", title=view.title, turn=view.turn))
            for faction in view.factions.values():
                held = sum(county.holder == faction.id for county in view.counties.values())
                page.line(faction, Toned(f" · {held}" if held else "", "faint"))
            page.heading(_("Chronicle"))
            for line in told.summary:
                page.line(str(line), gap=8)
