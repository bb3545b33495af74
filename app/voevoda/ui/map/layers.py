"""The parts of a map's painting that are slow to make, each kept until what it shows changes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion

from voevoda.base import progress
from voevoda.maps.model.board import Place
from voevoda.painting.camera import Camera
from voevoda.painting.inks import antialiased_painter
from voevoda.painting.map.arrows import paint_arrows
from voevoda.painting.map.backdrop import is_decoded
from voevoda.painting.map.cells import Cells
from voevoda.painting.map.content import MapContent
from voevoda.painting.map.ground import paint_ground
from voevoda.painting.map.labels import Label, Lettering, labels_still_fit, paint_labels, place_labels
from voevoda.painting.map.marks import paint_marks
from voevoda.painting.map.placement import Placement, Placer
from voevoda.painting.map.political import counties_by_holder, paint_holdings, paint_treaties
from voevoda.painting.map.province_names import paint_province_names, place_province_names
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import stamp_token
from voevoda.ui.map.overlay import Overlay

_MOST_PATCHED = 12  # counties; if more have changed, all the holders and labels are painted again
# Beyond these, painting takes more than some hundredths of a second.
_MOST_PAINTED_AT_ONCE = 300  # sectors and tokens
_MOST_PAINTED_AT_FIRST = 120  # the first painting has no kept pictures of tokens and labels to help it
_MOST_TOKENS_WITH_NEW_LABELS = 20
_MOST_ARROWS_AT_ONCE = 300
_FAINT = 0.7  # the opacity of faint arrows


class Overview(NamedTuple):
    """The whole land as it was last seen. It shows wherever a moving map has not been painted yet."""

    camera: Camera
    pixmap: QPixmap


class LayerCache:
    """Keeps a map's ground and labels as pixmaps, and its tokens' places, and patches them as the map changes."""

    _cells: Cells
    _placer: Placer

    def __init__(self) -> None:
        self._terrain = QPixmap()  # land, sea and borders
        self._holdings = QPixmap()  # the terrain, with the holders' colours
        self.ground = QPixmap()  # the holdings, with the marks and the faint arrows
        self.lettering = QPixmap()  # the labels, on nothing
        self.placement = Placement.empty()
        self.overview: Overview | None = None
        # What they were made for.
        self.scene: Scene | None = None
        self.overlay = Overlay()
        self._pixel_ratio = 0.0
        self._labels: list[Label] = []
        self._province_names: list[Lettering] = []

    def prepare(self, scene: Scene, overlay: Overlay, pixel_ratio: float) -> QRectF:
        """Bring the layers up to date, and return the part of the ground that has changed."""
        if old := self._scene_to_patch(scene, pixel_ratio):
            changed = self._patch(old, scene, overlay)
        else:
            self._pixel_ratio = pixel_ratio
            self._paint_afresh(scene, overlay)
            changed = scene.frame
        self.scene = scene
        self.overlay = overlay
        return changed

    def is_slow_to_prepare(self, scene: Scene, overlay: Overlay, pixel_ratio: float) -> bool:
        """Return whether `prepare` would hold the window up, so that new layers are better made in another thread."""
        old = self._scene_to_patch(scene, pixel_ratio)
        if old is None:
            if (scene.look or scene.tracing) and not is_decoded(scene.outlines, scene.camera.scale * pixel_ratio):
                return True
            most = _MOST_PAINTED_AT_ONCE if self.scene else _MOST_PAINTED_AT_FIRST
            return len(scene.outlines.sectors) + len(scene.content.tokens) > most
        new_tokens = _count_new_tokens(old.content, scene.content)
        if new_tokens > _MOST_PAINTED_AT_ONCE:
            return True
        is_large = len(scene.outlines.sectors) + len(scene.content.tokens) > _MOST_PAINTED_AT_FIRST
        if is_large and scene.outlines is old.outlines:
            relabelled = len(_relabelled_sectors(old.content, scene.content))
            # After a whole turn of marches and captures, nearly all is placed and painted as if for the first time.
            if relabelled > _MOST_PATCHED or (relabelled and new_tokens > _MOST_TOKENS_WITH_NEW_LABELS):
                return True
        if len(overlay.faint_arrows) <= _MOST_ARROWS_AT_ONCE:
            return False
        return scene.content is not old.content or self._is_new(overlay)

    def work_ahead(self, content: MapContent, battles: Iterable[Place]) -> None:
        """Work out the places and frontiers that are likely to be shown next. On a large map that takes too long."""
        scene = self.scene
        if scene is None or len(scene.outlines.sectors) + len(content.tokens) > _MOST_PAINTED_AT_ONCE:
            return
        self._placer.place(content.tokens, battles)
        for counties in counties_by_holder(content).values():
            scene.outlines.band(frozenset(counties))  # which the outlines then remember

    def _scene_to_patch(self, scene: Scene, pixel_ratio: float) -> Scene | None:
        if self.scene and pixel_ratio == self._pixel_ratio and _can_be_patched(self.scene, scene):
            return self.scene
        return None

    def _is_new(self, overlay: Overlay) -> bool:
        """Return whether the part of the overlay that is painted into the ground has changed."""
        return _differ(overlay.faint_arrows, self.overlay.faint_arrows) or overlay.marks != self.overlay.marks

    def _paint_afresh(self, scene: Scene, overlay: Overlay) -> None:
        self._terrain = self._blank_layer(scene, QColor(scene.inks.background))
        self.lettering = self._blank_layer(scene, QColor(Qt.GlobalColor.transparent))
        with antialiased_painter(self._terrain) as painter:
            paint_ground(painter, scene)
        progress.report(0.3)
        self._holdings = self._terrain.copy()
        if scene.frame.contains(scene.sheet):
            self.overview = Overview(scene.camera, self._terrain)
        self._label_afresh(scene, kept=[])
        self._paint_holders_and_labels(scene, scene.frame)
        progress.report(0.4)
        self.placement = self._placer.place(scene.content.tokens, overlay.battles)
        progress.report(0.6)
        self._paint_overlay(scene, overlay)

    def _blank_layer(self, scene: Scene, colour: QColor) -> QPixmap:
        layer = QPixmap(scene.frame.size().toSize() * self._pixel_ratio)
        layer.setDevicePixelRatio(self._pixel_ratio)
        layer.fill(colour)
        return layer

    def _label_afresh(self, scene: Scene, kept: list[Label]) -> None:
        """Place the labels for a new camera or new outlines, and make ready to place tokens among them."""
        self._cells = Cells(scene)
        self._labels = place_labels(scene, self._cells, kept)
        self._province_names = place_province_names(scene, self._cells, self._labels)
        # A map with no factions has no tokens to keep off its labels.
        labels = self._labels if scene.content.factions else []
        self._placer = Placer(scene, self._cells, labels, self._province_names, chips=True)

    def _patch(self, old: Scene, scene: Scene, overlay: Overlay) -> QRectF:
        """Paint again only what differs, and return the part of the ground that has changed."""
        changed = QRectF()
        if scene.outlines is not old.outlines:
            self._patch_edited_ground(scene)
            changed = scene.frame
        elif sectors := _relabelled_sectors(old.content, scene.content):
            changed = self._patch_sectors(scene, sectors)

        is_ground_new = not changed.isEmpty()
        tokens = scene.content.tokens
        if is_ground_new or _differ(tokens, old.content.tokens) or overlay.battles != self.overlay.battles:
            self.placement = self._placer.place(tokens, overlay.battles)
        is_overlay_new = self._is_new(overlay)
        if is_overlay_new or is_ground_new:
            self._paint_overlay(scene, overlay)
        return scene.frame if is_overlay_new else changed

    def _patch_edited_ground(self, scene: Scene) -> None:
        """Paint again the ground that an edit of the map has touched, and the labels on it."""
        margin = 0.3 * scene.county_size + 6
        damage = scene.camera.transform.mapRect(scene.outlines.damage or QRectF())
        area = QRectF(damage.adjusted(-margin, -margin, margin, margin).toAlignedRect()) & scene.frame
        if not area.isEmpty():
            with _repainting(self._terrain, area) as painter:
                painter.fillRect(area, QColor(scene.inks.background))
                paint_ground(painter, scene._replace(frame=area))

        old_labels = self._labels
        edited = scene.outlines.changed
        kept = [label for label in old_labels if label.code not in edited and not label.box.intersects(area)]
        self._label_afresh(scene, kept)
        self._paint_holders_and_labels(scene, _widened(area, _changed_boxes(old_labels, self._labels), scene))

    def _patch_sectors(self, scene: Scene, sectors: list[str]) -> QRectF:
        """Paint the holders and labels again around these sectors, and return the area that this took."""
        old_labels = self._labels
        if not labels_still_fit(scene, old_labels, sectors):
            self._labels = place_labels(scene, self._cells)
            self._province_names = place_province_names(scene, self._cells, self._labels)
            self._placer.keep_off(self._labels, self._province_names)
        # A treaty's line moves with the land of its factions, and a province's name makes way for any label.
        if len(sectors) <= _MOST_PATCHED and not scene.style.treaties and not scene.style.letters_provinces:
            boxes = [*map(scene.sector_bounds, sectors), *_changed_boxes(old_labels, self._labels)]
            area = _widened(QRectF(), boxes, scene)
        else:
            area = QRectF(scene.frame)
        self._paint_holders_and_labels(scene, area)
        return area

    def _paint_holders_and_labels(self, scene: Scene, area: QRectF) -> None:
        with _repainting(self._holdings, area, under=self._terrain) as painter:
            paint_holdings(painter, scene._replace(frame=area))
            if scene.style.treaties:
                paint_treaties(painter, scene)
        labels = [label for label in self._labels if label.box.adjusted(-4, -4, 4, 4).intersects(area)]
        with _repainting(self.lettering, area) as painter:
            paint_labels(painter, scene, labels)
            paint_province_names(painter, scene, self._province_names)

    def _paint_overlay(self, scene: Scene, overlay: Overlay) -> None:
        if not overlay.faint_arrows and not any(overlay.marks):
            self.ground = self._holdings
            return
        self.ground = self._holdings.copy()
        with antialiased_painter(self.ground) as painter:
            paint_marks(painter, scene, overlay.marks)
            painter.setOpacity(_FAINT)
            painter.setClipRegion(_all_but_codes(scene, self._labels))
            paint_arrows(painter, scene, overlay.faint_arrows)


def new_layers(scene: Scene, overlay: Overlay, pixel_ratio: float) -> LayerCache:
    """Make a scene's layers from nothing, and the pictures of its tokens. It may be called in another thread."""
    layers = LayerCache()
    layers.prepare(scene, overlay, pixel_ratio)
    progress.report(0.8)
    scrap = QPixmap(1, 1)
    with QPainter(scrap) as painter:
        for box, look, faction in layers.placement.pieces(scene.content.tokens):
            stamp_token(painter, scene, box, look, faction, pixel_ratio)
    return layers


