"""A paragraph, broken into lines by Qt."""

import re

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QTextLayout, QTextOption

from voevoda.documents.model import Line
from voevoda.painting.fonts import font
from voevoda.painting.inks import pen

_LINE_SPACING = 1.28  # as a share of the type's size
_TICK_BOX_SIDE = 12
_TICK_BOX_INDENT = 19
_LINE_SEPARATOR = "\u2028"  # Qt's layout breaks a line at this, and not at a newline
# The spaces at which a line reads badly if it breaks.
_BINDING_SPACE = re.compile(
    r"(?<=\w) (?=[+-]?\d+(?:[,;.\u2028]|$))"  # before a number that ends a phrase: "iron 2,"
    r"|(?<=[+−=]) (?=−?\d)"  # after the sign of a sum
    r"|(?<=\d) (?=\()"  # between a code and its name: "M2 (Sokolov)"
    r"|(?<=\d:) (?=\w\d)"  # between a sector and its first unit
    r"| (?=[—=] )"
)


class WrappedText:
    """A paragraph of a document, broken to a width. It can be painted whole, or a few lines at a time."""

    def __init__(self, line: Line, size: int, width: float) -> None:
        self.is_heading = not line.text
        self._has_tick_box = line.has_tick_box
        self._indent = _TICK_BOX_INDENT if line.has_tick_box else 0
        self._layout = _unbroken_layout(line, size)
        self.leading = round(size * _LINE_SPACING)
        self.line_count = 0
        self._layout.beginLayout()
        while True:
            row = self._layout.createLine()
            if not row.isValid():
                break
            row.setLineWidth(width - self._indent)
            self.line_count += 1
        self._layout.endLayout()

    @property
    def height(self) -> float:
        return self.line_count * self.leading

    def paint(self, painter: QPainter, x: float, y: float, first: int = 0, last: int | None = None) -> None:
        """Paint the lines from the first up to, but not including, the last."""
        painter.setPen(pen("black", 1))
        if self._has_tick_box and first == 0:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(x + 0.5, y + 2, _TICK_BOX_SIDE, _TICK_BOX_SIDE))
        end = self.line_count if last is None else min(last, self.line_count)
        for number in range(first, end):
            self._layout.lineAt(number).draw(painter, QPointF(x + self._indent, y + (number - first) * self.leading))


def _unbroken_layout(line: Line, size: int) -> QTextLayout:
    text = f"{line.lead} {line.text}".strip().replace("\n", _LINE_SEPARATOR)
    layout = QTextLayout(_BINDING_SPACE.sub("\N{NO-BREAK SPACE}", text), font(size))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    if line.lead:
        bold = QTextLayout.FormatRange()
        bold.start = 0
        bold.length = len(line.lead.encode("utf-16-le", "surrogatepass")) // 2  # Qt counts in UTF-16's units
        bold.format.setFontWeight(QFont.Weight.Bold)
        layout.setFormats([bold])
    return layout
