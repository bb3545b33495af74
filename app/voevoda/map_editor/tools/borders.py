"""The tool that reshapes borders."""

import math
from functools import partial

import numpy as np
import shapely
from PySide6.QtGui import QColor, QPainter
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import Pointer
from voevoda.map_editor.tools.tool import DASHED, MOST_DOTS, Tool
from voevoda.maps.edit import border_points
from voevoda.maps.edit.border_points import SnapPoint, snap_to_border
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import Point
from voevoda.painting.inks import pen, province_colour
from voevoda.painting.paths import area_path
from voevoda.ui.keys import DELETE_KEYS

_CORNER_REACH = 0.8  # within this share of the pointer's reach, a border's own point wins over a place between two

# With Shift, the points within the larger of these radii follow the held one. With any less, the border would fold.
_BEND_RADIUS_IN_REACHES = 3.5
_BEND_RADIUS_IN_DRAG_LENGTHS = 1.8


class BorderTool(Tool):
    """Moves, adds and removes the points of borders."""

    needs_shapes = True

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._held: SnapPoint | None = None  # the place on a border that is under the pointer, or is being dragged
        self._sectors_near: list[str] = []  # those whose points are shown
        self._map_with_held_point: EditableMap | None = None  # the map on which a drag works
        self._dragged_to: Point | None = None
        self._dragged_shapes: dict[str, BaseGeometry] = {}

    def hint(self) -> str:
        return _(
            "Drag a border's point, or a place between two to add one. With Shift the points around it follow. "
            "A double click adds or removes a point."
        )

    def cancel_gesture(self) -> bool:
        self._held = None
        self._sectors_near = []
        self._map_with_held_point = None
        self._dragged_to = None
        self._dragged_shapes = {}
        return False

    def hover(self, pointer: Pointer | None) -> None:
        held = None
        sectors_near = []
        if pointer:
            mesh = self.document.editable_map.mesh
            held = snap_to_border(mesh, pointer.point, self.canvas.reach, corners=_CORNER_REACH)
            sectors_near = mesh.sectors_near(shapely.Point(pointer.point), self.canvas.reach)
        if held != self._held or sectors_near != self._sectors_near:
            self._held = held
            self._sectors_near = sectors_near
            self.canvas.update()

    def press(self, pointer: Pointer) -> bool:
        self.hover(pointer)
        return self._held is not None

    def _bend_radius(self, pointer: Pointer, start: Point) -> float:
        """Return how far around the held point the other points follow it."""
        if not pointer.has_shift:
            return 0
        drag_length = math.dist(start, pointer.point)
        return max(_BEND_RADIUS_IN_REACHES * self.canvas.reach, _BEND_RADIUS_IN_DRAG_LENGTHS * drag_length)

    def drag(self, pointer: Pointer) -> None:
        held = self._held
        if not held:
            return
        if self._map_with_held_point is None:
            map_ = self.document.editable_map
            try:
                self._map_with_held_point = map_ if held.is_corner else border_points.add_point(map_, held.point)
            except RefusalError as refusal:
                self.cancel_gesture()
                self.document.refuse(refusal.problems)
                return
        radius = self._bend_radius(pointer, held.point)
        self._dragged_to = pointer.point
        self._dragged_shapes = border_points.dragged_shapes(
            self._map_with_held_point.mesh, held.point, pointer.point, radius
        )

    def drop(self, pointer: Pointer) -> None:
        held = self._held
        map_with_point = self._map_with_held_point
        self.cancel_gesture()
        if held and map_with_point:
            radius = self._bend_radius(pointer, held.point)
            self.document.edit(
                _("Move a border"),
                lambda _map: border_points.move_point(map_with_point, held.point, pointer.point, radius),
            )
        self.hover(pointer)

    def click(self, pointer: Pointer) -> None:
        if not self._held:
            self.document.select(self.canvas.codes_at(pointer.point))

    def double_click(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if self._held and self._held.is_corner:
            self._remove_point(self._held.point)
        elif self._held:
            self.document.edit(_("Add a point"), partial(border_points.add_point, point=self._held.point))
        self.hover(pointer)

    def press_key(self, key: int) -> bool:
        """Remove the point under the pointer on Delete or Backspace. With this tool they never delete a sector."""
        if key not in DELETE_KEYS:
            return super().press_key(key)
        if self._held and self._held.is_corner:
            self._remove_point(self._held.point)
        return True

    def _remove_point(self, point: Point) -> None:
        self.document.edit(_("Remove a point"), partial(border_points.remove_point, point=point))

    def paint(self, painter: QPainter) -> None:
        if self._dragged_to:
            self._paint_dragged_shapes(painter)
            self.canvas.paint_lettering(painter)
            self.paint_dots(painter, [self._dragged_to], radius=5, solid=True)
        elif self._sectors_near:
            self.paint_dots(painter, self._points_to_show(), radius=2.5)
            if self._held:
                self.paint_dots(painter, [self._held.point], radius=5, solid=self._held.is_corner)

    def _points_to_show(self) -> list[Point]:
        """Return the points in sight of the sectors near the pointer, or none if there are too many."""
        shapes = self.document.editable_map.mesh.shapes
        window = self.canvas.scene.frame_on_map
        south_west = self.canvas.outlines.to_map_units(window.bottomLeft())
        north_east = self.canvas.outlines.to_map_units(window.topRight())
        points = np.unique(shapely.get_coordinates([shapes[code] for code in self._sectors_near]), axis=0)
        in_sight = points[((points >= south_west) & (points <= north_east)).all(axis=1)]
        if len(in_sight) > MOST_DOTS:
            return []
        return [(x, y) for x, y in in_sight.tolist()]

    def _paint_dragged_shapes(self, painter: QPainter) -> None:
        """Blank the sectors that the drag changes, and paint them as they would become."""
        canvas = self.canvas
        self.fill_sectors(painter, self._dragged_shapes, QColor(self.inks.background))
        painter.save()
        painter.setTransform(canvas.camera.transform)
        line_width = 1.5 / canvas.camera.scale
        if all(shape.is_valid for shape in self._dragged_shapes.values()):
            painter.setPen(pen(self.inks.wash, line_width))
        else:
            painter.setPen(pen(self.inks.danger, line_width, DASHED))
        for code, shape in self._dragged_shapes.items():
            painter.setBrush(self._colour_of(code))
            painter.drawPath(area_path(shape, canvas.outlines.factor))
        painter.restore()

    def _colour_of(self, code: str) -> QColor:
        map_ = self.document.editable_map
        sector = map_.sectors[code]
        if sector.sea:
            return QColor(self.inks.sea)
        province = map_.provinces.get(sector.province or "")
        return province_colour(self.inks, province.colour) if province else QColor(self.inks.land)
