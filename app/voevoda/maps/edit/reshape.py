"""Edits that make and unmake sectors. Each gives the new map, and where it helps the codes that it made."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.edit.border_points import add_point, snap, soundly
from voevoda.maps.edit.sector_codes import Coder
from voevoda.maps.model.board import Place, Sector, border
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import MOST_SECTORS, Point
from voevoda.maps.model.mesh import Face, Mesh, by_owner, spread
from voevoda.maps.model.shapes import joined, mended, polygons_of, spot_in

_CRUMB = 0.04  # of what is drawn or cut: a smaller piece is a slip of the hand
_LEFT_OVER = 0.25  # of what is drawn: a smaller piece that it shuts in goes with it


def check_room(plan: Plan) -> Plan:
    if len(plan.sectors) > MOST_SECTORS:
        raise RefusalError(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))
    return plan


def _pinned(plan: Plan, points: Sequence[Point]) -> tuple[Plan, list[Point]]:
    """A place on a border is never exactly on it, until the border has it as a point."""
    exact = []
    for point in points:
        found = snap(plan.mesh, point, plan.mesh.size * 1e-6)
        if found and not found.is_corner:
            plan = add_point(plan, found.point)
        exact.append(found.point if found else point)
    return plan, exact


def _recut(plan: Plan, codes: Iterable[str], faces: Iterable[Face], new: Iterable[Sector]) -> Plan:
    shapes: dict[str, BaseGeometry | None] = {**dict.fromkeys(codes), **by_owner(faces)}
    return check_room(soundly(plan, plan.reshaped(shapes, new), shapes))


def draw(plan: Plan, outline: Sequence[Point], *, sea: bool, province: str | None = None) -> tuple[Plan, list[str]]:
    """A new sector takes the empty space in its outline, and a county takes water too. With none there, it cuts in."""
    plan, outline = _pinned(plan, outline)
    area = mended(shapely.Polygon(outline)) if len(set(outline)) > 2 else shapely.Polygon()
    if area.area < (plan.mesh.size / 100) ** 2:
        raise RefusalError(_("That outline encloses nothing. Put at least three points around the sector."))
    codes, faces = plan.mesh.faces(area.boundary, also=plan.mesh.near(area))
    inside = [n for n, (_owner, piece) in enumerate(faces) if area.contains(shapely.Point(spot_in(piece)))]

    def firmness(owner: str | None) -> int:
        return 0 if owner is None else int(sea) if plan.sectors[owner].sea else 2

    for limit in range(3):
        taken = {n for n in inside if firmness(faces[n][0]) <= limit}
        if sum(faces[n][1].area for n in taken) >= 2 * _CRUMB * area.area:
            break
    coder = Coder(plan)
    kind = Sector("", sea, province=None if sea else province)
    sector = coder.coded(kind)
    pieces = polygons_of(joined([faces[n][1] for n in taken])) if taken else []
    most = max((piece.area for piece in pieces), default=0)
    crumbs = shapely.MultiPolygon([piece for piece in pieces if piece.area < 5 * _CRUMB * most])
    taken = {n for n in taken if not crumbs.contains(shapely.Point(spot_in(faces[n][1])))}
    if not taken:
        raise RefusalError(_("That outline encloses nothing. Put at least three points around the sector."))
    robbed = {faces[n][0] for n in taken}
    faces = [(sector.code if n in taken else owner, piece) for n, (owner, piece) in enumerate(faces)]
    after = _recut(plan, codes, _without_offcuts(faces, robbed, sector.code), [sector])

    made = [sector.code]
    for gap in new_gaps(plan.mesh, after.mesh):
        if gap.area < _LEFT_OVER * most:
            after = give(after, gap, sector.code if gap.boundary.intersection(area).length else None)
        else:
            made.append((shut_in := coder.coded(kind)).code)
            after = check_room(after.reshaped({shut_in.code: gap}, [shut_in]))
    return after, made


def _without_offcuts(faces: list[Face], robbed: set[str | None], taker: str) -> list[Face]:
    shapes = by_owner(faces)
    own = shapes.pop(taker)
    result: list[Face] = [(taker, own)]
    for code, shape in shapes.items():
        pieces = sorted(polygons_of(shape), key=lambda piece: -piece.area)
        for number, piece in enumerate(pieces):
            small = piece.area < (_LEFT_OVER if number else _CRUMB / 4) * own.area
            result.append((taker if code in robbed and small and piece.intersection(own).length else code, piece))
    return result


def new_gaps(before: Mesh, after: Mesh) -> list[BaseGeometry]:
    old = shapely.STRtree(before.gaps)
    return [gap for gap in after.gaps if not len(old.query(shapely.Point(spot_in(gap)), "intersects"))]


def give(plan: Plan, piece: BaseGeometry, code: str | None = None) -> Plan:
    """Add an empty place to a sector: by default to the one that has the most of its edge."""
    shapes = plan.mesh.shapes
    near = plan.mesh.near(piece, plan.mesh.size * 1e-6)
    code = code or max(near, key=lambda other: piece.boundary.intersection(shapes[other]).length)
    return plan.reshaped({code: joined([shapes[code], piece])})


def fill(plan: Plan, point: Point, *, sea: bool, province: str | None = None) -> tuple[Plan, list[str]]:
    """Make a sector of the gap at this point."""
    gap = next((gap for gap in plan.mesh.gaps if gap.intersects(shapely.Point(point))), None)
    if gap is None:
        raise RefusalError(_("That outline encloses nothing. Put at least three points around the sector."))
    sector = Coder(plan).coded(Sector("", sea, province=None if sea else province))
    return check_room(plan.reshaped({sector.code: gap}, [sector])), [sector.code]


def split(plan: Plan, stroke: Sequence[Point]) -> tuple[Plan, list[str]]:
    """Cut every sector that the stroke crosses from side to side."""
    pinned, stroke = _pinned(plan, stroke)
    codes, faces = pinned.mesh.faces(shapely.LineString(stroke)) if len(set(stroke)) > 1 else ([], [])
    cut = {code: _parts(pinned.mesh.shapes[code], [one for owner, one in faces if owner == code]) for code in codes}
    if all(len(parts) == 1 for parts in cut.values()):
        raise RefusalError(_("The stroke must cross a sector from one side to the other."))
    return divide(pinned, cut)


def _parts(whole: BaseGeometry, pieces: list[BaseGeometry]) -> list[BaseGeometry]:
    """What a sector falls into. Crumbs, and islands that were not cut, go with the nearest part."""
    islands = {polygon.wkb: polygon for polygon in polygons_of(whole)}.values()
    large: list[BaseGeometry] = []
    for island in islands:
        own = [p for p in pieces if p.area >= _CRUMB * island.area and island.contains(shapely.Point(spot_in(p)))]
        large += own if len(own) > 1 else []
    if not large:
        return [joined(pieces)]
    keys = {id(piece): str(number) for number, piece in enumerate(large)}
    faces = spread([(keys.get(id(piece)), piece) for piece in pieces])
    nearest = shapely.STRtree(large).nearest
    return list(by_owner((owner or str(nearest(piece)), piece) for owner, piece in faces).values())


def separate(plan: Plan, code: str) -> tuple[Plan, list[str]]:
    """Make each island of a sector a sector of its own."""
    return divide(plan, {code: list(polygons_of(plan.mesh.shapes[code]))})


def divide(plan: Plan, cut: Mapping[str, Sequence[BaseGeometry]]) -> tuple[Plan, list[str]]:
    """The largest part stays the sector that it was."""
    coder, new, faces = Coder(plan), list[Sector](), list[Face]()
    heirs: dict[str, list[str]] = {}
    for code, parts in cut.items():
        old = plan.sectors[code]
        made = [coder.coded(Sector("", old.sea, province=old.province, ruler=old.ruler)) for _part in parts[1:]]
        heirs[code] = [code, *(one.code for one in made)]
        faces += zip(heirs[code], sorted(parts, key=lambda part: -part.area), strict=True)
        new += made
    after = _recut(plan, cut, faces, new)

    def choices(link: Place) -> list[Place]:
        return [border(one, other) for one in heirs.get(link[0], link[:1]) for other in heirs.get(link[1], link[1:])]

    shapes = after.mesh.shapes
    fords = (min(choices(link), key=lambda ends: shapes[ends[0]].distance(shapes[ends[1]])) for link in plan.fords)
    barriers = (one for link in plan.barriers for one in choices(link) if one in after.mesh.borders)
    return replace(after, fords=frozenset(fords), barriers=frozenset(barriers)), [one.code for one in new]


def merge(plan: Plan, codes: Sequence[str]) -> Plan:
    """The first takes in the others. A border stays blocked unless one of them had an open way across."""
    keeper, *others = codes
    if not others:
        raise RefusalError(_("Choose two or more sectors to merge. Hold Ctrl or Shift to add one to the choice."))

    def now(links: Iterable[Place]) -> frozenset[Place]:
        ends = ({keeper if code in others else code for code in link} for link in links)
        return frozenset(border(*pair) for pair in ends if len(pair) == 2)

    shapes: dict[str, BaseGeometry | None] = dict.fromkeys(others)
    if not plan.is_graph:
        shapes[keeper] = joined([plan.mesh.shapes[code] for code in codes])
    after = soundly(plan, plan.reshaped(shapes), shapes)
    open_ways = now(link for link in plan.links if not set(codes).isdisjoint(link))
    after = replace(after, fords=now(plan.fords), barriers=now(plan.barriers) - open_ways)
    province = plan.provinces.get(plan.sectors[keeper].province or "")
    if province and province.capital in others:
        after = after.with_province(structs.replace(province, capital=keeper))
    return after


def delete(plan: Plan, codes: Iterable[str]) -> Plan:
    """At the map's edge a sector just goes. Elsewhere a neighbour takes its ground, so that no gap opens."""
    gone = set(codes)
    after = plan.reshaped(dict.fromkeys(gone))
    if plan.is_graph:
        return after
    ground = shapely.STRtree([plan.mesh.shapes[code] for code in gone])
    was_sea = all(plan.sectors[code].sea for code in gone)
    for gap in after.mesh.gaps:
        if any(
            gap.contains(shapely.Point(spot_in(part)))
            for n in ground.query(gap)
            for part in polygons_of(ground.geometries[n])
        ):
            edges = {code: gap.boundary.intersection(after.mesh.shapes[code]).length for code in after.mesh.near(gap)}
            heir = max((length > 0 and after.sectors[c].sea == was_sea, length, c) for c, length in edges.items())[2]
            after = give(after, gap, heir)
    # Taking over a neighbour's ground opens no way through its mountains.
    blocked = {
        link
        for link in after.mesh.borders.keys() - plan.mesh.borders.keys()
        if any(border(end, code) in plan.barriers for end in link for code in gone)
    }
    return replace(after, barriers=after.barriers | (blocked - after.fords))
