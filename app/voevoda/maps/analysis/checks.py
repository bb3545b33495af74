"""Finds a map's flaws: what is wrong, where, and how to mend it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress
from typing import Literal, NamedTuple

import networkx as nx
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, fold_by_look
from voevoda.maps.analysis.routes import connected_pieces, graph_of
from voevoda.maps.edit import attributes, reshape
from voevoda.maps.edit.border_points import SHORTEST_BORDER, shrink_to_corner
from voevoda.maps.edit.sector_codes import CodeAllocator, with_codes_changed
from voevoda.maps.model.board import Place
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import Point
from voevoda.maps.model.mesh import Face, join_by_owner
from voevoda.maps.model.shapes import largest_polygon, lies_in, middle_of, point_inside, thickness

FlawKind = Literal["code", "overlap", "gap", "sliver", "short", "unreachable", "capital", "pieces"]

# The fix for one flaw of such a kind spoils no other's fix, so they can all be applied at once.
KINDS_FIXABLE_AT_ONCE: tuple[FlawKind, ...] = ("code", "gap", "short", "unreachable", "capital")

_THINNEST = 0.03  # of a usual sector's size: a thinner area cannot be seen
_MOST_CODES_LISTED = 6


class Fix(NamedTuple):
    """An edit that mends a flaw."""

    text: str
    apply: Callable[[EditableMap], EditableMap]


class Flaw(NamedTuple):
    """Something that a check has found."""

    kind: FlawKind
    text: str
    sectors: tuple[str, ...]
    place: Point | None
    fixes: tuple[Fix, ...] = ()
    size: float = 0  # how much of the map to show around it, if it is far smaller than a sector


def find_flaws(world: EditableMap) -> Iterator[Flaw]:
    """Yield a map's flaws, the gravest first. Their fixes are for this very map, and for no later one.

    It reports its progress often, so that a check that is no longer wanted soon stops.
    """
    checks = [find_code_flaws, _overlaps, _gaps, _unreachable_pieces, _province_flaws, _slivers, _short_borders]
    if world.is_graph:
        checks = [find_code_flaws, _unreachable_pieces, _province_flaws]
    for check in checks:
        progress.report(0)
        for flaw in check(world):
            progress.report(0)
            yield flaw


def fix_all(world: EditableMap, flaws: Iterable[Flaw]) -> EditableMap:
    """Apply the first fix of each flaw. They must be of one kind, whose fixes are independent."""
    for flaw in flaws:
        world = flaw.fixes[0].apply(world)
    return world


def _list_codes(codes: list[str]) -> str:
    text = ", ".join(codes[:_MOST_CODES_LISTED])
    return text + "…" if len(codes) > _MOST_CODES_LISTED else text


def find_code_flaws(world: EditableMap) -> Iterator[Flaw]:
    """Yield a flaw for each code that repeats another, or looks like it."""
    look_alikes = defaultdict(list)
    for code in in_code_order(world.sectors):
        # A code that a file repeats is read with stars after it.
        without_stars = code.partition("*")[0]
        look_alikes[fold_by_look(without_stars)].append(code)
    allocator = CodeAllocator(world)
    for codes in look_alikes.values():
        first = codes[0]
        wrong_codes = codes if "*" in first else codes[1:]
        for code in wrong_codes:
            new_code = allocator.code_for(world.sectors[code])
            text = _("The code {code} is already in use, or looks just like {twin}.", code=code, twin=first)
            fix = Fix(_("Call it {code}", code=new_code), partial(with_codes_changed, new_codes={code: new_code}))
            yield Flaw("code", text, (code, first), world.label_place(code), (fix,))


def _overlaps(world: EditableMap) -> Iterator[Flaw]:
    # A border is what two sectors have in common, so it has an area where they overlap.
    borders = world.mesh.borders
    overlaps = dict(compress(borders.items(), shapely.area(list(borders.values()))))
    for link, common in overlaps.items():
        first, second = link
        fixes = tuple(
            Fix(_("Give it to {sector}", sector=code), partial(_recut, codes=link, keeper=code)) for code in link
        )
        text = _("{one} and {other} overlap.", one=first, other=second)
        yield Flaw("overlap", text, link, point_inside(largest_polygon(common)), fixes, size=common.area**0.5)
    if not overlaps and not world.mesh.is_sound():
        yield from _mismatched_borders(world)


def _mismatched_borders(world: EditableMap) -> Iterator[Flaw]:
    shapes = world.mesh.shapes
    bad_edges = shapely.coverage_invalid_edges(list(shapes.values()))
    for code, edges in zip(shapes, bad_edges, strict=True):
        if edges is not None and edges.length:
            fix = Fix(_("Join them"), partial(_recut, codes=(code,), keeper=code))
            text = _("{sector} and its neighbour do not share the points of their border.", sector=code)
            yield Flaw("overlap", text, (code,), middle_of(edges), (fix,))


def _recut(world: EditableMap, codes: Iterable[str], keeper: str) -> EditableMap:
    """Cut the map along these sectors' outlines, so that neighbours share their points. The keeper wins overlaps."""
    shapes = world.mesh.shapes
    cut_codes, faces = world.mesh.cut_by(shapely.union_all([shapes[code].boundary for code in codes]))
    faces = [Face(keeper, face.piece) if lies_in(face.piece, shapes[keeper]) else face for face in faces]
    return world.reshaped({**dict.fromkeys(cut_codes), **join_by_owner(faces)})


