"""The table widget in which a roster is edited."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QStyledItemDelegate, QTableWidget, QTableWidgetItem

from voevoda.ui.keys import DELETE_KEYS
from voevoda.ui.scale import scaled
from voevoda.ui.sorting import Order, marked_heading, next_order, sorted_rows
from voevoda.war.files.roster_rows import RosterRow
from voevoda.war.ui.world.person_cells import PersonCells, Suggest

_ROW_HEIGHT = 23
_ROWS_IN_A_BATCH = 300
_LEAST_NAME_WIDTH = 160  # so that there is room to type one
_ALIGNMENT_ROLE = Qt.ItemDataRole.TextAlignmentRole
_PERSON_COLUMNS = ("owner", "ruler")
_FACTION_COLUMNS = ("faction", "holder")
_NUMBER_COLUMNS = ("strength", "fort", "purse")  # a purse's column has its resource after a dot


def _alignment_of(column: str) -> Qt.AlignmentFlag:
    is_number = column.partition(".")[0] in _NUMBER_COLUMNS
    return (Qt.AlignmentFlag.AlignRight if is_number else Qt.AlignmentFlag.AlignLeft) | Qt.AlignmentFlag.AlignVCenter


class RosterTable(QTableWidget):
    """Shows rows of text, and tells of the master's gestures. It changes nothing in the campaign.

    It never moves a row by itself, so a row's number is always its place in the list that `show_rows` was given.
    """

    order_changed = Signal()
    paste_pressed = Signal()
    delete_pressed = Signal()
    row_dragged_out = Signal(int, QPoint)  # a row that was dragged off the table, and to where on the screen

    def __init__(self, suggest_names: Suggest) -> None:
        super().__init__()
        self._person_cells = PersonCells(self, suggest_names)
        self._plain_cells = QStyledItemDelegate(self)
        self._read_only: Collection[str] = ()
        self._pressed_row = -1
        self.columns: tuple[str, ...] = ()
        self._rows: list[RosterRow] = []
        self._shields: Mapping[str, QIcon] = {}
        self.order: Order | None = None
        self._filled_count = 0
        self._fill_timer = QTimer(self, interval=1)
        self._fill_timer.timeout.connect(self._continue_filling)
        self.setTabKeyNavigation(False)  # or Tab could never leave it
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(scaled(_ROW_HEIGHT))
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        # Or a click on a heading would select its column, and Delete would then remove every row.
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(self._heading_clicked)

    def _heading_clicked(self, column_index: int) -> None:
        self.order = next_order(self.order, self.columns[column_index])
        self.order_changed.emit()

    def in_order(self, rows: list[RosterRow]) -> list[RosterRow]:
        """Return the rows in the order that the master has asked for."""
        order = self.order
        return sorted_rows(rows, order, lambda row: row.get(order.column, "")) if order else rows

    def show_rows(
        self, headings: dict[str, str], rows: list[RosterRow], read_only: Collection[str], shields: Mapping[str, QIcon]
    ) -> None:
        """Show the headed columns, without a signal. A long roster is filled in between the window's events."""
        self._fill_timer.stop()
        self.columns = tuple(headings)
        self._read_only = read_only
        self._rows = rows
        self._shields = shields  # by the faction's name
        self._filled_count = 0
        with QSignalBlocker(self):
            self.setColumnCount(len(headings))
            self.setRowCount(len(rows))
            self.setHorizontalHeaderLabels([marked_heading(text, key, self.order) for key, text in headings.items()])
        for index, column in enumerate(self.columns):
            self.model().setHeaderData(index, Qt.Orientation.Horizontal, _alignment_of(column), _ALIGNMENT_ROLE)
            self.setItemDelegateForColumn(index, self._person_cells if column in _PERSON_COLUMNS else self._plain_cells)
        self._fill_batch()
        if len(rows) <= _ROWS_IN_A_BATCH:
            self._fit_columns()
        else:
            self._fill_timer.start()

    def _continue_filling(self) -> None:
        if self._filled_count < len(self._rows):
            self._fill_batch()
        else:
            self._fill_timer.stop()
            self._fit_columns()

    def _fit_columns(self) -> None:
        self.resizeColumnsToContents()
        for index, column in enumerate(self.columns):
            if column in (*_PERSON_COLUMNS, "person"):
                self.setColumnWidth(index, max(self.columnWidth(index), scaled(_LEAST_NAME_WIDTH)))

    def _fill_batch(self) -> None:
        batch = self._rows[self._filled_count : self._filled_count + _ROWS_IN_A_BATCH]
        alignments = list(map(_alignment_of, self.columns))
        with QSignalBlocker(self):
            for row_index, row in enumerate(batch, start=self._filled_count):
                for column_index, column in enumerate(self.columns):
                    item = QTableWidgetItem(row[column])
                    item.setTextAlignment(alignments[column_index])
                    if column in _FACTION_COLUMNS and row[column] in self._shields:
                        item.setIcon(self._shields[row[column]])
                    if column in self._read_only:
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
