"""What the table's three tabs have in common."""

from abc import abstractmethod

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from voevoda.tabletop.rules.acts import TableHistory
from voevoda.tabletop.rules.table import Point
from voevoda.tabletop.ui.scene import TableScene


class TableTab(QWidget):
    """While it is open, a tab decides what the table's view shows, and what the mouse and the keys do there.

    It changes nothing itself, but asks the table's editor by its signals.
    """

    act_requested = Signal(object)  # an act to store
    selection_requested = Signal(str)  # the unit to select, or nothing
    notified = Signal(str, str)  # a notice for the master, and its tone
    scene_changed = Signal()

    @abstractmethod
    def show_history(self, history: TableHistory, selected_unit: str) -> None:
        """Show the table as it now stands. The selected unit's key is empty if there is none."""

    @abstractmethod
    def scene(self) -> TableScene:
        """Return what the view is to show."""

    @abstractmethod
    def handle_key(self, key: int, with_shift: bool) -> None:
        """Answer a key that was pressed in the view."""

    def handle_hover(self, point: Point) -> None:
        """Follow the pointer as it moves over the table."""

    def handle_click(self, point: Point, unit: str, with_shift: bool) -> None:
        """Answer a click on the table. `unit` is the one that stands there, if any, and by default it is selected."""
        if unit:
            self.selection_requested.emit(unit)