def _gaps(world: EditableMap) -> Iterator[Flaw]:
    mesh = world.mesh
    for gap in sorted(mesh.gaps, key=lambda gap: -gap.area):
        neighbours = in_code_order(mesh.sectors_near(gap, mesh.usual_sector_size * reshape.TOUCHING))
        place = point_inside(gap)
        fixes = [Fix(_("Give it to a neighbour"), partial(reshape.give_gap, gap=gap))]
        if thickness(gap) > _THINNEST * mesh.usual_sector_size:
            fixes.append(Fix(_("Make it a lake"), partial(_fill_gap, place=place, sea=True)))
            fixes.append(Fix(_("Make it a county"), partial(_fill_gap, place=place, sea=False)))
        text = _("A gap beside {sectors}.", sectors=_list_codes(neighbours))
        yield Flaw("gap", text, tuple(neighbours), place, tuple(fixes), size=gap.area**0.5)


def _fill_gap(world: EditableMap, place: Point, *, sea: bool) -> EditableMap:
    after, _new_codes = reshape.fill_gap(world, place, sea=sea)
    return after


def _slivers(world: EditableMap) -> Iterator[Flaw]:
    for code, shape in world.mesh.shapes.items():
        if thickness(shape) >= _THINNEST * world.mesh.usual_sector_size:
            continue
        if border_lengths := world.mesh.border_lengths(code):
            _length, heir = max((length, neighbour) for neighbour, length in border_lengths.items())
            fix = Fix(_("Merge it into {sector}", sector=heir), partial(reshape.merge, codes=[heir, code]))
        else:
            fix = Fix(_("Delete it"), partial(reshape.delete, codes=[code]))
        text = _("{sector} is a sliver, too thin to see.", sector=code)
        yield Flaw("sliver", text, (code,), point_inside(shape), (fix,), size=shape.area**0.5)


def _short_borders(world: EditableMap) -> Iterator[Flaw]:
    borders = world.mesh.borders
    are_short = shapely.length(list(borders.values())) < SHORTEST_BORDER * world.mesh.usual_sector_size
    for link, line in compress(borders.items(), are_short):
        if link not in world.barriers and link not in world.fords:
            first, second = link
            text = _("The border of {one} and {other} is too short to see, yet links them.", one=first, other=second)
            fix = Fix(_("Unlink them"), partial(unlink_short_border, link=link))
            yield Flaw("short", text, link, middle_of(line), (fix,), size=4 * line.length)


