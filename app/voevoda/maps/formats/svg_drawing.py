"""The figures of an SVG drawing, as points on its page. Hidden ones count too, since regions are often hidden."""

import re
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from svgelements import Matrix

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats import svg_geometry as geometry
from voevoda.maps.formats.regions import check_point_count
from voevoda.maps.formats.svg_figure import Figure
from voevoda.maps.formats.svg_geometry import Box, length
from voevoda.maps.formats.svg_styles import Style, Styles, fill_of
from voevoda.maps.formats.xml_tree import check_depth, check_element_count
from voevoda.maps.model.shapes import valid_area

_NOT_DRAWN = ("defs", "symbol", "clipPath", "mask", "marker", "pattern", "metadata", "namedview", "foreignObject")
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


class Text(NamedTuple):
    """Words that are written on the drawing."""

    place: BaseGeometry
    words: str


class _Context(NamedTuple):
    """What an element takes from those that it is drawn in."""

    matrix: Matrix  # to the page
    view: Box  # percentages are of this
    style: Style
    groups: tuple[Element, ...] = ()
    is_clip: bool = False


class _Cost(NamedTuple):
    """How many elements something draws, and the fewest points that they can have."""

    elements: int
    points: int


class Drawing:
    """All the figures and texts of an SVG file. y grows northwards here, as it does on a map."""

    def __init__(self, root: Element, source: object) -> None:
        self.unreadable_count = 0
        self.has_picture = root.find(".//image") is not None
        self._source = source
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._clips: dict[object, BaseGeometry] = {}  # programs put one clip on thousands of elements
        self._element_count = sum(1 for _element in root.iter())
        self._visited_count = 0
        self._point_count = 0

        # The limits are checked on an estimate first, since reading so much would take minutes.
        cost = self._estimate_cost(root, known_costs={}, depth=0)
        check_element_count(cost.elements, source)
        check_point_count(cost.points, source)
        context = _page_context(root)
        try:
            self._styles = Styles(root)
            drawn = self._draw(root, context)
        except RecursionError:  # brackets within brackets in a style
            raise RefusalError(_("{file}: it is nested too deeply to be a map.", file=source)) from None
        self.figures = [part for part in drawn if isinstance(part, Figure)]
        self.texts = [part for part in drawn if isinstance(part, Text)]
        self.page: BaseGeometry | None = None
        if context.view.has_area:
            with suppress(ValueError):
                self.page = context.view.on_page(context.matrix)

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
                points=geometry.fewest_points(element) + sum(cost.points for cost in costs),
            )
        return known_costs[element]

    def _draw(self, element: Element, outer: _Context) -> list[Figure | Text]:
        """Return the figures and texts of an element and of all that it draws."""
        self._visited_count += 1
        check_depth(len(outer.groups), self._source)
        check_element_count(self._visited_count, self._source)
        progress.report(min(1, self._visited_count / self._element_count))
        if element.tag in _NOT_DRAWN:
            return []
        try:
            context = outer._replace(style=self._styles.of(element, outer.style))
            context = context._replace(matrix=self._transform_of(element, context) * outer.matrix)
            drawn = self._contents_of(element, context)
            if drawn:
                _clip(drawn, self._clip_of(element, context))
        except _UNREADABLE:
            self.unreadable_count += 1
            return []
        return drawn

    def _contents_of(self, element: Element, context: _Context) -> list[Figure | Text]:
        """Return what an element draws, once its style and its transform are in the context."""
        if element.tag in geometry.SHAPE_CLASSES:
            return self._figures_of(element, context)
        if element.tag == "text":
            return [_read_text(element, context)]
        inner = context._replace(groups=(*context.groups, element))
        if element.tag == "use":
            target = self._target_of(element)
            if target is None or target in context.groups or element in context.groups:
                return []
            inner = inner._replace(matrix=_shift_of(element, context.view) * context.matrix)
            if target.tag in ("symbol", "svg"):
                matrix = _shift_of(target, context.view) * inner.matrix
                inner = inner._replace(matrix=matrix, style=self._styles.of(target, inner.style))
                return self._draw_in_frame(target, element, inner)
            return self._draw(target, inner)
        if element.tag == "svg" and context.groups:
            inner = inner._replace(matrix=_shift_of(element, context.view) * context.matrix)
            return self._draw_in_frame(element, element, inner)
        return [part for child in element for part in self._draw(child, inner)]

    def _figures_of(self, element: Element, context: _Context) -> list[Figure | Text]:
        lines = list(geometry.lines_of(element, context.matrix, context.view))
        self._point_count += sum(map(len, lines))
        check_point_count(self._point_count, self._source)
        fill = "black" if context.is_clip else fill_of(context.style)
        rule = context.style.get("clip-rule" if context.is_clip else "fill-rule")
        return [Figure(element, context.groups, lines, fill, is_even_odd=rule == "evenodd")] if lines else []

    def _draw_in_frame(self, viewport: Element, user: Element, context: _Context) -> list[Figure | Text]:
        """Draw the children of a `symbol` or of an inner `svg`, fitted into the size that its user gives it."""
        width = length(user.get("width") or viewport.get("width") or "100%", context.view.width)
        height = length(user.get("height") or viewport.get("height") or "100%", context.view.height)
        frame = Box(0, 0, width, height)
        inner = context
        if frame.has_area:
            view = geometry.view_box(viewport) or frame
            inner = context._replace(matrix=geometry.fitting(view, frame, viewport) * context.matrix, view=view)
        drawn = [part for child in viewport for part in self._draw(child, inner)]
        if frame.has_area and context.style.get("overflow") not in ("visible", "auto"):
            _clip(drawn, frame.on_page(context.matrix))
        return drawn

    def _transform_of(self, element: Element, context: _Context) -> Matrix:
        style = context.style
        if "transform" not in style:
            return Matrix()
        is_about_itself = style.get("transform-box") in ("fill-box", "stroke-box", "content-box", "border-box")
        box = self._bounds_of(element, context) if is_about_itself else context.view._replace(x=0, y=0)
        origin = style.get("transform-origin", "0 0" if is_about_itself else None)
        return geometry.own_transform(style["transform"], origin, box)

    def _bounds_of(self, element: Element, context: _Context) -> Box:
        """Return the box around what an element draws, in its own coordinates."""
        drawn = self._contents_of(element, context._replace(matrix=Matrix()))
        lines = [line for part in drawn if isinstance(part, Figure) for line in part.lines]
        points = np.concatenate(lines) if lines else np.zeros((1, 2))
        return Box(*points.min(axis=0).tolist(), *np.ptp(points, axis=0).tolist())

    def _clip_of(self, element: Element, context: _Context) -> BaseGeometry | None:
        """Return the area outside which an element does not show. A clip in another file is not looked for."""
        address = re.match(r"""url\(\s*["']?#([^"')\s]+)""", context.style.get("clip-path", ""))
        clip_path = self._by_id.get(address[1]) if address else None
        if clip_path is None or clip_path.tag != "clipPath" or clip_path in context.groups:
            return None
        matrix = context.matrix
        if clip_path.get("clipPathUnits") == "objectBoundingBox":
            box = self._bounds_of(element, context)
            matrix = Matrix(box.width, 0, 0, box.height, box.x, box.y) * matrix
        elif element.tag == "use":
            matrix = _shift_of(element, context.view) * matrix
        key = clip_path, context.view, (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)
        if key not in self._clips:
            style = self._styles.of(clip_path, {})
            inner = _Context(matrix, context.view, style, (*context.groups, clip_path), is_clip=True)
            self._clips[key] = self._area_of_clip(clip_path, inner)
        return self._clips[key]

    def _area_of_clip(self, clip_path: Element, context: _Context) -> BaseGeometry:
        inner = context._replace(matrix=self._transform_of(clip_path, context) * context.matrix)
        drawn = [part for child in clip_path for part in self._draw(child, inner)]
        _clip(drawn, self._clip_of(clip_path, context))
        area = valid_area(shapely.union_all([part.shape for part in drawn if isinstance(part, Figure)]))
        shapely.prepare(area)
        return area


