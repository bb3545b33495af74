"""Puts a sea around the land, cut into sectors."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.analysis.checks import SHORTEST_BORDER
from voevoda.maps.edit.border_points import soundly, without_short_borders
from voevoda.maps.edit.reshape import check_room, give, new_gaps
from voevoda.maps.edit.sector_codes import Coder
from voevoda.maps.model.board import Sector
from voevoda.maps.model.cells import even_centres
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.mesh import Face, by_owner, spread
from voevoda.maps.model.shapes import Points, extent_of, joined, largest, spot_in

MOST_SEAS = 1000


def usual_seas(plan: Plan) -> int:
    return max(4, min(60, round(2 * len(plan.sectors) ** 0.5)))


def _on_the_edge(plan: Plan) -> list[Sector]:
    return [sector for code, sector in plan.sectors.items() if plan.mesh.rim(code)] if plan.mesh.shapes else []


def wants_sea(plan: Plan) -> bool:
    """Some land has no sea beside it, or the sea is all one sector."""
    edge = _on_the_edge(plan)
    return any(not sector.sea for sector in edge) or (len(edge) == 1 < len(plan.sectors))


def add_sea(plan: Plan, count: int) -> tuple[Plan, list[str]]:
    """A single sea all around the land gives way to the new one. Gaps inland are left as they are."""
    if all(sector.sea for sector in plan.sectors.values()) or plan.is_graph:
        raise RefusalError(_("Draw some land first: the sea goes around it."))
    frame = None
    if len(edge := _on_the_edge(plan)) == 1 and edge[0].sea:
        frame, plan = plan.mesh.extent, plan.reshaped({edge[0].code: None})
    shapes = plan.mesh.shapes
    west, south, east, north = extent_of(shapes.values())
    margin = max(0.6 * plan.mesh.size, 0.05 * max(east - west, north - south))
    sheet = shapely.box(*(frame or (west - margin, south - margin, east + margin, north + margin)))
    coasts = [code for code in shapes if plan.mesh.rim(code)]
    water = largest(sheet.difference(joined(list(shapes.values()))))
    shapely.prepare(water)
    centres = _centres(water, min(count, MOST_SEAS))
    # The cuts run a little past the frame and the shore, so that they surely cross them.
    cuts = _cuts(centres, sheet).intersection(water.simplify(1e-2 * margin).buffer(3e-2 * margin, quad_segs=2))
    codes, faces = plan.mesh.faces(shapely.union_all([cuts, sheet.boundary]), also=coasts)

    coder = Coder(plan)
    order = np.lexsort((centres[:, 0], -np.round(centres[:, 1] / (water.area / len(centres)) ** 0.5)))
    sectors = [coder.coded(Sector("", sea=True)) for _centre in centres]
    wet = [piece for owner, piece in faces if owner is None and water.contains(shapely.Point(spot_in(piece)))]
    homes = shapely.STRtree(wet).query(shapely.points(centres[order]), "intersects").T.tolist()
    owners = {piece: sectors[centre].code for centre, piece in homes}
    seas: list[Face] = spread([(owners.get(number), piece) for number, piece in enumerate(wet)])
    made = by_owner([*(face for face in faces if face[0] in codes), *seas])
    sectors = [sector for sector in sectors if sector.code in made]
    after, new = check_room(soundly(plan, plan.reshaped(made, sectors), made)), [sector.code for sector in sectors]
    for gap in new_gaps(plan.mesh, after.mesh):
        after = give(after, gap)
    # A cut may end a hair's breadth from a county's corner.
    return without_short_borders(after, 1.2 * SHORTEST_BORDER * after.mesh.size, set(new)), new


def _cuts(centres: Points, sheet: BaseGeometry) -> BaseGeometry:
    if len(centres) < 2:
        return shapely.LineString()
    cells = shapely.voronoi_polygons(shapely.multipoints(centres), extend_to=sheet.buffer(sheet.length))
    return shapely.union_all(shapely.boundary(shapely.get_parts(cells)))


def _centres(water: BaseGeometry, count: int) -> Points:
    west, south, east, north = water.bounds
    step = (water.area / max(2000, 30 * count)) ** 0.5
    xs, ys = (axis.ravel() for axis in np.meshgrid(np.arange(west, east, step), np.arange(south, north, step)))
    points = np.stack([xs, ys], axis=1) + np.random.default_rng(0).uniform(0, step, (len(xs), 2))
    points = points[shapely.contains_xy(water, *points.T)]
    return np.asarray(points[even_centres(points, count)])
