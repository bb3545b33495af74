"""The camera over a map of sectors, which the master moves or the program leads."""

from collections.abc import Iterable

from PySide6.QtCore import (
    QPointF,
    QRectF,
    QTimer,
)

from voevoda.painting.camera import Camera
from voevoda.painting.map.outlines import Outlines
from voevoda.ui.pan_zoom import CameraView

_SETTLE_MS = 90  # how long the camera must rest before the map is painted afresh
_CLOSEST_FIT = 1.3  # the scale at which a small map is shown
_SMALLEST_LEGIBLE = 30  # a usual county's size as shown
_FOLLOWING_SCALE = 0.7  # to which a map that is smaller than that is zoomed, to show a sector


class FollowingView(CameraView):
    """Fits a map's outlines into the view, zooms within limits, and brings given sectors into sight."""

    min_zoom = 0.7  # the smallest scale, as a share of the one that shows the whole map
    max_scale = 4.0  # the largest scale

    def __init__(self, outlines: Outlines) -> None:
        super().__init__()
        self.outlines = outlines
        self._covered_left = 0
        self._was_led = False  # away from the whole map, by `follow` and not by the master
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.update)

    @property
    def bounds(self) -> QRectF:
        """What the whole map takes in."""
        return self.outlines.bounds

    @property
    def pan_limits(self) -> QRectF:
        return self.bounds

    def whole_camera(self) -> Camera:
        return Camera.fitting(self.bounds, self.area.adjusted(6 + self._covered_left, 6, -6, -6), _CLOSEST_FIT)

    def keep_clear_on_the_left(self, width: int) -> None:
        """Have the whole map shown beside something that lies over the view's left edge."""
        if width != self._covered_left:
            self._covered_left = width
            if self._is_fitted:
                self.fit()

    def fit(self) -> None:
        self._was_led = False
        super().fit()

    def zoom_about(self, factor: float, point: QPointF) -> None:
        scale = min(max(self.camera.scale * factor, self.min_zoom * self.whole_camera().scale), self.max_scale)
        self.move_to(self.camera.zoomed(scale, point))

    def move_to(self, camera: Camera) -> None:
        """Move the camera. Until it rests, the last painting is only stretched."""
        self._was_led = False
        self._settling.start()
        super().move_to(camera)

    def follow(self, sectors: Iterable[str]) -> None:
        """Bring the last of these sectors to the middle, unless all are in sight."""
        spots = [self.outlines.anchor(code) for code in sectors]
        if not spots:
            return
        clear = self.area.adjusted(12, 22, -12, -22)
        is_legible = self.outlines.county_size * self.camera.scale >= _SMALLEST_LEGIBLE
        if is_legible and all(clear.contains(self.camera.to_screen(spot)) for spot in spots):
            return
        camera = self.camera if is_legible else Camera(_FOLLOWING_SCALE, 0, 0)
        self._lead_to(camera.looking_at(spots[-1], clear.center()))

    def bounds_of(self, sectors: Iterable[str]) -> QRectF:
        """Return what these sectors take in, in the map's own units."""
        bounds = QRectF()
        for code in sectors:
            bounds |= self.outlines.area(code).boundingRect()
        return bounds

    def lead_into(self, sectors: Iterable[str], part: QRectF) -> None:
        """Show the whole of these sectors in a part of the view, and zoom out if they need that."""
        self._lead_to(Camera.fitting(self.bounds_of(sectors), part, largest=self.camera.scale))

    def _lead_to(self, camera: Camera) -> None:
        if self._is_fitted:
            self._was_led = True
        self.camera = camera
        self._is_fitted = False
        self.update()

    def stop_following(self) -> None:
        """Show the whole map again, if the camera left it only to follow something."""
        if self._was_led:
            self.fit()
