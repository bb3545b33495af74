"""Room that a form keeps for its messages, so that no field or button moves as one comes or goes."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from voevoda.painting.fonts import font
from voevoda.ui.scale import scaled
from voevoda.ui.scrolling_message import ScrollingMessage
from voevoda.ui.theme import TYPE_SIZE
from voevoda.ui.widgets import set_role

_REMARK_SIZE = 11


def height_of_lines(lines: int) -> int:
    """Return the height that so many lines of a label take."""
    return lines * (QFontMetrics(font(scaled(TYPE_SIZE))).lineSpacing() + 1)


class MessageRoom(ScrollingMessage):
    """Holds a label in the room of so many lines, whether or not it has any text. A longer text scrolls."""

    def __init__(self, message: QLabel, lines: int = 2) -> None:
        self._height = height_of_lines(lines)
        super().__init__(message)
        self.setMinimumHeight(self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._height)

    def _follow_message(self, *, is_shown: bool) -> None:
        """Stay on show."""

    def _wanted_height(self) -> int:
        return self._height

    def _take_height(self) -> None:
        """Keep the height that the layout gives."""


class Remark(QLabel):
    """One line of small type under a field. A text that is too long for it is cut, and is whole in the tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._font = font(scaled(_REMARK_SIZE))

    def say(self, text: str, role: str) -> None:
        """Show this text, which may be empty, in a role's colour."""
        self.setText(text)
        self.setToolTip(f"<p>{escape(text)}</p>" if text else "")
        set_role(self, role)

    def sizeHint(self) -> QSize:
        return QSize(0, QFontMetrics(self._font).height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, _event: QPaintEvent) -> None:
        text = QFontMetrics(self._font).elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setFont(self._font)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)
