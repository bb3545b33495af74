"""The table of sectors, which is edited like a spreadsheet."""

from functools import partial
from itertools import product

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QTableView, QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.map_editor.commands import fill_cells
from voevoda.map_editor.document import MapDocument
from voevoda.maps.edit.sector_table.clipboard import rows_as_text
from voevoda.maps.edit.sector_table.columns import COLUMNS, TableCell, table_heading, text_in_column
from voevoda.maps.edit.sector_table.paste_plan import plan_paste
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.keys import DELETE_KEYS
from voevoda.ui.scale import scaled

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole

_NO_PARENT = QModelIndex()
_COLUMN_WIDTHS = (56, 120, 110, 52, 120, 50, 60, 50, 118, 60)
_ROW_HEIGHT = 24


class _SectorTableModel(QAbstractTableModel):
    """Gives Qt a row for each sector, and turns what is typed into edits of the document."""

    def __init__(self, document: MapDocument) -> None:
        super().__init__()
        self._document = document
        self.editable_map = EditableMap()
        self.codes: list[str] = []  # row by row

    def show_map(self, editable_map: EditableMap) -> None:
        """Show this map. A row stays in place when its code changes, or the next row typed into would be another's."""
        old_sectors = self.editable_map.sectors
        new_sectors = editable_map.sectors
        if len(old_sectors) != len(new_sectors):
            self.beginResetModel()
            self.editable_map = editable_map
            self.codes = in_code_order(new_sectors)
            self.endResetModel()
            return
        self.editable_map = editable_map
        if old_sectors.keys() != new_sectors.keys():
            new_codes = dict(zip(old_sectors, new_sectors, strict=True))
            self.codes = [new_codes[code] for code in self.codes]
        if self.codes:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.codes) - 1, len(COLUMNS) - 1))

    def rowCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.codes)

    def columnCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal and 0 <= section < len(COLUMNS):
            return table_heading(COLUMNS[section])
        return None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        column = COLUMNS[index.column()]
        if role == _Role.EditRole or (role == _Role.DisplayRole and column != "colour"):  # which is a swatch
            return text_in_column(self.editable_map, self.codes[index.row()], column)
        if role == _Role.DecorationRole and column == "colour":
            colour = text_in_column(self.editable_map, self.codes[index.row()], column)
            return QColor(colour) if colour else None
        return None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.isValid() else Qt.ItemFlag.NoItemFlags

    def setData(self, index: _Index, value: object, _role: int = _Role.EditRole) -> bool:
        if not index.isValid():
            return False
        column = COLUMNS[index.column()]
        return fill_cells(
            self._document, table_heading(column), [TableCell(self.codes[index.row()], column, str(value))]
        )


class SectorTableView(QTableView):
    """Shows the sectors as a table, whose selected rows are the document's selection."""

    sectors_selected = Signal(list)  # their codes, when the master has selected them here
    paste_asked = Signal(object)  # a function that returns the `PastePlan`, which on a large map takes a while

    def __init__(self, document: MapDocument) -> None:
        super().__init__()
        self.setTabKeyNavigation(False)
        self._document = document
        self._model = _SectorTableModel(document)
        self._is_refreshing = False  # meanwhile a change of selection comes from the document, not from the master
        self.setModel(self._model)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(scaled(_ROW_HEIGHT))
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.setWordWrap(False)
        for column, width in enumerate(_COLUMN_WIDTHS):
            self.setColumnWidth(column, max(scaled(width), self.horizontalHeader().sectionSizeHint(column)))
        self.selectionModel().selectionChanged.connect(self._selection_changed)

    def _selected_cells(self) -> list[tuple[int, int]]:
        """Return the row and the column of each selected cell, in reading order."""
        cells: set[tuple[int, int]] = set()
        for block in self.selectionModel().selection().toList():
            rows = range(block.top(), block.bottom() + 1)
            columns = range(block.left(), block.right() + 1)
            cells.update(product(rows, columns))
        return sorted(cells)

    def _selected_codes(self) -> list[str]:
        return list(dict.fromkeys(self._model.codes[row] for row, _column in self._selected_cells()))

    def _selection_changed(self) -> None:
        if not self._is_refreshing:
            codes = self._selected_codes()
            self._document.select(codes)
            self.sectors_selected.emit(codes)

    def refresh(self) -> None:
        """Show the document as it now is."""
        self._is_refreshing = True
        if self._model.editable_map is not self._document.editable_map:
            self._model.show_map(self._document.editable_map)
        selection = set(self._document.selection)
        if set(self._selected_codes()) != selection:
            self._select_rows(selection)
        self._is_refreshing = False

    def _select_rows(self, codes: set[str]) -> None:
        """Select a cell in the row of each of these sectors: in the current column, but never that of the codes."""
        column = max(self.currentIndex().column(), COLUMNS.index("name"))
        cells = [self._model.index(row, column) for row, code in enumerate(self._model.codes) if code in codes]
        selection = QItemSelection()
        for cell in cells:
            selection.select(cell, cell)
        if cells:
            self.setCurrentIndex(cells[0])
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() in DELETE_KEYS:
            self._clear_selected_cells()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:  # noqa: N802
        """Go down a row after Enter, as a spreadsheet does."""
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            current = self.currentIndex()
            last_row = len(self._model.codes) - 1
            self.setCurrentIndex(current.siblingAtRow(min(current.row() + 1, last_row)))

    def _clear_selected_cells(self) -> None:
        cells = [TableCell(self._model.codes[row], COLUMNS[column], "") for row, column in self._selected_cells()]
        fill_cells(self._document, _("Table"), cells)

    def paste(self) -> None:
        """Ask for the clipboard's cells to be pasted at the selection."""
        document = self._document
        text = QApplication.clipboard().text()
        if not text:
            document.refuse([_("The clipboard holds no text.")])
        elif not self._model.codes:
            document.refuse([_("The map has no sectors yet. Draw or import them first.")])
        else:
            codes = list(self._model.codes)
            self.paste_asked.emit(partial(plan_paste, document.editable_map, text, codes, self._selected_cells()))

    def _copy(self) -> None:
        """Copy the selected cells. The whole table goes with its headings, so that it can come back in any order."""
        cells = self._selected_cells()
        column_numbers = sorted({column for _row, column in cells})
        columns = [COLUMNS[number] for number in column_numbers]
        rows = []
        if len(cells) == len(COLUMNS) * len(self._model.codes):
            rows.append([table_heading(column) for column in columns])
        for code in self._selected_codes():
            rows.append([text_in_column(self._model.editable_map, code, column) for column in columns])
        QApplication.clipboard().setText(rows_as_text(rows))
