"""Decodes a map's picture at the few sizes at which it is painted, each half of the one before."""

import io
import math
import warnings
from functools import lru_cache

from PIL import Image
from PySide6.QtGui import QImage

_FORMATS = ("PNG", "JPEG")  # another format can name files
_MOST_PIXELS = 50_000_000  # a map file from elsewhere may hold a picture of any size
_MOST_HALVINGS = 5
_GREY_PALENESS = 0.45  # how far a grey picture is taken towards white, so that black hatches and lines stand out
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)


class PictureLevels:
    """One picture's images. Pillow decodes them, since it lets other threads run meanwhile."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._images: dict[tuple[int, bool], QImage] = {}
        try:
            width, height = self._open().size
        except _UNREADABLE:
            width, height = 0, 0
        self._size = (width, height) if width * height <= _MOST_PIXELS else (0, 0)

    def _open(self) -> Image.Image:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own word on large and odd files
            return Image.open(io.BytesIO(self._data), formats=_FORMATS)

    def _halvings_for(self, width: float) -> int:
        spare = self._size[0] / max(width, 1)
        return min(int(math.log2(max(spare, 1))), _MOST_HALVINGS)

    def is_ready(self, width: float) -> bool:
        """Return whether the image in colour for this width has been decoded."""
        return (self._halvings_for(width), False) in self._images

    def image(self, width: float, *, grey: bool = False) -> QImage:
        """Return the smallest image that is this many pixels wide, or else the largest. It is null if unreadable.

        The same width always gives the very same image, which a PDF therefore holds only once.
        """
        key = (self._halvings_for(width), grey)
        if key not in self._images:
            try:
                image = self._decode(*key) if all(self._size) else QImage()
            except _UNREADABLE:
                image = QImage()
            self._images.setdefault(key, image)
        return self._images[key]

    def _decode(self, halvings: int, grey: bool) -> QImage:
        width, height = (max(1, length >> halvings) for length in self._size)
        picture = self._open()
        picture.draft("RGB", (width, height))  # a JPEG is decoded far sooner at a smaller size
        if picture.has_transparency_data:
            picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
        picture = picture.convert("RGB").resize((width, height), Image.Resampling.BOX)
        if grey:
            picture = picture.convert("L").point(lambda level: level + (255 - level) * _GREY_PALENESS).convert("RGB")
        pixels = picture.tobytes("raw", "RGBX")
        return QImage(pixels, width, height, QImage.Format.Format_RGBX8888).convertToFormat(QImage.Format.Format_RGB32)


@lru_cache(maxsize=2)
def levels_of(data: bytes) -> PictureLevels:
    """Return a picture's images. Every view and paper, and every edition of the map, shares them."""
    return PictureLevels(data)
