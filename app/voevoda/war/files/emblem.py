"""Makes an emblem of the master's own picture. It becomes one shape, so that it prints as any other emblem does."""

from pathlib import Path

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError
from voevoda.base.factions import LONGEST_OUTLINE
from voevoda.base.language import _
from voevoda.base.reading import read_bytes
from voevoda.maps.formats.pictures import open_picture
from voevoda.maps.model.shapes import points_of, polygons_of

_SIDE = 100  # of the square in which an emblem is drawn
_WORKING_SIZE = (600, 600)  # pixels
_LEAST_OPAQUE_ALPHA = 128
# A picture with a greater share of opaque pixels is taken to have no transparent background.
_MOST_OPAQUE_SHARE = 0.95
_LEAST_CONTRAST = 30  # from the background, in any one channel
_LEAST_COVERAGE = 100  # out of 255, for a pixel of the shrunken figure to count
# The outline is simplified by each of these in turn, until it is short enough to store.
_TOLERANCES = (0.8, 1.5, 3, 6)


def read_emblem(path: Path) -> str:
    """Return the outline of the figure in a picture, as an SVG path."""
    picture = open_picture(read_bytes(path), path)
    picture.thumbnail(_WORKING_SIZE)
    mask = _figure_mask(picture)
    if bounds := mask.getbbox():
        shape = _shape_of(mask.crop(bounds))
        for tolerance in _TOLERANCES:
            outline = _outline_of(shape, tolerance)
            if 0 < len(outline) <= LONGEST_OUTLINE:
                return outline
    raise RefusalError(_("{file}: no figure stands out from the background.", file=path))


def _figure_mask(picture: Image.Image) -> Image.Image:
    """Return the figure in white on black. It is what is opaque, or else what differs from the picture's edge."""
    pixels = np.asarray(picture).astype(int)
    figure = pixels[..., 3] >= _LEAST_OPAQUE_ALPHA
    if figure.mean() > _MOST_OPAQUE_SHARE:
        edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        background = np.median(edge, axis=0)
        contrast = np.abs(pixels - background).max(axis=2)
        figure = contrast > max(_LEAST_CONTRAST, contrast.max() / 2)
    return Image.fromarray(figure.astype(np.uint8) * 255)


def _shape_of(mask: Image.Image) -> BaseGeometry:
    """Fit the mask into the middle of an emblem's square, and join its pixels into one shape."""
    width, height = (max(1, round(_SIDE * side / max(mask.size))) for side in mask.size)
    coverage = np.asarray(mask.resize((width, height), Image.Resampling.BOX))
    rows, columns = np.nonzero(coverage >= _LEAST_COVERAGE)
    x = columns + (_SIDE - width) // 2
    y = rows + (_SIDE - height) // 2
    return shapely.union_all(shapely.box(x, y, x + 1, y + 1))


def _outline_of(shape: BaseGeometry, tolerance: float) -> str:
    """Return the simplified shape as an SVG path, without specks and pinholes."""
    least_area = 4 * tolerance**2
    least_length = 8 * tolerance
    subpaths = []
    for polygon in polygons_of(shape.simplify(tolerance)):
        if polygon.area <= least_area:
            continue
        for ring in (polygon.exterior, *polygon.interiors):
            if ring.length > least_length:
                corners = [f"{x:g} {y:g}" for x, y in points_of(ring)[1:]]
                subpaths.append("M" + "L".join(corners) + "Z")
    return "".join(subpaths)
