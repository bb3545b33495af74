"""Paints a map on screen, with tokens that slide, and repaints only what changes."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import (
    QEasingCurve,
    QPointF,
    QRect,
    QRectF,
    Qt,
    QVariantAnimation,
)
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion

from voevoda.painting.inks import Inks, pen
from voevoda.painting.map.arrows import arrow_bounds, paint_arrows, paint_battle_marks
from voevoda.painting.map.content import MapContent, MapStyle
from voevoda.painting.map.ground import paint_lit
from voevoda.painting.map.outlines import Outlines, OutlinesOf
from voevoda.painting.map.placement import Placement
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import TOKEN_HEIGHT, paint_leaders, stamp_token, token_width
from voevoda.ui.map.following_view import FollowingView
from voevoda.ui.map.layers import LayerCache, new_layers
from voevoda.ui.map.open_stack import OpenStack, open_stacks_in, paint_open_stack, stacked_sector_of
from voevoda.ui.map.overlay import Overlay
from voevoda.ui.scale import scaled, unscaled
from voevoda.ui.tasks import AFTER_PAINTING_MS, Task

_PAUSE_MS = 150  # in the typing
_SLIDE_MS = 280
_TOKEN_SPILL = 20  # by which a token that slides into a stack may be wider than the stack, at each end
_MARK_REACH = 14  # from the middle of a battle's mark


def padded(box: QRectF) -> QRect:
    """Return a box with space for the rings and outlines that are drawn around things."""
    return box.adjusted(-8, -8, 8, 8).toAlignedRect()


class PaintedView(FollowingView):
    """Shows a map of sectors and what stands on it, for any rule set or none. `MapView` adds the mouse."""

    backdrop_opacity = 0.0  # the opacity of the map's picture over the drawn map
    shows_look = True  # whether a picture that is the map's look takes the drawn map's place

    def __init__(self, outlines_of: OutlinesOf, content: MapContent, inks: Inks) -> None:
        super().__init__(outlines_of(content.board))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(scaled(300), scaled(300))
        self.content = content
        self.overlay = Overlay()
        self._outlines_of = outlines_of
        self._inks = inks
        self._style = MapStyle()
        self._layers = LayerCache()
        self._layers_task = Task(self)  # it makes the layers of a large or crowded map
        self._layers_task.done.connect(self._take_layers)
        self._layers_wanted: tuple[object, ...] = ()  # what that task was last started for
        self._carried = ""  # the token that is held by the mouse
        self._carried_to = QPointF()
        self._pointed_at = ""  # the sector whose stacks the mouse has opened
        self._stroke: list[str] = []  # the sectors that it has passed over

        self._slide = QVariantAnimation(self)
        self._slide.setStartValue(0.0)
        self._slide.setEndValue(1.0)
        self._slide.setDuration(_SLIDE_MS)
        self._slide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._slide.valueChanged.connect(self._show_next_frame)
        self._slide_starts: dict[str, QPointF] = {}  # in the map's own units
        self._slide_region = QRegion()

    @property
    def scene(self) -> Scene:
        scene = Scene(
            self.outlines, self.content, self.camera, self.area, self._inks, self.backdrop_opacity, self._style
        )
        return scene.over_picture() if self.shows_look else scene

    # What is shown

    def set_style(self, style: MapStyle) -> None:
        """Colour the land in another way, or show other layers."""
        if style != self._style:
            self._style = style
            # The old layers may show what the audience is no longer to see, so none of them is kept as a stand-in.
            self._layers = LayerCache()
            self.update()

    def show_content(self, content: MapContent, overlay: Overlay, *, slide: bool = False) -> None:
        """Show other things on the map. With `slide`, the tokens that have moved slide to their new places."""
        outlines = self._outlines_of(content.board)
        is_map_on_show = self.isVisible() and outlines is self.outlines
        if is_map_on_show and self._can_show_differences(content, overlay):
            self._show_differences(content, overlay, slide=slide)
        elif is_map_on_show and content is self.content and not self._is_sliding:
            self._show_over_kept_layers(overlay)
        else:
            self._show_afresh(outlines, content, overlay)

    def _can_show_differences(self, content: MapContent, overlay: Overlay) -> bool:
        if self._layers.scene is None or self._layers_task.is_busy:
            return False
        scene = self.scene._replace(content=content)
        return not self._layers.is_slow_to_prepare(scene, overlay, self.pixel_ratio)

    def _show_over_kept_layers(self, overlay: Overlay) -> None:
        """Change the overlay while another thread makes new layers. A key must not wait for the whole stand-in."""
        old_overlay = self.overlay
        old_plate = self._plate()
        self.overlay = overlay
        self._layers_task.postpone()
        is_ready = self._prepare_layers()
        kept = self._layers.scene
        if is_ready or (kept and kept.camera != self.camera):
            self.update()
        elif kept and kept.content is self.content:  # otherwise the stand-in shows no overlay
            tokens = self._layers.placement.tokens
            ringed = tokens.keys() & set(old_overlay.ringed).symmetric_difference(overlay.ringed)
            boxes = [old_plate, self._plate(), *(tokens[code] for code in ringed)]
            damage = QRegion()
            for box in (*boxes, *self._changed_lights_and_arrows(old_overlay)):
                damage += padded(box)
            self.update_part(damage)

    def _show_afresh(self, outlines: Outlines, content: MapContent, overlay: Overlay) -> None:
        is_another_map = not outlines.is_same_map(self.outlines)
        self._slide.stop()
        self.outlines = outlines
        self.content = content
        self.overlay = overlay
        if is_another_map:
            self._layers.overview = None
            self.fit()
        self.update()

    def _show_differences(self, content: MapContent, overlay: Overlay, *, slide: bool) -> None:
        """Paint again only what differs, since this happens at every key."""
        before = self.token_boxes()
        old_tokens = self.content.tokens
        old_overlay = self.overlay
        old_placement = self._layers.placement
        old_plate = self._plate()
        damage = self._slide_region if self._is_sliding else QRegion()
        self._slide.stop()

        self.content = content
        self.overlay = overlay
        damage += self._layers.prepare(self.scene, overlay, self.pixel_ratio).toAlignedRect()
        after = self._resting_boxes()
        stacks = self._layers.placement.stacks

        moved = set()
        if after is not before:
            moved = {code for code in before.keys() | after.keys() if before.get(code) != after.get(code)}
        # A token that stays in its stack does not slide, even if the stack has to make way.
        sliding = [
            code
            for code in (moved & before.keys() & after.keys() if slide else ())
            if code not in stacks or content.tokens[code].at != old_tokens[code].at
        ]
        self._slide_starts = {code: self.camera.to_map(before[code].center()) for code in sliding}
        changed = moved | set(old_overlay.ringed).symmetric_difference(overlay.ringed)
        if content.tokens is not old_tokens:
            changed.update(code for code in after if content.tokens[code] != old_tokens.get(code))
        self._slide_region = QRegion()
        for code in changed:
            way = before.get(code, QRectF()) | after.get(code, QRectF())
            self._slide_region += padded(way.adjusted(-_TOKEN_SPILL, 0, _TOKEN_SPILL, 0))

        marks = self._changed_marks(old_placement)
        for box in (old_plate, self._plate(), *marks, *self._changed_lights_and_arrows(old_overlay)):
            damage += padded(box)
        if self._slide_starts:
            self._slide.start()
        self.update_part(damage + self._slide_region)

    def _changed_marks(self, old: Placement) -> list[QRectF]:
        """Return the old and new boxes of the battles' marks, the stacks and the leaders, where they have changed."""
        new = self._layers.placement
        spots = [*old.battles, *new.battles] if old.battles != new.battles else []
        boxes = [QRectF(spot, spot).adjusted(-_MARK_REACH, -_MARK_REACH, _MARK_REACH, _MARK_REACH) for spot in spots]
        if old is new:
            return boxes
        for first, second in ((old, new), (new, old)):
            boxes += [stack.box for code, stack in first.stacks.items() if stack != second.stacks.get(code)]
            leaders = [line for code, line in first.leaders.items() if line != second.leaders.get(code)]
            boxes += [QRectF(line.p1(), line.p2()).normalized() for line in leaders]
        return boxes

    def _changed_lights_and_arrows(self, old: Overlay) -> Iterator[QRectF]:
        scene = self.scene
        new = self.overlay
        for sector in set(old.lit).symmetric_difference(new.lit):
            yield scene.sector_bounds(sector)
        if old.arrows != new.arrows:
            for arrow in (*old.arrows, *new.arrows):
                yield arrow_bounds(scene, arrow)

    @property
    def _is_sliding(self) -> bool:
        return self._slide.state() == QVariantAnimation.State.Running

    def _show_next_frame(self) -> None:
        self.update_part(self._slide_region)

    def token_boxes(self) -> dict[str, QRectF]:
        """Return where each token in sight is at this instant, even if it is sliding.

        One that is in a closed stack is where the stack is.
        """
        if not self._prepare_layers():
            return self._boxes_of_kept_layers()
        boxes = self._resting_boxes()
        if not self._is_sliding:
            return boxes
        way_left = 1 - self._slide.currentValue()
        boxes = boxes.copy()
        for code, start in self._slide_starts.items():
            if code in boxes:
                boxes[code] = boxes[code].translated((self.camera.to_screen(start) - boxes[code].center()) * way_left)
        return boxes

    def _resting_boxes(self) -> dict[str, QRectF]:
        opened = self._open_stack()
        boxes = self._layers.placement.tokens
        return boxes | opened.boxes if opened else boxes

    def _open_stack(self) -> OpenStack | None:
        """Return the stacks that the mouse has opened, or else those that hold the ringed tokens of one sector."""
        placement = self._layers.placement
        kept = self._layers.scene
        if not placement.stacks or kept is None or kept.content is not self.content or kept.camera != self.camera:
            return None
        sector = self._pointed_at or stacked_sector_of(placement, self.overlay.ringed)
        return open_stacks_in(sector, placement, self.content.tokens, self.area) if sector else None

    def _plate(self) -> QRectF:
        opened = self._open_stack()
        return opened.plate if opened else QRectF()

    def _boxes_of_kept_layers(self) -> dict[str, QRectF]:
        kept = self._layers.scene
        if kept is None or kept.content is not self.content:
            return {}
        stretch = kept.camera.inverse * self.camera.transform
        return {code: stretch.mapRect(box) for code, box in self._layers.placement.tokens.items()}

    # The layers

    def _prepare_layers(self) -> bool:
        """Bring the layers up to date. If that would be slow, have it done in another thread, and return False."""
        scene = self.scene
        overlay = self.overlay
        pixel_ratio = self.pixel_ratio
        if not self._layers.is_slow_to_prepare(scene, overlay, pixel_ratio):
            if self._layers_task.is_busy:
                self._layers_task.abandon()
                self.update()
            self._layers.prepare(scene, overlay, pixel_ratio)
            return True
        self._ask_for_layers(scene, overlay, pixel_ratio)
        return False

    def _ask_for_layers(self, scene: Scene, overlay: Overlay, pixel_ratio: float) -> None:
        """Have layers made in another thread, unless that is under way.

        The overlay changes with every card, and a busy thread slows the keys. So a new overlay alone waits for a pause
        in the typing, and does not interrupt the first painting of a scene.
        """
        kept = self._layers.scene
        is_scene_painted = kept is not None and kept.content is scene.content and kept == scene
        wanted: tuple[object, ...] = (scene, pixel_ratio)
        if is_scene_painted:
            wanted += (overlay.faint_arrows, overlay.marks)
        if not self._layers_task.is_busy or wanted != self._layers_wanted:
            self._layers_wanted = wanted
            delay = _PAUSE_MS if is_scene_painted else AFTER_PAINTING_MS
            self._layers_task.start(partial(new_layers, scene, overlay, pixel_ratio), delay)

    def _take_layers(self, layers: LayerCache) -> None:
        if layers.scene and layers.scene.outlines.is_same_map(self.outlines):
            layers.overview = layers.overview or self._layers.overview
            self._layers = layers
        self.update()

    @property
    def is_painted(self) -> bool:
        """Whether what is on screen is up to date, and not a stand-in while another thread paints."""
        return not self._layers_task.is_busy

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        with self.painter() as painter:
            exposed = unscaled(event.rect(), self.percent)
            # In larger type the layers may fall a dot short of the edge.
            painter.fillRect(exposed.adjusted(-1, -1, 1, 1), QColor(self._inks.background))
            if self._is_moving or not self._prepare_layers():
                self._paint_kept_layers(painter)
            else:
                frame = QRectF(padded(exposed))
                self._paint_scene(painter, self.scene._replace(frame=frame), self.token_boxes())

    @property
    def _is_moving(self) -> bool:
        """Whether the camera is moving, and nothing else has changed since the layers were made."""
        kept = self._layers.scene
        is_same = kept is not None and kept.content is self.content and self._layers.overlay is self.overlay
        return self._settling.isActive() and is_same

    def _paint_kept_layers(self, painter: QPainter) -> None:
        """Stretch the last painting to fit the camera."""
        self._paint_overview(painter)
        kept = self._layers.scene
        # It must be of these very things, or it could show a secret a moment too long.
        if kept and kept.content is self.content:
            painter.setTransform(kept.camera.inverse * self.camera.transform)
            self._paint_scene(painter, kept, self._layers.placement.tokens)

    def _paint_overview(self, painter: QPainter) -> None:
        if overview := self._layers.overview:
            painter.setTransform(overview.camera.inverse * self.camera.transform)
            painter.drawPixmap(0, 0, overview.pixmap)

    def _paint_scene(self, painter: QPainter, scene: Scene, boxes: dict[str, QRectF]) -> None:
        layers = self._layers
        painter.drawPixmap(0, 0, layers.ground)
        self._paint_lights(painter, scene)
        paint_arrows(painter, scene, self.overlay.arrows)
        painter.drawPixmap(0, 0, layers.lettering)
        within_reach = scene.frame.adjusted(-_MARK_REACH, -_MARK_REACH, _MARK_REACH, _MARK_REACH)
        battles = list(filter(within_reach.contains, layers.placement.battles))
        paint_battle_marks(painter, battles, self._inks, self.pixel_ratio)
        paint_leaders(painter, layers.placement.lines(), scene.inks)
        self._paint_tokens(painter, scene, boxes)

    def _paint_lights(self, painter: QPainter, scene: Scene) -> None:
        paint_lit(painter, scene, (*self.overlay.lit, *self._stroke))

    def _paint_tokens(self, painter: QPainter, scene: Scene, boxes: dict[str, QRectF]) -> None:
        """Paint the stacks and the tokens at rest, then an open stack, and over all the tokens that are on the move."""
        placement = self._layers.placement
        tokens = scene.content.tokens
        moving = {code: boxes[code].center() for code in self._slide_starts if self._is_sliding and code in boxes}
        if self._dragged and self._carried in boxes:
            moving[self._carried] = self._carried_to
        at_rest = placement
        if moving:
            resting = {
                code: box for code, box in placement.tokens.items() if code in placement.stacks or code not in moving
            }
            at_rest = placement._replace(tokens=resting)
        pixel_ratio = self.pixel_ratio
        for box, look, faction in at_rest.pieces(tokens):
            stamp_token(painter, scene, box, look, faction, pixel_ratio)
        if opened := self._open_stack():
            paint_open_stack(painter, scene, opened, pixel_ratio)
        for code, middle in moving.items():
            look = tokens[code].look
            box = QRectF(0, 0, token_width(look), TOKEN_HEIGHT)
            box.moveCenter(middle)
            stamp_token(painter, scene, box, look, tokens[code].faction, pixel_ratio)
            boxes = boxes | {code: box}
        self._paint_rings(painter, boxes)

    def _paint_rings(self, painter: QPainter, boxes: dict[str, QRectF]) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for stroke in (pen(self._inks.highlight, 4.5), pen("#111111", 1.3)):
            painter.setPen(stroke)
            for code in boxes.keys() & self.overlay.ringed:
                painter.drawRoundedRect(boxes[code].adjusted(-2.5, -2.5, 2.5, 2.5), 5, 5)
