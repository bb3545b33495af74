"""Everything that one painting of a map depends on."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from voevoda.painting.camera import Camera
from voevoda.painting.inks import Inks
from voevoda.painting.map.outlines import Outlines
from voevoda.war.rules.visibility.view import View


class Scene(NamedTuple):
    outlines: Outlines
    view: View
    camera: Camera
    frame: QRectF
    inks: Inks
    tracing: float = 0  # the opacity of the background picture

    @property
    def window(self) -> QRectF:
        """The frame, in the map's own units."""
        return QRectF(self.camera.on_map(self.frame.topLeft()), self.camera.on_map(self.frame.bottomRight()))

    @property
    def sheet(self) -> QRectF:
        """The whole map, as shown."""
        return self.camera.transform.mapRect(self.outlines.bounds)

    @property
    def county_size(self) -> float:
        return self.camera.scale * self.outlines.county_size

    def anchor(self, sector: str) -> QPointF:
        return self.camera.shown(self.outlines.anchor(sector))

    def crossing(self, one: str, other: str) -> QPointF:
        return self.camera.shown(self.outlines.crossing(one, other))
