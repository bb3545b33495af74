"""The widget under every map, table and planet: it pans with a drag and zooms with the wheel."""

from abc import abstractmethod

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QMouseEvent, QResizeEvent, QWheelEvent

from voevoda.painting.camera import Camera
from voevoda.ui.scale import DrawnWidget

_ZOOM_PER_WHEEL_UNIT = 1.0016  # a notch of an ordinary wheel is 120 units


class PanZoomView(DrawnWidget):
    """Turns the mouse's events into panning, zooming and clicks, and keeps the whole in sight until it is moved.

    A subclass says how its picture is fitted, zoomed and panned. It may take a drag for a purpose of its own,
    through the methods whose names begin with `on_`.
    """

    drag_threshold = 5  # in pixels: a press that moves no further than this is a click

    def __init__(self) -> None:
        super().__init__()
        self._is_fitted = True  # until the picture is panned or zoomed
        self._grip: QPointF | None = None  # the point by which the picture is held, while a button is down
        self._dragged = False  # whether the latest press has become a drag

    @abstractmethod
    def fit(self) -> None:
        """Show the whole picture, and go on doing so when the widget is resized."""

    @abstractmethod
    def zoom_about(self, factor: float, point: QPointF) -> None:
        """Change the scale, so that what is under this point stays there."""

    @abstractmethod
    def pan(self, grip: QPointF, to: QPointF) -> None:
        """Move the picture, so that what was held at the grip comes to another point."""

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        """Zoom about a point, or about the usual one."""
        self.zoom_about(factor, around or self.usual_zoom_point())

    def usual_zoom_point(self) -> QPointF:
        """Return the point about which a key or a button zooms."""
        return self.area.center()

    def wheel_factor(self, units: int) -> float | None:
        """Return how much a turn of the wheel zooms, or None if it does nothing."""
        return _ZOOM_PER_WHEEL_UNIT**units

    def is_worth_refitting(self, event: QResizeEvent) -> bool:
        """Return whether a fitted picture should be fitted again after this change of size."""
        return True

    def on_press(self, event: QMouseEvent) -> None:
        """Answer a press, which may become a click or a drag."""

    def on_hover(self, event: QMouseEvent) -> None:
        """Answer a move with no button down."""

    def on_held_move(self, event: QMouseEvent, grip: QPointF) -> bool:
        """Answer a move with a button down, however short. Return True to keep it from panning."""
        return False

    def on_drop(self, event: QMouseEvent) -> None:
        """Answer the release that ends a drag."""

    def on_click(self, event: QMouseEvent) -> None:
        """Answer the release of any button that was not dragged."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_fitted and self.is_worth_refitting(event):
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor = self.wheel_factor(event.angleDelta().y())
        if factor is not None:
            self.zoom(factor, event.position() / (self.percent / 100))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()
        self._dragged = False
        self.on_press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        grip = self._grip
        if grip is None:
            self.on_hover(event)
            return
        if (event.position() - grip).manhattanLength() > self.drag_threshold:
            self._dragged = True
        is_taken = self.on_held_move(event, grip)
        if self._dragged and not is_taken:
            self.pan(grip, event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        if self._dragged:
            self.on_drop(event)
        else:
            self.on_click(event)


class CameraView(PanZoomView):
    """A view of something flat, with edges, through a camera. It cannot be panned out of sight."""

    def __init__(self) -> None:
        super().__init__()
        self.camera = Camera(1, 0, 0)

    @property
    @abstractmethod
    def pan_limits(self) -> QRectF:
        """Where the middle of the view may go, in the picture's own units."""

    @abstractmethod
    def whole_camera(self) -> Camera:
        """Return the camera that shows the whole picture."""

    def fit(self) -> None:
        self.camera = self.whole_camera()
        self._is_fitted = True
        self.update()

    def move_to(self, camera: Camera) -> None:
        """Take this camera, or the nearest one that keeps the middle of the view within bounds."""
        allowed = camera.transform.mapRect(self.pan_limits)
        middle = self.area.center()
        right = min(max(0, middle.x() - allowed.right()), middle.x() - allowed.left())
        down = min(max(0, middle.y() - allowed.bottom()), middle.y() - allowed.top())
        self.camera = Camera(camera.scale, camera.x + right, camera.y + down)
        self._is_fitted = False
        self.update()

    def pan(self, grip: QPointF, to: QPointF) -> None:
        self.move_to(self.camera.looking_at(self.camera.to_map(grip), to))
        self._grip = to
