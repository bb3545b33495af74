"""The layers of an SVG drawing, and which of them looks most like a map's regions."""

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element

import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.maps.formats.choices import WHOLE_DRAWING
from voevoda.maps.formats.nested_regions import find_hosts, is_twin
from voevoda.maps.formats.regions import check_region_count, no_such_layer
from voevoda.maps.formats.svg_drawing import Drawing, label_of, title_of
from voevoda.maps.formats.svg_figure import Figure

_MOST_LAYERS_SCORED = 8  # scoring is slow, so only those with the most drawn on them take part
_WHOLE_DRAWING_HANDICAP = 0.9  # a layer that scores as well as the whole drawing is the better choice


class Layers:
    """A drawing's layers. Any named group of two or more figures counts as one, and so does the whole drawing."""

    def __init__(self, drawing: Drawing, source: object) -> None:
        self._source = source
        self._by_group: dict[Element, list[Figure]] = defaultdict(list)
        for figure in drawing.figures:
            for group in figure.groups[1:]:
                self._by_group[group].append(figure)
        self._by_name = {WHOLE_DRAWING: drawing.figures}
        for group, figures in self._by_group.items():
            name = title_of(group)
            if name and len(figures) > 1:
                if name in self._by_name:
                    name = group.get("id", "")
                self._by_name.setdefault(name, figures)

    @property
    def names(self) -> list[str]:
        """The names of the layers, beginning with that of the whole drawing."""
        return list(self._by_name)

    def choose_best(self) -> str:
        """Return the name of the layer that looks most like regions."""
        if len(self._by_name) == 1:
            check_region_count(len(self._by_name[WHOLE_DRAWING]), self._source)  # before the slow scoring
        fullest_first = sorted(self._by_name, key=lambda name: -sum(figure.size for figure in self._by_name[name]))
        candidates = fullest_first[:_MOST_LAYERS_SCORED]
        scores = {}
        for name in candidates:
            scores[name] = _score(self._by_name[name])
            if name == WHOLE_DRAWING:
                scores[name] *= _WHOLE_DRAWING_HANDICAP
            progress.report(0.7 * len(scores) / len(candidates))
        return max(scores, key=lambda name: scores[name])

    def figures_of(self, name: str) -> list[Figure]:
        """Return the figures of all the groups that have this id or label. An unknown name is refused."""
        in_named_groups = []
        for group, figures in self._by_group.items():
            if name in (group.get("id"), label_of(group)):
                in_named_groups += figures
        figures = list(dict.fromkeys(in_named_groups)) or self._by_name.get(name, [])
        if not figures and self._by_name[WHOLE_DRAWING]:
            raise no_such_layer(name, self._by_name, self._source)
        return figures


def _score(figures: Sequence[Figure]) -> float:
    """Return how much figures look like regions, which are many, large, and side by side."""
    # Rough shapes will do here. `buffer(0)` mends what simplifying has broken.
    shapes: list[BaseGeometry] = [
        figure.shape.simplify(figure.size / 50).buffer(0) for figure in figures if figure.shape.area
    ]
    shapes = [shape for shape in shapes if shape.area]
    if not shapes:
        return 0
    twins = {guest for guest, host in find_hosts(shapes).items() if is_twin(shapes[guest], shapes[host])}
    shapes = [shape for index, shape in enumerate(shapes) if index not in twins]
    largest = max(shapes, key=lambda shape: shape.area)
    if is_background(largest, shapes):
        shapes = [shape for shape in shapes if shape is not largest]
    if len(shapes) < 2:
        return 0
    # The sum of the sizes grows both with the number of shapes and with their area. Overlaps count heavily against.
    total_size = sum(shape.area**0.5 for shape in shapes)
    share_not_overlapping = shapely.union_all(shapes).area / sum(shape.area for shape in shapes)
    return float(total_size * share_not_overlapping**3)


def is_background(shape: BaseGeometry, all_shapes: Sequence[BaseGeometry]) -> bool:
    """Return whether a shape is a sheet, a frame or a sea, with nearly all the others drawn on it."""
    is_on_it = shapely.intersects(shape, shapely.point_on_surface(all_shapes))
    return bool(len(all_shapes) > 2 and is_on_it.sum() > 0.9 * len(all_shapes))
