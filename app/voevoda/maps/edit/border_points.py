"""Edits to a border's points. Every sector that has the point follows, so that the mesh stays whole."""

import math
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.model.board import Place
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import Point, Ring, Shape
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import Points, distances_to, fit_together, points_of, to_geometry, to_shape

# These are shares of a usual sector's size.
SHORTEST_BORDER = 0.03  # a shorter one cannot be seen
_ON_BORDER = 1e-7  # a point this near to a border misses it only by a rounding error


class SnapPoint(NamedTuple):
    """A place on a border."""

    point: Point
    is_corner: bool  # it is one of the border's points, and not between two


def check_mesh(before: EditableMap, after: EditableMap, changed_codes: Collection[str]) -> None:
    """Refuse an edit that has broken the mesh. What was broken before may still be edited, so as to mend it."""
    shapes = after.mesh.shapes
    if not all(shapes[code].is_valid for code in changed_codes if code in shapes):
        raise _borders_would_cross()
    if not after.mesh.is_sound(changed_codes) and before.mesh.is_sound(changed_codes):
        raise _borders_would_cross()


def _borders_would_cross() -> RefusalError:
    return RefusalError(_("Borders would cross or a gap would open there, so nothing was changed."))


def _reshape_safely(world: EditableMap, shapes: Mapping[str, BaseGeometry]) -> EditableMap:
    """Give sectors new shapes, unless borders would cross or a gap would open."""
    if not all(shape.is_valid and shape.area for shape in shapes.values()):
        raise _borders_would_cross()
    after = world.reshaped(shapes)
    check_mesh(world, after, shapes)
    # Finding gaps is slow, and only an edge that has come to touch another can close one in.
    touching_now = {other for shape in shapes.values() for other in after.mesh.sectors_near(shape)}
    touching_before = {other for code in shapes for other in world.mesh.sectors_near(world.mesh.shapes[code])}
    if touching_now - touching_before and len(after.mesh.gaps) > len(world.mesh.gaps):
        raise _borders_would_cross()
    return after


def snap_to_border(mesh: Mesh, point: Point, reach: float, corners: float = 1) -> SnapPoint | None:
    """Return a border's nearest point within reach, or else the nearest place between two of its points.

    `corners` is the share of the reach within which a border's own points are preferred.
    """
    spot = shapely.Point(point)
    outlines = [mesh.shapes[code].boundary for code in mesh.sectors_near(spot, reach)]
    if not outlines:
        return None
    points = shapely.get_coordinates(outlines)
    distances = distances_to(points, point)
    if distances.min() <= reach * corners:
        x, y = points[distances.argmin()].tolist()
        return SnapPoint((x, y), is_corner=True)
    shortest = min((shapely.shortest_line(outline, spot) for outline in outlines), key=lambda line: line.length)
    if shortest.length <= reach:
        return SnapPoint(points_of(shortest)[0], is_corner=False)
    return None


def _map_rings(shape: Shape, change: Callable[[Ring], Ring]) -> Shape:
    return [[change(ring) for ring in polygon] for polygon in shape]


def _change_rings_at(world: EditableMap, point: Point, change: Callable[[Ring], Ring]) -> dict[str, BaseGeometry]:
    """Change the rings of the sectors at a point, and return the shapes that have become different.

    The rings that `change` takes and returns do not repeat their first point.
    """
    mesh = world.mesh
    shapes = {}
    for code in mesh.sectors_near(shapely.Point(point), mesh.usual_sector_size * _ON_BORDER):
        old = _map_rings(to_shape(mesh.shapes[code]), lambda ring: ring[:-1])
        new = _map_rings(old, change)
        if new != old:
            if any(len(ring) < 3 for polygon in new for ring in polygon):
                raise RefusalError(_("A sector needs at least three points."))
            shapes[code] = to_geometry(new)
    return shapes


def add_point(world: EditableMap, point: Point) -> EditableMap:
    """Make a place on a border, as `snap` gave it, one of that border's points."""
    spot = shapely.Point(point)

    def with_point(ring: Ring) -> Ring:
        edges = shapely.linestrings(list(zip(ring, ring[1:] + ring[:1], strict=True)))
        distances = shapely.distance(edges, spot)
        if point in ring or distances.min() > world.mesh.usual_sector_size * _ON_BORDER:
            return ring
        index = int(distances.argmin()) + 1
        return [*ring[:index], point, *ring[index:]]

    shapes = _change_rings_at(world, point, with_point)
    return _reshape_safely(world, shapes) if shapes else world


