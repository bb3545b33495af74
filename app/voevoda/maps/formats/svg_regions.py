"""Finds the regions in an SVG drawing. Artists and their programs mark them in many ways, so much here is a guess."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.language import _, ngettext
from voevoda.maps.formats.choices import WHOLE_DRAWING
from voevoda.maps.formats.nested_regions import cut_out_guests, find_hosts, is_twin
from voevoda.maps.formats.regions import FileContents, Region, check_region_count, not_a_map
from voevoda.maps.formats.svg_drawing import Drawing, Text, label_of, title_of, words_in
from voevoda.maps.formats.svg_figure import Figure
from voevoda.maps.formats.svg_layers import Layers, is_background
from voevoda.maps.formats.svg_line_art import regions_between_lines
from voevoda.maps.model.shapes import pairs_within, usual_size, valid_area

# An id such as "path12", which a drawing program makes up.
_AUTOMATIC_ID = re.compile(r"(path|rect|polygon|polyline|circle|ellipse|g|use|layer|svg|vector|shape)[-_\d ]*", re.I)
_NOT_FIELDS = ("d", "points", "style", "transform", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_MOST_LAYERS_OFFERED = 200
_MOST_BACKGROUNDS = 3
_LEAST_SHEET = 0.95  # of the page's area: a shape so large is the paper
_LARGEST_MARK = 0.15  # of a usual region's size


def find_drawn_regions(drawing: Drawing, source: object, layer: str | None) -> FileContents:
    """Return the regions of a layer or, if none is named, of the layer that looks most like regions."""
    layers = Layers(drawing, source)
    if layer is None:
        layer = layers.choose_best()
        if _is_line_art(drawing.figures, drawing.page):  # its coasts and its borders may be in different layers
            layer = WHOLE_DRAWING
    figures = layers.figures_of(layer)
    check_region_count(len(figures), source)

    candidates = _regions_of_shapes(figures)
    if len(candidates) < 2 or _is_line_art(figures, drawing.page):
        lines = [line for figure in figures for line in figure.strokes]
        candidates = max(candidates, regions_between_lines(lines, drawing.page), key=len)
        check_region_count(len(candidates), source)
    if not candidates:
        if drawing.has_picture:
            raise not_a_map(source, _("a drawing that only holds a picture, which can be imported by itself"))
        raise not_a_map(source, _("a drawing with no closed shapes"))
    progress.report(0.8)
    regions = _without_backgrounds_and_overlays(candidates)
    _add_text_fields(regions, drawing.texts)

    offered_layers = list(dict.fromkeys([*layers.names[:_MOST_LAYERS_OFFERED], layer]))
    contents = FileContents(regions, offered_layers, layer)
    contents.lines = _open_lines(drawing)
    if left_out := len(candidates) - len(regions) + drawing.unreadable_count:
        contents.warnings.append(
            ngettext(
                "{n} shape is left out, as a background, an overlay, a mark or unreadable.",
                "{n} shapes are left out, as backgrounds, overlays, marks or unreadable.",
                left_out,
            )
        )
    return contents


def _open_lines(drawing: Drawing) -> list[BaseGeometry]:
    """Return the lines that enclose nothing, from every layer: routes usually have a layer of their own."""
    unfilled = [figure for figure in drawing.figures if figure.fill == "none" or max(map(len, figure.lines)) == 2]
    return [line for figure in unfilled for line in figure.strokes if not line.is_closed]


def _regions_of_shapes(figures: Sequence[Figure]) -> list[Region]:
    """Make one region of a named group's nameless shapes, unless the groups look like provinces of counties."""
    figures_of = _group_by_owner(figures)
    provinces = {
        owner
        for owner, members in figures_of.items()
        if len(members) > 1 and (len(figures_of) <= 2 or _are_neighbours(members))
    }
    # On a larger map, a few such groups are more likely regions that were drawn in parts.
    if len(figures_of) > 4 and len(provinces) <= 0.4 * len(figures_of):
        provinces = set()
    regions = []
    for owner, members in figures_of.items():
        if owner in provinces:
            regions += [_make_region(figure.element, [figure]) for figure in members]
        else:
            regions.append(_make_region(owner, members))
    return regions


def _group_by_owner(figures: Sequence[Figure]) -> dict[Element, list[Figure]]:
    """Sort the figures that have an area by the element that names them: their own, a `use`, or a named group."""
    groups = {group for figure in figures for group in figure.groups[1:]}
    class_counts = Counter(group.get("class") for group in groups if group.get("class"))

    def is_named(group: Element) -> bool:
        title = title_of(group)
        has_real_title = bool(title) and not _AUTOMATIC_ID.fullmatch(title)
        return has_real_title or class_counts[group.get("class")] == 1

    figures_of: dict[Element, list[Figure]] = defaultdict(list)
    for figure in figures:
        if not figure.shape.area:
            continue
        parent = figure.groups[-1]
        is_in_named_group = len(figure.groups) > 1 and is_named(parent)
        if parent.tag == "use" or (is_in_named_group and _is_nameless(figure.element)):
            figures_of[parent].append(figure)
        else:
            figures_of[figure.element].append(figure)
    return figures_of


