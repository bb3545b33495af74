"""The sectors' shapes as one mesh. It never changes: an edit makes another, which shares all that it can."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.board import Place, border
from voevoda.maps.model.geometry import COUNTY_SIZE, Extent, Point
from voevoda.maps.model.shapes import joined, label_point, spot_in, usual_size

Face = tuple[str | None, BaseGeometry]  # a piece, and the sector that it lies in


class Mesh:
    def __init__(
        self, shapes: Mapping[str, BaseGeometry] | None = None, borders: dict[Place, BaseGeometry] | None = None
    ) -> None:
        self.shapes = dict(shapes or {})
        self._codes = list(self.shapes)
        self._tree = shapely.STRtree(list(self.shapes.values()))
        self._rims: dict[str, BaseGeometry | None] = {}
        self._centres: dict[str, Point] = {}
        self.borders = self._borders_of(self._codes) if borders is None else borders

    def _borders_of(self, codes: Sequence[str]) -> dict[Place, BaseGeometry]:
        """Touching at a corner makes no border (M1)."""
        if not codes:
            return {}
        asked = set(codes)
        found = self._tree.query([self.shapes[code] for code in codes], "intersects").T.tolist()
        named = ((codes[one], self._codes[other]) for one, other in found)
        pairs = [(one, other) for one, other in named if other not in asked or one < other]
        common = shapely.intersection([self.shapes[a] for a, _ in pairs], [self.shapes[b] for _, b in pairs])
        lengths = shapely.length(common).tolist()
        return {border(*pair): line for pair, line, length in zip(pairs, common, lengths, strict=True) if length}

    def changed(self, shapes: Mapping[str, BaseGeometry | None]) -> "Mesh":
        """None takes a sector away."""
        made = Mesh({code: shape for code, shape in (self.shapes | dict(shapes)).items() if shape is not None}, {})
        made.borders, made._links = self.borders.copy(), self._links.copy()
        for link in {link for code in shapes for link in self.links_of(code)}:
            del made.borders[link]
            made._links |= {code: [one for one in made._links[code] if one != link] for code in link}
        for link, line in made._borders_of([code for code, shape in shapes.items() if shape is not None]).items():
            made.borders[link] = line
            made._links |= {code: [*made.links_of(code), link] for code in link}
        if made._codes == self._codes:
            made.size = self.size
        made._rims, made._centres = self._rims.copy(), self._centres.copy()
        for code, shape in shapes.items():
            made._centres.pop(code, None)
            for one in (self.shapes.get(code), shape):
                for stale in (code, *(made.in_box(one.bounds) if one else ())):
                    made._rims.pop(stale, None)
        return made

    def renamed(self, codes: Mapping[str, str]) -> "Mesh":
        borders = {
            border(codes.get(a, a), codes.get(b, b)) if a in codes or b in codes else (a, b): line
            for (a, b), line in self.borders.items()
        }
        made = Mesh({codes.get(code, code): shape for code, shape in self.shapes.items()}, borders)
        made._rims = {codes.get(code, code): rim for code, rim in self._rims.copy().items()}
        made._centres = {codes.get(code, code): centre for code, centre in self._centres.copy().items()}
        return made

    @cached_property
    def size(self) -> float:
        return usual_size(self.shapes.values()) if self.shapes else COUNTY_SIZE

    @cached_property
    def extent(self) -> Extent:
        west, south, east, north = shapely.total_bounds(self._tree.geometries).tolist()
        return west, south, east, north

    def centre(self, code: str) -> Point:
        if code not in self._centres:
            self._centres[code] = label_point(self.shapes[code])
        return self._centres[code]

    def rim(self, code: str) -> BaseGeometry | None:
        """The part of its outline that has no neighbour."""
        if code not in self._rims:
            shape, shared = self.shapes[code], [self.borders[link] for link in self.links_of(code)]
            rim = None
            if abs(shape.length - shapely.length(shared).sum()) > 1e-9 * shape.length:
                rim = shape.boundary.difference(shapely.union_all(shared))
            self._rims[code] = rim or None
        return self._rims[code]

    def in_box(self, extent: Extent) -> list[str]:
        return [self._codes[index] for index in sorted(self._tree.query(shapely.box(*extent)).tolist())]

    def near(self, geometry: BaseGeometry, distance: float = 0) -> list[str]:
        return [self._codes[index] for index in sorted(self._tree.query(geometry, "dwithin", distance).tolist())]

    def at(self, point: Point) -> str | None:
        return next(iter(self.near(shapely.Point(point))), None)

    @cached_property
    def _links(self) -> dict[str, list[Place]]:
        found = defaultdict(list)
        for link in self.borders:
            found[link[0]].append(link)
            found[link[1]].append(link)
        return found

    def links_of(self, code: str) -> list[Place]:
        return self._links.get(code, [])

    def neighbours_of(self, code: str) -> dict[str, float]:
        """With the length of each one's border."""
        return {link[link[0] == code]: self.borders[link].length for link in self.links_of(code)}

    @cached_property
    def gaps(self) -> list[BaseGeometry]:
        """Empty places with sectors all around them."""
        rims = [rim for code in self._codes if (rim := self.rim(code))]
        return [face for owner, face in self._faces(rims) if owner is None]

    def is_sound(self, codes: Collection[str] | None = None) -> bool:
        """Whether these sectors and those around them meet point for point, with no overlap."""
        if codes is not None:
            codes = {other for code in codes if code in self.shapes for other in self.in_box(self.shapes[code].bounds)}
        shapes = [self.shapes[code] for code in (self._codes if codes is None else codes)]
        return not shapes or bool(shapely.is_valid(shapes).all() and shapely.coverage_is_valid(shapes))

    def faces(self, lines: BaseGeometry, also: Iterable[str] = ()) -> tuple[list[str], list[Face]]:
        """The sectors that the lines meet, and the pieces into which the lines cut them and the empty space."""
        codes = list(dict.fromkeys([*self.near(lines), *also]))
        return codes, self._faces([lines, *(self.shapes[code].boundary for code in codes)], codes)

    def _faces(self, lines: Sequence[BaseGeometry], codes: Collection[str] | None = None) -> list[Face]:
        pieces = list(shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.union_all(lines)))))
        if not pieces:
            return []
        inside = self._tree.query(shapely.point_on_surface(pieces), "intersects").T.tolist()
        owners = {piece: self._codes[index] for piece, index in inside}
        wanted = {None, *(self._codes if codes is None else codes)}
        return [(owners.get(number), piece) for number, piece in enumerate(pieces) if owners.get(number) in wanted]