def _all_but_codes(scene: Scene, labels: Iterable[Label]) -> QRegion:
    """Return the frame without the labels' rows, which many arrows would make hard to read."""
    region = QRegion(scene.frame.toAlignedRect())
    for label in labels:
        region -= QRegion(label.row.toRect())
    return region


def _differ(first: object, second: object) -> bool:
    """Compare two large collections, which are most often the very same one."""
    return first is not second and first != second


def _count_new_tokens(old: MapContent, new: MapContent) -> int:
    if new.tokens is old.tokens:
        return 0
    return sum(token != old.tokens.get(code) for code, token in new.tokens.items())


def _can_be_patched(old: Scene, new: Scene) -> bool:
    """Return whether the same part is seen, in the same colours, of the same map or of its very next edit."""
    return (
        (new.outlines is old.outlines or new.outlines.is_small_edit_of(old.outlines))
        and new.camera == old.camera
        and new.frame == old.frame
        and new.tracing == old.tracing
        and new.look == old.look
        and new.style == old.style
        and not _differ(new.content.factions, old.content.factions)
    )


def _relabelled_sectors(old: MapContent, new: MapContent) -> list[str]:
    """Return the sectors whose holders, forts or items differ."""
    sectors = []
    if _differ(new.counties, old.counties):
        sectors = [code for code, county in new.counties.items() if county != old.counties[code]]
    return sectors + [code for code, _items in new.items.items() ^ old.items.items()]


def _changed_boxes(old: list[Label], new: list[Label]) -> list[QRectF]:
    """Return the boxes, both old and new, of the labels that have come, gone or changed."""
    before = {label.code: label for label in old}
    after = {label.code: label for label in new}
    return [label.box for label in (*old, *new) if before.get(label.code) != after.get(label.code)]


def _widened(area: QRectF, boxes: Iterable[QRectF], scene: Scene) -> QRectF:
    """Return the whole pixels that hold both the area and these boxes, with a margin around each box."""
    margin = 0.2 * scene.county_size + 4
    for box in boxes:
        area = area.united(box.adjusted(-margin, -margin, margin, margin))
    return QRectF(area.toAlignedRect())


@contextmanager
def _repainting(layer: QPixmap, area: QRectF, under: QPixmap | None = None) -> Iterator[QPainter]:
    """Wipe an area of a layer, down to another layer or to nothing, and give a painter that is confined to it."""
    with antialiased_painter(layer) as painter:
        painter.setClipRect(area)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        if under:
            painter.drawPixmap(0, 0, under)
        else:
            painter.fillRect(area, Qt.GlobalColor.transparent)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        yield painter
