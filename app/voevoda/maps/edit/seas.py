"""Puts a sea around the land, cut into sectors.

Points are spread evenly over the water, and each becomes a sector: the water that is nearer to it than to any other.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.edit.border_points import SHORTEST_BORDER, check_mesh, without_short_borders
from voevoda.maps.edit.reshape import check_sector_count, give_gap, new_gaps
from voevoda.maps.edit.sector_codes import CodeAllocator
from voevoda.maps.model.board import Sector
from voevoda.maps.model.cells import even_centres
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import Extent
from voevoda.maps.model.mesh import Face, adopt_unowned, join_by_owner
from voevoda.maps.model.shapes import Points, extent_of, join_pieces, largest_polygon, lies_in

MOST_SEAS = 1000

# The water is sampled at so many points, among which the sectors' centres are chosen.
_FEWEST_SAMPLES = 2000
_SAMPLES_PER_SECTOR = 30


def suggested_sea_count(world: EditableMap) -> int:
    """Return how many sea sectors to suggest. A coast grows as the square root of the land."""
    return max(4, min(60, round(2 * len(world.sectors) ** 0.5)))


def _outermost_sectors(world: EditableMap) -> list[Sector]:
    if not world.mesh.shapes:
        return []
    return [sector for code, sector in world.sectors.items() if world.mesh.outer_edge(code)]


def needs_sea(world: EditableMap) -> bool:
    """Return whether some land has no sea beside it, or the sea around the land is all one sector."""
    outermost = _outermost_sectors(world)
    if any(not sector.sea for sector in outermost):
        return True
    return len(outermost) == 1 and len(world.sectors) > 1


def add_sea(world: EditableMap, count: int) -> tuple[EditableMap, list[str]]:
    """Fill a rectangle around the land with so many sea sectors.

    A single sea all around the land gives way to the new one. Gaps inland are left as they are.
    """
    if all(sector.sea for sector in world.sectors.values()) or world.is_graph:
        raise RefusalError(_("Draw some land first: the sea goes around it."))
    world, old_frame = _without_surrounding_sea(world)
    shapes = world.mesh.shapes
    west, south, east, north = extent_of(shapes.values())
    margin = max(0.6 * world.mesh.usual_sector_size, 0.05 * max(east - west, north - south))
    frame = old_frame or (west - margin, south - margin, east + margin, north + margin)
    sheet = shapely.box(*frame)
    water = largest_polygon(sheet.difference(join_pieces(list(shapes.values()))))
    shapely.prepare(water)

    centres = _spread_centres(water, min(count, MOST_SEAS))
    # The cuts run a little past the frame and the shore, so that they surely cross them.
    wider_water = water.simplify(0.01 * margin).buffer(0.03 * margin, quad_segs=2)
    cuts = _lines_between(centres, sheet).intersection(wider_water)
    coasts = [code for code in shapes if world.mesh.outer_edge(code)]
    cut_codes, faces = world.mesh.cut_by(shapely.union_all([cuts, sheet.boundary]), also=coasts)

    allocator = CodeAllocator(world)
    sectors = [allocator.new_sector(sea=True) for _centre in centres]
    water_pieces = [face.piece for face in faces if face.owner is None and lies_in(face.piece, water)]
    sea_faces = _share_water(water_pieces, _in_reading_order(centres, water), sectors)
    # The coasts are rebuilt too, since they get a new point wherever a cut meets them.
    coast_faces = [face for face in faces if face.owner in cut_codes]
    new_shapes = join_by_owner(coast_faces + sea_faces)
    return _add_sectors(world, new_shapes, [sector for sector in sectors if sector.code in new_shapes])


def _without_surrounding_sea(world: EditableMap) -> tuple[EditableMap, Extent | None]:
    """If one sea sector surrounds all the others, take it away, and return the extent that it had."""
    outermost = _outermost_sectors(world)
    if len(outermost) == 1 and outermost[0].sea:
        return world.reshaped({outermost[0].code: None}), world.mesh.extent
    return world, None


def _spread_centres(water: BaseGeometry, count: int) -> Points:
    """Return so many points, spread evenly over the water."""
    west, south, east, north = water.bounds
    step = (water.area / max(_FEWEST_SAMPLES, _SAMPLES_PER_SECTOR * count)) ** 0.5
    xs, ys = np.meshgrid(np.arange(west, east, step), np.arange(south, north, step))
    grid = np.stack([xs.ravel(), ys.ravel()], axis=1)
    samples = grid + np.random.default_rng(0).uniform(0, step, grid.shape)
    samples = samples[shapely.contains_xy(water, *samples.T)]
    return np.asarray(samples[even_centres(samples, count)])


def _lines_between(centres: Points, sheet: BaseGeometry) -> BaseGeometry:
    """Return the lines that run halfway between the centres, which are the edges of their Voronoi cells."""
    if len(centres) < 2:
        return shapely.LineString()
    cells = shapely.voronoi_polygons(shapely.multipoints(centres), extend_to=sheet.buffer(sheet.length))
    return shapely.union_all(shapely.boundary(shapely.get_parts(cells)))


def _in_reading_order(centres: Points, water: BaseGeometry) -> Points:
    """Sort the centres into rows from the north, and each row from the west."""
    row_height = (water.area / len(centres)) ** 0.5
    rows = -np.round(centres[:, 1] / row_height)
    return centres[np.lexsort((centres[:, 0], rows))]


def _share_water(pieces: list[BaseGeometry], centres: Points, sectors: list[Sector]) -> list[Face]:
    """Give each sector the piece that holds its centre. A piece that land cuts off from a centre joins a neighbour."""
    hits = shapely.STRtree(pieces).query(shapely.points(centres), "intersects").T.tolist()
    owners = {piece_index: sectors[centre_index].code for centre_index, piece_index in hits}
    return adopt_unowned([Face(owners.get(index), piece) for index, piece in enumerate(pieces)])


def _add_sectors(
    world: EditableMap, shapes: dict[str, BaseGeometry], sectors: list[Sector]
) -> tuple[EditableMap, list[str]]:
    """Put the sea's sectors on the map, and mend the small flaws that cutting leaves."""
    after = world.reshaped(shapes, sectors)
    check_mesh(world, after, shapes)
    check_sector_count(after)
    for gap in new_gaps(world.mesh, after.mesh):
        after = give_gap(after, gap)
    new_codes = [sector.code for sector in sectors]
    # A cut may end a hair's breadth from a county's corner.
    after = without_short_borders(after, 1.2 * SHORTEST_BORDER * after.mesh.usual_sector_size, only_of=set(new_codes))
    return after, new_codes
