"""How the canvas tells a tool what the mouse and the keyboard do."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from voevoda.maps.model.geometry import Point

REACH_PIXELS = 9  # how near the pointer must come to a thing in order to take hold of it


class Pointer(NamedTuple):
    """Where the mouse is, and which keys are held."""

    point: Point  # in the map's own units
    pixel: QPointF
    modifiers: Qt.KeyboardModifier

    @property
    def has_shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    @property
    def has_ctrl_or_shift(self) -> bool:
        return bool(self.modifiers & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier))


class InputHandler:
    """Decides what the left button and the keys do on a canvas. By itself it does nothing, so a drag pans the map.

    A gesture is `press` and then `click`, or else `press`, any number of `drag`s, and `drop`.
    """

    cursor = Qt.CursorShape.ArrowCursor
    opens_stacks = False  # of units, under the pointer; they would be in the way of drawing

    def press(self, pointer: Pointer) -> bool:
        """Note that the button has gone down. Return True to take a drag from here, or False to let it pan the map."""
        return False

    def drag(self, pointer: Pointer) -> None:
        """Follow the pointer while the button is down."""

    def drop(self, pointer: Pointer) -> None:
        """Answer the release that ends a drag."""

    def click(self, pointer: Pointer) -> None:
        """Answer a press and a release with no drag between them."""

    def double_click(self, pointer: Pointer) -> None:
        """Answer a second click. The first has already gone to `click`."""

    def hover(self, pointer: Pointer | None) -> None:
        """Follow the pointer while no button is down. None means that it has left the canvas."""

    def press_key(self, key: int) -> bool:
        """Answer a key, and return whether it was used."""
        return False

    def cancel_gesture(self) -> bool:
        """Forget a gesture that is half made. Return True if it was work that Esc or Undo should take back first."""
        return False

    def paint(self, painter: QPainter) -> None:
        """Paint the gesture over the map."""
