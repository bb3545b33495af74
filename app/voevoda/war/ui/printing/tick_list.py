"""A list whose rows have keys, and may have boxes to tick."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from voevoda.base.factions import Faction
from voevoda.painting.fonts import font
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import call_soon
from voevoda.war.ui.look_form import shield_icon


class TickRow(NamedTuple):
    key: str
    text: str
    is_ticked: bool | None = None  # None is a row with no box
    is_bold: bool = False
    faction: Faction | None = None  # whose shield the row shows


class TickList(QListWidget):
    """The Print workspace's list of kinds of paper, or of factions. One row is chosen, and any may be ticked."""

    edited = Signal(bool)  # whether a tick has changed, and not only the chosen row

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "dense")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows: list[TickRow] = []
        self._chosen = ""  # as it was last shown
        self.currentRowChanged.connect(self._check_soon)
        self.itemChanged.connect(self._check_soon)

    def show_rows(self, rows: list[TickRow], chosen: str) -> None:
        """Show these rows, and choose the one with this key. If only the ticks differ, the list does not scroll."""
        keys = [row.key for row in rows]
        with QSignalBlocker(self):
            if keys != [row.key for row in self._rows]:
                self.clear()
                self.addItems([row.text for row in rows])
            for index, row in enumerate(rows):
                _fill_item(self.item(index), row)
            self.setCurrentRow(keys.index(chosen) if chosen in keys else 0)
        self._rows = rows
        self._chosen = self.key

    @property
    def key(self) -> str:
        """The key of the chosen row, or an empty string."""
        return self._rows[self.currentRow()].key if self.currentRow() >= 0 else ""

    def ticks(self) -> dict[str, bool]:
        """Return whether each row is ticked, by its key."""
        return {row.key: self.item(index).checkState() == Qt.CheckState.Checked for index, row in enumerate(self._rows)}

    def _check_soon(self) -> None:
        call_soon(self, self._emit_if_edited)  # the list is still busy with the gesture

    def _emit_if_edited(self) -> None:
        ticks_changed = self.ticks() != {row.key: bool(row.is_ticked) for row in self._rows}
        if ticks_changed or self.key != self._chosen:
            self.edited.emit(ticks_changed)


def _fill_item(item: QListWidgetItem, row: TickRow) -> None:
    item.setText(row.text)
    if row.faction:
        item.setIcon(shield_icon(row.faction))
    if row.is_bold:
        item.setFont(font(scaled(13), bold=True))
    if row.is_ticked is not None:
        item.setCheckState(Qt.CheckState.Checked if row.is_ticked else Qt.CheckState.Unchecked)
