"""A map on paper, with its key."""

from functools import cached_property

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from voevoda.documents.sheet import Paper
from voevoda.painting.camera import Camera
from voevoda.painting.inks import pen
from voevoda.painting.map.arrows import paint_battle_mark, paint_routes
from voevoda.painting.map.ground import paint_ground, paint_holdings
from voevoda.painting.map.labels import Label, paint_labels, place_labels
from voevoda.painting.map.outlines import Outlines
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.spacing import Spacing
from voevoda.painting.map.tokens import paint_token
from voevoda.war.painting.legend import Legend
from voevoda.war.text.content import Figure

_SMALLEST_COUNTY = 46  # on a whole page; below this codes would hide the borders, so only the faction's part is shown
_SMALLEST_NAMED = 56  # below this, names would leave no room for tokens
_LARGEST_COUNTY = 125


def without_open_sea(outlines: Outlines) -> QRectF:
    """All the land, and every sea sector's label with room for its fleets."""
    part, size = QRectF(), outlines.county_size
    for code, sector in outlines.plan.sectors.items():
        if sector.sea and not outlines.is_graph:
            part |= QRectF(-0.45 * size, -0.45 * size, 0.9 * size, size).translated(outlines.anchor(code))
        else:
            part |= outlines.fill(code).boundingRect().adjusted(-0.2 * size, -0.2 * size, 0.2 * size, 0.2 * size)
    return part if outlines.is_graph else part & outlines.bounds


class MapFigure:
    def __init__(self, figure: Figure, outlines: Outlines, paper: Paper, room: QSizeF, *, brief: bool = False) -> None:
        """The map is as large as the room allows, and the key comes below that."""
        view = replace(figure.view, factions={key: paper.worn(one) for key, one in figure.view.factions.items()})
        self._figure, self._outlines = figure._replace(view=view), outlines
        largest, frame = _LARGEST_COUNTY / outlines.county_size, QRectF(QPointF(), room)
        self._brief = brief
        shown = whole = without_open_sea(outlines)
        on_a_page = Camera.fitting(shown, QRectF(QPointF(), paper.body)).scale * outlines.county_size
        if on_a_page < _SMALLEST_COUNTY:
            shown = self._own_part() or shown
        size = shown.size() * Camera.fitting(shown, frame, largest).scale
        self.size = QSizeF(max(size.width(), min(room.width(), 420)), max(size.height(), min(room.height(), 90)))
        frame = QRectF(QPointF(), self.size)
        self.scene = Scene(outlines, view, Camera.fitting(shown, frame, largest), frame, paper.inks)
        self._is_part = shown != whole

    def _own_part(self) -> QRectF | None:
        view, faction = self._figure.view, self._figure.faction
        own = {code for code, county in view.counties.items() if faction and county.holder == faction}
        own |= {token.at for token in view.tokens.values() if token.faction == faction}
        own |= {route.origin for route in self._figure.routes}
        part = QRectF()
        for code in view.board.around(own):
            is_near = code in own or not view.board.is_sea(code)
            part |= self._outlines.fill(code).boundingRect() if is_near else QRectF()
        margin = self._outlines.county_size / 2
        return part.adjusted(-margin, -margin, margin, margin) & self._outlines.bounds if own else None

    @cached_property
    def labels(self) -> list[Label]:
        labels = place_labels(
            self.scene,
            named=self.scene.county_size >= _SMALLEST_NAMED * (1.4 if self._brief else 1),
            sheet=None if self._is_part else self.scene.frame,
        )
        return [label for label in labels if self.scene.frame.contains(label.box)]

    @cached_property
    def spacing(self) -> Spacing:
        return Spacing(self.scene, self.labels, self._figure.battles)

    def legend(self, width: float) -> Legend:
        figure, plan = self._figure, self._outlines.plan
        kinds = {route.style for route in figure.routes}
        kinds |= {"battle"} if figure.battles else set()
        kinds |= (
            {"stack"} if len({token.at for token in figure.view.tokens.values()}) < len(figure.view.tokens) else set()
        )
        kinds |= {"ford"} if not plan.is_graph and plan.fords - plan.mesh.borders.keys() else set()
        kinds |= {"barrier"} if plan.barriers else set()
        return Legend.of_paper(figure.view, figure.faction, kinds, width, self.scene.inks)

    def paint(self, painter: QPainter, part: QRectF | None = None) -> None:
        scene, spacing = self.scene._replace(frame=part or self.scene.frame), self.spacing
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(scene.frame.adjusted(-1, -1, 1, 1))
        paint_ground(painter, scene)
        if not scene.inks.mono:
            paint_holdings(painter, scene)
        paint_routes(painter, scene, self._figure.routes)
        for leader in spacing.leaders:
            for stroke in (pen("white", 3.5), pen("black", 1.3)):
                painter.setPen(stroke)
                painter.drawLine(leader)
            painter.setBrush(QColor("black"))
            painter.drawEllipse(leader.p2(), 1.6, 1.6)
        paint_labels(painter, scene, [label for label in self.labels if label.box.intersects(scene.frame)])
        for spot in spacing.battles:
            paint_battle_mark(painter, spot, scene.inks)
        for box, token in spacing.tokens:
            if box.intersects(scene.frame):
                paint_token(painter, box, token, scene.view.factions[token.faction], scene.inks)
        if not self._outlines.is_graph:
            painter.setPen(pen("black", 0.8, (6, 5) if self._is_part else ()))
            painter.drawPolyline(QPolygonF(self.scene.frame))
        painter.restore()
