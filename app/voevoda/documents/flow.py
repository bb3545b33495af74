"""Pours text and tables into pages. Qt breaks the lines; a row is split only if it is taller than half a page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPainter, QTextLayout, QTextOption

from voevoda.base import progress
from voevoda.documents.model import Line, Section, Table
from voevoda.documents.sheet import SMALLEST, Painting
from voevoda.painting.fonts import font, width_of
from voevoda.painting.inks import pen
from voevoda.painting.symbols import paint_emblem

_GUTTER = 18
_PICTURE = 18
_TICK = 19  # room for a box to tick


class Text:
    """A line of a document, broken to a width."""

    def __init__(self, line: Line, size: int, width: float) -> None:
        self._ticked_off, self.leading = line.ticked_off, round(size * 1.28)
        self._indent = _TICK * line.ticked_off
        layout = self._layout = QTextLayout(f"{line.lead} {line.text}".strip().replace("\n", "\u2028"), font(size))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        if line.lead:
            bold = QTextLayout.FormatRange()
            bold.start, bold.length = 0, len(line.lead.encode("utf-16-le", "surrogatepass")) // 2
            bold.format.setFontWeight(QFont.Weight.Bold)
            layout.setFormats([bold])
        self.line_count = 0
        layout.beginLayout()
        while (row := layout.createLine()).isValid():
            row.setLineWidth(width - self._indent)
            self.line_count += 1
        layout.endLayout()

    @property
    def height(self) -> float:
        return self.line_count * self.leading

    def paint(self, painter: QPainter, x: float, y: float, first: int = 0, last: int | None = None) -> None:
        painter.setPen(pen("black", 1))
        if self._ticked_off and not first:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(x + 0.5, y + 2, 12, 12))
        for number in range(first, min(self.line_count, self.line_count if last is None else last)):
            self._layout.lineAt(number).draw(painter, QPointF(x + self._indent, y + (number - first) * self.leading))


def _rule(painter: QPainter, y: float, width: float, weight: float) -> None:
    painter.setPen(pen("black", weight))
    painter.drawLine(QPointF(0, y), QPointF(width, y))


def _moved(painting: Painting, y: float, painter: QPainter) -> None:
    painter.save()
    painter.translate(0, y)
    painting(painter)
    painter.restore()


class Flow:
    def __init__(self, body: QSizeF, size: int) -> None:
        self._width, self._height, self._size = body.width(), body.height(), size
        self._pages: list[list[Painting]] = [[]]
        self.y = 0.0

    @property
    def pages(self) -> list[Painting]:
        def paint(parts: list[Painting], painter: QPainter) -> None:
            for part in parts:
                part(painter)

        return [partial(paint, parts) for parts in self._pages]

    @property
    def room(self) -> float:
        return self._height - self.y

    def _need(self, height: float) -> bool:
        """Says whether it has turned the page."""
        if turned := height > self.room and self.y > 0:
            self._pages.append([])
            self.y = 0
        return turned

    def block(self, height: float, painting: Painting) -> None:
        self._need(height)
        self._pages[-1].append(partial(_moved, painting, self.y))
        self.y += height

    def _cells(self, texts: Sequence[Text], lefts: Sequence[float], again: Table | None = None) -> None:
        """Side by side. On a new page a table's headings come again."""
        count, leading, first = max(text.line_count for text in texts), texts[0].leading, 0
        while first < count:
            rest = (count - first) * leading
            if self._need((rest if rest < self._height / 2 else 2 * leading) + 2) and again:
                self._table_head(again)
            last = min(count, first + max(1, int(self.room // leading)))
            for text, x in zip(texts, lefts, strict=True):
                self._pages[-1].append(partial(text.paint, x=x, y=self.y, first=first, last=last))
            self.y, first = self.y + (last - first) * leading, last

    def lines(self, lines: Sequence[Line], size: int = 0) -> None:
        for line in lines:
            self._cells([Text(line, size or self._size, self._width)], [0])
            self.y += 3

    def section(self, section: Section, gap: float) -> None:
        title = Text(Line("", section.title), self._size + 3, self._width)
        first = section.table.rows[:1] if section.table and not section.lines else ()
        ahead = [min(text.height, self._height / 2) for row in first for text in self._row(section.table, row)]
        self._need(gap + title.height + 30 + max(ahead, default=20))
        self.y += gap * (self.y > 0)
        if section.title:
            self._cells([title], [0])
            self.y += 2
        self._two_columns(section.lines) if section.small else self.lines(section.lines)
        if (table := section.table) and table.rows:
            self._table_head(table)
            for number, row in enumerate(progress.track(table.rows)):
                texts, (_first, *lefts) = self._row(table, row), self._lefts(table)
                self._cells(texts, [_PICTURE * bool(table.pictures), *lefts], table)
                for picture in table.pictures[number : number + 1]:
                    centre = QPointF(7, max(self.y - max(text.height for text in texts), 0) + 7)
                    self._pages[-1].append(
                        partial(paint_emblem, centre=centre, size=13, emblem=picture, colour="black")
                    )
                self._close_row(0.3)

    def _two_columns(self, lines: Sequence[Line]) -> None:
        width, ticked = (self._width - _GUTTER) / 2, any(line.ticked_off for line in lines)
        texts, gap = [Text(line, self._size if ticked else SMALLEST, width) for line in lines], 5 if ticked else 3
        rows = [(text, number) for text in texts for number in range(text.line_count)]
        tops = [0.0]
        for text, number in rows:
            tops.append(tops[-1] + text.leading + gap * (number == text.line_count - 1))
        start = 0
        while start < len(rows):
            self._need(48)
            tallest, bottom = min(self.room, (tops[-1] - tops[start]) / 2 + 36), 0.0
            for x in (0, width + _GUTTER):
                end = start
                while end < len(rows) and tops[end + 1] - tops[start] <= tallest:
                    end += 1
                if end < len(rows) and rows[end][0].line_count <= (8 if ticked else 2) and end - rows[end][1] > start:
                    end -= rows[end][1]  # a short entry stays whole
                for index in range(start, end):
                    (text, number), y = rows[index], self.y + tops[index] - tops[start]
                    self._pages[-1].append(partial(text.paint, x=x, y=y, first=number, last=number + 1))
                bottom, start = max(bottom, tops[end] - tops[start]), end
            self.y += bottom
            self._need(self._height * (start < len(rows)))

    def _lefts(self, table: Table) -> list[float]:
        return [sum(table.widths[:number]) * self._width / 100 for number in range(len(table.widths))]

    def _row(self, table: Table | None, row: Sequence[str]) -> list[Text]:
        lines = [Line("", row[0]), *map(Line, row[1:])]
        widths = [share * self._width / 100 - 7 for share in (table.widths if table else ())]
        widths[0] -= _PICTURE * bool(table and table.pictures)
        return [Text(line, self._size, width) for line, width in zip(lines, widths, strict=True)]

    def _table_head(self, table: Table) -> None:
        widths = [
            max(share * self._width / 100, width_of(one, font(SMALLEST)) + 1)
            for one, share in zip(table.columns, table.widths, strict=True)
        ]
        self._cells(
            [Text(Line(one), SMALLEST, width) for one, width in zip(table.columns, widths, strict=True)],
            self._lefts(table),
        )
        self._close_row(0.9)

    def _close_row(self, weight: float) -> None:
        self._pages[-1].append(partial(_rule, y=self.y + 2, width=self._width, weight=weight))
        self.y += 4
