"""A map on paper, with its key."""

from copy import copy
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
from voevoda.painting.map.framing import around_label, without_open_sea
from voevoda.painting.map.ground import paint_ground
from voevoda.painting.map.labels import Label, paint_labels, place_labels
from voevoda.painting.map.outlines import Outlines
from voevoda.painting.map.placement import Placement, Placer
from voevoda.painting.map.political import paint_holdings
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import paint_leaders, paint_token
from voevoda.war.painting.legend import Legend
from voevoda.war.painting.map_content import arrows_of, content_of
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.content import Figure

# Each is the size of a usual county, as it is printed.
_SMALLEST_COUNTY = 46  # on a whole page; below this codes would hide the borders, so only the faction's part is shown
_SMALLEST_NAMED = 50  # below this, names would leave no space for tokens, so a short report has only the homeland
_SMALLEST_ROOMY = 58  # a short report shows others' lands only if its own are then still this large
_LARGEST_COUNTY = 125

_SMALLEST_FRAME = QSizeF(420, 90)


def _kept_on_the_map(camera: Camera, frame: QRectF, bounds: QRectF) -> Camera:
    """Slide a camera so that its frame shows more of the map, and not the blank paper beyond the map's edge."""
    sheet = camera.transform.mapRect(bounds)
    slide = QPointF()
    if sheet.width() >= frame.width():
        slide.setX(max(frame.right() - sheet.right(), 0) + min(frame.left() - sheet.left(), 0))
    if sheet.height() >= frame.height():
        slide.setY(max(frame.bottom() - sheet.bottom(), 0) + min(frame.top() - sheet.top(), 0))
    return camera.looking_at(camera.to_map(QPointF()), slide)


