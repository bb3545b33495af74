"""Paints the layer of a planet that seldom changes: terrain, roads, resources and cities."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from voevoda.painting.inks import blend, faded, pen, text_colour_on
from voevoda.painting.symbols import paint_emblem, polygon_in
from voevoda.realm.painting.grid import SMALLEST_DETAILED_CELL, Patch, PlanetGrid
from voevoda.realm.painting.planet_marks import (
    TERRAIN_MARKS,
    UNKNOWN_TERRAIN,
    ground_colour,
    memory_shade,
    paint_badge,
    paint_sea_badge,
    paint_terrain_marks,
    river_colour,
)
from voevoda.realm.painting.rivers import RiverCourses
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import City

Kind = TypeVar("Kind")

_ROAD_COLOUR = "#a0672a"
_SMALLEST_CELL_WITH_EMBLEM = 9
_DASH = ((-1, 0), (1, 0))
# The top edge of a city's square, in shares of its side.
_PLAIN_TOP = ((0, 0), (1, 0))
_WALLED_TOP = (
    (0, -0.16), (0.24, -0.16), (0.24, 0), (0.38, 0), (0.38, -0.16),
    (0.62, -0.16), (0.62, 0), (0.76, 0), (0.76, -0.16), (1, -0.16),
)  # fmt: skip


def ground_fingerprint(view: View, survey: Survey) -> object:
    """Return a value that is equal for two views only if their ground is painted alike."""
    cities = [(city.at, city.owner, survey.defence_of(city) > 0) for city in view.world.cities.values()]
    plots = [(plot.at, plot.terrain, plot.deposit, plot.improvements) for plot in view.world.plots.values()]
    return view.planet, view.rules.resources, view.rules.improvements, view.reader, view.sight, cities, plots


class GroundPainter(PlanetGrid):
    """Paints all that `ground_fingerprint` tells apart."""

    def paint(self, painter: QPainter, patch: Patch) -> None:
        terrains = {(x, y): self._terrain(x, y) for y in patch.rows for x in patch.columns}
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for terrain, area in self._areas(patch, terrains).items():
            painter.fillPath(area, ground_colour(terrain, self.inks))
        self._paint_edges(painter, terrains)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_rivers(painter, patch)
        if self.cell_size >= SMALLEST_DETAILED_CELL:
            self._paint_terrain_marks(painter, terrains)
        self._paint_roads(painter, patch)
        if self.cell_size >= SMALLEST_DETAILED_CELL:
            self._paint_badges(painter, patch)
        self._paint_zones(painter, patch)
        for city in self.view.world.cities.values():
            for at in self.repeats_of(city.at, patch, margin=1):
                self._paint_city(painter, self.box(*at), city)
        if self.view.reader:
            self._dim_remembered_cells(painter, patch, terrains)
        painter.restore()

    def _wrapped(self, x: int, y: int) -> Cell:
        return x % self._planet.width, y % self._planet.height

    def _terrain(self, x: int, y: int) -> str:
        cell = self._wrapped(x, y)
        return self.survey.terrain_key(cell) if self._planet.is_known(cell) else UNKNOWN_TERRAIN

    def _areas(self, patch: Patch, kinds: Mapping[Cell, Kind]) -> dict[Kind, QPainterPath]:
        """Return the area of each kind of cell. Like cells side by side make one rectangle."""
        areas: dict[Kind, QPainterPath] = {}
        for y in patch.rows:
            x = patch.columns.start
            for kind, run in groupby([kinds[column, y] for column in patch.columns]):
                length = len(list(run))
                if kind not in areas:
                    areas[kind] = QPainterPath()
                areas[kind].addRect(self.box(x, y) | self.box(x + length - 1, y))
                x += length
        return areas

    def _paint_edges(self, painter: QPainter, terrains: dict[Cell, str]) -> None:
        """Paint the left and the top edge of each cell: as a coast, as a line of the grid, or not at all."""
        grid = QPainterPath()
        coast = QPainterPath()
        has_grid = self.cell_size >= SMALLEST_DETAILED_CELL
        for (x, y), terrain in terrains.items():
            for neighbour in ((x - 1, y), (x, y - 1)):
                beyond = terrains[neighbour] if neighbour in terrains else self._terrain(*neighbour)
                sides = (terrain, beyond)
                if terrain != beyond and "sea" in sides and UNKNOWN_TERRAIN not in sides:
                    path = coast
                elif has_grid and sides != (UNKNOWN_TERRAIN, UNKNOWN_TERRAIN):
                    path = grid
                else:
                    continue
                box = self.box(x, y)
                path.moveTo(box.topLeft())
                path.lineTo(box.bottomLeft() if neighbour[0] < x else box.topRight())
        painter.strokePath(grid, pen(faded(self.inks.text, 0.3 if self.inks.mono else 0.1), 0.6))
        painter.strokePath(coast, pen(self.inks.coast, 1))

    def _paint_terrain_marks(self, painter: QPainter, terrains: dict[Cell, str]) -> None:
        for marked in TERRAIN_MARKS:
            boxes = (self.box(*at) for at, terrain in terrains.items() if terrain == marked)
            paint_terrain_marks(painter, boxes, marked, self.inks)

    def _network(self, patch: Patch, cells: Iterable[Cell], ways_out: Callable[[Cell], list[Cell]]) -> QPainterPath:
        """Return a line from each cell to its edge by each way out. Two ways make a curve, and none makes a dash."""
        path = QPainterPath()
        for cell in cells:
            ways = ways_out(cell)
            arm = self.cell_size / (2 if ways else 3)
            for at in self.repeats_of(cell, patch, margin=1):
                middle = self.box(*at).center()
                ends = [middle + QPointF(x, y) * arm for x, y in ways or _DASH]
                if len(ends) == 2:
                    path.moveTo(ends[0])
                    path.quadTo(middle, ends[1])
                else:
                    for end in ends:
                        path.addPolygon(QPolygonF([middle, end]))
        return path

    def _roads_out(self, cell: Cell) -> list[Cell]:
        """Return the steps to the roads and cities round a cell, but for any slanting one beside a straight one."""
        neighbours = self._planet.neighbours(cell)
        ways = [self._planet.offset(cell, to) for to in neighbours if self._has_road(to) or self.survey.city_at(to)]
        return [(x, y) for x, y in ways if x == 0 or y == 0 or ((x, 0) not in ways and (0, y) not in ways)]

    @cached_property
    def rivers(self) -> RiverCourses:
        """The lines of the rivers, as far as the view knows them."""
        return RiverCourses(self._planet, lambda cell: self._terrain(*cell))

    def _paint_rivers(self, painter: QPainter, patch: Patch) -> None:
        cells_near = (
            self._wrapped(x, y)
            for y in range(patch.rows.start - 1, patch.rows.stop + 1)
            for x in range(patch.columns.start - 1, patch.columns.stop + 1)
        )
        rivers = dict.fromkeys(cell for cell in cells_near if self._terrain(*cell) == "river")
        path = self._network(patch, rivers, self.rivers.ways_out)
        painter.strokePath(path, pen(river_colour(self.inks), max(self.cell_size / 6, 1.2)))

    def _has_road(self, cell: Cell) -> bool:
        """A road is any improvement that sets the cost of a step."""
        return any(self.view.rules.improvements[key].cost for key in self.survey.improvements_at(cell))

    def _paint_roads(self, painter: QPainter, patch: Patch) -> None:
        plots = self.view.world.plots.values()
        roads = [plot.at for plot in plots if self._is_near(plot.at, patch) and self._has_road(plot.at)]
        path = self._network(patch, roads, self._roads_out)
        colour = blend(self.inks.text, _ROAD_COLOUR, 0 if self.inks.mono else 0.7)
        painter.strokePath(path, pen(colour, max(self.cell_size / 12, 1)))

    def _paint_badges(self, painter: QPainter, patch: Patch) -> None:
        """Paint each cell's resource in its middle, and its improvements other than roads along its bottom."""
        rules = self.view.rules
        for y in patch.rows:
            for x in patch.columns:
                cell = self._wrapped(x, y)
                if deposit := self.survey.deposit_at(cell):
                    picture = rules.resources[deposit.kind].picture
                    paint = paint_sea_badge if self._terrain(x, y) == "sea" else paint_badge
                    paint(painter, self.box(x, y).center(), 0.72 * self.cell_size, picture, self.inks)
                improvements = [key for key in self.survey.improvements_at(cell) if not rules.improvements[key].cost]
                for index, key in enumerate(improvements):
                    centre = self.box(x, y).topLeft() + QPointF(0.2 + 0.3 * (index % 3), 0.8) * self.cell_size
                    paint_badge(painter, centre, 0.42 * self.cell_size, rules.improvements[key].picture, self.inks)

    def _paint_zones(self, painter: QPainter, patch: Patch) -> None:
        """Outline the nine cells that each city works."""
        reach = self.cell_size - 1
        for city in self.view.world.cities.values():
            colour = self._colour_of(city.owner)
            for at in self.repeats_of(city.at, patch, margin=2):
                painter.setPen(pen(colour, 1.4 if self.cell_size >= SMALLEST_DETAILED_CELL else 1, (3, 2.5)))
                painter.setBrush(faded(colour, 0 if self.inks.mono else 0.14))
                painter.drawRect(self.box(*at).adjusted(-reach, -reach, reach, reach))

    def _paint_city(self, painter: QPainter, cell_box: QRectF, city: City) -> None:
        colour = self._colour_of(city.owner)
        box = cell_box.adjusted(-1, -1, 1, 1)
        top = _WALLED_TOP if self.survey.defence_of(city) > 0 else _PLAIN_TOP
        painter.setPen(pen(self.inks.halo, 1))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(polygon_in(box, *top, (1, 1), (0, 1)))
        if self.cell_size >= _SMALLEST_CELL_WITH_EMBLEM:
            emblem = self.view.world.states[city.owner].emblem
            paint_emblem(painter, box.center(), 0.8 * self.cell_size, emblem, text_colour_on(colour))

    def _dim_remembered_cells(self, painter: QPainter, patch: Patch, terrains: dict[Cell, str]) -> None:
        in_sight = set(self._planet.cells_of(self.view.sight))
        is_dim = {
            at: terrain != UNKNOWN_TERRAIN and self._wrapped(*at) not in in_sight for at, terrain in terrains.items()
        }
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(self._areas(patch, is_dim).get(True, QPainterPath()), memory_shade(self.inks))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
