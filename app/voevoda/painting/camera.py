"""Which part of a map or a table is shown, and how large."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform


class Camera(NamedTuple):
    """Turns a spot on the map into a point on the screen or the page, and back."""

    scale: float
    x: float  # where the map's origin is drawn
    y: float

    @classmethod
    def fitting(cls, bounds: QRectF, frame: QRectF, largest: float = math.inf) -> "Camera":
        """Return the camera that shows all of these bounds in the middle of the frame, at the largest scale at most."""
        scale = min(max(frame.width(), 1) / bounds.width(), max(frame.height(), 1) / bounds.height(), largest)
        return cls(scale, 0, 0).looking_at(bounds.center(), frame.center())

    def looking_at(self, spot: QPointF, at: QPointF) -> "Camera":
        """Return a camera of the same scale, which draws this spot of the map at that point."""
        return Camera(self.scale, at.x() - spot.x() * self.scale, at.y() - spot.y() * self.scale)

    def zoomed(self, scale: float, around: QPointF) -> "Camera":
        """Return a camera of another scale, which draws the same spot at this point."""
        return Camera(scale, 0, 0).looking_at(self.to_map(around), around)

    def to_screen(self, spot: QPointF) -> QPointF:
        """Return the point at which a spot of the map is drawn."""
        return QPointF(spot.x() * self.scale + self.x, spot.y() * self.scale + self.y)

    def to_map(self, point: QPointF) -> QPointF:
        """Return the spot of the map that is drawn at a point."""
        return QPointF((point.x() - self.x) / self.scale, (point.y() - self.y) / self.scale)

    @property
    def transform(self) -> QTransform:
        """From the map to the screen."""
        return QTransform(self.scale, 0, 0, self.scale, self.x, self.y)

    @property
    def inverse(self) -> QTransform:
        """From the screen to the map."""
        inverse, _is_invertible = self.transform.inverted()
        return inverse
