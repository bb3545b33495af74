"""A whole map as an SVG drawing or a PNG picture."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from voevoda.base.errors import RefusalError
from voevoda.base.files import keep_aside, write_whole
from voevoda.base.language import _
from voevoda.documents.html import as_svg
from voevoda.documents.output import need_qt
from voevoda.maps.model.editable_map import Plan
from voevoda.painting.camera import Camera
from voevoda.painting.inks import DAY
from voevoda.painting.map.bare import bare_view
from voevoda.painting.map.ground import paint_ground
from voevoda.painting.map.labels import paint_labels, place_labels
from voevoda.painting.map.outlines import Outlines
from voevoda.painting.map.scene import Scene
from voevoda.war.rules.model.rules import default_rules

_COUNTY = 115  # across a usual county, which leaves room for its name
_MOST_PIXELS, _LONGEST_SIDE = 40_000_000, 16_000
_MARGIN = 12


def write_map_picture(plan: Plan, path: Path, *, keep_old: bool = False) -> Path | None:
    """The file's name tells the format. Gives the file in which an earlier picture is kept."""
    if (suffix := path.suffix.lower()) not in (".svg", ".png"):
        raise RefusalError(_("{file}: a picture's name ends in .svg or .png.", file=path))
    need_qt()
    outlines = Outlines(plan)
    size = outlines.bounds.size() * (_COUNTY / outlines.county_size)
    sharpness = min(2.0, (_MOST_PIXELS / size.width() / size.height()) ** 0.5)
    sharpness = min(sharpness, _LONGEST_SIDE / max(size.width(), size.height()))
    if suffix == ".png" and sharpness < 1:
        size, sharpness = size * sharpness, 1
    frame = QRectF(0, 0, size.width() + 2 * _MARGIN, size.height() + 2 * _MARGIN)
    camera = Camera.fitting(outlines.bounds, frame.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))
    scene = Scene(outlines, bare_view(plan, default_rules().settings.capital_fort), camera, frame, DAY)
    data = as_svg(frame.size(), partial(_paint, scene)).encode() if suffix == ".svg" else _png(scene, sharpness)
    kept = keep_aside(path, data) if keep_old else None
    write_whole(path, data)
    return kept


def _paint(scene: Scene, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(scene.frame, QColor("white"))
    paint_ground(painter, scene)
    paint_labels(painter, scene, place_labels(scene))


def _png(scene: Scene, sharpness: float) -> bytes:
    image, buffer = QImage((QSizeF(scene.frame.size()) * sharpness).toSize(), QImage.Format.Format_RGB32), QBuffer()
    image.setDevicePixelRatio(sharpness)
    with QPainter(image) as painter:
        _paint(scene, painter)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