def _is_nameless(element: Element) -> bool:
    element_id = element.get("id")
    return not label_of(element) and (element_id is None or _AUTOMATIC_ID.fullmatch(element_id) is not None)


def _are_neighbours(figures: Sequence[Figure]) -> bool:
    """Return whether figures lie side by side, and are not islands, or one shape with its outline and its marks."""
    shapes = [figure.shape for figure in figures]
    covered = find_hosts(shapes)
    shapes = [shape for index, shape in enumerate(shapes) if index not in covered]
    return len(shapes) > 1 and bool(pairs_within(shapes, usual_size(shapes) / 20))


def _make_region(owner: Element, figures: Sequence[Figure]) -> Region:
    first = figures[0]
    fields = _fields_of(first.element) | _fields_of(owner) | {"fill": first.fill}
    titled_groups = [group for group in first.groups[1:] if group is not owner and title_of(group)]
    if titled_groups:
        fields["group"] = title_of(titled_groups[-1])
    shape = valid_area(shapely.union_all([figure.shape for figure in figures]))
    return Region(shape, fields, colour=_parse_colour(first.fill))


def _fields_of(element: Element) -> dict[str, str]:
    fields = {key: value for key, value in element.items() if key not in _NOT_FIELDS and ":" not in key}
    if label := label_of(element):
        fields["label"] = label
    title = element.find("title")
    if title is not None and words_in(title):
        fields["title"] = words_in(title)
    return fields


def _parse_colour(fill: str) -> tuple[int, int, int] | None:
    try:
        colour = svgelements.Color(fill)
    except (ValueError, TypeError):
        return None
    return None if colour.value is None else (colour.red, colour.green, colour.blue)


def _is_line_art(figures: Sequence[Figure], page: BaseGeometry | None) -> bool:
    """Return whether the closed shapes are only nameless outlines, such as coasts, which open lines divide."""
    outlines = []
    open_count = 0
    for figure in figures:
        if not figure.shape.area:
            open_count += 1
        elif page is None or figure.shape.area < _LEAST_SHEET * page.area:
            if figure.fill != "none" or not _is_nameless(figure.element):
                return False
            outlines.append(figure)
    # Outlines that lie side by side are regions already, and the lines are then rivers and roads.
    return len(outlines) <= 2 * open_count and not (outlines and _are_neighbours(outlines))


def _without_backgrounds_and_overlays(regions: list[Region]) -> list[Region]:
    """Return regions that lie side by side.

    A shape that is drawn on another cuts into it, unless it is a mere mark, a twin, or a part named after it.
    """
    shapes = [region.shape for region in regions]
    left_out = set()
    largest_first = sorted(range(len(shapes)), key=lambda index: -shapes[index].area)
    for index in largest_first[:_MOST_BACKGROUNDS]:
        is_rectangle = shapes[index].area > 0.9 * shapes[index].envelope.area
        if is_rectangle and is_background(shapes[index], shapes):
            left_out.add(index)

    hosts = find_hosts(shapes, ignored=left_out)
    region_size = usual_size(shape for index, shape in enumerate(shapes) if index not in hosts)
    for guest, host in hosts.items():
        is_mark = shapes[guest].area < (_LARGEST_MARK * region_size) ** 2
        if is_mark or is_twin(shapes[guest], shapes[host]) or _is_named_after(regions[guest], regions[host]):
            left_out.add(guest)
    cut_out_guests(regions, {guest: host for guest, host in hosts.items() if guest not in left_out})
    return [region for index, region in enumerate(regions) if index not in left_out and region.shape.area]


def _is_named_after(guest: Region, host: Region) -> bool:
    """Return whether a region's id goes on from another's, as "spain/coast" does from "spain"."""
    host_id = host.fields.get("id", "")
    return bool(host_id and re.match(re.escape(host_id) + r"[\W_]", guest.fields.get("id", "")))


def _add_text_fields(regions: Sequence[Region], texts: Iterable[Text]) -> None:
    """Give each region the first text that stands on it, as its field "text"."""
    tree = shapely.STRtree([region.shape for region in regions])
    for text in texts:
        if text.words:
            indexes = tree.query(text.place, "intersects")
            if len(indexes):
                regions[indexes[0]].fields.setdefault("text", text.words)
