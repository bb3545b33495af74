"""Which part of the map is shown, and how large."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform


class Camera(NamedTuple):
    scale: float
    x: float  # where the map's origin is drawn
    y: float

    @classmethod
    def fitting(cls, bounds: QRectF, frame: QRectF, largest: float = float("inf")) -> "Camera":
        scale = min(max(frame.width(), 1) / bounds.width(), max(frame.height(), 1) / bounds.height(), largest)
        return cls(scale, 0, 0).looking_at(bounds.center(), frame.center())

    def looking_at(self, spot: QPointF, at: QPointF) -> "Camera":
        """The same scale, with this spot of the map drawn at that point."""
        return Camera(self.scale, at.x() - spot.x() * self.scale, at.y() - spot.y() * self.scale)

    def zoomed(self, scale: float, around: QPointF) -> "Camera":
        return Camera(scale, 0, 0).looking_at(self.on_map(around), around)

    def shown(self, spot: QPointF) -> QPointF:
        return QPointF(spot.x() * self.scale + self.x, spot.y() * self.scale + self.y)

    def on_map(self, point: QPointF) -> QPointF:
        return QPointF((point.x() - self.x) / self.scale, (point.y() - self.y) / self.scale)

    @property
    def transform(self) -> QTransform:
        return QTransform(self.scale, 0, 0, self.scale, self.x, self.y)
