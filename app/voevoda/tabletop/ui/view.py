"""The table on the screen. It pans, zooms and measures, and leaves what a click means to the open tab."""

import math
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QInputEvent, QKeyEvent, QMouseEvent, QPaintEvent

from voevoda.painting.camera import Camera
from voevoda.painting.inks import Inks
from voevoda.tabletop.painting.table import RULER_THICKNESS, TablePainter, bounds_of
from voevoda.tabletop.rules.shapes import Poses, blocks_of, chain_of, pose_of
from voevoda.tabletop.rules.table import Formation, Move, Point, Table
from voevoda.tabletop.rules.verdict import Breach
from voevoda.tabletop.text.sentences import describe_cause_and_rule, describe_length
from voevoda.tabletop.ui.scene import TableScene
from voevoda.ui.pan_zoom import CameraView

_LARGEST_SCALE = 120  # pixels to a centimetre
_MARGIN = RULER_THICKNESS + 6  # around the whole table, in pixels
_CLICK_TOLERANCE = 2  # how many pixels a click may miss a unit by


class _DraggedUnit(NamedTuple):
    key: str
    place: Point  # where it would be dropped


class TableView(CameraView):
    """Paints a scene, and reports the mouse in the table's own centimetres."""

    hovered = Signal(object)  # the point under the pointer
    clicked = Signal(object, str, bool)  # a point, the unit there if any, and whether Shift is held
    right_clicked = Signal()
    unit_dropped = Signal(str, object)  # a unit that was dragged, and its new place
    key_pressed = Signal(int, bool)  # a key that is no shortcut, and whether Shift is held

    def __init__(self, inks: Inks) -> None:
        super().__init__()
        self._inks = inks
        self.scene = TableScene(Table())
        self.can_drag_units = False
        self.tape: tuple[Point, Point] | None = None  # the two ends of what has been measured
        self._is_measuring = False
        self._dragged_unit: _DraggedUnit | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_scene(self, scene: TableScene) -> None:
        """Show this scene, and the whole of its table if that is of another size."""
        is_resized = scene.table.size != self.scene.table.size
        self.scene = scene
        if is_resized:
            self.fit()
        else:
            self.update()

    def set_measuring(self, is_measuring: bool) -> None:
        """Choose whether a drag with the left button stretches the measuring tape."""
        self._is_measuring = is_measuring
        self.tape = None
        self.setCursor(Qt.CursorShape.CrossCursor if is_measuring else Qt.CursorShape.ArrowCursor)
        self.update()

    # The camera

    @property
    def pan_limits(self) -> QRectF:
        return bounds_of(self.scene.table)

    def whole_camera(self) -> Camera:
        room = self.area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        return Camera.fitting(bounds_of(self.scene.table), room)

    def usual_zoom_point(self) -> QPointF:
        """Return the place of the selected unit, or else the middle of the view."""
        unit = self.scene.table.units.get(self.scene.selected_unit)
        return self.pixel_of(unit.at) if unit else super().usual_zoom_point()

    def zoom_about(self, factor: float, point: QPointF) -> None:
        scale = min(self.camera.scale * factor, _LARGEST_SCALE)
        if scale <= self.whole_camera().scale:
            self.fit()
        else:
            self.move_to(self.camera.zoomed(scale, point))

    def reveal(self, point: Point) -> None:
        """Bring a point of the table to the middle of the view, if it is out of sight."""
        whole_view = self.area
        within_rulers = whole_view.adjusted(RULER_THICKNESS, RULER_THICKNESS, -RULER_THICKNESS, -RULER_THICKNESS)
        if not self._is_fitted and not within_rulers.contains(self.pixel_of(point)):
            self.move_to(self.camera.looking_at(_as_camera_sees(point), whole_view.center()))

    def pixel_of(self, point: Point) -> QPointF:
        """Return where a point of the table is in this widget."""
        return self.camera.to_screen(_as_camera_sees(point))

    def _point_at(self, pixel: QPointF) -> Point:
        seen = self.camera.to_map(pixel)
        return seen.x(), -seen.y()

    def _unit_at(self, point: Point) -> str:
        """Return the unit at a point or very near it, or an empty string."""
        table = self.scene.table
        nearest_unit = ""
        least_gap = _CLICK_TOLERANCE / self.camera.scale
        for key, unit in table.units.items():
            seen_by_unit = pose_of(unit).as_seen(np.array([point]))
            gap = min(block.distance_to(*seen_by_unit).item() for block in blocks_of(unit, table.base))
            if gap < least_gap:
                nearest_unit = key
                least_gap = gap
        return nearest_unit

    # Painting

    def paintEvent(self, _event: QPaintEvent) -> None:
        scene = self.scene
        room = self.area
        with self.painter() as qt_painter:
            qt_painter.fillRect(room, QColor(self._inks.background))
            painter = TablePainter(qt_painter, scene.table, self.camera, self._inks)
            painter.paint_cloth()
            if scene.reach_wash:
                painter.paint_wash(*scene.reach_wash)
            self._paint_units(painter)
            if scene.move and scene.mover:
                self._paint_move_and_names(painter, scene.move, scene.mover)
            else:
                painter.paint_names()
            if self._dragged_unit and self._dragged:
                key, place = self._dragged_unit
                painter.paint_ghost(replace(scene.table.units[key], at=place), is_wrong=False)
            if self.tape:
                start, end = self.tape
                painter.paint_tape(start, end, self._inks.wash)
                painter.paint_callout(end, describe_length(math.dist(start, end), scene.table), self._inks.wash, room)
            painter.paint_rulers(room)

    def _paint_units(self, painter: TablePainter) -> None:
        scene = self.scene
        target = scene.move.charge if scene.move else None
        if scene.is_draft:
            painter.paint_halos(scene.selected_unit, target)
        for key, unit in scene.table.units.items():
            if key == scene.selected_unit:
                painter.paint_formation(unit, ringed=self._inks.highlight)
            elif key == target:
                painter.paint_formation(unit, ringed=self._inks.danger)
            else:
                painter.paint_formation(unit)

    def _paint_move_and_names(self, painter: TablePainter, move: Move, mover: Formation) -> None:
        """Paint a move's markers, then the units' names clear of them, and on top any breach."""
        scene = self.scene
        breach = scene.breach
        laid_count = len(move.turns)
        turns = move.turns if scene.next_turn is None else (*move.turns, scene.next_turn)
        chain = chain_of(mover, scene.table.base, replace(move, turns=turns))
        if scene.ghost:
            painter.paint_ghost(scene.ghost, is_wrong=breach is not None and breach.marker <= laid_count)
        if scene.is_draft and move.turns:
            painter.paint_placeholder(mover, move.scout)
        if breach and breach.shorter:
            shorter_chain = chain_of(mover, scene.table.base, breach.shorter)
            for number in range(1, len(breach.shorter.turns) + 1):
                painter.paint_marker(_marker_pose(shorter_chain, number), number, is_laid=False)
        for number in range(1, len(turns) + 1):
            is_wrong = breach is not None and breach.marker == number
            painter.paint_marker(_marker_pose(chain, number), number, is_laid=number <= laid_count, is_wrong=is_wrong)
        painter.paint_names()
        if breach:
            self._paint_breach(painter, breach, _marker_pose(chain, breach.marker or laid_count))

    def _paint_breach(self, painter: TablePainter, breach: Breach, marker: Poses) -> None:
        if breach.between:
            painter.paint_tape(*breach.between, self._inks.danger)
        place, _heading = marker.first
        text = describe_cause_and_rule(breach, self.scene.table)
        painter.paint_callout(place, text, self._inks.danger, self.area)

    # The mouse and the keys

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.key_pressed.emit(event.key(), _has_shift(event))

    def on_press(self, event: QMouseEvent) -> None:
        self.tape = None
        if event.button() == Qt.MouseButton.LeftButton and self.can_drag_units and not self._is_measuring:
            key = self._unit_at(self._point_at(event.position()))
            if key:
                self._dragged_unit = _DraggedUnit(key, self.scene.table.units[key].at)
        self.update()

    def on_hover(self, event: QMouseEvent) -> None:
        if not self._is_measuring:
            self.hovered.emit(self._point_at(event.position()))

    def on_held_move(self, event: QMouseEvent, grip: QPointF) -> bool:
        start = self._point_at(grip)
        point = self._point_at(event.position())
        self.update()
        if self._dragged_unit:
            key = self._dragged_unit.key
            exact_place = np.add(self.scene.table.units[key].at, point) - start
            x, y = np.round(exact_place, decimals=1).tolist()
            self._dragged_unit = _DraggedUnit(key, (x, y))
            return True
        if self._is_measuring and event.buttons() & Qt.MouseButton.LeftButton:
            self.tape = (start, point)
            return True
        return False

    def on_drop(self, event: QMouseEvent) -> None:
        dropped = self._dragged_unit
        self._dragged_unit = None
        if dropped:
            self.unit_dropped.emit(dropped.key, dropped.place)
        self.update()

    def on_click(self, event: QMouseEvent) -> None:
        self._dragged_unit = None
        if event.button() == Qt.MouseButton.RightButton:
            self.right_clicked.emit()
        elif event.button() == Qt.MouseButton.LeftButton and not self._is_measuring:
            point = self._point_at(event.position())
            self.clicked.emit(point, self._unit_at(point), _has_shift(event))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # two quick clicks lay two markers


def _as_camera_sees(point: Point) -> QPointF:
    """Turn a point's y over, since it grows upwards on the table and downwards on the screen."""
    x, y = point
    return QPointF(x, -y)


def _marker_pose(chain: Poses, number: int) -> Poses:
    """Return where one marker of a chain lies. They are numbered from 1, and 0 is the chain's start."""
    return chain.selected(slice(number, number + 1))


def _has_shift(event: QInputEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
