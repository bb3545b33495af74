"""The manual's list of pages."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from voevoda.documents.manual import page_file, parts_of_manual, title_of
from voevoda.painting.fonts import font
from voevoda.ui.scale import scaled
from voevoda.ui.theme import TYPE_SIZE

_WIDTH = 250


class ManualContents(QListWidget):
    """Lists the pages under the titles of their parts. A title cannot be chosen, and the arrow keys pass over it."""

    page_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setFixedWidth(scaled(_WIDTH))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page_in_row: dict[int, Path] = {}
        for title, names in parts_of_manual().items():
            self._add_title(title)
            for page in map(page_file, names):
                self._page_in_row[self.count()] = page
                self.addItem(title_of(page))
        self.currentRowChanged.connect(self._row_chosen)

    def _add_title(self, title: str) -> None:
        item = QListWidgetItem(title.upper())
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setFont(font(scaled(TYPE_SIZE - 1), bold=True))
        self.addItem(item)

    def _row_chosen(self, row: int) -> None:
        if row in self._page_in_row:
            self.page_chosen.emit(self._page_in_row[row])

    def mark(self, page: Path) -> None:
        """Mark the page that is on show, or none if it is not in the list."""
        rows = {listed: row for row, listed in self._page_in_row.items()}
        with QSignalBlocker(self):
            self.setCurrentRow(rows.get(page, -1))
