"""Opens a user's picture, and makes a background of it."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from voevoda.atlas.chart import COUNTY_SIZE, LARGEST_MAP_FILE, Backdrop, Extent
from voevoda.game.refusal import RefusalError
from voevoda.game.text import read_bytes
from voevoda.language import _

MOST_PIXELS = 50_000_000
FORMATS = ("PNG", "JPEG", "BMP")

_LARGEST_BACKDROP = 3000  # pixels across


def open_picture(data: bytes, source: object) -> Image.Image:
    """Upright, as RGBA."""
    too_large = RefusalError(
        _("{file}: the picture has more than {limit} million pixels.", file=source, limit=MOST_PIXELS // 10**6)
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own word on large and odd files
            picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            picture = ImageOps.exif_transpose(picture)
            if picture.mode.startswith("I"):
                picture = picture.convert("I").point(lambda value: value / 256)  # sixteen bits of grey
            return picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise RefusalError(_("{file}: this is not a whole PNG, JPEG or BMP picture.", file=source)) from None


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