def remove_point(world: EditableMap, point: Point) -> EditableMap:
    """Take a point out of a border, unless several borders meet there."""
    adjacent_points: set[Point] = set()

    def without_point(ring: Ring) -> Ring:
        if point in ring:
            index = ring.index(point)
            adjacent_points.add(ring[index - 1])
            adjacent_points.add(ring[(index + 1) % len(ring)])
        return [other for other in ring if other != point]

    shapes = _change_rings_at(world, point, without_point)
    if len(adjacent_points) > 2:
        raise RefusalError(_("Three borders meet at this point, so it can be moved but not removed."))
    return _reshape_safely(world, shapes) if shapes else world


def dragged_shapes(mesh: Mesh, point: Point, to: Point, reach: float = 0) -> dict[str, BaseGeometry]:
    """Return the shapes that change if a point is moved. Points within reach follow it, the nearer the more."""
    shift = np.subtract(to, point)

    def move(points: Points) -> Points:
        distances = distances_to(points, point)
        if reach:
            # This bell curve is level at both ends, so that it puts no kink in the border.
            pull = np.clip(1 - (distances / reach) ** 2, 0, 1) ** 2
            points = points + np.outer(pull, shift)
        # The dragged point itself lands exactly, with no rounding error.
        return np.where((distances == 0)[:, None], to, points)

    moved = {
        code: shapely.transform(mesh.shapes[code], move) for code in mesh.sectors_near(shapely.Point(point), reach)
    }
    return {code: shape for code, shape in moved.items() if not shape.equals_exact(mesh.shapes[code], 0)}


def move_point(world: EditableMap, point: Point, to: Point, reach: float = 0) -> EditableMap:
    """Move a border's point. Points within reach follow it, the nearer the more."""
    shapes = dragged_shapes(world.mesh, point, to, reach)
    return _reshape_safely(world, shapes) if shapes else world


def _collapse_line(shapes: Mapping[str, BaseGeometry], line: BaseGeometry) -> dict[str, BaseGeometry] | None:
    """Return the shapes that change if all of a line's points move to its middle, or None if a ring would vanish."""
    line_points = set(points_of(line))
    # `fsum` is exact, so the order of the set does not matter.
    middle = (
        math.fsum(x for x, _y in line_points) / len(line_points),
        math.fsum(y for _x, y in line_points) / len(line_points),
    )

    def collapse(ring: Ring) -> Ring:
        return [middle if point in line_points else point for point in ring]

    changed = {}
    for code, shape in shapes.items():
        old = to_shape(shape)
        new = _map_rings(old, collapse)
        if new != old:
            if any(len(set(ring)) < 3 for polygon in new for ring in polygon):
                return None
            changed[code] = shapely.remove_repeated_points(to_geometry(new))
    return changed


def shrink_to_corner(world: EditableMap, link: Place) -> EditableMap:
    """Shrink a short border to a corner, which makes no link."""
    line = world.mesh.borders[link]
    shapes = _collapse_line({code: world.mesh.shapes[code] for code in world.mesh.sectors_near(line)}, line)
    if shapes is None:
        raise _borders_would_cross()
    return _reshape_safely(world, shapes)


def without_short_borders(world: EditableMap, shortest: float, only_of: Container[str] | None = None) -> EditableMap:
    """Shrink to a corner every border, or every one of these sectors, that is shorter than this and allows it."""
    links = [link for link in world.mesh.borders if only_of is None or link[0] in only_of or link[1] in only_of]
    return shrink_short_borders(world, links, shortest)


def shrink_short_borders(world: EditableMap, links: Iterable[Place], shortest: float) -> EditableMap:
    """Shrink to a corner each of these borders that is shorter than this and allows it."""
    mesh = world.mesh
    changed: dict[str, BaseGeometry] = {}
    for first, second in links:
        original_line = mesh.borders[first, second]
        if original_line.length >= shortest:
            continue
        nearby = {code: changed.get(code, mesh.shapes[code]) for code in mesh.sectors_near(original_line, 2 * shortest)}
        # The shrinking of an earlier border may have moved or lengthened this one.
        line = nearby[first].intersection(nearby[second])
        if 0 < line.length < shortest:
            collapsed = _collapse_line(nearby, line)
            if collapsed and fit_together(list((nearby | collapsed).values())):
                changed |= collapsed
    after = world.reshaped(changed)
    return after if after.mesh.is_sound(changed) else world