def by_owner(faces: Iterable[Face]) -> dict[str, BaseGeometry]:
    pieces = defaultdict(list)
    for owner, piece in faces:
        if owner is not None:
            pieces[owner].append(piece)
    return {owner: joined(own) for owner, own in pieces.items()}


def spread(faces: Sequence[Face]) -> list[Face]:
    """Give each piece with no owner to the one with which it has the longest border, if there is any."""
    mesh = Mesh({str(number): piece for number, (_owner, piece) in enumerate(faces)}, {})
    loose = [str(number) for number, (owner, _piece) in enumerate(faces) if owner is None]
    mesh.borders = mesh._borders_of(loose)
    owners = {str(number): owner for number, (owner, _piece) in enumerate(faces) if owner is not None}
    around = {key: mesh.neighbours_of(key) for key in loose}
    while found := {
        key: owners[max(owned)[1]]
        for key in loose
        if key not in owners
        and (owned := [(length, other) for other, length in around[key].items() if other in owners])
    }:
        owners |= found
    return [(owners.get(key), piece) for key, piece in mesh.shapes.items()]


def middle_of(geometry: BaseGeometry) -> Point:
    """A point on a border, or in an area."""
    if geometry.area:
        return spot_in(geometry)
    points = shapely.get_coordinates(geometry)
    x, y = points[np.hypot(*(points - points.mean(axis=0)).T).argmin()].tolist()
    return x, y
