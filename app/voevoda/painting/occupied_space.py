"""Keeps labels and tokens off each other. Boxes are plain tuples, since Qt's are slow to ask from Python."""

from collections import defaultdict
from collections.abc import Iterable

Box = tuple[float, float, float, float]  # left, top, right, bottom
Taken = tuple[float, float, float, float, float]  # a box, and how much it matters not to cover it

_SQUARE = 128


def _squares(box: Box) -> list[tuple[int, int]]:
    left, top, right, bottom = box
    rows = range(int(top // _SQUARE), int(bottom // _SQUARE) + 1)
    return [(column, row) for column in range(int(left // _SQUARE), int(right // _SQUARE) + 1) for row in rows]


class Room:
    """The boxes already taken, filed by squares so that a search looks only nearby."""

    def __init__(self) -> None:
        self._taken: dict[tuple[int, int], list[Taken]] = defaultdict(list)

    def take(self, box: Box, worth: float = 1) -> None:
        for square in _squares(box):
            self._taken[square].append((*box, worth))

    def near(self, box: Box) -> tuple[Taken, ...]:
        left, top, right, bottom = box
        found = [
            one
            for square in _squares(box)
            for one in self._taken.get(square, ())
            if one[0] < right and one[2] > left and one[1] < bottom and one[3] > top
        ]
        return tuple(dict.fromkeys(found))


def harm(box: Box, taken: Iterable[Taken]) -> float:
    """How much this box would cover, by area and worth."""
    left, top, right, bottom = box
    return sum(
        (min(right, r) - max(left, x)) * (min(bottom, b) - max(top, y)) * worth
        for x, y, r, b, worth in taken
        if x < right and r > left and y < bottom and b > top
    )
