"""What a format finds in a file, and the limits on it. A region becomes a sector once it is part of a mesh."""

import colorsys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from shapely.geometry.base import BaseGeometry

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.maps.model.geometry import MOST_SECTORS, BackgroundPicture

MOST_POINTS = 2_000_000

_LONGEST_SAMPLE = 24  # characters


@dataclass
class Region:
    """An area of a file, in the file's own coordinates, with whatever the file says of it."""

    shape: BaseGeometry
    fields: dict[str, str] = field(default_factory=dict)
    sea: bool = False
    capital: bool = False
    colour: tuple[int, int, int] | None = None
    label: int = 0  # that its pixels have in a picture's sketch
    label_place: tuple[float, float] | None = None  # where its code should stand

    @property
    def is_blue(self) -> bool:
        return self.colour is not None and looks_blue(self.colour)


def looks_blue(colour: Sequence[int]) -> bool:
    """Return whether a colour is from cyan to deep blue, and is not nearly grey, black or white."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in colour))
    return 0.5 < hue < 0.68 and saturation > 0.25 and 0.12 < lightness < 0.97


@dataclass
class FileContents:
    """The regions of a file, and what else its format has learned of it."""

    regions: list[Region]
    layers: list[str] = field(default_factory=list)
    layer: str | None = None  # the one that the regions are from
    province_field: str = ""  # if the format has a field that means the province
    lonlat: bool | None = None  # None where there is no such question
    latitudes: tuple[float, float] | None = None  # between which a map of the globe lies
    backdrop: BackgroundPicture | None = None
    blur: float = 0  # a border shorter than this may be an accident of the picture
    corner_pairs: frozenset[tuple[int, int]] = frozenset()  # the labels of regions that meet only at a corner
    knows_its_seas: bool = False  # the master has said what is sea, so blue means nothing
    warnings: list[str] = field(default_factory=list)
    lines: list[BaseGeometry] = field(default_factory=list)  # that enclose nothing, and may be routes

    def field_samples(self) -> dict[str, str]:
        """Return the name of each field that any region has, with a sample of its values."""
        samples: dict[str, str] = {}
        for region in self.regions:
            for name, value in region.fields.items():
                if not samples.get(name):
                    samples[name] = excerpt(value, _LONGEST_SAMPLE)
        return samples


def check_point_count(count: int, source: object) -> None:
    """Refuse a file whose borders have too many points."""
    if count > MOST_POINTS:
        millions = MOST_POINTS // 10**6
        raise RefusalError(_("{file}: its borders have more than {limit} million points.", file=source, limit=millions))


def check_region_count(count: int, source: object) -> None:
    """Refuse a file that has more regions than a map may have sectors."""
    if count > MOST_SECTORS:
        raise RefusalError(_("{file}: it has more than {limit} regions.", file=source, limit=MOST_SECTORS))


def no_such_layer(name: str, layers: Iterable[str], source: object) -> RefusalError:
    """Return the refusal of a layer that a file lacks."""
    problem = _(
        "{file}: no layer “{name}” has shapes. These do: {layers}.",
        file=source,
        name=excerpt(name),
        layers=excerpt(", ".join(layers), 300),
    )
    return RefusalError(problem)


def not_a_map(source: object, what_it_is: str) -> RefusalError:
    """Return the refusal of a file that is something other than a map."""
    return RefusalError(
        _(
            "{file}: this is no map, but {found}. A map comes as a picture, PDF, SVG, GeoJSON, TopoJSON, KML, "
            "a Shapefile, Azgaar's JSON or TripleA's polygons.txt.",
            file=source,
            found=what_it_is,
        )
    )
