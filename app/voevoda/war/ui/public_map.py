"""The public window's map, whose type and tokens grow with the window."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from voevoda.painting.inks import Inks, faded, pen, state_restored
from voevoda.painting.map.content import MapStyle
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.painting.map.scene import Scene
from voevoda.war.rules.visibility.view import View
from voevoda.war.ui.map_view import MapDisplay, WarMapView

# The room that a crowded map needs. In a larger window the same picture is enlarged, and not spread out.
_ROOMY_WIDTH = 780
_ROOMY_HEIGHT = 670
_PERCENT_STEP = 5
_VEIL_OPACITY = 0.35
_OUTLINE_WIDTH = 4.5


class PublicMap(WarMapView):
    """A political map on which a few sectors at a time are lit, brightly enough to be seen across a hall."""

    def __init__(self, outlines_of: OutlinesOf, view: View, inks: Inks) -> None:
        super().__init__(outlines_of, view, inks)
        self.lit: Sequence[str] = ()

    @property
    def percent(self) -> int:
        fitting = int(100 * min(self.width() / _ROOMY_WIDTH, self.height() / _ROOMY_HEIGHT))
        return max(100, fitting - fitting % _PERCENT_STEP)

    def show_view(self, view: View, conquests: tuple[tuple[str, str | None], ...]) -> None:
        """Show a public view, with each conquered county striped in the colour of its former holder."""
        self.lit = ()
        self.set_style(MapStyle(fills_by_holder=True, conquests=conquests))
        self.show_picture(MapDisplay(view))

    def point_out(self, sectors: Sequence[str]) -> None:
        """Light these sectors, and bring them into sight. With none, the whole map is shown evenly."""
        self.lit = sectors
        self.stop_following()
        if self.isVisible():  # until then the map does not know its size
            self.follow(sectors)
        self.update()

    def _paint_lights(self, painter: QPainter, scene: Scene) -> None:
        """Veil all the rest, since paling a county, as the desk does, would hide whose it now is."""
        areas = [scene.outlines.area(code) for code in self.lit if code in scene.outlines.sectors]
        if not areas:
            return
        areas = list(map(scene.camera.transform.map, areas))
        painter.fillRect(scene.frame if scene.look else scene.sheet, faded(scene.inks.background, _VEIL_OPACITY))
        for area in areas:
            with state_restored(painter):
                painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
                painter.drawPixmap(0, 0, self._layers.ground)
        for stroke in (pen("#111111", _OUTLINE_WIDTH + 2.5), pen(scene.inks.highlight, _OUTLINE_WIDTH)):
            for area in areas:
                painter.strokePath(area, stroke)
