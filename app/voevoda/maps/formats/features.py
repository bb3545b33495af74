"""Makes regions of features in GeoJSON's form, into which every format of a GIS is first turned."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, ngettext
from voevoda.maps.formats import projection
from voevoda.maps.formats.nested_regions import cut_out_guests, find_hosts
from voevoda.maps.formats.regions import FileContents, Region, check_point_count, check_region_count
from voevoda.maps.model.geometry import LARGEST_COORDINATE
from voevoda.maps.model.shapes import Points, valid_area

_DEEPEST_COLLECTION = 100
_TERRAIN_FIELDS = ("kind", "type", "terrain", "тип", "местность")
_WATER_WORDS = ("sea", "ocean", "water", "lake", "море", "океан", "вода", "озеро")
_BAD_COORDINATES = (ValueError, TypeError, LookupError, OverflowError)

Feature = dict[str, Any]
_Polygon = list[Points]  # an outer ring, and then its holes


def contents_of(features: list[Feature], source: object, lonlat: bool | None) -> FileContents:
    """Return the regions and the lines of features. `lonlat` says whether they are in degrees, if that is known."""
    geometry_types: Counter[str] = Counter()
    polygons_by_feature = _read_features(features, geometry_types, source)
    polygons = [polygon for feature_polygons in polygons_by_feature for polygon in feature_polygons]
    lines = _read_lines(features, source)

    is_lonlat = bool(polygons) and projection.is_lonlat(polygons, lonlat)
    latitudes = projection.flatten_in_place(polygons, lines) if is_lonlat else None
    regions = _make_regions(features, polygons_by_feature)
    if not regions:
        counts = ", ".join(f"{kind}: {count}" for kind, count in geometry_types.most_common(5))
        raise no_areas(source, counts)
    cut_out_guests(regions, find_hosts([region.shape for region in regions]))

    contents = FileContents(regions, lonlat=is_lonlat, latitudes=latitudes)
    contents.lines = [shapely.LineString(line) for line in lines]
    if skipped := len(features) - len(regions):
        contents.warnings.append(
            ngettext(
                "{n} feature has no area, and is left out.", "{n} features have no area, and are left out.", skipped
            )
        )
    return contents


def no_areas(source: object, what_it_has: str) -> RefusalError:
    """Return the refusal of a map that has only points and lines."""
    problem = _(
        "{file}: this map has no areas ({kinds}). Draw each region as a polygon, or import a picture of the map.",
        file=source,
        kinds=what_it_has or "—",
    )
    return RefusalError(problem)


def bad_coordinates(source: object, number: int) -> RefusalError:
    """Return the refusal of a file for one of its features, which are numbered from 1."""
    return RefusalError(
        _("{file}, feature {number}: its coordinates are not rings of points.", file=source, number=number)
    )


def _read_lines(features: list[Feature], source: object) -> list[Points]:
    """Return the features' lines. A damaged one is passed over, since no region depends on it."""
    lines = []
    point_count = 0
    for feature in features:
        with suppress(*_BAD_COORDINATES):
            for line in map(read_ring, _raw_lines(feature.get("geometry", feature))):
                lines.append(line)
                point_count += len(line)
        check_point_count(point_count, source)
    return [line for line in lines if len(line) > 1]


def _raw_lines(geometry: object) -> Iterator[object]:
    match geometry:
        case {"type": "LineString", "coordinates": line}:
            yield line
        case {"type": "MultiLineString", "coordinates": lines}:
            yield from lines
        case {"type": "GeometryCollection", "geometries": members}:
            for member in members:
                yield from _raw_lines(member)


