"""Shows the artist's own picture of a sector while it is named, so that its lettering can be read."""

from PySide6.QtGui import QPainter, QPainterPath

from voevoda.maps.model.editable_map import EditableMap
from voevoda.painting.camera import Camera
from voevoda.painting.inks import faded, pen, state_restored
from voevoda.painting.map.scene import Scene

_VEIL = 0.2  # thin, since a name may be written beside its sector
_READABLE_COUNTY = 150  # pixels across a usual county
_MARGIN = 30


def has_picture_under(editable_map: EditableMap, code: str) -> bool:
    """Return whether a sector's label stands on the map's picture."""
    if editable_map.backdrop is None:
        return False
    west, south, east, north = editable_map.backdrop.extent
    x, y = editable_map.label_place(code)
    return west <= x <= east and south <= y <= north


def camera_for_reading(scene: Scene, code: str) -> Camera:
    """Return a camera that shows all of a sector, large enough to read. It is the present one if that does."""
    bounds = scene.outlines.area(code).boundingRect()
    scale = max(scene.camera.scale, _READABLE_COUNTY / scene.outlines.county_size)
    camera = Camera.fitting(bounds, scene.frame.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), largest=scale)
    is_in_view = camera.scale == scene.camera.scale and scene.frame.contains(scene.sector_bounds(code))
    return scene.camera if is_in_view else camera


def paint_spotlight(painter: QPainter, scene: Scene, code: str) -> None:
    """Veil all but one sector, and outline it from outside. Nothing is painted inside it."""
    area = scene.camera.transform.map(scene.outlines.area(code))
    outside = QPainterPath()
    outside.addRect(scene.frame)
    outside.addPath(area)  # with the odd-even rule it cuts a hole
    with state_restored(painter):
        painter.fillPath(outside, faded("#000000", _VEIL))
        painter.setClipPath(outside)
        painter.strokePath(area, pen(scene.inks.highlight, 6))
