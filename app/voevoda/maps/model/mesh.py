"""The sectors' shapes as one mesh, in which neighbours share the points of their border."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.maps.model.board import Place, border
from voevoda.maps.model.geometry import COUNTY_SIZE, Extent, Point
from voevoda.maps.model.shapes import faces_between, fit_together, join_pieces, label_point, usual_size

_LENGTH_ERROR = 1e-9  # the share by which two sums of the same edges may differ


class Face(NamedTuple):
    """One of the pieces into which lines cut a map."""

    owner: str | None  # the sector that it lies in; None in empty space
    piece: BaseGeometry


class Mesh:
    """Shapes by code, with the borders between them and an index for finding them by place.

    It never changes. An edit makes another mesh, which shares all that it can with this one, so that an edit of a
    large map works out only the borders that it has touched.
    """

    def __init__(
        self, shapes: Mapping[str, BaseGeometry] | None = None, borders: dict[Place, BaseGeometry] | None = None
    ) -> None:
        """Work out the borders, unless they are given."""
        self.shapes = dict(shapes or {})
        self._codes = list(self.shapes)  # by their indexes in the tree
        self._tree = shapely.STRtree(list(self.shapes.values()))
        # These two are filled on demand, perhaps by another thread, so they are copied before being gone through.
        self._rims: dict[str, BaseGeometry | None] = {}
        self._centres: dict[str, Point] = {}
        self.borders = self.find_borders(self._codes) if borders is None else borders

    def find_borders(self, codes: Sequence[str]) -> dict[Place, BaseGeometry]:
        """Work out the borders of these sectors afresh. Touching at a corner makes no border (M1)."""
        if not codes:
            return {}
        asked = set(codes)
        hits = self._tree.query([self.shapes[code] for code in codes], "intersects").T.tolist()
        touching = ((codes[asked_index], self._codes[tree_index]) for asked_index, tree_index in hits)
        # A sector meets itself, and two that were both asked for are found from either side.
        pairs = [(code, other) for code, other in touching if other not in asked or code < other]
        lines = shapely.intersection(
            [self.shapes[code] for code, _other in pairs], [self.shapes[other] for _code, other in pairs]
        )
        lengths = shapely.length(lines).tolist()
        return {border(*pair): line for pair, line, length in zip(pairs, lines, lengths, strict=True) if length}

    def with_shapes(self, changes: Mapping[str, BaseGeometry | None]) -> "Mesh":
        """Return a mesh with these shapes added or replaced. None takes a sector away."""
        shapes = {code: shape for code, shape in (self.shapes | dict(changes)).items() if shape is not None}
        mesh = Mesh(shapes, borders=self.borders.copy())
        mesh._links = self._links.copy()
        for link in {link for code in changes for link in self.links_of(code)}:
            mesh._remove_border(link)
        reshaped = [code for code, shape in changes.items() if shape is not None]
        for link, line in mesh.find_borders(reshaped).items():
            mesh._add_border(link, line)
        if mesh._codes == self._codes:
            mesh.usual_sector_size = self.usual_sector_size

        mesh._rims = self._rims.copy()
        mesh._centres = self._centres.copy()
        for code, shape in changes.items():
            mesh._centres.pop(code, None)
            mesh._rims.pop(code, None)
            mesh._forget_rims_near(self.shapes.get(code))
            mesh._forget_rims_near(shape)
        return mesh

    # These three finish a mesh that is being made. Its lists of links are shared with the earlier mesh, so they
    # are replaced and never changed.

    def _remove_border(self, link: Place) -> None:
        del self.borders[link]
        for code in link:
            self._links[code] = [other for other in self._links[code] if other != link]

    def _add_border(self, link: Place, line: BaseGeometry) -> None:
        self.borders[link] = line
        for code in link:
            self._links[code] = [*self.links_of(code), link]

    def _forget_rims_near(self, shape: BaseGeometry | None) -> None:
        if shape:
            for code in self.sectors_in_box(shape.bounds):
                self._rims.pop(code, None)

    def renamed(self, new_codes: Mapping[str, str]) -> "Mesh":
        """Return the same mesh with some of its codes changed."""
        borders = {}
        for link, line in self.borders.items():
            first, second = link
            if first in new_codes or second in new_codes:
                link = border(new_codes.get(first, first), new_codes.get(second, second))
            borders[link] = line
        mesh = Mesh({new_codes.get(code, code): shape for code, shape in self.shapes.items()}, borders)
        mesh._rims = {new_codes.get(code, code): rim for code, rim in self._rims.copy().items()}
        mesh._centres = {new_codes.get(code, code): centre for code, centre in self._centres.copy().items()}
        return mesh

    @cached_property
    def usual_sector_size(self) -> float:
        """The width of a usual sector. Tolerances are shares of it, so that they suit a map of any scale."""
        return usual_size(self.shapes.values()) if self.shapes else COUNTY_SIZE

    @cached_property
    def extent(self) -> Extent:
        """The smallest upright box around all the sectors."""
        west, south, east, north = shapely.total_bounds(self._tree.geometries).tolist()
        return west, south, east, north

    def centre(self, code: str) -> Point:
        """Return the point of a sector that has the most room around it."""
        if code not in self._centres:
            self._centres[code] = label_point(self.shapes[code])
        return self._centres[code]

    def outer_edge(self, code: str) -> BaseGeometry | None:
        """Return the part of a sector's outline that has no neighbour, if there is any."""
        if code not in self._rims:
            self._rims[code] = self._find_rim(code)
        return self._rims[code]

    def _find_rim(self, code: str) -> BaseGeometry | None:
        shape = self.shapes[code]
        borders = [self.borders[link] for link in self.links_of(code)]
        # Most sectors are wholly surrounded, and comparing lengths shows that far sooner than subtracting lines.
        if abs(shape.length - shapely.length(borders).sum()) <= _LENGTH_ERROR * shape.length:
            return None
        rim = shape.boundary.difference(shapely.union_all(borders))
        return None if rim.is_empty else rim

    def sectors_in_box(self, extent: Extent) -> list[str]:
        """Return the sectors whose bounding boxes meet this box."""
        return [self._codes[index] for index in sorted(self._tree.query(shapely.box(*extent)).tolist())]

    def sectors_near(self, geometry: BaseGeometry, distance: float = 0) -> list[str]:
        """Return the sectors that meet a geometry, or that come this close to it."""
        return [self._codes[index] for index in sorted(self._tree.query(geometry, "dwithin", distance).tolist())]

    def sector_at(self, point: Point) -> str | None:
        """Return the sector at a point, if there is one."""
        codes = self.sectors_near(shapely.Point(point))
        return codes[0] if codes else None

    @cached_property
    def _links(self) -> dict[str, list[Place]]:
        links = defaultdict(list)
        for link in self.borders:
            first, second = link
            links[first].append(link)
            links[second].append(link)
        return links

    def links_of(self, code: str) -> list[Place]:
        """Return the keys of a sector's borders, blocked ones included."""
        return self._links.get(code, [])

    def border_lengths(self, code: str) -> dict[str, float]:
        """Return the length of a sector's border with each of its neighbours."""
        lengths = {}
        for link in self.links_of(code):
            first, second = link
            neighbour = second if first == code else first
            lengths[neighbour] = self.borders[link].length
        return lengths

    @cached_property
    def gaps(self) -> list[BaseGeometry]:
        """The empty places that have sectors all around them."""
        rims = [rim for code in self._codes if (rim := self.outer_edge(code))]
        return [face.piece for face in self._faces_between(rims) if face.owner is None]

    def is_sound(self, codes: Collection[str] | None = None) -> bool:
        """Return whether these sectors and those around them, or else all, meet point for point with no overlap."""
        if codes is None:
            shapes = list(self.shapes.values())
        else:
            boxes = [self.shapes[code].bounds for code in codes if code in self.shapes]
            nearby = {code for box in boxes for code in self.sectors_in_box(box)}
            shapes = [self.shapes[code] for code in nearby]
        return not shapes or fit_together(shapes)

    def cut_by(self, lines: BaseGeometry, also: Iterable[str] = ()) -> tuple[list[str], list[Face]]:
        """Return the sectors that the lines meet, and the faces into which the lines cut them and the empty space.

        The sectors in `also` are taken as met. All are cut at once, so that neighbours get the very same new points.
        """
        codes = list(dict.fromkeys([*self.sectors_near(lines), *also]))
        outlines = [self.shapes[code].boundary for code in codes]
        wanted_owners = {None, *codes}
        return codes, [face for face in self._faces_between([lines, *outlines]) if face.owner in wanted_owners]

    def _faces_between(self, lines: Sequence[BaseGeometry]) -> list[Face]:
        pieces = faces_between(lines)
        if not pieces:
            return []
        hits = self._tree.query(shapely.point_on_surface(pieces), "intersects").T.tolist()
        owners = {piece_index: self._codes[tree_index] for piece_index, tree_index in hits}
        return [Face(owners.get(index), piece) for index, piece in enumerate(pieces)]


