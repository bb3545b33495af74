"""The map as the rules see it (M1, M2): sectors and links, with no shapes."""

from functools import cached_property

from msgspec import Struct

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name
from voevoda.maps.model.grid import Grid, Lattice

# One sector, or the two sectors of a border in code order.
Place = tuple[str, ...]


def border(one: str, other: str) -> Place:
    return tuple(in_code_order((one, other)))


class Sector(Struct, frozen=True, omit_defaults=True):
    code: str
    sea: bool = False
    name: Name = Name()
    province: str | None = None
    # Starting values: a campaign's state takes them over.
    fort: int | None = None
    ruler: Name = Name()


class Province(Struct, frozen=True):
    id: str
    name: Name
    colour: str
    capital: str | None = None


class Board(Struct, dict=True):
    sectors: dict[str, Sector]
    links: tuple[Place, ...]
    provinces: dict[str, Province] = {}
    edition: int = 1  # a campaign numbers its maps, and keeps their shapes by that number
    lattice: Lattice | None = None  # None where it has not been worked out

    @property
    def grid(self) -> Grid | None:
        return self.lattice.grid if self.lattice else None

    @cached_property
    def corners(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for one, other in self.lattice.corners if self.lattice else ():
            found.setdefault(one, set()).add(other)
            found.setdefault(other, set()).add(one)
        return found

    @cached_property
    def neighbours(self) -> dict[str, frozenset[str]]:
        found: dict[str, set[str]] = {code: set() for code in self.sectors}
        for one, other in self.links:
            found[one].add(other)
            found[other].add(one)
        return {code: frozenset(linked) for code, linked in found.items()}

    @cached_property
    def counties(self) -> list[str]:
        return in_code_order(code for code, sector in self.sectors.items() if not sector.sea)

    @cached_property
    def capitals(self) -> frozenset[str]:
        return frozenset(province.capital for province in self.provinces.values() if province.capital)

    def is_sea(self, code: str) -> bool:
        return self.sectors[code].sea

    def linked(self, one: str, other: str) -> bool:
        return other in self.neighbours[one]

    def shores(self, code: str) -> list[str]:
        return in_code_order(other for other in self.neighbours[code] if not self.is_sea(other))

    def around(self, codes: set[str], links: int = 1) -> set[str]:
        """These sectors, and all within so many links of them."""
        found, edge = set(codes), codes
        for _ in range(links):
            edge = {other for code in edge for other in self.neighbours[code]} - found
            found |= edge
        return found
