"""How a map looks, as plain numbers, and the limits of its size. y grows northwards."""

from typing import NamedTuple

from msgspec import Struct

from voevoda.maps.model.board import Board, Place

Point = tuple[float, float]
Ring = list[Point]  # a closed line, whose last point repeats its first
Shape = list[list[Ring]]  # polygons, each an outer ring and then its holes
Extent = tuple[float, float, float, float]  # west, south, east, north

MOST_SECTORS = 20_000
LARGEST_COORDINATE = 1e12
LARGEST_MAP_FILE = 50_000_000  # bytes
COUNTY_SIZE = 100.0  # across a usual county, on a map that Voevoda makes


class BackgroundPicture(Struct, frozen=True):
    """A picture to trace over, and where it lies on the map."""

    data: bytes  # PNG or JPEG
    extent: Extent


class MapGeometry(Struct, omit_defaults=True):
    """All of a map that the rules do not need, as a campaign stores it. A map that is only a graph has no shapes."""

    shapes: dict[str, Shape] = {}
    labels: dict[str, Point] = {}  # those placed by hand; in a graph, the sectors' places
    fords: tuple[Place, ...] = ()  # links made by hand
    barriers: tuple[Place, ...] = ()  # borders that make no link
    backdrop: BackgroundPicture | None = None


class PlayableMap(NamedTuple):
    """A whole map as a campaign takes it: what the rules see, and how it looks."""

    board: Board
    geometry: MapGeometry
