"""The main window. It keeps the modes that are open, and shows the top one in the chosen language, theme and size."""

import os
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QEvent
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QWidget

from voevoda.base import garbage
from voevoda.base.errors import RefusalError
from voevoda.base.language import LANGUAGES, _, set_language
from voevoda.base.paths import user_data_folder
from voevoda.maps.formats.file_names import ARCHIVE_SUFFIX, is_named_as_map
from voevoda.realm.client.kept_games import looks_like_report
from voevoda.shell import client_opening, file_dialogs
from voevoda.shell.campaign_mode import CampaignMode, load_campaign
from voevoda.shell.error_log import log_error
from voevoda.shell.garbage_collection import GarbageCollection
from voevoda.shell.menus import Menus
from voevoda.shell.qt_translations import QtTranslations, language_of_desktop
from voevoda.shell.rulesets import open_campaign
from voevoda.shell.secrets_key import SecretsKey
from voevoda.shell.start_screen import StartMode
from voevoda.storage import SUFFIX
from voevoda.storage.backups import Backup, is_backup, newest_good
from voevoda.storage.campaign import OpenCampaign
from voevoda.tabletop import SUFFIX as TABLE_SUFFIX
from voevoda.ui import qt_types
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.campaign.session import OpenSession
from voevoda.ui.keys import let_tab_reach_buttons
from voevoda.ui.mode import Mode
from voevoda.ui.page import Link
from voevoda.ui.preferences import Preferences
from voevoda.ui.scale import OutlastsScale, scale_factor, scaled, use_scale
from voevoda.ui.tasks import stop_tasks
from voevoda.ui.theme import DARK, LIGHT, Theme, apply_theme
from voevoda.ui.widgets import Callback

if TYPE_CHECKING:
    from voevoda.map_editor.controller import MapEditorController
    from voevoda.shell.manual import Manual

_USUAL_WIDTH = 1600
_USUAL_HEIGHT = 960


