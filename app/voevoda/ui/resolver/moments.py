"""The list of a turn's moments, with its filter."""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from voevoda.base.language import _, ngettext
from voevoda.painting.fonts import font
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, row

_TEXT_WIDTH = PANEL_WIDTH - 62

Look = Literal["", "battle", "warning"]


class Moment(NamedTuple):
    step: int  # -1 is the start of the turn
    clash: int = 0  # in a battle: 0 as the lines form, then each clash, then the outcome


START = Moment(-1)


class MomentsList(QWidget):
    chosen = Signal(object)

    def __init__(self, theme: Theme, everyone: str, prompt: str) -> None:
        super().__init__()
        self._theme, self._everyone = theme, everyone
        self.moments = [START]
        self._folded: dict[Moment, int] = {}
        self._filled = False
        self._moment = START
        self.faction, self.code, self.quiet = QComboBox(), QLineEdit(), QCheckBox(_("Quiet steps"))
        self.faction.setFixedWidth(160)
        self.code.setPlaceholderText(prompt)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(column(row(self.faction, self.code, self.quiet), self.list))
        for changed in (self.faction.activated, self.code.textChanged, self.quiet.toggled):
            changed.connect(self._filter)
        self.list.currentRowChanged.connect(lambda index: self.chosen.emit(self.moments[index]) if index >= 0 else None)

    def _chosen_moments(self, typed: str) -> tuple[list[Moment], dict[Moment, int]]:
        """Those that the filter lets through, and for each heading how many quiet ones are folded under it."""
        raise NotImplementedError

    def _row(self, moment: Moment) -> tuple[str, Look]:
        raise NotImplementedError

    def offer(self, readers: dict[str, str]) -> None:
        """For a new turn: the factions or states to filter by."""
        chosen = self.faction.currentData()
        self.faction.clear()
        self.faction.addItem(self._everyone)
        for key, name in readers.items():
            self.faction.addItem(name, key)
        self.faction.setCurrentIndex(max(0, self.faction.findData(chosen)))
        self._filter()

    def _filter(self) -> None:
        if self.faction.count():
            (self.moments, self._folded), self._filled = self._chosen_moments(self.code.text().strip()), False
            self.point_at(self._moment)

    def showEvent(self, _event: object) -> None:
        self.point_at(self._moment)

    def _fill(self) -> None:
        self._filled = True
        self.list.clear()
        items = [self._item(moment) for moment in self.moments]
        for item in items:
            self.list.addItem(item)

    def _item(self, moment: Moment) -> QListWidgetItem:
        text, look = self._row(moment)
        if folded := self._folded.get(moment):
            text += " · " + ngettext("{n} quiet step folded", "{n} quiet steps folded", folded)
        item, is_heading = QListWidgetItem(text), moment in self._folded or moment == self.moments[-1]
        if is_heading or look == "battle":
            item.setFont(font(13, bold=True))
        if is_heading:
            item.setBackground(QColor(self._theme.window))
        elif look:
            item.setForeground(QColor(self._theme.accent if look == "battle" else self._theme.warning))
        item.setSizeHint(_row_size(text, bold=item.font().bold()))
        return item

    def point_at(self, moment: Moment) -> None:
        """At its row, or the last one before it. The rows are made only once they are on show."""
        self._moment = moment
        if self.faction.count() and self.isVisible():
            with QSignalBlocker(self.list):
                if not self._filled:
                    self._fill()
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
