"""What the reader must be told of a printed form, and the scale at which it works."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

Pixels = NDArray[Any]
Points = NDArray[Any]  # a row of x and y for each
Rect = tuple[float, float, float, float]  # x, y, width and height, in millimetres from the form's top left

PIXELS_PER_MM = 8
SURROUND = 6  # in millimetres; so much of the table is flattened with a form


class Form(NamedTuple):
    """One form as it was printed."""

    blank: Pixels  # in grey, with SURROUND of white on every side
    size: tuple[float, float]
    frame: Rect
    code: Rect
    boxes: Sequence[Rect]
    groups: Sequence[int]  # the group of each box; one box is to be marked in a group
    write_in: Rect
    lines: Sequence[Rect]  # the ruled ones, each of no width or of no height
    pictures: Sequence[Rect]  # what is printed, but is not on the blank


def slices_of(rect: Rect, grown_by: float = 0) -> tuple[slice, slice]:
    """Return the rows and the columns that a rectangle takes in a flattened form, grown on every side."""
    x, y, width, height = rect

    def span(start: float, length: float) -> slice:
        first = round((SURROUND + start - grown_by) * PIXELS_PER_MM)
        return slice(max(first, 0), round((SURROUND + start + length + grown_by) * PIXELS_PER_MM))

    return span(y, height), span(x, width)


def corners_of(rect: Rect) -> list[tuple[float, float]]:
    """Return a rectangle's corners, clockwise from its top left."""
    x, y, width, height = rect
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def sides_of(rect: Rect) -> list[Rect]:
    """Return a rectangle's four sides, each as a rectangle of no width or of no height."""
    x, y, width, height = rect
    return [(x, y, width, 0), (x, y + height, width, 0), (x, y, 0, height), (x + width, y, 0, height)]
