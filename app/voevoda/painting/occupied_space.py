"""Keeps labels and tokens off each other. Boxes are plain tuples, since Qt's are slow to ask from Python."""

from collections import defaultdict

from PySide6.QtCore import QRectF

Box = tuple[float, float, float, float]  # left, top, right, bottom
Obstacle = tuple[float, float, float, float, float]  # a box, and its weight: how much it matters not to cover it

_SQUARE = 128  # the side of the squares by which obstacles are filed


def box_of(rect: QRectF) -> Box:
    """Return a rectangle's edges."""
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def _squares_under(box: Box) -> list[tuple[int, int]]:
    left, top, right, bottom = box
    columns = range(int(left // _SQUARE), int(right // _SQUARE) + 1)
    rows = range(int(top // _SQUARE), int(bottom // _SQUARE) + 1)
    return [(column, row) for column in columns for row in rows]


class OccupiedSpace:
    """The boxes that are already taken, filed by squares so that a search looks only nearby."""

    def __init__(self) -> None:
        self._obstacles: dict[tuple[int, int], list[Obstacle]] = defaultdict(list)

    def take(self, box: Box, weight: float = 1) -> None:
        for square in _squares_under(box):
            self._obstacles[square].append((*box, weight))

    def overlapping(self, box: Box) -> tuple[Obstacle, ...]:
        """Return each obstacle that the box would cover any part of."""
        left, top, right, bottom = box
        obstacles = [
            (west, north, east, south, weight)
            for square in _squares_under(box)
            for west, north, east, south, weight in self._obstacles.get(square, ())
            if west < right and east > left and north < bottom and south > top
        ]
        return tuple(dict.fromkeys(obstacles))
