"""A reader's map for a phone: a picture of the land, with labels and tokens over it as SVG.

Painting a whole map for each of 150 people would take most of a minute. But many know the same of the land, so that
is painted once for all of them, from a view that has nothing else in it.
"""

import hashlib
import io
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import lru_cache
from typing import NamedTuple, TypeVar

import msgspec
from markupsafe import Markup
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter, QPolygonF

from voevoda.base.factions import Faction
from voevoda.base.language import current_language
from voevoda.documents.html import as_svg
from voevoda.documents.sheet import Paper
from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import MapGeometry
from voevoda.painting.inks import Inks
from voevoda.painting.map.content import TokenLook
from voevoda.painting.map.saved_outlines import OutlineCache
from voevoda.painting.map.tokens import paint_token
from voevoda.war.printing.figure import MapFigure
from voevoda.war.rules.visibility.view import KnownCounty
from voevoda.war.text.content import Figure

T = TypeVar("T")

_SPACE = QSizeF(1100, 1100)
_LEGEND_WIDTH = 320
_LARGEST_PICTURE = 110_000  # bytes
_QUALITIES = (70, 50, 30, 10)
_MOST_KEPT = 64  # of each kind of thing
_SHORTEST_SIDE = 3  # of an area that can be tapped, in pixels

# Qt keeps fonts for each thread, so one that lasts as long as the program does all the painting.
_PAINTER = ThreadPoolExecutor(max_workers=1)


class PageMap(NamedTuple):
    """A map as a page holds it."""

    width: int
    height: int
    edition: str  # of its picture, so that a phone keeps that for as long as it is right
    layers: Markup
    legend: Markup


class _Labels(NamedTuple):
    figure: MapFigure
    svg: str


class MapPainter:
    """Paints the maps of one site. It is used by one request at a time."""

    def __init__(self, geometry_of: Callable[[Board], MapGeometry]) -> None:
        self._geometry_of = geometry_of
        self._geometries: dict[int, MapGeometry] = {}
        self._outlines_of = OutlineCache(lambda board: self._geometries[board.edition])
        self._labels: dict[str, _Labels] = {}
        self._pictures: dict[str, bytes] = {}

    def page_map(self, figure: Figure) -> PageMap:
        """Return all of a map but its picture."""
        return self._in_painter(figure, self._page_map)

    def picture(self, figure: Figure) -> bytes:
        """Return the land of a map, as a WebP file."""
        return self._in_painter(figure, self._picture)

    def areas(self, figure: Figure, sectors: Iterable[str]) -> dict[str, str]:
        """Return the outline of each of these sectors, as the data of an SVG path."""

        def outlines(drawing: MapFigure, _figure: Figure) -> dict[str, str]:
            scene = drawing.scene
            polygons = {code: scene.outlines.area(code).toSubpathPolygons(scene.camera.transform) for code in sectors}
            return {code: "".join(map(_path_of, rings)) for code, rings in polygons.items()}

        return self._in_painter(figure, outlines)

    def place_of(self, figure: Figure, sector: str) -> tuple[int, int]:
        """Return where on a map a sector's label stands."""
        point = self._in_painter(figure, lambda drawing, _figure: drawing.scene.anchor(sector))
        return round(point.x()), round(point.y())

    def _in_painter(self, figure: Figure, work: Callable[[MapFigure, Figure], T]) -> T:
        board = figure.view.board
        if board.edition not in self._geometries:
            self._geometries[board.edition] = self._geometry_of(board)

        def lay_out_and_work() -> T:
            return work(MapFigure(figure, self._outlines_of(board), Paper(), _SPACE), figure)

        return _PAINTER.submit(copy_context().run, lay_out_and_work).result()

    def _page_map(self, drawing: MapFigure, figure: Figure) -> PageMap:
        land, key = _land_of(drawing, figure, for_labels=True)
        labels = _kept(self._labels, key, lambda: _Labels(land, as_svg(land.size, land.paint_labels)))
        drawing.share_labels_of(labels.figure)
        layers = [as_svg(drawing.size, drawing.paint_routes), labels.svg, as_svg(drawing.size, drawing.paint_battles)]
        scene = drawing.scene
        for box, look, faction in drawing.placement.pieces(scene.content.tokens):
            token = _token_svg(look, scene.content.factions[faction], scene.inks, box.width(), box.height())
            layers.append(f'<g transform="translate({box.x():.1f} {box.y():.1f})">{token}</g>')
        legend = drawing.legend(_LEGEND_WIDTH)
        legend_svg = as_svg(QSizeF(_LEGEND_WIDTH, legend.height), lambda painter: legend.paint(painter, QPointF()))
        size = drawing.size.toSize()
        edition = _land_of(drawing, figure, for_labels=False)[1]
        # Qt has escaped the text in its drawings.
        return PageMap(size.width(), size.height(), edition, Markup("".join(layers)), Markup(legend_svg))

    def _picture(self, drawing: MapFigure, figure: Figure) -> bytes:
        land, key = _land_of(drawing, figure, for_labels=False)
        return _kept(self._pictures, key, lambda: _as_webp(land))


def _land_of(drawing: MapFigure, figure: Figure, *, for_labels: bool) -> tuple[MapFigure, str]:
    """Return the same frame with only what the land or its labels show, and a digest of all that is in it."""
    view = figure.view
    counties = {
        code: KnownCounty(county.holder, county.fort, county.seen, county.pillage_due if for_labels else None)
        for code, county in view.counties.items()
    }
    items = {code: replace(item, bearer=None) for code, item in view.items.items()} if for_labels else {}
    land = drawing.showing(replace(view, counties=counties, tokens={}, items=items))
    frame = [drawing.size.toTuple(), drawing.scene.frame_on_map.getCoords()]
    language = current_language() if for_labels else ""
    facts = [view.board.edition, view.factions, view.rules.settings.fog, counties, items, frame, language]
    return land, hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:24]


@lru_cache(maxsize=4096)
def _token_svg(look: TokenLook, faction: Faction, inks: Inks, width: float, height: float) -> str:
    """Return a token with its corner at the origin. Most look the same to every reader."""
    box = QRectF(0, 0, width, height)
    svg = as_svg(box.size(), lambda painter: paint_token(painter, box, look, faction, inks))
    return svg[svg.index("<g") : svg.rindex("</svg>")]


def _kept(things: dict[str, T], key: str, make: Callable[[], T]) -> T:
    things[key] = things.pop(key) if key in things else make()
    if len(things) > _MOST_KEPT:
        del things[next(iter(things))]
    return things[key]


def _as_webp(land: MapFigure) -> bytes:
    """Return a picture of the land, as good as its limit allows."""
    image = QImage(land.size.toSize(), QImage.Format.Format_RGBX8888)
    image.fill("white")
    with QPainter(image) as painter:
        land.paint_land(painter)
    picture = Image.frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "RGBX")
    for quality in _QUALITIES:
        file = io.BytesIO()
        picture.save(file, "WEBP", quality=quality, method=2)
        if file.tell() <= _LARGEST_PICTURE:
            break
    return file.getvalue()


def _path_of(ring: QPolygonF) -> str:
    corners: list[tuple[int, int]] = []
    for point in ring.toList():
        x = round(point.x())
        y = round(point.y())
        if not corners or abs(x - corners[-1][0]) + abs(y - corners[-1][1]) >= _SHORTEST_SIDE:
            corners.append((x, y))
    return "M" + "L".join(f"{x} {y}" for x, y in corners) + "Z"
