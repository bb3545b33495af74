"""A choice among pictures, which are all in sight at once."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget

from voevoda.ui.scale import scaled

_EDGES = 6  # of the list, on both sides together


class PictureList(QListWidget):
    """Shows pictures with no words, row under row. It is as high as they need, and so never scrolls inside a form."""

    def __init__(self, title: str, picture_size: QSize, cell_size: QSize) -> None:
        super().__init__()
        self.setProperty("role", "pictures")
        self.setAccessibleName(title)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(scaled(picture_size.width()), scaled(picture_size.height())))
        self.setGridSize(QSize(scaled(cell_size.width()), scaled(cell_size.height())))

    def offer(self, pictures: Sequence[QIcon], chosen: int) -> None:
        """Show these pictures and choose one of them, without a signal."""
        with QSignalBlocker(self):
            if self.count() != len(pictures):
                self.clear()
                self.addItems([""] * len(pictures))
            for index, picture in enumerate(pictures):
                self.item(index).setIcon(picture)
                self.item(index).setSizeHint(self.gridSize())
            self.setCurrentRow(chosen)
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        cell = self.gridSize()
        in_a_row = max(1, (self.width() - scaled(_EDGES)) // cell.width())
        self.setFixedHeight(ceil(self.count() / in_a_row) * cell.height() + scaled(_EDGES))
