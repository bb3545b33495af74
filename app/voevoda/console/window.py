"""The main window: it opens and closes campaigns, and builds its content for the language and theme."""

import gc
import os
import sys
import traceback
from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QProcess
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox, QWidget

from voevoda.atlas.chart import MAP_SUFFIXES
from voevoda.campaign import SUFFIX
from voevoda.campaign.backups import is_backup, newest_good
from voevoda.campaign.core.campaign import SomeCampaign
from voevoda.campaign.core.correction import AnyCorrection
from voevoda.campaign.opening import open_campaign
from voevoda.campaign.war import Campaign
from voevoda.console.busy import Busy
from voevoda.console.core.screen import AnyScreen, Unfinished
from voevoda.console.core.session import SomeSession
from voevoda.console.file_dialogs import FileDialogs
from voevoda.console.menus import Menus
from voevoda.console.page import Link
from voevoda.console.preferences import Preferences
from voevoda.console.qt_words import QtWords
from voevoda.console.rule_sets import new_realm, realm_demo, session_of
from voevoda.console.safety import Safety, log_error
from voevoda.console.start import StartScreen
from voevoda.console.theme import DARK, LIGHT, Theme, apply_theme
from voevoda.demo import fresh_demo
from voevoda.game.home import home
from voevoda.game.pace import paced, watch
from voevoda.game.refusal import RefusalError
from voevoda.language import LANGUAGES, _, current_language, set_language, system_language
from voevoda.tabletop.table import SUFFIX as TABLE_SUFFIX

if TYPE_CHECKING:
    from voevoda.console.manual import Manual
    from voevoda.console.war.editor.studio import Studio
    from voevoda.console.war.table.alone import TableAlone
    from voevoda.exchange.table_file import TableFile