def words_in(element: Element) -> str:
    """Return all the text inside an element, as one line."""
    return " ".join(" ".join(element.itertext()).split())


def label_of(element: Element) -> str:
    """Return the name that the artist gave an element in Inkscape or Illustrator, if there is one."""
    return next((value for key, value in element.items() if key.endswith((":label", "data-name"))), "")


def title_of(element: Element) -> str:
    """Return what a drawing program calls an element: its label, or else its id."""
    return label_of(element) or element.get("id", "")


def _page_context(root: Element) -> _Context:
    """Return what the root is drawn in. A page's own size matters only where it stretches the drawing."""
    frame = Box(0, 0, length(root.get("width"), 0), length(root.get("height"), 0))
    view = geometry.view_box(root) or frame
    matrix = Matrix.scale(1, -1)
    if frame.has_area and root.get("preserveAspectRatio", "").strip() == "none":
        matrix = Matrix.scale(frame.width / view.width, -frame.height / view.height)
    return _Context(matrix, view, style={})


def _shift_of(element: Element, view: Box) -> Matrix:
    return Matrix.translate(length(element.get("x"), view.width), length(element.get("y"), view.height))


def _clip(drawn: list[Figure | Text], area: BaseGeometry | None) -> None:
    if area is not None:
        for part in drawn:
            if isinstance(part, Figure):
                part.clips.append(area)


def _drawn_by_using(target: Element) -> list[Element]:
    return list(target) if target.tag == "symbol" else [target]


def _read_text(element: Element, context: _Context) -> Text:
    anchor = next((part for part in element.iter() if part.get("x")), element)  # it may be a `tspan` inside
    x, y = (_shift_of(anchor, context.view) * context.matrix).point_in_matrix_space((0, 0))
    return Text(shapely.Point(x, y), words_in(element))
