"""Keeps the picture's board up to date with its steering."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from voevoda.map_editor.new_map.picture.board import PictureBoard
from voevoda.map_editor.new_map.picture.controls import PictureControls
from voevoda.map_editor.new_map.picture.images import Shown, make_images
from voevoda.map_editor.new_map.picture.steered import PictureTool, SteeredPicture
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.steering import Steering
from voevoda.ui.tasks import Task


class PicturePreview(QObject):
    """The regions are shown as pixels, in a task of their own, since the whole map takes longer to make."""

    appeared = Signal()  # the file has turned out to be a picture

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.steered = SteeredPicture(self)
        self.board = PictureBoard(self.steered)
        self.controls = PictureControls(self.steered)
        self.controls.hide()
        self.task = Task(self)
        self.task.done.connect(self._show)
        self._importer: MapImporter | None = None
        self._blue_is_sea = False
        self.steered.steered.connect(self._sketch)

    @property
    def has_picture(self) -> bool:
        return self.board.shown is not None

    def begin(self, steering: Steering) -> None:
        """Drop the picture, because another file is being imported with this steering."""
        self.task.abandon()
        self._importer = None
        self.steered.begin(steering)
        self.board.show_picture(None)
        self.controls.hide()

    def follow(self, importer: MapImporter, *, blue_is_sea: bool) -> None:
        """Show an import that has come to an end, if it is of a picture."""
        if importer is not self._importer or blue_is_sea != self._blue_is_sea:
            self._importer = importer
            self._blue_is_sea = blue_is_sea
            self._sketch()

    def _sketch(self) -> None:
        if self._importer:
            steering = self.steered.steering
            source = self.board.shown.source if self.board.shown else None
            blue_is_sea = self._blue_is_sea and not steering.pins
            self.task.start(partial(make_images, self._importer, steering, source, blue_is_sea=blue_is_sea))

    def _show(self, shown: Shown | None) -> None:
        if shown is None:
            return
        is_new = not self.has_picture
        self.board.show_picture(shown)
        if shown.sketch:
            self.controls.show_settled(shown.sketch.darkness, shown.sketch.gap)
        if is_new:
            if not shown.sketch or shown.sketch.warnings or shown.sketch.labels.max() < 2:
                self.steered.take(PictureTool.COUNTY_PIN)
            self.controls.show()
            self.appeared.emit()
