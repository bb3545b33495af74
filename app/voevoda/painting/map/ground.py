"""Paints the land, the sea and their borders."""

from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from voevoda.maps.model.board import Place
from voevoda.painting.inks import faded, pen, province_colour
from voevoda.painting.map.backdrop import paint_backdrop
from voevoda.painting.map.hatches import paint_hatch
from voevoda.painting.map.outlines import EdgeKind
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.terrain_symbols import paint_ford, paint_mountains

# Each is the size of a usual county, as it is shown.
_SMALLEST_WITH_SHALLOWS = 12
_SMALLEST_WITH_FULL_LINES = 45

_THINNEST_LINES = 0.3  # as a share of their full width
_PROVINCE_OVER_PICTURE = 0.55  # the opacity of its colour
_GLOW_ON_HELD_LAND = 0.6  # as a share of that on other land


def paint_ground(painter: QPainter, scene: Scene) -> None:
    """Paint the sectors, their borders and the fords. In black and white the holders' hatches are painted too."""
    _GroundPainter(painter, scene).paint()


class _GroundPainter:
    """Paints the visible ground once, from the bottom up, in the map's own units."""

    def __init__(self, painter: QPainter, scene: Scene) -> None:
        self._painter = painter
        self._scene = scene
        self._outlines = scene.outlines
        self._inks = scene.inks
        margin = 0.3 * self._outlines.county_size + 4 / scene.camera.scale
        self._window = scene.frame_on_map.adjusted(-margin, -margin, margin, margin)
        self._visible = [self._outlines.sectors[code] for code in self._outlines.sectors_in(self._window)]
        self._land = [sector for sector in self._visible if not sector.sea]
        # Lines thin out as the map shrinks, or a large map would be all ink.
        thickness = min(1.0, max(_THINNEST_LINES, scene.county_size / _SMALLEST_WITH_FULL_LINES))
        self._line_unit = thickness / scene.camera.scale

    def paint(self) -> None:
        self._painter.save()
        self._painter.setTransform(self._scene.camera.transform, combine=True)
        self._paint_sea()
        if not self._scene.look and self._scene.county_size >= _SMALLEST_WITH_SHALLOWS:
            self._paint_shallows()
        self._paint_land()
        self._paint_walls()
        self._paint_backdrop()
        if self._scene.look and self._scene.style.colours_picture:
            self._tint_provinces()
        if self._inks.mono:
            self._paint_hatches()
        self._paint_borders()
        self._paint_fords()
        self._painter.restore()

    def _stroke(self, lines: Iterable[QPainterPath], line_pen: QPen) -> None:
        for line in lines:
            self._painter.strokePath(line, line_pen)

    def _stroke_counties(self, line_pen: QPen) -> None:
        self._stroke((self._outlines.area(sector.code) for sector in self._land), line_pen)

    def _paint_sea(self) -> None:
        # Each sector has an outline of its own colour, or the table would show between two seas.
        self._painter.setPen(pen(self._inks.sea, 0.9 / self._scene.camera.scale))
        self._painter.setBrush(QColor(self._inks.sea))
        for sector in self._visible:
            if sector.sea:
                self._painter.drawPath(self._outlines.area(sector.code))

    def _paint_shallows(self) -> None:
        for depth, colour in enumerate(self._inks.shallows):
            for sector in self._land:
                if waters := self._outlines.shallows(sector.code):
                    self._painter.fillPath(waters[depth], QColor(colour))

    def _paint_land(self) -> None:
        plain = QColor(self._inks.land)
        provinces = {} if self._scene.style.fills_by_holder else self._outlines.provinces
        in_sight = provinces.keys() & {sector.province for sector in self._land}
        tints = {key: province_colour(self._inks, provinces[key].colour) for key in in_sight}
        for sector in self._land:
            self._painter.fillPath(self._outlines.area(sector.code), tints.get(sector.province or "", plain))

    def _paint_walls(self) -> None:
        walls = self._scene.walls
        for sector in self._land:
            if sector.code in walls:
                self._painter.fillPath(self._outlines.area(sector.code), QColor(self._inks.coast))

    def _paint_backdrop(self) -> None:
        scene = self._scene
        backdrop = self._outlines.backdrop
        if backdrop and (scene.look or scene.tracing):
            self._painter.setOpacity(1 if scene.look else scene.tracing)
            paint_backdrop(self._painter, backdrop, self._outlines.factor, scene.frame_on_map, grey=self._inks.mono)
            self._painter.setOpacity(1)

    def _tint_provinces(self) -> None:
        provinces = self._outlines.provinces
        for sector in self._land:
            if province := provinces.get(sector.province or ""):
                self._painter.fillPath(self._outlines.area(sector.code), faded(province.colour, _PROVINCE_OVER_PICTURE))

    def _paint_hatches(self) -> None:
        """Hatch each holder's land, and keep the hatches clear of the borders."""
        scene = self._scene
        held: dict[str, QPainterPath] = defaultdict(QPainterPath)
        for sector in self._land:
            if holder := scene.content.counties[sector.code].holder:
                held[holder].addPath(self._outlines.area(sector.code))
        self._painter.save()
        self._painter.setTransform(scene.camera.inverse, combine=True)
        for holder, area in sorted(held.items()):
            paint_hatch(self._painter, scene.camera.transform.map(area), holder, scene.content.factions, scene.sheet)
        self._painter.restore()
        if not scene.look:  # white lines would wipe the artist's borders out
            self._stroke_counties(pen("white", 4.5 * self._line_unit))

    def _paint_borders(self) -> None:
        inks = self._inks
        unit = self._line_unit
        look = self._scene.look
        edges: dict[EdgeKind, list[QPainterPath]] = defaultdict(list)
        for sector in self._visible:
            for kind, line in self._outlines.edges(sector.code):
                is_rim_of_sea = sector.sea and kind == "coast"  # it would be a second frame in the artist's sea
                if not (look and is_rim_of_sea):
                    edges[kind].append(line)
        if look is None or look.borders or inks.mono:  # the artist's lines are lost among hatches
            self._stroke(edges["sea"], pen(inks.sea_line, 1.1 * unit, dashes=(4, 4)))
            self._stroke_counties(self._county_pen())
            self._stroke(edges["province"], pen(inks.province_line, (2.4 if inks.mono else 2.1) * unit))
            self._stroke(edges["coast"], pen(inks.coast, 1.2 * unit))
        ridges = edges["barrier"]
        if self._outlines.is_graph:
            ridges = [self._outlines.bridge(link) for link in sorted(self._outlines.editable_map.barriers)]
        for ridge in ridges:
            paint_mountains(self._painter, ridge, inks, unit)

    def _county_pen(self) -> QPen:
        if self._scene.tracing and self._outlines.backdrop and not self._scene.look:
            return pen(self._inks.text, 1.5 * self._line_unit)
        return pen(self._inks.county_line, (1.15 if self._inks.mono else 0.8) * self._line_unit)

    def _paint_fords(self) -> None:
        """Paint the links that no border shows. In a graph these are all its links."""
        outlines = self._outlines
        plain_pen = pen(self._inks.province_line, 1.6 * self._line_unit)
        for link in outlines.bridges:
            is_ford = not outlines.is_graph or link in outlines.editable_map.drawn_as_fords
            for line in self._ford_lines(link):
                if not line.controlPointRect().adjusted(-1, -1, 1, 1).intersects(self._window):
                    continue
                if is_ford:
                    paint_ford(self._painter, line, self._inks, self._line_unit)
                else:
                    self._painter.strokePath(line, plain_pen)

    def _ford_lines(self, link: Place) -> list[QPainterPath]:
        """Return a ford's line. Where a grid wraps, that is a stub at either edge, and not a line across the map."""
        grid = self._scene.content.board.grid
        if grid and grid.is_seam(*link):
            first, second = link
            return [self._stub(first, away_from=second), self._stub(second, away_from=first)]
        return [self._outlines.bridge(link)]

    def _stub(self, sector: str, *, away_from: str) -> QPainterPath:
        anchor = self._outlines.anchor(sector)
        outward = QLineF(self._outlines.anchor(away_from), anchor)
        step = QPointF(outward.dx(), outward.dy()) * self._outlines.county_size / outward.length()
        stub = QPainterPath(anchor + step * 0.4)
        stub.lineTo(anchor + step * 0.5)
        return stub


def paint_lit(painter: QPainter, scene: Scene, sectors: Iterable[str]) -> None:
    """Light these sectors up."""
    outline = pen(scene.inks.text, 1)
    outline.setCosmetic(True)  # far quicker than a wide pen
    painter.save()
    painter.setTransform(scene.camera.transform, combine=True)
    painter.setPen(outline)
    for code in sectors:
        painter.setBrush(_light_on(scene, code))
        painter.drawPath(scene.outlines.area(code))
    painter.restore()


def _light_on(scene: Scene, code: str) -> QColor:
    """Return the wash over a lit sector. Much white would make a sea look like land, and held land like nobody's."""
    if scene.outlines.sectors[code].sea:
        return faded(scene.inks.lit_sea, 0.5)
    county = scene.content.counties.get(code)
    if county and county.holder and scene.style.fills_by_holder:
        return faded("#ffffff", _GLOW_ON_HELD_LAND * scene.inks.glow)
    return faded("#ffffff", scene.inks.glow)
