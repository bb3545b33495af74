"""The desk's way in for many cards at once, and its way out for a blank sheet. Only the master may use either."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, row
from voevoda.war.ui.cards.file_dialogs import ask_for_card_files, save_blank_sheet
from voevoda.war.ui.photos.picture_files import is_picture
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage

if TYPE_CHECKING:
    from voevoda.war.ui.cards.batch_preview import BatchPreview


class BatchIntake(QWidget):
    """The two buttons for files. It keeps a batch's preview in the map's place until that is stored or discarded."""

    changed = Signal()  # the preview has a new batch to show
    pictures_given = Signal(list)  # the paths of photographs or scans
    closed = Signal()  # the preview has given the stage back to the map

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._stage = stage
        self._theme = theme
        self._preview: BatchPreview | None = None
        read_button = button(_("Cards from a file…"), self.choose_files)
        sheet_button = button(_("Blank sheet…"), self.save_blank_sheet)
        self.setLayout(row(read_button, sheet_button))

    @property
    def preview(self) -> "BatchPreview":
        """The preview of a batch. It is built for the first one, so that the start does not wait for it."""
        if self._preview is None:
            from voevoda.war.ui.cards.batch_preview import BatchPreview

            self._preview = BatchPreview(self._session, self._theme)
            self._preview.changed.connect(self.changed)
            self._preview.closed.connect(self._preview_closed)
            self._stage.addWidget(self._preview)
        return self._preview

    @property
    def is_previewing(self) -> bool:
        """Whether a batch is in the map's place."""
        return self._preview is not None and self._stage.currentWidget() is self._preview

    def choose_files(self) -> None:
        """Ask for files of cards, and show what is in them."""
        if self._session.audience.master:
            self.take_files(ask_for_card_files(self, self._session.campaign.path.parent))

    def save_blank_sheet(self) -> None:
        """Ask where to save a blank sheet, and write it there."""
        if self._session.audience.master:
            save_blank_sheet(self, self._session)

    def take_files(self, paths: list[Path]) -> None:
        """Show the cards of these files, for the master to store or discard. Pictures are passed on."""
        if not paths or not self._check_batch_is_allowed():
            return
        if pictures := [path for path in paths if is_picture(path)]:
            self.pictures_given.emit(pictures)
        if others := [path for path in paths if not is_picture(path)]:
            self.preview.take_files(others)

    def take_text(self, text: str) -> None:
        """Show the cards of these lines, for the master to store or discard."""
        if self._check_batch_is_allowed():
            self.preview.take_text(text)

    def _check_batch_is_allowed(self) -> bool:
        if not self._session.audience.master:
            self._session.notified.emit(_("Many cards at once are taken only in the master's view."), "warning")
        return self._session.audience.master

    def slow_work(self) -> Work | None:
        """Return the work that must be done before `refresh`, if there is any."""
        return self._preview.slow_work() if self._preview and self._session.audience.master else None

    def refresh(self) -> None:
        """Show the buttons, and the batch that is waiting, if the master is looking."""
        is_master = self._session.audience.master
        self.setVisible(is_master)
        if not is_master or self._preview is None:
            return
        self.preview.drop_if_out_of_date()
        if self.preview.has_batch:
            self._stage.put(self.preview)
            self.preview.refresh()

    def _preview_closed(self) -> None:
        self._stage.put(self._stage.map)
        self.closed.emit()
