"""The table of sectors."""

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
from voevoda.map_editor.document import Document
from voevoda.maps.edit.sector_table import COLUMNS, Cell, as_text, heading, pasted, text_of, with_cells
from voevoda.maps.model.editable_map import Plan

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_TOP = QModelIndex()
_WIDTHS = (56, 120, 110, 52, 120, 88, 60, 50, 80, 60)


class _Model(QAbstractTableModel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.plan = Plan()
        self.codes: list[str] = []

    def show_plan(self, plan: Plan) -> None:
        """A row stays in its place when its code changes, or the next one typed into would be another's."""
        old, self.plan = self.plan, plan
        if old.sectors.keys() != plan.sectors.keys():
            if len(old.sectors) != len(plan.sectors):
                self.beginResetModel()
                self.codes = in_code_order(plan.sectors)
                self.endResetModel()
                return
            now = dict(zip(old.sectors, plan.sectors, strict=True))
            self.codes = [now[code] for code in self.codes]
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.codes) - 1, len(COLUMNS) - 1))

    def rowCount(self, _parent: Index = _TOP) -> int:
        return len(self.codes)

    def columnCount(self, _parent: Index = _TOP) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, _orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        return heading(COLUMNS[section]) if role == _Role.DisplayRole and section < len(COLUMNS) else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        column = COLUMNS[index.column()]
        if role in (_Role.DisplayRole, _Role.EditRole):
            return text_of(self.plan, self.codes[index.row()], column)
        if role == _Role.DecorationRole and column == "colour" and (colour := self.data(index)):
            return QColor(str(colour))
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: object, _role: int = _Role.EditRole) -> bool:
        column = COLUMNS[index.column()]
        return self._document.fill(heading(column), [Cell(self.codes[index.row()], column, str(value))])


class SectorTable(QTableView):
    picked = Signal(list)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setTabKeyNavigation(False)
        self._document = document
        self.rows = _Model(document)
        self._following = False
        self.setModel(self.rows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.setWordWrap(False)
        for number, width in enumerate(_WIDTHS):
            self.setColumnWidth(number, max(width, self.horizontalHeader().sectionSizeHint(number)))
        self.selectionModel().selectionChanged.connect(self._picked)

    def _cells(self) -> list[tuple[int, int]]:
        blocks = self.selectionModel().selection()
        spans = ((range(one.top(), one.bottom() + 1), range(one.left(), one.right() + 1)) for one in blocks.toList())
        return sorted({(row, column) for rows, columns in spans for row in rows for column in columns})

    def _codes(self) -> list[str]:
        return list(dict.fromkeys(self.rows.codes[row] for row, _column in self._cells()))

    def _picked(self) -> None:
        if not self._following:
            self._document.choose(codes := self._codes())
            self.picked.emit(codes)

    def refresh(self) -> None:
        document, rows, self._following = self._document, self.rows, True
        if rows.plan is not document.plan:
            rows.show_plan(document.plan)
        if set(self._codes()) != (chosen := set(document.chosen)):
            column, selection = max(self.currentIndex().column(), COLUMNS.index("name")), QItemSelection()
            cells = [rows.index(row, column) for row, code in enumerate(rows.codes) if code in chosen]
            for cell in cells:
                selection.select(cell, cell)
            if cells:
                self.setCurrentIndex(cells[0])
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            cells = [Cell(self.rows.codes[row], COLUMNS[column], "") for row, column in self._cells()]
            self._document.fill(_("Table"), cells)
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:  # noqa: N802
        """Enter goes down, as in a spreadsheet."""
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            at = self.currentIndex()
            self.setCurrentIndex(at.siblingAtRow(min(at.row() + 1, len(self.rows.codes) - 1)))

    def paste(self) -> None:
        text, codes, cells = QApplication.clipboard().text(), self.rows.codes, self._cells()
        if text and codes:
            self._document.edit(_("Paste"), lambda plan: with_cells(plan, pasted(plan, text, codes, cells)))

    def copy(self) -> None:
        """The whole table goes with its headings, so that it can come back in any order."""
        cells, plan = self._cells(), self.rows.plan
        columns = [COLUMNS[number] for number in sorted({column for _row, column in cells})]
        rows = [[text_of(plan, code, column) for column in columns] for code in self._codes()]
        whole = len(cells) == len(COLUMNS) * len(self.rows.codes)
        QApplication.clipboard().setText(as_text([*[list(map(heading, columns))] * whole, *rows]))