class Window(QMainWindow):
    """The modes form a stack. At its bottom is the first screen, a campaign or a table; the map editor covers those."""

    def __init__(self, preferences: Preferences, language: str | None = None) -> None:
        super().__init__()
        self.preferences = preferences
        use_scale(preferences.values.scale)
        apply_theme(self.theme)  # a widget that is made before this would keep the system's font
        self.content: QWidget | None = None
        self.manual: Manual | None = None
        self.map_editor: MapEditorController | None = None  # it is loaded when it is first needed
        self._modes: list[Mode] = [StartMode(self)]
        self._shown_mode: Mode | None = None
        self._garbage_collection = GarbageCollection(self)
        self.setAcceptDrops(True)
        let_tab_reach_buttons()

        self._qt_translations = QtTranslations(self)
        remembered = preferences.values.language if preferences.values.language in LANGUAGES else None
        self._use_language(language or remembered or language_of_desktop())

        self.tasks = BlockingTasks(self)
        self.tasks.refused.connect(lambda refusal: self.refuse(*refusal.problems))
        self.tasks.hide_secrets.connect(self.hide_secrets)
        self._secrets_key = SecretsKey(self)

    @property
    def theme(self) -> Theme:
        return DARK if self.preferences.values.dark else LIGHT

    @property
    def mode(self) -> Mode:
        """The mode that is on screen."""
        return self._modes[-1]

    @property
    def _campaign_mode(self) -> CampaignMode | None:
        bottom = self._modes[0]
        return bottom if isinstance(bottom, CampaignMode) else None

    @property
    def session(self) -> OpenSession | None:
        """The session of the open campaign, even while the map editor covers it."""
        return self._campaign_mode.session if self._campaign_mode else None

    def setVisible(self, visible: bool) -> None:
        # The first screen is built only now, since a start that opens a campaign never shows it.
        if visible and not self.content:
            self.build()
        super().setVisible(visible)
        if visible:
            qt_types.set_up_gradually(self)

    def show_sized(self) -> None:
        """Show the window, at the whole size of a small screen."""
        room = self.screen().availableGeometry()
        self.resize(min(room.width(), scaled(_USUAL_WIDTH)), min(room.height(), scaled(_USUAL_HEIGHT)))
        if room.width() <= scaled(_USUAL_WIDTH):
            self.showMaximized()
        else:
            self.show()

    # Modes

    def build(self) -> None:
        """Build the top mode's widget and the menus afresh."""
        apply_theme(self.theme)
        if self.manual:
            self.manual.deleteLater()
            self.manual = None
        self._put_away_shown_mode()
        mode = self._shown_mode = self.mode
        self.content = mode.build()
        self.menus = Menus(self, mode)
        self.menus.opened.connect(self._secrets_key.listen)
        self.setMenuBar(self.menus)
        self.setCentralWidget(self.content)
        self.content.show()
        self.setWindowTitle(f"{mode.title} — {_('Voevoda')}" if mode.title else _("Voevoda"))
        mode.shown()
        garbage.exempt_living_objects()  # the new widgets will last, so the collector need not search them

    def _put_away_shown_mode(self) -> None:
        if self._shown_mode:
            self._shown_mode.put_away()
            self._shown_mode = None

    def show_mode(self, mode: Mode) -> None:
        if mode in self._modes:
            self._close_modes_from(self._modes.index(mode) + 1)
        else:
            self._modes.append(mode)
        self.build()

    def remove_mode(self, mode: Mode) -> None:
        if mode in self._modes:
            self._close_modes_from(self._modes.index(mode))
            self.build()

    def _close_modes_from(self, depth: int) -> None:
        # A field would otherwise store its text only as it is destroyed, when its file is already closed.
        field = self.focusWidget()
        if isinstance(field, QLineEdit) and field.isModified():
            field.editingFinished.emit()
        self._put_away_shown_mode()
        while len(self._modes) > depth:
            self._modes.pop().close()

    def _replace_modes(self, mode: Mode) -> None:
        self._close_modes_from(0)
        self._modes.append(mode)
        self.build()

    def may_close_mode(self, mode: Mode) -> bool:
        if mode not in self._modes:
            return True
        closing = self._modes[self._modes.index(mode) :]
        return all(upper.may_close() for upper in reversed(closing))

    def _may_close_modes(self) -> bool:
        return self.may_close_mode(self._modes[0])

    def refuse(self, *problems: str) -> None:
        if not self.content:
            self.build()
        self.mode.refuse(problems)

    def hide_secrets(self) -> None:
        self.mode.hide_secrets()

    def _made_manual(self) -> "Manual":
        from voevoda.shell.manual import Manual

        if not self.manual:
            self.manual = Manual(self, self.theme, self.hide_secrets)
        return self.manual

    def show_manual(self, page: str = "") -> None:
        if page:
            self._made_manual().open(page)
        else:
            self._made_manual().open(*self.mode.help_page)

    # Language, theme and size

    def _use_language(self, language: str) -> None:
        set_language(language)
        self._qt_translations.follow_language()

    def set_language(self, language: str) -> None:
        self.preferences.change(language=language)
        self._use_language(language)
        self.tasks.run_in_window(self._empty, self._prepare_mode, self.build)

    def set_dark(self, dark: bool) -> None:
        self.preferences.change(dark=dark)
        self._rebuild_after(partial(apply_theme, self.theme))

    def _rebuild_after(self, change: Callback) -> None:
        """Change the window's look, and build it again with the same forms open and the same things typed."""
        restore = self.mode.keep_input(self.content, self.tasks) if self.content else None

        def build() -> None:
            self._build_with_manual()
            if restore and self.content:
                restore(self.content)

        self.tasks.run_in_window(self._empty, change, self._prepare_mode, build)

    def _empty(self) -> None:
        """Delete the mode's widgets in a step of their own. Qt would also be slow to give each of them a new theme."""
        self._put_away_shown_mode()
        self.content = None
        if widget := self.takeCentralWidget():
            shiboken6.delete(widget)

    def _prepare_mode(self) -> None:
        self.mode.prepare()

    def set_scale(self, scale: int) -> None:
        self.preferences.change(scale=scale)
        self._rebuild_after(self._take_scale)

    def _build_with_manual(self) -> None:
        """Build the window afresh, and the manual too if it is open."""
        bookmark = self.manual.bookmark() if self.manual and self.manual.isVisible() else None
        self.build()
        if bookmark:
            self._made_manual().open_at(bookmark)

    def _take_scale(self) -> None:
        """Use the chosen scale, in this window and in the others that are open."""
        old_factor = scale_factor()
        use_scale(self.preferences.values.scale)
        apply_theme(self.theme)
        for other in QApplication.topLevelWidgets():
            if isinstance(other, OutlastsScale):
                other.take_scale()
        self._resize_by(scale_factor() / old_factor)

    def _resize_by(self, factor: float) -> None:
        """Grow or shrink, as far as the screen allows."""
        if self.isMaximized() or self.isFullScreen():
            return
        room = self.screen().availableGeometry()
        borders = self.frameSize() - self.size()
        layout = self.layout()
        assert layout is not None
        layout.activate()  # or the widgets that have just gone would still set the least size
        self.resize((self.size() * factor).boundedTo(room.size() - borders))
        beyond = self.frameGeometry().bottomRight() - room.bottomRight()
        self.move(self.x() - max(0, beyond.x()), self.y() - max(0, beyond.y()))

    # Opening and closing

    def usual_folder(self) -> str:
        for path in map(Path, self.preferences.values.recent):
            if not path.is_relative_to(user_data_folder()) and os.path.lexists(path):
                return str(path.parent)
        return str(Path.home())

    def ask_campaign_file(self, stem: str) -> Path | None:
        return file_dialogs.ask_campaign_file(self, stem)

    def open_file(self, path: Path) -> None:
        """Open a campaign, a table, a Realm player's report, or whatever may be a map."""
        suffix = path.suffix.lower()
        if suffix == TABLE_SUFFIX:
            self._open_table(path)
        elif looks_like_report(path):
            self.open_reports([path])
        elif is_named_as_map(path):
            self.use_map_editor(lambda editor: editor.take_file(path))
        else:
            self.open_campaign(path)

    def open_campaign(self, path: Path, then: Callback | None = None) -> None:
        if is_backup(path):
            self.refuse(_("{file} is a backup, so it is not played in. Restore it as a new file.", file=path))
            self._offer_to_restore(_("Restore a backup…"), path)
            return

        def offer(backup: Backup | None) -> None:
            if backup:
                self._offer_to_restore(_("Restore the newest good backup: {about}", about=backup), backup.path)
            if then:
                then()

        def refused(refusal: RefusalError) -> None:
            self.refuse(*refusal.problems)
            self.tasks.run(partial(newest_good, path), offer)

        def opened(mode: CampaignMode) -> None:
            self._show_campaign(mode)
            if then:
                then()

        if self._may_close_modes():
            load_campaign(self, partial(open_campaign, path), opened, refused)

    def _offer_to_restore(self, text: str, backup: Path) -> None:
        if isinstance(self.mode, StartMode):
            self.mode.offer(Link(text, partial(file_dialogs.restore_backup, self, backup)))

    def open_campaign_with(self, opener: Callable[[], OpenCampaign]) -> None:
        if self._may_close_modes():
            load_campaign(self, opener, self._show_campaign, self.tasks.refused.emit)

    def move_campaign(self, opener: Callable[[], OpenCampaign], then: Callable[[OpenSession], object]) -> None:
        """Show the open campaign's copy in its place, and keep what is half typed."""
        old_mode = self._campaign_mode

        def opened(mode: CampaignMode) -> None:
            assert old_mode is not None
            self._put_away_shown_mode()
            mode.take_typing_from(old_mode)
            self._show_campaign(mode)
            self.tasks.run_in_window(partial(then, mode.session))

        if old_mode and old_mode.may_drop_correction():
            load_campaign(self, opener, opened, self.tasks.refused.emit)

    def _show_campaign(self, mode: CampaignMode) -> None:
        self.preferences.add_recent(mode.session.campaign.path)
        self._replace_modes(mode)

    def _open_table(self, path: Path) -> None:
        def read() -> Mode:
            from voevoda.tabletop.files.table_file import TableFile
            from voevoda.tabletop.ui.standalone import TableMode

            return TableMode(self, TableFile(path))

        def show(mode: Mode) -> None:
            if self._may_close_modes():
                self.preferences.add_recent(path)
                self._replace_modes(mode)

        self.tasks.run(read, show)

    def open_reports(self, paths: Sequence[Path]) -> None:
        if self._may_close_modes():
            client_opening.open_reports(self, paths, self._replace_modes)

    def choose_reports(self) -> None:
        if paths := file_dialogs.ask_reports(self):
            self.open_reports(paths)

    def open_kept_game(self, folder: Path) -> None:
        if self._may_close_modes():
            client_opening.open_kept_game(self, folder, self._replace_modes)

    def close_file(self) -> None:
        if self._may_close_modes():
            self._replace_modes(StartMode(self))

    def use_map_editor(self, action: Callable[["MapEditorController"], object]) -> None:
        """Do something with the map editor, once its libraries are loaded."""
        if self.map_editor:
            action(self.map_editor)
            return

        def load() -> "MapEditorController":
            from voevoda.map_editor.libraries import load_libraries

            load_libraries()
            from voevoda.map_editor.controller import MapEditorController
            from voevoda.war.ui.new_campaign.map_link import WarMapLink

            return MapEditorController(self, WarMapLink(self, lambda: self.session))

        def loaded(editor: "MapEditorController") -> None:
            self.map_editor = editor
            action(editor)

        self.tasks.run(load, loaded)

    def choose_map_for_campaign(self) -> None:
        self.use_map_editor(lambda editor: editor.choose_ready_map())

    def edit_campaign_map(self) -> None:
        self.use_map_editor(lambda editor: editor.edit_campaign_map())

    # Events

    def report_crash(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Tell the master of an exception that nothing has caught. It stands in for `sys.excepthook`."""
        if isinstance(error, RefusalError):
            self.refuse(*error.problems)
            return
        traceback.print_exception(kind, error, trace)
        apology = _("Something went wrong ({cause}). What was stored is safe.", cause=kind.__name__)
        details = _("The details are in {file}", file=log_error(error))
        self.refuse(f"{apology} {details}")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.session:
            self.session.catch_up_soon()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.session and not self.session.audience.master:
            return
        data = event.mimeData()
        has_files = any(url.isLocalFile() for url in data.urls())
        is_plain_text = data.hasText() and not data.hasUrls()
        event.setAccepted(has_files or is_plain_text)

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if files and looks_like_report(files[0]):
            self.open_reports(files)
            return
        opens_by_itself = files and _opens_by_itself(files[0])
        is_for_mode = not opens_by_itself or self.mode.wants_file(files[0])
        if is_for_mode and self.mode.take_drop(files, data.text()):
            return
        if files:
            self.open_file(files[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close_modes():
            event.ignore()
            return
        self.hide()
        self._close_modes_from(0)
        self._modes.append(StartMode(self))
        self.tasks.finish()  # the campaign's last backup
        stop_tasks(self)


def _opens_by_itself(file: Path) -> bool:
    """Return whether a dropped file is a campaign, a table or a map. An archive may be anything, so a mode is asked."""
    suffix = file.suffix.lower()
    return suffix in (SUFFIX, TABLE_SUFFIX) or (is_named_as_map(file) and suffix != ARCHIVE_SUFFIX)
