"""The tools that change shapes."""

import math
from functools import partial

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.canvas import Touch
from voevoda.map_editor.tools.tool import Tool
from voevoda.maps.edit import attributes, border_points, reshape
from voevoda.maps.edit.border_points import Snap, snap
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import Point
from voevoda.maps.model.shapes import points_of
from voevoda.painting.inks import pen, province_colour
from voevoda.painting.paths import area_path

_MOST_DOTS = 600
_ERASERS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class Stroke(Tool):
    """A line that is put down point by point, by hand, or both."""

    cursor = Qt.CursorShape.CrossCursor
    _line: tuple[Point, ...] = ()

    def reset(self) -> bool:
        begun, self._line = self._line, ()
        self._free: list[Point] = []  # of the drag that is going on
        self._next: Snap | None = None
        return bool(begun)

    def finish(self, line: list[Point]) -> None:
        raise NotImplementedError

    def is_whole(self, line: tuple[Point, ...]) -> bool:
        """Whether a drag that has ended so needs nothing more."""
        return True

    def _snapped(self, touch: Touch) -> Snap:
        """Here a corner is any place that the point has snapped to."""
        if self._line[2:] and math.dist(self._line[0], touch.point) < self.canvas.reach:
            return Snap(self._line[0], is_corner=True)
        is_free = touch.keys & Qt.KeyboardModifier.ShiftModifier
        found = None if is_free else snap(self.document.plan.mesh, touch.point, self.canvas.reach)
        return Snap(found.point if found else touch.point, is_corner=found is not None)

    def _end(self) -> None:
        line = list(self._line)
        self.reset()
        self.finish(line)

    def press(self, touch: Touch) -> bool:
        self._free = [self._snapped(touch).point]
        return True

    def drag(self, touch: Touch) -> None:
        self._next = self._snapped(touch)
        if math.dist(self._free[0], touch.point) > self.canvas.reach or self._free[1:]:
            self._free.append(touch.point)

    def drop(self, touch: Touch) -> None:
        if not self._free[1:]:  # a click with an unsteady hand
            self.click(touch)
            return
        end, reach = self._snapped(touch).point, self.canvas.reach
        while self._free[1:] and math.dist(self._free[-1], end) < reach:
            self._free.pop()
        self._line += tuple(points_of(shapely.LineString([*self._free, end]).simplify(reach / 8)))
        self._free = []
        if self.is_whole(self._line):
            self._end()

    def click(self, touch: Touch) -> None:
        point, self._free = self._snapped(touch).point, []
        if self._line[2:] and point == self._line[0]:
            self._line += (point,)
            self._end()
        else:
            self._line += (point,)

    def double_click(self, touch: Touch) -> None:
        if self._line:
            self._end()

    def hover(self, touch: Touch | None) -> None:
        self._next = touch and self._snapped(touch)
        self.canvas.update()

    def key(self, key: int) -> bool:
        if self._line and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._end()
        elif key == Qt.Key.Key_Backspace or (self._line and key in _ERASERS):
            self._line = self._line[:-1]
        else:
            return super().key(key)
        return True

    def paint(self, painter: QPainter) -> None:
        line = [self.canvas.pixel_of(point) for point in (*self._line, *self._free)]
        self.paint_line(painter, line)
        if line and self._next:
            self.paint_line(painter, [line[-1], self.canvas.pixel_of(self._next.point)], (2, 3))
        self.paint_dots(painter, self._line[1:][-_MOST_DOTS:], 2.5)
        self.paint_dots(painter, self._line[:1], 5)
        if self._next and self._next.is_corner:
            self.paint_dots(painter, [self._next.point], 5, solid=True)


class DrawCounty(Stroke):
    sea = False

    def hint(self) -> str:
        if self.document.plan.is_graph:
            return _("Click an empty place to put a sector there.")
        return _(
            "Click around the sector and end on the first point, or draw it in one stroke. "
            "Run over its neighbours freely: it takes only the empty space. Shift turns snapping off."
        )

    def press(self, touch: Touch) -> bool:
        return not self.document.plan.is_graph and super().press(touch)

    def click(self, touch: Touch) -> None:
        document = self.document
        if not document.plan.is_graph:
            super().click(touch)
        elif codes := self.canvas.codes_at(touch.point):
            document.choose(codes)
        else:
            add = partial(attributes.add_node, place=touch.point, sea=self.sea, province=document.province)
            document.edit(_("New sector"), add)

    def is_whole(self, line: tuple[Point, ...]) -> bool:
        """It has come round, or it runs from one neighbour to another."""
        plan, reach = self.document.plan, self.canvas.reach
        ends = [plan.mesh.near(shapely.Point(point), reach / 100) for point in (line[0], line[-1])]
        rests = all(any(self.sea or not plan.sectors[code].sea for code in near) for near in ends)
        return rests or math.dist(line[0], line[-1]) < max(3 * reach, shapely.LineString(line).length / 8)

    def finish(self, line: list[Point]) -> None:
        sea, province = self.sea, self.document.province
        if len(line) == 1:
            self.document.edit(_("New sector"), partial(reshape.fill, point=line[0], sea=sea, province=province))
        else:
            self.document.edit(_("New sector"), partial(reshape.draw, outline=line, sea=sea, province=province))


