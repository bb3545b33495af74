"""Reads the regions of any GeoJSON."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, ngettext
from voevoda.maps.formats import projection
from voevoda.maps.formats.map_file import FURTHEST
from voevoda.maps.formats.merge_regions import cut_out, hosts_of
from voevoda.maps.formats.regions import Region, Survey, check_points, check_regions, no_map
from voevoda.maps.model.shapes import Points, mended

_DEEPEST = 100
_WATER = ("sea", "ocean", "water", "lake", "море", "океан", "вода", "озеро")

Rings = list[Points]


def as_one_document(text: str) -> str:
    """Some programs write a feature a line."""
    lines = [line for line in text.replace("\x1e", "").split("\n") if line.strip()]
    is_sequence = len(lines) > 1 and all(line[0] == "{" and line.rstrip()[-1] == "}" for line in lines)
    return "[" + ",\n".join(lines) + "]" if is_sequence else text


def features_of(document: object, source: object) -> list[dict[str, Any]]:
    listed = document
    if isinstance(document, dict):
        kind = document.get("type")
        if kind == "Topology":
            raise no_map(source, _("TopoJSON, which must first be turned into GeoJSON"))
        listed = document.get("features", document.get("geometries", [document] if kind else None))
    features = [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
    if not any("geometry" in one or "coordinates" in one or "geometries" in one for one in features):
        keys = excerpt(", ".join(document)) if isinstance(document, dict) else ""
        raise no_map(
            source, _("JSON with no shapes, and the keys {keys}", keys=keys) if keys else _("JSON with no shapes")
        )
    return features


def _polygons(geometry: object, found: Counter[str], depth: int = 0) -> Iterator[object]:
    kind = str(geometry.get("type")) if isinstance(geometry, dict) else "null"
    found[excerpt(kind, 20)] += 1
    if depth > _DEEPEST:
        raise ValueError(kind)
    if isinstance(geometry, dict) and kind == "GeometryCollection":
        for inner in geometry["geometries"]:
            yield from _polygons(inner, found, depth + 1)
    elif isinstance(geometry, dict) and kind in ("Polygon", "MultiPolygon"):
        yield from [geometry["coordinates"]] if kind == "Polygon" else geometry["coordinates"]


def _ring(listed: Any) -> Points:
    try:
        points = np.array(listed, dtype=float)
    except ValueError:  # some of its points have a height, and some have none
        points = np.array([point[:2] for point in listed], dtype=float)
    if points.size and (points.ndim != 2 or points.shape[1] < 2 or not (abs(points[:, :2]) < FURTHEST).all()):
        raise ValueError(points.shape)
    return points[:, :2] if points.size else np.empty((0, 2))


def _rings(polygon: Any) -> Rings:
    outer, *holes = [_ring(ring) for ring in polygon] or [np.empty((0, 2))]
    return [outer, *(hole for hole in holes if len(hole) > 2)] if len(outer) > 2 else []


def _fields(feature: dict[str, Any]) -> dict[str, str]:
    properties = feature.get("properties")
    given = dict(properties) if isinstance(properties, dict) else {}
    for key, inner in list(given.items()):
        given |= {f"{key}.{name}": one for name, one in inner.items()} if isinstance(inner, dict) else {}
    if feature.get("id") is not None:
        given["id"] = feature["id"]
    plain = {key: int(one) if isinstance(one, float) and one.is_integer() else one for key, one in given.items()}
    return {key: str(value) for key, value in plain.items() if isinstance(value, str | int | float)}


def _area(polygons: list[Rings]) -> BaseGeometry:
    pieces = [mended(shapely.Polygon(outer, holes)) for outer, *holes in polygons]
    return pieces[0] if len(pieces) == 1 else mended(shapely.union_all(pieces))


def read_geojson(document: object, source: object, lonlat: bool | None) -> Survey:
    features = features_of(document, source)
    found: Counter[str] = Counter()
    shapes, points = [], 0
    for number, feature in enumerate(features, start=1):
        try:
            listed = _polygons(feature.get("geometry", feature), found)
            shapes.append([rings for polygon in listed if (rings := _rings(polygon))])
        except (ValueError, TypeError, LookupError, OverflowError):
            cause = _("{file}, feature {number}: its coordinates are not rings of points.", file=source, number=number)
            raise RefusalError(cause) from None
        check_points(points := points + sum(len(ring) for rings in shapes[-1] for ring in rings), source)
        progress.report(0.4 * number / len(features))
    check_regions(sum(map(bool, shapes)), source)
    polygons = [rings for shape in shapes for rings in shape]
    survey = Survey([], lonlat=bool(polygons) and projection.is_lonlat(polygons, document, lonlat))
    if survey.lonlat:
        survey.latitudes = projection.flatten(polygons)
    for number, (feature, shape) in enumerate(zip(features, shapes, strict=True)):
        if shape and (area := _area(shape)).area:
            fields = _fields(feature)
            kinds = (value.lower() for key, value in fields.items() if key.lower() in ("kind", "type", "terrain"))
            survey.regions.append(Region(area, fields, sea=any(kind in _WATER for kind in kinds)))
        progress.report(0.4 + 0.6 * number / len(features))
    if not survey.regions:
        kinds_found = ", ".join(f"{kind}: {count}" for kind, count in found.most_common(5))
        raise no_map(source, _("GeoJSON with no areas ({kinds})", kinds=kinds_found))
    cut_out(survey.regions, hosts_of([region.shape for region in survey.regions]))
    if skipped := len(features) - len(survey.regions):
        survey.remarks.append(
            ngettext(
                "{n} feature has no area, and is left out.", "{n} features have no area, and are left out.", skipped
            )
        )
    return survey
