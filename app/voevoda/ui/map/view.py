"""The map on screen, on which the mouse clicks, drags tokens, opens stacks and paints."""

from collections.abc import Callable

from PySide6.QtCore import (
    QEvent,
    QLineF,
    QPointF,
    Qt,
    Signal,
)
from PySide6.QtGui import QMouseEvent, QRegion

from voevoda.painting.inks import Inks
from voevoda.painting.map.content import MapContent
from voevoda.painting.map.outlines import OutlinesOf
from voevoda.ui.map.painted_view import PaintedView, padded

_STROKE_STEP = 3  # how closely a stroke is followed between two events of the mouse


class MapView(PaintedView):
    """Tells what the mouse does on a map of sectors."""

    clicked = Signal(str, str)  # a sector and a token; either may be empty
    dropped = Signal(str, str)  # a token, and the sector to which it was dragged
    stroked = Signal(list)  # the sectors over which a brush was dragged

    def __init__(self, outlines_of: OutlinesOf, content: MapContent, inks: Inks) -> None:
        super().__init__(outlines_of, content, inks)
        self.moves_tokens: Callable[[], bool] = lambda: False  # whether a token can be dragged now
        self.takes_strokes: Callable[[], bool] = lambda: False  # whether a drag is a brush's stroke now
        self._brush_at: QPointF | None = None  # while a stroke is under way
        self.setMouseTracking(True)

    def _token_at(self, point: QPointF) -> str:
        """Return the token at a point, or an empty string. Those in a closed stack cannot be told apart."""
        opened = self._open_stack()
        if opened and opened.plate.contains(point):
            return next((code for code, box in opened.boxes.items() if box.contains(point)), "")
        stacks = self._layers.placement.stacks
        under = [code for code, box in self.token_boxes().items() if box.contains(point)]
        return next((code for code in under if code not in stacks or len(stacks[code].codes) == 1), "")

    def _stacked_sector_at(self, point: QPointF) -> str:
        """Return the sector whose stack or open plate is at a point, or an empty string."""
        stacks = self._layers.placement.stacks
        opened = self._open_stack()
        if opened and opened.plate.contains(point):
            return stacks[next(iter(opened.boxes))].sector
        return next((stack.sector for stack in stacks.values() if stack.box.contains(point)), "")

    def _point_at(self, sector: str) -> None:
        """Open a sector's stacks in place of any others, or with no sector close them."""
        if sector != self._pointed_at:
            old_plate = self._plate()
            self._pointed_at = sector
            self.update_part(QRegion(padded(old_plate)) + padded(self._plate()))

    def on_hover(self, event: QMouseEvent) -> None:
        self._point_at(self._stacked_sector_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at("")

    def _sector_under(self, point: QPointF) -> str:
        return self.outlines.sector_at(self.camera.to_map(point)) or ""

    def on_press(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self.takes_strokes():
            self._brush_at = event.position()
        elif self.moves_tokens() and (token := self._token_at(event.position())):
            self._carried = token
            self._carried_to = event.position()

    def on_held_move(self, event: QMouseEvent, grip: QPointF) -> bool:
        if self._brush_at is not None and self._dragged:
            self._extend_stroke(QLineF(self._brush_at, event.position()))
            return True
        if not self._carried:
            return False
        self._carried_to = event.position()
        self.update()
        return True

    def _extend_stroke(self, way: QLineF) -> None:
        steps = int(way.length() / _STROKE_STEP) + 1
        points = filter(self.area.contains, (way.pointAt(step / steps) for step in range(steps + 1)))
        for sector in map(self._sector_under, points):
            if sector and sector not in self._stroke:
                self._stroke.append(sector)
                self.update_part(QRegion(padded(self.scene.sector_bounds(sector))))
        self._brush_at = way.p2()

    def _end_stroke(self) -> None:
        sectors = self._stroke
        self._stroke = []
        self._brush_at = None
        if sectors:
            self.update()
            self.stroked.emit(sectors)

    def on_drop(self, event: QMouseEvent) -> None:
        self._end_stroke()
        token = self._carried
        if not token:
            return
        self._carried = ""
        self.update()
        sector = self._sector_under(event.position())
        if sector and token in self.content.tokens:
            self.dropped.emit(token, sector)

    def on_click(self, event: QMouseEvent) -> None:
        self._end_stroke()
        self._carried = ""
        if event.button() == Qt.MouseButton.LeftButton:
            token = self._token_at(event.position())
            stacked_sector = self._stacked_sector_at(event.position())
            self._point_at(stacked_sector)
            sector = self.content.tokens[token].at if token else stacked_sector or self._sector_under(event.position())
            self.clicked.emit(sector, token)
