"""The editor of a roster's cell that holds an owner or a ruler."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCompleter,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from voevoda.base.checked_fields import LONGEST_NAME

# Is given a row and the typed text, and returns the names that it may mean.
Suggest = Callable[[int, str], list[str]]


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
        # The list is not kept in a field, since PySide forgets an object that Qt has made.
        name_list = completer.popup()
        assert name_list is not None
        name_list.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_enter = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not is_enter or event.type() != QEvent.Type.KeyPress or not isinstance(watched, QAbstractItemView):
            return False
        names = self._names.stringList()
        chosen = 0 if len(names) == 1 else watched.currentIndex().row()
        watched.hide()
        if chosen >= 0:
            self.setText(names[chosen])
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
