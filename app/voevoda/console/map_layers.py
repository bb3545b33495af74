"""The parts of a map's painting that are slow to make, each kept until what it shows changes."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from voevoda.drawing.arrows import paint_routes
from voevoda.drawing.ground import paint_ground, paint_holdings
from voevoda.drawing.inks import smoothly
from voevoda.drawing.labels import Label, labels_hold, paint_labels, place_labels
from voevoda.drawing.placing import Placer, Places
from voevoda.drawing.scene import Scene
from voevoda.game.board import Place
from voevoda.war.view import Route, View

_MOST_MENDED = 12  # counties; if more have changed, their layers are painted afresh


class Picture(NamedTuple):
    view: View
    routes: tuple[Route, ...] = ()
    faint_routes: tuple[Route, ...] = ()
    lit: tuple[str, ...] = ()  # sectors
    ringed: tuple[str, ...] = ()  # units
    battles: tuple[Place, ...] = ()


class Layers:
    _placer: Placer

    def __init__(self) -> None:
        self._terrain = self._held = self.ground = self.lettering = QPixmap()
        self._ratio = 0.0
        self._labels: list[Label] = []
        self.places = Places({}, [], [])
        self.scene: Scene | None = None
        self.picture: Picture | None = None

    def prepare(self, scene: Scene, picture: Picture, ratio: float) -> QRectF:
        """Gives the part of the ground that has changed."""
        was, counties, changed = self.picture, picture.view.counties, QRectF()
        if (
            not self.scene
            or not was
            or (self.scene.camera, self.scene.frame, self._ratio) != (scene.camera, scene.frame, ratio)
        ):
            was, changed, self._ratio = None, scene.frame, ratio
            self._paint_afresh(scene, ratio)
        elif counties is not was.view.counties and counties != was.view.counties:
            changed = self._mend(scene, [code for code in counties if counties[code] != was.view.counties[code]])
        if not was or not changed.isEmpty() or (picture.view.tokens, picture.battles) != (was.view.tokens, was.battles):
            self.places = self._placer.place(picture.view.tokens, picture.battles)
        if not was or not changed.isEmpty() or picture.faint_routes != was.faint_routes:
            self.ground = self._held
            if picture.faint_routes:
                self.ground = self._held.copy()
                with smoothly(self.ground) as painter:
                    painter.setOpacity(0.6)
                    paint_routes(painter, scene, picture.faint_routes)
            if not was or picture.faint_routes != was.faint_routes:
                changed = scene.frame
        self.scene, self.picture = scene, picture
        return changed

    def _paint_afresh(self, scene: Scene, ratio: float) -> None:
        def blank(colour: QColor) -> QPixmap:
            pixmap = QPixmap(scene.frame.size().toSize() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(colour)
            return pixmap

        self._terrain, self.lettering = blank(QColor(scene.inks.table)), blank(QColor(Qt.GlobalColor.transparent))
        with smoothly(self._terrain) as painter:
            paint_ground(painter, scene)
        self._held, self._labels = self._terrain.copy(), []
        self._mend(scene, None)

    def _mend(self, scene: Scene, counties: list[str] | None) -> QRectF:
        """Paint holders and labels again, but only around the counties that have changed."""
        old = self._labels
        if counties is None or not labels_hold(scene, old, counties):
            self._labels = place_labels(scene)
        if counties is None:
            self._placer = Placer(scene, self._labels)
        elif old is not self._labels:
            self._placer.keep_off(self._labels)
        before, now = ({label.code: label for label in labels} for labels in (old, self._labels))
        differing = [label for label in (*old, *self._labels) if before.get(label.code) != now.get(label.code)]
        area = QRectF(scene.frame)
        if counties and len(counties) <= _MOST_MENDED:
            boxes = [scene.camera.transform.mapRect(scene.outlines.fills[code].boundingRect()) for code in counties]
            margin = 0.2 * scene.county_size + 4
            area = QRectF()
            for box in (*boxes, *(label.box for label in differing)):
                area |= box.adjusted(-margin, -margin, margin, margin)
            area = QRectF(area.toAlignedRect())
        inside = [label for label in self._labels if label.box.adjusted(-4, -4, 4, 4).intersects(area)]
        self._repaint(
            self._held, area, self._terrain, lambda painter: paint_holdings(painter, scene._replace(frame=area))
        )
        self._repaint(self.lettering, area, None, lambda painter: paint_labels(painter, scene, inside))
        return area

    def _repaint(self, layer: QPixmap, area: QRectF, under: QPixmap | None, paint: Callable[[QPainter], None]) -> None:
        with smoothly(layer) as painter:
            painter.setClipRect(area)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawPixmap(0, 0, under) if under else painter.fillRect(area, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            paint(painter)
