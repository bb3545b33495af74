"""The map on screen: pan, zoom, clicks, and tokens that slide."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QEasingCurve, QMarginsF, QPointF, QRect, QRectF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent, QRegion, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from voevoda.maps.model.board import Board
from voevoda.painting.camera import Camera
from voevoda.painting.inks import Inks, pen, smoothly
from voevoda.painting.map.arrows import paint_battle_mark, paint_routes, route_bounds
from voevoda.painting.map.ground import paint_lit
from voevoda.painting.map.outlines import Outlines
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import paint_crowds, stamp_tokens
from voevoda.ui.map.layers import Layers, Picture
from voevoda.war.rules.visibility.view import View

SLIDE_MS = 280

_CLOSEST_FIT = 1.3
_SETTLE_MS = 90


def _around(box: QRectF) -> QRect:
    return box.adjusted(-8, -8, 8, 8).toAlignedRect()


class MapView(QWidget):
    clicked = Signal(str, str)  # a sector and a unit; either may be empty
    dropped = Signal(str, str)  # a unit, and the sector to which its token was dragged

    furthest, closest = 0.7, 4.0  # scales, the first as a share of that of the whole map
    tracing = 0.0

    def __init__(self, outlines_of: Callable[[Board], Outlines], view: View, inks: Inks) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(300, 300)
        self._outlines_of = outlines_of
        self.outlines = outlines_of(view.board)
        self.picture = Picture(view)
        self.camera = Camera(1, 0, 0)
        self._inks = inks
        self._fitted = True
        self._was_led = False  # away from the whole map, by `follow` and not by the master
        self._layers = Layers()
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.update)
        self._slide = QVariantAnimation(self)
        self._slide.setStartValue(0.0)
        self._slide.setEndValue(1.0)
        self._slide.setDuration(SLIDE_MS)
        self._slide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._slide.valueChanged.connect(self._slid)
        self._slide_from: dict[str, QPointF] = {}  # in the map's own units
        self._sliding = QRegion()
        self._grip: QPointF | None = None
        self._dragged = False
        self.moves_tokens: Callable[[], bool] = lambda: False
        self._carried: tuple[str, QPointF] | None = None

    def _slid(self) -> None:
        self.update(self._sliding)

    @property
    def scene(self) -> Scene:
        return Scene(self.outlines, self.picture.view, self.camera, QRectF(self.rect()), self._inks, self.tracing)

    def show_picture(self, picture: Picture, *, slide: bool = False) -> None:
        """Only what differs is painted again, since this happens at every key."""
        outlines = self._outlines_of(picture.view.board)
        if not self.isVisible() or self._layers.scene is None or outlines is not self.outlines:
            is_other = outlines.lineage is not self.outlines.lineage
            self._slide.stop()
            self.picture, self.outlines = picture, outlines
            if is_other:
                self._layers.overview = None
                self.fit()
            self.update()
            return
        before = self.token_boxes()
        old, old_places = self.picture, self._layers.places
        damage = self._sliding if self._slide.state() == QVariantAnimation.State.Running else QRegion()
        self._slide.stop()
        self.picture = picture
        damage += self._layers.prepare(self.scene, picture, self.devicePixelRatioF()).toAlignedRect()
        after = self._layers.places
        moved = [code for code in before.keys() | after.tokens.keys() if before.get(code) != after.tokens.get(code)]
        self._slide_from = {
            code: self.camera.on_map(before[code].center()) for code in moved if slide and code in before
        }
        if picture.view.tokens is not old.view.tokens:
            moved += [code for code in after.tokens if picture.view.tokens[code] != old.view.tokens.get(code)]
        self._sliding = QRegion()
        for code in {*moved, *set(old.ringed).symmetric_difference(picture.ringed)}:
            self._sliding += _around(before.get(code, QRectF()) | after.tokens.get(code, QRectF()))
        spots = [*old_places.battles, *after.battles] * (old_places.battles != after.battles)
        spots += [corner for corner, _count in (*old_places.more, *after.more)] * (old_places.more != after.more)
        for box in (*(QRectF(spot, spot).adjusted(-14, -14, 14, 14) for spot in spots), *self._marked(old, picture)):
            damage += _around(box)
        if self._slide_from:
            self._slide.start()
        self.update(damage + self._sliding)

    def _marked(self, old: Picture, new: Picture) -> Iterator[QRectF]:
        """Where the two pictures' lights and arrows differ."""
        for code in set(old.lit).symmetric_difference(new.lit):
            yield self.camera.transform.mapRect(self.outlines.fill(code).boundingRect())
        for route in (*old.routes, *new.routes) if old.routes != new.routes else ():
            yield route_bounds(self.scene, route)

    @property
    def bounds(self) -> QRectF:
        return self.outlines.bounds

    @property
    def roaming(self) -> QRectF:
        """Where the middle of the view may go."""
        return self.bounds

    def _whole(self) -> Camera:
        return Camera.fitting(self.bounds, QRectF(self.rect()).adjusted(6, 6, -6, -6), _CLOSEST_FIT)

    def fit(self) -> None:
        self.camera, self._fitted, self._was_led = self._whole(), True, False
        self.update()

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        scale = min(max(self.camera.scale * factor, self.furthest * self._whole().scale), self.closest)
        self.move_to(self.camera.zoomed(scale, around or QRectF(self.rect()).center()))

    def move_to(self, camera: Camera) -> None:
        """While the camera moves, the last painting is stretched. It is painted afresh when the camera rests."""
        sheet, middle = camera.transform.mapRect(self.roaming), QRectF(self.rect()).center()
        dx = min(max(0, middle.x() - sheet.right()), middle.x() - sheet.left())
        dy = min(max(0, middle.y() - sheet.bottom()), middle.y() - sheet.top())
        self.camera, self._fitted = Camera(camera.scale, camera.x + dx, camera.y + dy), False
        self._was_led = False
        self._settling.start()
        self.update()

    def follow(self, sectors: Iterable[str], covered: QMarginsF | None = None) -> None:
        """Bring these sectors into sight, if they are not in it."""
        spots = [self.outlines.anchor(code) for code in sectors]
        clear = QRectF(self.rect()).marginsRemoved(covered or QMarginsF()).adjusted(12, 22, -12, -22)
        legible = self.scene.county_size >= 30
        if spots and not (legible and all(clear.contains(self.camera.shown(spot)) for spot in spots)):
            scaled = self.camera if legible else Camera(0.7, 0, 0)
            self._was_led = self._was_led or self._fitted
            self.camera, self._fitted = scaled.looking_at(spots[-1], clear.center()), False
            self.update()

    def come_back(self) -> None:
        if self._was_led:
            self.fit()

    def token_boxes(self) -> dict[str, QRectF]:
        self._layers.prepare(self.scene, self.picture, self.devicePixelRatioF())
        if self._slide.state() != QVariantAnimation.State.Running:
            return self._layers.places.tokens
        left = 1 - self._slide.currentValue()
        return {
            code: box.translated((self.camera.shown(start) - box.center()) * left)
            if (start := self._slide_from.get(code))
            else box
            for code, box in self._layers.places.tokens.items()
        }

    def paintEvent(self, event: QPaintEvent) -> None:
        with smoothly(self) as painter:
            layers, scene, picture = self._layers, self.scene, self.picture
            # In larger type the layers may fall a dot short of the edge.
            painter.fillRect(event.rect().adjusted(-1, -1, 1, 1), QColor(self._inks.table))
            # A stretched painting must be of this very picture, or it could show a secret a moment too long.
            if self._settling.isActive() and layers.scene and layers.picture is picture:
                scene = layers.scene
                if layers.overview:
                    painter.setTransform(layers.overview[0].transform.inverted()[0] * self.camera.transform)
                    painter.drawPixmap(0, 0, layers.overview[1])
                painter.setTransform(scene.camera.transform.inverted()[0] * self.camera.transform)
                boxes = self._layers.places.tokens
            else:
                boxes, scene = self.token_boxes(), scene._replace(frame=QRectF(_around(QRectF(event.rect()))))
            painter.drawPixmap(0, 0, layers.ground)
            paint_lit(painter, scene, picture.lit)
            painter.drawPixmap(0, 0, layers.lettering)
            paint_routes(painter, scene, picture.routes)
            for spot in self._layers.places.battles:
                paint_battle_mark(painter, spot, self._inks)
            if self._carried and self._dragged and (box := boxes.get(self._carried[0])):
                boxes = boxes | {self._carried[0]: box.translated(self._carried[1] - box.center())}
            stamp_tokens(painter, scene, boxes, self.devicePixelRatioF())
            paint_crowds(painter, self._layers.places.more, self._inks)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for stroke in (pen(self._inks.light, 4.5), pen("#111111", 1.3)):
                painter.setPen(stroke)
                for code in boxes.keys() & picture.ringed:
                    painter.drawRoundedRect(boxes[code].adjusted(-2.5, -2.5, 2.5, 2.5), 5, 5)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0016 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip, self._dragged = event.position(), False
        if (
            self.moves_tokens()
            and event.button() == Qt.MouseButton.LeftButton
            and (unit := self._unit_at(event.position()))
        ):
            self._carried = unit, event.position()

    def _unit_at(self, spot: QPointF) -> str:
        return next((code for code, box in reversed(self.token_boxes().items()) if box.contains(spot)), "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._carried and self._grip is not None:
            self._carried = self._carried[0], event.position()
            self._dragged = self._dragged or (event.position() - self._grip).manhattanLength() > 5
            self.update()
        elif self._grip is not None and (self._dragged or (event.position() - self._grip).manhattanLength() > 5):
            self.move_to(self.camera.looking_at(self.camera.on_map(self._grip), event.position()))
            self._grip, self._dragged = event.position(), True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        carried, self._carried = self._carried, None
        if carried and self._dragged:
            self.update()
            if carried[0] in self.picture.view.tokens and (
                to := self.outlines.sector_at(self.camera.on_map(event.position()))
            ):
                self.dropped.emit(carried[0], to)
        elif not self._dragged and event.button() == Qt.MouseButton.LeftButton:
            unit = self._unit_at(event.position())
            sector = (
                self.picture.view.tokens[unit].at
                if unit
                else self.outlines.sector_at(self.camera.on_map(event.position()))
            )
            self.clicked.emit(sector or "", unit)
        self._grip = None
