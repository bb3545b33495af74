"""Paints where other states' forces were seen to pass during the turn (R10.2)."""

from itertools import pairwise

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from voevoda.painting.inks import pen
from voevoda.realm.painting.grid import SMALLEST_DETAILED_CELL, Patch, PlanetGrid
from voevoda.realm.painting.planet_marks import TRAIL_DASHES, owner_box, paint_last_seen, paint_owner
from voevoda.realm.rules.model.world import Passing

_TOKEN_SIDE = 0.74  # in cells


class TrailsPainter(PlanetGrid):
    """Paints a broken line along each such way, and a hollow token where a force that is gone was last seen."""

    def paint(self, painter: QPainter, patch: Patch) -> None:
        for passing in self.view.passed:
            self._paint_trail(painter, patch, passing)
        # A cell shows one token, so those of caravans go first and are covered.
        for passing in sorted(self.view.gone_by, key=lambda passing: _picture_of(passing) != "wheel"):
            self._paint_token(painter, patch, passing)

    def _paint_trail(self, painter: QPainter, patch: Patch, passing: Passing) -> None:
        painter.setPen(pen(self._colour_of(passing.owner), max(self.cell_size / 16, 1), TRAIL_DASHES))
        for start, end in pairwise(passing.cells):
            if self._planet.distance(start, end) > 1:  # it was out of sight between them
                continue
            step = QPointF(*self._planet.offset(start, end)) * self.cell_size
            for at in self.repeats_of(start, patch, margin=1):
                centre = self.box(*at).center()
                painter.drawLine(centre, centre + step)

    def _paint_token(self, painter: QPainter, patch: Patch, passing: Passing) -> None:
        cell = passing.cells[-1]
        if self.survey.city_at(cell) or self.survey.forces_at(cell):
            return
        side = _TOKEN_SIDE * self.cell_size
        for at in self.repeats_of(cell, patch, margin=1):
            centre = self.box(*at).center()
            paint_last_seen(painter, centre, side, _picture_of(passing), self._colour_of(passing.owner), self.inks)
            if self.cell_size >= SMALLEST_DETAILED_CELL:
                corner = centre + QPointF(side, side) * 0.42
                paint_owner(painter, owner_box(corner, passing.owner), passing.owner, self.inks)


def _picture_of(passing: Passing) -> str:
    if passing.ships:
        return "ship"
    if any(unit.weapon for unit in passing.units):
        return "sword"
    return "flag" if passing.units else "wheel"
