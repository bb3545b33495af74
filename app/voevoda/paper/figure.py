"""A report's map, with its key."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from voevoda.atlas.chart import COUNTY_SIZE
from voevoda.drawing.arrows import paint_battle_mark, paint_routes
from voevoda.drawing.camera import Camera
from voevoda.drawing.ground import paint_ground, paint_holdings
from voevoda.drawing.inks import PAPER
from voevoda.drawing.labels import paint_labels, place_labels
from voevoda.drawing.legend import Legend
from voevoda.drawing.outlines import Outlines
from voevoda.drawing.placing import Placer
from voevoda.drawing.scene import Scene
from voevoda.drawing.tokens import paint_crowds, paint_tokens
from voevoda.narration.document import Document

_TALLEST = 600
_SMALLEST_COUNTY = 30  # below this, codes would not fit, so only the faction's own part is shown


class MapFigure:
    def __init__(self, document: Document, outlines: Outlines, width: float) -> None:
        self._document = document
        self._outlines = outlines
        shown = outlines.bounds
        if Camera.fitting(shown, QRectF(0, 0, width, _TALLEST)).scale * COUNTY_SIZE < _SMALLEST_COUNTY:
            shown = self._own_part() or shown
        scale = Camera.fitting(shown, QRectF(0, 0, width, _TALLEST), largest=1).scale
        self._frame = QRectF(0, 0, width, shown.height() * scale)
        self._camera = Camera.fitting(shown, self._frame)
        self._legend = Legend(document.view, document.faction, width, PAPER)
        self.width = width
        self.height = self._frame.height() + 6 + self._legend.height

    def _own_part(self) -> QRectF | None:
        view, faction = self._document.view, self._document.faction.id
        own = {code for code, county in view.counties.items() if county.holder == faction}
        own |= {token.at for token in view.tokens.values() if token.faction == faction}
        part = QRectF()
        for code in view.board.around(own, 2):
            part |= self._outlines.fill(code).boundingRect()
        return part if own else None

    def paint(self, painter: QPainter) -> None:
        scene = Scene(self._outlines, self._document.view, self._camera, self._frame, PAPER)
        labels = place_labels(scene)
        places = Placer(scene, labels).place(scene.view.tokens, self._document.battles)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        painter.setClipRect(scene.frame.adjusted(-1, -1, 1, 1))
        paint_ground(painter, scene)
        paint_holdings(painter, scene)
        paint_routes(painter, scene, self._document.routes)
        paint_labels(painter, scene, labels)
        for spot in places.battles:
            paint_battle_mark(painter, spot, PAPER)
        paint_tokens(painter, scene, places.tokens)
        paint_crowds(painter, places.more, PAPER)
        painter.restore()
        self._legend.paint(painter, QPointF(0, scene.frame.bottom() + 6))
