"""The standings, turn by turn. Each line ends in its faction's shield, so no colour is needed to read it."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from voevoda.base.factions import Faction
from voevoda.painting.fonts import font, width_of, write, write_centred
from voevoda.painting.inks import pen, smoothly
from voevoda.painting.symbols import paint_shield
from voevoda.ui.theme import Theme

Standings = Sequence[Mapping[str, Mapping[str, int]]]  # by turn, measure and faction


class Charts(QWidget):
    def __init__(self, theme: Theme, titles: Mapping[str, str]) -> None:
        """Of four measures."""
        super().__init__()
        self._theme, self._titles = theme, titles
        self.standings: Standings = []
        self._factions: Mapping[str, Faction] = {}

    def show_standings(self, standings: Standings, factions: Mapping[str, Faction]) -> None:
        self.standings, self._factions = standings, factions
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        width, height = self.width() / 2, self.height() / 2
        with smoothly(self) as painter:
            painter.fillRect(self.rect(), QColor(self._theme.base))
            for index, measure in enumerate(self._titles if self.standings else ()):
                box = QRectF(index % 2 * width, index // 2 * height, width, height)
                write(
                    painter,
                    box.left() + 16,
                    box.top() + 20,
                    self._titles[measure],
                    font(15, bold=True),
                    self._theme.text,
                )
                self._paint_chart(painter, measure, box.adjusted(62, 46, -76, -36))

    def _paint_chart(self, painter: QPainter, measure: str, box: QRectF) -> None:
        theme, turns = self._theme, [one[measure] for one in self.standings]
        step = -(-max((value for turn in turns for value in turn.values()), default=0) // 4) or 1
        step += -step % 10 ** max(len(str(step)) - 2 + (step > 20), 0)  # a round number

        def at(turn: int, value: float) -> QPointF:
            return QPointF(
                box.left() + box.width() * turn / max(len(turns) - 1, 1),
                box.bottom() - box.height() * value / (4 * step),
            )

        for value in range(0, 4 * step + 1, step):
            painter.setPen(pen(theme.line, 1))
            painter.drawLine(left := at(0, value), QPointF(box.right(), left.y()))
            write(painter, left.x() - 8 - width_of(str(value), font(12)), left.y(), str(value), font(12), theme.faint)
        for turn in range(0, len(turns), 1 + len(turns) // 12):
            write_centred(painter, QRectF(at(turn, 0).x(), box.bottom() + 8, 0, 14), str(turn), font(12), theme.faint)
        ends = _spread({key: at(0, value).y() for key, value in turns[-1].items()}, box)
        for key in turns[-1]:
            points = [at(turn, values[key]) for turn, values in enumerate(turns) if key in values]
            painter.setPen(pen(self._factions[key].colour, 2.4))
            painter.drawPolyline(QPolygonF(points)) if points[1:] else painter.drawPoint(points[0])
            painter.setPen(pen(self._factions[key].colour, 0.8))
            painter.drawLine(points[-1], end := QPointF(box.right() + 34, ends[key]))
            paint_shield(painter, QRectF(-7, -8, 14, 16).translated(end), self._factions[key])


def _spread(heights: Mapping[str, float], box: QRectF) -> dict[str, float]:
    """In the same order, each as near its own height as the others leave room for."""
    keys, gap = sorted(heights, key=heights.__getitem__), min(18, box.height() / max(len(heights), 1))
    placed, last = {}, box.top() - gap
    for index, key in enumerate(keys):
        last = placed[key] = min(max(heights[key], last + gap), box.bottom() - gap * (len(keys) - 1 - index))
    return placed
