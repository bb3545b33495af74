"""Paints a view of a planet, for screen and paper alike. Cell 0,0 is at the origin, and it repeats all round."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise, starmap
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import Inks, blend, faded, legible_on, pen
from voevoda.painting.symbols import paint_emblem, polygon_in
from voevoda.realm.painting.planet_marks import (
    MARKS,
    TOKENS,
    ground_colour,
    memory_shade,
    paint_badge,
    paint_mover,
    paint_owner,
    paint_terrain_marks,
    river_colour,
)
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import City, Force, Mover, Spy

DETAILED = 13  # the smallest cell that has marks in it


class Patch(NamedTuple):
    """The cells to paint. They may run past the planet's edges."""

    columns: range
    rows: range


def known_patch(view: View) -> Patch:
    """The smallest that holds all that is known, with a cell to spare."""
    planet = view.planet
    known = [cell for cell in planet.cells() if planet.is_known(cell)] or [(0, 0)]
    home = next((one.at for one in view.world.cities.values() if one.owner == view.reader), None)

    def span(axis: int, size: int) -> range:
        places = sorted({cell[axis] for cell in known})
        gap, start = max(((b - a - 1) % size, b) for a, b in pairwise([places[-1], *places]))
        if gap < 2 and home:  # all the way round, so its first city goes in the middle
            return range(home[axis] - size // 2, home[axis] - size // 2 + size)
        return range(start - 1, start + size - gap + 1) if gap >= 2 else range(size)

    return Patch(span(0, planet.width), span(1, planet.height))


def ground_of(survey: Survey, view: View) -> object:
    """Two views for which this is equal have the same ground."""
    world = view.world
    cities = [(one.at, one.owner, survey.defence_of(one) > 0) for one in world.cities.values()]
    plots = [(one.at, one.terrain, one.deposit, one.improvements) for one in world.plots.values()]
    return view.planet, view.rules.resources, view.rules.improvements, view.reader, view.sight, cities, plots


def pieces_of(survey: Survey) -> object:
    """Likewise, of what is painted over the ground."""
    world = survey.world
    forces = [(one.at, one.owner, one.route, _token_of(survey, one)) for one in survey.movers()]
    return (
        forces,
        [one.aboard for one in world.spies.values()],
        [one.name for one in world.cities.values()],
        [*world.routes],
    )


def _token_of(survey: Survey, mover: Mover) -> str:
    if not isinstance(mover, Force):
        return "eye"
    if mover.is_fleet:
        return "ship"
    return "sword" if survey.fighters_of(mover) else "wheel" if survey.is_caravans(mover) else "flag"


class PlanetPainter:
    def __init__(self, view: View, inks: Inks, size: float, survey: Survey | None = None) -> None:
        self.view, self.inks, self.size = view, inks, size
        self.survey, self._planet = survey or Survey(view), view.planet

    def box(self, x: int, y: int) -> QRectF:
        return QRectF(x * self.size, y * self.size, self.size, self.size)

    def _wrapped(self, x: int, y: int) -> Cell:
        return x % self._planet.width, y % self._planet.height

    def places(self, cell: Cell, patch: Patch, margin: int = 0) -> Iterator[Cell]:
        """Each of its repeats in or near the patch."""
        (columns, rows), width, height = patch, self._planet.width, self._planet.height
        left, top = columns.start - margin, rows.start - margin
        for y in range(top + (cell[1] - top) % height, rows.stop + margin, height):
            for x in range(left + (cell[0] - left) % width, columns.stop + margin, width):
                yield x, y

    def _terrain(self, x: int, y: int) -> str:
        at = self._wrapped(x, y)
        return self.survey.terrain_key(at) if self._planet.is_known(at) else ""

    def _colour_of(self, state: str) -> str:
        return "#000000" if self.inks.mono else self.view.world.states[state].colour

    def paint(self, painter: QPainter, patch: Patch) -> None:
        self.paint_ground(painter, patch)
        self.paint_pieces(painter, patch)

    def paint_ground(self, painter: QPainter, patch: Patch) -> None:
        """All that `ground_of` tells apart."""
        terrain = {(x, y): self._terrain(x, y) for y in patch.rows for x in patch.columns}
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._paint_land(painter, patch, terrain)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_rivers(painter, patch)
        for kind in MARKS if self.size >= DETAILED else ():
            paint_terrain_marks(painter, (self.box(*at) for at, key in terrain.items() if key == kind), kind, self.inks)
        self._paint_works(painter, patch)
        self._paint_zones(painter, patch)
        for city in self.view.world.cities.values():
            for at in self.places(city.at, patch, 1):
                self._paint_city(painter, self.box(*at), city)
        self._paint_memory(painter, patch, terrain)
        painter.restore()

    def paint_pieces(self, painter: QPainter, patch: Patch) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_routes(painter, patch)
        for city in self.view.world.cities.values() if self.size >= DETAILED else ():
            for at in self.places(city.at, patch, 4):
                self._paint_name(painter, self.box(*at), city)
        self._paint_movers(painter, patch)
        painter.restore()

    def _runs(self, patch: Patch, kinds: dict[Cell, str]) -> dict[str, QPainterPath]:
        paths: dict[str, QPainterPath] = {}
        for y in patch.rows:
            for kind, run in groupby(patch.columns, key=lambda x, y=y: kinds[x, y]):  # type: ignore[misc]
                xs = list(run)
                paths.setdefault(kind, QPainterPath()).addRect(self.box(xs[0], y) | self.box(xs[-1], y))
        return paths

    def _paint_land(self, painter: QPainter, patch: Patch, terrain: dict[Cell, str]) -> None:
        for kind, path in self._runs(patch, terrain).items():
            painter.fillPath(path, ground_colour(kind, self.inks))
        grid, coast = QPainterPath(), QPainterPath()
        for (x, y), kind in terrain.items():
            box = self.box(x, y)
            for other, corner in (((x - 1, y), box.bottomLeft()), ((x, y - 1), box.topRight())):
                kinds = {kind, terrain[other] if other in terrain else self._terrain(*other)}
                is_coast = "sea" in kinds and len(kinds - {""}) == 2
                if is_coast or (kinds != {""} and self.size >= DETAILED):
                    (coast if is_coast else grid).addPolygon(QPolygonF([box.topLeft(), corner]))
        painter.strokePath(grid, pen(faded(self.inks.text, 0.3 if self.inks.mono else 0.1), 0.6))
        painter.strokePath(coast, pen(self.inks.coast, 1))

    def _links(
        self, patch: Patch, cells: Iterable[Cell], joins: Callable[[Cell], object], *, slanting: bool
    ) -> QPainterPath:
        """Half a line from each cell towards each neighbour that it joins. One that joins none gets a dash."""
        path, size = QPainterPath(), self.size
        for cell in cells:
            ways = [
                self._planet.offset(cell, one)
                for one in self._planet.neighbours(cell)[: 4 + 4 * slanting]
                if joins(one)
            ]
            ways = [(x, y) for x, y in ways if not (x and y) or not {(x, 0), (0, y)} & set(ways)]
            for at in self.places(cell, patch, 1):
                middle = self.box(*at).center()
                for x, y in ways or [(-1, 0), (1, 0)]:
                    path.addPolygon(QPolygonF([middle, middle + QPointF(x, y) * size / (2 if ways else 3)]))
        return path

    def _paint_rivers(self, painter: QPainter, patch: Patch) -> None:
        near = (
            self._wrapped(x, y)
            for y in range(patch.rows.start - 1, patch.rows.stop + 1)
            for x in range(patch.columns.start - 1, patch.columns.stop + 1)
        )
        rivers = dict.fromkeys(cell for cell in near if self._terrain(*cell) == "river")
        path = self._links(patch, rivers, lambda one: self._terrain(*one) in ("river", "sea"), slanting=False)
        painter.strokePath(path, pen(river_colour(self.inks), max(self.size / 7, 1.2)))

    def _paint_works(self, painter: QPainter, patch: Patch) -> None:
        survey, rules, size = self.survey, self.view.rules, self.size

        def has_road(cell: Cell) -> bool:
            return any(rules.improvements[key].cost for key in survey.improvements_at(cell))

        plots = [one for one in self.view.world.plots.values() if next(self.places(one.at, patch, 1), None)]
        roads = [one.at for one in plots if has_road(one.at)]
        path = self._links(patch, roads, lambda one: has_road(one) or survey.city_at(one), slanting=True)
        painter.strokePath(path, pen(blend(self.inks.text, "#a0672a", 0.7 * (not self.inks.mono)), max(size / 12, 1)))
        for x, y in ((x, y) for y in patch.rows for x in patch.columns) if size >= DETAILED else ():
            cell, box = self._wrapped(x, y), self.box(x, y)
            if deposit := survey.deposit_at(cell):
                paint_badge(painter, box.center(), 0.72 * size, rules.resources[deposit.kind].picture, self.inks)
            works = (one for key in survey.improvements_at(cell) if not (one := rules.improvements[key]).cost)
            for number, work in enumerate(works):
                spot = box.topLeft() + QPointF(0.2 + 0.3 * (number % 3), 0.8) * size
                paint_badge(painter, spot, 0.42 * size, work.picture, self.inks)

    def _paint_zones(self, painter: QPainter, patch: Patch) -> None:
        for city in self.view.world.cities.values():
            colour, inset = self._colour_of(city.owner), 1 - self.size
            for at in self.places(city.at, patch, 2):
                painter.setPen(pen(colour, 1.4 if self.size >= DETAILED else 1, (3, 2.5)))
                painter.setBrush(faded(colour, 0 if self.inks.mono else 0.14))
                painter.drawRect(self.box(*at).adjusted(inset, inset, -inset, -inset))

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
        if len(cells) < 2:
            return
        xs, ys = ([0, *accumulate(part)] for part in zip(*starmap(self._planet.offset, pairwise(cells)), strict=True))
        columns, rows = (
            range(seen.start - max(along), seen.stop - min(along)) for seen, along in zip(patch, (xs, ys), strict=True)
        )
        width = min(max(self.size / 10, 1.2), 3)
        for at in self.places(cells[0], Patch(columns, rows), 1):
            line = QPolygonF([self.box(at[0] + x, at[1] + y).center() for x, y in zip(xs, ys, strict=True)])
            painter.setPen(pen(colour, width, (0.1, 2.2) if dotted else ()))
            painter.drawPolyline(line)
            back = QLineF(line.last(), line.at(line.size() - 2))
            for turn in () if dotted else (-30, 30):
                painter.drawLine(QLineF.fromPolar(0.36 * self.size, back.angle() + turn).translated(back.p1()))

    def _paint_city(self, painter: QPainter, box: QRectF, city: City) -> None:
        colour, is_walled = self._colour_of(city.owner), self.survey.defence_of(city) > 0
        box = box.adjusted(-1, -1, 1, 1)
        teeth = [
            (0, -0.16),
            (0.24, -0.16),
            (0.24, 0),
            (0.38, 0),
            (0.38, -0.16),
            (0.62, -0.16),
            (0.62, 0),
            (0.76, 0),
            (0.76, -0.16),
            (1, -0.16),
        ]
        painter.setPen(pen(self.inks.halo, 1))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(polygon_in(box, *(teeth if is_walled else [(0, 0), (1, 0)]), (1, 1), (0, 1)))
        if self.size >= 9:
            paint_emblem(
                painter, box.center(), 0.8 * self.size, self.view.world.states[city.owner].emblem, legible_on(colour)
            )

    def _paint_memory(self, painter: QPainter, patch: Patch, terrain: dict[Cell, str]) -> None:
        if self.view.reader:
            sight = set(self._planet.cells_of(self.view.sight))
            kinds = {at: "dim" * (bool(kind) and self._wrapped(*at) not in sight) for at, kind in terrain.items()}
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.fillPath(self._runs(patch, kinds).get("dim", QPainterPath()), memory_shade(self.inks))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _paint_movers(self, painter: QPainter, patch: Patch) -> None:
        """A cell shows up to three, one of each state and kind."""
        stacks: dict[Cell, dict[tuple[str, str], Mover]] = {}
        for mover in self.survey.movers():
            if not (isinstance(mover, Spy) and mover.aboard) and next(self.places(mover.at, patch, 1), None):
                stacks.setdefault(mover.at, {})[_token_of(self.survey, mover), mover.owner] = mover
        for cell, stack in stacks.items():
            shown = sorted(stack, key=lambda key: TOKENS.index(key[0]))[:3]
            is_crowded = len(shown) > 1 or self.survey.city_at(cell)
            for at in self.places(cell, patch, 1):
                for (token, owner), corner in zip(shown, ((1, -1), (-1, -1), (1, 1)), strict=False):
                    spot = self.box(*at).center() + QPointF(*corner) * self.size * (0.42 if is_crowded else 0)
                    is_filled = not self.inks.mono or self.view.reader in ("", owner)
                    side = self.size * (0.7 if is_crowded or token == "wheel" else 0.92)
                    paint_mover(
                        painter, spot, side, token, self._colour_of(owner) if is_filled else "#ffffff", self.inks
                    )
                    if owner != self.view.reader and self.size >= (DETAILED if self.view.reader else 22):
                        paint_owner(painter, spot + QPointF(side, side) * 0.42, owner, self.inks)

    def _paint_name(self, painter: QPainter, box: QRectF, city: City) -> None:
        """Below it, unless fewer forces stand above."""
        typeface = font(11 if self.size < 26 else 13, bold=True)
        width = width_of(name := elided(str(city.name), typeface, max(3.6 * self.size, 60)), typeface)
        plate = QRectF(box.center().x() - width / 2 - 2, box.bottom() + 2, width + 4, typeface.pixelSize() + 2)
        above, below = (
            sum(bool(self.survey.forces_at(self._planet.shifted(city.at, (x, y)))) * (2 - abs(x)) for x in (-1, 0, 1))
            for y in (-1, 1)
        )
        if above < below:
            plate.moveBottom(box.top() - 0.25 * self.size)
        painter.fillRect(plate, faded(self.inks.land, 0.82))
        write_centred(painter, plate, name, typeface, self.inks.text)


def paint_rulers(painter: QPainter, painting: PlanetPainter, patch: Patch, corner: QPointF, colour: str) -> None:
    """The columns' numbers above the corner, and the rows' to the left of it."""
    planet, typeface, size = painting.view.planet, font(11), painting.size
    every = next(
        step for step in (1, 2, 5, 10, 20, 50) if step * size >= (18 if planet.width <= 100 else 25) or step == 50
    )
    for x in (x for x in patch.columns if x % planet.width % every == 0):
        write_centred(painter, QRectF(x * size, corner.y() - 15, size, 15), str(x % planet.width), typeface, colour)
    for y in (y for y in patch.rows if y % planet.height % every == 0):
        text = str(y % planet.height)
        write(painter, corner.x() - 3 - width_of(text, typeface), (y + 0.5) * size, text, typeface, colour)
