"""The main window. It opens and closes files, and takes what is dropped on it."""

import os
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.paths import user_data_folder
from voevoda.maps.formats.file_names import ARCHIVE_SUFFIX, is_named_as_map
from voevoda.realm.client.kept_games import looks_like_report
from voevoda.shell import client_opening, file_dialogs
from voevoda.shell.campaign_mode import CampaignMode, load_campaign
from voevoda.shell.error_log import log_error
from voevoda.shell.menus import Menus
from voevoda.shell.mode_window import ModeWindow
from voevoda.shell.rulesets import open_campaign
from voevoda.shell.secrets_key import SecretsKey
from voevoda.shell.start_mode import StartMode
from voevoda.storage import SUFFIX
from voevoda.storage.backups import Backup, is_backup, newest_good
from voevoda.storage.campaign import OpenCampaign
from voevoda.tabletop import SUFFIX as TABLE_SUFFIX
from voevoda.ui.campaign.session import OpenSession
from voevoda.ui.mode import Mode
from voevoda.ui.preferences import Preferences
from voevoda.ui.tasks import stop_tasks
from voevoda.ui.widgets import Callback

if TYPE_CHECKING:
    from voevoda.map_editor.controller import MapEditorController


class Window(ModeWindow):
    """Chooses the mode for each kind of file, and is the host that modes, menus and dialogs work with."""

    def __init__(self, preferences: Preferences, language: str | None = None) -> None:
        super().__init__(preferences, language)
        self.map_editor: MapEditorController | None = None  # it is loaded when it is first needed
        self._secrets_key = SecretsKey(self)
        self.setAcceptDrops(True)

    def _first_screen(self) -> Mode:
        return StartMode(self)

    def _make_menus(self, mode: Mode) -> Menus:
        menus = Menus(self, mode)
        menus.opened.connect(self._secrets_key.listen)
        return menus

    @property
    def _campaign_mode(self) -> CampaignMode | None:
        bottom = self._modes[0]
        return bottom if isinstance(bottom, CampaignMode) else None

    @property
    def session(self) -> OpenSession | None:
        """The session of the open campaign, even while the map editor covers it."""
        return self._campaign_mode.session if self._campaign_mode else None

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
            self.mode.offer(text, partial(file_dialogs.restore_backup, self, backup))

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
        self._leave_for_first_screen()
        self.tasks.finish()  # the campaign's last backup
        stop_tasks(self)


def _opens_by_itself(file: Path) -> bool:
    """Return whether a dropped file is a campaign, a table or a map. An archive may be anything, so a mode is asked."""
    suffix = file.suffix.lower()
    return suffix in (SUFFIX, TABLE_SUFFIX) or (is_named_as_map(file) and suffix != ARCHIVE_SUFFIX)
