"""The list of a turn's moments, with its filter."""

from bisect import bisect_right
from functools import lru_cache

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from voevoda.console.theme import Theme
from voevoda.console.war.resolver.timeline import START, Filter, Moment, Timeline
from voevoda.console.war.workspace import PANEL_WIDTH
from voevoda.console.widgets import column, row
from voevoda.drawing.fonts import font
from voevoda.language import _, ngettext
from voevoda.war import steps
from voevoda.war.grammar.words import things_called

_TEXT_WIDTH = PANEL_WIDTH - 62


class StepsList(QWidget):
    chosen = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._timeline: Timeline | None = None
        self.moments = [START]
        self._folded: dict[Moment, int] = {}
        self._filled = False
        self._moment = START
        self.faction, self.code, self.quiet = QComboBox(), QLineEdit(), QCheckBox(_("Quiet steps"))
        self.faction.setFixedWidth(160)
        self.code.setPlaceholderText(_("Unit or sector"))
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(column(row(self.faction, self.code, self.quiet), self.list))
        for changed in (self.faction.activated, self.code.textChanged, self.quiet.toggled):
            changed.connect(self._filter)
        self.list.currentRowChanged.connect(lambda index: self.chosen.emit(self.moments[index]) if index >= 0 else None)

    def show_timeline(self, timeline: Timeline) -> None:
        self._timeline, chosen = timeline, self.faction.currentData()
        self.faction.clear()
        self.faction.addItem(_("All factions"))
        for key, faction in timeline.before.factions.items():
            self.faction.addItem(str(faction.name), key)
        self.faction.setCurrentIndex(max(0, self.faction.findData(chosen)))
        self._filter()

    def _filter(self) -> None:
        if self._timeline is None:
            return
        typed = self.code.text().strip()
        codes = (
            frozenset([code for _kind, code in things_called(self._timeline.turn.before, typed)] or [typed])
            if typed
            else frozenset()
        )
        self.moments, self._folded = self._timeline.moments(
            Filter(self.quiet.isChecked(), self.faction.currentData(), codes)
        )
        self._filled = False
        if self.isVisible():
            self.point_at(self._moment)

    def showEvent(self, _event: object) -> None:
        self.point_at(self._moment)

    def _fill(self, timeline: Timeline) -> None:
        self._filled = True
        self.list.clear()
        for moment in self.moments:
            step, text = timeline.step_at(moment), timeline.text(moment)
            if folded := self._folded.get(moment):
                text += " · " + ngettext("{n} quiet step folded", "{n} quiet steps folded", folded)
            item = QListWidgetItem(text)
            if moment in self._folded or moment == timeline.end:
                item.setFont(font(13, bold=True))
                item.setBackground(QColor(self._theme.window))
            elif isinstance(step, steps.Battle) and not moment.clash:
                item.setFont(font(13, bold=True))
                item.setForeground(QColor(self._theme.accent))
            elif isinstance(step, steps.Voided | steps.Overruled):
                item.setForeground(QColor(self._theme.warning))
            item.setSizeHint(_row_size(text, bold=item.font().bold()))
            self.list.addItem(item)

    def point_at(self, moment: Moment) -> None:
        """At its row, or the last one before it. The rows are made only once they are on show."""
        self._moment = moment
        if self._timeline and self.isVisible():
            with QSignalBlocker(self.list):
                if not self._filled:
                    self._fill(self._timeline)
                self.list.setCurrentRow(bisect_right(self.moments, moment) - 1)
                # Half a page at a time, so that what comes next is in sight.
                box = self.list.visualItemRect(self.list.currentItem())
                if box.top() < 20 or box.bottom() > self.list.viewport().height() - 40:
                    self.list.scrollToItem(self.list.currentItem(), QListWidget.ScrollHint.PositionAtCenter)


@lru_cache(maxsize=4096)
def _row_size(text: str, *, bold: bool) -> QSize:
    """Kept, since the list would measure every row again after each ruling."""
    room = QFontMetrics(font(13, bold=bold)).boundingRect(0, 0, _TEXT_WIDTH, 0, Qt.TextFlag.TextWordWrap, text)
    return QSize(_TEXT_WIDTH, room.height() + 7)
