"""Opens a user's picture, and makes a backdrop of it."""

import io
import warnings
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from voevoda.base.errors import RefusalError, too_many_pixels
from voevoda.base.heic import picture_formats_for
from voevoda.base.language import _
from voevoda.base.reading import read_bytes
from voevoda.maps.model.geometry import COUNTY_SIZE, LARGEST_MAP_FILE, BackgroundPicture, Extent

MOST_PIXELS = 50_000_000

_FORMATS = ("PNG", "JPEG", "BMP", "WEBP", "GIF", "TIFF")
_PDF_SIDE = 4000  # pixels, along a page's longer side
_LARGEST_BACKDROP = 5000  # pixels across, which is 150 to the inch on a sheet of A1
_LEAST_FLAT_AS_PNG = 0.9  # the share of pixels that repeat their neighbour; with fewer, JPEG is far smaller
_SAMPLED_ROWS = 100
_DEFAULT_BACKDROP_EXTENT = (0, 0, 9 * COUNTY_SIZE, 0)  # as wide as a map of fifty counties

# A 16-bit picture with more levels than these, in 16 bits or in 8, is an ordinary grey one.
_MOST_REGION_NUMBERS = 5000
_MOST_COARSE_LEVELS = 200


def open_picture(data: bytes, source: object, also: tuple[str, ...] = ()) -> Image.Image:
    """Return a picture, or a PDF's first page, upright and as RGBA. `also` names more formats to accept."""
    if data.startswith(b"%PDF-"):
        return _first_page(data, source)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own word on large and odd files
            formats = picture_formats_for(data, source, (*_FORMATS, *also))
            picture: Image.Image = Image.open(io.BytesIO(data), formats=formats)
            if picture.width * picture.height > MOST_PIXELS:
                raise too_many_pixels(source, MOST_PIXELS)
            picture = ImageOps.exif_transpose(picture)
            if picture.mode.startswith("I"):
                picture = _from_sixteen_bits(np.asarray(picture.convert("I")))
            return picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels(source, MOST_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        problem = _("{file}: this is not a whole picture. PNG, JPEG, WebP, BMP, GIF and TIFF are read.", file=source)
        raise RefusalError(problem) from None


def _first_page(data: bytes, source: object) -> Image.Image:
    import pypdfium2  # only a PDF needs it

    try:
        with (
            closing(pypdfium2.PdfDocument(data)) as document,
            closing(document[0]) as page,
            closing(page.render(scale=_PDF_SIDE / max(*page.get_size(), 1))) as bitmap,
        ):
            picture: Image.Image = bitmap.to_pil().convert("RGBA")
    except (pypdfium2.PdfiumError, ValueError):
        raise RefusalError(_("{file}: this PDF is broken, or needs a password.", file=source)) from None
    return picture


def _from_sixteen_bits(grey: NDArray[np.int32]) -> Image.Image:
    """Reduce a picture to 8 bits. A few levels that this would run together are regions' numbers, and get colours."""
    levels = np.flatnonzero(np.bincount(grey.ravel().clip(0, 0xFFFF)))
    coarse_levels = np.unique(levels >> 8)
    is_few = len(levels) <= _MOST_REGION_NUMBERS and len(coarse_levels) <= _MOST_COARSE_LEVELS
    if is_few and len(coarse_levels) < len(levels):
        colours = np.random.default_rng(0).choice(1 << 24, 1 << 16, replace=False)
        palette = np.stack([colours >> 16, colours >> 8, colours], axis=1).astype(np.uint8)
        return Image.fromarray(palette[grey & 0xFFFF])
    return Image.fromarray((grey >> 8).clip(0, 255).astype(np.uint8))


def on_white(picture: Image.Image) -> Image.Image:
    """Return an RGBA picture as RGB, as it looks on white paper."""
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def make_backdrop(picture: Image.Image, extent: Extent) -> BackgroundPicture:
    """Return a picture as a backdrop that is small enough to be stored with a map."""
    opaque = on_white(picture)
    opaque.thumbnail((_LARGEST_BACKDROP, _LARGEST_BACKDROP))
    saved = io.BytesIO()
    opaque.save(saved, "PNG" if _is_flat(opaque) else "JPEG", quality=85)
    return BackgroundPicture(saved.getvalue(), extent)


def _is_flat(picture: Image.Image) -> bool:
    """Return whether a picture is made of patches of one colour each, unlike a painting or a scan."""
    rows = np.asarray(picture.resize((picture.width, _SAMPLED_ROWS), Image.Resampling.NEAREST))
    repeats = (rows[:, 1:] == rows[:, :-1]).all(axis=2)
    return bool(repeats.sum() >= _LEAST_FLAT_AS_PNG * repeats.size)


def read_backdrop(path: Path, over: Extent | None = None) -> BackgroundPicture:
    """Read a picture, and lay it over an extent as closely as its proportions allow, or else at a usual map's size."""
    picture = open_picture(read_bytes(path, LARGEST_MAP_FILE), path)
    west, south, east, north = over or _DEFAULT_BACKDROP_EXTENT
    scale = max((east - west) / picture.width, (north - south) / picture.height)
    half_width = picture.width * scale / 2
    half_height = picture.height * scale / 2
    x = (west + east) / 2
    y = (south + north) / 2
    return make_backdrop(picture, (x - half_width, y - half_height, x + half_width, y + half_height))
