"""Reads Voevoda's own map file, which is GeoJSON. docs/formats.md describes it."""

import json
import math
from itertools import cycle
from pathlib import Path

import shapely
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from voevoda.atlas.bare_graph import in_order, read_links
from voevoda.atlas.chart import MOST_SECTORS, Chart, Point, WorldMap
from voevoda.atlas.geometry import label_point, polygons_of, shared_borders, to_shape
from voevoda.game.board import Board, Province, Sector
from voevoda.game.codes import in_code_order
from voevoda.game.fields import Field, Known, dotted
from voevoda.game.refusal import RefusalError
from voevoda.game.text import read_text
from voevoda.language import Name, _

MAP_FORMAT = 1
PROVINCE_COLOURS = ("#e9c9b6", "#c9d8c0", "#e8dcae", "#d3c8de", "#c4d9d6", "#e6c6cc", "#d9d0bd", "#cfd6a9")

_FURTHEST = 1e12


def read_map_file(path: Path) -> WorldMap:
    try:
        root = Field(json.loads(read_text(path)))
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise RefusalError(_("{file}, line {line}: this is not valid JSON.", file=path, line=line)) from None
    own = root["voevoda"]
    if own["format"].number(MAP_FORMAT) > MAP_FORMAT:
        raise RefusalError(_("{file}: this map was made by a newer Voevoda. Update the program.", file=path))
    features = root["features"].each()
    if not features or len(features) > MOST_SECTORS:
        root["features"].wrong(_("A map has from 1 to {limit} sectors.", limit=MOST_SECTORS))
        features = []
    world = _world(features, own)
    if root.problems:
        raise RefusalError(*(f"{path}: {dotted(place)}: {cause}" for place, cause in root.problems))
    return world


def _world(features: list[Field], own: Field) -> WorldMap:
    codes, sectors, geometries, labels = Known(), {}, {}, {}
    capitals: dict[str, str] = {}
    for feature in features:
        properties = feature["properties"]
        code = properties["code"].required().text()
        geometry = _geometry(feature["geometry"])
        if not properties["code"].given or not properties["code"].new_code(code, codes) or geometry is None:
            continue
        sector = sectors[code] = _sector(code, properties)
        geometries[code] = geometry
        labels[code] = _point(properties["label"]) or label_point(geometry)
        if properties["capital"].flag() and (not sector.province or capitals.setdefault(sector.province, code) != code):
            properties["capital"].wrong(_("A capital is a county of a province, and a province has one."))

    provinces, colours = {}, cycle(PROVINCE_COLOURS)
    for key in sorted({sector.province for sector in sectors.values() if sector.province}):
        field = own["provinces"][key]
        provinces[key] = Province(
            key, _name(field) or Name(key), field["colour"].colour(next(colours)), capitals.get(key)
        )
    fords, barriers = read_links(own["fords"], codes), read_links(own["barriers"], codes)
    links = {*shared_borders(geometries), *fords} - set(barriers) if geometries else ()
    return WorldMap(
        Board({code: sectors[code] for code in in_code_order(sectors)}, in_order(links), provinces),
        Chart({code: to_shape(geometries[code]) for code in in_code_order(sectors)}, labels, fords, barriers),
    )


def _name(properties: Field, key: str = "name") -> Name:
    return Name(properties[key].text(), properties[key + "_ru"].text())


def _sector(code: str, properties: Field) -> Sector:
    if properties["kind"].choice(("land", "sea"), "land") == "sea":
        return Sector(code, sea=True, name=_name(properties))
    fort = properties["fort"].number(0) if properties["fort"].given else None
    return Sector(
        code, False, _name(properties), properties["province"].text() or None, fort, _name(properties, "ruler")
    )


def _geometry(field: Field) -> BaseGeometry | None:
    try:
        if isinstance(field.value, dict) and field.value.get("type") in ("Polygon", "MultiPolygon"):
            geometry = shapely.force_2d(shape(field.value))
            if (abs(shapely.get_coordinates(geometry)) < _FURTHEST).all():
                polygons = polygons_of(shapely.make_valid(geometry))
                if sum(polygon.area for polygon in polygons) > 0:
                    return shapely.MultiPolygon(polygons)
    except (ValueError, TypeError, LookupError, OverflowError, shapely.errors.ShapelyError):
        pass
    field.wrong(_("A sector's shape is a Polygon or a MultiPolygon with an area."))
    return None


def _point(field: Field) -> Point | None:
    match field.value:
        case None:
            return None
        case [int() | float() as x, int() | float() as y] if max(abs(x), abs(y)) < _FURTHEST and math.isfinite(x + y):
            return float(x), float(y)
    field.wrong(_("A label's place is two numbers."))
    return None
