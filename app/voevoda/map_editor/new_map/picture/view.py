"""Paints the picture, with its regions, its pins and the corners of its page."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF, QTransform

from voevoda.map_editor.new_map.picture.images import Shown
from voevoda.map_editor.new_map.picture.steered import PictureTool, SteeredPicture
from voevoda.maps.formats.steering import Pin
from voevoda.maps.model.geometry import Point
from voevoda.painting.camera import Camera
from voevoda.ui.pan_zoom import CameraView

PIN_RADIUS = 5
HANDLE_RADIUS = 8

_MARGIN = 14
_MOST_ZOOM = 24  # times the scale at which the whole is seen
_COUNTY_PIN = QColor("#c8102e")
_SEA_PIN = QColor("#1546c8")
_OFF_THE_PAGE = QColor(0, 0, 0, 140)
_NAME_BACKING = QColor(255, 255, 255, 215)
_WIDEST_NAME = 110


class PictureView(CameraView):
    """The picture's own pixels are its units."""

    def __init__(self, steered: SteeredPicture) -> None:
        super().__init__()
        self.steered = steered
        self.shown: Shown | None = None
        # These are what the mouse has under way.
        self.moving_corners: tuple[Point, ...] | None = None
        self.moving_pin: tuple[int, Point] | None = None
        self.stroke: list[Point] = []
        for signal in (steered.steered, steered.renamed, steered.tool_changed):
            signal.connect(self.update)

    def show_picture(self, shown: Shown | None) -> None:
        is_new = not (shown and self.shown and shown.source is self.shown.source)
        self.shown = shown
        if is_new:
            self.fit()
        self.update()

    @property
    def corners(self) -> tuple[Point, ...]:
        return self.moving_corners or self.steered.steering.corners or (self.shown.corners if self.shown else ())

    @property
    def pan_limits(self) -> QRectF:
        return QRectF(0, 0, self.shown.source.width, self.shown.source.height) if self.shown else QRectF(0, 0, 1, 1)

    def whole_camera(self) -> Camera:
        return Camera.fitting(self.pan_limits, self.area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))

    def zoom_about(self, factor: float, point: QPointF) -> None:
        least = self.whole_camera().scale
        scale = min(self.camera.scale * factor, _MOST_ZOOM * least)
        if scale <= least:
            self.fit()
        else:
            self.move_to(self.camera.zoomed(scale, point))

    def pixel_of(self, point: Point) -> QPointF:
        """Return where a point of the picture is shown."""
        return self.camera.to_screen(QPointF(*point))

    def _on_screen(self, points: Sequence[Point]) -> QPolygonF:
        return QPolygonF([self.pixel_of(point) for point in points])

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.shown:
            return
        with self.painter() as painter:
            self._paint_images(painter, self.shown)
            self._paint_page(painter)
            for index, pin in enumerate(self.steered.steering.pins):
                is_moving = self.moving_pin is not None and self.moving_pin[0] == index
                shown_pin = pin._replace(point=self.moving_pin[1]) if self.moving_pin and is_moving else pin
                self._paint_pin(painter, shown_pin, is_chosen=index == self.steered.chosen)
            painter.setPen(QPen(_COUNTY_PIN, 3))
            painter.drawPolyline(self._on_screen(self.stroke))

    def _paint_images(self, painter: QPainter, shown: Shown) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        place = self.camera.transform.mapRect(self.pan_limits)
        images = shown.source.images
        sharp_enough = (image for image in images if image.width() >= place.width() * self.pixel_ratio)
        painter.drawImage(place, next(sharp_enough, images[-1]))
        if shown.overlay:
            own_corners = QPolygonF(list(QPolygonF(QRectF(shown.overlay.rect())).toList())[:4])
            onto_page = QTransform()
            if QTransform.quadToQuad(own_corners, self._on_screen(shown.corners), onto_page):
                painter.setTransform(onto_page)
                painter.drawImage(0, 0, shown.overlay)
                painter.setTransform(QTransform())

    def _paint_page(self, painter: QPainter) -> None:
        outside = QPainterPath()
        outside.addRect(self.camera.transform.mapRect(self.pan_limits))
        outside.addPolygon(self._on_screen(self.corners))
        painter.fillPath(outside, _OFF_THE_PAGE)
        if self.steered.tool is PictureTool.CROP:
            painter.setPen(QPen(_SEA_PIN, 2))
            painter.drawPolygon(self._on_screen(self.corners))
            painter.setBrush(Qt.GlobalColor.white)
            for corner in self.corners:
                painter.drawEllipse(self.pixel_of(corner), HANDLE_RADIUS, HANDLE_RADIUS)

    def _paint_pin(self, painter: QPainter, pin: Pin, *, is_chosen: bool) -> None:
        colour = _SEA_PIN if pin.is_sea else _COUNTY_PIN
        painter.setPen(QPen(colour, 1.5, Qt.PenStyle.DotLine))
        for stroke in pin.strokes:
            painter.drawPolyline(self._on_screen(stroke))
        middle = self.pixel_of(pin.point)
        # The chosen pin is a bare ring, so that the artist's lettering can be read through it.
        painter.setPen(QPen(colour if is_chosen else Qt.GlobalColor.white, 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush if is_chosen else colour)
        painter.drawEllipse(middle, PIN_RADIUS, PIN_RADIUS)
        if pin.name and not is_chosen:
            metrics = painter.fontMetrics()
            name = metrics.elidedText(pin.name, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
            box = self.name_box(middle, QSizeF(metrics.horizontalAdvance(name) + 4, metrics.height()))
            painter.fillRect(box, _NAME_BACKING)
            painter.setPen(Qt.GlobalColor.black)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)

    def name_box(self, pin: QPointF, size: QSizeF) -> QRectF:
        """Return where the name of a pin goes: under it, but whole in the view for as long as the pin is in it."""
        box = QRectF(QPointF(pin.x() - size.width() / 2, pin.y() + PIN_RADIUS + 2), size)
        area = self.area
        if area.contains(pin):
            box.moveLeft(max(area.left(), min(box.left(), area.right() - size.width())))
            if box.bottom() > area.bottom():
                box.moveBottom(pin.y() - PIN_RADIUS - 2)
        return box
