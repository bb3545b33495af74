"""What the master may say about a picture that is imported. Points are in its pixels, from its top left."""

from typing import NamedTuple

from voevoda.maps.model.geometry import Point

MOST_PINS = 2000
WIDEST_GAP = 60  # in thousandths of the picture's longer side


class Pin(NamedTuple):
    """One sector of the map to be. Its region grows from its point, and takes whatever its strokes cross."""

    point: Point
    name: str = ""
    is_sea: bool = False
    strokes: tuple[tuple[Point, ...], ...] = ()


class Steering(NamedTuple):
    """None, or nothing, leaves a choice to the program."""

    corners: tuple[Point, ...] | None = None  # of the part to use, clockwise from its top left
    border_at: Point | None = None  # on a line that has the borders' colour
    darkness: int | None = None  # from which a line counts, in per cent
    gap: int | None = None  # the widest break in a line that is closed
    sea_at: tuple[Point, ...] = ()  # each in a region that has a colour of the sea
    struck_at: tuple[Point, ...] = ()  # each in a region that is no part of the map
    pins: tuple[Pin, ...] = ()
