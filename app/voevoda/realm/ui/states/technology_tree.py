"""The technologies as a graph: a band for each branch, and a column for each depth."""

from collections import Counter
from graphlib import TopologicalSorter
from typing import NamedTuple, get_args

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent

from voevoda.base.language import _
from voevoda.painting.fonts import elided, font, write
from voevoda.painting.inks import faded, pen
from voevoda.realm.rules.model.rules import Branch, Rules
from voevoda.realm.rules.model.world import State
from voevoda.realm.text.names import branch_name
from voevoda.ui.scale import DrawnWidget, scaled
from voevoda.ui.theme import Theme

_BRANCHES = get_args(Branch)

# These are in pixels.
_TITLE_HEIGHT = 17  # of a branch's name
_LEGEND_HEIGHT = 26
_TEXT_HEIGHT = len(_BRANCHES) * _TITLE_HEIGHT + _LEGEND_HEIGHT
_NARROWEST_COLUMN = 98
_LOWEST_LANE = 38
_TALLEST_NODE = 38

_ARROW_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class _NodePlace(NamedTuple):
    column: int
    band: int
    lane: int  # counted from the top of the whole graph


class TechnologyTreeView(DrawnWidget):
    """Shows which technologies a state knows or has heard of, and lets one of them be chosen."""

    chosen = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.chosen_key = ""
        self._places: dict[str, _NodePlace] = {}
        self._lane_counts: dict[str, int] = {}  # by branch
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_for(self, rules: Rules, state: State) -> None:
        """Lay out the technologies of these rules, and show this state's knowledge of them."""
        self._rules = rules
        self._state = state
        depths = _depths_of(rules)
        self._column_count = max(depths.values(), default=0) + 1
        self._places = {}
        self._lane_counts = {}
        for band, branch in enumerate(_BRANCHES):
            first_lane = self._lane_count
            lanes_taken: Counter[int] = Counter()  # by column
            for key, technology in rules.technologies.items():
                if technology.branch == branch:
                    column = depths[key]
                    self._places[key] = _NodePlace(column, band, first_lane + lanes_taken[column])
                    lanes_taken[column] += 1
            self._lane_counts[branch] = max(lanes_taken.values(), default=1)
        self.setMinimumWidth(scaled(_NARROWEST_COLUMN * self._column_count))
        self.setMinimumHeight(scaled(_LOWEST_LANE * self._lane_count + _TEXT_HEIGHT))
        self.update()

    @property
    def _lane_count(self) -> int:
        return sum(self._lane_counts.values())

    @property
    def _lane_height(self) -> float:
        return (self.area.height() - _TEXT_HEIGHT) / self._lane_count

    def _box(self, key: str) -> QRectF:
        place = self._places[key]
        column_width = self.area.width() / self._column_count
        top = (place.band + 1) * _TITLE_HEIGHT + place.lane * self._lane_height
        height = min(self._lane_height - 5, _TALLEST_NODE)
        return QRectF(place.column * column_width + 5, top, column_width - 13, height)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with self.painter() as painter:
            bottom = self._paint_bands(painter)
            for key in self._places:
                for earlier in self._rules.technologies[key].after:
                    self._paint_edge(painter, earlier, key)
            for key in self._places:
                self._paint_node(painter, key)
            legend = _("✓ known. With its points: heard of. Dashed: not heard of yet.")
            write(painter, 6, bottom + _LEGEND_HEIGHT / 2, legend, font(12), self._theme.faint)

    def _paint_bands(self, painter: QPainter) -> float:
        """Paint the branches' backgrounds and names, and return where the last one ends."""
        theme = self._theme
        top = 0.0
        for index, (branch, lanes) in enumerate(self._lane_counts.items()):
            band = QRectF(0, top, self.area.width(), _TITLE_HEIGHT + lanes * self._lane_height)
            painter.fillRect(band, QColor(theme.window if index % 2 else theme.base))
            write(painter, 6, top + 9, branch_name(branch), font(11, bold=True), theme.faint)
            top = band.bottom()
        return top

    def _paint_edge(self, painter: QPainter, earlier: str, later: str) -> None:
        earlier_box = self._box(earlier)
        later_box = self._box(later)
        start = QPointF(earlier_box.right(), earlier_box.center().y())
        end = QPointF(later_box.left(), later_box.center().y())
        bend = QPointF(16, 0)
        path = QPainterPath(start)
        path.cubicTo(start + bend, end - bend, end)
        if self.chosen_key in (earlier, later):
            painter.strokePath(path, pen(self._theme.accent, 2.4))
        else:
            painter.strokePath(path, pen(faded(self._theme.faint, 0.55), 1))

    def _paint_node(self, painter: QPainter, key: str) -> None:
        theme = self._theme
        box = self._box(key)
        is_known = key in self._state.known
        is_familiar = is_known or key in self._state.heard
        status_colour = theme.good if is_known else theme.faint
        dashes = () if is_familiar else (3, 3)
        if key == self.chosen_key:
            painter.setPen(pen(theme.accent, 2.4, dashes))
        else:
            painter.setPen(pen(status_colour, 1.2, dashes))
        painter.setBrush(QColor(theme.chosen if is_known else theme.base))
        painter.drawRoundedRect(box, 5, 5)
        if not is_known:
            self._paint_progress(painter, key, box.adjusted(2, 2, -2, -2))

        typeface = font(11)
        left = box.left() + 3
        name = elided(str(self._rules.technologies[key].name), typeface, box.width() - 4)
        write(painter, left, box.center().y() - 7, name, typeface, theme.text if is_familiar else theme.faint)
        write(painter, left, box.center().y() + 8, self._describe_status(key), typeface, status_colour)

    def _paint_progress(self, painter: QPainter, key: str, box: QRectF) -> None:
        """Fill a share of a node with the colour of a known one, as far as its study has come."""
        if points := self._state.points.get(key):
            box.setWidth(box.width() * points / max(points, self._rules.technologies[key].cost))
            painter.fillRect(box, QColor(self._theme.chosen))

    def _describe_status(self, key: str) -> str:
        cost = self._rules.technologies[key].cost
        if key in self._state.known:
            return "✓"
        if key in self._state.heard:
            return f"{self._state.points.get(key, 0)}/{cost}"
        return str(cost or "?")  # a player is not told the cost

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen_key = next((key for key in self._places if self._box(key).contains(event.position())), "")
        self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _ARROW_STEPS.get(Qt.Key(event.key()))
        if step is None:
            super().keyPressEvent(event)
            return
        keys = list(self._places)
        index = (keys.index(self.chosen_key) + step) % len(keys) if self.chosen_key in keys else 0
        self.chosen_key = keys[index]
        self.chosen.emit()


def _depths_of(rules: Rules) -> dict[str, int]:
    """Return for each technology the length of the longest chain of others that it comes after."""
    prerequisites = {key: technology.after for key, technology in rules.technologies.items()}
    depths: dict[str, int] = {}
    for key in TopologicalSorter(prerequisites).static_order():
        depths[key] = max((depths[earlier] + 1 for earlier in prerequisites[key]), default=0)
    return depths
