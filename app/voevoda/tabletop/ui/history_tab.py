"""The tab that replays the table's acts one by one."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QListWidget

from voevoda.base.language import _
from voevoda.tabletop.rules.acts import Marched, Resized, TableHistory, TakenBack
from voevoda.tabletop.rules.table import Point
from voevoda.tabletop.text.sentences import describe_act
from voevoda.tabletop.ui.scene import TableScene
from voevoda.tabletop.ui.tab import TableTab
from voevoda.ui.keys import key_name
from voevoda.ui.widgets import button, column, row

_PLAYBACK_STEP_MS = 900
_STEPS_BY_KEY: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1}


class HistoryTab(TableTab):
    """Lists the acts, and shows the table as it stood after the selected one. The first row is the table as laid."""

    def __init__(self) -> None:
        super().__init__()
        self._history = TableHistory([])
        self._list = QListWidget()
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(lambda _row: self.scene_changed.emit())
        self._playback = QTimer(self, interval=_PLAYBACK_STEP_MS)
        self._playback.timeout.connect(self._play_next_act)
        play_button = button(_("Play"), self._start_or_stop_playback)
        self.take_back_button = button(
            _("Take back the last ({key})", key=key_name("Ctrl+Z")), lambda: self.act_requested.emit(TakenBack())
        )
        self.setLayout(column(self._list, row(play_button, self.take_back_button)))

    def show_history(self, history: TableHistory, selected_unit: str) -> None:
        if history.tables == self._history.tables and self._list.count():
            return
        self._history = history
        self._playback.stop()
        with QSignalBlocker(self._list):
            self._list.clear()
            self._list.addItem(_("The table is laid."))
            for index, deed in enumerate(history.deeds):
                table_before = history.tables[index]
                self._list.addItem(f"{index + 1}. {describe_act(deed, table_before)}")
            self._list.setCurrentRow(len(history.deeds))

    def scene(self) -> TableScene:
        number = max(self._list.currentRow(), 0)
        table = self._history.tables[number]
        deed = self._history.deeds[number - 1] if number else None
        match deed:
            case None | Resized():
                return TableScene(table)
            case Marched(move=move):
                unit_before = self._history.tables[number - 1].units[move.unit]
                return TableScene(table, selected_unit=move.unit, move=move, mover=unit_before, ghost=unit_before)
            case _:
                return TableScene(table, selected_unit=deed.unit)

    @property
    def _is_at_last_row(self) -> bool:
        return self._list.currentRow() == self._list.count() - 1

    def _start_or_stop_playback(self) -> None:
        if self._playback.isActive():
            self._playback.stop()
            return
        if self._is_at_last_row:
            self._list.setCurrentRow(0)
        self._playback.start()

    def _play_next_act(self) -> None:
        self._move_by(1)
        if self._is_at_last_row or not self.isVisible():
            self._playback.stop()

    def _move_by(self, rows: int) -> None:
        last_row = self._list.count() - 1
        self._list.setCurrentRow(min(max(self._list.currentRow() + rows, 0), last_row))

    def handle_click(self, point: Point, unit: str, with_shift: bool) -> None:
        """Do nothing, since no unit can be selected in a replay."""

    def handle_key(self, key: int, with_shift: bool) -> None:
        self._move_by(_STEPS_BY_KEY.get(key, 0))
