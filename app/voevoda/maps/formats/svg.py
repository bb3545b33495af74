"""Finds the regions in an SVG drawing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element

import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, ngettext
from voevoda.maps.formats.merge_regions import cut_out, hosts_of
from voevoda.maps.formats.regions import WHOLE, Region, Survey, check_regions, no_map
from voevoda.maps.formats.svg_shapes import Drawing, Figure, words_in
from voevoda.maps.model.shapes import mended, pairs_within, usual_size

_MADE_UP = re.compile(r"(path|rect|polygon|polyline|circle|ellipse|g|use|layer|svg|vector|shape)[-_\d ]*", re.I)
_NOT_FIELDS = ("d", "points", "style", "transform", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")


def _label(element: Element) -> str:
    return next((value for key, value in element.items() if key.endswith((":label", "data-name"))), "")


def _title(element: Element) -> str:
    return _label(element) or element.get("id", "")


def _fields(element: Element) -> dict[str, str]:
    fields = {key: value for key, value in element.items() if key not in _NOT_FIELDS and ":" not in key}
    title = element.find("title")
    return fields | {
        key: value
        for key, value in (("label", _label(element)), ("title", "" if title is None else words_in(title)))
        if value
    }


def _colour(fill: str) -> tuple[int, int, int] | None:
    try:
        colour = svgelements.Color(fill)
    except (ValueError, TypeError):
        return None
    return None if colour.value is None else (colour.red, colour.green, colour.blue)


def _merit(figures: Sequence[Figure]) -> float:
    """Regions are many, large, and side by side."""
    areas: list[BaseGeometry] = [one.area.simplify(one.size / 50).buffer(0) for one in figures if one.area.area]
    areas = [area for area in areas if area.area]
    hosts = hosts_of(areas) if areas else {}
    twins = {small for small, large in hosts.items() if areas[small].area > 0.9 * areas[large].area}
    areas = _without_backgrounds([area for number, area in enumerate(areas) if number not in twins])
    if len(areas) < 2 or not (total := sum(area.area for area in areas)):
        return 0
    return float(sum(area.area**0.5 for area in areas) * (shapely.union_all(areas).area / total) ** 3)


def _without_backgrounds(areas: list[BaseGeometry]) -> list[BaseGeometry]:
    widest = max(areas, key=lambda area: area.area, default=None)
    return [area for area in areas if area is not widest or not _is_background(area, areas)]


def _is_background(area: BaseGeometry, areas: Sequence[BaseGeometry]) -> bool:
    """A sheet, a frame or a sea with all the rest drawn on it."""
    inside = shapely.intersects(area, shapely.point_on_surface(areas))
    return bool(len(areas) > 2 and inside.sum() > 0.9 * len(areas))


def read_svg(drawing: Drawing, source: object, layer: str | None) -> Survey:
    groups: dict[Element, list[Figure]] = defaultdict(list)
    for figure in drawing.figures:
        for group in figure.groups[1:]:
            groups[group].append(figure)
    layers = {WHOLE: drawing.figures}
    for group, figures in groups.items():
        if _title(group) and len(figures) > 1:
            layers.setdefault(group.get("id", "") if _title(group) in layers else _title(group), figures)
    if layer is None:
        check_regions(len(drawing.figures) * (len(layers) == 1), source)
        likely = sorted(layers, key=lambda name: -sum(figure.size for figure in layers[name]))[:8]
        merits = {}
        for name in likely:
            merits[name] = _merit(layers[name]) * (0.9 if name == WHOLE else 1)
            progress.report(0.7 * len(merits) / len(likely))
        layer = max(merits, key=lambda name: merits[name])
    named = [one for group, some in groups.items() if layer in (group.get("id"), _label(group)) for one in some]
    figures = list(dict.fromkeys(named)) or layers.get(layer, [])
    if not figures and drawing.figures:
        known = excerpt(", ".join(layers), 300)
        cause = _(
            "{file}: no layer “{name}” has shapes. These do: {layers}.", file=source, name=excerpt(layer), layers=known
        )
        raise RefusalError(cause)
    check_regions(len(figures), source)
    survey = Survey(_regions(figures), list(dict.fromkeys([*list(layers)[:200], layer])), layer)
    if len(survey.regions) < 2:
        survey.regions = max(survey.regions, _enclosed(figures), key=len)
    if not survey.regions:
        if drawing.has_picture:
            raise no_map(source, _("a drawing that only holds a picture, which can be imported by itself"))
        raise no_map(source, _("a drawing with no closed shapes"))
    found = len(survey.regions)
    progress.report(0.8)
    survey.regions = _side_by_side(survey.regions)
    if left_out := found - len(survey.regions) + drawing.unread:
        survey.remarks.append(
            ngettext(
                "{n} shape is left out, as a background, an overlay, a mark or unreadable.",
                "{n} shapes are left out, as backgrounds, overlays, marks or unreadable.",
                left_out,
            )
        )
    tree = shapely.STRtree([region.shape for region in survey.regions])
    for place, words in drawing.texts:
        for index in tree.query(place, "intersects")[:1] if words else ():
            survey.regions[index].fields.setdefault("text", words)
    return survey


def _is_named(group: Element, classes: Counter[str]) -> bool:
    return not _MADE_UP.fullmatch(_title(group) or "g") or classes[group.get("class", "")] == 1


def _touch(figures: Sequence[Figure]) -> bool:
    """Whether they are neighbours, and not islands, or one shape with its outline and its marks."""
    areas = [figure.area for figure in figures]
    covered = hosts_of(areas)
    areas = [area for number, area in enumerate(areas) if number not in covered]
    return len(areas) > 1 and bool(pairs_within(areas, usual_size(areas) / 20))


def _regions(figures: Sequence[Figure]) -> list[Region]:
    """The nameless shapes of a named group are one region, unless the groups look like provinces of counties."""
    classes = Counter(group.get("class", "") for group in {group for figure in figures for group in figure.groups[1:]})
    classes[""] = 0
    owners: dict[Element, list[Figure]] = defaultdict(list)
    for figure in figures:
        nameless = not _label(figure.element) and _MADE_UP.fullmatch(figure.element.get("id", "path"))
        parent = figure.groups[-1]
        is_part = nameless and len(figure.groups) > 1 and _is_named(parent, classes)
        if figure.area.area:
            owners[parent if parent.tag == "use" or is_part else figure.element].append(figure)
    divided = {owner for owner, own in owners.items() if own[1:] and (len(owners) <= 2 or _touch(own))}
    divided = divided if len(divided) > 0.4 * len(owners) or len(owners) <= 4 else set()
    regions = []
    for owner, own in owners.items():
        for element, some in [(figure.element, [figure]) for figure in own] if owner in divided else [(owner, own)]:
            around = [group for group in some[0].groups[1:] if group is not element and _title(group)]
            fields = _fields(some[0].element) | _fields(element) | {"fill": some[0].fill}
            shape = mended(shapely.union_all([figure.area for figure in some]))
            regions.append(
                Region(shape, fields | ({"group": _title(around[-1])} if around else {}), colour=_colour(some[0].fill))
            )
    return regions


def _enclosed(figures: Sequence[Figure]) -> list[Region]:
    """What a drawing of bare lines shuts in. An end that stops just short of a line is taken on to it."""
    lines = [shapely.LineString(line) for figure in figures for line in figure.lines]
    if not lines:
        return []
    tree, reach = shapely.STRtree(lines), shapely.multilinestrings(lines).envelope.length / 400
    bridges = []
    for line in lines:
        for end in shapely.get_parts(line.boundary):
            for index in tree.query(end, "dwithin", reach):
                if lines[index] is not line and (way := shapely.shortest_line(end, lines[index])).length:
                    start, stop = shapely.get_coordinates(way)
                    bridges.append(shapely.LineString([start, stop + (stop - start) / way.length * reach / 100]))
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.union_all([*lines, *bridges]))))
    return [Region(face) for face in faces if face.area > reach**2]


def _side_by_side(regions: list[Region]) -> list[Region]:
    """A shape drawn on another cuts into it, unless it is a mere mark or a part named after it."""
    shapes = [region.shape for region in regions]
    left_out = set()
    for number in sorted(range(len(shapes)), key=lambda n: -shapes[n].area)[:3]:
        if _is_background(shapes[number], shapes) and shapes[number].area > 0.9 * shapes[number].envelope.area:
            left_out.add(number)
    hosts = hosts_of(shapes, left_out)
    usual = usual_size(shape for number, shape in enumerate(shapes) if number not in hosts)
    for small, large in hosts.items():
        own, host = (regions[n].fields.get("id", "") for n in (small, large))
        is_part = host and re.match(re.escape(host) + r"[\W_]", own)
        is_twin = shapes[small].area > 0.9 * shapes[large].area
        if is_part or is_twin or shapes[small].area < (0.15 * usual) ** 2:
            left_out.add(small)
    cut_out(regions, {small: large for small, large in hosts.items() if small not in left_out})
    return [region for number, region in enumerate(regions) if number not in left_out and region.shape.area]
