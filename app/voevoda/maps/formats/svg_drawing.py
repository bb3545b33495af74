"""The figures of an SVG drawing, as points on its page. Hidden ones count too, since regions are often hidden."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.maps.formats.regions import check_point_count
from voevoda.maps.formats.xml_tree import check_depth, check_element_count
from voevoda.maps.model.geometry import LARGEST_COORDINATE, Point
from voevoda.maps.model.shapes import Points, valid_area

_SHAPE_CLASSES = {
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
_ALONG_CURVE = np.linspace(0, 1, 9)[1:]  # a curve becomes eight straight edges

_WIDEST_OPENING = 0.05  # of a figure's size: an unfilled line whose ends are further apart does not close
_HOLE_OVERLAP = 0.9  # a ring with more than this share inside the others is a hole


@dataclass(eq=False)
class Figure:
    """One drawn shape, with all its transforms applied."""

    element: Element
    groups: tuple[Element, ...]  # the elements that it is in, beginning with the root
    lines: list[Points]
    fill: str

    @cached_property
    def size(self) -> float:
        """The square root of its bounding box's area."""
        return float(np.ptp(np.concatenate(self.lines), axis=0).prod() ** 0.5)

    @cached_property
    def shape(self) -> BaseGeometry:
        """The area that it covers, which may be empty. A ring inside another is a hole."""
        rings = [valid_area(shapely.Polygon(line)) for line in self.lines if self._encloses_area(line)]
        shape: BaseGeometry = shapely.Polygon()
        for ring in sorted(rings, key=lambda ring: -ring.area):
            is_hole = shape.area and shape.intersection(ring).area > _HOLE_OVERLAP * ring.area
            shape = shape.difference(ring) if is_hole else shape.union(ring)
        return valid_area(shape)

    def _encloses_area(self, line: Points) -> bool:
        if len(line) < 3:
            return False
        return self.fill != "none" or bool(np.hypot(*(line[0] - line[-1])) <= _WIDEST_OPENING * self.size)


class Text(NamedTuple):
    """Words that are written on the drawing."""

    place: BaseGeometry
    words: str