def join_by_owner(faces: Iterable[Face]) -> dict[str, BaseGeometry]:
    """Return each owner's faces as one shape. Faces with no owner are left out."""
    pieces_of = defaultdict(list)
    for owner, piece in faces:
        if owner is not None:
            pieces_of[owner].append(piece)
    return {owner: join_pieces(pieces) for owner, pieces in pieces_of.items()}


def adopt_unowned(faces: Sequence[Face]) -> list[Face]:
    """Give each face with no owner to the owner of the face with which it has the longest border.

    This goes in rounds, so that ownership spreads to faces that touch only unowned ones. A face that it never
    reaches keeps no owner.
    """
    by_key = {str(index): face for index, face in enumerate(faces)}
    owners = {key: face.owner for key, face in by_key.items() if face.owner is not None}
    unowned = [key for key in by_key if key not in owners]
    mesh = Mesh({key: face.piece for key, face in by_key.items()}, borders={})
    mesh.borders = mesh.find_borders(unowned)  # no others are needed
    border_lengths = {key: mesh.border_lengths(key) for key in unowned}
    while True:
        adopted = {}
        for key in unowned:
            owned_borders = [(length, other) for other, length in border_lengths[key].items() if other in owners]
            if owned_borders:
                _length, neighbour = max(owned_borders)
                adopted[key] = owners[neighbour]
        if not adopted:
            return [Face(owners.get(key), face.piece) for key, face in by_key.items()]
        owners |= adopted
        unowned = [key for key in unowned if key not in adopted]
