"""What each kind of field holds, and how to enter the same in another field of that kind."""

from abc import ABC, abstractmethod
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)


class Entry(ABC):
    """What one field held. It keeps no widget, since the field is about to be deleted."""

    def __init__(self, field: Any) -> None:
        self._value = self._read(field)

    @abstractmethod
    def _read(self, field: Any) -> Any:
        """Return what a field holds."""

    @abstractmethod
    def enter(self, field: Any) -> None:
        """Put the value into a field, with the signals that the master's own hand would cause."""

    def is_in(self, field: QWidget) -> bool:
        """Return whether a field holds the same."""
        return bool(self._read(field) == self._value)

    def place_cursor(self, field: Any) -> None:  # noqa: B027
        """Put the cursor and the selection where they were, if the field has any."""


class _Line(Entry):
    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field)
        self._cursor = field.cursorPosition()
        self._anchor = self._cursor
        if field.hasSelectedText():
            self._anchor = field.selectionStart() + field.selectionEnd() - self._cursor

    def _read(self, field: QLineEdit) -> str:
        return field.text()

    def enter(self, field: QLineEdit) -> None:
        field.setText(self._value)
        field.setModified(True)
        field.textEdited.emit(self._value)

    def place_cursor(self, field: QLineEdit) -> None:
        field.setCursorPosition(self._anchor)
        field.setSelection(self._anchor, self._cursor - self._anchor)


class _Text(Entry):
    def __init__(self, field: QPlainTextEdit) -> None:
        super().__init__(field)
        self._anchor = field.textCursor().anchor()
        self._cursor = field.textCursor().position()

    def _read(self, field: QPlainTextEdit) -> str:
        return field.toPlainText()

    def enter(self, field: QPlainTextEdit) -> None:
        field.selectAll()
        field.insertPlainText(self._value)

    def place_cursor(self, field: QPlainTextEdit) -> None:
        if self.is_in(field):
            cursor = field.textCursor()
            cursor.setPosition(self._anchor)
            cursor.setPosition(self._cursor, QTextCursor.MoveMode.KeepAnchor)
            field.setTextCursor(cursor)


class _Number(Entry):
    def _read(self, field: QSpinBox | QDoubleSpinBox) -> float:
        return field.value()

    def enter(self, field: QSpinBox | QDoubleSpinBox) -> None:
        field.setValue(self._value)


class _Choice(Entry):
    def _read(self, field: QComboBox) -> tuple[int, str]:
        return field.currentIndex(), field.currentText()

    def enter(self, field: QComboBox) -> None:
        index, text = self._value
        if index >= 0 and field.itemText(index) == text:
            field.setCurrentIndex(index)
            field.activated.emit(index)


class _Tick(Entry):
    def _read(self, field: QAbstractButton) -> bool:
        return field.isChecked()

    def enter(self, field: QAbstractButton) -> None:
        field.click()


class _Rows(Entry):
    """The current row of a list or a table, and a list's ticks. A row is known by its text, as it may be sorted."""

    def __init__(self, field: QAbstractItemView) -> None:
        super().__init__(field)
        self._row = field.currentIndex().row()
        self._column = field.currentIndex().column()

    def _read(self, field: QAbstractItemView) -> tuple[object, dict[int, Qt.CheckState]]:
        current = field.currentIndex().siblingAtColumn(0).data()
        if not isinstance(field, QListWidget):
            return current, {}
        rows = [row for row in range(field.count()) if field.item(row).data(Qt.ItemDataRole.CheckStateRole) is not None]
        return current, {row: field.item(row).checkState() for row in rows}

    def is_in(self, field: Any) -> bool:
        current, ticks = self._read(field)
        return ticks == self._value[1] and self._value[0] in (None, current)

    def enter(self, field: QAbstractItemView) -> None:
        current, ticks = self._value
        if isinstance(field, QListWidget) and ticks.keys() == self._read(field)[1].keys():
            for row, tick in ticks.items():
                field.item(row).setCheckState(tick)
        model = field.model()
        for row in (self._row, *range(model.rowCount())):
            if current is not None and model.index(row, 0).data() == current:
                field.setCurrentIndex(model.index(row, self._column))
                return


def entry_of(widget: QWidget) -> Entry | None:
    """Return what a widget holds, or None if it is not a field."""
    match widget:
        case QLineEdit() if not widget.isReadOnly() and not isinstance(widget.parent(), QAbstractSpinBox | QComboBox):
            return _Line(widget)
        case QPlainTextEdit() if not widget.isReadOnly():
            return _Text(widget)
        case QSpinBox() | QDoubleSpinBox():
            return _Number(widget)
        case QComboBox():
            return _Choice(widget)
        case QAbstractButton() if widget.isChecked() or isinstance(widget, QCheckBox):
            return _Tick(widget)  # of a row of buttons that choose a page, only the one that is down matters
        case QAbstractItemView() if not isinstance(widget, QHeaderView) and widget.model():
            return _Rows(widget)
    return None
