"""The wavy line that marks a fault in a text that is being edited."""

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit


def underline_rest_of_line(cursor: QTextCursor, colour: str) -> QTextEdit.ExtraSelection:
    """Return a wavy line from the cursor to the end of its line. The cursor is left selecting that stretch."""
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    wavy = QTextCharFormat()
    wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
    wavy.setUnderlineColor(QColor(colour))
    underline = QTextEdit.ExtraSelection()
    underline.cursor = cursor
    underline.format = wavy
    return underline
