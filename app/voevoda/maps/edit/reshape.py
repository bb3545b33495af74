"""Edits that make and unmake sectors.

Drawing and splitting work alike: the master's line cuts the sectors that it meets into faces, some faces get a new
owner, and each owner's faces are joined again.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.edit.border_points import add_point, check_mesh, snap_to_border
from voevoda.maps.edit.sector_codes import CodeAllocator
from voevoda.maps.model.board import Place, Sector, border
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import MOST_SECTORS, Point
from voevoda.maps.model.mesh import Face, Mesh, adopt_unowned, join_by_owner
from voevoda.maps.model.shapes import join_pieces, lies_in, point_inside, polygons_of, valid_area

TOUCHING = 1e-6  # of a usual sector's size: things this near are taken to touch

_CRUMB = 0.04  # of what is drawn or cut: a smaller piece is a slip of the hand
_LEFT_OVER = 0.25  # of what is drawn: a smaller piece that it shuts in goes with it

# A new sector takes the ground that gives way first, and firmer ground only if there is too little of that.
_FREE, _OTHER_SEA, _COUNTY = range(3)


def check_sector_count(world: EditableMap) -> None:
    """Refuse a map that has too many sectors."""
    if len(world.sectors) > MOST_SECTORS:
        raise RefusalError(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))


def _encloses_nothing() -> RefusalError:
    return RefusalError(_("That outline encloses nothing. Put at least three points around the sector."))


def _pin_to_borders(world: EditableMap, points: Sequence[Point]) -> tuple[EditableMap, list[Point]]:
    """Make those of the points that lie on borders into points of those borders, and return them as they then are.

    Because of rounding, a place on a border is never exactly on it until the border has it as a point.
    """
    exact_points = []
    for point in points:
        snapped = snap_to_border(world.mesh, point, world.mesh.usual_sector_size * TOUCHING)
        if snapped and not snapped.is_corner:
            world = add_point(world, snapped.point)
        exact_points.append(snapped.point if snapped else point)
    return world, exact_points


def _rebuild_from_faces(
    world: EditableMap, codes: Iterable[str], faces: Iterable[Face], new_sectors: Iterable[Sector]
) -> EditableMap:
    """Replace these sectors by the faces. A sector that owns none of them is gone."""
    shapes: dict[str, BaseGeometry | None] = {**dict.fromkeys(codes), **join_by_owner(faces)}
    after = world.reshaped(shapes, new_sectors)
    check_mesh(world, after, shapes)
    check_sector_count(after)
    return after


def _add_sector(world: EditableMap, sector: Sector, shape: BaseGeometry) -> EditableMap:
    after = world.reshaped({sector.code: shape}, [sector])
    check_sector_count(after)
    return after


def draw_sector(
    world: EditableMap, outline: Sequence[Point], *, sea: bool, province: str | None = None
) -> tuple[EditableMap, list[str]]:
    """Make a sector inside an outline.

    It takes the empty space there, and a county takes water too. Where there is none, it cuts into other sectors.
    """
    world, outline = _pin_to_borders(world, outline)
    area = valid_area(shapely.Polygon(outline)) if len(set(outline)) > 2 else shapely.Polygon()
    if area.area < (world.mesh.usual_sector_size / 100) ** 2:
        raise _encloses_nothing()
    codes, faces = world.mesh.cut_by(area.boundary, also=world.mesh.sectors_near(area))
    taken = _faces_to_take(world, faces, area, sea=sea)
    allocator = CodeAllocator(world)
    sector = allocator.new_sector(sea=sea, province=province)

    pieces = polygons_of(join_pieces([faces[index].piece for index in taken])) if taken else []
    main_area = max((piece.area for piece in pieces), default=0)
    crumbs = shapely.MultiPolygon([piece for piece in pieces if piece.area < 5 * _CRUMB * main_area])
    taken = {index for index in taken if not lies_in(faces[index].piece, crumbs)}
    if not taken:
        raise _encloses_nothing()
    losers = {faces[index].owner for index in taken}
    for index in taken:
        faces[index] = Face(sector.code, faces[index].piece)
    after = _rebuild_from_faces(world, codes, _without_offcuts(faces, losers, taker=sector.code), [sector])

    # An empty place that the sector shuts in joins a neighbour if it is small, and otherwise becomes a sector too.
    new_codes = [sector.code]
    for gap in new_gaps(world.mesh, after.mesh):
        if gap.area < _LEFT_OVER * main_area:
            touches_outline = gap.boundary.intersection(area).length > 0
            after = give_gap(after, gap, sector.code if touches_outline else None)
        else:
            shut_in = allocator.new_sector(sea=sea, province=province)
            after = _add_sector(after, shut_in, gap)
            new_codes.append(shut_in.code)
    return after, new_codes


def _faces_to_take(world: EditableMap, faces: Sequence[Face], area: BaseGeometry, *, sea: bool) -> set[int]:
    """Return the indexes of the faces that a new sector, drawn over this area, takes."""

    def firmness(face: Face) -> int:
        if face.owner is None:
            return _FREE
        if world.sectors[face.owner].sea:
            return _OTHER_SEA if sea else _FREE
        return _COUNTY

    inside = [index for index, face in enumerate(faces) if lies_in(face.piece, area)]
    for firmest in (_FREE, _OTHER_SEA, _COUNTY):
        taken = {index for index in inside if firmness(faces[index]) <= firmest}
        if sum(faces[index].piece.area for index in taken) >= 2 * _CRUMB * area.area:
            break
    return taken


def _without_offcuts(faces: list[Face], losers: set[str | None], taker: str) -> list[Face]:
    """Give the taker the small pieces that it has cut off from the sectors that lost ground to it."""
    shapes = join_by_owner(faces)
    taken = shapes.pop(taker)
    result = [Face(taker, taken)]
    for code, shape in shapes.items():
        pieces = sorted(polygons_of(shape), key=lambda piece: -piece.area)
        for rank, piece in enumerate(pieces):
            # A sector's main piece goes only if next to nothing is left of it.
            least_share = _CRUMB / 4 if rank == 0 else _LEFT_OVER
            is_offcut = code in losers and piece.area < least_share * taken.area and piece.intersection(taken).length
            result.append(Face(taker if is_offcut else code, piece))
    return result


def new_gaps(before: Mesh, after: Mesh) -> list[BaseGeometry]:
    """Return the gaps that an edit has opened."""
    old_gaps = shapely.STRtree(before.gaps)
    return [gap for gap in after.gaps if len(old_gaps.query(shapely.Point(point_inside(gap)), "intersects")) == 0]


def give_gap(world: EditableMap, gap: BaseGeometry, code: str | None = None) -> EditableMap:
    """Add an empty place to a sector: by default to the one that has the most of its edge."""
    shapes = world.mesh.shapes
    neighbours = world.mesh.sectors_near(gap, world.mesh.usual_sector_size * TOUCHING)
    code = code or max(neighbours, key=lambda neighbour: gap.boundary.intersection(shapes[neighbour]).length)
    return world.reshaped({code: join_pieces([shapes[code], gap])})


def fill_gap(
    world: EditableMap, point: Point, *, sea: bool, province: str | None = None
) -> tuple[EditableMap, list[str]]:
    """Make a sector of the gap at this point."""
    for gap in world.mesh.gaps:
        if gap.intersects(shapely.Point(point)):
            sector = CodeAllocator(world).new_sector(sea=sea, province=province)
            return _add_sector(world, sector, gap), [sector.code]
    raise _encloses_nothing()


def split(world: EditableMap, stroke: Sequence[Point]) -> tuple[EditableMap, list[str]]:
    """Cut every sector that the stroke crosses from side to side."""
    world, stroke = _pin_to_borders(world, stroke)
    parts_of = {}
    if len(set(stroke)) > 1:
        codes, faces = world.mesh.cut_by(shapely.LineString(stroke))
        for code in codes:
            pieces = [face.piece for face in faces if face.owner == code]
            parts_of[code] = _largest_first(_gather_parts(world.mesh.shapes[code], pieces))
    if all(len(parts) == 1 for parts in parts_of.values()):
        raise RefusalError(_("The stroke must cross a sector from one side to the other."))
    return divide(world, parts_of)


def _gather_parts(whole: BaseGeometry, pieces: list[BaseGeometry]) -> list[BaseGeometry]:
    """Return the parts that a cut sector falls into. Crumbs, and islands that were not cut, join the nearest part."""
    islands = {polygon.wkb: polygon for polygon in polygons_of(whole)}.values()  # each of them once
    main_pieces: list[BaseGeometry] = []
    for island in islands:
        large = [piece for piece in pieces if piece.area >= _CRUMB * island.area and lies_in(piece, island)]
        if len(large) > 1:
            main_pieces += large
    if not main_pieces:
        return [join_pieces(pieces)]

    # Each main piece begins a part, for whose code its index stands.
    part_of = {id(piece): str(index) for index, piece in enumerate(main_pieces)}
    faces = adopt_unowned([Face(part_of.get(id(piece)), piece) for piece in pieces])
    tree = shapely.STRtree(main_pieces)
    owned_faces = [Face(owner or str(tree.nearest(piece)), piece) for owner, piece in faces]
    return list(join_by_owner(owned_faces).values())


def separate_islands(world: EditableMap, code: str) -> tuple[EditableMap, list[str]]:
    """Make each island of a sector a sector of its own."""
    return divide(world, {code: _largest_first(polygons_of(world.mesh.shapes[code]))})


def _largest_first(parts: Iterable[BaseGeometry]) -> list[BaseGeometry]:
    return sorted(parts, key=lambda part: -part.area)


def divide(world: EditableMap, parts_of: Mapping[str, Sequence[BaseGeometry]]) -> tuple[EditableMap, list[str]]:
    """Replace sectors by their parts. The first part stays the sector that it was."""
    allocator = CodeAllocator(world)
    new_sectors = []
    faces = []
    heirs: dict[str, list[str]] = {}
    for code, parts in parts_of.items():
        old = world.sectors[code]
        heirs[code] = [code]
        for _part in parts[1:]:
            sector = allocator.with_new_code(Sector("", old.sea, province=old.province, ruler=old.ruler))
            new_sectors.append(sector)
            heirs[code].append(sector.code)
        faces += [Face(heir, part) for heir, part in zip(heirs[code], parts, strict=True)]
    after = _rebuild_from_faces(world, parts_of, faces, new_sectors)
    return _inherit_fords_and_barriers(world, after, heirs), [sector.code for sector in new_sectors]


def _inherit_fords_and_barriers(before: EditableMap, after: EditableMap, heirs: Mapping[str, list[str]]) -> EditableMap:
    """Pass each ford of a divided sector to its nearest part, and each barrier to all its parts along that border."""

    def successors(link: Place) -> list[Place]:
        first, second = link
        return [border(start, end) for start in heirs.get(first, [first]) for end in heirs.get(second, [second])]

    def distance_across(link: Place) -> float:
        first, second = link
        return after.mesh.shapes[first].distance(after.mesh.shapes[second])

    fords = frozenset(min(successors(ford), key=distance_across) for ford in before.fords)
    barriers = frozenset(
        link for barrier in before.barriers for link in successors(barrier) if link in after.mesh.borders
    )
    return replace(after, fords=fords, barriers=barriers)


def merge(world: EditableMap, codes: Sequence[str]) -> EditableMap:
    """Make the first sector take in the others. A border stays blocked unless one of them had an open way across."""
    keeper, *absorbed = codes
    if not absorbed:
        raise RefusalError(_("Choose two or more sectors to merge. Hold Ctrl or Shift to add one to the choice."))

    def after_merging(links: Iterable[Place]) -> frozenset[Place]:
        new_ends = ({keeper if code in absorbed else code for code in link} for link in links)
        return frozenset(border(*ends) for ends in new_ends if len(ends) == 2)

    shapes: dict[str, BaseGeometry | None] = dict.fromkeys(absorbed)
    if not world.is_graph:
        shapes[keeper] = join_pieces([world.mesh.shapes[code] for code in codes])
    after = world.reshaped(shapes)
    check_mesh(world, after, shapes)

    merged = set(codes)
    open_links = after_merging(link for link in world.links if not merged.isdisjoint(link))
    after = replace(after, fords=after_merging(world.fords), barriers=after_merging(world.barriers) - open_links)
    province = world.provinces.get(world.sectors[keeper].province or "")
    if province and province.capital in absorbed:
        after = after.with_province(structs.replace(province, capital=keeper))
    return after


def delete(world: EditableMap, codes: Iterable[str]) -> EditableMap:
    """Delete sectors. At the map's edge they just go. Elsewhere a neighbour takes the ground, so that no gap opens."""
    deleted = set(codes)
    after = world.reshaped(dict.fromkeys(deleted))
    if world.is_graph:
        return after
    freed_ground = shapely.STRtree([world.mesh.shapes[code] for code in deleted])
    was_sea = all(world.sectors[code].sea for code in deleted)
    for gap in after.mesh.gaps:
        nearby_ground = freed_ground.geometries[freed_ground.query(gap)]
        if any(lies_in(polygon, gap) for shape in nearby_ground for polygon in polygons_of(shape)):
            after = give_gap(after, gap, _choose_heir(after, gap, sea=was_sea))

    # Taking over a neighbour's ground opens no way through its mountains.
    new_borders = after.mesh.borders.keys() - world.mesh.borders.keys()
    blocked = {
        link for link in new_borders if any(border(end, code) in world.barriers for end in link for code in deleted)
    }
    return replace(after, barriers=after.barriers | (blocked - after.fords))


def _choose_heir(world: EditableMap, gap: BaseGeometry, *, sea: bool) -> str:
    """Return the neighbour that has the longest border with a gap, and is of the given kind if any is."""

    def claim(code: str) -> tuple[bool, float, str]:
        length = gap.boundary.intersection(world.mesh.shapes[code]).length
        is_same_kind = length > 0 and world.sectors[code].sea == sea
        return is_same_kind, length, code

    return max(world.mesh.sectors_near(gap), key=claim)
