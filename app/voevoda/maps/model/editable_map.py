"""A whole map, as it is edited and drawn. It never changes, so undo is a list of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec import structs
from shapely.geometry.base import BaseGeometry

from voevoda.base.codes import in_code_order
from voevoda.maps.model.bare_graph import in_order
from voevoda.maps.model.board import Board, Place, Province, Sector
from voevoda.maps.model.geometry import Backdrop, Chart, Point, WorldMap
from voevoda.maps.model.lattice import with_lattice
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import to_geometry, to_shape

LINK_LENGTH = 130.0  # between the linked sectors of a graph


@dataclass(frozen=True, eq=False)
class Plan:
    sectors: dict[str, Sector] = field(default_factory=dict)
    provinces: dict[str, Province] = field(default_factory=dict)
    mesh: Mesh = field(default_factory=Mesh)
    labels: dict[str, Point] = field(default_factory=dict)  # those placed by hand; in a graph, all
    fords: frozenset[Place] = frozenset()  # in a graph, all the links
    barriers: frozenset[Place] = frozenset()
    backdrop: Backdrop | None = None
    is_graph: bool = False
    fixed_codes: frozenset[str] = frozenset()  # a campaign has used them, so they neither change nor return

    @classmethod
    def of(cls, board: Board, chart: Chart) -> "Plan":
        if chart.shapes:
            mesh = Mesh({code: to_geometry(shape) for code, shape in chart.shapes.items()})
            hand_made = frozenset(chart.fords), frozenset(chart.barriers)
            return cls(board.sectors, board.provinces, mesh, chart.labels, *hand_made, chart.backdrop)
        places = chart.labels
        if places.keys() != board.sectors.keys():
            from voevoda.maps.model.graph_layout import lay_out  # networkx is slow to load

            places = {code: (x * LINK_LENGTH, y * LINK_LENGTH) for code, (x, y) in lay_out(board).items()}
        return cls(board.sectors, board.provinces, Mesh(), places, frozenset(board.links), is_graph=True)

    @cached_property
    def links(self) -> frozenset[Place]:
        return (self.fords.union(self.mesh.borders)) - self.barriers

    @cached_property
    def capitals(self) -> frozenset[str]:
        return frozenset(one.capital for one in self.provinces.values() if one.capital)

    @cached_property
    def board(self) -> Board:
        sectors = {code: self.sectors[code] for code in in_code_order(self.sectors)}
        return Board(sectors, in_order(self.links), self.provinces)

    @property
    def world(self) -> WorldMap:
        shapes = {code: to_shape(self.mesh.shapes[code]) for code in in_code_order(self.mesh.shapes)}
        hand_made = ((), ()) if self.is_graph else (in_order(self.fords), in_order(self.barriers))
        chart = Chart(shapes, self.labels, *hand_made, self.backdrop)
        return WorldMap(with_lattice(self.board, chart), chart)

    def place_of(self, code: str) -> Point:
        return self.labels.get(code) or self.mesh.centre(code)

    @cached_property
    def counties_of(self) -> dict[str, list[str]]:
        """By province."""
        found: dict[str, list[str]] = {key: [] for key in self.provinces}
        for code in in_code_order(self.sectors):
            if province := self.sectors[code].province:
                found[province].append(code)
        return found

    def with_sectors(self, sectors: Iterable[Sector]) -> "Plan":
        return replace(self, sectors=self.sectors | {sector.code: sector for sector in sectors})._tidied()

    def with_province(self, province: Province) -> "Plan":
        return replace(self, provinces=self.provinces | {province.id: province})

    def reshaped(self, shapes: Mapping[str, BaseGeometry | None], new: Iterable[Sector] = ()) -> "Plan":
        """None takes a sector away, with all that names it."""
        mesh = self.mesh if self.is_graph else self.mesh.changed(shapes)
        gone, sectors = {code for code, shape in shapes.items() if shape is None}, self.sectors
        if (added := {sector.code: sector for sector in new}) or gone:
            sectors = {code: sector for code, sector in (sectors | added).items() if code not in gone}

        def stays(code: str, place: Point) -> bool:
            """A label that was put outside its sector on purpose is left there."""
            if code not in shapes or code in gone:
                return code not in gone
            return mesh.at(place) == code or self.mesh.at(place) != code

        return replace(
            self,
            sectors=sectors,
            mesh=mesh,
            labels={code: place for code, place in self.labels.items() if stays(code, place)},
            fords=frozenset(link for link in self.fords if gone.isdisjoint(link)),
            barriers=frozenset(link for link in self.barriers if link in mesh.borders),
        )._tidied()

    def _tidied(self) -> "Plan":
        """A county that leaves its province is no longer its capital."""
        lost = {
            key: structs.replace(one, capital=None)
            for key, one in self.provinces.items()
            if one.capital and (one.capital not in self.sectors or self.sectors[one.capital].province != key)
        }
        return replace(self, provinces=self.provinces | lost) if lost else self
