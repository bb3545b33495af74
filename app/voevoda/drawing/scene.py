"""Everything that one painting of a map depends on."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from voevoda.drawing.camera import Camera
from voevoda.drawing.inks import Inks
from voevoda.drawing.outlines import COUNTY_SIZE, Outlines
from voevoda.war.view import View


class Scene(NamedTuple):
    outlines: Outlines
    view: View
    camera: Camera
    frame: QRectF
    inks: Inks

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
        return self.camera.scale * COUNTY_SIZE

    def anchor(self, sector: str) -> QPointF:
        return self.camera.shown(self.outlines.anchors[sector])

    def crossing(self, one: str, other: str) -> QPointF:
        return self.camera.shown(self.outlines.crossing(one, other))


class Room:
    """The boxes already taken, filed by squares so that a search looks only nearby."""

    def __init__(self) -> None:
        self._squares: dict[tuple[int, int], list[tuple[QRectF, float]]] = defaultdict(list)

    def _under(self, box: QRectF) -> Iterator[list[tuple[QRectF, float]]]:
        for column in range(int(box.left() // 64), int(box.right() // 64) + 1):
            for row in range(int(box.top() // 64), int(box.bottom() // 64) + 1):
                yield self._squares[column, row]

    def take(self, box: QRectF, worth: float = 1) -> None:
        entry = (box, worth)
        for square in self._under(box):
            square.append(entry)

    def harm(self, box: QRectF) -> float:
        """How much this box would cover, by area and worth."""
        covered = {id(entry): entry for square in self._under(box) for entry in square if box.intersects(entry[0])}
        return sum((common := box & other).width() * common.height() * worth for other, worth in covered.values())
