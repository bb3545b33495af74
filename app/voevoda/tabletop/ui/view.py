"""The table on the screen. It pans, zooms and measures; what a click means is its panel's business."""

import math
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPaintEvent

from voevoda.painting.camera import Camera
from voevoda.painting.inks import Inks, smoothly
from voevoda.tabletop.painting.table import RULER, TablePainter, bounds_of
from voevoda.tabletop.rules.shapes import blocks_of, chain_of, pose_of
from voevoda.tabletop.rules.table import Formation, Move, Point, Table
from voevoda.tabletop.rules.verdict import Breach
from voevoda.tabletop.text.sentences import tell_cause, tell_length
from voevoda.ui.pan_zoom import CameraView

_CLOSEST = 120  # dots a centimetre


class Sight(NamedTuple):
    table: Table
    picked: str = ""
    move: Move | None = None  # whose markers are shown
    mover: Formation | None = None  # where that move began
    aim: float | None = None  # a marker that is not yet laid
    ghost: Formation | None = None
    breach: Breach | None = None
    halos: bool = False
    wash: tuple[QRectF, QImage] | None = None


class TableView(CameraView):
    pointed = Signal(object)  # a point
    clicked = Signal(object, str, bool)  # a point, the unit there, and whether Shift is held
    backed = Signal()  # the right button
    dropped = Signal(str, object)  # a unit, and its new place
    struck = Signal(int, bool)  # an arrow or other key that is no letter, and whether Shift is held

    def __init__(self, inks: Inks) -> None:
        super().__init__()
        self._inks, self.sight = inks, Sight(Table())
        self.carries_units = self.measures = False
        self.tape: tuple[Point, Point] | None = None
        self._carried: tuple[str, Point] | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_sight(self, sight: Sight) -> None:
        is_resized, self.sight = sight.table.size != self.sight.table.size, sight
        self.fit() if is_resized else self.update()

    @property
    def roaming(self) -> QRectF:
        return bounds_of(self.sight.table)

    def whole_camera(self) -> Camera:
        edge = RULER + 6
        return Camera.fitting(bounds_of(self.sight.table), QRectF(self.rect()).adjusted(edge, edge, -edge, -edge))

    def usual_zoom_point(self) -> QPointF:
        """Return the place of the chosen unit, or else the middle of the view."""
        unit = self.sight.table.units.get(self.sight.picked)
        return self.spot(unit.at) if unit else super().usual_zoom_point()

    def zoom_about(self, factor: float, point: QPointF) -> None:
        scale = min(self.camera.scale * factor, _CLOSEST)
        if scale <= self.whole_camera().scale:
            self.fit()
        else:
            self.move_to(self.camera.zoomed(scale, point))

    def follow(self, point: Point) -> None:
        if (
            not QRectF(self.rect()).adjusted(RULER, RULER, -RULER, -RULER).contains(self.spot(point))
            and not self._is_fitted
        ):
            self.move_to(self.camera.looking_at(QPointF(point[0], -point[1]), QRectF(self.rect()).center()))

    def spot(self, point: Point) -> QPointF:
        return self.camera.shown(QPointF(point[0], -point[1]))

    def _point(self, spot: QPointF) -> Point:
        found = self.camera.on_map(spot)
        return found.x(), -found.y()

    def _unit_at(self, point: Point) -> str:
        table, gaps = self.sight.table, {"": 2 / self.camera.scale}
        for key, unit in table.units.items():
            seen = pose_of(unit).as_seen(np.array([point]))
            gaps[key] = min(block.distance_to(*seen).item() for block in blocks_of(unit, table.base))
        return min(gaps, key=gaps.__getitem__)

    def paintEvent(self, _event: QPaintEvent) -> None:
        sight, inks, room = self.sight, self._inks, QRectF(self.rect())
        with smoothly(self) as painter:
            painter.fillRect(room, QColor(inks.table))
            drawn = TablePainter(painter, sight.table, self.camera, inks)
            drawn.cloth()
            if sight.wash:
                drawn.wash(*sight.wash)
            target = sight.move.charge if sight.move else None
            if sight.halos:
                drawn.halos(sight.picked, target)
            for key, unit in sight.table.units.items():
                drawn.formation(unit, ringed=inks.light if key == sight.picked else inks.danger * (key == target))
            self._paint_march(drawn, room)
            if self._carried and self._dragged:
                drawn.ghost(replace(sight.table.units[self._carried[0]], at=self._carried[1]), is_wrong=False)
            if self.tape:
                drawn.tape(*self.tape, inks.wash)
                drawn.callout(self.tape[1], tell_length(math.dist(*self.tape), sight.table), inks.wash, room)
            drawn.rulers(room)

    def _paint_march(self, drawn: TablePainter, room: QRectF) -> None:
        sight, breach = self.sight, self.sight.breach
        if not (sight.move and sight.mover):
            drawn.names()
            return
        turns = (*sight.move.turns, *[sight.aim or 0.0] * (sight.aim is not None))
        chain = chain_of(sight.mover, sight.table.base, replace(sight.move, turns=turns))
        if sight.ghost:
            drawn.ghost(sight.ghost, is_wrong=breach is not None and breach.marker <= len(sight.move.turns))
        if sight.halos and sight.move.turns:
            drawn.placeholder(sight.mover, sight.move.scout)
        if breach and (shorter := breach.shorter):
            other = chain_of(sight.mover, sight.table.base, shorter)
            for number in range(1, len(shorter.turns) + 1):
                drawn.marker(other.picked(slice(number, number + 1)), number, is_laid=False)
        for number in range(1, len(turns) + 1):
            pose, is_wrong = chain.picked(slice(number, number + 1)), breach is not None and breach.marker == number
            drawn.marker(pose, number, is_laid=number <= len(sight.move.turns), is_wrong=is_wrong)
        drawn.names()
        if breach:
            if breach.between:
                drawn.tape(*breach.between, self._inks.danger)
            end = chain.picked(slice(breach.marker or len(sight.move.turns), None)).first[0]
            drawn.callout(end, f"{breach.rule} · {tell_cause(breach, sight.table)}", self._inks.danger, room)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.struck.emit(event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def on_press(self, event: QMouseEvent) -> None:
        self.tape = None
        if event.button() == Qt.MouseButton.LeftButton and self.carries_units and not self.measures:
            key = self._unit_at(self._point(event.position()))
            if key:
                self._carried = key, self.sight.table.units[key].at
        self.update()

    def on_hover(self, event: QMouseEvent) -> None:
        if not self.measures:
            self.pointed.emit(self._point(event.position()))

    def on_held_move(self, event: QMouseEvent, grip: QPointF) -> bool:
        start = self._point(grip)
        point = self._point(event.position())
        self.update()
        if self._carried:
            key, _place = self._carried
            x, y = np.round(np.add(self.sight.table.units[key].at, point) - start, 1).tolist()
            self._carried = key, (x, y)
            return True
        if self.measures and event.buttons() & Qt.MouseButton.LeftButton:
            self.tape = start, point
            return True
        return False

    def on_drop(self, event: QMouseEvent) -> None:
        carried = self._carried
        self._carried = None
        if carried:
            self.dropped.emit(*carried)
        self.update()

    def on_click(self, event: QMouseEvent) -> None:
        self._carried = None
        if event.button() == Qt.MouseButton.RightButton:
            self.backed.emit()
        elif event.button() == Qt.MouseButton.LeftButton and not self.measures:
            point = self._point(event.position())
            self.clicked.emit(point, self._unit_at(point), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # two quick clicks lay two markers
