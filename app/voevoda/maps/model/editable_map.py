"""A whole map, as it is edited and drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from msgspec import structs
from shapely.geometry.base import BaseGeometry

from voevoda.base.codes import in_code_order
from voevoda.maps.model.board import Board, Place, Province, Sector, sorted_links
from voevoda.maps.model.geometry import BackgroundPicture, MapGeometry, PlayableMap, Point
from voevoda.maps.model.lattice import with_lattice
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import to_geometry, to_shape

LINK_LENGTH = 130.0  # between the linked sectors of a graph


@dataclass(frozen=True, eq=False)
class EditableMap:
    """A map whose links follow from its shapes: they are its borders and its fords, less its barriers.

    It never changes. Each edit makes another map, so undo is a list of them. A map that is only a graph has an
    empty mesh.
    """

    sectors: dict[str, Sector] = field(default_factory=dict)
    provinces: dict[str, Province] = field(default_factory=dict)
    mesh: Mesh = field(default_factory=Mesh)
    labels: dict[str, Point] = field(default_factory=dict)  # those placed by hand; in a graph, all
    fords: frozenset[Place] = frozenset()  # links made by hand; in a graph, all
    barriers: frozenset[Place] = frozenset()  # borders that make no link
    backdrop: BackgroundPicture | None = None
    is_graph: bool = False
    fixed_codes: frozenset[str] = frozenset()  # a campaign has used them, so they neither change nor return
    drawn_as_fords: frozenset[Place] = frozenset()  # in the graph of a map with shapes, the links that are its fords

    @classmethod
    def from_board(cls, board: Board, geometry: MapGeometry) -> Self:
        """Make an editable map of a campaign's. A graph is laid out afresh unless all its sectors have places."""
        if geometry.shapes:
            return cls(
                board.sectors,
                board.provinces,
                mesh=Mesh({code: to_geometry(shape) for code, shape in geometry.shapes.items()}),
                labels=geometry.labels,
                fords=frozenset(geometry.fords),
                barriers=frozenset(geometry.barriers),
                backdrop=geometry.backdrop,
            )
        places = geometry.labels
        if places.keys() != board.sectors.keys():
            from voevoda.maps.model.graph_layout import lay_out  # networkx is slow to load

            places = {code: (x * LINK_LENGTH, y * LINK_LENGTH) for code, (x, y) in lay_out(board).items()}
        return cls(board.sectors, board.provinces, labels=places, fords=frozenset(board.links), is_graph=True)

    @cached_property
    def links(self) -> frozenset[Place]:
        """The pairs of sectors between which units can move."""
        return self.fords.union(self.mesh.borders) - self.barriers

    @property
    def link_count(self) -> int:
        """How many links there are. It is far quicker than gathering them."""
        borders = self.mesh.borders
        extra = sum(link not in borders for link in self.fords)
        blocked = sum(link in borders or link in self.fords for link in self.barriers)
        return len(borders) + extra - blocked

    @cached_property
    def capitals(self) -> frozenset[str]:
        """The codes of the provinces' capitals."""
        return frozenset(province.capital for province in self.provinces.values() if province.capital)

    @cached_property
    def board(self) -> Board:
        """The map as the rules see it, but with no lattice."""
        sectors = {code: self.sectors[code] for code in in_code_order(self.sectors)}
        return Board(sectors, sorted_links(self.links), self.provinces)

    @property
    def playable(self) -> PlayableMap:
        """The map as a campaign takes it. It is worked out each time."""
        geometry = MapGeometry(
            shapes={code: to_shape(self.mesh.shapes[code]) for code in in_code_order(self.mesh.shapes)},
            labels=self.labels,
            fords=() if self.is_graph else sorted_links(self.fords),
            barriers=() if self.is_graph else sorted_links(self.barriers),
            backdrop=self.backdrop,
        )
        return PlayableMap(with_lattice(self.board, geometry), geometry)

    @cached_property
    def counties_of(self) -> dict[str, list[str]]:
        """The counties of each province, in code order."""
        counties: dict[str, list[str]] = {province_id: [] for province_id in self.provinces}
        for code in in_code_order(self.sectors):
            if province_id := self.sectors[code].province:
                counties[province_id].append(code)
        return counties

    def label_place(self, code: str) -> Point:
        """Return where a sector's label and tokens stand."""
        return self.labels.get(code) or self.mesh.centre(code)

    def with_sectors(self, sectors: Iterable[Sector]) -> Self:
        """Return the map with these sectors added or replaced. Their shapes are left alone."""
        by_code = {sector.code: sector for sector in sectors}
        return replace(self, sectors=self.sectors | by_code)._without_lost_capitals()

    def with_province(self, province: Province) -> Self:
        """Return the map with this province added or replaced."""
        return replace(self, provinces=self.provinces | {province.id: province})

    def reshaped(self, shapes: Mapping[str, BaseGeometry | None], new_sectors: Iterable[Sector] = ()) -> Self:
        """Return the map with these shapes added or replaced. None takes a sector away, with all that names it."""
        mesh = self.mesh if self.is_graph else self.mesh.with_shapes(shapes)
        removed = {code for code, shape in shapes.items() if shape is None}
        added = {sector.code: sector for sector in new_sectors}
        sectors = self.sectors  # while it is the same object, the journal and the painter know that nothing changed
        if added or removed:
            sectors = {code: sector for code, sector in (sectors | added).items() if code not in removed}

        def keeps_label(code: str, place: Point) -> bool:
            if code in removed:
                return False
            if code not in shapes:
                return True
            # A label that was put outside its sector on purpose is left there.
            return mesh.sector_at(place) == code or self.mesh.sector_at(place) != code

        return replace(
            self,
            sectors=sectors,
            mesh=mesh,
            labels={code: place for code, place in self.labels.items() if keeps_label(code, place)},
            fords=frozenset(link for link in self.fords if removed.isdisjoint(link)),
            barriers=frozenset(link for link in self.barriers if link in mesh.borders),
        )._without_lost_capitals()

    def _without_lost_capitals(self) -> Self:
        """Return the map with no capital for each province whose capital is gone or has left it."""
        changed = {}
        for province_id, province in self.provinces.items():
            if province.capital:
                capital = self.sectors.get(province.capital)
                if capital is None or capital.province != province_id:
                    changed[province_id] = structs.replace(province, capital=None)
        return replace(self, provinces=self.provinces | changed) if changed else self
