"""A list whose rows have keys, and may have boxes to tick."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

_KEY = Qt.ItemDataRole.UserRole


class TickList(QListWidget):
    """The Print workspace's list of kinds of paper, or of factions. One row is chosen, and any may be ticked."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "dense")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def add_row(self, key: str, text: str, *, ticked: bool | None = None) -> QListWidgetItem:
        """Add a row and return it. If `ticked` is None, it has no box."""
        item = QListWidgetItem(text, self)
        item.setData(_KEY, key)
        if ticked is not None:
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        return item

    @property
    def key(self) -> str:
        """The key of the chosen row, or an empty string."""
        return str(self.currentItem().data(_KEY)) if self.currentRow() >= 0 else ""

    def choose_first_of(self, *keys: str) -> None:
        """Choose the row of the first of these keys that the list has, or else the top row."""
        listed = [item.data(_KEY) for item in self._items()]
        indexes = [listed.index(key) for key in keys if key in listed]
        self.setCurrentRow(indexes[0] if indexes else 0)

    def ticks(self) -> dict[str, bool]:
        """Return whether each row is ticked, by its key."""
        return {item.data(_KEY): item.checkState() == Qt.CheckState.Checked for item in self._items()}

    def _items(self) -> list[QListWidgetItem]:
        return [self.item(index) for index in range(self.count())]
