"""Makes shapes of the regions that a picture's pixels have been sorted into."""

from collections import defaultdict

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.maps.formats.pixels import Labels
from voevoda.maps.formats.regions import FileContents, Region, check_point_count, check_region_count, not_a_map
from voevoda.maps.formats.steering import Steering
from voevoda.maps.formats.tracing.label_places import places_clear_of_lettering
from voevoda.maps.formats.tracing.sketch import Sketch
from voevoda.maps.formats.tracing.tints import as_tints
from voevoda.maps.model.geometry import BackgroundPicture
from voevoda.maps.model.shapes import Points, join_pieces

_SMOOTHING = 1.6  # pixels; this is enough to take the stairs out of a slanting border


def regions_of(sketch: Sketch, steering: Steering, source: object) -> FileContents:
    """Return a picture's regions, with the picture as their backdrop."""
    shapes = _trace_outlines(sketch.labels, source)
    if len(shapes) < 2 and not steering.pins:
        raise not_a_map(source, _("a picture with fewer than two regions, which pins can still divide"))
    progress.report(0.5)

    smooth_shapes = shapely.coverage_simplify(list(shapes.values()), _SMOOTHING)
    colours = sketch.colours[list(shapes)]
    places = {label: (x, -y) for label, (x, y) in places_clear_of_lettering(sketch).items()}
    regions = []
    for label, shape, colour in zip(
        shapes, smooth_shapes, as_tints(colours) if sketch.is_noisy else colours, strict=True
    ):
        red, green, blue = colour.tolist()
        fields = {"colour": f"#{red:02x}{green:02x}{blue:02x}"}
        if steering.pins:
            fields["name"] = steering.pins[label - 1].name
        regions.append(
            Region(
                shape,
                fields,
                sea=label in sketch.seas,
                colour=(red, green, blue),
                label=label,
                label_place=places.get(label),
            )
        )
    height, width = sketch.labels.shape
    return FileContents(
        regions,
        backdrop=BackgroundPicture(sketch.sheet.stored, (0, -height, width, 0)),
        blur=sketch.blur,
        corner_pairs=sketch.corner_pairs,
        knows_its_seas=bool(steering.pins),
        warnings=list(sketch.warnings),
    )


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
