"""Everything that one painting of a map depends on."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from voevoda.maps.model.board import Place
from voevoda.maps.model.geometry import PictureLook
from voevoda.painting.camera import Camera
from voevoda.painting.inks import Inks, inks_over_picture
from voevoda.painting.map.backdrop import look_of
from voevoda.painting.map.content import MapContent, MapStyle
from voevoda.painting.map.outlines import Outlines


class Scene(NamedTuple):
    """A map, what stands on it, and how it is seen. Its points and sizes are in pixels, unless they say otherwise."""

    outlines: Outlines
    content: MapContent
    camera: Camera
    frame: QRectF  # the part of the screen or the page that is painted
    inks: Inks
    tracing: float = 0  # the opacity of the map's picture over the drawn map
    style: MapStyle = MapStyle()
    look: PictureLook | None = None  # with one, the ground is the map's picture

    def over_picture(self) -> "Scene":
        """Return the scene with the map's picture as its ground, if that is the map's look in these inks."""
        look = look_of(self.outlines, self.inks)
        return self._replace(look=look, inks=inks_over_picture(self.inks)) if look else self

    @property
    def frame_on_map(self) -> QRectF:
        """The frame, in the map's own units."""
        return QRectF(self.camera.to_map(self.frame.topLeft()), self.camera.to_map(self.frame.bottomRight()))

    @property
    def sheet(self) -> QRectF:
        """The bounds of the whole map."""
        return self.camera.transform.mapRect(self.outlines.bounds)

    @property
    def county_size(self) -> float:
        """The width of a usual county."""
        return self.camera.scale * self.outlines.county_size

    @property
    def walls(self) -> set[str]:
        """The sectors of a grid that nothing can enter."""
        grid = self.content.board.grid
        return set(grid.walls) if grid else set()

    def anchor(self, sector: str) -> QPointF:
        """Return the point around which a sector's label and tokens stand."""
        return self.camera.to_screen(self.outlines.anchor(sector))

    def crossing(self, origin: str, to: str) -> QPointF:
        """Return the point where a way between two sectors crosses their border."""
        return self.camera.to_screen(self.outlines.crossing(origin, to))

    def middle_of(self, place: Place) -> QPointF:
        """Return the point that stands for a sector, or for a border."""
        return self.crossing(*place) if len(place) == 2 else self.anchor(place[0])

    def sector_bounds(self, sector: str) -> QRectF:
        return self.camera.transform.mapRect(self.outlines.area(sector).boundingRect())
