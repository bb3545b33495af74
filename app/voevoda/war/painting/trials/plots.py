"""Draws figures by turn: a line or columns for the usual game, and a band for most of the others."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import faded, pen
from voevoda.war.painting.trials.drawing import SMALL_TYPE, TITLE_TYPE, ChartInks, paint_faction_name
from voevoda.war.text.trials.content import Plot, PlotRow, Point

_NAME_HEIGHT = 22
_LINE_HEIGHT = 16  # of a title, of the runs' captions, and of the turns' numbers
_PANEL_HEIGHT = 62
_TALL_PANEL_HEIGHT = 116
_PLOT_GAP = 14
_RUN_GAP = 17
_LEAST_SCALE_WIDTH = 26
_LEAST_TICK_GAP = 15  # up the scale
_WIDEST_COLUMN = 36
_NARROWEST_COLUMN = 3  # narrower ones would shimmer, so a line takes their place
_ROOM_FOR_NUMBERS = 1.1  # above the columns of a tall plot


def round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20 and so on that is no less than this."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


class _Panel(NamedTuple):
    """The box of one run, and the turns and the values that it spans."""

    box: QRectF
    turns: range
    top: float
    values: range  # those that are ruled

    @property
    def turn_width(self) -> float:
        return self.box.width() / len(self.turns)

    def x(self, turn: int) -> float:
        return self.box.left() + (turn - self.turns.start + 0.5) * self.turn_width

    def y(self, value: float) -> float:
        return self.box.bottom() - self.box.height() * max(value, 0) / self.top


class PlotDrawing:
    """A row of plots, under a faction's name if they are one faction's."""

    def __init__(self, row: PlotRow, width: float, inks: ChartInks) -> None:
        self._row = row
        self._inks = inks
        self._title_top = _NAME_HEIGHT if row.faction else 2
        self._panel_top = self._title_top + _LINE_HEIGHT * len(row.runs) + 5
        self._panel_height = _TALL_PANEL_HEIGHT if row.is_tall else _PANEL_HEIGHT
        self.size = QSizeF(width, self._panel_top + self._panel_height + _LINE_HEIGHT + 4)

    def paint(self, painter: QPainter) -> None:
        row = self._row
        if row.faction:
            paint_faction_name(painter, QRectF(0, 2, self.size.width(), _NAME_HEIGHT - 2), row.faction, self._inks)
        pitch = (self.size.width() + _PLOT_GAP - 4) / len(row.plots)
        for number, plot in enumerate(row.plots):
            box = QRectF(number * pitch, self._panel_top, pitch - _PLOT_GAP, self._panel_height)
            self._paint_plot(painter, plot, box)

    def _paint_plot(self, painter: QPainter, plot: Plot, box: QRectF) -> None:
        inks = self._inks
        small = font(SMALL_TYPE)
        top = max(plot.top, 1) * (_ROOM_FOR_NUMBERS if self._row.is_tall else 1)
        step = round_step(top * _LEAST_TICK_GAP / box.height())
        values = range(0, int(top) + 1, step)
        left = box.left() + max(width_of(f"{values[-1]}{plot.unit}", small) + 5, _LEAST_SCALE_WIDTH)
        title_font = small if self._row.faction else font(TITLE_TYPE, bold=True)
        title = elided(plot.title, title_font, box.right() - left)
        write(painter, left, self._title_top + _LINE_HEIGHT / 2, title, title_font, inks.text)

        numbers = [point.turn for run in plot.runs for point in run]
        turns = range(min(numbers), max(numbers) + 1)
        pitch = (box.right() - left + _RUN_GAP) / len(plot.runs)
        panels = [
            _Panel(QRectF(left + number * pitch, box.top(), pitch - _RUN_GAP, box.height()), turns, top, values)
            for number in range(len(plot.runs))
        ]
        for value in values:
            text = f"{value}{plot.unit}"
            write(painter, left - 4 - width_of(text, small), panels[0].y(value), text, small, inks.faint)
        for panel, points, caption in zip(panels, plot.runs, self._row.runs, strict=True):
            write(painter, panel.box.left(), box.top() - 11, caption, font(SMALL_TYPE, italic=True), inks.faint)
            self._paint_grid(painter, panel)
            if plot.has_columns and panel.turn_width >= _NARROWEST_COLUMN:
                self._paint_columns(painter, panel, points)
            else:
                self._paint_line(painter, panel, points)

    def _paint_grid(self, painter: QPainter, panel: _Panel) -> None:
        box = panel.box
        for value in panel.values:
            painter.setPen(pen(self._inks.rule, 0.5) if value else pen(self._inks.faint, 0.8))
            painter.drawLine(QLineF(box.left(), panel.y(value), box.right(), panel.y(value)))
        typeface = font(SMALL_TYPE)
        step = round_step((width_of(str(panel.turns[-1]), typeface) + 9) / panel.turn_width)
        for turn in panel.turns:
            if turn % step == 0:
                place = QRectF(panel.x(turn), box.bottom() + 2, 0, _LINE_HEIGHT)
                write_centred(painter, place, str(turn), typeface, self._inks.faint)

    def _paint_line(self, painter: QPainter, panel: _Panel, points: Sequence[Point]) -> None:
        highs = [QPointF(panel.x(point.turn), panel.y(point.high)) for point in points]
        lows = [QPointF(panel.x(point.turn), panel.y(point.low)) for point in reversed(points)]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(self._inks.data, 0.26))
        painter.drawPolygon(QPolygonF(highs + lows))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(self._inks.data, 1.8))
        painter.drawPolyline(QPolygonF([QPointF(panel.x(point.turn), panel.y(point.middle)) for point in points]))

    def _paint_columns(self, painter: QPainter, panel: _Panel, points: Sequence[Point]) -> None:
        """Paint each turn's band at its full width, and a narrower column in front, so that both ends of it show."""
        inks = self._inks
        width = min(panel.turn_width, _WIDEST_COLUMN)

        def paint_block(turn: int, block_width: float, low: float, high: float, tint: float) -> None:
            left = panel.x(turn) - block_width / 2
            painter.fillRect(QRectF(left, panel.y(high), block_width, panel.y(low) - panel.y(high)), inks.tint(tint))

        for point in points:
            paint_block(point.turn, width, point.low, point.high, 0.26)
            paint_block(point.turn, 0.56 * width, 0, point.middle, 0.9)
        typeface = font(SMALL_TYPE, bold=True)
        if self._row.is_tall and width_of(f"{panel.top:.0f}", typeface) + 2 < width:
            for point in points:
                place = QRectF(panel.x(point.turn), panel.y(point.middle) - 14, 0, 14)
                write_centred(painter, place, f"{point.middle:.0f}", typeface, inks.text)
