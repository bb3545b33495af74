"""What the table's three tabs have in common."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from voevoda.tabletop.rules.acts import Sitting
from voevoda.tabletop.rules.table import Point
from voevoda.tabletop.ui.view import Sight


class Tab(QWidget):
    acted = Signal(object)
    chose = Signal(str)  # a unit
    told = Signal(str, str)  # a notice, and its tone
    changed = Signal()  # its sight

    def show_sitting(self, sitting: Sitting, picked: str) -> None:
        raise NotImplementedError

    def sight(self) -> Sight:
        raise NotImplementedError

    def pointed(self, point: Point) -> None:
        pass

    def clicked(self, point: Point, unit: str, shifted: bool) -> None:
        if unit:
            self.chose.emit(unit)

    def struck(self, key: int, shifted: bool) -> None:
        pass
