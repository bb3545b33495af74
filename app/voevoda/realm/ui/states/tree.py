"""The technologies as a graph: a band for each branch, and a column for each depth."""

from collections import Counter
from graphlib import TopologicalSorter
from typing import get_args

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.painting.fonts import elided, font, write
from voevoda.painting.inks import faded, pen, smoothly
from voevoda.realm.rules.model.rules import Branch, Rules
from voevoda.realm.rules.model.world import State
from voevoda.realm.text.names import branch_name
from voevoda.ui.theme import Theme

_TITLE, _KEY = 17, 26  # the height of a branch's name, and of the key


class Tree(QWidget):
    chosen = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self.key = theme, ""
        self._places: dict[str, tuple[int, int, int]] = {}  # its depth, its branch's number and its lane
        self._lanes: dict[str, int] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_for(self, rules: Rules, state: State) -> None:
        self._rules, self._state, depths = rules, state, dict[str, int]()
        for key in TopologicalSorter({key: one.after for key, one in rules.technologies.items()}).static_order():
            depths[key] = max((depths[one] + 1 for one in rules.technologies[key].after), default=0)
        self._places, self._lanes = {}, {}
        for number, branch in enumerate(get_args(Branch)):
            taken, first = Counter[int](), sum(self._lanes.values())
            for key in (key for key, one in rules.technologies.items() if one.branch == branch):
                self._places[key] = depths[key], number, first + taken[depths[key]]
                taken[depths[key]] += 1
            self._lanes[branch] = max(taken.values(), default=1)
        self._columns = max(depths.values(), default=0) + 1
        self.setMinimumSize(98 * self._columns, 38 * sum(self._lanes.values()) + 6 * _TITLE + _KEY)
        self.update()

    @property
    def _lane(self) -> float:
        return (self.height() - 6 * _TITLE - _KEY) / sum(self._lanes.values())

    def box(self, key: str) -> QRectF:
        (depth, branch, lane), width = self._places[key], self.width() / self._columns
        return QRectF(depth * width + 5, (branch + 1) * _TITLE + lane * self._lane, width - 13, min(self._lane - 5, 38))

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, top = self._theme, 0.0
        with smoothly(self) as painter:
            for number, (branch, lanes) in enumerate(self._lanes.items()):
                band = QRectF(0, top, self.width(), _TITLE + lanes * self._lane)
                painter.fillRect(band, QColor(theme.window if number % 2 else theme.base))
                write(painter, 6, top + 9, branch_name(branch), font(11, bold=True), theme.faint)
                top = band.bottom()
            for key in self._places:
                for earlier in self._rules.technologies[key].after:
                    self._paint_edge(painter, earlier, key)
            for key in self._places:
                self._paint_node(painter, key)
            key_text = _("✓ known. With its points: heard of. Dashed: not heard of yet.")
            write(painter, 6, top + _KEY / 2, key_text, font(12), theme.faint)

    def _paint_edge(self, painter: QPainter, earlier: str, later: str) -> None:
        one, other, is_chosen = self.box(earlier), self.box(later), self.key in (earlier, later)
        start, end, bend = (
            QPointF(one.right(), one.center().y()),
            QPointF(other.left(), other.center().y()),
            QPointF(16, 0),
        )
        path = QPainterPath(start)
        path.cubicTo(start + bend, end - bend, end)
        painter.strokePath(path, pen(self._theme.accent, 2.4) if is_chosen else pen(faded(self._theme.faint, 0.55), 1))

    def _paint_node(self, painter: QPainter, key: str) -> None:
        theme, box, technology = self._theme, self.box(key), self._rules.technologies[key]
        is_known, is_heard = key in self._state.known, key in self._state.heard
        edge = theme.accent if key == self.key else theme.good if is_known else theme.faint
        painter.setPen(pen(edge, 2.4 if key == self.key else 1.2, () if is_known or is_heard else (3, 3)))
        painter.setBrush(QColor(theme.chosen if is_known else theme.base))
        painter.drawRoundedRect(box, 5, 5)
        points = f"{self._state.points.get(key, 0)}/" * is_heard + str(technology.cost)
        colour, typeface = theme.text if is_known or is_heard else theme.faint, font(11)
        write(
            painter,
            box.left() + 3,
            box.center().y() - 7,
            elided(str(technology.name), typeface, box.width() - 4),
            typeface,
            colour,
        )
        write(
            painter,
            box.left() + 3,
            box.center().y() + 8,
            "✓" if is_known else points,
            typeface,
            theme.good if is_known else theme.faint,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.key = next((key for key in self._places if self.box(key).contains(event.position())), "")
        self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, way = (
            list(self._places),
            {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1},
        )
        if step := way.get(Qt.Key(event.key())):
            self.key = keys[(keys.index(self.key) + step) % len(keys) if self.key in keys else 0]
            self.chosen.emit()
        else:
            super().keyPressEvent(event)
