"""What an importer finds in a file, and what the master chooses to make of it."""

import colorsys
from dataclasses import dataclass, field
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.maps.model.geometry import MOST_SECTORS, Backdrop

MOST_POINTS = 2_000_000
MOST_TOLERANCE = 50.0
WHOLE = "*"  # the layer that is the whole drawing


class Choices(NamedTuple):
    """None leaves a choice to the program, and an empty field means none."""

    name_field: str | None = None
    province_field: str | None = None
    layer: str | None = None
    tolerance: float = 0  # a percentage of the median region's size
    lonlat: bool | None = None
    blue_is_sea: bool | None = None
    seas: int = 0  # sectors of sea to put around the land


@dataclass
class Region:
    shape: BaseGeometry
    fields: dict[str, str] = field(default_factory=dict)
    sea: bool = False
    capital: bool = False
    colour: tuple[int, int, int] | None = None

    @property
    def is_blue(self) -> bool:
        hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in self.colour or (0, 0, 0)))
        return 0.5 < hue < 0.68 and saturation > 0.25 and 0.12 < light < 0.97


@dataclass
class Survey:
    regions: list[Region]
    layers: list[str] = field(default_factory=list)
    layer: str | None = None
    province_field: str = ""  # if the kind of file tells
    lonlat: bool | None = None  # None where there is no such question
    latitudes: tuple[float, float] | None = None  # between which a map of the globe lies
    backdrop: Backdrop | None = None
    blur: float = 0  # a border shorter than this may be an accident of the picture
    remarks: list[str] = field(default_factory=list)

    @property
    def fields(self) -> dict[str, str]:
        """Each with a sample."""
        found: dict[str, str] = {}
        for region in self.regions:
            found |= {key: excerpt(value, 24) for key, value in region.fields.items() if not found.get(key)}
        return found


def check_points(count: int, source: object) -> None:
    if count > MOST_POINTS:
        cause = _("{file}: its borders have more than {limit} million points.", file=source, limit=MOST_POINTS // 10**6)
        raise RefusalError(cause)


def check_regions(count: int, source: object) -> None:
    if count > MOST_SECTORS:
        raise RefusalError(_("{file}: it has more than {limit} regions.", file=source, limit=MOST_SECTORS))


def no_map(source: object, found: str) -> RefusalError:
    return RefusalError(
        _(
            "{file}: this is no map, but {found}. A map comes as GeoJSON, SVG, Azgaar's JSON, PNG, JPEG or BMP.",
            file=source,
            found=found,
        )
    )
