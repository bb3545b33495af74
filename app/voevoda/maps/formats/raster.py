"""Finds the regions in a picture."""

from collections import defaultdict

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.maps.formats.pictures import backdrop_of
from voevoda.maps.formats.pixels import Labels, sort_pixels
from voevoda.maps.formats.regions import Region, Survey, check_points, check_regions, no_map
from voevoda.maps.model.shapes import Points, joined

_MOST_WORKED = 16_000_000  # pixels; a larger picture is first made smaller


def _runs(labels: Labels) -> Points:
    """The level stretches of border, each ending where the pair of regions changes."""
    padded = np.pad(labels, 1)
    above, below = padded[:-1], padded[1:]
    differs = above != below
    turns = (above[:, 1:] != above[:, :-1]) | (below[:, 1:] != below[:, :-1])
    (rows, starts), (_rows, ends) = np.nonzero(turns & differs[:, 1:]), np.nonzero(turns & differs[:, :-1])
    return np.stack([starts, rows, ends, rows], axis=1).reshape(-1, 2, 2).astype(float)


def _outlined(labels: Labels, source: object) -> dict[int, BaseGeometry]:
    runs = np.concatenate([_runs(labels), _runs(labels.T)[:, :, ::-1]])
    check_points(len(runs), source)
    faces = shapely.get_parts(shapely.polygonize(np.asarray(shapely.linestrings(runs * (1, -1)))))
    x, y = shapely.get_coordinates(shapely.point_on_surface(faces)).T
    pieces = defaultdict(list)
    for label, face in zip(labels[(-y).astype(int), x.astype(int)].tolist(), faces, strict=True):
        if label:
            pieces[label].append(face)
    check_regions(len(pieces), source)
    return {label: joined(own) for label, own in pieces.items()}


def read_raster(picture: Image.Image, source: object, *, lossy: bool) -> Survey:
    if (excess := picture.width * picture.height / _MOST_WORKED) > 1:
        size = (max(1, int(picture.width / excess**0.5)), max(1, int(picture.height / excess**0.5)))
        picture = picture.resize(size, Image.Resampling.NEAREST)
    with progress.stage(0, 0.6):
        labels, colours, blur = sort_pixels(picture, source, lossy=lossy)
    shapes = _outlined(labels, source)
    if len(shapes) < 2:
        raise no_map(source, _("a picture with fewer than two regions, whose lines may have breaks"))
    progress.report(0.8)
    smooth = shapely.coverage_simplify(list(shapes.values()), 1.6)
    edges = [set(edge.tolist()) for edge in (labels[0], labels[-1], labels[:, 0], labels[:, -1])]
    around = set.intersection(*edges) if len(set.union(*edges)) == 1 and len(shapes) > 2 else set()
    regions = []
    for label, shape in zip(shapes, smooth, strict=True):
        red, green, blue = colours[label].tolist()
        fields = {"colour": f"#{red:02x}{green:02x}{blue:02x}"}
        regions.append(Region(shape, fields, sea=label in around, colour=(red, green, blue)))
    return Survey(regions, backdrop=backdrop_of(picture, (0, -picture.height, picture.width, 0)), blur=blur)
