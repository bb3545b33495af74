"""Where a letter is typed. It completes words and underlines faults, and numbers the lines as a report does."""

from collections.abc import Collection

from PySide6.QtCore import QRect, QStringListModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QPlainTextEdit, QTextEdit, QWidget

from voevoda.painting.fonts import font
from voevoda.realm.rules.orders.completion import completions
from voevoda.realm.text.names import Names
from voevoda.ui.theme import Theme

FIRST_LINE = 2  # the header is not shown
_GUTTER = 32


class _Numbers(QWidget):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self._editor = editor

    def paintEvent(self, _event: QPaintEvent) -> None:
        editor, block = self._editor, self._editor.firstVisibleBlock()
        with QPainter(self) as painter:
            while (
                block.isValid()
                and (top := int(editor.blockBoundingGeometry(block).translated(editor.contentOffset()).top()))
                < self.height()
            ):
                is_faulty = (line := block.blockNumber() + FIRST_LINE) in editor.faulty
                painter.setFont(font(11, bold=is_faulty))
                painter.setPen(QColor(editor.theme.error if is_faulty else editor.theme.faint))
                painter.drawText(
                    QRect(0, top + 2, _GUTTER - 4, 16), Qt.AlignmentFlag.AlignRight, "!" * is_faulty + str(line)
                )
                block = block.next()


class Editor(QPlainTextEdit):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self._begun = theme, ""
        self.names: Names | None = None
        self.faulty: Collection[int] = ()
        self._numbers, self._words = _Numbers(self), QStringListModel(self)
        self.completer = QCompleter(self._words, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated.connect(self._complete)
        self.setViewportMargins(_GUTTER, 0, 0, 0)
        self.setTabChangesFocus(True)
        self.updateRequest.connect(lambda: self._numbers.update())

    @property
    def popup(self) -> QAbstractItemView:
        popup = self.completer.popup()
        assert popup is not None
        return popup

    @property
    def line(self) -> int:
        return self.textCursor().blockNumber() + FIRST_LINE

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._numbers.setGeometry(1, 1, _GUTTER, self.height() - 2)

    def _cursor_at(self, line: int) -> QTextCursor:
        return QTextCursor(self.document().findBlockByNumber(min(line - FIRST_LINE, self.blockCount() - 1)))

    def go_to(self, line: int) -> None:
        (cursor := self._cursor_at(line)).movePosition(QTextCursor.MoveOperation.EndOfBlock)
        self.setTextCursor(cursor)
        self.setFocus()

    def mark(self, lines: Collection[int]) -> None:
        self.faulty, marks = lines, []
        for line in lines:
            mark, cursor, look = QTextEdit.ExtraSelection(), self._cursor_at(line), QTextCharFormat()
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            look.setUnderlineColor(QColor(self.theme.error))
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.setExtraSelections(marks)
        self._numbers.update()

    def add_to_line(self, text: str) -> None:
        self.go_to(self.line)
        self.insertPlainText(text)

    def add_line(self, text: str) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.add_to_line("\n" * bool(self.textCursor().block().text().strip()) + text)

    def _complete(self, word: str) -> None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Left, QTextCursor.MoveMode.KeepAnchor, len(self._begun))
        cursor.insertText(word.partition(" · ")[0] + " ")

    def _offer(self, *, is_asked: bool) -> None:
        cursor, names = self.textCursor(), self.names
        self._begun, words = (
            completions(names.view, cursor.block().text()[: cursor.positionInBlock()]) if names else ("", [])
        )
        if not names or not words or not (self._begun or is_asked):
            self.popup.hide()
            return
        self._words.setStringList(
            [f"{one} · {names.thing(one).removesuffix(one)}" if names.survey.find(one) else one for one in words]
        )
        box = self.cursorRect().translated(_GUTTER, 0)
        box.setWidth(230)
        self.completer.complete(box)
        self.popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Tab takes the offered word. Enter always ends the line, so that typing blind writes what was typed."""
        key, is_open = event.key(), self.popup.isVisible()
        if is_open and key in (Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            event.ignore()  # the completer's
        elif key == Qt.Key.Key_Space and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._offer(is_asked=True)
        else:
            super().keyPressEvent(event)
            event.accept()
            self._offer(is_asked=False) if event.text() else self.popup.hide()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.popup.isVisible() and super().focusNextPrevChild(forward)
