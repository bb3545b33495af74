"""The editor of a roster's cell that holds an owner or a ruler."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.ui.scale import scaled

# Is given a row and the typed text, and returns the names that it may mean.
Suggest = Callable[[int, str], list[str]]

_LEAST_LIST_WIDTH = 220


class NameLine(QLineEdit):
    """A line that lists names while it is typed into. Enter takes the chosen name, or the only one."""

    entered = Signal()

    def __init__(self, parent: QWidget, suggest: Callable[[str], list[str]]) -> None:
        super().__init__(parent, maxLength=LONGEST_NAME, frame=False)
        self._names = QStringListModel(self)
        completer = QCompleter(self._names, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setCompleter(completer)
        completer.activated.connect(self.entered)
        self.textEdited.connect(lambda typed: self._names.setStringList(suggest(typed) if typed.strip() else []))
        self._list = completer.popup()
        assert self._list is not None
        self._list.setMinimumWidth(scaled(_LEAST_LIST_WIDTH))  # an empty column is narrow
        self._list.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_enter = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not is_enter or event.type() != QEvent.Type.KeyPress or self._list is None:
            return super().eventFilter(watched, event)
        names = self._names.stringList()
        if len(names) == 1:  # of several, the chosen one is in the line already
            self.setText(names[0])
        self._list.hide()
        self.entered.emit()
        return True


class PersonCells(QStyledItemDelegate):
    """Gives the cells of one column a `NameLine` for their editor."""

    def __init__(self, parent: QWidget, suggest: Suggest) -> None:
        super().__init__(parent)
        self._suggest = suggest

    def createEditor(  # noqa: N802
        self, parent: QWidget, _option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QWidget:
        line = NameLine(parent, partial(self._suggest, index.row()))
        line.entered.connect(partial(self._store, line))
        return line

    def _store(self, line: NameLine) -> None:
        self.commitData.emit(line)
        self.closeEditor.emit(line, QStyledItemDelegate.EndEditHint.NoHint)
