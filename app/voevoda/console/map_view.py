"""The map on screen: pan, zoom, clicks, and tokens that slide."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QMarginsF, QPointF, QRectF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from voevoda.drawing.arrows import paint_battle_mark, paint_routes
from voevoda.drawing.camera import Camera
from voevoda.drawing.ground import paint_ground, paint_lit
from voevoda.drawing.inks import Inks, pen, smoothly
from voevoda.drawing.labels import Label, paint_labels, place_labels
from voevoda.drawing.outlines import Outlines
from voevoda.drawing.placing import Places, place_pieces
from voevoda.drawing.scene import Scene
from voevoda.drawing.tokens import paint_tokens
from voevoda.game.board import Place
from voevoda.war.view import Route, View

SLIDE_MS = 280

_CLOSEST, _CLOSEST_FIT = 4.0, 1.3
_SETTLE_MS = 90


class Picture(NamedTuple):
    view: View
    routes: tuple[Route, ...] = ()
    faint_routes: tuple[Route, ...] = ()
    lit: tuple[str, ...] = ()  # sectors
    ringed: tuple[str, ...] = ()  # units
    battles: tuple[Place, ...] = ()


class MapView(QWidget):
    clicked = Signal(str, str)  # a sector and a unit; either may be empty

    def __init__(self, outlines: Outlines, view: View, inks: Inks) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(300, 300)
        self.outlines = outlines
        self.picture = Picture(view)
        self.camera = Camera(1, 0, 0)
        self._inks = inks
        self._fitted = True
        # Painting the ground is slow, so it is kept until what it shows changes.
        self._ground, self._ground_key = QPixmap(), object()
        self._lettering = QPixmap()
        self._labels: list[Label] = []
        self._places, self._places_key = Places({}, []), object()
        self._still, self._still_key = QPixmap(), object()
        self._painted_for = self.camera
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.update)
        self._slide = QVariantAnimation(self)
        self._slide.setStartValue(0.0)
        self._slide.setEndValue(1.0)
        self._slide.setDuration(SLIDE_MS)
        self._slide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._slide.valueChanged.connect(self._slid)
        self._slide_from: dict[str, QPointF] = {}  # in the map's own units
        self._grip: QPointF | None = None
        self._dragged = False

    def _slid(self) -> None:
        self.update()

    @property
    def scene(self) -> Scene:
        return Scene(self.outlines, self.picture.view, self.camera, QRectF(self.rect()), self._inks)

    def show_picture(self, picture: Picture, *, slide: bool = False) -> None:
        before = self.token_boxes() if slide and self.isVisible() else {}
        self._slide.stop()
        self._slide_from = {code: self.camera.on_map(box.center()) for code, box in before.items()}
        self.picture = picture
        if before:
            self._slide.start()
        self.update()

    def _whole(self) -> Camera:
        return Camera.fitting(self.outlines.bounds, QRectF(self.rect()).adjusted(6, 6, -6, -6), _CLOSEST_FIT)

    def fit(self) -> None:
        self.camera, self._fitted = self._whole(), True
        self.update()

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        scale = min(max(self.camera.scale * factor, 0.7 * self._whole().scale), _CLOSEST)
        self._move_to(self.camera.zoomed(scale, around or QRectF(self.rect()).center()))

    def _move_to(self, camera: Camera) -> None:
        """While the camera moves, the last painting is stretched. It is painted afresh when the camera rests."""
        sheet, middle = camera.transform.mapRect(self.outlines.bounds), QRectF(self.rect()).center()
        dx = min(max(0, middle.x() - sheet.right()), middle.x() - sheet.left())
        dy = min(max(0, middle.y() - sheet.bottom()), middle.y() - sheet.top())
        self.camera, self._fitted = Camera(camera.scale, camera.x + dx, camera.y + dy), False
        self._settling.start()
        self.update()

    def follow(self, sectors: Iterable[str], covered: QMarginsF | None = None) -> None:
        """Bring these sectors into sight, if they are not in it."""
        spots = [self.outlines.anchors[code] for code in sectors]
        clear = QRectF(self.rect()).marginsRemoved(covered or QMarginsF()).adjusted(12, 22, -12, -22)
        legible = self.scene.county_size >= 30
        if spots and not (legible and all(clear.contains(self.camera.shown(spot)) for spot in spots)):
            scaled = self.camera if legible else Camera(0.7, 0, 0)
            self.camera, self._fitted = scaled.looking_at(spots[-1], clear.center()), False
            self.update()

    def token_boxes(self) -> dict[str, QRectF]:
        self._prepare()
        if self._slide.state() != QVariantAnimation.State.Running:
            return self._places.tokens
        left = 1 - self._slide.currentValue()
        return {
            code: box.translated((self.camera.shown(start) - box.center()) * left)
            if (start := self._slide_from.get(code))
            else box
            for code, box in self._places.tokens.items()
        }

    def _blank(self, colour: QColor) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(colour)
        return pixmap

    def _prepare(self) -> None:
        scene, picture, ratio = self.scene, self.picture, self.devicePixelRatioF()
        ground_key = (self.camera, self.size(), ratio, picture.view.counties)
        if ground_key != self._ground_key:
            self._ground_key, self._labels = ground_key, place_labels(scene)
            self._ground, self._lettering = self._blank(QColor(self._inks.table)), self._blank(QColor(0, 0, 0, 0))
            with smoothly(self._ground) as painter:
                paint_ground(painter, scene)
            with smoothly(self._lettering) as painter:
                paint_labels(painter, scene, self._labels)
        if (places_key := (ground_key, picture.view.tokens, picture.battles)) != self._places_key:
            self._places, self._places_key = place_pieces(scene, self._labels, picture.battles), places_key
        if (still_key := (ground_key, picture.faint_routes)) != self._still_key:
            self._still, self._still_key = self._ground.copy(), still_key
            with smoothly(self._still) as painter:
                painter.setOpacity(0.55)
                paint_routes(painter, scene, picture.faint_routes)
        self._painted_for = self.camera

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smoothly(self) as painter:
            # A stretched painting must be of this very view, or it could show a secret a moment too long.
            if self._settling.isActive() and self._is_current():
                painter.fillRect(self.rect(), QColor(self._inks.table))
                painter.setTransform(self._painted_for.transform.inverted()[0] * self.camera.transform)
                boxes = self._places.tokens
            else:
                boxes = self.token_boxes()
            scene, picture = self.scene._replace(camera=self._painted_for), self.picture
            painter.drawPixmap(0, 0, self._still)
            paint_lit(painter, scene, picture.lit)
            painter.drawPixmap(0, 0, self._lettering)
            paint_routes(painter, scene, picture.routes)
            for spot in self._places.battles:
                paint_battle_mark(painter, spot, self._inks)
            paint_tokens(painter, scene, boxes)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for stroke in (pen(self._inks.light, 4.5), pen("#111111", 1.3)):
                painter.setPen(stroke)
                for code in boxes.keys() & picture.ringed:
                    painter.drawRoundedRect(boxes[code].adjusted(-2.5, -2.5, 2.5, 2.5), 5, 5)

    def _is_current(self) -> bool:
        picture = self.picture
        ground_key = (self._painted_for, self.size(), self.devicePixelRatioF(), picture.view.counties)
        same_places = self._places_key == (ground_key, picture.view.tokens, picture.battles)
        return same_places and self._still_key == (ground_key, picture.faint_routes)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0016 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip, self._dragged = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and (self._dragged or (event.position() - self._grip).manhattanLength() > 5):
            self._move_to(self.camera.looking_at(self.camera.on_map(self._grip), event.position()))
            self._grip, self._dragged = event.position(), True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._dragged and event.button() == Qt.MouseButton.LeftButton:
            unit = next(
                (code for code, box in reversed(self.token_boxes().items()) if box.contains(event.position())), ""
            )
            sector = (
                self.picture.view.tokens[unit].at
                if unit
                else self.outlines.sector_at(self.camera.on_map(event.position()))
            )
            self.clicked.emit(sector or "", unit)
        self._grip = None
