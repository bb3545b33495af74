"""Turns the mouse and the keys on the picture into steering."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import _
from voevoda.map_editor.new_map.picture.steered import PictureTool, SteeredPicture
from voevoda.map_editor.new_map.picture.view import HANDLE_RADIUS, PIN_RADIUS, PictureView
from voevoda.maps.formats.steering import Pin
from voevoda.maps.model.geometry import Point
from voevoda.painting.camera import Camera
from voevoda.ui.scale import scaled

_NAME_FIELD_WIDTH = 170
_NAME_FIELD_DISTANCE = 26  # from its pin, so that the artist's lettering stays in view


class _NameField(QLineEdit):
    """The chosen pin's name. Enter and Esc leave it, and Undo goes on to the pin once the typing is undone."""

    def __init__(self, parent: QWidget, steered: SteeredPicture) -> None:
        super().__init__(parent, placeholderText=_("Name"), maxLength=LONGEST_NAME)
        self._steered = steered
        self.textEdited.connect(steered.rename_chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._steered.choose(None)
        elif event.matches(QKeySequence.StandardKey.Undo) and not self.isUndoAvailable():
            self._steered.undo()
        else:
            super().keyPressEvent(event)


class PictureBoard(PictureView):
    """The left button uses the tool in hand. Any other button pans."""

    def __init__(self, steered: SteeredPicture) -> None:
        super().__init__(steered)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._pressed_at: Point | None = None  # while the left button is down
        self._held: int | None = None  # the pin or the corner that was pressed
        self.name_field = _NameField(self, steered)
        self.name_field.setFixedWidth(scaled(_NAME_FIELD_WIDTH))
        self.name_field.hide()
        steered.tool_changed.connect(self._show_tool)

    def _show_tool(self) -> None:
        steered = self.steered
        is_looking = steered.tool is PictureTool.LOOK
        self.setCursor(Qt.CursorShape.ArrowCursor if is_looking else Qt.CursorShape.CrossCursor)
        if steered.chosen is None:
            if self.name_field.hasFocus():
                self.setFocus()
            self.name_field.hide()
            return
        self.name_field.setText(steered.steering.pins[steered.chosen].name)
        self.name_field.selectAll()
        self._place_name_field()
        self.name_field.show()
        self.name_field.setFocus()

    def _place_name_field(self) -> None:
        """Put the field under its pin. It lets clicks through, or it would hide the next county from the mouse."""
        if self.steered.chosen is None:
            return
        field = self.name_field
        field.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        field.adjustSize()
        pin = (self.pixel_of(self.steered.steering.pins[self.steered.chosen].point) * (self.percent / 100)).toPoint()
        top = pin.y() + scaled(_NAME_FIELD_DISTANCE)
        if top + field.height() > self.height():
            top = pin.y() - scaled(_NAME_FIELD_DISTANCE) - field.height()
        field.move(max(0, min(pin.x() - field.width() // 2, self.width() - field.width())), top)

    def move_to(self, camera: Camera) -> None:
        super().move_to(camera)
        self._place_name_field()

    def fit(self) -> None:
        super().fit()
        self._place_name_field()

    def _point_at(self, position: QPointF) -> Point:
        """Return the nearest point of the picture."""
        spot = self.camera.to_map(position)
        limits = self.pan_limits
        return min(max(spot.x(), 0), limits.width()), min(max(spot.y(), 0), limits.height())

    def _index_near(self, points: Sequence[Point], position: QPointF, reach: float) -> int | None:
        distances = [QLineF(self.pixel_of(point), position).length() for point in points]
        return distances.index(min(distances)) if distances and min(distances) <= reach else None

    def _pin_near(self, position: QPointF) -> int | None:
        return self._index_near([pin.point for pin in self.steered.steering.pins], position, PIN_RADIUS + 3)

    def on_press(self, event: QMouseEvent) -> None:
        tool = self.steered.tool
        is_using_tool = event.button() == Qt.MouseButton.LeftButton and (tool.puts_pins or tool is PictureTool.CROP)
        self._pressed_at = self._point_at(event.position()) if is_using_tool else None
        if tool is PictureTool.CROP:
            self._held = self._index_near(self.corners, event.position(), 2 * HANDLE_RADIUS)
        else:
            self._held = self._pin_near(event.position())

    def on_held_move(self, event: QMouseEvent, grip: QPointF) -> bool:
        if self._pressed_at is None:
            return False
        if not self._dragged:
            return True
        point = self._point_at(event.position())
        if self.steered.tool is PictureTool.CROP and self._held is None:
            self.moving_corners = _rectangle_between(self._pressed_at, point)
        elif self.steered.tool is PictureTool.CROP:
            self.moving_corners = tuple(point if index == self._held else old for index, old in enumerate(self.corners))
        elif self._held is None:
            self.stroke = [*(self.stroke or [self._pressed_at]), point]
        else:
            self.moving_pin = self._held, point
        self.update()
        return True

    def on_drop(self, event: QMouseEvent) -> None:
        if self.moving_corners:
            self.steered.change(corners=self.moving_corners)
        elif self.moving_pin:
            index, point = self.moving_pin
            self.steered.change_pin(index, point=point)
        elif self.stroke:
            self._give_stroke_to_its_region()
        self.moving_corners = None
        self.moving_pin = None
        self.stroke = []
        self._show_tool()
        self.update()

    def _give_stroke_to_its_region(self) -> None:
        """Give the stroke to the pin of the region in which it began."""
        sketch = self.shown.sketch if self.shown else None
        pins = self.steered.steering.pins
        if sketch and sketch.is_own is not None:
            index = sketch.label_at(self.stroke[0]) - 1
            if 0 <= index < len(pins):
                self.steered.change_pin(index, strokes=(*pins[index].strokes, tuple(self.stroke)))

    def on_click(self, event: QMouseEvent) -> None:
        steered = self.steered
        steering = steered.steering
        point = self._point_at(event.position())
        pin = self._pin_near(event.position())
        if event.button() != Qt.MouseButton.LeftButton:
            if pin is not None:
                steered.remove_pin(pin)
        elif pin is not None:
            steered.choose(pin)
        elif not self.pan_limits.contains(self.camera.to_map(event.position())):
            steered.choose(None)
        elif steered.tool.puts_pins:
            steered.add_pin(Pin(point, is_sea=steered.tool is PictureTool.SEA_PIN))
        elif steered.tool is PictureTool.SEA_COLOUR:
            steered.change(sea_at=(*steering.sea_at, point))
        elif steered.tool is PictureTool.STRIKE:
            steered.change(struck_at=(*steering.struck_at, point))
        elif steered.tool is PictureTool.BORDER_COLOUR:
            steered.change(border_at=point, darkness=None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_name_field()


def _rectangle_between(one: Point, other: Point) -> tuple[Point, ...]:
    left, right = sorted((one[0], other[0]))
    top, bottom = sorted((one[1], other[1]))
    return (left, top), (right, top), (right, bottom), (left, bottom)
