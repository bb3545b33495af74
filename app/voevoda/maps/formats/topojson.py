"""Reads TopoJSON, in which neighbours share their borders as numbered arcs. Each of its objects is a layer."""

from typing import Any

import numpy as np

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats.choices import WHOLE_DRAWING, ImportChoices
from voevoda.maps.formats.features import Feature, bad_coordinates, contents_of, no_areas
from voevoda.maps.formats.geojson import declares_degrees
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents, check_point_count, check_region_count, no_such_layer
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.formats.xml_tree import check_depth
from voevoda.maps.model.shapes import Points

# How many lists deep the lists of arcs lie in each type of geometry.
_NESTING = {"LineString": 0, "MultiLineString": 1, "Polygon": 1, "MultiPolygon": 2}
_DAMAGE = (ValueError, TypeError, LookupError, OverflowError, FloatingPointError)

_Geometry = dict[str, Any]


class TopoJsonFormat(MapFormat):
    """A topology, quantised or not."""

    has_layers = True

    def can_read(self, file: SourceFile) -> bool:
        return isinstance(file.json, dict) and file.json.get("type") == "Topology"

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        topology = file.json
        assert isinstance(topology, dict)
        layers = _layers_of(topology, file.path)
        layer = choices.layer or _likeliest(layers)
        if layer not in layers:
            raise no_such_layer(layer, layers, file.path)
        check_region_count(_area_count(layers[layer]), file.path)

        arcs = _Arcs(topology, file.path)
        features: list[Feature] = []
        for number, geometry in enumerate(layers[layer], start=1):
            try:
                features.append(geometry | {"geometry": arcs.unfold(geometry)})
            except _DAMAGE:
                raise bad_coordinates(file.path, number) from None
        lonlat = declares_degrees(topology) if choices.lonlat is None else choices.lonlat
        contents = contents_of(features, file.path, lonlat)
        contents.layer = layer
        contents.layers = list(layers) if len(layers) > 2 else []
        return contents


def _layers_of(topology: dict[str, Any], source: object) -> dict[str, list[_Geometry]]:
    """Return the geometries of each object that has areas, and those of all the objects together."""
    objects = topology.get("objects")
    if not isinstance(objects, dict) or not isinstance(topology.get("arcs"), list):
        raise RefusalError(_("{file}: this TopoJSON lacks its objects or its arcs.", file=source))
    members = {name: _members_of(name, entry) for name, entry in objects.items()}
    layers = {name: geometries for name, geometries in members.items() if _area_count(geometries)}
    if not layers:
        raise no_areas(source, "TopoJSON")
    return layers | {WHOLE_DRAWING: [geometry for geometries in members.values() for geometry in geometries]}


def _members_of(name: str, entry: object) -> list[_Geometry]:
    match entry:
        case {"type": "GeometryCollection", "geometries": list(geometries)}:
            return [geometry for geometry in geometries if isinstance(geometry, dict)]
        case dict():
            return [{"id": name} | entry]
    return []


def _area_count(geometries: list[_Geometry]) -> int:
    return sum(geometry.get("type") in ("Polygon", "MultiPolygon", "GeometryCollection") for geometry in geometries)


def _likeliest(layers: dict[str, list[_Geometry]]) -> str:
    """Return the object that has the most areas, or the whole file if each of several objects is one area."""
    objects = [name for name in layers if name != WHOLE_DRAWING] or [WHOLE_DRAWING]
    fullest = max(objects, key=lambda name: _area_count(layers[name]))
    return WHOLE_DRAWING if len(objects) > 1 and _area_count(layers[fullest]) == 1 else fullest


class _Arcs:
    """Joins arcs into lines. It counts points as it goes, since a small file can use one long arc without end."""

    def __init__(self, topology: dict[str, Any], source: object) -> None:
        self._written = topology["arcs"]
        self._transform = topology.get("transform")
        self._source = source
        self._decoded: dict[int, Points] = {}
        self._point_count = 0

    def unfold(self, geometry: _Geometry, depth: int = 0) -> _Geometry:
        """Return a geometry as GeoJSON has it."""
        check_depth(depth, self._source)
        kind = geometry["type"] if depth else geometry.get("type")
        if kind == "GeometryCollection":
            return {"type": kind, "geometries": [self.unfold(part, depth + 1) for part in geometry["geometries"]]}
        if kind in _NESTING:
            return {"type": kind, "coordinates": self._coordinates(geometry["arcs"], _NESTING[kind])}
        return {"type": kind}

    def _coordinates(self, numbers: list[Any], nesting: int) -> object:
        if nesting:
            return [self._coordinates(inner, nesting - 1) for inner in numbers]
        # A negative number is an arc taken backwards. Each arc begins where the one before it ends.
        arcs = [self._arc(number) if number >= 0 else self._arc(~number)[::-1] for number in numbers]
        return np.concatenate([arcs[0], *(arc[1:] for arc in arcs[1:])]) if arcs else []

    def _arc(self, index: int) -> Points:
        self._point_count += max(1, len(self._written[index]) - 1)
        check_point_count(self._point_count, self._source)
        if index not in self._decoded:
            points = np.array([point[:2] for point in self._written[index]], dtype=float).reshape(-1, 2)
            if self._transform:
                with np.errstate(over="raise", invalid="raise"):
                    points = points.cumsum(axis=0) * self._transform["scale"][:2] + self._transform["translate"][:2]
            self._decoded[index] = points
        return self._decoded[index]