def _read_features(features: list[Feature], geometry_types: Counter[str], source: object) -> list[list[_Polygon]]:
    """Return each feature's polygons, and count the types of geometry that are met."""
    polygons_by_feature = []
    point_count = 0
    for number, feature in enumerate(features, start=1):
        try:
            raw_polygons = _raw_polygons(feature.get("geometry", feature), geometry_types)
            polygons = [polygon for polygon in map(_read_polygon, raw_polygons) if polygon]
        except _BAD_COORDINATES:
            raise bad_coordinates(source, number) from None
        polygons_by_feature.append(polygons)
        point_count += sum(len(ring) for polygon in polygons for ring in polygon)
        check_point_count(point_count, source)
        progress.report(0.4 * number / len(features))
    check_region_count(sum(1 for polygons in polygons_by_feature if polygons), source)
    return polygons_by_feature


def _raw_polygons(geometry: object, geometry_types: Counter[str], depth: int = 0) -> Iterator[object]:
    """Yield the unchecked coordinates of each polygon in a geometry."""
    kind = str(geometry.get("type")) if isinstance(geometry, dict) else "null"
    geometry_types[excerpt(kind, 20)] += 1
    if depth > _DEEPEST_COLLECTION:
        raise ValueError(kind)
    if not isinstance(geometry, dict):
        return
    if kind == "Polygon":
        yield geometry["coordinates"]
    elif kind == "MultiPolygon":
        yield from geometry["coordinates"]
    elif kind == "GeometryCollection":
        for member in geometry["geometries"]:
            yield from _raw_polygons(member, geometry_types, depth + 1)


def _read_polygon(coordinates: Any) -> _Polygon:
    """Return those of a polygon's rings that have three points or more, or none if its outer ring has not."""
    rings = [read_ring(ring) for ring in coordinates]
    if not rings or len(rings[0]) < 3:
        return []
    return [ring for ring in rings if len(ring) >= 3]


def read_ring(coordinates: Any) -> Points:
    """Return a ring's points without their heights, or raise `ValueError` if they are not points."""
    try:
        points = np.array(coordinates, dtype=float)
    except ValueError:  # some of its points have a height, and some have none
        points = np.array([point[:2] for point in coordinates], dtype=float)
    if not points.size:
        return np.empty((0, 2))
    if points.ndim != 2 or points.shape[1] < 2 or not (abs(points[:, :2]) < LARGEST_COORDINATE).all():
        raise ValueError(points.shape)
    return points[:, :2]


def _make_regions(features: list[Feature], polygons_by_feature: list[list[_Polygon]]) -> list[Region]:
    regions = []
    for done, (feature, polygons) in enumerate(zip(features, polygons_by_feature, strict=True)):
        shape = _area_of(polygons) if polygons else shapely.Polygon()
        if shape.area:
            fields = _fields_of(feature)
            regions.append(Region(shape, fields, sea=_is_water(fields)))
        progress.report(0.4 + 0.6 * done / len(features))
    return regions


def _area_of(polygons: list[_Polygon]) -> BaseGeometry:
    pieces = [valid_area(shapely.Polygon(outer, holes)) for outer, *holes in polygons]
    return pieces[0] if len(pieces) == 1 else valid_area(shapely.union_all(pieces))


def _fields_of(feature: Feature) -> dict[str, str]:
    """Return a feature's id and its plain properties as text. Those one level down are named like "tags.name"."""
    properties = feature.get("properties")
    values = dict(properties) if isinstance(properties, dict) else {}
    for key, value in list(values.items()):
        if isinstance(value, dict):
            values |= {f"{key}.{inner_key}": inner_value for inner_key, inner_value in value.items()}
    if feature.get("id") is not None:
        values["id"] = feature["id"]

    fields = {}
    for key, value in values.items():
        if isinstance(value, float) and value.is_integer():
            fields[key] = str(int(value))
        elif isinstance(value, str | int | float):
            fields[key] = str(value)
    return fields


def _is_water(fields: dict[str, str]) -> bool:
    terrains = (value for key, value in fields.items() if key.strip().lower() in _TERRAIN_FIELDS)
    return any(terrain.strip().lower() in _WATER_WORDS for terrain in terrains)
