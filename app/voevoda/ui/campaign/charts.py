"""The standings, turn by turn. Each line ends in its faction's shield, so no colour is needed to read it."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF

from voevoda.base.factions import Faction
from voevoda.painting.fonts import font, width_of, write, write_centred
from voevoda.painting.inks import pen
from voevoda.painting.symbols import paint_shield
from voevoda.ui.scale import DrawnWidget
from voevoda.ui.theme import Theme

Standings = Sequence[Mapping[str, Mapping[str, int]]]  # by turn, measure and faction

_GRID_STEPS = 4
_MOST_TURN_LABELS = 12
_SHIELD_GAP = 18


class _Axes(NamedTuple):
    """The box of one chart, and the ranges that fill it."""

    box: QRectF
    turns: int
    step: int  # between two lines of the grid

    def point(self, turn: int, value: float) -> QPointF:
        x = self.box.left() + self.box.width() * turn / max(self.turns - 1, 1)
        y = self.box.bottom() - self.box.height() * value / (_GRID_STEPS * self.step)
        return QPointF(x, y)


class StandingsCharts(DrawnWidget):
    """Four line charts, two by two. `titles` names the measure of each."""

    def __init__(self, theme: Theme, titles: Mapping[str, str]) -> None:
        super().__init__()
        self._theme = theme
        self._titles = titles
        self.standings: Standings = []
        self._factions: Mapping[str, Faction] = {}

    def show_standings(self, standings: Standings, factions: Mapping[str, Faction]) -> None:
        self.standings = standings
        self._factions = factions
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        width = self.area.width() / 2
        height = self.area.height() / 2
        with self.painter() as painter:
            painter.fillRect(self.area, QColor(self._theme.base))
            if not self.standings:
                return
            for index, (measure, title) in enumerate(self._titles.items()):
                chart_row, chart_column = divmod(index, 2)
                box = QRectF(chart_column * width, chart_row * height, width, height)
                write(painter, box.left() + 16, box.top() + 20, title, font(15, bold=True), self._theme.text)
                self._paint_chart(painter, measure, box.adjusted(62, 46, -76, -36))

    def _paint_chart(self, painter: QPainter, measure: str, box: QRectF) -> None:
        turns = [standing[measure] for standing in self.standings]
        highest = max((value for values in turns for value in values.values()), default=0)
        axes = _Axes(box, len(turns), _round_step(highest))
        self._paint_grid(painter, axes)
        last_heights = {key: axes.point(0, value).y() for key, value in turns[-1].items()}
        shield_heights = _spread(last_heights, box)
        for key in turns[-1]:
            points = [axes.point(turn, values[key]) for turn, values in enumerate(turns) if key in values]
            _paint_line(painter, self._factions[key], points, QPointF(box.right() + 34, shield_heights[key]))

    def _paint_grid(self, painter: QPainter, axes: _Axes) -> None:
        faint = self._theme.faint
        typeface = font(12)
        for line in range(_GRID_STEPS + 1):
            value = line * axes.step
            left = axes.point(0, value)
            painter.setPen(pen(self._theme.line, 1))
            painter.drawLine(left, QPointF(axes.box.right(), left.y()))
            write(painter, left.x() - 8 - width_of(str(value), typeface), left.y(), str(value), typeface, faint)
        for turn in range(0, axes.turns, 1 + axes.turns // _MOST_TURN_LABELS):
            place = QRectF(axes.point(turn, 0).x(), axes.box.bottom() + 8, 0, 14)
            write_centred(painter, place, str(turn), typeface, faint)


def _paint_line(painter: QPainter, faction: Faction, points: list[QPointF], shield_at: QPointF) -> None:
    painter.setPen(pen(faction.colour, 2.4))
    if len(points) > 1:
        painter.drawPolyline(QPolygonF(points))
    else:
        painter.drawPoint(points[0])
    painter.setPen(pen(faction.colour, 0.8))
    painter.drawLine(points[-1], shield_at)
    paint_shield(painter, QRectF(-7, -8, 14, 16).translated(shield_at), faction)


def _round_step(highest: int) -> int:
    """Return a step for the grid that reaches the highest value. Above 20 it is rounded up to one leading digit."""
    step = math.ceil(highest / _GRID_STEPS) or 1
    if step <= 20:
        return step
    unit: int = 10 ** (len(str(step)) - 1)
    return math.ceil(step / unit) * unit


def _spread(heights: Mapping[str, float], box: QRectF) -> dict[str, float]:
    """Return heights in the same order, each as near to its own as the others leave room for."""
    from_top = sorted(heights, key=lambda key: heights[key])
    gap = min(_SHIELD_GAP, box.height() / max(len(heights), 1))
    placed = {}
    above = box.top() - gap
    for index, key in enumerate(from_top):
        still_to_place = len(from_top) - 1 - index
        lowest = box.bottom() - gap * still_to_place
        above = min(max(heights[key], above + gap), lowest)
        placed[key] = above
    return placed
