"""Makes an emblem of the master's own picture. It becomes one shape, so that it prints as any other does."""

from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from voevoda.base.errors import RefusalError
from voevoda.base.factions import LONGEST_OUTLINE
from voevoda.base.files import read_bytes
from voevoda.base.language import _
from voevoda.maps.formats.pictures import open_picture
from voevoda.maps.model.shapes import points_of, polygons_of

_SIDE = 100


def read_emblem(path: Path) -> str:
    """The figure is what is not clear, or else what differs from the picture's edge."""
    picture = open_picture(read_bytes(path), path)
    picture.thumbnail((600, 600))
    pixels = np.asarray(picture).astype(int)
    figure = pixels[..., 3] >= 128
    if figure.mean() > 0.95:
        edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        apart = np.abs(pixels - np.median(edge, axis=0)).max(axis=2)
        figure = apart > max(30, apart.max() / 2)
    mask = Image.fromarray(figure.astype(np.uint8) * 255)
    if (box := mask.getbbox()) is None:
        raise RefusalError(_("{file}: no figure stands out from the background.", file=path))
    mask = mask.crop(box)
    size = [max(1, round(_SIDE * side / max(mask.size))) for side in mask.size]
    rows, columns = np.nonzero(np.asarray(mask.resize((size[0], size[1]), Image.Resampling.BOX)) >= 100)
    x, y = columns + (_SIDE - size[0]) // 2, rows + (_SIDE - size[1]) // 2
    shape = shapely.union_all(shapely.box(x, y, x + 1, y + 1))
    for fineness in (0.8, 1.5, 3, 6):
        pieces = (one for one in polygons_of(shape.simplify(fineness)) if one.area > 4 * fineness**2)
        rings = (ring for one in pieces for ring in (one.exterior, *one.interiors) if ring.length > 8 * fineness)
        outline = "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in points_of(ring)[1:]) + "Z" for ring in rings)
        if 0 < len(outline) <= LONGEST_OUTLINE:
            return outline
    raise RefusalError(_("{file}: no figure stands out from the background.", file=path))
