"""Makes the images that show a picture and its regions. It works in another thread."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QImage

from voevoda.base.errors import RefusalError
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.regions import looks_blue
from voevoda.maps.formats.steering import Steering
from voevoda.maps.model.geometry import Point

if TYPE_CHECKING:
    from PIL.Image import Image

    from voevoda.maps.formats.tracing.sketch import Sketch

_SIDES_SHOWN = (
    1400,
    4200,
)  # the picture is kept at these sizes at most, so that it is quick far out and sharp close in
_OVERLAY_SIDE = 1600
_BORDER = 0xFFD0006A  # as alpha, red, green and blue; no artist draws borders in it
_SEA = 0x502060FF
_LAND_ALPHA = 0x2C
_GOLDEN_ANGLE = 0.381966  # of the circle of hues, so that regions in a row are unlike


class Source(NamedTuple):
    """The picture that is being imported."""

    width: int
    height: int
    images: list[QImage]  # the smallest first


class Shown(NamedTuple):
    """A picture with what was found in it. There is no sketch if nothing was."""

    source: Source
    corners: tuple[Point, ...]
    sketch: "Sketch | None" = None
    overlay: QImage | None = None  # it goes between the corners


def make_images(importer: MapImporter, steering: Steering, source: Source | None, *, blue_is_sea: bool) -> Shown | None:
    """Return what to show, or None if the file is no picture. `source` is the one that was made last time."""
    tracer = importer.tracer()
    if tracer is None:
        return None
    source = source or _source_of(tracer.picture)
    try:
        sketch = tracer.sketch(steering)
    except RefusalError:  # the import itself tells the master why
        whole = (0, 0), (source.width, 0), (source.width, source.height), (0, source.height)
        return Shown(source, steering.corners or whole)
    return Shown(source, sketch.sheet.corners, sketch, _overlay_of(sketch, blue_is_sea=blue_is_sea))


def _source_of(picture: "Image") -> Source:
    from voevoda.maps.formats.pictures import on_white  # Pillow is slow to load

    images = []
    for side in _SIDES_SHOWN:
        small = on_white(picture.reduce(-(-max(picture.size) // side)))
        image = QImage(small.tobytes(), small.width, small.height, 3 * small.width, QImage.Format.Format_RGB888)
        images.append(image.convertToFormat(QImage.Format.Format_RGB32))
    return Source(picture.width, picture.height, images)


def _overlay_of(sketch: "Sketch", *, blue_is_sea: bool) -> QImage:
    """Tint each region and outline it. Ground that only waits for a pin of its own is left bare."""
    step = -(-max(sketch.labels.shape) // _OVERLAY_SIDE)
    labels = sketch.labels[::step, ::step]
    tints = [0]
    for label, colour in enumerate(sketch.colours[1:].tolist(), start=1):
        is_sea = label in sketch.seas or (blue_is_sea and looks_blue(colour))
        hue = (0.72 + 0.76 * (label * _GOLDEN_ANGLE % 1)) % 1  # any but blue
        tints.append(_SEA if is_sea else _LAND_ALPHA << 24 | QColor.fromHsvF(hue, 0.9, 1).rgb() & 0xFFFFFF)
    pixels = np.array(tints, np.uint32)[labels]
    if sketch.is_own is not None:
        pixels[~sketch.is_own[::step, ::step]] = 0
    for image, lines in ((labels, pixels), (labels.T, pixels.T)):
        changes = image[1:] != image[:-1]
        lines[1:][changes] = _BORDER
        lines[:-1][changes] = _BORDER
    height, width = pixels.shape
    overlay = QImage(pixels.tobytes(), width, height, 4 * width, QImage.Format.Format_ARGB32)
    return overlay.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
