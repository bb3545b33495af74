"""Writes a whole map as an SVG drawing or a PNG picture."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.writing import back_up_file, write_whole
from voevoda.documents.html import as_svg
from voevoda.documents.output import ensure_qt_application
from voevoda.maps.model.editable_map import EditableMap
from voevoda.painting.camera import Camera
from voevoda.painting.inks import DAY
from voevoda.painting.map.bare import bare_content
from voevoda.painting.map.cells import Cells
from voevoda.painting.map.content import MapContent
from voevoda.painting.map.ground import paint_ground
from voevoda.painting.map.labels import paint_labels, place_labels
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.painting.map.scene import Scene

_COUNTY_SIZE = 115  # across a usual county, which leaves space for its name
_MARGIN = 12
# The limits of a PNG.
_SHARPEST = 2.0  # its pixels for each of a screen's
_MOST_PIXELS = 40_000_000
_LONGEST_SIDE = 16_000


def write_map_picture(
    editable_map: EditableMap, path: Path, *, capital_fort: int, keep_old: bool = False
) -> Path | None:
    """Write a map in the format that the file's name tells, and return where an earlier picture is kept, if it is."""
    suffix = path.suffix.lower()
    if suffix not in (".svg", ".png"):
        raise RefusalError(_("{file}: a picture's name ends in .svg or .png.", file=path))
    ensure_qt_application()
    outlines = MeshOutlines(editable_map)
    content = bare_content(editable_map, capital_fort)
    size = outlines.bounds.size() * (_COUNTY_SIZE / outlines.county_size)
    data = _svg(outlines, content, size) if suffix == ".svg" else _png(outlines, content, size)
    kept = back_up_file(path, data) if keep_old else None
    write_whole(path, data)
    return kept


def _svg(outlines: MeshOutlines, content: MapContent, size: QSizeF) -> bytes:
    scene = _scene(outlines, content, size)
    return as_svg(scene.frame.size(), partial(_paint, scene)).encode()


def _png(outlines: MeshOutlines, content: MapContent, size: QSizeF) -> bytes:
    pixel_ratio = min(
        _SHARPEST,
        (_MOST_PIXELS / size.width() / size.height()) ** 0.5,
        _LONGEST_SIDE / max(size.width(), size.height()),
    )
    if pixel_ratio < 1:  # shrink the map, and not its lettering
        size = size * pixel_ratio
        pixel_ratio = 1
    scene = _scene(outlines, content, size)
    image = QImage((scene.frame.size() * pixel_ratio).toSize(), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    with QPainter(image) as painter:
        _paint(scene, painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _scene(outlines: MeshOutlines, content: MapContent, size: QSizeF) -> Scene:
    frame = QRectF(0, 0, size.width() + 2 * _MARGIN, size.height() + 2 * _MARGIN)
    camera = Camera.fitting(outlines.bounds, frame.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))
    return Scene(outlines, content, camera, frame, DAY)


def _paint(scene: Scene, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(scene.frame, QColor("white"))
    paint_ground(painter, scene)
    paint_labels(painter, scene, place_labels(scene, Cells(scene)))
