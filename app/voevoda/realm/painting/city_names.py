"""Finds room for the names of a planet's cities, clear of the tokens, the cities and one another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont

from voevoda.painting.fonts import elided, font, width_of
from voevoda.realm.painting.grid import Patch, PlanetGrid
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import City

NAME_REACH = 10  # in cells: how far from its city a name may end

_SMALLEST_CELL_WITH_LARGE_NAME = 26
_GAP = 2  # between a city and its name
_BATTLEMENTS = 0.17  # their height over a walled city, in cells
_DISTANCES = (0, 0.4, 0.8, 1.2, 1.7, 2.3, 3)  # in cells
_CLEAR_OF_OTHER_CITIES = 0.6  # in cells; any nearer, and the name could be taken for theirs


class CityName(NamedTuple):
    """A name and its place, which is measured from the top left corner of its city's cell."""

    at: Cell
    text: str
    plate: QRectF
    needs_leader: bool  # whether it is so far off that a line must tie it to its city


class _Faults(NamedTuple):
    """What is wrong with a free place, the worst first."""

    is_by_another_city: bool
    distance: float
    hides_resource: bool


def name_font(cell_size: float) -> QFont:
    """Return the type in which cities are named at this scale."""
    return font(11 if cell_size < _SMALLEST_CELL_WITH_LARGE_NAME else 13, bold=True)


def place_city_names(grid: PlanetGrid, tokens: Iterable[tuple[Cell, QRectF]], frame: Patch | None) -> list[CityName]:
    """Place the whole planet's names, so that the tiles of a picture agree. One with no room at all is left out.

    Each token's box is measured from the corner of its cell. A picture that cannot be panned has a frame,
    which no name may cross.
    """
    size = grid.cell_size
    cities = sorted(grid.view.world.cities.values(), key=lambda city: city.at)
    taken = _TakenRoom(grid)
    for cell, box in tokens:
        taken.add(cell, box)
    for city in cities:
        taken.add(city.at, QRectF(0, 0, size, size))
    names = []
    for city in cities:
        if name := _place(city, grid, taken, frame):
            taken.add(city.at, name.plate)
            names.append(name)
    return names


class _TakenRoom:
    """The boxes that a name must keep off. Each is filed under every cell that it touches, round the planet's edges."""

    def __init__(self, grid: PlanetGrid) -> None:
        self._planet = grid.view.planet
        self._size = grid.cell_size
        self._boxes: dict[Cell, list[QRectF]] = defaultdict(list)

    def add(self, origin: Cell, box: QRectF) -> None:
        for cell, moved in self.cells_under(origin, box):
            self._boxes[cell].append(moved)

    def is_free(self, origin: Cell, box: QRectF) -> bool:
        touched = self.cells_under(origin, box)
        return not any(moved.intersects(other) for cell, moved in touched for other in self._boxes.get(cell, ()))

    def cells_under(self, origin: Cell, box: QRectF) -> Iterator[tuple[Cell, QRectF]]:
        """Yield each cell that a box touches, and the box as measured from that cell."""
        size = self._size
        for y in range(math.floor(box.top() / size), math.ceil(box.bottom() / size)):
            for x in range(math.floor(box.left() / size), math.ceil(box.right() / size)):
                yield self._planet.shifted(origin, (x, y)), box.translated(-x * size, -y * size)


def _place(city: City, grid: PlanetGrid, taken: _TakenRoom, frame: Patch | None) -> CityName | None:
    size = grid.cell_size
    typeface = name_font(size)
    text = elided(str(city.name), typeface, max(3.6 * size, 60))
    plate_size = QSizeF(width_of(text, typeface) + 4, typeface.pixelSize() + 2)
    bounds = _bounds_from(city.at, frame, grid) if frame else None

    def has_room(plate: QRectF) -> bool:
        return (bounds is None or bounds.contains(plate)) and taken.is_free(city.at, plate)

    def faults_of(plate: QRectF, distance: float) -> _Faults:
        margin = _CLEAR_OF_OTHER_CITIES * size
        near = taken.cells_under(city.at, plate.adjusted(-margin, -margin, margin, margin))
        under = taken.cells_under(city.at, plate)
        middle = QPointF(size, size) / 2
        return _Faults(
            is_by_another_city=any(cell != city.at and grid.survey.city_at(cell) for cell, _box in near),
            distance=distance,
            hides_resource=any(box.contains(middle) and grid.survey.deposit_at(cell) for cell, box in under),
        )

    choices: dict[_Faults, QRectF] = {}
    for distance in _DISTANCES:
        for plate in filter(has_room, _plates_around(plate_size, size, distance)):
            faults = faults_of(plate, distance)
            choices.setdefault(faults, plate)
            if not faults.is_by_another_city and not faults.hides_resource:
                break
        if not all(faults.is_by_another_city for faults in choices):
            break
    if not choices:
        return None
    best = min(choices)
    return CityName(city.at, text, choices[best], needs_leader=best.distance > 0)


def _bounds_from(cell: Cell, frame: Patch, grid: PlanetGrid) -> QRectF:
    """Return a frame as measured from a cell. For a cell outside it, return an empty box, in which no name fits."""
    for x, y in grid.repeats_of(cell, frame):
        first = grid.box(frame.columns.start - x, frame.rows.start - y)
        return first | grid.box(frame.columns.stop - 1 - x, frame.rows.stop - 1 - y)
    return QRectF()


def _plates_around(plate: QSizeF, size: float, distance: float) -> Iterator[QRectF]:
    """Yield the places at so many cells from a city, the best first: below, above, to one side of those, beside it."""
    gap = _GAP + distance * size
    below = size + gap
    above = -max(gap, _GAP + _BATTLEMENTS * size) - plate.height()
    for left in ((size - plate.width()) / 2, 0, size - plate.width()):
        for top in (below, above):
            yield QRectF(QPointF(left, top), plate)
    for left in (size + gap, -gap - plate.width()):
        yield QRectF(QPointF(left, (size - plate.height()) / 2), plate)
