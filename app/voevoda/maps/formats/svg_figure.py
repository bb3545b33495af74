"""One drawn shape of an SVG, and the area that it covers by its fill rule and its clips."""

from dataclasses import dataclass, field
from functools import cached_property
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.shapes import Points, faces_between, join_pieces, valid_area

_WIDEST_OPENING = 0.05  # of a figure's size: an unfilled line whose ends are further apart does not close


@dataclass(eq=False)
class Figure:
    """One drawn shape, with all its transforms applied."""

    element: Element
    groups: tuple[Element, ...]  # the elements that it is in, beginning with the root
    lines: list[Points]
    fill: str
    is_even_odd: bool  # or else its fill rule is "nonzero"
    clips: list[BaseGeometry] = field(default_factory=list)  # only what is inside all of them shows

    @cached_property
    def size(self) -> float:
        """The square root of its bounding box's area."""
        return float(np.ptp(np.concatenate(self.lines), axis=0).prod() ** 0.5)

    @cached_property
    def shape(self) -> BaseGeometry:
        """The area that it covers, which may be empty."""
        rings = [line for line in self.lines if self._encloses_area(line)]
        # With no fill to go by, a ring inside another is a hole.
        return valid_area(self._clipped(_filled_area(rings, self.is_even_odd or self.fill == "none")))

    @cached_property
    def strokes(self) -> list[BaseGeometry]:
        """Its lines, as far as they show."""
        parts = shapely.get_parts([self._clipped(shapely.LineString(line)) for line in self.lines])
        return [part for part in parts if part.length]

    def _clipped(self, geometry: BaseGeometry) -> BaseGeometry:
        for clip in self.clips:
            if not clip.covers(geometry):
                geometry = geometry.intersection(clip)
        return geometry

    def _encloses_area(self, line: Points) -> bool:
        if len(line) < 3:
            return False
        return self.fill != "none" or bool(np.hypot(*(line[0] - line[-1])) <= _WIDEST_OPENING * self.size)


def _filled_area(rings: list[Points], is_even_odd: bool) -> BaseGeometry:
    """Return the area that rings fill, by the number of times that they wind around each part of it."""
    polygons = [shapely.Polygon(ring) for ring in rings]
    apart = polygons[0] if len(polygons) == 1 else shapely.MultiPolygon(polygons)
    if apart.is_valid:
        return apart
    faces = faces_between([polygon.exterior for polygon in polygons])
    if not faces:
        return shapely.Polygon()
    inner_points = shapely.point_on_surface(faces)
    places = shapely.get_coordinates(inner_points)
    windings = np.zeros(len(faces), dtype=int)
    for ring, face in shapely.STRtree(inner_points).query(polygons).T.tolist():
        windings[face] += _winding(rings[ring], *places[face])
    is_filled = windings % 2 if is_even_odd else windings
    filled = [face for face, fills in zip(faces, is_filled, strict=True) if fills]
    return join_pieces(filled) if filled else shapely.Polygon()


def _winding(ring: Points, x: float, y: float) -> int:
    """Return how many times a ring goes around a point, counting one way against the other."""
    is_above = ring[:, 1] > y
    crossing = np.flatnonzero(is_above != np.roll(is_above, -1))
    start = ring[crossing]
    end = ring[(crossing + 1) % len(ring)]
    crossed_at = start[:, 0] + (y - start[:, 1]) / (end[:, 1] - start[:, 1]) * (end[:, 0] - start[:, 0])
    return int(np.where(is_above[crossing], -1, 1)[crossed_at > x].sum())
