"""Paints what lies over a planet's ground: routes, the names of cities, forces and spies."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from voevoda.painting.fonts import elided, font, width_of, write_centred
from voevoda.painting.inks import faded, pen
from voevoda.realm.painting.grid import SMALLEST_DETAILED_CELL, Patch, PlanetGrid
from voevoda.realm.painting.planet_marks import TOKEN_PICTURES, paint_mover, paint_owner
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import City, Force, Mover, Spy

_CORNERS = ((1, -1), (-1, -1), (1, 1))  # where a crowded cell's tokens go; any more are not shown
_ARROWHEAD_DEGREES = (-30, 30)
_SMALLEST_CELL_WITH_LARGE_NAME = 26
_SMALLEST_CELL_WITH_EVERY_OWNER = 22  # in the master's view, where every token has its state's number
_NAME_REACH = 4  # in cells: how far from its city a name may show


class _Token(NamedTuple):
    picture: str
    owner: str


def pieces_fingerprint(survey: Survey) -> object:
    """Return a value that is equal for two views only if what lies over their ground is painted alike."""
    world = survey.world
    movers = [(mover.at, mover.owner, mover.route, _picture_of(mover, survey)) for mover in survey.movers()]
    spies_aboard = [spy.aboard for spy in world.spies.values()]
    city_names = [city.name for city in world.cities.values()]
    return movers, spies_aboard, city_names, list(world.routes)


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

    def paint(self, painter: QPainter, patch: Patch) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_routes(painter, patch)
        if self.cell_size >= SMALLEST_DETAILED_CELL:
            for city in self.view.world.cities.values():
                for at in self.repeats_of(city.at, patch, margin=_NAME_REACH):
                    self._paint_name(painter, self.box(*at), city)
        for cell, tokens in self._tokens_by_cell(patch).items():
            self._paint_tokens(painter, patch, cell, tokens)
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
            line = QPolygonF([self.box(start_x + x, start_y + y).center() for x, y in zip(xs, ys, strict=True)])
            painter.setPen(pen(colour, width, (0.1, 2.2) if dotted else ()))
            painter.drawPolyline(line)
            if not dotted:
                self._paint_arrowhead(painter, line)

    def _paint_arrowhead(self, painter: QPainter, line: QPolygonF) -> None:
        backwards = QLineF(line.last(), line.at(line.size() - 2))
        for degrees in _ARROWHEAD_DEGREES:
            barb = QLineF.fromPolar(0.36 * self.cell_size, backwards.angle() + degrees)
            painter.drawLine(barb.translated(backwards.p1()))

    def _paint_name(self, painter: QPainter, box: QRectF, city: City) -> None:
        """Write a city's name below it, or above it if fewer forces stand there."""
        typeface = font(11 if self.cell_size < _SMALLEST_CELL_WITH_LARGE_NAME else 13, bold=True)
        name = elided(str(city.name), typeface, max(3.6 * self.cell_size, 60))
        width = width_of(name, typeface)
        plate = QRectF(box.center().x() - width / 2 - 2, box.bottom() + 2, width + 4, typeface.pixelSize() + 2)
        if self._crowding(city, down=-1) < self._crowding(city, down=1):
            plate.moveBottom(box.top() - 0.25 * self.cell_size)
        painter.fillRect(plate, faded(self.inks.land, 0.82))
        write_centred(painter, plate, name, typeface, self.inks.text)

    def _crowding(self, city: City, down: int) -> int:
        """Count the cells with forces in the row above or below a city. The middle one counts twice."""
        weights = {-1: 1, 0: 2, 1: 1}
        return sum(
            weight
            for across, weight in weights.items()
            if self.survey.forces_at(self._planet.shifted(city.at, (across, down)))
        )

    def _tokens_by_cell(self, patch: Patch) -> dict[Cell, list[_Token]]:
        """Return the tokens in and near a patch. A cell has one for each state and picture."""
        tokens_by_cell: dict[Cell, list[_Token]] = {}
        for mover in self.survey.movers():
            is_aboard = isinstance(mover, Spy) and mover.aboard
            if is_aboard or not self._is_near(mover.at, patch):
                continue
            token = _Token(_picture_of(mover, self.survey), mover.owner)
            tokens = tokens_by_cell.setdefault(mover.at, [])
            if token not in tokens:
                tokens.append(token)
        return tokens_by_cell

    def _paint_tokens(self, painter: QPainter, patch: Patch, cell: Cell, tokens: list[_Token]) -> None:
        tokens = sorted(tokens, key=lambda token: TOKEN_PICTURES.index(token.picture))
        is_crowded = len(tokens) > 1 or self.survey.city_at(cell) is not None
        spread = 0.42 if is_crowded else 0
        for at in self.repeats_of(cell, patch, margin=1):
            for token, corner in zip(tokens, _CORNERS, strict=False):
                centre = self.box(*at).center() + QPointF(*corner) * self.cell_size * spread
                side = self.cell_size * (0.7 if is_crowded or token.picture == "wheel" else 0.92)
                self._paint_token(painter, centre, side, token)

    def _paint_token(self, painter: QPainter, centre: QPointF, side: float, token: _Token) -> None:
        reader = self.view.reader
        is_hollow = self.inks.mono and reader not in ("", token.owner)
        colour = "#ffffff" if is_hollow else self._colour_of(token.owner)
        paint_mover(painter, centre, side, token.picture, colour, self.inks)
        smallest_cell = SMALLEST_DETAILED_CELL if reader else _SMALLEST_CELL_WITH_EVERY_OWNER
        if token.owner != reader and self.cell_size >= smallest_cell:
            paint_owner(painter, centre + QPointF(side, side) * 0.42, token.owner, self.inks)