class _ViewBox(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class _Cost(NamedTuple):
    """How many elements something draws, and the fewest points that they can have."""

    elements: int
    points: int


class Drawing:
    """All the figures and texts of an SVG file. y grows northwards here, as it does on a map."""

    def __init__(self, root: Element, source: object) -> None:
        self.figures: list[Figure] = []
        self.texts: list[Text] = []
        self.unreadable_count = 0
        self.has_picture = root.find(".//image") is not None
        self._source = source
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._styles = _read_style_sheets(root)
        self._page_width, self._page_height = _page_size(root)
        self._element_count = sum(1 for _element in root.iter())
        self._visited_count = 0
        self._point_count = 0

        # The limits are checked on an estimate first, since reading so much would take minutes.
        cost = self._estimate_cost(root, known_costs={}, depth=0)
        check_element_count(cost.elements, source)
        check_point_count(cost.points, source)
        self._visit(root, svgelements.Matrix("scale(1, -1)"), groups=(), inherited_fill="black")

    def _target_of(self, element: Element) -> Element | None:
        """Return the element of this same file that a `use` refers to."""
        address = next((value for key, value in element.items() if key.endswith("href")), "")
        return self._by_id.get(address[1:]) if address.startswith("#") else None

    def _estimate_cost(self, element: Element, known_costs: dict[Element, _Cost], depth: int) -> _Cost:
        check_depth(depth, self._source)
        if element not in known_costs:
            known_costs[element] = _Cost(0, 0)  # for a `use` that leads back to it
            target = self._target_of(element) if element.tag == "use" else None
            children = list(element) if target is None else _drawn_by_using(target)
            costs = [
                self._estimate_cost(child, known_costs, depth + 1) for child in children if child.tag not in _NOT_DRAWN
            ]
            known_costs[element] = _Cost(
                elements=1 + sum(cost.elements for cost in costs),
                points=_fewest_points(element) + sum(cost.points for cost in costs),
            )
        return known_costs[element]

    def _visit(
        self, element: Element, matrix: svgelements.Matrix, groups: tuple[Element, ...], inherited_fill: str
    ) -> None:
        """Gather the figures and texts of an element and of all that it draws."""
        self._visited_count += 1
        check_depth(len(groups), self._source)
        check_element_count(self._visited_count, self._source)
        progress.report(min(1, self._visited_count / self._element_count))
        fill = self._fill_of(element, inherited_fill)
        try:
            matrix = self._matrix_of(element, matrix, is_root=not groups)
            lines = list(_lines_of(element, matrix)) if element.tag in _SHAPE_CLASSES else []
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
            self.unreadable_count += 1
            return
        if lines:
            self._point_count += sum(map(len, lines))
            check_point_count(self._point_count, self._source)
            self.figures.append(Figure(element, groups, lines, fill))
        elif element.tag == "text":
            self.texts.append(_read_text(element, matrix))
        else:
            for child in self._drawn_children(element, groups):
                self._visit(child, matrix, (*groups, element), fill)

    def _drawn_children(self, element: Element, groups: tuple[Element, ...]) -> list[Element]:
        if element.tag == "use":
            target = self._target_of(element)
            is_circular = target in groups or element in groups
            return [] if target is None or is_circular else _drawn_by_using(target)
        return [] if element.tag in _NOT_DRAWN else list(element)

    def _fill_of(self, element: Element, inherited: str) -> str:
        """Return the fill from an element's own style, its id's, its classes', its tag's, or else its attribute."""
        classes = element.get("class", "").split()
        selectors = [f"#{element.get('id')}", *(f".{name}" for name in classes), element.tag]
        styles = [element.get("style", ""), *(self._styles.get(selector, "") for selector in selectors)]
        for style in styles:
            if fill := _style_value(style, "fill"):
                return fill
        return element.get("fill", inherited)

    def _matrix_of(self, element: Element, outer: svgelements.Matrix, *, is_root: bool) -> svgelements.Matrix:
        """Return the transform from an element's own coordinates to the page's."""
        transform = _style_value(element.get("style", ""), "transform") or element.get("transform", "")
        matrix = svgelements.Matrix(transform.replace("px", "")) * outer
        if element.tag == "use" or (element.tag == "svg" and not is_root):
            matrix = self._viewport_matrix(element) * matrix
        return matrix

    def _viewport_matrix(self, element: Element) -> svgelements.Matrix:
        """Return the transform that fits the contents of a `use`, or of an inner `svg`, into the middle of its box."""
        # The `viewBox` is on the element itself, or on the symbol that it uses.
        target = self._target_of(element)
        viewport = target if target is not None and target.tag == "symbol" else element
        view = _view_box(viewport)
        x = _number(element.get("x"))
        y = _number(element.get("y"))
        width = _length(element.get("width") or viewport.get("width") or "100%", self._page_width)
        height = _length(element.get("height") or viewport.get("height") or "100%", self._page_height)
        if not (view and width and height):
            return svgelements.Matrix(1, 0, 0, 1, x, y)
        scale = min(width / view.width, height / view.height)
        x += (width - view.width * scale) / 2
        y += (height - view.height * scale) / 2
        return svgelements.Matrix(scale, 0, 0, scale, x - view.x * scale, y - view.y * scale)


def words_in(element: Element) -> str:
    """Return all the text inside an element, as one line."""
    return " ".join(" ".join(element.itertext()).split())


def label_of(element: Element) -> str:
    """Return the name that the artist gave an element in Inkscape or Illustrator, if there is one."""
    return next((value for key, value in element.items() if key.endswith((":label", "data-name"))), "")


def title_of(element: Element) -> str:
    """Return what a drawing program calls an element: its label, or else its id."""
    return label_of(element) or element.get("id", "")


def _read_style_sheets(root: Element) -> dict[str, str]:
    """Return the style of each selector. Of two rules for one selector, only the last counts."""
    sheet = " ".join(element.text or "" for element in root.iter("style"))
    styles = {}
    for rule in sheet.split("}"):
        selectors, _brace, style = rule.partition("{")
        for selector in selectors.split(","):
            styles[selector.strip()] = style
    return styles


def _style_value(style: str, key: str) -> str | None:
    values = re.findall(rf"(?:^|;)\s*{key}\s*:\s*([^;]+)", style)
    return values[-1].strip() if values else None


def _number(text: str | None) -> float:
    """Return the number with which a text begins, whatever its unit, or else 0."""
    match = re.match(r"\s*[-+]?(\d+\.?\d*|\.\d+)", text or "")
    return float(match[0]) if match else 0.0


def _length(text: str, whole: float) -> float:
    """Return a length that may be a percentage of the whole."""
    return _number(text) * (whole / 100) if "%" in text else _number(text)


def _view_box(element: Element) -> _ViewBox | None:
    numbers = [_number(part) for part in re.split(r"[\s,]+", element.get("viewBox", "").strip())]
    return _ViewBox(*numbers) if len(numbers) == 4 else None


def _page_size(root: Element) -> tuple[float, float]:
    if view := _view_box(root):
        return view.width, view.height
    return _number(root.get("width")), _number(root.get("height"))


def _drawn_by_using(target: Element) -> list[Element]:
    return list(target) if target.tag == "symbol" else [target]


def _fewest_points(element: Element) -> int:
    """Estimate a path's or a polygon's points from the number of words in it, and err on the low side."""
    text = element.get("d") or element.get("points") or ""
    if re.search("[aAcCsS]", text):
        words_per_point = 7  # arcs and curves
    elif re.search(" [lL] ", text):
        words_per_point = 3  # a command stands before each pair
    else:
        words_per_point = 2
    return len(text.replace(",", " ").split()) // words_per_point


def _read_text(element: Element, matrix: svgelements.Matrix) -> Text:
    anchor = next((part for part in element.iter() if part.get("x")), element)  # it may be a `tspan` inside
    x, y = matrix.point_in_matrix_space((_number(anchor.get("x")), _number(anchor.get("y"))))
    return Text(shapely.Point(x, y), words_in(element))


def _lines_of(element: Element, matrix: svgelements.Matrix) -> Iterator[Points]:
    """Yield the points on the page of each unbroken line of a shape."""
    shape = _SHAPE_CLASSES[element.tag]({key: value for key, value in element.items() if key in _MEASURES})
    shape.render(ppi=96, width=1000, height=1000)  # this turns units and percentages into plain numbers
    lines: list[list[Point]] = []
    for segment in shape.segments(transformed=False):
        if isinstance(segment, svgelements.Move) or not lines:
            lines.append([])
        if isinstance(segment, svgelements.Curve):
            lines[-1] += [(x, y) for x, y in segment.npoint(_ALONG_CURVE)][:-1]
        lines[-1].append((segment.end.x, segment.end.y))
    for line in lines:
        x, y = np.array(line, dtype=float).T
        points = np.stack([x * matrix.a + y * matrix.c + matrix.e, x * matrix.b + y * matrix.d + matrix.f], axis=1)
        if not (abs(points) < LARGEST_COORDINATE).all():
            raise ValueError(element.tag)
        if len(points) > 1:
            yield points
