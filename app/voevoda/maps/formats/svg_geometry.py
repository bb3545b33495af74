"""The lengths, transforms and outlines of an SVG's elements, which svgelements parses."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.geometry import LARGEST_COORDINATE, Point
from voevoda.maps.model.shapes import Points

SHAPE_CLASSES = {
    "path": svgelements.Path,
    "rect": svgelements.Rect,
    "circle": svgelements.Circle,
    "ellipse": svgelements.Ellipse,
    "polygon": svgelements.Polygon,
    "polyline": svgelements.Polyline,
    "line": svgelements.SimpleLine,
}
_ACROSS = ("x", "cx", "rx", "x1", "x2", "width")
_DOWN = ("y", "cy", "ry", "y1", "y2", "height")
_ALONG_CURVE = np.linspace(0, 1, 9)[1:]  # a curve becomes eight straight edges
_PIXELS_AN_INCH = 96
_FONT_SIZE = 16  # pixels
_UNKNOWN_SIDE = 1000  # for the percentages of a shape on a page that has no size
# They cannot matter, and svgelements searches a list of points in a time that grows as the cube of a number's length.
_SURPLUS_DIGITS = re.compile(r"(?<=[0-9]{20})[0-9]+")
_ORIGIN_WORDS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}


class Box(NamedTuple):
    """An upright rectangle in an element's own coordinates."""

    x: float
    y: float
    width: float
    height: float

    @property
    def has_area(self) -> bool:
        return self.width > 0 and self.height > 0

    def on_page(self, matrix: svgelements.Matrix) -> BaseGeometry:
        """Return the area that it covers once it is transformed."""
        right = self.x + self.width
        bottom = self.y + self.height
        corners = np.array([(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)], dtype=float)
        return shapely.Polygon(transformed(corners, matrix))


def length(text: str | None, whole: float) -> float:
    """Return a length in pixels. It may have a unit, or be a percentage of the whole. A list gives its first."""
    value = svgelements.Length((text or "0").strip()).value(
        ppi=_PIXELS_AN_INCH, relative_length=whole, font_size=_FONT_SIZE, font_height=_FONT_SIZE / 2
    )
    return float(value) if isinstance(value, int | float) else 0.0


def view_box(element: Element) -> Box | None:
    """Return the part of its own coordinates that an `svg` or a `symbol` shows, if it names one."""
    numbers = [length(part, 0) for part in element.get("viewBox", "").replace(",", " ").split()]
    return Box(*numbers) if len(numbers) == 4 and Box(*numbers).has_area else None


def fitting(view: Box, frame: Box, element: Element) -> svgelements.Matrix:
    """Return the transform that fits a view into a frame, as the element's `preserveAspectRatio` asks."""
    aspect = " ".join(element.get("preserveAspectRatio", "").replace("defer", "").split()) or None
    return svgelements.Matrix(svgelements.Viewbox.viewbox_transform(*frame, *view, aspect))


def own_transform(transform: str, origin: str | None, box: Box) -> svgelements.Matrix:
    """Return a transform about its `transform-origin`. The percentages of both are of the box."""

    def in_pixels(shift: re.Match[str]) -> str:
        amounts = shift[2].replace(",", " ").split()
        x, y, *_rest = ["0", *amounts, "0"] if shift[1].lower() == "y" else [*amounts, "0", "0"]
        return f"translate({length(x, box.width)},{length(y, box.height)})"

    matrix = svgelements.Matrix(re.sub(r"(?i)translate([xy]?)\s*\(([^()]*)\)", in_pixels, transform).replace("px", ""))
    if not origin:
        return matrix
    across, down, *_depth = [*origin.lower().split(), "center"]
    if across in ("top", "bottom") or down in ("left", "right"):
        across, down = down, across
    x = box.x + length(_ORIGIN_WORDS.get(across, across), box.width)
    y = box.y + length(_ORIGIN_WORDS.get(down, down), box.height)
    return svgelements.Matrix.translate(-x, -y) * matrix * svgelements.Matrix.translate(x, y)


def transformed(points: Points, matrix: svgelements.Matrix) -> Points:
    """Return points after a transform, or raise `ValueError` if it throws them beyond any map."""
    x, y = points.T
    with np.errstate(all="ignore"):
        moved = np.stack([x * matrix.a + y * matrix.c + matrix.e, x * matrix.b + y * matrix.d + matrix.f], axis=1)
    if not (abs(moved) < LARGEST_COORDINATE).all():
        raise ValueError(matrix)
    return moved


def lines_of(element: Element, matrix: svgelements.Matrix, view: Box) -> Iterator[Points]:
    """Yield the points on the page of each unbroken line of a shape."""
    lines: list[list[Point]] = []
    for segment in SHAPE_CLASSES[element.tag](_measures(element, view)).segments(transformed=False):
        if isinstance(segment, svgelements.Move) or not lines:
            lines.append([])
        if isinstance(segment, svgelements.Curve):
            lines[-1] += [(x, y) for x, y in segment.npoint(_ALONG_CURVE)][:-1]
        lines[-1].append((segment.end.x, segment.end.y))
    for line in lines:
        points = transformed(np.array(line, dtype=float), matrix)
        if len(points) > 1:
            yield points


def _measures(element: Element, view: Box) -> dict[str, str | float]:
    """Return the attributes that give a shape its form, with the lengths as plain numbers."""
    width = view.width or _UNKNOWN_SIDE
    height = view.height or _UNKNOWN_SIDE
    wholes = dict.fromkeys(_ACROSS, width) | dict.fromkeys(_DOWN, height) | {"r": math.hypot(width, height) / 2**0.5}
    lengths = {key: length(value, wholes[key]) for key, value in element.items() if key in wholes}
    outlines = {key: value for key, value in element.items() if key in ("d", "points")}
    if "points" in outlines:
        outlines["points"] = _SURPLUS_DIGITS.sub("", outlines["points"])
    return {**lengths, **outlines}


def fewest_points(element: Element) -> int:
    """Estimate a path's or a polygon's points from the number of words in it, and err on the low side."""
    text = element.get("d") or element.get("points") or ""
    if re.search("[aAcCsS]", text):
        words_per_point = 7  # arcs and curves
    elif re.search(" [lL] ", text):
        words_per_point = 3  # a command stands before each pair
    else:
        words_per_point = 2
    return len(text.replace(",", " ").split()) // words_per_point
