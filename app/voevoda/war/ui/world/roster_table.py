"""The table widget in which a roster is edited."""

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from voevoda.ui.keys import DELETE_KEYS
from voevoda.ui.scale import scaled
from voevoda.war.files.roster_rows import RosterRow, column_heading

_ROW_HEIGHT = 23
_ROWS_IN_A_BATCH = 300
_READ_ONLY_COLUMNS = ("code", "serial")


class RosterTable(QTableWidget):
    """Shows rows of text, and tells of the master's gestures. It changes nothing in the campaign."""

    paste_pressed = Signal()
    delete_pressed = Signal()
    row_dragged_out = Signal(int, QPoint)  # a row that was dragged off the table, and to where on the screen

    def __init__(self) -> None:
        super().__init__()
        self._pressed_row = -1
        self._columns: tuple[str, ...] = ()
        self._rows: list[RosterRow] = []
        self._filled_count = 0
        self._fill_timer = QTimer(self, interval=1)
        self._fill_timer.timeout.connect(self._continue_filling)
        self.setTabKeyNavigation(False)  # or Tab could never leave it
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(scaled(_ROW_HEIGHT))

    def show_rows(self, columns: tuple[str, ...], rows: list[RosterRow]) -> None:
        """Show these columns of the rows, without a signal. A long roster is filled in between the window's events."""
        self._fill_timer.stop()
        self._columns = columns
        self._rows = rows
        self._filled_count = 0
        with QSignalBlocker(self):
            self.setColumnCount(len(columns))
            self.setRowCount(len(rows))
            self.setHorizontalHeaderLabels([column_heading(column) for column in columns])
        self._fill_batch()
        if len(rows) <= _ROWS_IN_A_BATCH:
            self.resizeColumnsToContents()
        else:
            self._fill_timer.start()

    def _continue_filling(self) -> None:
        if self._filled_count < len(self._rows):
            self._fill_batch()
        else:
            self._fill_timer.stop()
            self.resizeColumnsToContents()

    def _fill_batch(self) -> None:
        batch = self._rows[self._filled_count : self._filled_count + _ROWS_IN_A_BATCH]
        with QSignalBlocker(self):
            for row_index, row in enumerate(batch, start=self._filled_count):
                for column_index, column in enumerate(self._columns):
                    item = QTableWidgetItem(row[column])
                    if column in _READ_ONLY_COLUMNS:
                        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                    self.setItem(row_index, column_index, item)
        self._filled_count += len(batch)

    def selected_rows(self) -> list[int]:
        """Return the index of each row that has a selected cell, from the top."""
        return sorted({index.row() for index in self.selectedIndexes()})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste_pressed.emit()
        elif event.key() in DELETE_KEYS:
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_row = self.rowAt(round(event.position().y()))
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging_out(event):
            self.setCurrentCell(self._pressed_row, 0)
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.viewport().unsetCursor()
        if self._is_dragging_out(event):
            self.row_dragged_out.emit(self._pressed_row, event.globalPosition().toPoint())

    def _is_dragging_out(self, event: QMouseEvent) -> bool:
        """Return whether a row is being held to the left of the table, where the map is."""
        return self._pressed_row >= 0 and event.position().x() < 0
