"""How a map looks, as plain numbers, and the limits of its size. y grows northwards."""

from typing import NamedTuple

from msgspec import Struct

from voevoda.maps.model.board import Board, Place

Point = tuple[float, float]
Ring = list[Point]  # a closed line, whose last point repeats its first
Shape = list[list[Ring]]  # polygons, each an outer ring and then its holes
Extent = tuple[float, float, float, float]  # west, south, east, north
Matrix = tuple[float, float, float, float]  # a, b, c, d, which take x, y to ax + by, cx + dy

UPRIGHT: Matrix = (1.0, 0.0, 0.0, 1.0)
MOST_SECTORS = 20_000
LARGEST_COORDINATE = 1e12
LARGEST_MAP_FILE = 50_000_000  # bytes
COUNTY_SIZE = 100.0  # across a usual county, on a map that Voevoda makes


class PictureLook(Struct, frozen=True):
    """What the program adds to a picture that is the look of its map. Codes, fords and barriers are always added."""

    names: bool = True
    borders: bool = True
    on_mono: bool = False  # whether paper in black and white has the picture too, and not the drawn map


class BackgroundPicture(Struct, frozen=True, omit_defaults=True):
    """A map's picture, and where it lies. With no look it is only for tracing over, and is seen only in the editor."""

    data: bytes  # PNG or JPEG
    extent: Extent
    matrix: Matrix = UPRIGHT  # it turns and stretches the extent about its middle
    look: PictureLook | None = None

    @property
    def corners(self) -> list[Point]:
        """The picture's corners on the map, anticlockwise from its bottom left."""
        west, south, east, north = self.extent
        a, b, c, d = self.matrix
        x = (west + east) / 2
        y = (south + north) / 2
        offsets = [(west - x, south - y), (east - x, south - y), (east - x, north - y), (west - x, north - y)]
        return [(x + a * right + b * up, y + c * right + d * up) for right, up in offsets]


class MapGeometry(Struct, omit_defaults=True):
    """All of a map that the rules do not need, as a campaign stores it. A map that is only a graph has no shapes."""

    shapes: dict[str, Shape] = {}
    labels: dict[str, Point] = {}  # those placed by hand; in a graph, the sectors' places
    fords: tuple[Place, ...] = ()  # links made by hand
    barriers: tuple[Place, ...] = ()  # borders that make no link
    backdrop: BackgroundPicture | None = None
    picture_edition: int = 0  # in a campaign's file, the earlier edition of the map that holds the picture's data


class PlayableMap(NamedTuple):
    """A whole map as a campaign takes it: what the rules see, and how it looks."""

    board: Board
    geometry: MapGeometry