def unlink_short_border(world: EditableMap, link: Place) -> EditableMap:
    """Shrink a short border to a corner where that can be done, and block it where it cannot."""
    if link not in world.mesh.borders:
        return world
    try:
        return shrink_to_corner(world, link)
    except RefusalError:
        return attributes.set_link(world, *link, linked=False)


def _unreachable_pieces(world: EditableMap) -> Iterator[Flaw]:
    board = world.board
    progress.report(0)
    pieces = connected_pieces(graph_of(board))
    if len(pieces) < 2:
        return
    main_piece, *cut_off_pieces = pieces
    tree = shapely.STRtree(_geometries_of(world, main_piece))
    for piece in cut_off_pieces:
        (piece_indexes, main_indexes), distances = tree.query_nearest(
            _geometries_of(world, piece), return_distance=True
        )
        narrowest = distances.argmin()
        start = piece[piece_indexes[narrowest]]
        end = main_piece[main_indexes[narrowest]]
        fix = Fix(
            _("Link {one} to {other}", one=start, other=end),
            partial(attributes.set_link, first=start, second=end, linked=True),
        )
        text = _("No way leads to {sectors} from the rest of the map.", sectors=_list_codes(piece))
        yield Flaw("unreachable", text, tuple(piece), world.label_place(start), (fix,))


def _geometries_of(world: EditableMap, codes: Iterable[str]) -> list[BaseGeometry]:
    """Return the sectors' shapes or, in a graph, their places."""
    if world.is_graph:
        return [shapely.Point(world.labels[code]) for code in codes]
    return [world.mesh.shapes[code] for code in codes]


def _province_flaws(world: EditableMap) -> Iterator[Flaw]:
    graph = graph_of(world.board)
    for province_id, counties in world.counties_of.items():
        progress.report(0)
        province = world.provinces[province_id]
        if not counties:
            fix = Fix(_("Delete it"), partial(attributes.delete_province, key=province_id))
            text = _("{province} has no counties.", province=province.name)
            yield Flaw("capital", text, sectors=(), place=None, fixes=(fix,))
            continue
        if not province.capital:
            central = attributes.most_central_county(world, counties)
            fix = Fix(_("Make {sector} its capital", sector=central), partial(attributes.set_capital, code=central))
            text = _("{province} has no capital.", province=province.name)
            yield Flaw("capital", text, tuple(counties), world.label_place(central), (fix,))
        for piece in _exclaves(world, province_id, graph):
            text = _(
                "{province} is in pieces. Apart from the rest: {sectors}.",
                province=province.name,
                sectors=_list_codes(piece),
            )
            fixes = _exclave_fixes(world, piece, province_id)
            yield Flaw("pieces", text, tuple(piece), world.label_place(piece[0]), fixes)


def _exclaves(world: EditableMap, province_id: str, graph: "nx.Graph[str]") -> list[list[str]]:
    """Return the pieces of a province that lie apart from its capital's piece, or else from its largest."""
    board = world.board
    counties = set(world.counties_of[province_id])
    # Islands on one sea count as one piece.
    waters = {code for code in board.around(counties) if board.is_sea(code)}
    pieces = []
    for piece_with_waters in connected_pieces(graph.subgraph(counties | waters)):
        if land := [code for code in piece_with_waters if code in counties]:
            pieces.append(land)
    capital = world.provinces[province_id].capital
    pieces.sort(key=lambda piece: (capital not in piece, -len(piece)))
    return pieces[1:]


def _exclave_fixes(world: EditableMap, piece: list[str], province_id: str) -> tuple[Fix, ...]:
    """Return a fix that gives a piece to the province with the most counties around it, if there is any."""
    surrounding: Counter[str] = Counter()
    for code in in_code_order(world.board.around(set(piece))):
        other_id = world.sectors[code].province
        if other_id and other_id != province_id:
            surrounding[other_id] += 1
    if not surrounding:
        return ()
    heir_id = max(surrounding, key=lambda other_id: surrounding[other_id])
    text = _("Give it to {sector}", sector=world.provinces[heir_id].name)
    return (Fix(text, partial(attributes.set_sector_fields, codes=piece, province=heir_id)),)
