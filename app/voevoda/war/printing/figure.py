"""A map on paper, with its key."""

from functools import cached_property

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPolygonF

from voevoda.documents.sheet import Paper
from voevoda.painting.camera import Camera
from voevoda.painting.inks import pen, state_restored
from voevoda.painting.map.arrows import paint_arrows, paint_battle_mark
from voevoda.painting.map.cells import Cells
from voevoda.painting.map.content import POLITICAL
from voevoda.painting.map.ground import paint_ground
from voevoda.painting.map.labels import Label, paint_labels, place_labels
from voevoda.painting.map.outlines import Outlines
from voevoda.painting.map.placement import Placement, Placer
from voevoda.painting.map.political import paint_holdings
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import paint_leaders, paint_token
from voevoda.war.painting.legend import Legend
from voevoda.war.painting.map_content import arrows_of, content_of
from voevoda.war.text.content import Figure

# Each is the size of a usual county, as it is printed.
_SMALLEST_COUNTY = 46  # on a whole page; below this codes would hide the borders, so only the faction's part is shown
_SMALLEST_NAMED = 56  # below this, names would leave no space for tokens
_SMALLEST_NAMED_IN_BRIEF = 1.4 * _SMALLEST_NAMED
_LARGEST_COUNTY = 125

_SMALLEST_FRAME = QSizeF(420, 90)


def without_open_sea(outlines: Outlines) -> QRectF:
    """Return the bounds of all the land, and of every sea sector's label with space for its fleets."""
    size = outlines.county_size
    around_label = QRectF(-0.45 * size, -0.45 * size, 0.9 * size, size)
    margin = 0.2 * size
    bounds = QRectF()
    for code, sector in outlines.sectors.items():
        if sector.sea and not outlines.is_graph:
            bounds |= around_label.translated(outlines.anchor(code))
        else:
            bounds |= outlines.area(code).boundingRect().adjusted(-margin, -margin, margin, margin)
    return bounds if outlines.is_graph else bounds & outlines.bounds


class MapFigure:
    """A map that is as large as its space allows. If the whole would be too small to read, it is a faction's part."""

    def __init__(self, figure: Figure, outlines: Outlines, paper: Paper, space: QSizeF, *, brief: bool = False) -> None:
        factions = {key: paper.recoloured(faction) for key, faction in figure.view.factions.items()}
        self._view = replace(figure.view, factions=factions)
        self._figure = figure
        self._outlines = outlines
        self._smallest_named = _SMALLEST_NAMED_IN_BRIEF if brief else _SMALLEST_NAMED

        whole = without_open_sea(outlines)
        county_on_a_page = Camera.fitting(whole, QRectF(QPointF(), paper.body)).scale * outlines.county_size
        shown = whole
        if county_on_a_page < _SMALLEST_COUNTY:
            shown = self._faction_part() or whole
        self._is_part = shown != whole

        largest_scale = _LARGEST_COUNTY / outlines.county_size
        map_size = shown.size() * Camera.fitting(shown, QRectF(QPointF(), space), largest_scale).scale
        self.size = map_size.expandedTo(space.boundedTo(_SMALLEST_FRAME))
        frame = QRectF(QPointF(), self.size)
        camera = Camera.fitting(shown, frame, largest_scale)
        self.scene = Scene(outlines, content_of(self._view), camera, frame, paper.inks, style=POLITICAL)
        self._cells = Cells(self.scene)

    def _faction_part(self) -> QRectF | None:
        """Return the bounds of the faction's sectors and of the land next to them, if it has any."""
        view = self._view
        faction = self._figure.faction
        sectors = {code for code, county in view.counties.items() if faction and county.holder == faction}
        sectors |= {token.at for token in view.tokens.values() if token.faction == faction}
        sectors |= {route.origin for route in self._figure.routes}
        if not sectors:
            return None
        bounds = QRectF()
        for code in view.board.around(sectors):
            if code in sectors or not view.board.is_sea(code):
                bounds |= self._outlines.area(code).boundingRect()
        margin = self._outlines.county_size / 2
        return bounds.adjusted(-margin, -margin, margin, margin) & self._outlines.bounds

    @cached_property
    def labels(self) -> list[Label]:
        """The labels that are wholly inside the frame."""
        labels = place_labels(
            self.scene,
            self._cells,
            named=self.scene.county_size >= self._smallest_named,
            sheet=None if self._is_part else self.scene.frame,
        )
        return [label for label in labels if self.scene.frame.contains(label.box)]

    @cached_property
    def placement(self) -> Placement:
        return Placer(self.scene, self._cells, self.labels).place(self.scene.content.tokens, self._figure.battles)

    def legend(self, width: float) -> Legend:
        """Return the key to what is on this map."""
        editable_map = self._outlines.editable_map
        tokens = self._view.tokens
        features = {route.style for route in self._figure.routes}
        if self._figure.battles:
            features.add("battle")
        if len({token.at for token in tokens.values()}) < len(tokens):
            features.add("stack")
        if not editable_map.is_graph and editable_map.fords - editable_map.mesh.borders.keys():
            features.add("ford")
        if editable_map.barriers:
            features.add("barrier")
        return Legend.for_paper(self._view, self._figure.faction, features, width, self.scene.inks)

    def paint(self, painter: QPainter, part: QRectF | None = None) -> None:
        """Paint the map, or only a part of its frame."""
        scene = self.scene._replace(frame=part or self.scene.frame)
        with state_restored(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(scene.frame.adjusted(-1, -1, 1, 1))
            paint_ground(painter, scene)
            if not scene.inks.mono:
                paint_holdings(painter, scene)
            paint_arrows(painter, scene, arrows_of(self._figure.routes))
            paint_leaders(painter, self.placement.leaders.values(), scene.inks)
            paint_labels(painter, scene, [label for label in self.labels if label.box.intersects(scene.frame)])
            for spot in self.placement.battles:
                paint_battle_mark(painter, spot, scene.inks)
            for box, look, faction in self.placement.pieces(scene.content.tokens):
                if box.intersects(scene.frame):
                    paint_token(painter, box, look, scene.content.factions[faction], scene.inks)
            if not self._outlines.is_graph:
                painter.setPen(pen("black", 0.8, dashes=(6, 5) if self._is_part else ()))
                painter.drawPolyline(QPolygonF(self.scene.frame))
