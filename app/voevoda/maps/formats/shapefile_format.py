"""Reads a Shapefile: shapes from its .shp, fields from its .dbf, and the hints in its .cpg and .prj."""

import io
import re
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np
import shapely

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.dbf_encoding import encoding_of
from voevoda.maps.formats.features import contents_of, no_areas
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents, check_point_count, check_region_count
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.model.geometry import LARGEST_COORDINATE
from voevoda.maps.model.shapes import Points

HEADER_LENGTH = 100  # bytes

_SIGNATURE = b"\0\0\x27\x0a"
_TYPE_OFFSET = 32
_DECIMALS = 12  # damaged bytes make numbers so tiny that dividing by them overflows
_POLYGON_TYPES = (b"\x05", b"\x0f", b"\x19")  # plain, with heights, and with measures


class ShapefileFormat(MapFormat):
    """A .shp file, with whichever of its other parts lie beside it."""

    def can_read(self, file: SourceFile) -> bool:
        return file.data.startswith(_SIGNATURE) and file.path.suffix.lower() != ".shx"  # an index begins alike

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        with progress.stage(0, 0.3):
            geometries = _read_geometries(file)
        records = _read_records(file, len(geometries))
        features = [
            {"geometry": geometry, "properties": record}
            for geometry, record in zip(geometries, chain(records or [], repeat({})), strict=False)
            if record is not None  # which is a deleted one
        ]
        lonlat = _declares_degrees(file) if choices.lonlat is None else choices.lonlat
        with progress.stage(0.3, 1):
            contents = contents_of(features, file.path, lonlat)
        if records is None:
            contents.warnings.append(_("The names are in a .dbf file, and there is none beside this one."))
        return contents


def holds_polygons(header: bytes) -> bool:
    """Return whether a .shp file that begins so is one of areas, and not of points or lines."""
    return header[_TYPE_OFFSET : _TYPE_OFFSET + 1] in _POLYGON_TYPES


@contextmanager
def _refusing_damage(file: SourceFile, part: str) -> Iterator[None]:
    import shapefile

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the library's own word on harmless oddities
            yield
    except (shapefile.ShapefileException, struct.error, ValueError, LookupError, OverflowError, OSError):
        raise RefusalError(_("{file}: the Shapefile's {part} is damaged.", file=file.path, part=part)) from None


def _read_geometries(file: SourceFile) -> list[dict[str, Any]]:
    import shapefile

    geometries: list[dict[str, Any]] = []
    point_count = 0
    # The library is given bytes and never a name, which it might take for an address to fetch.
    with _refusing_damage(file, ".shp"), io.BytesIO(file.data) as stream:
        reader = shapefile.ShpReader(stream)
        if not holds_polygons(file.data):
            raise no_areas(file.path, reader.shapeTypeName)
        for shape in reader.iterShapes():
            assert shape is not None
            point_count += max(len(shape.points), len(shape.parts))
            check_point_count(point_count, file.path)
            check_region_count(len(geometries) + 1, file.path)
            polygons = _polygons_of(np.array(shape.points, dtype=float), shape.parts)
            geometries.append({"type": "MultiPolygon", "coordinates": polygons})
            progress.report(stream.tell() / len(file.data))
    return geometries


def _polygons_of(points: Points, starts: Sequence[int]) -> list[list[Points]]:
    """Sort a shape's rings into outer ones and their holes, by how they nest: programs differ in how they wind them."""
    bounds = [*starts, len(points)]
    if bounds != sorted(bounds) or bounds[0] < 0 or not (abs(points) < LARGEST_COORDINATE).all():
        raise ValueError(bounds[0])
    points = points.round(_DECIMALS)
    rings = [points[start:end] for start, end in pairwise(bounds) if end - start >= 3]
    if len(rings) < 2:
        return [[ring] for ring in rings]
    areas = sorted((shapely.Polygon(ring) for ring in rings), key=lambda area: -area.area)
    tree = shapely.STRtree(areas)
    polygons: dict[int, list[Points]] = {}
    for index, area in enumerate(areas):
        near = [other for other in tree.query(area).tolist() if other < index]
        around = [other for other in near if _lies_in(area, areas[other])]
        if around and max(around) in polygons:
            polygons[max(around)].append(shapely.get_coordinates(area))
        else:
            polygons[index] = [shapely.get_coordinates(area)]
    return list(polygons.values())


def _lies_in(ring: shapely.Polygon, other: shapely.Polygon) -> bool:
    """Return whether most of a ring's points are within another, which it may touch."""
    shapely.prepare(other)
    return bool(shapely.contains_xy(other, shapely.get_coordinates(ring)[:-1]).mean() > 0.5)


def _read_records(file: SourceFile, shape_count: int) -> list[dict[str, Any] | None] | None:
    """Return each shape's fields, or None if the file has no table."""
    import shapefile

    table = file.companion(".dbf")
    if table is None:
        return None
    with _refusing_damage(file, ".dbf"), io.BytesIO(table) as stream:
        encoding = encoding_of(table, file.companion(".cpg"))
        # A writer cuts a long name at a byte, which may be in the middle of a letter.
        reader = shapefile.DbfReader(stream, encoding=encoding, encodingErrors="ignore")
        records = reader.iterRecords(stop=min(shape_count, len(reader)), deleted_as_None=True)
        return [None if record is None else record.as_dict() for record in records]


def _declares_degrees(file: SourceFile) -> bool | None:
    """Return whether the .prj names a system of degrees. Any other is flat already, so it need not be understood."""
    system = re.search(rb"(GEOG|GEOD|PROJ|LOCAL_)CR?S", (file.companion(".prj") or b"").upper())
    return system[1].startswith(b"GEO") if system else None
