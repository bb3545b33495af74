"""Paints what lies over a planet's ground: routes, the names of cities, forces and spies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from voevoda.painting.fonts import write_centred
from voevoda.painting.inks import faded, pen
from voevoda.painting.map.placement import nearest_point
from voevoda.realm.painting.city_names import NAME_REACH, CityName, name_font, place_city_names
from voevoda.realm.painting.grid import SMALLEST_DETAILED_CELL, Patch, PlanetGrid
from voevoda.realm.painting.planet_marks import TOKEN_PICTURES, owner_box, paint_mover, paint_owner
from voevoda.realm.painting.trails import TrailsPainter
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Force, Mover, Spy

_CORNERS = ((1, -1), (-1, -1), (1, 1))  # where a crowded cell's tokens go; any more are not shown
_ARROWHEAD_DEGREES = (-30, 30)
_SMALLEST_CELL_WITH_EVERY_OWNER = 22  # in the master's view, where every token has its state's number
# How far a crowded cell's tokens stand from its middle, in cells. In a city they leave its emblem in sight.
_SPREAD_IN_FIELD = 0.42
_SPREAD_IN_CITY = 0.52
_SHARE_OF_STEP_IN_CITY = 0.45


class Token(NamedTuple):
    """A state's forces or spies of one sort in a cell. Its boxes are measured from the cell's top left corner."""

    at: Cell
    picture: str
    owner: str
    disc: QRectF
    number: QRectF | None  # where its state's number is written, if it is

    @property
    def boxes(self) -> list[QRectF]:
        """All that it covers."""
        return [self.disc, self.number] if self.number else [self.disc]


def pieces_fingerprint(survey: Survey) -> object:
    """Return a value that is equal for two views only if what lies over their ground is painted alike."""
    world = survey.world
    movers = [(mover.at, mover.owner, mover.route, _picture_of(mover, survey)) for mover in survey.movers()]
    spies_aboard = [spy.aboard for spy in world.spies.values()]
    city_names = [city.name for city in world.cities.values()]
    passed = [memory.passed for memory in world.memories.values()]
    return movers, spies_aboard, city_names, list(world.routes), passed


def _picture_of(mover: Mover, survey: Survey) -> str:
    if not isinstance(mover, Force):
        return "eye"
    if mover.is_fleet:
        return "ship"
    if survey.fighters_of(mover):
        return "sword"
    return "wheel" if survey.has_only_caravans(mover) else "flag"


class PiecesPainter(PlanetGrid):
    """Paints all that `pieces_fingerprint` tells apart."""

    frame: Patch | None = None  # on paper, the cells within which the names must stay

    def paint(self, painter: QPainter, patch: Patch) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        TrailsPainter(self.view, self.inks, self.cell_size, self.survey).paint(painter, patch)
        self._paint_routes(painter, patch)
        for name in self.names:
            for at in self.repeats_of(name.at, patch, margin=NAME_REACH):
                self._paint_name(painter, self.box(*at), name)
        for token in self.tokens:
            for at in self.repeats_of(token.at, patch, margin=2):
                self._paint_token(painter, self.box(*at).topLeft(), token)
        painter.restore()

    def _paint_routes(self, painter: QPainter, patch: Patch) -> None:
        world = self.view.world
        for route in world.routes.values():
            if origin := world.cities.get(route.origin):
                self.paint_way(painter, patch, (origin.at, *route.path), self._colour_of(route.owner), dotted=True)
        for mover in self.survey.movers():
            if mover.route:
                self.paint_way(painter, patch, (mover.at, *mover.route), self._colour_of(mover.owner))

    def paint_way(
        self, painter: QPainter, patch: Patch, cells: Sequence[Cell], colour: str, *, dotted: bool = False
    ) -> None:
        """Paint a line through these cells. Unless it is dotted, it ends in an arrowhead."""
        if len(cells) < 2:
            return
        steps = [self._planet.offset(start, end) for start, end in pairwise(cells)]
        # Measured from the first cell, the way does not break at the planet's edges.
        xs = list(accumulate((across for across, _down in steps), initial=0))
        ys = list(accumulate((down for _across, down in steps), initial=0))
        starts_that_reach_patch = Patch(
            range(patch.columns.start - max(xs), patch.columns.stop - min(xs)),
            range(patch.rows.start - max(ys), patch.rows.stop - min(ys)),
        )
        width = min(max(self.cell_size / 10, 1.2), 3)
        for start_x, start_y in self.repeats_of(cells[0], starts_that_reach_patch, margin=1):
            points = [self.box(start_x + x, start_y + y).center() for x, y in zip(xs, ys, strict=True)]
            for end, next_to_it in ((0, 1), (-1, -2)):
                if self.survey.city_at(cells[end]):  # the way stops at the wall, and leaves the emblem clean
                    points[end] += (points[next_to_it] - points[end]) * _SHARE_OF_STEP_IN_CITY
            line = QPolygonF(points)
            painter.setPen(pen(colour, width, (0.1, 2.2) if dotted else ()))
            painter.drawPolyline(line)
            if not dotted:
                self._paint_arrowhead(painter, line)

    def _paint_arrowhead(self, painter: QPainter, line: QPolygonF) -> None:
        backwards = QLineF(line.last(), line.at(line.size() - 2))
        for degrees in _ARROWHEAD_DEGREES:
            barb = QLineF.fromPolar(0.36 * self.cell_size, backwards.angle() + degrees)
            painter.drawLine(barb.translated(backwards.p1()))

    def _paint_name(self, painter: QPainter, city_box: QRectF, name: CityName) -> None:
        plate = name.plate.translated(city_box.topLeft())
        if name.needs_leader:
            painter.setPen(pen(self.inks.text, 1.2))
            painter.drawLine(nearest_point(city_box, plate.center()), nearest_point(plate, city_box.center()))
        painter.fillRect(plate, faded(self.inks.land, 0.88))
        write_centred(painter, plate, name.text, name_font(self.cell_size), self.inks.text)

    @cached_property
    def names(self) -> list[CityName]:
        """The cities' names, each in a place that no token covers. Small cells have none."""
        if self.cell_size < SMALLEST_DETAILED_CELL:
            return []
        return place_city_names(self, ((token.at, box) for token in self.tokens for box in token.boxes), self.frame)

    @cached_property
    def tokens(self) -> list[Token]:
        """The whole planet's tokens. A cell has one for each state and picture."""
        looks_by_cell: dict[Cell, dict[tuple[str, str], None]] = defaultdict(dict)
        for mover in self.survey.movers():
            if not (isinstance(mover, Spy) and mover.aboard):
                looks_by_cell[mover.at][_picture_of(mover, self.survey), mover.owner] = None
        return [token for cell, looks in looks_by_cell.items() for token in self._tokens_in(cell, list(looks))]

    def _tokens_in(self, cell: Cell, looks: list[tuple[str, str]]) -> Iterator[Token]:
        looks.sort(key=lambda look: TOKEN_PICTURES.index(look[0]))
        size = self.cell_size
        is_in_city = self.survey.city_at(cell) is not None
        is_crowded = len(looks) > 1 or is_in_city
        spread = _SPREAD_IN_CITY if is_in_city else _SPREAD_IN_FIELD if is_crowded else 0
        reader = self.view.reader
        has_numbers = size >= (SMALLEST_DETAILED_CELL if reader else _SMALLEST_CELL_WITH_EVERY_OWNER)
        for (picture, owner), corner in zip(looks, _CORNERS, strict=False):
            centre = QPointF(size, size) / 2 + QPointF(*corner) * size * spread
            side = size * (0.7 if is_crowded or picture == "wheel" else 0.92)
            disc = QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
            is_numbered = has_numbers and owner != reader
            number = owner_box(centre + QPointF(side, side) * 0.42, owner) if is_numbered else None
            yield Token(cell, picture, owner, disc, number)

    def _paint_token(self, painter: QPainter, corner: QPointF, token: Token) -> None:
        is_hollow = self.inks.mono and self.view.reader not in ("", token.owner)
        colour = "#ffffff" if is_hollow else self._colour_of(token.owner)
        paint_mover(painter, corner + token.disc.center(), token.disc.width(), token.picture, colour, self.inks)
        if token.number:
            paint_owner(painter, token.number.translated(corner), token.owner, self.inks)