class DrawSea(DrawCounty):
    sea = True


class Split(Stroke):
    needs_shapes = True

    def hint(self) -> str:
        return _("Draw a stroke right across a sector. Or click its points, and end with a double click or Enter.")

    def finish(self, line: list[Point]) -> None:
        self.document.edit(_("Split"), partial(reshape.split, stroke=line))


class Points(Tool):
    needs_shapes = True

    def hint(self) -> str:
        return _(
            "Drag a border's point, or a place between two to add one. With Shift the points around it follow. "
            "A double click adds or removes a point."
        )

    def reset(self) -> bool:
        self._held: Snap | None = None
        self._base: Plan | None = None  # while dragging: the map with the held point on it
        self._moved: dict[str, BaseGeometry] = {}
        self._around: list[str] = []
        self._to: Point | None = None
        return False

    def hover(self, touch: Touch | None) -> None:
        mesh, reach = self.document.plan.mesh, self.canvas.reach
        held = touch and snap(mesh, touch.point, reach, corners=0.8)
        around = mesh.near(shapely.Point(touch.point), reach) if touch else []
        if (held, around) != (self._held, self._around):
            self._held, self._around = held, around
            self.canvas.update()

    def press(self, touch: Touch) -> bool:
        self.hover(touch)
        return self._held is not None

    def _sway(self, touch: Touch, start: Point) -> float:
        """How far around the points follow. Any less, and the border would fold."""
        bends = touch.keys & Qt.KeyboardModifier.ShiftModifier
        return max(3.5 * self.canvas.reach, 1.8 * math.dist(start, touch.point)) if bends else 0

    def drag(self, touch: Touch) -> None:
        if held := self._held:
            try:
                plan = self.document.plan
                self._base = self._base or (plan if held.is_corner else border_points.add_point(plan, held.point))
            except RefusalError as refusal:
                self.reset()
                self.document.refuse(refusal.problems)
                return
            self._to = touch.point
            self._moved = border_points.dragged(self._base.mesh, held.point, touch.point, self._sway(touch, held.point))

    def drop(self, touch: Touch) -> None:
        held, base = self._held, self._base
        self.reset()
        if held and base:
            sway = self._sway(touch, held.point)
            self.document.edit(
                _("Move a border"), lambda _plan: border_points.move_point(base, held.point, touch.point, sway)
            )
        self.hover(touch)

    def click(self, touch: Touch) -> None:
        if not self._held:
            self.document.choose(self.canvas.codes_at(touch.point))

    def double_click(self, touch: Touch) -> None:
        self.hover(touch)
        if (held := self._held) and held.is_corner:
            self.document.edit(_("Remove a point"), partial(border_points.remove_point, point=held.point))
        elif held:
            self.document.edit(_("Add a point"), partial(border_points.add_point, point=held.point))
        self.hover(touch)

    def key(self, key: int) -> bool:
        if key not in _ERASERS:
            return super().key(key)
        if (held := self._held) and held.is_corner:
            self.document.edit(_("Remove a point"), partial(border_points.remove_point, point=held.point))
        return True

    def paint(self, painter: QPainter) -> None:
        if self._to:
            self._paint_moved(painter)
            self.canvas.paint_lettering(painter)
            self.paint_dots(painter, [self._to], 5, solid=True)
        elif self._around:
            mesh, window = self.document.plan.mesh, self.canvas.scene.window
            low, high = map(self.canvas.outlines.on_plan, (window.bottomLeft(), window.topRight()))
            dots = np.unique(shapely.get_coordinates([mesh.shapes[code] for code in self._around]), axis=0)
            dots = dots[((dots >= low) & (dots <= high)).all(axis=1)]
            self.paint_dots(painter, dots.tolist() if len(dots) <= _MOST_DOTS else (), 2.5)
            if self._held:
                self.paint_dots(painter, [self._held.point], 5, solid=self._held.is_corner)

    def _paint_moved(self, painter: QPainter) -> None:
        plan, inks, canvas = self.document.plan, self.inks, self.canvas
        self.paint_over(painter, self._moved, QColor(inks.table))
        painter.save()
        painter.setTransform(canvas.camera.transform)
        sound = all(shape.is_valid for shape in self._moved.values())
        painter.setPen(pen(inks.wash if sound else inks.danger, 1.5 / canvas.camera.scale, () if sound else (3, 3)))
        for code, shape in self._moved.items():
            sector = plan.sectors[code]
            province = plan.provinces.get(sector.province or "")
            land = province_colour(inks, province.colour) if province else QColor(inks.land)
            painter.setBrush(QColor(inks.sea) if sector.sea else land)
            painter.drawPath(area_path(shape, canvas.outlines.factor))
        painter.restore()
