"""Cuts sectors into many smaller ones that look natural. The same seed always gives the same cut."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.edit import attributes, reshape
from voevoda.maps.edit.border_points import SHORTEST_BORDER, shrink_short_borders
from voevoda.maps.edit.sector_codes import suggested_codes, with_codes_changed
from voevoda.maps.generate.patchwork import cutting_lines
from voevoda.maps.model.cells import apportion, even_centres
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.mesh import join_by_owner
from voevoda.maps.model.shapes import join_pieces, lies_in, point_inside, polygons_of

MOST_PARTS = 500

_ISLET = 0.35  # of a part's mean area: a smaller island joins the nearest part
_SHORTEST_NEW_BORDER = 2 * SHORTEST_BORDER  # well above what the checks warn of
_TRIES = 3


def cut_up(
    world: EditableMap, codes: Sequence[str], count: int, seed: int, *, as_provinces: bool = False
) -> tuple[EditableMap, list[str]]:
    """Cut these sectors into so many in all, each by its share of the area. The codes of all the parts are returned.

    With `as_provinces`, the parts of each county become a province.
    """
    if not len(codes) < count <= MOST_PARTS:
        raise RefusalError(_("Ask for {least} to {most} parts.", least=len(codes) + 1, most=MOST_PARTS))
    dice = np.random.default_rng(seed)
    shares = apportion(count, [world.mesh.shapes[code].area for code in codes], [count] * len(codes))
    all_parts = []
    for code, share in progress.track(list(zip(codes, shares, strict=True))):
        becomes_province = as_provinces and not world.sectors[code].sea
        if becomes_province:
            world = _in_own_province(world, code)
        world, parts = _cut_sector(world, code, share, dice)
        if becomes_province:
            new_codes = suggested_codes(world, parts)
            world = with_codes_changed(world, new_codes)
            parts = [new_codes.get(part, part) for part in parts]
        all_parts += parts
    return world, all_parts


def _in_own_province(world: EditableMap, code: str) -> EditableMap:
    """Make a county the capital of a province that has no other. A new province takes over the county's name."""
    sector = world.sectors[code]
    if not sector.province or world.counties_of[sector.province] != [code]:
        world, province_id = attributes.add_province(world, sector.name)
        name = sector.name if code in world.fixed_codes else Name()  # players know a campaign's county by its name
        world = attributes.set_sector_fields(world, [code], province=province_id, name=name)
    return attributes.set_capital(world, code)


def _cut_sector(world: EditableMap, code: str, count: int, dice: np.random.Generator) -> tuple[EditableMap, list[str]]:
    if count == 1:
        return world, [code]
    islands = polygons_of(world.mesh.shapes[code])
    shares = _shares_of_islands(islands, count)
    islets = [island for island, share in zip(islands, shares, strict=True) if not share]
    for _try in range(_TRIES):
        lines = []
        with progress.stage(0, 0.8):
            for island, share in progress.track(list(zip(islands, shares, strict=True))):
                if share > 1:
                    lines += cutting_lines(island, share, dice)
        _met, faces = world.mesh.cut_by(shapely.GeometryCollection(lines), also=[code])
        parts = _with_islets_joined([face.piece for face in faces if face.owner == code], islets)
        if len(parts) == count:
            # The neighbours are rebuilt too, since they get a new point wherever a line meets them.
            neighbours = join_by_owner(face for face in faces if face.owner != code)
            parts_of = {other: [outline] for other, outline in neighbours.items()}
            after, new_codes = reshape.divide(world, {code: _in_order(world, code, parts), **parts_of})
            progress.report(0.9)
            return _without_new_short_borders(world, after, [code, *new_codes]), [code, *new_codes]
    raise RefusalError(_("{sector} is too thin to be cut into so many parts.", sector=code))


def _shares_of_islands(islands: Sequence[BaseGeometry], count: int) -> list[int]:
    """Return how many parts each island gets. Of those that are smaller than a part, some well-spread ones get one."""
    areas = shapely.area(islands)
    worth = areas / areas.sum() * count  # in parts
    is_large = worth >= 1
    is_archipelago = worth[is_large].sum() < count / 2
    small = np.flatnonzero(~is_large & (is_archipelago | (worth >= _ISLET)))
    shares = np.zeros(len(islands), dtype=int)
    if small_parts := round(worth[small].sum()):
        middles = shapely.get_coordinates(shapely.centroid(islands))
        shares[small[even_centres(middles[small], small_parts, areas[small])]] = 1
    shares[is_large] = apportion(count - shares.sum(), areas[is_large].tolist(), [count] * is_large.sum())
    return [int(share) for share in shares]


def _with_islets_joined(pieces: list[BaseGeometry], islets: Sequence[shapely.Polygon]) -> list[BaseGeometry]:
    """Return the pieces that are not islets, each with the islets that are nearest to it."""
    all_islets = shapely.MultiPolygon(islets)
    shapely.prepare(all_islets)
    mains = [piece for piece in pieces if not lies_in(piece, all_islets)]
    groups = [[main] for main in mains]
    tree = shapely.STRtree(mains)
    for piece in pieces:
        if lies_in(piece, all_islets):
            groups[tree.nearest(piece)].append(piece)
    return [join_pieces(group) for group in groups]


def _in_order(world: EditableMap, code: str, parts: list[BaseGeometry]) -> list[BaseGeometry]:
    """Put first the part that has the sector's label, since its units stand there, and the rest as a page is read."""
    label = shapely.Point(world.label_place(code))
    keeper = min(parts, key=label.distance)
    row_height = (world.mesh.shapes[code].area / len(parts)) ** 0.5

    def place_in_order(part: BaseGeometry) -> tuple[bool, int, float]:
        x, y = point_inside(part)
        return part is not keeper, -round(y / row_height), x

    return sorted(parts, key=place_in_order)


def _without_new_short_borders(before: EditableMap, after: EditableMap, parts: list[str]) -> EditableMap:
    """Shrink to corners the parts' borders that are too short to see. No neighbour loses its only link by that."""
    part_width = (before.mesh.shapes[parts[0]].area / len(parts)) ** 0.5
    shortest = _SHORTEST_NEW_BORDER * min(after.mesh.usual_sector_size, 2 * part_width)
    spared = {other for other, length in before.mesh.border_lengths(parts[0]).items() if length < 2 * shortest}
    links = {link for part in parts for link in after.mesh.links_of(part) if spared.isdisjoint(link)}
    return shrink_short_borders(after, sorted(links), shortest)
