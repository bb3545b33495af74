"""Pours text and tables into pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base import progress
from voevoda.documents.model import Line, Section, Table
from voevoda.documents.sheet import SMALLEST_TYPE, Painting
from voevoda.documents.wrapped_text import WrappedText
from voevoda.painting.fonts import font, width_of
from voevoda.painting.inks import pen, state_restored
from voevoda.painting.symbols import paint_emblem

Wrap = Callable[[Line, int, float], WrappedText]  # it is given the size of the type, and the width

_PARAGRAPH_GAP = 3

# Tables.
_CELL_PADDING = 7
_PICTURE_INDENT = 18
_PICTURE_SIZE = 13
_HEAD_RULE = 0.9  # the width of the line under the headings
_ROW_RULE = 0.3

# Fine print, in two columns.
_GUTTER = 18
_LOWEST_COLUMNS = 48  # with less than this left, they begin on the next page
_FIRST_COLUMN_EXTRA = 36  # by which it may be taller than half of what is left to set
_CHECKLIST_GAP = 5
_LONGEST_UNBROKEN = 2  # in lines: such a paragraph is never split between columns
_LONGEST_UNBROKEN_IN_CHECKLIST = 8


class PageFlow:
    """Pages that are filled from the top down. A paragraph or row is split only if it is taller than half a page."""

    def __init__(
        self, body: QSizeF, size: int, wrap: Wrap = WrappedText, *, paragraph_gap: float = _PARAGRAPH_GAP
    ) -> None:
        self._paragraph_gap = paragraph_gap
        self._wrap = wrap
        self._width = body.width()
        self._height = body.height()
        self._text_size = size
        self._pages: list[list[Painting]] = [[]]
        self._y = 0.0

    @property
    def pages(self) -> list[Painting]:
        return [partial(_paint_all, paintings) for paintings in self._pages]

    @property
    def height_left(self) -> float:
        """The height that is left on the last page."""
        return self._height - self._y

    def add_block(self, height: float, painting: Painting) -> None:
        """Add something that cannot be split. It paints itself with its corner at the origin."""
        self._turn_page_for(height)
        self._add(partial(_paint_lower, painting, self._y))
        self._y += height

    def make_room(self, height: float) -> None:
        """Begin a new page, unless this one still has so much height left."""
        self._turn_page_for(height)

    def add_lines(self, lines: Sequence[Line], size: int = 0) -> None:
        """Add paragraphs, in type of this size or else of the usual one."""
        for line in lines:
            self._add_side_by_side([self._wrap(line, size or self._text_size, self._width)], lefts=[0])
            self._y += self._paragraph_gap

    def add_section(self, section: Section, gap: float) -> None:
        """Add a section after a gap. Its title is never left alone at the foot of a page."""
        title = self._wrap(Line("", lead=section.title), self._text_size + 3, self._width)
        self._turn_page_for(gap + title.height + 30 + self._opening_height(section))
        if self._y > 0:
            self._y += gap
        if section.title:
            self._add_side_by_side([title], lefts=[0])
            self._y += 2
        if section.small:
            self._add_two_columns(section.lines)
        else:
            self.add_lines(section.lines)
        if section.table and section.table.rows:
            self._add_table(section.table)

    def _opening_height(self, section: Section) -> float:
        """Return the height of what must follow a section's title on the same page."""
        if section.lines or not section.table or not section.table.rows:
            return 20
        first_row = self._row_texts(section.table, section.table.rows[0])
        return min(max(text.height for text in first_row), self._height / 2)

    def _add(self, painting: Painting) -> None:
        self._pages[-1].append(painting)

    def _turn_page_for(self, height: float) -> bool:
        """Begin a new page if this height does not fit, unless the page is still empty. Return whether it did."""
        if height <= self.height_left or self._y <= 0:
            return False
        self._pages.append([])
        self._y = 0
        return True

    def _add_side_by_side(
        self, texts: Sequence[WrappedText], lefts: Sequence[float], table: Table | None = None
    ) -> None:
        """Add texts whose tops are level. If they are a row of a table, its headings come again on each new page."""
        line_count = max(text.line_count for text in texts)
        leading = texts[0].leading
        first = 0
        while first < line_count:
            rest = (line_count - first) * leading
            kept_together = rest if rest < self._height / 2 else 2 * leading
            is_new_page = self._turn_page_for(kept_together + 2)
            if is_new_page and table:
                self._add_table_head(table)
            last = min(line_count, first + max(1, int(self.height_left // leading)))
            for text, x in zip(texts, lefts, strict=True):
                self._add(partial(text.paint, x=x, y=self._y, first=first, last=last))
            self._y += (last - first) * leading
            first = last

    def _add_two_columns(self, lines: Sequence[Line]) -> None:
        width = (self._width - _GUTTER) / 2
        column = _LongColumn(lines, width, self._text_size, self._wrap)
        start = 0
        while start < column.length:
            self._turn_page_for(_LOWEST_COLUMNS)
            tallest = min(self.height_left, column.height(start, column.length) / 2 + _FIRST_COLUMN_EXTRA)
            height = 0.0
            for x in (0, width + _GUTTER):
                end = column.break_after(start, tallest)
                self._pages[-1] += column.paintings(start, end, x, self._y)
                height = max(height, column.height(start, end))
                start = end
            self._y += height
            if start < column.length:
                self._turn_page_for(self._height)

    def _add_table(self, table: Table) -> None:
        self._add_table_head(table)
        lefts = self._column_lefts(table)
        if table.pictures:
            lefts[0] = _PICTURE_INDENT
        for number, row in enumerate(progress.track(table.rows)):
            texts = self._row_texts(table, row)
            self._add_side_by_side(texts, lefts, table)
            if number < len(table.pictures):
                top = max(self._y - max(text.height for text in texts), 0)
                emblem = table.pictures[number]
                self._add(
                    partial(paint_emblem, centre=QPointF(7, top + 7), size=_PICTURE_SIZE, emblem=emblem, colour="black")
                )
            self._add_rule(_ROW_RULE)

    def _column_lefts(self, table: Table) -> list[float]:
        return [sum(table.widths[:number]) * self._width / 100 for number in range(len(table.widths))]

    def _column_widths(self, table: Table) -> list[float]:
        return [per_cent * self._width / 100 for per_cent in table.widths]

    def _row_texts(self, table: Table, row: Sequence[str]) -> list[WrappedText]:
        title, *cells = row
        lines = [Line("", lead=title), *map(Line, cells)]
        widths = [width - _CELL_PADDING for width in self._column_widths(table)]
        if table.pictures:
            widths[0] -= _PICTURE_INDENT
        return [self._wrap(line, self._text_size, width) for line, width in zip(lines, widths, strict=True)]

    def _add_table_head(self, table: Table) -> None:
        texts = []
        for heading, width in zip(table.columns, self._column_widths(table), strict=True):
            unbroken_width = width_of(heading, font(SMALLEST_TYPE)) + 1
            texts.append(self._wrap(Line(heading), SMALLEST_TYPE, max(width, unbroken_width)))
        self._add_side_by_side(texts, self._column_lefts(table))
        self._add_rule(_HEAD_RULE)

    def _add_rule(self, weight: float) -> None:
        self._add(partial(_paint_rule, y=self._y + 2, width=self._width, weight=weight))
        self._y += 4


class _PrintedLine(NamedTuple):
    text: WrappedText
    number: int  # within that text


class _LongColumn:
    """Paragraphs set as one endless column, from which the real columns are cut. Its places count printed lines."""

    def __init__(self, lines: Sequence[Line], width: float, checklist_size: int, wrap: Wrap) -> None:
        is_checklist = any(line.has_tick_box for line in lines)
        size = checklist_size if is_checklist else SMALLEST_TYPE
        gap = _CHECKLIST_GAP if is_checklist else _PARAGRAPH_GAP
        self._longest_unbroken = _LONGEST_UNBROKEN_IN_CHECKLIST if is_checklist else _LONGEST_UNBROKEN
        texts = [wrap(line, size, width) for line in progress.track(lines)]
        self._lines = [_PrintedLine(text, number) for text in texts for number in range(text.line_count)]
        self.length = len(self._lines)
        self._tops = [0.0]  # of each line, and then the bottom of the last
        for text, number in self._lines:
            ends_paragraph = number == text.line_count - 1
            self._tops.append(self._tops[-1] + text.leading + (gap if ends_paragraph else 0))

    def height(self, start: int, end: int) -> float:
        return self._tops[end] - self._tops[start]

    def break_after(self, start: int, tallest: float) -> int:
        """Return where a column that begins here must end. A short paragraph stays whole, and with its heading."""
        end = start
        while end < self.length and self.height(start, end + 1) <= tallest:
            end += 1
        if end < self.length:
            text, number = self._lines[end]
            paragraph_start = end - number
            if text.line_count <= self._longest_unbroken and paragraph_start > start:
                end = paragraph_start
            if end - 1 > start and self._lines[end - 1].text.is_heading:
                end -= 1
        return end

    def paintings(self, start: int, end: int, x: float, top: float) -> list[Painting]:
        paintings: list[Painting] = []
        for index in range(start, end):
            text, number = self._lines[index]
            y = top + self._tops[index] - self._tops[start]
            paintings.append(partial(text.paint, x=x, y=y, first=number, last=number + 1))
        return paintings


def _paint_all(paintings: list[Painting], painter: QPainter) -> None:
    for painting in paintings:
        painting(painter)


def _paint_lower(painting: Painting, y: float, painter: QPainter) -> None:
    with state_restored(painter):
        painter.translate(0, y)
        painting(painter)


def _paint_rule(painter: QPainter, y: float, width: float, weight: float) -> None:
    painter.setPen(pen("black", weight))
    painter.drawLine(QPointF(0, y), QPointF(width, y))
