"""Pictures as a format to import."""

import re
from base64 import b64decode
from typing import TYPE_CHECKING

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.formats.xml_tree import read_xml

if TYPE_CHECKING:
    from voevoda.maps.formats.tracing.tracer import Tracer

_JPEG_SIGNATURE = b"\xff\xd8\xff"
_SIGNATURES = (b"\x89PNG", _JPEG_SIGNATURE, b"%PDF-", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_BMP_HEADER_LENGTH = 14

_SHAPES = ("path", "polygon", "polyline", "rect", "circle", "ellipse", "line")
_MOST_SHAPES_BESIDE_A_PICTURE = 2  # such as a background and a frame


class PictureFormat(MapFormat):
    """A painted, scanned or photographed map: a picture's file, a PDF, or an SVG that only wraps a picture."""

    def __init__(self) -> None:
        self._tracer: Tracer | None = None

    def can_read(self, file: SourceFile) -> bool:
        return _is_picture(file.data) or _wraps_a_picture(file)

    def tracer_of(self, file: SourceFile) -> "Tracer":
        """Return what traces the file's picture."""
        # Pillow and OpenCV are slow to load.
        from voevoda.maps.formats.pictures import open_picture
        from voevoda.maps.formats.tracing.tracer import Tracer

        if self._tracer is None:
            data = file.data if _is_picture(file.data) else _picture_in_svg(file)
            self._tracer = Tracer(open_picture(data, file.path), file.path, lossy=data.startswith(_JPEG_SIGNATURE))
        return self._tracer

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        from voevoda.maps.formats.picture_regions import regions_of

        with progress.stage(0, 0.8):
            sketch = self.tracer_of(file).sketch(choices.steering)
        with progress.stage(0.8, 1):
            return regions_of(sketch, choices.steering, file.path)


def _is_picture(data: bytes) -> bool:
    # A text may begin with "BM" too, but has no zeros.
    is_bmp = data.startswith(b"BM") and b"\0" in data[:_BMP_HEADER_LENGTH]
    is_webp = data.startswith(b"RIFF") and data[8:12] == b"WEBP"
    is_heic = data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1")
    return is_bmp or is_webp or is_heic or data.startswith(_SIGNATURES)


def _wraps_a_picture(file: SourceFile) -> bool:
    """Return whether an SVG has a picture, and no regions of its own drawn over it."""
    if not file.text_starts_with("<") or file.is_web_page or not re.search(b"i\0*m\0*a\0*g\0*e", file.data):
        return False
    try:
        root = read_xml(file.data, file.path)
    except RefusalError:
        return False
    shapes = [element for element in root.iter() if element.tag in _SHAPES]
    is_wrapper = len(shapes) <= _MOST_SHAPES_BESIDE_A_PICTURE and all(shape.tag == "rect" for shape in shapes)
    return root.tag == "svg" and is_wrapper and root.find(".//image") is not None


def _picture_in_svg(file: SourceFile) -> bytes:
    """Return the largest picture that is inside an SVG. One that it only refers to is never opened."""
    images = read_xml(file.data, file.path).iter("image")
    addresses = [value for image in images for key, value in image.attrib.items() if key.rpartition(":")[2] == "href"]
    inside = [address.partition(";base64,")[2] for address in addresses if address.lstrip().startswith("data:")]
    if not inside:
        raise RefusalError(_("{file}: its picture is in another file. Import that file itself.", file=file.path))
    try:
        return b64decode(max(inside, key=len) + "==")
    except ValueError:
        return b""
