"""A map with no game on it, and a tool in hand."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from voevoda.map_editor.campaign_link import MapRules
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import Point
from voevoda.painting.camera import Camera
from voevoda.painting.fonts import font, write_centred
from voevoda.painting.inks import Inks, pen, smoothly
from voevoda.painting.map.bare import bare_content
from voevoda.painting.map.marks import Marks
from voevoda.painting.map.outlines import Outlines
from voevoda.ui.map.overlay import Overlay
from voevoda.ui.map.view import MapView

REACH = 9  # how near the mouse must come to a thing, on screen

_ARROWS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_Keys = Qt.KeyboardModifier


class Touch(NamedTuple):
    point: Point  # on the plan
    pixel: QPointF
    keys: Qt.KeyboardModifier

    @property
    def adds(self) -> bool:
        return bool(self.keys & (_Keys.ControlModifier | _Keys.ShiftModifier))


class Hand:
    """What the left button does. With none of its own, it moves the map."""

    cursor = Qt.CursorShape.ArrowCursor

    def press(self, touch: Touch) -> bool:
        """Says whether a drag from here is its own."""
        return False

    def drag(self, touch: Touch) -> None:
        pass

    def drop(self, touch: Touch) -> None:
        pass

    def click(self, touch: Touch) -> None:
        pass

    def double_click(self, touch: Touch) -> None:
        pass

    def hover(self, touch: Touch | None) -> None:
        pass

    def key(self, key: int) -> bool:
        return False

    def reset(self) -> bool:
        """Forget a gesture that is half made. Says whether there was one."""
        return False

    def paint(self, painter: QPainter) -> None:
        pass


class Canvas(MapView):
    double_clicked = Signal()

    furthest, closest = 0.25, 60.0
    when_empty = ""

    def __init__(self, plan: Plan, rules: MapRules, inks: Inks) -> None:
        self._shown = Outlines(plan)
        super().__init__(lambda _board: self._shown, bare_content(plan, rules.capital_fort), inks)
        self._rules = rules
        self.hand = Hand()
        self.stands_for: dict[str, list[str]] = {}  # in the graph of provinces, each one's counties
        self._pointed: Point | None = None
        self._pressed: QPointF | None = None  # while the button is the hand's
        self._is_drag = self._is_click = False
        self.setMinimumSize(200, 150)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def show_plan(self, plan: Plan, marks: Marks, *, afresh: Outlines | None = None) -> None:
        """With outlines of its own it is another map, and the whole of it is shown."""
        content, was = self.content, self._shown.plan
        if afresh or plan is not was:
            self.let_go()
            self._shown = afresh or Outlines(plan, self._shown)
            if plan.sectors is not was.sectors or plan.provinces is not was.provinces:
                content = bare_content(plan, self._rules.capital_fort)
        self.show_content(content, Overlay(marks=marks))

    def take(self, hand: Hand) -> None:
        self.let_go()
        self.hand = hand
        self.setCursor(hand.cursor)

    def let_go(self) -> bool:
        self._pressed, self._pointed, self._is_click = None, None, False
        self.update()
        return self.hand.reset()

    @property
    def bounds(self) -> QRectF:
        backdrop = self.outlines.plan.backdrop
        return self.outlines.bounds | (self.outlines.shown_box(backdrop.extent) if backdrop else QRectF())

    @property
    def roaming(self) -> QRectF:
        """There must be room to draw in."""
        room = 12 * self.outlines.county_size
        return self.bounds.adjusted(-room, -room, room, room)

    @property
    def reach(self) -> float:
        """In the plan's units."""
        return REACH / self.camera.scale / self.outlines.factor

    def pixel_of(self, point: Point) -> QPointF:
        return self.camera.shown(self.outlines.shown(point))

    def codes_at(self, point: Point) -> list[str]:
        """A sector, or a province's counties."""
        code = self.outlines.mesh.at(point)
        return self.stands_for.get(code, [code]) if code else []

    def look_at(self, point: Point, size: float) -> None:
        """Come close enough to see a thing of this size, and ring it."""
        self._pointed = point
        scale = min(max(self.camera.scale, 60 / max(size * self.outlines.factor, 1e-9)), self.closest)
        self.move_to(Camera(scale, 0, 0).looking_at(self.outlines.shown(point), QRectF(self.rect()).center()))

    def reveal(self, codes: Iterable[str]) -> None:
        self.follow([code for code in codes if code in self.outlines.plan.sectors][-1:])

    def _touch(self, event: QMouseEvent, pixel: QPointF | None = None) -> Touch:
        pixel = event.position() if pixel is None else pixel
        return Touch(self.outlines.on_plan(self.camera.on_map(pixel)), pixel, event.modifiers())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointed = None
        self._is_drag, self._is_click = False, event.button() == Qt.MouseButton.LeftButton
        if self._is_click and self.hand.press(self._touch(event)):
            self._pressed = event.position()
        else:
            self._pressed = None
            super().mousePressEvent(event)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            self._is_drag = self._is_drag or (event.position() - self._pressed).manhattanLength() > 4
            if self._is_drag:
                self.hand.drag(self._touch(event))
                self.update()
        elif event.buttons():
            super().mouseMoveEvent(event)
            self._is_click &= not self._dragged
        else:
            self.hand.hover(self._touch(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, is_click = self._pressed, self._is_click
        self._pressed, self._grip, self._is_click = None, None, False
        if pressed is not None and self._is_drag:
            self.hand.drop(self._touch(event))
        elif is_click:
            self.hand.click(self._touch(event, pressed))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
            return
        self.hand.double_click(self._touch(event))
        self.double_clicked.emit()
        self.update()

    def leaveEvent(self, _event: QEvent) -> None:
        self.hand.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            self.move_to(self.camera._replace(x=self.camera.x + 80 * step[0], y=self.camera.y + 80 * step[1]))
        elif (event.key() == Qt.Key.Key_Escape and self.let_go()) or self.hand.key(event.key()):
            self.update()
        else:
            super().keyPressEvent(event)

    def paint_lettering(self, painter: QPainter) -> None:
        """Again, over what a tool has painted."""
        if self._layers.scene and self._layers.scene.camera == self.camera:
            painter.drawPixmap(0, 0, self._layers.lettering)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with smoothly(self) as painter:
            if not self.outlines.plan.sectors and not self.outlines.plan.backdrop:
                write_centred(painter, QRectF(self.rect()), self.when_empty, font(15), self._inks.faint_text)
            if self._pointed:
                for stroke in (pen(self._inks.halo, 6), pen(self._inks.danger, 3)):
                    painter.setPen(stroke)
                    painter.drawEllipse(self.pixel_of(self._pointed), 36, 36)
            self.hand.paint(painter)
