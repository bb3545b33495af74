"""Opens a user's picture, and makes a background of it."""

import io
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from voevoda.base.errors import RefusalError
from voevoda.base.files import read_bytes
from voevoda.base.language import _
from voevoda.maps.model.geometry import COUNTY_SIZE, LARGEST_MAP_FILE, Backdrop, Extent

MOST_PIXELS = 50_000_000
FORMATS = ("PNG", "JPEG", "BMP")

_LARGEST_BACKDROP = 3000  # pixels across


def open_picture(data: bytes, source: object, also: tuple[str, ...] = ()) -> Image.Image:
    """Upright, as RGBA. `also` names more formats."""
    too_large = RefusalError(
        _("{file}: the picture has more than {limit} million pixels.", file=source, limit=MOST_PIXELS // 10**6)
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own word on large and odd files
            picture: Image.Image = Image.open(io.BytesIO(data), formats=(*FORMATS, *also))
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            picture = ImageOps.exif_transpose(picture)
            if picture.mode.startswith("I"):
                picture = _from_sixteen_bits(np.asarray(picture.convert("I")))
            return picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise RefusalError(_("{file}: this is not a whole PNG, JPEG or BMP picture.", file=source)) from None


def _from_sixteen_bits(grey: NDArray[np.int32]) -> Image.Image:
    """A few levels that eight bits would run together are regions' numbers, and get a colour each."""
    levels = np.flatnonzero(np.bincount(grey.ravel().clip(0, 0xFFFF)))
    if len(levels) > 5000 or len(np.unique(levels >> 8)) == len(levels) or len(np.unique(levels >> 8)) > 200:
        return Image.fromarray((grey >> 8).clip(0, 255).astype(np.uint8))
    colours = np.random.default_rng(0).choice(1 << 24, 1 << 16, replace=False)
    return Image.fromarray(np.stack([colours >> 16, colours >> 8, colours], axis=1).astype(np.uint8)[grey & 0xFFFF])


def backdrop_of(picture: Image.Image, extent: Extent) -> Backdrop:
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    flat.thumbnail((_LARGEST_BACKDROP, _LARGEST_BACKDROP))
    saved = io.BytesIO()
    flat.save(saved, "PNG" if flat.getcolors(4096) else "JPEG", quality=85)
    return Backdrop(saved.getvalue(), extent)


def read_backdrop(path: Path, over: Extent | None = None) -> Backdrop:
    """Laid over this extent as closely as its proportions allow, or else as large as a map of fifty counties."""
    picture = open_picture(read_bytes(path, LARGEST_MAP_FILE), path)
    west, south, east, north = over or (0, 0, 9 * COUNTY_SIZE, 0)
    scale = max((east - west) / picture.width, (north - south) / picture.height) / 2
    x, y, across, up = (west + east) / 2, (south + north) / 2, picture.width * scale, picture.height * scale
    return backdrop_of(picture, (x - across, y - up, x + across, y + up))
