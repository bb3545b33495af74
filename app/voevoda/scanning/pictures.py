"""Opens a photograph, or each page of a scanner's PDF."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from voevoda.base import progress
from voevoda.base.errors import RefusalError, too_many_pixels
from voevoda.base.heic import picture_formats_for
from voevoda.base.language import _
from voevoda.base.reading import read_bytes
from voevoda.scanning.form import Pixels

LARGEST_FILE = 200_000_000
MOST_PIXELS = 110_000_000
MOST_PAGES = 200

_ENOUGH_PIXELS = 30_000_000  # a larger picture is halved
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP")
_PDF_SIGNATURE = b"%PDF-"
_PDF_SCALE = 300 / 72
_MOST_PDF_PIXELS = 16_000_000


class Picture(NamedTuple):
    """A photograph, a page or a camera's frame."""

    name: str  # as a message calls it
    pixels: Pixels  # in RGB


def pictures_in(path: Path) -> Iterator[Picture]:
    """Yield a file's picture, or each of its pages. A file that is broken or too large is refused."""
    return pictures_of_file(read_bytes(path, LARGEST_FILE), path)


def pictures_of_file(data: bytes, path: Path) -> Iterator[Picture]:
    """Yield the pictures in a file's bytes. The path is only for messages."""
    if _PDF_SIGNATURE in data[:1024]:
        return _pages_of_pdf(data, path)
    return _pictures_of(data, path)


def _pictures_of(data: bytes, path: Path) -> Iterator[Picture]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own word on large and odd files
            image = Image.open(io.BytesIO(data), formats=picture_formats_for(data, path, _FORMATS))
        # A scanner's TIFF has pages. The other formats' further pictures are previews or depth maps.
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        _check_page_count(path, count)
        for index in progress.track(range(count)):
            if index:
                image.seek(index)
            if image.width * image.height > MOST_PIXELS:
                raise too_many_pixels(path, MOST_PIXELS)
            yield Picture(_page_name(path, index, count), _pixels_of(image))
    except Image.DecompressionBombError:
        raise too_many_pixels(path, MOST_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise RefusalError(_("{file}: this is not a whole JPEG, PNG or HEIC picture, or a PDF.", file=path)) from None


def _pixels_of(image: Image.Image) -> Pixels:
    if image.width * image.height > _ENOUGH_PIXELS:
        image.draft("RGB", (image.width // 2, image.height // 2))  # a JPEG can be halved as it is read
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    if image.mode != "RGB":
        image = image.convert("RGB")
    if image.width * image.height > _ENOUGH_PIXELS:
        image = image.reduce(2)
    return np.asarray(image)


def _pages_of_pdf(data: bytes, path: Path) -> Iterator[Picture]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            count = len(document)
            _check_page_count(path, count)
            for index in progress.track(range(count)):
                with closing(document[index]) as page:
                    scale = min(_PDF_SCALE, math.sqrt(_MOST_PDF_PIXELS / max(math.prod(page.get_size()), 1)))
                    with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
                        pixels = np.array(bitmap.to_numpy()[..., :3])
                yield Picture(_page_name(path, index, count), pixels)
    except (pypdfium2.PdfiumError, ValueError):
        raise RefusalError(_("{file}: this PDF is broken, or needs a password.", file=path)) from None


def _page_name(path: Path, index: int, count: int) -> str:
    return path.name if count == 1 else _("{file}, page {page}", file=path.name, page=index + 1)


def _check_page_count(path: Path, count: int) -> None:
    if count > MOST_PAGES:
        raise RefusalError(_("{file}: more than the limit of {limit} pages.", file=path, limit=MOST_PAGES))
