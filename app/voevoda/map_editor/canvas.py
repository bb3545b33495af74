"""The view on which a map is edited. It shows the map with no game on it, and passes the mouse to a tool."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from shapely.geometry.base import BaseGeometry

from voevoda.map_editor.campaign_link import MapRules
from voevoda.map_editor.game_overlay import GameOverlay
from voevoda.map_editor.pointer import REACH_PIXELS, InputHandler, Pointer
from voevoda.map_editor.spotlight import camera_for_reading, has_picture_under, paint_spotlight
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import Point
from voevoda.painting.camera import Camera
from voevoda.painting.fonts import font, write_centred
from voevoda.painting.inks import Inks, pen
from voevoda.painting.map.backdrop import backdrop_box
from voevoda.painting.map.bare import bare_content
from voevoda.painting.map.content import MapContent
from voevoda.painting.map.marks import Marks
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.painting.map.scene import Scene
from voevoda.painting.paths import line_path
from voevoda.ui.map.overlay import Overlay
from voevoda.ui.map.view import MapView
from voevoda.ui.scale import scaled

_ROOM_IN_COUNTIES = 12  # how far the view may go beyond the map's edge
_FRAMING_MARGIN = 0.08  # as a share of the view

# In pixels.
_TOOL_DRAG_THRESHOLD = 4
_ARROW_STEP = 80
_LOOKED_AT_SIZE = 60
_RING_RADIUS = 36

# The way in which each key moves the map, which is against its arrow.
_SHIFTS_BY_KEY: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class Canvas(MapView):
    """Offers each press of the left button to its handler first. A drag that the handler does not take pans the map."""

    outlines: MeshOutlines
    double_clicked = Signal()
    held = Signal(bool)  # whether the handler now has the mouse

    min_zoom = 0.25
    max_scale = 60.0
    shows_look = False

    def __init__(self, editable_map: EditableMap, rules: MapRules, inks: Inks) -> None:
        self._latest_outlines = MeshOutlines(editable_map)  # the base class asks for them as it is built
        super().__init__(lambda _board: self._latest_outlines, bare_content(editable_map, rules.capital_fort), inks)
        self.placeholder_text = ""  # shown while there is nothing on the map
        # In the graph of provinces, each of the shown sectors is a province, and stands for these counties.
        self.province_counties: dict[str, list[str]] = {}
        self._rules = rules
        self._game: GameOverlay | None = None
        self.spotlit: str | None = None  # while this sector is named, the picture is shown in full, and no labels
        self._sketch = QPainterPath()  # borders that are offered, and not made yet
        self._handler = InputHandler()
        self._ringed_point: Point | None = None
        self._handler_press: QPointF | None = None  # where the button went down, if the handler took that press
        self._handler_is_dragging = False
        self._may_be_click = False  # the left button is down, and has not panned the map
        self.setMinimumSize(scaled(200), scaled(150))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    # What is shown

    def show_map(self, editable_map: EditableMap, marks: Marks) -> None:
        """Show the same map, or an edit of it, and leave the camera where it is."""
        if self.spotlit:
            marks = Marks()
        if editable_map is self._latest_outlines.editable_map:
            self.show_content(self.content, Overlay(marks=marks))
        else:
            self.show_outlines(MeshOutlines(editable_map, self._latest_outlines), marks)

    def show_outlines(self, outlines: MeshOutlines, marks: Marks) -> None:
        """Show the map of these outlines. Unless they were made from the last ones, the whole of it is fitted."""
        old_map = self._latest_outlines.editable_map
        new_map = outlines.editable_map
        self.cancel_gesture()
        self._latest_outlines = outlines
        content = self.content
        if new_map.sectors is not old_map.sectors or new_map.provinces is not old_map.provinces:
            content = self._content_of(new_map)
        self.show_content(content, Overlay(marks=marks))

    def _content_of(self, editable_map: EditableMap) -> MapContent:
        bare = bare_content(editable_map, self._rules.capital_fort)
        return self._game.laid_on(bare, editable_map) if self._game else bare

    def show_game(self, game: GameOverlay | None) -> None:
        """Show a campaign's holders and units on the map or, with None, the bare map."""
        if game is not self._game:
            self._game = game
            self.show_content(self._content_of(self._latest_outlines.editable_map), self.overlay)

    def sketch(self, lines: Sequence[BaseGeometry]) -> None:
        """Draw these lines over the map, in place of any earlier ones."""
        self._sketch = QPainterPath()
        for line in lines:
            self._sketch.addPath(line_path(line, self.outlines.factor))
        self.update()

    @property
    def scene(self) -> Scene:
        scene = super().scene
        return scene._replace(tracing=1) if self.spotlit else scene

    def bring_to_be_named(self, code: str) -> None:
        """Bring a sector into sight, and close enough to read the picture's lettering."""
        if not has_picture_under(self.outlines.editable_map, code):
            self.reveal([code])
        elif (camera := camera_for_reading(self.scene, code)) != self.camera:
            self.move_to(camera)

    def set_handler(self, handler: InputHandler) -> None:
        """Give the mouse and the keys to this handler from now on."""
        self.cancel_gesture()
        self._handler = handler
        self.setCursor(handler.cursor)

    def cancel_gesture(self) -> bool:
        """Forget whatever the mouse has begun, and return whether the handler has lost work by that."""
        self._let_go()
        self._ringed_point = None
        self.update()
        return self._handler.cancel_gesture()

    def _let_go(self) -> None:
        if self._handler_press is not None:
            self.held.emit(False)
        self._handler_press = None
        self._may_be_click = False

    # Places on the map

    @property
    def bounds(self) -> QRectF:
        """What the map and the picture under it take in."""
        return self.outlines.bounds | backdrop_box(self.outlines)

    @property
    def pan_limits(self) -> QRectF:
        """Where the middle of the view may go. It is well beyond the map, since there must be room to draw in."""
        room = _ROOM_IN_COUNTIES * self.outlines.county_size
        return self.bounds.adjusted(-room, -room, room, room)

    @property
    def reach(self) -> float:
        """How near the pointer must come to a thing at the present zoom, in the map's own units."""
        return REACH_PIXELS / self.camera.scale / self.outlines.factor

    def pixel_of(self, point: Point) -> QPointF:
        """Return where a point of the map is in this widget."""
        return self.camera.to_screen(self.outlines.from_map_units(point))

    def sectors_behind(self, code: str) -> list[str]:
        """Return the sectors for which a shown one stands: itself or, if it is a province, its counties."""
        return self.province_counties.get(code, [code])

    def codes_at(self, point: Point) -> list[str]:
        """Return the sector at a point or, in the graph of provinces, the counties of the province there."""
        code = self.outlines.mesh.sector_at(point)
        return self.sectors_behind(code) if code else []

    def look_at(self, point: Point, size: float) -> None:
        """Come close enough to see a thing of this size, and ring it."""
        self._ringed_point = point
        needed_scale = _LOOKED_AT_SIZE / max(size * self.outlines.factor, 1e-9)
        scale = min(max(self.camera.scale, needed_scale), self.max_scale)
        self.move_to(Camera(scale, 0, 0).looking_at(self.outlines.from_map_units(point), self.area.center()))

    def frame(self, codes: Iterable[str]) -> None:
        """Fill most of the view with these sectors."""
        margin = _FRAMING_MARGIN * min(self.area.width(), self.area.height())
        room = self.area.adjusted(margin, margin, -margin, -margin)
        self.move_to(Camera.fitting(self.bounds_of(codes), room, self.max_scale))

    def reveal(self, codes: Iterable[str]) -> None:
        """Bring into sight the last of these sectors that this canvas shows."""
        shown_codes = [code for code in codes if code in self.outlines.editable_map.sectors]
        self.follow(shown_codes[-1:])

    # The mouse and the keys

    def _pointer(self, event: QMouseEvent, pixel: QPointF | None = None) -> Pointer:
        if pixel is None:
            pixel = event.position()
        return Pointer(self.outlines.to_map_units(self.camera.to_map(pixel)), pixel, event.modifiers())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._ringed_point = None
        self._handler_is_dragging = False
        self._let_go()
        self._may_be_click = is_left
        if is_left and self._handler.press(self._pointer(event)):
            self._handler_press = event.position()
            self.held.emit(True)
        else:
            super().mousePressEvent(event)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._handler_press is not None:
            if (event.position() - self._handler_press).manhattanLength() > _TOOL_DRAG_THRESHOLD:
                self._handler_is_dragging = True
            if self._handler_is_dragging:
                self._handler.drag(self._pointer(event))
                self.update()
        elif event.buttons():
            super().mouseMoveEvent(event)
            if self._dragged:
                self._may_be_click = False
        else:
            self._handler.hover(self._pointer(event))
            if self._handler.opens_stacks:
                self.on_hover(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        handler_press = self._handler_press
        is_click = self._may_be_click
        self._let_go()
        self._grip = None
        if handler_press is not None and self._handler_is_dragging:
            self._handler.drop(self._pointer(event))
        elif is_click:
            self._handler.click(self._pointer(event, handler_press))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
            return
        self._handler.double_click(self._pointer(event))
        self.double_clicked.emit()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._handler.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _SHIFTS_BY_KEY:
            right, down = _SHIFTS_BY_KEY[key]
            camera = self.camera
            self.move_to(camera._replace(x=camera.x + _ARROW_STEP * right, y=camera.y + _ARROW_STEP * down))
            return
        has_cancelled = key == Qt.Key.Key_Escape and self.cancel_gesture()
        if has_cancelled or self._handler.press_key(key):
            self.update()
        else:
            super().keyPressEvent(event)

    # Painting

    def paint_lettering(self, painter: QPainter) -> None:
        """Paint the map's lettering again, over what a tool has painted."""
        if self.is_painted and self._layers.scene and self._layers.scene.camera == self.camera:
            painter.drawPixmap(0, 0, self._layers.lettering)

    def _paint_scene(self, painter: QPainter, scene: Scene, boxes: dict[str, QRectF]) -> None:
        if self.spotlit:
            painter.drawPixmap(0, 0, self._layers.ground)
        else:
            super()._paint_scene(painter, scene, boxes)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        shown_map = self.outlines.editable_map
        with self.painter() as painter:
            if not shown_map.sectors and not shown_map.backdrop:
                write_centred(painter, self.area, self.placeholder_text, font(15), self._inks.faint_text)
            if self.spotlit in shown_map.sectors:
                paint_spotlight(painter, self.scene, self.spotlit)
            if not self._sketch.isEmpty():
                sketch = self.camera.transform.map(self._sketch)
                for stroke in (pen(self._inks.halo, 4), pen(self._inks.wash, 2)):
                    painter.strokePath(sketch, stroke)
            if self._ringed_point:
                for stroke in (pen(self._inks.halo, 6), pen(self._inks.danger, 3)):
                    painter.setPen(stroke)
                    painter.drawEllipse(self.pixel_of(self._ringed_point), _RING_RADIUS, _RING_RADIUS)
            self._handler.paint(painter)
