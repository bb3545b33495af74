"""Shows what the camera sees while the master holds cards up to it, and answers each card with a sound and a flash."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.keys import key_name
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import button, column, label, row, set_role, shortcut
from voevoda.war.ui.photos.picture_view import PictureView, image_of_rgb
from voevoda.war.ui.session import WarSession

if TYPE_CHECKING:
    from voevoda.war.scanning.camera_reader import CameraReader, Frame
    from voevoda.war.scanning.intake import Intake

_CAMERAS = 3  # that can be chosen from
_FLASH_MS = 450
_SURE_FLASH = "#18b14b"
_DOUBT_FLASH = "#ff9800"


class CameraView(QWidget):
    """Takes the map's place."""

    closed = Signal()

    def __init__(self, session: WarSession) -> None:
        super().__init__()
        self._session = session
        self._reader: CameraReader | None = None
        self._task = Task(self)
        self._task.done.connect(self._show_frame)
        self._task.refused.connect(self._camera_failed)
        self._flash_timer = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash_timer.timeout.connect(partial(self._flash, ""))
        self.picture = PictureView()
        self._status = label(role="heading")
        self._hint = label(role="faint")
        self.cameras = ChoiceBox(lambda key: self.start(int(key)))
        self.cameras.offer({str(index): _("Camera {number}", number=index + 1) for index in range(_CAMERAS)}, "0")
        self.done_button = button(f"{key_name('Esc')} {_('Done')}", self.closed.emit, "main")
        top = row(self._status, self.cameras, self.done_button)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._hint, self.picture, margin=12))
        shortcut(self, "Esc", self.closed.emit)

    @property
    def is_running(self) -> bool:
        return self._reader is not None

    def start(self, source: int | Path) -> None:
        """Open a camera, or a recording, and read its frames until `stop`."""
        self.stop()
        self._show_status(_("Show the cards one after another."), "heading")
        self._hint.setText("")
        intake = self._session.photo_intake

        def open_camera() -> "CameraReader":
            from voevoda.war.scanning.camera_reader import CameraReader

            return CameraReader(source, intake.new_reader())

        def begin(reader: "CameraReader") -> None:
            self._reader = reader
            if self.isVisible():
                self._task.start(reader.read_frame)
            else:
                self.stop()

        self._session.tasks.run(open_camera, begin, refused=self._camera_failed, cancellable=False)

    def stop(self) -> None:
        """Turn the camera off, once the frame that is being read is done with."""
        reader = self._reader
        self._reader = None
        if reader:
            self._task.wait(None)
            reader.close()
        self.picture.show_image(QImage())

    def _camera_failed(self, refusal: RefusalError) -> None:
        self.stop()
        self._show_status(str(refusal), "error")

    def _show_frame(self, frame: "Frame") -> None:
        reader = self._reader
        if reader is None:
            return
        if reader.turn != self._session.campaign.turn:  # another program has committed it
            self.closed.emit()
            return
        height, width, _colours = frame.preview.shape
        self.picture.show_image(image_of_rgb(frame.preview.tobytes(), width, height))
        if frame.has_unread_card:
            self._hint.setText(_("Its code cannot be read yet. Hold the card still, and nearer."))
        else:
            self._hint.setText(_("Keep the whole frame of the card in sight, with no finger on it."))
        if frame.cards and (intake := self._session.photo_intake.store(frame.cards, "camera")):
            self._answer(intake)
        if self._reader is reader:
            self._task.start(reader.read_frame)

    def _answer(self, intake: "Intake") -> None:
        names = self._session.names
        lines = [f"✓ {names.card(entry.card)}" for entry in intake.stored]
        lines += [_("{unit}: already in", unit=card.unit) for card in intake.already_in]
        lines += [_("{unit}: doubtful, to be settled afterwards", unit=card.unit or "?") for card in intake.doubted]
        self._show_status(" · ".join(lines), "heading")
        self._flash(_DOUBT_FLASH if intake.doubted else _SURE_FLASH)
        self._flash_timer.start()
        QApplication.beep()

    def _show_status(self, text: str, role: str) -> None:
        self._status.setText(text)
        set_role(self._status, role)

    def _flash(self, colour: str) -> None:
        self.picture.flash = colour
        self.picture.update()
