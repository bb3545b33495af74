"""Shows the artist's own picture of a sector while it is named, so that its lettering can be read."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from voevoda.painting.camera import Camera
from voevoda.painting.inks import faded, pen, state_restored
from voevoda.painting.map.scene import Scene

_VEIL = 0.3  # thin, since a name may be written beside its sector
_READABLE_COUNTY = 150  # pixels across a usual county
_MARGIN = 30


def camera_for_reading(scene: Scene, code: str) -> Camera:
    """Return a camera that shows all of a sector, large enough to read. It is the present one if that does."""
    bounds = scene.outlines.area(code).boundingRect()
    scale = max(scene.camera.scale, _READABLE_COUNTY / scene.outlines.county_size)
    camera = Camera.fitting(bounds, scene.frame.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), largest=scale)
    is_in_view = camera.scale == scene.camera.scale and scene.frame.contains(scene.sector_bounds(code))
    return scene.camera if is_in_view else camera


def paint_spotlight(painter: QPainter, scene: Scene, code: str) -> None:
    """Paint the bare picture over the map, and veil all but one sector. Nothing is painted inside that sector."""
    outlines = scene.outlines
    picture_box = scene.camera.transform.mapRect(outlines.backdrop_box)
    area = scene.camera.transform.map(outlines.area(code))
    outside = QPainterPath()
    outside.addRect(QRectF(scene.frame))
    outside.addPath(area)  # with the odd-even rule it cuts a hole
    with state_restored(painter):
        painter.fillRect(picture_box, QColor(Qt.GlobalColor.white))  # the picture may be transparent
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(picture_box, outlines.backdrop_image)
        painter.fillPath(outside, faded("#000000", _VEIL))
        painter.setClipPath(outside)
        painter.strokePath(area, pen(scene.inks.highlight, 6))
