"""Draws shares of a trial's games as bars, with whiskers for their likely ranges."""

from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.painting.fonts import font, width_of, write
from voevoda.painting.inks import pen
from voevoda.war.painting.trials.drawing import SMALL_TYPE, TITLE_TYPE, ChartInks, paint_faction_name
from voevoda.war.text.trials.content import Bar, BarChart, BarRow

_HEAD_HEIGHT = 22
_BAR_PITCH = 16
_BAR_HEIGHT = 11
_ROW_GAP = 7
_CAPTION_WIDTH = 112
_WIDEST_NAMES = 0.28  # of the chart
_SHIELD_ROOM = 34
_WHISKER_END = 3


class BarDrawing:
    """A row for each faction, with a bar for each run in each column."""

    def __init__(self, chart: BarChart, width: float, inks: ChartInks) -> None:
        self._chart = chart
        self._inks = inks
        self._row_height = len(chart.runs) * _BAR_PITCH + _ROW_GAP
        longest_name = max(width_of(str(row.faction.name), font(TITLE_TYPE, bold=True)) for row in chart.rows)
        self._names_width = min(longest_name + _SHIELD_ROOM, _WIDEST_NAMES * width)
        runs_width = max(width_of(caption, font(SMALL_TYPE)) for caption in chart.runs)
        self._columns_left = self._names_width + runs_width + 6
        self._column_width = (width - self._columns_left) / len(chart.columns)
        self.size = QSizeF(width, _HEAD_HEIGHT + len(chart.rows) * self._row_height + 1)

    def paint(self, painter: QPainter) -> None:
        for column, title in enumerate(self._chart.columns):
            left = self._columns_left + column * self._column_width
            write(painter, left, _HEAD_HEIGHT / 2, title, font(TITLE_TYPE, bold=True), self._inks.text)
        for number, row in enumerate(self._chart.rows):
            self._paint_row(painter, row, _HEAD_HEIGHT + number * self._row_height)

    def _paint_row(self, painter: QPainter, row: BarRow, top: float) -> None:
        inks = self._inks
        painter.setPen(pen(inks.rule, 0.5))
        painter.drawLine(QLineF(0, top, self.size.width(), top))
        paint_faction_name(painter, QRectF(0, top, self._names_width - 6, self._row_height), row.faction, inks)
        for run, caption in enumerate(self._chart.runs):
            middle = top + _ROW_GAP / 2 + (run + 0.5) * _BAR_PITCH
            write(painter, self._names_width, middle, caption, font(SMALL_TYPE), inks.faint)
            for column, (bars, marks) in enumerate(zip(row.bars, self._chart.marks, strict=True)):
                left = self._columns_left + column * self._column_width
                track = QRectF(left, middle - _BAR_HEIGHT / 2, self._column_width - _CAPTION_WIDTH, _BAR_HEIGHT)
                if bar := bars[run]:
                    self._paint_bar(painter, track, bar, is_latest=run == len(bars) - 1)
                    if marks:
                        self._paint_mark(painter, track, marks[run])
                else:
                    write(painter, left, middle, "—", font(SMALL_TYPE), inks.faint)

    def _paint_bar(self, painter: QPainter, track: QRectF, bar: Bar, *, is_latest: bool) -> None:
        inks = self._inks
        painter.fillRect(track, inks.tint(0.08))
        filled = QRectF(track.left(), track.top(), bar.share * track.width(), track.height())
        painter.fillRect(filled, inks.tint(0.62 if is_latest else 0.32))
        middle = track.center().y()
        low = track.left() + bar.low * track.width()
        high = track.left() + bar.high * track.width()
        painter.setPen(pen(inks.text, 1))
        painter.drawLine(QLineF(low, middle, high, middle))
        for end in (low, high):
            painter.drawLine(QLineF(end, middle - _WHISKER_END, end, middle + _WHISKER_END))
        write(painter, track.right() + 5, middle, bar.caption, font(SMALL_TYPE), inks.text)

    def _paint_mark(self, painter: QPainter, track: QRectF, share: float) -> None:
        x = track.left() + share * track.width()
        painter.setPen(pen(self._inks.text, 1.1, dashes=(0.3, 2.6)))
        painter.drawLine(QLineF(x, track.top() - 4, x, track.bottom() + 4))
