"""The table's acts, replayed one by one."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QListWidget

from voevoda.base.language import _
from voevoda.tabletop.rules.acts import Marched, Sitting, TakenBack
from voevoda.tabletop.rules.table import Point
from voevoda.tabletop.text.sentences import tell_act
from voevoda.tabletop.ui.tab import Tab
from voevoda.tabletop.ui.view import Sight
from voevoda.ui.widgets import button, column, row

_PACE = 900  # milliseconds


class HistoryTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self._sitting = Sitting([])
        self.list, self._timer = QListWidget(), QTimer(self, interval=_PACE)
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(lambda _row: self.changed.emit())
        self._timer.timeout.connect(self._advance)
        self.take_back = button(_("Take back the last (Ctrl+Z)"), lambda: self.acted.emit(TakenBack()))
        self.setLayout(column(self.list, row(button(_("Play"), self._play), self.take_back)))

    def show_sitting(self, sitting: Sitting, picked: str) -> None:
        if sitting.tables == self._sitting.tables and self.list.count():
            return
        self._sitting = sitting
        self._timer.stop()
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItem(_("The table is laid."))
            for number, (deed, table) in enumerate(zip(sitting.deeds, sitting.tables, strict=False), start=1):
                self.list.addItem(f"{number}. {tell_act(deed, table)}")
            self.list.setCurrentRow(len(sitting.deeds))

    def sight(self) -> Sight:
        sitting, number = self._sitting, max(self.list.currentRow(), 0)
        table, deed = sitting.tables[number], sitting.deeds[number - 1] if number else None
        if not isinstance(deed, Marched):
            return Sight(table, getattr(deed, "unit", ""))
        before = sitting.tables[number - 1].units[deed.move.unit]
        return Sight(table, deed.move.unit, deed.move, before, ghost=before)

    def _play(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            return
        if self.list.currentRow() == self.list.count() - 1:
            self.list.setCurrentRow(0)
        self._timer.start()

    def _advance(self) -> None:
        self.struck(Qt.Key.Key_Down, shifted=False)
        if self.list.currentRow() == self.list.count() - 1 or not self.isVisible():
            self._timer.stop()

    def clicked(self, point: Point, unit: str, shifted: bool) -> None:
        pass

    def struck(self, key: int, shifted: bool) -> None:
        step = (key in (Qt.Key.Key_Down, Qt.Key.Key_Right)) - (key in (Qt.Key.Key_Up, Qt.Key.Key_Left))
        self.list.setCurrentRow(min(max(self.list.currentRow() + step, 0), self.list.count() - 1))
