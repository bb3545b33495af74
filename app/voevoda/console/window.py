"""The main window: it opens and closes campaigns, and builds its content for the language and theme."""

import gc
import traceback
from collections.abc import Callable
from itertools import count
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QLibraryInfo, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMessageBox

from voevoda.campaign import Campaign
from voevoda.console.menus import Menus
from voevoda.console.preferences import Preferences, home
from voevoda.console.screen import Screen
from voevoda.console.session import Session
from voevoda.console.start import StartScreen
from voevoda.console.theme import DARK, LIGHT, Theme, apply_theme
from voevoda.demo import SCENARIO, is_untouched, make_demo
from voevoda.exchange.scenario import read_scenario
from voevoda.game.refusal import RefusalError
from voevoda.language import LANGUAGES, _, set_language, system_language

SUFFIX = ".voevoda"


class Window(QMainWindow):
    def __init__(self, preferences: Preferences, language: str | None = None) -> None:
        super().__init__()
        self.preferences = preferences
        self.session: Session | None = None
        self.content: Screen | StartScreen | None = None
        self._translator = QTranslator(self)  # for Qt's own dialogs
        self.setAcceptDrops(True)
        remembered = preferences.now.language if preferences.now.language in LANGUAGES else None
        self._set_language(language or remembered or system_language())
        self._build()

    @property
    def theme(self) -> Theme:
        return DARK if self.preferences.now.dark else LIGHT

    def show_sized(self) -> None:
        room = self.screen().availableGeometry()
        self.resize(min(room.width(), 1600), min(room.height(), 960))
        if room.width() <= 1600:
            self.showMaximized()
        else:
            self.show()

    def _set_language(self, language: str) -> None:
        set_language(language)
        QApplication.removeTranslator(self._translator)
        if self._translator.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            QApplication.installTranslator(self._translator)

    def speak(self, language: str) -> None:
        self.preferences.change(language=language)
        self._set_language(language)
        self._build()

    def set_dark(self, dark: bool) -> None:
        self.preferences.change(dark=dark)
        self._build()

    def _build(self) -> None:
        apply_theme(self.theme)
        old = self.content if isinstance(self.content, Screen) else None
        if old:
            old.detach()
        if self.session:
            screen = self.content = Screen(self.session, self.theme)
            same = old if old and old.session is self.session else None
            for before, after in zip(same.workspaces if same else (), screen.workspaces, strict=False):
                after.resume(before.unfinished())
            self.setCentralWidget(screen)
            screen.show()
            screen.open(screen.workspaces[same.workspaces.index(same.workspace)] if same else screen.desk)
            self.setWindowTitle(f"{self.session.campaign.path.name} — {_('Voevoda')}")
        else:
            self.content = StartScreen(
                self.theme,
                self.preferences.now.recent,
                new=self.new_campaign,
                choose=self.choose_campaign,
                demo=self.open_demo,
                open_file=self.open_campaign,
                speak=self.speak,
            )
            self.setCentralWidget(self.content)
            self.setWindowTitle(_("Voevoda"))
        self.menus = Menus(self, self.content if isinstance(self.content, Screen) else None)
        self.setMenuBar(self.menus)
        # Searching all this for garbage would now and then hold a key up for a tenth of a second.
        gc.unfreeze()
        gc.collect()
        gc.freeze()

    def _may_leave(self) -> bool:
        """A correction that is not yet accepted is the one thing that is not on disk."""
        correction = (
            self.content.resolver.bench.correction if self.session and isinstance(self.content, Screen) else None
        )
        if not correction or not correction.acts:
            return True
        question = _("The correction of turn {turn} is not accepted. Discard it?", turn=correction.number)
        choices = QMessageBox.StandardButton
        return QMessageBox.question(self, _("Voevoda"), question, choices.Yes | choices.No, choices.No) == choices.Yes

    def _take_up(self, opening: Callable[[], Campaign]) -> None:
        if not self._may_leave():
            return
        try:
            campaign = opening()
            try:
                session = Session(campaign, self.preferences)
            except RefusalError:
                campaign.close()
                raise
        except RefusalError as refusal:
            self._refuse(*refusal.problems)
            return
        if self.session:
            self.session.campaign.close()
        self.session = session
        self.preferences.add_recent(campaign.path)
        self._build()

    def _refuse(self, *problems: str) -> None:
        if self.session:
            self.session.told.emit("\n".join(problems), "error")
        elif isinstance(self.content, StartScreen):
            self.content.refuse(problems)

    def open_campaign(self, path: Path) -> None:
        self._take_up(lambda: Campaign(path))

    def open_demo(self) -> None:
        """Always a fresh copy. One that has been played is kept."""
        paths = (home() / "demo" / f"demo-{number}{SUFFIX}" for number in count(1))
        path = next(path for path in paths if not path.exists() or is_untouched(path))
        self._take_up(lambda: Campaign(path) if path.exists() else make_demo(path))

    def _folder(self) -> str:
        own = (path.parent for path in map(Path, self.preferences.now.recent) if not path.is_relative_to(home()))
        return str(next(own, Path.home()))

    def choose_campaign(self) -> None:
        kinds = f"{_('Campaigns')} (*{SUFFIX});;{_('All files')} (*)"
        if chosen := QFileDialog.getOpenFileName(self, _("Open a campaign"), self._folder(), kinds)[0]:
            self.open_campaign(Path(chosen))

    def new_campaign(self) -> None:
        kinds = f"{_('Scenarios')} (*.toml);;{_('All files')} (*)"
        start = self._folder() if self.preferences.now.recent else str(SCENARIO.parent)
        chosen = QFileDialog.getOpenFileName(self, _("Choose a scenario"), start, kinds)[0]
        if not chosen:
            return
        try:
            scenario = read_scenario(Path(chosen))
        except RefusalError as refusal:
            self._refuse(*refusal.problems)
            return
        name = QFileDialog.getSaveFileName(
            self,
            _("Save the new campaign as"),
            str(Path(self._folder(), Path(chosen).stem + SUFFIX)),
            f"{_('Campaigns')} (*{SUFFIX})",
            options=QFileDialog.Option.DontConfirmOverwrite,  # it is refused in any case
        )[0]
        if name:
            self._take_up(lambda: Campaign.create(Path(name.removesuffix(SUFFIX) + SUFFIX), *scenario))

    def close_campaign(self) -> None:
        if not self._may_leave():
            return
        if self.session:
            self.session.campaign.close()
        self.session = None
        self._build()

    def report_crash(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, RefusalError):
            self._refuse(*error.problems)
            return
        traceback.print_exception(kind, error, trace)
        self._refuse(_("Something went wrong ({cause}). What was stored is safe.", cause=kind.__name__))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.session:
            self.session.catch_up()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if not self.session or self.session.audience.master:
            event.setAccepted(any(url.isLocalFile() for url in data.urls()) or (data.hasText() and not data.hasUrls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if isinstance(self.content, Screen) and not (paths and paths[0].suffix == SUFFIX):
            self.content.open(self.content.desk)
            self.content.desk.take_files(paths) if paths else self.content.desk.take_text(event.mimeData().text())
        elif paths:
            self.open_campaign(paths[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave():
            event.ignore()
        elif self.session:
            self.session.campaign.close()
            self.session = None
