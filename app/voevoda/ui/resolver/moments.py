"""The list of a turn's moments, with its filter."""

from abc import abstractmethod
from bisect import bisect_right
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from voevoda.base.language import _, ngettext
from voevoda.painting.fonts import font
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.scale import scale_percent, scaled
from voevoda.ui.theme import TYPE_SIZE, Theme
from voevoda.ui.widgets import column, row

_TEXT_WIDTH = PANEL_WIDTH - 62
# A longer list is filled over several turns of the event loop, so that the window does not stall.
_ROWS_AT_ONCE = 200

Look = Literal["", "battle", "warning"]


class Moment(NamedTuple):
    """A point in a turn at which the resolver can stop. Moments sort in the order of the turn."""

    step: int  # the index of the step; -1 is the start of the turn
    clash: int = 0  # in a battle: 0 as the lines form, then each clash, then the outcome


START = Moment(-1)


class MomentsList(QWidget):
    """The Steps tab. A rule set's subclass chooses the moments and words them."""

    chosen = Signal(object)  # a moment

    def __init__(self, theme: Theme, everyone: str, prompt: str) -> None:
        """`everyone` is the filter's first choice, and `prompt` stands in its empty field."""
        super().__init__()
        self._theme = theme
        self._everyone = everyone
        self.moments = [START]
        self._folded: dict[Moment, int] = {}
        self._rows_are_stale = True
        self._moment = START
        self._fill_timer = QTimer(self, singleShot=True)
        self._fill_timer.timeout.connect(lambda: self.point_at(self._moment))

        self.faction = QComboBox()
        self.faction.setFixedWidth(scaled(160))
        self.faction.activated.connect(self._filter)
        self.code = QLineEdit(placeholderText=prompt)
        self.code.textChanged.connect(self._filter)
        self.quiet = QCheckBox(_("Quiet steps"))
        self.quiet.toggled.connect(self._filter)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.list.currentRowChanged.connect(self._row_chosen)
        self.setLayout(column(row(self.faction, self.code, self.quiet), self.list))

    @abstractmethod
    def _chosen_moments(self, typed: str) -> tuple[list[Moment], dict[Moment, int]]:
        """Return the moments that the filter lets through, and how many quiet ones are folded under each heading."""

    @abstractmethod
    def _row(self, moment: Moment) -> tuple[str, Look]:
        """Return the text of a moment's row, and how it is to stand out."""

    def offer(self, readers: dict[str, str]) -> None:
        """Begin a new turn, with these factions or states to filter by."""
        chosen = self.faction.currentData()
        self.faction.clear()
        self.faction.addItem(self._everyone)
        for key, name in readers.items():
            self.faction.addItem(name, key)
        self.faction.setCurrentIndex(max(0, self.faction.findData(chosen)))
        self._filter()

    @property
    def _has_turn(self) -> bool:
        return self.faction.count() > 0

    def _filter(self) -> None:
        if self._has_turn:
            self.moments, self._folded = self._chosen_moments(self.code.text().strip())
            self._rows_are_stale = True
            self.point_at(self._moment)

    def _row_chosen(self, index: int) -> None:
        if index >= 0:
            self.chosen.emit(self.moments[index])

    def showEvent(self, _event: object) -> None:
        self.point_at(self._moment)

    def point_at(self, moment: Moment) -> None:
        """Mark a moment's row, or the last row before it. The rows are made only once the list is on show."""
        self._moment = moment
        if not self._has_turn or not self.isVisible():
            return
        with QSignalBlocker(self.list):
            self._add_rows()
            index = bisect_right(self.moments, moment) - 1
            if index < self.list.count():
                self.list.setCurrentRow(index)
                self._keep_current_row_in_sight()

    def _add_rows(self) -> None:
        if self._rows_are_stale:
            self._rows_are_stale = False
            self.list.clear()
        first = self.list.count()
        for moment in self.moments[first : first + _ROWS_AT_ONCE]:
            self.list.addItem(self._item(moment))
        if self.list.count() < len(self.moments):
            self._fill_timer.start(0)

    def _item(self, moment: Moment) -> QListWidgetItem:
        text, look = self._row(moment)
        if folded := self._folded.get(moment):
            text += " · " + ngettext("{n} quiet step folded", "{n} quiet steps folded", folded)
        item = QListWidgetItem(text)
        is_heading = moment in self._folded or moment == self.moments[-1]
        is_bold = is_heading or look == "battle"
        if is_bold:
            item.setFont(font(scaled(TYPE_SIZE), bold=True))
        if is_heading:
            item.setBackground(QColor(self._theme.window))
        elif look:
            item.setForeground(QColor(self._theme.accent if look == "battle" else self._theme.warning))
        item.setSizeHint(_row_size(text, scale_percent(), bold=item.font().bold()))
        return item

    def _keep_current_row_in_sight(self) -> None:
        """Scroll half a page at a time, so that what comes next is in sight too."""
        item = self.list.currentItem()
        box = self.list.visualItemRect(item)
        if box.top() < scaled(20) or box.bottom() > self.list.viewport().height() - scaled(40):
            self.list.scrollToItem(item, QListWidget.ScrollHint.PositionAtCenter)


@lru_cache(maxsize=4096)
def _row_size(text: str, _scale: int, *, bold: bool) -> QSize:
    """Return the size of a row. Sizes are kept for each scale, or every row would be measured after each ruling."""
    metrics = QFontMetrics(font(scaled(TYPE_SIZE), bold=bold))
    width = scaled(_TEXT_WIDTH)
    room = metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text)
    return QSize(width, room.height() + scaled(7))