class MapFigure:
    """A map that is as large as its space allows. If the whole would be too small to read, it is a faction's part."""

    def __init__(
        self,
        figure: Figure,
        outlines: Outlines,
        paper: Paper,
        space: QSizeF,
        *,
        brief: bool = False,
        whole: QRectF | None = None,
    ) -> None:
        """`whole` is what the whole map takes in, if that is more than the land and the labels of the seas."""
        factions = {key: paper.recoloured(faction) for key, faction in figure.view.factions.items()}
        self._view = replace(figure.view, factions=factions)
        self._figure = figure
        self._outlines = outlines

        whole = whole or without_open_sea(outlines)
        with_neighbours = self._bounds_of(self._sectors_concerned(), links=1)
        if brief:
            concerned = self._bounds_of(self._sectors_concerned())
            shown = self._widest_legible([whole, with_neighbours, concerned], space, _SMALLEST_ROOMY)
            shown = self._widest_legible([shown, self._bounds_of(self._homeland())], space, _SMALLEST_NAMED)
        else:
            shown = self._widest_legible([whole, with_neighbours], paper.body, _SMALLEST_COUNTY)
        self._is_part = shown != whole

        largest_scale = _LARGEST_COUNTY / outlines.county_size
        map_size = shown.size() * Camera.fitting(shown, QRectF(QPointF(), space), largest_scale).scale
        self.size = map_size.expandedTo(space.boundedTo(_SMALLEST_FRAME))
        frame = QRectF(QPointF(), self.size)
        camera = Camera.fitting(shown, frame, largest_scale)
        if self._is_part:
            camera = _kept_on_the_map(camera, frame, outlines.bounds)
        self.scene = Scene(outlines, content_of(self._view), camera, frame, paper.inks, style=POLITICAL).over_picture()
        self._cells = Cells(self.scene)

    def _widest_legible(self, choices: list[QRectF], space: QSizeF, smallest_county: float) -> QRectF:
        """Return the first of these parts of the map whose counties are large enough in a space, or else the last."""
        parts = [bounds for bounds in choices if not bounds.isEmpty()]
        for bounds in parts:
            if Camera.fitting(bounds, QRectF(QPointF(), space)).scale * self._outlines.county_size >= smallest_county:
                return bounds
        return parts[-1]

    def _homeland(self) -> set[str]:
        """Return the reader's own counties."""
        faction = self._figure.faction
        return {code for code, county in self._view.counties.items() if faction and county.holder == faction}

    def _sectors_concerned(self) -> set[str]:
        """Return the reader's counties, and the sectors that its units are in or have left."""
        sectors = {token.at for token in self._view.tokens.values() if token.faction == self._figure.faction}
        return self._homeland() | sectors | {route.origin for route in self._figure.routes}

    def _bounds_of(self, sectors: set[str], links: int = 0) -> QRectF:
        """Return the bounds of these sectors and of the land within so many links. With no sectors they are empty."""
        if not sectors:
            return QRectF()
        board = self._view.board
        bounds = QRectF()
        for code in board.around(sectors, links):
            if not board.is_sea(code):
                bounds |= self._outlines.area(code).boundingRect()
            elif code in sectors:
                bounds |= around_label(self._outlines, code)
        margin = self._outlines.county_size * (0.5 if links else 0.2)
        return bounds.adjusted(-margin, -margin, margin, margin) & self._outlines.bounds

    @cached_property
    def labels(self) -> list[Label]:
        """The labels that are inside the frame. One whose name the frame would cut keeps only its code."""
        labels = place_labels(
            self.scene,
            self._cells,
            named=self.scene.county_size >= _SMALLEST_NAMED,
            sheet=None if self._is_part else self.scene.frame,
        )
        frame = self.scene.frame
        uncut = (label if frame.contains(label.box) else label._replace(name=None) for label in labels)
        return [label for label in uncut if frame.contains(label.box)]

    @cached_property
    def placement(self) -> Placement:
        """The places of the tokens. Others' are left out of a sector that the frame cuts, if its code is cut off."""
        scene = self.scene
        tokens = scene.content.tokens
        if self._is_part:
            labelled = {label.code for label in self.labels}
            tokens = {
                code: token
                for code, token in tokens.items()
                if token.faction == self._figure.faction
                or token.at in labelled
                or scene.frame.contains(scene.sector_bounds(token.at))
            }
        return self.placer.place(tokens, self._figure.battles)

    @cached_property
    def placer(self) -> Placer:
        """What finds room for tokens among the labels."""
        return Placer(self.scene, self._cells, self.labels)

    def share_labels_of(self, other: "MapFigure") -> None:
        """Take the labels, and the room among them, from a figure of the same frame that has the same to label."""
        self.labels = other.labels
        self.placer = other.placer

    def _view_in_frame(self) -> View:
        """Return the view without the holders and tokens that a part of the map leaves out."""
        if not self._is_part:
            return self._view
        in_frame = set(self._outlines.sectors_in(self.scene.frame_on_map))
        return replace(
            self._view,
            counties={code: county for code, county in self._view.counties.items() if code in in_frame},
            tokens={code: token for code, token in self._view.tokens.items() if token.at in in_frame},
        )

    def legend(self, width: float) -> Legend:
        """Return the key to what is on this map."""
        editable_map = self._outlines.editable_map
        view = self._view_in_frame()
        tokens = view.tokens
        features = {route.style for route in self._figure.routes}
        if self._figure.battles:
            features.add("battle")
        if len({token.at for token in tokens.values()}) < len(tokens):
            features.add("stack")
        if not editable_map.is_graph and editable_map.fords - editable_map.mesh.borders.keys():
            features.add("ford")
        if editable_map.barriers:
            features.add("barrier")
        return Legend.for_paper(view, self._figure.faction, features, width, self.scene.inks)

    def showing(self, view: View) -> "MapFigure":
        """Return the same part of the map in the same frame, with only what another view puts on it."""
        other = copy(self)
        for worked_out in ("labels", "placer", "placement"):
            vars(other).pop(worked_out, None)
        other._figure = Figure(view)
        other._view = view
        other.scene = self.scene._replace(content=content_of(view))
        return other

    def paint(self, painter: QPainter, part: QRectF | None = None) -> None:
        """Paint the map, or only a part of its frame."""
        scene = self.scene._replace(frame=part or self.scene.frame)
        with state_restored(painter):
            painter.setClipRect(scene.frame.adjusted(-1, -1, 1, 1))
            self.paint_land(painter, scene)
            self.paint_routes(painter, scene)
            self.paint_labels(painter, scene)
            self.paint_battles(painter, scene)
            self._paint_tokens(painter, scene)
            if not self._outlines.is_graph:
                painter.setPen(pen("black", 0.8, dashes=(6, 5) if self._is_part else ()))
                painter.drawPolyline(QPolygonF(self.scene.frame))

    # The layers, from the bottom up. Each may be given the scene with a smaller frame.

    def paint_land(self, painter: QPainter, part: Scene | None = None) -> None:
        scene = part or self.scene
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_ground(painter, scene)
        if not scene.inks.mono:
            paint_holdings(painter, scene)

    def paint_routes(self, painter: QPainter, part: Scene | None = None) -> None:
        scene = part or self.scene
        paint_arrows(painter, scene, arrows_of(self._figure.routes))
        paint_leaders(painter, self.placement.lines(), scene.inks)

    def paint_labels(self, painter: QPainter, part: Scene | None = None) -> None:
        scene = part or self.scene
        paint_labels(painter, scene, [label for label in self.labels if label.box.intersects(scene.frame)])

    def paint_battles(self, painter: QPainter, part: Scene | None = None) -> None:
        scene = part or self.scene
        for spot in self.placement.battles:
            paint_battle_mark(painter, spot, scene.inks)

    def _paint_tokens(self, painter: QPainter, scene: Scene) -> None:
        for box, look, faction in self.placement.pieces(scene.content.tokens):
            if box.intersects(scene.frame):
                paint_token(painter, box, look, scene.content.factions[faction], scene.inks)
