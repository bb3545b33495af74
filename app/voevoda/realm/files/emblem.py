"""Turns a player's picture into a state's emblem (R16.6)."""

import base64
import io
from pathlib import Path

from voevoda.base.reading import read_bytes

_EMBLEM_SIZE = (80, 80)
_TRANSPARENT = (0, 0, 0, 0)
_MORE_FORMATS = ("GIF", "WEBP", "TIFF", "ICO")  # besides those that a map's picture may have


def make_emblem(data: bytes, source: object) -> str:
    """Fit a picture to 80×80, and return it in base64 as a PNG of our own making. `source` names it in a refusal."""
    # Pillow is slow to load, and most commands have no need of it.
    from PIL import Image, ImageOps

    from voevoda.maps.formats.pictures import open_picture

    picture = open_picture(data, source, _MORE_FORMATS)
    emblem = ImageOps.pad(picture, _EMBLEM_SIZE, Image.Resampling.LANCZOS, _TRANSPARENT)
    png = io.BytesIO()
    emblem.save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()


def read_emblem(path: Path) -> str:
    """Return the emblem that a picture file makes."""
    return make_emblem(read_bytes(path), path)
