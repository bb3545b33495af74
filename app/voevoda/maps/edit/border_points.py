"""Edits to a border's points. Every sector that has the point follows."""

import math
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.model.board import Place
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import Point, Ring
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import Points, points_of, to_geometry, to_shape


class Snap(NamedTuple):
    point: Point
    is_corner: bool  # it is one of a border's points, and not between two


def soundly(before: Plan, after: Plan, codes: Mapping[str, object]) -> Plan:
    """The edited map, unless the edit has broken the mesh. What was broken before may be edited towards health."""
    old, new = before.mesh, after.mesh
    valid = all(new.shapes[code].is_valid for code in codes if code in new.shapes)
    if not valid or (not new.is_sound(codes) and old.is_sound(codes)):
        raise _crossing()
    return after


def _crossing() -> RefusalError:
    return RefusalError(_("Borders would cross or a gap would open there, so nothing was changed."))


def _reshaped(plan: Plan, shapes: Mapping[str, BaseGeometry]) -> Plan:
    if not all(shape.is_valid and shape.area for shape in shapes.values()):
        raise _crossing()
    after = soundly(plan, plan.reshaped(shapes), shapes)
    # Only an edge that has come to touch another can close a gap in.
    touched = {other for shape in shapes.values() for other in after.mesh.near(shape)}
    was_touched = {other for code in shapes for other in plan.mesh.near(plan.mesh.shapes[code])}
    if touched - was_touched and len(after.mesh.gaps) > len(plan.mesh.gaps):
        raise _crossing()
    return after


def snap(mesh: Mesh, point: Point, reach: float, corners: float = 1) -> Snap | None:
    """A border's nearest point, or else the nearest place on one. `corners` is the share of the reach for points."""
    spot = shapely.Point(point)
    outlines = [mesh.shapes[code].boundary for code in mesh.near(spot, reach)]
    if not outlines:
        return None
    points = shapely.get_coordinates(outlines)
    distances = np.hypot(*(points - point).T)
    if distances.min() <= reach * corners:
        x, y = points[distances.argmin()].tolist()
        return Snap((x, y), is_corner=True)
    way = min((shapely.shortest_line(outline, spot) for outline in outlines), key=lambda line: line.length)
    return Snap(points_of(way)[0], is_corner=False) if way.length <= reach else None


def _with_rings(mesh: Mesh, point: Point, change: Callable[[Ring], Ring]) -> dict[str, BaseGeometry]:
    """Change the rings of the sectors at a point. Here a ring does not repeat its first point."""
    shapes = {}
    for code in mesh.near(shapely.Point(point), mesh.size * 1e-7):
        old = [[ring[:-1] for ring in rings] for rings in to_shape(mesh.shapes[code])]
        if (new := [[change(ring) for ring in rings] for rings in old]) != old:
            if any(len(ring) < 3 for rings in new for ring in rings):
                raise RefusalError(_("A sector needs at least three points."))
            shapes[code] = to_geometry(new)
    return shapes


def add_point(plan: Plan, point: Point) -> Plan:
    """The point lies on a border, as `snap` gave it."""
    spot = shapely.Point(point)

    def with_point(ring: Ring) -> Ring:
        distances = shapely.distance(shapely.linestrings(list(zip(ring, ring[1:] + ring[:1], strict=True))), spot)
        if point in ring or distances.min() > plan.mesh.size * 1e-7:
            return ring
        after = int(distances.argmin()) + 1
        return [*ring[:after], point, *ring[after:]]

    shapes = _with_rings(plan.mesh, point, with_point)
    return _reshaped(plan, shapes) if shapes else plan


def remove_point(plan: Plan, point: Point) -> Plan:
    beside: set[Point] = set()

    def without_point(ring: Ring) -> Ring:
        if point in ring:
            beside.update((ring[ring.index(point) - 1], ring[(ring.index(point) + 1) % len(ring)]))
        return [one for one in ring if one != point]

    shapes = _with_rings(plan.mesh, point, without_point)
    if len(beside) > 2:
        raise RefusalError(_("Three borders meet at this point, so it can be moved but not removed."))
    return _reshaped(plan, shapes) if shapes else plan


def dragged(mesh: Mesh, point: Point, to: Point, reach: float = 0) -> dict[str, BaseGeometry]:
    """The shapes with a point moved. Points within reach follow it, the nearer the more."""
    shift = np.subtract(to, point)

    def move(points: Points) -> Points:
        distances = np.hypot(*(points - point).T)
        if reach:
            points = points + np.outer(np.clip(1 - (distances / reach) ** 2, 0, 1) ** 2, shift)
        return np.where((distances == 0)[:, None], to, points)

    moved = {code: shapely.transform(mesh.shapes[code], move) for code in mesh.near(shapely.Point(point), reach)}
    return {code: shape for code, shape in moved.items() if not shape.equals_exact(mesh.shapes[code], 0)}


def move_point(plan: Plan, point: Point, to: Point, reach: float = 0) -> Plan:
    shapes = dragged(plan.mesh, point, to, reach)
    return _reshaped(plan, shapes) if shapes else plan


def _pinched(shapes: Mapping[str, BaseGeometry], line: BaseGeometry) -> dict[str, BaseGeometry] | None:
    gone = set(points_of(line))
    middle = (math.fsum(x for x, _y in gone) / len(gone), math.fsum(y for _x, y in gone) / len(gone))
    pinched = {}
    for code, shape in shapes.items():
        old = to_shape(shape)
        if (new := [[[middle if one in gone else one for one in ring] for ring in rings] for rings in old]) != old:
            if any(len(set(ring)) < 3 for rings in new for ring in rings):
                return None
            pinched[code] = shapely.remove_repeated_points(to_geometry(new))
    return pinched


def pinch(plan: Plan, link: Place) -> Plan:
    """Shrink a short border to a corner, which makes no link."""
    line = plan.mesh.borders[link]
    shapes = _pinched({code: plan.mesh.shapes[code] for code in plan.mesh.near(line)}, line)
    if shapes is None:
        raise _crossing()
    return _reshaped(plan, shapes)


def without_short_borders(plan: Plan, shortest: float, of: Container[str] | None = None) -> Plan:
    """Pinch every border, or every one of these sectors, that is shorter than this and can be pinched."""
    changed: dict[str, BaseGeometry] = {}
    for (one, other), was in plan.mesh.borders.items():
        if was.length < shortest and (of is None or one in of or other in of):
            around = {code: changed.get(code, plan.mesh.shapes[code]) for code in plan.mesh.near(was, 2 * shortest)}
            line = around[one].intersection(around[other])
            if 0 < line.length < shortest and (pinched := _pinched(around, line)):
                shapes = list((around | pinched).values())
                if shapely.is_valid(shapes).all() and shapely.coverage_is_valid(shapes):
                    changed |= pinched
    after = plan.reshaped(changed)
    return after if after.mesh.is_sound(changed) else plan
