"""Where a letter is typed."""

from collections.abc import Collection

from PySide6.QtCore import QRect, QStringListModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QPlainTextEdit, QWidget

from voevoda.painting.fonts import font
from voevoda.realm.rules.orders.completion import completions
from voevoda.realm.text.names import Names
from voevoda.ui.keys import is_press_of
from voevoda.ui.scale import scaled
from voevoda.ui.theme import Theme
from voevoda.ui.underlines import underline_rest_of_line

_FIRST_LINE = 2  # the letter's header is not shown
_GUTTER_WIDTH = 32
_POPUP_WIDTH = 230
_NAME_SEPARATOR = " · "  # between a suggested code and the name of its thing


class _LineNumbers(QWidget):
    """The gutter at the editor's left."""

    def __init__(self, editor: "LetterEditor", theme: Theme) -> None:
        super().__init__(editor)
        self._editor = editor
        self._theme = theme

    def paintEvent(self, _event: QPaintEvent) -> None:
        editor = self._editor
        block = editor.firstVisibleBlock()
        with QPainter(self) as painter:
            while block.isValid():
                top = int(editor.blockBoundingGeometry(block).translated(editor.contentOffset()).top())
                if top >= self.height():
                    break
                self._paint_number(painter, top, block.blockNumber() + _FIRST_LINE)
                block = block.next()

    def _paint_number(self, painter: QPainter, top: int, line: int) -> None:
        is_faulty = line in self._editor.faulty_lines
        painter.setFont(font(scaled(11), bold=is_faulty))
        painter.setPen(QColor(self._theme.error if is_faulty else self._theme.faint))
        text = f"!{line}" if is_faulty else str(line)
        box = QRect(0, top + scaled(2), scaled(_GUTTER_WIDTH - 4), scaled(16))
        painter.drawText(box, Qt.AlignmentFlag.AlignRight, text)


class LetterEditor(QPlainTextEdit):
    """A text field that completes words, underlines faults, and numbers the lines as a report does."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.names: Names | None = None  # in the view of the state whose letter it is
        self.faulty_lines: Collection[int] = ()
        self._begun_word = ""
        self._line_numbers = _LineNumbers(self, theme)
        self._suggestions = QStringListModel(self)
        self._completer = QCompleter(self._suggestions, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._take_suggestion)
        self.setViewportMargins(scaled(_GUTTER_WIDTH), 0, 0, 0)
        self.setTabChangesFocus(True)
        self.updateRequest.connect(lambda: self._line_numbers.update())

    @property
    def popup(self) -> QAbstractItemView:
        """The list of suggestions."""
        popup = self._completer.popup()
        assert popup is not None
        return popup

    @property
    def line_number(self) -> int:
        """The number of the line that the cursor is on."""
        return self.textCursor().blockNumber() + _FIRST_LINE

    @property
    def line_text(self) -> str:
        """The text of the line that the cursor is on."""
        return self.textCursor().block().text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._line_numbers.setGeometry(1, 1, scaled(_GUTTER_WIDTH), self.height() - 2)

    def _cursor_at(self, line: int) -> QTextCursor:
        block_number = min(line - _FIRST_LINE, self.blockCount() - 1)
        return QTextCursor(self.document().findBlockByNumber(block_number))

    def go_to(self, line: int) -> None:
        """Take the focus, with the cursor at the end of a line."""
        self.put_cursor_on(line)
        self.setFocus()

    def put_cursor_on(self, line: int) -> None:
        """Move the cursor to the end of a line, and leave the focus where it is."""
        cursor = self._cursor_at(line)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        self.setTextCursor(cursor)

    def mark_faulty(self, lines: Collection[int]) -> None:
        """Underline these lines, and no others."""
        self.faulty_lines = lines
        self.setExtraSelections([underline_rest_of_line(self._cursor_at(line), self._theme.error) for line in lines])
        self._line_numbers.update()

    def add_to_line(self, text: str) -> None:
        """Write at the end of the line that the cursor is on."""
        self.go_to(self.line_number)
        self.insertPlainText(text)

    def add_line(self, text: str) -> None:
        """Write a new line at the end of the letter."""
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.add_to_line(f"\n{text}" if self.line_text.strip() else text)

    def _take_suggestion(self, suggestion: str) -> None:
        word, _separator, _name = suggestion.partition(_NAME_SEPARATOR)
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Left, QTextCursor.MoveMode.KeepAnchor, len(self._begun_word))
        cursor.insertText(f"{word} ")

    def _suggest(self, *, is_asked: bool) -> None:
        """Offer the words that could stand at the cursor. Unless they are asked for, a word must have been begun."""
        names = self.names
        if names is None:
            self.popup.hide()
            return
        before_cursor = self.line_text[: self.textCursor().positionInBlock()]
        self._begun_word, words = completions(names.view, before_cursor)
        if not words or not (self._begun_word or is_asked):
            self.popup.hide()
            return
        self._suggestions.setStringList([_with_name(word, names) for word in words])
        box = self.cursorRect().translated(scaled(_GUTTER_WIDTH), 0)
        box.setWidth(scaled(_POPUP_WIDTH))
        self._completer.complete(box)
        self.popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Tab takes the suggestion. Enter always ends the line, so that typing blind writes what was typed."""
        key = event.key()
        if self.popup.isVisible() and key in (Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            event.ignore()  # the completer deals with these
        elif is_press_of(event, "Ctrl+Space"):
            self._suggest(is_asked=True)
        else:
            super().keyPressEvent(event)
            event.accept()
            if event.text():
                self._suggest(is_asked=False)
            else:
                self.popup.hide()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.popup.isVisible() and super().focusNextPrevChild(forward)


def _with_name(word: str, names: Names) -> str:
    """Return a word as it is suggested: if it is a code, with the name of its thing."""
    if not names.survey.find(word):
        return word
    return word + _NAME_SEPARATOR + names.thing(word).removesuffix(word)
