"""Makes a map of a file's regions, in which they are one mesh and are linked as they were in the file."""

from dataclasses import replace

import numpy as np
import shapely

from voevoda.base import progress
from voevoda.maps.analysis.checks import unlink_short_border
from voevoda.maps.edit.border_points import without_short_borders
from voevoda.maps.formats.merge_regions import NEAR, find_neighbours, fit_regions_together
from voevoda.maps.formats.projection import conic_projection
from voevoda.maps.formats.regions import FileContents
from voevoda.maps.model.board import Place, Sector, border
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import COUNTY_SIZE, BackgroundPicture, PictureLook, Point
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import extent_of, rounded, usual_size, valid_area, warped

_DECIMALS = 6
_LONGEST_CORNER = COUNTY_SIZE / 5


def build_mesh(contents: FileContents, tolerance: float) -> EditableMap:
    """Return a map of nameless counties, each of which has its region's index for its code."""
    regions = {str(index): region.shape for index, region in enumerate(contents.regions) if region.shape.area}
    codes = list(regions)

    # Whatever the file's units, the map begins at the origin and a usual region is as large as a usual county.
    west, south, east, north = extent_of(regions.values())
    origin = west, south
    scale = COUNTY_SIZE / usual_size(regions.values())
    scaled = shapely.transform(list(regions.values()), lambda points: np.round((points - origin) * scale, _DECIMALS))
    shapes = [valid_area(shape) for shape in scaled]

    # Neighbours are found first, because fitting moves the borders.
    widest_gap = tolerance / 100 * COUNTY_SIZE
    with progress.stage(0, 0.35):
        neighbours = [(codes[first], codes[second]) for first, second in find_neighbours(shapes, widest_gap)]
    with progress.stage(0.35, 0.8):
        shapes = fit_regions_together(shapes, widest_gap)
    codes = [code for code, shape in zip(codes, shapes, strict=True) if shape.area]
    shapes = [shape for shape in shapes if shape.area]

    projected = None
    if contents.latitudes:
        width = (east - west) * scale
        height = (north - south) * scale
        if projection := conic_projection(*contents.latitudes, width, height):
            projected = warped(shapes, projection)
    shapes = projected or rounded(shapes)
    progress.report(0.9)

    world = EditableMap({code: Sector(code) for code in codes}, mesh=Mesh(dict(zip(codes, shapes, strict=True))))
    links = {
        border(first, second) for first, second in neighbours if first in world.sectors and second in world.sectors
    }
    if contents.blur:
        links_before = world.links
        world = without_short_borders(world, 2 * contents.blur * scale)
        world = _without_corner_links(world, contents)
        links -= links_before - world.links
    world = _with_links(world, links, widest_gap)
    if contents.backdrop:
        world = replace(world, backdrop=_scale_backdrop(contents.backdrop, origin, scale))
        world = replace(world, labels=_label_places(world, contents, origin, scale))
    return world


def _label_places(world: EditableMap, contents: FileContents, origin: Point, scale: float) -> dict[str, Point]:
    places = {}
    for code, shape in world.mesh.shapes.items():
        if place := contents.regions[int(code)].label_place:
            x, y = np.round(np.subtract(place, origin) * scale, _DECIMALS).tolist()
            if shapely.contains_xy(shape, x, y):
                places[code] = x, y
    return places


def _without_corner_links(world: EditableMap, contents: FileContents) -> EditableMap:
    code_of_label = {region.label: str(index) for index, region in enumerate(contents.regions)}
    for first, second in sorted(contents.corner_pairs):
        if first not in code_of_label or second not in code_of_label:
            continue
        link = border(code_of_label[first], code_of_label[second])
        if link in world.mesh.borders and world.mesh.borders[link].length < _LONGEST_CORNER:
            world = unlink_short_border(world, link)
    return world


def _with_links(world: EditableMap, links: set[Place], widest_gap: float) -> EditableMap:
    """Put the links right where fitting has made a short border of a corner, or has lost a border that was there."""
    longest_accident = 8 * NEAR + 2 * widest_gap
    for link in world.links - links:
        if link in world.mesh.borders and world.mesh.borders[link].length < longest_accident:
            world = unlink_short_border(world, link)
    return replace(world, fords=frozenset(links - world.mesh.borders.keys()))


def _scale_backdrop(backdrop: BackgroundPicture, origin: Point, scale: float) -> BackgroundPicture:
    """Return an imported picture in the map's units. It is the look of the map that is made from it."""
    west, south, east, north = (np.subtract(backdrop.extent, (*origin, *origin)) * scale).tolist()
    return BackgroundPicture(backdrop.data, (west, south, east, north), look=PictureLook())
