"""Finds the regions in a picture: its pixels are sorted into regions, whose outlines are then traced."""

from collections import defaultdict

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.maps.formats.pictures import make_backdrop
from voevoda.maps.formats.pixels import Labels, sort_pixels
from voevoda.maps.formats.regions import FileContents, Region, check_point_count, check_region_count, not_a_map
from voevoda.maps.model.shapes import Points, join_pieces

_MOST_PIXELS_SORTED = 16_000_000  # a larger picture is first made smaller
_SMOOTHING = 1.6  # pixels; this is enough to take the stairs out of a slanting border


def find_painted_regions(picture: Image.Image, source: object, *, lossy: bool) -> FileContents:
    """Return the regions of a picture, with the picture as their backdrop. `lossy` says that it was a JPEG."""
    picture = _reduced(picture)
    with progress.stage(0, 0.6):
        pixels = sort_pixels(picture, source, lossy=lossy)
    shapes = _trace_outlines(pixels.labels, source)
    if len(shapes) < 2:
        raise not_a_map(source, _("a picture with fewer than two regions, whose lines may have breaks"))
    progress.report(0.8)

    smooth_shapes = shapely.coverage_simplify(list(shapes.values()), _SMOOTHING)
    # A region that surrounds several others is the sea.
    sea_label = _surrounding_label(pixels.labels) if len(shapes) > 2 else None
    regions = []
    for label, shape in zip(shapes, smooth_shapes, strict=True):
        red, green, blue = pixels.colours[label].tolist()
        fields = {"colour": f"#{red:02x}{green:02x}{blue:02x}"}
        regions.append(Region(shape, fields, sea=label == sea_label, colour=(red, green, blue)))
    backdrop = make_backdrop(picture, (0, -picture.height, picture.width, 0))
    return FileContents(regions, backdrop=backdrop, blur=pixels.blur)


def _reduced(picture: Image.Image) -> Image.Image:
    excess = picture.width * picture.height / _MOST_PIXELS_SORTED
    if excess <= 1:
        return picture
    width = max(1, int(picture.width / excess**0.5))
    height = max(1, int(picture.height / excess**0.5))
    return picture.resize((width, height), Image.Resampling.NEAREST)  # blending would make new colours


def _surrounding_label(labels: Labels) -> int | None:
    """Return the label that runs along all four edges of the picture, if one does."""
    on_edges = set(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]).tolist())
    return on_edges.pop() if len(on_edges) == 1 else None


def _trace_outlines(labels: Labels, source: object) -> dict[int, BaseGeometry]:
    """Return each label's area, with y growing northwards.

    Lines are drawn along the sides of pixels wherever two labels meet, so neighbours get exactly the same border.
    """
    level_lines = _level_lines(labels)
    upright_lines = _level_lines(labels.T)[:, :, ::-1]
    lines = np.concatenate([level_lines, upright_lines])
    check_point_count(len(lines), source)
    faces = shapely.get_parts(shapely.polygonize(np.asarray(shapely.linestrings(lines * (1, -1)))))

    xs, ys = shapely.get_coordinates(shapely.point_on_surface(faces)).T
    face_labels = labels[(-ys).astype(int), xs.astype(int)].tolist()
    faces_of = defaultdict(list)
    for label, face in zip(face_labels, faces, strict=True):
        if label:
            faces_of[label].append(face)
    check_region_count(len(faces_of), source)
    return {label: join_pieces(pieces) for label, pieces in faces_of.items()}


def _level_lines(labels: Labels) -> Points:
    """Return the two ends of each level stretch of border. A stretch ends where the pair of regions changes."""
    padded = np.pad(labels, 1)
    above = padded[:-1]
    below = padded[1:]
    is_border = above != below
    pair_changes = (above[:, 1:] != above[:, :-1]) | (below[:, 1:] != below[:, :-1])
    # Starts and ends are both found row by row from the left, so they pair up in order.
    rows, starts = np.nonzero(pair_changes & is_border[:, 1:])
    _rows, ends = np.nonzero(pair_changes & is_border[:, :-1])
    return np.stack([starts, rows, ends, rows], axis=1).reshape(-1, 2, 2).astype(float)