class Window(QMainWindow):
    def __init__(
        self, preferences: Preferences, language: str | None = None, first: Path | None = None, *, demo: bool = False
    ) -> None:
        """`first` is a campaign or a map to open."""
        super().__init__()
        self.preferences = preferences
        self.session: SomeSession | None = None
        self.content: QWidget | None = None
        self.safety, self.files = Safety(self), FileDialogs(self)
        self._studio: Studio | None = None
        self._table_file: TableFile | None = None
        self.table: TableAlone | None = None  # while it fills the window
        self.manual: Manual | None = None
        self._unfinished: Unfinished | None = None
        self._correction: AnyCorrection[Any, Any, Any] | None = None  # that waits behind the map editor
        self._qt_words = QtWords(self)
        self.setAcceptDrops(True)
        remembered = preferences.now.language if preferences.now.language in LANGUAGES else None
        self._set_language(language or remembered or system_language())
        self.busy = Busy(self)
        self.busy.covered.connect(self._hide_secrets)
        watch(self.busy.advance)
        if first:
            self.open_file(first)
        elif demo:
            self.open_demo()
        if not self.content:
            self.build()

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
        self._qt_words.follow_language()

    def speak(self, language: str) -> None:
        self.preferences.change(language=language)
        self._set_language(language)
        self.build()

    def set_dark(self, dark: bool) -> None:
        self.preferences.change(dark=dark)
        self.build()

    def set_scale(self, scale: int) -> None:
        """Qt takes its scale only as it starts, so the program starts again."""
        if scale == (before := self.preferences.now.scale):
            self.build()  # puts the tick back
            return
        campaign = [str(self.session.campaign.log.store.place)] if self.session else []
        campaign += [str(self._table_file.path)] if self._table_file else []
        if not self.preferences.change(scale=scale):
            self.preferences.change(scale=before)
            self.refuse(_("The size cannot be remembered, since {folder} cannot be written to.", folder=home()))
        elif self.close():
            module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "voevoda"]
            QProcess.startDetached(sys.executable, [*module, "--lang", current_language(), *campaign])

    def show_manual(self, page: str = "") -> None:
        from voevoda.console.manual import Manual

        self.manual = self.manual or Manual(self, self.theme, self._hide_secrets)
        if page:
            self.manual.open(page)
        elif isinstance(self.content, AnyScreen):
            self.manual.open(*self.content.help[self.content.place])
        elif self.table:
            self.manual.open("tabletop")
        else:
            self.manual.open("maps" if self._studio and self._studio.is_at_a_map else "campaign")

    def _hide_secrets(self) -> None:
        if isinstance(self.content, AnyScreen):
            self.content.curtain.draw()
        elif self._studio:
            self._studio.hide_secrets()

    @cached_property
    def studio(self) -> "Studio":
        with paced(("networkx", "scipy.sparse", "scipy.linalg", "scipy.spatial", "scipy.ndimage")) as slow_to_load:
            for library in slow_to_load:
                import_module(library)
        from voevoda.console.war.editor.studio import Studio

        self._studio = Studio(self)
        return self._studio

    def build(self) -> None:
        apply_theme(self.theme)
        if self.manual:
            self.manual.deleteLater()
            self.manual = None
        if isinstance(old := self.content, AnyScreen):
            old.detach()
            if old.session is self.session:
                self._unfinished, self._correction = old.unfinished(), old.correction
        making = self._studio and self._studio.build(self.theme)
        laying, self.table = self.table and self.table.file is self._table_file and self.table.bench.unfinished(), None
        if making:
            self._show(making, _("Map editor"))
        elif self.session:
            screen, unfinished = self.session.screen(self.theme, self), self._unfinished
            screen.resume(unfinished)
            self._show(screen, self.session.campaign.path.name)
            screen.open(unfinished.place if unfinished else screen.first_place)
        elif self._table_file:
            from voevoda.console.war.table.alone import TableAlone

            self.table = TableAlone(self._table_file, self.theme, self.close_campaign)
            self._show(self.table, self._table_file.path.name)
            if laying:
                self.table.bench.resume(*laying)
            self.table.bench.view.setFocus()
        else:
            start = StartScreen(
                self.theme,
                self.preferences.now.recent,
                new_from_scenario=self.files.new_from_scenario,
                new_campaign=lambda: self.studio.new_campaign(),
                new_map=lambda: self.studio.new_map(),
                new_table=self.files.new_table,
                choose=self.files.choose_campaign,
                demo=self.open_demo,
                new_realm=partial(new_realm, self),
                realm_demo=partial(realm_demo, self),
                choose_backup=self.safety.choose_backup,
                open_file=self.open_file,
                recover=lambda work: self.studio.recover(work),
                speak=self.speak,
                manual=self.show_manual,
            )
            self._show(start)
        self.menus = Menus(
            self, self.content if isinstance(self.content, AnyScreen) else None, self._studio if making else None
        )
        self.setMenuBar(self.menus)
        # Searching all this for garbage would now and then hold a key up for a tenth of a second.
        if old:
            gc.unfreeze()
            gc.collect()
        gc.freeze()

    def _show(self, content: QWidget, title: str = "") -> None:
        self.content = content
        self.setCentralWidget(content)
        content.show()
        if isinstance(content, StartScreen):
            content.take_focus()
        elif self._studio and (editor := self._studio.editor):
            editor.views.canvases[-1].setFocus()  # so that the tools' keys work at once
        self.setWindowTitle(f"{title} — {_('Voevoda')}" if title else _("Voevoda"))

    def _may_leave(self, *, keeps_typing: bool = False) -> bool:
        """A map or a card in its editor, and a correction that is not yet accepted, are not in the campaign."""
        if self._studio and not self._studio.may_leave():
            return False
        screen = self.content
        correction = screen.correction if self.session and isinstance(screen, AnyScreen) else self._correction
        questions = screen.at_stake() if self.session and isinstance(screen, AnyScreen) and not keeps_typing else []
        if correction and correction.acts:
            questions.append(_("The correction of turn {turn} is not accepted. Discard it?", turn=correction.number))
        choices = QMessageBox.StandardButton
        return all(
            QMessageBox.question(self, _("Voevoda"), question, choices.Yes | choices.No, choices.No) == choices.Yes
            for question in questions
        )

    def take_up(self, opening: Callable[[], SomeCampaign], *, is_same_game: bool = False) -> None:
        """The same game keeps what is half typed."""
        if not self._may_leave(keeps_typing=is_same_game):
            return
        try:
            campaign = opening()
            try:
                session = session_of(campaign, self.preferences)
            except RefusalError:
                campaign.close()
                raise
        except RefusalError as refusal:
            self.refuse(*refusal.problems)
            return
        typed = self.content.unfinished() if is_same_game and isinstance(self.content, AnyScreen) else None
        self._leave()
        self.session, self._unfinished = session, typed
        self.preferences.add_recent(campaign.path)
        self.build()
        session.greet()

    def _leave(self) -> None:
        if self._studio:
            self._studio.drop()
        if self.session:
            self.session.close()
        self.session = self._unfinished = self._correction = self._table_file = None

    def refuse(self, *problems: str) -> None:
        if self._studio and self._studio.content:
            self._studio.refuse(problems)
        elif self.session:
            self.session.told.emit("\n".join(problems), "error")
        elif self.table:
            self.table.tell("\n".join(problems), "error")
        else:
            if not self.content:
                self.build()
            if isinstance(self.content, StartScreen):
                self.content.refuse(problems)

    def open_campaign(self, path: Path) -> None:
        if is_backup(path):
            self.refuse(_("{file} is a backup, so it is not played in. Restore it as a new file.", file=path))
            offer = Link(_("Restore a backup…"), partial(self.safety.restore, path))
        else:
            self.take_up(lambda: open_campaign(path))
            if not isinstance(self.content, StartScreen) or not (backup := newest_good(path)):
                return
            offer = Link(
                _("Restore the newest good backup: {about}", about=backup), partial(self.safety.restore, backup.path)
            )
        if isinstance(self.content, StartScreen):
            self.content.offer(offer)

    def open_file(self, path: Path) -> None:
        """A campaign, a table, or whatever may be a map."""
        if path.suffix.lower() == TABLE_SUFFIX:
            self._open_table(path)
        else:
            self.studio.take_file(path) if path.suffix.lower() in MAP_SUFFIXES else self.open_campaign(path)

    def _open_table(self, path: Path) -> None:
        from voevoda.exchange.table_file import TableFile

        try:
            file = TableFile(path)
        except RefusalError as refusal:
            self.refuse(*refusal.problems)
            return
        if self._may_leave():
            self._leave()
            self._table_file = file
            self.preferences.add_recent(path)
            self.build()

    def edit_map(self) -> None:
        self.studio.edit_campaign_map()

    def open_demo(self) -> None:
        self.take_up(lambda: Campaign(fresh_demo()))

    def folder(self) -> str:
        own = (
            path.parent
            for path in map(Path, self.preferences.now.recent)
            if not path.is_relative_to(home()) and os.path.lexists(path)
        )
        return str(next(own, Path.home()))

    def ask_campaign_file(self, stem: str) -> Path | None:
        name = QFileDialog.getSaveFileName(
            self,
            _("Save the new campaign as"),
            str(Path(self.folder(), stem + SUFFIX)),
            f"{_('Campaigns')} (*{SUFFIX})",
            options=QFileDialog.Option.DontConfirmOverwrite,  # it is refused in any case
        )[0]
        return Path(name.removesuffix(SUFFIX) + SUFFIX) if name else None

    def close_campaign(self) -> None:
        if self._may_leave():
            self._leave()
            self.build()

    def report_crash(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, RefusalError):
            self.refuse(*error.problems)
            return
        traceback.print_exception(kind, error, trace)
        told = _("Something went wrong ({cause}). What was stored is safe.", cause=kind.__name__)
        self.refuse(f"{told} " + _("The details are in {file}", file=log_error(error)))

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
        if isinstance(self.content, AnyScreen) and not (
            paths and paths[0].suffix.lower() in (SUFFIX, TABLE_SUFFIX, *MAP_SUFFIXES)
        ):
            self.content.take_drop(paths, event.mimeData().text())
        elif paths:
            self.open_file(paths[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave():
            event.ignore()
        else:
            watch(None)
            self._leave()
