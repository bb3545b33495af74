"""The map as the rules see it (M1, M2): sectors and links, with no shapes."""

from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from typing import TypeVar

from msgspec import Struct

from voevoda.base.codes import code_key, in_code_order
from voevoda.base.language import Name
from voevoda.maps.model.grid import Grid, Lattice

# One sector, or the two sectors of a border in code order.
Place = tuple[str, ...]

_ResultT = TypeVar("_ResultT")


def border(first: str, second: str) -> Place:
    """Return the border between two sectors. It is the same whichever of them is given first."""
    return tuple(in_code_order((first, second)))


def sorted_links(links: Iterable[Place]) -> tuple[Place, ...]:
    """Return the links in code order, each of them once."""
    return tuple(sorted(set(links), key=lambda link: tuple(map(code_key, link))))


class Sector(Struct, frozen=True, omit_defaults=True):
    """A county, or a sector of the sea."""

    code: str
    sea: bool = False
    name: Name = Name()
    province: str | None = None
    # These two are only starting values: a campaign's state takes them over.
    fort: int | None = None
    ruler: Name = Name()


class Province(Struct, frozen=True):
    """A group of counties. Each county names its own province."""

    id: str
    name: Name
    colour: str
    capital: str | None = None


class Board(Struct, dict=True):
    """A map's sectors and provinces, and the links along which units move."""

    sectors: dict[str, Sector]
    links: tuple[Place, ...]
    provinces: dict[str, Province] = {}
    edition: int = 1  # a campaign numbers its maps, and keeps their shapes by that number
    lattice: Lattice | None = None  # None where it has not been worked out

    @property
    def grid(self) -> Grid | None:
        """The rows and columns of the sectors, if the map is a grid of squares."""
        return self.lattice.grid if self.lattice else None

    @cached_property
    def corner_neighbours(self) -> dict[str, set[str]]:
        """For each sector, those that touch it only at a corner. A sector with none is left out."""
        touching: dict[str, set[str]] = {}
        if self.lattice:
            for first, second in self.lattice.corners:
                touching.setdefault(first, set()).add(second)
                touching.setdefault(second, set()).add(first)
        return touching

    @cached_property
    def neighbours(self) -> dict[str, frozenset[str]]:
        """For each sector, those that are linked to it."""
        neighbours: dict[str, set[str]] = {code: set() for code in self.sectors}
        for first, second in self.links:
            neighbours[first].add(second)
            neighbours[second].add(first)
        return {code: frozenset(linked) for code, linked in neighbours.items()}

    @cached_property
    def counties(self) -> list[str]:
        """The codes of the land's sectors, in code order."""
        return in_code_order(code for code, sector in self.sectors.items() if not sector.sea)

    @cached_property
    def capitals(self) -> frozenset[str]:
        """The codes of the provinces' capitals."""
        return frozenset(province.capital for province in self.provinces.values() if province.capital)

    def is_sea(self, code: str) -> bool:
        return self.sectors[code].sea

    def are_linked(self, first: str, second: str) -> bool:
        """Return whether a link joins the two sectors."""
        return second in self.neighbours[first]

    def shores(self, code: str) -> list[str]:
        """Return the counties that are linked to a sector, in code order."""
        return in_code_order(other for other in self.neighbours[code] if not self.is_sea(other))

    def around(self, codes: set[str], links: int = 1) -> set[str]:
        """Return these sectors, and all that are within so many links of them."""
        reached = set(codes)
        frontier = codes
        for _ in range(links):
            frontier = {other for code in frontier for other in self.neighbours[code]} - reached
            reached |= frontier
        return reached


def kept_with_board(work_out: Callable[[Board], _ResultT]) -> Callable[[Board], _ResultT]:
    """Have a function of a board alone run once for each board. Its result is shared, so it must not be changed."""
    key = f"{work_out.__module__}.{work_out.__qualname__}"

    @wraps(work_out)
    def look_up(board: Board) -> _ResultT:
        kept: dict[str, _ResultT] = vars(board)  # as a cached property does, since a board cannot be a key
        if key not in kept:
            kept[key] = work_out(board)
        return kept[key]

    return look_up
