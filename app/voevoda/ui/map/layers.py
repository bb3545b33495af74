"""The parts of a map's painting that are slow to make, each kept until what it shows changes."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from voevoda.maps.model.board import Place
from voevoda.painting.camera import Camera
from voevoda.painting.inks import smoothly
from voevoda.painting.map.arrows import paint_routes
from voevoda.painting.map.ground import paint_ground, paint_holdings
from voevoda.painting.map.labels import Label, labels_hold, paint_labels, place_labels
from voevoda.painting.map.marks import Marks, paint_marks
from voevoda.painting.map.placing import Placer, Places
from voevoda.painting.map.scene import Scene
from voevoda.war.rules.visibility.view import Route, View

_MOST_MENDED = 12  # counties; if more have changed, their layers are painted afresh


class Picture(NamedTuple):
    view: View
    routes: tuple[Route, ...] = ()
    faint_routes: tuple[Route, ...] = ()
    lit: tuple[str, ...] = ()  # sectors
    ringed: tuple[str, ...] = ()  # units
    battles: tuple[Place, ...] = ()
    marks: Marks = Marks()


def _follows(new: Scene, old: Scene) -> bool:
    """Whether the same part is seen of the same map, or of its very next edit."""
    one, other = new.outlines, old.outlines
    edited = one.lineage is other.lineage and one.serial == other.serial + 1 and one.damage is not None
    return (one is other or edited) and (new.camera, new.frame, new.tracing) == (old.camera, old.frame, old.tracing)


def _relabelled(old: View, new: View) -> list[str]:
    """The sectors whose holders, forts or items differ."""
    is_same = new.counties is old.counties or new.counties == old.counties
    codes = [] if is_same else [code for code, county in new.counties.items() if county != old.counties[code]]
    return codes + [item.at for _code, item in new.items.items() ^ old.items.items()]


class Layers:
    _placer: Placer

    def __init__(self) -> None:
        self._terrain = self._held = self.ground = self.lettering = QPixmap()
        self._ratio = 0.0
        self._labels: list[Label] = []
        self.places = Places({}, [], [])
        self.scene: Scene | None = None
        self.picture: Picture | None = None
        self.overview: tuple[Camera, QPixmap] | None = None  # the whole land, to show where a moved map is not painted

    def prepare(self, scene: Scene, picture: Picture, ratio: float) -> QRectF:
        """Gives the part of the ground that has changed."""
        was, changed = self.picture, QRectF()
        restyled = was and was.view.factions is not picture.view.factions and was.view.factions != picture.view.factions
        if not self.scene or not was or restyled or self._ratio != ratio or not _follows(scene, self.scene):
            was, changed, self._ratio = None, scene.frame, ratio
            self._paint_afresh(scene, ratio)
        elif scene.outlines is not self.scene.outlines:
            changed = self._redraw(scene)
        elif relabelled := _relabelled(was.view, picture.view):
            changed = self._mend(scene, relabelled)
        if not was or not changed.isEmpty() or (picture.view.tokens, picture.battles) != (was.view.tokens, was.battles):
            self.places = self._placer.place(picture.view.tokens, picture.battles)
        overlay_differs = not was or (picture.faint_routes, picture.marks) != (was.faint_routes, was.marks)
        if overlay_differs or not changed.isEmpty():
            self.ground = self._held
            if picture.faint_routes or any(picture.marks):
                self.ground = self._held.copy()
                with smoothly(self.ground) as painter:
                    paint_marks(painter, scene, picture.marks)
                    painter.setOpacity(0.6)
                    paint_routes(painter, scene, picture.faint_routes)
            if overlay_differs:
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
        if scene.frame.contains(scene.sheet):
            self.overview = scene.camera, self._terrain
        self._mend(scene, None)

    def _redraw(self, scene: Scene) -> QRectF:
        """Paint again only the ground that an edit has touched."""
        margin = 0.3 * scene.county_size + 6
        area = scene.camera.transform.mapRect(scene.outlines.damage or QRectF())
        area = QRectF(area.adjusted(-margin, -margin, margin, margin).toAlignedRect()) & scene.frame

        def paint(painter: QPainter) -> None:
            painter.fillRect(area, QColor(scene.inks.table))
            paint_ground(painter, scene._replace(frame=area))

        if not area.isEmpty():
            self._repaint(self._terrain, area, None, paint)
        self._mend(scene, None, area)
        return scene.frame

    def _mend(self, scene: Scene, counties: list[str] | None, redrawn: QRectF | None = None) -> QRectF:
        """Paint holders and labels again, but only around the counties, or the ground, that have changed."""
        old = self._labels
        if redrawn is not None:
            changed = scene.outlines.changed
            kept = [label for label in old if label.code not in changed and not label.box.intersects(redrawn)]
            self._labels = place_labels(scene, kept)
        elif counties is None or not labels_hold(scene, old, counties):
            self._labels = place_labels(scene)
        if counties is None:
            self._placer = Placer(scene, self._labels if scene.view.factions else [])
        elif old is not self._labels:
            self._placer.keep_off(self._labels)
        before, now = ({label.code: label for label in labels} for labels in (old, self._labels))
        differing = [label for label in (*old, *self._labels) if before.get(label.code) != now.get(label.code)]
        area = QRectF(scene.frame)
        if redrawn is not None or (counties and len(counties) <= _MOST_MENDED):
            boxes = [scene.camera.transform.mapRect(scene.outlines.fill(c).boundingRect()) for c in counties or ()]
            margin = 0.2 * scene.county_size + 4
            area = QRectF(redrawn or QRectF())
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
