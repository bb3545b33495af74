"""What the master has said about the picture so far, which can be taken back a step at a time."""

from enum import Enum, auto
from typing import Any

from PySide6.QtCore import QObject, Signal

from voevoda.maps.formats.steering import MOST_PINS, Pin, Steering


class PictureTool(Enum):
    """What the mouse does on the picture."""

    LOOK = auto()
    COUNTY_PIN = auto()
    SEA_PIN = auto()
    SEA_COLOUR = auto()
    STRIKE = auto()
    BORDER_COLOUR = auto()
    CROP = auto()

    @property
    def puts_pins(self) -> bool:
        return self in (PictureTool.COUNTY_PIN, PictureTool.SEA_PIN)

    @property
    def is_needless_with_pins(self) -> bool:
        return self in (PictureTool.SEA_COLOUR, PictureTool.STRIKE)


class SteeredPicture(QObject):
    """The steering, with the tool that is in hand and the pin that is being named."""

    steered = Signal()  # the regions may be different
    renamed = Signal()
    tool_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.steering = Steering()
        self.tool = PictureTool.LOOK
        self.chosen: int | None = None  # the index of a pin
        self._earlier: list[Steering] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def begin(self, steering: Steering) -> None:
        """Begin afresh, for another picture."""
        self.steering = steering
        self._earlier.clear()
        self.take(PictureTool.LOOK)

    def take(self, tool: PictureTool) -> None:
        self.tool = tool
        self.choose(None)

    def choose(self, index: int | None) -> None:
        self.chosen = index
        self.tool_changed.emit()

    def change(self, **changes: Any) -> None:
        """Make one step that can be undone."""
        changed = self.steering._replace(**changes)
        if changed != self.steering:
            self._earlier.append(self.steering)
            self.steering = changed
            self.steered.emit()

    def undo(self) -> None:
        if self._earlier:
            self.steering = self._earlier.pop()
            self.choose(None)
            self.steered.emit()

    def add_pin(self, pin: Pin) -> None:
        if len(self.steering.pins) < MOST_PINS:
            self.change(pins=(*self.steering.pins, pin))
            self.choose(len(self.steering.pins) - 1)

    def change_pin(self, index: int, **changes: Any) -> None:
        self.change(pins=self._pins_with(index, **changes))

    def remove_pin(self, index: int) -> None:
        pins = self.steering.pins
        self.choose(None)
        self.change(pins=pins[:index] + pins[index + 1 :])

    def rename_chosen(self, name: str) -> None:
        """Name the chosen pin. That is no step of its own, but a part of the one that came before."""
        if self.chosen is not None:
            self.steering = self.steering._replace(pins=self._pins_with(self.chosen, name=name))
            self.renamed.emit()

    def _pins_with(self, index: int, **changes: Any) -> tuple[Pin, ...]:
        pins = list(self.steering.pins)
        pins[index] = pins[index]._replace(**changes)
        return tuple(pins)
