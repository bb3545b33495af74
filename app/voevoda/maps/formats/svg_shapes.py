"""The figures of an SVG drawing, as points on its page. Hidden ones count too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.maps.formats.map_file import FURTHEST
from voevoda.maps.formats.regions import check_points
from voevoda.maps.formats.xml_tree import check_size
from voevoda.maps.model.shapes import Points, mended

_SHAPES = {
    "path": svgelements.Path,
    "rect": svgelements.Rect,
    "circle": svgelements.Circle,
    "ellipse": svgelements.Ellipse,
    "polygon": svgelements.Polygon,
    "polyline": svgelements.Polyline,
    "line": svgelements.SimpleLine,
}
_MEASURES = ("d", "points", "x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2")
_NOT_DRAWN = ("defs", "symbol", "clipPath", "mask", "marker", "pattern", "metadata", "namedview", "foreignObject")
_ALONG_CURVE = np.linspace(0, 1, 9)[1:]


@dataclass(eq=False)
class Figure:
    element: Element
    groups: tuple[Element, ...]  # the outermost first
    lines: list[Points]
    fill: str

    @cached_property
    def size(self) -> float:
        """Of its bounding box."""
        return float(np.ptp(np.concatenate(self.lines), axis=0).prod() ** 0.5)

    @cached_property
    def area(self) -> BaseGeometry:
        """A ring inside another is a hole. An unfilled line that does not close has no area."""
        rings = [
            mended(shapely.Polygon(line))
            for line in self.lines
            if len(line) > 2 and (self.fill != "none" or np.hypot(*(line[0] - line[-1])) <= 0.05 * self.size)
        ]
        area: BaseGeometry = shapely.Polygon()
        for ring in sorted(rings, key=lambda ring: -ring.area):
            is_hole = area.area and area.intersection(ring).area > 0.9 * ring.area
            area = area.difference(ring) if is_hole else area.union(ring)
        return mended(area)


def _declared(style: str, key: str) -> str | None:
    found = re.findall(rf"(?:^|;)\s*{key}\s*:\s*([^;]+)", style)
    return found[-1].strip() if found else None


def _number(text: str | None) -> float:
    found = re.match(r"\s*[-+]?(\d+\.?\d*|\.\d+)", text or "")
    return float(found[0]) if found else 0.0


def words_in(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


class Drawing:
    def __init__(self, root: Element, source: object) -> None:
        self.figures: list[Figure] = []
        self.texts: list[tuple[BaseGeometry, str]] = []
        self.unread = 0
        self._source = source
        self._by_id = {one.get("id"): one for one in root.iter()}
        sheet = " ".join(one.text or "" for one in root.iter("style"))
        rules = (rule.partition("{") for rule in sheet.split("}"))
        self._styles = {name.strip(): style for names, _brace, style in rules for name in names.split(",")}
        self._total = sum(1 for _one in root.iter())
        self._seen = self._points = 0
        self.has_picture = root.find(".//image") is not None
        self._sheet = [*_view_box(root)[2:], _number(root.get("width")), _number(root.get("height"))][:2]
        # Counted first, since reading so many would take minutes.
        elements, points = self._weight(root, {}, 0)
        check_size(0, elements, source)
        check_points(points, source)
        self._walk(root, svgelements.Matrix("scale(1, -1)"), (), "black")

    def _target(self, use: Element) -> Element | None:
        address = next((value for key, value in use.items() if key.endswith("href")), "")
        return self._by_id.get(address[1:]) if address.startswith("#") else None

    def _weight(self, element: Element, known: dict[Element, tuple[int, int]], depth: int) -> tuple[int, int]:
        """The elements that it draws, and the fewest points that they can have."""
        check_size(depth, 0, self._source)
        if element not in known:
            known[element] = 0, 0  # for a `use` that leads back to it
            target = self._target(element) if element.tag == "use" else None
            inner = list(element) if target is None else list(target) if target.tag == "symbol" else [target]
            weights = [self._weight(one, known, depth + 1) for one in inner if one.tag not in _NOT_DRAWN]
            text = element.get("d") or element.get("points") or ""
            numbers = len(text.replace(",", " ").split())
            own = numbers // (7 if re.search("[aAcCsS]", text) else 3 if re.search(" [lL] ", text) else 2)
            known[element] = 1 + sum(one[0] for one in weights), own + sum(one[1] for one in weights)
        return known[element]

    def _fill(self, element: Element, inherited: str) -> str:
        selectors = [f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split()), element.tag]
        styles = [element.get("style", ""), *(self._styles.get(one, "") for one in selectors)]
        return next(filter(None, (_declared(style, "fill") for style in styles)), element.get("fill", inherited))

    def _walk(self, element: Element, matrix: svgelements.Matrix, groups: tuple[Element, ...], fill: str) -> None:
        self._seen += 1
        check_size(len(groups), self._seen, self._source)
        progress.report(min(1, self._seen / self._total))
        fill, tag = self._fill(element, fill), element.tag
        try:
            transform = _declared(element.get("style", ""), "transform") or element.get("transform", "")
            matrix = svgelements.Matrix(transform.replace("px", "")) * matrix
            if tag == "use" or (tag == "svg" and groups):
                target = self._target(element)
                port = target if target is not None and target.tag == "symbol" else element
                matrix = self._viewport(element, port) * matrix
            lines = list(_lines(element, matrix)) if tag in _SHAPES else []
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
            self.unread += 1
            return
        if lines:
            check_points(points := self._points + sum(map(len, lines)), self._source)
            self._points = points
            self.figures.append(Figure(element, groups, lines, fill))
        elif tag == "text":
            placed = next((one for one in element.iter() if one.get("x")), element)
            x, y = matrix.point_in_matrix_space((_number(placed.get("x")), _number(placed.get("y"))))
            self.texts.append((shapely.Point(x, y), words_in(element)))
        elif tag == "use":
            target = self._target(element)
            if target is not None and target not in groups and element not in groups:
                for one in target if target.tag == "symbol" else [target]:
                    self._walk(one, matrix, (*groups, element), fill)
        elif tag not in _NOT_DRAWN:
            for child in element:
                self._walk(child, matrix, (*groups, element), fill)

    def _viewport(self, element: Element, port: Element) -> svgelements.Matrix:
        """The port has the `viewBox`: it is the element itself, or the symbol that it uses."""
        x, y, box = _number(element.get("x")), _number(element.get("y")), _view_box(port)
        given = (element.get(key) or port.get(key) or "100%" for key in ("width", "height"))
        sizes = [
            _number(one) * (whole / 100 if "%" in one else 1) for one, whole in zip(given, self._sheet, strict=True)
        ]
        if not (box and all(sizes)):
            return svgelements.Matrix(1, 0, 0, 1, x, y)
        scale = min(sizes[0] / box[2], sizes[1] / box[3])
        x, y = x + (sizes[0] - box[2] * scale) / 2, y + (sizes[1] - box[3] * scale) / 2
        return svgelements.Matrix(scale, 0, 0, scale, x - box[0] * scale, y - box[1] * scale)


def _view_box(element: Element) -> list[float]:
    box = [_number(part) for part in re.split(r"[\s,]+", element.get("viewBox", "").strip())]
    return box if len(box) == 4 else []


def _lines(element: Element, matrix: svgelements.Matrix) -> Iterator[Points]:
    shape = _SHAPES[element.tag]({key: value for key, value in element.items() if key in _MEASURES})
    shape.render(ppi=96, width=1000, height=1000)
    lines: list[list[tuple[float, float]]] = []
    for segment in shape.segments(transformed=False):
        if isinstance(segment, svgelements.Move) or not lines:
            lines.append([])
        if isinstance(segment, svgelements.Curve):
            lines[-1] += [(x, y) for x, y in segment.npoint(_ALONG_CURVE)][:-1]
        lines[-1].append((segment.end.x, segment.end.y))
    for line in lines:
        x, y = np.array(line, dtype=float).T
        points = np.stack([x * matrix.a + y * matrix.c + matrix.e, x * matrix.b + y * matrix.d + matrix.f], axis=1)
        if not (abs(points) < FURTHEST).all():
            raise ValueError(element.tag)
        if len(points) > 1:
            yield points
